//! The lessons, held to the engine and to what real Spark did with their folders.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use base64::Engine;
use dryread::internal::{Job, Location, Report, Workspace, lessons, slices, slices_of_list};
use serde_json::{Value, json};

use crate::cases;

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance/cases/lessons.jsonl");

fn files_in(root: &Path, folder: &str, files: &mut BTreeMap<String, Value>) {
    for entry in fs::read_dir(root.join(folder)).unwrap().map(Result::unwrap) {
        let name = format!("{folder}/{}", entry.file_name().to_str().unwrap());
        match fs::read(entry.path()).map(String::from_utf8) {
            Err(_) => files_in(root, &name, files),
            Ok(Ok(text)) => drop(files.insert(name, text.into())),
            Ok(Err(binary)) => {
                drop(files.insert(name, json!({"base64": base64::prelude::BASE64_STANDARD.encode(binary.as_bytes())})))
            }
        }
    }
}

fn as_case(name: String, folder: &Path, stage: &Workspace) -> Value {
    let call = &stage.request.call;
    let mut files = BTreeMap::new();
    files_in(folder, "data", &mut files);
    let [options, conf] = [&call.options, &call.conf].map(|pairs| pairs.iter().collect::<BTreeMap<_, _>>());
    let mut read = json!({
        "api": call.api.name(), "paths": call.paths, "cores": call.cores, "options": options, "conf": conf,
        "schema": call.schema, "minPartitions": call.min_partitions, "figures": true,
    });
    read.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    json!({"name": name, "files": files, "read": read})
}

/// With `WRITE_CASES=1`, adds the cases that are missing, for `record.py --missing` to answer.
#[test]
fn every_step_has_an_answer_that_real_spark_gave() {
    let recorded = cases::load("lessons");
    let mut used = Vec::<Value>::new();
    let is_writing = std::env::var_os("WRITE_CASES").is_some();
    for lesson in lessons() {
        let folder = lesson.unpack().unwrap();
        let mut stage = Workspace::default();
        for (index, step) in lesson.steps.iter().enumerate() {
            let mut look = |stage: &Workspace, when: &str| {
                let case = as_case(format!("{}-{}{when}", lesson.name, index + 1), folder.path(), stage);
                let is_same = |other: &&Value| other["files"] == case["files"] && other["read"] == case["read"];
                let known = recorded.iter().find(is_same).unwrap_or(&case);
                let report = Report::work_out(&stage.request, Location::local(folder.path()), &Job::default());
                let outcome = step.outcome(&report, stage, folder.path());
                let spark = &known["spark"]["4"];
                // PySpark 3.5 has no reader for XML.
                let releases =
                    &["3.5.10", "4.0.5", "4.1.4", "4.2.1", "4.3.0"][usize::from(case["read"]["api"] == "xml")..];
                assert!(is_writing || known["recordedOn"] == json!(releases), "{} is not recorded", case["name"]);
                if !is_writing && spark["error"].is_null() {
                    assert_eq!(
                        spark["partitionCount"],
                        report.data.spark.prediction.plan.partitions.len(),
                        "{}",
                        case["name"]
                    );
                    assert_eq!(spark["rowCount"], report.balance().in_spark, "{}", case["name"]);
                    assert!(
                        step.figure.as_deref() != Some("count")
                            || spark["count"].as_u64() == outcome.answer.parse().ok()
                    );
                }
                used.extend((!used.iter().any(|other| is_same(&other))).then(|| known.clone()));
                outcome
            };
            step.setup.iter().for_each(|one| one.make(&folder, &mut stage).unwrap());
            let mut outcome = look(&stage, "");
            let place = format!("{}, step {}", lesson.name, index + 1);
            if let Some(goal) = &step.goal {
                assert_ne!(*goal, outcome.answer, "{place} is solved before it starts");
                step.offers[0].1.iter().for_each(|one| one.make(&folder, &mut stage).unwrap());
                outcome = look(&stage, "-solved");
                assert_eq!(*goal, outcome.answer, "{place}");
            }
            println!("{place}: [{}] {}", outcome.answer, outcome.text);
            assert!(step.choices.is_empty() || step.choices.contains(&outcome.answer), "{place}: {}", outcome.answer);
            assert_eq!(
                outcome.text.matches("nothing").count(),
                step.then.matches("nothing").count(),
                "{place}: {}",
                outcome.text
            );
        }
    }
    if is_writing {
        fs::write(CASES, used.iter().map(|case| format!("{case}\n")).collect::<String>()).unwrap();
    }
}

#[test]
fn slices_are_those_that_real_spark_made() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance/slices.json");
    let recorded: Vec<Value> = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    assert!(!recorded.is_empty());
    for case in recorded {
        let [items, count] = ["items", "slices"].map(|key| case[key].as_u64().unwrap() as usize);
        let sizes = |count| json!(slices(items, count).map(|slice| slice.len()).collect::<Vec<_>>());
        assert_eq!(
            [&case["range"], &case["jvm"], &case["coalesce"]],
            [&sizes(count), &sizes(count), &sizes(count.min(items))]
        );
        assert_eq!(case["list"], json!(slices_of_list(items, count).map(|slice| slice.len()).collect::<Vec<_>>()));
    }
}
