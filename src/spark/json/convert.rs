//! From a JSON value to a cell of a given type.

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use chrono::{NaiveDate, TimeDelta};

use super::Options;
use crate::model::{DataType, Field};
use crate::spark::values::{self, Decimal, Miss};
use crate::text::json::{Kind, NON_NUMBERS, Value};
use crate::text::nested::Half;
use crate::text::{Charset, nested};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));

/// Beyond this many, it is quicker to look each key up than to look for each field.
pub const FEW_FIELDS: usize = 64;

pub struct Converter<'a> {
    pub options: &'a Options,
    /// The Unicode form, where the parser found it out by itself.
    pub detected: Option<Charset>,
    /// Whether a fault in the middle of a string has cost the parser its place, and so the whole document.
    pub derailed: bool,
    /// False once a part was given up, which makes the record malformed although the rest is kept.
    pub sound: bool,
}

/// An object's values, each with the position of its field, in the order of the fields.
pub fn values_by_field<'a>(object: Value<'a>, fields: &[Field]) -> Vec<(usize, Value<'a>)> {
    let placed = object.members().filter_map(|(name, value)| Some((Field::position(fields, &name)?, value)));
    let mut values: Vec<_> = placed.collect();
    values.sort_by_key(|(position, _)| *position);
    values
}

impl Converter<'_> {
    /// Prints the value of `field` in `object`, and answers false for null. A value that does not fit is null.
    pub fn field(&mut self, object: Value, field: &Field, out: &mut String) -> Result<bool, Miss> {
        let values = object.members().filter(|(name, _)| *name == field.name).map(|(_, value)| value);
        self.last_that_fits(values, &field.kind, out)
    }

    /// The same for the values of one key, which may stand twice.
    pub fn last_that_fits<'v>(
        &mut self,
        values: impl Iterator<Item = Value<'v>>,
        kind: &DataType,
        out: &mut String,
    ) -> Result<bool, Miss> {
        let start = out.len();
        let mut present = false;
        for value in values {
            let earlier = out.len();
            match self.value(value, kind, out) {
                Ok(not_null) => {
                    out.drain(start..earlier);
                    present = not_null;
                }
                Err(Miss::Malformed) => {
                    out.truncate(earlier);
                    self.sound = false;
                }
                Err(raises) => return Err(raises),
            }
        }
        Ok(present)
    }

    fn value(&mut self, value: Value, kind: &DataType, out: &mut String) -> Result<bool, Miss> {
        match (value.kind(), kind) {
            (Kind::Null, _) => return Ok(false),
            (Kind::String, DataType::String) => out.push_str(&value.text()),
            (_, DataType::String) => match self.detected.filter(|_| self.options.keeps_source) {
                None => rewrite(value, out),
                Some(charset) if charset.is_utf8() => out.push_str(value.source()),
                // In UTF-16, Spark 4 asks for the source text at byte offsets that its parser does not have.
                Some(_) if self.options.multi_line => return Err(Miss::Malformed),
                Some(_) => {}
            },
            (Kind::Array, DataType::Array(element)) => {
                nested::write_array(value.elements(), element, out, |item, out| self.value(item, element, out))?;
            }
            (Kind::Object, DataType::Struct(fields)) if fields.len() > FEW_FIELDS => {
                let values = values_by_field(value, fields);
                let mut of_each = values.chunk_by(|a, b| a.0 == b.0);
                nested::write_struct(of_each.clone().map(|own| &fields[own[0].0]), out, |field, out| {
                    self.last_that_fits(of_each.next().into_iter().flatten().map(|(_, own)| *own), &field.kind, out)
                })?;
            }
            (Kind::Object, DataType::Struct(fields)) => {
                nested::write_struct(fields, out, |field, out| self.field(value, field, out))?;
            }
            (Kind::Object, DataType::Map(key_kind, inner)) => {
                nested::write_map(value.members(), [key_kind, inner], out, |(key, item), half, out| match half {
                    Half::Key => {
                        out.push_str(&key);
                        Ok(true)
                    }
                    Half::Value => self.value(item, inner, out),
                })?;
            }
            (Kind::String, _) => self.string_as(&value.text(), kind, out)?,
            (Kind::Boolean, DataType::Boolean) => out.push_str(value.source()),
            (Kind::Whole | Kind::Real, _) => self.number_as(value, kind, out).ok_or(Miss::Malformed)?,
            _ => return Err(Miss::Malformed),
        }
        Ok(true)
    }

    fn number_as(&self, value: Value, kind: &DataType, out: &mut String) -> Option<()> {
        let whole = || value.source().parse::<i64>().ok();
        match *kind {
            DataType::Float => values::print_float(real(value.source())? as f32, out),
            DataType::Double => values::print_double(real(value.source())?, out),
            DataType::Decimal { .. } => self.decimal(value.source(), kind, out)?,
            // The parser takes 128 to 255 for an unsigned byte.
            DataType::Byte => values::print(whole().filter(|number| (-128..256).contains(number))? as i8, out),
            DataType::Timestamp => {
                self.options.dates.session_zone.print_micros(whole()?.checked_mul(1_000_000)?, out).then_some(())?
            }
            _ if kind.is_integer() => values::print_whole(whole().filter(|&number| values::fits(number, kind))?, out),
            _ => return None,
        }
        Some(())
    }

    fn decimal(&self, text: &str, kind: &DataType, out: &mut String) -> Option<()> {
        let DataType::Decimal { precision, scale } = *kind else { return None };
        Decimal::parse(text)?.print_as(precision, scale, self.options.plain_decimals, out).then_some(())
    }

    fn string_as(&mut self, text: &str, kind: &DataType, out: &mut String) -> Result<(), Miss> {
        let dates = &self.options.dates;
        match kind {
            DataType::Binary => {
                // With one character left over, the decoder takes the closing quote for the next.
                self.derailed |=
                    text.len() % 4 == 1 && text.chars().all(|c| c.is_ascii_alphanumeric() || "+/".contains(c));
                BASE64.decode(text).ok().map(|bytes| values::print_hex(&bytes, out))
            }
            DataType::Float | DataType::Double if self.options.leniency.non_numbers && NON_NUMBERS.contains(&text) => {
                real(text).map(|number| values::print_double(number, out))
            }
            DataType::Decimal { .. } => self.decimal(&text.replace(',', ""), kind, out),
            DataType::Date | DataType::Time | DataType::Timestamp | DataType::TimestampNtz if !text.is_empty() => {
                let Err(miss) = dates.convert(text, kind, out) else { return Ok(()) };
                // Spark 1.5 wrote dates as days since 1970, and that is still read.
                let days = text.parse::<i32>().ok().filter(|_| *kind == DataType::Date && dates.date_falls_back);
                let date = days.and_then(|days| NaiveDate::default().checked_add_signed(TimeDelta::days(days.into())));
                return date.map(|date| values::print_date(date, out)).ok_or(miss);
            }
            _ => None,
        }
        .ok_or(Miss::Malformed)
    }
}

fn real(text: &str) -> Option<f64> {
    // A whole number goes through an integer, which has no minus zero.
    if text == "-0" { Some(0.0) } else { text.parse().ok() }
}

/// A value as Spark's JSON writer spells it.
fn rewrite(value: Value, out: &mut String) {
    let separate = |index: usize, out: &mut String| out.push_str(if index > 0 { "," } else { "" });
    match (value.kind(), real(value.source())) {
        (Kind::String, _) => quote(&value.text(), out),
        (Kind::Array, _) => {
            out.push('[');
            for (index, element) in value.elements().enumerate() {
                separate(index, out);
                rewrite(element, out);
            }
            out.push(']');
        }
        (Kind::Object, _) => {
            out.push('{');
            for (index, (key, member)) in value.members().enumerate() {
                separate(index, out);
                quote(&key, out);
                out.push(':');
                rewrite(member, out);
            }
            out.push('}');
        }
        (Kind::Real, Some(number)) => {
            let mark = if number.is_finite() { "" } else { "\"" };
            out.push_str(mark);
            values::print_double(number, out);
            out.push_str(mark);
        }
        _ => match value.source().parse::<i128>() {
            Ok(number) => values::print(number, out),
            Err(_) => out.push_str(value.source()),
        },
    }
}

fn quote(text: &str, out: &mut String) {
    out.push('"');
    for c in text.chars() {
        match "\"\\\n\t\r\u{8}\u{c}".find(c) {
            Some(index) => out.extend(['\\', char::from(b"\"\\ntrbf"[index])]),
            None if c < ' ' || c.len_utf16() > 1 => {
                c.encode_utf16(&mut [0; 2]).iter().for_each(|unit| values::print(format_args!("\\u{unit:04X}"), out));
            }
            None => out.push(c),
        }
    }
    out.push('"');
}
