use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "contract-columns",
    title: phrase!(contract_columns_title),
    marker: phrase!(marker_other_columns),
    cause: None,
    explanation: phrase!(contract_columns_explanation),
    remedy: phrase!(contract_columns_remedy),
    ways: &[Way::Compare, Way::Letter],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let misfits = data.misfits().into_iter().filter(|misfit| !misfit.is_empty_cell && !misfit.is_of_destination);
    let mut cases: Vec<_> = misfits.map(|misfit| (misfit.node, misfit.sentence)).collect();
    cases.extend(data.breaches_of(&RULE));
    cases.extend(data.why_no_earlier_table().map(|why| (None, why)));
    Finding::of_cases(&RULE, Severity::Error, cases)
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{check_drop, check_under};

    const RECIPE: &str = "[[columns]]\nname = 'qty'\ntype = 'int'";

    #[test]
    fn a_word_among_numbers() {
        check_under(
            RECIPE,
            &[("d/a.csv", b"name,qty\nAnn,4\nBo,some\nCy,5\n")],
            &expect![[r#"
            contract-columns: a.csv:3: “some” in qty does not fit the type int
            name: string | qty: string
            Ann | 4
            Bo | some
            Cy | 5
        "#]],
        );
    }

    #[test]
    fn a_renamed_a_moved_and_a_retyped_column() {
        let recipe =
            "[expect]\ncolumns = [{ name = 'city' }, { name = 'qty', kind = 'whole-number' }, { name = 'day' }]";
        check_drop(
            recipe,
            "town,qty,day\nRoma,4,2024-01-05\n",
            &expect!["contract-columns: a.csv: the column city is missing, and town is new."],
        );
        check_drop(
            recipe,
            "city,day,qty\nRoma,2024-01-05,4\n",
            &expect!["contract-columns: a.csv: qty should be column 2, and is column 3."],
        );
        check_drop(
            recipe,
            "city,qty,day\nRoma,4,2024-01-05\nLima,4.5,2024-01-06\n",
            &expect![
                "contract-columns: a.csv:3: qty should hold whole numbers, but “4.5” is a number with a fraction."
            ],
        );
        check_drop(
            recipe,
            "city,qty,tax,day\nRoma,4,1,2024-01-05\n",
            &expect!["contract-columns: a.csv: the column tax is new, at position 3."],
        );
        check_drop(recipe, "City,qty,day\nRoma,4,2024-01-05\n", &expect!["no findings"]);
    }

    #[test]
    fn zeros_that_the_type_drops() {
        check_under(
            RECIPE,
            &[("d/a.csv", b"name,qty\nAnn,004\nBo,5.0\n")],
            &expect![[r#"
            name: string | qty: int
            Ann | 4
            Bo | 5
        "#]],
        );
    }
}
