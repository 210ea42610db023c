//! A record of a file's head, with the kind of each cell.

use crate::meant::dialect::Sampled;
use crate::meant::{Moment, Number, WORDS, is_error_cell, is_null_word, looks_like_value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Empty,
    /// A mark for no value, such as `NA` or `..`.
    Missing,
    Year,
    /// A day, a month, or a span such as `2006/07` or `18-34`.
    Date,
    /// Any other value.
    Number,
    Word,
}

impl Kind {
    fn of(cell: &str) -> Self {
        let is_year =
            |text: &str| text.len() == 4 && text.parse::<u16>().is_ok_and(|year| (1900..2100).contains(&year));
        let is_span_of_years = || cell.split_once(['-', '/']).is_some_and(|(first, _)| is_year(first));
        let is_range =
            || cell.split_once('-').is_some_and(|(from, to)| Number::is_any(from.trim()) && Number::is_any(to.trim()));
        if cell.is_empty() {
            Self::Empty
        } else if is_year(cell.strip_suffix(".0").unwrap_or(cell)) {
            Self::Year
        } else if Number::plain(cell).is_some() {
            Self::Number
        } else if is_null_word(cell) || is_error_cell(cell) || WORDS.marks_no_value(cell) {
            Self::Missing
        } else if !looks_like_value(cell) || WORDS.is_unit_of_count(cell) {
            Self::Word
        } else if is_span_of_years() || is_range() || Moment::is_date_or_month(cell) {
            Self::Date
        } else {
            Self::Number
        }
    }

    pub fn is_period(self) -> bool {
        matches!(self, Self::Year | Self::Date)
    }

    pub fn is_value(self) -> bool {
        self.is_period() || self == Self::Number
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    /// Counted from 1.
    pub line: u64,
    /// Whether an empty line or row stands above it.
    pub follows_gap: bool,
    /// As they are written.
    pub cells: Vec<String>,
    kinds: Vec<Kind>,
}

impl Record {
    /// `is_null` knows the call's own mark, which could be taken for a name or a unit.
    pub fn new(Sampled { line, follows_gap, cells }: Sampled, is_null: impl Fn(&str) -> bool) -> Self {
        let kind = |cell: &String| if is_null(cell) { Kind::Missing } else { Kind::of(cell.trim()) };
        Self { line, follows_gap, kinds: cells.iter().map(kind).collect(), cells }
    }

    /// As in `Report:,Sales,Period:,March`.
    pub fn has_labels_with_values(&self) -> bool {
        let has_colon: Vec<bool> = self.texts().map(|text| text.ends_with([':', '：'])).collect();
        has_colon.len() > 1 && has_colon.chunks(2).all(|pair| pair[0] && pair.get(1) != Some(&true))
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// With no space around it; empty beyond the last.
    pub fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", |cell| cell.trim())
    }

    pub fn trimmed(&self) -> Vec<&str> {
        self.cells.iter().map(|cell| cell.trim()).collect()
    }

    pub fn kind(&self, at: usize) -> Kind {
        self.kinds.get(at).copied().unwrap_or(Kind::Empty)
    }

    /// The positions of the cells that hold anything.
    pub fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.width()).filter(|&at| self.kinds[at] != Kind::Empty)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.filled().map(|at| self.cell(at))
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    pub fn has_value(&self) -> bool {
        self.kinds.iter().any(|kind| kind.is_value())
    }

    /// With each empty cell taken from the first of some other records that has it.
    pub fn filled_from(&self, others: &[Self]) -> Self {
        let mut all = self.clone();
        for at in (0..self.width()).filter(|&at| self.kind(at) == Kind::Empty) {
            if let Some(other) = others.iter().find(|other| other.kind(at) != Kind::Empty) {
                (all.cells[at], all.kinds[at]) = (other.cells[at].clone(), other.kinds[at]);
            }
        }
        all
    }

    /// The line on which it ends.
    pub fn last_line(&self) -> u64 {
        self.line + self.cells.iter().map(|cell| crate::text::count_line_ends(cell.as_bytes())).sum::<u64>()
    }

    /// How many of its cells another record has too, in any letter case.
    pub fn shared_with(&self, names: &[String]) -> usize {
        let known: foldhash::HashSet<String> = names.iter().map(|name| name.trim().to_lowercase()).collect();
        self.texts().filter(|own| known.contains(&own.to_lowercase())).count()
    }
}

/// The kinds of character in a cell: `AB-1234` is `a-9`.
pub fn pattern(cell: &str) -> impl Iterator<Item = char> {
    let class = |c: char| match c {
        _ if c.is_numeric() => '9',
        _ if c.is_alphabetic() => 'a',
        _ => c,
    };
    let mut last = None;
    cell.chars().map(class).filter(move |class| last.replace(*class) != Some(*class))
}

/// The same with capitals and the length of a number: `Ann` is `Aa`, and `2019` is `9999`.
pub fn form(cell: &str) -> Vec<char> {
    let class = |c: char| match c {
        _ if c.is_numeric() => '9',
        _ if c.is_uppercase() => 'A',
        _ if c.is_lowercase() => 'a',
        _ if c.is_alphabetic() => '字',
        _ => c,
    };
    let mut classes: Vec<char> = cell.chars().map(class).collect();
    classes.dedup_by(|a, b| a == b && *a != '9');
    classes
}

/// An address for e-mail or the web, which is never the name of a column.
pub fn is_address(cell: &str) -> bool {
    cell.contains("://") || cell.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
}
