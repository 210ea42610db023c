//! A variant as Spark prints it: an object or a list as JSON, and any other value as a cell of its type.

use base64::Engine;
use chrono::{DateTime, FixedOffset, NaiveDate, TimeDelta};

use super::Value;
use crate::model::MAX_RECORD_BYTES;
use crate::spark::columnar::cells::Printer;
use crate::spark::values::{self, Zone};
use crate::text::java_utf8;

/// `None` for a date beyond the calendar, and for a text that is longer than a record may be.
pub fn write(printer: &Printer, value: &Value, out: &mut String) -> Option<()> {
    match *value {
        Value::Null => {}
        Value::Boolean(flag) => values::print(flag, out),
        Value::Whole(number) => values::print_whole(number, out),
        Value::Float(number) => values::print_float(number, out),
        Value::Double(number) => values::print_double(number, out),
        Value::Decimal { unscaled, scale } => write_decimal(unscaled, scale, printer.plain_decimals, out),
        Value::Days(days) => {
            values::print_date(NaiveDate::default().checked_add_signed(TimeDelta::days(days.into()))?, out)
        }
        Value::Moment { micros, has_zone } => {
            if has_zone { printer.zone } else { Zone::UTC }.print_micros(micros, out).then_some(())?
        }
        // Spark takes them for text, which loses bytes.
        Value::Bytes(bytes) if printer.dialect.is_lenient => base64::prelude::BASE64_STANDARD.encode_string(bytes, out),
        Value::Bytes(bytes) => out.push_str(&java_utf8(bytes)),
        Value::Text(ref text) => out.push_str(text),
        Value::List(_) | Value::Object(_) => write_json(printer, value, out.len() + MAX_RECORD_BYTES, out)?,
    }
    Some(())
}

fn write_json(printer: &Printer, value: &Value, most: usize, out: &mut String) -> Option<()> {
    let mut text = String::new();
    match *value {
        Value::Null => out.push_str("null"),
        Value::List(ref items) => {
            out.push('[');
            for (index, item) in items.iter().enumerate() {
                out.extend((index > 0).then_some(','));
                write_json(printer, item, most, out)?;
            }
            out.push(']');
        }
        Value::Object(ref members) => {
            out.push('{');
            for (index, (key, member)) in members.iter().enumerate() {
                out.extend((index > 0).then_some(','));
                write_quoted(key, out);
                out.push(':');
                write_json(printer, member, most, out)?;
            }
            out.push('}');
        }
        Value::Decimal { unscaled, scale } => write_decimal(unscaled, scale, true, out),
        Value::Boolean(_) | Value::Whole(_) => write(printer, value, out)?,
        Value::Float(number) if number.is_finite() => values::print_float(number, out),
        Value::Double(number) if number.is_finite() => values::print_double(number, out),
        Value::Bytes(bytes) => write_quoted(&base64::prelude::BASE64_STANDARD.encode(bytes), out),
        Value::Moment { micros, has_zone: true } => {
            let utc = DateTime::from_timestamp_micros(micros)?.naive_utc();
            let seconds = (printer.zone.to_local(utc) - utc).num_seconds() as i32;
            write(printer, value, &mut text)?;
            values::print(FixedOffset::east_opt(seconds / 60 * 60)?, &mut text);
            write_quoted(&text, out);
        }
        _ => {
            write(printer, value, &mut text)?;
            write_quoted(&text, out);
        }
    }
    (out.len() <= most).then_some(())
}

/// Less the zeros at the end of its fraction.
fn write_decimal(mut unscaled: i128, mut scale: u8, plain: bool, out: &mut String) {
    while scale > 0 && unscaled % 10 == 0 {
        (unscaled, scale) = (unscaled / 10, scale - 1);
    }
    out.extend((unscaled < 0).then_some('-'));
    values::print_unscaled(unscaled.unsigned_abs(), scale, plain, out);
}

/// Java's writer has capitals in its escapes, and serde's has not.
fn write_quoted(text: &str, out: &mut String) {
    out.push('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => out.extend(['\\', letter]),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            '\u{8}' => out.push_str("\\b"),
            '\u{c}' => out.push_str("\\f"),
            ..' ' => values::print(format_args!("\\u{:04X}", u32::from(letter)), out),
            _ => out.push(letter),
        }
    }
    out.push('"');
}
