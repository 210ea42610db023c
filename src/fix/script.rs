//! A PySpark module whose `read(spark)` returns the table as meant. Users' text enters it only as string literals.

use std::collections::BTreeSet;

use super::groups::{self, Group};
use super::{Refusal, check_is_whole, guesses};
use crate::meant::encoding::is_wide;
use crate::meant::{Form, JsonShape, NULL_WORDS, Order, Spelling};
use crate::model::{DataType, Field, glob, python_string as literal, words};
use crate::report::Report;
use crate::scan::MeantFacts;

/// A script holds only those that it calls.
const HELPERS: &str = include_str!("../../assets/fix/helpers.py");
const LINE_WIDTH: usize = 100;

pub fn script(report: &Report) -> Result<String, Refusal> {
    check_is_whole(report)?;
    let (folder, groups) = groups::of(report)?;
    let local = || format!("file://{}", glob::escape(&folder.to_string_lossy()));
    let root = report.call.upload_to.as_deref().map_or_else(local, |target| target.trim_end_matches('/').into());
    let readers: Vec<String> = (1..).zip(&groups).map(|(number, group)| reader(report, group, number)).collect();

    let mut read = String::from("def read(spark: SparkSession) -> DataFrame:\n");
    let needs_charsets = report.encodings.files.iter().any(|file| !file.java_name().starts_with("UTF"));
    if needs_charsets && !report.call.version.behaviours().takes_all_charsets {
        read += "    # Spark 4 refuses other charsets than Unicode without this.\n    spark.conf.set(\"spark.sql.legacy.javaCharsets\", \"true\")\n";
    }
    if readers.iter().any(|reader| reader.contains("F.coalesce(")) {
        read += "    # Some keys differ only in case, and each spelling has to be read.\n    spark.conf.set(\"spark.sql.caseSensitive\", \"true\")\n";
    }
    let names = (1..=groups.len()).map(|number| format!("read_group_{number}"));
    read += &format!(
        "    groups = {}\n    return reduce(DataFrame.unionByName, (typed(group(spark)) for group in groups))\n",
        bracketed("[", names, "]", 1)
    );
    let code = [read].into_iter().chain(readers).collect::<Vec<_>>().join("\n\n");
    let is_called = |helper: &&str| {
        helper
            .strip_prefix("def ")
            .and_then(|rest| rest.split_once('('))
            .is_some_and(|(name, _)| name == "col" || code.contains(&format!("{name}(")))
    };
    let helpers = HELPERS.split("\n\n\n").filter(is_called).collect::<Vec<_>>().join("\n\n\n");

    let mut head =
        String::from("\"\"\"Reads a folder as the one table that it is meant to be. Written by dryread.\"\"\"\n\n");
    for guess in guesses(report) {
        head += &format!("# This rests on a guess: {}.\n", words::visible(&guess));
    }
    head += if head.ends_with(".\n") { "\n" } else { "" };
    head += if helpers.contains("re.escape") { "import re\n" } else { "" };
    head += "from functools import reduce\n\nfrom pyspark.sql import Column, DataFrame, SparkSession\nfrom pyspark.sql import functions as F\n";
    if helpers.contains("StructType") {
        let array = if code.contains("ArrayType(") { "ArrayType, " } else { "" };
        head += &format!("from pyspark.sql.types import {array}StringType, StructField, StructType\n");
    }
    let columns = report
        .meant
        .alignment
        .columns
        .iter()
        .map(|column| format!("{}: {}", literal(&column.name), literal(&type_name(&column.kind))));
    head += &format!("\nROOT = {}\nCOLUMNS = {}\n", literal(&root), bracketed("{", columns, "}", 0));
    if helpers.contains("NULL_WORDS") {
        head += &format!("NULL_WORDS = {}\n", bracketed("[", NULL_WORDS.iter().map(|word| literal(word)), "]", 0));
    }
    Ok(format!("{head}\n\n{code}\n\n{}\n", helpers.trim_end()))
}

/// A type as `cast` takes it, with the names inside it quoted.
fn type_name(kind: &DataType) -> String {
    match kind {
        DataType::Array(element) => format!("array<{}>", type_name(element)),
        DataType::Map(key, value) => format!("map<{},{}>", type_name(key), type_name(value)),
        DataType::Struct(fields) => {
            let field = |field: &Field| format!("`{}`:{}", field.name.replace('`', "``"), type_name(&field.kind));
            format!("struct<{}>", fields.iter().map(field).collect::<Vec<_>>().join(","))
        }
        other => other.to_string(),
    }
}

/// Items between brackets: on one line if that is short, else one on each.
fn bracketed(open: &str, items: impl Iterator<Item = String>, close: &str, depth: usize) -> String {
    let (items, indent): (Vec<String>, _) = (items.collect(), "    ".repeat(depth));
    match items.join(", ") {
        line if line.chars().count() + open.len() + indent.len() + 14 < LINE_WIDTH && !line.contains('\n') => {
            format!("{open}{line}{close}")
        }
        _ => format!(
            "{open}\n{}{indent}{close}",
            items.iter().map(|item| format!("{indent}    {item},\n")).collect::<String>()
        ),
    }
}

fn reader(report: &Report, group: &Group, number: usize) -> String {
    let (first, columns) = (group.files[0], &report.meant.alignment.columns);
    let all_facts = || group.files.iter().filter_map(|file| file.facts.as_deref());
    let any = |test: &dyn Fn(&MeantFacts) -> bool| all_facts().any(test);
    let (layout, dialect) = (&first.layout, &first.layout.dialect);
    let placed =
        || group.placement.columns.iter().enumerate().filter_map(|(position, column)| Some((position, (*column)?)));
    // The names under which Spark reads each position: several where a JSON key has several spellings.
    let read_as = |position: usize, column: usize| -> BTreeSet<&str> {
        let spellings = all_facts()
            .flat_map(|facts| &facts.keys)
            .flat_map(|keys| &keys.spellings)
            .filter(|(_, at)| **at == position);
        let stored = first.facts.iter().flat_map(|facts| &facts.keys).map(|keys| keys.names[position].as_str());
        let names: BTreeSet<&str> = spellings.map(|(spelling, _)| spelling.as_str()).chain(stored).collect();
        if names.is_empty() { [columns[column].name.as_str()].into() } else { names }
    };
    let schema =
        bracketed("strings(", placed().flat_map(|(position, column)| read_as(position, column)).map(literal), ")", 1);

    let mut options = Vec::new();
    let mut option =
        |applies: bool, name: &str, value: String| options.extend(applies.then(|| format!("{name}={value}")));
    let charset =
        report.encodings.of_item(first.item).map_or("UTF-8", |file| file.java_name()).replace("GBK", "GB18030");
    let titles: BTreeSet<&Vec<String>> =
        group.files.iter().filter_map(|file| report.items[file.item].text()).flat_map(|text| &text.titles).collect();
    let is_json = matches!(layout.form, Form::Json(_));
    let spans_lines = is_wide(layout.encoding)
        || any(&|facts| facts.has_line_breaks)
        || matches!(layout.form, Form::Json(JsonShape::Spread | JsonShape::Wrapped(_)));
    if layout.form == Form::Delimited {
        let quote = dialect.quote.map(|quote| char::from(quote).to_string()).unwrap_or_default();
        option(layout.header.is_some() && titles.is_empty(), "header", "True".into());
        option(dialect.delimiter != ",", "sep", literal(&dialect.delimiter.replace('\\', "\\\\")));
        option(quote != "\"", "quote", literal(&quote));
        option(!dialect.backslash_escapes && !quote.is_empty(), "escape", literal(&quote));
        option(dialect.comment.is_some(), "comment", literal(&char::from(dialect.comment.unwrap_or(b'#')).to_string()));
    }
    option(charset != "UTF-8", "encoding", literal(&charset));
    option(spans_lines, "multiLine", "True".into());
    option(is_json && !spans_lines && charset != "UTF-8", "lineSep", literal("\n"));
    let options = if options.is_empty() { String::new() } else { bracketed(".options(", options.into_iter(), ")", 1) };
    let paths = bracketed("paths(", group.patterns.iter().map(|pattern| literal(pattern)), ")", 1);

    let names = words::some_of(group.files.iter().map(|file| report.name_of(file.item)), 3);
    let mut code = format!(
        "def read_group_{number}(spark: SparkSession) -> DataFrame:\n    # {}\n    files = {paths}\n",
        words::visible(&names)
    );
    code += &match &layout.form {
        Form::Stored { is_orc } => {
            format!("    frame = spark.read.format(\"{}\").load(files)\n", if *is_orc { "orc" } else { "parquet" })
        }
        Form::Json(JsonShape::Wrapped(key)) => {
            let wrapper = format!("StructType().add({}, ArrayType(schema))", literal(key));
            format!(
                "    schema = {schema}\n    frame = spark.read{options}.schema({wrapper}).json(files)\n    frame = frame.select(F.inline(col({})))\n",
                literal(key)
            )
        }
        _ => format!(
            "    schema = {schema}\n    frame = spark.read{options}.schema(schema).{}(files)\n",
            if is_json { "json" } else { "csv" }
        ),
    };
    if !titles.is_empty() || any(&|facts| facts.has_fillers) {
        let width = group.placement.columns.len();
        let filled = |cells: &Vec<String>| {
            bracketed(
                "[",
                cells.iter().take(width).map(|cell| cell.trim()).filter(|cell| !cell.is_empty()).map(literal),
                "]",
                2,
            )
        };
        let lines = titles.iter().copied().chain(&layout.header).map(filled);
        code += &format!(
            "    frame = {}\n",
            bracketed("without_lines(", ["frame".to_owned()].into_iter().chain(lines), ")", 1)
        );
    }

    let mut cells: Vec<(bool, String)> = Vec::new();
    for (position, column) in placed() {
        let (name, spelling) = (&columns[column].name, group.placement.spelling(column).unwrap_or(Spelling::Text));
        let profiles = || all_facts().filter_map(|facts| facts.profiles.get(position));
        let sources: Vec<String> =
            read_as(position, column).into_iter().map(|name| format!("col({})", literal(name))).collect();
        let plain = format!("col({})", literal(name));
        let mut cell =
            if let [only] = &sources[..] { only.clone() } else { format!("F.coalesce({})", sources.join(", ")) };
        if spelling != Spelling::Text
            && (is_json || profiles().any(|profile| profile.has_null_words || profile.has_blanks))
        {
            cell = format!("unless_null({cell})");
        }
        cell = match spelling {
            _ if !profiles().any(|profile| profile.is_spelled_otherwise(spelling)) => cell,
            Spelling::Date(order) => {
                format!("moment({cell}, \"{}\")", if order == Order::MonthFirst { "mdy" } else { "dmy" })
            }
            _ => format!("number({cell}, \"{}\")", if spelling == Spelling::Comma { ',' } else { '.' }),
        };
        cells.push(if cell == plain { (false, cell) } else { (true, format!("{cell}.alias({})", literal(name))) });
    }
    for (column, pair) in group.placement.folder_columns() {
        cells.push((
            true,
            format!("folder_value({}).alias({})", literal(&first.folder_pairs[pair].0), literal(&columns[column].name)),
        ));
    }
    let changes = cells.iter().any(|(changes, _)| *changes);
    code + &format!(
        "    return {}\n",
        if changes {
            bracketed("frame.select(", cells.into_iter().map(|(_, cell)| cell), ")", 1)
        } else {
            "frame".into()
        }
    )
}
