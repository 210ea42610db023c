use super::tokenizer::{NONE, StrayQuote, Syntax};
use crate::model::{CallProblem, MAX_COLUMNS, SparkError, Version};
use crate::spark::prediction::{Load, Stop};
use crate::spark::values::{DateFormats, Pattern};
use crate::text::Charset;

/// How bytes become records of tokens.
#[derive(Clone, Debug, Hash)]
pub struct Layout {
    pub syntax: Syntax,
    pub charset: Charset,
    pub multi_line: bool,
    pub line_separator: Option<String>,
    pub header: bool,
    pub version: Version,
}

impl Layout {
    pub fn has_usual_line_ends(&self) -> bool {
        !self.multi_line && self.line_separator.is_none()
    }
}

/// How a token becomes a value.
#[derive(Clone, Debug, Hash)]
pub struct Spelling {
    pub null: String,
    /// The words for NaN, infinity and minus infinity.
    pub non_numbers: [String; 3],
    pub dates: DateFormats,
    pub prefers_dates: bool,
    pub infers_times: bool,
    /// Whether a column of dates and timestamps becomes one of timestamps.
    pub dates_widen: bool,
    pub plain_decimals: bool,
}

/// The date patterns whose values the default timestamp parser reads too.
const WIDENING_PATTERNS: [&str; 7] = ["yyyy-MM-dd", "yyyy-M-d", "yyyy-M-dd", "yyyy-MM-d", "yyyy-MM", "yyyy-M", "yyyy"];

pub fn parse(load: &mut Load) -> Result<(Layout, Spelling), Stop> {
    let delimiter = delimiter(load.option("sep").unwrap_or(","), load.version())?;
    load.note_charset();
    let charset = load.charset()?.unwrap_or_else(Charset::utf8);
    let quote = character(load, "quote")?.unwrap_or('"');
    let escape = character(load, "escape")?.unwrap_or('\\');
    let syntax = Syntax {
        delimiter,
        quote,
        escape,
        escape_escape: match character(load, "charToEscapeQuoteEscaping")? {
            Some(given) if given != NONE => given,
            _ if quote == escape => NONE,
            _ => escape,
        },
        comment: character(load, "comment")?.filter(|&mark| mark != NONE),
        trims_start: load.flag("ignoreLeadingWhiteSpace", false)?,
        trims_end: load.flag("ignoreTrailingWhiteSpace", false)?,
        stray_quote: stray_quote(load)?,
        empty_value: load.option("emptyValue").unwrap_or_default().into(),
        max_columns: number(load, "maxColumns")?.unwrap_or(MAX_COLUMNS),
        max_characters: number(load, "maxCharsPerColumn")?,
    };
    let line_separator = load.line_separator()?.map(str::to_owned);
    if line_separator.as_ref().is_some_and(|text| text.encode_utf16().count() > 2) {
        return Err(SparkError::on_load(CallProblem::LongLineSeparator)
            .named(load.version().new_error_name("INVALID_LINE_SEPARATOR.TOO_LONG"))
            .into());
    }
    load.flag("columnPruning", true)?;
    let multi_line = load.flag("multiLine", false)?;
    let header = load.flag("header", false)?;
    load.out.drops_headers = header;

    let mut dates = load.date_formats()?;
    let prefers_dates = load.flag("preferDate", true)?;
    let date_pattern = load.option("dateFormat").unwrap_or(WIDENING_PATTERNS[0]);
    if prefers_dates {
        dates.date = Pattern::compile(date_pattern);
    }
    let word = |name, default| load.option(name).unwrap_or(default).to_owned();
    let spelling = Spelling {
        null: word("nullValue", ""),
        non_numbers: [word("nanValue", "NaN"), word("positiveInf", "Inf"), word("negativeInf", "-Inf")],
        dates_widen: dates.timestamp.is_none() && WIDENING_PATTERNS.contains(&date_pattern),
        dates,
        prefers_dates,
        infers_times: load.conf.has_times && load.behaviours().infers_times,
        plain_decimals: load.conf.plain_decimals,
    };
    Ok((Layout { syntax, charset, multi_line, line_separator, header, version: load.version() }, spelling))
}

/// The `sep` option, in which a backslash starts an escape.
pub fn delimiter(typed: &str, version: Version) -> Result<String, SparkError> {
    let mut delimiter = String::new();
    let mut letters = typed.chars();
    while let Some(letter) = letters.next() {
        delimiter.push(match (letter, if letter == '\\' { letters.next() } else { None }) {
            (_, Some('t')) => '\t',
            (_, Some('r')) => '\r',
            (_, Some('b')) => '\u{8}',
            (_, Some('f')) => '\u{c}',
            (_, Some(own @ ('"' | '\'' | '\\'))) => own,
            ('\\', _) => {
                let condition = version.new_error_name(if typed == "\\" {
                    "INVALID_DELIMITER_VALUE.SINGLE_BACKSLASH"
                } else {
                    "INVALID_DELIMITER_VALUE.UNSUPPORTED_SPECIAL_CHARACTER"
                });
                return Err(
                    SparkError::on_load(CallProblem::BadEscapeInSeparator { separator: typed.into() }).named(condition)
                );
            }
            _ => letter,
        });
    }
    if delimiter.is_empty() { Err(SparkError::on_load(CallProblem::EmptySeparator)) } else { Ok(delimiter) }
}

/// An option of one character. An empty one switches the feature off.
fn character(load: &Load, name: &str) -> Result<Option<char>, SparkError> {
    let parse = |text: &str| match text.encode_utf16().count() {
        0 | 1 => Ok(text.chars().next().unwrap_or(NONE)),
        _ => Err(SparkError::on_load(CallProblem::NotOneCharacter { option: name.into(), value: text.into() })
            .named(load.version().new_error_name("OPTION_VALUE_EXCEEDS_ONE_CHARACTER"))),
    };
    load.option(name).map(parse).transpose()
}

/// A limit; a negative one is none.
fn number(load: &Load, name: &str) -> Result<Option<usize>, SparkError> {
    let Some(text) = load.option(name) else { return Ok(None) };
    let number: i32 = text
        .parse()
        .map_err(|_| SparkError::on_load(CallProblem::NotWholeNumber { option: name.into(), value: text.into() }))?;
    Ok(number.try_into().ok())
}

fn stray_quote(load: &Load) -> Result<StrayQuote, SparkError> {
    Ok(match load.option("unescapedQuoteHandling").map(str::to_ascii_uppercase).as_deref() {
        None | Some("STOP_AT_DELIMITER") => StrayQuote::StopAtDelimiter,
        Some("STOP_AT_CLOSING_QUOTE") => StrayQuote::StopAtClosingQuote,
        Some("BACK_TO_DELIMITER") => StrayQuote::BackToDelimiter,
        Some("SKIP_VALUE") => StrayQuote::SkipValue,
        Some("RAISE_ERROR") => StrayQuote::Raise,
        Some(other) => return Err(SparkError::on_load(CallProblem::UnknownQuoteHandling { value: other.into() })),
    })
}
