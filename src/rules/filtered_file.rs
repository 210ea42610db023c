use std::collections::HashSet;

use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::{Dataset, Role};
use crate::model::NodeId;

pub static RULE: Rule = Rule {
    name: "filtered-file",
    title: phrase!(filtered_file_title),
    marker: phrase!(filtered_file_marker),
    cause: Some(Cause::Filtered),
    explanation: phrase!(filtered_file_explanation),
    remedy: phrase!(filtered_file_remedy),
    ways: &[Way::Call, Way::Copy, Way::LeaveOut],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let finding = Finding::of_harm(&RULE, differences)?;
    let is_workbook = |node: &NodeId| data.item_of(*node).is_some_and(|item| data.items[item].role == Role::Workbook);
    let title =
        if finding.nodes.iter().any(is_workbook) { say!(filtered_file_workbook_title) } else { RULE.title.text() };
    let passed_over = data.main_tables().filter(|table| !data.reads_some_of(table)).flat_map(|table| &table.items);
    let of_other_tables: HashSet<NodeId> = passed_over.map(|&item| data.items[item].node).collect();
    let reads_a_table = data.main_tables().any(|table| data.reads_some_of(table));
    if reads_a_table && finding.nodes.iter().all(|node| of_other_tables.contains(node)) {
        let general = say!(filtered_file_other_table);
        return Some(Finding {
            severity: Severity::Note,
            general,
            advice: Some(say!(filtered_file_other_table_advice).into()),
            ..finding
        });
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
