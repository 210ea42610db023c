use super::queries::{nodes_where, read_files};
use super::{Finding, Rule, Severity};
use crate::compare::{Cause, Differences};
use crate::dataset::{Dataset, Landing, MeantFile};
use crate::model::words;

pub static RULE: Rule = Rule {
    name: "header-mismatch",
    title: "Files do not have the same columns",
    marker: "other columns",
    cause: Some(Cause::ColumnMismatch),
    explanation: "Spark takes the columns from one file, the largest, and fills them by position. A missing column \
        shifts those after it, and an added one is dropped.",
    remedy: "Read each group of equal headers on its own and join the groups by name, as `dryread fix --script` \
        does.",
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let lacks_column = |file: &MeantFile| {
        let Some(group) = data.headers.group_of(file.item).filter(|_| data.headers.by_position) else { return false };
        let is_missing = |column: &usize| data.headers.groups[group].landings.get(*column) == Some(&Landing::Missing);
        data.file_cause(file).is_none() && data.headers.targets.iter().flatten().any(is_missing)
    };
    let mut finding = Finding::of_harm_or(&RULE, differences, Severity::Warning, nodes_where(data, lacks_column))?;
    if finding.rows == 0 {
        finding.rows = read_files(data)
            .filter(|file| lacks_column(file))
            .filter_map(|file| file.facts.as_ref())
            .map(|facts| facts.rows)
            .sum();
        (finding.title, finding.row_effect) =
            ("A column is missing".into(), format!("{} incomplete", words::count(finding.rows, "row")));
    }
    let first = finding.examples.first().map(|(item, _)| *item).or_else(|| data.item_of(*finding.nodes.first()?));
    Some(match first.and_then(|item| data.describe_landings(item)) {
        Some(moves) => finding.saying(moves),
        None => finding,
    })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn a_missing_column_shifts_the_next() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name,city\n1,Ann,Oslo\n"), ("d/b.csv", b"id,city\n2,Rome\n")],
            &expect![[r#"
                error header-mismatch: Files do not have the same columns; b.csv; 1 row damaged
            "#]],
        );
    }

    #[test]
    fn a_missing_last_column() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name,city\n1,Ann,Oslo\n"), ("d/b.csv", b"id,name\n3,Cy\n")],
            &expect![[r#"
                warning header-mismatch: A column is missing; b.csv; 1 row incomplete
            "#]],
        );
    }

    #[test]
    fn equal_headers() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/b.csv", b"id,name\n3,Cy\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
