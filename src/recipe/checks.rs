//! What can be wrong in a recipe's text, each with its line.

use std::collections::HashSet;
use std::ops::Range;

use toml_edit::{Document, Item, TableLike};

use crate::meant::{date_format, has_decimal_comma, name_key};
use crate::model::{Glob, Overrule, words};
use crate::{dataset, rules};

const SECTIONS: [(&str, &str); 8] = [
    ("", "version read files table rows columns expect rules"),
    ("read", "paths api spark options conf schema cores min-partitions upload-to"),
    ("files", "match encoding delimiter sep quote escape header skip dates decimal include"),
    ("table", "unwrap-lines leave-out-copies source-column"),
    ("rows", "drop drop-matching"),
    ("columns", "name also leave-out type required tidy date-pattern number-pattern null-words"),
    ("expect", ""),
    ("rules", ""),
];

/// A sentence with the line on which `span` starts.
pub fn at(text: &str, span: Option<Range<usize>>, why: &str) -> String {
    let line = span
        .map(|span| text.as_bytes()[..span.start.min(text.len())].iter().filter(|&&byte| byte == b'\n').count() + 1);
    line.map_or_else(|| why.into(), |line| format!("line {line}: {why}"))
}

pub fn check(text: &str) -> Result<(), String> {
    let document = Document::parse(text).map_err(|error| at(text, error.span(), error.message()))?;
    let root = document.as_table();
    match root.get("version").and_then(Item::as_integer) {
        Some(super::VERSION) => {}
        Some(other) => {
            return Err(format!("it has version {other}, and this dryread reads version {}", super::VERSION));
        }
        None => return Err(format!("it lacks the line `version = {}`", super::VERSION)),
    }
    let mut names = HashSet::new();
    for (section, keys) in SECTIONS {
        let tables = if section.is_empty() {
            vec![root as &dyn TableLike]
        } else {
            root.get(section).map(tables_in).unwrap_or_default()
        };
        let known: Vec<&str> = match section {
            "rules" => rules::ALL.iter().map(|rule| rule.name).filter(|name| *name != rules::SPARK_FAILS).collect(),
            _ => keys.split_whitespace().collect(),
        };
        for table in tables {
            for (key, item) in table.iter() {
                let problem = match section {
                    "expect" => Err("this dryread cannot check what is under [expect]".into()),
                    "files" if !table.contains_key("match") => {
                        Err("`match` is missing, which says which files are meant".into())
                    }
                    _ if known.contains(&key) => check_value(section, key, item, &mut names),
                    _ => Err(unknown(key, &known)),
                };
                problem.map_err(|why| at(text, table.key(key).and_then(|key| key.span()), &why))?;
            }
        }
    }
    Ok(())
}

fn tables_in(item: &Item) -> Vec<&dyn TableLike> {
    let listed = item.as_array_of_tables().into_iter().flatten().map(|table| table as &dyn TableLike);
    let inline =
        item.as_array().into_iter().flatten().filter_map(|value| Some(value.as_inline_table()? as &dyn TableLike));
    listed.chain(inline).chain(item.as_table_like()).collect()
}

fn unknown(key: &str, known: &[&str]) -> String {
    let nearest = known.iter().min_by_key(|name| strsim::damerau_levenshtein(name, &key.to_lowercase()));
    format!("there is no key `{}`; the nearest is `{}`", words::shortened(key, 40), nearest.unwrap_or(&""))
}

/// `names` are those of the columns so far.
fn check_value(section: &str, key: &str, item: &Item, names: &mut HashSet<String>) -> Result<(), String> {
    let listed = item.as_array().into_iter().flatten().filter_map(|value| value.as_str());
    let other = item.as_bool().map(|flag| flag.to_string()).or(item.as_integer().map(|number| number.to_string()));
    listed.chain(item.as_str()).chain(other.as_deref()).try_for_each(|text| match (section, key) {
        ("files", "match") => Glob::new(text).map(drop).map_err(|problem| problem.to_string()),
        ("files", _) => Overrule::default().set(key, text),
        ("rows", "drop-matching") => {
            regex::Regex::new(text).map(drop).map_err(|_| format!("`{text}` is no regular expression"))
        }
        ("columns", "name" | "also") | ("table", "source-column") if text.trim().is_empty() => {
            Err("a name cannot be empty".into())
        }
        ("columns", "name" | "also") | ("table", "source-column") if !names.insert(name_key(text)) => {
            Err(format!("the column `{text}` is named twice"))
        }
        ("columns", "type") if dataset::declared_type(text).is_none() => {
            Err(format!("`{text}` is none of string, int, bigint, double, decimal(18,2), boolean, date and timestamp"))
        }
        ("columns", "date-pattern") => {
            date_format(text).map(drop).map_err(|part| format!("`{part}` is no date pattern such as dd.MM.yyyy HH:mm"))
        }
        ("columns", "number-pattern") if has_decimal_comma(text).is_none() => {
            Err(format!("`{text}` is no clear example such as 1.234,56 or 1,234.56"))
        }
        _ => Ok(()),
    })
}
