//! The parts that all JSON output shares.

use std::io::Write;

use serde::Serialize;
use serde_json::{Value, json};

use super::Failure;
use super::json_objects::{ColumnJson, ErrorJson};
use crate::model::{Field, Stage};
use crate::report::Report;

/// An object that is written key by key, so that long lists need not be held.
pub struct Object<'a> {
    out: &'a mut dyn Write,
}

impl<'a> Object<'a> {
    /// Starts with the call that the report assumed.
    pub fn start(out: &'a mut dyn Write, report: &Report) -> Result<Self, Failure> {
        write!(out, "{{\"call\": {}", json!(report.data.call.to_string()))?;
        let mut object = Self { out };
        object.key("spark", json!(report.data.call.version.name()))?;
        Ok(object)
    }

    pub fn key(&mut self, key: &str, value: impl Serialize) -> Result<(), Failure> {
        let value = serde_json::to_value(value)?;
        Ok(write!(self.out, ",\n \"{key}\": {value}")?)
    }

    /// A list with one item a line. `fill` hands each item to its argument.
    pub fn list_with(
        &mut self,
        key: &str,
        fill: impl FnOnce(&mut dyn FnMut(Value) -> std::io::Result<()>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        write!(self.out, ",\n \"{key}\": [")?;
        let mut comma = "";
        fill(&mut |item| write!(self.out, "{}\n  {item}", std::mem::replace(&mut comma, ",")))?;
        Ok(write!(self.out, "]")?)
    }

    pub fn list(&mut self, key: &str, mut items: impl Iterator<Item = impl Serialize>) -> Result<(), Failure> {
        self.list_with(key, |add| Ok(items.try_for_each(|item| add(serde_json::to_value(item)?))?))
    }

    pub fn columns(&mut self, columns: &[Field]) -> Result<(), Failure> {
        self.list(
            "columns",
            columns.iter().map(|column| ColumnJson { name: &column.name, kind: column.kind.to_string() }),
        )
    }

    /// Spark's error, what was not checked, and the notes.
    pub fn caveats(&mut self, report: &Report) -> Result<(), Failure> {
        self.key("error", error(report))?;
        self.key(
            "notChecked",
            report.data.spark.prediction.not_checked.iter().map(ToString::to_string).collect::<Vec<_>>(),
        )?;
        self.key("notes", json!(report.notes()))
    }

    pub fn end(self) -> Result<(), Failure> {
        Ok(writeln!(self.out, "}}")?)
    }
}

pub fn error(report: &Report) -> Option<ErrorJson<'_>> {
    report.data.spark.error().map(|error| ErrorJson {
        stage: if error.stage == Stage::Load { "load" } else { "scan" },
        condition: error.condition,
        message: error.problem.to_string(),
        file: error.file.as_deref(),
    })
}
