//! An Avro schema as Spark sees it.

use std::collections::HashMap;

use serde_json::Value;

use crate::model::{CallProblem, Damage, DataType, Fault, Field, Limit, MAX_COLUMNS, ReadRefusal, Unmodelled};
use crate::spark::columnar::{Dialect, spark_schema};

/// A named type can be used again and again, so a short schema can stand for a huge one.
const MOST_PARTS: usize = 10 * MAX_COLUMNS;

#[derive(Clone, Debug)]
pub enum Shape {
    Plain(DataType),
    /// A union of int and long, or of float and double.
    Widened(DataType),
    Array(Box<Shape>),
    Map(Box<Shape>),
    Record(Vec<(String, Shape)>),
    /// Any other union of several types, less its null: a struct with one field set.
    Members(Vec<(String, Shape)>),
}

impl Shape {
    pub fn spark_type(&self) -> DataType {
        match self {
            Self::Plain(kind) | Self::Widened(kind) => kind.clone(),
            Self::Array(element) => DataType::Array(element.spark_type().into()),
            Self::Map(value) => DataType::Map(DataType::String.into(), value.spark_type().into()),
            Self::Record(fields) | Self::Members(fields) => {
                DataType::Struct(fields.iter().map(|(name, shape)| Field::new(name, shape.spark_type())).collect())
            }
        }
    }
}

struct Named {
    shape: Shape,
    parts: usize,
}

pub struct Shaper<'a> {
    dialect: &'a Dialect,
    /// By full name; `None` while it is being defined.
    named: HashMap<String, Option<Named>>,
    namespace: String,
    parts: usize,
}

fn malformed() -> Fault {
    Fault::corrupt(Damage::NotAvro)
}

impl<'a> Shaper<'a> {
    pub fn new(dialect: &'a Dialect) -> Self {
        Self { dialect, named: HashMap::new(), namespace: String::new(), parts: 0 }
    }

    /// It takes out of `schema` the logical types that Spark ignores, so that the decoder ignores them too.
    pub fn of(&mut self, schema: &mut Value) -> Result<Shape, Fault> {
        self.parts += 1;
        if self.parts > MOST_PARTS {
            return Err(Fault::not_checked(Limit::Columns));
        }
        let name = match schema {
            Value::String(name) => return self.by_name(name),
            Value::Array(branches) => return self.union(branches),
            _ => schema.get("type").and_then(Value::as_str).map(str::to_owned),
        };
        match name.as_deref() {
            None => self.of(schema.get_mut("type").ok_or_else(malformed)?),
            Some("array") => Ok(Shape::Array(self.of(&mut schema["items"])?.into())),
            Some("map") => Ok(Shape::Map(self.of(&mut schema["values"])?.into())),
            // The decoder does not know this other word for a record.
            Some("error") => {
                schema["type"] = "record".into();
                self.define("record", schema)
            }
            Some(kind @ ("record" | "enum" | "fixed")) => self.define(kind, schema),
            Some(name) => match self.logical(name, schema)? {
                Some(kind) => Ok(Shape::Plain(kind)),
                None => self.by_name(name),
            },
        }
    }

    fn full_name(&self, name: &str) -> String {
        if name.contains('.') { name.into() } else { format!("{}.{name}", self.namespace) }
    }

    fn by_name(&mut self, name: &str) -> Result<Shape, Fault> {
        Ok(Shape::Plain(match name {
            "null" => DataType::Void,
            "boolean" => DataType::Boolean,
            "int" => DataType::Int,
            "long" => DataType::Long,
            "float" => DataType::Float,
            "double" => DataType::Double,
            "string" => DataType::String,
            "bytes" => DataType::Binary,
            _ => {
                let known = self.named.get(&self.full_name(name)).or_else(|| self.named.get(&format!(".{name}")));
                return match known.ok_or_else(malformed)? {
                    Some(named) => {
                        self.parts += named.parts;
                        Ok(named.shape.clone())
                    }
                    None if self.dialect.is_lenient || self.dialect.avro.cuts_recursion => {
                        Err(Fault::not_checked(Unmodelled::RecursiveAvro))
                    }
                    None => Err(Fault::fatal(ReadRefusal::RecursiveAvro { name: name.into() })),
                };
            }
        }))
    }

    fn define(&mut self, kind: &str, schema: &mut Value) -> Result<Shape, Fault> {
        let outer = self.namespace.clone();
        let parts_before = self.parts;
        if let Some(own) = schema["namespace"].as_str() {
            self.namespace = own.into();
        }
        let name = self.full_name(schema["name"].as_str().ok_or_else(malformed)?);
        self.namespace = name.rsplit_once('.').map_or("", |(space, _)| space).into();
        self.named.insert(name.clone(), None);
        let shape = match kind {
            "enum" => Shape::Plain(DataType::String),
            "fixed" => Shape::Plain(self.logical(kind, schema)?.unwrap_or(DataType::Binary)),
            _ => {
                let mut fields = Vec::new();
                for field in schema["fields"].as_array_mut().ok_or_else(malformed)? {
                    let name = field["name"].as_str().ok_or_else(malformed)?.to_owned();
                    fields.push((name, self.of(&mut field["type"])?));
                }
                // The decoder fails on a nested field that is always null. It takes no bytes, so it can be left out.
                if let Some(written) = schema["fields"].as_array_mut().filter(|_| parts_before > 1) {
                    written.retain(|field| field["type"] != "null");
                }
                Shape::Record(fields)
            }
        };
        self.named.insert(name, Some(Named { shape: shape.clone(), parts: self.parts - parts_before }));
        self.namespace = outer;
        Ok(shape)
    }

    fn union(&mut self, branches: &mut [Value]) -> Result<Shape, Fault> {
        let mut members = Vec::new();
        let mut stored = Vec::new();
        for branch in branches {
            let shape = self.of(branch)?;
            if !matches!(shape, Shape::Plain(DataType::Void)) {
                let own = branch.get("name").or(branch.get("type")).unwrap_or(branch).as_str().unwrap_or_default();
                let name = match &self.dialect.avro.member_prefix {
                    Some(prefix) => format!("{prefix}{}", own.rsplit('.').next().unwrap_or(own).to_lowercase()),
                    None => format!("member{}", members.len()),
                };
                stored.push(branch.get("type").unwrap_or(branch).clone());
                let is_taken = members.iter().any(|(known, _)| *known == name);
                members.push((if is_taken { format!("{name}_{}", members.len()) } else { name }, shape));
            }
        }
        let is_pair_of = |pair: [DataType; 2]| {
            members.len() == 2 && pair.iter().all(|kind| members.iter().any(|(_, shape)| shape.spark_type() == *kind))
        };
        // Spark goes by how they are stored, and so gives a date in such a union as its number.
        let is_stored_as_numbers = !self.dialect.is_lenient && (stored == ["int", "long"] || stored == ["long", "int"]);
        Ok(if is_stored_as_numbers || is_pair_of([DataType::Int, DataType::Long]) {
            Shape::Widened(DataType::Long)
        } else if is_pair_of([DataType::Float, DataType::Double]) {
            Shape::Widened(DataType::Double)
        } else if members.len() == 1 {
            members.remove(0).1
        } else {
            Shape::Members(members)
        })
    }

    fn logical(&self, stored: &str, schema: &mut Value) -> Result<Option<DataType>, Fault> {
        let version = self.dialect.version;
        let is_lenient = self.dialect.is_lenient;
        let number = |key: &str| schema[key].as_u64().and_then(|number| u32::try_from(number).ok());
        let kind = match (stored, schema["logicalType"].as_str().unwrap_or_default()) {
            ("int", "date") => Some(DataType::Date),
            ("long", "timestamp-millis" | "timestamp-micros") => Some(DataType::Timestamp),
            ("long", "local-timestamp-millis" | "local-timestamp-micros") => Some(DataType::TimestampNtz),
            ("long", "timestamp-nanos") if is_lenient => Some(DataType::Timestamp),
            ("long", "local-timestamp-nanos") if is_lenient => Some(DataType::TimestampNtz),
            ("long", "timestamp-nanos" | "local-timestamp-nanos") if version.behaviours().has_nanosecond_types => {
                return Err(Fault::fatal(ReadRefusal::NanosecondsAreOff).named("FEATURE_NOT_ENABLED"));
            }
            ("long", "time-micros") if version.behaviours().has_times_in_all_formats => Some(DataType::Time),
            ("bytes" | "fixed", "decimal") if schema["scale"].as_i64().is_some_and(i64::is_negative) => None,
            ("bytes" | "fixed", "decimal") => match (number("precision"), number("scale").unwrap_or(0)) {
                (Some(precision @ 39..), scale) => {
                    let fault = Fault::fatal(CallProblem::BadDecimal { precision, scale });
                    return Err(fault.named("DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION"));
                }
                (Some(precision @ 1..), scale) if scale <= precision => {
                    Some(DataType::Decimal { precision: precision as u8, scale: scale as u8 })
                }
                _ => None,
            },
            _ => None,
        };
        if kind.is_none()
            && let Some(attributes) = schema.as_object_mut()
        {
            attributes.remove("logicalType");
        }
        let of_spark =
            schema["spark.sql.catalyst.type"].as_str().and_then(|name| spark_schema::simple_type(name, version));
        Ok(kind.or(of_spark))
    }
}
