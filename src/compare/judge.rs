//! What is wrong with Spark's version of a row, and why.

use super::agreement::{Agreement, Intent};
use super::nested::{Mismatch, Why, is_filled_json};
use crate::meant::{Form, Layout, Spelling};
use crate::model::{Cells, DataType, Hashed};
use crate::source::Section;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cause {
    HiddenFile,
    SkippedFolder,
    /// The call's own path or filter leaves the file out.
    Filtered,
    ForeignFile,
    /// A log says that the file does not count.
    Stale,
    Duplicate,
    FolderLayout,
    Unreadable,
    Compression,
    ColumnOrder,
    ColumnMismatch,
    ColumnName,
    HeaderOption,
    TitleRows,
    Encoding,
    Delimiter,
    Quoting,
    LineBreak,
    Ragged,
    EmptyRow,
    Type,
    /// A space beside the call's mark for null keeps Spark from seeing it.
    PaddedNull,
    JsonShape,
    XmlShape,
    SchemaDrift,
    Calendar,
    /// The values could not be compared.
    Unchecked,
    Unexplained,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pairing {
    ByLine,
    InOrder,
}

/// How one of Spark's columns is filled for this file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pair {
    pub kind: DataType,
    /// The position whose value Spark puts there.
    pub read: Option<usize>,
    /// The position whose value belongs there.
    pub meant: Option<usize>,
    /// What to blame if the value is not the one written, where the column itself tells.
    pub blame: Option<Cause>,
}

/// All that the comparison of one file depends on.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Judge {
    pub layout: Hashed<Layout>,
    pub pairing: Pairing,
    pub pairs: Vec<Pair>,
    /// By position.
    pub spellings: Vec<Spelling>,
    /// The positions from which on Spark has no columns.
    pub spark_width: usize,
    /// For a format that names its values: the positions that no column of Spark's takes, although it should.
    pub unread: Vec<usize>,
    /// The line of a second header from which on the columns stand in another order.
    pub reordered_from: Option<u64>,
    pub intent: Intent,
    /// What makes nonsense of the whole file, if anything does.
    pub file_cause: Option<Cause>,
    /// Why columns land under other names, or nowhere.
    pub landing_cause: Cause,
    /// What is wrong with the columns that its folders should give.
    pub folder_flaw: Option<Flaw>,
    pub garbles: bool,
    pub has_titles: bool,
    pub drops_header: bool,
    pub multi_line: bool,
    /// Whether the call's quote character is not the file's.
    pub quote_differs: bool,
}

/// A wrong cell, and why it is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Flaw {
    /// One of Spark's; `None` for a value that reaches no column.
    pub column: Option<usize>,
    pub cause: Cause,
}

impl Judge {
    /// Puts into `flaws` what is wrong with Spark's version of a row.
    pub fn judge(&self, spark: &Cells, own: &Cells, line: u64, flaws: &mut Vec<Flaw>) {
        flaws.clear();
        for (column, pair) in self.pairs.iter().enumerate() {
            let compare = |position: Option<usize>| {
                self.agreement(spark.get(column), position.and_then(|at| own.get(at)), position, pair)
            };
            let sure_cause = match pair.read.or(pair.meant).map_or(Agreement::Same, |_| compare(pair.meant)) {
                Agreement::Same => continue,
                Agreement::Unknown if pair.read == pair.meant => Some(Cause::Unchecked),
                _ => self
                    .reordered_from
                    .filter(|from| line > *from && self.file_cause.is_none())
                    .map(|_| Cause::ColumnOrder),
            };
            if let Some(cause) = sure_cause {
                flaws.push(Flaw { column: Some(column), cause });
                continue;
            }
            if pair.read != pair.meant {
                flaws.push(Flaw { column: Some(column), cause: self.file_cause.unwrap_or(self.landing_cause) });
            }
            if pair.read == pair.meant || compare(pair.read) == Agreement::Differs {
                flaws.push(Flaw { column: Some(column), cause: self.misread(spark, own, column) });
            }
        }
        if let Some(last) =
            (self.spark_width..own.len()).rfind(|&at| own.get(at).is_some_and(|cell| !cell.trim().is_empty()))
        {
            let cause = if last >= self.width() { Cause::Ragged } else { self.landing_cause };
            flaws.push(Flaw { column: None, cause: self.file_cause.unwrap_or(cause) });
        }
        if self.unread.iter().any(|&at| own.get(at).is_some_and(is_filled_json)) {
            flaws.push(Flaw { column: None, cause: self.file_cause.unwrap_or(Cause::SchemaDrift) });
        }
        flaws.extend(self.folder_flaw);
    }

    /// Whether Spark's cell says what is `written` at a position.
    #[inline]
    pub(super) fn agreement(
        &self,
        spark: Option<&str>,
        written: Option<&str>,
        position: Option<usize>,
        pair: &Pair,
    ) -> Agreement {
        let spelling = position.and_then(|at| self.spellings.get(at)).copied().unwrap_or(Spelling::Text);
        self.intent.compare(spark, written.filter(|cell| !self.layout.is_null(cell)), &pair.kind, spelling)
    }

    /// Where the readings part inside a nested cell.
    pub(super) fn mismatch_in(&self, spark: &Cells, own: &Cells, column: usize) -> Option<Mismatch> {
        let pair = Some(&self.pairs[column]).filter(|pair| pair.kind.is_nested())?;
        self.intent.inside(
            spark.get(column).unwrap_or_default(),
            &self.intent.in_shape_of(own.get(pair.read?)?, &pair.kind),
            &pair.kind,
        )
    }

    pub(super) fn width(&self) -> usize {
        self.layout.row_width()
    }

    pub(super) fn is_delimited(&self) -> bool {
        self.layout.form == Form::Delimited
    }

    fn is_xml(&self) -> bool {
        matches!(self.layout.form, Form::Xml(_))
    }

    /// Why the cell that Spark read is not the one written.
    fn misread(&self, spark: &Cells, own: &Cells, column: usize) -> Cause {
        let pair = &self.pairs[column];
        let why = self.mismatch_in(spark, own, column).map(|mismatch| mismatch.why);
        let written = pair.read.and_then(|at| own.get(at)).unwrap_or_default();
        let is_corrupt =
            || self.pairs.iter().zip(spark.iter()).all(|(pair, cell)| pair.read.is_none() || cell.is_none());
        let is_harmless = |cause: &Cause| *cause == Cause::Quoting && self.reads_its_quotes(spark, own);
        match (self.file_cause.or(pair.blame), self.row_cause(own).filter(|cause| !is_harmless(cause))) {
            (Some(cause), _) => cause,
            _ if self.garbles && !written.is_ascii() => Cause::Encoding,
            _ if why == Some(Why::Spelling) => Cause::ColumnName,
            _ if why == Some(Why::Unread) || self.layout.form.is_typed() => Cause::SchemaDrift,
            _ if spark.get(column).is_some_and(|cell| cell.ends_with('\u{1a}')) => Cause::Encoding,
            (_, Some(Cause::Encoding)) if self.is_delimited() && pair.kind != DataType::String => Cause::Type,
            (_, Some(cause)) => cause,
            _ if self.layout.is_null(written) && (self.layout.dialect.is_spaced() || written.trim() != written) => {
                Cause::PaddedNull
            }
            _ if self.is_xml()
                && (pair.kind == DataType::String || written.starts_with(['{', '[']) && why.is_none()) =>
            {
                Cause::XmlShape
            }
            _ if self.is_xml() => Cause::Type,
            _ if !self.is_delimited() && is_corrupt() && !self.intent.has_schema => Cause::JsonShape,
            _ if pair.kind != DataType::String || !self.is_delimited() => Cause::Type,
            _ if self.layout.dialect.escapes_bare_cells => Cause::Ragged,
            _ if self.multi_line && spark.iter().flatten().any(|cell| cell.contains(['\n', '\r'])) => Cause::LineBreak,
            _ if spark.iter().flatten().any(|cell| cell.contains('"')) => Cause::Quoting,
            _ => Cause::Unexplained,
        }
    }

    /// Whether Spark has each cell with a quote or a backslash as it is written, as it has `5" pipe`.
    fn reads_its_quotes(&self, spark: &Cells, own: &Cells) -> bool {
        let is_kept = |at: usize, written: &str| {
            self.pairs.iter().zip(spark.iter()).any(|(pair, cell)| pair.read == Some(at) && cell == Some(written))
        };
        let mut cells = own.iter().enumerate().filter_map(|(at, cell)| Some((at, cell?)));
        !self.quote_differs && cells.all(|(at, cell)| !cell.contains(['"', '\\']) || is_kept(at, cell))
    }

    /// What in a row as written is known to throw Spark.
    fn row_cause(&self, own: &Cells) -> Option<Cause> {
        let holds = |[a, b]: [u8; 2]| {
            let is_in = |text: &str| memchr::memchr2(a, b, text.as_bytes()).is_some();
            self.is_delimited() && is_in(own.as_str()) && own.iter().flatten().any(is_in)
        };
        if holds(*b"\n\r") && !self.multi_line {
            Some(Cause::LineBreak)
        } else if holds(*b"\"\\") || self.quote_differs {
            Some(Cause::Quoting)
        } else {
            (self.garbles && own.iter().flatten().any(|cell| !cell.is_ascii())).then_some(Cause::Encoding)
        }
    }

    pub(super) fn why_lost(&self, own: &Cells, number: u64, before: Option<Cause>) -> Cause {
        match self.file_cause {
            Some(cause) => cause,
            None if self.is_xml() && self.garbles => Cause::Encoding,
            None if self.is_xml() => {
                if self.intent.has_schema {
                    Cause::Type
                } else {
                    Cause::XmlShape
                }
            }
            None if !self.is_delimited() => {
                if self.multi_line || self.row_cause(own).is_none() {
                    Cause::JsonShape
                } else {
                    Cause::Encoding
                }
            }
            None if number == 0 && self.drops_header && self.layout.header.is_none() && !self.has_titles => {
                Cause::HeaderOption
            }
            None if own.len() != self.width() => Cause::Ragged,
            // Under `multiLine`, the row before may have swallowed this one.
            None => match before
                .filter(|_| self.multi_line)
                .or(self.row_cause(own).filter(|&cause| cause != Cause::Encoding))
            {
                Some(cause) => cause,
                None if own.len() != self.spark_width => self.landing_cause,
                None if self.pairs.iter().any(|pair| pair.kind != DataType::String) => Cause::Type,
                None => Cause::Unexplained,
            },
        }
    }

    /// Why Spark has a row at a line where the file has none. `inside` says whether the row before spans that line.
    pub fn why_invented(&self, spark: &Cells, line: u64, inside: bool) -> Cause {
        match self.file_cause {
            _ if self.is_xml() => Cause::XmlShape,
            _ if !self.is_delimited() => Cause::JsonShape,
            Some(Cause::Encoding) => Cause::Encoding,
            _ if inside => {
                if self.multi_line {
                    Cause::Quoting
                } else {
                    Cause::LineBreak
                }
            }
            _ if line < self.layout.first_line
                || (line == self.layout.first_line && self.has_titles && self.drops_header) =>
            {
                Cause::TitleRows
            }
            _ if line == self.layout.first_line => Cause::HeaderOption,
            _ if self.pairs.iter().zip(spark.iter()).all(|(pair, cell)| {
                pair.read.is_none() || cell.is_none_or(|cell| cell.chars().all(|c| c.is_whitespace() || c.is_control()))
            }) =>
            {
                Cause::EmptyRow
            }
            cause => cause.unwrap_or(Cause::HeaderOption),
        }
    }

    /// Whether each cell of a section is compared with itself, in a way that only its kind bears on.
    pub(super) fn is_even_on(&self, section: &Section) -> bool {
        self.goes_by_cells() && self.pairs.iter().all(|pair| self.is_even(pair, section))
    }

    /// Whether the flaws of a row hang on nothing but its cells.
    pub(super) fn goes_by_cells(&self) -> bool {
        self.file_cause.is_none() && self.unread.is_empty() && self.reordered_from.is_none()
    }

    pub(super) fn is_even(&self, pair: &Pair, section: &Section) -> bool {
        let is_absent = |at: Option<usize>| self.is_delimited() && at.is_none_or(|at| at >= section.kinds.len());
        match pair.read {
            None => true,
            Some(at) if pair.meant == Some(at) => {
                let goes_by_value = matches!(self.spellings.get(at), Some(Spelling::Comma | Spelling::DottedCode));
                pair.blame.is_none() && !(pair.kind.is_number() && goes_by_value)
            }
            read => is_absent(read) && is_absent(pair.meant),
        }
    }
}
