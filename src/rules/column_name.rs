use super::queries::error_with;
use super::{Finding, Rule, Severity};
use crate::dataset::Dataset;
use crate::model::words;
use crate::scan::Cause;

pub static RULE: Rule = Rule {
    name: "column-name",
    title: "Column names are blank, repeated or padded",
    marker: "names",
    cause: Some(Cause::ColumnName),
    explanation: "Spark keeps the spaces around a name, so a query for the plain name fails. It calls a blank one \
        _c3, numbers those that repeat, and does not keep names apart that differ only in case.",
    remedy: "Mend the names in the export, or use `dryread fix`, which makes them distinct.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    if let Some(error) = error_with(data, &["COLUMN_ALREADY_EXISTS"]) {
        return Some(Finding::about(&RULE, Severity::Error, []).saying(&error.message));
    }
    let prediction = &data.spark.prediction;
    let giver = prediction
        .schema_file
        .as_ref()
        .filter(|_| prediction.drops_headers)
        .and_then(|entry| data.meant_file_of(entry));
    let Some((giver, header)) = giver
        .filter(|file| data.file_cause(file).is_none() && !data.has_titles(file))
        .and_then(|file| Some((file, file.layout.header.as_ref()?)))
    else {
        return Finding::of_harm(&RULE, data);
    };
    let is_garbled =
        |name: &str| !name.is_ascii() && data.encodings.of_item(giver.item).is_some_and(|file| file.garbled != Some(0));
    let odd = prediction
        .columns
        .iter()
        .zip(header)
        .filter(|(column, written)| column.name != written.trim() && !is_garbled(written));
    let odd: Vec<String> = odd.map(|(column, _)| format!("“{}”", column.name)).collect();
    let finding =
        Finding::of_harm_or(&RULE, data, Severity::Warning, (!odd.is_empty()).then_some(data.items[giver.item].node))?;
    Some(finding.saying(format_args!("Spark's names include {}", words::some_of(odd.iter(), 4))))
}
