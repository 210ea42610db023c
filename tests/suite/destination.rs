//! `--append-to`: whether a drop fits a Delta table, and the fixes that make it fit.

use serde_json::{Value, json};

use crate::delta::{column, commit, start};
use crate::support::Scratch;

const APPEND: [&str; 5] = ["--append-to=table", "-o", "header=true", "-o", "inferSchema=true"];

pub fn drop_for(columns: &[Value], settings: &Value, text: &str) -> Scratch {
    let scratch = Scratch::with(&[("a.csv", text.as_bytes())]);
    commit(&scratch, "../table/", 0, &start(columns, &[], settings, &[]));
    scratch
}

fn copy(scratch: &Scratch) -> Value {
    let output = scratch.run(&["fix", "data", "--append-to=table", "--copy", "copy"]);
    assert!(output.status.success(), "{output:?}");
    assert_eq!(scratch.json(&["check", "copy", "--append-to=table"])["findings"], json!([]));
    scratch.json(&["predict", "copy"])["rows"].clone()
}

#[test]
fn names_and_types_that_delta_refuses_are_found_and_mended() {
    let columns = [column("order_date", "timestamp"), column("amount_eur", "decimal(9,2)"), column("n", "short")];
    let scratch = drop_for(&columns, &json!({}), "Order Date,Amount (EUR),N\n2024-01-31,4.5,7\n2024-02-01,6.25,8\n");
    assert_eq!(scratch.alarms(&APPEND), ["append-columns", "append-types", "append-names"]);
    assert_eq!(copy(&scratch), json!([["2024-01-31 00:00:00", "4.50", "7"], ["2024-02-01 00:00:00", "6.25", "8"]]));
    scratch.run(&["fix", "data", "--append-to=table", "--script", "read.py"]);
    let script = std::fs::read_to_string(scratch.base().join("read.py")).unwrap();
    for pair in [r#""order_date": "timestamp""#, r#""amount_eur": "decimal(9,2)""#, r#""n": "smallint""#] {
        assert!(script.contains(pair), "{script}");
    }
    let in_berlin =
        ["fix", "data", "--append-to=table", "--copy=other", "--conf=spark.sql.session.timeZone=Europe/Berlin"];
    assert!(scratch.refusal(1, &in_berlin).contains("in UTC"));
}

#[test]
fn an_int_fits_a_bigint_only_under_type_widening() {
    let alarms = |settings: Value| drop_for(&[column("ID", "long")], &settings, "id\n1\n2\n").alarms(&APPEND);
    assert_eq!(alarms(json!({})), ["append-types"]);
    assert_eq!(alarms(json!({"delta.enableTypeWidening": "true"})), [""; 0]);
}

#[test]
fn what_does_not_fit_is_named_and_stops_the_fixes() {
    let mut required = column("id", "integer");
    required["nullable"] = false.into();
    let columns = [required, column("n", "byte")];
    for (text, rule, cause) in [
        ("id,n\n1,7\n2,300\n", "append-types", "“300” in n does not fit the type tinyint"),
        ("id,n\n1,7\n,8\n3,9\n", "append-columns", "id is required"),
        ("id,n,note\n1,7,a\n2,8,b\n", "append-columns", "no column for note"),
        ("n\n7\n8\n", "append-columns", "needs a value in id"),
    ] {
        let scratch = drop_for(&columns, &json!({}), text);
        assert!(scratch.alarms(&APPEND).contains(&rule.into()), "{text}");
        for way in ["--copy=copy", "--script=read.py"] {
            let refusal = scratch.refusal(1, &["fix", "data", "--append-to=table", way]);
            assert!(refusal.contains(cause), "{refusal}");
        }
    }
}

#[test]
fn a_missing_column_and_a_constraint_are_never_clean() {
    let columns = [column("id", "integer"), column("note", "string")];
    assert_eq!(drop_for(&columns, &json!({}), "id\n1\n2\n").alarms(&APPEND), ["append-columns"]);
    let constraint = json!({"delta.constraints.positive": "id > 0"});
    assert_eq!(drop_for(&columns, &constraint, "id,note\n1,a\n2,b\n").alarms(&APPEND), ["not-checked"]);
}

#[test]
fn a_new_table_gets_names_that_delta_takes_and_a_recipe_remembers_it() {
    let scratch = Scratch::with(&[("a.csv", b"Order Date,Amount (EUR)\n2024-01-31,4.5\n2024-02-01,6.5\n")]);
    assert_eq!(scratch.alarms(&APPEND), ["append-names", "append-columns"]);
    assert!(scratch.csv(&["--append-to=table"]).starts_with("Order_Date,Amount_EUR\n"));
    scratch.run(&["init", "data", "--append-to=table"]);
    assert!(scratch.alarms(&["--recipe=dryread.toml"]).contains(&"append-names".into()));
}
