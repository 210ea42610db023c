//! Abridges a section of JSON lines: one pass that parses each line once, for both readings.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::column::MeantColumn;
use super::masks::Masks;
use super::sampler::{LineSampler, Novelty, Row};
use super::shapes::{CellShape, ShapeSet};
use crate::meant::name_key;
use crate::model::{KindTree, MAX_COLUMNS, ValueKinds};
use crate::source::Section;
use crate::spark::values::{SkippedDays, Zone};
use crate::text::json::{Kind, Leniency, Tape, Value};

const MANY_KEYS: usize = 256;

/// What the values at one path have shown.
#[derive(Default)]
struct Path {
    name: Box<str>,
    kinds: ValueKinds,
    bare_shapes: ShapeSet,
    /// Only a key of the record itself is a column as meant.
    column: Option<Box<MeantColumn>>,
    members: HashMap<Key, usize>,
    member_keys: HashSet<String>,
    element: Option<usize>,
    /// The member that came first in the last object here.
    first: usize,
}

/// What it takes to find a path. It stands apart, so that thousands fit the processor's cache.
#[derive(Default)]
struct Signpost {
    key: Key,
    /// Whether an earlier key differs from it only in case or in its escapes.
    is_twin: bool,
    /// The member that came after this one in the last object.
    next: u32,
    /// The number of the last object that had it.
    last_object: u64,
    /// The first shape of a number or boolean that was seen to change nothing. Most paths have no other.
    settled_shape: Option<CellShape>,
}

/// A key as it is written, with its quotes. Most are short, and those are compared as one number.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Short(u64, u64),
    Long(Box<str>),
}

impl Default for Key {
    fn default() -> Self {
        Self::Short(0, 0)
    }
}

/// All paths of a file so far; the first is the record's own. In both readings the type of a path is a union over the
/// whole file, so what one section taught holds for the next.
#[derive(Default)]
pub struct Paths {
    paths: Vec<Path>,
    /// One for each path.
    signposts: Vec<Signpost>,
    objects: u64,
    /// The path of each member of the objects under way.
    members: Vec<usize>,
    /// `None` once it is out of date.
    tree: Option<Arc<KindTree>>,
}

/// The line under way.
struct Line<'a> {
    section: &'a [u8],
    offset: usize,
    masks: &'a Masks,
    skipped: &'a SkippedDays,
    has_rounded: bool,
}

impl Line<'_> {
    /// `None` for a long key.
    #[inline(always)]
    fn short_key(&self, key: Value) -> Option<(u64, u64)> {
        let length = Some(key.source().len()).filter(|length| *length <= 16)?;
        let from_key = &self.section[self.offset + key.end() - length..];
        let number = match from_key.first_chunk() {
            Some(bytes) => u128::from_le_bytes(*bytes) & u128::MAX >> (128 - 8 * length),
            None => from_key[..length].iter().rev().fold(0, |number, &byte| number << 8 | u128::from(byte)),
        };
        Some((number as u64, (number >> 64) as u64))
    }
    #[inline(always)]
    fn non_digits(&self, text: &str, end: usize) -> u64 {
        self.masks.non_digits(self.offset + end - text.len()..self.offset + end)
    }
}

impl Paths {
    pub fn abridge(&mut self, bytes: &[u8]) -> Section {
        if self.paths.is_empty() {
            self.add_path(Path::default(), Signpost::default());
        }
        let mut sampler = LineSampler::new(bytes);
        let mut tape = Tape::default();
        let mut start = 0;
        let masks = Masks::of(bytes, b',', b'"');
        let skipped = Zone::UTC.skipped_days();
        let all = simdutf8::basic::from_utf8(bytes).ok();
        while start < bytes.len() && !sampler.is_full() {
            let end = memchr::memchr2(b'\n', b'\r', &bytes[start..]).map_or(bytes.len(), |at| start + at);
            let ending = [&b"\n"[..], b"\r\n"].into_iter().find(|ending| bytes[end..].starts_with(ending));
            let text =
                all.map_or_else(|| simdutf8::basic::from_utf8(&bytes[start..end]).ok(), |all| all.get(start..end));
            let object = text.filter(|text| text.starts_with('{')).and_then(|text| {
                tape.parse(text, Leniency::default()).ok()?.filter(|object| object.end() == text.len())
            });
            let Some((object, ending)) = object.filter(|object| object.pairs().next().is_some()).zip(ending) else {
                start = sampler.keep_line(start);
                continue;
            };
            let mut line = Line { section: bytes, offset: start, masks: &masks, skipped: &skipped, has_rounded: false };
            let novelty = self.add_members(0, object, &mut line);
            if novelty != Novelty::None {
                self.tree = None;
            }
            sampler.add_row(&Row { novelty, ..Row::of_line(start..end + ending.len(), line.has_rounded.into()) });
            start = end + ending.len();
        }
        let tree = self.tree.take().unwrap_or_else(|| self.tree_of(0).into());
        Section { paths: Some(self.tree.insert(tree).clone()), ..sampler.finish(start) }
    }

    fn add_path(&mut self, path: Path, signpost: Signpost) {
        self.paths.push(path);
        self.signposts.push(signpost);
    }

    fn tree_of(&self, index: usize) -> KindTree {
        let path = &self.paths[index];
        let members = path.members.values().filter(|&&member| !self.signposts[member].is_twin);
        let mut members: Vec<_> =
            members.map(|&member| (self.paths[member].name.clone(), self.tree_of(member))).collect();
        members.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        KindTree { kinds: path.kinds, members, element: path.element.map(|element| self.tree_of(element).into()) }
    }

    fn add_members(&mut self, parent: usize, object: Value, line: &mut Line) -> Novelty {
        let known = self.paths.len();
        let first = self.members.len();
        let mut novelty = match self.find_members(parent, object, line) {
            Some(()) => Novelty::new_if(self.paths.len() > known),
            None => Novelty::Odd,
        };
        if novelty != Novelty::Odd {
            for (at, (_, value)) in (first..).zip(object.pairs()) {
                novelty = novelty.max(self.add(self.members[at], value, line));
            }
        }
        self.members.truncate(first);
        novelty
    }

    /// `None` if a key stands twice or has a twin, or if there are too many.
    #[inline(always)]
    fn find_members(&mut self, parent: usize, object: Value, line: &Line) -> Option<()> {
        self.objects += 1;
        let mut expected = self.paths[parent].first;
        let mut before = None::<usize>;
        // An object with few of its many keys is a map, whose keys come in no order.
        let is_in_order = self.paths[parent].members.len() < MANY_KEYS || object.pairs().nth(MANY_KEYS / 8).is_some();
        for (key, _) in object.pairs() {
            let short = line.short_key(key);
            let is_expected = is_in_order
                && match &self.signposts[expected].key {
                    &Key::Short(low, high) => short == Some((low, high)),
                    Key::Long(own) => **own == *key.source(),
                };
            if !is_expected {
                let written = short.map_or_else(|| Key::Long(key.source().into()), |(low, high)| Key::Short(low, high));
                expected = match self.paths[parent].members.get(&written) {
                    Some(&known) => known,
                    None => self.add_member(parent, written, key)?,
                };
                match before {
                    _ if !is_in_order => {}
                    Some(before) => self.signposts[before].next = expected as u32,
                    None => self.paths[parent].first = expected,
                }
            }
            let signpost = &mut self.signposts[expected];
            if signpost.is_twin || std::mem::replace(&mut signpost.last_object, self.objects) == self.objects {
                return None;
            }
            self.members.push(expected);
            before = Some(expected);
            expected = signpost.next as usize;
        }
        Some(())
    }

    #[inline(never)]
    fn add_member(&mut self, parent: usize, written: Key, key: Value) -> Option<usize> {
        let index = Some(self.paths.len()).filter(|&count| count <= MAX_COLUMNS)?;
        let name = key.text();
        self.paths[parent].members.insert(written.clone(), index);
        let is_twin = !self.paths[parent].member_keys.insert(name_key(&name));
        let column = (parent == 0).then(Box::default);
        let path = Path { name: name.into(), column, ..Path::default() };
        self.add_path(path, Signpost { key: written, is_twin, ..Signpost::default() });
        Some(index)
    }

    #[inline(always)]
    fn add(&mut self, index: usize, value: Value, line: &mut Line) -> Novelty {
        let path = &mut self.paths[index];
        let source = value.source();
        match value.kind() {
            Kind::Null => Novelty::None,
            Kind::String if source.len() == 2 => path.widen(ValueKinds::EMPTY_TEXT),
            Kind::String => {
                let novelty = path.widen(ValueKinds::TEXT);
                let Some(column) = path.column.as_mut().filter(|column| !column.profile.is_text()) else {
                    return novelty;
                };
                let inner = &source[1..source.len() - 1];
                let non_digits = line.non_digits(inner, value.end() - 1);
                let shape = CellShape::of(inner.as_bytes(), non_digits, Some(line.skipped));
                novelty.max(column.add(inner.as_bytes(), non_digits, shape, || value.text()))
            }
            Kind::Boolean | Kind::Whole | Kind::Real => {
                let Some(shape) = CellShape::of(source.as_bytes(), line.non_digits(source, value.end()), None) else {
                    return Novelty::Odd;
                };
                line.has_rounded |= shape.is_rounded();
                let settled = &mut self.signposts[index].settled_shape;
                if index >= MANY_KEYS && *settled == Some(shape) {
                    return Novelty::None;
                } else if !path.bare_shapes.contains(shape) {
                    return path.add_bare(source, shape);
                }
                settled.get_or_insert(shape);
                Novelty::None
            }
            Kind::Object | Kind::Array => self.add_nested(index, value, line),
        }
    }

    fn add_nested(&mut self, index: usize, value: Value, line: &mut Line) -> Novelty {
        let is_object = value.kind() == Kind::Object;
        let count = self.paths.len();
        let path = &mut self.paths[index];
        let novelty = path.widen(if is_object { ValueKinds::OBJECT } else { ValueKinds::ARRAY });
        if let Some(column) = path.column.as_mut().filter(|_| novelty == Novelty::New) {
            column.learn(value.source(), None);
        }
        if is_object {
            return novelty.max(self.add_members(index, value, line));
        }
        let element = *path.element.get_or_insert(count);
        if element == count {
            self.add_path(Path::default(), Signpost::default());
        }
        value.elements().fold(novelty, |novelty, item| novelty.max(self.add(element, item, line)))
    }
}

impl Path {
    #[inline(always)]
    fn widen(&mut self, kinds: ValueKinds) -> Novelty {
        let before = self.kinds;
        self.kinds = before.and(kinds);
        Novelty::new_if(self.kinds != before)
    }

    #[inline(never)]
    fn add_bare(&mut self, source: &str, shape: CellShape) -> Novelty {
        let as_meant = self.column.as_mut().map_or(Novelty::None, |column| column.learn(source, Some(shape)));
        if self.column.as_ref().is_none_or(|column| column.is_steady(shape)) {
            self.bare_shapes.insert(shape);
        }
        as_meant.max(self.widen(shape.kinds()))
    }
}
