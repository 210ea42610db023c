//! Writes a part as delimited text.

use fastrand::Rng;

use crate::folder::Part;
use crate::habit::Habit::*;
use crate::habit::{Habits, pick};
use crate::value::{Column, Kind, Value, decimal};

pub fn delimiter(habits: &Habits) -> &'static str {
    let marks =
        [(Semicolons, ";"), (Tabs, "\t"), (Pipes, "|"), (DoublePipes, "||"), (TildePipes, "~|~"), (Spaces, " ")];
    habits.select(&marks).unwrap_or(",")
}

/// A value as the file has it, before quoting.
pub fn spell(value: &Value, kind: Kind, part: &Part) -> String {
    let habits = &part.habits;
    match value {
        Value::Null if matches!(kind, Kind::Money | Kind::Whole) => part.null_word.into(),
        Value::Null | Value::List(_) | Value::Object(_) => String::new(),
        Value::Text(text) if kind == Kind::Code && habits.has(Formulas) => format!("=\"{text}\""),
        Value::Text(text) => text.clone(),
        Value::Number(digits, scale) => number(*digits, *scale, kind, habits),
        Value::Date(date) if habits.has(Serials) => crate::workbook::serial(*date).to_string(),
        Value::Date(date) => {
            let patterns = [
                (DottedDates, "%d.%m.%Y"),
                (DayFirst, "%d/%m/%Y"),
                (MonthFirst, "%-m/%-d/%Y"),
                (MonthNames, "%d %b %Y"),
                (TwoDigitYears, "%d.%m.%y"),
                (CompactDates, "%Y%m%d"),
            ];
            date.format(habits.select(&patterns).unwrap_or("%F")).to_string()
        }
        Value::Time(time) => time.format(if habits.has(TimesWithT) { "%FT%T" } else { "%F %T" }).to_string(),
        Value::Bool(flag) if habits.has(UpperBooleans) => flag.to_string().to_uppercase(),
        Value::Bool(flag) => flag.to_string(),
    }
}

fn number(digits: i128, scale: usize, kind: Kind, habits: &Habits) -> String {
    let percent = kind == Kind::Share && habits.has(Percent);
    let plain = decimal(digits.abs(), if percent { scale - 2 } else { scale });
    let (point, mark) = if habits.has(DecimalComma) { (",", '.') } else { (".", ',') };
    let mut text = plain.replace('.', point);
    if habits.has(Thousands) && matches!(kind, Kind::Whole | Kind::Money) {
        let end = plain.find('.').unwrap_or(plain.len());
        (1..end).rev().filter(|at| (end - at).is_multiple_of(3)).for_each(|at| text.insert(at, mark));
    }
    if habits.has(ShortNumbers) && scale > 0 {
        text = text.trim_end_matches('0').into();
        text = text.strip_prefix('0').filter(|rest| rest.len() > 1).unwrap_or(&text).into();
    }
    if habits.has(Currency) && kind == Kind::Money {
        text.insert(0, '$');
    }
    match digits {
        _ if percent => text + "%",
        0.. => text,
        _ if habits.has(Brackets) => format!("({text})"),
        _ if habits.has(TrailingMinus) => text + "-",
        _ => format!("-{text}"),
    }
}

fn quote(cell: &str, habits: &Habits) -> String {
    let delimiter = delimiter(habits);
    let bare = cell.starts_with("=\"") || habits.has(StrayQuote) && cell.starts_with('"');
    let needed = cell.contains(['"', '\n']) || cell.contains(|c| delimiter.contains(c));
    // Between spaces, an empty cell would pass for alignment.
    if !bare && (needed || habits.has(QuoteAll) || cell.is_empty() && habits.has(Spaces)) {
        format!("\"{}\"", cell.replace('"', if habits.has(BackslashQuotes) { "\\\"" } else { "\"\"" }))
    } else if habits.has(Padded) {
        format!("{cell:12}")
    } else {
        cell.into()
    }
}

fn line(layout: &[usize], habits: &Habits, cell: impl Fn(usize) -> String) -> String {
    let mut cells: Vec<_> = layout.iter().map(|column| quote(&cell(*column), habits)).collect();
    if habits.has(BlankLastColumn) {
        cells.push(String::new());
    }
    let line = cells.join(delimiter(habits));
    if habits.has(LinesAsCells) { format!("\"{}\"", line.replace('"', "\"\"")) } else { line }
}

fn titles(rng: &mut Rng, part: &Part) -> Vec<String> {
    let delimiter = delimiter(&part.habits);
    let padding = if rng.bool() { delimiter.repeat(part.layout.len() - 1) } else { String::new() };
    let pairs = padding.is_empty() && rng.u8(..3) == 0;
    let mut lines = vec![format!("Sales report{padding}")];
    for n in 1..pick(rng, &[1, 1, 2, 3, 5, 12, 40, 65, 80]) {
        let label = pick(rng, &["Branch", "Filter", "Printed by", "Cost centre"]);
        lines.push(if pairs { format!("{label} {n}{delimiter}all") } else { format!("{label}: group {n}{padding}") });
    }
    // Pairs could be rows of a narrow table, so a gap sets them off.
    if pairs || rng.bool() {
        lines.push(padding);
    }
    lines
}

fn total(label: &str, rows: &[Vec<Value>], layout: &[usize], columns: &[Column], part: &Part) -> String {
    line(layout, &part.habits, |at| {
        let kind = columns[at].kind;
        let sum = rows.iter().map(|row| if let Value::Number(digits, _) = row[at] { digits } else { 0 }).sum();
        match kind {
            Kind::Id | Kind::Reference => label.into(),
            Kind::Whole => number(sum, 0, kind, &part.habits),
            Kind::Money => number(sum, 2, kind, &part.habits),
            _ => String::new(),
        }
    })
}

pub fn lines(rng: &mut Rng, part: &Part, columns: &[Column]) -> Vec<String> {
    let habits = &part.habits;
    let rows = &part.rows;
    let mut layout = part.layout.clone();
    let header = |layout: &[usize]| line(layout, habits, |at| part.names[at].clone());
    let mut lines = if habits.has(Titles) { titles(rng, part) } else { Vec::new() };
    if !habits.has(NoHeader) {
        lines.push(header(&layout));
    }
    if habits.has(Units) {
        let units = [(Kind::Money, "EUR"), (Kind::Whole, "pcs")];
        let unit = |at: usize| units.iter().find(|(kind, _)| *kind == columns[at].kind).map_or("", |unit| unit.1);
        lines.push(line(&layout, habits, |at| unit(at).into()));
    }
    if habits.has(Dashes) {
        lines.push(line(&layout, habits, |at| "-".repeat(part.names[at].len())));
    }
    let (subtotal, grand_total) = part.total_labels;
    let group = rng.usize(2..6).max(rows.len() / 8);
    let mut summed = 0;
    for (at, row) in rows.iter().enumerate() {
        if at == part.telling.max(1) {
            if habits.has(ReorderedHeader) {
                let other = rng.usize(1..layout.len());
                layout.swap(other - 1, other);
            }
            if habits.any(&[RepeatedHeader, ReorderedHeader]) {
                lines.push(header(&layout));
            }
            lines.extend(habits.has(BlankLines).then(String::new));
            lines.extend(habits.has(EmptyRows).then(|| line(&layout, habits, |_| String::new())));
        }
        lines.push(line(&layout, habits, |at| spell(&row[at], columns[at].kind, part)));
        // No group of one row: its sum would prove nothing.
        let left = rows.len() - at - 1;
        if habits.has(Subtotals) && (left == 0 || at + 1 - summed >= group && left > 1) {
            lines.push(total(subtotal, &rows[summed..=at], &layout, columns, part));
            summed = at + 1;
        }
    }
    if habits.any(&[Totals, Subtotals]) {
        lines.push(total(grand_total, rows, &layout, columns, part));
    }
    if habits.has(Footer) {
        lines.extend(rng.bool().then(String::new));
        let count = format!("({} rows affected)", rows.len());
        lines.push(pick(rng, &[&count, "End of report", "Generated by Ledger 4.2 on 2025-03-01"]).into());
    }
    lines
}
