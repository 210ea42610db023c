//! What each file is: a table, a note, a marker, an archive of more files.

mod neighbours;

use std::sync::Arc;

use super::{Item, Items, Node, Role, Tree};
use crate::meant::encoding::{self, guess_legacy};
use crate::meant::{Content, ForeignKind, Format, Hints, NameSays, is_scratch_folder};
use crate::model::{Api, Encoding, Hashed, NodeId, Override, Overrides, Overrule, ReadCall, RemoteProblem};
use crate::scan::fastpath::{Abridgement, Survey, Surveyor};
use crate::source::{Codec, EntryKind, Input, paths, sheets};
use crate::spark::options;
use crate::text::Charset;
use crate::work::{Answer, Job, Memo, QueryKey, Urgency};

const HEAD_BYTES: u64 = 64 << 10;
const MOST_MERGES_OF_HEADER: usize = 1_000;

/// How much of the files is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Heads,
    /// All of each, except the remote ones that do not fit into what is left of the `most` bytes.
    Whole {
        left: u64,
        most: u64,
    },
}

struct Inventory<'a> {
    items: Items,
    memo: &'a mut Memo,
    overrides: Overrides<'a>,
    hints: Arc<Hints>,
    surveyor: Arc<Surveyor>,
    question: QueryKey,
    depth: Depth,
    /// Sheets can join a table of delimited files, and no other.
    opens_workbooks: bool,
    opens_xml: bool,
    nothing_overruled: Hashed<Overrule>,
}

/// The files of the tree that pass `takes`, in its order.
pub fn take_inventory(
    tree: &Tree,
    takes: fn(&Node) -> bool,
    call: &ReadCall,
    overrides: &[Override],
    surveyor: Surveyor,
    depth: Depth,
    memo: &mut Memo,
) -> Items {
    let hints = Arc::new(hints(call));
    let question = QueryKey::of(("survey", &hints, &surveyor.terms, surveyor.abridging));
    // It remembers the models of small files from one report to the next.
    let surveyor = memo.now(question, || surveyor);
    let overrides = Overrides::new(overrides);
    let mut inventory = Inventory {
        items: Items::with_capacity(tree.nodes.len()),
        memo,
        overrides,
        hints,
        surveyor,
        question,
        depth,
        opens_workbooks: call.api == Api::Csv,
        opens_xml: call.api == Api::Xml,
        nothing_overruled: Hashed::default(),
    };
    for (index, node) in tree.nodes.iter_enumerated() {
        if takes(node) && node.entry.kind == EntryKind::File {
            let input = || Input::new(node.entry.clone(), Codec::None);
            match tree.as_logged(input()) {
                Ok(input) => inventory.add(index, input),
                Err(role) => {
                    let item = inventory.item(index, input(), &node.entry.path, Vec::new());
                    inventory.items.push(Item { role, ..item });
                }
            }
        }
    }
    inventory.follow_usual_encoding();
    inventory.follow_usual_header();
    super::membership::adopt_notes(&mut inventory.items);
    super::membership::choose_sheets(&mut inventory.items);
    super::commits::follow(tree, &mut inventory.items, inventory.memo);
    inventory.items
}

/// How a sheet is written as text is known, and is not guessed.
fn of_sheet(users: Overrule) -> Overrule {
    Overrule {
        encoding: Some("utf-8".into()),
        delimiter: Some(sheets::DELIMITER),
        widths: None,
        quote: Some('"'),
        backslash_escapes: Some(false),
        ..users
    }
}

/// Zip files from Windows name their members in the machine's own encoding.
fn with_names_decoded(mut members: Vec<Input>) -> Vec<Input> {
    let names: Vec<&[u8]> =
        members.iter().filter_map(|input| input.member.as_ref()?.legacy_name.as_deref()).take(200).collect();
    if names.is_empty() {
        return members;
    }
    let encoding = guess_legacy(&names.join(&b'\n'), None, None).encoding;
    for member in members.iter_mut().filter_map(|input| input.member.as_mut()).map(Arc::make_mut) {
        if let Some(bytes) = &member.legacy_name {
            member.name = paths::normalise(&encoding.decode(bytes));
        }
    }
    members
}

/// The call's options, as evidence of how the files are written.
fn hints(call: &ReadCall) -> Hints {
    let option = |name| options::value(call, name);
    let byte = |text: &str| text.parse::<char>().ok().filter(char::is_ascii).map(|c| c as u8);
    let web_name = |name: &'_ str| {
        let names = [name, Charset::named(name).map_or("", Charset::name).trim_start_matches("x-")];
        names.into_iter().find_map(Encoding::for_label)
    };
    Hints {
        encoding: option("encoding").and_then(web_name),
        expected_names: crate::spark::schema_names(call),
        delimiter: options::separator(call)
            .map(String::from)
            .filter(|sep| !sep.is_empty() && !sep.contains(['\n', '\r'])),
        quote: option("quote").map(byte),
        comment: option("comment").and_then(byte),
        null: options::null_mark(call),
        ..Hints::default()
    }
}

impl Inventory<'_> {
    fn add(&mut self, node: NodeId, input: Input) {
        let entry = input.entry.clone();
        let member_path = input.member.as_ref().map(|_| input.path());
        let path = member_path.as_ref().unwrap_or(&entry.path);
        let headers = self.headers_of(node, &input, path);
        let is_pending = headers.is_none();
        let mut item = self.item(node, input, path, headers.unwrap_or_default());
        let mut members = None;
        item.role = match (NameSays::of(paths::name(path)), item.overrule.include) {
            _ if is_pending => Role::Unknown,
            (_, Some(false)) => Role::Excluded,
            _ if item.input.lens().is_some()
                && let Some(most) = self.limit_against(&item.input) =>
            {
                Role::Unreadable(RemoteProblem::OverLimit { most }.into())
            }
            // The log has said what it is, whatever its name and its first bytes.
            _ if item.input.lens().is_some() => match self.probe(&mut item, false) {
                role @ (Role::Unknown | Role::Unreadable(_)) => role,
                _ => Role::Table(Format::Stored(Api::Parquet)),
            },
            _ if item.input.is_sheet() => self.probe(&mut item, false),
            (NameSays::Marker, None) => Role::Marker,
            _ if item.input.entry.size == 0 => Role::Empty,
            (NameSays::Foreign(ForeignKind::Xml), None) if self.opens_xml => match self.limit_against(&item.input) {
                Some(most) => Role::Unreadable(RemoteProblem::OverLimit { most }.into()),
                None => Role::Foreign(ForeignKind::Xml),
            },
            (NameSays::Foreign(what), None) if !(self.opens_workbooks && what.may_hold_sheets()) => Role::Foreign(what),
            _ if let Some(most) = self.limit_against(&item.input) => {
                Role::Unreadable(RemoteProblem::OverLimit { most }.into())
            }
            (NameSays::Foreign(what), None) => match self.open_workbook(&mut item, &mut members) {
                role @ (Role::Unknown | Role::Workbook | Role::Unreadable(_)) => role,
                _ => {
                    item.survey = None;
                    Role::Foreign(what)
                }
            },
            (NameSays::Workbook, _) if !self.opens_workbooks => Role::Foreign(ForeignKind::Workbook),
            (NameSays::Workbook, _) => self.open_workbook(&mut item, &mut members),
            (NameSays::Archive(_), _) if item.input.member.is_some() => Role::Foreign(ForeignKind::NestedArchive),
            (NameSays::Archive(archive), _) => {
                let subject = item.input.subject(u64::MAX);
                let key = item.input.key_for(QueryKey::of("members"));
                members = self.memo.ask(subject, key, Urgency::Probe, || {
                    let input = item.input.clone();
                    move |job: &Job| archive.members(&input, job).map(with_names_decoded)
                });
                members
                    .clone()
                    .map_or(Role::Unknown, |members| members.map_or_else(Role::Unreadable, |_| Role::Archive))
            }
            (says, include) => match self.probe(&mut item, says == NameSays::MaybeNote && include.is_none()) {
                // Its content counts, whatever its name.
                Role::Foreign(what)
                    if self.opens_workbooks && (what.may_hold_sheets() || what == ForeignKind::Binary) =>
                {
                    Some(self.open_workbook(&mut item, &mut members))
                        .filter(|role| !matches!(role, Role::Foreign(_)))
                        .unwrap_or(Role::Foreign(what))
                }
                role => role,
            },
        };
        self.items.push(item);
        for member in members.and_then(Result::ok).iter().flat_map(|members| members.iter()) {
            let name = member.member.as_ref().map_or("", |member| &member.name);
            if member.is_sheet() || !name.rsplit('/').skip(1).any(is_scratch_folder) {
                self.add(node, member.clone());
            }
        }
    }

    fn item(&self, node: NodeId, input: Input, path: &str, headers: Vec<String>) -> Item {
        let users = self.overrides.of(path, &headers);
        let overrule = if input.is_sheet() { of_sheet(users) } else { users };
        let overrule = Some(overrule).filter(|own| *own != *self.nothing_overruled);
        let overrule = overrule.map_or_else(|| self.nothing_overruled.clone(), Hashed::from);
        Item { node, input, role: Role::Unknown, survey: None, xml: None, overrule, overruled_as: headers }
    }

    /// The headers of overrides that a file has: as it is guessed, or as those overrides would have it read. `None`
    /// until that is known.
    fn headers_of(&mut self, node: NodeId, input: &Input, path: &str) -> Option<Vec<String>> {
        let given = self.overrides.headers();
        let may_be_text = || {
            input.is_sheet()
                || matches!(NameSays::of(paths::name(path)), NameSays::Table | NameSays::MaybeNote | NameSays::Workbook)
        };
        let mut found = Vec::new();
        if given.is_empty() || !may_be_text() {
            return Some(found);
        }
        let depth = std::mem::replace(&mut self.depth, Depth::Heads);
        let mut is_known = true;
        let mut unfit = Vec::new();
        for tried in given.into_iter().map(Some).chain([None]) {
            let mut item = self.item(node, input.clone(), path, tried.map(String::from).into_iter().collect());
            is_known &= self.probe(&mut item, false) != Role::Unknown;
            // Next month's file may have no title, and must not lose its first rows instead.
            let skips_lines =
                item.overrule.title_lines.is_some_and(|lines| lines > 0) && item.overrule.header.is_none();
            if skips_lines && item.text().is_none_or(|text| text.first_row.is_empty() || text.starts_with_data()) {
                unfit.extend(tried);
            }
            let own = item.text().map(|text| self.overrides.headers_matching(&text.first_row)).unwrap_or_default();
            found.extend(own.into_iter().filter(|own| tried.is_none_or(|tried| tried == *own)).map(String::from));
        }
        self.depth = depth;
        found.retain(|header| !unfit.contains(&header.as_str()));
        is_known.then_some(found)
    }

    /// Counts a remote file against the limit, or answers the limit if it does not fit.
    fn limit_against(&mut self, input: &Input) -> Option<u64> {
        match &mut self.depth {
            _ if !input.entry.is_remote() || input.member.is_some() => None,
            Depth::Whole { left, most } if input.entry.size > *left => Some(*most),
            Depth::Whole { left, .. } => {
                *left -= input.entry.size;
                None
            }
            Depth::Heads => None,
        }
    }

    fn open_workbook(&mut self, item: &mut Item, members: &mut Option<Answer<Vec<Input>>>) -> Role {
        let as_text = self.probe(item, false);
        if matches!(as_text, Role::Unknown | Role::Unreadable(_)) {
            return as_text;
        }
        let input = &item.input;
        let overruled = item.overrule.given_encoding();
        let key = input.key_for(QueryKey::of(("sheets", overruled)));
        let answer = self.memo.ask(input.subject(u64::MAX), key, Urgency::Probe, || {
            let input = input.clone();
            move |job: &Job| {
                let encoding_of =
                    |text: &[u8], declared| overruled.unwrap_or_else(|| encoding::of_text(text, declared));
                Ok(sheets::of(&sheets::File { input: &input, job, encoding_of: &encoding_of })?.map(Arc::new))
            }
        });
        match answer {
            None => Role::Unknown,
            Some(Err(fault)) => Role::Unreadable(fault),
            Some(Ok(ref found)) if let Some(sheets) = &**found => {
                *members = Some(Ok(sheets.clone()));
                Role::Workbook
            }
            // Many systems give text or a web page the ending of a workbook.
            Some(Ok(_)) => match as_text {
                Role::Foreign(ForeignKind::WebPage | ForeignKind::Xml) => as_text,
                Role::Foreign(_) => Role::Foreign(ForeignKind::Workbook),
                Role::Table(_) if item.text().is_some_and(|text| text.width < 2) => {
                    Role::Foreign(ForeignKind::Workbook)
                }
                other => other,
            },
        }
    }

    fn probe(&mut self, item: &mut Item, may_be_note: bool) -> Role {
        let is_overruled = item.overrule != self.nothing_overruled;
        let question = if is_overruled { self.question.and(&item.overrule) } else { self.question };
        let mut ask = |input: &Input, head: Option<&Arc<Survey>>| {
            let (bytes, urgency) =
                if head.is_some() { (u64::MAX, Urgency::Scan) } else { (HEAD_BYTES, Urgency::Probe) };
            self.memo.ask(input.subject(bytes), input.key_for(question.and(head.is_some())), urgency, || {
                let input = input.clone();
                let surveyor = self.surveyor.clone();
                let head = head.cloned();
                let overruled = || {
                    let merges = input.sheet().into_iter().flat_map(|sheet| &sheet.merges).take(MOST_MERGES_OF_HEADER);
                    let (merges, overrule) = (merges.cloned().collect(), Overrule::clone(&item.overrule));
                    Arc::new(Hints { overrule, merges, ..Hints::clone(&self.hints) })
                };
                let hints = if is_overruled { overruled() } else { self.hints.clone() };
                move |job: &Job| match head {
                    Some(head) => surveyor.survey_file(&input, &hints, &head.probe, job),
                    None => surveyor.survey_head(&input, &hints, job),
                }
            })
        };
        let mut survey: Arc<Survey> = match ask(&item.input, None) {
            None => return Role::Unknown,
            Some(Err(fault)) => return Role::Unreadable(fault),
            Some(Ok(survey)) => survey,
        };
        item.input.codec = survey.probe.codec;
        if self.depth != Depth::Heads && matches!(survey.abridgement, Abridgement::Unfinished) {
            match ask(&item.input, Some(&survey)) {
                Some(Err(fault)) => return Role::Unreadable(fault),
                Some(Ok(finished)) => survey = finished,
                None => {}
            }
        }
        let role = match &survey.probe.content {
            _ if let Abridgement::Refused(fault) = &survey.abridgement => Role::Unreadable(fault.clone()),
            Content::Empty => Role::Empty,
            Content::Binary(kind) => Role::Foreign(*kind),
            Content::Stored(api) => Role::Table(Format::Stored(*api)),
            Content::SequenceFile => Role::Table(Format::SequenceFile),
            Content::Text(text) if text.json.is_some() => Role::Table(Format::Json),
            Content::Text(text) if may_be_note && (text.width < 2 || !text.is_even || text.is_prose()) => Role::Note,
            Content::Text(_) => Role::Table(Format::Delimited),
        };
        item.survey = Some(survey);
        role
    }
}
