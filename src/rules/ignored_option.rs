use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::model::words;
use crate::spark::Notice;

pub static RULE: Rule = Rule {
    name: "ignored-option",
    title: "Spark ignores part of the call",
    marker: "option",
    cause: None,
    explanation: "Spark ignores an option that it does not know and raises no error.",
    remedy: "Correct or remove it.",
    ways: &[Way::Call],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let notes = &data.spark.prediction.notes;
    let is_replaced = notes.iter().any(|note| matches!(note, Notice::UnknownMode { .. }));
    let severity = if is_replaced { Severity::Warning } else { Severity::Note };
    (!notes.is_empty())
        .then(|| Finding::about(&RULE, severity, []).saying(words::some_of(notes.iter().map(ToString::to_string), 3)))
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
