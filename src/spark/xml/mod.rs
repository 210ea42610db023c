//! Spark's XML reader.

mod convert;
mod cutter;
mod events;
mod infer;
mod records;
mod rows;
mod scalars;

pub(super) use infer::infer;
pub(super) use rows::format;

use super::prediction::{Load, Stop};
use super::values::{DateFormats, Pattern};
use crate::model::{CallProblem, SparkError, Unmodelled};
use crate::text::Charset;
use crate::text::xml::{Tag, local_name};

#[derive(Clone, Debug, Hash)]
struct Options {
    row_tag: String,
    /// `None` where attributes are left out.
    attribute_prefix: Option<String>,
    value_tag: String,
    null: Option<String>,
    trims: bool,
    ignores_namespace: bool,
    case_sensitive: bool,
    /// The older parser cuts the text of each row out first, and decodes the file as the call says.
    cuts_rows_in: Option<Charset>,
    dates: DateFormats,
    prefers_dates: bool,
    plain_decimals: bool,
}

impl Options {
    fn parse(load: &mut Load) -> Result<Self, Stop> {
        let missing = || SparkError::on_load(CallProblem::NoRowTag).named("XML_ROW_TAG_MISSING");
        let row_tag = trim(load.option("rowTag").ok_or_else(missing)?);
        let prefix = load.option("attributePrefix").unwrap_or("_");
        let value_tag = load.option("valueTag").unwrap_or("_VALUE");
        if row_tag.is_empty() || row_tag.starts_with('<') || row_tag.ends_with('>') {
            return Err(Stop::raises(CallProblem::BadRowTag));
        } else if value_tag.is_empty() || value_tag == prefix {
            return Err(Stop::raises(CallProblem::BadValueTag));
        }
        let unmodelled = |name: &str, value: &str| {
            Err(Stop::not_checked(Unmodelled::OptionValue { name: name.into(), value: value.into() }))
        };
        if !load.flag("multiLine", true)? {
            return unmodelled("multiLine", "false");
        } else if load.out.tolerance.ignores_corrupt {
            return unmodelled("ignoreCorruptFiles", "true");
        } else if load.conf.has_times {
            return unmodelled("spark.sql.timeType.enabled", "true");
        } else if load.conf.raises_on_old_dates {
            return unmodelled("spark.sql.legacy.timeParserPolicy", "EXCEPTION");
        }
        let name = load.option("encoding").unwrap_or("UTF-8");
        let charset =
            Charset::named(name).ok_or_else(|| Stop::not_checked(Unmodelled::Encoding { name: name.into() }))?;
        let prefers_dates = load.flag("preferDate", true)?;
        let mut dates = DateFormats { date_falls_back: false, timestamp_falls_back: false, ..load.date_formats()? };
        dates.date = dates.date.or_else(|| Pattern::compile("yyyy-MM-dd").filter(|_| prefers_dates));
        Ok(Self {
            row_tag: row_tag.into(),
            attribute_prefix: (!load.flag("excludeAttribute", false)?).then(|| prefix.into()),
            value_tag: value_tag.into(),
            null: load.option("nullValue").map(Into::into),
            trims: load.flag("ignoreSurroundingSpaces", true)?,
            ignores_namespace: load.flag("ignoreNamespace", false)?,
            case_sensitive: load.conf.case_sensitive,
            cuts_rows_in: load.conf.cuts_xml_rows.then_some(charset),
            dates,
            prefers_dates,
            plain_decimals: load.conf.plain_decimals,
        })
    }

    fn name<'a>(&self, written: &'a str) -> &'a str {
        if self.ignores_namespace { local_name(written) } else { written }
    }

    fn key(&self, name: &str) -> String {
        if self.case_sensitive { name.into() } else { name.to_lowercase() }
    }

    fn trimmed<'a>(&self, text: &'a str) -> &'a str {
        if self.trims { trim(text) } else { text }
    }

    /// `None` for the mark for null.
    fn value<'a>(&self, text: &'a str) -> Option<&'a str> {
        Some(self.trimmed(text)).filter(|value| self.null.as_deref() != Some(value))
    }

    /// By the names of their fields. Of two with one name, the last counts.
    fn attributes<'a>(&self, tag: &'a Tag) -> std::collections::BTreeMap<String, Option<&'a str>> {
        let all = self.attribute_prefix.iter().flat_map(|prefix| tag.attributes.iter().map(move |own| (prefix, own)));
        all.map(|(prefix, (name, text))| (format!("{prefix}{}", self.name(name)), self.value(text))).collect()
    }
}

/// Java's `trim`.
fn trim(text: &str) -> &str {
    text.trim_matches(|c| c <= ' ')
}

/// Spark looks at its options before it finds that there are no files.
pub(super) fn check_options(load: &mut Load) -> Result<(), Stop> {
    Options::parse(load).map(drop)
}
