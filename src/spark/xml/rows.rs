//! From the records of a file to rows, under the parse mode.

use super::Options;
use super::convert::{Converter, Object};
use super::events::Halt;
use super::records::Records;
use crate::model::{Cells, DataType, Fault, Field, Mark, Place, ReadRefusal, Unmodelled};
use crate::spark::Span;
use crate::spark::malformed::Policy;
use crate::spark::options::Mode;
use crate::spark::prediction::{Load, Stop};
use crate::spark::reader::{Format, Rows};
use crate::work::{Job, QueryKey};

/// A field of this name takes all children that have no field of their own.
const WILDCARD: &str = "xs_any";

#[derive(Hash)]
struct Xml {
    options: Options,
    policy: Policy,
    /// For each column, whether the query reads it from the records.
    is_read: Vec<bool>,
    /// Those that it reads.
    fields: Vec<Field>,
}

pub fn format(load: &mut Load, data: &[Field], needed: &[bool]) -> Result<Box<dyn Format>, Stop> {
    let options = Options::parse(load)?;
    let policy = load.policy(data, needed, true)?;
    if let Some(field) = data.iter().find(|field| field.name == WILDCARD || field.kind.contains(&is_unmodelled)) {
        return Err(Stop::not_checked(Unmodelled::XmlColumn { name: field.name.clone() }));
    }
    let is_read: Vec<bool> = (0..data.len()).map(|at| needed[at] && policy.corrupt_column != Some(at)).collect();
    let fields = data.iter().zip(&is_read).filter(|(_, is_read)| **is_read).map(|(field, _)| field.clone()).collect();
    Ok(Box::new(Xml { options, policy, is_read, fields }))
}

fn is_unmodelled(kind: &DataType) -> bool {
    use DataType::{Array, Binary, Interval, Map, Struct, Time, Variant, Void};
    match kind {
        Array(element) => matches!(**element, Array(_)),
        Struct(fields) => fields.iter().any(|field| field.name == WILDCARD),
        _ => matches!(kind, Binary | Interval(_) | Map(..) | Time | Variant | Void),
    }
}

impl Format for Xml {
    /// Its rows have no offsets, so no pass leaves a mark.
    fn open<'a>(&'a self, span: &Span, _: Option<Mark>, job: &Job) -> Result<Box<dyn Rows + 'a>, Fault> {
        Ok(Box::new(XmlRows { xml: self, records: Records::open(&self.options, span.input()?, job)? }))
    }

    fn count_key(&self) -> QueryKey {
        QueryKey::of(("xml", self))
    }
}

struct XmlRows<'a> {
    xml: &'a Xml,
    records: Records<'a>,
}

impl XmlRows<'_> {
    fn fill(&mut self, object: &Object, cells: &mut Cells) -> Result<(), Fault> {
        let mut values = object.values.iter().zip(&self.xml.fields);
        for (at, &is_read) in self.xml.is_read.iter().enumerate() {
            if let Some((value, field)) = is_read.then(|| values.next()).flatten() {
                let Ok(()) = cells.push_with(|out| value.print(&field.kind, out));
            } else if self.xml.policy.corrupt_column == Some(at) && !object.is_sound {
                cells.push(Some(self.records.literal()?));
            } else {
                cells.push(None);
            }
        }
        Ok(())
    }
}

impl Rows for XmlRows<'_> {
    fn next(&mut self, cells: Option<&mut Cells>) -> Result<Option<Place>, Fault> {
        let Xml { options, policy, fields, .. } = self.xml;
        while let Some(outcome) = self.records.next(|events, tag| Converter { options, events }.row(tag, fields))? {
            let line = self.records.line;
            let object = match outcome {
                Ok(object) => object,
                // Spark guards only the reading of a child. The older parser also catches most other exceptions.
                Err(Halt::Misfit) if options.cuts_rows_in.is_some() => Object::default(),
                Err(Halt::Misfit | Halt::NoNumber) => return Err(Fault::fatal(ReadRefusal::MisfitInRowTag { line })),
                Err(_) => Object::default(),
            };
            match policy.mode {
                Mode::DropMalformed if !object.is_sound => continue,
                Mode::FailFast if !object.is_sound => {
                    policy.keeps(line, || format!("<{}>", options.row_tag))?;
                }
                _ => {}
            }
            if let Some(cells) = cells {
                self.fill(&object, cells)?;
            }
            return Ok(Some(Place { offset: None, line }));
        }
        Ok(None)
    }
}
