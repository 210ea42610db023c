//! The tokenizer's view of its text: one character at a time, with every line separator read as one character.

use crate::text::begins;

/// The text ended in the middle of a record.
pub struct RanOut;

pub struct Cursor<'a> {
    text: &'a str,
    delimiter: &'a str,
    line_end: &'a str,
    /// What a line separator is read as: itself if the user gave one character, else LF.
    pub newline: char,
    /// On some paths after a stray quote, Spark's parser forgets a delimiter of several characters.
    pub sees_delimiter: bool,
    /// Off inside quotes under a `lineSep` of the user's own.
    pub folds_line_ends: bool,
    /// The character under the cursor. It stays as it was when the text runs out.
    pub current: char,
    start: usize,
    end: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, delimiter: &'a str, line_end: &'a str, newline: char) -> Self {
        Self {
            text,
            delimiter,
            line_end,
            newline,
            sees_delimiter: true,
            folds_line_ends: true,
            current: '\0',
            start: 0,
            end: 0,
        }
    }

    /// The bytes read so far, the current character included.
    pub fn consumed(&self) -> usize {
        self.end
    }

    /// The text from the current character on.
    pub fn here(&self) -> &'a str {
        &self.text[self.start..]
    }

    #[inline]
    pub fn advance(&mut self) -> Result<char, RanOut> {
        self.move_to(self.end)
    }

    /// Moves `length` bytes on from the start of the current character.
    #[inline]
    pub fn skip(&mut self, length: usize) -> Result<char, RanOut> {
        self.move_to(self.start + length)
    }

    #[inline]
    fn move_to(&mut self, start: usize) -> Result<char, RanOut> {
        let rest = &self.text[start..];
        let next = rest.chars().next().ok_or(RanOut)?;
        let folded = self.folds_line_ends && begins(rest, self.line_end);
        (self.start, self.end) = (start, start + if folded { self.line_end.len() } else { next.len_utf8() });
        self.current = if folded { self.newline } else { next };
        Ok(self.current)
    }

    #[inline]
    pub fn at_delimiter(&self) -> bool {
        self.sees_delimiter && begins(self.here(), self.delimiter)
    }

    pub fn at_line_end(&self) -> bool {
        self.current == self.newline
    }

    pub fn at_cell_end(&self) -> bool {
        self.at_line_end() || self.at_delimiter()
    }

    /// Space, as the tokenizer sees it: anything up to U+0020 that ends nothing.
    pub fn at_space(&self) -> bool {
        self.current <= ' ' && !self.at_cell_end()
    }

    /// Moves past the delimiter under the cursor.
    pub fn leave_delimiter(&mut self) -> Result<char, RanOut> {
        self.skip(self.delimiter.len())
    }

    /// Appends characters to `value` up to one of `marks`, starting with the current one.
    pub fn copy_to_mark(&mut self, value: &mut String, marks: [char; 3]) -> Result<(), RanOut> {
        self.copy_until(value, marks, |at| marks.contains(&at.current))
    }

    pub fn copy_to_cell_end(&mut self, value: &mut String) -> Result<(), RanOut> {
        let delimiter = self.delimiter.chars().next().unwrap_or(self.newline);
        self.copy_until(value, [delimiter, self.newline, self.newline], Self::at_cell_end)
    }

    /// `stop` may hold only at one of `marks`, or at a line separator. The text between those is copied in one piece.
    #[inline]
    fn copy_until(&mut self, value: &mut String, marks: [char; 3], stop: impl Fn(&Self) -> bool) -> Result<(), RanOut> {
        let first = self.current;
        let [one, two, three] = marks.map(|mark| mark.encode_utf8(&mut [0; 4]).as_bytes()[0]);
        let four = self.line_end.as_bytes()[0];
        while !stop(self) {
            value.push(self.current);
            let rest = &self.text[self.end..];
            let mark = rest.bytes().position(|byte| byte == one || byte == two || byte == three || byte == four);
            // Where the text runs out, the cursor has to be on its last character.
            let run = mark.unwrap_or_else(|| rest.char_indices().next_back().map_or(0, |(at, _)| at));
            value.push_str(&rest[..run]);
            self.move_to(self.end + run).inspect_err(|_| self.current = first)?;
        }
        Ok(())
    }

    /// The length of the text up to the next delimiter or line separator, if one follows. A bare LF in a file
    /// of CRLF lines is neither.
    #[inline]
    pub fn plain_run(&self) -> Option<usize> {
        let here = self.here().as_bytes();
        let marks = memchr::memchr2_iter(self.delimiter.as_bytes()[0], self.line_end.as_bytes()[0], here);
        let mut marks = marks.filter(|&at| at + 1 < here.len());
        marks.find(|&at| [self.delimiter, self.line_end].iter().any(|mark| begins(&self.here()[at..], mark)))
    }

    pub fn holds_line_end(&self, text: &str) -> bool {
        let may_hold_one = || memchr::memchr(self.line_end.as_bytes()[0], text.as_bytes()).is_some();
        self.folds_line_ends && may_hold_one() && text.contains(self.line_end)
    }
}
