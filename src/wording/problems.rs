//! The sentence for each problem. Those about a file go on from its name, and start with a small letter.

use std::fmt::{self, Display, Formatter};

use crate::model::words::{self, count, number};
use crate::model::{
    BadGlob, CallProblem, Damage, Fault, LayoutProblem, Limit, MAX_COLUMNS, MAX_NESTING, MAX_RECORD_BYTES,
    MAX_RECORD_VALUES, MissingPath, Problem, ReadRefusal, SparkError, Stage, Step, StorageProblem, Unmodelled,
};
use crate::work::Crash;

const READABLE_PLACES: &str = if cfg!(feature = "remote") {
    "dryread reads only local paths, s3a://, s3:// and hdfs://"
} else {
    "this build of dryread reads local folders only"
};

impl SparkError {
    /// When it happens, as a sentence without its full stop.
    pub fn headline(&self) -> &'static str {
        match self.stage {
            Stage::Load => "Spark fails on the read call",
            Stage::Scan => "Spark accepts the call and fails when it reads the rows",
        }
    }

    /// The same, with Spark's name for the error.
    pub fn title(&self) -> String {
        let name = self.condition.map(|condition| format!(" (error {condition})")).unwrap_or_default();
        format!("{}{name}", self.headline())
    }
}

impl Display for Crash {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "dryread broke down ({}). This is a bug in dryread, and your files are unchanged", self.detail)
    }
}

impl Display for Fault {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.problem.fmt(out)
    }
}

impl Display for Problem {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&match self {
            Self::Storage(problem) => storage(problem),
            Self::Remote(problem) => super::remote::sentence(problem),
            Self::Delta(problem) => super::delta::sentence(problem),
            Self::Damage(problem) => damage(problem),
            Self::Refusal(problem) => refusal(problem),
            Self::Call(problem) => call(problem),
            Self::Layout(problem) => layout(problem),
            Self::Limit(problem) => limit(problem),
            Self::Unmodelled(problem) => unmodelled(problem),
            Self::AtLine { line, cause } => format!("line {line} has {cause}"),
            Self::At { step, path, cause } => {
                let lead = match step {
                    Step::Any => "",
                    Step::Listing => "Cannot list ",
                    Step::Reading => "Cannot read ",
                    Step::ReadingFirstLine => "Cannot read the first line of ",
                    Step::ReadingSchema => "Cannot take the schema from ",
                };
                format!("{lead}{path}: {cause}")
            }
        })
    }
}

fn storage(problem: &StorageProblem) -> String {
    use StorageProblem::*;
    match problem {
        Gone => "the file is gone".into(),
        NoPermission => "there is no permission to read it".into(),
        NameNotUtf8 => "its name is not UTF-8, so Java cannot open it; rename it".into(),
        Refused { detail } => detail.clone(),
        Momentary { detail } => format!("the storage failed to answer ({detail}); try again"),
        BecameShorter => "the file became shorter while it was read".into(),
        Changed { path } => format!("{path} changed while it was read"),
        Cancelled => "cancelled".into(),
        NoSuchPath { path } => format!("{path} does not exist"),
        NotLocal { path } => format!("{path} is not on this machine, and {READABLE_PLACES}"),
        CannotBeListed { path, cause } => format!("{path} cannot be listed: {cause}"),
    }
}

fn damage(problem: &Damage) -> String {
    use Damage::*;
    match problem {
        NotInDeclaredEncoding => {
            "it has bytes that are not in its declared encoding, which is UTF-8 unless it names one".into()
        }
        CutShort => "the file is cut short".into(),
        Undecodable { detail } => detail.clone(),
        CutShortOrOtherCodec { codec } => format!("it is cut short, or is not {codec} data"),
        BadCompression { codec, detail } => format!("it is not sound {codec} data ({detail})"),
        NoHadoopFraming => "it lacks Hadoop's block framing, so Spark takes its first bytes for a huge length".into(),
        BadChecksumFile { name } => format!("its checksum file {name} is damaged"),
        StaleChecksum { name } => format!("it no longer fits its checksum file {name} (ChecksumException)"),
        BadZip { detail } => format!("it is not a sound zip file ({detail})"),
        BadWorkbook { detail } => format!("it is not a sound workbook ({detail})"),
        Bad7z => "it is not a sound 7z file".into(),
        BadZipMember => "a file in it does not fit its checksum".into(),
        BadCommit => "it is a damaged log, so nobody knows which parts its job replaced".into(),
        MissingPart { name } => format!("it says that the job wrote {name}, which is not here"),
        NotParquet => "it is not a Parquet file, or its footer is damaged".into(),
        NotOrc => "it is not an ORC file, or its footer is damaged".into(),
        NotAvro => "it is not an Avro file, or its header is damaged".into(),
        BadBlocks { detail } => format!("its blocks could not be decoded ({detail})"),
        BadPages { detail } => format!("its pages could not be decoded ({detail})"),
        BadPageChecksum { column } => format!(
            "a page of its column {column} does not fit its checksum. Spark does not look at that, and reads changed values"
        ),
        BadChunk { at } => format!("its compressed block at byte {} is damaged", crate::model::words::number(*at)),
        BadStripes { detail } => format!("its stripes could not be decoded ({detail})"),
        NotSequenceFile => "it is not a SequenceFile".into(),
        NegativeLength => "it holds a negative length".into(),
        BadSyncMarker => "a sync marker is damaged".into(),
        CellOfOtherType { column, detail } => format!("a value in {column} does not fit its type ({detail})"),
    }
}

fn refusal(problem: &ReadRefusal) -> String {
    use ReadRefusal::*;
    match problem {
        ColonInName => "Hadoop cannot open a local file with a colon in its name".into(),
        ColonOnHdfs => "HDFS refuses a name with a colon in it".into(),
        NoNativeZstd => "zstd needs Hadoop's native library, which a stock Spark lacks".into(),
        CannotSeekInCodec => {
            "Spark plans this ending as splittable, and then cannot seek in the compressed stream".into()
        }
        LongerThanBinaryLimit { bytes } => format!("it is longer than binaryFile's limit of {}", words::bytes(*bytes)),
        MalformedRecord { line, record } => format!("line {line} is malformed, and the mode is FAILFAST: {record}"),
        MisfitInRowTag { line } => format!("the row at line {line} has an attribute or text of its own that does not fit its column, which fails in any mode"),
        MalformedWhileInferring { path } => format!("A record of {path} is malformed, and the mode is FAILFAST"),
        OnlyCorruptRecords { column } => {
            format!("No record could be parsed, so the only column is {column}, which Spark refuses to return")
        }
        NumberWithoutType { path } => format!("With prefersDecimal, a number in {path} has no type"),
        OldDateForm { text, kind } => {
            format!("`{text}` is no {kind}, but Spark 2 would have read it as one (SparkUpgradeException)")
        }
        HeaderOfOtherWidth { names, expected } => {
            format!("its header has {names} names and the schema {expected}, and enforceSchema is false")
        }
        HeaderWithOtherName { name, expected } => {
            format!("its header has `{name}` where the schema has `{expected}`, and enforceSchema is false")
        }
        StrayQuote => "a stray quote, and unescapedQuoteHandling is RAISE_ERROR".into(),
        BlankFirstCell => "a first cell of nothing but space, on which ignoreTrailingWhiteSpace fails unless ignoreLeadingWhiteSpace is set too".into(),
        StrayQuoteWithLongDelimiter => {
            "a stray quote, on which SKIP_VALUE fails with a delimiter of several characters".into()
        }
        TooManyCells { most } => format!("more than {most} cells, the limit that maxColumns sets"),
        CellTooLong { most } => format!("a cell of more than {most} characters, the limit that maxCharsPerColumn sets"),
        NoTypeForColumn { column, stored } => format!("Spark has no type for its column {column}, stored as {stored}"),
        AncientDate { column } => format!(
            "its column {column} has a date before 1582 or a timestamp before 1900, and the file does not name its calendar. \
                 Set the option datetimeRebaseMode (for INT96, int96RebaseMode) to CORRECTED or LEGACY"
        ),
        UnknownRebaseMode => "a rebase mode must be CORRECTED, LEGACY or EXCEPTION, in capitals".into(),
        NanosecondsAreOff => "it has timestamps in nanoseconds, a type that is off by default".into(),
        OverlongRun { column } => {
            format!("its column {column} has a padded run of numbers, as DuckDB writes, which Spark 3.5.10 refuses")
        }
        MoreUnnamedColumns { stored, wanted } => {
            format!("it has {} without names, and the schema has only {wanted}", count(*stored, "column"))
        }
        LongDecimal { column } => format!("a value in {column} has more digits than its type allows"),
        NegativeFraction => {
            "it holds a time before 1970 with a negative fraction of a second, as pyarrow writes it".into()
        }
        AvroCodec { name } => format!("Avro has no codec {name}"),
        AvroWithoutRecords => "its values are not records, so they give no rows".into(),
        RecursiveAvro { name } => format!("its type {name} holds itself, and recursiveFieldMaxDepth is not set"),
        BadAvroSchema => "the option avroSchema is not a sound schema".into(),
        AvroSchemaDoesNotFit { detail } => format!("the option avroSchema does not fit it ({detail})"),
        NoTypeForOrc { stored } => format!("Spark has no type for ORC's {stored}"),
        ShortDecimalInBytes { column } => {
            format!("its column {column} is a short decimal in a byte array, which Spark's reader cannot convert")
        }
        ByteStreamSplit { column } => {
            format!("its column {column} has the encoding BYTE_STREAM_SPLIT, which Spark reads only from 4.3 on")
        }
        ColumnCodec { column } => format!("its column {column} is compressed by a codec that a stock Spark lacks"),
        TypeClash { column, stored, wanted } => {
            format!("its column {column} is {stored}, and the schema says {wanted}")
        }
        NamesDifferInCase { column } => format!("two of its columns are named {column}, apart from case"),
        SchemasClash { path, field, earlier, own } => {
            let field = field.join(" ");
            format!("{path} cannot be merged with the files before it: {field} is {earlier} there and {own} here")
        }
    }
}

fn call(problem: &CallProblem) -> String {
    use CallProblem::*;
    match problem {
        EmptyPath => "The path is empty".into(),
        ColonTakenForScheme { path } => {
            format!("Spark takes what stands before the colon in `{path}` for a scheme: relative path in absolute URI")
        }
        PlainS3 => {
            "Plain Spark has no file system for `s3://`; write `s3a://`. If your platform adds one, as EMR, Glue \
            and Databricks do, say so with the setting spark.hadoop.fs.s3.impl"
                .into()
        }
        UnknownScheme { scheme, path } => format!("No file system for the scheme `{scheme}` in `{path}`"),
        HostInLocalPath { path } => format!("Wrong FS: `{path}` names a host. A local path starts with file:///"),
        ColonInGlobbedName { name } => {
            format!("The colon in the name `{name}` breaks a pattern or an RDD's path")
        }
        BadGlob { pattern, why } => format!("Illegal file pattern `{pattern}`: {}", bad_glob(*why)),
        PathNotFound { path, why, is_rdd } => {
            let exception = if *is_rdd { " (InvalidInputException)" } else { "" };
            format!("The path {path} {}{exception}", missing_path(*why))
        }
        NotFoundAsPattern { path } => {
            format!("With multiLine, Spark looks for {path} again as a pattern and does not find it")
        }
        SubFolderInRdd { api, path } => format!("sc.{} fails on the sub-folder {path}", api.name()),
        NoFiles { api } => format!("Spark finds no file to read, so it cannot infer the columns for {}", api.name()),
        NoFileHasSchema { api } => format!("No file has a schema, so it cannot infer the columns for {}", api.name()),
        BadSetting { key, value } => format!("`{value}` is not a valid value for {key}"),
        NotBoolean { option, value } => format!("{option} must be true or false, not `{value}`"),
        NotOneCharacter { option, value } => format!("{option} must be one character, not `{value}`"),
        NotWholeNumber { option, value } => format!("{option} must be a whole number, not `{value}`"),
        NotMoment { option, value } => format!("{option} must look like 2024-01-31T10:20:30, not `{value}`"),
        UnknownZone { name } => format!("`{name}` is not a time zone"),
        UnknownQuoteHandling { value } => format!("unescapedQuoteHandling has no value `{value}`"),
        EmptySeparator => "The separator cannot be empty".into(),
        BadEscapeInSeparator { separator } => format!("Spark does not know the escape in the separator `{separator}`"),
        NoRowTag => "XML needs the option rowTag, which names the element of one row".into(),
        BadRowTag => "rowTag must be a name, with no angle brackets".into(),
        BadValueTag => "valueTag cannot be empty, nor the same as attributePrefix".into(),
        EmptyLineSeparator => "lineSep cannot be empty".into(),
        LongLineSeparator => "lineSep can have one or two characters, no more".into(),
        UnknownCharset { name } => format!("Java has no charset named `{name}`"),
        LegacyCharset { name, allowed } => format!(
            "Spark 4 refuses the encoding `{name}` unless spark.sql.legacy.javaCharsets is true. It takes only {}",
            allowed.join(", ")
        ),
        JsonCharsetNeedsMultiLine { name } => format!("JSON in {name} can be read only with multiLine"),
        JsonCharsetNeedsLineSeparator { name } => format!("JSON lines in {name} need the option lineSep"),
        BasePathIsNoFolder { path } => format!("basePath must be a folder, and {path} is not"),
        OutsideBasePath { path, base } => format!("{path} does not lie in the basePath {base}"),
        SchemaSyntax { expected, rest } if rest.is_empty() => format!("The schema needs {expected} at its end"),
        SchemaSyntax { expected, rest } => format!("The schema needs {expected} at `{}`", words::shortened(rest, 20)),
        UnknownType { name } => format!("Spark has no type `{name}`"),
        SplitsOfNoBytes => "The settings give splits of 0 bytes; raise maxPartitionBytes or openCostInBytes".into(),
        TypeWithLength { name } => format!("A read's schema cannot have the type {name}; use string"),
        BadDecimal { precision, scale } => format!("There is no type decimal({precision},{scale})"),
        UnknownCodec { name } => format!(
            "Spark has no codec `{name}` for this format. It takes the codec from each file, so leave the option out"
        ),
        SchemaIsNoVariant => "With explodeEmbeddedArray, the schema must be one variant column".into(),
        NoAvroFiles => "Spark finds no Avro file to take the schema from".into(),
        TimeTypeIsOff => {
            "A column holds times of day, a type that is off unless spark.sql.timeType.enabled is true".into()
        }
        TypeNotInFormat { api, column, kind } => {
            format!("{} cannot hold the column {column} of type {kind}", api.name())
        }
        TextWithSeveralColumns { columns } => format!("text gives one column, and the schema has {columns}"),
        RepeatedColumn { name } => format!("There are two columns named `{name}`"),
        CorruptColumnIsNoString { column } => format!("The column {column} must be a string"),
    }
}

fn bad_glob(why: BadGlob) -> &'static str {
    match why {
        BadGlob::EndsWithBackslash => "it ends with a backslash",
        BadGlob::OpenBracket => "a [ is not closed",
        BadGlob::OpenBrace => "a { is not closed",
        BadGlob::BadRange => "a [ ] holds no valid range",
    }
}

fn missing_path(why: MissingPath) -> &'static str {
    match why {
        MissingPath::DoesNotExist => "does not exist",
        MissingPath::MatchesNothing => "matches nothing",
        MissingPath::TakenForPattern => "exists, but Spark takes its name for a pattern, which matches nothing",
        MissingPath::OnlyHiddenFiles => "names only hidden files, which Hadoop reports as missing",
    }
}

fn layout(problem: &LayoutProblem) -> String {
    use LayoutProblem::*;
    match problem {
        SeveralTrees { first, second } => format!("{first} and {second} do not stand in one tree of key=value folders"),
        OtherKeys { first, second } => format!("The folders {first} and {second} do not have the same keys"),
        EmptyKey { folder } => format!("A key in {folder} is empty"),
        EmptyValue { folder } => format!("A value in {folder} is empty"),
        ValueOfOtherType { key, value, kind } => format!("The value `{value}` of the folder column {key} is no {kind}"),
    }
}

fn limit(problem: &Limit) -> String {
    use Limit::*;
    match problem {
        RecordLength { line, .. } => {
            let most = words::bytes(MAX_RECORD_BYTES as u64);
            format!("the record at line {line} is longer than {most}, the most that dryread parses")
        }
        RecordShownCut { line } => format!("{}, and is shown cut", limit(&RecordLength { line: *line, bytes: None })),
        Unpacking { bytes, ratio } => {
            format!("it unpacks to more than {} and {ratio} times its size", words::bytes(*bytes))
        }
        ArchiveSize { bytes } => format!("it is an archive of more than {} unpacked", words::bytes(*bytes)),
        WorkbookSize { bytes } => format!("it is a workbook of more than {} unpacked", words::bytes(*bytes)),
        Members { most } => format!("it holds more than {}", count(*most, "file")),
        FolderDepth { most } => format!("it lies deeper than {most} folders"),
        Entries { most } => format!("the folder tree has more than {} entries", number(*most as u64)),
        CellsInLine { line } => format!("line {line} has more than {}", count(MAX_COLUMNS, "cell")),
        Columns => format!("it has more than {}", count(MAX_COLUMNS, "column")),
        Keys => format!("it has more than {}", count(MAX_COLUMNS, "key")),
        Nesting { line } => {
            format!("the record at line {line} is nested more than {} deep", number(MAX_NESTING as u64))
        }
        Values { line } => {
            format!("the record at line {line} has more than {} keys and values", number(MAX_RECORD_VALUES as u64))
        }
        Elements { line, depth, parts } => format!(
            "the XML at line {line} nests more than {depth} deep, or one row has more than {} tags and texts",
            words::number(*parts as u64)
        ),
        SheetArea { cells } => format!("its sheets spread over more than {}", count(*cells, "cell")),
        SchemaNesting { most } => format!("a schema nested more than {most} deep"),
        PageLength => "a footer, page or stream in it is too long to read".into(),
        BlockLength => "a record or block is too long to parse".into(),
        UnpackedBlockLength => "a record or block unpacks to more than can be parsed".into(),
        Splits { most } => format!("a plan of more than {}", count(*most, "split")),
        GlobAlternatives => "the pattern has too many alternatives".into(),
        PivotSize => "this pivot is too large; filter the rows, or choose fields with fewer values".into(),
        SearchText => "the text to find is too long".into(),
    }
}

fn unmodelled(problem: &Unmodelled) -> String {
    use Unmodelled::*;
    match problem {
        Option { name } => format!("option {name}"),
        OptionValue { name, value } => format!("option {name}={value}"),
        Setting { key, nearest: None } => format!("setting {key}"),
        Setting { key, nearest: Some(nearest) } => format!("setting {key} (did you mean {nearest}?)"),
        LegacyTimeParser => "setting spark.sql.legacy.timeParserPolicy=LEGACY".into(),
        Encoding { name } => format!("encoding {name}"),
        Regex { pattern } => format!("the pattern {pattern}"),
        TypeInSchema { name } => format!("{name} in the schema"),
        SchemaForBinaryFile => "a schema for binaryFile".into(),
        JsonMapKeys => "a JSON map whose keys are not strings".into(),
        RemotePath => READABLE_PLACES.into(),
        LinkLoop => "a link to a folder above it, which Spark follows until the system stops it".into(),
        StreamOutput => "a stream's output, whose files Spark takes from its log".into(),
        EncryptedMember => "it is protected by a password".into(),
        SevenZMethod => "a 7z file with a password, or with a method other than LZMA".into(),
        ZipMethod => "it is packed by a method other than deflate".into(),
        PackedColumnar => "Parquet, ORC and Avro files are read only where they stand unpacked".into(),
        SparkOnlyTypes => {
            "it holds collations, times in nanoseconds, user-defined types, or variants in a form that is not modelled"
                .into()
        }
        FarDate { column } => format!("its column {column} has a date that is more than 249,000 years away"),
        XmlOnSpark3 => "XML on Spark 3.5, which needs the package spark-xml; choose 4.0 for the nearest answer".into(),
        XmlDeclaration => "an XML declaration that is not of version 1.0, or names an encoding of another width".into(),
        XmlAfterError { line } => format!("how Spark reads on after the broken markup at line {line}"),
        XmlColumn { name } => format!("XML in the column {name}, which has a wildcard or a type such as map or binary"),
        AvroOnSpark3 => {
            "Avro on Spark 3.5, which needs the package spark-avro; choose 4.0 for the nearest answer".into()
        }
        RecursiveAvro => "an Avro type that holds itself".into(),
        AvroSchema { detail } => format!("its Avro schema could not be used ({detail})"),
        BrokenEmbeddedArray => "explodeEmbeddedArray on a file that is not sound JSON".into(),
        ArchiveOfThisKind => "Spark's archive reader with a format other than CSV, JSON and text".into(),
        Int96Nanoseconds { column } => {
            format!(
                "its column {column} holds a time that is finer than a microsecond, and reading it cuts those digits"
            )
        }
        OrcNanoseconds => "it holds a time that is finer than a microsecond, which dryread cannot read from ORC".into(),
        OldSequenceFile => "it is a SequenceFile of an old version".into(),
        SequenceFileCodec { class } => format!("it is compressed by {class}"),
        WritableClass { class } => format!("it holds values of the class {class}"),
        StrayQuoteAcrossLines => "a stray quote under BACK_TO_DELIMITER in a cell of several lines".into(),
        UnsoundAbridgement => "its abridgement does not stand for it".into(),
    }
}
