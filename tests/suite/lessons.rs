//! The lessons, held to the engine and to what real Spark did with their folders.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use base64::Engine;
use dryread::internal::{Job, Language, Location, Report, Workspace, lessons, slices, slices_of_list};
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
                assert!(!outcome.meets_goal, "{place} is solved before it starts");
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

fn chinese() -> Language {
    Language::of_tag("zh").unwrap()
}

#[test]
fn every_lesson_has_its_chinese_words() {
    let read = |path: &Path| -> Value {
        serde_json::from_slice(&fs::read(path).unwrap_or_else(|_| panic!("{path:?} is missing"))).unwrap()
    };
    let length = |list: &Value| list.as_array().map_or(0, Vec::len);
    let figures = |text: &Value| {
        let holes = text.as_str().unwrap().split('{').skip(1);
        let mut names: Vec<String> = holes.map(|rest| rest.split('}').next().unwrap().to_owned()).collect();
        names.sort();
        names
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/lessons");
    assert_eq!(fs::read_dir(folder.join("zh")).unwrap().count(), lessons().len());
    for entry in fs::read_dir(&folder).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_file()) {
        let (english, own) = (read(&entry.path()), read(&folder.join("zh").join(entry.file_name())));
        let name = &english["name"];
        assert!(!own["title"].as_str().unwrap().is_ascii(), "{name}");
        assert_eq!(length(&own["steps"]), length(&english["steps"]), "{name}");
        for index in 0..length(&own["steps"]) {
            let (english, own) = (&english["steps"][index], &own["steps"][index]);
            let place = format!("{name}, step {}", index + 1);
            assert!(["text", "then"].iter().all(|key| !own[*key].as_str().unwrap().is_ascii()), "{place}");
            assert_eq!(figures(&own["then"]), figures(&english["then"]), "{place}");
            assert_eq!(length(&own["offers"]), length(&english["offers"]), "{place}");
            assert_eq!(own["belief"].is_null(), english["belief"].is_null(), "{place}");
            // Numbers and names need no translation. Words start with a capital.
            let mut choices = english["choices"].as_array().into_iter().flatten();
            let has_words = choices.any(|choice| choice.as_str().unwrap().starts_with(char::is_uppercase));
            assert_eq!(length(&own["choices"]), if has_words { length(&english["choices"]) } else { 0 }, "{place}");
        }
    }
}

#[test]
fn the_same_choices_are_right_and_the_same_goals_are_met_in_chinese() {
    for (lesson, translated) in lessons().iter().zip(chinese().speaking(lessons)) {
        assert_ne!(lesson.title, translated.title);
        let folder = translated.unpack().unwrap();
        let mut stage = Workspace::default();
        for (index, (step, own)) in lesson.steps.iter().zip(&translated.steps).enumerate() {
            let place = format!("{}, step {}", lesson.name, index + 1);
            let offered = own.offers.first().into_iter().flat_map(|(_, moves)| moves);
            own.setup.iter().chain(offered).for_each(|one| one.make(&folder, &mut stage).unwrap());
            let report = Report::work_out(&stage.request, Location::local(folder.path()), &Job::default());
            let outcome = chinese().speaking(|| own.outcome(&report, &stage, folder.path()));
            assert!(outcome.meets_goal, "{place}");
            assert_eq!(outcome.choice, step.outcome(&report, &stage, folder.path()).choice, "{place}");
            assert_eq!(outcome.choice.is_some(), !own.choices.is_empty(), "{place}");
            assert!(outcome.choice.is_none_or(|choice| own.choices[choice] == outcome.answer), "{place}");
            assert!(!outcome.text.contains("（无）"), "{place}: {}", outcome.text);
        }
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
