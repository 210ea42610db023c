//! When two spellings name the same column.

/// A name as it is compared: bare, and without case.
pub fn name_key(name: &str) -> String {
    bare_name(name).to_lowercase()
}

pub(super) fn is_same_name(a: &str, b: &str) -> bool {
    name_key(a) == name_key(b)
}

/// A name without outer space, a stray byte order mark or a formula around it.
pub fn bare_name(name: &str) -> &str {
    without_formula(name.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'))
}

/// `="007"` is how a spreadsheet is told to keep the text `007`.
#[inline]
pub fn without_formula(cell: &str) -> &str {
    cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).filter(|text| !text.contains('"')).unwrap_or(cell)
}

#[cfg(test)]
mod tests {
    use super::is_same_name;

    #[test]
    fn what_an_export_puts_around_a_name_does_not_count() {
        assert!([" ID ", "\u{feff}id", "=\"Id\""].iter().all(|name| is_same_name(name, "id")));
        assert!(!is_same_name("i d", "id"));
    }
}
