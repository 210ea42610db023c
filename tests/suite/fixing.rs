//! `fix`, as far as it can be judged without Spark. `tests/conformance/fixes.py` runs its output on Spark.

use std::fs;

use dryread::internal::{Job, copy};

use crate::support::{Scratch, gbk, request};

fn messy() -> Scratch {
    Scratch::with(&[
        ("a.csv", b"id,city,code\n1,\"Ro\"\"ma\n2\",007\n2,=1+1,010\n"),
        ("_b.csv", &gbk("city;id;code\n北京市朝阳区;3;001\n上海市浦东新区;4;002\n")),
    ])
}

#[test]
fn a_clean_copy_holds_the_table_as_meant() {
    let scratch = messy();
    assert!(scratch.run(&["fix", "data", "--copy", "clean"]).status.success());
    let meant = scratch.json(&["table", "data"]);
    assert_eq!(meant["rowCount"], 4);
    let sorted = |table: &serde_json::Value| {
        let mut rows: Vec<String> = table["rows"].as_array().unwrap().iter().map(ToString::to_string).collect();
        rows.sort();
        rows
    };
    assert_eq!(sorted(&scratch.json(&["predict", "clean"])), sorted(&meant));
    assert_eq!(scratch.json(&["check", "clean"])["verdict"], "clean");
}

#[test]
fn a_copy_holds_values_that_are_nested_very_deep() {
    let record = format!("{{\"id\":1,\"a\":{}1{}}}\n", "{\"a\":".repeat(70), "}".repeat(70));
    let scratch = Scratch::with(&[("a.json", record.as_bytes())]);
    let done = scratch.run(&["fix", "data", "--suggested", "--copy", "clean"]);
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
}

#[test]
fn a_target_that_exists_or_lies_in_the_source_is_refused() {
    let scratch = messy();
    fs::write(scratch.base().join("taken"), "mine").unwrap();
    std::os::unix::fs::symlink("data", scratch.base().join("link")).unwrap();
    let original = fs::read(scratch.data("a.csv")).unwrap();
    for way in ["--copy", "--script"] {
        for target in ["taken", "data/a.csv", "data/new", "link/new"] {
            let output = scratch.run(&["fix", "data", way, target]);
            assert!(!output.status.success() && !output.stderr.is_empty(), "{way} {target}");
        }
    }
    assert_eq!(fs::read(scratch.data("a.csv")).unwrap(), original);
    assert_eq!(fs::read(scratch.base().join("taken")).unwrap(), b"mine");
    assert_eq!([scratch.data(""), scratch.base().into()].map(|folder| folder.read_dir().unwrap().count()), [2, 3]);
}

fn entries_beside_data(scratch: &Scratch) -> usize {
    scratch.base().read_dir().unwrap().count() - 1
}

#[test]
fn a_copy_that_runs_out_of_room_leaves_nothing() {
    let rows: String = (0..5_000).map(|row| format!("{row},r{row}\n")).collect();
    let scratch = Scratch::with(&[("a.csv", format!("n,name\n{rows}").as_bytes())]);
    let output = scratch.run_limited("trap '' XFSZ; ulimit -f 8", &["fix", "data", "--copy", "clean"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write clean"), "{output:?}");
    assert_eq!((output.status.code(), entries_beside_data(&scratch)), (Some(2), 0));
}

#[test]
fn a_copy_that_is_cancelled_or_whose_source_changes_leaves_nothing() {
    let scratch = messy();
    let report = scratch.report(&request());
    let cancelled = Job::default();
    let refusal = |job| copy(&report, &scratch.base().join("clean"), Default::default(), job).unwrap_err().to_string();
    cancelled.cancel();
    assert_eq!(refusal(&cancelled), "the copy was cancelled");
    scratch.write("a.csv", "id,city,code\n1,Lima,007\n2,Oslo,010\n3,Bern,011\n");
    assert_eq!(refusal(&Job::default()), "data/a.csv changed while it was read; try again");
    assert_eq!(entries_beside_data(&scratch), 0);
}

#[test]
fn what_a_killed_copy_left_is_removed_by_the_next_and_nothing_else() {
    let scratch = messy();
    for (folder, file) in [(".dryread-dead", "unfinished-dryread-copy"), (".dryread-mine", "notes")] {
        fs::create_dir(scratch.base().join(folder)).unwrap();
        fs::write(scratch.base().join(folder).join(file), "").unwrap();
    }
    assert!(scratch.run(&["fix", "data", "--copy", "clean"]).status.success());
    assert_eq!([".dryread-dead", ".dryread-mine"].map(|name| scratch.base().join(name).exists()), [false, true]);
}

#[test]
fn a_fix_says_what_it_left_out_and_that_a_total_stays() {
    let scratch = Scratch::with(&[("a.csv", b"Sales in May\ncity,amount\nRoma,120.5\nLima,230.25\nTotal,350.75\n")]);
    let said = scratch.text(&["fix", "data", "--copy", "clean"]);
    assert!(said.contains("left out: 1 line above the header") && said.contains("1 row like a total"), "{said}");
}
