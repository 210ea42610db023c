//! From the text of an element or attribute to a cell of a given type.

use super::Options;
use super::events::Halt;
use crate::model::DataType;
use crate::spark::values::{self, Decimal};

impl Options {
    /// `None` for a null.
    pub(super) fn cell(&self, text: &str, kind: &DataType) -> Result<Option<String>, Halt> {
        let Some(text) = self.value(text) else { return Ok(None) };
        let mut cell = String::new();
        let out = &mut cell;
        // Spark takes the sign off and reads the rest, which may be the mark for null and then counts as zero.
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let unsigned = if self.null.as_deref() == Some(unsigned) { "0" } else { unsigned };
        let is_negative = text.starts_with('-');
        let real = || values::parse_double(unsigned).or_else(|| leading_number(unsigned)).ok_or(Halt::NoNumber);
        let whole = |text: &str| values::parse_long(text).filter(|&own| values::fits(own, kind)).ok_or(Halt::Misfit);
        match *kind {
            DataType::String => out.push_str(text),
            DataType::Byte | DataType::Short => values::print_whole(whole(text)?, out),
            DataType::Int | DataType::Long => {
                values::print_whole(
                    whole(unsigned).map(|own| if is_negative { own.wrapping_neg() } else { own })?,
                    out,
                );
            }
            DataType::Double => values::print_double(if is_negative { -real()? } else { real()? }, out),
            DataType::Float => {
                let number = values::parse_float(unsigned).map_or_else(|| real().map(|own| own as f32), Ok)?;
                values::print_float(if is_negative { -number } else { number }, out);
            }
            DataType::Boolean => {
                let digit = ["0", "1"].iter().position(|digit| *digit == text).map(|digit| digit == 1);
                values::print(values::parse_boolean(text).or(digit).ok_or(Halt::Misfit)?, out);
            }
            DataType::Decimal { precision, scale } => {
                let number = Decimal::parse(&text.replace(',', ""));
                number.filter(|own| own.print_as(precision, scale, self.plain_decimals, out)).ok_or(Halt::Misfit)?;
            }
            DataType::Date | DataType::Timestamp | DataType::TimestampNtz => {
                self.dates.convert(text, kind, out).map_err(|_| Halt::Misfit)?;
            }
            _ => return Err(Halt::Misfit),
        }
        Ok(Some(cell))
    }
}

/// Java's `NumberFormat` for the US reads as far as it can: `12 kg` is 12, and `1,5` is 15.
fn leading_number(text: &str) -> Option<f64> {
    let (sign, text) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    let run =
        |text: &str, more: &str| text.find(|c: char| !c.is_ascii_digit() && !more.contains(c)).unwrap_or(text.len());
    if text.starts_with("NaN") {
        return Some(f64::NAN);
    } else if text.starts_with('∞') {
        return Some(sign * f64::INFINITY);
    }
    let mut end = run(text, ",");
    if let Some(fraction) = text[end..].strip_prefix('.') {
        end += 1 + run(fraction, "");
    }
    if let Some(power) = text[end..].strip_prefix('E') {
        let minus = usize::from(power.starts_with('-'));
        let digits = run(&power[minus..], "");
        end += if digits > 0 { 1 + minus + digits } else { 0 };
    }
    text[..end].replace(',', "").parse().ok().map(|number: f64| sign * number)
}
