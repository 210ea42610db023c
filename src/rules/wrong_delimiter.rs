use super::queries::{nodes_where, read_files, sole};
use super::{Finding, Rule, Severity};
use crate::dataset::Dataset;
use crate::meant::Form;
use crate::scan::Cause;

pub static RULE: Rule = Rule {
    name: "wrong-delimiter",
    title: "Cells are cut at the wrong character",
    marker: "delimiter",
    cause: Some(Cause::Delimiter),
    explanation: "Spark never guesses the delimiter. A file that uses another than the call's comes out as one long \
        cell a row, or is cut at its decimal commas.",
    remedy: "Use `dryread fix`, which reads each dialect on its own.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    let finding = Finding::of_harm_or(
        &RULE,
        data,
        Severity::Error,
        nodes_where(data, |file| file.layout.form == Form::Delimited && !data.is_cut_right(&file.layout)),
    )?;
    let delimiter = sole(read_files(data).map(|file| file.layout.dialect.bare_delimiter()));
    Some(finding.mended_by(delimiter.is_some(), "sep", delimiter.unwrap_or_default()))
}
