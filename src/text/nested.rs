//! The exact form in which a cell holds an array, struct or map.
//!
//! Spark prints `["a, b"]` and `["a", "b"]` alike, so its spelling can be shown and cannot be compared or copied. The
//! exact form is JSON: a struct is an object without its null fields, a map is an array of pairs, and any other value
//! is a string that holds the text of a cell of its type.

use std::borrow::Cow;

use super::json::{Kind, Leniency, Tape, Value, quoted};
use crate::model::{DataType, Field};

/// `write` appends a value as a cell would hold it, and answers false for null.
pub fn write_array<T, E>(
    items: impl IntoIterator<Item = T>,
    element: &DataType,
    out: &mut String,
    mut write: impl FnMut(T, &mut String) -> Result<bool, E>,
) -> Result<(), E> {
    write_list(items, out, |item, out| write_part(element, out, |out| write(item, out)))
}

pub fn write_map<T: Clone, E>(
    pairs: impl IntoIterator<Item = T>,
    kinds: [&DataType; 2],
    out: &mut String,
    mut write: impl FnMut(T, Half, &mut String) -> Result<bool, E>,
) -> Result<(), E> {
    write_list(pairs, out, |pair, out| {
        let halves = [Half::Key, Half::Value].into_iter().zip(kinds);
        write_list(halves, out, |(half, kind), out| write_part(kind, out, |out| write(pair.clone(), half, out)))?;
        Ok(true)
    })
}

/// Of one entry of a map.
#[derive(Clone, Copy)]
pub enum Half {
    Key,
    Value,
}

pub fn write_struct<'a, E>(
    fields: impl IntoIterator<Item = &'a Field>,
    out: &mut String,
    mut write: impl FnMut(&Field, &mut String) -> Result<bool, E>,
) -> Result<(), E> {
    out.push('{');
    let first = out.len();
    for field in fields {
        let start = out.len();
        out.push_str(if start > first { "," } else { "" });
        out.push_str(&field.name);
        quote_from(start + usize::from(start > first), out);
        out.push(':');
        if !write_part(&field.kind, out, |out| write(field, out))? {
            out.truncate(start);
        }
    }
    out.push('}');
    Ok(())
}

fn write_list<T, E>(
    items: impl IntoIterator<Item = T>,
    out: &mut String,
    mut write: impl FnMut(T, &mut String) -> Result<bool, E>,
) -> Result<(), E> {
    out.push('[');
    for (index, item) in items.into_iter().enumerate() {
        out.push_str(if index > 0 { "," } else { "" });
        if !write(item, out)? {
            out.push_str("null");
        }
    }
    out.push(']');
    Ok(())
}

fn write_part<E>(
    kind: &DataType,
    out: &mut String,
    write: impl FnOnce(&mut String) -> Result<bool, E>,
) -> Result<bool, E> {
    let start = out.len();
    let is_present = write(out)?;
    if is_present && !kind.is_nested() {
        quote_from(start, out);
    }
    Ok(is_present)
}

/// Makes a JSON string of the end of `out`.
fn quote_from(start: usize, out: &mut String) {
    if out.as_bytes()[start..].iter().any(|byte| matches!(byte, ..b' ' | b'"' | b'\\')) {
        let text = quoted(&out[start..]);
        out.replace_range(start.., &text);
    } else {
        out.insert(start, '"');
        out.push('"');
    }
}

/// The value of a nested cell; `None` if the text is not in the exact form.
pub fn parse<'a>(exact: &'a str, tape: &'a mut Tape) -> Option<Value<'a>> {
    tape.parse(exact, Leniency::default()).ok().flatten()
}

/// `None` for a null.
pub fn present(value: Value) -> Option<Value> {
    Some(value).filter(|value| value.kind() != Kind::Null)
}

/// The value of each of `fields` in a struct. Files may have fewer fields than the column, or another order.
pub fn fields_of<'a>(value: Value<'a>, fields: &[Field]) -> Vec<Option<Value<'a>>> {
    let mut values = vec![None; fields.len()];
    let mut expected = 0;
    for (name, member) in value.members() {
        let mut positions = (expected..fields.len()).chain(0..expected);
        let twin = || fields.iter().position(|field| field.name.to_lowercase() == name.to_lowercase());
        if let Some(position) = positions.find(|&position| fields[position].name == name).or_else(twin) {
            values[position] = present(member);
            expected = position + 1;
        }
    }
    values
}

/// The key and the value of each entry of a map.
pub fn pairs_of(map: Value) -> impl Iterator<Item = [Option<Value>; 2]> {
    map.elements().map(|pair| {
        let mut halves = pair.elements().map(present);
        [halves.next().flatten(), halves.next().flatten()]
    })
}

/// A cell as Spark prints it: `{1, [a, null]}`.
pub fn shown<'a>(cell: &'a str, kind: &DataType) -> Cow<'a, str> {
    let mut tape = Tape::default();
    let Some(value) = kind.is_nested().then(|| parse(cell, &mut tape)).flatten() else { return cell.into() };
    let mut out = String::new();
    show(Some(value), kind, &mut out);
    out.into()
}

fn show(value: Option<Value>, kind: &DataType, out: &mut String) {
    let Some(value) = value else { return out.push_str("null") };
    let separator = |index: usize| if index > 0 { ", " } else { "" };
    match kind {
        DataType::Array(element) => {
            out.push('[');
            for (index, item) in value.elements().enumerate() {
                out.push_str(separator(index));
                show(present(item), element, out);
            }
            out.push(']');
        }
        DataType::Struct(fields) => {
            out.push('{');
            for (index, (member, field)) in fields_of(value, fields).into_iter().zip(fields).enumerate() {
                out.push_str(separator(index));
                show(member, &field.kind, out);
            }
            out.push('}');
        }
        DataType::Map(key_kind, value_kind) => {
            out.push('{');
            for (index, [key, value]) in pairs_of(value).enumerate() {
                out.push_str(separator(index));
                show(key, key_kind, out);
                out.push_str(" -> ");
                show(value, value_kind, out);
            }
            out.push('}');
        }
        // Inside a nested value, Spark takes bytes for text.
        DataType::Binary => out.push_str(&super::java_utf8(&bytes_of_hex(&value.text()).unwrap_or_default())),
        _ => value.push_text(out),
    }
}

/// A cell of any type as plain JSON, with the names of its fields. Numbers keep all their digits.
pub fn as_json(cell: &str, kind: &DataType) -> String {
    let mut tape = Tape::default();
    match kind.is_nested().then(|| parse(cell, &mut tape)).flatten() {
        Some(value) => value_as_json(Some(value), kind),
        None if *kind == DataType::Boolean || (kind.is_number() && cell.ends_with(|c: char| c.is_ascii_digit())) => {
            cell.into()
        }
        None => quoted(cell),
    }
}

fn value_as_json(value: Option<Value>, kind: &DataType) -> String {
    let Some(value) = value else { return "null".into() };
    let object = |members: Vec<String>| format!("{{{}}}", members.join(", "));
    match kind {
        DataType::Array(element) => {
            format!(
                "[{}]",
                value.elements().map(|item| value_as_json(present(item), element)).collect::<Vec<_>>().join(", ")
            )
        }
        DataType::Struct(fields) => {
            let member = |(member, field): (Option<Value>, &Field)| {
                format!("{}: {}", quoted(&field.name), value_as_json(member, &field.kind))
            };
            object(fields_of(value, fields).into_iter().zip(fields).map(member).collect())
        }
        DataType::Map(key_kind, value_kind) => {
            let key_of = |key: Option<Value>| {
                quoted(&key.map(|key| shown(&key.text(), key_kind).into_owned()).unwrap_or_default())
            };
            object(
                pairs_of(value)
                    .map(|[key, value]| format!("{}: {}", key_of(key), value_as_json(value, value_kind)))
                    .collect(),
            )
        }
        _ => as_json(&value.text(), kind),
    }
}

/// The bytes of a binary cell.
pub fn bytes_of_hex(hex: &str) -> Option<Vec<u8>> {
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok()).collect()
}
