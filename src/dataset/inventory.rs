//! What each file is: a table, a note, a marker, an archive of more files.

use std::sync::Arc;

use encoding_rs::Encoding;

use super::Tree;
use crate::meant::{Content, Hints, NameSays, Probe, Text, is_scratch_folder};
use crate::model::{Api, Fault, Override, Overrides, Overrule, ReadCall};
use crate::source::{Codec, EntryKind, Input, paths};
use crate::spark::options;
use crate::text::Charset;
use crate::work::{Facet, Job, Memo, Urgency};

const HEAD_BYTES: u64 = 64 << 10;

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// Not looked at yet.
    Unknown,
    /// Holds rows in this format.
    Table(Api),
    /// Lines of prose, or a single column under a name that promises no table.
    Note,
    Empty,
    Marker,
    /// The words say what it is instead.
    Foreign(&'static str),
    /// Its members are items of their own.
    Archive,
    /// The user left it out.
    Excluded,
    Unreadable(Fault),
}

/// A file, or a member of an archive.
pub struct Item {
    pub node: usize,
    /// With the codec that its bytes show.
    pub input: Input,
    pub role: Role,
    pub probe: Option<Arc<Probe>>,
    pub overrule: Arc<Overrule>,
}

impl Item {
    pub fn text(&self) -> Option<&Text> {
        self.probe.as_ref()?.text()
    }
}

struct Inventory<'a> {
    items: Vec<Item>,
    memo: &'a mut Memo,
    overrides: Overrides<'a>,
    hints: Arc<Hints>,
    question: Facet,
    in_full: bool,
    nothing_overruled: Arc<Overrule>,
}

/// The wanted files of the tree, in its order. Unless `in_full`, only their heads are read.
pub fn take_inventory(
    tree: &Tree,
    call: &ReadCall,
    overrides: &[Override],
    in_full: bool,
    memo: &mut Memo,
) -> Vec<Item> {
    let hints = Arc::new(hints(call));
    let question = Facet::of(("probe", &hints));
    let overrides = Overrides::new(overrides);
    let mut inventory =
        Inventory { items: Vec::new(), memo, overrides, hints, question, in_full, nothing_overruled: Arc::default() };
    for (index, node) in tree.nodes.iter().enumerate() {
        if node.is_wanted && node.entry.kind == EntryKind::File {
            inventory.add(index, Input::new(node.entry.clone(), Codec::None));
        }
    }
    inventory.items
}

/// The call's options, as evidence of how the files are written.
fn hints(call: &ReadCall) -> Hints {
    let option = |name| options::value(call, name);
    let byte = |text: &str| text.parse::<char>().ok().filter(char::is_ascii).map(|c| c as u8);
    let web_name = |name: &'_ str| {
        let names = [name, Charset::named(name).map_or("", Charset::name).trim_start_matches("x-")];
        names.into_iter().find_map(|name| Encoding::for_label_no_replacement(name.as_bytes()))
    };
    Hints {
        encoding: option("encoding").and_then(web_name),
        delimiter: option("sep")
            .map(|typed| typed.replace("\\t", "\t"))
            .filter(|sep| !sep.is_empty() && !sep.contains(['\n', '\r'])),
        quote: option("quote").map(byte),
        comment: option("comment").and_then(byte),
        overrule: Overrule::default(),
    }
}

impl Inventory<'_> {
    fn add(&mut self, node: usize, input: Input) {
        let path = input.path();
        let overrule = Some(self.overrides.of(&path)).filter(|own| *own != *self.nothing_overruled);
        let overrule = overrule.map_or_else(|| self.nothing_overruled.clone(), Arc::new);
        let mut item = Item { node, input, role: Role::Unknown, probe: None, overrule };
        let mut members = None;
        item.role = match (NameSays::of(paths::name(&path)), item.overrule.include) {
            (_, Some(false)) => Role::Excluded,
            (NameSays::Marker, None) => Role::Marker,
            _ if item.input.entry.size == 0 => Role::Empty,
            (NameSays::Foreign(what), None) => Role::Foreign(what),
            (NameSays::Archive(_), _) if item.input.member.is_some() => Role::Foreign("an archive inside an archive"),
            (NameSays::Archive(archive), _) => {
                let (subject, facet) = (item.input.subject(u64::MAX), item.input.facet(Facet::of("members")));
                members = self.memo.ask(subject, facet, Urgency::Probe, || {
                    let input = item.input.clone();
                    move |job: &Job| archive.members(&input, job)
                });
                members
                    .clone()
                    .map_or(Role::Unknown, |members| members.map_or_else(Role::Unreadable, |_| Role::Archive))
            }
            (says, include) => self.probe(&mut item, says == NameSays::MaybeNote && include.is_none()),
        };
        self.items.push(item);
        for member in members.and_then(Result::ok).iter().flat_map(|members| members.iter()) {
            let name = member.member.as_ref().map_or("", |member| &member.name);
            if !name.rsplit('/').skip(1).any(is_scratch_folder) {
                self.add(node, member.clone());
            }
        }
    }

    fn probe(&mut self, item: &mut Item, may_be_note: bool) -> Role {
        let is_overruled = !Arc::ptr_eq(&item.overrule, &self.nothing_overruled);
        let question = if is_overruled { self.question.and(&item.overrule) } else { self.question };
        let mut ask = |input: &Input, whole: bool| {
            let (bytes, urgency) = if whole { (u64::MAX, Urgency::Scan) } else { (HEAD_BYTES, Urgency::Probe) };
            self.memo.ask(input.subject(bytes), input.facet(question.and(whole)), urgency, || {
                let (input, hints, overrule) = (input.clone(), self.hints.clone(), item.overrule.clone());
                move |job: &Job| {
                    let hints = Hints { overrule: Overrule::clone(&overrule), ..Hints::clone(&hints) };
                    if whole { Probe::of_file(&input, &hints, job) } else { Probe::of_head(&input, &hints, job) }
                }
            })
        };
        let mut probe: Arc<Probe> = match ask(&item.input, false) {
            None => return Role::Unknown,
            Some(Err(fault)) => return Role::Unreadable(fault),
            Some(Ok(probe)) => probe,
        };
        item.input.codec = probe.codec;
        if self.in_full && probe.text().is_some_and(|text| !text.is_settled) {
            match ask(&item.input, true) {
                Some(Err(fault)) => return Role::Unreadable(fault),
                Some(Ok(settled)) => probe = settled,
                None => {}
            }
        }
        let role = match &probe.content {
            Content::Empty => Role::Empty,
            Content::Binary(what) => Role::Foreign(what),
            Content::Parquet => Role::Table(Api::Parquet),
            Content::Orc => Role::Table(Api::Orc),
            Content::SequenceFile => Role::Table(Api::SequenceFile),
            Content::Text(text) if text.json.is_some() => Role::Table(Api::Json),
            Content::Text(text) if may_be_note && (text.width < 2 || !text.is_even || text.is_prose()) => Role::Note,
            Content::Text(_) => Role::Table(Api::Csv),
        };
        item.probe = Some(probe);
        role
    }
}
