//! What can be wrong with one file. A `detail` is a message, mostly of the system or of a crate, passed on unread.

use crate::model::DataType;

/// The bytes cannot be had.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum StorageProblem {
    Gone,
    NoPermission,
    NameNotUtf8,
    /// The system refuses for a reason that will last, such as a name that is too long.
    Refused {
        detail: String,
    },
    /// A timeout, a lost connection, too many open files and the like.
    Momentary {
        detail: String,
    },
    BecameShorter,
    /// It is no longer the file that was listed.
    Changed {
        path: String,
    },
    Cancelled,
    /// A path that the user gave leads nowhere.
    NoSuchPath {
        path: String,
    },
    NotLocal {
        path: String,
    },
    CannotBeListed {
        path: String,
        cause: Box<super::Problem>,
    },
}

/// The bytes are not what their format demands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Damage {
    CutShort,
    NotInDeclaredEncoding,
    Undecodable {
        detail: String,
    },
    CutShortOrOtherCodec {
        codec: &'static str,
    },
    BadCompression {
        codec: &'static str,
        detail: String,
    },
    NoHadoopFraming,
    BadChecksumFile {
        name: String,
    },
    StaleChecksum {
        name: String,
    },
    BadZip {
        detail: String,
    },
    BadZipMember,
    Bad7z,
    BadCommit,
    /// A log of commits adds it.
    MissingPart {
        name: String,
    },
    BadWorkbook {
        detail: String,
    },
    NotParquet,
    NotOrc,
    NotAvro,
    BadBlocks {
        detail: String,
    },
    BadPages {
        detail: String,
    },
    BadPageChecksum {
        column: String,
    },
    BadStripes {
        detail: String,
    },
    /// In an ORC file, at this byte.
    BadChunk {
        at: u64,
    },
    NotSequenceFile,
    NegativeLength,
    BadSyncMarker,
    /// A cell does not fit the type that its column was given.
    CellOfOtherType {
        column: String,
        detail: String,
    },
}

/// The file is sound, and Spark does not read it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ReadRefusal {
    ColonInName,
    ColonOnHdfs,
    NoNativeZstd,
    CannotSeekInCodec,
    LongerThanBinaryLimit {
        bytes: u64,
    },
    MalformedRecord {
        line: u64,
        record: String,
    },
    MisfitInRowTag {
        line: u64,
    },
    MalformedWhileInferring {
        path: String,
    },
    OnlyCorruptRecords {
        column: String,
    },
    NumberWithoutType {
        path: String,
    },
    OldDateForm {
        text: String,
        kind: DataType,
    },
    HeaderOfOtherWidth {
        names: usize,
        expected: usize,
    },
    HeaderWithOtherName {
        name: String,
        expected: String,
    },
    StrayQuote,
    StrayQuoteWithLongDelimiter,
    BlankFirstCell,
    TooManyCells {
        most: usize,
    },
    CellTooLong {
        most: usize,
    },
    NoTypeForColumn {
        column: String,
        stored: String,
    },
    AncientDate {
        column: String,
    },
    UnknownRebaseMode,
    NanosecondsAreOff,
    OverlongRun {
        column: String,
    },
    MoreUnnamedColumns {
        stored: usize,
        wanted: usize,
    },
    LongDecimal {
        column: String,
    },
    /// An ORC timestamp whose fraction of a second is below zero.
    NegativeFraction,
    AvroCodec {
        name: String,
    },
    AvroWithoutRecords,
    RecursiveAvro {
        name: String,
    },
    BadAvroSchema,
    AvroSchemaDoesNotFit {
        detail: String,
    },
    NoTypeForOrc {
        stored: String,
    },
    ShortDecimalInBytes {
        column: String,
    },
    ByteStreamSplit {
        column: String,
    },
    ColumnCodec {
        column: String,
    },
    TypeClash {
        column: String,
        stored: DataType,
        wanted: DataType,
    },
    NamesDifferInCase {
        column: String,
    },
    /// `field` is the path of names to the two types.
    SchemasClash {
        path: String,
        field: Vec<String>,
        earlier: DataType,
        own: DataType,
    },
}

impl ReadRefusal {
    /// Whether no option makes Spark read a column that is stored so.
    pub fn is_about_storage_of_column(&self) -> bool {
        matches!(
            self,
            Self::NoTypeForColumn { .. }
                | Self::OverlongRun { .. }
                | Self::NanosecondsAreOff
                | Self::NegativeFraction
                | Self::NoTypeForOrc { .. }
                | Self::ShortDecimalInBytes { .. }
                | Self::ByteStreamSplit { .. }
                | Self::ColumnCodec { .. }
        )
    }

    /// Whether it arises only for a query that converts the columns.
    pub fn needs_conversion(&self) -> bool {
        matches!(
            self,
            Self::MalformedRecord { .. }
                | Self::MalformedWhileInferring { .. }
                | Self::OnlyCorruptRecords { .. }
                | Self::HeaderOfOtherWidth { .. }
                | Self::HeaderWithOtherName { .. }
                | Self::TypeClash { .. }
        )
    }
}
