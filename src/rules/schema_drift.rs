use super::queries::{all_fields, error_where, node_of_error, nodes_where};
use super::unions::{flattened_unions, reordered_unions};
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::{Dataset, FilePlan};
use crate::model::{Api, NodeId, Problem, ReadRefusal, words};

pub static RULE: Rule = Rule {
    name: "schema-drift",
    title: phrase!(schema_drift_title),
    marker: phrase!(schema_drift_marker),
    cause: Some(Cause::SchemaDrift),
    explanation: phrase!(schema_drift_explanation),
    remedy: phrase!(schema_drift_remedy),
    ways: &[Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let fails_on_type = |cause: &Problem| {
        matches!(cause, Problem::Refusal(ReadRefusal::SchemasClash { .. } | ReadRefusal::TypeClash { .. }))
    };
    let clash = error_where(data, fails_on_type).and_then(|error| node_of_error(data, error));
    let is_cut_short = |file: &FilePlan| {
        data.spark
            .file_fault(&data.items[file.item].input.entry)
            .is_some_and(|fault| fails_on_type(fault.problem.cause()))
    };
    let finding = Finding::of_harm_or(
        &RULE,
        differences,
        Severity::Error,
        nodes_where(data, is_cut_short).into_iter().chain(clash),
    );
    let finding = finding.map(|finding| {
        let places = finding.wrong_places(data);
        let moves = data.describe_headers(&finding);
        match moves {
            _ if places.keys().any(|(_, path)| !path.is_empty()) => {
                finding.saying(say!(schema_drift_nested, fields = words::some_of(places.values(), 4)))
            }
            Some(moves) => finding.saying(moves),
            None => finding,
        }
    });
    let finding = Finding::warn(finding, &RULE, say!(schema_drift_units_title), other_units(data));
    let finding = Finding::warn(finding, &RULE, say!(schema_drift_union_order_title), reordered_unions(data));
    let finding = Finding::warn(finding, &RULE, say!(schema_drift_union_dates_title), flattened_unions(data));
    let finding = Finding::warn(finding, &RULE, say!(schema_drift_shapes_title), changing_shapes(data))?;
    Some(finding.mended_by(matches!(data.call.api, Api::Parquet | Api::Orc) && clash.is_none(), "mergeSchema", "true"))
}

/// Spark reads a duration as a bare number.
fn other_units(data: &Dataset) -> Vec<(NodeId, String)> {
    let mut cases = Vec::new();
    for duration in data.meant.mixed_durations() {
        for &(item, places) in &duration.coarser {
            let [own, finest] = [places, duration.finest].map(words::time_unit);
            let sentence = say!(schema_drift_units, file = data.name_of(item), field = duration.path, own, finest);
            cases.push((data.items[item].node, sentence));
        }
    }
    cases
}

/// Spark infers text for a JSON field that is an object here and a list or a single value there.
fn changing_shapes(data: &Dataset) -> Vec<(NodeId, String)> {
    let mut sentence = None;
    let mut column = None;
    let fields = (data.call.api == Api::Json && data.call.schema.is_none()).then(|| all_fields(data));
    for (name, tree) in fields.iter().flat_map(|all| all.fields.iter().flatten()) {
        tree.visit(name, &mut |path, tree| {
            if sentence.is_none() && tree.has_several_shapes() {
                sentence = Some(match tree.shapes() {
                    [true, true, false] => say!(schema_drift_object_and_list, path),
                    [true, false, _] => say!(schema_drift_object_and_value, path),
                    [false, ..] => say!(schema_drift_list_and_value, path),
                    [true, true, true] => say!(schema_drift_all_shapes, path),
                });
                column = Some(name);
            }
        });
    }
    let has_it = |file: &FilePlan| {
        file.facts
            .iter()
            .flat_map(|facts| &facts.keys)
            .any(|keys| column.is_some_and(|name| keys.spellings.contains_key(name)))
    };
    sentence
        .iter()
        .flat_map(|sentence| nodes_where(data, has_it).into_iter().map(|node| (node, sentence.clone())))
        .collect()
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
