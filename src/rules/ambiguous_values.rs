use super::{Finding, Rule, Severity};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::meant::TextReason;
use crate::model::words;

pub static RULE: Rule = Rule {
    name: "ambiguous-values",
    title: "Values can be read in two ways",
    marker: "ambiguous",
    cause: None,
    explanation: "A column such as 01/02/2024 or 1,234 means different things in different countries, and no value \
        in the file settles which. It stays text in the table as meant.",
    remedy: "Say which with `--override '*:dates=dmy'` or `mdy`, or `--override '*:decimal=comma'` or `point`.",
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let alignment = &data.meant.alignment;
    let unsettled = alignment
        .columns
        .iter()
        .zip(&alignment.text_reasons)
        .filter(|(_, reason)| matches!(reason, Some(TextReason::DayOrMonthFirst | TextReason::PointOrComma)));
    let names: Vec<&str> = unsettled.map(|(column, _)| column.name.as_str()).collect();
    (!names.is_empty()).then(|| {
        Finding::about(&RULE, Severity::Note, [])
            .saying(format_args!("This concerns {}", words::some_of(names.iter(), 4)))
    })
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
