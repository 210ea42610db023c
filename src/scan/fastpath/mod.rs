//! The one pass over every byte of a text file. It settles how the file is written, and leaves something short that
//! the plain readers can run on in its place: an abridgement of a large file, or a model for a small one.

mod characters;
mod column;
mod columns;
mod delimited;
mod fates;
mod footing;
mod keys;
mod lists;
mod lookalikes;
mod moments;
mod objects;
mod pass;
mod paths;
mod patterns;
mod recut;
mod sampler;
mod sections;
mod shapes;
mod short_cell;
mod signature;
mod spares;
mod templates;
mod wide;

use std::sync::Arc;

pub use column::MeantColumn;
pub use fates::{Cutting, Doubt, Doubted, Doubts};
pub use lookalikes::Lookalike;

use self::lookalikes::Models;
use self::pass::{FilePass, Passed};
use self::spares::SparePasses;
use crate::meant::encoding::ByteEvidence;
use crate::meant::{Content, Head, Hints, Probe, Text};
use crate::model::{Fault, FaultKind, Hashed};
use crate::source::{Abridged, Codec, Input};
use crate::spark::{self, CsvTerms, JsonTerms, Terms};
use crate::text::plain::LineEnd;
use crate::work::{Job, Memo, QueryKey};

/// It divides Spark's usual split size, so that no section lies across two splits.
const SECTION_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Abridging {
    #[default]
    Usual,
    /// The plain readers see every line. The report is the same, and takes far longer.
    Off,
    /// Lets a small file show what a large one would.
    #[cfg_attr(not(feature = "internal"), allow(dead_code))]
    InSectionsOf(usize),
}

pub struct Survey {
    pub probe: Arc<Probe>,
    pub abridgement: Abridgement,
}

pub enum Abridgement {
    /// Only the head has been seen, and there is more to learn.
    Unfinished,
    /// The plain readers have to see it all.
    None,
    /// The same for a large file, of which they may read several stretches at once.
    Stretches,
    /// A Parquet, ORC or Avro file of which every page decodes.
    Sound,
    Abridged {
        lines: Arc<Abridged>,
        suits_spark: bool,
        /// For a delimited file.
        cutting: Option<Arc<Cutting>>,
    },
    Lookalike(Lookalike),
    /// It is past a limit.
    Refused(Fault),
}

pub struct Surveyor {
    pub terms: Terms,
    pub abridging: Abridging,
    models: Models,
    spares: Arc<SparePasses>,
}

impl Surveyor {
    pub fn new(terms: Terms, abridging: Abridging, memo: &mut Memo) -> Self {
        let spares = memo.now(QueryKey::of("spare passes"), SparePasses::default);
        Self { terms, abridging, models: Models::default(), spares }
    }

    fn section_bytes(&self) -> Option<usize> {
        match self.abridging {
            Abridging::Usual => Some(SECTION_BYTES),
            Abridging::Off => None,
            Abridging::InSectionsOf(bytes) => Some(bytes),
        }
    }

    pub fn survey_head(&self, input: &Input, hints: &Hints, job: &Job) -> Result<Survey, Fault> {
        let head = Head::read(input, job)?;
        let is_large = self.section_bytes().map(|bytes| !head.is_all || head.bytes.len() > bytes);
        let terms = self.terms.csv.as_ref().filter(|_| is_large == Some(false) && !head.is_cut_short);
        if let Some(lookalike) = terms.and_then(|terms| self.models.lookalike_of(&head, hints, terms)) {
            return Ok(Survey { probe: lookalike.model.probe.clone(), abridgement: Abridgement::Lookalike(lookalike) });
        }
        let probe = Probe::of_head(&head, hints)?;
        let has_more = match &probe.content {
            Content::Text(text) => !text.is_settled || is_large == Some(true),
            Content::Stored(_) => is_large == Some(true) && probe.codec == Codec::None && input.is_seekable(),
            Content::Empty | Content::Binary(_) | Content::SequenceFile => false,
        };
        Ok(Survey {
            abridgement: if has_more { Abridgement::Unfinished } else { Abridgement::None },
            probe: probe.into(),
        })
    }

    /// `first` is what the head of the file showed.
    pub fn survey_file(&self, input: &Input, hints: &Hints, first: &Arc<Probe>, job: &Job) -> Result<Survey, Fault> {
        let unabridged = || if self.abridging == Abridging::Off { Abridgement::None } else { Abridgement::Stretches };
        let Some(text) = first.text() else {
            let is_sound = matches!(first.content, Content::Stored(api) if spark::decodes_in_full(input, api, job));
            return Ok(Survey {
                probe: first.clone(),
                abridgement: if is_sound { Abridgement::Sound } else { unabridged() },
            });
        };
        let head = if text.may_start_later() { Head::read_long(input, job)? } else { Head::read(input, job)? };
        let is_wide = text.guess.encoding.is_wide();
        let pass = |probe: &Probe| -> Result<_, Fault> {
            let passed = probe.text().map_or(Ok(None), |text| self.pass_once(input, text, &head, job))?;
            Ok(passed.map(|Passed { evidence, lines, suits_spark }| {
                let cutting = probe.text().and_then(|text| self.cutting(text, &head));
                (evidence, Abridgement::Abridged { lines, suits_spark, cutting })
            }))
        };
        let evidence_alone =
            || Ok((if is_wide { ByteEvidence::default() } else { ByteEvidence::of_file(input, job)? }, unabridged()));
        let (evidence, mut abridgement) = match pass(first).and_then(|passed| passed.map_or_else(evidence_alone, Ok)) {
            Err(fault) if fault.kind == FaultKind::NotChecked => (ByteEvidence::default(), Abridgement::Refused(fault)),
            outcome => outcome?,
        };
        let probe = if is_wide {
            // A damaged file is left to the readers, which report that.
            Probe::of_wide_file(&head, hints, input, text.guess.encoding, job)
                .ok()
                .flatten()
                .map_or_else(|| first.clone(), Arc::new)
        } else {
            let may_confirm =
                !text.may_start_later() && hints.overrule.encoding.is_none() && self.abridging != Abridging::Off;
            let confirmed = may_confirm.then(|| first.confirmed_by(&head, &evidence)).flatten();
            confirmed.map_or_else(|| Probe::of_file(&head, hints, &evidence), Ok)?.into()
        };
        if matches!(abridgement, Abridgement::Abridged { .. })
            && !probe.text().is_some_and(|last| text.reading_key() == last.reading_key())
        {
            abridgement = pass(&probe)?.map_or_else(unabridged, |(_, abridgement)| abridgement);
        }
        Ok(Survey { probe, abridgement })
    }

    /// None where Spark takes a row for the header, as the line above it is a comment. No such row can stand for others.
    fn csv_terms(&self, text: &Text, head: &Head) -> Option<&CsvTerms> {
        let skips_the_header = |terms: &CsvTerms| {
            let start = text.guess.encoding.decode(&head.bytes);
            let mut lines = start.split(char::from(line_end_of(text, head).last_byte()));
            let header = lines.nth((text.first_line as usize).saturating_sub(1));
            header.is_none_or(|header| terms.may_skip_any(header.as_bytes()))
        };
        let takes_a_row = |terms: &CsvTerms| terms.has_header && terms.comment.is_some() && skips_the_header(terms);
        self.terms.csv.as_ref().filter(|terms| text.json.is_none() && !takes_a_row(terms))
    }

    fn cutting(&self, text: &Hashed<Text>, head: &Head) -> Option<Arc<Cutting>> {
        let terms = self.csv_terms(text, head)?.clone();
        let (line_end, section_bytes) = (line_end_of(text, head), self.section_bytes()?);
        Some(Cutting { text: text.clone(), line_end, terms, section_bytes }.into())
    }

    /// Where the call has the wrong `sep`, the pass is made for the right one, and is kept for the trial of that. So is
    /// one over JSON for the trial of `multiLine`.
    fn pass_once(&self, input: &Input, text: &Text, head: &Head, job: &Job) -> Result<Option<Passed>, Fault> {
        let Some(section_bytes) = self.section_bytes() else { return Ok(None) };
        let pass = FilePass { input, text, section_bytes, job };
        let line_end = line_end_of(text, head);
        let own = self.csv_terms(text, head);
        let has_its_space = |own: &&CsvTerms| own.delimiter.as_bytes() == text.dialect.delimiter.as_bytes();
        let mended =
            own.filter(|own| !has_its_space(own)).and_then(|own| own.with_delimiter(text.dialect.bare_delimiter()));
        let terms = mended.as_ref().or(own);
        let reading = (text.reading_key(), line_end, terms, self.abridging);
        let key = input.key_for(QueryKey::of((input.entry.revision, reading)));
        let passed = match (self.spares.take(key), &text.json) {
            (Some(spare), _) => Some(spare),
            (None, Some(shape)) => pass.over_json(shape, &head.bytes)?,
            (None, None) => pass.over_delimited(line_end, terms, None)?,
        };
        Ok(passed.map(|passed| {
            let suits_json = |terms: JsonTerms| match &passed.lines.list {
                Some(list) => terms.multi_line || list.is_one_line,
                None => !terms.multi_line,
            };
            let suits_call =
                if text.json.is_some() { self.terms.json.is_some_and(suits_json) } else { mended.is_none() };
            if suits_call {
                return passed;
            }
            self.spares.keep(key, &passed);
            Passed { suits_spark: false, ..passed }
        }))
    }
}

fn line_end_of(text: &Text, head: &Head) -> LineEnd {
    let encoding = text.guess.encoding;
    match encoding.is_wide() {
        true => LineEnd::first_in(encoding.decode(&head.bytes).as_bytes()),
        false => LineEnd::first_in(&head.bytes),
    }
}
