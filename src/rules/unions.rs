//! Avro unions whose values lose their meaning in Spark.

use std::collections::HashMap;

use super::queries::read_files;
use crate::compare::is_numbered_union;
use crate::dataset::{Dataset, FilePlan};
use crate::model::{Api, DataType, Field, NodeId, name_key};

/// Spark numbers the members of an Avro union in each file anew, so one field then holds values of several meanings.
pub fn reordered_unions(data: &Dataset) -> Vec<(NodeId, String)> {
    let mut first_seen = HashMap::new();
    let mut cases = Vec::new();
    for file in read_files(data) {
        for (path, name) in unions_of(data, file).members {
            let (usual, other) = first_seen.entry(path.clone()).or_insert((name.clone(), file.item));
            if *usual != name {
                let here = data.name_of(file.item);
                let there = data.name_of(*other);
                cases.push((data.items[file.item].node, say!(unions_reordered, path, name, here, usual, there)));
                break;
            }
        }
    }
    cases
}

/// Spark makes one number of a union that is stored as int and long, also if a member is a date or a time.
pub fn flattened_unions(data: &Dataset) -> Vec<(NodeId, String)> {
    let case_of = |file: &FilePlan| {
        let path = unions_of(data, file).flattened.into_iter().next()?;
        Some((data.items[file.item].node, say!(unions_flattened, path)))
    };
    read_files(data).filter_map(case_of).collect()
}

#[derive(Default)]
struct Unions {
    /// The path of each member in Spark, with the name of the file's type there.
    members: Vec<(String, String)>,
    /// The paths where Spark has a number, and the file a union.
    flattened: Vec<String>,
}

fn unions_of(data: &Dataset, file: &FilePlan) -> Unions {
    let mut found = Unions::default();
    let facts = file.facts.as_ref().filter(|_| data.call.api == Api::Avro);
    if let Some((keys, kinds)) = facts.and_then(|facts| facts.keys.as_ref().zip(facts.kinds.as_ref())) {
        let own = keys.names.iter().zip(kinds.iter()).map(|(name, kind)| Field::new(name, kind.clone())).collect();
        find_unions(&DataType::Struct(data.spark.prediction.columns.clone()), &DataType::Struct(own), "", &mut found);
    }
    found
}

fn find_unions(in_spark: &DataType, own: &DataType, path: &str, found: &mut Unions) {
    match (in_spark, own) {
        (DataType::Array(in_spark), DataType::Array(own)) | (DataType::Map(_, in_spark), DataType::Map(_, own)) => {
            find_unions(in_spark, own, path, found);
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
                found.members.extend(is_union.then(|| (path.clone(), twin.name.trim_start_matches("member_").into())));
                find_unions(&field.kind, &twin.kind, &path, found);
            }
        }
        (DataType::Long, DataType::Struct(own)) if own.iter().all(|field| field.name.starts_with("member_")) => {
            found.flattened.push(path.into());
        }
        _ => {}
    }
}
