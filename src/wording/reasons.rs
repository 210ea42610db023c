//! Why a file is not read, what it is instead, and what Spark ignores.

use std::fmt::{self, Display, Formatter};

use crate::meant::{ForeignKind, TextReason};
use crate::model::{Problem, Unmodelled, words};
use crate::spark::{Notice, Reason};

impl Display for Reason {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::LeadingDot => "its name starts with a dot",
            Self::LeadingUnderscore => "its name starts with an underscore",
            Self::UploadUnderWay => "its name marks an upload that is under way",
            Self::MatchesHiddenPattern => "its name matches ignoredPathSegmentRegex",
            Self::ParquetSummary => "Spark takes it for a summary of Parquet files",
            Self::ChecksumFile => "Hadoop's checksums for the file beside it",
            Self::BrokenLink => "a link that leads nowhere",
            Self::LinkLoop => return Problem::from(Unmodelled::LinkLoop).fmt(out),
            Self::NameNotUtf8 => "its name is not UTF-8",
            Self::InHiddenFolder => "it is in a hidden folder",
            Self::InSubFolder => "it is in a sub-folder, and recursiveFileLookup is off",
            Self::BelowRddLevel => "an RDD reads one level of folders",
            Self::BesideKeyValueFolders => "beside key=value folders, only the files inside them are read",
            Self::GlobFilter => "its name does not match pathGlobFilter",
            Self::NotNamedAvro => "its name does not end with .avro, and ignoreExtension is false",
            Self::NotInDeltaLog => "the Delta log does not count it among the table's files",
            Self::TooOld => "it is older than modifiedAfter",
            Self::TooNew => "it is newer than modifiedBefore",
            Self::PathDoesNotMatch => "the path does not match it",
            Self::SpecialFile => "it is a pipe, socket or device",
            Self::NoBytes => "it has no bytes",
            Self::NoFiles => "it holds no file",
            Self::SparkFailsEarlier => "Spark fails before it comes to any file",
        })
    }
}

impl Display for Notice {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::OptionOfRdd { api, option } => {
                write!(out, "sc.{} takes no options, so {option} has no effect", api.name())
            }
            Self::OptionOfOtherFormat { api, option } => {
                write!(out, "Spark ignores the option {option} when it reads {}", api.name())
            }
            Self::SchemaOfRdd { api } => {
                write!(out, "sc.{} takes no schema, so the one given has no effect", api.name())
            }
            Self::TooNew { name, since } => {
                write!(out, "This Spark ignores {name}, which is new in Spark {}", since.number())
            }
            Self::SettingTooLate { key } => {
                write!(out, "{key} has no effect once the session runs; give it to SparkSession.builder.config")
            }
            Self::UnknownOption { option, nearest } => {
                let hint = nearest.map(|nearest| format!(": did you mean {nearest}?")).unwrap_or_default();
                write!(out, "Spark has no option {option} and ignores it in silence{hint}")
            }
            Self::UnknownMode { value } => write!(out, "Spark has no mode {value}, and takes PERMISSIVE in its place"),
            Self::RestDropped { path, rows, cause } => {
                write!(out, "Spark drops the rest of {path} after {}: {cause}", words::count(*rows, "row"))
            }
        }
    }
}

impl Display for ForeignKind {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::LockFile => "a lock file",
            Self::Note => "a note",
            Self::Document => "a document",
            Self::Pdf => "a PDF document",
            Self::Workbook => "a workbook",
            Self::ZipOrWorkbook => "a zip archive or a workbook",
            Self::OldWorkbook => "an old Excel workbook",
            Self::Picture => "a picture",
            Self::Script => "a script",
            Self::Settings => "a settings file",
            Self::UnknownPacking => "packed in a form that neither Spark nor dryread opens",
            Self::Xz => "packed with xz",
            Self::NestedArchive => "an archive inside an archive",
            Self::WebPage => "a web page",
            Self::Xml => "an XML file",
            Self::Binary => "binary data",
            Self::Placeholder => "a stand-in for a file in the cloud",
        })
    }
}

impl TextReason {
    /// Without the advice.
    pub fn in_short(self) -> &'static str {
        match self {
            Self::DayOrMonthFirst => "no date shows whether day or month comes first",
            Self::PointOrComma => "no number shows whether its point or comma marks thousands",
            Self::LeadingZeros => "leading zeros",
            Self::Twins => "it has values that differ only in a last zero, as 1.1 and 1.10 do",
            Self::RoundedIds => "a spreadsheet has rounded some of its numbers, and as numbers they would look exact",
            Self::StoredTypesDiffer => "the files store it in types that no other type holds",
        }
    }
}

impl Display for TextReason {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let advice = match self {
            Self::DayOrMonthFirst => "; say dates=dmy or dates=mdy",
            Self::PointOrComma => "; say decimal=point or decimal=comma",
            Self::Twins | Self::RoundedIds => "; if they are numbers, say decimal=point",
            Self::LeadingZeros | Self::StoredTypesDiffer => "",
        };
        write!(out, "{}{advice}", self.in_short())
    }
}
