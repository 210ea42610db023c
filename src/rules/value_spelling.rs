use std::collections::BTreeSet;

use super::queries::{OddPlace, first_odd_cells, is_read};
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
    padded_null(data, differences).or_else(|| with_odd_cells(data, other_spellings(data)))
}

/// Names the word that makes text of a column of values. Alone it gives a note, as both readings have text there.
fn with_odd_cells(data: &Dataset, finding: Option<Finding>) -> Option<Finding> {
    let (alignment, in_spark) = (&data.meant.alignment, data.kinds_in_spark());
    let is_text_in_both = |column: usize| {
        alignment.columns[column].kind == DataType::String
            && in_spark[column].is_none_or(|kind| *kind == DataType::String)
    };
    let odd = first_odd_cells(data, |facts| &facts.turning_cells, is_text_in_both);
    let own = || Finding {
        general: say!(value_spelling_odd_cell_explanation),
        advice: Some(say!(value_spelling_odd_cell_advice).into()),
        ways: Vec::new(),
        ..Finding::about(&RULE, Severity::Note, odd.iter().map(|cell| cell.node))
    };
    let finding = finding.or_else(|| (data.call.schema.is_none() && !odd.is_empty()).then(own))?;
    let sentences =
        odd.into_iter().map(|OddPlace { column, cell, place, .. }| say!(value_spelling_odd_cell, column, cell, place));
    Some(sentences.fold(finding, Finding::then_saying))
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
    fn one_word_or_impossible_date_among_values() {
        let call = "spark.read.csv('d', header=True, inferSchema=True)";
        let rows: String = (10..29).map(|at| format!("x{at},2024-02-{at},{at}\n")).collect();
        let expected = expect![[r#"
            note value-spelling: Numbers or dates stay text; a.csv
        "#]];
        for odd in ["y,2024-02-30,3", "y,2024-02-03,many"] {
            check(call, &[("d/a.csv", format!("id,day,n\n{rows}{odd}\nz,2024-02-04,4\n").as_bytes())], &expected);
        }
    }

    #[test]
    fn an_early_word_is_named_and_codes_are_not() {
        let text =
            |cell: fn(u32) -> String| format!("n,id\n{}", (1..60).map(|at| cell(at) + ",x\n").collect::<String>());
        let said = |text: String| {
            let report = crate::testing::report(crate::testing::WITH_HEADER, &[("d/a.csv", text.as_bytes())]);
            report.findings.iter().flat_map(|finding| finding.particulars.clone()).collect::<String>()
        };
        let word = said(text(|at| if at == 3 { "many".into() } else { at.to_string() }));
        assert!(word.contains("“many” at a.csv:4"), "{word}");
        assert_eq!(said(text(|at| if at % 5 == 0 { format!("{at}b") } else { at.to_string() })), "");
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
