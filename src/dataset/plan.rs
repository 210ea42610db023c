//! The plan of a table: which files belong to it, how each is read, and where its cells go. The table as meant, the
//! copy and the script all follow it.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;
use typed_index_collections::TiVec;

use super::{FilePlan, Item, Items, Role, steps};
use crate::dataset::Dataset;
use crate::meant::{
    self, Alignment, Candidate, Decision, FileColumns, Form, Format, Layout, Steps, Text, TextReason, Wishes,
};
use crate::model::{Api, Encoding, Family, Fault, FileId, Hashed, ItemId, ReadCall};
use crate::scan::fastpath::Abridgement;
use crate::scan::{GatherFacts, MeantFacts, TableRows, second_look};
use crate::source::Shortcut;
use crate::spark::{self, options};
use crate::work::{Job, Memo, QueryKey, Urgency};

pub struct MixedDuration {
    pub path: String,
    /// Only a duration that is a column itself is brought to the finest unit.
    pub is_nested: bool,
    /// Units are given by the decimal places of a second.
    pub finest: u8,
    pub coarser: Vec<(ItemId, u8)>,
}

#[derive(Default)]
pub struct TablePlan {
    pub files: TiVec<FileId, FilePlan>,
    pub alignment: Alignment,
    /// The number of each file's first row, and then the total; it stops at the first file that is not counted.
    pub row_starts: Vec<u64>,
    /// Whether every file is looked at and counted.
    pub is_complete: bool,
    /// Each file's item once more, as a search through these is far quicker than one through the files.
    items: Vec<ItemId>,
}

impl TablePlan {
    /// Unless `in_full`, the layouts are settled and no rows are read.
    pub fn combine(data: &Dataset, in_full: bool, memo: &mut Memo) -> Self {
        let has_tables = data.items.iter().any(|item| item.role == Role::Table(Format::Delimited));
        let api = data.call.api;
        let belongs =
            |item: &Item| item.role.is_table_for(api) || (api == Api::Csv && item.role == Role::Note && !has_tables);
        let members = data.items.iter_enumerated().filter(|(_, item)| api != Api::SequenceFile && belongs(item));
        let mut table =
            Self::of(data, &members.map(|(index, item)| (index, item.text())).collect::<Vec<_>>(), in_full, memo);
        if let Some(snapshot) = data.tree.snapshot().filter(|_| table.files.is_empty()) {
            let columns = snapshot.schema.fields();
            table.alignment = Alignment { text_reasons: vec![None; columns.len()], columns, ..Alignment::default() };
        }
        table
    }

    /// The same with its files cut as the steps that pass `is_taken` say; `None` if that changes none.
    pub(super) fn recut(&self, data: &Dataset, is_taken: impl Fn(&str) -> bool, memo: &mut Memo) -> Option<Self> {
        let may_change = |text: &Hashed<Text>| !std::ptr::eq(text.tidiest(), &**text);
        self.files.iter().flat_map(|file| &file.text).find(|text| may_change(text))?;
        let members: Vec<Member> = self.files.iter().map(|file| (file.item, steps::recut(file, &is_taken))).collect();
        Some(Self::of(data, &members, true, memo))
    }

    /// `members` are in the order of their items.
    pub(super) fn of(data: &Dataset, members: &[Member], in_full: bool, memo: &mut Memo) -> Self {
        let Dataset { tree, items, call, .. } = data;
        let no_steps = Hashed::<Steps>::default();
        let wishes = wishes_of(call);
        let layouts = layouts(members, items, call, &wishes.schema);

        let mut pairs = HashMap::default();
        let mut files: TiVec<FileId, FilePlan> = TiVec::with_capacity(members.len());
        for (&(index, text), (layout, has_header)) in members.iter().zip(layouts) {
            let item = &items[index];
            let facts = in_full.then(|| ask_facts(item, text == item.text(), &layout, memo)).flatten();
            let node = &tree.nodes[item.node];
            let pairs_in = |path: &str| Hashed::from(meant::folder_pairs(path).collect::<Vec<_>>());
            let folder_pairs = match &item.input.member {
                // The log gives these values, and the names of the folders need not.
                _ if item.input.lens().is_some() => Hashed::default(),
                Some(member) => pairs_in(&format!("{}/{}", tree.path_with_keys(node), member.name)),
                None => {
                    // Files that the call names one by one have no parent, wherever they lie.
                    let folder = (node.parent, node.entry.folder_path().filter(|_| node.parent.is_none()));
                    pairs.entry(folder).or_insert_with(|| pairs_in(&tree.path_with_keys(node))).clone()
                }
            };
            let (text, steps) = (text.cloned(), no_steps.clone());
            files.push(FilePlan { item: index, text, has_header, layout, folder_pairs, steps, facts, digest: None });
        }

        super::copies::ask_digests(&mut files.raw, items, memo);
        let table = Self::of_files(files, items, &wishes);
        if table.is_complete && table.alignment.text_reasons.contains(&Some(TextReason::StoredTypesDiffer)) {
            return Self::of_files(table.with_stored_values(items, memo), items, &wishes);
        }
        table
    }

    /// Its files with a look at the values of each column whose stored types differ.
    fn with_stored_values(mut self, items: &Items, memo: &mut Memo) -> TiVec<FileId, FilePlan> {
        let differs = |column: &Option<usize>| {
            column.is_some_and(|column| self.alignment.text_reasons[column] == Some(TextReason::StoredTypesDiffer))
        };
        for (file, placement) in self.files.iter_mut().zip(&self.alignment.placements) {
            let Some(facts) = file.facts.clone().filter(|facts| facts.fault.is_none()) else { continue };
            let Some(kinds) = facts.kinds.clone() else { continue };
            let wanted: Vec<usize> =
                (0..placement.columns.len()).filter(|&at| differs(&placement.columns[at])).collect();
            let input = &items[file.item].input;
            let key = input.key_for(QueryKey::of(("stored values", &wanted)));
            let answer = memo.ask(input.subject(u64::MAX), key, Urgency::Scan, || {
                let (input, layout) = (input.clone(), file.layout.clone());
                move |job: &Job| {
                    let stored_values = second_look::at_stored_values(&input, &layout, &kinds, &wanted, job)?;
                    Ok(MeantFacts { stored_values, ..MeantFacts::clone(&facts) })
                }
            });
            file.facts = answer.map(|facts| facts.unwrap_or_else(failed));
        }
        self.files
    }

    pub(super) fn of_files(files: TiVec<FileId, FilePlan>, items: &Items, wishes: &Wishes) -> Self {
        let alignment = align(&files.raw, items, wishes);
        let row_starts = running_totals(files.iter().map(|file| file.facts.as_ref().map(|facts| facts.rows)));
        let is_complete = row_starts.len() > files.len() && items.iter().all(|item| item.role != Role::Unknown);
        Self { items: files.iter().map(|file| file.item).collect(), files, alignment, row_starts, is_complete }
    }

    /// Whether the files with most of the bytes have headers. Taken as so until they have been looked at.
    pub fn has_headers(&self, items: &Items) -> bool {
        let bytes = |with: bool| -> u64 {
            self.files
                .iter()
                .filter(|file| file.layout.header.is_some() == with)
                .map(|file| items[file.item].input.entry.size)
                .sum()
        };
        bytes(true) >= bytes(false)
    }

    /// The durations that files count in different units, by their paths, each with the files that are not in its finest.
    pub fn mixed_durations(&self) -> Vec<MixedDuration> {
        let mut by_path: BTreeMap<(usize, &str), Vec<(ItemId, u8)>> = BTreeMap::new();
        for (file, placement) in self.files.iter().zip(&self.alignment.placements) {
            for unit in file.facts.iter().flat_map(|facts| &facts.duration_units) {
                let Some(&Some(column)) = placement.columns.get(unit.position) else { continue };
                by_path.entry((column, &unit.inside)).or_default().push((file.item, unit.places));
            }
        }
        let mixed = |((column, inside), mut files): ((usize, &str), Vec<(ItemId, u8)>)| {
            let finest = files.iter().map(|(_, places)| *places).max()?;
            files.retain(|(_, places)| *places != finest);
            let path = format!("{}{inside}", self.alignment.columns[column].name);
            (!files.is_empty()).then_some(MixedDuration { path, is_nested: !inside.is_empty(), finest, coarser: files })
        };
        by_path.into_iter().filter_map(mixed).collect()
    }

    pub fn has_dates(&self) -> bool {
        self.alignment.columns.iter().any(|column| matches!(Family::of(&column.kind), Family::Date | Family::Timestamp))
    }

    /// By column: the currency signs that a recipe drops.
    pub fn currencies(&self) -> BTreeMap<usize, BTreeSet<&String>> {
        let mut all: BTreeMap<usize, BTreeSet<&String>> = BTreeMap::new();
        for (file, placement) in self.files.iter().zip(&self.alignment.placements) {
            for (column, tally) in placement.columns.iter().zip(file.facts.iter().flat_map(|facts| &facts.tallies)) {
                column.inspect(|&column| all.entry(column).or_default().extend(&tally.currencies));
            }
        }
        all
    }

    /// Its files that pass `test`, less any that ends in a fault.
    pub(super) fn readable_files(&self, items: &Items, test: impl Fn(ItemId) -> bool) -> Vec<(ItemId, TableRows)> {
        let mut all = Vec::new();
        let columns = Hashed::from(self.alignment.columns.clone());
        for (file, placement) in self.files.iter().zip(&self.alignment.placements).filter(|(file, _)| test(file.item)) {
            let Some(facts) = file.facts.clone().filter(|facts| facts.fault.is_none()) else { continue };
            let rows = TableRows {
                input: items[file.item].input_under(&file.steps),
                layout: file.layout.clone(),
                steps: file.steps.clone(),
                facts,
                columns: columns.clone(),
                placement: placement.clone(),
                folder_pairs: file.folder_pairs.clone(),
                allows_stretches: items[file.item].allows_stretches(),
            };
            all.push((file.item, rows));
        }
        all
    }

    pub fn items_where(&self, test: impl Fn(&FilePlan) -> bool) -> Vec<ItemId> {
        self.files.iter().filter(|file| test(file)).map(|file| file.item).collect()
    }

    pub fn file_of(&self, item: ItemId) -> Option<FileId> {
        self.file_from(item).filter(|&file| self.files[file].item == item)
    }

    /// The first file that is this item or a later one.
    pub(super) fn file_from(&self, item: ItemId) -> Option<FileId> {
        Some(self.items.partition_point(|&own| own < item)).filter(|&at| at < self.files.len()).map(FileId::from)
    }

    pub fn rows(&self) -> Option<u64> {
        self.row_starts.last().copied().filter(|_| self.is_complete)
    }
}

/// The fast path has seen a file only as it was first guessed.
fn ask_facts(item: &Item, is_as_guessed: bool, layout: &Hashed<Layout>, memo: &mut Memo) -> Option<Arc<MeantFacts>> {
    let shortcut = match item.abridgement() {
        _ if !is_as_guessed => Shortcut::None,
        Abridgement::Unfinished => Shortcut::Pending,
        Abridgement::Lookalike(lookalike) if layout.header.is_some() => return Some(lookalike.facts.clone()),
        Abridgement::Abridged { lines, .. } => Shortcut::Abridged(lines.clone()),
        Abridgement::Sound => Shortcut::Sound,
        _ => Shortcut::None,
    };
    let pass = || GatherFacts { input: item.input.clone(), layout: layout.clone() };
    let answer = shortcut.ask(memo, &item.input.question(QueryKey::of(("meant rows", layout))), pass);
    answer.map(|facts| facts.unwrap_or_else(failed))
}

fn failed(fault: Fault) -> Arc<MeantFacts> {
    Arc::new(MeantFacts { fault: Some(fault), ..MeantFacts::default() })
}

/// What the call's date patterns say, which counts only where no date does.
fn day_comes_first(call: &ReadCall) -> Option<bool> {
    options::date_patterns(call).find_map(|pattern| match pattern.chars().next()?.to_ascii_lowercase() {
        'd' => Some(true),
        'm' => Some(false),
        _ => None,
    })
}

pub(super) fn wishes_of(call: &ReadCall) -> Wishes {
    Wishes { schema: spark::schema_names(call), day_first: day_comes_first(call), ..Wishes::default() }
}

/// A file of a table, with the guesses that its layout is to follow.
pub(super) type Member<'a> = (ItemId, Option<&'a Hashed<Text>>);

/// Files that share all that bears on their columns are aligned as one.
fn align(files: &[FilePlan], items: &Items, wishes: &Wishes) -> Alignment {
    let (firsts, kinds) = group_by_key(files, |file| {
        let own = file.facts.as_ref().map(|facts| {
            (
                &facts.profiles,
                &facts.keys,
                &facts.kinds,
                &facts.stored_values,
                &facts.duration_units,
                facts.text_spelling(),
            )
        });
        let item = &items[file.item];
        let sheet = item.input.sheet().map(|sheet| &sheet.stored_fractions);
        (&file.layout, &file.steps, own, &file.folder_pairs, &item.overrule, sheet)
    });
    let mut sources: Vec<FileColumns> =
        firsts.iter().map(|&first| FileColumns { rows: 0, ..files[first].source(items) }).collect();
    // Such files take the names of the others, or of the call's schema, by position.
    if !wishes.schema.is_empty() || firsts.iter().any(|&first| !files[first].has_no_names()) {
        for (source, _) in sources.iter_mut().zip(&firsts).filter(|(_, first)| files[**first].has_no_names()) {
            source.width = source.header.take().map_or(0, <[_]>::len);
        }
    }
    for (file, &kind) in files.iter().zip(&kinds) {
        sources[kind].rows += file.facts.as_ref().map_or(0, |facts| facts.rows);
    }
    let alignment = Alignment::of(&sources, wishes);
    Alignment {
        placements: kinds.into_iter().map(|kind| alignment.placements.raw[kind].clone()).collect(),
        ..alignment
    }
}

/// Numbers the different keys. Answers the first item of each, and each item's number.
fn group_by_key<'a, T, K: Eq + Hash>(items: &'a [T], key: impl Fn(&'a T) -> K) -> (Vec<usize>, Vec<usize>) {
    let mut numbers = HashMap::default();
    let mut firsts = Vec::new();
    let number = |(index, item)| {
        *numbers.entry(key(item)).or_insert_with(|| {
            firsts.push(index);
            firsts.len() - 1
        })
    };
    let kinds = items.iter().enumerate().map(number).collect();
    (firsts, kinds)
}

fn layouts(
    members: &[Member],
    items: &Items,
    call: &ReadCall,
    schema: &[String],
) -> Vec<(Hashed<Layout>, Decision<bool>)> {
    if call.api == Api::Csv {
        let (firsts, kinds) = group_by_key(members, |&(item, text)| (text, items[item].overrule.header));
        let candidate = |&first: &usize| {
            let (item, text) = members[first];
            Some(Candidate { text: text?, files: 0, size: 0, overruled: items[item].overrule.header })
        };
        let mut candidates: Vec<Candidate> = firsts.iter().filter_map(candidate).collect();
        for (&(item, _), &kind) in members.iter().zip(&kinds) {
            candidates[kind].files += 1;
            candidates[kind].size += items[item].input.entry.size;
        }
        let declared = options::is_true(call, "header");
        let layouts = meant::settle_layouts(&candidates, declared, schema);
        return kinds.into_iter().map(|kind| layouts[kind].clone()).collect();
    }
    let mut shared = HashMap::default();
    let layout = |&(item, _): &Member| {
        let new = |(form, encoding): &(Form, Encoding)| Hashed::from(Layout::of_form(form.clone(), *encoding));
        (Hashed::clone(shared.entry(form_of(&items[item])).or_insert_with_key(new)), Decision::by_itself(false))
    };
    members.iter().map(layout).collect()
}

/// For a file that names its columns itself.
fn form_of(item: &Item) -> (Form, Encoding) {
    if let Some(xml) = &item.xml {
        return (Form::Xml(xml.form.clone()), xml.outline.encoding);
    }
    let json = item.text().and_then(|text| Some((Form::Json(text.json.clone()?), text.guess.encoding)));
    let api = if let Role::Table(Format::Stored(api)) = item.role { api } else { Api::Parquet };
    json.unwrap_or((Form::Stored(api), Encoding::UTF_8))
}

/// Those of such a file that is not in the table.
pub(super) fn facts_under_own_names(item: &Item, memo: &mut Memo) -> Option<Arc<MeantFacts>> {
    let (form, encoding) = form_of(item);
    let layout = Hashed::from(Layout::of_form(form, encoding));
    ask_facts(item, true, &layout, memo)
}

/// Zero, then the sum after each count, up to the first that is missing.
pub(super) fn running_totals(counts: impl Iterator<Item = Option<u64>>) -> Vec<u64> {
    let totals = counts.scan(0, |total, count| {
        *total += count?;
        Some(*total)
    });
    std::iter::once(0).chain(totals).collect()
}
