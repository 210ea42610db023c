use super::queries::{OddPlace, first_odd_cells};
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
        .filter(|((_, reason), _)| {
            matches!(reason, Some(TextReason::DayOrMonthFirst | TextReason::StrayDates | TextReason::PointOrComma))
        })
        .collect();
    // Where Spark converts them, it has chosen one of the two.
    let is_converted = unsettled.iter().any(|(_, kind)| kind.is_some_and(|kind| *kind != DataType::String));
    let severity = if is_converted { Severity::Warning } else { Severity::Note };
    let names = words::some_of(unsettled.iter().map(|((column, _), _)| &column.name), 4);
    let finding = (!unsettled.is_empty()).then(|| Finding::about(&RULE, severity, []))?;
    let is_stray = |column: usize| alignment.text_reasons[column] == Some(TextReason::StrayDates);
    let strays = first_odd_cells(data, |facts| &facts.stray_dates, is_stray).into_iter();
    let sentences =
        strays.map(|OddPlace { column, cell, place, .. }| say!(ambiguous_values_stray_date, column, cell, place));
    Some(sentences.fold(finding.saying(say!(ambiguous_values_columns, names)), Finding::then_saying))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    /// Sixty dates that read both ways, and then those given.
    fn days_and(last: &str) -> String {
        let rows: String = (0..60).map(|at| format!("x{at},{:02}/{:02}/2024\n", at % 6 + 1, at % 5 + 7)).collect();
        format!("id,day\n{rows}{last}")
    }

    #[test]
    fn one_date_does_not_outweigh_the_pattern_of_the_call() {
        check(
            "spark.read.csv('d', header=True, schema='id STRING, day DATE', dateFormat='MM/dd/yyyy')",
            &[("d/a.csv", days_and("y,13/01/2024\n").as_bytes())],
            &expect![[r#"
                error lossy-type: A type changes values; a.csv; 1 row damaged
                warning ambiguous-values: Values can be read in two ways
                note other-version: Another version of Spark answers otherwise
            "#]],
        );
    }

    #[test]
    fn one_date_does_not_outweigh_the_other_files() {
        let others = days_and(&"y,01/31/2024\n".repeat(9));
        let files = [("d/a.csv", others.as_bytes()), ("d/b.csv", &days_and("z,13/01/2024\n").into_bytes())];
        assert!(crate::testing::table_under("", &files).starts_with("id: string | day: string"));
    }

    #[test]
    fn one_date_is_enough_where_nothing_speaks_against_it() {
        let table = crate::testing::table_under("", &[("d/a.csv", days_and("y,13/01/2024\n").as_bytes())]);
        assert!(table.starts_with("id: string | day: date\nx0 | 2024-07-01"), "{table}");
    }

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
