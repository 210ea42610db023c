use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "no-rows",
    title: phrase!(no_rows_title),
    marker: phrase!(no_rows_marker),
    cause: None,
    explanation: phrase!(no_rows_explanation),
    remedy: phrase!(no_rows_remedy),
    ways: &[Way::Call, Way::Letter],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let is_empty =
        data.spark.rows() == Some(0) && data.spark.error().is_none() && data.spark.prediction.not_checked.is_empty();
    // Where rows are lost, another rule says why. A filter that takes nothing is more likely a mistake.
    let is_explained =
        differences.lost() > differences.causes.get(&crate::compare::Cause::Filtered).map_or(0, |harm| harm.lost);
    (is_empty && !is_explained).then(|| Finding::about(&RULE, Severity::Warning, []))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn only_a_header() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n")],
            &expect![[r#"
            warning no-rows: The read gives no rows
        "#]],
        );
    }

    #[test]
    fn one_empty_day_among_others() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n"), ("d/b.csv", b"id,name\n1,Ann\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
