//! Whether Spark's cell and the file's say the same. `123.40` is 123.4, and `007` is not 7. Every type has its own
//! test, and nothing agrees by default.

use base64::Engine;

use super::moments;
use crate::meant::{Spelling, has_bare_exponent, is_padded_fraction};
use crate::model::DataType;
use crate::spark::values::{self, Decimal, Zone};
use crate::text::{Figures, is_printed_double};

/// The worst last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    Same,
    /// dryread cannot read the file's value by itself.
    Unknown,
    Differs,
}

impl From<bool> for Agreement {
    fn from(is_same: bool) -> Self {
        if is_same { Self::Same } else { Self::Differs }
    }
}

/// How a file holds its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holding {
    AsText,
    AsJson,
    Typed,
}

/// What the read call says about values, which the user is taken to mean.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Intent {
    pub empty: String,
    pub non_numbers: NonNumbers,
    pub has_date_pattern: bool,
    /// A schema of the user's own leaves fields out on purpose.
    pub has_schema: bool,
    pub holding: Holding,
    /// For XML: the field that takes the text of an element.
    pub value_tag: Option<String>,
    /// The zone of a time that names none.
    pub zone: Zone,
    pub session_zone: Zone,
}

/// The call's own words for what a double can hold besides numbers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NonNumbers {
    pub nan: Option<String>,
    pub infinity: Option<String>,
    pub negative_infinity: Option<String>,
}

impl NonNumbers {
    fn word_for(&self, spark: &str) -> Option<&str> {
        match spark {
            "NaN" => self.nan.as_deref(),
            "Infinity" => self.infinity.as_deref(),
            "-Infinity" => self.negative_infinity.as_deref(),
            _ => None,
        }
    }
}

impl Intent {
    #[inline]
    pub fn compare(
        &self,
        spark: Option<&str>,
        written: Option<&str>,
        kind: &DataType,
        spelling: Spelling,
    ) -> Agreement {
        if spark == written {
            return Agreement::Same;
        }
        let written = written.map(|cell| self.in_shape_of(cell, kind));
        let written = written.as_deref();
        self.by_meaning(spark.unwrap_or_default().trim(), written.unwrap_or_default().trim(), kind, spelling)
    }

    pub(super) fn in_shape_of<'a>(&self, cell: &'a str, kind: &DataType) -> std::borrow::Cow<'a, str> {
        self.value_tag.as_ref().map_or(cell.into(), |tag| super::xml::in_shape_of(cell, kind, tag, self.has_schema))
    }

    fn by_meaning(&self, spark: &str, written: &str, kind: &DataType, spelling: Spelling) -> Agreement {
        if spark == written || (written.is_empty() && spark == self.empty) {
            return Agreement::Same;
        }
        if kind.is_number() && self.non_numbers.word_for(spark) == Some(written) {
            return Agreement::Same;
        }
        if spelling == Spelling::Plain
            && kind.is_number()
            && Figures::of(spark).is_some_and(|spark| Some(spark) == Figures::of(written))
        {
            return Agreement::Same;
        }
        if *kind == DataType::Vector {
            return (crate::spark::vector_text(written).as_deref() == Some(spark)).into();
        }
        if kind.is_nested() {
            return self.inside(spark, written, kind).map_or(Agreement::Same, |mismatch| mismatch.agreement);
        }
        let mut standard = String::new();
        if !spelling.print(written, &DataType::TimestampNtz, &mut standard) || spark.is_empty() {
            return (spark.is_empty() && standard.is_empty()).into();
        }
        match kind {
            DataType::String => self.is_same_text(spark, written, spelling).into(),
            DataType::Interval(_) => (spark == written).into(),
            DataType::Variant => Agreement::Unknown,
            DataType::Boolean => spark.eq_ignore_ascii_case(written).into(),
            DataType::Date | DataType::Timestamp | DataType::TimestampNtz => {
                moments::compare(self, spark, &standard, kind)
            }
            DataType::Time => (values::loose_time(written).is_some()
                && values::loose_time(spark) == values::loose_time(written))
            .into(),
            DataType::Binary => {
                let decoded =
                    (self.holding == Holding::AsJson).then(|| base64::prelude::BASE64_STANDARD.decode(written).ok());
                (hex(decoded.flatten().as_deref().unwrap_or(written.as_bytes())) == spark).into()
            }
            DataType::Byte
            | DataType::Short
            | DataType::Int
            | DataType::Long
            | DataType::Float
            | DataType::Double
            | DataType::Decimal { .. } => {
                let may_be_code = match self.holding {
                    Holding::AsText => spelling.is_text(),
                    Holding::AsJson => spelling.is_text() && matches!(kind, DataType::Decimal { .. }),
                    Holding::Typed => false,
                };
                let is_changed_code = (may_be_code && is_code(written))
                    || (spelling == Spelling::DottedCode && is_padded_fraction(written));
                (!is_changed_code && self.is_same_number(spark, &standard, kind)).into()
            }
            DataType::Void | DataType::Vector | DataType::Array(_) | DataType::Map(..) | DataType::Struct(_) => {
                Agreement::Differs
            }
        }
    }

    fn is_same_text(&self, spark: &str, written: &str, spelling: Spelling) -> bool {
        spark == written.replace("\r\n", "\n")
            || match self.holding {
                Holding::AsText => !spelling.is_text() && same_digits(spark, written),
                // Spark 3.5 writes a JSON value anew.
                Holding::AsJson => super::nested::is_same_json(spark, written),
                Holding::Typed => hex(spark.as_bytes()) == written || same_digits(spark, written),
            }
    }

    fn is_same_number(&self, spark: &str, standard: &str, kind: &DataType) -> bool {
        // Java prints a few doubles with more digits than they need.
        let is_its_double =
            || standard.parse().is_ok_and(|value| spark.parse() == Ok(value) && is_printed_double(standard, value));
        let non_number = |text: &str| text.parse::<f64>().is_ok_and(|value| !value.is_finite());
        let is_widened_float = || standard.parse::<f32>().is_ok_and(|stored| spark.parse() == Ok(f64::from(stored)));
        same_digits(spark, standard)
            || (*kind == DataType::Double && is_its_double())
            || (non_number(spark) && non_number(standard) && !standard.contains(|c: char| c.is_ascii_digit()))
            || (self.holding == Holding::Typed && is_widened_float())
    }
}

fn is_code(text: &str) -> bool {
    let has_leading_zero = matches!(text.trim_start_matches('-').as_bytes(), [b'0', b'0'..=b'9', ..]);
    has_leading_zero || text.starts_with('+') || has_bare_exponent(text)
}

pub(super) fn same_digits(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return Figures::of(a).is_some_and(|a| Some(a) == Figures::of(b));
    }
    Decimal::parse(a).zip(Decimal::parse(b)).is_some_and(|(a, b)| a.reduced() == b.reduced())
}

fn hex(bytes: &[u8]) -> String {
    let mut hex = String::new();
    values::print_hex(bytes, &mut hex);
    hex
}
