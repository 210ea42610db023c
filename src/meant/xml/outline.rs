//! The pass that finds which elements a file has, and how they nest and repeat.

use std::collections::BTreeMap;

use super::events::{Event, Events, Mend};
use crate::meant::Head;
use crate::meant::encoding::ByteEvidence;
use crate::model::{Encoding, Fault, FaultKind, Limit, MAX_COLUMNS};
use crate::source::{Codec, Input};
use crate::text::xml::declared;
use crate::work::Job;

/// All elements at one path.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Element {
    /// The texts and attributes that they have themselves.
    pub values: u64,
    /// Whether one parent has several.
    pub repeats: bool,
    /// Whether one has text in several places between its children.
    pub repeats_text: bool,
    pub attributes: std::collections::BTreeSet<String>,
    pub children: BTreeMap<String, Element>,
    /// The number of the last parent that had one, while the outline is made.
    last_parent: u64,
}

impl Element {
    pub fn has_parts(&self) -> bool {
        !self.attributes.is_empty() || !self.children.is_empty()
    }

    /// At any depth.
    pub fn all_values(&self) -> u64 {
        self.values + self.children.values().map(Self::all_values).sum::<u64>()
    }

    /// Takes in the shape of another, and none of its figures.
    pub fn absorb(&mut self, other: &Self) {
        self.repeats |= other.repeats;
        self.repeats_text |= other.repeats_text;
        self.attributes.extend(other.attributes.iter().cloned());
        other.children.iter().for_each(|(name, child)| self.children.entry(name.clone()).or_default().absorb(child));
    }

    /// Visits all inside it, and goes into those for which `see` answers true.
    pub fn visit<'a>(&'a self, see: &mut impl FnMut(&'a str, &'a Self) -> bool) {
        for (name, child) in &self.children {
            if see(name, child) {
                child.visit(see);
            }
        }
    }

    /// Whether more than half of the names inside the one with more are those inside the other.
    pub fn is_like(&self, other: &Self) -> bool {
        let names = |own: &Self| -> std::collections::HashSet<String> {
            own.attributes.iter().chain(own.children.keys()).map(|name| name.to_lowercase()).collect()
        };
        let (own, others) = (names(self), names(other));
        own.intersection(&others).count() * 2 > own.len().max(others.len())
    }
}

#[derive(Debug)]
pub struct Outline {
    pub codec: Codec,
    pub encoding: Encoding,
    pub declared_encoding: Option<Encoding>,
    /// Its child is the root.
    pub document: Element,
    pub first_mend: Option<(u64, Mend)>,
}

impl Outline {
    /// `None` for a file that does not start as XML does. Unless `in_full`, it covers only the head.
    pub fn of(input: &Input, overruled: Option<Encoding>, in_full: bool, job: &Job) -> Result<Option<Self>, Fault> {
        let head = Head::read(input, job)?;
        let input = input.clone().with_codec(head.codec);
        let of_head = ByteEvidence::of_part(crate::meant::encoding::whole_lines(&head.bytes), true);
        let start = of_head.guess(None, None).encoding.decode_start(&head.bytes);
        let start = start.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if !start.starts_with('<') {
            return Ok(None);
        }
        let evidence = if in_full { ByteEvidence::of_file(&input, job)? } else { of_head };
        let declared_encoding = declared(start, "encoding").and_then(Encoding::for_label);
        // Sound UTF-8 under another name is a declaration that nobody kept up to date.
        let is_followed = |own: &Encoding| evidence.may_be_legacy() && !own.is_wide() && *own != Encoding::UTF_8;
        let encoding = overruled.or(declared_encoding.filter(is_followed));
        let encoding = encoding.unwrap_or_else(|| evidence.guess(None, None).encoding);

        let most_bytes = if in_full { u64::MAX } else { head.bytes.len() as u64 };
        let mut walk = Walk { events: Events::open(&input, encoding, job)?, most_bytes, elements: 0, names: 0 };
        let mut document = Element::default();
        match walk.add(&mut document) {
            Err(fault) if fault.kind != FaultKind::Corrupt => Err(fault),
            // The pass over the rows meets the same damage, and gives those above it.
            _ => {
                let first_mend = walk.events.first_mend;
                Ok(Some(Self { codec: head.codec, encoding, declared_encoding, document, first_mend }))
            }
        }
    }
}

struct Walk {
    events: Events,
    most_bytes: u64,
    elements: u64,
    names: usize,
}

impl Walk {
    /// Reads up to the end of the element that is open.
    fn add(&mut self, element: &mut Element) -> Result<(), Fault> {
        self.elements += 1;
        let number = self.elements;
        let mut has_text = false;
        while self.events.offset() <= self.most_bytes {
            match self.events.next()? {
                None | Some(Event::End) => break,
                Some(Event::Text(text)) if text.trim().is_empty() => {}
                Some(Event::Text(_)) => {
                    element.values += 1;
                    element.repeats_text |= std::mem::replace(&mut has_text, true);
                }
                Some(Event::Start(tag)) => {
                    let child = element.children.entry(tag.name).or_default();
                    self.names += usize::from(child.last_parent == 0);
                    child.repeats |= std::mem::replace(&mut child.last_parent, number) == number;
                    child.values += tag.attributes.len() as u64;
                    for (name, _) in tag.attributes {
                        self.names += usize::from(child.attributes.insert(name));
                    }
                    if self.names > MAX_COLUMNS {
                        return Err(Fault::not_checked(Limit::Keys));
                    }
                    self.add(child)?;
                }
            }
        }
        Ok(())
    }
}
