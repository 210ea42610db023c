//! A PySpark module whose `read(spark)` returns the table as meant. This gathers the facts, and the template
//! `assets/fix/script.py.jinja` spells them. Users' text enters it only as string literals and comments of one line.

use std::collections::BTreeSet;

use minijinja::Environment;
use minijinja::value::Serde;
use serde::Serialize;

use super::check_is_whole;
use super::script_group::{GroupFacts, Helper};
use super::{Refusal, groups, guesses};
use crate::meant::NULL_WORDS;
use crate::model::{Field, glob, python_string, words};
use crate::report::Report;
use crate::source::paths;

const TEMPLATE: &str = include_str!("../../assets/fix/script.py.jinja");
const LINE_WIDTH: usize = 100;

#[derive(Serialize)]
struct ScriptFacts {
    guesses: Vec<String>,
    root: String,
    /// Entries of a dictionary, from name to type.
    columns: Vec<String>,
    null_words: &'static [&'static str],
    needs_charsets: bool,
    helpers: BTreeSet<Helper>,
    groups: Vec<GroupFacts>,
}

pub fn script(report: &Report) -> Result<String, Refusal> {
    check_is_whole(report)?;
    let data = &report.data;
    let (folder, groups) = groups::of(report)?;
    let groups: Vec<GroupFacts> = groups.iter().map(|group| GroupFacts::of(data, group)).collect();
    let local =
        || format!("file:///{}", glob::escape(paths::normalise(&folder.to_string_lossy()).trim_start_matches('/')));
    let column = |column: &Field| format!("{}: {}", python_string(&column.name), python_string(&column.kind.ddl()));
    let has_legacy_charset = data.encodings.files.iter().any(|file| !file.java_name().starts_with("UTF"));
    let facts = ScriptFacts {
        guesses: guesses(report),
        root: data.call.upload_to.as_deref().map_or_else(local, |target| target.trim_end_matches('/').into()),
        columns: data.meant.alignment.columns.iter().map(column).collect(),
        null_words: &NULL_WORDS,
        needs_charsets: has_legacy_charset && !data.call.version.behaviours().takes_all_charsets,
        helpers: groups.iter().flat_map(|group| &group.helpers).copied().collect(),
        groups,
    };
    let mut templates = Environment::new();
    templates.add_filter("literal", |text: &str| python_string(text));
    templates.add_filter("visible", |text: &str| words::visible(text).into_owned());
    templates.add_filter("between", |items: Vec<String>, open: &str, close: &str, depth: usize| {
        between(&items, open, close, depth)
    });
    Ok(templates.render_str(TEMPLATE, Serde(facts)).expect("the template is sound") + "\n")
}

/// Items between brackets: on one line if that is short, else one on each.
fn between(items: &[String], open: &str, close: &str, depth: usize) -> String {
    /// What usually stands before the bracket, such as `frame = spark.read`.
    const LEAD: usize = 14;
    let indent = "    ".repeat(depth);
    let line = items.join(", ");
    if line.chars().count() + open.len() + indent.len() + LEAD < LINE_WIDTH && !line.contains('\n') {
        return format!("{open}{line}{close}");
    }
    let lines: String = items.iter().map(|item| format!("{indent}    {item},\n")).collect();
    format!("{open}\n{lines}{indent}{close}")
}
