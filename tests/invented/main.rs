//! Folders invented from a seed, whose true table is known without reading them. Only the command line is used, so
//! that the judge shares no mistake with the readers.
//!
//! | Variable | |
//! |---|---|
//! | `ROUNDS`, `SEED` | how many folders, and the first seed; `SEED=17 ROUNDS=1` repeats one |
//! | `KEEP` | a directory in which to leave the folders that fail, each with its commands |
//! | `DRYREAD_BIN` | another binary, such as a release build for a long hunt |
//!
//! `--nocapture` shows the figures of a run that passes.

mod bytes;
mod call;
mod csv;
mod folder;
mod for_spark;
mod habit;
mod hunt;
mod json;
mod judge;
mod value;
mod workbook;

use habit::{Habit, Habits, Mix, NO_TABLE, SUGGESTED};
use hunt::{Trial, hunt};
use judge::{Reader, compare, list, text};
use serde_json::Value as Json;

fn check(trial: &mut Trial) -> Json {
    let report = trial.run(&["check"]);
    if report["verdict"] == "clean" {
        trial.count("green verdicts");
    }
    trial.expect("no verdict", report.get("verdict").map(drop).ok_or_else(|| report["error"].to_string()));
    report
}

/// An ambiguity that other files settle is no excuse.
fn admits_doubt(table: &Json, habits: &Habits) -> bool {
    let ambiguity = |remark: &str| ["ambigu", "dates=dmy", "decimal=comma"].iter().any(|sign| remark.contains(sign));
    let mut remarks = list(&table["notes"]).iter().chain(list(&table["warnings"])).map(text);
    remarks.any(|remark| remark.contains("unsure") || ambiguity(remark) && !habits.has(Habit::Unsettled))
}

#[test]
fn no_green_verdict_is_false() {
    let failed = hunt("careless", Mix::Careless, |trial| {
        let habits = &trial.folder.habits;
        let truth = &trial.folder.truth;
        if check(trial)["verdict"] == "clean" {
            let outcome = match habits.any(NO_TABLE) {
                true => Err("the folder does not hold one current table".into()),
                false => compare(truth, &trial.run(&["predict", "--limit", "all"]), Reader::Spark),
            };
            trial.expect("false greens", outcome);
        }
        if !habits.any(NO_TABLE) && !habits.any(SUGGESTED) {
            trial.count("tables compared");
            let table = trial.run(&["table", "--limit", "all"]);
            match compare(truth, &table, Reader::Meant) {
                Err(_) if admits_doubt(&table, habits) => trial.count("tables excused"),
                outcome => trial.expect("wrong tables", outcome),
            }
        }
    });
    assert!(failed == 0.0, "a green verdict or a table as meant is wrong");
}

#[test]
fn healthy_folders_raise_no_warning() {
    let failed = hunt("healthy", Mix::Healthy, |trial| {
        let report = check(trial);
        // A large file may be read correctly and still be slow.
        let large = trial.folder.files.iter().any(|(_, bytes)| bytes.len() > 1 << 20);
        let slow = |finding: &Json| large && ["unsplittable-file", "skewed-plan"].contains(&text(&finding["rule"]));
        let alarm = list(&report["findings"]).iter().find(|finding| finding["severity"] != "note" && !slow(finding));
        let alarm = alarm.map(|finding| format!("{}: {}", text(&finding["rule"]), text(&finding["message"])));
        trial.expect("false alarms", alarm.map_or(Ok(()), Err));
        // Proves the folder healthy, and the judge no stricter than it should be.
        let spark = trial.run(&["predict", "--limit", "all"]);
        trial.expect("not healthy", compare(&trial.folder.truth, &spark, Reader::Spark));
    });
    assert!(failed == 0.0, "a healthy folder raises a warning");
}

#[test]
fn suggestions_give_the_true_table() {
    let failed = hunt("suggested", Mix::NeedsJudgement, |trial| {
        let table = trial.run(&["table", "--suggested", "--limit", "all"]);
        trial.expect("wrong tables", compare(&trial.folder.truth, &table, Reader::Meant));
    });
    assert!(failed <= 0.01, "{:.1}% of the tables are wrong", failed * 100.0);
}
