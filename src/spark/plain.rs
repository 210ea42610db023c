//! The formats that parse nothing: lines of text, whole texts and raw bytes, for DataFrames and RDDs alike.

use std::io::Read;

use super::lines::{SplitLines, separator_bytes};
use super::prediction::{Load, Stop};
use super::reader::{Format, LongLine, Rows};
use super::values::{self, Zone};
use super::{Reach, Span};
use crate::model::{
    Api, CallProblem, Cells, DataType, Fault, Field, MAX_RECORD_BYTES, Mark, Place, ReadRefusal, SparkError, Unmodelled,
};
use crate::source::paths;
use crate::text::{Charset, java_utf8};
use crate::work::{Job, QueryKey};

/// How much of a file beyond the record limit is shown.
const SHOWN_OF_LONG_FILE: usize = 4 << 10;

pub fn schema(api: Api) -> Vec<Field> {
    use DataType::{Binary, Long, String, Timestamp};
    let columns: &[(&str, DataType)] = match api {
        Api::BinaryFile => &[("path", String), ("modificationTime", Timestamp), ("length", Long), ("content", Binary)],
        Api::WholeTextFiles => &[("path", String), ("content", String)],
        Api::NewApiHadoopFile => &[("key", Long), ("value", String)],
        Api::SequenceFile => &[("key", String), ("value", String)],
        _ => &[("value", String)],
    };
    columns.iter().map(|(name, kind)| Field::new(*name, kind.clone())).collect()
}

/// The reader for `spark.read.text` and `binaryFile`.
pub(super) fn format(load: &mut Load, data: &[Field]) -> Result<Box<dyn Format>, Stop> {
    if load.call.api == Api::BinaryFile {
        if data != schema(Api::BinaryFile) {
            return Err(Stop::not_checked(Unmodelled::SchemaForBinaryFile));
        }
        return Ok(Box::new(WholeFiles::Bytes { zone: load.conf.zone, most: load.conf.max_binary_bytes }));
    }
    if data.len() != 1 {
        return Err(SparkError::on_load(CallProblem::TextWithSeveralColumns { columns: data.len() }).into());
    }
    load.out.charset = Some(Charset::utf8());
    if load.flag("wholetext", false)? {
        return Ok(Box::new(WholeFiles::Text));
    }
    // The option decodes nothing here; it only says how the separator is spelled in bytes.
    if load.option("lineSep").is_some()
        && let Some(name) = load.option("encoding").filter(|name| Charset::named(name).is_none())
    {
        return Err(Stop::not_checked(Unmodelled::Encoding { name: name.into() }));
    }
    let charset = load.call.options.get("encoding").and_then(Charset::named).unwrap_or_else(Charset::utf8);
    Ok(Box::new(TextLines { separator: load.line_separator()?.map(|text| charset.encode(text)), keyed: false }))
}

#[derive(Hash)]
pub(super) struct TextLines {
    pub separator: Option<Vec<u8>>,
    /// Whether each line comes with its offset.
    pub keyed: bool,
}

impl Format for TextLines {
    fn open<'a>(&'a self, span: &Span, from: Option<Mark>, job: &Job) -> Result<Box<dyn Rows + 'a>, Fault> {
        Ok(Box::new(LineRows {
            lines: SplitLines::open(span, self.separator.as_deref(), from, job)?,
            keyed: self.keyed,
            start: span.start,
            first_key: span.packed_start.unwrap_or(span.start),
        }))
    }

    fn count_key(&self) -> QueryKey {
        QueryKey::of(("lines", &self.separator))
    }

    fn separator_bytes(&self) -> Option<u64> {
        Some(separator_bytes(self.separator.as_deref()))
    }
}

struct LineRows {
    lines: SplitLines,
    keyed: bool,
    start: u64,
    /// The key of a line at `start`.
    first_key: u64,
}

impl Rows for LineRows {
    fn next(&mut self, cells: Option<&mut Cells>) -> Result<Option<Place>, Fault> {
        let place = self.lines.advance()?;
        if let Some((cells, place)) = cells.zip(place) {
            if self.keyed {
                cells.push(
                    place
                        .offset
                        .map(|offset| (self.first_key + offset.saturating_sub(self.start)).to_string())
                        .as_deref(),
                );
            }
            cells.push(Some(&java_utf8(self.lines.bytes())));
        }
        Ok(place)
    }

    fn reach(&self) -> Reach {
        self.lines.reach()
    }
}

/// One row for each file.
#[derive(Clone, Copy, Hash)]
pub(super) enum WholeFiles {
    Text,
    PathAndText,
    Bytes { zone: Zone, most: u64 },
}

impl Format for WholeFiles {
    fn open<'a>(&'a self, span: &Span, _: Option<Mark>, job: &Job) -> Result<Box<dyn Rows + 'a>, Fault> {
        Ok(Box::new(FileRow { form: *self, span: Some(span.clone()), job: job.clone(), length: 0 }))
    }

    fn count_key(&self) -> QueryKey {
        QueryKey::of(("whole files", self))
    }
}

struct FileRow {
    form: WholeFiles,
    span: Option<Span>,
    job: Job,
    length: u64,
}

impl Rows for FileRow {
    fn next(&mut self, cells: Option<&mut Cells>) -> Result<Option<Place>, Fault> {
        let Some(Span { input, .. }) = self.span.take() else { return Ok(None) };
        if let WholeFiles::Bytes { most, .. } = self.form
            && input.entry.size > most
        {
            return Err(Fault::fatal(ReadRefusal::LongerThanBinaryLimit { bytes: most }));
        }
        let mut stream = input.open(0, &self.job)?;
        let mut content = Vec::new();
        let wanted = if cells.is_some() { MAX_RECORD_BYTES as u64 } else { 0 };
        self.length = stream.by_ref().take(wanted).read_to_end(&mut content)? as u64;
        self.length += std::io::copy(&mut stream, &mut std::io::sink())?;
        if self.length > wanted {
            content.truncate(SHOWN_OF_LONG_FILE);
        }
        if let Some(cells) = cells {
            if !matches!(self.form, WholeFiles::Text) {
                cells.push(Some(&input.path()));
            }
            if let WholeFiles::Bytes { zone, .. } = self.form {
                let millis = chrono::DateTime::<chrono::Utc>::from(input.entry.modified).timestamp_millis();
                // Spark asks for this time anew, and S3 then gives it in whole seconds.
                let is_on_s3 = paths::is_on_s3(&input.entry.path);
                let millis = if is_on_s3 { millis - millis % 1000 } else { millis };
                cells.push_with(|out| Ok::<_, Fault>(zone.print_micros(millis * 1000, out)))?;
                cells.push(Some(&self.length.to_string()));
                let mut hex = String::new();
                values::print_hex(&content, &mut hex);
                cells.push(Some(&hex));
            } else {
                cells.push(Some(&java_utf8(&content)));
            }
        }
        Ok(Some(Place { offset: None, line: 1 }))
    }

    fn reach(&self) -> Reach {
        Reach { longest: LongLine { bytes: self.length, line: 1 }, ..Reach::default() }
    }
}
