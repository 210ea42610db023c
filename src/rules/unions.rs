//! Avro unions whose types stand in another order from one file to the next.

use std::collections::HashMap;

use super::queries::read_files;
use crate::compare::is_numbered_union;
use crate::dataset::Dataset;
use crate::meant::name_key;
use crate::model::{Api, DataType, Field, NodeId};

/// Spark numbers the members of an Avro union in each file anew, so one field then holds values of several meanings.
pub fn reordered_unions(data: &Dataset) -> Vec<(NodeId, String)> {
    let mut first_seen = HashMap::new();
    let mut cases = Vec::new();
    for file in read_files(data).filter(|_| data.call.api == Api::Avro) {
        let Some((keys, kinds)) = file.facts.as_ref().and_then(|facts| facts.keys.as_ref().zip(facts.kinds.as_ref()))
        else {
            continue;
        };
        let own = keys.names.iter().zip(kinds.iter()).map(|(name, kind)| Field::new(name, kind.clone())).collect();
        let mut members = Vec::new();
        union_members(
            &DataType::Struct(data.spark.prediction.columns.clone()),
            &DataType::Struct(own),
            "",
            &mut members,
        );
        for (path, name) in members {
            let (usual, other) = first_seen.entry(path.clone()).or_insert((name.clone(), file.item));
            if *usual != name {
                let here = data.name_of(file.item);
                let there = data.name_of(*other);
                cases.push((
                    data.items[file.item].node,
                    format!("Spark's {path} is {name} in {here}, and {usual} in {there}"),
                ));
                break;
            }
        }
    }
    cases
}

/// The path of each member in Spark, with the name of the file's type there.
fn union_members(in_spark: &DataType, own: &DataType, path: &str, found: &mut Vec<(String, String)>) {
    match (in_spark, own) {
        (DataType::Array(in_spark), DataType::Array(own)) | (DataType::Map(_, in_spark), DataType::Map(_, own)) => {
            union_members(in_spark, own, path, found);
        }
        (DataType::Struct(fields), DataType::Struct(own)) => {
            let is_union = is_numbered_union(fields);
            for (at, field) in fields.iter().enumerate() {
                let twin = if is_union {
                    own.get(at)
                } else {
                    own.iter().find(|own| name_key(&own.name) == name_key(&field.name))
                };
                let Some(twin) = twin else { continue };
                let path = format!("{path}{}{}", if path.is_empty() { "" } else { "." }, field.name);
                found.extend(is_union.then(|| (path.clone(), twin.name.trim_start_matches("member_").into())));
                union_members(&field.kind, &twin.kind, &path, found);
            }
        }
        _ => {}
    }
}
