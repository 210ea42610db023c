use super::queries::{error_where, node_of_error, nodes_where, read_files};
use super::{Finding, Rule, Severity};
use crate::compare::{Cause, Differences};
use crate::dataset::{Dataset, Landing, MeantFile};
use crate::model::{Api, Problem, ReadRefusal};

pub static RULE: Rule = Rule {
    name: "schema-drift",
    title: "Files do not have the same schema",
    marker: "other schema",
    cause: Some(Cause::SchemaDrift),
    explanation: "Spark takes the schema of Parquet or ORC from one file. Columns that only other files have are \
        invisible, and a column stored as another type fails or is converted.",
    remedy: "Use `dryread fix`, which casts each group of files to a type that holds them all.",
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let has = |file: &MeantFile, test: fn(&Landing) -> bool| {
        data.headers.group_of(file.item).is_some_and(|group| data.headers.groups[group].landings.iter().any(test))
    };
    let is_stored = matches!(data.call.api, Api::Parquet | Api::Orc);
    let is_retyped = |file: &MeantFile| is_stored && has(file, |landing| matches!(landing, Landing::Retyped(..)));
    let clash = error_where(data, |cause| matches!(cause, Problem::Refusal(ReadRefusal::SchemasClash { .. })))
        .and_then(|error| node_of_error(data, error));
    let mut finding = Finding::of_harm_or(
        &RULE,
        differences,
        Severity::Error,
        nodes_where(data, is_retyped).into_iter().chain(clash),
    )?;
    if let Some(moves) = finding.nodes.first().and_then(|&node| data.describe_landings(data.item_of(node)?)) {
        finding = finding.saying(moves);
    }
    Some(finding.mended_by(clash.is_none() && !read_files(data).any(is_retyped), "mergeSchema", "true"))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{check, parquet_with};

    #[test]
    fn a_column_that_only_a_later_file_has() {
        check(
            "spark.read.parquet('d')",
            &[("d/a.parquet", &parquet_with(&["id"])), ("d/b.parquet", &parquet_with(&["id", "qty"]))],
            &expect![[r#"
                error schema-drift: Files do not have the same schema; b.parquet; 1 row damaged
            "#]],
        );
    }

    #[test]
    fn with_merged_schemas() {
        check(
            "spark.read.parquet('d', mergeSchema=True)",
            &[("d/a.parquet", &parquet_with(&["id"])), ("d/b.parquet", &parquet_with(&["id", "qty"]))],
            &expect![[r#"
                no findings
            "#]],
        );
    }
}
