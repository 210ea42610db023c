//! The recorded cases: what real Spark did with small folders, and what their owners meant.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use base64::Engine;
use serde_json::{Value, json};

use crate::support::Scratch;

const VERSIONS: [&str; 2] = ["4", "3.5"];

pub fn content(body: &Value) -> Vec<u8> {
    let text = body.as_str().or(body["text"].as_str()).unwrap_or_default();
    match (body["base64"].as_str(), body["encoding"].as_str().unwrap_or("utf-8")) {
        (Some(packed), _) => base64::prelude::BASE64_STANDARD.decode(packed).unwrap(),
        (_, "utf-16") => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        (_, "utf-32") => format!("\u{feff}{text}").chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
        (_, "cp850") => oem_cp::encode_string_checked(text, &oem_cp::code_table::ENCODING_TABLE_CP850).unwrap(),
        (_, label) => encoding_rs::Encoding::for_label(
            label.replace("iso2022_", "iso-2022-").replace("cp932", "ms932").as_bytes(),
        )
        .expect(label)
        .encode(text)
        .0
        .into(),
    }
}

pub fn unpack(case: &Value) -> Scratch {
    let scratch = Scratch::with(&[]);
    for (name, body) in case["files"].as_object().unwrap() {
        let path = scratch.base().join(name);
        fs::create_dir_all(if body["folder"].is_null() { path.parent().unwrap() } else { &path }).unwrap();
        if let Some(target) = body["symlink"].as_str() {
            std::os::unix::fs::symlink(target, &path).unwrap();
        } else if let Some(size) = body["size"].as_u64() {
            File::create(&path).unwrap().set_len(size).unwrap();
        } else if body["folder"].is_null() {
            fs::write(&path, content(body)).unwrap();
        }
        if let Some(seconds) = body["mtime"].as_u64() {
            File::open(&path).unwrap().set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
        }
    }
    scratch
}

/// A case's read call as arguments.
pub fn flags(read: &Value, version: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
    let mut words: Vec<String> = read["paths"].as_array().unwrap().iter().map(text).collect();
    words.push(format!("--spark={version}"));
    for (flag, key) in [("api", "api"), ("cores", "cores"), ("schema", "schema"), ("min-partitions", "minPartitions")] {
        words.extend(read.get(key).map(|value| format!("--{flag}={}", text(value))));
    }
    for (flag, key) in [("option", "options"), ("conf", "conf")] {
        words.extend(
            read[key].as_object().into_iter().flatten().map(|(name, value)| format!("--{flag}={name}={}", text(value))),
        );
    }
    words
}

pub fn ask(scratch: &Scratch, command: &[&str], read: &Value, version: &str) -> Value {
    let words = flags(read, version);
    scratch.json(&command.iter().copied().chain(words.iter().map(String::as_str)).collect::<Vec<_>>())
}

pub fn load(file: &str) -> Vec<Value> {
    let path = format!("{}/tests/conformance/cases/{file}.jsonl", env!("CARGO_MANIFEST_DIR"));
    fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn each_case(file: &str, needs: &str, check: impl Fn(&Value, &Scratch, &str)) {
    let cases = load(file);
    let cases: Vec<&Value> = cases.iter().filter(|case| case.get(needs).is_some()).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let scratch = unpack(case);
        // Versions differ in Spark's reading, so the other checks take only the oldest and the newest.
        let is_tried = |version: &&str| needs == "spark" || VERSIONS.contains(version);
        let recorded = case["recordedOn"].as_array().unwrap().iter().map(|release| &release.as_str().unwrap()[..3]);
        let versions = recorded.map(|number| if number == "4.3" { "4" } else { number });
        versions.filter(is_tried).for_each(|version| check(case, &scratch, version));
    }
}

fn spark_answer<'a>(case: &'a Value, version: &str) -> &'a Value {
    case["spark"].get(version).unwrap_or(&case["spark"]["4"])
}

fn sorted(list: &Value) -> Value {
    let mut items = list.as_array().unwrap().clone();
    items.sort_by_key(Value::to_string);
    items.into()
}

/// A field with the effect of the disk's listing order taken out.
fn in_any_order(field: &str, value: &Value) -> Value {
    let mut value = value.clone();
    if field == "partitions" {
        value
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|partition| partition["splits"] = sorted(&partition["splits"]));
    }
    sorted(&value)
}

fn predicts_as_recorded(case: &Value, scratch: &Scratch, version: &str) {
    let want = spark_answer(case, version);
    let name = format!("{} on Spark {version}", case["name"]);
    let plan_only = case["read"]["planOnly"] == true;
    let mut got =
        ask(scratch, &["predict", if plan_only { "--plan-only" } else { "--limit=all" }], &case["read"], version);
    let lists = |key: &str, field: &str| want[key].as_array().is_some_and(|fields| fields.contains(&json!(field)));
    if lists("dependsOnListing", "error") || (case["mayBeUnchecked"] == true && got["notChecked"] != json!([])) {
        return;
    }
    assert_eq!(got["error"]["stage"], want["error"]["stage"], "{name}: {}", got["error"]);
    if !want["error"]["condition"].is_null() {
        assert_eq!(got["error"]["condition"], want["error"]["condition"], "{name}");
    }
    for partition in got["partitions"].as_array_mut().unwrap().iter_mut().filter(|_| plan_only) {
        partition.as_object_mut().unwrap().remove("rows");
    }
    for field in ["files", "columns", "partitions", "rows"].into_iter().filter(|field| want.get(field).is_some()) {
        let form = |value: &Value| if lists("anyOrder", field) { in_any_order(field, value) } else { value.clone() };
        assert_eq!(form(&got[field]), form(&want[field]), "{name}: {field}");
    }
}

macro_rules! recorded {
    ($($file:ident),*) => {$(
        #[test]
        fn $file() {
            each_case(stringify!($file), "spark", predicts_as_recorded);
        }
    )*};
}

recorded!(
    avro, corners, versions, csv, decisions, dialects, drops, exports, folders, formats, guards, hunted, lessons,
    listing, plan, quoting, reports, shaping, splits, steps, types, verdicts, wild, xml
);

/// The answers are those of Spark 4.3.0 in a JVM with that zone.
#[test]
fn orc_keeps_what_the_clock_showed_in_any_zone_of_the_machine() {
    let cases = load("hunted");
    let scratch = unpack(cases.iter().find(|case| case["name"] == "orc-timestamp-as-ntz").unwrap());
    let in_berlin = |words: &[&str]| scratch.run_limited("export TZ=Europe/Berlin", words);
    for (schema, shown) in [("a timestamp", "2024-01-31 10:20:30.5"), ("a bigint", "1706692830")] {
        let words = ["predict", "data", "--api=orc", "--schema", schema, "--json"];
        let got: Value = serde_json::from_slice(&in_berlin(&words).stdout).unwrap();
        assert_eq!(got["rows"], json!([[shown]]));
    }
    assert!(in_berlin(&["check", "data"]).status.success());
    assert!(in_berlin(&["fix", "data", "--copy", "copy"]).status.success());
    let copied: Value =
        serde_json::from_slice(&in_berlin(&["predict", "copy", "--api=parquet", "--json"]).stdout).unwrap();
    assert_eq!(copied["rows"][0][0], "2024-01-31 10:20:30.5");
}

/// A table less its column and row order. Empty equals null, and 2.50 equals 2.5 and 25E-1.
fn by_value(names: Vec<&str>, rows: &Value) -> Vec<Vec<(String, String)>> {
    let plain = |cell: &Value| match cell.as_str().unwrap_or_default().replace("\r\n", "\n") {
        text if let (true, Ok(small)) = (text.contains("E-"), text.parse::<f64>()) => small.to_string(),
        text if text.contains('.') && text.parse::<f64>().is_ok() => {
            text.trim_end_matches('0').trim_end_matches('.').into()
        }
        text => text,
    };
    let row = |row: &Value| {
        let mut cells: Vec<_> =
            names.iter().map(|&name| name.into()).zip(row.as_array().unwrap().iter().map(plain)).collect();
        cells.sort();
        cells
    };
    let mut rows: Vec<_> = rows.as_array().unwrap().iter().map(row).collect();
    rows.sort();
    rows
}

/// The same with each column known by its values.
fn with_no_names(rows: &Value) -> Vec<Vec<(String, String)>> {
    let all = rows.as_array().unwrap();
    let name = |at: usize| format!("{:?}", by_value(vec![""], &all.iter().map(|row| json!([row[at]])).collect()));
    let names: Vec<String> = (0..all[0].as_array().unwrap().len()).map(name).collect();
    by_value(names.iter().map(String::as_str).collect(), rows)
}

const LABELLED: [&str; 11] =
    ["decisions", "dialects", "exports", "folders", "guards", "reports", "shaping", "steps", "verdicts", "wild", "xml"];

/// `key` names the case's table.
fn assert_same_table(got: &Value, case: &Value, key: &str) {
    let wanted = &case[key];
    let columns = got["columns"].as_array().unwrap();
    let names = columns.iter().map(|column| column["name"].as_str().unwrap()).collect();
    let wanted_names: Vec<&str> =
        wanted["columns"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect();
    if case["anyNames"] == true && key == "shaped" {
        return assert_eq!(with_no_names(&got["rows"]), with_no_names(&wanted["rows"]), "{}", case["name"]);
    }
    let mut rows = by_value(names, &got["rows"]);
    if case["someColumns"] == true {
        rows.iter_mut().for_each(|cells| cells.retain(|(name, _)| wanted_names.contains(&name.as_str())));
        rows.sort();
    }
    assert_eq!(rows, by_value(wanted_names, &wanted["rows"]), "{}", case["name"]);
    for column in
        columns.iter().filter(|column| wanted["typed"].as_array().is_some_and(|all| all.contains(&column["name"])))
    {
        assert_ne!(column["type"], "string", "{}", case["name"]);
    }
}

#[test]
fn tables_are_as_meant() {
    for file in LABELLED {
        each_case(file, "meant", |case, scratch, version| {
            assert_same_table(&ask(scratch, &["table", "--limit=all"], &case["read"], version), case, "meant");
        });
    }
}

#[test]
fn suggestions_and_their_recipe_give_the_shaped_table() {
    for file in ["decisions", "exports", "shaping", "steps", "wild"] {
        each_case(file, "shaped", |case, scratch, version| {
            let kinds = case["take"].as_array().into_iter().flatten();
            let takes: Vec<&str> = kinds.flat_map(|kind| ["--take", kind.as_str().unwrap()]).collect();
            let suggested =
                ask(scratch, &[&["table", "--suggested", "--limit=all"], &takes[..]].concat(), &case["read"], version);
            assert_same_table(&suggested, case, "shaped");
            let recipe = format!("{version}.toml");
            let takes = takes.into_iter().map(Into::into).collect();
            scratch.run(
                &[vec!["init".into(), format!("--output={recipe}")], takes, flags(&case["read"], version)].concat(),
            );
            assert_same_table(&scratch.json(&["table", "--recipe", &recipe, "--limit=all"]), case, "shaped");
        });
    }
}

#[test]
fn both_fixes_refuse_a_table_that_may_be_stale_or_damaged() {
    for file in ["exports", "guards", "verdicts"] {
        each_case(file, "refused", |case, scratch, version| {
            for way in ["--copy=fixed", "--script=fixed"] {
                let output = scratch.run(&[vec!["fix".into(), way.into()], flags(&case["read"], version)].concat());
                assert!(output.status.code() == Some(1) && !scratch.base().join("fixed").exists(), "{}", case["name"]);
            }
        });
    }
}

#[test]
fn check_finds_the_causes_and_nothing_in_a_clean_folder() {
    for file in LABELLED.into_iter().chain(["drops"]) {
        each_case(file, "finds", |case, scratch, version| {
            let against = case["against"].as_str();
            let command = against.map_or(vec!["check"], |earlier| vec!["check", "--against", earlier]);
            assert_findings(case, version, &ask(scratch, &command, &case["read"], version));
            if let Some(earlier) = against.filter(|_| case["withoutRecipe"].is_null()) {
                let mut read = case["read"].clone();
                let recipe = format!("{version}.toml");
                read["paths"] = json!([earlier]);
                scratch.run(&[vec!["init".into(), format!("--output={recipe}")], flags(&read, version)].concat());
                assert_findings(case, version, &scratch.json(&["check", "data", "--recipe", &recipe]));
            }
        });
    }
}

fn assert_findings(case: &Value, version: &str, got: &Value) {
    let name = &case["name"];
    let findings = got["findings"].as_array().unwrap().iter().filter(|finding| finding["severity"] != "note");
    let fired: Vec<&Value> = findings.map(|finding| &finding["rule"]).collect();
    let finds = case["finds"].as_array().unwrap();
    let allows = |wanted: &Value, rule: &Value| match wanted.as_str().unwrap() {
        "*" => rule != "unexplained-difference",
        names => names.split('|').any(|one| rule == one),
    };
    assert!(finds.iter().all(|wanted| fired.iter().any(|rule| allows(wanted, rule))), "{name}: {fired:?}");
    assert!(case["never"].as_array().into_iter().flatten().all(|rule| !fired.contains(&rule)), "{name}: {fired:?}");
    assert_eq!((fired.is_empty(), got["verdict"] == "clean"), (finds.is_empty(), finds.is_empty()), "{name}");
    let extra: Vec<_> = fired
        .iter()
        .filter(|rule| !finds.iter().any(|wanted| allows(wanted, rule)) && **rule != "spark-fails")
        .collect();
    // The snapshots hold exactly which others fire.
    let is_vague = extra.iter().any(|rule| **rule == "unexplained-difference" || **rule == "not-checked");
    assert!(extra.len() <= finds.len().max(2) && !is_vague, "{name}: {extra:?}");
    let spark = spark_answer(case, version);
    assert_eq!(got["verdict"] == "fails", spark.get("error").is_some(), "{name}");
    for (key, table) in [("inSpark", spark), ("inFiles", &case["meant"])] {
        if let Some(rows) = table["rows"].as_array() {
            assert_eq!(got["rows"][key], rows.len(), "{name}: {key}");
        }
    }
}
