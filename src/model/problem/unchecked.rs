//! Why dryread cannot tell what Spark does.

/// The input is past one of dryread's limits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Limit {
    /// `bytes` are known where the record was measured to its end.
    RecordLength {
        line: u64,
        bytes: Option<u64>,
    },
    /// The same for a line that Spark returns and that is shown in part.
    RecordShownCut {
        line: u64,
    },
    Unpacking {
        bytes: u64,
        ratio: u64,
    },
    ArchiveSize {
        bytes: u64,
    },
    WorkbookSize {
        bytes: u64,
    },
    Members {
        most: usize,
    },
    FolderDepth {
        most: usize,
    },
    Entries {
        most: usize,
    },
    CellsInLine {
        line: u64,
    },
    Columns,
    Keys,
    Nesting {
        line: u64,
    },
    Values {
        line: u64,
    },
    Elements {
        line: u64,
        depth: usize,
        parts: usize,
    },
    SheetArea {
        cells: u64,
    },
    SchemaNesting {
        most: usize,
    },
    PageLength,
    BlockLength,
    UnpackedBlockLength,
    Splits {
        most: u64,
    },
    GlobAlternatives,
    SearchText,
    PivotSize,
}

/// dryread does not follow Spark here.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Unmodelled {
    Option {
        name: String,
    },
    OptionValue {
        name: String,
        value: String,
    },
    Setting {
        key: String,
        nearest: Option<String>,
    },
    LegacyTimeParser,
    Encoding {
        name: String,
    },
    Regex {
        pattern: String,
    },
    TypeInSchema {
        name: String,
    },
    SchemaForBinaryFile,
    JsonMapKeys,
    RemotePath,
    LinkLoop,
    StreamOutput,
    EncryptedMember,
    ZipMethod,
    SevenZMethod,
    PackedColumnar,
    SparkOnlyTypes,
    FarDate {
        column: String,
    },
    AvroOnSpark3,
    XmlOnSpark3,
    XmlDeclaration,
    XmlAfterError {
        line: u64,
    },
    XmlColumn {
        name: String,
    },
    RecursiveAvro,
    AvroSchema {
        detail: String,
    },
    BrokenEmbeddedArray,
    ArchiveOfThisKind,
    Int96Nanoseconds {
        column: String,
    },
    OrcNanoseconds,
    OldSequenceFile,
    SequenceFileCodec {
        class: String,
    },
    WritableClass {
        class: String,
    },
    StrayQuoteAcrossLines,
    /// The fast path cannot stand in for a file. No user sees this, as the file is then read in full.
    UnsoundAbridgement,
}
