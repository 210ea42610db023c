//! What Spark makes of a read call, up to the point where an action would start.

use std::sync::Arc;

use super::conf::Conf;
use super::listing::HiddenNames;
use super::{Fate, LongLine, Notice, Plan, Reader, Span, delta, frame, options, rdd};
use crate::model::{Api, Fault, FaultKind, Field, Hashed, Problem, ReadCall, SparkError, Stage, Step, Version};
use crate::source::{ByRevision, Disk, Entry, Input, Shortcut};
use crate::spark::values::Zone;
use crate::text::Charset;
use crate::work::Memo;

/// A file that `inputFiles()` lists.
#[derive(Clone, Debug)]
pub struct InputFile {
    pub input: Input,
    pub splittable: bool,
    /// Its values for the columns that `key=value` folders give, as printed.
    pub folder_values: Option<Hashed<Vec<Option<String>>>>,
    /// Why opening it is certain to fail.
    pub open_failure: Option<Fault>,
}

impl InputFile {
    pub fn folder_values(&self) -> &[Option<String>] {
        self.folder_values.as_ref().map_or(&[], |values| values)
    }
}

/// The bytes behind one piece of the plan. Only an archive's piece has several.
#[derive(Clone, Debug)]
pub struct Segment {
    pub piece: usize,
    pub span: Span,
}

#[derive(Default)]
pub struct Prediction {
    pub files: Vec<InputFile>,
    /// By an entry's revision. What lies in a folder that has a fate shares it.
    pub fates: ByRevision<Fate>,
    pub plan: Plan,
    /// In the order in which `collect()` returns their rows.
    pub segments: Vec<Segment>,
    pub columns: Vec<Field>,
    /// How many of the first `columns` stand for the files' own columns.
    pub data_columns: usize,
    /// There is none until the schema is known, nor when the read call fails.
    pub reader: Option<Arc<Reader>>,
    /// The one file that gives the column names, where one does.
    pub schema_file: Option<Arc<Entry>>,
    /// Whether another listing order would pick another file for that.
    pub schema_file_ties: bool,
    /// Each file's own columns, by revision, for formats that name them.
    pub file_schemas: ByRevision<Arc<Vec<Field>>>,
    /// The charset that text is decoded with, for calls that decode text.
    pub charset: Option<Charset>,
    /// Whether the first line of each CSV file is dropped.
    pub drops_headers: bool,
    pub opens_archives: bool,
    /// The zone in which timestamps are shown, once the settings are read.
    pub zone: Option<Zone>,
    pub tolerance: Tolerance,
    pub error: Option<SparkError>,
    pub not_checked: Vec<Problem>,
    /// A record that is too long to infer a schema from, and its file.
    pub long_record: Option<(LongLine, Arc<Entry>)>,
    pub notes: Vec<Notice>,
    /// Work that the schema needs is still to be done.
    pub pending: bool,
}

/// Spark 4's name for a record beyond `maxColumns` or `maxCharsPerColumn`.
pub(super) const TOKENIZER_LIMIT: &str = "MALFORMED_CSV_RECORD";

/// How a file's fault reaches the user.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tolerance {
    pub ignores_corrupt: bool,
    pub ignores_missing: bool,
    /// Spark 4 wraps what a DataFrame's file reader raises.
    pub wraps: bool,
    /// Whether the version has the name [`TOKENIZER_LIMIT`].
    pub names_tokenizer_limit: bool,
}

impl Tolerance {
    pub fn passes_over(self, fault: &Fault) -> bool {
        match fault.kind {
            FaultKind::Corrupt => self.ignores_corrupt,
            FaultKind::Missing => self.ignores_missing,
            FaultKind::Fatal | FaultKind::NotChecked => false,
        }
    }

    pub fn raise(self, fault: &Fault, path: &str, stage: Stage) -> SparkError {
        let condition = match (fault.condition, fault.kind) {
            (Some(TOKENIZER_LIMIT), _) if !self.wraps => None,
            (own, _) if !self.wraps => own,
            // While the schema is inferred, tokenising happens outside the file reader.
            (Some(TOKENIZER_LIMIT), _) if stage == Stage::Load => {
                fault.condition.filter(|_| self.names_tokenizer_limit)
            }
            (Some(own), _) if own.starts_with("FAILED_READ_FILE") || own.starts_with("INCONSISTENT_") => Some(own),
            (_, FaultKind::Missing) => Some("FAILED_READ_FILE.FILE_NOT_EXIST"),
            _ => Some("FAILED_READ_FILE.NO_HINT"),
        };
        SparkError::on_load(fault.problem_at(Step::Reading, path)).at(stage).named(condition).in_file(path)
    }
}

/// Why loading went no further.
pub(super) enum Stop {
    Pending,
    Raises(SparkError),
    NotChecked(Problem),
}

impl Stop {
    pub fn not_checked(problem: impl Into<Problem>) -> Self {
        Self::NotChecked(problem.into())
    }

    pub fn raises(problem: impl Into<Problem>) -> Self {
        Self::Raises(SparkError::on_load(problem))
    }
}

impl From<SparkError> for Stop {
    fn from(error: SparkError) -> Self {
        Self::Raises(error)
    }
}

/// What can stand in for a pass over an input.
pub type Shortcuts<'a> = &'a dyn Fn(&Input) -> Shortcut;

/// A read call on its way to a prediction.
pub(super) struct Load<'a> {
    pub call: &'a ReadCall,
    pub conf: Conf,
    /// Without them, nothing is read that only a scan would need.
    pub needs_rows: bool,
    pub disk: &'a mut Disk,
    pub memo: &'a mut Memo,
    pub shortcuts: Shortcuts<'a>,
    pub out: Prediction,
}

impl Load<'_> {
    pub fn behaviours(&self) -> &'static super::version::Behaviours {
        self.call.version.behaviours()
    }

    pub fn version(&self) -> Version {
        self.call.version
    }

    /// Stops for a fault that a file gave while the schema was read, unless the call ignores it.
    pub fn survive(&self, fault: Option<&Fault>, input: &Input) -> Result<(), Stop> {
        match fault {
            Some(fault) if fault.kind == FaultKind::NotChecked => {
                Err(Stop::NotChecked(fault.problem_at(Step::Any, input.path())))
            }
            Some(fault) if !self.out.tolerance.passes_over(fault) => {
                Err(self.out.tolerance.raise(fault, &input.path(), Stage::Load).into())
            }
            _ => Ok(()),
        }
    }

    /// The last step: the reader, and the spans that it will be given.
    pub fn finish(&mut self, reader: Arc<Reader>, hidden: Option<&HiddenNames>) -> Result<(), Stop> {
        if self.needs_rows {
            let plan = std::mem::take(&mut self.out.plan);
            let segments = self.spans(&plan, hidden, |piece, span| Segment { piece, span });
            self.out.plan = plan;
            self.out.segments = segments?;
        }
        self.out.reader = Some(reader);
        Ok(())
    }

    pub fn decide(&mut self, entry: &Entry, fate: Fate) {
        // A file that one path skips and another names is read.
        let known = self.out.fates.entry(entry.revision).or_insert(fate);
        if fate == Fate::Read {
            *known = fate;
        }
    }
}

/// Whatever needs more than a listing is asked of `memo`; while any of that is missing, the result is `pending`.
pub fn predict(
    call: &ReadCall,
    needs_rows: bool,
    shortcuts: Shortcuts,
    disk: &mut Disk,
    memo: &mut Memo,
) -> Prediction {
    let mut out = Prediction::default();
    options::review(call, &mut out.not_checked, &mut out.notes);
    let conf = match Conf::parse(call, &mut out.not_checked, &mut out.notes) {
        Ok(conf) => conf,
        Err(error) => return Prediction { error: Some(error), ..out },
    };
    out.opens_archives = conf.reads_archives;
    out.zone = Some(conf.zone);
    let mut load = Load { call, conf, needs_rows, disk, memo, shortcuts, out };
    let stop = match call.api {
        Api::Delta => delta::load(&mut load),
        api if api.is_rdd() => rdd::load(&mut load),
        _ => frame::load(&mut load),
    };
    let mut out = load.out;
    match stop {
        Ok(()) => {}
        Err(Stop::Pending) => out.pending = true,
        Err(Stop::Raises(error)) => out.error = Some(error),
        Err(Stop::NotChecked(what)) => out.not_checked.push(what),
    }
    // A path that the store could not look up may well be there.
    if let Some(fault) = disk.job.outage().filter(|_| out.error.is_some()) {
        out.error = None;
        out.not_checked.push(fault.problem.clone());
    }
    out
}
