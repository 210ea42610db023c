use std::io::{self, Read};
use std::ops::Range;

use memchr::memmem::Finder;

use crate::model::MAX_RECORD_BYTES;
use crate::source::Stream;

/// Most files are small, so the buffer starts small. Hadoop reads the larger amount at a time.
const FIRST_READ_BYTES: usize = 8 << 10;
const READ_BYTES: usize = 64 << 10;
/// How much of a line beyond the record limit is kept to show.
const KEPT_OF_LONG_LINE: usize = 4 << 10;

/// Cuts bytes into lines: at LF, CRLF or a lone CR, or at one given separator.
pub struct Lines {
    stream: Stream,
    separator: Option<Finder<'static>>,
    buffer: Vec<u8>,
    /// The part of `buffer` that is read and not yet handed out.
    unread: Range<usize>,
    at_end: bool,
    line: Range<usize>,
    line_offset: u64,
    line_length: u64,
    next_offset: u64,
}

impl Lines {
    /// Lines of `stream`, whose first byte stands at `offset`.
    pub fn new(stream: Stream, offset: u64, separator: Option<&[u8]>) -> Self {
        Self {
            stream,
            separator: separator.map(|bytes| Finder::new(bytes).into_owned()),
            buffer: Vec::new(),
            unread: 0..0,
            at_end: false,
            line: 0..0,
            line_offset: offset,
            line_length: 0,
            next_offset: offset,
        }
    }

    /// The current line without its end. Only the start of it, if it [`Self::is_cut`].
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.buffer[self.line.clone()]
    }

    pub fn offset(&self) -> u64 {
        self.line_offset
    }

    pub fn length(&self) -> u64 {
        self.line_length
    }

    /// Where the line after the current one starts.
    pub fn next_offset(&self) -> u64 {
        self.next_offset
    }

    pub fn is_cut(&self) -> bool {
        self.line_length > MAX_RECORD_BYTES as u64
    }

    /// Moves to the next line; false after the last.
    #[inline]
    pub fn advance(&mut self) -> io::Result<bool> {
        self.line_offset = self.next_offset;
        let mut searched = 0;
        let mut dropped = 0;
        let (length, ending) = loop {
            let unread = &self.buffer[self.unread.clone()];
            match self.find_end(&unread[searched..]) {
                Some((at, ending)) => break (searched + at, ending),
                None if self.at_end && unread.is_empty() => return Ok(false),
                None if self.at_end => break (unread.len(), 0),
                None => {}
            }
            searched = unread.len().saturating_sub(self.overlap());
            if searched as u64 + dropped > MAX_RECORD_BYTES as u64 && searched > KEPT_OF_LONG_LINE {
                let start = self.unread.start;
                self.buffer.copy_within(start + searched..self.unread.end, start + KEPT_OF_LONG_LINE);
                self.unread.end -= searched - KEPT_OF_LONG_LINE;
                dropped += (searched - KEPT_OF_LONG_LINE) as u64;
                searched = KEPT_OF_LONG_LINE;
            }
            self.refill()?;
        };
        self.line_length = length as u64 + dropped;
        let kept = if self.is_cut() { KEPT_OF_LONG_LINE } else { length };
        self.line = self.unread.start..self.unread.start + kept;
        self.unread.start += length + ending;
        self.next_offset += self.line_length + ending as u64;
        Ok(true)
    }

    /// Drops what is left of the line under way, but gives up once `limit` is passed.
    pub fn skip_until(&mut self, limit: u64) -> io::Result<()> {
        loop {
            let unread = &self.buffer[self.unread.clone()];
            let found = self.find_end(unread).map(|(at, ending)| at + ending);
            let kept = if self.at_end { 0 } else { self.overlap() };
            let skipped = found.unwrap_or(unread.len().saturating_sub(kept));
            self.unread.start += skipped;
            self.next_offset += skipped as u64;
            if found.is_some() || self.at_end || self.next_offset >= limit {
                return Ok(());
            }
            self.refill()?;
        }
    }

    /// How many of the last bytes may be the start of a line end, and so are searched again.
    fn overlap(&self) -> usize {
        self.separator.as_ref().map_or(1, |finder| finder.needle().len() - 1)
    }

    /// The position and length of the first line end that is known to be complete.
    #[inline]
    fn find_end(&self, bytes: &[u8]) -> Option<(usize, usize)> {
        if let Some(finder) = &self.separator {
            return finder.find(bytes).map(|at| (at, finder.needle().len()));
        }
        let at = memchr::memchr2(b'\n', b'\r', bytes)?;
        match (bytes[at], bytes.get(at + 1)) {
            (b'\r', Some(b'\n')) => Some((at, 2)),
            (b'\r', None) if !self.at_end => None,
            _ => Some((at, 1)),
        }
    }

    fn refill(&mut self) -> io::Result<()> {
        if self.unread.start > 0 {
            self.buffer.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
        }
        let is_small = self.next_offset + (self.unread.end as u64) < FIRST_READ_BYTES as u64;
        let room = self.unread.end + if is_small { FIRST_READ_BYTES } else { READ_BYTES };
        if self.buffer.len() < room {
            self.buffer.resize(room, 0);
        }
        let read = self.stream.read(&mut self.buffer[self.unread.end..room])?;
        self.unread.end += read;
        self.at_end = read == 0;
        Ok(())
    }
}

/// The offset after each line end: LF, CRLF or a lone CR.
#[inline]
pub fn after_line_ends(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
    ends.filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n')).map(|at| at + 1)
}

#[inline]
pub fn count_line_ends(bytes: &[u8]) -> u64 {
    after_line_ends(bytes).count() as u64
}

pub fn lines_with_ends(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    after_line_ends(bytes).chain([bytes.len()]).scan(0, |start, end| Some(&bytes[std::mem::replace(start, end)..end]))
}

#[inline]
pub fn without_line_end(line: &str) -> &str {
    &line[..line.bytes().rposition(|byte| !matches!(byte, b'\n' | b'\r')).map_or(0, |last| last + 1)]
}

/// The lines that are not empty. Unlike `str::lines`, it takes a lone CR for a line end.
pub fn filled_lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(['\n', '\r']).filter(|line| !line.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Trickle(Vec<u8>, usize);

    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let size = self.1.min(self.0.len());
            buffer[..size].copy_from_slice(self.0.drain(..size).as_slice());
            Ok(size)
        }
    }

    fn cut(stream: Stream, separator: Option<&[u8]>) -> Vec<(u64, String)> {
        let mut lines = Lines::new(stream, 0, separator);
        let mut found = Vec::new();
        while lines.advance().unwrap() {
            found.push((lines.offset(), String::from_utf8(lines.bytes().into()).unwrap()));
        }
        found
    }

    #[test]
    fn any_chunking_gives_the_same_lines() {
        let owned = |lines: &[(u64, &str)]| lines.iter().map(|&(at, text)| (at, text.into())).collect::<Vec<_>>();
        for step in 1..12 {
            let plain = cut(Box::new(Trickle(b"a\r\nb\r\rc\n\nd".into(), step)), None);
            assert_eq!(plain, owned(&[(0, "a"), (3, "b"), (5, ""), (6, "c"), (8, ""), (9, "d")]));
            let own = cut(Box::new(Trickle(b"a<><b\n<>".into(), step)), Some(b"<>"));
            assert_eq!(own, owned(&[(0, "a"), (3, "<b\n")]));
        }
    }

    #[test]
    fn a_line_past_the_limit_is_measured_and_cut() {
        let length = MAX_RECORD_BYTES as u64 + 1_000_000;
        let mut lines = Lines::new(Box::new(io::repeat(b'x').take(length).chain(&b"\r\nnext"[..])), 0, None);
        assert!(lines.advance().unwrap() && lines.is_cut());
        assert_eq!((lines.length(), lines.bytes().len()), (length, KEPT_OF_LONG_LINE));
        assert!(lines.advance().unwrap());
        assert_eq!((lines.offset(), lines.bytes()), (length + 2, &b"next"[..]));
    }
}
