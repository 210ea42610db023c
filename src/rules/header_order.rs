use super::{Finding, Rule};
use crate::dataset::Dataset;
use crate::scan::Cause;

pub static RULE: Rule = Rule {
    name: "header-order",
    title: "Columns are in another order",
    marker: "column order",
    cause: Some(Cause::ColumnOrder),
    explanation: "Spark takes the column names from one file, the largest, and fills them by position. It never \
        matches CSV columns by name, not even with a schema.",
    remedy: "Read each group of equal headers on its own and join the groups by name, as `dryread fix` does.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    let finding = Finding::of_harm(&RULE, data)?;
    let moves = finding.examples.first().and_then(|(item, _)| data.describe_landings(*item));
    Some(match moves {
        Some(moves) => finding.saying(moves),
        None => finding,
    })
}
