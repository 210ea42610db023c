use super::queries::{read_files, sole};
use super::{Finding, Rule};
use crate::dataset::Dataset;
use crate::scan::Cause;

pub static RULE: Rule = Rule {
    name: "header-option",
    title: "A header and a row are mistaken for each other",
    marker: "header",
    cause: Some(Cause::HeaderOption),
    explanation: "With header=true Spark drops the first line of every file, whatever it holds, and no other. \
        Without it every header is a row.",
    remedy: "Give every file one header, or use `dryread fix`, which reads files with and without one apart.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    let finding = Finding::of_harm(&RULE, data)?;
    let has_lost_rows = finding.examples.iter().any(|(_, example)| example.spark.is_none());
    let wanted = sole(read_files(data).map(|file| file.layout.header.is_some()))
        .filter(|&all| all != data.spark.prediction.drops_headers);
    let title = if has_lost_rows { "A row of data is dropped as a header" } else { "A header is read as data" };
    Some(finding.titled(title.into()).mended_by(wanted.is_some(), "header", &wanted.unwrap_or_default().to_string()))
}
