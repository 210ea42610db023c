//! Contracts of the Open Data Contract Standard, read as recipes and written from them.

mod aliases;
mod reading;
mod writing;
mod yaml;

use std::collections::BTreeMap;

pub use reading::parse;
use serde::{Deserialize, Serialize};
use serde_norway::Value;
pub use writing::text_of;

/// The custom property that holds, as TOML, what the standard has no words for.
const OWN_PROPERTY: &str = "dryreadRecipe";

type Others = BTreeMap<String, Value>;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Contract {
    api_version: String,
    kind: String,
    #[serde(flatten)]
    others: Others,
    schema: Vec<Table>,
    custom_properties: Vec<Custom>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Table {
    name: String,
    #[serde(flatten)]
    others: Others,
    properties: Vec<Property>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Property {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    physical_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    logical_type: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    required: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unique: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    primary_key: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    synonyms: Vec<Value>,
    #[serde(rename = "enum", skip_serializing_if = "Vec::is_empty")]
    values: Vec<Value>,
    #[serde(flatten)]
    others: Others,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Custom {
    property: String,
    value: Value,
}
