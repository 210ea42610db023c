//! Rows that look like nothing but data, summed up with no regard to the rows above them. So all cores can work on a
//! long file, and the search for totals goes row by row only where one can stand.

use std::ops::Range;

use super::asides::{bare_cell, is_rule};
use super::footers;
use super::plain_cells::PlainCells;
use super::total_words::{is_margin, may_hold_total_word};
use super::totals::{Column, MOST_ROUNDING, Sums};
use crate::meant::amounts::{amounts, may_start_code};
use crate::meant::cell::may_start_value;
use crate::meant::numbers::ShortNumber;
use crate::meant::{Layout, WORDS, is_null_word, looks_like_value};
use crate::model::{Block, BlockCell};
use crate::text::{has_digit, has_form_of_day, trimmed};

pub struct PlainRun {
    pub(super) sums: Sums,
    /// By column and decimal mark: what the rows above the run would have to add up to, for one of its rows to be a sum.
    shortfalls: Vec<[Reach; 2]>,
    pub(super) last_line: u64,
    cells: Vec<PlainCells>,
}

#[derive(Clone, Copy)]
struct Reach {
    least: i128,
    most: i128,
}

impl Reach {
    const EMPTY: Self = Self { least: i128::MAX, most: i128::MIN };

    #[inline]
    fn widen(&mut self, least: i128, most: i128) {
        *self = Self { least: self.least.min(least), most: self.most.max(most) };
    }

    fn is_near(self, amount: i128) -> bool {
        self.least <= amount + MOST_ROUNDING && amount - MOST_ROUNDING <= self.most
    }
}

/// Plain numbers and dates that follow each other in one block, summed in the processor's own numbers.
struct Lane {
    values: u64,
    not_zero: u64,
    /// By decimal mark. The shortfalls count from the lane's start.
    sums: [i64; 2],
    least_shortfalls: [i64; 2],
    most_shortfalls: [i64; 2],
}

impl Lane {
    const EMPTY: Self =
        Self { values: 0, not_zero: 0, sums: [0; 2], least_shortfalls: [i64::MAX; 2], most_shortfalls: [i64::MIN; 2] };

    /// False for a cell that needs a closer look.
    #[inline(always)]
    fn takes(&mut self, cell: BlockCell, column: &mut Column, plain: &mut PlainCells) -> bool {
        if let Some(number) = ShortNumber::of(cell) {
            self.add_number(number);
            plain.add_number(number, cell);
            return true;
        }
        let Some(text) = cell.text() else { return false };
        if is_plain_word(text) {
            column.add_word(text);
            plain.add_bare(text);
        } else if has_form_of_day(text) {
            self.values += 1;
            plain.add_bare(text);
        } else if let Some(number) = ShortNumber::of_text(text) {
            self.add_number(number);
            plain.add_number(number, cell);
        } else {
            return false;
        }
        true
    }

    /// No sum of a block of these overflows.
    #[inline(always)]
    fn add_number(&mut self, ShortNumber { millionths, is_whole, .. }: ShortNumber) {
        self.values += 1;
        self.not_zero += u64::from(millionths != 0);
        self.add(0, millionths);
        if is_whole {
            self.add(1, millionths);
        }
    }

    #[inline(always)]
    fn add(&mut self, side: usize, amount: i64) {
        let short = amount - self.sums[side];
        self.least_shortfalls[side] = self.least_shortfalls[side].min(short);
        self.most_shortfalls[side] = self.most_shortfalls[side].max(short);
        self.sums[side] += amount;
    }

    #[inline(always)]
    fn empty_into(&mut self, column: &mut Column, shortfalls: &mut [Reach; 2]) {
        if self.values == 0 {
            return;
        }
        for (side, all) in shortfalls.iter_mut().enumerate() {
            let (least, most, above) = (self.least_shortfalls[side], self.most_shortfalls[side], column.sums[side]);
            if least <= most {
                all.widen(i128::from(least) - above, i128::from(most) - above);
            }
        }
        column.add_values(self.values, self.not_zero, self.sums.map(i128::from));
        *self = Self::EMPTY;
    }
}

/// Whether it is surely a word, with no amount and no space around it.
#[inline(always)]
fn is_plain_word(cell: &str) -> bool {
    let [first, .., last] = *cell.as_bytes() else { return false };
    let may_be_mark = || cell.len() < 8 && (is_null_word(cell) || is_margin(cell) || WORDS.marks_no_value(cell));
    let may_be_value = || may_start_value(cell) || (may_start_code(first) && (last == b'-' || has_digit(cell)));
    first.is_ascii_alphabetic() && last.is_ascii_graphic() && !may_be_mark() && !may_be_value()
}

/// How many cells a row has.
#[derive(Clone, Copy)]
struct Filled {
    all: usize,
    /// Less marks such as `n.a.`.
    with_values: usize,
}

impl PlainRun {
    /// `None` if a line's place or words can make it no data.
    pub fn new(layout: &Layout) -> Option<Self> {
        let is_usual = layout.marked.is_empty() && layout.page_title.is_empty() && layout.label_lines.is_empty();
        let shortfalls = vec![[Reach::EMPTY; 2]; layout.width];
        let cells = vec![PlainCells::default(); layout.width];
        is_usual.then(|| Self { sums: Sums::of_width(layout.width), shortfalls, last_line: 0, cells })
    }

    /// Its number of rows, and its cells by position.
    pub fn into_cells(mut self) -> (u64, Vec<PlainCells>) {
        self.cells.iter_mut().zip(&self.sums.columns).for_each(|(cells, column)| cells.sums = column.sums);
        (self.sums.rows, self.cells)
    }

    /// False if a row is not plain. The run is then of no use.
    pub fn add(&mut self, layout: &Layout, block: &Block, rows: Range<usize>) -> bool {
        let mut filled = vec![Filled { all: block.width(), with_values: block.width() }; rows.len()];
        let mut add_column = |at: usize| self.add_column(layout, at, block.cells(at, rows.clone()), &mut filled);
        if may_hold_total_word(block.text_of_rows(rows.clone())) || !(0..block.width()).all(&mut add_column) {
            return false;
        }
        for (row, filled) in rows.zip(filled) {
            let first = || block.row(row).map(|cell| bare_cell(layout, cell)).find(|cell| !cell.is_empty());
            let is_data =
                footers::is_surely_none(filled.with_values, layout.width, || first().is_some_and(looks_like_value));
            if !is_data || is_rule(block.row(row).flatten().map(trimmed)) {
                return false;
            }
            self.sums.count_row(filled.all);
            self.last_line = block.place(row).line;
        }
        true
    }

    /// It takes from `rows` the cells that they lack in this column.
    #[inline(never)]
    fn add_column<'a>(
        &mut self,
        layout: &Layout,
        at: usize,
        cells: impl Iterator<Item = BlockCell<'a>>,
        rows: &mut [Filled],
    ) -> bool {
        // A cell beyond the table's width is summed nowhere.
        let (mut surplus, mut of_surplus, mut in_surplus) =
            (Column::default(), [Reach::EMPTY; 2], PlainCells::default());
        let plain = self.cells.get_mut(at).unwrap_or(&mut in_surplus);
        let column = self.sums.columns.get_mut(at).unwrap_or(&mut surplus);
        let shortfalls = self.shortfalls.get_mut(at).unwrap_or(&mut of_surplus);
        let mut last = None;
        let mut lane = Lane::EMPTY;
        let mut takes_short_way = column.is_varied() && layout.null.is_none();
        for (in_block, row) in cells.zip(rows) {
            if takes_short_way && lane.takes(in_block, column, plain) {
                last = Some(in_block);
                continue;
            }
            let written = in_block.text();
            if !written.is_some_and(|cell| layout.is_null(cell)) {
                plain.add(in_block);
            }
            lane.empty_into(column, shortfalls);
            let cell = bare_cell(layout, written);
            if written.is_some_and(is_margin) && !cell.is_empty() {
                return false;
            }
            row.all -= usize::from(cell.is_empty());
            row.with_values -= usize::from(cell.is_empty() || WORDS.marks_no_value(cell));
            if cell.is_empty() {
                continue;
            }
            let own = amounts(cell);
            for side in 0..2 {
                if let Some(short) = own[side].map(|own| own - column.sums[side]) {
                    shortfalls[side].widen(short, short);
                }
            }
            column.add(cell, own);
            last = Some(in_block);
            takes_short_way = column.is_varied() && layout.null.is_none();
        }
        lane.empty_into(column, shortfalls);
        last.inspect(|cell| column.end_with(bare_cell(layout, cell.text())));
        true
    }

    /// Whether one of its amounts may be the sum of its column since `start`, if the run stands below `above`.
    pub(super) fn may_hold_a_sum(&self, above: &Sums, start: &Sums) -> bool {
        let mut columns = self.shortfalls.iter().zip(&above.columns).zip(&start.columns);
        columns.any(|((shortfalls, above), start)| {
            let is_near = |side: usize| shortfalls[side].is_near(above.sums[side] - start.sums[side]);
            is_near(0) || is_near(1)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::meant::{AsideFinder, Form};
    use crate::model::{Cells, Encoding, Place};

    const NAMES: [&str; 12] =
        ["Ash", "Elm", "Red oak", "Ash", "None", "true", "A1", "", "EUR 5", "kr -", "May 5, 2024", "n.a."];

    fn table(random: &mut fastrand::Rng) -> Vec<Cells> {
        let least = random.choice([1, -90_000]).unwrap();
        let mut sums = [0i64; 2];
        let row = |id: usize| {
            let cents = |cents: i64| format!("{:.2}", cents as f64 / 100.0);
            let (count, amount) = (random.i64(1..900), random.i64(least..100_000));
            let texts = match random.usize(..60) {
                0 => ["Total".into(), String::new(), sums[0].to_string(), cents(sums[1])],
                1 => ["Sales".into(), "Ash".into(), sums[0].to_string(), cents(sums[1])],
                2 => ["Printed by: Ann".into(), String::new(), String::new(), String::new()],
                3 => ["---"; 4].map(String::from),
                _ => {
                    sums = [sums[0] + count, sums[1] + amount];
                    [id.to_string(), random.choice(NAMES).unwrap().into(), count.to_string(), cents(amount)]
                }
            };
            let mut cells = Cells::default();
            texts.iter().for_each(|text| cells.push(Some(text.as_str()).filter(|text| !text.is_empty())));
            cells
        };
        (0..80).map(row).collect()
    }

    #[test]
    fn runs_give_the_asides_that_single_rows_do() {
        let layout = Layout { width: 4, ..Layout::of_form(Form::Delimited, Encoding::UTF_8) };
        let mut random = fastrand::Rng::with_seed(1);
        let [mut taken, mut found] = [0; 2];
        for _ in 0..300 {
            let rows: Vec<(u64, Cells)> = (2..).zip(table(&mut random)).collect();
            let [mut by_rows, mut by_runs] = [(); 2].map(|()| AsideFinder::new(&layout));
            for part in rows.chunks(random.usize(1..12)) {
                let mut run = PlainRun::new(&layout).unwrap();
                let mut block = Block::default();
                part.iter().for_each(|(line, row)| block.push_row(row, Place { offset: None, line: *line }));
                let is_taken = run.add(&layout, &block, 0..block.len()) && by_runs.takes(&run);
                taken += usize::from(is_taken);
                for (line, row) in part {
                    by_rows.add(row, *line);
                    _ = !is_taken && by_runs.add(row, *line);
                }
            }
            assert_eq!(by_runs.sums(), by_rows.sums());
            let asides = by_rows.finish();
            found += asides.len();
            assert_eq!(by_runs.finish(), asides);
        }
        assert!(taken > 500 && found > 500, "{taken} runs, {found} asides");
    }
}
