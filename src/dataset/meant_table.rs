//! The table as meant: which files belong to it, how each is read, and where its cells go.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Item, Role, Tree};
use crate::meant::{self, Alignment, Candidate, Form, Layout, Source};
use crate::model::{Api, Fault, ReadCall};
use crate::scan::MeantFacts;
use crate::spark::{self, options};
use crate::work::{Facet, Job, Memo, Urgency};

pub struct MeantFile {
    /// Index into the inventory.
    pub item: usize,
    pub layout: Arc<Layout>,
    pub folder_pairs: Arc<[(String, Option<String>)]>,
    /// None until the whole file is read.
    pub facts: Option<Arc<MeantFacts>>,
}

#[derive(Default)]
pub struct MeantTable {
    pub files: Vec<MeantFile>,
    pub alignment: Alignment,
    /// The number of each file's first row, and then the total; it stops at the first file that is not counted.
    pub row_starts: Vec<u64>,
    /// Whether every file is looked at and counted.
    pub is_complete: bool,
}

impl MeantTable {
    /// Unless `in_full`, the layouts are settled and no rows are read.
    pub fn combine(tree: &Tree, items: &[Item], call: &ReadCall, in_full: bool, memo: &mut Memo) -> Self {
        let has_tables = items.iter().any(|item| item.role == Role::Table(Api::Csv));
        let belongs = |item: &Item| {
            item.role == Role::Table(call.api) || (call.api == Api::Csv && item.role == Role::Note && !has_tables)
        };
        let members: Vec<(usize, &Item)> =
            items.iter().enumerate().filter(|(_, item)| call.api != Api::SequenceFile && belongs(item)).collect();
        let schema = spark::schema_names(call);
        let layouts = layouts(&members, call, &schema);

        let (mut questions, mut pairs) = (HashMap::new(), HashMap::new());
        let mut files = Vec::with_capacity(members.len());
        for ((index, item), layout) in members.into_iter().zip(layouts) {
            let question = *questions.entry(Arc::as_ptr(&layout)).or_insert_with(|| Facet::of(("meant rows", &layout)));
            let ask = || {
                memo.ask(item.input.subject(u64::MAX), item.input.facet(question), Urgency::Scan, || {
                    let (input, layout) = (item.input.clone(), layout.clone());
                    move |job: &Job| MeantFacts::read(&input, &layout, job)
                })
            };
            let failed = |fault: Fault| Arc::new(MeantFacts { fault: Some(fault), ..MeantFacts::default() });
            let facts = (in_full && item.text().is_none_or(|text| text.is_settled))
                .then(ask)
                .flatten()
                .map(|facts| facts.unwrap_or_else(failed));
            let node = &tree.nodes[item.node];
            let folder_pairs = match &item.input.member {
                Some(member) => meant::folder_pairs(&format!("{}/{}", node.path_below_root(), member.name)).collect(),
                None => Arc::clone(
                    pairs.entry(node.parent).or_insert_with(|| meant::folder_pairs(node.path_below_root()).collect()),
                ),
            };
            files.push(MeantFile { item: index, layout, folder_pairs, facts });
        }

        let sources: Vec<Source> = files.iter().map(|file| file.source(items)).collect();
        let alignment = Alignment::of(&sources, &schema);
        let row_starts = running_totals(files.iter().map(|file| file.facts.as_ref().map(|facts| facts.rows)));
        let is_complete = row_starts.len() > files.len() && items.iter().all(|item| item.role != Role::Unknown);
        Self { files, alignment, row_starts, is_complete }
    }

    /// Whether the files with most of the bytes have headers. Taken as so until they have been looked at.
    pub fn has_headers(&self, items: &[Item]) -> bool {
        let bytes = |with: bool| -> u64 {
            self.files
                .iter()
                .filter(|file| file.layout.header.is_some() == with)
                .map(|file| items[file.item].input.entry.size)
                .sum()
        };
        bytes(true) >= bytes(false)
    }

    pub fn rows(&self) -> Option<u64> {
        self.row_starts.last().copied().filter(|_| self.is_complete)
    }
}

fn layouts(members: &[(usize, &Item)], call: &ReadCall, schema: &[String]) -> Vec<Arc<Layout>> {
    if call.api == Api::Csv {
        let candidates = members.iter().filter_map(|(_, item)| {
            Some(Candidate { text: item.text()?, size: item.input.entry.size, overruled: item.overrule.header })
        });
        let declared = options::value(call, "header").map(|value| value.eq_ignore_ascii_case("true"));
        return meant::settle_layouts(&candidates.collect::<Vec<_>>(), declared, schema);
    }
    let mut shared = HashMap::new();
    let layout = |(_, item): &(usize, &Item)| {
        let json = item.text().and_then(|text| Some((Form::Json(text.json.clone()?), text.guess.encoding)));
        let key = json.unwrap_or((Form::Stored { is_orc: call.api == Api::Orc }, encoding_rs::UTF_8));
        Arc::clone(
            shared.entry(key).or_insert_with_key(|(form, encoding)| Arc::new(Layout::of_form(form.clone(), encoding))),
        )
    };
    members.iter().map(layout).collect()
}

impl MeantFile {
    pub fn source<'a>(&'a self, items: &'a [Item]) -> Source<'a> {
        Source {
            header: self
                .layout
                .header
                .as_deref()
                .or(self.facts.as_ref().and_then(|facts| Some(&facts.keys.as_ref()?.names[..]))),
            kinds: self.facts.as_ref().and_then(|facts| facts.kinds.as_deref()),
            width: self.layout.width,
            profiles: self.facts.as_ref().map_or(&[], |facts| &facts.profiles),
            rows: self.facts.as_ref().map_or(0, |facts| facts.rows),
            folder_pairs: &self.folder_pairs,
            overrule: &items[self.item].overrule,
        }
    }
}

/// Zero, then the sum after each count, up to the first that is missing.
pub(super) fn running_totals(counts: impl Iterator<Item = Option<u64>>) -> Vec<u64> {
    let totals = counts.scan(0, |total, count| {
        *total += count?;
        Some(*total)
    });
    std::iter::once(0).chain(totals).collect()
}
