//! Runs the one pass over a file: cuts it into sections, and abridges those on all cores.

use std::sync::Arc;

use super::delimited::{Delimited, Learnt};
use super::fates::Doubts;
use super::lists::{ListPart, LongList};
use super::paths::Paths;
use super::sections::{Border, Part, Sections};
use super::{objects, wide};
use crate::meant::encoding::ByteEvidence;
use crate::meant::{JsonShape, Text};
use crate::model::{Encoding, Fault, FaultKind};
use crate::source::{Abridged, Input, Section};
use crate::spark::CsvTerms;
use crate::text::UTF8_BOM;
use crate::text::plain::LineEnd;
use crate::work::{self, Job};

/// Each way answers `None` for a file that it cannot abridge. One that is damaged is left to the readers, which report that.
pub struct FilePass<'a> {
    pub input: &'a Input,
    pub text: &'a Text,
    pub section_bytes: usize,
    pub job: &'a Job,
}

/// What the pass over every byte leaves.
pub struct Passed {
    pub evidence: ByteEvidence,
    pub lines: Arc<Abridged>,
    pub suits_spark: bool,
}

/// What one thread keeps from a section to its next.
#[derive(Default)]
struct Worker {
    part: Part,
    learnt: Learnt,
    paths: Paths,
}

impl FilePass<'_> {
    pub fn over_delimited(
        &self,
        line_end: LineEnd,
        terms: Option<&CsvTerms>,
        doubts: Option<&Doubts>,
    ) -> Result<Option<Passed>, Fault> {
        let Some(mut delimited) = Delimited::of_text(self.text, line_end, terms) else { return Ok(None) };
        delimited.doubts = doubts;
        let encoding = self.text.guess.encoding;
        let narrow_line_end = if line_end == LineEnd::Cr { b"\r" } else { b"\n" };
        let abridge = |Worker { part, learnt, .. }: &mut Worker, evidence: &ByteEvidence| {
            let bytes = part.bytes();
            let mut abridge = |bytes: &[u8]| {
                delimited.abridge(bytes, &delimited.masks_of(bytes), evidence.is_utf8(), part.titles, learnt).section
            };
            let section = match encoding.wide_line_end() {
                Some(line_end) => {
                    let text = encoding.decode(bytes);
                    wide::in_own_bytes(abridge(text.as_bytes()), &text, bytes, line_end.len())
                }
                None => abridge(bytes),
            };
            if section.lines.rows == 0 {
                // No reader confirms the rows of a section that is kept in full, so what they taught may be false.
                learnt.columns = Default::default();
            }
            let parts_crlf = line_end == LineEnd::Cr && bytes.starts_with(b"\n");
            (!parts_crlf).then_some((section, ()))
        };
        let passed =
            self.run(Border::LineEnd(encoding.wide_line_end().unwrap_or(narrow_line_end)), abridge, |()| true)?;
        Ok(passed.map(|passed| Passed { suits_spark: passed.suits_spark && delimited.terms.is_some(), ..passed }))
    }

    /// `start` is that of the file. Whether the call's options suit the outcome is still open.
    pub fn over_json(&self, shape: &JsonShape, start: &[u8]) -> Result<Option<Passed>, Fault> {
        if self.text.guess.encoding != Encoding::UTF_8 {
            return Ok(None);
        }
        let list = LongList::in_start_of(&start[..start.len().min(self.section_bytes)], shape);
        match list.map_or(Ok(None), |list| self.over_list(&list))? {
            None if *shape == JsonShape::Lines => {
                let abridge = |worker: &mut Worker, _: &_| {
                    Some((objects::abridge_lines(worker.part.bytes(), &mut worker.paths), ()))
                };
                self.run(Border::LineEnd(b"\n"), abridge, |()| true)
            }
            passed => Ok(passed),
        }
    }

    fn over_list(&self, list: &LongList) -> Result<Option<Passed>, Fault> {
        let abridge = |worker: &mut Worker, _: &_| {
            let ListPart { section, tail } = list.abridge(&worker.part, &mut worker.paths)?;
            Some((section, tail))
        };
        let mut last_tail = None;
        let is_inside_list = |tail| std::mem::replace(&mut last_tail, tail).is_none();
        let passed = self.run(Border::Element { first: list.start() }, abridge, is_inside_list)?;
        Ok(passed.zip(last_tail).and_then(|(passed, tail)| {
            let sections = passed.lines.sections.clone();
            let list = Some(list.finish(&sections, tail)?.into());
            Some(Passed { lines: Abridged { sections, list, is_paged: false }.into(), ..passed })
        }))
    }

    /// `goes_on` gets what `abridge` found beside each section, in their order.
    fn run<Extra: Send>(
        &self,
        border: Border,
        abridge: impl Fn(&mut Worker, &ByteEvidence) -> Option<(Section, Extra)> + Sync,
        mut goes_on: impl FnMut(Extra) -> bool + Send,
    ) -> Result<Option<Passed>, Fault> {
        let is_given_up = std::sync::OnceLock::new();
        let give_up = || _ = is_given_up.set(());
        let work = |worker: &mut Worker| {
            let Part { offset, .. } = worker.part;
            let bytes = worker.part.bytes();
            let is_wide = self.text.guess.encoding.is_wide();
            let evidence = if is_wide { ByteEvidence::default() } else { ByteEvidence::of_part(bytes, offset == 0) };
            // Spark drops this mark from the first line that it is given, and a section can be given on its own.
            let can_stand_alone = offset == 0 || !bytes.trim_ascii_start().starts_with(UTF8_BOM);
            let (section, extra) = abridge(worker, &evidence)?;
            Some((evidence, Section { offset, ..section }, can_stand_alone, extra))
        };
        let mut source =
            Sections::new(self.input.open(0, self.job)?, self.section_bytes, self.text.first_line as usize, border);
        let mut evidence = ByteEvidence::default();
        let mut sections = Vec::new();
        let mut failure = None;
        let mut suits_spark = true;
        let mut read = |part: &mut Part| {
            failure.is_none()
                && is_given_up.get().is_none()
                && source.read_into(part).map_err(|error| failure = Some(Fault::from(error))).unwrap_or(false)
        };
        let take = |done: Option<_>| {
            let Some((own, section, can_stand_alone, extra)) = done else { return give_up() };
            evidence.absorb(&own);
            sections.push(Arc::new(section));
            suits_spark &= can_stand_alone;
            if !goes_on(extra) {
                give_up();
            }
        };
        let abridge_all =
            |read: work::Fetch<Part>| work::in_order(|worker: &mut Worker| read(&mut worker.part), work, take);
        // Only one core can unpack, so that one must never wait for its turn.
        if self.input.is_seekable() {
            abridge_all(&mut read)
        } else {
            work::fetching_ahead(&mut read, abridge_all)
        }
        match failure {
            Some(fault) if fault.kind == FaultKind::NotChecked => Err(fault),
            Some(_) => Ok(None),
            None => Ok(is_given_up.get().is_none().then(|| Passed {
                evidence,
                lines: Abridged::of_lines(sections).into(),
                suits_spark,
            })),
        }
    }
}
