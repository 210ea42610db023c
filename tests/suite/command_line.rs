use serde_json::{Value, json};

use crate::support::{Scratch, gbk, gzip};

fn entry<'a>(files: &'a Value, path: &str) -> &'a Value {
    files["entries"].as_array().unwrap().iter().find(|entry| entry["path"] == path).unwrap()
}

#[test]
fn with_no_display_the_demo_prints_a_report_and_says_why() {
    let output = Scratch::with(&[]).run(&["--demo"]);
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot open a window"));
    assert!(String::from_utf8(output.stdout).unwrap().contains("_sales_06.csv"));
}

#[test]
fn files_gives_each_entry_a_status_and_a_reason() {
    let scratch =
        Scratch::with(&[("a.csv", b"n\n1\n"), ("_b.csv", b"n\n2\n"), ("sub/c.csv", b"n\n3\n"), ("d.csv", b"")]);
    let files = scratch.json(&["files", "data"]);
    let status =
        ["a.csv", "_b.csv", "sub/c.csv", "d.csv"].map(|name| &entry(&files, &format!("data/{name}"))["status"]);
    assert_eq!(status, ["read", "hidden", "skipped", "empty"]);
    assert_eq!(entry(&files, "data/_b.csv")["reason"], "its name starts with an underscore");
    assert_eq!(entry(&files, "data/a.csv")["givesHeader"], true);
}

#[test]
fn headers_tells_where_columns_land() {
    let scratch = Scratch::with(&[("a.csv", b"x,y\n1,2\n3,4\n5,6\n"), ("b.csv", b"y,x,z\n1,2,3\n")]);
    assert_eq!(
        scratch.json(&["headers", "data"])["groups"][1]["cells"],
        json!([
            {"state": "moved", "position": 2, "readAs": "y"},
            {"state": "moved", "position": 1, "readAs": "x"},
            {"state": "dropped", "position": 3},
        ])
    );
}

#[test]
fn an_encoding_is_guessed_and_can_be_overruled() {
    let scratch = Scratch::with(&[("a.csv", &gbk("姓名,城市\n张伟,北京\n李娜,上海\nAda,Rome\n"))]);
    let file = &scratch.json(&["encodings", "data"])["files"][0];
    assert_eq!((&file["encoding"], &file["garbledLines"]), (&json!("GBK"), &json!(3)));
    assert_eq!(
        scratch.json(&["encodings", "data", "--override", "*.csv:encoding=big5"])["files"][0]["encoding"],
        "Big5"
    );
}

#[test]
fn spark_garbles_no_file_that_it_passes_over() {
    let text = gbk("姓名,城市\n张伟,北京\n李娜,上海\nAda,Rome\n");
    let scratch = Scratch::with(&[("a.csv", &text), ("_b.csv", &text), ("sub/c.csv", &text)]);
    let report = scratch.json(&["encodings", "data"]);
    let garbled = report["files"].as_array().unwrap().iter().filter(|file| file["garbledLines"] != 0);
    assert_eq!(garbled.map(|file| &file["path"]).collect::<Vec<_>>(), ["data/a.csv"]);
    assert!(scratch.text(&["encodings", "data"]).contains("Spark garbles the text of 1 file\n"));
}

#[test]
fn a_slip_for_a_command_opens_no_window() {
    let scratch = Scratch::with(&[("a.csv", b"n\n1\n")]);
    assert!(scratch.refusal(2, &["chek", "data"]).contains("Did you mean check?"));
    assert!(scratch.refusal(2, &["--lang", "zh", "heders", "data"]).contains("你是想用 headers 吗？"));
    std::fs::rename(scratch.base().join("data"), scratch.base().join("chek")).unwrap();
    assert!(scratch.refusal(0, &["chek"]).contains("cannot open a window"));
}

#[test]
fn a_schema_is_told_where_a_name_needs_backticks() {
    let scratch = Scratch::with(&[("a.csv", b"n\n1\n")]);
    let error = |schema: &str| scratch.json(&["predict", "data", "--schema", schema])["error"].to_string();
    for schema in ["金额 小数", "金额 DECIMAL(9,2)", "id INT, größe INT", "unit-price INT", "2024 INT"] {
        assert!(error(schema).contains("backticks"), "{schema}");
    }
    for schema in ["`金额` DECIMAL(9,2)", "`金额` 小数", "id INT,", "id"] {
        assert!(!error(schema).contains("backticks"), "{schema}");
    }
}

#[test]
fn a_missing_path_is_an_answer_for_predict_and_an_error_for_the_rest() {
    let scratch = Scratch::with(&[]);
    assert_eq!(scratch.json(&["predict", "nothing"])["error"]["condition"], "PATH_NOT_FOUND");
    for command in ["table", "files", "headers", "encodings"] {
        let output = scratch.run(&[command, "nothing"]);
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(2), &b"dryread: nothing does not exist\n"[..]));
    }
}

#[test]
fn bad_files_get_a_message_and_the_rest_still_loads() {
    let packed = gzip("n,m\n1,2\n".repeat(5000).as_bytes());
    let scratch = Scratch::with(&[("a.csv", b"n,m\n7,8\n"), ("binary.csv", &[0; 300]), ("cut.csv.gz", &packed[..10])]);
    assert!(std::process::Command::new("mkfifo").arg(scratch.data("pipe.csv")).status().unwrap().success());
    std::os::unix::fs::symlink(".", scratch.data("loop")).unwrap();
    let table = scratch.json(&["table", "data"]);
    assert_eq!(table["rows"], json!([["7", "8"]]));
    assert_eq!(table["warnings"][0], "binary.csv is binary data, which dryread does not read");
    assert!(table["warnings"][1].as_str().unwrap().contains("cut short"));
    let files = scratch.json(&["files", "data"]);
    assert_eq!(entry(&files, "data/pipe.csv")["reason"], "it is a pipe, socket or device");
    assert!(files["notChecked"][0].as_str().unwrap().starts_with("data/loop: a link to a folder above it"));
}

#[test]
fn what_is_not_modelled_is_named_and_a_misspelt_option_gets_the_real_name() {
    let scratch = Scratch::with(&[("a.csv", b"n\n1\n")]);
    let answer =
        scratch.json(&["predict", "data", "-o", "locale=de-DE", "-o", "headers=true", "--conf", "spark.sql.new=1"]);
    assert_eq!(answer["notChecked"], json!(["option locale", "setting spark.sql.new"]));
    assert!(answer["notes"][0].as_str().unwrap().ends_with("did you mean header?"));
    assert_eq!(
        scratch.json(&["predict", "data", "--schema", "n variant"])["notChecked"],
        json!(["VARIANT in the schema"])
    );
}

#[test]
fn an_upload_has_other_blocks_and_none_of_the_local_failures() {
    let scratch = Scratch::with(&[("10:00.csv", b"n\n1\n")]);
    assert_eq!(scratch.json(&["predict", "data"])["error"]["file"], "data/10:00.csv");
    assert_eq!(scratch.json(&["predict", "data", "--upload-to", "s3a://bucket/data"])["rows"], json!([["1"]]));

    let scratch = Scratch::with(&[]);
    std::fs::File::create(scratch.data("big")).unwrap().set_len(256 << 20).unwrap();
    let plan = |more: &[&str]| {
        scratch.json(&[&["predict", "data", "--api=textFile", "--min-partitions=1", "--plan-only"], more].concat())
    };
    let partitions =
        [plan(&[]), plan(&["--upload-to=hdfs:///data"])].map(|plan| plan["partitions"].as_array().unwrap().len());
    assert_eq!(partitions, [8, 2]);
}

#[test]
fn names_and_cells_cannot_steer_the_terminal() {
    let scratch = Scratch::with(&[("\x1b[2Ja.csv", b"n\x1b[31m,m\n\"\x1b]0;x\x07\",1\n")]);
    for command in ["predict", "table", "files", "headers", "encodings"] {
        let text = scratch.text(&[command, "data"]);
        assert!(text.contains("a.csv") && !text.contains(['\x1b', '\x07']), "{text}");
    }
}

#[test]
fn an_ambiguous_date_stays_text_until_the_user_decides() {
    let scratch = Scratch::with(&[("a.csv", b"day,n\n01/02/2024,1\n")]);
    let table = scratch.json(&["table", "data"]);
    assert_eq!(table["rows"][0][0], "01/02/2024");
    assert!(table["notes"][0].as_str().unwrap().contains("whether day or month comes first"));
    assert_eq!(scratch.json(&["table", "data", "--override", "*:dates=mdy"])["rows"][0][0], "2024-01-02");
}

#[test]
fn a_title_above_json_lines_is_a_broken_record_and_the_rest_is_json() {
    let scratch = Scratch::with(&[("a.jsonl", b"Sales export\n{\"n\":1,\"m\":2}\n{\"n\":3,\"m\":4}\n")]);
    let rows = json!([["Sales export", null, null], [null, "1", "2"], [null, "3", "4"]]);
    assert_eq!(scratch.json(&["table", "data"])["rows"], rows);
    assert_ne!(scratch.json(&["check", "data"])["verdict"], "clean");
}

#[test]
fn the_printed_override_for_a_pivot_table_can_be_pasted() {
    let name = "Counts of the answers of our servers by region in the first quarter of the year.csv";
    let scratch = Scratch::with(&[
        (name, b"region,200,404\nEast,9,5\nWest,3,8\n"),
        ("later.csv", b"region,200,404\nNorth,7,1\n"),
    ]);
    let report = scratch.text(&["check", "data"]);
    assert!(report.contains("note[header-option]"), "{report}");
    let line = report.lines().find_map(|line| line.split_once("--override")).unwrap().1;
    let rule = shlex::split(line.trim_end_matches('.')).unwrap();
    assert_eq!(scratch.csv(&["--override", &rule[0]]), "region,200,404\nEast,9,5\nWest,3,8\nNorth,7,1\n");
}

#[test]
fn a_table_that_is_left_out_is_still_read_by_spark() {
    let scratch = Scratch::with(&[("a.csv", b"n,m\n1,2\n"), ("b.csv", b"n,m\n3,4\n")]);
    let report = scratch.text(&["check", "data", "--override", "b.csv:include=false"]);
    assert!(report.contains("error[foreign-file]: Spark reads a file that you left out\n  --> b.csv"), "{report}");
}

#[test]
fn an_override_that_matches_no_file_is_named() {
    let scratch = Scratch::with(&[("a.csv", b"n,m\n1,2\n")]);
    let output = scratch.run(&["table", "data", "--override", "a.csv:header=true", "--override", "b.csv:skip=1"]);
    assert!(output.status.success());
    assert_eq!(String::from_utf8(output.stderr).unwrap(), "dryread: --override 'b.csv:skip=1' matches no file\n");
}

#[test]
fn the_suggested_override_leaves_out_that_file_and_no_other() {
    let name = "x';touch y;[1].csv.gz";
    let sound = gzip(b"n,m\n1,2\n");
    let scratch = Scratch::with(&[(name, &sound[..sound.len() - 9]), (&format!("data/{name}"), &sound)]);
    let message = String::from_utf8(scratch.run(&["fix", "data", "--copy=out"]).stderr).unwrap();
    let rule = shlex::split(message.split_once("--override").unwrap().1).unwrap();
    let table = scratch.json(&["table", "data", "--override", &rule[0]]);
    assert_eq!((rule.len(), &table["files"]), (1, &json!([format!("data/data/{name}")])));
}

#[test]
fn a_report_that_cannot_be_written_is_no_finding() {
    let scratch = Scratch::with(&[("a.csv", b"n,m\n1,2\n"), ("_b.csv", b"n,m\n3,4\n")]);
    assert_eq!(scratch.run(&["check", "data"]).status.code(), Some(1));
    assert_eq!(scratch.run_limited("exec >/dev/full", &["check", "data"]).status.code(), Some(2));
}

#[test]
fn a_word_among_numbers_is_named() {
    let scratch = Scratch::with(&[("a.csv", b"n,m\n1,a\n2,b\n#DIV/0!,c\n4,5\n")]);
    let notes = &scratch.json(&["table", "data"])["notes"];
    assert_eq!(notes, &json!(["n stays text: “#DIV/0!” at a.csv:4 is no number or date, as the other cells are"]));
}

#[test]
fn no_word_is_blamed_among_cells_that_are_text_anyway() {
    let addresses = "ip,m\n203.0.113.7,a\n203.0.113.80,b\n2001:db8::e4b0,c\n203.0.113.9,d\n203.0.113.11,e\n";
    let scratch = Scratch::with(&[("a.csv", addresses.as_bytes())]);
    assert_eq!(scratch.json(&["table", "data"])["notes"], json!([]));
}

#[test]
fn an_odd_cell_is_named_however_deep_it_lies() {
    let text = format!("n,day\n{}pending,2024-02-29\n2,2024-02-30\n", "1,2024-01-31\n".repeat(3_000));
    let notes = &Scratch::with(&[("a.csv", text.as_bytes())]).json(&["table", "data"])["notes"];
    assert!(notes.to_string().contains("n stays text: “pending” at a.csv:3002"), "{notes}");
    assert!(notes.to_string().contains("day stays text: “2024-02-30” at a.csv:3003"), "{notes}");
}

#[test]
fn a_call_that_reads_lines_takes_any_text_and_no_binary_file() {
    let scratch = Scratch::with(&[("a.csv", b"n,m\n1,2\n"), ("README.md", b"# Notes\n")]);
    let verdicts = || ["text", "textFile"].map(|api| scratch.json(&["check", "data", "--api", api])["verdict"].clone());
    assert_eq!(verdicts(), ["clean", "clean"]);
    for (name, bytes) in [("part-0", &b"SEQ\x06abc"[..]), ("b.xlsx", b"PK\x03\x04")] {
        scratch.write(name, bytes);
        assert_eq!(verdicts(), ["wrong", "wrong"], "{name}");
        std::fs::remove_file(scratch.data(name)).unwrap();
    }
}

#[test]
fn objects_that_stand_on_lines_of_their_own_in_an_array_arrive() {
    let scratch = Scratch::with(&[("a.json", b"[\n  {\"n\": 1},\n  {\"n\": 2}\n]\n")]);
    assert_eq!(
        scratch.json(&["check", "data"])["rows"],
        json!({"inFiles": 2, "lost": 0, "invented": 2, "inSpark": 4, "damaged": 0})
    );
}

#[test]
fn a_panic_anywhere_ends_in_a_clear_error() {
    let scratch = Scratch::with(&[("a.csv", b"id,name\n1,Ann\n")]);
    for place in ["assembly", "task", "rule"] {
        let output = scratch.run_limited(&format!("export DRYREAD_PANIC_IN={place}"), &["check", "data"]);
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &b""[..]), "{place}");
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("dryread: dryread broke down (a planned panic)"),
            "{place}"
        );
    }
}

/// Has findings, suggestions, a question and skipped files.
fn messy() -> Scratch {
    Scratch::with(&[
        ("a.csv", b"day,x,y\n01/02/2024,1,2\n03/04/2024,3,4\n05/06/2024,5,6\nTotal,9,12\n"),
        ("b.csv", b"day,y,x\n01/02/2024,1,2\n"),
        ("_c.csv", b"day,x,y\n01/02/2024,1,2\n"),
        ("d.csv", b""),
    ])
}

const IN_ENGLISH: &str = "Columns are in another order";
const IN_CHINESE: &str = "列的顺序不同";

#[test]
fn the_language_is_named_before_or_after_the_command() {
    let scratch = messy();
    let report = scratch.text(&["--lang", "zh", "check", "data"]);
    assert!(report.contains(&format!("错误[header-order]：{IN_CHINESE}")), "{report}");
    assert!(!report.lines().any(|line| line.trim_start().starts_with(['，', '。', '）'])), "{report}");
    assert_eq!(scratch.text(&["check", "data", "--lang=zh"]), report);
    assert_eq!(scratch.text(&["check", "data", "--lang", "zh-CN"]), report);
    assert!(scratch.text(&["check", "--suggested", "--lang", "zh_CN.UTF-8", "data"]).contains(IN_CHINESE));
    assert_eq!(
        scratch.text(&["check", "--suggested", "--lang", "en", "data"]),
        scratch.text(&["check", "--suggested", "data"])
    );
}

#[test]
fn the_report_in_place_of_a_window_has_the_language_too() {
    let output = messy().run(&["--lang", "zh", "data"]);
    assert!(String::from_utf8(output.stderr).unwrap().contains("无法打开窗口"));
    assert!(String::from_utf8(output.stdout).unwrap().contains(IN_CHINESE));
}

#[test]
fn piped_output_stays_english_on_a_chinese_system() {
    let scratch = messy();
    let system = "unset LANGUAGE LC_ALL LC_MESSAGES; export LANG=zh_CN.UTF-8";
    for words in [&["check", "data"][..], &["check", "data", "--json"], &["data"]] {
        let report = String::from_utf8(scratch.run_limited(system, words).stdout).unwrap();
        assert!(report.contains(IN_ENGLISH), "{report}");
    }
}

/// `value` with all its sentences blanked. `key` is the one that it stands under.
fn without_sentences(key: &str, value: &Value) -> Value {
    const SENTENCES: [&str; 15] = [
        "title",
        "message",
        "fix",
        "evidence",
        "effect",
        "text",
        "label",
        "outcome",
        "detail",
        "reason",
        "knownFrom",
        "why",
        "notes",
        "warnings",
        "notChecked",
    ];
    match value {
        Value::Object(all) => {
            Value::Object(all.iter().map(|(key, one)| (key.clone(), without_sentences(key, one))).collect())
        }
        Value::Array(all) => Value::Array(all.iter().map(|one| without_sentences(key, one)).collect()),
        Value::String(_) if SENTENCES.contains(&key) => json!(""),
        other => other.clone(),
    }
}

#[test]
fn only_the_sentences_in_json_are_translated() {
    let scratch = messy();
    for command in ["check", "predict", "table", "tables", "files", "headers", "encodings", "cluster"] {
        let [english, chinese] = ["en", "zh"].map(|code| scratch.json(&[command, "data", "--lang", code]));
        assert_eq!(without_sentences("", &chinese), without_sentences("", &english), "{command}");
    }
    assert!(scratch.json(&["check", "data", "--lang", "zh"])["findings"].to_string().contains(IN_CHINESE));
}

#[test]
fn the_letter_has_the_language_of_the_command_or_its_own() {
    for (flags, is_report_chinese, is_letter_chinese) in [
        (&["--lang", "zh"][..], true, true),
        (&["--letter-lang", "zh"], false, true),
        (&["--letter-lang", "zh-CN"], false, true),
        (&["--lang", "zh", "--letter-lang", "en"], true, false),
    ] {
        let scratch = messy();
        let report = scratch.text(&[&["check", "data", "--letter", "letter.txt"], flags].concat());
        let letter = std::fs::read_to_string(scratch.base().join("letter.txt")).unwrap();
        assert_eq!(report.contains(IN_CHINESE), is_report_chinese, "{report}");
        assert_eq!(letter.contains(|c: char| ('一'..='鿿').contains(&c)), is_letter_chinese, "{letter}");
    }
}

#[test]
fn help_is_in_the_language() {
    let scratch = Scratch::with(&[]);
    let english = scratch.text(&["check", "--help"]);
    assert!(["Usage: ", "Print JSON", "--lang <LANG>"].iter().all(|part| english.contains(part)), "{english}");
    let help = scratch.text(&["check", "--help", "--lang", "zh"]);
    for part in
        ["用法：\n  dryread check [选项]", "读取代码：", "--fail-on", "[默认：warning]", "error、warning", "显示帮助"]
    {
        assert!(help.contains(part), "{part} in {help}");
    }
    assert_eq!(scratch.text(&["--lang", "zh", "help", "check"]), help);
    let all = [&["-h"][..], &["fix", "-h"], &["table", "-h"], &["cluster", "-h"]]
        .map(|words| scratch.text(&[&["--lang=zh"], words].concat()));
    assert!(all[0].contains("命令：") && all[0].contains("显示版本"), "{}", all[0]);
    for help in all {
        assert!(help.lines().all(|line| unicode_width::UnicodeWidthStr::width(line) <= 80), "{help}");
        for english in ["Usage", "Options", "Print", "default:", "possible values", " the ", " for "] {
            assert!(!help.contains(english), "{english} in {help}");
        }
    }
}

#[test]
fn mistakes_of_use_are_told_in_the_language() {
    let scratch = Scratch::with(&[]);
    for (words, told) in [
        (&["check", "data", "--jsno"][..], "无法识别参数“--jsno”。你是想用 --json 吗？用法见 `dryread check --help`。"),
        (&["help", "nothing"], "无法识别命令“nothing”"),
        (&["check"], "缺少必需的参数"),
        (&["check", "data", "--html"], "--html <FILE> 需要一个值"),
        (&["check", "data", "--fail-on", "never"], "“never”无效：可选值为 error、warning"),
        (&["check", "data", "--cores", "0"], "“0”无效：应为允许范围内的整数"),
        (&["check", "data", "-o", "header"], "“header”无效：应为 KEY=VALUE"),
        (&["table", "data", "--json", "--format", "csv"], "同时使用"),
    ] {
        let refusal = scratch.refusal(2, &[&["--lang", "zh"], words].concat());
        assert!(refusal.contains(told), "{refusal}");
    }
    assert!(scratch.refusal(2, &["check", "data", "--jsno"]).starts_with("error: unexpected argument '--jsno' found"));
    assert!(scratch.refusal(2, &["--lang", "fr", "check", "data"]).contains("[possible values: en, zh]"));
}
