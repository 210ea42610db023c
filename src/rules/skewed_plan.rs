use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::model::words;

pub static RULE: Rule = Rule {
    name: "skewed-plan",
    title: phrase!(skewed_plan_title),
    marker: phrase!(skewed_plan_marker),
    cause: None,
    explanation: phrase!(skewed_plan_explanation),
    remedy: phrase!(skewed_plan_remedy),
    ways: &[Way::Plan],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    const LARGE_BYTES: u64 = 256 << 20;
    let plan = &data.spark.prediction.plan;
    let sizes =
        plan.partitions.iter().map(|pieces| plan.pieces[pieces.clone()].iter().map(|piece| piece.length).sum::<u64>());
    let largest = sizes.clone().max()?;
    let total = sizes.sum::<u64>();
    let share = say!(skewed_plan_share, largest = words::bytes(largest), total = words::bytes(total));
    (largest >= LARGE_BYTES && largest * 2 > total && data.call.cores > 1)
        .then(|| Finding::about(&RULE, Severity::Note, []).saying(share))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check;

    #[test]
    fn one_large_file() {
        check(
            "spark.read.format('binaryFile').load('d')",
            &[("d/a.png", &vec![0; 256 << 20])],
            &expect![[r#"
            warning not-checked: Something could not be checked
            note skewed-plan: One task holds most of the read
        "#]],
        );
    }

    #[test]
    fn small_files() {
        check(
            "spark.read.format('binaryFile').load('d')",
            &[("d/a.png", b"a"), ("d/b.png", b"b")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
