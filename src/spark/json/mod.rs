//! Spark's JSON reader.

mod array;
mod convert;
mod documents;
pub mod embedded;
mod fit;
mod infer;
mod rows;

pub(super) use infer::{count_fields, infer, settle_fields};
pub(super) use rows::format;

use super::JsonTerms;
use super::prediction::{Load, Stop};
use super::values::DateFormats;
use crate::model::{CallProblem, SparkError};
use crate::text::Charset;
use crate::text::json::Leniency;

#[derive(Clone, Debug, Hash)]
struct Options {
    leniency: Leniency,
    /// With none, the Unicode form is detected.
    charset: Option<Charset>,
    multi_line: bool,
    line_separator: Option<Vec<u8>>,
    dates: DateFormats,
    /// Spark 4 keeps the source text of a value that it reads into a string column; 3.5 writes it anew.
    keeps_source: bool,
    plain_decimals: bool,
}

impl Options {
    fn has_usual_line_ends(&self) -> bool {
        !self.multi_line && self.line_separator.is_none()
    }

    fn parse(load: &mut Load) -> Result<Self, Stop> {
        load.note_charset();
        let charset = load.charset()?;
        let multi_line = load.flag("multiLine", false)?;
        let separator = load.line_separator()?;
        if let Some(charset) = charset.filter(|charset| !multi_line && !charset.is_utf8()) {
            let name = charset.name();
            if ["UTF-16", "UTF-32"].contains(&name) {
                return Err(SparkError::on_load(CallProblem::JsonCharsetNeedsMultiLine { name }).into());
            } else if separator.is_none() {
                return Err(SparkError::on_load(CallProblem::JsonCharsetNeedsLineSeparator { name }).into());
            }
        }
        Ok(Self {
            leniency: Leniency {
                comments: load.flag("allowComments", false)?,
                bare_keys: load.flag("allowUnquotedFieldNames", false)?,
                single_quotes: load.flag("allowSingleQuotes", true)?,
                leading_zeros: load.flag("allowNumericLeadingZeros", false)?,
                non_numbers: load.flag("allowNonNumericNumbers", true)?,
                any_escape: load.flag("allowBackslashEscapingAnyCharacter", false)?,
                raw_controls: load.flag("allowUnquotedControlChars", false)?,
            },
            charset,
            multi_line,
            line_separator: separator.map(|text| charset.unwrap_or_else(Charset::utf8).encode(text)),
            dates: load.date_formats()?,
            keeps_source: load.behaviours().json_keeps_source_text,
            plain_decimals: load.conf.plain_decimals,
        })
    }
}

/// `None` unless the call takes strict JSON in UTF-8 as it is, and each string for a string.
pub(super) fn terms(load: &mut Load) -> Option<JsonTerms> {
    let looks_into_strings = load.option(embedded::OPTION).is_some()
        || ["prefersDecimal", "inferTimestamp"].iter().any(|name| load.flag(name, false) != Ok(false));
    let options = (!looks_into_strings).then(|| Options::parse(load).ok())??;
    let is_plain = options.line_separator.is_none() && options.charset.is_none_or(Charset::is_utf8);
    is_plain.then_some(JsonTerms { multi_line: options.multi_line })
}
