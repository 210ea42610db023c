//! What Spark does with each entry, and with the parts of a call that it has no use for.

use crate::model::{Api, Problem};

/// What Spark's listing does with an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Read,
    /// Listed, but of no bytes.
    Empty,
    Hidden(Reason),
    Skipped(Reason),
    Filtered(Reason),
}

/// Why an entry gives no rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    LeadingDot,
    LeadingUnderscore,
    UploadUnderWay,
    MatchesHiddenPattern,
    ParquetSummary,
    ChecksumFile,
    BrokenLink,
    LinkLoop,
    NameNotUtf8,
    InHiddenFolder,
    InSubFolder,
    BelowRddLevel,
    BesideKeyValueFolders,
    GlobFilter,
    NotNamedAvro,
    NotInDeltaLog,
    TooOld,
    TooNew,
    PathDoesNotMatch,
    SpecialFile,
    NoBytes,
    NoFiles,
    SparkFailsEarlier,
}

/// Something that Spark passes over in silence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    OptionOfRdd {
        api: Api,
        option: String,
    },
    OptionOfOtherFormat {
        api: Api,
        option: String,
    },
    SchemaOfRdd {
        api: Api,
    },
    /// An option or a setting.
    TooNew {
        name: String,
        since: crate::model::Version,
    },
    SettingTooLate {
        key: String,
    },
    UnknownOption {
        option: String,
        nearest: Option<&'static str>,
    },
    UnknownMode {
        value: String,
    },
    /// Under `ignoreCorruptFiles` or `ignoreMissingFiles`.
    RestDropped {
        path: String,
        rows: u64,
        cause: Problem,
    },
}
