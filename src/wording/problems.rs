//! The sentence for each problem. Those about a file go on from its name, and start with a small letter.

use std::fmt::{self, Display, Formatter};

use crate::catalogue::Phrase;
use crate::model::{
    BadGlob, CallProblem, Damage, Fault, LayoutProblem, Limit, MAX_COLUMNS, MAX_NESTING, MAX_RECORD_BYTES,
    MAX_RECORD_VALUES, MissingPath, Problem, ReadRefusal, SparkError, Stage, Step, StorageProblem, Unmodelled, words,
};
use crate::work::Crash;

const READABLE_PLACES: Phrase =
    if cfg!(feature = "remote") { phrase!(storage_readable_places) } else { phrase!(storage_only_local) };

impl SparkError {
    /// When it happens, as a sentence without its full stop.
    pub fn headline(&self) -> &'static str {
        match self.stage {
            Stage::Load => say!(spark_error_on_load),
            Stage::Scan => say!(spark_error_on_scan),
        }
    }

    /// The same, with Spark's name for the error.
    pub fn title(&self) -> String {
        let headline = self.headline();
        self.condition
            .map_or_else(|| headline.into(), |condition| say!(spark_error_with_condition, headline, condition))
    }
}

impl Display for Crash {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&say!(crash_is_a_bug, detail = self.detail))
    }
}

impl Fault {
    /// Its sentence where no file's name stands before it.
    pub fn capitalised(&self) -> String {
        words::capitalised(&self.to_string())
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
            Self::AtLine { line, cause } => say!(problem_at_line, line, cause),
            Self::At { step, path, cause } => match step {
                Step::Any => say!(labelled, label = path, text = cause),
                Step::Listing => say!(problem_while_listing, path, cause),
                Step::Reading => say!(problem_while_reading, path, cause),
                Step::ReadingFirstLine => say!(problem_while_reading_first_line, path, cause),
                Step::ReadingSchema => say!(problem_while_reading_schema, path, cause),
            },
        })
    }
}

fn storage(problem: &StorageProblem) -> String {
    use StorageProblem::*;
    match problem {
        Gone => say!(storage_gone).into(),
        NoPermission => say!(storage_no_permission).into(),
        NameNotUtf8 => say!(storage_name_not_utf8).into(),
        Refused { detail } => detail.clone(),
        Momentary { detail } => say!(storage_momentary, detail),
        BecameShorter => say!(storage_became_shorter).into(),
        Changed { path } => say!(storage_changed, path),
        Cancelled => say!(storage_cancelled).into(),
        NoSuchPath { path } => say!(storage_no_such_path, path),
        NotLocal { path } => say!(storage_not_local, path, reason = READABLE_PLACES),
        CannotBeListed { path, cause } => say!(storage_cannot_be_listed, path, cause),
    }
}

fn damage(problem: &Damage) -> String {
    use Damage::*;
    match problem {
        NotInDeclaredEncoding => say!(damage_not_in_declared_encoding).into(),
        CutShort => say!(damage_cut_short).into(),
        Undecodable { detail } => detail.clone(),
        CutShortOrOtherCodec { codec } => say!(damage_cut_short_or_other_codec, codec),
        BadCompression { codec, detail } => say!(damage_bad_compression, codec, detail),
        NoHadoopFraming => say!(damage_no_hadoop_framing).into(),
        BadChecksumFile { name } => say!(damage_bad_checksum_file, name),
        StaleChecksum { name } => say!(damage_stale_checksum, name),
        BadZip { detail } => say!(damage_bad_zip, detail),
        BadWorkbook { detail } => say!(damage_bad_workbook, detail),
        Bad7z => say!(damage_bad_7z).into(),
        BadZipMember => say!(damage_bad_zip_member).into(),
        BadCommit => say!(damage_bad_commit).into(),
        MissingPart { name } => say!(damage_missing_part, name),
        NotParquet => say!(damage_not_parquet).into(),
        NotOrc => say!(damage_not_orc).into(),
        NotAvro => say!(damage_not_avro).into(),
        BadBlocks { detail } => say!(damage_bad_blocks, detail),
        BadPages { detail } => say!(damage_bad_pages, detail),
        BadPageChecksum { column } => say!(damage_bad_page_checksum, column),
        BadChunk { at } => say!(damage_bad_chunk, byte = *at),
        BadStripes { detail } => say!(damage_bad_stripes, detail),
        NotSequenceFile => say!(damage_not_sequence_file).into(),
        NegativeLength => say!(damage_negative_length).into(),
        BadSyncMarker => say!(damage_bad_sync_marker).into(),
        CellOfOtherType { column, detail } => say!(damage_cell_of_other_type, column, detail),
    }
}

fn refusal(problem: &ReadRefusal) -> String {
    use ReadRefusal::*;
    match problem {
        ColonInName => say!(refusal_colon_in_name).into(),
        ColonOnHdfs => say!(refusal_colon_on_hdfs).into(),
        NoNativeZstd => say!(refusal_no_native_zstd).into(),
        CannotSeekInCodec => say!(refusal_cannot_seek_in_codec).into(),
        LongerThanBinaryLimit { bytes } => say!(refusal_longer_than_binary_limit, size = words::bytes(*bytes)),
        MalformedRecord { line, record } => say!(refusal_malformed_record, line, record),
        MisfitInRowTag { line } => say!(refusal_misfit_in_row_tag, line),
        MalformedWhileInferring { path } => say!(refusal_malformed_while_inferring, path),
        OnlyCorruptRecords { column } => say!(refusal_only_corrupt_records, column),
        NumberWithoutType { path } => say!(refusal_number_without_type, path),
        OldDateForm { text, kind } => say!(refusal_old_date_form, text, kind),
        HeaderOfOtherWidth { names, expected } => say!(refusal_header_of_other_width, names, expected),
        HeaderWithOtherName { name, expected } => say!(refusal_header_with_other_name, name, expected),
        StrayQuote => say!(refusal_stray_quote).into(),
        BlankFirstCell => say!(refusal_blank_first_cell).into(),
        StrayQuoteWithLongDelimiter => say!(refusal_stray_quote_with_long_delimiter).into(),
        TooManyCells { most } => say!(refusal_too_many_cells, most),
        CellTooLong { most } => say!(refusal_cell_too_long, most),
        NoTypeForColumn { column, stored } => say!(refusal_no_type_for_column, column, stored),
        AncientDate { column } => say!(refusal_ancient_date, column),
        UnknownRebaseMode => say!(refusal_unknown_rebase_mode).into(),
        NanosecondsAreOff => say!(refusal_nanoseconds_are_off).into(),
        OverlongRun { column } => say!(refusal_overlong_run, column),
        MoreUnnamedColumns { stored, wanted } => say!(refusal_more_unnamed_columns, stored = *stored, wanted),
        LongDecimal { column } => say!(refusal_long_decimal, column),
        NegativeFraction => say!(refusal_negative_fraction).into(),
        AvroCodec { name } => say!(refusal_avro_codec, name),
        AvroWithoutRecords => say!(refusal_avro_without_records).into(),
        RecursiveAvro { name } => say!(refusal_recursive_avro, name),
        BadAvroSchema => say!(refusal_bad_avro_schema).into(),
        AvroSchemaDoesNotFit { detail } => say!(refusal_avro_schema_does_not_fit, detail),
        NoTypeForOrc { stored } => say!(refusal_no_type_for_orc, stored),
        ShortDecimalInBytes { column } => say!(refusal_short_decimal_in_bytes, column),
        ByteStreamSplit { column } => say!(refusal_byte_stream_split, column),
        ColumnCodec { column } => say!(refusal_column_codec, column),
        TypeClash { column, stored, wanted } => say!(refusal_type_clash, column, stored, wanted),
        NamesDifferInCase { column } => say!(refusal_names_differ_in_case, column),
        SchemasClash { path, field, earlier, own } => {
            let field = field.join(" ");
            say!(refusal_schemas_clash, path, field, earlier, own)
        }
    }
}

fn call(problem: &CallProblem) -> String {
    use CallProblem::*;
    match problem {
        EmptyPath => say!(path_is_empty).into(),
        ColonTakenForScheme { path } => say!(bad_call_colon_taken_for_scheme, path),
        PlainS3 => say!(bad_call_plain_s3).into(),
        UnknownScheme { scheme, path } => say!(bad_call_unknown_scheme, scheme, path),
        HostInLocalPath { path } => say!(bad_call_host_in_local_path, path),
        ColonInGlobbedName { name } => say!(bad_call_colon_in_globbed_name, name),
        BadGlob { pattern, why } => say!(bad_call_bad_glob, pattern, reason = bad_glob(*why)),
        PathNotFound { path, why, is_rdd } => {
            let text = missing_path(path, *why);
            if *is_rdd { say!(with_remark, text, remark = "InvalidInputException") } else { text }
        }
        NotFoundAsPattern { path } => say!(bad_call_not_found_as_pattern, path),
        SubFolderInRdd { api, path } => say!(bad_call_sub_folder_in_rdd, api = api.name(), path),
        NoFiles { api } => say!(bad_call_no_files, api = api.name()),
        NoFileHasSchema { api } => say!(bad_call_no_file_has_schema, api = api.name()),
        BadSetting { key, value } => say!(bad_call_bad_setting, value, key),
        NotBoolean { option, value } => say!(bad_call_not_boolean, option, value),
        NotOneCharacter { option, value } => say!(bad_call_not_one_character, option, value),
        NotWholeNumber { option, value } => say!(bad_call_not_whole_number, option, value),
        NotMoment { option, value } => say!(bad_call_not_moment, option, value),
        UnknownZone { name } => say!(bad_call_unknown_zone, name),
        UnknownQuoteHandling { value } => say!(bad_call_unknown_quote_handling, value),
        EmptySeparator => say!(bad_call_empty_separator).into(),
        BadEscapeInSeparator { separator } => say!(bad_call_bad_escape_in_separator, separator),
        NoRowTag => say!(bad_call_no_row_tag).into(),
        BadRowTag => say!(bad_call_bad_row_tag).into(),
        BadValueTag => say!(bad_call_bad_value_tag).into(),
        EmptyLineSeparator => say!(bad_call_empty_line_separator).into(),
        LongLineSeparator => say!(bad_call_long_line_separator).into(),
        UnknownCharset { name } => say!(bad_call_unknown_charset, name),
        LegacyCharset { name, allowed } => say!(bad_call_legacy_charset, name, allowed = words::list(*allowed)),
        JsonCharsetNeedsMultiLine { name } => say!(bad_call_json_charset_needs_multi_line, name),
        JsonCharsetNeedsLineSeparator { name } => say!(bad_call_json_charset_needs_line_separator, name),
        BasePathIsNoFolder { path } => say!(bad_call_base_path_is_no_folder, path),
        OutsideBasePath { path, base } => say!(bad_call_outside_base_path, path, base),
        SchemaSyntax { expected, rest } if rest.is_empty() => say!(bad_call_schema_ends_early, expected),
        SchemaSyntax { expected, rest } => say!(bad_call_schema_syntax, expected, rest = words::shortened(rest, 20)),
        UnknownType { name } => say!(bad_call_unknown_type, name),
        SplitsOfNoBytes => say!(bad_call_splits_of_no_bytes).into(),
        TypeWithLength { name } => say!(bad_call_type_with_length, name),
        BadDecimal { precision, scale } => say!(bad_call_bad_decimal, precision, scale),
        UnknownCodec { name } => say!(bad_call_unknown_codec, name),
        SchemaIsNoVariant => say!(bad_call_schema_is_no_variant).into(),
        NoAvroFiles => say!(bad_call_no_avro_files).into(),
        TimeTypeIsOff => say!(bad_call_time_type_is_off).into(),
        TypeNotInFormat { api, column, kind } => say!(bad_call_type_not_in_format, api = api.name(), column, kind),
        TextWithSeveralColumns { columns } => say!(bad_call_text_with_several_columns, columns),
        RepeatedColumn { name } => say!(bad_call_repeated_column, name),
        CorruptColumnIsNoString { column } => say!(bad_call_corrupt_column_is_no_string, column),
    }
}

fn bad_glob(why: BadGlob) -> &'static str {
    match why {
        BadGlob::EndsWithBackslash => say!(bad_glob_ends_with_backslash),
        BadGlob::OpenBracket => say!(bad_glob_open_bracket),
        BadGlob::OpenBrace => say!(bad_glob_open_brace),
        BadGlob::BadRange => say!(bad_glob_bad_range),
    }
}

fn missing_path(path: &str, why: MissingPath) -> String {
    match why {
        MissingPath::DoesNotExist => say!(bad_call_path_does_not_exist, path),
        MissingPath::MatchesNothing => say!(bad_call_path_matches_nothing, path),
        MissingPath::TakenForPattern => say!(bad_call_path_taken_for_pattern, path),
        MissingPath::OnlyHiddenFiles => say!(bad_call_path_only_hidden_files, path),
    }
}

fn layout(problem: &LayoutProblem) -> String {
    use LayoutProblem::*;
    match problem {
        SeveralTrees { first, second } => say!(layout_several_trees, first, second),
        OtherKeys { first, second } => say!(layout_other_keys, first, second),
        EmptyKey { folder } => say!(layout_empty_key, folder),
        EmptyValue { folder } => say!(layout_empty_value, folder),
        ValueOfOtherType { key, value, kind } => say!(layout_value_of_other_type, value, key, kind),
    }
}

fn limit(problem: &Limit) -> String {
    use Limit::*;
    match problem {
        RecordLength { line, .. } => {
            let most = words::bytes(MAX_RECORD_BYTES as u64);
            say!(limit_record_length, line, most)
        }
        RecordShownCut { line } => {
            say!(limit_record_shown_cut, reason = limit(&RecordLength { line: *line, bytes: None }))
        }
        Unpacking { bytes, ratio } => say!(limit_unpacking, size = words::bytes(*bytes), ratio),
        ArchiveSize { bytes } => say!(limit_archive_size, size = words::bytes(*bytes)),
        WorkbookSize { bytes } => say!(limit_workbook_size, size = words::bytes(*bytes)),
        Members { most } => say!(limit_members, most = *most),
        FolderDepth { most } => say!(limit_folder_depth, most),
        Entries { most } => say!(limit_entries, most = *most),
        CellsInLine { line } => say!(limit_cells_in_line, line, most = MAX_COLUMNS),
        Columns => say!(limit_columns, most = MAX_COLUMNS),
        Keys => say!(limit_keys, most = MAX_COLUMNS),
        Nesting { line } => say!(limit_nesting, line, most = MAX_NESTING),
        Values { line } => say!(limit_values, line, most = MAX_RECORD_VALUES),
        Elements { line, depth, parts } => say!(limit_elements, line, depth, parts = *parts),
        SheetArea { cells } => say!(limit_sheet_area, cells = *cells),
        SchemaNesting { most } => say!(limit_schema_nesting, most),
        PageLength => say!(limit_page_length).into(),
        BlockLength => say!(limit_block_length).into(),
        UnpackedBlockLength => say!(limit_unpacked_block_length).into(),
        Splits { most } => say!(limit_splits, most = *most),
        GlobAlternatives => say!(limit_glob_alternatives).into(),
        PivotSize => say!(limit_pivot_size).into(),
        SearchText => say!(limit_search_text).into(),
    }
}

fn unmodelled(problem: &Unmodelled) -> String {
    use Unmodelled::*;
    match problem {
        Option { name } => say!(unmodelled_option, name),
        OptionValue { name, value } => say!(unmodelled_option_value, name, value),
        Setting { key, nearest: None } => say!(unmodelled_setting, key),
        Setting { key, nearest: Some(nearest) } => say!(unmodelled_setting_with_nearest, key, nearest),
        LegacyTimeParser => say!(unmodelled_setting, key = "spark.sql.legacy.timeParserPolicy=LEGACY"),
        Encoding { name } => say!(unmodelled_encoding, name),
        Regex { pattern } => say!(unmodelled_regex, pattern),
        TypeInSchema { name } => say!(unmodelled_type_in_schema, name),
        SchemaForBinaryFile => say!(unmodelled_schema_for_binary_file).into(),
        JsonMapKeys => say!(unmodelled_json_map_keys).into(),
        RemotePath => READABLE_PLACES.into(),
        LinkLoop => say!(unmodelled_link_loop).into(),
        StreamOutput => say!(unmodelled_stream_output).into(),
        EncryptedMember => say!(unmodelled_encrypted_member).into(),
        SevenZMethod => say!(unmodelled_7z_method).into(),
        ZipMethod => say!(unmodelled_zip_method).into(),
        PackedColumnar => say!(unmodelled_packed_columnar).into(),
        SparkOnlyTypes => say!(unmodelled_spark_only_types).into(),
        FarDate { column } => say!(unmodelled_far_date, column),
        XmlOnSpark3 => say!(unmodelled_xml_on_spark3).into(),
        XmlDeclaration => say!(unmodelled_xml_declaration).into(),
        XmlAfterError { line } => say!(unmodelled_xml_after_error, line),
        XmlColumn { name } => say!(unmodelled_xml_column, name),
        AvroOnSpark3 => say!(unmodelled_avro_on_spark3).into(),
        RecursiveAvro => say!(unmodelled_recursive_avro).into(),
        AvroSchema { detail } => say!(unmodelled_avro_schema, detail),
        BrokenEmbeddedArray => say!(unmodelled_broken_embedded_array).into(),
        ArchiveOfThisKind => say!(unmodelled_archive_of_this_kind).into(),
        Int96Nanoseconds { column } => say!(unmodelled_int96_nanoseconds, column),
        OrcNanoseconds => say!(unmodelled_orc_nanoseconds).into(),
        OldSequenceFile => say!(unmodelled_old_sequence_file).into(),
        SequenceFileCodec { class } => say!(unmodelled_sequence_file_codec, class),
        WritableClass { class } => say!(unmodelled_writable_class, class),
        StrayQuoteAcrossLines => say!(unmodelled_stray_quote_across_lines).into(),
        UnsoundAbridgement => say!(unmodelled_unsound_abridgement).into(),
    }
}
