//! The one pass over every byte of a text file. It settles how the file is written, and leaves something short that
//! the plain readers can run on in its place: an abridgement of a large file, or a model for a small one.

mod characters;
mod column;
mod cutter;
mod delimited;
mod lookalikes;
mod masks;
mod objects;
mod sampler;
mod sections;
mod shapes;

pub use lookalikes::Lookalike;

use std::sync::Arc;

use self::delimited::Delimited;
use self::lookalikes::Models;
use self::masks::Masks;
use self::sections::{Part, Sections};
use crate::meant::encoding::ByteEvidence;
use crate::meant::{Head, Hints, JsonShape, Probe, Text};
use crate::model::{Encoding, Fault, FaultKind, Hashed};
use crate::source::{Abridged, Input, Section};
use crate::spark::Terms;
use crate::text::UTF8_BOM;
use crate::work::{self, Job};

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
    Abridged {
        lines: Arc<Abridged>,
        suits_spark: bool,
    },
    Lookalike(Lookalike),
    /// It is past a limit.
    Refused(Fault),
}

pub struct Surveyor {
    pub terms: Terms,
    pub abridging: Abridging,
    models: Models,
}

impl Surveyor {
    pub fn new(terms: Terms, abridging: Abridging) -> Self {
        Self { terms, abridging, models: Models::default() }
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
        let has_more =
            |text: &Hashed<Text>| !text.is_settled || (is_large == Some(true) && !text.guess.encoding.is_wide());
        Ok(Survey {
            abridgement: if probe.text().is_some_and(has_more) { Abridgement::Unfinished } else { Abridgement::None },
            probe: probe.into(),
        })
    }

    /// `first` is what the head of the file showed.
    pub fn survey_file(&self, input: &Input, hints: &Hints, first: &Probe, job: &Job) -> Result<Survey, Fault> {
        let head = if first.text().is_some_and(|text| text.may_start_later()) {
            Head::read_long(input, job)?
        } else {
            Head::read(input, job)?
        };
        let ends_with_crlf = memchr::memchr2(b'\r', b'\n', &head.bytes).is_some_and(|at| head.bytes[at] == b'\r');
        let pass = |probe: &Probe| probe.text().map_or(Ok(None), |text| self.pass(input, text, ends_with_crlf, job));
        let (evidence, mut abridgement) = match pass(first)
            .and_then(|passed| passed.map_or_else(|| Ok((ByteEvidence::of_file(input, job)?, Abridgement::None)), Ok))
        {
            Err(fault) if fault.kind == FaultKind::NotChecked => (ByteEvidence::default(), Abridgement::Refused(fault)),
            outcome => outcome?,
        };
        let probe = Probe::of_file(&head, hints, &evidence)?;
        let is_read_alike = first.text().zip(probe.text()).is_some_and(|(first, last)| first.is_read_like(last));
        if matches!(abridgement, Abridgement::Abridged { .. }) && !is_read_alike {
            abridgement = pass(&probe)?.map_or(Abridgement::None, |(_, abridgement)| abridgement);
        }
        Ok(Survey { probe: probe.into(), abridgement })
    }

    /// `None` for a file that cannot be abridged. One that is damaged is left to the readers, which report that.
    fn pass(
        &self,
        input: &Input,
        text: &Text,
        ends_with_crlf: bool,
        job: &Job,
    ) -> Result<Option<(ByteEvidence, Abridgement)>, Fault> {
        let delimited =
            text.json.is_none().then(|| Delimited::of_text(text, ends_with_crlf, self.terms.csv.as_ref())).flatten();
        let is_lines = text.json == Some(JsonShape::Lines) && text.guess.encoding == Encoding::UTF_8;
        let Some(size) = self.section_bytes().filter(|_| delimited.is_some() || is_lines) else { return Ok(None) };
        let abridge = |part: &Part| {
            let (bytes, evidence) = (part.bytes(), ByteEvidence::of_part(part.bytes(), part.offset == 0));
            let section = match &delimited {
                Some(delimited) => {
                    let masks =
                        Masks::of(bytes, text.dialect.delimiter.as_bytes()[0], text.dialect.quote.unwrap_or_default());
                    delimited.abridge(bytes, &masks, evidence.is_utf8(), part.titles).section
                }
                None => objects::abridge(bytes),
            };
            // Spark drops this mark from the first line that it is given, and a section can be given on its own.
            let can_stand_alone = part.offset == 0 || !bytes.trim_ascii_start().starts_with(UTF8_BOM);
            (evidence, Section { offset: part.offset, ..section }, can_stand_alone)
        };
        let mut source = Sections::new(input.open(0, job)?, size, text.first_line as usize);
        let (mut evidence, mut sections, mut failure) = (ByteEvidence::default(), Vec::new(), None);
        let mut suits_spark = delimited.as_ref().map_or(self.terms.json, |delimited| delimited.terms.is_some());
        work::in_order(
            |part| {
                failure.is_none()
                    && source.read_into(part).map_err(|error| failure = Some(Fault::from(error))).unwrap_or(false)
            },
            abridge,
            |(own, section, can_stand_alone)| {
                evidence.absorb(&own);
                sections.push(Arc::new(section));
                suits_spark &= can_stand_alone;
            },
        );
        match failure {
            Some(fault) if fault.kind == FaultKind::NotChecked => Err(fault),
            Some(_) => Ok(None),
            None => Ok(Some((evidence, Abridgement::Abridged { lines: Arc::new(Abridged { sections }), suits_spark }))),
        }
    }
}
