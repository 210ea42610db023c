//! Compares a printed table with the truth, by value.

use std::collections::HashMap;

use serde_json::Value as Json;

use crate::folder::{Cell, Truth};
use crate::json;
use crate::value::{Value, decimal};

#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    /// May keep a cell as the file spells it, outer spaces and an empty column too.
    Spark,
    Meant,
}

/// Sign, digits and exponent, the same for every way to print one number.
fn exact(text: &str) -> Option<(bool, String, i32)> {
    let (mantissa, exponent) = text.split_once('E').unwrap_or((text, "0"));
    let unsigned = mantissa.strip_prefix('-').unwrap_or(mantissa);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let digits = format!("{whole}{fraction}");
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let exponent = exponent.parse::<i32>().ok()? + whole.len() as i32 - digits.trim_end_matches('0').len() as i32;
    Some(match digits.trim_matches('0') {
        "" => (false, String::new(), 0),
        digits => (mantissa.starts_with('-'), digits.into(), exponent),
    })
}

/// The names and types within `struct<...>`.
fn fields(list: &str) -> Vec<(&str, &str)> {
    let mut depth = 0;
    let between_fields = |c| {
        depth += i32::from(matches!(c, '<' | '(')) - i32::from(matches!(c, '>' | ')'));
        c == ',' && depth == 0
    };
    list.split(between_fields).filter_map(|field| field.split_once(':')).collect()
}

/// What follows `value` at the start of `text`. A cast to string quotes nothing, so only the truth can say where a
/// nested value ends.
fn after<'a>(value: &Value, data_type: &str, text: &'a str) -> Option<&'a str> {
    let within = |prefix| data_type.strip_prefix(prefix)?.strip_suffix('>');
    let separated = |at, text: &'a str| if at == 0 { Some(text) } else { text.strip_prefix(", ") };
    match value {
        Value::Null => text.strip_prefix("null"),
        Value::Text(value) => text.strip_prefix(value.as_str()),
        Value::Bool(flag) => text.strip_prefix(&flag.to_string()),
        Value::Time(time) => text.strip_prefix(&time.to_string()),
        Value::Date(date) => text.strip_prefix(&date.to_string()).map(|rest| rest.trim_start_matches(" 00:00:00")),
        Value::Number(digits, scale) => {
            let (number, rest) = text.split_at(text.find([',', ']', '}']).unwrap_or(text.len()));
            (exact(number) == exact(&decimal(*digits, *scale))).then_some(rest)
        }
        _ if data_type == "string" => {
            let mut stream = serde_json::Deserializer::from_str(text).into_iter::<Json>();
            let same = stream.next()?.ok()? == serde_json::from_str::<Json>(&json::text(value)).unwrap();
            same.then(|| &text[stream.byte_offset()..])
        }
        Value::List(items) => {
            let item_type = within("array<")?;
            let mut rest = text.strip_prefix('[')?;
            for (at, item) in items.iter().enumerate() {
                rest = after(item, item_type, separated(at, rest)?)?;
            }
            rest.strip_prefix(']')
        }
        Value::Object(members) => {
            let fields = fields(within("struct<")?);
            let mut rest = text.strip_prefix('{')?;
            let mut values = vec![&Value::Null; fields.len()];
            for (key, value) in members {
                let same = fields.iter().position(|(name, _)| name == key);
                values[same.or_else(|| fields.iter().position(|(name, _)| name.eq_ignore_ascii_case(key)))?] = value;
            }
            for (at, (value, (_, field_type))) in values.into_iter().zip(fields).enumerate() {
                rest = after(value, field_type, separated(at, rest)?)?;
            }
            rest.strip_prefix('}')
        }
    }
}

fn holds(cell: &Cell, data_type: &str, shown: &str, reader: Reader) -> bool {
    let shown = if reader == Reader::Spark { shown.trim() } else { shown };
    // As a number, 20240131 is still what the file says. `1.250` for 1250 is not.
    let as_spelled = data_type == "string" || matches!(cell.value, Value::Date(_)) && exact(shown).is_some();
    let kept = as_spelled && !shown.is_empty() && (shown == cell.spelled || shown == format!("{}.0", cell.spelled));
    match &cell.value {
        _ if kept && reader == Reader::Spark => true,
        Value::Null => shown.is_empty(),
        value => after(value, data_type, shown) == Some(""),
    }
}

pub fn list(value: &Json) -> &[Json] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Json) -> &str {
    value.as_str().unwrap_or_default()
}

/// The first difference between the truth and what `predict` or `table` printed.
pub fn compare(truth: &Truth, table: &Json, reader: Reader) -> Result<(), String> {
    if !table["error"].is_null() {
        return Err(format!("fails: {}", table["error"]["message"]));
    }
    let columns = list(&table["columns"]);
    let rows = list(&table["rows"]);
    let names: Vec<_> = columns.iter().map(|column| text(&column["name"])).collect();
    let place = |(at, wanted): (usize, &String)| match reader {
        _ if !truth.named => (at < names.len()).then_some(at),
        Reader::Spark => names.iter().position(|name| name.trim().eq_ignore_ascii_case(wanted)),
        Reader::Meant => names.iter().position(|name| name.eq_ignore_ascii_case(wanted)),
    };
    let places: Option<Vec<_>> = truth.names.iter().enumerate().map(place).collect();
    let harmless = |at: usize| reader == Reader::Spark && rows.iter().all(|row| text(&row[at]).trim().is_empty());
    let places = places
        .filter(|places| (0..names.len()).all(|at| places.contains(&at) || harmless(at)))
        .ok_or_else(|| format!("columns {names:?} for {:?}", truth.names))?;
    let mut unseen: HashMap<_, _> = truth.rows.iter().map(|row| (row[truth.key].spelled.as_str(), row)).collect();
    for row in rows {
        let key = text(&row[places[truth.key]]).trim();
        let cells = unseen.remove(key.trim_end_matches(".0")).ok_or_else(|| format!("a row is added: {row}"))?;
        for (cell, &at) in cells.iter().zip(&places) {
            let data_type = text(&columns[at]["type"]);
            if !holds(cell, data_type, text(&row[at]), reader) {
                return Err(format!(
                    "row {key}, {}: {} for {} as {data_type}",
                    names[at],
                    row[at],
                    json::text(&cell.value)
                ));
            }
        }
    }
    unseen.keys().min().map_or(Ok(()), |key| Err(format!("{} rows are lost, such as {key}", unseen.len())))
}
