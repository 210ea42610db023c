//! Totals that stand above their rows, as a country does above its regions. Read from the last row up, they are
//! totals like any other.

use super::SAMPLE_RECORDS;
use super::asides::{Aside, AsideFinder};
use crate::meant::Layout;
use crate::meant::amounts::amounts;
use crate::model::Cells;

/// The rows are held in memory. Tables of this kind are made to be read by people.
pub const MOST_LEADING_ROWS: u64 = 20_000;
const MOST_BYTES: usize = 16 << 20;
/// A country, its first region, and the first district of that.
const MOST_LEVELS: usize = 3;

/// The largest amount of one of the first rows, while the rows below it have not reached it.
struct Suspect {
    position: usize,
    /// 1 for a decimal comma.
    side: usize,
    rest: i128,
    rows: usize,
}

/// Whether the first rows of a table call for that reading. Most tables show within five rows that they do not.
pub fn may_lead_with_total<'a>(rows: impl Iterator<Item = Vec<&'a str>>) -> bool {
    let mut open: Vec<Suspect> = Vec::new();
    let mut of_row = Vec::new();
    for (number, cells) in rows.enumerate() {
        of_row.clear();
        of_row.extend(cells.iter().map(|cell| amounts(cell)));
        let amount = |at: usize, side: usize| of_row.get(at).and_then(|sides| sides[side]).unwrap_or(0);
        for suspect in &mut open {
            suspect.rest -= amount(suspect.position, suspect.side);
            suspect.rows += 1;
        }
        // Its rows may go on below the head.
        if open.iter().any(|own| (own.rest == 0 && own.rows > 1) || own.rows + 2 * MOST_LEVELS > SAMPLE_RECORDS) {
            return true;
        }
        if number < MOST_LEVELS {
            open.extend((0..2).filter_map(|side| {
                let position = (0..cells.len()).max_by_key(|&at| amount(at, side))?;
                Some(Suspect { position, side, rest: amount(position, side), rows: 0 })
            }));
        }
        open.retain(|own| own.rest > 0);
        if open.is_empty() && number >= MOST_LEVELS {
            break;
        }
    }
    false
}

#[derive(Default)]
pub struct LeadingTotals {
    rows: Vec<(u64, Cells)>,
    bytes: usize,
    is_too_large: bool,
}

impl LeadingTotals {
    pub fn meet(&mut self, row: &Cells, line: u64) {
        self.bytes += row.as_bytes().len() + row.len();
        self.is_too_large |= self.bytes > MOST_BYTES || self.rows.len() as u64 == MOST_LEADING_ROWS;
        if self.is_too_large {
            self.rows = Vec::new();
        } else {
            self.rows.push((line, row.clone()));
        }
    }

    /// Adds them to the asides that are `known`, which are in the order of their lines.
    pub fn finish(self, layout: &Layout, known: &mut Vec<Aside>) {
        let is_data = |line: &u64| known.binary_search_by_key(line, |aside| aside.line).is_err();
        let mut finder = AsideFinder::new(layout);
        for (line, row) in self.rows.iter().rev().filter(|(line, _)| is_data(line)) {
            finder.add(row, *line);
        }
        let totals = finder.finish().into_iter().filter(|own| !own.summed.is_empty());
        known.extend(totals.map(|own| Aside { is_above_its_rows: true, ..own }));
        known.sort_by_key(|aside| aside.line);
    }
}
