//! Runs the steps on cells down one column of a block: one step at a time, and once for each distinct cell.

use foldhash::HashMap;

use super::ColumnTally;
use crate::meant::steps::trim;
use crate::meant::{ShortNumber, Step, short_plain};
use crate::model::{Block, CellSpan};
use crate::text::trimmed;

/// So many blocks go by before a column whose cells mostly differ is searched for equal ones again.
const BLOCKS_OF_REST: u8 = 15;

/// A cell, and the number of rows that have it.
#[derive(Clone, Copy)]
struct Value {
    span: CellSpan,
    rows: u64,
    is_plain_number: bool,
}

#[derive(Clone, Default)]
pub(super) struct Tidier {
    blocks_to_rest: u8,
}

impl Tidier {
    pub fn tidy(&mut self, steps: &[&'static Step], column: usize, block: &mut Block, tally: &mut ColumnTally) {
        if let Some(others) = steps.strip_prefix(&[&trim::STEP]) {
            trim_column(column, block, tally);
            if !others.is_empty() {
                self.tidy(others, column, block, tally);
            }
            return;
        }
        let (mut values, value_of_row) = self.values(steps, column, block);
        let mut changes = Vec::new();
        for step in steps {
            for value in values.iter_mut().filter(|value| step.takes_plain_numbers || !value.is_plain_number) {
                let Some(text) = block.text_of(value.span).and_then(step.rewrite) else { continue };
                let span = block.push_text(&text);
                changes.push(*value);
                value.is_plain_number = short_plain(&text).is_some();
                value.span = span;
            }
            tally.note(step, changes.drain(..).filter_map(|was| Some((block.text_of(was.span)?, was.rows))));
        }
        for (row, at) in value_of_row {
            let span = values[at].span;
            block.set(row, column, if block.text_of(span) == Some("") { CellSpan::NULL } else { span });
        }
    }

    /// The cells that a step may change, and for each of their rows the index of its cell.
    fn values(&mut self, steps: &[&Step], column: usize, block: &Block) -> (Vec<Value>, Vec<(usize, usize)>) {
        let takes_plain_numbers = steps.iter().any(|step| step.takes_plain_numbers);
        let takes_words = steps.iter().any(|step| step.takes_words);
        let seeks_equals = self.blocks_to_rest == 0 && steps.len() > 2;
        let mut known: HashMap<&str, usize> = HashMap::default();
        let mut values: Vec<Value> = Vec::with_capacity(block.len());
        let mut value_of_row = Vec::with_capacity(block.len());
        for (row, cell) in block.cells(column, 0..block.len()).enumerate() {
            if !takes_plain_numbers && ShortNumber::of(cell).is_some() {
                continue;
            }
            let Some(cell) = cell.text().filter(|cell| takes_words || !is_bare_word(cell)) else { continue };
            let is_plain_number = short_plain(cell).is_some();
            if is_plain_number && !takes_plain_numbers {
                continue;
            }
            let at = if seeks_equals { *known.entry(cell).or_insert(values.len()) } else { values.len() };
            if at == values.len() {
                values.push(Value { span: block.span(row, column), rows: 0, is_plain_number });
            }
            values[at].rows += 1;
            value_of_row.push((row, at));
        }
        let mostly_differ = seeks_equals && values.len() * 4 > value_of_row.len() * 3;
        self.blocks_to_rest = if mostly_differ { BLOCKS_OF_REST } else { self.blocks_to_rest.saturating_sub(1) };
        (values, value_of_row)
    }
}

#[inline(always)]
fn is_bare_word(cell: &str) -> bool {
    matches!(cell.as_bytes(), [first, .., last] if first.is_ascii_alphabetic() && last.is_ascii_graphic())
}

/// Padded files have space around every cell, and this needs no copy.
fn trim_column(column: usize, block: &mut Block, tally: &mut ColumnTally) {
    let mut first = None;
    let mut count = 0;
    block.shorten(column, |cell| {
        let bare = trimmed(cell);
        if bare.len() < cell.len() {
            count += 1;
            first.get_or_insert_with(|| cell.to_owned());
        }
        bare
    });
    tally.note(&trim::STEP, first.as_deref().map(|cell| (cell, count)).into_iter());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::meant::{Conversion, steps};
    use crate::model::{Cells, Place};

    #[test]
    fn a_column_gives_what_its_single_cells_do() {
        #[rustfmt::skip]
        let parts = ["1", "20", "45000", "20240131", ".5", ",", " ", "$", "€", "%", "K", "万", "'", "-", "#REF!", "05-JAN-24", "Ann"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let (of_eight, spares_words) = (random.choice([1, 6]).unwrap(), random.usize(..4) == 0);
            let is_taken = |step: &&Step| if spares_words { !step.takes_words } else { random.usize(..8) < of_eight };
            let tidy = steps::ALL.iter().copied().filter(is_taken).collect();
            let conversion = Conversion { tidy, ..Conversion::default() };
            let (mut tidier, mut by_column, mut by_cell) = Default::default();
            for most_parts in [1, 3, 2] {
                let mut cell = || (0..random.usize(..=most_parts)).map(|_| random.choice(parts).unwrap()).collect();
                let cells: Vec<String> = (0..60).map(|_| cell()).collect();
                let mut block = Block::default();
                for cell in &cells {
                    let mut row = Cells::default();
                    row.push(Some(cell));
                    block.push_row(&row, Place { offset: None, line: 1 });
                }
                Tidier::tidy(&mut tidier, &conversion.tidy, 0, &mut block, &mut by_column);
                for (cell, found) in cells.iter().zip(block.column(0)) {
                    let mut note = |step, cell: &str| ColumnTally::note(&mut by_cell, step, [(cell, 1)].into_iter());
                    assert_eq!(found, conversion.apply(cell, &mut note).unwrap().as_deref(), "{cell:?}");
                }
            }
            assert_eq!(by_column, by_cell);
        }
    }
}
