//! Cuts lines into the cells of one record. No character is dropped that is not a mark of the dialect.

use crate::meant::Dialect;
use crate::model::Cells;
use crate::text::{begins, without_line_end};

/// What a quote means that neither ends its cell nor is protected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoneQuote {
    /// The record is not sound.
    Fault,
    /// It is text inside the cell: `"a 5" pipe"`.
    Inner,
    /// The cell has no quotes around it at all: `"Hello" again`, `"Open ended`.
    Unquoted,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cut {
    Done,
    /// The last cell goes on in the next line.
    Open,
    Unsound,
}

/// Which kind of cell the last line ended in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Inside {
    Nothing,
    Quotes,
    BareCell,
}

pub struct Cutter<'a> {
    dialect: &'a Dialect,
    is_simple: bool,
    lone_quote: LoneQuote,
    inside: Inside,
    /// The cell under way, where it is not a plain piece of its line.
    cell: String,
    /// Whether a cell such as `="0,7"` has held a delimiter.
    pub has_joined_formula: bool,
}

impl<'a> Cutter<'a> {
    pub fn new(dialect: &'a Dialect) -> Self {
        Self {
            dialect,
            is_simple: dialect.is_simple(),
            lone_quote: LoneQuote::Fault,
            inside: Inside::Nothing,
            cell: String::new(),
            has_joined_formula: false,
        }
    }

    /// Starts a record with its first line.
    pub fn start(&mut self, line: &str, lone_quote: LoneQuote, cells: &mut Cells) -> Cut {
        self.lone_quote = lone_quote;
        self.inside = Inside::Nothing;
        cells.clear();
        if let Some(fixed) = &self.dialect.fixed {
            fixed.cut(without_line_end(line), cells);
            return Cut::Done;
        }
        match (self.dialect.delimiter.as_bytes(), self.dialect.quote) {
            (&[delimiter], Some(quote)) if self.is_simple && memchr::memchr(quote, line.as_bytes()).is_none() => {
                cells.push_pieces(without_line_end(line), delimiter);
                Cut::Done
            }
            _ => self.go_on(line, cells),
        }
    }

    pub fn is_inside_quotes(&self) -> bool {
        self.inside == Inside::Quotes
    }

    pub fn go_on(&mut self, line: &str, cells: &mut Cells) -> Cut {
        let mut rest = without_line_end(line);
        let line_end = &line[rest.len()..];
        if self.dialect.is_aligned && self.inside == Inside::Nothing {
            rest = rest.trim_matches(' ');
        }
        loop {
            let opens = self.inside == Inside::Nothing
                && self.dialect.quote.is_some_and(|quote| rest.as_bytes().first() == Some(&quote));
            let after = if opens || self.inside == Inside::Quotes {
                if opens {
                    self.cell.clear();
                }
                match self.quoted(&rest[usize::from(opens)..]) {
                    Ok(after) => {
                        cells.push(Some(self.cell.as_str()).filter(|cell| !cell.is_empty()));
                        Some(after)
                    }
                    Err(_) if self.lone_quote == LoneQuote::Unquoted => self.bare(rest, cells),
                    Err(Cut::Open) => {
                        self.inside = Inside::Quotes;
                        self.cell.push_str(line_end);
                        return Cut::Open;
                    }
                    Err(unsound) => return unsound,
                }
            } else {
                self.bare(rest, cells)
            };
            let Some(after) = after else {
                self.inside = Inside::BareCell;
                self.cell.push_str(line_end);
                return Cut::Open;
            };
            self.inside = Inside::Nothing;
            if !begins(after, &self.dialect.delimiter) {
                return Cut::Done;
            }
            let next = &after[self.dialect.delimiter.len()..];
            rest = if self.dialect.is_aligned { next.trim_start_matches(' ') } else { next };
        }
    }

    /// Takes in the text up to the closing quote, and answers what follows from the delimiter on.
    fn quoted<'t>(&mut self, mut rest: &'t str) -> Result<&'t str, Cut> {
        let Dialect { delimiter, backslash_escapes, .. } = self.dialect;
        let quote = self.dialect.quote.unwrap_or_default();
        let escape = if *backslash_escapes { b'\\' } else { quote };
        let is_end = |text: &str| text.is_empty() || begins(text, delimiter);
        while let Some(at) = memchr::memchr2(quote, escape, rest.as_bytes()) {
            self.cell.push_str(&rest[..at]);
            let mark = rest.as_bytes()[at];
            let after = &rest[at + 1..];
            let next = after.bytes().next();
            let is_last_inner = self.lone_quote == LoneQuote::Inner && next == Some(quote) && is_end(&after[1..]);
            rest = match next {
                Some(next) if (next == quote || next == mark) && !is_last_inner => {
                    self.cell.push(next.into());
                    &after[1..]
                }
                _ if mark != quote => {
                    self.cell.push('\\');
                    after
                }
                _ if is_end(after) => return Ok(after),
                _ if is_end(after.trim_start_matches(' ')) => return Ok(after.trim_start_matches(' ')),
                // Banks add a tab so that a spreadsheet keeps a long number as text.
                _ if is_end(after.trim_start_matches([' ', '\t'])) => return Ok(after.trim_start_matches([' ', '\t'])),
                _ if self.lone_quote == LoneQuote::Inner => {
                    self.cell.push(quote.into());
                    after
                }
                _ => return Err(Cut::Unsound),
            };
        }
        self.cell.push_str(rest);
        Err(Cut::Open)
    }

    /// Takes in a cell that has no quotes, and answers what follows it; `None` if it goes on in the next line.
    #[inline]
    fn bare<'t>(&mut self, rest: &'t str, cells: &mut Cells) -> Option<&'t str> {
        let mut end = self.end_of_cell(rest);
        if let Some(further) = self.end_of_formula(rest).filter(|further| *further > end) {
            self.has_joined_formula = true;
            end = further;
        }
        if self.dialect.escapes_bare_cells && (self.inside == Inside::BareCell || rest[..end].contains('\\')) {
            return self.escaped(rest, cells);
        }
        cells.push(Some(&rest[..end]).filter(|cell| !cell.is_empty()));
        Some(&rest[end..])
    }

    #[inline]
    fn end_of_cell(&self, rest: &str) -> usize {
        let found = match self.dialect.delimiter.as_bytes() {
            [only] => memchr::memchr(*only, rest.as_bytes()),
            _ => rest.find(self.dialect.delimiter.as_str()),
        };
        found.unwrap_or(rest.len())
    }

    /// The quotes of `="0,7"` protect a delimiter, although they do not open the cell.
    #[inline]
    fn end_of_formula(&self, rest: &str) -> Option<usize> {
        let (_, after) = rest.strip_prefix("=\"")?.split_once('"')?;
        let ends_cell = after.is_empty() || after.starts_with(self.dialect.delimiter.as_str());
        (ends_cell && self.dialect.quote == Some(b'"')).then_some(rest.len() - after.len())
    }

    fn escaped<'t>(&mut self, mut rest: &'t str, cells: &mut Cells) -> Option<&'t str> {
        if self.inside != Inside::BareCell {
            self.cell.clear();
        }
        let delimiter = self.dialect.delimiter.as_str();
        while let Some(c) = rest.chars().next().filter(|_| !rest.starts_with(delimiter)) {
            rest = &rest[c.len_utf8()..];
            let protected = ["\\", delimiter].into_iter().find(|mark| c == '\\' && rest.starts_with(mark));
            match protected {
                Some(mark) => {
                    self.cell.push_str(mark);
                    rest = &rest[mark.len()..];
                }
                None if c == '\\' && rest.is_empty() && self.lone_quote != LoneQuote::Unquoted => return None,
                None => self.cell.push(c),
            }
        }
        cells.push(Some(self.cell.as_str()).filter(|cell| !cell.is_empty()));
        Some(rest)
    }
}
