use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "contract-rows",
    title: phrase!(contract_rows_title),
    marker: phrase!(contract_rows_marker),
    cause: None,
    explanation: phrase!(contract_rows_explanation),
    remedy: phrase!(contract_rows_remedy),
    ways: &[Way::Compare, Way::Letter],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    Finding::of_cases(&RULE, Severity::Error, data.breaches_of(&RULE))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_drop;

    const RECIPE: &str = "[expect]\nrows-per-file = { min = 2, max = 3 }";

    #[test]
    fn a_period_that_stops_early() {
        let recipe = "[expect]\ncolumns = [{ name = 'day', min-days = 21 }, { name = 'qty' }]";
        let until = |last: u32| {
            "day,qty\n".to_owned() + &(1..=last).map(|day| format!("2024-03-{day:02},4\n")).collect::<String>()
        };
        check_drop(
            recipe,
            &until(14),
            &expect![
                "contract-rows: a.csv: day should cover at least 21 days, but runs only from 2024-03-01 to 2024-03-14."
            ],
        );
        check_drop(recipe, &until(29), &expect!["no findings"]);
        check_drop(recipe, &until(3), &expect!["no findings"]);
    }

    #[test]
    fn too_few_enough_and_too_many() {
        check_drop(
            RECIPE,
            "name,qty\nAnn,4\n",
            &expect!["contract-rows: a.csv: the file should have 2 to 3 rows, but has 1."],
        );
        check_drop(RECIPE, "name,qty\nAnn,4\nBo,5\n", &expect!["no findings"]);
        check_drop(
            RECIPE,
            "name,qty\nAnn,4\nBo,5\nCy,7\nDi,8\n",
            &expect!["contract-rows: a.csv: the file should have 2 to 3 rows, but has 4."],
        );
    }
}
