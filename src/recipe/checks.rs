//! What can be wrong in a recipe's text, each with its line.

use std::collections::HashSet;
use std::ops::Range;

use toml_edit::{Document, Item, TableLike};

use crate::meant::{Step, date_format, has_decimal_comma, steps};
use crate::model::{Override, Overrule, StatedStep, name_key, words};
use crate::{dataset, rules};

/// Each by its path, with its keys.
const SECTIONS: [(&str, &str); 13] = [
    ("", "version read files table rows steps columns filters expect rules"),
    ("read", "paths api spark options conf schema cores min-partitions upload-to append-to databricks"),
    (
        "files",
        "match encoding delimiter sep quote escape header header-lines skip data no-data dates decimal widths include",
    ),
    ("table", "pick source-column"),
    ("rows", "drop drop-matching"),
    ("steps", "kind columns values patterns into"),
    ("columns", "name also leave-out type required tidy date-pattern number-pattern null-words"),
    ("filters", "column is is-not contains from to below null"),
    ("expect", "rows-per-file senders key any-order other-columns columns"),
    ("expect.rows-per-file", "min max"),
    (
        "expect.columns",
        "name kind may-have-time optional min-filled-percent min-days typical values unique unique-in-file plain-spelling stored-as",
    ),
    ("expect.columns.typical", "min max"),
    ("rules", ""),
];

/// A sentence with the line on which `span` starts.
pub fn at(text: &str, span: Option<Range<usize>>, why: &str) -> String {
    let line = span
        .map(|span| text.as_bytes()[..span.start.min(text.len())].iter().filter(|&&byte| byte == b'\n').count() + 1);
    line.map_or_else(|| why.into(), |line| say!(recipe_at_line, line, why))
}

pub fn check(text: &str) -> Result<(), String> {
    let document = Document::parse(text).map_err(|error| at(text, error.span(), error.message()))?;
    let root = document.as_table();
    let version = root.get("version").ok_or_else(|| say!(recipe_no_version, version = super::VERSION))?;
    match version.as_integer() {
        Some(super::VERSION) => {}
        Some(other) => {
            return Err(say!(recipe_other_version, other, version = super::VERSION));
        }
        None => return Err(at(text, version.span(), &say!(recipe_bad_version, version = super::VERSION))),
    }
    let mut step_names = HashSet::new();
    let mut expected_names = HashSet::new();
    for (section, keys) in SECTIONS {
        let names = if section == "expect.columns" { &mut expected_names } else { &mut step_names };
        let mut tables = vec![root as &dyn TableLike];
        for step in section.split_terminator('.') {
            tables = tables.into_iter().filter_map(|table| table.get(step)).flat_map(tables_in).collect();
        }
        let known: Vec<&str> = match section {
            "rules" => rules::ALL.iter().map(|rule| rule.name).filter(|name| *name != rules::SPARK_FAILS).collect(),
            "table" => keys.split_whitespace().chain(dataset::switches()).collect(),
            _ => keys.split_whitespace().collect(),
        };
        for table in tables {
            for (key, item) in table.iter() {
                let problem = match section {
                    "expect.rows-per-file" | "expect.columns.typical" if known.contains(&key) => {
                        check_bounds(table, item)
                    }
                    "expect.columns" if key == "min-filled-percent" && !matches!(item.as_integer(), Some(0..=100)) => {
                        Err(say!(recipe_bad_percentage).into())
                    }
                    "steps" if key == "kind" => dataset::check_step(&stated(table)),
                    "expect" if key == "key" => check_key(table, item),
                    "files" if !table.contains_key("match") => Err(say!(recipe_no_match).into()),
                    _ if known.contains(&key) => check_value(section, key, item, names),
                    _ => Err(unknown(key, &known)),
                };
                problem.map_err(|why| at(text, table.key(key).and_then(|key| key.span()), &why))?;
            }
        }
    }
    Ok(())
}

fn stated(table: &dyn TableLike) -> StatedStep {
    let list = |key: &str| {
        let values = table.get(key).and_then(Item::as_array).into_iter().flatten();
        values.filter_map(|value| value.as_str()).map(String::from).collect()
    };
    let kind = table.get("kind").and_then(Item::as_str).unwrap_or_default().into();
    StatedStep {
        kind,
        columns: list("columns"),
        values: list("values"),
        patterns: list("patterns"),
        into: list("into"),
    }
}

fn tables_in(item: &Item) -> Vec<&dyn TableLike> {
    let listed = item.as_array_of_tables().into_iter().flatten().map(|table| table as &dyn TableLike);
    let inline =
        item.as_array().into_iter().flatten().filter_map(|value| Some(value.as_inline_table()? as &dyn TableLike));
    listed.chain(inline).chain(item.as_table_like()).collect()
}

fn unknown(key: &str, known: &[&str]) -> String {
    let nearest = known.iter().min_by_key(|name| strsim::damerau_levenshtein(name, &key.to_lowercase()));
    say!(recipe_unknown_key, key = words::shortened(key, 40), nearest = nearest.unwrap_or(&""))
}

/// `names` are those of the columns so far.
fn check_value(section: &str, key: &str, item: &Item, names: &mut HashSet<String>) -> Result<(), String> {
    let listed = item.as_array().into_iter().flatten().filter_map(|value| value.as_str());
    let other = item.as_bool().map(|flag| flag.to_string()).or(item.as_integer().map(|number| number.to_string()));
    listed.chain(item.as_str()).chain(other.as_deref()).try_for_each(|text| match (section, key) {
        ("files", "match") => Override::check_files(text),
        ("files", _) => Overrule::default().set(key, text),
        ("rows", "drop-matching") | ("steps", "patterns") => {
            regex::Regex::new(text).map(drop).map_err(|_| say!(recipe_bad_pattern, text))
        }
        ("columns", "name" | "also") | ("table", "source-column") if text.trim().is_empty() => {
            Err(say!(recipe_empty_name).into())
        }
        ("columns", "name" | "also") | ("table", "source-column") if !names.insert(name_key(text)) => {
            Err(say!(recipe_named_twice, name = text))
        }
        ("expect.columns", "name") if !names.insert(name_key(text)) => Err(say!(recipe_expected_twice, text)),
        ("columns", "type") if dataset::declared_type(text).is_none() => Err(say!(recipe_unknown_type, text)),
        ("columns", "tidy") if Step::named(text).is_none() => {
            Err(say!(step_unknown, kind = text, names = words::list(steps::ALL.iter().map(|step| step.name))))
        }
        ("columns", "date-pattern") => date_format(text).map(drop).map_err(|part| say!(recipe_bad_date_pattern, part)),
        ("columns", "number-pattern") if has_decimal_comma(text).is_none() => {
            Err(say!(recipe_bad_number_pattern, text))
        }
        _ => Ok(()),
    })
}

fn check_bounds(bounds: &dyn TableLike, end: &Item) -> Result<(), String> {
    let number = |item: &Item| item.as_float().or(item.as_integer().map(|whole| whole as f64));
    let [min, max] = ["min", "max"].map(|key| bounds.get(key).and_then(number));
    match min.zip(max) {
        _ if !number(end).is_some_and(|end| end.is_finite() && end >= 0.0) => Err(say!(recipe_bad_bound).into()),
        Some((min, max)) if min > max => Err(say!(recipe_min_above_max).into()),
        _ => Ok(()),
    }
}

/// A key in a column that no file has would pass every drop.
fn check_key(expect: &dyn TableLike, key: &Item) -> Result<(), String> {
    let columns = expect.get("columns").map(tables_in).unwrap_or_default();
    let names: Vec<&str> = columns.iter().filter_map(|column| column.get("name")?.as_str()).collect();
    let mut parts = key.as_array().into_iter().flatten().filter_map(|value| value.as_str());
    let stranger = parts.find(|part| !names.is_empty() && names.iter().all(|name| name_key(name) != name_key(part)));
    stranger.map_or(Ok(()), |part| Err(say!(recipe_unknown_key_column, part)))
}
