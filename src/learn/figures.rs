//! The figures that lessons ask about and quote.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::{Step, Workspace};
use crate::catalogue::Language;
use crate::cluster::{Preflight, Submit};
use crate::model::words;
use crate::report::{Reading, Report, Verdict};
use crate::spark;
use crate::table::Table;
use crate::work::Job;

pub struct Outcome {
    /// Also if the step has none.
    pub meets_goal: bool,
    /// Which of the step's choices is right.
    pub choice: Option<usize>,
    /// The value of the step's figure.
    pub answer: String,
    /// What the step says afterwards, with its figures filled in.
    pub text: String,
}

impl Step {
    pub fn outcome(&self, report: &Report, stage: &Workspace, folder: &Path) -> Outcome {
        static HOLE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{([a-zA-Z][\w ]*)\}").expect("it is valid"));
        let value = |name: &str| {
            let words: Vec<&str> = name.split(' ').collect();
            let figure = of_table(&words, report)
                .or_else(|| of_plan(&words, report))
                .or_else(|| of_cluster(name, stage, folder));
            // The folder, as the learner has changed it, may not have the figure.
            figure.unwrap_or_else(|| say!(lesson_no_figure).into())
        };
        let text = HOLE.replace_all(&self.then, |hole: &regex::Captures| value(&hole[1])).into();
        let figure = || self.figure.as_deref().map(value).unwrap_or_default();
        // Goals and choices stand once, as the figure is spelled in English.
        let english = Language::ENGLISH.speaking(figure);
        let choice = self.english_choices.iter().position(|choice| *choice == english);
        Outcome {
            meets_goal: self.goal.as_ref().is_none_or(|goal| *goal == english),
            choice,
            answer: choice.map_or_else(figure, |choice| self.choices[choice].clone()),
            text,
        }
    }
}

fn yes_or_no(is_so: bool) -> String {
    if is_so { say!(lesson_yes) } else { say!(lesson_no) }.into()
}

fn of_table(name: &[&str], report: &Report) -> Option<String> {
    let prediction = &report.data.spark.prediction;
    let balance = report.balance();
    let job = Job::default();
    let cells = |row: &str| {
        let row: u64 = row.parse().ok().filter(|_| report.data.spark.error().is_none())?;
        let page =
            Some(Table::of(report, Reading::Spark).page(row..row + 1, &job)).filter(|page| !page.sources.is_empty())?;
        Some(
            (0..prediction.columns.len())
                .map(|column| page.cell(0, column).unwrap_or("null").to_owned())
                .collect::<Vec<_>>(),
        )
    };
    let position = |reading, name: &str| report.columns(reading).iter().position(|column| column.name == name);
    let sum = |reading, name: &str| {
        let summary = Table::of(report, reading).summarise(&[position(reading, name)?], &job);
        summary.ok()?.pop()?.sum?.text()
    };
    Some(match *name {
        ["rows"] => words::number(balance.in_spark),
        ["rowsInFiles"] => words::number(balance.in_files),
        ["damaged"] => words::number(balance.damaged),
        ["count"] => words::number(balance.in_spark + report.rows_dropped_lazily()),
        ["columns"] => words::some_of(prediction.columns.iter().map(|column| &column.name), 10),
        ["type", column] => prediction.columns[position(Reading::Spark, column)?].kind.to_string(),
        ["row", row] => cells(row)?.join(", "),
        ["cell", row, column] => cells(row)?.swap_remove(position(Reading::Spark, column)?),
        ["sum", column] => sum(Reading::Spark, column)?,
        ["sumAsMeant", column] => sum(Reading::Meant, column)?,
        ["columnsAsMeant"] => words::some_of(report.columns(Reading::Meant).iter().map(|column| &column.name), 10),
        ["fits"] => yes_or_no(report.data.fit.breaches.is_empty()),
        ["change"] => report.data.fit.breaches.first()?.describe(&report.data),
        ["headerFile"] => prediction.schema_file.as_ref()?.name().into(),
        ["error"] => {
            report.data.spark.error().map(|error| error.condition.unwrap_or(say!(lesson_an_exception)))?.into()
        }
        ["outcome"] => match report.verdict() {
            Verdict::Fails => say!(lesson_an_error),
            Verdict::Wrong => say!(lesson_wrong_rows),
            _ if report.data.spark.rows().is_none() || !prediction.not_checked.is_empty() => say!(lesson_cannot_tell),
            _ => say!(lesson_right_rows),
        }
        .into(),
        _ => return None,
    })
}

fn of_plan(name: &[&str], report: &Report) -> Option<String> {
    let plan = &report.data.spark.prediction.plan;
    let rows = || (0..plan.partitions.len()).map(|partition| report.data.spark.partition_rows(partition).unwrap_or(0));
    let sizes = |slices: &mut dyn Iterator<Item = std::ops::Range<usize>>| {
        words::list(slices.map(|slice| slice.len().to_string()))
    };
    Some(match *name {
        ["files"] => words::number(report.data.spark.prediction.files.len() as u64),
        ["partitions"] => words::number(plan.partitions.len() as u64),
        ["emptyPartitions"] => rows().filter(|&rows| rows == 0).count().to_string(),
        ["splitSize"] => words::bytes(plan.split_bytes),
        ["longestRecord"] => {
            words::bytes(report.data.spark.counts.iter().flatten().map(|count| count.reach.longest.bytes).max()?)
        }
        ["slices", items, count] => sizes(&mut spark::slices(items.parse().ok()?, count.parse().ok()?)),
        ["slicesOfList", items, count] => sizes(&mut spark::slices_of_list(items.parse().ok()?, count.parse().ok()?)),
        _ => return None,
    })
}

fn of_cluster(name: &str, stage: &Workspace, folder: &Path) -> Option<String> {
    let preflight = Preflight::of(Submit::parse(&stage.submit).ok()?, &stage.reads, None, folder);
    let place = preflight.places.first();
    Some(match name {
        "resolved" => place?.resolved.replace(&*folder.to_string_lossy(), "/…"),
        "executorsSee" => words::capitalised(place?.executors.name()),
        "isAstray" => yes_or_no(place?.is_astray()),
        "driverCode" => preflight.shipped.first()?.code(&preflight.submit)?[0].clone(),
        "executorCode" => preflight.shipped.first()?.code(&preflight.submit)?[1].clone(),
        _ => return None,
    })
}
