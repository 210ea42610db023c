use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::meant::TextReason;
use crate::model::{DataType, words};

pub static RULE: Rule = Rule {
    name: "ambiguous-values",
    title: phrase!(ambiguous_values_title),
    marker: phrase!(ambiguous_values_marker),
    cause: None,
    explanation: phrase!(ambiguous_values_explanation),
    remedy: phrase!(ambiguous_values_remedy),
    ways: &[Way::Spelling],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let alignment = &data.meant.alignment;
    let columns = alignment.columns.iter().zip(&alignment.text_reasons).zip(data.kinds_in_spark());
    let unsettled: Vec<_> = columns
        .filter(|((_, reason), _)| matches!(reason, Some(TextReason::DayOrMonthFirst | TextReason::PointOrComma)))
        .collect();
    // Where Spark converts them, it has chosen one of the two.
    let is_converted = unsettled.iter().any(|(_, kind)| kind.is_some_and(|kind| *kind != DataType::String));
    let severity = if is_converted { Severity::Warning } else { Severity::Note };
    let names = words::some_of(unsettled.iter().map(|((column, _), _)| &column.name), 4);
    (!unsettled.is_empty()).then(|| Finding::about(&RULE, severity, []).saying(say!(ambiguous_values_columns, names)))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn a_date_that_reads_two_ways() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,day\n1,01/02/2024\n")],
            &expect![[r#"
            note ambiguous-values: Values can be read in two ways
        "#]],
        );
    }

    #[test]
    fn one_date_settles_the_order() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,day\n1,2024-02-01\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
