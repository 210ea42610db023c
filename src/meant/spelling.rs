//! How the values of a column are written, and how each is brought into its standard form.

use super::cell::{boolean, is_infinity, is_nan, is_null_word, unmarked};
use super::dates::{Moment, Order};
use super::numbers::{Number, real};
use crate::model::DataType;
use crate::text::nested::bytes_of_hex;
use crate::text::{non_digits, trimmed};

/// One way in which all values of a column can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spelling {
    Plain,
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
    /// `1.5e-7`
    Real,
    /// The same, where `NaN` is a value and no word for null.
    RealOrNan,
    /// A stored count that needs so many more zeros to be in the unit of its column.
    Scaled(u8),
    Date(Order),
    Boolean,
    Text,
    /// Text of a delimited file in which some cells are marks: see [`unmarked`].
    MarkedText,
    /// Text such as `1.10`, whose last zero matters.
    DottedCode,
    /// Stored bytes in a column that other files store as text.
    Bytes,
}

impl Spelling {
    pub fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::MarkedText | Self::DottedCode)
    }

    /// Whether a cell of a column of type `kind` is sure to be in its standard form.
    #[inline(always)]
    pub fn is_standard(self, cell: &str, kind: &DataType) -> bool {
        match (self, cell.as_bytes()) {
            (Self::Text, _) => true,
            (Self::Plain | Self::Point, bytes @ ([b'0'..=b'9', .., b'0'..=b'9'] | [b'0'..=b'9'])) => {
                let marks = non_digits(bytes);
                let is_point = || marks.is_power_of_two() && bytes[marks.trailing_zeros() as usize] == b'.';
                bytes.len() <= 56 && (marks == 0 || is_point())
            }
            (Self::Date(_), [b'0'..=b'9', _, _, _, b'-', _, _, b'-', b'0'..=b'9', b'0'..=b'9']) => {
                matches!(kind, DataType::Date) && cell.as_bytes()[1..4].iter().all(u8::is_ascii_digit)
            }
            _ => false,
        }
    }

    /// Prints such a cell in its standard form, and answers false for null.
    #[inline(always)]
    pub fn print(self, cell: &str, kind: &DataType, out: &mut String) -> bool {
        let is_standard = self.is_standard(cell, kind);
        if is_standard {
            out.push_str(cell);
        }
        is_standard || self.respell(cell, kind, out)
    }

    fn respell(self, cell: &str, kind: &DataType, out: &mut String) -> bool {
        let text = trimmed(cell);
        let printed = match self {
            Self::Text | Self::DottedCode => None,
            Self::Scaled(zeros) => (cell != "0").then(|| out.extend([cell, &"0".repeat(zeros.into())])),
            Self::RealOrNan if is_nan(text) => {
                out.push_str("NaN");
                return true;
            }
            Self::Bytes => {
                bytes_of_hex(cell).and_then(|bytes| String::from_utf8(bytes).ok()).map(|text| out.push_str(&text))
            }
            Self::MarkedText => return unmarked(cell).map(|text| out.push_str(text)).is_some(),
            _ if text.is_empty() || is_null_word(text) => return false,
            Self::Plain | Self::Point => Number::with_point(text).map(|number| number.print(out)),
            Self::Comma => Number::with_comma(text).map(|number| number.print(out)),
            Self::Real | Self::RealOrNan => {
                let printed = real(text).map(|value| value.to_string());
                printed.as_deref().or(is_infinity(text).then_some(text)).map(|printed| out.push_str(printed))
            }
            Self::Date(order) => Moment::parse(text, order)
                .map(|moment| moment.print(matches!(kind, DataType::Timestamp | DataType::TimestampNtz), out)),
            Self::Boolean => boolean(text).map(|word| out.push_str(word)),
        };
        printed.unwrap_or_else(|| out.push_str(cell));
        true
    }
}
