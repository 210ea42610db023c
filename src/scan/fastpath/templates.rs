//! Timestamps in a pattern of the call's, such as `dd/MM/yyyy HH:mm`. Valid ones of one form fare alike in both readings.

use super::moments::{is_plain_day, two_digits};
use crate::spark::values::{SkippedDays, Zone};

/// Its fields, in the order in which their values are kept.
const LETTERS: [u8; 6] = *b"yMdHms";

#[derive(Clone, Copy)]
enum Item {
    Mark(u8),
    Year,
    /// Of one or two digits.
    Field {
        index: usize,
        may_be_short: bool,
    },
    Fraction {
        digits: usize,
    },
}

pub struct Template {
    items: Vec<Item>,
    skipped: &'static SkippedDays,
}

impl Template {
    /// `None` for a pattern with names, zones or a year of two digits, and for one with no mark between two fields.
    pub fn of(pattern: &str, zone: Zone) -> Option<Self> {
        let pattern = pattern.replace("'T'", "\0");
        let runs: Vec<&[u8]> = pattern.as_bytes().chunk_by(|a, b| a == b && a.is_ascii_alphabetic()).collect();
        let item = |run: &&[u8]| match (run[0], run.len()) {
            (0, _) => Some(Item::Mark(b'T')),
            (mark @ (b'/' | b'-' | b'.' | b':' | b' '), _) => Some(Item::Mark(mark)),
            (b'y', length) => (length == 4).then_some(Item::Year),
            (b'S', digits) => (digits <= 6).then_some(Item::Fraction { digits }),
            (letter, length) => {
                let index = LETTERS.iter().position(|own| *own == letter).filter(|_| length <= 2)?;
                Some(Item::Field { index, may_be_short: length == 1 && index < 4 })
            }
        };
        let items: Vec<Item> = runs.iter().map(item).collect::<Option<_>>()?;
        let letters: Vec<u8> = runs.iter().map(|run| run[0]).filter(u8::is_ascii_alphabetic).collect();
        let is_usual = match letters.split_at_checked(3) {
            Some((b"yMd" | b"dMy" | b"Mdy", time)) => matches!(time, b"Hm" | b"Hms" | b"HmsS"),
            _ => false,
        };
        let alternates = items.iter().enumerate().all(|(at, item)| matches!(item, Item::Mark(_)) == (at % 2 == 1));
        (is_usual && alternates && items.len() % 2 == 1).then(|| Self { items, skipped: zone.skipped_days() })
    }

    /// All in a valid cell that bears on how it is read, in five bits.
    pub fn form_of(&self, mut cell: &[u8]) -> Option<u8> {
        let (mut year, mut values, mut short_fields) = (0, [0; LETTERS.len()], 0);
        for item in &self.items {
            let digits = cell.iter().take(7).take_while(|byte| byte.is_ascii_digit()).count();
            match (*item, digits) {
                (Item::Mark(mark), _) => cell = cell.strip_prefix(&[mark])?,
                (Item::Year, 4) => year = u16::from(two_digits(cell, 0)) * 100 + u16::from(two_digits(cell, 2)),
                (Item::Field { index, .. }, 2) => values[index] = two_digits(cell, 0),
                (Item::Field { index, may_be_short: true }, 1) => {
                    values[index] = cell[0] & 0xF;
                    short_fields |= 1 << (index - 1);
                }
                (Item::Fraction { digits: wanted }, _) if digits == wanted => {}
                _ => return None,
            }
            cell = &cell[if matches!(item, Item::Mark(_)) { 0 } else { digits }..];
        }
        let [_, month, day, hour, minute, second] = values;
        let is_valid =
            year >= 1000 && is_plain_day(|| year, month, day, self.skipped) && hour < 24 && minute.max(second) < 60;
        // A reader that swaps the day and the month fails on the one, and is right by chance on the other.
        (is_valid && cell.is_empty()).then_some(short_fields | u8::from(day > 12) << 3 | u8::from(day == month) << 4)
    }
}
