//! Spark's types for lengths of time, such as `interval day to second`. A value counts months or microseconds.

use std::fmt::{self, Write};

struct Unit {
    name: &'static str,
    /// In months or microseconds.
    size: u64,
    /// What stands before it when a larger unit does.
    separator: char,
}

const UNITS: [Unit; 6] = [
    Unit { name: "year", size: 12, separator: ' ' },
    Unit { name: "month", size: 1, separator: '-' },
    Unit { name: "day", size: 86_400_000_000, separator: ' ' },
    Unit { name: "hour", size: 3_600_000_000, separator: ' ' },
    Unit { name: "minute", size: 60_000_000, separator: ':' },
    Unit { name: "second", size: 1_000_000, separator: ':' },
];
const DAY: u8 = 2;
const SECOND: u8 = 5;

/// Its largest and smallest unit, as positions in `UNITS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Interval {
    first: u8,
    last: u8,
}

impl Interval {
    pub fn parse(name: &str) -> Option<Self> {
        let units = name.strip_prefix("interval ")?;
        let (first, last) = units.split_once(" to ").unwrap_or((units, units));
        let position = |name| UNITS.iter().position(|unit| unit.name == name).map(|at| at as u8);
        let first = position(first)?;
        let last = position(last)?;
        (first <= last && (first < DAY) == (last < DAY)).then_some(Self { first, last })
    }

    pub fn counts_months(self) -> bool {
        self.first < DAY
    }

    /// As `CAST(.. AS STRING)` prints it.
    pub fn print(self, count: i64, out: &mut String) {
        out.push_str(if count < 0 { "INTERVAL '-" } else { "INTERVAL '" });
        let mut rest = count.unsigned_abs();
        for position in self.first..=self.last {
            let unit = &UNITS[usize::from(position)];
            out.extend((position > self.first).then_some(unit.separator));
            let width = if position > DAY { 2 } else { 1 };
            _ = write!(out, "{:0width$}", rest / unit.size);
            rest %= unit.size;
        }
        if self.last == SECOND && rest > 0 {
            out.push_str(format!(".{rest:06}").trim_end_matches('0'));
        }
        _ = write!(out, "' {}", self.units().to_uppercase());
    }

    fn units(self) -> String {
        let name = |position: u8| UNITS[usize::from(position)].name;
        if self.first == self.last {
            name(self.first).into()
        } else {
            format!("{} to {}", name(self.first), name(self.last))
        }
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "interval {}", self.units())
    }
}
