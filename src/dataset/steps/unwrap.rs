//! The rows of a file stand inside one JSON object: in a list, under their ids, or as pandas writes them.

use super::nesting::{self, as_cell, explode, parse, spread, trees};
use super::{Example, FileShape, Form, Proposing, Suggestion, TableStep};
use crate::catalogue::Phrase;
use crate::meant::{FieldTree, LineRow, Slot};
use crate::model::{Api, StatedStep, python_list, python_string};
use crate::text::json::{Kind, Tape, Value};

pub static STEP: TableStep = TableStep {
    name: "unwrap",
    propose: |on| Vec::from_iter(propose(on)),
    form: Some(Form {
        title: phrase!(step_unwrap),
        lists: [phrase!(step_unwrap_keys), phrase!(step_unwrap_form), Phrase::NONE, Phrase::NONE],
        is_sound: |step| match &step.values[..] {
            [] => !step.columns.is_empty(),
            [form] => step.columns.is_empty() && [BY_ID, COLUMNS, SPLIT].contains(&form.as_str()),
            _ => false,
        },
        plan,
        in_spark: &[nesting::IN_SPARK, IN_SPARK],
        example: Example {
            recipe: "columns = ['body', 'data']",
            file: ["a.json", "{\"page\":1,\"body\":{\"data\":[{\"id\":7},{\"id\":8}]}}\n"],
            table: "page | id\n1 | 7\n1 | 8",
        },
    }),
    ..TableStep::USUAL
};

/// `{"k1": {"qty": 3}, "k2": {"qty": 6}}`
const BY_ID: &str = "by-id";
/// `{"qty": {"0": 3, "1": 6}}`
const COLUMNS: &str = "columns";
/// `{"columns": ["qty"], "data": [[3], [6]]}`
const SPLIT: &str = "split";
/// Each row repeats the wrapper's other values. Larger ones are a table of their own.
const MOST_BYTES_BESIDE: usize = 2_000;
const FEWEST_IDS: usize = 3;

const IN_SPARK: &str = r#"def by_id(frame: DataFrame, key: str, record: str) -> DataFrame:
    pairs = F.array(*(F.struct(F.lit(name).alias("key"), col(name).alias("record")) for name in own_columns(frame)))
    frame = frame.select(FILE, F.explode(pairs).alias("pair")).where("pair.record is not null")
    return frame.select(FILE, F.col("pair.key").alias(key), F.col("pair.record").alias(record))


def by_columns(frame: DataFrame, index: str) -> DataFrame:
    maps = {name: parsed(frame, name, "map<string,string>") for name in own_columns(frame)}
    keys = F.array_distinct(F.flatten(F.array_compact(F.array(*map(F.map_keys, maps.values())))))
    frame = frame.withColumn(index, F.explode(keys))
    return frame.select(FILE, col(index), *(F.try_element_at(own, col(index)).alias(name) for name, own in maps.items()))


def by_split(frame: DataFrame, written: list[str], names: list[str]) -> DataFrame:
    is_known = parsed(frame, "columns", "array<string>") == F.array(*map(F.lit, written))
    frame = frame.where(F.when(is_known, True).otherwise(refuse("it has other columns").isNull()))
    frame = frame.select("*", F.posexplode(parsed(frame, "data", "array<array<string>>")).alias("_at", "_row"))
    cells = [F.try_element_at("_row", F.lit(at + 1)) for at in range(len(written))]
    if len(names) > len(written):
        cells.append(F.try_element_at(parsed(frame, "index", "array<string>"), F.col("_at") + 1))
    return frame.select(FILE, *(cell.alias(name) for cell, name in zip(cells, names)))"#;

fn propose(on: &Proposing) -> Option<Suggestion> {
    let is_one_record = |file: &crate::dataset::FilePlan| file.facts.as_ref().is_some_and(|facts| facts.rows <= 1);
    if on.data.call.api != Api::Json || !(on.is_asked || on.table.files.iter().all(is_one_record)) {
        return None;
    }
    let trees = trees(on.table);
    let named = |name: &str| on.columns().iter().position(|column| column.name == name).map(|at| &trees[at]);
    let of_form = |form: &str| StatedStep { values: vec![form.into()], ..StatedStep::of(STEP.name, Vec::new()) };
    let keys = || trees.iter().map(|tree| tree.fields.as_ref().filter(|_| !tree.has_several_shapes()));
    let is_number = |key: &String| key.bytes().all(|byte| byte.is_ascii_digit());
    let mut is_offer = false;
    let step = if named("columns").is_some()
        && named("data").and_then(|own| own.element.as_ref()?.element.as_ref()).is_some()
    {
        of_form(SPLIT)
    } else if !trees.is_empty() && keys().all(|own| own.is_some_and(|fields| fields.keys().all(is_number))) {
        of_form(COLUMNS)
    } else if trees.len() >= FEWEST_IDS && keys().all(|own| own.is_some()) && have_like_fields(&trees) {
        of_form(BY_ID)
    } else {
        let bytes = |at: usize| on.cells(at).map(str::len).max().unwrap_or(0);
        let (at, path) =
            (0..trees.len()).filter_map(|at| Some((at, path_to_list(&trees[at])?))).max_by_key(|(at, _)| bytes(*at))?;
        is_offer = (0..trees.len()).any(|other| {
            other != at && bytes(other) > MOST_BYTES_BESIDE.min(bytes(at)) && trees[other].element.is_some()
        });
        StatedStep::of(STEP.name, std::iter::once(on.columns()[at].name.clone()).chain(path).collect())
    };
    let (file, rows) = (on.data.name_of(on.table.files.first()?.item), on.table.rows()?);
    let evidence = match step.values.first().map(String::as_str) {
        Some(SPLIT) => say!(step_unwrap_split, file),
        Some(COLUMNS) => say!(step_unwrap_columns, file),
        Some(_) => say!(step_unwrap_by_id, file),
        None => say!(step_unwrap_list, file, path = step.columns.join(".")),
    };
    let worded = Suggestion::worded([say!(step_unwrap_title).into(), evidence, say!(step_unwrap_effect, rows)]);
    Some(Suggestion { is_offer, rule: Some("json-shape"), ..worded.offering(step, on.all_items()) })
}

/// Records share most of their keys. The parts of one document, such as `meta` and `links`, do not.
fn have_like_fields(trees: &[FieldTree]) -> bool {
    let mut all = FieldTree::default();
    trees.iter().for_each(|tree| all.absorb(tree));
    let count = |tree: &FieldTree| tree.fields.as_ref().map_or(0, |fields| fields.len());
    trees.iter().map(count).sum::<usize>() * 3 > count(&all) * trees.len() * 2
}

/// The keys that lead to the one list of objects in a value.
fn path_to_list(tree: &FieldTree) -> Option<Vec<String>> {
    if tree.has_several_shapes() {
        return None;
    } else if let Some(element) = &tree.element {
        return (element.fields.is_some() && !element.has_several_shapes()).then(Vec::new);
    }
    let mut inside =
        tree.fields.iter().flatten().filter_map(|(key, own)| Some([vec![key.clone()], path_to_list(own)?].concat()));
    inside.next().filter(|_| inside.next().is_none())
}

fn plan(step: &StatedStep, shape: &mut FileShape) {
    match step.values.first().map(String::as_str) {
        Some(BY_ID) => by_id(shape),
        Some(COLUMNS) => by_columns(shape),
        Some(_) => _ = by_split(shape),
        None => _ = by_list(&step.columns, shape),
    }
}

fn by_list(path: &[String], shape: &mut FileShape) -> Option<()> {
    let (last, outer) = path.split_last()?;
    shape.start_with_list(path);
    for key in outer {
        let at = shape.require(key)?;
        spread(shape, at, "");
    }
    let at = shape.require(last)?;
    explode(shape, at);
    // A page with no records gives no row.
    shape.each_row(move |row, out| out.rows.extend(row.cells.get(at).is_some().then_some(row)));
    shape.in_spark("DataFrame.where", &[format!("col({}).isNotNull()", shape.literal(at))]);
    let clashing: Vec<usize> = (0..shape.slots.len())
        .filter(|&other| {
            other != at
                && shape.slots[at].tree.fields.iter().flatten().any(|(key, _)| shape.position(key) == Some(other))
        })
        .collect();
    for other in clashing {
        let name = shape.new_slot(&format!("outer_{}", shape.slots[other].name)).name;
        shape.in_spark("DataFrame.withColumnRenamed", &[shape.literal(other), python_string(&name)]);
        shape.slots[other].name = name;
    }
    spread(shape, at, "");
    Some(())
}

fn by_id(shape: &mut FileShape) {
    let keys: Vec<String> = shape.slots.iter().map(|slot| slot.name.clone()).collect();
    shape.each_row(move |row, out| {
        let records = keys.iter().zip(row.cells.iter()).filter(|(_, record)| record.is_some());
        out.rows.extend(records.map(|(key, record)| row.with([Some(key.as_str()), record])));
    });
    let mut record = Slot { name: "_record".into(), ..Slot::default() };
    std::mem::take(&mut shape.slots).iter().for_each(|slot| record.tree.absorb(&slot.tree));
    let name = super::file_shape::free_name("key", record.tree.fields.iter().flatten().map(|(key, _)| key));
    shape.slots = vec![Slot { name, ..Slot::default() }, record];
    shape.in_spark("by_id", &[shape.literal(0), shape.literal(1)]);
    spread(shape, 1, "");
}

fn by_columns(shape: &mut FileShape) {
    let width = shape.slots.len();
    shape.each_row(move |row, out| {
        let mut rows: Vec<Vec<Option<String>>> = Vec::new();
        let mut by_index: foldhash::HashMap<String, usize> = Default::default();
        for at in 0..width {
            let mut tape = Tape::default();
            for (index, value) in
                parse(row.cells.get(at), Kind::Object, &mut tape, &mut out.misfit).into_iter().flat_map(Value::members)
            {
                let number = *by_index.entry(index.to_string()).or_insert_with(|| {
                    rows.push(std::iter::once(Some(index.into())).chain(vec![None; width]).collect());
                    rows.len() - 1
                });
                rows[number][at + 1] = as_cell(value);
            }
        }
        out.rows.extend(rows.iter().map(|cells| row.with(cells.iter().map(Option::as_deref))));
    });
    shape.slots.iter_mut().for_each(|slot| *slot = Slot { name: slot.name.clone(), ..Slot::default() });
    shape.slots.insert(0, shape.new_slot("index"));
    shape.in_spark("by_columns", &[shape.literal(0)]);
}

fn by_split(shape: &mut FileShape) -> Option<()> {
    let (names_at, data_at, index_at) = (shape.require("columns")?, shape.require("data")?, shape.position("index"));
    if shape.slots.len() > 2 + usize::from(index_at.is_some()) {
        shape.refuse(|step| say!(step_unwrap_other_keys, step));
    }
    let items = |row: &LineRow, at: usize, misfit: &mut Option<String>| items_of(row.cells.get(at), misfit);
    let first = shape.first_rows(1)?;
    let names = items(first.first()?, names_at, &mut None);
    let written: Vec<String> = names.iter().map(|name| name.clone().unwrap_or_default()).collect();
    shape.each_row(move |row, out| {
        if items(&row, names_at, &mut out.misfit) != names {
            out.misfit = row.cells.get(names_at).map(Into::into);
        }
        let index = index_at.map(|at| items(&row, at, &mut out.misfit));
        for (number, record) in items(&row, data_at, &mut out.misfit).into_iter().enumerate() {
            let mut cells = items_of(record.as_deref(), &mut out.misfit);
            if cells.len() != names.len() {
                out.misfit = record;
            }
            cells.resize(names.len(), None);
            cells.extend(index.as_ref().map(|index| index.get(number).cloned().flatten()));
            out.rows.push(row.with(cells.iter().map(Option::as_deref)));
        }
    });
    shape.slots.clear();
    for name in written.iter().map(String::as_str).chain(index_at.map(|_| "index")) {
        shape.slots.push(shape.new_slot(name));
    }
    let names = python_list(shape.slots.iter().map(|slot| &slot.name));
    shape.in_spark("by_split", &[python_list(&written), names]);
    Some(())
}

fn items_of(list: Option<&str>, misfit: &mut Option<String>) -> Vec<Option<String>> {
    parse(list, Kind::Array, &mut Tape::default(), misfit).into_iter().flat_map(Value::elements).map(as_cell).collect()
}
