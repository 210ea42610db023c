//! The filters of a recipe as conditions in PySpark.

use crate::dataset::Dataset;
use crate::fix::Refusal;
use crate::model::{DataType, Field, RowFilter, python_string};
use crate::scan::comparable;
use crate::scan::conditions::value_of;

pub fn conditions(data: &Dataset) -> Result<Vec<String>, Refusal> {
    let table = data.table();
    let column =
        |filter: &RowFilter| Some(&table.alignment.columns[table.column_called(&filter.column, &data.recipe)?]);
    let placed = data.recipe.filters.iter().filter_map(|filter| Some((filter, column(filter)?)));
    let condition = |(filter, column): (&RowFilter, &Field)| match column.kind {
        DataType::Binary | DataType::Variant | DataType::Interval(_) => Err(beyond(column)),
        _ if column.kind.is_nested() => Err(beyond(column)),
        _ => Ok(condition(filter, column)),
    };
    placed.map(condition).collect()
}

fn beyond(column: &Field) -> Refusal {
    Refusal::NeedsCopy(say!(script_cannot_filter, column = column.name))
}

fn condition(filter: &RowFilter, column: &Field) -> String {
    let cell = format!("col({})", python_string(&column.name));
    if filter.keeps_only_nulls() {
        return format!("{cell}.isNull()");
    }
    let text = format!("{cell}.cast(\"string\")");
    let mut parts = vec![format!("{cell}.isNotNull()")];
    parts.extend((!filter.is.is_empty()).then(|| is_among(&filter.is, &cell, &column.kind)));
    parts.extend((!filter.is_not.is_empty()).then(|| format!("~{}", is_among(&filter.is_not, &cell, &column.kind))));
    let contains = |part: &String| format!("F.lower({text}).contains({})", python_string(&part.to_lowercase()));
    parts.extend(filter.contains.iter().map(contains));
    for (sign, end) in [(">=", &filter.from), ("<=", &filter.to), ("<", &filter.below)] {
        let Some(end) = end else { continue };
        parts.push(match value_of(end).filter(|_| column.kind.is_number()) {
            Some(number) => format!("({cell}.cast(\"double\") {sign} {number:?})"),
            None => format!("(F.substring({text}, 1, {}) {sign} {})", end.chars().count(), python_string(end)),
        });
    }
    let of_values = parts.join(" & ");
    if filter.keeps_nulls() { format!("{cell}.isNull() | ({of_values})") } else { of_values }
}

fn is_among(values: &[String], cell: &str, kind: &DataType) -> String {
    // A number with no quotes around it keeps all its digits.
    let number = |value: &String| {
        let is_plain = value_of(value).is_some() && value.bytes().all(|byte| b"0123456789.-+eE".contains(&byte));
        is_plain.then(|| format!("F.expr({})", python_string(value)))
    };
    let moment = |value: &String| {
        let midnight = if comparable(value).len() == "2025-01-31".len() { " 00:00:00" } else { "" };
        python_string(&format!("{}{midnight}", comparable(value)))
    };
    let (cell, values): (String, Vec<String>) = match kind {
        _ if kind.is_number() => (cell.into(), values.iter().filter_map(number).collect()),
        DataType::Timestamp | DataType::TimestampNtz => {
            (format!("{cell}.cast(\"string\")"), values.iter().map(moment).collect())
        }
        _ => (format!("{cell}.cast(\"string\")"), values.iter().map(|value| python_string(value)).collect()),
    };
    format!("{cell}.isin([{}])", values.join(", "))
}
