//! Abridges a section of JSON lines: one pass that reads each line once, for both readings.

use super::masks::Masks;
use super::paths::{Line, Paths};
use super::sampler::{LineSampler, Novelty, Row};
use crate::source::Section;
use crate::spark::values::Zone;
use crate::text::json::{Leniency, Skeleton, Tape};

/// While records have no usual form, one in so many is tried as a model.
const RECORDS_BETWEEN_MODELS: usize = 64;
const MOST_CREDIT: i32 = 8;

pub fn abridge(bytes: &[u8], paths: &mut Paths) -> Section {
    let mut sampler = LineSampler::new(bytes);
    let masks = Masks::of(bytes, b',', b'"');
    let skipped = Zone::UTC.skipped_days();
    let text = simdutf8::basic::from_utf8(bytes).ok();
    let mut records = Records { text, paths, tape: Tape::default(), usual: None, parsed: 0 };
    let mut start = 0;
    while start < bytes.len() && !sampler.is_full() {
        let mut line = Line { section: bytes, offset: start, masks: &masks, skipped: &skipped, has_rounded: false };
        start = match records.add_usual(&mut line).or_else(|| records.add_any(&mut line)) {
            Some(Added { end, novelty }) => {
                sampler.add_row(&Row { novelty, ..Row::of_line(start..end, line.has_rounded.into()) });
                end
            }
            None => sampler.keep_line(start),
        };
    }
    Section { paths: Some(paths.tree()), ..sampler.finish(start) }
}

struct Records<'a> {
    /// The whole section, if it is valid UTF-8.
    text: Option<&'a str>,
    paths: &'a mut Paths,
    tape: Tape,
    usual: Option<UsualForm>,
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

/// A line that is one sound object, and was taken in.
struct Added {
    end: usize,
    novelty: Novelty,
}

impl Records<'_> {
    #[inline(always)]
    fn add_usual(&mut self, line: &mut Line) -> Option<Added> {
        let usual = self.usual.as_mut()?;
        let values = self.tape.values_in(&self.text?[line.offset..], &usual.skeleton)?;
        let end = after_line_end(line.section, line.offset + values.end())?;
        usual.credit = MOST_CREDIT.min(usual.credit + 1);
        Some(Added { end, novelty: self.paths.add_values(&usual.members, values, line) })
    }

    fn add_any(&mut self, line: &mut Line) -> Option<Added> {
        self.usual.take_if(|usual| {
            usual.credit -= 1;
            usual.credit == 0
        });
        let range = line.offset..line.offset + memchr::memchr2(b'\n', b'\r', &line.section[line.offset..])?;
        let end = after_line_end(line.section, range.end)?;
        let text = match self.text {
            Some(all) => &all[range],
            None => simdutf8::basic::from_utf8(&line.section[range]).ok()?,
        };
        if !text.starts_with('{') {
            return None;
        }
        let object = self.tape.parse(text, Leniency::default()).ok()??;
        if object.end() < text.len() || object.pairs().next().is_none() {
            return None;
        }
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
