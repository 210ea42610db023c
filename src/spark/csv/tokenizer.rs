//! Cuts a record into cells as Spark's parser does, which no CSV library but that one does.
//!
//! Sound CSV is the easy part. What matters here is a quote that is neither escaped nor at the end of its cell,
//! and a record that ends inside quotes.

use super::cursor::{Cursor, RanOut};
use crate::model::{Cells, Fault, ReadRefusal, Unmodelled};
use crate::spark::prediction::TOKENIZER_LIMIT;
use crate::text::begins;

/// Stands for a quote or escape that is switched off.
pub const NONE: char = '\0';

/// The values of `unescapedQuoteHandling`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StrayQuote {
    StopAtDelimiter,
    StopAtClosingQuote,
    BackToDelimiter,
    SkipValue,
    Raise,
}

#[derive(Clone, Debug, Hash)]
pub struct Syntax {
    pub delimiter: String,
    pub quote: char,
    pub escape: char,
    /// What stands before an escape that is meant as itself.
    pub escape_escape: char,
    pub comment: Option<char>,
    pub trims_start: bool,
    pub trims_end: bool,
    pub stray_quote: StrayQuote,
    pub empty_value: String,
    pub max_columns: usize,
    pub max_characters: Option<usize>,
}

impl Syntax {
    /// Whether tokenising a record of this many bytes can fail.
    pub fn can_fail_on(&self, bytes: usize) -> bool {
        !matches!(self.stray_quote, StrayQuote::StopAtDelimiter | StrayQuote::StopAtClosingQuote)
            || bytes >= self.max_columns
            || self.max_characters.is_some()
            || (self.trims_end && !self.trims_start)
    }

    /// Fails on a cell of nothing but space that has only space before it. Spark's parser trims it from its end,
    /// and runs past the start of the text that it was given: a line, or with `multiLine` the file.
    pub fn check_start(&self, text: &str, line_end: &str) -> Result<(), Fault> {
        let trims_only_ends = self.trims_end && !self.trims_start;
        let Some(Ok(delimiter)) = trims_only_ends.then(|| self.delimiter.parse::<char>()) else { return Ok(()) };
        let mut is_in_cell = false;
        for character in text.chars() {
            if character == delimiter || line_end.contains(character) {
                if is_in_cell {
                    return Err(Fault::corrupt(ReadRefusal::BlankFirstCell).named(TOKENIZER_LIMIT));
                }
            } else {
                is_in_cell = true;
            }
            if character > ' ' {
                break;
            }
        }
        Ok(())
    }
}

/// What ends a record.
#[derive(Clone, Copy)]
pub struct LineEnd<'a> {
    pub text: &'a str,
    /// Whether it is the user's `lineSep`, rather than LF or what the file's first line ends with.
    pub is_given: bool,
}

enum Halt {
    RanOut,
    Fault(Fault),
}

impl From<RanOut> for Halt {
    fn from(_: RanOut) -> Self {
        Self::RanOut
    }
}

pub struct Tokenizer<'a> {
    syntax: &'a Syntax,
    /// The delimiter and the quote, if they are all that has a say in how a line is cut.
    marks: Option<(u8, u8)>,
    /// The cell under way.
    value: String,
    /// What was pending when the last record ended. Spark's parser keeps a closing quote until the next cell with text.
    pending: char,
}

impl<'a> Tokenizer<'a> {
    pub fn new(syntax: &'a Syntax) -> Self {
        let is_plain =
            !syntax.trims_start && !syntax.trims_end && syntax.max_characters.is_none() && syntax.quote.is_ascii();
        let marks = match *syntax.delimiter.as_bytes() {
            [delimiter] if is_plain => Some((delimiter, syntax.quote as u8)),
            _ => None,
        };
        Self { syntax, marks, value: String::new(), pending: NONE }
    }

    /// Reads the record at the start of `text` into `cells`, and answers its length. An empty line has no cells.
    /// `None` when the record may go on beyond `text`, which cannot be if that `is_last`.
    pub fn record(
        &mut self,
        text: &str,
        is_last: bool,
        end: LineEnd,
        cells: &mut Cells,
    ) -> Result<Option<usize>, Fault> {
        cells.clear();
        if let Some(length) = self.record_without_quotes(text, is_last, end, cells) {
            return Ok(Some(length));
        }
        self.value.clear();
        let newline = end.text.parse().ok().filter(|_| end.is_given).unwrap_or('\n');
        let mut record = Record {
            syntax: self.syntax,
            cursor: Cursor::new(text, &self.syntax.delimiter, end.text, newline),
            folded_in_quotes: !end.is_given,
            value: &mut self.value,
            cells,
            pending: self.pending,
            met_stray: false,
            trims: false,
            skipped: false,
        };
        let outcome = match record.read() {
            Ok(()) => Ok(record.cursor.consumed()),
            Err(Halt::RanOut) if is_last && !text.is_empty() => record.finish_at_end().map(|()| text.len()),
            Err(halt) => Err(halt),
        };
        if outcome.is_ok() && !record.has_short_delimiter() {
            self.pending = record.pending;
        }
        match outcome {
            Ok(length) => Ok(Some(length)),
            Err(Halt::RanOut) => Ok(None),
            Err(Halt::Fault(fault)) => Err(fault),
        }
    }

    /// Most records are cut at every delimiter, and nothing else happens to them.
    #[inline]
    fn record_without_quotes(&self, text: &str, is_last: bool, end: LineEnd, cells: &mut Cells) -> Option<usize> {
        let (delimiter, quote) = self.marks.filter(|_| !end.is_given)?;
        let (line, length) = match memchr::memchr3(quote, b'\n', b'\r', text.as_bytes()) {
            None if is_last => (text, text.len()),
            Some(at) if text[at..].starts_with(end.text) => (&text[..at], at + end.text.len()),
            _ => return None,
        };
        (!line.is_empty() && line.len() < self.syntax.max_columns).then(|| cells.push_pieces(line, delimiter))?;
        Some(length)
    }
}

struct Record<'a> {
    syntax: &'a Syntax,
    cursor: Cursor<'a>,
    folded_in_quotes: bool,
    value: &'a mut String,
    cells: &'a mut Cells,
    /// Inside quotes, the character before the current one. A quote or escape here has not been added yet.
    pending: char,
    met_stray: bool,
    /// Whether the cell under way loses its trailing space.
    trims: bool,
    /// Whether the cell under way is given up and becomes null.
    skipped: bool,
}

impl Record<'_> {
    fn read(&mut self) -> Result<(), Halt> {
        self.cursor.advance()?;
        self.skip_leading_space()?;
        if self.cursor.at_line_end() {
            return Ok(());
        }
        loop {
            if self.cursor.at_cell_end() {
                self.emit(None)?;
            } else {
                self.pending = NONE;
                self.met_stray = false;
                if self.cursor.current == self.syntax.quote { self.quoted_cell()? } else { self.plain_cell()? }
            }
            if self.cursor.at_line_end() {
                return Ok(());
            }
            self.cursor.leave_delimiter()?;
            self.skip_leading_space()?;
        }
    }

    fn skip_leading_space(&mut self) -> Result<(), RanOut> {
        while self.syntax.trims_start && self.cursor.at_space() && self.cursor.current != self.syntax.quote {
            self.cursor.advance()?;
        }
        Ok(())
    }

    fn has_short_delimiter(&self) -> bool {
        self.syntax.delimiter.chars().nth(1).is_none()
    }

    fn plain_cell(&mut self) -> Result<(), Halt> {
        if let Some(length) = self.cursor.plain_run().filter(|_| self.has_short_delimiter()) {
            let cell = &self.cursor.here()[..length];
            self.check_length(cell)?;
            self.emit(Some(trimmed(cell, self.syntax.trims_end)).filter(|cell| !cell.is_empty()))?;
            self.cursor.skip(length)?;
            return Ok(());
        }
        // With a long delimiter, Spark's parser trims a cell only when it sees the cell's end.
        self.copy_to_cell_end().inspect_err(|_| self.trims &= self.has_short_delimiter())?;
        self.emit_value()
    }

    fn copy_to_cell_end(&mut self) -> Result<(), RanOut> {
        self.trims = self.syntax.trims_end;
        let copied = self.cursor.copy_to_cell_end(self.value);
        if self.cursor.sees_delimiter && !self.has_short_delimiter() && copied.is_err() {
            // Looking for a long delimiter, Spark's parser notices the last character as well as the first.
            self.cursor.current = self.cursor.here().chars().next().unwrap_or(NONE);
        }
        copied
    }

    fn quoted_cell(&mut self) -> Result<(), Halt> {
        self.cursor.folds_line_ends = self.folded_in_quotes;
        let sound = self.sound_quoted_cell();
        if sound.is_none() {
            self.trims = false;
            self.inside_quotes()?;
        }
        self.cursor.folds_line_ends = true;
        self.cursor.sees_delimiter = true;
        if let Some(cell) = sound {
            self.check_length(cell)?;
            self.emit(Some(if cell.is_empty() { &self.syntax.empty_value } else { cell }))?;
            self.cursor.skip(cell.len() + 2 * self.syntax.quote.len_utf8())?;
        } else if !(self.met_stray && self.syntax.stray_quote == StrayQuote::BackToDelimiter && self.value.is_empty()) {
            self.emit_value()?;
        }
        Ok(())
    }

    /// The text of a quoted cell that needs no unescaping and ends where it should.
    fn sound_quoted_cell<'t>(&self) -> Option<&'t str>
    where
        Self: 't,
    {
        let Syntax { quote, escape, escape_escape, ref delimiter, .. } = *self.syntax;
        let inside = &self.cursor.here()[quote.len_utf8()..];
        let end = find(inside, quote)?;
        let (cell, after) = (&inside[..end], &inside[end + quote.len_utf8()..]);
        let escaped = |(at, _)| cell[at + escape.len_utf8()..].chars().next().is_none_or(|next| next == escape_escape);
        let is_sound = self.has_short_delimiter()
            && (begins(after, delimiter) || after.starts_with(self.cursor.newline))
            && (find(cell, escape).is_none() || !cell.match_indices(escape).any(escaped))
            && !self.cursor.holds_line_end(cell);
        is_sound.then_some(cell)
    }

    /// From the character after the current one to the end of a quoted cell.
    fn inside_quotes(&mut self) -> Result<(), Halt> {
        let Syntax { quote, escape, escape_escape, stray_quote, .. } = *self.syntax;
        self.cursor.advance()?;
        loop {
            let current = self.cursor.current;
            let closed = self.pending == quote;
            if closed && self.cursor.at_cell_end() {
                return Ok(());
            } else if closed && self.cursor.at_space() {
                if self.space_ends_cell()? {
                    return Ok(());
                }
            } else if current == quote || current == escape {
                self.pending = self.quote_or_escape()?;
                self.cursor.advance()?;
                if self.met_stray && self.cursor.at_cell_end() {
                    return Ok(());
                }
                continue;
            } else if closed {
                self.met_stray = true;
                if stray_quote == StrayQuote::BackToDelimiter {
                    self.split_at_delimiters()?;
                } else if self.give_up()? {
                    return Ok(());
                } else {
                    self.value.extend([quote, current]);
                    self.pending = current;
                }
            } else {
                if self.pending == escape && escape != NONE {
                    self.value.push(escape);
                }
                self.cursor.copy_to_mark(self.value, [quote, escape, escape_escape])?;
                self.pending = self.cursor.current;
                self.cursor.advance()?;
                continue;
            }
            // The quote did not close the cell after all.
            if self.pending != NONE && !matches!(stray_quote, StrayQuote::StopAtClosingQuote | StrayQuote::Raise) {
                return self.rest_as_plain_text();
            }
            self.cursor.advance()?;
        }
    }

    /// Takes the opening quote for text, and reads on to the next delimiter.
    fn rest_as_plain_text(&mut self) -> Result<(), Halt> {
        if !self.give_up()? {
            self.value.insert(0, self.syntax.quote);
            self.cursor.advance()?;
            self.copy_to_cell_end()?;
        }
        Ok(())
    }

    /// Space after a closing quote is dropped if the cell ends there, and kept with the quote if not.
    fn space_ends_cell(&mut self) -> Result<bool, Halt> {
        let Syntax { quote, escape, stray_quote, .. } = *self.syntax;
        let mut space = String::new();
        while self.cursor.at_space() {
            space.push(self.cursor.current);
            self.cursor.advance()?;
        }
        if self.cursor.at_cell_end() {
            return Ok(true);
        }
        if stray_quote == StrayQuote::Raise {
            self.give_up()?;
        }
        self.pending = self.cursor.current;
        self.cursor.sees_delimiter = self.has_short_delimiter();
        self.value.push(quote);
        self.value.push_str(&space);
        if stray_quote != StrayQuote::StopAtClosingQuote || ![quote, escape].contains(&self.pending) {
            self.value.push(self.pending);
        }
        Ok(false)
    }

    /// Deals with a quote or escape under the cursor, and answers what is pending after it.
    fn quote_or_escape(&mut self) -> Result<char, Halt> {
        let Syntax { quote, escape, escape_escape, .. } = *self.syntax;
        let before = self.pending;
        let current = self.cursor.current;
        let is_pair =
            (current == escape && before == escape_escape && before != NONE) || (current == quote && before == escape);
        if is_pair {
            self.value.push(current);
            self.cursor.current = NONE;
            return Ok(NONE);
        }
        if before == escape || (before == quote && current == quote) {
            self.value.push(before);
        } else if before == quote {
            self.text_after_quote()?;
        }
        Ok(self.cursor.current)
    }

    /// An escape right after a closing quote: all up to the delimiter joins the cell, which then goes on.
    fn text_after_quote(&mut self) -> Result<(), Halt> {
        let Syntax { quote, escape, .. } = *self.syntax;
        if self.give_up()? {
            return Ok(());
        }
        self.value.push(quote);
        self.pending = self.cursor.current;
        self.cursor.sees_delimiter = self.has_short_delimiter();
        while !self.cursor.at_cell_end() {
            let current = self.cursor.current;
            if current == quote || current == escape {
                self.pending = self.quote_or_escape()?;
            } else {
                self.value.extend((self.pending == quote).then_some(quote));
                self.value.push(current);
                self.pending = current;
            }
            self.cursor.advance()?;
        }
        self.cursor.sees_delimiter = true;
        Ok(())
    }

    /// What was read so far becomes cells of its own wherever it holds the delimiter.
    fn split_at_delimiters(&mut self) -> Result<(), Halt> {
        if self.value.contains(self.cursor.newline) {
            return Err(Halt::Fault(Fault::not_checked(Unmodelled::StrayQuoteAcrossLines)));
        }
        let read = std::mem::take(self.value);
        let mut parts: Vec<&str> = read.split(&self.syntax.delimiter).collect();
        self.value.push_str(parts.pop().unwrap_or_default());
        parts.into_iter().try_for_each(|part| self.emit(Some(part)))?;
        self.value.push(self.cursor.current);
        self.pending = NONE;
        Ok(())
    }

    /// Fails or skips to the delimiter, if that is what the call wants for a stray quote.
    fn give_up(&mut self) -> Result<bool, Halt> {
        match self.syntax.stray_quote {
            StrayQuote::Raise => Err(Halt::Fault(Fault::corrupt(ReadRefusal::StrayQuote))),
            StrayQuote::SkipValue => {
                self.skipped = true;
                self.cursor.sees_delimiter = true;
                self.cursor.copy_to_cell_end(self.value)?;
                if !self.has_short_delimiter() && self.cursor.at_delimiter() {
                    // Spark's parser then loses one character, and fails on a second.
                    self.cursor.leave_delimiter()?;
                    if !self.cursor.at_line_end() && self.cursor.advance()? != self.cursor.newline {
                        let cause = ReadRefusal::StrayQuoteWithLongDelimiter;
                        return Err(Halt::Fault(Fault::corrupt(cause).named(TOKENIZER_LIMIT)));
                    }
                }
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// The last cell of a record that has no line end.
    fn finish_at_end(&mut self) -> Result<(), Halt> {
        let quote = self.syntax.quote;
        let current = self.cursor.current;
        let after_delimiter = self.cursor.here() == self.syntax.delimiter;
        // Spark's parser is then still matching the delimiter, and takes that for a cell under way.
        let is_in_delimiter = after_delimiter && self.pending != NONE && !self.has_short_delimiter();
        if current == quote && self.pending != quote && !self.met_stray {
            self.value.push(quote);
        }
        let was_quoted = (current == quote && self.pending == quote)
            || (self.pending != NONE
                && !after_delimiter
                && current != self.cursor.newline
                && current != self.syntax.comment.unwrap_or('#'));
        if current != quote || self.pending != quote {
            self.pending = NONE;
        }
        if was_quoted || is_in_delimiter || !self.value.is_empty() { self.emit_value() } else { self.emit(None) }
    }

    fn emit_value(&mut self) -> Result<(), Halt> {
        let mut value = std::mem::take(self.value);
        if std::mem::take(&mut self.skipped) {
            self.emit(None)?;
        } else {
            self.check_length(&value)?;
            let cell = trimmed(&value, self.trims);
            self.emit(Some(if cell.is_empty() { &self.syntax.empty_value } else { cell }))?;
        }
        value.clear();
        *self.value = value;
        Ok(())
    }

    #[inline]
    fn emit(&mut self, cell: Option<&str>) -> Result<(), Halt> {
        if self.cells.len() >= self.syntax.max_columns {
            let cause = ReadRefusal::TooManyCells { most: self.syntax.max_columns };
            return Err(Halt::Fault(Fault::corrupt(cause).named(TOKENIZER_LIMIT)));
        }
        self.cells.push(cell);
        Ok(())
    }

    #[inline]
    fn check_length(&self, cell: &str) -> Result<(), Halt> {
        match self.syntax.max_characters {
            Some(most) if cell.len() > most && cell.encode_utf16().count() > most => {
                let cause = ReadRefusal::CellTooLong { most };
                Err(Halt::Fault(Fault::corrupt(cause).named(TOKENIZER_LIMIT)))
            }
            _ => Ok(()),
        }
    }
}

/// As `str::find`, which is slow to start.
#[inline]
fn find(text: &str, mark: char) -> Option<usize> {
    if mark.is_ascii() { memchr::memchr(mark as u8, text.as_bytes()) } else { text.find(mark) }
}

fn trimmed(cell: &str, trims: bool) -> &str {
    if trims { cell.trim_end_matches(|c| c <= ' ') } else { cell }
}
