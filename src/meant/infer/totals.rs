//! Whether a row is the sum of others. Its digits prove that, and its label and gaps only lower the bar.

use super::total_words::{is_only_total, is_total_label};
use super::weights::{total, weigh, when};
use crate::meant::amounts::{Amounts, amounts};
use crate::meant::{Moment, WORDS, is_error_cell, is_null_word, looks_like_value};
use crate::model::Cells;
use crate::text::count_spaces;

/// Amounts are in millionths.
const ONE: i128 = 1_000_000;
/// A total can be three cents off, and no more than this part of itself.
pub const MOST_ROUNDING: i128 = ONE * 3 / 100;
pub const SUM_PER_ROUNDING: i128 = 2_000;
/// Of one amount. More digits prove no more, as two columns may be copies of each other.
const MOST_DIGITS: u32 = 5;

#[inline]
pub fn is_word(cell: &str) -> bool {
    let is_missing = || is_null_word(cell) || is_error_cell(cell) || WORDS.marks_no_value(cell);
    !cell.is_empty() && !looks_like_value(cell) && !is_missing()
}

pub fn is_date(cell: &str) -> bool {
    cell.len() > 5 && Moment::is_date_or_month(cell)
}

pub fn has_details(cells: &[&str]) -> bool {
    cells.iter().filter(|cell| is_word(cell)).count() > 1 || cells.iter().any(|cell| is_date(cell))
}

/// What some rows hold in one column.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Column {
    /// With a decimal point and with a decimal comma.
    pub sums: [i128; 2],
    not_zero: u64,
    pub filled: u64,
    values: u64,
    pub most_words: usize,
    last: String,
    /// Whether it has had more than one value.
    varies: bool,
}

impl Column {
    /// For a cell that is not empty. [`Self::end_with`] must follow the last.
    #[inline(always)]
    pub fn add(&mut self, cell: &str, amounts: Amounts) {
        let [point, comma] = amounts.map(|amount| amount.unwrap_or(0));
        self.sums = [self.sums[0] + point, self.sums[1] + comma];
        self.not_zero += u64::from(point != 0 || comma != 0);
        self.values += u64::from(amounts != [None, None] || !is_word(cell));
        // It takes a space to make one more word.
        if cell.len() >= self.most_words {
            self.most_words = self.most_words.max(count_spaces(cell) + 1);
        }
        if !self.varies {
            self.varies = self.filled > 0 && self.last != cell;
            self.end_with(cell);
        }
        self.filled += 1;
    }

    /// Whether a cell changes no more than its counts and its sums.
    #[inline(always)]
    pub fn is_varied(&self) -> bool {
        self.varies
    }

    /// For a word in such a column.
    #[inline(always)]
    pub fn add_word(&mut self, word: &str) {
        self.most_words = self.most_words.max(count_spaces(word) + 1);
        self.filled += 1;
    }

    /// For so many numbers or dates in such a column.
    pub fn add_values(&mut self, count: u64, not_zero: u64, sums: [i128; 2]) {
        self.sums = [self.sums[0] + sums[0], self.sums[1] + sums[1]];
        self.not_zero += not_zero;
        self.values += count;
        self.filled += count;
    }

    pub fn end_with(&mut self, cell: &str) {
        cell.clone_into(&mut self.last);
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sums {
    pub rows: u64,
    /// Those with one cell, such as the name of a group.
    headings: u64,
    pub columns: Vec<Column>,
}

impl Sums {
    pub fn of_width(width: usize) -> Self {
        Self { rows: 0, headings: 0, columns: vec![Column::default(); width] }
    }

    pub fn add(&mut self, cells: &[&str]) {
        self.add_with(cells, cells.iter().map(|cell| amounts(cell)));
    }

    /// For a row whose cells were added to their columns.
    #[inline]
    pub fn count_row(&mut self, filled_cells: usize) {
        self.rows += 1;
        self.headings += u64::from(self.columns.len() > 2 && filled_cells == 1);
    }

    pub fn absorb(&mut self, later: &Self) {
        self.rows += later.rows;
        self.headings += later.headings;
        for (own, later) in self.columns.iter_mut().zip(&later.columns).filter(|(_, later)| later.filled > 0) {
            *own = Column {
                sums: [own.sums[0] + later.sums[0], own.sums[1] + later.sums[1]],
                not_zero: own.not_zero + later.not_zero,
                filled: own.filled + later.filled,
                values: own.values + later.values,
                most_words: own.most_words.max(later.most_words),
                varies: own.varies || later.varies || (own.filled > 0 && own.last != later.last),
                last: later.last.clone(),
            };
        }
    }

    /// For cells whose amounts are known.
    pub fn add_with(&mut self, cells: &[&str], all: impl Iterator<Item = Amounts>) {
        self.count_row(cells.iter().filter(|cell| !cell.is_empty()).count());
        for ((column, cell), amounts) in
            self.columns.iter_mut().zip(cells).zip(all).filter(|((_, cell), _)| !cell.is_empty())
        {
            column.add(cell, amounts);
            column.end_with(cell);
        }
    }
}

/// A row as the total of some others.
#[derive(Default)]
pub struct Tried {
    pub points: f32,
    /// The positions that add up.
    pub summed: Vec<usize>,
    counts_rows: bool,
}

impl Tried {
    pub fn points_as_last(&self) -> f32 {
        self.points + weigh([(total::LAST_ROW, when(!self.summed.is_empty()))])
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nearness {
    Far,
    /// Within a fifth: a row may have changed after the sum was made.
    About,
    /// Within half a percent, which chance seldom gives.
    Rounded,
}

impl Nearness {
    fn of(amount: i128, sum: i128) -> Self {
        match (amount - sum).abs() {
            off if off * 200 < sum.abs() => Self::Rounded,
            off if off * 5 < sum.abs() => Self::About,
            _ => Self::Far,
        }
    }
}

/// What stands above a row.
pub struct Setting<'a> {
    pub sums: &'a Sums,
    pub last_total: Option<&'a Cells>,
}

impl Setting<'_> {
    /// Whether one of these amounts is the sum of its column since one of `starts`, as that of any total is.
    pub fn has_a_sum(&self, all: &[Amounts], starts: &[Sums]) -> bool {
        let is_sum = |at: usize, side: usize, own: i128| {
            let now = self.sums.columns[at].sums[side];
            own != 0 && starts.iter().any(|start| (own - (now - start.columns[at].sums[side])).abs() <= MOST_ROUNDING)
        };
        let mut columns = all.iter().take(self.sums.columns.len()).enumerate();
        columns.any(|(at, own)| (0..2).any(|side| own[side].is_some_and(|own| is_sum(at, side, own))))
    }

    /// As that of the rows since one of `starts`, whichever fits best.
    pub fn try_as_total(&self, cells: &[&str], starts: &[Sums]) -> Tried {
        let numbers = cells.iter().take(self.sums.columns.len()).map(|cell| amounts(cell)).enumerate();
        let numbers: Vec<(usize, [Option<i128>; 2])> = numbers.filter(|(_, own)| *own != [None, None]).collect();
        let spans = starts.iter().filter(|start| start.rows < self.sums.rows);
        let best =
            spans.filter_map(|start| self.by_sums(cells, &numbers, start)).max_by(|a, b| a.points.total_cmp(&b.points));
        let Some(tried) = best else { return Tried::default() };

        // What the row of data above has too is a category, such as `Total Care`.
        let is_label =
            |(cell, column): (&str, &Column)| is_total_label(cell) && (column.last != cell || is_only_total(cell));
        let has_word = self.beside(cells).any(is_label);
        let is_other_word = |(cell, column): (&str, &Column)| {
            is_word(cell) && !column.varies && column.filled > 2 && column.last != cell
        };
        let is_odd = self.has_word_among_values(cells) || self.beside(cells).any(is_other_word);
        let has_gaps = self.gaps(cells) > 0;
        let is_like_last_total = self.last_total.is_some_and(|last| {
            let has_its_label = last.iter().zip(cells).any(|(known, cell)| known == Some(cell) && is_word(cell))
                && cells.iter().filter(|cell| is_word(cell)).count() == 1;
            (has_gaps || has_its_label)
                && last.iter().map(|cell| cell.is_none()).eq(cells.iter().map(|cell| cell.is_empty()))
        });
        let label = cells.iter().position(|cell| is_only_total(cell)).unwrap_or(cells.len());
        let has_next_id =
            numbers.iter().any(|(at, [amount, _])| *at < label && amount.is_some() && *amount == self.next_id(*at));
        let has_label = label < cells.len();
        let is_own_detail = |(cell, column): &(&str, &Column)| {
            is_word(cell) && column.varies && column.last != *cell && !is_total_label(cell)
        };
        let own_details = self.beside(cells).filter(is_own_detail).count().min(2);
        let marks = weigh([
            (total::OWN_DETAIL, when(has_word && !has_gaps) * own_details as f32),
            (total::LABEL, when(has_label)),
            (total::WORD_IN_LABEL, when(has_word && !has_label)),
            (total::ODD_CELL, when(is_odd)),
            (total::GAPS, when(has_gaps)),
            (total::LIKE_LAST_TOTAL, when(is_like_last_total)),
            (total::UNMARKED, when(!(has_word || is_odd || has_gaps || is_like_last_total || tried.counts_rows))),
            (total::HAS_DETAILS, when(has_details(cells) && !has_word)),
            (total::NEXT_ID, when(has_next_id)),
        ]);
        Tried { points: tried.points + marks, ..tried }
    }

    /// `None` if no column adds up.
    fn by_sums(&self, cells: &[&str], numbers: &[(usize, [Option<i128>; 2])], start: &Sums) -> Option<Tried> {
        let added = |at: usize, side: usize| self.sums.columns[at].sums[side] - start.columns[at].sums[side];
        let sum_in = |&(at, own): &(usize, [Option<i128>; 2])| {
            (0..2).find_map(|side| own[side].filter(|own| *own != 0 && is_near(*own, added(at, side))))
        };
        numbers.iter().find_map(sum_in)?;
        let rows = i128::from(self.sums.rows - start.rows);
        let mut tried = Tried::default();
        let [mut of_sums, mut of_copies, mut failed] = [0; 3];
        let [mut largest_sum, mut largest_failure] = [0; 2];
        for number @ &(at, own) in numbers {
            let size = added(at, usize::from(own[0].is_none())).abs();
            // Such as the year, or the balance after the last row.
            let is_carried = self.sums.columns[at].last == cells[at];
            if let Some(amount) = sum_in(number) {
                let is_copy = self.sums.columns[at].not_zero - start.columns[at].not_zero < 2;
                *(if is_copy { &mut of_copies } else { &mut of_sums }) += digits(amount);
                largest_sum = largest_sum.max(size);
                tried.summed.push(at);
            } else if rows > 2 && own[0] == Some(rows * ONE) {
                tried.counts_rows = true;
            } else if !is_carried && (size != 0 || own[0] != Some(0)) {
                failed += 1;
                largest_failure = largest_failure.max(size);
            }
        }
        tried.points = weigh([
            (total::DIGIT_OF_SUM, of_sums as f32),
            (total::DIGIT_OF_COPY, of_copies.min(MOST_DIGITS) as f32),
            (total::COUNTS_ROWS, when(tried.counts_rows)),
            (total::MAIN_COLUMN_FAILS, when(largest_failure > largest_sum)),
            (total::OTHER_COLUMN_FAILS, failed as f32),
        ]);
        Some(tried)
    }

    /// A total of zero has no digits to prove it. It has a label and no rows, or the label and gaps of the one before.
    pub fn is_total_of_nothing(&self, cells: &[&str]) -> bool {
        let is_zero = |cell: &str| amounts(cell).contains(&Some(0));
        let Some(last) = self.last_total else {
            let is_label_or_zero = |cell: &&str| cell.is_empty() || is_only_total(cell) || is_zero(cell);
            let has_both = || cells.iter().any(|cell| is_only_total(cell)) && cells.iter().any(|cell| is_zero(cell));
            return self.sums.rows == 0 && cells.iter().all(is_label_or_zero) && has_both();
        };
        let is_alike = |(known, cell): (Option<&str>, &&str)| {
            let known = known.unwrap_or_default().trim();
            known == *cell || (amounts(known) != [None, None] && is_zero(cell))
        };
        last.iter().zip(cells).all(is_alike) && cells.iter().any(|cell| is_word(cell)) && self.gaps(cells) > 0
    }

    /// Each cell beside its column. A short row ends in empty cells.
    pub fn beside<'c>(&'c self, cells: &'c [&'c str]) -> impl Iterator<Item = (&'c str, &'c Column)> {
        cells.iter().copied().chain(std::iter::repeat("")).zip(&self.sums.columns)
    }

    pub fn has_word_among_values(&self, cells: &[&str]) -> bool {
        self.beside(cells).any(|(cell, column)| column.values * 10 > column.filled * 9 && is_word(cell))
    }

    /// For each of its amounts: how near it is to the sum of several above it.
    pub fn nearness(&self, cells: &[&str]) -> Vec<Nearness> {
        let of_cell = |(cell, column): (&str, &Column)| {
            let pairs = amounts(cell).into_iter().zip(column.sums).filter(|_| column.not_zero > 2);
            pairs.filter_map(|(own, sum)| Some(Nearness::of(own?, sum))).max().unwrap_or(Nearness::Far)
        };
        self.beside(cells).filter(|(cell, _)| amounts(cell) != [None, None]).map(of_cell).collect()
    }

    /// How many cells it lacks that most rows have.
    pub fn gaps(&self, cells: &[&str]) -> usize {
        let rows = self.sums.rows - self.sums.headings;
        self.beside(cells).filter(|(cell, column)| cell.is_empty() && column.filled * 2 > rows).count()
    }

    /// For a column that has numbered the rows from 1.
    fn next_id(&self, position: usize) -> Option<i128> {
        let rows = i128::from(self.sums.rows);
        let next = (rows + 1) * ONE;
        (rows > 1 && self.sums.columns[position].sums[0] * 2 == rows * next).then_some(next)
    }
}

/// Whether amounts are the sums that stand beside them, with more digits than chance gives. The largest must be one.
pub fn is_sum_beyond_chance(pairs: &[(i128, i128)], has_label: bool) -> bool {
    let is_sum = |(own, added): &&(i128, i128)| *own != 0 && is_near(*own, *added);
    let largest = pairs.iter().max_by_key(|(_, added)| added.abs());
    let points = weigh([
        (total::DIGIT_OF_SUM, pairs.iter().filter(is_sum).map(|(own, _)| digits(*own)).sum::<u32>() as f32),
        (total::MAIN_COLUMN_FAILS, when(largest.filter(is_sum).is_none())),
        (total::WORD_IN_LABEL, when(has_label)),
        (total::UNMARKED, when(!has_label)),
    ]);
    points > total::PROOF
}

/// Less the zeros at its end, which round amounts share by nature.
fn digits(millionths: i128) -> u32 {
    let without_zeros =
        std::iter::successors(Some(millionths.unsigned_abs()), |rest| (rest % 10 == 0).then(|| rest / 10));
    without_zeros.take(40).last().and_then(u128::checked_ilog10).map_or(0, |log| log + 1).min(MOST_DIGITS)
}

/// A total of amounts that were rounded one by one can be a few cents off.
fn is_near(amount: i128, sum: i128) -> bool {
    let has_cents = amount % ONE != 0 || sum % ONE != 0;
    amount == sum || (has_cents && (amount - sum).abs() <= MOST_ROUNDING.min(sum.abs() / SUM_PER_ROUNDING))
}
