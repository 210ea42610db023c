use super::{Finding, Rule, Severity};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::model::{FaultKind, words};

pub static RULE: Rule = Rule {
    name: "not-checked",
    title: "Something could not be checked",
    marker: "not checked",
    cause: None,
    explanation: "dryread does not model this, or it is past one of its limits, so Spark may do something that this \
        report does not show.",
    remedy: "Leave it out of the call to check the rest, or try that part on Spark itself.",
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let own: Vec<_> = data.faults_as_meant().filter(|(_, fault)| fault.kind == FaultKind::NotChecked).collect();
    let mut all: Vec<String> =
        own.iter().map(|(node, fault)| format!("{}: {fault}", data.name_of_node(*node))).collect();
    all.extend(data.spark.prediction.not_checked.iter().map(ToString::to_string));
    if all.is_empty() {
        all.extend(data.outage.iter().chain(&differences.unchecked).map(ToString::to_string));
    }
    (!all.is_empty()).then(|| {
        Finding::about(&RULE, Severity::Warning, own.iter().map(|(node, _)| *node))
            .saying(format_args!("Not checked: {}", words::some_of(all.iter(), 3)))
    })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check;

    #[test]
    fn an_option_that_is_not_modelled() {
        check(
            "spark.read.csv('d', header=True, locale='de-DE')",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
                warning not-checked: Something could not be checked
            "#]],
        );
    }

    #[test]
    fn the_same_with_its_default() {
        check(
            "spark.read.csv('d', header=True, locale='en-US')",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
                no findings
            "#]],
        );
    }
}
