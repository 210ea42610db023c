//! Files on which two readings could agree and both be wrong.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::Arc;

use arrow::array::{
    ArrayRef, BinaryArray, Date32Array, Int64Array, NullArray, StringArray, StructArray, Time64NanosecondArray,
    TimestampMicrosecondArray,
};

use crate::support::{Scratch, gbk, parquet, zip};

fn number(value: i64) -> ArrayRef {
    Arc::new(Int64Array::from(vec![value]))
}

fn copied(scratch: &Scratch) -> serde_json::Value {
    let output = scratch.run(&["fix", "data", "--copy", "clean"]);
    assert!(output.status.success(), "{output:?}");
    scratch.json(&["predict", "clean"])
}

#[test]
fn a_folder_that_can_be_listed_and_not_entered_is_not_empty() {
    const NOBODY: u32 = 65_534;
    let scratch = Scratch::with(&[("k=1/a.csv", b"n,m\n1,2\n"), ("k=2/a.csv", b"n,m\n3,4\n")]);
    let program = scratch.base().join("dryread");
    // Root may enter any folder, and another user may not reach the build.
    assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_dryread")).arg(&program).status().unwrap().success());
    let allow = |path: &std::path::Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    allow(scratch.base(), 0o755);
    allow(&scratch.data("k=2"), 0o444);
    let mut command = Command::new(program);
    if fs::read(scratch.data("k=2/a.csv")).is_ok() {
        command.uid(NOBODY);
    }
    let output = command.args(["check", "data"]).current_dir(scratch.base()).output().unwrap();
    allow(&scratch.data("k=2"), 0o755);
    assert!(String::from_utf8_lossy(&output.stdout).contains("[unreadable-file]"), "{output:?}");
}

#[test]
fn a_time_of_day_that_gains_a_date_is_damage() {
    let scratch = Scratch::with(&[("a.csv", b"id,at\n1,06:30\n2,07:45\n")]);
    assert_eq!(scratch.alarms(&["-oheader=true", "-oinferSchema=true", "-odateFormat=dd.MM.yyyy"]), ["lossy-type"]);
}

#[test]
fn options_are_advised_only_if_the_read_is_clean_with_them() {
    let scratch = Scratch::with(&[("a.csv", b"id,note\n1,\"two\nlines\"\n2,\"a \"\"word\"\", and more\"\n3,x\n")]);
    let advice = scratch.text(&["check", "data"]).lines().last().unwrap().to_owned();
    assert!(advice.contains("multiLine") && advice.contains("escape"), "{advice}");
    assert!(scratch.alarms(&["-oheader=true", "-omultiLine=true", "-oescape=\""]).is_empty());
}

#[test]
fn a_struct_that_gains_a_field_stays_a_struct() {
    let user =
        |fields: Vec<(&str, ArrayRef)>| parquet(vec![("user", Arc::new(StructArray::try_from(fields).unwrap()))]);
    let scratch = Scratch::with(&[
        ("a.parquet", &user(vec![("id", number(1))])),
        ("b.parquet", &user(vec![("id", number(2)), ("age", number(30))])),
    ]);
    assert!(scratch.text(&["check", "data"]).lines().last().unwrap().contains("mergeSchema"));
    assert!(scratch.alarms(&["-omergeSchema=true"]).is_empty());
    assert_eq!(copied(&scratch)["rows"], serde_json::json!([["{1, null}"], ["{2, 30}"]]));
}

#[test]
fn a_date_beside_a_timestamp_and_names_in_two_cases_are_copied() {
    let noon = TimestampMicrosecondArray::from(vec![12 * 3_600_000_000]);
    let scratch = Scratch::with(&[
        ("a.parquet", &parquet(vec![("id", number(1)), ("at", Arc::new(Date32Array::from(vec![1])))])),
        ("b.parquet", &parquet(vec![("ID", number(2)), ("at", Arc::new(noon))])),
    ]);
    assert_eq!(
        copied(&scratch)["rows"],
        serde_json::json!([["1", "1970-01-02 00:00:00"], ["2", "1970-01-01 12:00:00"]])
    );
}

#[test]
fn a_column_with_no_type_takes_that_of_another_file_and_a_time_of_day_keeps_its_nanoseconds() {
    let file = |day: ArrayRef, nanos: i64| {
        parquet(vec![("day", day), ("at", Arc::new(Time64NanosecondArray::from(vec![nanos])))])
    };
    let scratch = Scratch::with(&[
        ("a.parquet", &file(Arc::new(NullArray::new(1)), 10)),
        ("b.parquet", &file(Arc::new(Date32Array::from(vec![1])), 1_500_000_000)),
    ]);
    let copy = copied(&scratch);
    assert_eq!(copy["columns"][0]["type"], "date");
    assert_eq!(copy["rows"], serde_json::json!([[null, "00:00:00.00000001"], ["1970-01-02", "00:00:01.5"]]));
}

#[test]
fn a_fix_says_when_types_become_text_and_when_csv_loses_empty_text() {
    let scratch = Scratch::with(&[
        ("a.parquet", &parquet(vec![("id", number(1)), ("v", number(5))])),
        ("b.parquet", &parquet(vec![("id", number(2)), ("v", Arc::new(StringArray::from(vec![""])))])),
    ]);
    let said = |words: &[&str]| String::from_utf8(scratch.run(words).stdout).unwrap();
    assert!(said(&["table", "data"]).contains("v stays text: the files store it in types"));
    assert!(said(&["fix", "data", "--copy", "csv", "--format", "csv"]).contains("empty text and null"));
    assert!(!said(&["fix", "data", "--copy", "parquet"]).contains("empty text and null"));
}

#[test]
fn text_that_parquet_stores_as_bytes_gets_a_hint() {
    let scratch =
        Scratch::with(&[("a.parquet", &parquet(vec![("city", Arc::new(BinaryArray::from(vec![&b"Roma"[..]])))]))]);
    assert!(scratch.text(&["check", "data"]).contains("binaryAsString"));
}

#[test]
fn json_with_a_raw_tab_or_a_lone_backslash_keeps_both() {
    let scratch = Scratch::with(&[("a.json", b"{\"a\":\"x\ty\"}\n{\"a\":\"C:\\dir\"}\n{a:\"z\"}\n")]);
    assert_eq!(scratch.csv(&[]), "a\nx\ty\nC:\\dir\nz\n");
    assert!(scratch.refusal(1, &["fix", "data", "--script", "read.py"]).contains("backslash"));
}

#[test]
fn the_names_in_a_zip_may_be_gbk_and_a_changed_member_is_found() {
    let replaced = |bytes: &[u8], old: &str, new: &[u8]| {
        regex::bytes::Regex::new(old).unwrap().replace_all(bytes, regex::bytes::NoExpand(new)).into_owned()
    };
    let archive = zip(&[("AAAA=BBBB/a.csv", "n,m\n1,777\n")]);
    let scratch = Scratch::with(&[("a.zip", &replaced(&archive, "AAAA=BBBB", &gbk("城市=北京")))]);
    assert_eq!(scratch.csv(&[]), "n,m,城市\n1,777,北京\n");
    scratch.write("a.zip", replaced(&archive, "777", b"778"));
    assert!(scratch.refusal(1, &["fix", "data", "--copy", "clean"]).contains("cannot be read in full"));
}

#[test]
fn a_format_that_is_not_read_is_named_and_not_copied() {
    let files: [(&str, &[u8], &str, &str); 2] = [
        ("a.xml", b"<?xml version=\"1.0\"?>\n<rows>\n<row n=\"1\"/>\n</rows>\n", "XML", "unread-file"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binaryFile", "not-checked"),
    ];
    for (name, bytes, named, rule) in files {
        let scratch = Scratch::with(&[(name, bytes)]);
        // XML is left unread only beside another table.
        if named == "XML" {
            scratch.write("b.csv", "n\n2\n");
        }
        assert!(scratch.text(&["check", "data"]).contains(named), "{name}");
        assert!(scratch.alarms(&[]).contains(&rule.into()), "{name}");
        scratch.refusal(1, &["fix", "data", "--copy", "clean"]);
    }
}

#[test]
fn a_damaged_avro_file_fails_and_is_not_copied() {
    let scratch = Scratch::with(&[("a.avro", b"Obj\x01\x04\x16avro.schema\0\0")]);
    assert!(scratch.text(&["check", "data"]).contains("Avro"));
    assert!(scratch.alarms(&[]).contains(&"spark-fails".into()));
    scratch.refusal(1, &["fix", "data", "--copy", "clean"]);
}

#[test]
fn an_encoding_that_is_easily_confused_is_right_or_unsure() {
    let russian = "Пожалуйста проверьте количество товара на складе перед отправкой заказа";
    for (encoding, text) in [
        (encoding_rs::WINDOWS_1250, "első kézből"),
        (encoding_rs::X_MAC_CYRILLIC, russian),
        (encoding_rs::IBM866, russian),
    ] {
        let scratch = Scratch::with(&[("a.csv", &encoding.encode(&format!("id,note\n1,{text}\n")).0)]);
        let is_unsure = scratch.json(&["encodings", "data"])["files"][0]["unsure"] == true;
        assert!(is_unsure || scratch.csv(&[]).contains(text), "{encoding:?}");
    }
}

#[test]
fn an_orc_chunk_that_unpacks_beyond_the_block_size_is_damage() {
    let names = arrow::array::StringArray::from_iter_values((0..5_000).map(|row| format!("customer {row}")));
    let batch = arrow::array::RecordBatch::try_from_iter([("name", Arc::new(names) as ArrayRef)]).unwrap();
    let mut bytes = Vec::new();
    let mut writer = orc_rust::ArrowWriterBuilder::new(&mut bytes, batch.schema())
        .with_compression(orc_rust::compression::CompressionType::Zlib)
        .with_compression_block_size(4_096)
        .try_build()
        .unwrap();
    writer.write(&batch).unwrap();
    writer.close().unwrap();
    assert!(Scratch::with(&[("a.orc", &bytes)]).run(&["check", "data"]).status.success());

    // The end of the file states the block size, which is halved here.
    let size = bytes.windows(3).rposition(|field| field == b"\x18\x80\x20").unwrap();
    bytes[size + 2] = 0x10;
    let scratch = Scratch::with(&[("a.orc", &bytes)]);
    let output = scratch.run(&["check", "data"]);
    assert!(String::from_utf8_lossy(&output.stdout).contains("FAILED_READ_FILE"), "{output:?}");
    assert!(!scratch.run(&["fix", "data", "--copy", "clean"]).status.success());
}

#[test]
fn a_total_in_the_middle_of_a_long_file_is_found() {
    let rows = |ids: std::ops::Range<u32>| ids.map(|id| format!("{id},Ann,2.5\n")).collect::<String>();
    let text = format!("id,name,amount\n{}Total,,5000.0\n{}", rows(0..2_000), rows(2_000..3_000));
    let output = Scratch::with(&[("a.csv", text.as_bytes())]).run(&["check", "data"]);
    assert!(String::from_utf8_lossy(&output.stdout).contains("[title-rows]"), "{output:?}");
}

#[test]
fn subtotals_with_no_gap_and_an_unknown_label_are_found_by_their_sums() {
    let block = "A,10.25,31.5\nB,20.5,11.25\nC,3.75,7.5\nYhteensä,34.5,50.25\n";
    let text = format!("ref,north,south\n{block}{}Total,69.0,100.5\n", block.replace(['A', 'B', 'C'], "D"));
    let scratch = Scratch::with(&[("a.csv", text.as_bytes())]);
    assert!(String::from_utf8_lossy(&scratch.run(&["check", "data"]).stdout).contains("[title-rows]"));
    assert_eq!(scratch.json(&["table", "data", "--suggested"])["rows"].as_array().unwrap().len(), 6);
}

#[test]
fn a_time_with_no_zone_is_not_moved_in_silence() {
    let noon = TimestampMicrosecondArray::from(vec![1_705_320_000_000_000]);
    let zoned = parquet(vec![("at", Arc::new(noon.with_timezone("+00:00")) as ArrayRef)]);
    let local =
        parquet(vec![("at", Arc::new(TimestampMicrosecondArray::from(vec![1_705_406_400_000_000])) as ArrayRef)]);
    let scratch = Scratch::with(&[("a.parquet", &zoned), ("b.parquet", &local)]);
    assert_eq!(scratch.alarms(&["--conf", "spark.sql.session.timeZone=America/New_York"]), ["schema-drift"]);
    assert!(scratch.alarms(&["--conf", "spark.sql.session.timeZone=UTC"]).is_empty());
}

#[test]
fn the_name_of_a_single_column_among_its_values_is_not_clean() {
    for rows_above in [2, 700_000] {
        let text = format!("qty\n{}qty\n7\n8\n", "5\n".repeat(rows_above));
        let report = Scratch::with(&[("a.csv", text.as_bytes())]).json(&["check", "data"]);
        assert_eq!(report["verdict"], "warnings");
        assert!(report["findings"].to_string().contains("the name of its only column again"), "{report}");
    }
}

#[test]
fn a_fix_says_that_it_follows_a_second_header() {
    let scratch = Scratch::with(&[("a.csv", b"id,qty\n1,9999\n2,5\nqty,id\n6,3\n")]);
    let fixed = String::from_utf8(scratch.run(&["fix", "data", "--copy", "clean"]).stdout).unwrap();
    assert!(fixed.contains("the rows below a second header have its order of columns"), "{fixed}");
}

#[test]
fn the_null_value_is_no_name_and_no_unit_and_may_be_padded() {
    let table = |text: &str, options: &[&str]| {
        let scratch = Scratch::with(&[("a.csv", text.as_bytes())]);
        let call = [&["data", "--suggested", "-o", "nullValue=?"], options].concat();
        assert_eq!(scratch.json(&[&["check"], &call[..]].concat())["verdict"], "clean", "{text}");
        scratch.json(&[&["table"], &call[..]].concat())["rows"][0].to_string()
    };
    let rows = "Bern,3.5,4\nRome,5.1,6\nGraz,7.2,9\n";
    assert_eq!(table(&format!("Oslo,?,3\n{rows}"), &["-o", "header=false"]), r#"["Oslo",null,"3"]"#);
    assert_eq!(table(&format!("city,temp,rain\nOslo,?,?\n{rows}"), &["-o", "header=true"]), r#"["Oslo",null,null]"#);
    let trims = ["-o", "header=true", "-o", "ignoreLeadingWhiteSpace=true"];
    assert_eq!(table(&format!("city,temp,rain\nOslo,  ?,3\n{rows}"), &trims), r#"["Oslo",null,"3"]"#);
}

#[test]
fn the_folders_below_the_base_path_give_columns() {
    let scratch = Scratch::with(&[("y=1/m=5/a.csv", b"id\n7\n"), ("y=2/m=5/a.csv", b"id\n7\n")]);
    for paths in [["data/y=1", "data/y=2"], ["data/y=1/m=5/a.csv", "data/y=2/m=5/a.csv"]] {
        let call = [&paths[..], &["-o", "header=true", "-o", "basePath=./data/", "--suggested"]].concat();
        let table = scratch.json(&[&["table"], &call[..]].concat());
        assert_eq!(table["rows"].to_string(), r#"[["7","1","5"],["7","2","5"]]"#);
        assert_eq!(scratch.json(&[&["check"], &call[..]].concat())["verdict"], "clean");
    }
}

#[test]
fn the_current_folder_counts_beside_another_path() {
    let scratch = Scratch::with(&[("in/here/a.csv", b"id,qty\n1,2\n"), ("other/b.csv", b"id,qty\n3,4\n")]);
    for path in [".", "*.csv", ".."] {
        let output = scratch.run_limited("cd data/in/here", &["table", path, "../../other", "--json"]);
        let table: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(table["rows"].as_array().unwrap().len(), 2, "{path}");
    }
}

#[test]
fn a_copy_keeps_a_moment_after_the_year_9999() {
    let moments = arrow::array::TimestampMicrosecondArray::from(vec![253_402_318_799_999_999]).with_timezone("UTC");
    let scratch = Scratch::with(&[("a.parquet", &parquet(vec![("until", Arc::new(moments))]))]);
    assert!(scratch.run(&["fix", "data", "--copy", "clean"]).status.success());
    assert_eq!(scratch.json(&["table", "clean"])["rows"][0][0], "+10000-01-01 04:59:59.999999");
}

#[test]
fn a_fix_says_that_it_takes_a_file_that_the_call_filters_out() {
    let scratch = Scratch::with(&[("a.csv", b"id,qty\n1,2\n"), ("b.csv", b"id,qty\n3,4\n")]);
    let output = scratch.run(&["fix", "data", "-o", "pathGlobFilter=a*", "--copy", "clean"]);
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(said.contains("the call's filter passes over in b.csv"), "{said}");
}

#[test]
fn a_fix_names_the_options_that_it_does_not_follow() {
    let scratch =
        Scratch::with(&[("a.csv", b"day,at\n01.02.2024,2024-01-15 23:30:00\n03.04.2024,2024-01-16 08:00:00\n")]);
    let fix = |target: &str, option: &str| {
        let call = ["-o", "header=true", "--schema", "day date, at timestamp", "-o", option];
        scratch.run(&[&["fix", "data", "--copy", target], &call[..]].concat())
    };
    for (name, value) in [("dateFormat", "MM.dd.yyyy"), ("timeZone", "Asia/Tokyo"), ("nanValue", "-999")] {
        let said = String::from_utf8(fix(name, &format!("{name}={value}")).stdout).unwrap();
        assert!(said.contains(&format!("does not follow the call's {name}")), "{said}");
    }
    assert!(!String::from_utf8(fix("agreed", "dateFormat=dd.MM.yyyy").stdout).unwrap().contains("does not follow"));
    assert_eq!(fix("refused", "lineSep=~").status.code(), Some(1));
    assert!(!scratch.base().join("refused").exists());
}
