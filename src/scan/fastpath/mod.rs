//! The one pass over every byte of a text file. It settles how the file is written, and leaves something short that
//! the plain readers can run on in its place: an abridgement of a large file, or a model for a small one.

mod characters;
mod column;
mod columns;
mod cutter;
mod delimited;
mod keys;
mod lookalikes;
mod masks;
mod objects;
mod paths;
mod patterns;
mod recut;
mod sampler;
mod sections;
mod shapes;
mod signature;
mod spares;
mod wide;

use std::sync::Arc;

pub use lookalikes::Lookalike;

use self::column::MeantColumn;
use self::delimited::Delimited;
use self::lookalikes::Models;
use self::paths::Paths;
use self::sections::{Part, Sections};
use self::spares::SparePasses;
use crate::meant::encoding::ByteEvidence;
use crate::meant::{Content, Head, Hints, JsonShape, Probe, Text};
use crate::model::{Encoding, Fault, FaultKind};
use crate::source::{Abridged, Codec, Input, Section};
use crate::spark::{self, CsvTerms, Terms};
use crate::text::UTF8_BOM;
use crate::work::{self, Job, Memo, QueryKey};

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

/// What the pass over every byte leaves.
struct Passed {
    evidence: ByteEvidence,
    lines: Arc<Abridged>,
    suits_spark: bool,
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
        let start = text.guess.encoding.decode(&head.bytes);
        let ends_with_crlf = start.find(['\r', '\n']).is_some_and(|at| start[at..].starts_with('\r'));
        let pass = |probe: &Probe| -> Result<_, Fault> {
            let passed = probe.text().map_or(Ok(None), |text| self.pass_once(input, text, ends_with_crlf, job))?;
            Ok(passed.map(|Passed { evidence, lines, suits_spark }| {
                (evidence, Abridgement::Abridged { lines, suits_spark })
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
            Probe::of_file(&head, hints, &evidence)?.into()
        };
        if matches!(abridgement, Abridgement::Abridged { .. })
            && !probe.text().is_some_and(|last| text.reading_key() == last.reading_key())
        {
            abridgement = pass(&probe)?.map_or_else(unabridged, |(_, abridgement)| abridgement);
        }
        Ok(Survey { probe, abridgement })
    }

    /// Where the call has the wrong `sep`, the pass is made for the right one, and is kept for the trial of that.
    fn pass_once(&self, input: &Input, text: &Text, ends_with_crlf: bool, job: &Job) -> Result<Option<Passed>, Fault> {
        let own = self.terms.csv.as_ref();
        let mended = own.filter(|_| text.json.is_none()).and_then(|own| own.with_delimiter(&text.dialect.delimiter));
        let terms = mended.as_ref().or(own);
        let reading = (text.reading_key(), ends_with_crlf, terms, self.abridging);
        let key = input.key_for(QueryKey::of((input.entry.revision, reading)));
        if mended.is_none() {
            let spare = self.spares.take(key);
            return spare.map_or_else(|| self.pass(input, text, ends_with_crlf, terms, job), |spare| Ok(Some(spare)));
        }
        let passed = self.pass(input, text, ends_with_crlf, terms, job)?;
        Ok(passed.inspect(|passed| self.spares.keep(key, passed)).map(|passed| Passed { suits_spark: false, ..passed }))
    }

    /// `None` for a file that cannot be abridged. One that is damaged is left to the readers, which report that.
    fn pass(
        &self,
        input: &Input,
        text: &Text,
        ends_with_crlf: bool,
        terms: Option<&CsvTerms>,
        job: &Job,
    ) -> Result<Option<Passed>, Fault> {
        let delimited = text.json.is_none().then(|| Delimited::of_text(text, ends_with_crlf, terms)).flatten();
        let is_lines = text.json == Some(JsonShape::Lines) && text.guess.encoding == Encoding::UTF_8;
        let Some(size) = self.section_bytes().filter(|_| delimited.is_some() || is_lines) else { return Ok(None) };
        let encoding = text.guess.encoding;
        let wide_line_end = text.guess.encoding.wide_line_end();
        let abridge = |Worker { part, columns, paths }: &mut Worker| {
            let bytes = part.bytes();
            let evidence = if encoding.is_wide() {
                ByteEvidence::default()
            } else {
                ByteEvidence::of_part(bytes, part.offset == 0)
            };
            let mut abridge = |delimited: &Delimited, bytes: &[u8]| {
                delimited.abridge(bytes, &delimited.masks_of(bytes), evidence.is_utf8(), part.titles, columns).section
            };
            let section = match (&delimited, wide_line_end) {
                (Some(delimited), Some(line_end)) => {
                    let text = encoding.decode(bytes);
                    wide::in_own_bytes(abridge(delimited, text.as_bytes()), &text, bytes, line_end.len())
                }
                (Some(delimited), None) => abridge(delimited, bytes),
                (None, _) => objects::abridge(bytes, paths),
            };
            if section.lines.rows == 0 {
                // No reader confirms the rows of a section that is kept in full, so what they taught may be false.
                columns.clear();
            }
            // Spark drops this mark from the first line that it is given, and a section can be given on its own.
            let can_stand_alone = part.offset == 0 || !bytes.trim_ascii_start().starts_with(UTF8_BOM);
            (evidence, Section { offset: part.offset, ..section }, can_stand_alone)
        };
        let mut source =
            Sections::new(input.open(0, job)?, size, text.first_line as usize, wide_line_end.unwrap_or(b"\n"));
        let mut evidence = ByteEvidence::default();
        let mut sections = Vec::new();
        let mut failure = None;
        let mut suits_spark = delimited.as_ref().map_or(self.terms.json, |delimited| delimited.terms.is_some());
        let mut read = |part: &mut Part| {
            failure.is_none()
                && source.read_into(part).map_err(|error| failure = Some(Fault::from(error))).unwrap_or(false)
        };
        let take = |(own, section, can_stand_alone)| {
            evidence.absorb(&own);
            sections.push(Arc::new(section));
            suits_spark &= can_stand_alone;
        };
        let abridge_all =
            |read: work::Fetch<Part>| work::in_order(|worker: &mut Worker| read(&mut worker.part), abridge, take);
        // Only one core can unpack, so that one must never wait for its turn.
        if input.is_seekable() {
            abridge_all(&mut read)
        } else {
            work::fetching_ahead(&mut read, abridge_all)
        }
        match failure {
            Some(fault) if fault.kind == FaultKind::NotChecked => Err(fault),
            Some(_) => Ok(None),
            None => Ok(Some(Passed { evidence, lines: Arc::new(Abridged { sections }), suits_spark })),
        }
    }
}

/// What one thread keeps from a section to its next.
#[derive(Default)]
struct Worker {
    part: Part,
    columns: Vec<MeantColumn>,
    paths: Paths,
}
