//! The tokenizer's view of its text: one character at a time, with every line separator read as one character.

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

    /// Appends characters to `value` until `stop` holds, starting with the current one.
    pub fn copy_until(&mut self, value: &mut String, stop: impl Fn(&Self) -> bool) -> Result<(), RanOut> {
        let first = self.current;
        while !stop(self) {
            value.push(self.current);
            self.advance().inspect_err(|_| self.current = first)?;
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
        self.folds_line_ends && text.contains(self.line_end)
    }
}

#[inline]
fn begins(text: &str, mark: &str) -> bool {
    text.as_bytes().first() == mark.as_bytes().first() && (mark.len() == 1 || text.starts_with(mark))
}
