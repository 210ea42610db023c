//! The read options that Spark has, which of them are modelled, and the readers' common way to parse them.

use std::borrow::Cow;

use super::Notice;
use super::prediction::{Load, Stop};
use super::values::{DateFormats, Pattern, Zone, parse_boolean};
use crate::catalogue::Phrase;
use crate::model::Api::{Avro, BinaryFile, Csv, Delta, Json, Orc, Parquet, Text, Xml};
use crate::model::Version::{self, V3_5, V4_0, V4_2, V4_3};
use crate::model::{Api, CallProblem, NullMark, Problem, ReadCall, SparkError, Unmodelled};
use crate::text::Charset;

/// A modelled option.
pub struct Known {
    pub name: &'static str,
    /// As the user would type it; empty where there is none.
    pub default: &'static str,
    pub help: Phrase,
    apis: &'static [Api],
    /// Older versions ignore it.
    since: Version,
}

const ALL: &[Api] = &[Csv, Json, Text, Parquet, Orc, Avro, Xml, BinaryFile];
const TYPED: &[Api] = &[Csv, Json];
const PARSED: &[Api] = &[Csv, Json, Xml];

const fn known(name: &'static str, default: &'static str, apis: &'static [Api], help: Phrase) -> Known {
    Known { name, default, help, apis, since: V3_5 }
}

impl Known {
    const fn since(self, since: Version) -> Self {
        Self { since, ..self }
    }
}

/// The most used first.
#[rustfmt::skip]
const KNOWN: &[Known] = &[
    known("header", "false", &[Csv], phrase!(option_help_header)),
    known("inferSchema", "false", &[Csv], phrase!(option_help_infer_schema)),
    known("rowTag", "", &[Xml], phrase!(option_help_row_tag)),
    known("inferSchema", "true", &[Xml], phrase!(option_help_infer_schema_xml)),
    known("sep", ",", &[Csv], phrase!(option_help_sep)),
    known("encoding", "UTF-8", PARSED, phrase!(option_help_encoding)),
    known("multiLine", "false", TYPED, phrase!(option_help_multi_line)),
    known("quote", "\"", &[Csv], phrase!(option_help_quote)),
    known("escape", "\\", &[Csv], phrase!(option_help_escape)),
    known("mode", "PERMISSIVE", PARSED, phrase!(option_help_mode)),
    known("mergeSchema", "false", &[Parquet, Orc], phrase!(option_help_merge_schema)),
    known("wholetext", "false", &[Text], phrase!(option_help_wholetext)),
    known("recursiveFileLookup", "false", ALL, phrase!(option_help_recursive_file_lookup)),
    known("pathGlobFilter", "", ALL, phrase!(option_help_path_glob_filter)),
    known("nullValue", "", &[Csv, Xml], phrase!(option_help_null_value)),
    known("comment", "", &[Csv], phrase!(option_help_comment)),
    known("ignoreLeadingWhiteSpace", "false", &[Csv], phrase!(option_help_ignore_leading_white_space)),
    known("ignoreTrailingWhiteSpace", "false", &[Csv], phrase!(option_help_ignore_trailing_white_space)),
    known("enforceSchema", "true", &[Csv], phrase!(option_help_enforce_schema)),
    known("dateFormat", "", PARSED, phrase!(option_help_date_format)),
    known("timestampFormat", "", PARSED, phrase!(option_help_timestamp_format)),
    known("timestampNTZFormat", "", PARSED, phrase!(option_help_timestamp_ntz_format)),
    known("timeFormat", "", TYPED, phrase!(option_help_time_format)).since(V4_2),
    known("timeZone", "", ALL, phrase!(option_help_time_zone)),
    known("preferDate", "true", &[Csv, Xml], phrase!(option_help_prefer_date)),
    known("enableDateTimeParsingFallback", "", TYPED, phrase!(option_help_parsing_fallback)),
    known("lineSep", "", &[Csv, Json, Text], phrase!(option_help_line_sep)),
    known("emptyValue", "", &[Csv], phrase!(option_help_empty_value)),
    known("nanValue", "NaN", &[Csv], phrase!(option_help_nan_value)),
    known("positiveInf", "Inf", &[Csv], phrase!(option_help_positive_inf)),
    known("negativeInf", "-Inf", &[Csv], phrase!(option_help_negative_inf)),
    known("unescapedQuoteHandling", "STOP_AT_DELIMITER", &[Csv], phrase!(option_help_unescaped_quote_handling)),
    known("charToEscapeQuoteEscaping", "", &[Csv], phrase!(option_help_escape_of_escape)),
    known("maxColumns", "20480", &[Csv], phrase!(option_help_max_columns)),
    known("maxCharsPerColumn", "-1", &[Csv], phrase!(option_help_max_chars_per_column)),
    known("columnPruning", "", &[Csv], phrase!(option_help_column_pruning)),
    known("columnNameOfCorruptRecord", "_corrupt_record", PARSED, phrase!(option_help_corrupt_record)),
    known("primitivesAsString", "false", &[Json], phrase!(option_help_primitives_as_string)),
    known("prefersDecimal", "false", &[Json, Xml], phrase!(option_help_prefers_decimal)),
    known("inferTimestamp", "false", &[Json], phrase!(option_help_infer_timestamp)),
    known("dropFieldIfAllNull", "false", &[Json], phrase!(option_help_drop_field_if_all_null)),
    known("allowComments", "false", &[Json], phrase!(option_help_allow_comments)),
    known("allowUnquotedFieldNames", "false", &[Json], phrase!(option_help_allow_unquoted_field_names)),
    known("allowSingleQuotes", "true", &[Json], phrase!(option_help_allow_single_quotes)),
    known("allowNumericLeadingZeros", "false", &[Json], phrase!(option_help_allow_leading_zeros)),
    known("allowNonNumericNumbers", "true", &[Json], phrase!(option_help_allow_non_numeric_numbers)),
    known("allowBackslashEscapingAnyCharacter", "false", &[Json], phrase!(option_help_allow_any_escape)),
    known("allowUnquotedControlChars", "false", &[Json], phrase!(option_help_allow_control_chars)),
    known("attributePrefix", "_", &[Xml], phrase!(option_help_attribute_prefix)),
    known("valueTag", "_VALUE", &[Xml], phrase!(option_help_value_tag)),
    known("excludeAttribute", "false", &[Xml], phrase!(option_help_exclude_attribute)),
    known("ignoreSurroundingSpaces", "true", &[Xml], phrase!(option_help_ignore_surrounding_spaces)),
    known("ignoreNamespace", "false", &[Xml], phrase!(option_help_ignore_namespace)),
    known("multiLine", "true", &[Xml], phrase!(option_help_multi_line_xml)),
    known("basePath", "", ALL, phrase!(option_help_base_path)),
    known("modifiedAfter", "", ALL, phrase!(option_help_modified_after)),
    known("modifiedBefore", "", ALL, phrase!(option_help_modified_before)),
    known("ignoreCorruptFiles", "false", ALL, phrase!(option_help_ignore_corrupt_files)),
    known("ignoreMissingFiles", "false", ALL, phrase!(option_help_ignore_missing_files)),
    known("datetimeRebaseMode", "", &[Parquet, Avro], phrase!(option_help_datetime_rebase_mode)),
    known("int96RebaseMode", "", &[Parquet], phrase!(option_help_int96_rebase_mode)),
    known("versionAsOf", "", &[Delta], phrase!(option_help_version_as_of)),
    known("avroSchema", "", &[Avro], phrase!(option_help_avro_schema)),
    known("positionalFieldMatching", "false", &[Avro], phrase!(option_help_positional_field_matching)),
    known("ignoreExtension", "true", &[Avro], phrase!(option_help_ignore_extension)),
    known("enableStableIdentifiersForUnionType", "false", &[Avro], phrase!(option_help_stable_union_names)),
    known("stableIdentifierPrefixForUnionType", "member_", &[Avro], phrase!(option_help_stable_union_prefix)),
    known("recursiveFieldMaxDepth", "-1", &[Avro], phrase!(option_help_recursive_field_max_depth)),
    known("explodeEmbeddedArray", "", &[Json], phrase!(option_help_explode_embedded_array)).since(V4_3),
    known("ignoredPathSegmentRegex", "^[._]", ALL, phrase!(option_help_ignored_path_segment_regex)).since(V4_3),
    known("ignoreInvalidPartitionPaths", "false", ALL, phrase!(option_help_ignore_invalid_partition_paths)).since(V4_0),
    known("archivePathFilter", "", &[Csv, Json, Text], phrase!(option_help_archive_path_filter)).since(V4_3),
    known("wholeFile", "true", &[BinaryFile], phrase!(option_help_whole_file)).since(V4_3),
];

/// Another name for an option, and the usual one.
const ALIASES: [(&str, &str); 2] = [("delimiter", "sep"), ("charset", "encoding")];

/// Options that are not modelled, each with the value that changes nothing.
const NOT_MODELLED: [(&str, &str); 9] = [
    ("rowValidationXSDPath", ""),
    ("wildcardColName", "xs_any"),
    ("locale", "en-US"),
    ("samplingRatio", "1.0"),
    ("inputBufferSize", ""),
    ("singleVariantColumn", ""),
    ("avroSchemaUrl", ""),
    ("path", ""),
    ("paths", ""),
];

/// Apache Spark ignores them.
const OF_DATABRICKS: [&str; 4] = ["skipRows", "rescuedDataColumn", "badRecordsPath", "readerCaseSensitive"];
const OF_READ_FILES: [&str; 5] =
    ["inferColumnTypes", "partitionColumns", "schemaHints", "schemaEvolutionMode", "useStrictGlobber"];

/// Whether only Databricks has this option, for this call.
pub fn is_of_databricks(call: &ReadCall, key: &str) -> bool {
    let is = |name: &&str| name.eq_ignore_ascii_case(key);
    let is_of_its_reader = || key.to_lowercase().starts_with("cloudfiles.") || OF_READ_FILES.iter().any(is);
    OF_DATABRICKS.iter().any(is)
        || (call.api == Csv && is(&"mergeSchema"))
        || (call.databricks.is_some() && is_of_its_reader())
}

/// The modelled options of a call's format and version.
pub fn catalogue(call: &ReadCall) -> impl Iterator<Item = &'static Known> + use<> {
    let api = call.api;
    let version = call.version;
    KNOWN.iter().filter(move |known| known.apis.contains(&api) && known.since <= version)
}

/// An option's value, under its usual name or its other one. None if this version lacks the option.
pub fn value<'a>(call: &'a ReadCall, name: &str) -> Option<&'a str> {
    let alias = ALIASES.iter().find(|(_, usual)| *usual == name);
    let given = call.options.get(name).or_else(|| call.options.get(alias?.0));
    given.filter(|_| KNOWN.iter().all(|known| known.since <= call.version || known.name != name))
}

/// What a CSV call takes for null, other than an empty cell.
pub fn null_mark(call: &ReadCall) -> Option<NullMark> {
    let trims = ["ignoreLeadingWhiteSpace", "ignoreTrailingWhiteSpace"];
    let text = value(call, "nullValue").filter(|null| !null.is_empty())?;
    Some(NullMark { text: text.into(), may_be_padded: trims.iter().any(|name| is_true(call, name) == Some(true)) })
}

/// Whether the call ends the rows of a table at something that is no line end.
pub fn has_own_line_end(call: &ReadCall) -> bool {
    matches!(call.api, Csv | Json) && value(call, "lineSep").is_some_and(|end| !["\n", "\r", "\r\n"].contains(&end))
}

/// Whether the call takes the older XML parser, which decodes files as the option `encoding` says.
pub fn cuts_xml_rows(call: &ReadCall) -> bool {
    let setting = call.conf.get(super::conf::OLD_XML_PARSER).and_then(|text| parse_boolean(text.trim()));
    !call.version.behaviours().streams_xml || setting == Some(true)
}

/// Whether an option is `true`, if it is given.
pub fn is_true(call: &ReadCall, name: &str) -> Option<bool> {
    value(call, name).map(|value| value.eq_ignore_ascii_case("true"))
}

pub const DATE_PATTERNS: [&str; 3] = ["dateFormat", "timestampFormat", "timestampNTZFormat"];

/// Those of them that a call gives.
pub fn date_patterns(call: &ReadCall) -> impl Iterator<Item = &str> {
    DATE_PATTERNS.into_iter().filter_map(|name| value(call, name))
}

/// The name of the column that takes the text of a malformed record.
pub fn corrupt_column(call: &ReadCall) -> &str {
    let setting = || call.conf.get("spark.sql.columnNameOfCorruptRecord");
    value(call, "columnNameOfCorruptRecord").or_else(setting).unwrap_or("_corrupt_record")
}

/// The `sep` option with its escapes resolved. One that Spark refuses stays as it was typed.
pub fn separator(call: &ReadCall) -> Option<Cow<'_, str>> {
    let typed = value(call, "sep")?;
    let resolved = typed.contains('\\').then(|| super::csv::delimiter(typed, call.version).ok()).flatten();
    Some(resolved.map_or(typed.into(), Cow::Owned))
}

/// What Spark ignores among the options of a call.
pub fn ignored_in(call: &ReadCall) -> Vec<Notice> {
    let mut notes = Vec::new();
    review(call, &mut Vec::new(), &mut notes);
    notes
}

/// Sorts out the options that Spark ignores, and those that dryread cannot follow.
pub(super) fn review(call: &ReadCall, not_checked: &mut Vec<Problem>, notes: &mut Vec<Notice>) {
    notes.extend(call.late_settings.iter().map(|key| Notice::SettingTooLate { key: key.clone() }));
    for (key, value) in call.options.iter() {
        let is = |name: &str| name.eq_ignore_ascii_case(key);
        let usual = ALIASES.iter().find(|(alias, _)| is(alias)).map_or(key, |(_, usual)| usual);
        let names_it = |known: &Known| known.name.eq_ignore_ascii_case(usual);
        if call.api.is_rdd() {
            notes.push(Notice::OptionOfRdd { api: call.api, option: key.into() });
        } else if call.api == Delta && !is("versionAsOf") {
            not_checked.push(Unmodelled::Option { name: key.into() }.into());
        } else if is_of_databricks(call, key) {
            // One rule tells of all these.
        } else if is("singleVariantColumn") && call.version < V4_0 {
            notes.push(Notice::TooNew { name: key.into(), since: V4_0 });
        } else if let Some((name, neutral)) = NOT_MODELLED.iter().find(|(name, _)| is(name)) {
            not_checked.extend((value != *neutral).then(|| Unmodelled::Option { name: (*name).into() }.into()));
        } else if key.contains('.') {
            // Such an option reaches Hadoop's own configuration.
            not_checked.push(Unmodelled::Option { name: key.into() }.into());
        } else if let Some(known) =
            KNOWN.iter().filter(|own| names_it(own)).max_by_key(|own| own.apis.contains(&call.api))
        {
            if !known.apis.contains(&call.api) {
                notes.push(Notice::OptionOfOtherFormat { api: call.api, option: key.into() });
            } else if call.version < known.since {
                notes.push(Notice::TooNew { name: key.into(), since: known.since });
            } else if is("mode") && !["PERMISSIVE", "DROPMALFORMED", "FAILFAST"].contains(&&*value.to_ascii_uppercase())
            {
                notes.push(Notice::UnknownMode { value: value.into() });
            }
        } else if !super::write_options::is_one(key) {
            let names = catalogue(call).map(|known| known.name).chain(ALIASES.map(|(alias, _)| alias));
            notes.push(Notice::UnknownOption { option: key.into(), nearest: nearest_option(key, names) });
        }
    }
}

/// The name most like `typed`, if any is near enough to be what was meant.
/// Unlike [`crate::model::words::nearest`], it allows for names that are cut short or written with `_`.
pub(super) fn nearest_option<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase().replace(['_', '-'], "");
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let extends = !typed.contains('.') && typed.len() > 2 && (typed.starts_with(&name) || name.starts_with(&typed));
        strsim::normalized_damerau_levenshtein(&typed, &name).max(if extends { 0.86 } else { 0.0 })
    };
    let least = if typed.contains('.') { 0.85 } else { 0.6 };
    let scored = names.map(|name| (likeness(name), name)).filter(|(score, _)| *score >= least);
    scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, name)| name)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mode {
    Permissive,
    DropMalformed,
    FailFast,
}

const CHARSETS_OF_4: [&str; 7] = ["US-ASCII", "ISO-8859-1", "UTF-8", "UTF-16", "UTF-16BE", "UTF-16LE", "UTF-32"];
/// Names from Python and Windows that Java is known not to have.
const NOT_JAVA_CHARSETS: [&str; 8] =
    ["utf-8-sig", "utf-8-bom", "utf_8", "utf8-bom", "ansi", "latin-1", "utf-16-le", ""];

impl Load<'_> {
    pub fn option(&self, name: &str) -> Option<&str> {
        value(self.call, name)
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool, SparkError> {
        self.option(name).map_or(Ok(default), |text| {
            parse_boolean(text)
                .ok_or_else(|| SparkError::on_load(CallProblem::NotBoolean { option: name.into(), value: text.into() }))
        })
    }

    /// An unknown mode counts as PERMISSIVE.
    pub fn mode(&self) -> Mode {
        match self.option("mode").map(str::to_ascii_uppercase).as_deref() {
            Some("DROPMALFORMED") => Mode::DropMalformed,
            Some("FAILFAST") => Mode::FailFast,
            _ => Mode::Permissive,
        }
    }

    pub fn corrupt_column(&self) -> &str {
        self.option("columnNameOfCorruptRecord").unwrap_or(&self.conf.corrupt_column)
    }

    pub fn zone(&self) -> Result<Zone, SparkError> {
        self.option("timeZone").map_or(Ok(self.conf.zone), |name| {
            let unknown = || SparkError::on_load(CallProblem::UnknownZone { name: name.into() });
            Zone::parse(name).ok_or_else(|| unknown().named(self.version().new_error_name("INVALID_TIMEZONE")))
        })
    }

    /// The window compares encodings even when Spark 4 refuses this one.
    pub fn note_charset(&mut self) {
        self.out.charset = Some(self.option("encoding").and_then(Charset::named).unwrap_or_else(Charset::utf8));
    }

    pub fn charset(&self) -> Result<Option<Charset>, Stop> {
        let Some(name) = self.option("encoding") else { return Ok(None) };
        let among = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        let refusal = |problem: CallProblem| {
            let condition = self.version().new_error_name("INVALID_PARAMETER_VALUE.CHARSET");
            Err(SparkError::on_load(problem).named(condition).into())
        };
        match Charset::named(name) {
            _ if among(&NOT_JAVA_CHARSETS) => refusal(CallProblem::UnknownCharset { name: name.into() }),
            _ if !self.conf.all_charsets && !among(&CHARSETS_OF_4) => {
                refusal(CallProblem::LegacyCharset { name: name.into(), allowed: &CHARSETS_OF_4 })
            }
            None => Err(Stop::not_checked(Unmodelled::Encoding { name: name.into() })),
            charset => Ok(charset),
        }
    }

    /// The `lineSep` option.
    pub fn line_separator(&self) -> Result<Option<&str>, SparkError> {
        match self.option("lineSep") {
            Some("") => Err(SparkError::on_load(CallProblem::EmptyLineSeparator)
                .named(self.version().new_error_name("INVALID_LINE_SEPARATOR.EMPTY"))),
            separator => Ok(separator),
        }
    }

    pub fn date_formats(&self) -> Result<DateFormats, Stop> {
        let pattern = |name: &str| {
            let compile = |text: &str| {
                Pattern::compile(text)
                    .ok_or_else(|| Stop::not_checked(Unmodelled::OptionValue { name: name.into(), value: text.into() }))
            };
            self.option(name).map(compile).transpose()
        };
        // A time keeps more digits than its type says, and dryread keeps six.
        if let Some(value) = self.option("timeFormat").filter(|pattern| pattern.contains("SSSSSSS")) {
            return Err(Stop::not_checked(Unmodelled::OptionValue { name: "timeFormat".into(), value: value.into() }));
        }
        let falls_back = |name: &str| self.flag("enableDateTimeParsingFallback", self.option(name).is_none());
        Ok(DateFormats {
            date: pattern("dateFormat")?,
            time: pattern("timeFormat")?,
            timestamp: pattern("timestampFormat")?,
            timestamp_ntz: pattern("timestampNTZFormat")?,
            date_falls_back: falls_back("dateFormat")?,
            timestamp_falls_back: falls_back("timestampFormat")?,
            raises_on_old_forms: self.conf.raises_on_old_dates,
            zone: self.zone()?,
            session_zone: self.conf.zone,
        })
    }
}
