//! Abridges a section of JSON lines or of a JSON array: one pass that reads each record once, for both readings.

use super::paths::{Line, Paths};
use super::sampler::{LineSampler, Novelty, Row};
use crate::source::{LineCount, Section};
use crate::spark::values::Zone;
use crate::text::count_line_ends;
use crate::text::json::{Leniency, Skeleton, Tape};
use crate::text::plain::{LineEnd, Masks};

/// While records have no usual form, one in so many is tried as a model.
const RECORDS_BETWEEN_MODELS: usize = 64;
const MOST_CREDIT: i32 = 8;

/// An example shows the start of a list, so so many of its elements are kept.
const FIRST_ELEMENTS: usize = 100;
/// Python writes `NaN`. The readers tell what becomes of such an element.
const WITH_NON_NUMBERS: Leniency = Leniency {
    comments: false,
    bare_keys: false,
    single_quotes: false,
    leading_zeros: false,
    non_numbers: true,
    any_escape: false,
    raw_controls: false,
};

pub fn abridge_lines(bytes: &[u8], paths: &mut Paths) -> Section {
    let mut sampler = LineSampler::new(bytes);
    let masks = Masks::of(bytes, b',', b'"');
    let skipped = Zone::UTC.skipped_days();
    let mut records = Records::of(bytes, paths, true);
    let mut start = 0;
    while start < bytes.len() && !sampler.is_full() {
        let mut line = Line { section: bytes, offset: start, masks: &masks, skipped, has_rounded: false };
        start = match records.add(&mut line) {
            Some(Added { end, novelty }) => {
                sampler.add_row(&Row { novelty, ..Row::of_line(start..end, line.has_rounded.into()) });
                end
            }
            None => sampler.keep_line(start, LineEnd::Lf),
        };
    }
    Section { paths: Some(paths.tree()), ..sampler.finish(start) }
}

/// The elements start at `first`. Each is a row with the comma and the space after it, and its lines are the line ends
/// in it. What stands before them and after the last is kept. `None` unless all are objects.
pub fn abridge_elements(bytes: &[u8], first: usize, paths: &mut Paths) -> Option<Section> {
    let mut sampler = LineSampler::new(bytes);
    let masks = Masks::of(bytes, b',', b'"');
    let skipped = Zone::UTC.skipped_days();
    let mut records = Records::of(bytes, paths, false);
    let [has_feeds, has_returns] = [b'\n', b'\r'].map(|end| memchr::memchr(end, bytes).is_some());
    let line_ends = |piece: &[u8]| match (has_feeds, has_returns) {
        (_, true) => count_line_ends(piece) as u32,
        (true, false) => memchr::memchr_iter(b'\n', piece).count() as u32,
        (false, false) => 0,
    };
    if first > 0 {
        sampler.keep_piece(0..first, line_ends(&bytes[..first]));
        sampler.keep_next(FIRST_ELEMENTS);
    }
    let mut start = first;
    while start < bytes.len() {
        let mut line = Line { section: bytes, offset: start, masks: &masks, skipped, has_rounded: false };
        let Added { end, novelty } = records.add(&mut line).or_else(|| records.add_odd(start))?;
        let mark = after_space(bytes, end);
        let is_last = *bytes.get(mark).filter(|mark| matches!(mark, b',' | b']'))? == b']';
        let end = if is_last { mark } else { after_space(bytes, mark + 1) };
        let lines = LineCount { all: line_ends(&bytes[start..end]), ..LineCount::ONE_ROW };
        sampler.add_row(&Row { novelty, lines, ..Row::of_line(start..end, line.has_rounded.into()) });
        start = end;
        if is_last {
            sampler.keep_piece(end..bytes.len(), line_ends(&bytes[end..]));
            break;
        }
    }
    Some(Section { paths: Some(paths.tree()), ..sampler.finish(bytes.len()) }).filter(|section| section.lines.rows > 0)
}

#[inline(always)]
fn after_space(bytes: &[u8], at: usize) -> usize {
    at + bytes[at..].iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r')).count()
}

struct Records<'a> {
    /// The whole section, if it is valid UTF-8.
    text: Option<&'a str>,
    paths: &'a mut Paths,
    tape: Tape,
    usual: Option<UsualForm>,
    /// Whether each record has a line of its own.
    are_lines: bool,
    /// How many did not have the usual form.
    parsed: usize,
}

/// The keys that most records have, in their order and spelling.
struct UsualForm {
    skeleton: Skeleton,
    /// The path of each key.
    members: Vec<usize>,
    /// It rises with each record that fits and falls with each other. At zero the form is given up.
    credit: i32,
}

/// A sound object that was taken in. One that has a line of its own ends with that.
struct Added {
    end: usize,
    novelty: Novelty,
}

impl<'a> Records<'a> {
    fn of(bytes: &'a [u8], paths: &'a mut Paths, are_lines: bool) -> Self {
        let text = simdutf8::basic::from_utf8(bytes).ok();
        Self { text, paths, tape: Tape::default(), usual: None, are_lines, parsed: 0 }
    }

    #[inline(always)]
    fn add(&mut self, line: &mut Line) -> Option<Added> {
        self.add_usual(line).or_else(|| self.add_any(line))
    }

    fn add_odd(&mut self, start: usize) -> Option<Added> {
        let text = Some(&self.text?[start..]).filter(|text| text.starts_with('{'))?;
        let length = self.tape.measure(text.as_bytes(), WITH_NON_NUMBERS).ok()??;
        Some(Added { end: start + length, novelty: Novelty::Odd })
    }

    #[inline(always)]
    fn add_usual(&mut self, line: &mut Line) -> Option<Added> {
        let usual = self.usual.as_mut()?;
        let values = self.tape.values_in(&self.text?[line.offset..], &usual.skeleton, self.are_lines)?;
        let end = line.offset + values.end();
        let end = if self.are_lines { after_line_end(line.section, end)? } else { end };
        usual.credit = MOST_CREDIT.min(usual.credit + 1);
        Some(Added { end, novelty: self.paths.add_values(&usual.members, values, line) })
    }

    fn add_any(&mut self, line: &mut Line) -> Option<Added> {
        self.usual.take_if(|usual| {
            usual.credit -= 1;
            usual.credit == 0
        });
        let rest = &line.section[line.offset..];
        let length = if self.are_lines { memchr::memchr2(b'\n', b'\r', rest)? } else { rest.len() };
        let text = match self.text {
            Some(all) => &all[line.offset..][..length],
            None if self.are_lines => simdutf8::basic::from_utf8(&rest[..length]).ok()?,
            None => return None,
        };
        if !text.starts_with('{') {
            return None;
        }
        let object = self.tape.parse(text, Leniency::default()).ok()??;
        let end = line.offset + object.end();
        let end = if self.are_lines { after_line_end(line.section, end)? } else { end };
        _ = object.pairs().next()?;
        let novelty = self.paths.add_record(object, line);
        if self.usual.is_none() && self.parsed.is_multiple_of(RECORDS_BETWEEN_MODELS) {
            let form = |members| UsualForm { skeleton: Skeleton::of(object), members, credit: MOST_CREDIT / 2 };
            self.usual = self.paths.members_of(object, line).map(form);
        }
        self.parsed += 1;
        Some(Added { end, novelty })
    }
}

/// Where the next line starts, if one ends at `at`.
#[inline(always)]
fn after_line_end(bytes: &[u8], at: usize) -> Option<usize> {
    match bytes[at..] {
        [b'\n', ..] => Some(at + 1),
        [b'\r', b'\n', ..] => Some(at + 2),
        _ => None,
    }
}
