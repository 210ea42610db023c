//! The records of a delimited text. A quote that opens a cell is a guess like any other: it holds only if the cell
//! ends as it should, and swallows no lines that are shaped like rows.

mod cutter;
mod lines;
mod plain;

pub use lines::{Line, TextLines, as_utf8, wide_length};
pub(super) use plain::PlainRows;

use self::cutter::{Cut, Cutter, LoneQuote};
use super::{Dialect, looks_like_value};
use crate::model::{Block, Cells, Fault, Limit, MAX_COLUMNS, MAX_RECORD_BYTES, Place};
use crate::text::plain::{self as plain_text, LineEnd};

/// After this many lines like rows, a quote is known to be stray.
pub const ROWS_THAT_PROVE: usize = 8;
/// How far a cell with lone quotes inside it may reach.
const MOST_LINES_OF_UNSOUND_CELL: usize = 50;
/// DOS ends a text with it.
const CTRL_Z: char = '\u{1a}';

pub struct Tokenizer<'a> {
    lines: TextLines<'a>,
    dialect: &'a Dialect,
    cutter: Cutter<'a>,
    /// The cells in a usual row, if that is known.
    width: Option<usize>,
    /// The cells in the last record, which stand in while the width is not known.
    last_width: usize,
    line: Line,
    /// A bit for each kind of line end that a record of one line has had.
    line_ends: u8,
    /// That of the last such record.
    line_end: Option<LineEnd>,
    plain_cells: Vec<plain_text::Cell>,
    /// Whether the last record has a quote that is only text although it opens a cell.
    pub has_stray_quote: bool,
    /// If they are to be gathered: the first and the last of each run of lines that decided about a quote above them.
    pub deciding_lines: Option<Vec<[u64; 2]>>,
    /// The first comment that has the cells of a row, and does not start like a sentence.
    pub comment_like_row: Option<u64>,
}

impl<'a> Tokenizer<'a> {
    pub fn new(lines: TextLines<'a>, dialect: &'a Dialect, width: Option<usize>) -> Self {
        let cutter = Cutter::new(dialect);
        Self {
            lines,
            dialect,
            cutter,
            width,
            last_width: 0,
            line: Line::default(),
            line_ends: 0,
            line_end: None,
            plain_cells: Vec::new(),
            has_stray_quote: false,
            deciding_lines: None,
            comment_like_row: None,
        }
    }

    /// The number of the line after the last record.
    pub fn next_line(&self) -> u64 {
        self.lines.next_number()
    }

    /// Whether the records so far end in more than one way, as with LF and CRLF.
    pub fn has_mixed_line_ends(&self) -> bool {
        self.line_ends.count_ones() > 1
    }

    pub fn has_joined_formula(&self) -> bool {
        self.cutter.has_joined_formula
    }

    /// Passes over the lines above this one, whatever they hold.
    pub fn skip_to(&mut self, line: u64) -> Result<(), Fault> {
        while self.lines.next_number() < line && self.lines.next(&mut self.line)? {}
        Ok(())
    }

    /// An empty cell is null.
    pub fn next(&mut self, cells: &mut Cells) -> Result<Option<Place>, Fault> {
        loop {
            if !self.lines.next(&mut self.line)? {
                return Ok(None);
            }
            let mut body = self.line.body();
            if body.ends_with(CTRL_Z) && self.lines.peek(0)?.is_none() {
                self.line.text.truncate(body.trim_end_matches(CTRL_Z).len());
                body = self.line.body();
            }
            if body.bytes().next().is_some_and(|first| Some(first) != self.dialect.comment) {
                break;
            }
            let is_like_row = |text: &str| {
                !text.starts_with(' ')
                    && self.width.is_some_and(|width| width > 1 && text.split(&self.dialect.delimiter).count() == width)
            };
            if self.comment_like_row.is_none() && self.line.body().get(1..).is_some_and(is_like_row) {
                self.comment_like_row = Some(self.line.number);
            }
        }
        if self.dialect.is_wrapped {
            self.unwrap_line(cells);
        }
        let cut = self.cutter.start(&self.line.text, LoneQuote::Fault, cells);
        self.line_end = match self.line.text.as_bytes() {
            _ if cut != Cut::Done => self.line_end,
            [.., b'\r', b'\n'] => Some(LineEnd::CrLf),
            [.., b'\n'] => Some(LineEnd::Lf),
            [.., b'\r'] => Some(LineEnd::Cr),
            _ => self.line_end,
        };
        self.line_ends |= self.line_end.map_or(0, |end| 1 << end as u8);
        self.has_stray_quote = cut != Cut::Done && !(cut == Cut::Open && self.follow(cells, usize::MAX)?);
        if self.has_stray_quote {
            self.cut_unsound(cells)?;
        }
        if cells.len() > MAX_COLUMNS {
            return Err(Fault::not_checked(Limit::CellsInLine { line: self.line.number }));
        }
        self.last_width = cells.len();
        Ok(Some(Place { offset: Some(self.line.offset), line: self.line.number }))
    }

    /// Adds the next records to `block` for as long as they are plain rows.
    pub(super) fn cut_plain(&mut self, rows: &PlainRows, block: &mut Block) -> Result<(), Fault> {
        let cutter = self.line_end.and_then(|line_end| self.dialect.plain_cutter(line_end));
        let (Some(cutter), Some(width @ 1..)) = (cutter, self.width) else { return Ok(()) };
        self.plain_cells.resize(width, Default::default());
        self.lines.cut_plain(cutter, rows, &mut self.plain_cells, block)
    }

    fn unwrap_line(&mut self, cells: &mut Cells) {
        let outer = Dialect { delimiter: self.dialect.delimiter.clone(), ..Dialect::default() };
        if Cutter::new(&outer).start(&self.line.text, LoneQuote::Fault, cells) == Cut::Done && cells.len() == 1 {
            self.line.text = cells.get(0).unwrap_or_default().into();
        }
    }

    /// Goes on with an open cell through the next lines. If that makes no sound record, they stay to be read.
    fn follow(&mut self, cells: &mut Cells, most_lines: usize) -> Result<bool, Fault> {
        let mut own = Cells::default();
        let mut other = Cells::default();
        let mut plain = Cutter::new(self.dialect);
        plain.start(&self.line.text, LoneQuote::Unquoted, &mut own);
        let width = self.width.unwrap_or(own.len());
        let mut are_rows = self.cutter.is_inside_quotes() && own.len() >= width && width > 1;
        let has_values = own.iter().flatten().any(looks_like_value);
        let mut taken = 0;
        let mut rows = 0;
        let mut bytes = self.line.text.len();
        while taken < most_lines
            && let Some(line) = self.lines.peek(taken)?
        {
            taken += 1;
            bytes += line.text.len() + size_of::<Line>();
            if bytes > MAX_RECORD_BYTES {
                return Err(Fault::record_too_long(self.line.number));
            }
            if are_rows && !line.body().is_empty() {
                plain.start(&line.text, LoneQuote::Unquoted, &mut other);
                are_rows = other.len() == width && is_shaped_alike(&own, &other);
                rows += 1;
            }
            let cut = self.cutter.go_on(&line.text, cells);
            // A line break in the middle column leaves two halves of one width.
            let joins_halves = cut == Cut::Done
                && self.width.is_none()
                && width < cells.len()
                && (cells.len() == self.last_width || self.width_of_line(taken)? == Some(cells.len()));
            match cut {
                // An address of two lines can look like two rows of text.
                Cut::Done if are_rows && !joins_halves && (has_values || rows > 2 || cells.len() != width) => break,
                Cut::Done => {
                    self.lines.pass(taken);
                    return Ok(true);
                }
                Cut::Open
                    if !(are_rows && rows >= ROWS_THAT_PROVE) && cells.len() <= self.width.unwrap_or(MAX_COLUMNS) => {}
                Cut::Open | Cut::Unsound => break,
            }
        }
        let [first, last] = [self.line.number, self.line.number + taken as u64];
        if let Some(runs) = &mut self.deciding_lines {
            match runs.last_mut() {
                Some([_, end]) if *end >= first => *end = last.max(*end),
                _ => runs.push([first, last]),
            }
        }
        Ok(false)
    }

    /// The cells of the line after `skipped` others, taken alone.
    fn width_of_line(&mut self, skipped: usize) -> Result<Option<usize>, Fault> {
        let Some(line) = self.lines.peek(skipped)? else { return Ok(None) };
        let mut cells = Cells::default();
        Cutter::new(self.dialect).start(&line.text, LoneQuote::Unquoted, &mut cells);
        Ok(Some(cells.len()))
    }

    /// Of the two things that a lone quote can mean, takes the one that gives a usual row.
    fn cut_unsound(&mut self, cells: &mut Cells) -> Result<(), Fault> {
        self.cutter.start(&self.line.text, LoneQuote::Unquoted, cells);
        let unquoted = cells.len();
        let is_sound = match self.cutter.start(&self.line.text, LoneQuote::Inner, cells) {
            Cut::Done => self.width.is_none_or(|width| cells.len() == width || unquoted != width),
            Cut::Open if self.width.is_some_and(|width| unquoted < width) => {
                self.follow(cells, MOST_LINES_OF_UNSOUND_CELL)?
            }
            Cut::Open | Cut::Unsound => false,
        };
        // An opening quote that is text must not take the next cell's for its end.
        let swallows_cells = self.width.is_none()
            && cells.iter().flatten().any(|cell| cell.contains(&format!("{}\"", self.dialect.delimiter)));
        if !is_sound || swallows_cells {
            self.cutter.start(&self.line.text, LoneQuote::Unquoted, cells);
        }
        Ok(())
    }
}

/// Whether most cells that are numbers or dates in one row are so, or empty, in the other.
fn is_shaped_alike(row: &Cells, other: &Cells) -> bool {
    let values = row.iter().zip(other.iter()).filter(|(cell, _)| cell.is_some_and(looks_like_value));
    let votes =
        values.map(
            |(_, cell)| {
                if cell.is_none_or(|cell| looks_like_value(cell) || super::is_null_word(cell)) { 1 } else { -1 }
            },
        );
    votes.sum::<i32>() >= 0
}
