//! `read_files('path', format => 'csv', ...)`, as it stands in a query on Databricks.

use std::sync::LazyLock;

use regex::Regex;

use super::Problem;
use crate::model::{Api, DatabricksReader, ReadCall, secrets};

static START: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?i)\bread_files\s*\(").expect("the pattern is sound"));
/// One argument with the mark after it: perhaps a name, and then a text in quotes or a bare word.
static ARGUMENT: LazyLock<Regex> = LazyLock::new(|| {
    let value = r#"(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|([\w.]+))"#;
    Regex::new(&format!(r"(?s)^(?:\s|--[^\n]*\n)*(?:`?([\w.]+)`?\s*=>\s*)?{value}(?:\s|--[^\n]*\n)*([,)])"))
        .expect("the pattern is sound")
});

pub fn is_in(query: &str) -> bool {
    START.is_match(query)
}

/// Adds the call's arguments to `call`. The places of a problem are those in `query`.
pub fn parse(query: &str, call: &mut ReadCall) -> Result<(), Problem> {
    let mut starts = START.find_iter(query);
    let mut at = starts.next().map_or(0, |start| start.end());
    if let Some(second) = starts.next() {
        return Err(Problem::new(second.range(), say!(code_second_read)));
    }
    call.databricks = Some(DatabricksReader::ReadFilesOfAnyFormat);
    loop {
        let rest = at..query.len();
        let parts = ARGUMENT
            .captures(&query[at..])
            .ok_or_else(|| Problem::new(rest.clone(), say!(code_read_files_arguments)))?;
        let value =
            (2..=4).find_map(|group| parts.get(group)).map(|value| unescaped(value.as_str())).unwrap_or_default();
        match parts.get(1).map(|name| name.as_str()) {
            None if call.paths.is_empty() && parts.get(4).is_none() => call.paths.push(secrets::redacted(&value)),
            None => return Err(Problem::new(rest, say!(code_read_files_one_path))),
            Some(name) if name.eq_ignore_ascii_case("format") => {
                let api = value.parse().ok().filter(|api: &Api| !api.is_rdd() && *api != Api::Delta);
                call.api = api.ok_or_else(|| Problem::new(rest, say!(code_unknown_format)))?;
                call.databricks = Some(DatabricksReader::ReadFiles);
            }
            Some(name) if name.eq_ignore_ascii_case("schema") => call.schema = Some(value),
            Some(name) if name.eq_ignore_ascii_case("fileNamePattern") => call.options.set("pathGlobFilter", &value),
            Some(name) => call.options.set(name, if secrets::is_key_of_one(name) { secrets::HIDDEN } else { &value }),
        }
        at += parts[0].len();
        if &parts[5] == ")" {
            return Ok(());
        }
    }
}

fn unescaped(text: &str) -> String {
    let mut letters = text.chars();
    let next = || match letters.next()? {
        '\\' => letters.next().map(|escaped| match escaped {
            't' => '\t',
            'n' => '\n',
            'r' => '\r',
            other => other,
        }),
        other => Some(other),
    };
    std::iter::from_fn(next).collect()
}
