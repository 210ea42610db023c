//! Where the two readings differ, summed up by cause. Every row is accounted for, so the balance adds up.

use std::collections::BTreeMap;

use typed_index_collections::TiVec;

use super::comparison::{Compare, Comparison, ROWS_OF_EVIDENCE, RowExample};
use super::judge::{Cause, Judge};
use super::judge_builder::Judges;
use crate::dataset::{Dataset, FilePlan, Role};
use crate::meant::{Form, JsonShape};
use crate::model::{EXAMPLES, Fault, FileId, Hashed, ItemId, NodeId, Settings};
use crate::source::{ByRevision, Question, Shortcut};
use crate::spark::{Fate, InputFile, Span};
use crate::work::{Answer, Memo, QueryKey};

/// What one cause does to the whole folder.
#[derive(Default)]
pub struct Harm {
    pub lost: u64,
    pub invented: u64,
    pub damaged: u64,
    pub noticed: u64,
    /// Ascending.
    pub nodes: Vec<NodeId>,
    /// Each with its item.
    pub examples: Vec<(ItemId, RowExample)>,
}

#[derive(Default)]
pub struct Differences {
    pub causes: BTreeMap<Cause, Harm>,
    /// Rows in the files, as meant.
    pub in_files: u64,
    /// Rows that arrive with a wrong value, each counted once.
    pub damaged: u64,
    /// Rows that arrive unharmed from a file that lacks a column.
    pub incomplete: u64,
    /// What kept a file from being compared.
    pub unchecked: Option<Fault>,
    judges: TiVec<FileId, Option<Hashed<Judge>>>,
}

/// A file that Spark reads.
struct Arrival {
    /// Index into the prediction's files.
    listed: u32,
    times: u32,
    /// The rows that the comparison accounts for, once that is known.
    explained: Option<i64>,
}

impl Differences {
    pub fn combine(data: &Dataset, memo: &mut Memo) -> Self {
        let mut all = Self::default();
        let prediction = &data.spark.prediction;
        let mut read: ByRevision<Arrival> =
            ByRevision::with_capacity_and_hasher(prediction.files.len(), Default::default());
        let revisions = (0..).zip(&prediction.files).map(|(listed, file)| (listed, file.input.entry.revision));
        for (listed, revision) in revisions.filter(|(_, revision)| prediction.fates.get(revision) == Some(&Fate::Read))
        {
            read.entry(revision).or_insert(Arrival { listed, times: 0, explained: Some(0) }).times += 1;
        }
        all.judges = vec![None; data.meant.files.len()].into();
        let is_about_plan = |key: &str| key.starts_with("spark.sql.files.m") || key.ends_with("openCostInBytes");
        let conf: Settings = data.call.conf.iter().filter(|(key, _)| !is_about_plan(key)).collect();
        let question = QueryKey::of(("comparison", data.call.version, &data.call.options, conf, &prediction.columns));
        let mut judges = Judges::new(data);

        for (index, file) in data.meant.files.iter_enumerated() {
            let (item, Some(facts)) = (&data.items[file.item], &file.facts) else {
                read.entry(data.items[file.item].input.entry.revision).and_modify(|arrival| arrival.explained = None);
                continue;
            };
            all.in_files += facts.rows;
            let entry = &item.input.entry;
            let Some(arrival) = read.get_mut(&entry.revision) else {
                data.why_unread(item.node).inspect(|&cause| all.harm(cause, item.node).lost += facts.rows);
                continue;
            };
            let listed = &prediction.files[arrival.listed as usize];
            let is_wrapped = matches!(file.layout.form, Form::Json(JsonShape::Wrapped(_)));
            let is_in_workbook =
                data.item_of(item.node).is_some_and(|whole| matches!(data.items[whole].role, Role::Workbook));
            let whole_cause = data.is_left_packed(file.item, listed).then_some(if is_in_workbook {
                Cause::ForeignFile
            } else {
                Cause::Compression
            });
            let whole_cause =
                whole_cause.or(data.file_cause(file).filter(|&cause| cause == Cause::JsonShape && is_wrapped));
            let gain =
                if let Some(cause) = whole_cause.or(data.is_hidden_member(file.item).then_some(Cause::HiddenFile)) {
                    all.harm(cause, item.node).lost += facts.rows;
                    Some(0)
                } else if item.input.lens().is_some() {
                    // Spark reads it through the same log, or else has rows that the log has deleted.
                    Some(facts.rows.into())
                } else if file.layout.form.is_typed()
                    && data.needs_no_comparison(file, listed)
                    && judges.folder_flaw(file, listed).is_none()
                {
                    Some(facts.rows.into())
                } else {
                    // Until every file is profiled, the columns and their spellings can still change.
                    let judge = data.meant.is_complete.then(|| judges.of(index, listed)).flatten();
                    let answer = judge.as_ref().and_then(|judge| {
                        ask_comparison(data, file, listed, arrival.times, judge, question.and(judge), memo)
                    });
                    all.judges[index] = judge;
                    if let Some(Err(fault)) = &answer {
                        all.unchecked.get_or_insert_with(|| fault.clone().in_file(item.input.path()));
                    }
                    answer.map(|answer| {
                        answer.map_or(facts.rows.into(), |comparison| {
                            if data.headers.lacks_column(file.item) {
                                let lost: u64 = comparison.causes.values().map(|tally| tally.lost).sum();
                                all.incomplete += facts.rows.saturating_sub(lost + comparison.damaged);
                            }
                            all.add(&comparison, item.node, file.item) + i128::from(facts.rows)
                        })
                    })
                };
            arrival.explained = arrival.explained.zip(gain).map(|(sum, gain)| sum.saturating_add(gain as i64));
        }
        if data.spark.error().is_none() {
            all.settle_rest(data, &read);
        }
        for harm in all.causes.values_mut() {
            harm.nodes.sort_unstable();
            harm.nodes.dedup();
        }
        all
    }

    /// Whatever Spark gets from a file beyond what the comparison explains.
    fn settle_rest(&mut self, data: &Dataset, read: &ByRevision<Arrival>) {
        for (index, listed) in (0..).zip(&data.spark.prediction.files) {
            let entry = &listed.input.entry;
            let Some(arrival) = read.get(&entry.revision).filter(|arrival| arrival.listed == index) else { continue };
            let times = u64::from(arrival.times);
            let (Some(rows), Some(explained)) = (data.spark.file_rows(entry), arrival.explained.map(i128::from)) else {
                continue;
            };
            if !data.has_meant_table() {
                self.in_files += rows / times;
            }
            let rest = i128::from(rows) - if data.has_meant_table() { explained } else { (rows / times).into() };
            if rest == 0 {
                continue;
            }
            let node = data.tree.node_of(entry);
            let file = data.meant_file_of(entry);
            let item = node.and_then(|node| data.item_of(node));
            let cause = match (item.map(|item| &data.items[item].role), file) {
                (Some(Role::Unknown), _) => continue,
                (_, Some(file)) if file.is_partly_checked() => continue,
                (Some(Role::Stale(_)), _) => Cause::Stale,
                _ if times > 1 => Cause::Duplicate,
                _ if rest > 0 && item.is_some_and(|item| data.items[item].input.lens().is_some()) => Cause::Stale,
                _ if item.is_some_and(|item| data.is_left_packed(item, listed)) => Cause::Compression,
                (Some(Role::Unreadable(_)), _) => Cause::Unreadable,
                (_, None) | (Some(Role::Workbook), _) => Cause::ForeignFile,
                (_, Some(file))
                    if data.spark.file_fault(entry).is_some()
                        || file.facts.as_ref().is_some_and(|facts| facts.fault.is_some()) =>
                {
                    Cause::Unreadable
                }
                (_, Some(file)) => data.file_cause(file).unwrap_or(Cause::Unexplained),
            };
            let harm = self.causes.entry(cause).or_default();
            harm.nodes.extend(node);
            *(if rest > 0 { &mut harm.invented } else { &mut harm.lost }) += rest.unsigned_abs() as u64;
        }
    }

    fn harm(&mut self, cause: Cause, node: NodeId) -> &mut Harm {
        let harm = self.causes.entry(cause).or_default();
        harm.nodes.push(node);
        harm
    }

    /// Answers the rows invented less those lost.
    fn add(&mut self, comparison: &Comparison, node: NodeId, item: ItemId) -> i128 {
        self.damaged += comparison.damaged;
        let mut gain = 0;
        for (&cause, tally) in &comparison.causes {
            let harm = self.harm(cause, node);
            harm.lost += tally.lost;
            harm.invented += tally.invented;
            harm.damaged += tally.damaged;
            harm.noticed += tally.noticed;
            let room = EXAMPLES - harm.examples.len();
            harm.examples.extend(tally.examples.iter().take(room).map(|example| (item, example.clone())));
            gain += i128::from(tally.invented) - i128::from(tally.lost);
        }
        gain
    }

    pub fn judge_of(&self, file: FileId) -> Option<&Judge> {
        self.judges.get(file)?.as_deref()
    }

    pub fn lost(&self) -> u64 {
        self.causes.values().map(|harm| harm.lost).sum()
    }

    pub fn invented(&self) -> u64 {
        self.causes.values().map(|harm| harm.invented).sum()
    }
}

fn ask_comparison(
    data: &Dataset,
    file: &FilePlan,
    listed: &InputFile,
    times: u32,
    judge: &Hashed<Judge>,
    question: QueryKey,
    memo: &mut Memo,
) -> Option<Answer<Comparison>> {
    let item = &data.items[file.item];
    let reader = data.spark.prediction.reader.as_ref()?;
    let facts = file.facts.as_ref()?;
    let whole = Span { open_failure: listed.open_failure.clone(), ..Span::whole(listed.input.clone()) };
    let shortcut = whole.shortcut(item.shortcut(&listed.input, data.call.api));
    let shortcut = if item.input.member.is_some() { Shortcut::None } else { shortcut };
    let is_ruined = judge.file_cause == Some(Cause::Encoding)
        || (judge.file_cause == Some(Cause::Delimiter) && !facts.seen.has_line_breaks);
    let is_read_in_full =
        facts.fault.is_none() && data.spark.file_fault(&listed.input.entry).is_none() && item.input.member.is_none();
    let ruined_rows = match data.spark.file_rows(&listed.input.entry) {
        _ if !(is_ruined && is_read_in_full && facts.rows > ROWS_OF_EVIDENCE) => None,
        None if memo.wants_more() => return None,
        rows => rows.map(|rows| rows / u64::from(times)),
    };
    let of_this_file = listed.input.key_for(item.input.key_for(question.and((&listed.folder_values, ruined_rows))));
    shortcut.ask(memo, &Question { of_this_file, ..item.input.question(question) }, || Compare {
        judge: judge.clone(),
        reader: reader.clone(),
        listed: listed.clone(),
        input: item.input.clone(),
        facts: facts.clone(),
        cutting: item.cutting(),
        ruined_rows,
        only_drops_columns: data.keeps_stored_values(file, true),
    })
}
