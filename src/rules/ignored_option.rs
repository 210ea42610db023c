use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::model::words;
use crate::spark::Notice;

pub static RULE: Rule = Rule {
    name: "ignored-option",
    title: phrase!(ignored_option_title),
    marker: phrase!(ignored_option_marker),
    cause: None,
    explanation: phrase!(ignored_option_explanation),
    remedy: phrase!(ignored_option_remedy),
    ways: &[Way::Call],
    check,
};

const MOST_NOTICES: usize = 3;

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let notes = &data.spark.prediction.notes;
    let is_replaced = notes.iter().any(|note| matches!(note, Notice::UnknownMode { .. }));
    let severity = if is_replaced { Severity::Warning } else { Severity::Note };
    let notices = words::clauses(notes.iter().take(MOST_NOTICES).map(ToString::to_string));
    let notices = match notes.len().saturating_sub(MOST_NOTICES) {
        0 => notices,
        more => say!(ignored_option_and_more, notices, more),
    };
    (!notes.is_empty()).then(|| Finding::about(&RULE, severity, []).saying(notices))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check;

    #[test]
    fn a_misspelt_option() {
        check(
            "spark.read.option('header', True).option('inferShema', True).csv('d')",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
                note ignored-option: Spark ignores part of the call
            "#]],
        );
    }

    #[test]
    fn known_options() {
        check(
            "spark.read.csv('d', header=True, inferSchema=True)",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
                no findings
            "#]],
        );
    }
}
