//! Delta tables, in both readings. `tests/conformance/delta.py` holds them against other readers.

use std::sync::Arc;

use arrow::array::{ArrayRef, Int64Array};
use serde_json::{Value, json};

use crate::support::{Scratch, parquet};

pub fn column(name: &str, kind: &str) -> Value {
    json!({"name": name, "type": kind, "nullable": true, "metadata": {}})
}

/// The actions with which a table starts.
pub fn start(columns: &[Value], partitions: &[&str], settings: &Value, features: &[&str]) -> Vec<Value> {
    let schema = json!({"type": "struct", "fields": columns}).to_string();
    vec![
        json!({"protocol": {"minReaderVersion": 3, "minWriterVersion": 7, "readerFeatures": features}}),
        json!({"metaData": {"schemaString": schema, "partitionColumns": partitions, "configuration": settings}}),
    ]
}

pub fn commit(scratch: &Scratch, table: &str, version: u32, actions: &[Value]) {
    let lines: String = actions.iter().map(|action| format!("{action}\n")).collect();
    scratch.write(&format!("{table}_delta_log/{version:020}.json"), lines);
}

fn part(name: &str, ids: &[i64]) -> Vec<u8> {
    parquet(vec![(name, Arc::new(Int64Array::from(ids.to_vec())) as ArrayRef)])
}

fn add(path: &str) -> Value {
    json!({"add": {"path": path, "partitionValues": {}}})
}

/// Version 0 has the rows 1 and 2. Version 1 has 2 and 3 in their place.
fn rewritten() -> Scratch {
    let scratch = Scratch::with(&[("old.parquet", &part("id", &[1, 2])), ("new one.parquet", &part("id", &[2, 3]))]);
    let first = [start(&[column("id", "long")], &[], &json!({}), &[]), vec![add("old.parquet")]].concat();
    commit(&scratch, "", 0, &first);
    commit(&scratch, "", 1, &[add("new%20one.parquet"), json!({"remove": {"path": "old.parquet"}})]);
    scratch
}

#[test]
fn only_the_files_of_the_last_version_count() {
    let scratch = rewritten();
    assert_eq!(scratch.csv(&[]), "id\n2\n3\n");
    assert_eq!(scratch.csv(&["--api=delta", "-o", "versionAsOf=0"]), "id\n1\n2\n");
    assert_eq!(scratch.alarms(&["--call", "spark.read.format('delta').load('data')"]), [""; 0]);
    assert_eq!(scratch.json(&["predict", "data"])["rows"], json!([["2"], ["3"]]));
    assert!(scratch.text(&["fix", "data", "--copy", "copy"]).contains("Wrote 2 rows"));
    assert!(
        scratch
            .refusal(2, &["table", "data", "--api=delta", "-o", "timestampAsOf=2024-01-01"])
            .contains("timestampAsOf")
    );
}

#[test]
fn read_as_parquet_its_stale_rows_are_counted() {
    let report = rewritten().json(&["check", "data", "--api=parquet"]);
    assert_eq!(report["findings"][0]["rule"], "table-format");
    assert_eq!(report["findings"][0]["files"], json!(["data/old.parquet"]));
    assert_eq!(["inFiles", "invented", "inSpark"].map(|key| &report["rows"][key]), [2, 2, 4]);
}

#[test]
fn one_compacted_file_gives_the_key_and_no_size_of_a_drop() {
    let drop_from = |first: u32| format!("id\n{}", String::from_iter((first..first + 20).map(|id| format!("{id}\n"))));
    let scratch = Scratch::with(&[("../table/a.parquet", &part("id", &Vec::from_iter(1..=500)))]);
    let actions = [start(&[column("id", "long")], &[], &json!({}), &[]), vec![add("a.parquet")]].concat();
    commit(&scratch, "../table/", 0, &actions);
    scratch.write("a.csv", drop_from(501));
    assert_eq!(scratch.alarms(&["--against=table"]), [""; 0]);
    scratch.write("a.csv", drop_from(500));
    assert_eq!(scratch.alarms(&["--against=table"]), ["contract-values"]);
}

#[test]
fn spare_zeros_fit_the_decimal_of_a_table() {
    let scratch = Scratch::with(&[("a.csv", b"id,price\n1,10.5000\n2,7.25\n")]);
    commit(
        &scratch,
        "../table/",
        0,
        &start(&[column("id", "long"), column("price", "decimal(8,2)")], &[], &json!({}), &[]),
    );
    assert!(scratch.text(&["fix", "data", "--append-to=table", "--copy=copy"]).contains("Wrote 2 rows"));
    assert_eq!(scratch.json(&["predict", "copy", "--api=parquet"])["rows"], json!([["1", "10.50"], ["2", "7.25"]]));
    for unfit in ["10.5010", "10.500"] {
        scratch.write("a.csv", format!("id,price\n1,{unfit}\n2,7.25\n"));
        assert!(scratch.refusal(1, &["fix", "data", "--append-to=table", "--copy=second"]).contains("price"));
    }
}

#[test]
fn a_drop_that_repeats_its_live_rows_is_found() {
    let scratch = Scratch::with(&[
        ("a.csv", b"id\n11\n12\n13\n14\n15\n"),
        ("../table/a.parquet", &part("id", &[11, 12, 13, 14, 15])),
    ]);
    let actions = [start(&[column("id", "long")], &[], &json!({}), &[]), vec![add("a.parquet")]].concat();
    commit(&scratch, "../table/", 0, &actions);
    assert!(scratch.alarms(&["--against=table"]).contains(&"overlapping-rows".into()));
    commit(&scratch, "../table/", 1, &[json!({"remove": {"path": "a.parquet"}})]);
    assert!(!scratch.text(&["check", "data", "--against=table"]).contains("overlapping-rows"));
}

fn with_deleted(rows: &[u64], cardinality: usize) -> Scratch {
    let mut bitmap = 1_681_511_377u32.to_le_bytes().to_vec();
    roaring::RoaringTreemap::from_iter(rows).serialize_into(&mut bitmap).unwrap();
    let size = bitmap.len();
    bitmap.resize(size.next_multiple_of(4), 0);
    let vector = json!({"storageType": "i", "pathOrInlineDv": z85::encode(bitmap), "sizeInBytes": size, "cardinality": cardinality});
    let mapped = |name: &str, kind: &str| {
        let metadata = json!({"delta.columnMapping.physicalName": format!("col-{}", name.len())});
        json!({"name": name, "type": kind, "nullable": true, "metadata": metadata})
    };
    let columns = [mapped("Order Id", "long"), mapped("day", "date"), mapped("later", "string")];
    let mut actions =
        start(&columns, &["day"], &json!({"delta.columnMapping.mode": "name"}), &["columnMapping", "deletionVectors"]);
    actions.push(
        json!({"add": {"path": "x=1/a.parquet", "partitionValues": {"col-3": "2024-01-31"}, "deletionVector": vector}}),
    );
    let scratch = Scratch::with(&[("x=1/a.parquet", &part("col-8", &[5, 6, 7, 8]))]);
    commit(&scratch, "", 0, &actions);
    scratch
}

#[test]
fn names_partition_values_and_deleted_rows_come_from_the_log() {
    let scratch = with_deleted(&[0, 2], 2);
    assert_eq!(scratch.csv(&[]), "Order Id,day,later\n6,2024-01-31,\n8,2024-01-31,\n");
    assert_eq!(scratch.json(&["check", "data", "--api=parquet"])["rows"]["invented"], 2);
}

#[test]
fn a_deletion_vector_that_does_not_fit_gives_no_table() {
    for scratch in [with_deleted(&[0, 2], 3), with_deleted(&[0, 4], 2)] {
        assert!(scratch.refusal(1, &["table", "data", "--format=csv"]).contains("deletion vector is damaged"));
    }
}

#[test]
fn what_cannot_be_followed_is_refused_by_name() {
    let later = [
        (
            1,
            json!({"protocol": {"minReaderVersion": 3, "readerFeatures": ["catalogManaged"]}}),
            "feature catalogManaged",
        ),
        (1, json!({"protocol": {"minReaderVersion": 4}}), "version 4"),
        (1, add("gone.parquet"), "gone.parquet, which is missing"),
        (1, add("../other.parquet"), "outside the table"),
        (1, add("s3a://bucket/other.parquet"), "outside the table"),
        (1, json!({"add": 7}), "is damaged"),
        (2, json!({}), "lacks version 2"),
    ];
    for (step, action, cause) in later {
        let scratch = rewritten();
        commit(&scratch, "", 1 + step, &[action]);
        for api in ["--api=delta", "--api=parquet"] {
            let refusal = scratch.refusal(1, &["table", "data", api, "--format=csv"]);
            assert!(refusal.contains(cause), "{refusal}");
            assert_ne!(scratch.alarms(&[api]), [""; 0]);
        }
    }
}
