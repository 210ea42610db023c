//! Abridges a section of JSON lines: one pass that parses each line once, for both readings.

use std::hash::{BuildHasher, Hasher};

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::column::Column;
use super::masks::Masks;
use super::sampler::{LineSampler, Novelty};
use super::shapes::CellShape;
use crate::model::{MAX_COLUMNS, ValueKinds};
use crate::source::Section;
use crate::spark::values::{SkippedDays, Zone};
use crate::text::json::{Kind, Leniency, Tape, Value};

#[derive(Default)]
struct Key {
    /// With its quotes.
    source: Box<str>,
    /// Strings and bare values of one shape are not alike for Spark.
    quoted: Column,
    bare: Column,
    /// The offset of the last line that had it.
    last_line: Option<usize>,
    /// The key that came after it there.
    next: usize,
}

struct Objects<'a> {
    masks: Masks,
    skipped: &'a SkippedDays,
    keys: Vec<Key>,
    by_source: HashMap<Box<str>, usize>,
    /// For the line under way, the key of each member.
    members: Vec<usize>,
}

pub fn abridge(bytes: &[u8]) -> Section {
    let (mut sampler, mut tape, mut start) = (LineSampler::new(bytes), Tape::default(), 0);
    let skipped = Zone::UTC.skipped_days();
    let masks = Masks::of(bytes, b',', b'"');
    let mut objects =
        Objects { masks, skipped: &skipped, keys: Vec::new(), by_source: HashMap::default(), members: Vec::new() };
    let all = simdutf8::basic::from_utf8(bytes).ok();
    while start < bytes.len() && !sampler.is_full() {
        let end = memchr::memchr2(b'\n', b'\r', &bytes[start..]).map_or(bytes.len(), |at| start + at);
        let ending = [&b"\n"[..], b"\r\n"].into_iter().find(|ending| bytes[end..].starts_with(ending));
        let line = all.map_or_else(|| simdutf8::basic::from_utf8(&bytes[start..end]).ok(), |all| all.get(start..end));
        let object = line
            .filter(|line| line.starts_with('{'))
            .and_then(|line| tape.parse(line, Leniency::default()).ok()?.filter(|object| object.end() == line.len()));
        start = match object.zip(ending).and_then(|(object, ending)| Some((objects.add(object, start)?, ending))) {
            Some(((signature, novelty), ending)) => {
                sampler.add_row(start..end + ending.len(), signature, novelty);
                end + ending.len()
            }
            None => sampler.keep_line(start),
        };
    }
    Section {
        kinds: objects.keys.iter().map(|key| key.quoted.facts.kinds.and(key.bare.facts.kinds)).collect(),
        keys: objects.keys.iter().map(|key| key.source[1..key.source.len() - 1].into()).collect(),
        ..sampler.finish(start)
    }
}

impl Objects<'_> {
    /// The signature and novelty of the object that is the line at `offset`; `None` if its keys are unusual.
    fn add(&mut self, object: Value, offset: usize) -> Option<(u64, Novelty)> {
        let has_new_key = self.find_keys(object, offset)?;
        let (mut signature, mut novelty) = (0, if has_new_key { Novelty::New } else { Novelty::None });
        for ((_, value), &index) in object.pairs().zip(&self.members) {
            let (key, source) = (&mut self.keys[index], value.source());
            let shape_of = |text: &str, end: usize| {
                let non_digits = self.masks.non_digits(offset + end - text.len()..offset + end);
                CellShape::of(text.as_bytes(), non_digits, Some(self.skipped))
            };
            novelty = novelty.max(match value.kind() {
                Kind::Null => continue,
                Kind::String if source.len() == 2 && key.quoted.facts.kinds.includes(ValueKinds::EMPTY_TEXT) => {
                    continue;
                }
                Kind::String if source.len() == 2 => key.quoted.add_json("", None, ValueKinds::EMPTY_TEXT),
                Kind::String if key.quoted.is_text => continue,
                Kind::String => match shape_of(&source[1..source.len() - 1], value.end() - 1) {
                    Some(shape) if key.quoted.knows(shape) => continue,
                    shape => key.quoted.add_json(&value.text(), shape, ValueKinds::TEXT),
                },
                Kind::Array | Kind::Object => match skeleton(value) {
                    Some(skeleton) => {
                        signature = FixedState::default().hash_one((signature, index, skeleton));
                        key.bare.add_json(&source[..1], None, ValueKinds::nested(longest_number(value)))
                    }
                    None => Novelty::Odd,
                },
                Kind::Boolean | Kind::Whole | Kind::Real => match shape_of(source, value.end()) {
                    Some(shape) if key.bare.knows(shape) => continue,
                    Some(shape) => key.bare.add_json(source, Some(shape), shape.kinds()),
                    None => Novelty::Odd,
                },
            });
        }
        Some((signature, novelty))
    }

    /// Answers whether any key is met for the first time in a sound line.
    fn find_keys(&mut self, object: Value, offset: usize) -> Option<bool> {
        let (mut expected, known) = (self.members.first().copied().unwrap_or(0), self.keys.len());
        self.members.clear();
        for source in object.pairs().map(|(key, _)| key.source()) {
            let is_expected = self.keys.get(expected).is_some_and(|key| *key.source == *source);
            let index = if is_expected { Some(expected) } else { self.index_of(source) };
            let Some(index) = index.filter(|&index| self.keys[index].last_line.replace(offset) != Some(offset)) else {
                // This line may be no row, so it cannot be the one that brings in its keys.
                self.keys.drain(known..).for_each(|key| _ = self.by_source.remove(&key.source));
                self.members.clear();
                return None;
            };
            self.members.last().inspect(|&&before| self.keys[before].next = index);
            self.members.push(index);
            expected = self.keys[index].next;
        }
        (!self.members.is_empty()).then_some(self.keys.len() > known)
    }

    fn index_of(&mut self, source: &str) -> Option<usize> {
        if let Some(&index) = self.by_source.get(source) {
            return Some(index);
        }
        (!source.contains('\\') && self.keys.len() < MAX_COLUMNS).then(|| {
            self.by_source.insert(source.into(), self.keys.len());
            self.keys.push(Key { source: source.into(), ..Key::default() });
            self.keys.len() - 1
        })
    }
}

/// How many characters the longest number inside a value has. One with an exponent counts as too long for any type.
fn longest_number(value: Value) -> u8 {
    let length = |number: Value| {
        if number.source().contains(['e', 'E']) { u8::MAX } else { number.source().len().min(99) as u8 }
    };
    value.numbers().map(length).max().unwrap_or(0)
}

/// A hash of all that the type of a value hangs on; `None` if that includes the size of a number.
fn skeleton(value: Value) -> Option<u64> {
    let mut hasher = FixedState::default().build_hasher();
    hasher.write_u8(value.kind() as u8);
    match value.kind() {
        Kind::Whole if value.source().len() > 18 => return None,
        Kind::String => hasher.write_u8(u8::from(value.source().len() == 2)),
        Kind::Object => {
            for (key, member) in value.pairs() {
                hasher.write(key.source().as_bytes());
                hasher.write_u64(skeleton(member)?);
            }
        }
        Kind::Array => {
            let mut last = None;
            for element in value.elements() {
                let skeleton = skeleton(element)?;
                if last.replace(skeleton) != Some(skeleton) {
                    hasher.write_u64(skeleton);
                }
            }
        }
        _ => {}
    }
    Some(hasher.finish())
}
