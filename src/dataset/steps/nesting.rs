//! The two moves that take JSON and stored structs apart. `flatten`, `explode` and `unwrap` are made of them.

use super::file_shape::{FileShape, free_name};
use crate::meant::{ANY_JSON, FieldTree, Slot};
use crate::model::{DataType, python_string};
use crate::text::json::{Kind, Tape, Value};

pub const IN_SPARK: &str = r#"def parsed(frame: DataFrame, column: str, kind: str) -> Column:
    """What a cell of JSON holds, with each part as text."""
    return F.from_json(F.nullif(col(column), F.lit("")), kind, {"mode": "FAILFAST"})


def spread(frame: DataFrame, column: str, names: dict[str, str]) -> DataFrame:
    """Each field of an object becomes a column."""
    if column not in frame.columns:
        return frame
    fields = parsed(frame, column, "map<string,string>")
    unknown = F.array_except(F.map_keys(fields), F.array(*map(F.lit, names)).cast("array<string>"))
    refusal = refuse(f"{column} has fields that this script does not know: ", F.concat_ws(", ", unknown))
    frame = frame.where(F.when(F.size(unknown) > 0, refusal.isNull()).otherwise(True))
    others = [col(name) for name in frame.columns if name != column]
    return frame.select(*others, *(F.try_element_at(fields, F.lit(key)).alias(name) for key, name in names.items()))


def explode(frame: DataFrame, column: str) -> DataFrame:
    """Each item of a list becomes a row. An empty list keeps its row."""
    if column not in frame.columns:
        return frame
    others = [col(name) for name in frame.columns if name != column]
    return frame.select(*others, F.explode_outer(parsed(frame, column, "array<string>")).alias(column))"#;

/// As a cell of a file of JSON: text with no quotes, and anything else as it is written.
pub fn as_cell(value: Value) -> Option<String> {
    match value.kind() {
        Kind::Null => None,
        Kind::String => Some(value.text().into()),
        _ => Some(value.source().into()),
    }
}

/// `None` for an empty cell. Anything but a value of this kind is a misfit.
pub fn parse<'a>(
    cell: Option<&'a str>,
    kind: Kind,
    tape: &'a mut Tape,
    misfit: &mut Option<String>,
) -> Option<Value<'a>> {
    let cell = cell.filter(|cell| !cell.is_empty())?;
    let value = tape.parse(cell, ANY_JSON).ok().flatten().filter(|value| value.kind() == kind);
    if value.is_none() {
        *misfit = Some(cell.into());
    }
    value
}

/// Puts the fields of the object at `at` in its place, each named with `prefix`. Answers how many they are.
pub fn spread(shape: &mut FileShape, at: usize, prefix: &str) -> usize {
    let whole = shape.slots[at].clone();
    let fields: Vec<(String, FieldTree, Option<DataType>)> = match &whole.kind {
        Some(DataType::Struct(fields)) => {
            fields.iter().map(|own| (own.name.clone(), FieldTree::of_type(&own.kind), Some(own.kind.clone()))).collect()
        }
        _ => whole.tree.fields.iter().flatten().map(|(key, tree)| (key.clone(), tree.clone(), None)).collect(),
    };
    let keys: Vec<String> = fields.iter().map(|(key, ..)| key.clone()).collect();
    let (width, count) = (shape.slots.len(), keys.len());
    let positions: foldhash::HashMap<String, usize> = keys.iter().cloned().zip(0..).collect();
    shape.each_row(move |row, out| {
        let mut values = vec![None; count];
        let mut tape = Tape::default();
        for (key, value) in
            parse(row.cells.get(at), Kind::Object, &mut tape, &mut out.misfit).into_iter().flat_map(Value::members)
        {
            match positions.get(&*key) {
                Some(&position) => values[position] = as_cell(value),
                None => out.misfit = Some(key.into()),
            }
        }
        let own = |range: std::ops::Range<usize>| range.map(|at| row.cells.get(at));
        out.rows.push(row.with(own(0..at).chain(values.iter().map(Option::as_deref)).chain(own(at + 1..width))));
    });
    shape.slots.remove(at);
    let mut pairs = Vec::new();
    for (number, (key, tree, kind)) in fields.into_iter().enumerate() {
        let name = free_name(&format!("{prefix}{key}"), shape.slots.iter().map(|slot| &slot.name));
        pairs.push(format!("{}: {}", python_string(&key), python_string(&name)));
        shape.slots.insert(at + number, Slot { name, origin: None, tree, kind });
    }
    shape.in_spark("spread", &[python_string(&whole.name), format!("{{{}}}", pairs.join(", "))]);
    count
}

/// Makes a row of each item of the list at `at`.
pub fn explode(shape: &mut FileShape, at: usize) {
    let width = shape.slots.len();
    shape.each_row(move |row, out| {
        let mut tape = Tape::default();
        let list = parse(row.cells.get(at), Kind::Array, &mut tape, &mut out.misfit);
        let mut items = list.into_iter().flat_map(Value::elements).map(as_cell).peekable();
        let nothing = items.peek().is_none().then_some(None);
        for item in items.chain(nothing) {
            out.rows.push(row.with((0..width).map(|own| if own == at { item.as_deref() } else { row.cells.get(own) })));
        }
    });
    shape.in_spark("explode", &[shape.literal(at)]);
    let slot = &mut shape.slots[at];
    slot.origin = None;
    slot.tree = slot.tree.element.take().map(|element| *element).unwrap_or_default();
    if let Some(DataType::Array(element)) = slot.kind.clone() {
        slot.kind = Some(*element);
    }
}

/// What each column of a table holds inside, over all its files.
pub fn trees(table: &crate::dataset::TablePlan) -> Vec<FieldTree> {
    let mut trees: Vec<FieldTree> = table.alignment.columns.iter().map(|own| FieldTree::of_type(&own.kind)).collect();
    for (file, placement) in table.files.iter().zip(&table.alignment.placements) {
        let fields = placement.columns.iter().zip(file.facts.iter().flat_map(|facts| &facts.fields));
        fields
            .filter_map(|(column, tree)| Some(((*column)?, tree)))
            .for_each(|(column, tree)| trees[column].absorb(tree));
    }
    trees
}
