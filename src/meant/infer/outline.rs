//! One way to cut the head of a file: its dialect, its records, and where its table starts.

use super::body::Body;
use super::first_row::FirstRow;
use super::record::Record;
use super::start::{self, Start};
use super::{SAMPLE_RECORDS, delimiter};
use crate::meant::dialect::{DELIMITERS, Dialect, Sampled, declared_delimiter};
use crate::meant::{Hints, looks_like_value};

pub struct Outline {
    pub dialect: Dialect,
    pub records: Vec<Record>,
    /// `None` if no record is left for a table.
    pub start: Option<Start>,
    /// A later one that is not ruled out.
    pub rival: Option<Start>,
    /// The header as the dialect cuts it, if it has another delimiter than the rows.
    pub uncut_header: Option<Record>,
}

impl Outline {
    /// Goes by the first records if they show a table. A long preamble takes a look at all.
    pub fn find(text: &str, late_lines: &str, hints: &Hints) -> Self {
        let of_first = |most| {
            let dialect = delimiter::choose(text, hints, most).settled(text, late_lines, hints);
            Self::cut(text, dialect, hints, most)
        };
        let outline = of_first(SAMPLE_RECORDS);
        if outline.records.len() == SAMPLE_RECORDS && !outline.is_neat() { of_first(usize::MAX) } else { outline }
    }

    /// With the best start that its first `most` records have.
    pub fn cut(text: &str, dialect: Dialect, hints: &Hints, most: usize) -> Self {
        let records = records(text, &dialect, hints, most);
        let declares = usize::from(declared_delimiter(text).is_some()).min(records.len());
        match hints.overrule.title_lines {
            Some(lines) => {
                let at = records.partition_point(|record| record.line <= lines);
                let start = (at < records.len()).then(|| Start::at(at, &records, hints));
                Self { start, records, ..Self::empty(dialect) }
            }
            None => Self::of_records(records, declares, dialect, hints),
        }
    }

    /// The table starts at or below the record `from`.
    pub fn of_records(mut records: Vec<Record>, from: usize, dialect: Dialect, hints: &Hints) -> Self {
        if from == records.len() {
            return Self { records, ..Self::empty(dialect) };
        }
        let (best, rival) = start::choose(&records[from..], hints);
        let [mut start, rival] = [Some(best), rival].map(|start| start.map(|own| own.moved_by(from)));
        let mut uncut_header = None;
        let above = (best.looks == FirstRow::Data && best.at > 0).then(|| from + best.at - 1);
        if let Some((at, names)) = above.and_then(|at| Some((at, recut(&records[at], records[at + 1].width())?))) {
            uncut_header = Some(std::mem::replace(&mut records[at], names));
            start = Some(Start::at(at, &records, hints));
        }
        Self { dialect, records, start, rival, uncut_header }
    }

    pub fn empty(dialect: Dialect) -> Self {
        Self { dialect, records: Vec::new(), start: None, rival: None, uncut_header: None }
    }

    /// How many records stand above the table.
    pub fn titles(&self) -> usize {
        self.start.map_or(self.records.len(), |start| start.at)
    }

    /// From the first line of the table on.
    pub fn rows(&self) -> &[Record] {
        &self.records[self.titles()..]
    }

    /// Whether even rows stand under a header, or hold several cells from the first line on.
    pub fn is_neat(&self) -> bool {
        let (Some(start), [first, rest @ ..]) = (self.start, self.rows()) else { return false };
        let width = Body::below(first, rest).width;
        let even = rest.iter().filter(|row| row.width() == width).count();
        let is_told = match start.looks {
            FirstRow::Header => first.width() >= width && start.header_points > 0.0,
            _ => start.at == 0 && rest.iter().filter(|row| row.filled().count() > 2).count() * 2 > rest.len(),
        };
        width > 1 && !rest.is_empty() && (even * 10 >= rest.len() * 8 || even + 2 >= rest.len().max(3)) && is_told
    }
}

pub fn records(text: &str, dialect: &Dialect, hints: &Hints, most: usize) -> Vec<Record> {
    let null = hints.null_in(dialect).filter(|null| !null.text.is_empty() && !looks_like_value(null.text.trim()));
    let is_null = |cell: &str| null.as_ref().is_some_and(|null| null.is(cell));
    dialect.sample(text, most).into_iter().map(|sampled| Record::new(sampled, is_null)).collect()
}

/// A line of one cell as so many names, if another delimiter gives them.
fn recut(line: &Record, width: usize) -> Option<Record> {
    let [text] = &line.cells[..] else { return None };
    let cut_at = |mark: &str| {
        let cells: Vec<String> = text.split(mark).map(|name| name.trim().into()).collect();
        let names = Record::new(Sampled { line: line.line, follows_gap: line.follows_gap, cells }, |_| false);
        let is_sentence = text.contains(", ");
        (names.filled().count() == width && names.width() == width && !names.has_value() && !is_sentence)
            .then_some(names)
    };
    DELIMITERS.into_iter().filter(|_| width > 1).find_map(cut_at)
}
