use super::queries::read_files;
use super::{Finding, Rule};
use crate::dataset::Dataset;
use crate::scan::Cause;

pub static RULE: Rule = Rule {
    name: "quote-escape",
    title: "Quotes are misread",
    marker: "quotes",
    cause: Some(Cause::Quoting),
    explanation: "Spark expects a backslash before a quote inside a cell. Spreadsheets double the quote instead, \
        which Spark keeps and which can shift the cells after it. A backslash at the end of a quoted cell \
        hides its closing quote.",
    remedy: "Use `dryread fix`, which reads each dialect on its own.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    let finding = Finding::of_harm(&RULE, data)?;
    let all_double = read_files(data).all(|file| {
        file.layout.dialect.quote == Some(b'"')
            && !file.layout.dialect.backslash_escapes
            && !file.layout.dialect.is_spaced()
    });
    Some(finding.mended_by(all_double && data.option("escape") != Some("\""), "escape", "\""))
}
