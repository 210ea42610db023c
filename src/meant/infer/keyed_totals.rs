//! Totals that stand anywhere, and sum up the rows with their key: `North,Total,tea` sums up each `North,…,tea`.
//! One with no key sums up the whole file. It takes two passes: one to meet the labels, and one to add up.

use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;

use super::asides::Aside;
use super::total_words::is_total_label;
use super::totals::{Setting, Sums};
use super::weights::{total, weigh, when};
use crate::meant::amounts::amounts;
use crate::model::{AsideKind, Cells};

const MOST_SUSPECTS: usize = 100_000;
const MOST_PATTERNS: usize = 16;
/// So many totals with one label prove one more that has a single row.
const MOST_WITNESSES: usize = 3;

/// The rows that have their label in one position, and their keys in the same others.
struct Pattern {
    label: usize,
    keys: Vec<usize>,
    suspects: Vec<(u64, Cells)>,
    groups: HashMap<Vec<String>, Group>,
}

/// The rows with one key.
struct Group {
    sums: Sums,
    lines: Range<u64>,
}

#[derive(Default)]
pub struct KeyedTotals {
    patterns: Vec<Pattern>,
    suspects: usize,
}

impl KeyedTotals {
    /// In the first pass, for each row.
    pub fn meet(&mut self, row: &Cells, line: u64) {
        let Some(label) = row.iter().position(|cell| cell.is_some_and(is_total_label)) else { return };
        let cells = trimmed(row);
        let is_amount = |at: &usize| amounts(cells[*at]) != [None, None];
        // A number to the left of a word, such as a district, is a part of the key.
        let last_word = (0..cells.len()).rfind(|at| !cells[*at].is_empty() && !is_amount(at)).unwrap_or(label);
        let last_amount = (0..cells.len()).rfind(is_amount);
        let is_key = |at: &usize| {
            !cells[*at].is_empty() && (!is_amount(at) || (*at < last_word && last_amount > Some(last_word)))
        };
        let keys: Vec<usize> = (0..cells.len()).filter(|at| *at != label && is_key(at)).collect();
        if last_amount.is_some() {
            // A total of several counties may stand under the name of one.
            let narrow: Vec<usize> = keys.iter().copied().filter(|at| *at > label).collect();
            let other = (narrow != keys && !narrow.is_empty()).then_some(narrow);
            [keys].into_iter().chain(other).for_each(|keys| self.suspect(row, line, label, keys));
        }
    }

    fn suspect(&mut self, row: &Cells, line: u64, label: usize, keys: Vec<usize>) {
        let known = self.patterns.iter().position(|own| own.label == label && own.keys == keys);
        if self.suspects == MOST_SUSPECTS || (known.is_none() && self.patterns.len() == MOST_PATTERNS) {
            return;
        }
        let at = known.unwrap_or_else(|| {
            self.patterns.push(Pattern { label, keys, suspects: Vec::new(), groups: HashMap::default() });
            self.patterns.len() - 1
        });
        let pattern = &mut self.patterns[at];
        let group = || Group { sums: Sums::of_width(row.len()), lines: 0..0 };
        pattern.groups.entry(pattern.key_of(&trimmed(row))).or_insert_with(group);
        pattern.suspects.push((line, row.clone()));
        self.suspects += 1;
    }

    /// Whether a row with a label is not among the totals that are `known`, which are in the order of their lines.
    pub fn needs_second_pass(&self, known: &[Aside]) -> bool {
        self.patterns.iter().flat_map(|pattern| &pattern.suspects).any(|(line, _)| !is_total(*line, known))
    }

    /// In the second pass, for each row.
    pub fn add(&mut self, row: &Cells, line: u64, known: &[Aside]) {
        let is_suspect = |pattern: &Pattern| pattern.suspects.binary_search_by_key(&line, |(own, _)| *own).is_ok();
        if known.binary_search_by_key(&line, |aside| aside.line).is_ok() || self.patterns.iter().any(is_suspect) {
            return;
        }
        let cells = trimmed(row);
        for pattern in &mut self.patterns {
            let key = pattern.key_of(&cells);
            let Some(Group { sums, lines }) = pattern.groups.get_mut(&key) else { continue };
            *lines = if sums.rows == 0 { line } else { lines.start }..line + 1;
            sums.add(&cells);
        }
    }

    /// Adds those that add up to the asides that are `known`.
    pub fn finish(self, known: &mut Vec<Aside>) {
        let mut found = Vec::new();
        for pattern in &self.patterns {
            let tried = |(line, row): &(u64, Cells)| {
                let cells = trimmed(row);
                let Group { sums, lines } = &pattern.groups[&pattern.key_of(&cells)];
                let mut tried =
                    Setting { sums, last_total: None }.try_as_total(&cells, &[Sums::of_width(sums.columns.len())]);
                tried.points += weigh([(total::AMID_ITS_ROWS, when(lines.contains(line)))]);
                tried
            };
            let tried: Vec<_> = pattern.suspects.iter().map(tried).collect();
            let proved = tried.iter().filter(|own| own.points > total::PROOF).count();
            let witnesses = if proved * 2 > tried.len() { proved.saturating_sub(1).min(MOST_WITNESSES) } else { 0 };
            let support = weigh([(total::PROVED_ELSEWHERE, witnesses as f32)]);
            for ((line, cells), own) in pattern.suspects.iter().zip(tried) {
                if !own.summed.is_empty() && own.points + support > total::PROOF && !is_total(*line, known) {
                    let keys = Some(pattern.keys.clone());
                    found.push(Aside { keys, ..Aside::new(AsideKind::Total, *line, cells, own.summed) });
                }
            }
        }
        // One that was taken for a footer is a total now.
        found.append(known);
        found.sort_by_key(|aside| aside.line);
        found.dedup_by_key(|aside| aside.line);
        *known = found;
        known.extend(self.likely_totals(known));
        known.sort_by_key(|aside| aside.line);
    }

    /// The rows that do not add up, although most of the many with their label do.
    fn likely_totals(&self, known: &[Aside]) -> Vec<Aside> {
        let mut by_label: HashMap<&str, BTreeMap<u64, &Cells>> = HashMap::default();
        for pattern in &self.patterns {
            for (line, row) in &pattern.suspects {
                by_label.entry(row.get(pattern.label).unwrap_or_default()).or_default().insert(*line, row);
            }
        }
        by_label.retain(|_, rows| {
            let proved = rows.keys().filter(|line| is_total(**line, known)).count();
            proved > MOST_WITNESSES && proved * 2 > rows.len()
        });
        let likely = |(line, cells)| Aside::new(AsideKind::LikelyTotal, line, cells, Vec::new());
        let is_new = |(line, _): &(u64, &Cells)| known.binary_search_by_key(line, |aside| aside.line).is_err();
        by_label.into_values().flatten().filter(is_new).map(likely).collect()
    }
}

impl Pattern {
    fn key_of(&self, cells: &[&str]) -> Vec<String> {
        self.keys.iter().map(|&at| cells.get(at).copied().unwrap_or_default().into()).collect()
    }
}

fn trimmed(row: &Cells) -> Vec<&str> {
    row.iter().map(|cell| cell.unwrap_or_default().trim()).collect()
}

fn is_total(line: u64, known: &[Aside]) -> bool {
    known.binary_search_by_key(&line, |aside| aside.line).is_ok_and(|at| known[at].kind == AsideKind::Total)
}
