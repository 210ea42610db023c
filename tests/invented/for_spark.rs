//! Saves invented folders as cases, each with the table that dryread makes of it. `fixes.py` then holds the script on
//! real Spark to that table.

use std::fs::File;
use std::io::Write;
use std::sync::{LazyLock, Mutex};

use base64::Engine;
use serde_json::{Map, json};

use crate::habit::Mix;
use crate::hunt::{Trial, hunt};
use crate::judge::list;

const MOST_BYTES: usize = 100_000;

static CASES: LazyLock<Mutex<File>> =
    LazyLock::new(|| File::create(concat!(env!("CARGO_TARGET_TMPDIR"), "/invented.jsonl")).unwrap().into());

fn save(trial: &mut Trial) {
    let folder = trial.folder;
    if folder.files.iter().any(|(_, bytes)| bytes.len() > MOST_BYTES) || !trial.succeeds(&["table", "--format=csv"]) {
        return;
    }
    let table = trial.run(&["table", "--suggested", "--limit", "all"]);
    let packed = |(name, bytes): &(String, Vec<u8>)| {
        (format!("data/{name}"), json!({ "base64": base64::prelude::BASE64_STANDARD.encode(bytes) }))
    };
    let names: Vec<_> = list(&table["columns"]).iter().map(|column| &column["name"]).collect();
    let case = json!({
        "name": format!("seed-{}", trial.seed),
        "files": folder.files.iter().map(packed).collect::<Map<_, _>>(),
        "arguments": folder.call,
        "shaped": { "columns": names, "rows": table["rows"] },
        "copyOnly": true,
    });
    writeln!(CASES.lock().unwrap(), "{case}").unwrap();
    trial.count("saved");
}

#[test]
#[ignore = "it only prepares a run on Spark"]
fn save_cases() {
    hunt("for Spark", Mix::NeedsJudgement, save);
    assert!(CASES.lock().unwrap().metadata().unwrap().len() > 0);
}
