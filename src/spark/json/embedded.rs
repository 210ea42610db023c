//! The option `explodeEmbeddedArray`: each element of one array in a file becomes a row with one variant.

use std::collections::BTreeMap;

use super::Options;
use super::array::Next;
use super::documents::{Document, Documents};
use crate::model::{CallProblem, Cells, DataType, Fault, Field, Place, SparkError, Unmodelled};
use crate::spark::prediction::{Load, Stop};
use crate::spark::reader::{Format, Rows};
use crate::spark::{Span, values};
use crate::text::json::{Kind, Value, quoted};
use crate::work::{Job, QueryKey};

pub const OPTION: &str = "explodeEmbeddedArray";

pub fn schema(key: &str) -> Vec<Field> {
    vec![Field::new(key, DataType::Variant)]
}

pub fn check_schema(load: &Load) -> Result<(), SparkError> {
    if load.option(OPTION).is_some() && load.call.schema.is_some() {
        return Err(SparkError::on_load(CallProblem::SchemaIsNoVariant).named("INVALID_EXPLODE_EMBEDDED_ARRAY_SCHEMA"));
    }
    Ok(())
}

#[derive(Hash)]
struct Embedded {
    options: Options,
    key: String,
}

pub fn format(load: &mut Load, key: String) -> Result<Box<dyn Format>, Stop> {
    Ok(Box::new(Embedded { options: Options { multi_line: true, ..Options::parse(load)? }, key }))
}

impl Format for Embedded {
    fn open<'a>(&'a self, span: &Span, _: Option<crate::model::Mark>, job: &Job) -> Result<Box<dyn Rows + 'a>, Fault> {
        let mut documents = Documents::open(&self.options, span, None, job)?;
        let broken = || Fault::not_checked(Unmodelled::BrokenEmbeddedArray);
        let root = match documents.parse()? {
            Document::Single => Some(documents.root()),
            Document::Blank => None,
            Document::Broken => return Err(broken()),
            Document::Array => loop {
                match documents.next_element()? {
                    Next::Element(_) => {}
                    Next::End => break None,
                    Next::Broken => return Err(broken()),
                }
            },
        };
        let members = root.filter(|root| root.kind() == Kind::Object).into_iter().flat_map(Value::members);
        let array = members.filter(|(key, _)| *key == self.key).map(|(_, value)| value).next();
        let elements = array.filter(|array| array.kind() == Kind::Array).into_iter().flat_map(Value::elements);
        Ok(Box::new(Elements(elements.map(as_text).collect::<Vec<_>>().into_iter())))
    }

    fn count_key(&self) -> QueryKey {
        QueryKey::of((OPTION, self))
    }
}

struct Elements(std::vec::IntoIter<Option<String>>);

impl Rows for Elements {
    fn next(&mut self, cells: Option<&mut Cells>) -> Result<Option<Place>, Fault> {
        let Some(element) = self.0.next() else { return Ok(None) };
        if let Some(cells) = cells {
            cells.push(element.as_deref());
        }
        Ok(Some(Place { offset: None, line: 1 }))
    }
}

/// A variant as `CAST(.. AS STRING)` prints it.
fn as_text(value: Value) -> Option<String> {
    match value.kind() {
        Kind::Null => None,
        Kind::String => Some(value.text().into()),
        _ => Some(as_json(value)),
    }
}

/// A variant sorts its keys, and drops the zeros at the end of a decimal.
fn as_json(value: Value) -> String {
    let source = value.source();
    match value.kind() {
        Kind::String => quoted(&value.text()),
        Kind::Array => format!("[{}]", value.elements().map(as_json).collect::<Vec<_>>().join(",")),
        Kind::Object => {
            let members: BTreeMap<_, _> = value.members().collect();
            let members = members.into_iter().map(|(key, value)| format!("{}:{}", quoted(&key), as_json(value)));
            format!("{{{}}}", members.collect::<Vec<_>>().join(","))
        }
        _ => match values::parse_double(source) {
            Some(number) if source.contains(['e', 'E']) || source.len() > DataType::MAX_PRECISION.into() => {
                let mut text = String::new();
                values::print_double(number, &mut text);
                text
            }
            Some(_) if source.contains('.') => source.trim_end_matches('0').trim_end_matches('.').into(),
            _ => source.into(),
        },
    }
}
