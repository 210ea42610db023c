use std::collections::HashMap;

use super::queries::read_files;
use super::{Finding, Rule, Severity};
use crate::compare::{Cause, Differences};
use crate::dataset::{Dataset, MeantFile};
use crate::model::words;

pub static RULE: Rule = Rule {
    name: "duplicate-file",
    title: "The same rows are read twice",
    marker: "duplicate",
    cause: Some(Cause::Duplicate),
    explanation: "Spark removes no duplicates: a copy of a file, a file beside its own archive, or a file that two \
        paths reach counts every time.",
    remedy: "Remove the copy, or leave it out of the fixes with `--override 'NAME:include=false'`.",
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let mut by_content: HashMap<_, Vec<&MeantFile>> = HashMap::new();
    for file in read_files(data) {
        let Some((digest, facts)) = file.digest.zip(file.facts.as_ref()) else { continue };
        by_content.entry((digest, facts.rows, &file.folder_pairs, &file.layout.header)).or_default().push(file);
    }
    by_content.retain(|_, files| files.len() > 1);
    let repeated: u64 = by_content.iter().map(|((_, rows, ..), files)| rows * (files.len() as u64 - 1)).sum();
    let finding = Finding::of_harm_or(
        &RULE,
        differences,
        Severity::Warning,
        by_content.values().flatten().map(|file| data.items[file.item].node),
    )?;
    let rows = finding.rows + repeated;
    Some(Finding { rows, row_effect: format!("{} repeated", words::count(rows, "row")), ..finding })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn a_copy() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/a (1).csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
                warning duplicate-file: The same rows are read twice; a (1).csv, a.csv; 2 rows repeated
            "#]],
        );
    }

    #[test]
    fn two_months() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/b.csv", b"id,name\n3,Cy\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
