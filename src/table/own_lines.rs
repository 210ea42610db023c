//! One text file or sheet as its own cells, and what each of its lines is taken for.

use std::ops::Range;

use crate::dataset::Dataset;
use crate::meant::{Line, Text, TextLines, Tokenizer};
use crate::model::{AsideKind, Cells, Fault, ItemId, words};
use crate::work::Job;

/// Below so many lines or cells, only those that are no data are listed.
const MOST_LINES: usize = 5_000;
const MOST_CELLS: usize = 500_000;
const MOST_CHARACTERS: usize = 400;
/// Of a run of empty lines.
const MOST_EMPTY_LINES: u64 = 3;
/// So many show where the columns of a file with fixed widths lie.
const RAW_LINES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineRole {
    Title,
    Header,
    Data,
    Aside {
        kind: AsideKind,
        is_dropped: bool,
    },
    /// The table has no row from it: it repeats the header, or the recipe drops it by a pattern.
    PassedOver,
    OtherTable,
    Empty,
    /// It stands for rows of data that are not listed.
    More,
}

pub struct OwnLine {
    pub number: u64,
    pub role: LineRole,
    pub cells: Cells,
}

#[derive(Default)]
pub struct OwnLines {
    pub all: Vec<OwnLine>,
    pub width: usize,
    /// By their positions among the lines.
    pub tables: Vec<Range<u64>>,
    /// The first lines of the table, uncut.
    pub raw: Vec<String>,
}

impl OwnLines {
    pub fn of(data: &Dataset, item: ItemId, job: &Job) -> Result<Self, Fault> {
        let Some(text) = data.text_as_read(item) else { return Ok(Self::default()) };
        let mut own = Self::default();
        let open = || TextLines::open(&data.items[item].input, text.guess.encoding, None, job);
        let mut records = Tokenizer::new(open()?, &text.dialect, Some(text.width));
        let roles = Roles::of(data, item, text, job)?;
        let mut cells = Cells::default();
        let mut next_line = 1;
        while let Some(place) = records.next(&mut cells)? {
            if own.all.len() >= MOST_LINES || own.all.len() * own.width >= MOST_CELLS {
                own.add_later_asides(data, item, place.line);
                break;
            }
            for number in next_line..place.line.min(next_line + MOST_EMPTY_LINES) {
                own.push(number, LineRole::Empty, &Cells::default());
            }
            own.push(place.line, roles.of_line(place.line, &cells), &cells);
            next_line = records.next_line();
        }
        let sections = text.sections.iter().map(|section| (section.first_line, section.last_line));
        let whole = text.sections.is_empty().then_some((text.first_line, text.last_line));
        own.tables = sections.chain(whole).filter_map(|(first, last)| own.outline(first, last)).collect();

        let (mut lines, mut line) = (open()?, Line::default());
        while own.raw.len() < RAW_LINES && line.number < MOST_LINES as u64 && lines.next(&mut line)? {
            let is_of_table = |known: &OwnLine| matches!(known.role, LineRole::Header | LineRole::Data);
            if own.all.iter().find(|known| known.number == line.number).is_some_and(is_of_table) {
                own.raw.push(words::shortened(line.body().trim_start_matches('\u{c}'), MOST_CHARACTERS).into());
            }
        }
        Ok(own)
    }

    fn push(&mut self, number: u64, role: LineRole, written: &Cells) {
        let mut cells = Cells::default();
        written.iter().for_each(|cell| cells.push(cell.map(|text| words::shortened(text, MOST_CHARACTERS)).as_deref()));
        self.width = self.width.max(cells.len());
        self.all.push(OwnLine { number, role, cells });
    }

    fn add_later_asides(&mut self, data: &Dataset, item: ItemId, mut next_line: u64) {
        for (aside, is_dropped) in
            data.asides_of(item).filter(|(aside, _)| aside.line >= next_line).take(MOST_LINES).collect::<Vec<_>>()
        {
            if aside.line > next_line {
                self.push(next_line, LineRole::More, &Cells::default());
            }
            self.push(aside.line, LineRole::Aside { kind: aside.kind, is_dropped }, &aside.cells);
            next_line = aside.line + 1;
        }
        self.push(next_line, LineRole::More, &Cells::default());
    }

    fn outline(&self, first_line: u64, last_line: Option<u64>) -> Option<Range<u64>> {
        let is_inside = |own: &OwnLine| {
            let is_beside = matches!(own.role, LineRole::Empty | LineRole::Aside { kind: AsideKind::Footer, .. });
            own.number >= first_line && last_line.is_none_or(|last| own.number <= last) && !is_beside
        };
        Some(self.all.iter().position(is_inside)? as u64..self.all.iter().rposition(is_inside)? as u64 + 1)
    }
}

struct Roles {
    first_line: u64,
    below_header: u64,
    last_line: Option<u64>,
    /// Ascending.
    asides: Vec<(u64, LineRole)>,
    /// The lines of the first rows of a file that is part of the table.
    rows: Option<Vec<u64>>,
}

impl Roles {
    fn of(data: &Dataset, item: ItemId, text: &Text, job: &Job) -> Result<Self, Fault> {
        let file = data.table().file_of(item).map(|file| &data.table().files[file]);
        let role = |(aside, is_dropped): (&crate::meant::Aside, bool)| {
            (aside.line, LineRole::Aside { kind: aside.kind, is_dropped })
        };
        let rows = file.map(|file| file.first_written_lines(&data.items, MOST_LINES, job)).transpose()?;
        let without_layout = text.first_line + u64::from(!text.starts_with_data());
        Ok(Self {
            first_line: text.first_line,
            below_header: file.map_or(without_layout, |file| file.layout.line_below_header()),
            last_line: text.last_line,
            asides: data.asides_of(item).map(role).collect(),
            rows,
        })
    }

    fn of_line(&self, line: u64, cells: &Cells) -> LineRole {
        let is_row = self.rows.as_ref().map(|rows| rows.binary_search(&line).is_ok());
        match self.asides.binary_search_by_key(&line, |(own, _)| *own) {
            Ok(at) => self.asides[at].1,
            _ if is_row == Some(true) => LineRole::Data,
            _ if cells.iter().flatten().all(|cell| cell.trim().is_empty()) => LineRole::Empty,
            _ if line < self.first_line => LineRole::Title,
            _ if line < self.below_header => LineRole::Header,
            _ if self.last_line.is_some_and(|last| line > last) => LineRole::OtherTable,
            _ if is_row.is_some() => LineRole::PassedOver,
            _ => LineRole::Data,
        }
    }
}
