use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "contract-values",
    title: phrase!(contract_values_title),
    marker: phrase!(contract_values_marker),
    cause: None,
    explanation: phrase!(contract_values_explanation),
    remedy: phrase!(contract_columns_remedy),
    ways: &[Way::Compare, Way::Letter],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let misfits = data.misfits().into_iter().filter(|misfit| misfit.is_empty_cell && !misfit.is_of_destination);
    let mut cases: Vec<_> = misfits.map(|misfit| (misfit.node, misfit.sentence)).collect();
    cases.extend(data.breaches_of(&RULE));
    Finding::of_cases(&RULE, Severity::Error, cases)
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_drop;

    const RECIPE: &str = "[expect]\nkey = ['id']\ncolumns = [{ name = 'id' }, { name = 'size', values = ['S', 'M'] },
        { name = 'price', min-filled-percent = 50, typical = { min = 1, max = 100 } }]";

    #[test]
    fn one_large_value_and_one_gap_are_ordinary() {
        check_drop(RECIPE, "id,size,price\n1,S,4.5\n2,M,9000.5\n3,S,\n4,S,7.5\n", &expect!["no findings"]);
    }

    #[test]
    fn each_way_to_differ() {
        check_drop(
            RECIPE,
            "id,size,price\n1,S,450\n2,M,900\n3,S,750\n",
            &expect![
                "contract-values: a.csv:2: a typical value of price should be 1 to 100, but is about 670; the first is 450."
            ],
        );
        check_drop(
            RECIPE,
            "id,size,price\n1,S,\n2,M,N/A\n3,S,7.5\n",
            &expect![[r#"
            contract-values: a.csv:2: price should have a value in at least 50% of the rows, but is empty in 2 of 3.
            value-spelling: This concerns price."#]],
        );
        check_drop(
            RECIPE,
            "id,size,price\n1,S,4.5\n2,XL,9.5\n3,S,7.5\n",
            &expect!["contract-values: a.csv:3: size has “XL”, but should be one of S, M."],
        );
        check_drop(
            RECIPE,
            "id,size,price\n1,S,4.5\n2,M,9.5\n1,S,7.5\n",
            &expect!["contract-values: a.csv:4: id should differ in each row, but “1” is also in line 2 of a.csv."],
        );
    }
}
