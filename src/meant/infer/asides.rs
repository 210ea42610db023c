//! Rows that are no data: totals, footers, rules of dashes, labels. They stay in the table until the user drops them.

use smallvec::SmallVec;

use super::footers;
use super::plain_run::PlainRun;
use super::total_words::{is_only_total, is_total_label, may_have_total_label};
use super::totals::{Nearness, Setting, Sums, Tried, has_details, is_date, is_word};
use super::weights::total::PROOF;
use crate::meant::amounts::{Amounts, amounts};
use crate::meant::cell::NULL_WORD;
use crate::meant::{Layout, looks_like_value};
use crate::model::{AsideKind, Cells};
use crate::text::trimmed;

/// A total may sum up the rows since any of this many earlier ones.
const MOST_LEVELS: usize = 64;
const MOST_FOOTERS: usize = 100;
const MOST_PAGES: usize = 10_000;
/// Up to this many rows, a closer look costs next to nothing.
pub const FEW_ROWS: u64 = 1_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Aside {
    pub line: u64,
    pub kind: AsideKind,
    pub cells: Cells,
    /// For a total: the positions that add up, and those that are the same in all its rows if that is how it finds them.
    pub summed: Vec<usize>,
    pub keys: Option<Vec<usize>>,
    pub is_above_its_rows: bool,
    /// Whether it adds up only with the lines that the user has called no data.
    pub counts_marked_lines: bool,
}

impl Aside {
    pub(super) fn new(kind: AsideKind, line: u64, row: &Cells, summed: Vec<usize>) -> Self {
        Self {
            line,
            kind,
            cells: row.clone(),
            summed,
            keys: None,
            is_above_its_rows: false,
            counts_marked_lines: false,
        }
    }

    /// Its first cell. For a total, that with a word for one, or else with any word.
    pub fn label(&self) -> &str {
        let cells = || self.cells.iter().flatten().map(str::trim).filter(|cell| !cell.is_empty());
        let with_word = || cells().find(|cell| is_total_label(cell)).or_else(|| cells().find(|cell| is_word(cell)));
        matches!(self.kind, AsideKind::Total | AsideKind::LikelyTotal)
            .then(with_word)
            .flatten()
            .or(cells().next())
            .unwrap_or_default()
    }

    /// Whether it is called a total and has a number, although no sum proves it.
    pub fn is_false_total(&self) -> bool {
        let cells = || self.cells.iter().flatten();
        matches!(self.kind, AsideKind::Footer | AsideKind::LikelyTotal)
            && cells().any(|cell| amounts(cell) != [None, None])
            && cells().any(is_only_total)
    }
}

#[inline]
pub fn is_rule<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let mut longest = 0;
    for cell in cells {
        if !cell.bytes().all(|byte| matches!(byte, b'-' | b'=' | b'_' | b'+' | b' ')) {
            return false;
        }
        longest = longest.max(cell.trim().len());
    }
    longest > 2
}

/// Whether a file's last row, beside its first and a `recent` one, calls for a pass that sums up its columns.
pub fn may_end_with_aside([first, recent, last]: [&[&str]; 3], rows: u64) -> bool {
    if rows < 2 || first.len() < 2 {
        return false;
    }
    if last.len() < first.len()
        || first.iter().any(|cell| is_only_total(cell))
        || last.iter().any(|cell| is_total_label(cell))
    {
        return true;
    }
    let pairs = || first.iter().zip(last).map(|(first, last)| (first.trim(), last.trim()));
    let mut words = 0;
    for (first, _) in pairs().filter(|(_, last)| is_word(last)) {
        if looks_like_value(first) {
            return true;
        }
        words += 1;
    }
    if words > 1 || pairs().any(|(_, last)| is_date(last)) {
        return false;
    }
    let size = |cell: &str| amounts(cell).into_iter().flatten().next().map(i128::abs);
    let factor = if rows <= 20 { 1 } else { 3 };
    let is_larger = |other: &str, last: &str| size(other).zip(size(last)).map(|(other, last)| last > factor * other);
    // An id grows too, but the sum of many rows stands out from those just above it.
    let stands_out = rows <= FEW_ROWS
        || recent.len() < last.len()
        || recent.iter().zip(last).any(|(recent, last)| size(last).is_some() && is_larger(recent, last) != Some(false));
    let are_larger = stands_out && pairs().all(|(first, last)| is_larger(first, last) != Some(false));
    // A trailer record counts the rows above it.
    if last.iter().any(|cell| cell.trim().parse() == Ok(rows - 1)) && words == 1 && first[0] != last[0] {
        return true;
    }
    let has_gap = pairs().any(|(first, last)| last.is_empty() && !first.is_empty());
    (has_gap && rows <= FEW_ROWS) || (are_larger && (has_gap || rows > 3 && pairs().any(|(_, last)| is_word(last))))
}

#[inline(always)]
pub(super) fn bare_cell<'c>(layout: &Layout, written: Option<&'c str>) -> &'c str {
    let cell = written.unwrap_or_default();
    if layout.is_null(cell) { NULL_WORD } else { trimmed(cell) }
}

pub struct AsideFinder<'a> {
    layout: &'a Layout,
    found: Vec<Aside>,
    now: Sums,
    /// As they stood at the start and at the last totals.
    earlier: Vec<Sums>,
    rows_at_total: u64,
    /// Rows that are footers, or a total, only if no row of data follows.
    tail: Vec<Aside>,
    /// Those that a row of data did follow. They are footers too if the last page has the same.
    between_rows: Vec<Aside>,
    /// The line after the last row, and whether that row was data.
    next_line: u64,
    follows_data: bool,
    /// Of the row at hand.
    may_have_label: bool,
    heeds_marks: bool,
}

impl<'a> AsideFinder<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let start = Sums::of_width(layout.width);
        Self {
            layout,
            found: Vec::new(),
            now: start.clone(),
            earlier: vec![start],
            rows_at_total: 0,
            tail: Vec::new(),
            between_rows: Vec::new(),
            next_line: 0,
            follows_data: false,
            may_have_label: false,
            heeds_marks: true,
        }
    }

    /// One that takes the lines that are marked as no data like any others.
    pub fn heedless_of_marks(layout: &'a Layout) -> Self {
        Self { heeds_marks: false, ..Self::new(layout) }
    }

    /// Answers whether the row may have the label of a total.
    pub fn add(&mut self, row: &Cells, line: u64) -> bool {
        self.may_have_label = may_have_total_label(row);
        self.judge(row, line);
        self.may_have_label
    }

    /// Adds all rows of a run as data. False if one of them may be a total; they must then be added one by one.
    pub fn takes(&mut self, run: &PlainRun) -> bool {
        // A total of zero has the label of the one before, and a run has no word for a total.
        let is_unlabelled = |total: &Aside| {
            !total
                .cells
                .iter()
                .flatten()
                .any(|cell| is_word(cell) && is_total_label(cell) && amounts(cell) == [None, None])
        };
        let follows_total = self.found.last().is_some_and(|last| last.kind == AsideKind::Total && is_unlabelled(last));
        let may_hold_total = follows_total || self.earlier.iter().any(|start| run.may_hold_a_sum(&self.now, start));
        if may_hold_total || self.now.rows == 0 || run.sums.rows == 0 {
            return false;
        }
        self.end_tail();
        self.now.absorb(&run.sums);
        self.next_line = run.last_line + 1;
        true
    }

    fn judge(&mut self, row: &Cells, line: u64) {
        let written = row.iter().map(Option::unwrap_or_default);
        let cells: SmallVec<[&str; 16]> = row.iter().map(|cell| bare_cell(self.layout, cell)).collect();
        let all: SmallVec<[Amounts; 16]> = cells.iter().map(|cell| amounts(cell)).collect();
        let aside = |kind, summed| Aside::new(kind, line, row, summed);
        let is_apart = line > self.next_line || !self.follows_data;
        self.next_line = line + 1;
        self.follows_data = false;
        if let Some(is_data) = self.layout.is_marked_as_data(row, line).filter(|is_data| *is_data || self.heeds_marks) {
            return if is_data {
                self.add_data(&cells, &all)
            } else {
                self.found.push(aside(AsideKind::Marked, Vec::new()))
            };
        } else if is_rule(written.map(trimmed)) && cells.iter().any(|cell| *cell != NULL_WORD) {
            return self.found.push(aside(AsideKind::Rule, Vec::new()));
        } else if self.layout.is_page_title(&cells) && cells.iter().any(|cell| is_word(cell)) {
            return self.found.push(aside(AsideKind::Footer, Vec::new()));
        } else if self.layout.label_lines.contains(&line) {
            return self.found.push(aside(AsideKind::Labels, Vec::new()));
        }
        let last_total = self.found.last().filter(|last| last.kind == AsideKind::Total).map(|last| &last.cells);
        let setting = Setting { sums: &self.now, last_total };
        let has_a_sum = setting.has_a_sum(&all, &self.earlier);
        let tried = if has_a_sum { setting.try_as_total(&cells, &self.earlier) } else { Tried::default() };
        if tried.points > PROOF || setting.is_total_of_nothing(&cells) {
            self.start_group();
            self.rows_at_total = self.now.rows;
            return self.found.push(aside(AsideKind::Total, tried.summed));
        }
        let is_below_total = self.rows_at_total == self.now.rows;
        let setting = Setting { last_total: last_total.filter(|_| is_below_total), ..setting };
        let may_be_last_total = tried.points_as_last() > PROOF;
        if !may_be_last_total && self.tail.len() < MOST_FOOTERS && footers::points(&cells, is_apart, &setting) > 0.0 {
            self.start_group_below(&cells);
            return self.tail.push(aside(AsideKind::Footer, Vec::new()));
        }
        let is_likely_total = self.may_have_label && footers::nearness_of_total(&cells, &setting) > Nearness::Far;
        self.add_data(&cells, &all);
        if may_be_last_total {
            self.tail.push(aside(AsideKind::Total, tried.summed));
        } else if is_likely_total {
            self.tail.push(aside(AsideKind::LikelyTotal, Vec::new()));
        }
    }

    /// A row of data follows.
    fn end_tail(&mut self) {
        self.follows_data = true;
        let room = MOST_PAGES - self.between_rows.len();
        self.between_rows.extend(self.tail.drain(..).filter(|aside| aside.kind == AsideKind::Footer).take(room));
    }

    fn add_data(&mut self, cells: &[&str], all: &[Amounts]) {
        self.end_tail();
        self.now.add_with(cells, all.iter().copied());
        self.start_group_below(cells);
    }

    /// One subtotal that is not proved must not keep all later ones from adding up.
    fn start_group_below(&mut self, cells: &[&str]) {
        let is_full_row = || has_details(cells) && Setting { sums: &self.now, last_total: None }.gaps(cells) == 0;
        if self.may_have_label && cells.iter().any(|cell| is_total_label(cell)) && !is_full_row() {
            self.start_group();
        }
    }

    fn start_group(&mut self) {
        self.earlier.drain(1..self.earlier.len().saturating_sub(MOST_LEVELS).max(1));
        self.earlier.push(self.now.clone());
    }

    /// A report may hold one sum to compare it with a later row, as it holds the EU beside the USA. Such a row has a
    /// name of its own, and only the user can tell whether to keep it.
    fn doubt_lone_total(&mut self) {
        let mut totals = self.found.iter_mut().filter(|aside| aside.kind == AsideKind::Total);
        let (Some(only), None) = (totals.next(), totals.next()) else { return };
        let mut cells = only.cells.iter().flatten();
        let has_own_name = cells.clone().any(is_word) && !cells.any(is_total_label);
        if has_own_name && self.rows_at_total < self.now.rows {
            only.kind = AsideKind::LikelyTotal;
        }
    }

    /// Adds its totals to the asides that are `known`. A total stays one when a row that it sums up is left out.
    pub fn finish_beside(self, known: &mut Vec<Aside>) {
        let is_settled = |line: u64| {
            let found = known.binary_search_by_key(&line, |aside| aside.line);
            found.is_ok_and(|at| matches!(known[at].kind, AsideKind::Total | AsideKind::Marked))
        };
        let totals = self.finish().into_iter().filter(|own| own.kind == AsideKind::Total && !is_settled(own.line));
        let totals: Vec<Aside> = totals.map(|own| Aside { counts_marked_lines: true, ..own }).collect();
        known.splice(..0, totals);
        known.sort_by_key(|aside| aside.line);
        known.dedup_by_key(|aside| aside.line);
    }

    #[cfg(test)]
    pub(super) fn sums(&self) -> &Sums {
        &self.now
    }

    /// In the order of their lines.
    pub fn finish(mut self) -> Vec<Aside> {
        let wording = |aside: &Aside| {
            aside.cells.iter().flatten().flat_map(str::bytes).filter(|byte| !byte.is_ascii_digit()).collect::<Vec<_>>()
        };
        let footers: Vec<Vec<u8>> = self.tail.iter().map(wording).collect();
        self.between_rows.retain(|aside| footers.contains(&wording(aside)));
        self.doubt_lone_total();
        self.found.extend(self.between_rows.into_iter().chain(self.tail));
        self.found.sort_by_key(|aside| aside.line);
        self.found
    }
}
