//! Values as Python source.

/// A Python string literal that holds exactly `text`, on one line.
pub fn python_string(text: &str) -> String {
    let quote = if text.contains('"') && !text.contains('\'') { '\'' } else { '"' };
    let mut literal = String::from(quote);
    for c in text.chars() {
        match c {
            '\\' => literal.push_str("\\\\"),
            '\t' => literal.push_str("\\t"),
            '\n' => literal.push_str("\\n"),
            '\r' => literal.push_str("\\r"),
            _ if c == quote => literal.extend(['\\', c]),
            _ if super::words::is_invisible(c) => literal.push_str(&format!("\\u{:04x}", c as u32)),
            _ => literal.push(c),
        }
    }
    literal.push(quote);
    literal
}

/// A Python list of such literals.
pub fn python_list(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    format!("[{}]", texts.into_iter().map(|text| python_string(text.as_ref())).collect::<Vec<_>>().join(", "))
}
