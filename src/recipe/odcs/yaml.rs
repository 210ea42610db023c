//! YAML that every reader takes alike. The crate leaves `no` and `12:30` bare, and PyYAML reads those as false and 750.

use serde_norway::Value;

/// What YAML 1.1 reads as something else than text, in any letter case.
const SPECIAL_WORDS: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];

pub fn lines_of(value: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    match value {
        Value::Mapping(members) if !members.is_empty() => {
            for (key, member) in members {
                let key = scalar(key);
                let inner = lines_of(member);
                match member {
                    Value::String(text) if is_block(text) => {
                        lines.push(format!("{key}: |"));
                        lines.extend(text.lines().map(indented));
                    }
                    _ if is_filled_collection(member) => {
                        lines.push(format!("{key}:"));
                        lines.extend(inner.iter().map(|line| indented(line)));
                    }
                    _ => lines.push(format!("{key}: {}", scalar(member))),
                }
            }
        }
        Value::Sequence(items) if !items.is_empty() => {
            for item in items.iter().map(lines_of) {
                lines.extend(item.first().map(|first| format!("- {first}")));
                lines.extend(item.iter().skip(1).map(|line| indented(line)));
            }
        }
        _ => lines.push(scalar(value)),
    }
    lines
}

fn indented(line: &str) -> String {
    if line.is_empty() { String::new() } else { format!("  {line}") }
}

fn is_filled_collection(value: &Value) -> bool {
    value.as_mapping().is_some_and(|members| !members.is_empty())
        || value.as_sequence().is_some_and(|items| !items.is_empty())
}

/// Whether lines can stand as they are, below a `|`.
fn is_block(text: &str) -> bool {
    let is_plain_line = |line: &str| !line.contains(needs_escape);
    text.starts_with(char::is_alphabetic)
        && text.ends_with('\n')
        && !text.ends_with("\n\n")
        && text.split('\n').all(is_plain_line)
}

fn needs_escape(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn scalar(value: &Value) -> String {
    let Value::String(text) = value else { return serde_json::to_string(value).unwrap_or_default() };
    let is_word =
        text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
    if is_word && !SPECIAL_WORDS.contains(&text.to_lowercase().as_str()) {
        return text.clone();
    }
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if needs_escape(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.into(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_in_either_version_of_yaml() {
        let texts = ["no", "On", "y", "~", "12:30", "1_000", "2024-01-31", "=", "a: b # c", "say \"\\\"\n\u{85}", ""];
        for text in texts {
            let value = Value::Sequence(vec![Value::Mapping([("name".into(), text.into())].into_iter().collect())]);
            let written = lines_of(&value).join("\n");
            assert!(written.starts_with("- name: \""), "{written}");
            assert_eq!(serde_norway::from_str::<Value>(&written).unwrap(), value);
        }
    }
}
