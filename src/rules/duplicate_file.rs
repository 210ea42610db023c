use super::queries::is_read;
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "duplicate-file",
    title: phrase!(duplicate_file_title),
    marker: phrase!(duplicate_file_marker),
    cause: Some(Cause::Duplicate),
    explanation: phrase!(duplicate_file_explanation),
    remedy: phrase!(duplicate_file_remedy),
    ways: &[Way::Reveal, Way::Suggestions],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let mut sets = data.meant.copies(&data.items);
    sets.iter_mut().for_each(|files| {
        files.retain(|file| is_read(data, &data.items[file.item]) && data.items[file.item].input.member.is_none())
    });
    sets.retain(|files| files.len() > 1);
    let repeated: u64 =
        sets.iter().flat_map(|files| &files[1..]).flat_map(|file| &file.facts).map(|facts| facts.rows).sum();
    let finding = Finding::of_harm_or(
        &RULE,
        differences,
        Severity::Warning,
        sets.iter().flatten().map(|file| data.items[file.item].node),
    )?;
    let rows = finding.rows + repeated;
    Some(Finding { rows, row_effect: say!(duplicate_file_rows, rows), ..finding })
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
