//! Numbers and dates in any spelling, such as `1.234,50` or `31.01.2024`. Cells of one pattern have the same effect on
//! a column as meant. For Spark, a pattern says nothing.

/// The marks of a cell, where they stand, and as much of its digits as can make it a number or a date.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CellPattern {
    marks: u64,
    places: u64,
}

impl CellPattern {
    const LONGEST: usize = 26;
    const MOST_MARKS: u32 = 8;
    /// Beyond this many, it hangs on the value whether a double holds a number.
    const MOST_DIGITS: u32 = 15;

    /// `non_digits` has a bit for each byte that is not a digit.
    #[inline]
    pub fn of(cell: &[u8], non_digits: u64) -> Option<Self> {
        /// Those of `31.01.2024`.
        const DATE_MARKS: u64 = 0b10_0100;
        match cell.len() {
            // With these constants, the compiler leaves no loop.
            10 if non_digits == DATE_MARKS => Self::of_any(&cell[..10], DATE_MARKS),
            _ => Self::of_two_runs(cell, non_digits).or_else(|| Self::of_any(cell, non_digits)),
        }
    }

    /// For a number such as `12,50`. Their lengths vary by chance, which makes a loop over the runs slow.
    #[inline(always)]
    fn of_two_runs(cell: &[u8], non_digits: u64) -> Option<Self> {
        let mark = *cell.get(non_digits.trailing_zeros() as usize)?;
        let is_short = cell.len() <= Self::MOST_DIGITS as usize;
        (is_short && non_digits.is_power_of_two() && non_digits > 1 && matches!(mark, b',' | b'.')).then(|| Self {
            marks: mark.into(),
            places: u64::from(cell[0] == b'0') << 27 | non_digits | 1 << cell.len(),
        })
    }

    #[inline(always)]
    fn of_any(cell: &[u8], non_digits: u64) -> Option<Self> {
        let count = non_digits.count_ones();
        if cell.len() > Self::LONGEST
            || count > Self::MOST_MARKS
            || (count < 2 && cell.len() as u32 - count > Self::MOST_DIGITS)
        {
            return None;
        }
        let mut marks = 0;
        let mut runs = Runs::default();
        let mut start = 0;
        let mut ends = non_digits | 1 << cell.len();
        while ends != 0 {
            let end = ends.trailing_zeros() as usize;
            runs.add(&cell[start..end]);
            if let Some(&mark) = cell.get(end) {
                // An exponent or an escape gives the digits after it another meaning.
                if matches!(mark, b'e' | b'E' | b'\\') && end > start || mark == b'\\' {
                    return None;
                }
                runs.has_letter |= mark.is_ascii_alphabetic();
                marks = marks << 8 | u64::from(mark);
            }
            start = end + 1;
            ends = ends & (ends - 1);
        }
        let is_long_number = runs.count < 3 && cell.len() as u32 - count > Self::MOST_DIGITS;
        (!is_long_number).then_some(Self { marks, places: runs.summary()? << 27 | non_digits | 1 << cell.len() })
    }
}

/// The runs of digits in a cell.
#[derive(Default)]
struct Runs {
    count: u32,
    starts_with_zero: bool,
    has_letter: bool,
    /// Three bits for each, which tell whether it can be a month, a day, an hour or a minute.
    ranges: u64,
    first: u8,
    starts_with_twins: bool,
    /// Whether a date with these parts exists only in some months, or cannot be told by the ranges.
    is_doubtful: bool,
}

impl Runs {
    #[inline(always)]
    fn add(&mut self, run: &[u8]) {
        let value = match *run {
            [] => return,
            [ones] => ones - b'0',
            [tens, ones] => (tens - b'0') * 10 + (ones - b'0'),
            _ => u8::MAX,
        };
        let range = u64::from(RANGES[usize::from(value)]);
        self.is_doubtful |= (range == 4 && self.count < 3) || (run.len() > 2 && (run[0] == b'0' || run.len() > 6));
        self.starts_with_twins |= self.count == 1 && value == self.first;
        if self.count == 0 {
            self.first = value;
            self.starts_with_zero = run[0] == b'0';
        }
        self.count += 1;
        self.ranges = self.ranges << 3 | range;
    }

    /// Of a number, only the first digit matters.
    #[inline(always)]
    fn summary(&self) -> Option<u64> {
        let may_be_date = self.count > 2 || self.has_letter;
        let of_date = if may_be_date { self.ranges << 1 | u64::from(self.starts_with_twins) } else { 0 };
        (!(may_be_date && self.is_doubtful)).then_some(of_date << 1 | u64::from(self.starts_with_zero))
    }
}

/// By a run's value: how many of the bounds of months, days, hours and minutes it has reached.
static RANGES: [u8; 256] = {
    let mut ranges = [0; 256];
    let mut value = 0;
    while value < ranges.len() {
        ranges[value] = match value {
            0 => 0,
            1..13 => 1,
            13..24 => 2,
            24..29 => 3,
            29..32 => 4,
            32..60 => 5,
            60..100 => 6,
            _ => 7,
        };
        value += 1;
    }
    ranges
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_ways_give_the_same_pattern() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50_000 {
            let cell: Vec<u8> = (0..random.usize(..20)).map(|_| *random.choice(b"00112359.,e").unwrap()).collect();
            let non_digits = cell.iter().rev().fold(0, |bits, byte| bits << 1 | u64::from(!byte.is_ascii_digit()));
            let is_same = CellPattern::of(&cell, non_digits) == CellPattern::of_any(&cell, non_digits);
            assert!(is_same, "{}", cell.escape_ascii());
        }
    }
}
