//! Numbers that are equal and are written differently, as the versions `1.1` and `1.10`. A program writes each number
//! in one way, so a column that has both holds codes.

use foldhash::HashMap;

use crate::model::ValueKinds;

/// A column with more different values than this measures something.
const MOST_VALUES: usize = 50_000;

#[derive(Default)]
pub struct Twins {
    /// Each value less its last zeros, and the length that it was written with.
    lengths: HashMap<Box<str>, usize>,
    pub are_found: bool,
}

impl Twins {
    pub fn add(&mut self, cell: &str) {
        let bare = cell.trim_end_matches('0');
        // `2.0` and `2.00` say the same, also as codes.
        if self.is_done() || short_fraction(cell).is_none() || bare.ends_with('.') {
            return;
        }
        match self.lengths.get(bare) {
            Some(&length) => self.are_found = length != cell.len(),
            None => drop(self.lengths.insert(bare.into(), cell.len())),
        }
    }

    pub fn is_done(&self) -> bool {
        self.are_found || self.lengths.len() >= MOST_VALUES
    }
}

/// The digits after the point of a short, plain number such as `12.50`.
#[inline]
pub(super) fn short_fraction(cell: &str) -> Option<&str> {
    let body = cell.strip_prefix('-').unwrap_or(cell);
    let (whole, fraction) = body.split_at(body.bytes().take_while(u8::is_ascii_digit).count());
    let fraction = fraction.strip_prefix('.').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))?;
    let is_short = body.len() <= usize::from(ValueKinds::DOUBLE_DIGITS) + 1;
    (is_short && !whole.is_empty() && !fraction.is_empty()).then_some(fraction)
}

/// Whether a number loses a zero of such a cell.
pub fn is_padded_fraction(cell: &str) -> bool {
    short_fraction(cell).is_some_and(|digits| digits.ends_with('0') && digits.bytes().any(|digit| digit != b'0'))
}
