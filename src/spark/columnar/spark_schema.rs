//! The schema that Spark writes into a Parquet footer as JSON. A later Spark believes it over the stored types.

use serde_json::Value;

use crate::model::{DataType, Fault, Field, Interval, Unmodelled, Version};

pub const KEY: &str = "org.apache.spark.sql.parquet.row.metadata";

/// `None` where Spark cannot parse it either, and so goes by the stored types.
pub fn parse(json: &str, version: Version) -> Option<Result<Vec<Field>, Fault>> {
    let schema: Value = serde_json::from_str(json).ok()?;
    let has_collations = version.behaviours().has_collations && json.contains(r#""__COLLATIONS""#);
    if has_collations || ["udt", "variant"].iter().any(|odd| mentions_type(&schema, odd)) {
        return Some(Err(Fault::not_checked(Unmodelled::SparkOnlyTypes)));
    }
    match data_type(&schema, version)? {
        DataType::Struct(fields) => Some(Ok(fields)),
        _ => None,
    }
}

/// Whether a type is called so. A column may be too, and that does not count.
fn mentions_type(schema: &Value, name: &str) -> bool {
    match schema {
        Value::String(own) => own == name,
        Value::Array(fields) => fields.iter().any(|field| mentions_type(field, name)),
        _ => ["type", "fields", "elementType", "keyType", "valueType"]
            .iter()
            .any(|key| schema.get(key).is_some_and(|inner| mentions_type(inner, name))),
    }
}

fn data_type(json: &Value, version: Version) -> Option<DataType> {
    if let Some(name) = json.as_str() {
        return simple_type(name, version);
    }
    let inner = |key: &str| data_type(json.get(key)?, version).map(Box::new);
    Some(match json.get("type")?.as_str()? {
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
