//! Numbers and users' text as people read them, the same in the terminal and the window.

use std::borrow::Cow;
use std::io;

pub use crate::catalogue::number;

/// A size in the binary units that Spark's settings use.
pub fn bytes(size: u64) -> String {
    const UNITS: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let step = size.max(1).ilog2() as usize / 10;
    let scaled = size as f64 / (1u64 << (10 * step)) as f64;
    let text = if scaled >= 100.0 { format!("{scaled:.0}") } else { format!("{scaled:.1}") };
    format!("{} {}", text.trim_end_matches(".0"), UNITS[step])
}

/// The first few of `names`, and how many more there are.
pub fn some_of<S: AsRef<str>>(names: impl ExactSizeIterator<Item = S>, most: usize) -> String {
    first_joined(names, most, say!(between_names))
}

/// The same for short statements.
pub fn some_clauses<S: AsRef<str>>(parts: impl ExactSizeIterator<Item = S>, most: usize) -> String {
    first_joined(parts, most, say!(between_clauses))
}

fn first_joined<S: AsRef<str>>(parts: impl ExactSizeIterator<Item = S>, most: usize, between: &str) -> String {
    let more = parts.len().saturating_sub(most);
    let names = joined(parts.take(most), between);
    if more == 0 { names } else { say!(names_and_more, names, more) }
}

fn joined(parts: impl IntoIterator<Item = impl AsRef<str>>, between: &str) -> String {
    let parts: Vec<_> = parts.into_iter().collect();
    parts.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(between)
}

/// `a, b, c`
pub fn list(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    joined(names, say!(between_names))
}

/// `a and b`
pub fn all_of(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    joined(names, say!(between_all))
}

/// `a or b`
pub fn any_of(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    joined(names, say!(between_any))
}

/// Short statements with commas between them: `2 rows lost, 1 row damaged`.
pub fn clauses(parts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    joined(parts, say!(between_clauses))
}

/// Longer statements with semicolons between them.
pub fn statements(parts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    joined(parts, say!(between_statements))
}

/// `“a”`
pub fn quoted(text: impl std::fmt::Display) -> String {
    say!(quoted, text = text.to_string())
}

/// `text` with a full stop, unless it is a question.
pub fn sentence(text: impl std::fmt::Display) -> String {
    let text = text.to_string();
    if text.ends_with(['?', '？']) { text } else { say!(sentence, text) }
}

/// Sentences that have their full stops, as one text.
pub fn paragraph(sentences: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    joined(sentences.into_iter().filter(|sentence| !sentence.as_ref().is_empty()), say!(between_sentences))
}

/// Sentences that have no full stops, as one text. The last still has none.
pub fn run_on(sentences: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    joined(sentences, say!(between_open_sentences))
}

/// An error of the operating system. Its own text is English, so the common ones have messages.
pub fn system_error(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => say!(system_not_found).into(),
        io::ErrorKind::PermissionDenied => say!(system_permission_denied).into(),
        io::ErrorKind::AlreadyExists => say!(system_already_exists).into(),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => say!(system_disk_full).into(),
        io::ErrorKind::ReadOnlyFilesystem => say!(system_read_only).into(),
        io::ErrorKind::NotADirectory => say!(system_not_a_folder).into(),
        io::ErrorKind::IsADirectory => say!(system_is_a_folder).into(),
        _ => error.to_string(),
    }
}

/// The name that `typed` may be a slip for.
pub fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let distance = |name: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &typed.to_lowercase());
    names.min_by_key(|name| distance(name)).filter(|name| distance(name) <= 2)
}

/// `text` with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// Characters that draw nothing, move the cursor or turn the text around.
pub fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{a0}' | '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// `text` on one line with its invisible characters spelled out, so that it cannot steer a terminal.
pub fn visible(text: &str) -> Cow<'_, str> {
    if !text.contains(is_invisible) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        match c {
            '\n' => shown.push_str("\\n"),
            '\r' => shown.push_str("\\r"),
            '\t' => shown.push_str("\\t"),
            '\0' => shown.push_str("\\0"),
            _ if is_invisible(c) => shown.push_str(&format!("\\u{:04x}", c as u32)),
            _ => shown.push(c),
        }
    }
    Cow::Owned(shown)
}

/// A name with the spaces at its ends made visible.
pub fn spaced(name: &str) -> String {
    let start = name.len() - name.trim_start_matches(' ').len();
    let end = name.trim_end_matches(' ').len();
    format!("{}{}{}", "␣".repeat(start), name.trim_matches(' '), "␣".repeat(name.len() - end.max(start)))
}

/// One word of a POSIX shell's command that holds exactly `text`.
pub fn shell_word(text: &str) -> String {
    shlex::try_quote(&text.replace('\0', "")).map(Into::into).unwrap_or_default()
}

/// At most `most` characters of `text`, with an ellipsis where it was cut.
pub fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => Cow::Owned(format!("{}…", &text[..end])),
        None => Cow::Borrowed(text),
    }
}

/// Any number with at most two decimals, or with two digits if it is tiny or huge.
pub fn amount(value: f64) -> String {
    let sign = if value < 0.0 { "-" } else { "" };
    match value.abs() {
        0.0 => "0".into(),
        1.0..1e15 => {
            let cents = (value.abs() * 100.0).round() as u64;
            let text = format!("{sign}{}.{:02}", number(cents / 100), cents % 100);
            text.trim_end_matches('0').trim_end_matches('.').into()
        }
        1e-6..1.0 => super::Size::about(value.abs()).0.copysign(value).to_string(),
        _ => format!("{value:.1e}"),
    }
}

/// The first few of some sentences, and how many more there are.
pub fn first_sentences(sentences: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = sentences.len().saturating_sub(most);
    let rest = (more > 0).then(|| say!(more_sentences, more));
    run_on(sentences.take(most).chain(rest))
}

/// A number with at most this many digits that count.
pub fn rounded(value: f64, digits: usize) -> String {
    exact_amount(format!("{value:.*e}", digits - 1).parse().unwrap_or(value))
}

/// A number with all its digits.
pub fn exact_amount(value: f64) -> String {
    if value == 0.0 || (1e-9..1e15).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
}

/// The unit that has so many decimal places of a second.
pub fn time_unit(places: u8) -> &'static str {
    match places {
        0 => say!(unit_seconds),
        3 => say!(unit_milliseconds),
        6 => say!(unit_microseconds),
        _ => say!(unit_nanoseconds),
    }
}

/// Whether a spreadsheet that opens it from CSV would run it.
pub fn starts_like_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err()
}

/// A cell for a spreadsheet, which would run text that starts like a formula. That gets an apostrophe.
pub fn inert(cell: &str) -> Cow<'_, str> {
    if starts_like_formula(cell) { format!("'{cell}").into() } else { cell.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes() {
        assert_eq!([0, 1023, 1536, 128 << 20].map(bytes), ["0 B", "1023 B", "1.5 KiB", "128 MiB"]);
    }

    #[test]
    fn common_errors_of_the_system_are_translated() {
        let said = || system_error(&io::Error::new(io::ErrorKind::StorageFull, "No space left"));
        assert_eq!(said(), "No space left on the disk");
        assert_eq!(crate::catalogue::Language::of_tag("zh").unwrap().speaking(said), "磁盘空间不足");
    }

    #[test]
    fn escape_codes_are_spelled_out() {
        assert_eq!(visible("a\x1b[2J\n\u{202e}张"), "a\\u001b[2J\\n\\u202e张");
    }
}
