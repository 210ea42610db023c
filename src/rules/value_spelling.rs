use std::collections::BTreeSet;

use super::queries::is_read;
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;
use crate::meant::Profile;
use crate::model::{Api, DataType, words};

pub static RULE: Rule = Rule {
    name: "value-spelling",
    title: phrase!(value_spelling_title),
    marker: phrase!(value_spelling_marker),
    cause: Some(Cause::PaddedNull),
    explanation: phrase!(value_spelling_explanation),
    remedy: phrase!(value_spelling_remedy),
    ways: &[Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    padded_null(data, differences).or_else(|| other_spellings(data))
}

fn padded_null(data: &Dataset, differences: &Differences) -> Option<Finding> {
    const TRIMS_START: &str = "ignoreLeadingWhiteSpace";
    let finding = Finding::of_harm(&RULE, differences)?.titled(say!(value_spelling_padded_null_title).into());
    let finding = Finding {
        general: say!(value_spelling_padded_null_explanation),
        advice: Some(say!(value_spelling_padded_null_advice).into()),
        ..finding
    };
    Some(finding.mended_by(
        true,
        if data.is_on(TRIMS_START) { "ignoreTrailingWhiteSpace" } else { TRIMS_START },
        "true",
    ))
}

fn other_spellings(data: &Dataset) -> Option<Finding> {
    let alignment = &data.meant.alignment;
    let prediction = &data.spark.prediction;
    let null = data.option("nullValue");
    let stays_text: Vec<bool> = data.kinds_in_spark().into_iter().map(|kind| kind == Some(&DataType::String)).collect();
    let mut names = BTreeSet::new();
    let mut nodes = Vec::new();
    let mut has_formulas = false;
    let files =
        data.meant.files.iter().zip(&alignment.placements).filter(|(file, _)| is_read(data, &data.items[file.item]));
    for (file, placement) in files.filter(|_| !prediction.columns.is_empty()) {
        let Some(facts) = file.facts.as_ref().filter(|facts| facts.kinds.is_none()) else { continue };
        let is_hidden = |column: usize, profile: &Profile| match placement.spelling(column) {
            _ if alignment.columns[column].kind == DataType::String => {
                data.hides_values(&alignment.columns[column].name)
            }
            Some(spelling) => profile.has_null_words || profile.is_spelled_otherwise(spelling),
            None => false,
        };
        let placed = placement
            .columns
            .iter()
            .zip(facts.profiles.iter())
            .filter_map(|(column, profile)| Some(((*column)?, profile)));
        let hidden: Vec<usize> = placed
            .filter(|&(column, profile)| stays_text[column] && is_hidden(column, profile))
            .map(|(column, _)| column)
            .collect();
        has_formulas |= facts.seen.has_formulas;
        if !hidden.is_empty()
            || facts.seen.has_formulas
            || (facts.seen.has_null_marks && !matches!(null, Some("\\N" | "\0")))
        {
            names.extend(hidden.into_iter().map(|column| alignment.columns[column].name.as_str()));
            nodes.push(data.items[file.item].node);
        }
    }
    let severity = if data.is_on("inferSchema") || has_formulas { Severity::Warning } else { Severity::Note };
    let finding = (!nodes.is_empty()).then(|| Finding::about(&RULE, severity, nodes));
    Some(match finding.or_else(|| plain_binary(data))? {
        finding if has_formulas => {
            finding.titled(say!(value_spelling_formula_title).into()).saying(say!(value_spelling_formula))
        }
        finding if !names.is_empty() => {
            finding.saying(say!(value_spelling_columns, columns = words::some_of(names.into_iter(), 4)))
        }
        finding if data.call.api == Api::Csv => {
            finding.titled(say!(value_spelling_null_mark_title).into()).saying(say!(value_spelling_null_mark))
        }
        finding => finding,
    })
}

/// Impala and old versions of Hive store text with no mark that it is text.
fn plain_binary(data: &Dataset) -> Option<Finding> {
    let columns = &data.spark.prediction.columns;
    let has = |kind: DataType| columns.iter().find(|column| column.kind == kind);
    let binary = has(DataType::Binary).filter(|_| data.call.api == Api::Parquet && has(DataType::String).is_none())?;
    let message = say!(value_spelling_binary, column = binary.name);
    Some(Finding {
        particulars: vec![message],
        general: "",
        ..Finding::about(&RULE, Severity::Note, []).titled(say!(value_spelling_binary_title).into())
    })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check;

    #[test]
    fn a_decimal_comma() {
        check(
            "spark.read.csv('d', header=True, sep=';', inferSchema=True)",
            &[("d/a.csv", b"id;price\n1;2,50\n")],
            &expect![[r#"
                warning value-spelling: Numbers or dates stay text; a.csv
            "#]],
        );
    }

    #[test]
    fn a_space_hides_the_null_value() {
        let files: &[(&str, &[u8])] = &[("d/a.csv", b"1, -999\n2, 5\n3, 7\n")];
        let call = |more| format!("spark.read.csv('d', schema='id int, v double', header=False, {more})");
        check(
            &call("nullValue='-999'"),
            files,
            &expect![[r#"
            error value-spelling: A mark for null stays a value; a.csv; 1 row damaged
        "#]],
        );
        for more in ["nullValue=' -999'", "nullValue='-999', ignoreLeadingWhiteSpace=True"] {
            check(&call(more), files, &expect!["no findings\n"]);
        }
    }

    #[test]
    fn a_decimal_point() {
        check(
            "spark.read.csv('d', header=True, sep=';', inferSchema=True)",
            &[("d/a.csv", b"id;price\n1;2.50\n")],
            &expect![[r#"
                no findings
            "#]],
        );
    }
}
