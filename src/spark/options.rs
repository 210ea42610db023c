//! The read options that Spark has, which of them are modelled, and the readers' common way to parse them.

use std::borrow::Cow;

use super::Notice;
use super::prediction::{Load, Stop};
use super::values::{DateFormats, Pattern, Zone, parse_boolean};
use crate::model::Api::{Avro, BinaryFile, Csv, Delta, Json, Orc, Parquet, Text, Xml};
use crate::model::Version::{self, V3_5, V4_0, V4_2, V4_3};
use crate::model::{Api, CallProblem, NullMark, Problem, ReadCall, SparkError, Unmodelled};
use crate::text::Charset;

/// A modelled option.
pub struct Known {
    pub name: &'static str,
    /// As the user would type it; empty where there is none.
    pub default: &'static str,
    pub help: &'static str,
    apis: &'static [Api],
    /// Older versions ignore it.
    since: Version,
}

const ALL: &[Api] = &[Csv, Json, Text, Parquet, Orc, Avro, Xml, BinaryFile];
const TYPED: &[Api] = &[Csv, Json];
const PARSED: &[Api] = &[Csv, Json, Xml];

const fn known(name: &'static str, default: &'static str, apis: &'static [Api], help: &'static str) -> Known {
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
    known("header", "false", &[Csv], "Take the names from one file's first line, and drop the first line of every file"),
    known("inferSchema", "false", &[Csv], "Read everything once more to choose a type for each column"),
    known("rowTag", "", &[Xml], "The name of the element that is one row"),
    known("inferSchema", "true", &[Xml], "When false, every value is a string"),
    known("sep", ",", &[Csv], "What stands between cells; \\t is a tab"),
    known("encoding", "UTF-8", PARSED, "One charset for all files"),
    known("multiLine", "false", TYPED, "Let a record span lines; files are then not split"),
    known("quote", "\"", &[Csv], "What encloses a cell that holds the separator"),
    known("escape", "\\", &[Csv], "What stands before a quote inside quotes; spreadsheets use \""),
    known("mode", "PERMISSIVE", PARSED, "For a row that does not fit: PERMISSIVE, DROPMALFORMED or FAILFAST"),
    known("mergeSchema", "false", &[Parquet, Orc], "Take the columns of all files, not of one"),
    known("wholetext", "false", &[Text], "One row for each file"),
    known("recursiveFileLookup", "false", ALL, "Read sub-folders too, with no key=value columns"),
    known("pathGlobFilter", "", ALL, "Read only files whose name matches, such as *.csv"),
    known("nullValue", "", &[Csv, Xml], "The text that stands for null"),
    known("comment", "", &[Csv], "Drop lines that start with this character"),
    known("ignoreLeadingWhiteSpace", "false", &[Csv], "Trim the start of each cell"),
    known("ignoreTrailingWhiteSpace", "false", &[Csv], "Trim the end of each cell"),
    known("enforceSchema", "true", &[Csv], "When false, fail on a file whose header differs"),
    known("dateFormat", "", PARSED, "A pattern such as dd/MM/yyyy"),
    known("timestampFormat", "", PARSED, "A pattern such as dd/MM/yyyy HH:mm"),
    known("timestampNTZFormat", "", PARSED, "The pattern for timestamp_ntz columns"),
    known("timeFormat", "", TYPED, "The pattern for time columns").since(V4_2),
    known("timeZone", "", ALL, "The time zone for timestamps that have no zone"),
    known("preferDate", "true", &[Csv, Xml], "Infer dates rather than timestamps"),
    known("enableDateTimeParsingFallback", "", TYPED, "Try the rules of CAST where a date misses its pattern"),
    known("lineSep", "", &[Csv, Json, Text], "The only line end; otherwise LF, CRLF and CR all count"),
    known("emptyValue", "", &[Csv], "What a quoted empty cell becomes"),
    known("nanValue", "NaN", &[Csv], "The text that stands for NaN"),
    known("positiveInf", "Inf", &[Csv], "The text that stands for infinity"),
    known("negativeInf", "-Inf", &[Csv], "The text that stands for minus infinity"),
    known("unescapedQuoteHandling", "STOP_AT_DELIMITER", &[Csv], "What a stray quote inside quotes does"),
    known("charToEscapeQuoteEscaping", "", &[Csv], "What stands before a literal escape character"),
    known("maxColumns", "20480", &[Csv], "Fail on a row with more cells"),
    known("maxCharsPerColumn", "-1", &[Csv], "Fail on a longer cell"),
    known("columnPruning", "", &[Csv], "Tokenise only the columns that a query needs"),
    known("columnNameOfCorruptRecord", "_corrupt_record", PARSED, "The column that keeps a bad record's text"),
    known("primitivesAsString", "false", &[Json], "Infer every number and boolean as string"),
    known("prefersDecimal", "false", &[Json, Xml], "Infer fractions as decimal rather than double"),
    known("inferTimestamp", "false", &[Json], "Infer timestamps from strings"),
    known("dropFieldIfAllNull", "false", &[Json], "Leave out columns that hold only nulls"),
    known("allowComments", "false", &[Json], "Accept // and /* */ comments"),
    known("allowUnquotedFieldNames", "false", &[Json], "Accept keys with no quotes"),
    known("allowSingleQuotes", "true", &[Json], "Accept strings in single quotes"),
    known("allowNumericLeadingZeros", "false", &[Json], "Accept numbers such as 007"),
    known("allowNonNumericNumbers", "true", &[Json], "Accept NaN and Infinity"),
    known("allowBackslashEscapingAnyCharacter", "false", &[Json], "Accept any character after a backslash"),
    known("allowUnquotedControlChars", "false", &[Json], "Accept raw tabs and line breaks in strings"),
    known("attributePrefix", "_", &[Xml], "What the field of an attribute starts with"),
    known("valueTag", "_VALUE", &[Xml], "The field for the text of an element that has attributes or children"),
    known("excludeAttribute", "false", &[Xml], "Leave out all attributes"),
    known("ignoreSurroundingSpaces", "true", &[Xml], "Trim each value"),
    known("ignoreNamespace", "false", &[Xml], "Drop the prefixes of names, such as x: in x:id"),
    known("multiLine", "true", &[Xml], "When false, each line is a document; that is not checked"),
    known("basePath", "", ALL, "The folder from which key=value columns are counted"),
    known("modifiedAfter", "", ALL, "Read only files changed after this time"),
    known("modifiedBefore", "", ALL, "Read only files changed before this time"),
    known("ignoreCorruptFiles", "false", ALL, "Drop the rest of a file that cannot be read"),
    known("ignoreMissingFiles", "false", ALL, "Drop a file that vanishes after the listing"),
    known("datetimeRebaseMode", "", &[Parquet, Avro], "For dates before 1582: CORRECTED, LEGACY or EXCEPTION"),
    known("int96RebaseMode", "", &[Parquet], "The same for timestamps that are stored as INT96"),
    known("versionAsOf", "", &[Delta], "Read this version of the table, and not the last"),
    known("avroSchema", "", &[Avro], "An Avro schema in JSON, under which all files are read"),
    known("positionalFieldMatching", "false", &[Avro], "Match fields by their place, not by their name"),
    known("ignoreExtension", "true", &[Avro], "When false, read only names that end with .avro"),
    known("enableStableIdentifiersForUnionType", "false", &[Avro], "Name the members of a union after their types"),
    known("stableIdentifierPrefixForUnionType", "member_", &[Avro], "What those names start with"),
    known("recursiveFieldMaxDepth", "-1", &[Avro], "Where to cut a type that holds itself"),
    known("explodeEmbeddedArray", "", &[Json], "The key of an array whose elements become the rows").since(V4_3),
    known("ignoredPathSegmentRegex", "^[._]", ALL, "The names that count as hidden").since(V4_3),
    known("ignoreInvalidPartitionPaths", "false", ALL, "Accept plain folders beside key=value ones").since(V4_0),
    known("archivePathFilter", "", &[Csv, Json, Text], "Read only the archive entries that match").since(V4_3),
    known("wholeFile", "true", &[BinaryFile], "When false, one row for each entry of an archive").since(V4_3),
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
