//! What the tests beside the rules and the guesses share: tiny folders in memory, and their results as text.

use std::fmt::Write;
use std::sync::Arc;

use arrow::array::{ArrayRef, Int32Array, RecordBatch};
use expect_test::Expect;

use crate::cluster::{Preflight, Submit};
use crate::report::{Reading, Report, Request};
use crate::source::{Input, MemoryStore};
use crate::table::Table;
use crate::work::Job;

/// The usual call for the folder `d`.
pub const WITH_HEADER: &str = "spark.read.csv('d', header=True)";

/// A file with these bytes.
pub fn input_of(bytes: &[u8]) -> Input {
    report(WITH_HEADER, &[("d/a", bytes)]).data.items.first().unwrap().input.clone()
}

pub fn report(call: &str, files: &[(&str, &[u8])]) -> Report {
    let mut request = Request::default();
    request.call.cores = 2;
    crate::code::parse(call).unwrap().apply(&mut request.call, &[], false);
    Report::work_out(&request, MemoryStore::with(files).root(), &Job::default())
}

/// Holds all findings of a read, one on each line.
pub fn check(call: &str, files: &[(&str, &[u8])], expected: &Expect) {
    let report = report(call, files);
    let mut text = if report.findings.is_empty() { "no findings\n".to_owned() } else { String::new() };
    for finding in &report.findings {
        let parts = [finding.title.clone(), finding.files(&report.data), finding.row_effect.clone()];
        let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        writeln!(text, "{} {}: {}", finding.severity.name(), finding.rule.name, parts.join("; ")).unwrap();
    }
    expected.assert_eq(&text);
}

fn report_under(recipe: &str, takes_suggestions: bool, files: &[(&str, &[u8])]) -> Report {
    let recipe = crate::recipe::RecipeFile::parse(&format!("version = 1\n{recipe}")).unwrap().steps;
    let mut request = Request { recipe, ..Request::of_paths(vec!["d".into()]) };
    if takes_suggestions {
        request.take_all_suggestions();
    }
    Report::work_out(&request, MemoryStore::with(files).root(), &Job::default())
}

/// Holds what is said of one file under a recipe that expects something.
pub fn check_drop(recipe: &str, text: &str, expected: &Expect) {
    let report = report_under(recipe, false, &[("d/a.csv", text.as_bytes())]);
    let particular =
        |finding: &crate::rules::Finding| format!("{}: {}", finding.rule.name, finding.particulars.join(" "));
    let findings: Vec<String> = report.findings.iter().map(particular).collect();
    expected.assert_eq(&if findings.is_empty() { "no findings".into() } else { findings.join("\n") });
}

/// Holds the findings and the table under a recipe.
pub fn check_under(recipe: &str, files: &[(&str, &[u8])], expected: &Expect) {
    let report = report_under(recipe, false, files);
    let findings: String = report
        .findings
        .iter()
        .map(|finding| format!("{}: {}\n", finding.rule.name, finding.message().split(". ").next().unwrap()))
        .collect();
    expected.assert_eq(&(findings + &table_of(&report)));
}

/// Holds the suggestions, and the table with all of them taken.
pub fn check_suggested(files: &[(&str, &[u8])], expected: &Expect) {
    let report = report_under("", true, files);
    let described = report.data.suggestions.iter();
    let suggestions: String =
        described.map(|words| format!("{}: {}; {}\n", words.title, words.evidence, words.effect)).collect();
    expected.assert_eq(&(suggestions + &table_of(&report)));
}

/// Holds the table as meant.
pub fn check_table(files: &[(&str, &[u8])], expected: &Expect) {
    expected.assert_eq(&table_of(&report_under("", false, files)));
}

pub fn table_under(recipe: &str, files: &[(&str, &[u8])]) -> String {
    table_of(&report_under(recipe, false, files))
}

/// Its columns with their types, and then its rows.
fn table_of(report: &Report) -> String {
    let columns = report.columns(Reading::Meant).iter().map(|column| format!("{}: {}", column.name, column.kind));
    let mut text = columns.collect::<Vec<_>>().join(" | ") + "\n";
    let read =
        Table::of(report, Reading::Meant).each_row(0..report.known_rows(Reading::Meant), &Job::default(), |row| {
            let cells = row
                .all_shown()
                .map(|cell| cell.map_or("null".into(), |text| crate::model::words::visible(&text).into_owned()));
            text += &(cells.collect::<Vec<_>>().join(" | ") + "\n");
            std::ops::ControlFlow::Continue(())
        });
    read.unwrap();
    text
}

/// Holds all findings about a `spark-submit` line. Each file is given by its size.
pub fn check_submit(line: &str, paths: &[&str], files: &[(&str, u64)], expected: &Expect) {
    let folder = tempfile::tempdir().unwrap();
    for (name, size) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::File::create(path).unwrap().set_len(*size).unwrap();
    }
    let paths: Vec<String> = paths.iter().map(|&path| path.into()).collect();
    let preflight = Preflight::of(Submit::parse(line).unwrap(), &paths, None, folder.path());
    let concerns = crate::rules::cluster::check(&preflight);
    let mut text = if concerns.is_empty() { "no findings\n".to_owned() } else { String::new() };
    for concern in concerns {
        writeln!(text, "{} {}: {}", concern.severity.name(), concern.rule, concern.sentences.join(" ")).unwrap();
    }
    expected.assert_eq(&text.replace(folder.path().to_str().unwrap(), "/here"));
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn parquet(columns: Vec<(&str, ArrayRef)>) -> Vec<u8> {
    let batch = RecordBatch::try_from_iter(columns).unwrap();
    let mut writer = parquet::arrow::ArrowWriter::try_new(Vec::new(), batch.schema(), None).unwrap();
    writer.write(&batch).unwrap();
    writer.into_inner().unwrap()
}

/// One row of whole numbers under these names.
pub fn parquet_with(names: &[&str]) -> Vec<u8> {
    parquet(names.iter().map(|&name| (name, Arc::new(Int32Array::from(vec![1])) as ArrayRef)).collect())
}
