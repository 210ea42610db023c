//! Why Spark refuses a read call, whatever its files hold.

use crate::model::{Api, DataType};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum CallProblem {
    EmptyPath,
    ColonTakenForScheme {
        path: String,
    },
    /// Only some platforms add a file system for `s3://`.
    PlainS3,
    UnknownScheme {
        scheme: String,
        path: String,
    },
    HostInLocalPath {
        path: String,
    },
    ColonInGlobbedName {
        name: String,
    },
    BadGlob {
        pattern: String,
        why: BadGlob,
    },
    PathNotFound {
        path: String,
        why: MissingPath,
        is_rdd: bool,
    },
    /// With `multiLine`, Hadoop looks for each listed file again.
    NotFoundAsPattern {
        path: String,
    },
    SubFolderInRdd {
        api: Api,
        path: String,
    },
    NoFiles {
        api: Api,
    },
    NoFileHasSchema {
        api: Api,
    },
    BadSetting {
        key: String,
        value: String,
    },
    NotBoolean {
        option: String,
        value: String,
    },
    NotOneCharacter {
        option: String,
        value: String,
    },
    NotWholeNumber {
        option: String,
        value: String,
    },
    NotMoment {
        option: String,
        value: String,
    },
    UnknownZone {
        name: String,
    },
    UnknownQuoteHandling {
        value: String,
    },
    EmptySeparator,
    BadEscapeInSeparator {
        separator: String,
    },
    EmptyLineSeparator,
    NoRowTag,
    BadRowTag,
    BadValueTag,
    LongLineSeparator,
    UnknownCharset {
        name: String,
    },
    LegacyCharset {
        name: String,
        allowed: &'static [&'static str],
    },
    JsonCharsetNeedsMultiLine {
        name: &'static str,
    },
    JsonCharsetNeedsLineSeparator {
        name: &'static str,
    },
    BasePathIsNoFolder {
        path: String,
    },
    OutsideBasePath {
        path: String,
        base: String,
    },
    /// `rest` is the text of the schema from the fault on.
    SchemaSyntax {
        expected: String,
        rest: String,
    },
    UnknownType {
        name: String,
    },
    SplitsOfNoBytes,
    TypeWithLength {
        name: String,
    },
    BadDecimal {
        precision: u32,
        scale: u32,
    },
    TimeTypeIsOff,
    UnknownCodec {
        name: String,
    },
    SchemaIsNoVariant,
    NoAvroFiles,
    TypeNotInFormat {
        api: Api,
        column: String,
        kind: DataType,
    },
    TextWithSeveralColumns {
        columns: usize,
    },
    RepeatedColumn {
        name: String,
    },
    CorruptColumnIsNoString {
        column: String,
    },
}

impl CallProblem {
    pub fn is_about_charset(&self) -> bool {
        matches!(
            self,
            Self::UnknownCharset { .. }
                | Self::LegacyCharset { .. }
                | Self::JsonCharsetNeedsMultiLine { .. }
                | Self::JsonCharsetNeedsLineSeparator { .. }
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BadGlob {
    EndsWithBackslash,
    OpenBracket,
    OpenBrace,
    BadRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MissingPath {
    DoesNotExist,
    MatchesNothing,
    /// It exists, and its name holds a bracket or the like.
    TakenForPattern,
    OnlyHiddenFiles,
}

/// What is wrong with `key=value` folders.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LayoutProblem {
    SeveralTrees { first: String, second: String },
    OtherKeys { first: String, second: String },
    EmptyKey { folder: String },
    EmptyValue { folder: String },
    ValueOfOtherType { key: String, value: String, kind: DataType },
}
