//! A PySpark module whose `read(spark)` returns the table as meant. This gathers the facts, and the template
//! `assets/fix/script.py.jinja` spells them. Users' text enters it only as string literals and comments of one line.

mod asides;
mod filters;
mod layouts;
mod obstacles;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use minijinja::value::Serde;
use serde::Serialize;

use self::layouts::LayoutFacts;
use super::{Account, Refusal, check_is_whole, guesses};
use crate::catalogue::Language;
use crate::dataset::{Dataset, Item, form_of};
use crate::meant::{MOST_ROUNDING, NULL_WORDS, SUM_PER_ROUNDING, Step, TextReason, steps, total_label_pattern};
use crate::model::{Api, DataType, Encoding, Field, ItemId, glob, name_key, python_string};
use crate::report::Report;
use crate::source::paths;
use crate::spark;
use crate::work::Job;

const TEMPLATE: &str = include_str!("../../../assets/fix/script.py.jinja");
const LINE_WIDTH: usize = 100;
/// How many lines of each file's start are searched for the header, beyond twice today's most.
const SPARE_HEAD_LINES: u64 = 20;

#[derive(Serialize)]
struct ScriptFacts {
    /// The head speaks to the user, in their language. The code and its comments are English.
    summary: &'static str,
    promise: String,
    guesses: Vec<String>,
    root: String,
    format: &'static str,
    /// Entries of a dictionary: the options that say how XML is read.
    xml_options: Vec<String>,
    /// The call's paths, relative to the root.
    patterns: Vec<String>,
    /// Relative to the root too.
    left_out: Vec<String>,
    /// Entries of a dictionary, from name to type.
    columns: Vec<String>,
    required: Vec<String>,
    source_column: Option<String>,
    /// From a folder's key to its column.
    folder_columns: BTreeMap<String, String>,
    dropped_patterns: Vec<String>,
    layouts: Vec<LayoutFacts>,
    encodings: Vec<EncodingFacts>,
    head_lines: u64,
    null_words: Vec<&'static str>,
    steps: Vec<StepFacts>,
    /// The functions of the steps that reshape rows.
    row_steps: BTreeSet<&'static str>,
    /// The column of each name that those give, in small letters; none where it is left out.
    renamed: BTreeMap<String, Option<String>>,
    /// For each step that keeps equal rows once: whether it spares those of one file, and the columns that it compares.
    repeats: Vec<(bool, Vec<String>)>,
    /// Conditions on the finished table.
    filters: Vec<String>,
    has_fixed_widths: bool,
    has_totals: bool,
    has_leading_totals: bool,
    total_label: String,
    rounding: [String; 2],
    /// Whether the script decodes some encoding itself.
    decodes: bool,
    /// Whether it reads some JSON as lines of text.
    reads_lines: bool,
    has_exact_fractions: bool,
    is_plain_json: bool,
    has_single_quotes: bool,
    /// The functions that the layouts' steps call.
    helpers: BTreeSet<&'static str>,
}

#[derive(Serialize)]
struct EncodingFacts {
    java: &'static str,
    python: String,
    /// Where the bytes cannot tell it from another.
    files: Vec<String>,
    is_decoded: bool,
    is_multibyte: bool,
}

#[derive(Serialize)]
struct StepFacts {
    function: String,
    title: &'static str,
    lines: Vec<String>,
}

/// Writes the script to a new file, after a check of all rows.
pub fn write_script(report: &Report, target: &Path, job: &Job) -> Result<Account, Refusal> {
    let text = script(report)?;
    super::target::folder_for(report, target)?;
    let account = Account::of(report, job);
    super::check_is_unchanged(report)?;
    let account = account?;
    asides::check_patterns(&report.data, job)?;
    super::write_file(report, target, &text).map(|()| account)
}

pub fn script(report: &Report) -> Result<String, Refusal> {
    check_is_whole(report)?;
    obstacles::check(report)?;
    let data = &report.data;
    let table = report.data.table();
    let root = &root_of(data);
    let relative = |item: ItemId| {
        let location = &data.items[item].input.entry.location().path;
        paths::normalise(&location.strip_prefix(root).unwrap_or(location).to_string_lossy())
    };
    let layouts = layouts::of(data, &relative);
    let local = || match paths::normalise(&root.to_string_lossy()) {
        remote if paths::remote_root(&remote).is_some() => glob::escape(&remote),
        path => format!("file:///{}", glob::escape(path.trim_start_matches('/'))),
    };
    let is_left_out = |(index, item): &(ItemId, &Item)| {
        let is_seen_by_spark =
            item.input.member.is_none() && !spark::is_hidden_name(item.input.entry.name()) && item.input.entry.size > 0;
        is_seen_by_spark && table.file_of(*index).is_none()
    };
    let columns = table
        .alignment
        .columns
        .iter()
        .map(|column| format!("{}: {}", python_string(&column.name), python_string(&type_of(data, column).ddl())));
    let encodings = encodings(data, &relative);
    let decodes = encodings.iter().any(|encoding| encoding.is_decoded);
    let facts = ScriptFacts {
        summary: say!(script_head_summary),
        promise: [say!(script_head_finds_files), say!(script_head_raises)].join("\n"),
        guesses: guesses(report).iter().map(|guess| say!(script_head_guess, guess)).collect(),
        root: data.call.upload_to.as_deref().map_or_else(local, |target| target.trim_end_matches('/').into()),
        format: data.call.api.name(),
        xml_options: xml_options(data),
        patterns: patterns(data, root),
        left_out: data.items.iter_enumerated().filter(is_left_out).map(|(index, _)| relative(index)).collect(),
        columns: columns.collect(),
        required: data
            .recipe
            .columns
            .iter()
            .filter(|steps| steps.required && !steps.leave_out)
            .map(|steps| steps.name.clone())
            .collect(),
        source_column: data.recipe.table.source_column.clone(),
        folder_columns: folder_columns(data),
        has_single_quotes: table.files.iter().any(|file| file.layout.dialect.quote == Some(b'\'')),
        dropped_patterns: data.recipe.rows.drop_matching.clone(),
        head_lines: SPARE_HEAD_LINES
            + 2 * table.files.iter().map(|file| file.layout.line_below_header() - 1).max().unwrap_or(0),
        null_words: NULL_WORDS.into(),
        steps: steps(data),
        row_steps: data
            .recipe
            .steps
            .iter()
            .filter_map(|step| form_of(&step.kind))
            .flat_map(|(_, form)| form.in_spark)
            .copied()
            .collect(),
        renamed: renamed(data),
        repeats: data.repeats(),
        filters: filters::conditions(data)?,
        has_fixed_widths: table.files.iter().any(|file| file.layout.dialect.fixed.is_some()),
        has_totals: asides::has_totals(data),
        has_leading_totals: asides::has_leading_totals(data),
        total_label: total_label_pattern(),
        rounding: [MOST_ROUNDING as f64 / 1e6, 1.0 / SUM_PER_ROUNDING as f64].map(|bound| bound.to_string()),
        decodes,
        has_exact_fractions: has_exact_fractions(data),
        is_plain_json: table.files.iter().all(obstacles::is_plain_json),
        reads_lines: decodes || has_exact_fractions(data) || layouts.iter().any(LayoutFacts::has_twins),
        helpers: layouts.iter().flat_map(|layout| &layout.helpers).copied().collect(),
        encodings,
        layouts,
    };
    let mut templates = crate::wording::templates();
    templates.add_filter("literal", |text: Option<&str>| text.map_or("None".into(), python_string));

    templates.add_filter("between", |items: Vec<String>, open: &str, close: &str, depth: usize| {
        between(&items, open, close, depth)
    });
    Ok(templates.render_str(TEMPLATE, Serde(facts)).expect("the template is sound") + "\n")
}

fn xml_options(data: &Dataset) -> Vec<String> {
    let names =
        ["attributePrefix", "valueTag", "excludeAttribute", "ignoreNamespace", "ignoreSurroundingSpaces", "nullValue"];
    let given = names.into_iter().filter_map(|name| Some((name, data.option(name)?)));
    let all = data.row_tag().map(|tag| ("rowTag", tag)).into_iter().chain(given);
    all.map(|(name, value)| format!("{}: {}", python_string(name), python_string(value))).collect()
}

fn renamed(data: &Dataset) -> BTreeMap<String, Option<String>> {
    let columns = &data.table().alignment.columns;
    let slots = data.table().files.iter().flat_map(|file| &file.steps.reshaped).flat_map(|reshaped| &reshaped.slots);
    let in_table = |name: &String| {
        let steps = data.recipe.column(name);
        let key = name_key(steps.map_or(name, |steps| &steps.name));
        let column = columns.iter().find(|column| name_key(&column.name) == key);
        (
            name.to_lowercase(),
            column.filter(|_| steps.is_none_or(|steps| !steps.leave_out)).map(|column| column.name.clone()),
        )
    };
    slots.map(|slot| &slot.name).collect::<BTreeSet<_>>().into_iter().map(in_table).collect()
}

/// Those that rewrite cells.
fn steps(data: &Dataset) -> Vec<StepFacts> {
    let units = data.table().currencies().into_values().flatten().cloned().collect();
    let is_taken = |step: &&&Step| data.recipe.columns.iter().any(|column| column.tidy.contains(step.name));
    let facts = |step: &&Step| StepFacts {
        function: function_for(step),
        title: Language::ENGLISH.speaking(|| step.title.text()),
        lines: (step.in_spark)(&units).lines().map(Into::into).collect(),
    };
    let reads_text = data.call.api.reads_text();
    steps::ALL.iter().filter(|step| reads_text && ***step != steps::nested::STEP).filter(is_taken).map(facts).collect()
}

/// Whether JSON has numbers that would change in a double. Spark 3.5 takes each fraction through one.
fn has_exact_fractions(data: &Dataset) -> bool {
    const DIGITS_OF_DOUBLE: u8 = 15;
    let is_long =
        |kind: &DataType| matches!(kind, DataType::Decimal { precision, scale: 1.. } if *precision > DIGITS_OF_DOUBLE);
    let alignment = &data.table().alignment;
    data.call.api == Api::Json
        && (alignment.columns.iter().any(|column| column.kind.contains(&is_long))
            || alignment.text_reasons.contains(&Some(TextReason::Twins)))
}

fn function_for(step: &Step) -> String {
    step.name.replace('-', "_")
}

/// Whether Spark would take it only under a setting of the session.
fn needs_decoding(data: &Dataset, encoding: Encoding) -> bool {
    encoding != Encoding::UTF_8 && !encoding.is_wide() && !data.call.version.behaviours().takes_all_charsets
}

/// The folder that holds all the files.
fn root_of(data: &Dataset) -> PathBuf {
    let locations: Vec<PathBuf> = data.items.iter().map(|item| item.input.entry.location().path).collect();
    let first = locations.first().map(PathBuf::as_path);
    let above_first = first.into_iter().flat_map(|location| location.ancestors().skip(1));
    let mut candidates = data.tree.root_location.as_deref().into_iter().chain(above_first);
    let common = candidates.find(|folder| locations.iter().all(|location| location.starts_with(folder)));
    common.or(first).unwrap_or(Path::new("/")).into()
}

/// A pattern stays one, so that it takes in the files to come. Any other path is named as it stands.
fn patterns(data: &Dataset, root: &Path) -> Vec<String> {
    let below_root = |typed: &String| {
        let rest = paths::below(data.tree.root.as_ref()?, &spark::readable_path(typed)?).map(str::to_owned);
        rest.filter(|rest| spark::is_pattern(rest))
    };
    let nodes = &data.tree.nodes;
    let outermost =
        nodes.iter().filter(|node| node.is_wanted && node.parent.is_none_or(|parent| !nodes[parent].is_wanted));
    let named = outermost.filter_map(|node| {
        Some(glob::escape(&paths::normalise(&node.entry.location().path.strip_prefix(root).ok()?.to_string_lossy())))
    });
    match data.call.paths.iter().map(below_root).collect() {
        _ if data.call.paths.iter().any(|typed| spark::readable_path(typed) == data.tree.root) => Vec::new(),
        Some(patterns) => patterns,
        None => named.collect(),
    }
}

/// A type that the recipe does not declare gets room to grow.
fn type_of(data: &Dataset, column: &Field) -> DataType {
    fn roomy(kind: &DataType) -> DataType {
        match kind {
            DataType::Int => DataType::Long,
            &DataType::Decimal { precision, scale } => {
                let whole = precision - scale;
                let scale = if scale == 1 && precision < 30 { 2 } else { scale };
                DataType::Decimal { precision: if whole + scale <= 14 { 18 } else { DataType::MAX_PRECISION }, scale }
            }
            DataType::Array(element) => DataType::Array(roomy(element).into()),
            DataType::Struct(fields) => {
                DataType::Struct(fields.iter().map(|field| Field::new(&field.name, roomy(&field.kind))).collect())
            }
            other => other.clone(),
        }
    }
    let is_fixed =
        data.call.api.stores_schema() || data.recipe.column(&column.name).is_some_and(|steps| steps.kind.is_some());
    let is_percent =
        data.recipe.column(&column.name).is_some_and(|steps| steps.tidy.contains(steps::percent::STEP.name));
    match column.kind {
        _ if data.destination.as_ref().is_some_and(|own| own.needs_zone(column)) => DataType::Timestamp,
        _ if is_fixed => column.kind.clone(),
        DataType::Decimal { precision: precision @ ..18, scale: scale @ ..6 } if is_percent => {
            roomy(&DataType::Decimal { precision: precision - scale + 6, scale: 6 })
        }
        _ => roomy(&column.kind),
    }
}

fn folder_columns(data: &Dataset) -> BTreeMap<String, String> {
    let keys: BTreeSet<&String> =
        data.meant.files.iter().flat_map(|file| file.folder_pairs.iter().map(|(key, _)| key)).collect();
    let column = |key: &String| {
        let name = name_key(data.recipe.column(key).map_or(key, |steps| &steps.name));
        let column = data.table().alignment.columns.iter().find(|column| name_key(&column.name) == name)?;
        Some((key.clone(), column.name.clone()))
    };
    keys.into_iter().filter_map(column).collect()
}

/// Those besides UTF-8.
fn encodings(data: &Dataset, relative: &dyn Fn(ItemId) -> String) -> Vec<EncodingFacts> {
    let mut by_name: BTreeMap<&'static str, (Encoding, Vec<String>)> = BTreeMap::new();
    for file in data.table().files.iter().filter_map(|file| data.encodings.of_item(file.item)) {
        let java = if file.java_name() == "GBK" { "GB18030" } else { file.java_name() };
        by_name.entry(java).or_insert((file.guess().encoding, Vec::new())).1.push(relative(file.item));
    }
    by_name.remove("UTF-8");
    let is_ambiguous = by_name.values().filter(|(encoding, _)| !encoding.is_wide()).count() > 1;
    let facts = |(java, (encoding, files)): (&'static str, (Encoding, Vec<String>))| {
        let python = match java {
            "windows-31j" => "cp932".into(),
            "x-MacRoman" => "mac_roman".into(),
            _ => java.trim_start_matches("x-").replace("windows-", "cp").to_lowercase(),
        };
        EncodingFacts {
            java,
            python,
            files: if is_ambiguous && !encoding.is_wide() { files } else { Vec::new() },
            is_decoded: needs_decoding(data, encoding),
            is_multibyte: !encoding.is_single_byte(),
        }
    };
    by_name.into_iter().map(facts).collect()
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
