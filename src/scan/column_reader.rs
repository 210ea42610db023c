//! Takes in one column of a file under a recipe, a block at a time: its profile, its count and its sums in one loop.

use foldhash::HashSet;

use super::ColumnTally;
use super::fastpath::MeantColumn;
use crate::meant::{Profile, ShortNumber};
use crate::model::{Block, BlockCell};

const RECENT_SLOTS: usize = 32;

pub(super) struct ColumnReader {
    column: MeantColumn,
    pub tally: ColumnTally,
    wants_profile: bool,
    wants_sums: bool,
    /// The forms of short numbers that the profile has seen.
    known_forms: [bool; ShortNumber::FORMS],
    sampled: HashSet<Box<str>>,
    /// Short cells that were sampled, each in the slot that its bytes choose.
    recent: [(u64, usize); RECENT_SLOTS],
}

impl ColumnReader {
    /// It adds to a profile that is `known`.
    pub fn new(known: Profile, wants_profile: bool, wants_sums: bool) -> Self {
        Self {
            column: MeantColumn::starting_from(known),
            tally: ColumnTally::default(),
            wants_profile,
            wants_sums,
            known_forms: [false; ShortNumber::FORMS],
            sampled: HashSet::default(),
            recent: [(0, 0); RECENT_SLOTS],
        }
    }

    pub fn profile(&self) -> Profile {
        self.column.profile
    }

    pub fn add(&mut self, block: &Block, at: usize) {
        if !self.wants_sums && (!self.wants_profile || self.column.profile.is_text()) {
            return self.tally.count(block.column(at).flatten());
        }
        // A block has too few rows for these to overflow.
        let (mut numbers, mut sum, mut sum_of_whole) = (0, 0, 0);
        for cell in block.cells(at, 0..block.len()) {
            match ShortNumber::of(cell) {
                Some(number) if std::mem::replace(&mut self.known_forms[number.form], true) => {
                    numbers += 1;
                    sum += number.millionths;
                    sum_of_whole += if number.is_whole { number.millionths } else { 0 };
                }
                _ => self.add_cell(cell.text()),
            }
        }
        let sums = if self.wants_sums { [sum, sum_of_whole].map(i128::from) } else { [0; 2] };
        self.tally.absorb(ColumnTally { filled: numbers, sums, ..ColumnTally::default() });
    }

    #[inline]
    fn add_cell(&mut self, cell: Option<&str>) {
        self.tally.count(cell.into_iter());
        if self.wants_profile {
            self.column.add_all(std::iter::once(cell));
        }
        if self.wants_sums {
            self.tally.sum_up(cell.into_iter());
        }
    }

    pub fn sample(&mut self, block: &Block, at: usize) {
        // A column with few values never has all its samples, so this sees each of its cells.
        let is_new = |cell: &BlockCell| {
            let Some((word, length)) = cell.word() else { return true };
            let own = (word << (64 - 8 * length), length);
            let slot = own.0.swap_bytes().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - RECENT_SLOTS.ilog2());
            std::mem::replace(&mut self.recent[slot as usize], own) != own
        };
        self.tally
            .sample(block.cells(at, 0..block.len()).filter(is_new).filter_map(BlockCell::text), &mut self.sampled);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Cells, Place};

    #[test]
    fn a_block_gives_what_its_single_cells_do() {
        let parts = ["0", "1", "9", "10", "45", "307", "2024", ".", ".", "-", ",", " ", "e", "NA"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2_000 {
            let parts = &parts[..random.choice([8, 10, parts.len()]).unwrap()];
            let mut block = Block::default();
            let (mut profile, mut tally) = (Profile::default(), ColumnTally::default());
            for _ in 0..40 {
                let cell: String = (0..random.usize(..4)).map(|_| *random.choice(parts).unwrap()).collect();
                if random.usize(..30) > 0 && crate::meant::short_plain(&cell).is_none() {
                    continue;
                }
                let mut row = Cells::default();
                row.push(Some(&cell));
                block.push_row(&row, Place { offset: None, line: 1 });
                profile.add(&cell);
                tally.count([&*cell].into_iter());
                tally.sum_up([&*cell].into_iter());
            }
            let mut reader = ColumnReader::new(Profile::default(), true, true);
            reader.add(&block, 0);
            assert_eq!((reader.profile(), reader.tally), (profile, tally), "{}", block.as_str());
        }
    }
}
