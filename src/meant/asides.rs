//! Rows that are no data: totals, footers, rules of dashes, labels. They stay in the table until the user drops them.

use std::sync::LazyLock;

use regex::Regex;

use super::amounts::amounts;
use super::profile::NULL_WORD;
use super::vocabulary::{WORDS, is_unspaced};
use super::{Layout, Moment, is_error_cell, is_null_word, looks_like_value};
use crate::model::{AsideKind, Cells};

/// The label that pandas gives a total. It is too common a word to be looked for inside other text.
const MARGIN: &str = "All";
/// A total may sum up the rows since any of this many earlier ones.
const MOST_LEVELS: usize = 64;
/// Amounts are in millionths.
const ONE: i128 = 1_000_000;
/// A total can be three cents off, and no more than this part of itself.
pub const MOST_ROUNDING: i128 = ONE * 3 / 100;
pub const SUM_PER_ROUNDING: i128 = 2_000;
const MOST_FOOTERS: usize = 100;
const MOST_PAGES: usize = 10_000;
/// Up to this many rows, a closer look costs next to nothing.
pub const FEW_ROWS: u64 = 1_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Aside {
    pub line: u64,
    pub kind: AsideKind,
    pub cells: Cells,
}

impl Aside {
    /// Whether it is called a total and has a number, although no sum proves it.
    pub fn is_false_total(&self) -> bool {
        let cells = || self.cells.iter().flatten();
        self.kind == AsideKind::Footer
            && cells().any(|cell| amounts(cell) != [None, None])
            && cells().any(is_only_total)
    }
}

/// A quick test for text of any length. It also finds the words inside others.
pub fn has_total_word(text: &str) -> bool {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        let spellings = |word: &String| {
            let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
            [word.to_owned(), first.to_uppercase() + rest, word.to_uppercase()]
        };
        Regex::new(&WORDS.totals.iter().flat_map(spellings).collect::<Vec<_>>().join("|")).expect("the words are plain")
    });
    PATTERN.is_match(text)
}

/// A quick test for one cell. Unlike [`has_total_word`], it misses no mix of capitals.
fn may_have_total_word(cell: &str) -> bool {
    static PATTERN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!("(?i){}", WORDS.totals.join("|"))).expect("the words are plain"));
    cell.bytes().any(|byte| byte >= b'A') && PATTERN.is_match(cell)
}

/// `Total:` and `Grand total`, but not `Total Wine`.
fn is_only_total(cell: &str) -> bool {
    // None of the words has a digit.
    if cell.bytes().any(|byte| byte.is_ascii_digit()) || !may_have_total_word(cell) {
        return false;
    }
    let label = cell.trim().trim_end_matches([':', '：']).to_lowercase();
    WORDS.totals.iter().any(|word| word == label.strip_prefix("grand ").unwrap_or(&label))
}

/// The same as a regular expression, which Rust and Java read alike.
pub fn total_label_pattern() -> String {
    format!("(?iu)^(grand )?({})[:： ]*$", WORDS.totals.join("|"))
}

pub fn total_word_in(cell: &str) -> Option<&'static str> {
    let cell = Some(cell).filter(|cell| cell.len() < 100 && may_have_total_word(cell))?.to_lowercase();
    let has = |word: &&str| match is_unspaced(word) {
        true => cell.contains(*word),
        false => cell.split(|c: char| !c.is_alphabetic() && c != '-').any(|own| own == *word),
    };
    WORDS.totals.iter().map(String::as_str).find(has)
}

pub fn is_rule<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let mut longest = 0;
    let mut cells = cells.inspect(|cell| longest = longest.max(cell.trim().len()));
    cells.all(|cell| cell.bytes().all(|byte| b"-=_+ ".contains(&byte))) && longest > 2
}

fn is_word(cell: &str) -> bool {
    !cell.is_empty() && !is_null_word(cell) && !is_error_cell(cell) && !looks_like_value(cell)
}

fn is_date(cell: &str) -> bool {
    cell.len() > 5 && Moment::is_date_or_month(cell)
}

/// Whether a file's last row, beside its first, calls for a pass that sums up its columns.
pub fn may_end_with_aside(first: &[&str], last: &[&str], rows: u64) -> bool {
    if rows < 2 || first.len() < 2 {
        return false;
    }
    if last.len() < first.len()
        || first.iter().any(|cell| is_only_total(cell))
        || last.iter().any(|cell| total_word_in(cell).is_some())
        || last[0] == MARGIN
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
    let are_larger =
        pairs().all(|(first, last)| size(first).zip(size(last)).is_none_or(|(first, last)| last > factor * first));
    let has_gap = pairs().any(|(first, last)| last.is_empty() && !first.is_empty());
    (has_gap && rows <= FEW_ROWS) || (are_larger && (has_gap || rows > 3 && pairs().any(|(_, last)| is_word(last))))
}

/// What the rows of data so far hold in one column.
#[derive(Clone, Copy, Default)]
struct Column {
    /// With a decimal point and with a decimal comma.
    sums: [i128; 2],
    filled: u64,
    values: u64,
    most_words: usize,
}

/// The state of the columns after some rows.
#[derive(Clone, Default)]
struct Sums {
    rows: u64,
    columns: Vec<Column>,
}

pub struct AsideFinder<'a> {
    layout: &'a Layout,
    found: Vec<Aside>,
    now: Sums,
    /// As they stood at the start and at the last totals.
    earlier: Vec<Sums>,
    /// Rows that are footers, or a total, only if no row of data follows.
    tail: Vec<Aside>,
    /// Those that a row of data did follow. They are footers too if the last page has the same.
    between_rows: Vec<Aside>,
    /// A first row that is called a total. It is one if the rows below it add up to it.
    on_top: Option<Aside>,
    /// The line after the last row, and whether that row was data.
    next_line: u64,
    follows_data: bool,
}

impl<'a> AsideFinder<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let start = Sums { rows: 0, columns: vec![Column::default(); layout.width] };
        Self {
            layout,
            found: Vec::new(),
            now: start.clone(),
            earlier: vec![start],
            tail: Vec::new(),
            between_rows: Vec::new(),
            on_top: None,
            next_line: 0,
            follows_data: false,
        }
    }

    pub fn add(&mut self, row: &Cells, line: u64) {
        let written = row.iter().map(Option::unwrap_or_default);
        let cells: Vec<&str> =
            written.clone().map(|cell| if self.layout.is_null(cell) { NULL_WORD } else { cell.trim() }).collect();
        let aside = |kind| Aside { line, kind, cells: row.clone() };
        let is_apart = line > self.next_line || !self.follows_data;
        self.next_line = line + 1;
        self.follows_data = false;
        if is_rule(written.map(str::trim)) && cells.iter().any(|cell| *cell != NULL_WORD) {
            return self.found.push(aside(AsideKind::Rule));
        } else if self.layout.label_lines.contains(&line) {
            return self.found.push(aside(AsideKind::Labels));
        }
        let proof = if self.repeats_last_total(&cells) { Proof::Sure } else { self.proof_of_total(&cells) };
        if proof == Proof::Sure {
            self.earlier.drain(1..self.earlier.len().saturating_sub(MOST_LEVELS).max(1));
            self.earlier.push(self.now.clone());
            return self.found.push(aside(AsideKind::Total));
        }
        if self.tail.len() < MOST_FOOTERS && self.is_footer(&cells, is_apart) {
            return self.tail.push(aside(AsideKind::Footer));
        }
        if self.now.rows == 0 && cells.iter().any(|cell| is_only_total(cell)) {
            self.on_top = Some(aside(AsideKind::Total));
        }
        let room = MOST_PAGES - self.between_rows.len();
        self.between_rows.extend(self.tail.drain(..).filter(|aside| aside.kind == AsideKind::Footer).take(room));
        self.tail.extend((proof == Proof::IfLast).then(|| aside(AsideKind::Total)));
        self.add_data(&cells);
    }

    /// In the order of their lines.
    pub fn finish(mut self) -> Vec<Aside> {
        let wording = |aside: &Aside| {
            aside.cells.iter().flatten().flat_map(str::bytes).filter(|byte| !byte.is_ascii_digit()).collect::<Vec<_>>()
        };
        let footers: Vec<Vec<u8>> = self.tail.iter().map(wording).collect();
        self.between_rows.retain(|aside| footers.contains(&wording(aside)));
        let on_top = self.on_top.take().filter(|aside| self.sums_up_the_rest(&aside.cells));
        self.found.extend(on_top.into_iter().chain(self.between_rows).chain(self.tail));
        self.found.sort_by_key(|aside| aside.line);
        self.found
    }

    /// For a row that was added with all others. Alone in its file, it has to be zero.
    fn sums_up_the_rest(&self, row: &Cells) -> bool {
        let numbers =
            row.iter().zip(&self.now.columns).map(|(cell, column)| (amounts(cell.unwrap_or_default()), column.sums));
        let numbers: Vec<_> = numbers.filter(|(own, _)| *own != [None, None]).collect();
        let is_sum = |(own, all): &([Option<i128>; 2], [i128; 2])| {
            (0..2).any(|side| own[side].is_some_and(|own| is_near(own, all[side] - own)))
        };
        !numbers.is_empty() && numbers.iter().all(is_sum) && self.now.rows != 2
    }

    fn add_data(&mut self, cells: &[&str]) {
        self.now.rows += 1;
        self.follows_data = true;
        for (column, cell) in self.now.columns.iter_mut().zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            let amounts = amounts(cell);
            column.sums.iter_mut().zip(amounts).for_each(|(sum, amount)| *sum += amount.unwrap_or(0));
            column.filled += 1;
            column.values += u64::from(amounts != [None, None] || !is_word(cell));
            column.most_words = column.most_words.max(cell.split(' ').count());
        }
    }

    /// Each cell beside its column. A short row ends in empty cells.
    fn beside<'c>(&'c self, cells: &'c [&'c str]) -> impl Iterator<Item = (&'c str, &'c Column)> {
        cells.iter().copied().chain(std::iter::repeat("")).zip(&self.now.columns)
    }

    fn has_word_among_values(&self, cells: &[&str]) -> bool {
        self.beside(cells).any(|(cell, column)| column.values * 10 > column.filled * 9 && is_word(cell))
    }

    fn gaps(&self, cells: &[&str]) -> usize {
        self.beside(cells).filter(|(cell, column)| cell.is_empty() && column.filled * 2 > self.now.rows).count()
    }

    /// A subtotal of zero proves nothing by itself, but it has the label and the gaps of the one before.
    fn repeats_last_total(&self, cells: &[&str]) -> bool {
        let Some(last) = self.found.last().filter(|last| last.kind == AsideKind::Total) else { return false };
        let is_alike = |(known, cell): (Option<&str>, &&str)| {
            let known = known.unwrap_or_default().trim();
            known == *cell || (amounts(known) != [None, None] && amounts(cell).contains(&Some(0)))
        };
        last.cells.iter().zip(cells).all(is_alike) && cells.iter().any(|cell| is_word(cell)) && self.gaps(cells) > 0
    }

    fn proof_of_total(&self, cells: &[&str]) -> Proof {
        let numbers: Vec<(usize, [Option<i128>; 2])> = cells
            .iter()
            .take(self.layout.width)
            .map(|cell| amounts(cell))
            .enumerate()
            .filter(|(_, amounts)| *amounts != [None, None])
            .collect();
        let spans = self.earlier.iter().filter(|start| start.rows < self.now.rows).map(|start| {
            let is_sum = |(at, amounts): &&(usize, [Option<i128>; 2])| {
                let sum = |side: usize| self.now.columns[*at].sums[side] - start.columns[*at].sums[side];
                (0..2).any(|side| amounts[side].is_some_and(|amount| amount != 0 && is_near(amount, sum(side))))
            };
            (numbers.iter().filter(is_sum).count(), self.now.rows - start.rows)
        });
        let Some((summed @ 1.., rows)) = spans.max() else { return Proof::None };

        let is_odd = self.has_word_among_values(cells);
        let has_gaps = self.gaps(cells) > 0;
        let words = cells.iter().filter(|cell| is_word(cell)).count();
        let has_word = cells[0] == MARGIN || cells.iter().any(|cell| total_word_in(cell).is_some());
        let has_next_id = numbers.iter().any(|(at, [amount, _])| amount.is_some() && *amount == self.next_id(*at));
        // A small whole number is the sum of a few others by chance.
        let is_large =
            numbers.iter().any(|(at, _)| cells[*at].bytes().filter(|byte| (b'1'..=b'9').contains(byte)).count() > 2);
        let is_like_last_total = self.found.last().is_some_and(|last| {
            last.kind == AsideKind::Total
                && last.cells.iter().map(|cell| cell.is_none()).eq(cells.iter().map(|cell| cell.is_empty()))
        });
        let is_bare = words <= 1 && summed == numbers.len() && !cells.iter().any(|cell| is_date(cell));
        let may_be_id = !is_large && (numbers[0].0 == 0 || words > 1);
        match rows {
            _ if has_word && (is_odd || has_gaps || (rows > 1 && summed == numbers.len() && !may_be_id)) => Proof::Sure,
            1 if is_bare && (summed > 1 || is_large) && cells.iter().any(|cell| is_only_total(cell)) => Proof::Sure,
            _ if has_next_id && !has_gaps => Proof::None,
            _ if is_odd && words == 1 && (rows > 1 || is_large || has_gaps) => Proof::Sure,
            _ if is_bare && has_gaps && (is_like_last_total || (rows > 1 && is_large) || rows > 3) => Proof::Sure,
            // Several long sums in one row are no chance, whatever its label means.
            2.. if is_bare && is_large && summed > 1 && rows + summed as u64 > 4 => Proof::Sure,
            2.. if is_bare
                && (has_gaps || (rows > 2 && is_large))
                && words + self.gaps(cells) > 0
                && (rows > 2 || (words == 1 && is_large)) =>
            {
                Proof::IfLast
            }
            _ => Proof::None,
        }
    }

    /// For a column that has numbered the rows from 1.
    fn next_id(&self, position: usize) -> Option<i128> {
        let rows = i128::from(self.now.rows);
        let next = (rows + 1) * ONE;
        (rows > 1 && self.now.columns[position].sums[0] * 2 == rows * next).then_some(next)
    }

    /// Whether a row stands right below a total and is as bare, as a line for tax is. After a subtotal, data goes on.
    fn goes_on_total(&self, cells: &[&str]) -> bool {
        let Some(total) = self.found.last().filter(|last| last.kind == AsideKind::Total) else { return false };
        let is_empty_in_total = |at: usize| total.cells.get(at).is_none_or(|cell| cell.trim().is_empty());
        let others = || cells.iter().enumerate().filter(|(at, cell)| !cell.is_empty() && is_empty_in_total(*at));
        self.earlier.last().is_some_and(|sums| sums.rows == self.now.rows)
            && others().count() < 2
            && !others().any(|(_, cell)| is_date(cell))
    }

    fn is_footer(&self, cells: &[&str], is_apart: bool) -> bool {
        let Some((at, first)) = cells.iter().enumerate().find(|(_, cell)| !cell.is_empty()) else { return false };
        let width = self.layout.width;
        let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
        let is_sparse = filled == 1 || filled * 2 <= width || cells.len() == 2 && width > 2;
        if self.now.rows == 0 || width < 2 || !is_word(first) {
            return false;
        }
        let is_unproven_total =
            total_word_in(first).is_some() && (self.gaps(cells) > 1 || self.has_word_among_values(cells));
        let lacks_sure_cell =
            self.beside(cells).any(|(cell, column)| cell.is_empty() && column.filled == self.now.rows);
        let is_set_off = lacks_sure_cell && self.now.rows > 2 && (is_only_total(first) || self.goes_on_total(cells));
        let is_longer_than_any =
            self.now.columns.get(at).is_none_or(|column| first.split(' ').count() > column.most_words + 1);
        let is_sentence = filled == 1 && (is_apart || is_longer_than_any && width > 2 || first.contains([':', '：']));
        is_unproven_total
            || is_set_off
            || (is_sparse && (cells.len() == 1 || self.has_word_among_values(cells) || is_sentence))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Proof {
    None,
    /// Enough for a last row, and too little for any other.
    IfLast,
    Sure,
}

/// A total of amounts that were rounded one by one can be a few cents off.
fn is_near(amount: i128, sum: i128) -> bool {
    let has_cents = amount % ONE != 0 || sum % ONE != 0;
    amount == sum || (has_cents && (amount - sum).abs() <= MOST_ROUNDING.min(sum.abs() / SUM_PER_ROUNDING))
}
