//! Writes a part as JSON.

use fastrand::Rng;

use crate::csv::spell;
use crate::folder::Part;
use crate::habit::Habit::*;
use crate::value::{Column, Value, decimal};

/// Written by hand, since `serde_json` would round long numbers and sort the keys.
pub fn text(value: &Value) -> String {
    match value {
        Value::Null => "null".into(),
        Value::Text(text) => serde_json::Value::from(text.as_str()).to_string(),
        Value::Number(digits, scale) => decimal(*digits, *scale),
        Value::Date(date) => format!("\"{date}\""),
        Value::Time(time) => format!("\"{time}\""),
        Value::Bool(flag) => flag.to_string(),
        Value::List(items) => format!("[{}]", items.iter().map(text).collect::<Vec<_>>().join(",")),
        Value::Object(fields) => {
            let fields: Vec<_> = fields.iter().map(|(key, value)| format!("\"{key}\":{}", text(value))).collect();
            format!("{{{}}}", fields.join(","))
        }
    }
}

pub fn lines(rng: &mut Rng, part: &Part, columns: &[Column]) -> Vec<String> {
    let habits = &part.habits;
    let writes_nulls = rng.bool();
    let mut lines: Vec<String> = Vec::new();
    for (at, row) in part.rows.iter().enumerate() {
        let field = |&at: &usize| match &row[at] {
            Value::Null if !writes_nulls => None,
            time @ Value::Time(_) => {
                Some(format!("\"{}\": \"{}\"", part.names[at], spell(time, columns[at].kind, part)))
            }
            value => Some(format!("\"{}\": {}", part.names[at], text(value))),
        };
        let fields: Vec<_> = part.layout.iter().filter_map(field).collect();
        let comma = if habits.has(OneArray) && at + 1 < part.rows.len() { "," } else { "" };
        let object = match habits.has(Indented) {
            true => format!("{{\n  {}\n}}", fields.join(",\n  ")),
            false => format!("{{{}}}{comma}", fields.join(", ")),
        };
        let here = at == part.telling.max(1);
        match lines.last_mut() {
            Some(last) if here && habits.has(TwoOnALine) => *last += &object,
            _ => lines.extend(object.lines().map(String::from)),
        }
        lines.extend((here && habits.has(BlankLines)).then(String::new));
    }
    if habits.has(OneArray) {
        lines.insert(0, "[".into());
        lines.push("]".into());
    }
    lines
}
