//! What the values of JSON records have shown so far, path by path, for both readings.

use std::sync::Arc;

use foldhash::HashSet;

use super::column::MeantColumn;
use super::keys::{Key, KeyIndex, OwnedKey};
use super::sampler::Novelty;
use super::shapes::{CellShape, ShapeSet};
use crate::model::{KindTree, MAX_COLUMNS, ValueKinds, name_key};
use crate::spark::values::SkippedDays;
use crate::text::json::{Kind, Value};
use crate::text::plain::Masks;

const MANY_KEYS: usize = 256;
/// The index of the record's own path.
const RECORD: usize = 0;

/// What the values at one path have shown.
#[derive(Default)]
struct Path {
    name: Box<str>,
    kinds: ValueKinds,
    bare_shapes: ShapeSet,
    /// Only a key of the record itself is a column as meant.
    column: Option<Box<MeantColumn>>,
    members: KeyIndex,
    member_keys: HashSet<String>,
    element: Option<usize>,
    /// The member that came first in the last object here.
    first: usize,
}

/// What it takes to find a path. It stands apart, so that thousands fit the processor's cache.
#[derive(Default)]
struct Signpost {
    key: OwnedKey,
    /// Whether an earlier key differs from it only in case or in its escapes.
    is_twin: bool,
    /// The member that came after this one in the last object.
    next: u32,
    /// The number of the last object that had it.
    last_object: u64,
    /// The first shape of a number or boolean that was seen to change nothing. Most paths have no other.
    settled_shape: Option<CellShape>,
}

/// All paths of a file so far. In both readings the type of a path is a union over the whole file, so what one
/// section taught holds for the next.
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

impl Default for Paths {
    fn default() -> Self {
        let (paths, signposts) = (vec![Path::default()], vec![Signpost::default()]);
        Self { paths, signposts, objects: 0, members: Vec::new(), tree: None }
    }
}

/// The line under way.
pub struct Line<'a> {
    pub section: &'a [u8],
    pub offset: usize,
    pub masks: &'a Masks,
    pub skipped: &'a SkippedDays,
    pub has_rounded: bool,
}

impl Line<'_> {
    #[inline(always)]
    fn key<'k>(&self, key: Value<'k>) -> Key<'k> {
        let written = key.source();
        Key::new(written, &self.section[self.offset + key.end() - written.len()..])
    }

    #[inline(always)]
    fn non_digits(&self, text: &str, end: usize) -> u64 {
        self.masks.non_digits(self.offset + end - text.len()..self.offset + end)
    }
}

impl Paths {
    /// Takes in a record.
    pub fn add_record(&mut self, object: Value, line: &mut Line) -> Novelty {
        let novelty = self.add_members(RECORD, object, line);
        self.outdating_tree(novelty)
    }

    /// The same for the values of a record whose keys have these paths.
    #[inline]
    pub fn add_values(&mut self, members: &[usize], values: Value, line: &mut Line) -> Novelty {
        let mut novelty = Novelty::None;
        for (&member, value) in members.iter().zip(values.elements()) {
            novelty = novelty.max(self.add(member, value, line));
        }
        self.outdating_tree(novelty)
    }

    /// The paths of the keys of a record that was taken in. `None` if its keys are odd.
    pub fn members_of(&mut self, object: Value, line: &Line) -> Option<Vec<usize>> {
        let found = self.find_members(RECORD, object, line);
        let members = std::mem::take(&mut self.members);
        found.map(|()| members)
    }

    pub fn tree(&mut self) -> Arc<KindTree> {
        let tree = self.tree.take().unwrap_or_else(|| self.tree_of(RECORD).into());
        self.tree.insert(tree).clone()
    }

    #[inline(always)]
    fn outdating_tree(&mut self, novelty: Novelty) -> Novelty {
        if novelty != Novelty::None {
            self.tree = None;
        }
        novelty
    }

    fn add_path(&mut self, path: Path, signpost: Signpost) {
        self.paths.push(path);
        self.signposts.push(signpost);
    }

    fn tree_of(&self, index: usize) -> KindTree {
        let path = &self.paths[index];
        let members = path.members.indices().filter(|&member| !self.signposts[member].is_twin);
        let mut members: Vec<_> =
            members.map(|member| (self.paths[member].name.clone(), self.tree_of(member))).collect();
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
        let is_in_order = self.paths[parent].members.count() < MANY_KEYS || object.count_inside() > MANY_KEYS / 4;
        for (key, _) in object.pairs() {
            let written = line.key(key);
            if !(is_in_order && self.signposts[expected].key.is(written)) {
                expected = match self.paths[parent].members.get(written) {
                    Some(known) => known,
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
        self.paths[parent].members.insert(written, index);
        let is_twin = !self.paths[parent].member_keys.insert(name_key(&name));
        let column = (parent == RECORD).then(Box::default);
        let path = Path { name: name.into(), column, ..Path::default() };
        self.add_path(path, Signpost { key: OwnedKey::of(written), is_twin, ..Signpost::default() });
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
                let Some(shape) = CellShape::of_plain(source.as_bytes(), line.non_digits(source, value.end()), None)
                else {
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
