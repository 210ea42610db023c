//! What the commands say of the recorded cases: one line for each case, and all their text for a few. After a change
//! that is meant, run with `UPDATE_EXPECT=1` and read the difference.

use std::fmt::Write;

use serde_json::Value;

use crate::cases::{ask, flags, load, unpack};

const COMMANDS: [&str; 11] = [
    "check",
    "check --json",
    "predict --limit=3",
    "table --limit=3",
    "table --limit=3 --json",
    "files",
    "files --json",
    "headers",
    "headers --json",
    "encodings",
    "encodings --json",
];
const OF_A_PLAN: [&str; 2] = ["predict --plan-only", "predict --plan-only --json"];
const MOST_LINES: usize = 80;

/// Between them, they have most of the rules and formats.
const SHOWN_IN_FULL: &[(&str, &str)] = &[
    ("exports", "bom-in-mid-file"),
    ("exports", "hudi-read-as-parquet"),
    ("exports", "mysql-outfile-escaped-newline"),
    ("folders", "ambiguous-dates-stay-text"),
    ("folders", "copy-of-a-file"),
    ("folders", "edited-after-spark-wrote-it"),
    ("folders", "everything-at-once"),
    ("folders", "excel-sep-line"),
    ("folders", "file-beside-partitions"),
    ("folders", "gzip-larger-than-split"),
    ("folders", "nothing-matches"),
    ("folders", "readme-and-lock-file"),
    ("folders", "record-larger-than-split"),
    ("plan", "thousand-small-files"),
    ("reports", "brackets-in-name"),
    ("reports", "escaped-delimiter"),
    ("verdicts", "avro-text-that-becomes-bytes"),
    ("verdicts", "field-changes-shape"),
    ("verdicts", "misspelt-mode"),
    ("verdicts", "nested-id-rounded"),
    ("verdicts", "no-rows"),
    ("verdicts", "orc-of-hive-with-a-schema"),
    ("verdicts", "orc-of-pyarrow-with-dates-before-1582"),
    ("verdicts", "two-objects-on-a-line"),
    ("verdicts", "two-tables"),
    ("verdicts", "zip-member-fails-its-checksum"),
];

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn joined(value: &Value, each: impl Fn(&Value) -> String) -> String {
    list(value).map(each).collect::<Vec<_>>().join(" ")
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.escape_debug().to_string())
}

fn line_for(case: &Value) -> String {
    let scratch = unpack(case);
    let report = ask(&scratch, &["check"], &case["read"], "4");
    let rows = ["inFiles", "lost", "invented", "damaged"].map(|key| text(&report["rows"][key])).join("/");
    let mut parts = vec![
        text(&case["name"]),
        format!("{} {rows}", text(&report["verdict"])),
        joined(&report["findings"], |finding| format!("{}:{}", text(&finding["severity"]), text(&finding["rule"]))),
        joined(&report["suggestions"], |suggestion| format!("+{}", text(&suggestion["kind"]))),
        joined(&report["questions"], |question| format!("?{}", text(&question["kind"]))),
    ];
    if ["meant", "shaped"].iter().any(|key| case.get(key).is_some()) {
        let table = ask(&scratch, &["table", "--limit=0"], &case["read"], "4");
        parts.push(joined(&table["columns"], |column| format!("{}:{}", text(&column["name"]), text(&column["type"]))));
    }
    parts.retain(|part| !part.is_empty());
    parts.join(" | ") + "\n"
}

fn text_for(case: &Value) -> String {
    let scratch = unpack(case);
    let commands = if case["read"]["planOnly"] == true { &OF_A_PLAN[..] } else { &COMMANDS };
    let mut all = format!("######## {}\n", text(&case["name"]));
    for command in commands {
        let words: Vec<String> = command.split(' ').map(Into::into).chain(flags(&case["read"], "4")).collect();
        let output = scratch.run(&words);
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let printed = printed.replace(scratch.base().to_str().unwrap(), "BASE");
        let lines: String = printed.split_inclusive('\n').take(MOST_LINES).collect();
        write!(all, "$ {command}\n{lines}exit {}\n", output.status.code().unwrap()).unwrap();
    }
    all
}

fn assert_stored(name: &str, text: &str) {
    let path = format!("{}/tests/snapshots/cases/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    expect_test::expect_file![path].assert_eq(text);
}

#[test]
fn in_full() {
    let case = |(file, name): &(&str, &str)| load(file).into_iter().find(|case| case["name"] == *name).expect(name);
    assert_stored("in-full", &SHOWN_IN_FULL.iter().map(|listed| text_for(&case(listed))).collect::<String>());
}

macro_rules! snapshots {
    ($($file:ident),*) => {$(
        #[test]
        fn $file() {
            let cases = load(stringify!($file));
            let with_rows = cases.iter().filter(|case| case["read"]["planOnly"] != true);
            assert_stored(stringify!($file), &with_rows.map(line_for).collect::<String>());
        }
    )*};
}

snapshots!(
    csv, decisions, dialects, exports, folders, formats, guards, hunted, lessons, listing, quoting, reports, shaping,
    splits, types, verdicts
);
