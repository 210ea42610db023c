use std::collections::HashSet;

use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::{Dataset, Role};
use crate::model::NodeId;

pub static RULE: Rule = Rule {
    name: "filtered-file",
    title: "The call leaves out files with data",
    marker: "filtered",
    cause: Some(Cause::Filtered),
    explanation: "These files hold rows of the same kind, and the call's own path or filter passes over them.",
    remedy: "Widen the filter, if you need those rows.",
    ways: &[Way::Call, Way::Copy, Way::LeaveOut],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let finding = Finding::of_harm(&RULE, differences)?;
    let is_workbook = |node: &NodeId| data.item_of(*node).is_some_and(|item| data.items[item].role == Role::Workbook);
    let title = if finding.nodes.iter().any(is_workbook) {
        "The call leaves out a workbook with rows of the table"
    } else {
        RULE.title
    };
    let passed_over = data.main_tables().filter(|table| !data.reads_some_of(table)).flat_map(|table| &table.items);
    let of_other_tables: HashSet<NodeId> = passed_over.map(|&item| data.items[item].node).collect();
    let reads_a_table = data.main_tables().any(|table| data.reads_some_of(table));
    if reads_a_table && finding.nodes.iter().all(|node| of_other_tables.contains(node)) {
        let general = "These files hold another table, so the call is right to pass over them.";
        return Some(Finding { severity: Severity::Note, general, advice: Some("Do nothing".into()), ..finding });
    }
    Some(Finding { severity: Severity::Warning, ..finding }.titled(title.into()))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check;

    #[test]
    fn a_filter_leaves_rows_out() {
        check(
            "spark.read.csv('d', header=True, pathGlobFilter='a*')",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/b.csv", b"id,name\n3,Cy\n")],
            &expect![[r#"
                warning filtered-file: The call leaves out files with data; b.csv; 1 row lost
            "#]],
        );
    }

    #[test]
    fn a_filter_that_takes_all() {
        check(
            "spark.read.csv('d', header=True, pathGlobFilter='*.csv')",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/b.csv", b"id,name\n3,Cy\n")],
            &expect![[r#"
                no findings
            "#]],
        );
    }
}
