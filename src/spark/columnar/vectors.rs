//! The vectors of Spark ML. A file holds one as a struct, and Spark prints it in a way of its own.

use serde::Deserialize;

use crate::model::{DataType, Field};

pub const CLASSES: [&str; 2] = ["org.apache.spark.ml.linalg.VectorUDT", "org.apache.spark.mllib.linalg.VectorUDT"];

pub fn storage() -> DataType {
    DataType::Struct(vec![
        Field::new("type", DataType::Byte),
        Field::new("size", DataType::Int),
        Field::new("indices", DataType::Array(DataType::Int.into())),
        Field::new("values", DataType::Array(DataType::Double.into())),
    ])
}

#[derive(Deserialize)]
struct Stored<'a> {
    r#type: &'a str,
    size: Option<&'a str>,
    indices: Option<Vec<&'a str>>,
    values: Vec<&'a str>,
}

/// Spark's text for a vector, given its struct in the exact form. `None` if that is no vector.
pub fn vector_text(exact: &str) -> Option<String> {
    let stored: Stored = serde_json::from_str(exact).ok()?;
    let values = stored.values.join(",");
    match stored.r#type {
        "0" => {
            let indices = stored.indices.filter(|indices| indices.len() == stored.values.len())?;
            Some(format!("({},[{}],[{values}])", stored.size?, indices.join(",")))
        }
        "1" => Some(format!("[{values}]")),
        _ => None,
    }
}
