//! The rows of an XML file as JSON objects, each on the line on which its element starts. All that is done with
//! nested JSON is thus done with XML too.

use std::io::{self, Cursor, Read};

use super::Element;
use super::events::{Event, Events};
use crate::model::{Encoding, Fault, Hashed};
use crate::source::{Input, Stream};
use crate::text::json::quoted;
use crate::text::xml::{RowSize, Tag, local_name};
use crate::work::Job;

/// What the call says about names and values, which the user is taken to mean.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct XmlNaming {
    /// `None` leaves attributes out.
    pub attribute_prefix: Option<String>,
    pub value_tag: String,
    pub drops_prefixes: bool,
    pub trims: bool,
    pub null: Option<String>,
}

impl XmlNaming {
    pub fn name<'a>(&self, written: &'a str) -> &'a str {
        if self.drops_prefixes { local_name(written) } else { written }
    }

    /// Only a number that JSON would write in the same way becomes one.
    fn json_of(&self, text: &str) -> String {
        let text = if self.trims { text.trim_matches([' ', '\t', '\r', '\n']) } else { text };
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
        let are_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        if text.is_empty() || self.null.as_deref() == Some(text) {
            "null".into()
        } else if are_digits(whole)
            && are_digits(fraction)
            && (whole == "0" || !whole.starts_with('0'))
            && text.len() < 40
        {
            text.into()
        } else {
            quoted(text)
        }
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct XmlForm {
    pub row_tag: String,
    pub naming: XmlNaming,
    /// A child that repeats or has parts in any row of the folder is a list or an object in all.
    pub row: Hashed<Element>,
}

/// `offset` counts bytes of the JSON.
pub fn as_json(
    input: &Input,
    encoding: Encoding,
    form: &Hashed<XmlForm>,
    offset: u64,
    job: &Job,
) -> Result<Stream, Fault> {
    let mut rows =
        Rows { events: Events::open(input, encoding, job)?, form: form.clone(), line: 1, json: Cursor::default() };
    io::copy(&mut rows.by_ref().take(offset), &mut io::sink())?;
    Ok(Box::new(rows))
}

/// The parts of one element, in the order in which their names first appear.
#[derive(Default)]
struct Members {
    all: Vec<(String, bool, Vec<String>)>,
    positions: foldhash::HashMap<String, usize>,
}

impl Members {
    fn add(&mut self, name: &str, is_list: bool, json: String) {
        let at = *self.positions.entry(name.into()).or_insert(self.all.len());
        if at == self.all.len() {
            self.all.push((quoted(name), is_list, Vec::new()));
        }
        self.all[at].2.push(json);
    }

    fn json(self) -> String {
        let member = |(name, is_list, values): (String, bool, Vec<String>)| match &values[..] {
            [only] if !is_list => format!("{name}:{only}"),
            _ => format!("{name}:[{}]", values.join(",")),
        };
        format!("{{{}}}", self.all.into_iter().map(member).collect::<Vec<_>>().join(","))
    }
}

struct Rows {
    events: Events,
    form: Hashed<XmlForm>,
    line: u64,
    json: Cursor<String>,
}

impl Rows {
    /// Empty at the end.
    fn next_row(&mut self) -> Result<String, Fault> {
        let form = self.form.clone();
        while let Some(event) = self.events.next()? {
            if let Event::Start(tag) = event
                && form.naming.name(&tag.name) == form.row_tag
            {
                let line = self.events.line;
                let mut size = RowSize::starting_at(line, self.events.offset());
                let row = self.element(&tag, Some(&form.row), true, &form.naming, &mut size)?;
                let lines_above = line.saturating_sub(std::mem::replace(&mut self.line, line));
                return Ok("\n".repeat(lines_above as usize) + &row);
            }
        }
        Ok(String::new())
    }

    fn element(
        &mut self,
        tag: &Tag,
        shape: Option<&Element>,
        is_row: bool,
        naming: &XmlNaming,
        size: &mut RowSize,
    ) -> Result<String, Fault> {
        let mut members = Members::default();
        let has_attributes = naming.attribute_prefix.is_some() && shape.is_some_and(|own| !own.attributes.is_empty());
        let mut is_object = is_row || has_attributes || shape.is_some_and(|own| !own.children.is_empty());
        for (prefix, (name, value)) in naming.attribute_prefix.iter().cycle().zip(&tag.attributes) {
            members.add(&format!("{prefix}{}", naming.name(name)), false, naming.json_of(value));
            is_object = true;
        }
        loop {
            size.grow(self.events.offset())?;
            match self.events.next()? {
                Some(Event::Start(child)) => {
                    let own = shape.and_then(|shape| shape.children.get(&child.name));
                    let json = self.element(&child, own, false, naming, size)?;
                    members.add(naming.name(&child.name), own.is_some_and(|own| own.repeats), json);
                    is_object = true;
                }
                Some(Event::Text(text)) if is_object && text.trim_ascii().is_empty() => {}
                Some(Event::Text(text)) => {
                    members.add(&naming.value_tag, shape.is_some_and(|own| own.repeats_text), naming.json_of(&text));
                }
                Some(Event::End) | None => break,
            }
        }
        Ok(match &mut members.all[..] {
            [] if !is_object => "null".into(),
            [(_, false, texts)] if !is_object && texts.len() == 1 => texts.remove(0),
            _ => members.json(),
        })
    }
}

impl Read for Rows {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.json.position() == self.json.get_ref().len() as u64 {
            self.json = Cursor::new(self.next_row()?);
        }
        self.json.read(buffer)
    }
}
