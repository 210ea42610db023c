//! Each part that varies among the names of files or sheets becomes a column.

use std::collections::HashSet;

use super::varying::{self, Part, Varying};
use super::{Example, Form, Proposing, Suggestion, TableStep};
use crate::catalogue::Phrase;
use crate::dataset::Dataset;
use crate::model::{ItemId, StatedStep, name_key, words};

pub static STEP: TableStep = TableStep {
    name: "name-column",
    only_offers: true,
    propose: |on| Vec::from_iter(propose(on)),
    form: Some(Form {
        title: phrase!(step_name_column),
        lists: [Phrase::NONE, Phrase::NONE, phrase!(step_name_column_pattern), phrase!(step_name_column_into)],
        is_sound: varying::is_sound,
        plan: |step, shape| varying::plan(step, shape, &names_of(shape.data, shape.file.item), "names_of(heads)"),
        in_spark: &[varying::IN_SPARK, IN_SPARK],
        example: Example {
            recipe: "patterns = ['till_(.+)_([0-9-]+)$']\ninto = ['store', 'month']",
            file: ["till_New York_2025-01.csv", "sku,qty\nA,1\n"],
            table: "sku | qty | store | month\nA | 1 | New York | 2025-01",
        },
    }),
    ..TableStep::USUAL
};

const IN_SPARK: &str = r#"def names_of(heads: dict[str, str]) -> dict[str, list[str]]:
    stems = {file: re.sub(r"(\.[A-Za-z][A-Za-z0-9]*){1,2}$", "", unquote(file)) for file in heads}
    return {file: [stem, stem + "!"] for file, stem in stems.items()}"#;

/// The names of more files are not looked through, unless the user asks.
const MOST_FILES: usize = 2_000;

/// The path less its endings, and the same with the sheet: `jan` and `jan!Leeds` for a sheet of `jan.xlsx`.
fn names_of(data: &Dataset, item: ItemId) -> [String; 2] {
    let input = &data.items[item].input;
    let path = input.path();
    let (file, sheet) = path.rsplit_once('/').filter(|_| input.is_sheet()).unwrap_or((&path, ""));
    let is_ending = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.bytes().all(|c| c.is_ascii_alphanumeric())
    };
    let cut = |path: &'_ str| {
        path.rsplit_once('.').filter(|(_, ending)| is_ending(ending)).map_or(path.len(), |(stem, _)| stem.len())
    };
    let once = &file[..cut(file)];
    let stem = &once[..cut(once)];
    [stem.into(), format!("{stem}!{sheet}")]
}

fn propose(on: &Proposing) -> Option<Suggestion> {
    let items = Some(on.all_items()).filter(|items| on.is_asked || (2..=MOST_FILES).contains(&items.len()))?;
    let (files, sheets): (Vec<String>, Vec<String>) = items.iter().map(|&item| names_of(on.data, item).into()).unzip();
    let has_several_sheets = files.windows(2).any(|pair| pair[0] == pair[1]);
    let paths = if has_several_sheets { sheets } else { files };
    let depth = |(&item, path): (&ItemId, &String)| {
        let has_folder_columns =
            on.table.file_of(item).is_some_and(|file| !on.table.files[file].folder_pairs.is_empty());
        let own = on.data.tree.short(path).split('/').count();
        if has_folder_columns { 1 } else { own }
    };
    let depth = items.iter().zip(&paths).map(depth).min()?;
    let tail = |path: &'_ str| path.rmatch_indices('/').nth(depth - 1).map_or(0, |(at, _)| at + 1);
    let names: Vec<&str> = paths.iter().map(|path| &path[tail(path)..]).collect();
    let Varying { pattern, parts, .. } = Varying::of(&names, &['/', '!']);

    let known: HashSet<String> = on.rows().flat_map(|row| row.cells.iter().flatten()).map(name_key).collect();
    let is_news = |part: &Part| {
        let is_counter =
            |value: &String| !value.contains(char::is_alphabetic) || value.chars().count() < 2 || value.len() > 30;
        let varies = part.values.iter().any(|value| *value != part.values[0]);
        match part.is_period {
            true => varies && !on.table.has_dates(),
            false => !part.values.iter().any(is_counter) && !known.contains(&name_key(&part.values[0])),
        }
    };
    parts.iter().find(|part| on.is_asked || is_news(part))?;
    let mut into = Vec::new();
    for part in &parts {
        into.push(on.free_name(if part.is_period { "period" } else { "origin" }, &into));
    }
    let examples: Vec<String> =
        into.iter().zip(&parts).map(|(name, part)| format!("{name} {}", words::quoted(&part.values[0]))).collect();
    let worded = Suggestion::worded([
        say!(step_name_column).into(),
        say!(step_name_column_evidence, file = on.data.name_of(items[0]), parts = words::some_of(examples.iter(), 4)),
        say!(step_each_row_gets, columns = words::some_of(into.iter(), 4)),
    ]);
    let step =
        StatedStep { patterns: vec![format!("(?:^|/){pattern}$")], into, ..StatedStep::of(STEP.name, Vec::new()) };
    Some(worded.offering(step, items))
}
