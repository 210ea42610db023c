use super::queries::{is_read, unread_nodes};
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::{Dataset, Item, Role};

pub static RULE: Rule = Rule {
    name: "skipped-subfolder",
    title: phrase!(skipped_subfolder_title),
    marker: phrase!(skipped_subfolder_marker),
    cause: Some(Cause::SkippedFolder),
    explanation: phrase!(skipped_subfolder_explanation),
    remedy: phrase!(skipped_subfolder_remedy),
    ways: &[Way::Call, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let finding = Finding::of_harm_or(&RULE, differences, Severity::Error, unread_nodes(data, Cause::SkippedFolder))?;
    let is_foreign = |item: &Item| matches!(item.role, Role::Foreign(_) | Role::Note | Role::Archive | Role::Workbook);
    let lets_in_others = data.items.iter().any(|item| is_foreign(item) && !is_read(data, item));
    Some(finding.mended_by(!lets_in_others && !data.call.api.is_rdd(), "recursiveFileLookup", "true"))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn a_plain_sub_folder() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/old/b.csv", b"id,name\n3,Cy\n")],
            &expect![[r#"
                error skipped-subfolder: Data in a sub-folder is not read; old/b.csv; 1 row lost
            "#]],
        );
    }

    #[test]
    fn with_the_option() {
        check(
            "spark.read.csv('d', header=True, recursiveFileLookup=True)",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/old/b.csv", b"id,name\n3,Cy\n")],
            &expect![[r#"
                no findings
            "#]],
        );
    }
}
