use super::queries::{error_with, node_of_error, nodes_where, read_files};
use super::{Finding, Rule, Severity};
use crate::dataset::{Dataset, Landing, MeantFile};
use crate::model::Api;
use crate::scan::Cause;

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

fn check(data: &Dataset) -> Option<Finding> {
    let has = |file: &MeantFile, test: fn(&Landing) -> bool| {
        data.headers.group_of(file.item).is_some_and(|group| data.headers.groups[group].landings.iter().any(test))
    };
    let is_stored = matches!(data.call.api, Api::Parquet | Api::Orc);
    let is_retyped = |file: &MeantFile| is_stored && has(file, |landing| matches!(landing, Landing::Retyped(..)));
    let clash = error_with(data, &["CANNOT_MERGE_SCHEMAS"]).and_then(|error| node_of_error(data, error));
    let mut finding =
        Finding::of_harm_or(&RULE, data, Severity::Error, nodes_where(data, is_retyped).into_iter().chain(clash))?;
    if let Some(moves) = finding.nodes.first().and_then(|&node| data.describe_landings(data.item_of(node)?)) {
        finding = finding.saying(moves);
    }
    Some(finding.mended_by(clash.is_none() && !read_files(data).any(is_retyped), "mergeSchema", "true"))
}
