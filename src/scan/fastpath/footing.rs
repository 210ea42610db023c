//! A section may start or end inside a cell of several lines. Such a line can look like a short row, and the last of
//! them like one with a quote inside a cell. To take one for a row would cost the whole file its abridgement.

use crate::text::plain::traits::{INNER_QUOTE, SHORT};

/// What is known of the line above.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Footing {
    #[default]
    Unknown,
    /// The line at hand is left to the readers, and ends any cell that was open.
    AtClosingQuote,
    BelowRecord,
}

impl Footing {
    /// Whether a line with these traits may be taken for a row.
    #[inline(always)]
    pub fn admits(&mut self, traits: u64) -> bool {
        let is_admitted = *self == Self::BelowRecord || traits & (SHORT | INNER_QUOTE) == 0;
        if is_admitted {
            *self = Self::BelowRecord;
        } else if traits & INNER_QUOTE != 0 {
            *self = Self::AtClosingQuote;
        }
        is_admitted
    }

    pub fn pass_unknown_line(&mut self) {
        *self = if *self == Self::AtClosingQuote { Self::BelowRecord } else { Self::Unknown };
    }
}
