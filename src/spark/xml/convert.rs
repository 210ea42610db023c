//! From the events of a row to values of given types. Spark goes on after a misfit from wherever the parser then stands,
//! so it takes the end of the bad element for that of its parent, and loses the siblings behind it.

use std::convert::Infallible;
use std::fmt::Write;

use super::events::{Event, Events, Halt};
use super::{Options, trim};
use crate::model::{DataType, Field};
use crate::text::nested;
use crate::text::xml::Tag;

#[derive(Clone, Default)]
pub enum Datum {
    #[default]
    Null,
    Cell(String),
    /// The elements of an array, or the fields of a struct.
    Parts(Vec<Datum>),
}

impl Datum {
    /// Answers false for null.
    pub fn print(&self, kind: &DataType, out: &mut String) -> Result<bool, Infallible> {
        match (self, kind) {
            (Self::Cell(text), _) => out.push_str(text),
            (Self::Parts(parts), DataType::Array(element)) => {
                nested::write_array(parts, element, out, |part, out| part.print(element, out))?;
            }
            (Self::Parts(parts), DataType::Struct(fields)) => {
                let mut parts = parts.iter();
                nested::write_struct(fields, out, |field, out| {
                    parts.next().map_or(Ok(false), |part| part.print(&field.kind, out))
                })?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Adds to an array, and replaces anything else.
    fn put(&mut self, kind: &DataType, value: Self) {
        match (kind, &mut *self) {
            (DataType::Array(_), Self::Parts(parts)) => parts.push(value),
            (DataType::Array(_), _) => *self = Self::Parts(vec![value]),
            _ => *self = value,
        }
    }
}

/// The default is a corrupt row of nulls.
#[derive(Default)]
pub struct Object {
    pub values: Vec<Datum>,
    /// False once a child was given up.
    pub is_sound: bool,
}

pub struct Converter<'a> {
    pub options: &'a Options,
    pub events: &'a mut Events,
}

pub fn element_of(kind: &DataType) -> &DataType {
    if let DataType::Array(element) = kind { element } else { kind }
}

impl Converter<'_> {
    pub fn row(&mut self, tag: &Tag, fields: &[Field]) -> Result<Object, Halt> {
        let mut values = vec![Datum::Null; fields.len()];
        self.attributes(tag, fields)?.into_iter().for_each(|(at, value)| values[at] = value);
        self.children(values, fields)
    }

    fn position(&self, fields: &[Field], name: &str) -> Option<usize> {
        let twin = || {
            let key = self.options.key(name);
            fields.iter().position(|field| self.options.key(&field.name) == key)
        };
        Field::position(fields, name).or_else(twin)
    }

    fn scalar(&self, text: &str, kind: &DataType) -> Result<Datum, Halt> {
        Ok(self.options.cell(text, kind)?.map_or(Datum::Null, Datum::Cell))
    }

    fn attributes(&self, tag: &Tag, fields: &[Field]) -> Result<Vec<(usize, Datum)>, Halt> {
        let all = self.options.attributes(tag).into_iter();
        all.filter_map(|(name, text)| Some((self.position(fields, &name)?, text)))
            .map(|(at, text)| Ok((at, text.map_or(Ok(Datum::Null), |text| self.scalar(text, &fields[at].kind))?)))
            .collect()
    }

    fn children(&mut self, mut values: Vec<Datum>, fields: &[Field]) -> Result<Object, Halt> {
        let mut is_sound = true;
        loop {
            match self.events.next()? {
                Event::Start(tag) => match self.child(&tag, &mut values, fields) {
                    Err(Halt::Fault(fault)) => return Err(fault.into()),
                    outcome => is_sound &= outcome.is_ok(),
                },
                Event::Text(text) if trim(&text).is_empty() => {}
                Event::Text(text) => {
                    if let Some(at) = Field::position(fields, &self.options.value_tag) {
                        values[at].put(&fields[at].kind, self.scalar(&text, element_of(&fields[at].kind))?);
                    }
                }
                Event::End(_) | Event::Finish => return Ok(Object { values, is_sound }),
            }
        }
    }

    fn child(&mut self, tag: &Tag, values: &mut [Datum], fields: &[Field]) -> Result<(), Halt> {
        let Some(at) = self.position(fields, self.options.name(&tag.name)) else { return self.skip() };
        let value = match element_of(&fields[at].kind) {
            DataType::Struct(inner) => {
                let attributes = self.attributes(tag, inner)?;
                let mut object = self.children(vec![Datum::Null; inner.len()], inner)?;
                attributes.into_iter().for_each(|(at, value)| object.values[at] = value);
                object.is_sound.then_some(Datum::Parts(object.values)).ok_or(Halt::Misfit)?
            }
            kind => self.single(kind)?,
        };
        values[at].put(&fields[at].kind, value);
        Ok(())
    }

    fn skip(&mut self) -> Result<(), Halt> {
        let mut depth = 1;
        while depth > 0 {
            match self.events.next()? {
                Event::Start(_) => depth += 1,
                Event::End(_) | Event::Finish => depth -= 1,
                Event::Text(_) => {}
            }
        }
        Ok(())
    }

    fn single(&mut self, kind: &DataType) -> Result<Datum, Halt> {
        let is_string = *kind == DataType::String;
        let value = loop {
            match self.events.peek()? {
                Event::End(_) if is_string && self.options.null.as_deref() != Some("") => {
                    break Datum::Cell(String::new());
                }
                Event::End(_) => break Datum::Null,
                Event::Start(_) | Event::Text(_) if is_string => {
                    let markup = self.markup()?;
                    break self.scalar(&markup, kind)?;
                }
                Event::Text(text) if trim(text).is_empty() => drop(self.events.next()?),
                Event::Text(text) => {
                    let value = self.options.cell(text, kind)?;
                    self.events.next()?;
                    break value.map_or(Datum::Null, Datum::Cell);
                }
                Event::Start(_) | Event::Finish => return Err(Halt::Misfit),
            }
        };
        loop {
            match self.events.next()? {
                Event::Text(text) if trim(&text).is_empty() => {}
                Event::End(_) => return Ok(value),
                _ => return Err(Halt::Misfit),
            }
        }
    }

    /// All that the open element holds, written anew and with nothing escaped.
    fn markup(&mut self) -> Result<String, Halt> {
        let mut text = String::new();
        let mut depth = 0;
        while depth > 0 || !matches!(self.events.peek()?, Event::End(_)) {
            match self.events.next()? {
                Event::Start(tag) => {
                    text.extend(["<", &tag.name]);
                    tag.attributes.iter().for_each(|(name, value)| _ = write!(text, " {name}=\"{value}\""));
                    text.push('>');
                    depth += 1;
                }
                Event::End(name) => {
                    text.extend(["</", &name, ">"]);
                    depth -= 1;
                }
                Event::Text(more) => text.push_str(&more),
                Event::Finish => return Err(Halt::Misfit),
            }
        }
        Ok(text)
    }
}
