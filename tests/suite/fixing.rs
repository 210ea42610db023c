//! `fix`, as far as it can be judged without Spark. `tests/conformance/fixes.py` runs its output on Spark.

use std::fs;

use crate::support::{Scratch, gbk};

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
