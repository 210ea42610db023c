//! The rows of a delimited file under a settled layout.

use std::collections::{HashMap, HashSet};

use super::tokenizer::{TextLines, Tokenizer};
use super::{Layout, Naming};
use crate::model::{Cells, Fault, Mark, Place};
use crate::source::Input;
use crate::work::Job;

pub struct DelimitedRows<'a> {
    layout: &'a Layout,
    tokenizer: Tokenizer<'a>,
    /// After a second header in another order: for each column, where the rows now have it.
    order: Option<Vec<Option<usize>>>,
    spare: Cells,
    pub seen: Irregularities,
}

/// What the rows so far have shown, beyond what the head of the file did. Each line is the first of its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Irregularities {
    /// Rows of nothing but delimiters, or copies of the header, were passed over.
    pub has_fillers: bool,
    /// A record has spanned lines.
    pub has_line_breaks: bool,
    /// A cell is `\N` or NUL.
    pub has_null_marks: bool,
    /// A cell is like `="007"`.
    pub has_formulas: bool,
    pub has_mixed_line_ends: bool,
    pub stray_quote: Option<u64>,
    /// A second header with the same names in another order. The rows below it are put in the first one's.
    pub reordering_header: Option<u64>,
    /// A second header with some other names, which stays a row.
    pub other_header: Option<u64>,
}

/// What a row is beside the file's header.
enum Likeness {
    None,
    Same,
    /// For each name of the header, its position in the row.
    Reordered(Vec<Option<usize>>),
    Partly,
}

impl<'a> DelimitedRows<'a> {
    pub fn open(input: &Input, layout: &'a Layout, from: Option<Mark>, job: &Job) -> Result<Self, Fault> {
        let lines = TextLines::open(input, layout.encoding, from, job)?;
        let tokenizer = Tokenizer::new(lines, &layout.dialect, Some(layout.width));
        Ok(Self { layout, tokenizer, order: None, spare: Cells::default(), seen: Irregularities::default() })
    }

    /// Whether leaving out lines could have changed how others were cut.
    pub fn needs_every_line(&self) -> bool {
        self.tokenizer.went_by_later_lines || self.seen.reordering_header.is_some()
    }

    /// Moves to the next row of data and puts its cells into `cells`, as they are written.
    pub fn next(&mut self, cells: &mut Cells) -> Result<Option<Place>, Fault> {
        self.tokenizer.skip_to(self.layout.first_line + u64::from(self.layout.naming == Naming::FieldsLine))?;
        while let Some(mut place) = self.tokenizer.next(cells)? {
            self.seen.has_line_breaks |= self.tokenizer.next_line() > place.line + 1;
            self.seen.has_mixed_line_ends = self.tokenizer.has_mixed_line_ends();
            if self.tokenizer.has_stray_quote {
                self.seen.stray_quote.get_or_insert(place.line);
            }
            if place.line == self.layout.first_line && self.layout.header.is_some() {
                continue;
            }
            if !self.is_data(cells, place.line) {
                self.seen.has_fillers = true;
                continue;
            }
            if let Some(order) = &self.order {
                self.spare.clear();
                let surplus = order.iter().flatten().count()..cells.len();
                order
                    .iter()
                    .copied()
                    .chain(surplus.map(Some))
                    .for_each(|at| self.spare.push(at.and_then(|at| cells.get(at))));
                std::mem::swap(cells, &mut self.spare);
                // A reader that started here would not know the order.
                place.offset = None;
            }
            if memchr::memchr3(b'\\', 0, b'=', cells.as_bytes()).is_some() {
                for cell in cells.iter().flatten() {
                    self.seen.has_null_marks |= super::unmarked(cell).is_none();
                    self.seen.has_formulas |= super::unmarked(cell).is_some_and(|text| text != cell);
                }
            }
            return Ok(Some(place));
        }
        Ok(None)
    }

    fn is_data(&mut self, cells: &Cells, line: u64) -> bool {
        match self.layout.header.as_ref().map_or(Likeness::None, |names| likeness(names, cells)) {
            Likeness::None => return cells.iter().flatten().any(|cell| !cell.trim().is_empty()),
            Likeness::Same => self.order = None,
            Likeness::Reordered(order) => {
                self.seen.reordering_header.get_or_insert(line);
                self.order = Some(order);
            }
            Likeness::Partly => {
                self.seen.other_header.get_or_insert(line);
                return true;
            }
        }
        false
    }
}

/// Whether a cell spells a name of the header. The fast path asks the same of raw bytes.
pub fn spells_name(cell: &[u8], name: &[u8]) -> bool {
    cell.strip_prefix(crate::text::UTF8_BOM).unwrap_or(cell).trim_ascii().eq_ignore_ascii_case(name.trim_ascii())
}

fn likeness(names: &[String], cells: &Cells) -> Likeness {
    // A byte order mark in mid-file keeps the first cell's quotes on it.
    let cell = |at: usize| {
        let cell = cells.get(at).unwrap_or_default();
        cell.strip_prefix('\u{feff}').map_or(cell, |cell| cell.trim_matches('"')).as_bytes()
    };
    let is_name = |at: usize| names.iter().any(|name| !name.is_empty() && spells_name(cell(at), name.as_bytes()));
    if cells.len() == names.len() && names.iter().enumerate().all(|(at, name)| spells_name(cell(at), name.as_bytes())) {
        // In a single column, a value may well equal the name.
        let is_telling = names.len() > 1 || cells.as_bytes().starts_with(crate::text::UTF8_BOM);
        return if is_telling { Likeness::Same } else { Likeness::None };
    }
    if cells.len() < 2 || !(is_name(0) || is_name(cells.len() - 1)) {
        return Likeness::None;
    }
    let positions: HashMap<Vec<u8>, usize> =
        (0..cells.len()).map(|at| (cell(at).trim_ascii().to_ascii_lowercase(), at)).collect();
    let order: Vec<Option<usize>> =
        names.iter().map(|name| positions.get(&name.as_bytes().trim_ascii().to_ascii_lowercase()).copied()).collect();
    let named = order.iter().flatten().collect::<HashSet<_>>().len();
    match named {
        _ if named != order.iter().flatten().count() => Likeness::None,
        _ if named == cells.len() => Likeness::Reordered(order),
        2.. if named * 2 >= cells.len() && !cells.iter().flatten().any(super::looks_like_value) => Likeness::Partly,
        _ => Likeness::None,
    }
}
