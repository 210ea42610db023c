//! Whether a text file is JSON, and how its records are laid out.

use super::documents::ANY_JSON;
use crate::text::filled_lines;
use crate::text::json::Tape;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum JsonShape {
    /// No record spans lines.
    Lines,
    Spread,
    /// One object whose only key, this one, holds the records.
    Wrapped(String),
}

impl JsonShape {
    /// `None` if `text`, the head of a file, is not JSON.
    pub(super) fn of(text: &str, is_all: bool) -> Option<Self> {
        let mut signs = text.chars().filter(|c| !c.is_whitespace());
        let starts_as_json = matches!((signs.next()?, signs.next()?), ('{', '"' | '\'' | '}') | ('[', '{' | ']'));
        if !starts_as_json && !starts_with_object(text.trim_start()) {
            return has_title_above_objects(text).then_some(Self::Lines);
        }
        let text = text.trim_start();
        if filled_lines(text).take(5).all(has_cells_after_object) {
            return None;
        }
        let mut tape = Tape::default();
        let is_only_value = match tape.parse(text, ANY_JSON) {
            Ok(Some(first)) => text[first.end()..].trim().is_empty() && first.members().count() == 1,
            _ => !is_all,
        };
        let wrapper = || {
            let (key, rest) = text.strip_prefix('{')?.trim_start().strip_prefix('"')?.split_once('"')?;
            let holds_objects =
                rest.trim_start().strip_prefix(':')?.trim_start().strip_prefix('[')?.trim_start().starts_with('{');
            (holds_objects && is_only_value && !key.contains(['\\', '['])).then(|| Self::Wrapped(key.into()))
        };
        // Some lines may be broken. In a file that is spread out, lines that are whole values end with a comma.
        let mut lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).take(5);
        let stands_alone = |line: &str| line.starts_with(['{', '[']) && tape.parse(line, ANY_JSON).is_ok();
        let is_lines = !text.starts_with('[') && lines.clone().any(stands_alone);
        let is_one_line =
            lines.next().is_some_and(|first| first.trim_end().ends_with(']') || !text.contains(['\n', '\r']));
        wrapper().or(Some(if is_lines || is_one_line { Self::Lines } else { Self::Spread }))
    }
}

/// What follows the object that `text` starts with.
fn after_object(text: &str) -> Option<&str> {
    let text = Some(text).filter(|text| text.starts_with('{'))?;
    Some(&text[Tape::default().measure(text.as_bytes(), ANY_JSON).ok()??..])
}

/// One whose keys have no quotes must be whole and end its line, as a table's first cell may start with a brace.
fn starts_with_object(text: &str) -> bool {
    after_object(text).is_some_and(|rest| rest.lines().next().unwrap_or_default().trim().is_empty())
}

/// Whether a line is a row of a table that keeps JSON in its first column.
fn has_cells_after_object(line: &str) -> bool {
    let next_cell = after_object(line).and_then(|rest| rest.strip_prefix([',', ';', '|', '\t']));
    next_cell.is_some_and(|cell| cell.trim_start().starts_with(|first| !"{[]/".contains(first)))
}

/// Such a title stays a broken record, as in Spark, but must not turn the file into CSV.
fn has_title_above_objects(text: &str) -> bool {
    let is_object = |line: &&str| line.starts_with("{\"") && starts_with_object(line);
    let lines: Vec<&str> = filled_lines(text).filter(|line| !line.trim().is_empty()).take(5).collect();
    lines.windows(2).any(|pair| pair.iter().all(is_object))
}
