//! The schema that Spark writes into a Parquet footer as JSON. A later Spark believes it over the stored types.

use serde_json::Value;

use super::vectors;
use crate::model::{DataType, Fault, Field, Interval, Unmodelled, Version};

pub const KEY: &str = "org.apache.spark.sql.parquet.row.metadata";

/// `None` where Spark cannot parse it either, and so goes by the stored types.
pub fn parse(json: &str, version: Version) -> Option<Result<Vec<Field>, Fault>> {
    let schema: Value = serde_json::from_str(json).ok()?;
    let has_collations = version.behaviours().has_collations && json.contains(r#""__COLLATIONS""#);
    let is_unmodelled = |kind: &Value| match kind.as_str() {
        Some(name) => name == "variant" && !version.behaviours().parquet_knows_variants,
        None => kind["type"] == "udt" && !is_vector(kind),
    };
    if has_collations || has_type(&schema, &is_unmodelled) {
        return Some(Err(Fault::not_checked(Unmodelled::SparkOnlyTypes)));
    }
    match data_type(&schema, version)? {
        DataType::Struct(fields) => Some(Ok(fields)),
        _ => None,
    }
}

/// Whether a type passes `test`. A column may be named like a type, and that does not count.
fn has_type(schema: &Value, test: &impl Fn(&Value) -> bool) -> bool {
    let inner = ["type", "fields", "elementType", "keyType", "valueType"].iter().filter_map(|key| schema.get(key));
    test(schema) || inner.chain(schema.as_array().into_iter().flatten()).any(|inner| has_type(inner, test))
}

fn is_vector(kind: &Value) -> bool {
    vectors::CLASSES.iter().any(|class| kind["class"] == *class)
}

fn data_type(json: &Value, version: Version) -> Option<DataType> {
    if let Some(name) = json.as_str() {
        return if name == "variant" { Some(DataType::Variant) } else { simple_type(name, version) };
    }
    let inner = |key: &str| data_type(json.get(key)?, version).map(Box::new);
    Some(match json.get("type")?.as_str()? {
        "udt" if is_vector(json) => DataType::Vector,
        "array" => DataType::Array(inner("elementType")?),
        "map" => DataType::Map(inner("keyType")?, inner("valueType")?),
        "struct" => {
            let field = |field: &Value| Some(Field::new(field["name"].as_str()?, data_type(&field["type"], version)?));
            DataType::Struct(json.get("fields")?.as_array()?.iter().map(field).collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

/// A type that holds no other, by the name that Spark stores for it in any format.
pub fn simple_type(name: &str, version: Version) -> Option<DataType> {
    if name.starts_with("char(") || name.starts_with("varchar(") {
        return Some(DataType::String);
    }
    let kind = Interval::parse(name).map(DataType::Interval).or_else(|| crate::spark::parse_type(name))?;
    Some(kind).filter(|kind| *kind != DataType::Time || version.behaviours().has_time_type)
}
