//! The columns of a Delta table, with the names under which its files store them.

use serde_json::Value;

use crate::model::{DataType, DeltaProblem, Field};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct DeltaSchema {
    pub columns: Vec<DeltaField>,
    pub mapping: Mapping,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mapping {
    #[default]
    None,
    ByName,
    ById,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DeltaField {
    pub name: String,
    pub physical_name: String,
    pub kind: DataType,
    /// The same with the physical names of the fields inside it.
    pub physical_kind: DataType,
    pub is_nullable: bool,
    pub is_partition: bool,
    /// Whether a writer works out its values, or tests them: as for a default, an identity or `varchar(9)`.
    pub has_writer_rule: bool,
}

const WRITER_RULES: [&str; 5] = [
    "delta.generationExpression",
    "delta.identity.start",
    "delta.invariants",
    "CURRENT_DEFAULT",
    "__CHAR_VARCHAR_TYPE_STRING",
];

impl DeltaSchema {
    /// `json` is the log's `schemaString`.
    pub(super) fn parse(json: &str, mapping: Mapping, partitions: &[String]) -> Result<Self, DeltaProblem> {
        let damaged = |detail: String| DeltaProblem::BadLog { name: "schemaString".into(), detail };
        let schema: Value = serde_json::from_str(json).map_err(|error| damaged(error.to_string()))?;
        let is_mapped = mapping != Mapping::None;
        let column = |json: &Value| {
            let (logical, physical) = (field(json, false)?, field(json, is_mapped)?);
            Ok(DeltaField {
                is_nullable: json["nullable"] != false,
                is_partition: partitions.iter().any(|name| name.to_lowercase() == logical.name.to_lowercase()),
                has_writer_rule: WRITER_RULES.iter().any(|key| json["metadata"].get(key).is_some()),
                name: logical.name,
                kind: logical.kind,
                physical_name: physical.name,
                physical_kind: physical.kind,
            })
        };
        let columns = schema["fields"].as_array().ok_or_else(|| unknown(&schema))?;
        Ok(Self { columns: columns.iter().map(column).collect::<Result<_, _>>()?, mapping })
    }

    pub fn fields(&self) -> Vec<Field> {
        self.columns.iter().map(|column| Field::new(&column.name, column.kind.clone())).collect()
    }

    /// Whether a name may hold any character.
    pub fn maps_names(&self) -> bool {
        self.mapping != Mapping::None
    }

    pub fn maps_ids(&self) -> bool {
        self.mapping == Mapping::ById
    }
}

fn unknown(json: &Value) -> DeltaProblem {
    let name = json.as_str().or(json["type"].as_str()).map_or_else(|| json.to_string(), Into::into);
    DeltaProblem::Type { name: crate::model::words::shortened(&name, 40).into() }
}

fn field(json: &Value, is_physical: bool) -> Result<Field, DeltaProblem> {
    let physical = json["metadata"]["delta.columnMapping.physicalName"].as_str().filter(|_| is_physical);
    let name = physical.or(json["name"].as_str()).ok_or_else(|| unknown(json))?;
    Ok(Field::new(name, data_type(&json["type"], is_physical)?))
}

fn data_type(json: &Value, is_physical: bool) -> Result<DataType, DeltaProblem> {
    let inner = |key: &str| data_type(&json[key], is_physical).map(Box::new);
    match (json.as_str(), json["type"].as_str(), json["fields"].as_array()) {
        (Some(name), ..) => {
            let is_known = |kind: &DataType| {
                !matches!(kind, DataType::Variant | DataType::Time | DataType::Interval(_)) && !kind.is_nested()
            };
            crate::spark::parse_type(name).filter(is_known).ok_or_else(|| unknown(json))
        }
        (_, Some("array"), _) => Ok(DataType::Array(inner("elementType")?)),
        (_, Some("map"), _) => Ok(DataType::Map(inner("keyType")?, inner("valueType")?)),
        (_, Some("struct"), Some(fields)) => {
            fields.iter().map(|own| field(own, is_physical)).collect::<Result<_, _>>().map(DataType::Struct)
        }
        _ => Err(unknown(json)),
    }
}
