//! Pasted calls for Databricks. They were never run there, so these hold what its documentation says.

use serde_json::json;

use crate::support::Scratch;

const AUTO_LOADER: &str = "spark.readStream.format('cloudFiles').option('cloudFiles.format', 'csv')";

#[test]
fn its_readers_enter_folders_take_the_header_and_differ_in_types() {
    let scratch = Scratch::with(&[("a.csv", b"id;name\n1;Ann\n"), ("old/b.csv", b"id;name\n2;Bo\n")]);
    for (call, kind) in [
        ("SELECT * FROM read_files('/Volumes/x', format => 'csv', sep => ';')".into(), "int"),
        ("df = spark.sql(\"select * from read_files('/Volumes/x', -- any\\n sep => ';')\")".into(), "int"),
        (
            format!("{AUTO_LOADER}.option('sep', ';').option('cloudFiles.schemaLocation', '/s').load('/Volumes/x')"),
            "string",
        ),
    ] {
        let prediction = scratch.json(&["predict", "data", "--call", &call]);
        assert_eq!(prediction["rows"], json!([["1", "Ann"], ["2", "Bo"]]), "{call}");
        assert_eq!(prediction["columns"][0]["type"], kind, "{call}");
        assert_eq!(scratch.alarms(&["--call", &call]), ["not-checked"], "{call}");
    }
}

#[test]
fn what_it_may_do_otherwise_is_no_error_and_never_clean() {
    let scratch = Scratch::with(&[
        ("a.csv", b"Sales report\nid,name\n1,Ann\n2,Bo\n"),
        ("b.csv", b"Sales report\nname,id\nCy,3\nDi,4\n"),
    ]);
    let said = |rows: &str| {
        let report = scratch.json(&["check", "data", "-o", "header=true", "-o", &format!("skipRows={rows}")]);
        assert_eq!(report["findings"].as_array().unwrap().len(), 1, "{report}");
        assert_eq!([&report["findings"][0]["rule"], &report["findings"][0]["severity"]], ["not-checked", "warning"]);
        report["findings"][0]["message"].as_str().unwrap().to_owned()
    };
    assert!(said("1").contains("never run") && !said("1").contains("starts on line"));
    assert!(said("2").contains("starts on line 2"));
}

#[test]
fn a_wrong_separator_is_wrong_there_too() {
    let scratch = Scratch::with(&[("a.csv", b"id;name\n1;Ann\n2;Bo\n")]);
    assert_eq!(scratch.alarms(&["--call", &format!("{AUTO_LOADER}.load('x')")]), ["wrong-delimiter", "not-checked"]);
}
