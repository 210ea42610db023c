//! The older parser's search for the text of each row. It knows tags only by their letters, so it misses `<row/>`.

use crate::model::{Fault, MAX_RECORD_BYTES};
use crate::text::xml::Chunks;

const COMMENT: [&str; 2] = ["<!--", "-->"];
const CDATA: [&str; 2] = ["<![CDATA[", "]]>"];

/// Looks for some letters. After a miss it starts again behind the letter that missed.
struct Search {
    letters: Vec<char>,
    matched: usize,
}

impl Search {
    fn new(text: &str) -> Self {
        Self { letters: text.chars().collect(), matched: 0 }
    }

    fn expects(&self, c: char) -> bool {
        self.letters.get(self.matched) == Some(&c)
    }

    fn lacks_one(&self) -> bool {
        self.matched + 1 == self.letters.len()
    }

    fn ends_with(&mut self, c: char) -> bool {
        let is_found = self.expects(c) && self.lacks_one();
        self.matched = if self.expects(c) && !is_found { self.matched + 1 } else { 0 };
        is_found
    }
}

pub struct Cutter {
    chunks: Chunks,
    text: String,
    done: usize,
    line: u64,
    last: char,
    row_tag: String,
}

impl Cutter {
    pub fn new(chunks: Chunks, row_tag: &str) -> Self {
        Self { chunks, text: String::new(), done: 0, line: 1, last: '\0', row_tag: row_tag.into() }
    }

    /// The text of the next row, and its line. Where its end is missing, it runs to the end of the file.
    pub fn next(&mut self) -> Result<Option<(String, u64)>, Fault> {
        let Some(after_name) = self.find_start()? else { return Ok(None) };
        let line = self.line - u64::from(matches!(after_name, '\n' | '\r'));
        let mut row = format!("<{}{after_name}", self.row_tag);
        self.read_to_end_tag(&mut row, line)?;
        Ok(Some((row, line)))
    }

    fn letter(&mut self) -> Result<Option<char>, Fault> {
        while self.done == self.text.len() {
            self.text.clear();
            self.done = 0;
            if !(self.chunks)(&mut self.text)? {
                break;
            }
        }
        let letter = self.text[self.done..].chars().next();
        Ok(letter.inspect(|&c| {
            self.done += c.len_utf8();
            self.line += u64::from(c == '\r' || (c == '\n' && self.last != '\r'));
            self.last = c;
        }))
    }

    fn skip_past(&mut self, end: &str) -> Result<(), Fault> {
        let mut search = Search::new(end);
        while self.letter()?.is_some_and(|c| !search.ends_with(c)) {}
        Ok(())
    }

    /// Answers the letter behind the tag's name.
    fn find_start(&mut self) -> Result<Option<char>, Fault> {
        let mut start = Search::new(&format!("<{}>", self.row_tag));
        let mut asides = [COMMENT, CDATA].map(|[open, close]| (Search::new(open), close));
        while let Some(c) = self.letter()? {
            for (open, close) in &mut asides {
                if open.ends_with(c) {
                    self.skip_past(close)?;
                }
            }
            if (start.lacks_one() && is_java_space(c)) || start.ends_with(c) {
                return Ok(Some(c));
            }
        }
        Ok(None)
    }

    fn read_to_end_tag(&mut self, row: &mut String, line: u64) -> Result<(), Fault> {
        let [mut start, mut end] = ["<", "</"].map(|open| Search::new(&format!("{open}{}>", self.row_tag)));
        let mut comment = Search::new(COMMENT[0]);
        let mut may_close_itself = !row.ends_with('>');
        let (mut depth, mut before) = (0, '\0');
        while let Some(c) = self.letter()? {
            row.push(c);
            if row.len() > MAX_RECORD_BYTES {
                return Err(Fault::record_too_long(line));
            } else if comment.ends_with(c) {
                row.truncate(row.len() - COMMENT[0].len());
                self.skip_past(COMMENT[1])?;
            }
            may_close_itself &= c != '>' || before == '/';
            let (in_start, in_end) = (start.expects(c), end.expects(c));
            let step = match (in_start, in_end) {
                (true, false) if start.lacks_one() => 1,
                (false, true) if end.lacks_one() => -1,
                (false, false) if c == '>' && may_close_itself => -1,
                (false, false) if start.lacks_one() && is_java_space(c) => 1,
                _ => 0,
            };
            depth += step;
            if depth < 0 {
                break;
            }
            start.matched = if in_start && step == 0 { start.matched + 1 } else { 0 };
            end.matched = if in_end && step == 0 { end.matched + 1 } else { 0 };
            before = c;
        }
        Ok(())
    }
}

fn is_java_space(c: char) -> bool {
    matches!(c, '\u{1c}'..='\u{1f}') || (c.is_whitespace() && !"\u{85}\u{a0}\u{2007}\u{202f}".contains(c))
}
