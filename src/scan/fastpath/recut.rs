//! Records that Spark cuts otherwise than they are meant: at a line break inside quotes, or after a doubled quote.
//! Each is damaged for sure. What is left to find is what its pieces do to Spark's types.

use super::column::SparkColumn;
use super::sampler::{Novelty, Row};
use crate::model::Cells;
use crate::source::LineCount;
use crate::spark::CsvTerms;
use crate::text::plain::breaks::{count, is_blank, is_surely_one_record, lines_of};
use crate::text::plain::traits::{LINE_BREAK, MOST_LINES};
use crate::text::plain::{Cell, Cutter};

/// Counts the lines of a record that has several. `None` if they look so much like rows that its quote may be stray.
pub fn count_lines(row: &mut Row, record: &[u8], delimiter: u8, width: usize, is_by_lines: bool) -> Option<()> {
    let mut lines = LineCount { rows: 1, ..LineCount::default() };
    let mut longest = 0;
    for line in lines_of(record) {
        let is_filled = !is_blank(line);
        lines.add(LineCount { all: 1, rows: 0, filled: is_filled.into() });
        longest = longest.max(line.len());
    }
    row.lines = lines;
    row.longest = if is_by_lines { longest } else { record.len() };
    (is_surely_one_record(record, delimiter, width) && lines.all <= MOST_LINES).then_some(())
}

/// The position of the first cell from which on Spark may go astray. `None` if the row may arrive unharmed, as
/// when its line break is only space at the end of a cell.
pub fn first_astray(bytes: &[u8], cells: &[Cell], cutter: Cutter, traits: u64) -> Option<usize> {
    let quoted = || {
        cells
            .iter()
            .enumerate()
            .filter(|(_, cell)| cell.is_quoted(bytes, cutter.quote))
            .map(|(at, cell)| (at, &bytes[cell.range()]))
    };
    if traits & LINE_BREAK != 0 {
        let (_, broken) = quoted().find(|(_, cell)| memchr::memchr(b'\n', cell).is_some())?;
        let has_solid_ends = [broken[0], broken[broken.len() - 1]].iter().all(u8::is_ascii_graphic);
        (has_solid_ends || String::from_utf8_lossy(broken).trim().contains('\n')).then_some(())?;
    }
    quoted().find(|(_, cell)| memchr::memchr2(cutter.quote, b'\n', cell).is_some()).map(|(at, _)| at)
}

/// Shows Spark's own tokens to its columns, from position `from` on. That cell starts `offset` bytes into the record.
pub fn infer(record: &[u8], from: usize, offset: usize, columns: &mut Vec<SparkColumn>, terms: &CsvTerms) -> Novelty {
    let mut novelty = Novelty::None;
    let mut tokens = Cells::default();
    for (index, line) in lines_of(record).enumerate().filter(|(_, line)| !is_blank(line)) {
        let (from, offset) = if index == 0 { (from, offset) } else { (0, 0) };
        let most = from + count(terms.delimiter.first(), &line[offset..]) + 1;
        if most >= terms.max_columns {
            return Novelty::Odd;
        }
        if columns.len() < most {
            columns.resize(most, SparkColumn::default());
        }
        if columns[from..most].iter().all(|column| column.is_text) {
            continue;
        }
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        if terms.cut(line, &mut tokens).is_none() {
            return Novelty::Odd;
        }
        for (column, token) in columns.iter_mut().zip(tokens.iter()).skip(from) {
            novelty = novelty.max(column.infer(token.unwrap_or_default(), terms));
        }
    }
    novelty
}
