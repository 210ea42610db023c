//! What one column of a plain run holds. The search for totals notes it on its way, so that the trial of the steps need
//! not read those rows again.

use crate::meant::{Profile, ShortNumber, Step, is_error_cell, is_null_word};
use crate::model::BlockCell;
use crate::text::trimmed;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlainCells {
    /// Less the words for null.
    pub filled: u64,
    /// In millionths, with a decimal point and with a decimal comma.
    pub sums: [i128; 2],
    profile: Profile,
    /// Whether the profile lacks some values, such as dates.
    has_other_values: bool,
    /// A bit for each form of a short number.
    forms: [u64; ShortNumber::FORMS / 64],
    /// Whether some cell is no short number.
    has_others: bool,
    /// Whether some cell has space around it, or is a spreadsheet's error.
    is_untidy: bool,
}

impl PlainCells {
    #[inline(always)]
    pub(super) fn add_number(&mut self, number: ShortNumber, cell: BlockCell) {
        self.filled += 1;
        let (word, bit) = (number.form / 64, 1 << (number.form % 64));
        if self.forms[word] & bit == 0 {
            self.forms[word] |= bit;
            self.profile.add(cell.text().unwrap_or_default());
        }
    }

    /// For a word or a day with no space around it.
    #[inline(always)]
    pub(super) fn add_bare(&mut self, cell: &str) {
        self.filled += 1;
        self.has_others = true;
        if !self.has_other_values && !self.profile.is_text() {
            self.profile.add(cell);
            self.has_other_values = !self.profile.is_text();
        }
    }

    /// For any cell.
    pub(super) fn add(&mut self, cell: BlockCell) {
        let Some(written) = cell.text() else { return };
        let bare = trimmed(written);
        self.is_untidy |= bare.len() < written.len() || is_error_cell(bare);
        if let Some(number) = ShortNumber::of_text(written) {
            self.add_number(number, cell);
        } else if bare.is_empty() || is_null_word(bare) {
            self.has_others = true;
            self.profile.add(written);
        } else {
            self.add_bare(written);
        }
    }

    /// That of its cells, if it is known and none of these steps changes one.
    pub fn profile_under(&self, steps: &[&Step]) -> Option<Profile> {
        let has_numbers = self.forms.iter().any(|forms| *forms != 0);
        let may_change = |step: &&Step| match step.takes_only_untidy_cells {
            true => self.is_untidy,
            false => self.has_others || (has_numbers && step.takes_plain_numbers),
        };
        (!self.has_other_values && !steps.iter().any(may_change)).then_some(self.profile)
    }
}
