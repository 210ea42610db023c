//! The read call: the right one for most of the files, and then perhaps a slip.

use fastrand::Rng;

use crate::csv::delimiter;
use crate::habit::Habit::*;
use crate::habit::{DATES, Habits, Mix, NUMBERS, pick};
use crate::value::{Column, Kind};

/// The types that hold a column, and those that nearly do.
fn types(kind: Kind) -> (&'static [&'static str], &'static [&'static str]) {
    match kind {
        Kind::Id => (&["INT", "BIGINT"], &["TINYINT"]),
        Kind::Reference | Kind::Word | Kind::Prose => (&["STRING"], &["INT"]),
        Kind::Code => (&["STRING"], &["INT", "DOUBLE"]),
        Kind::Whole => (&["INT", "BIGINT", "DOUBLE"], &["TINYINT", "DECIMAL(3,0)"]),
        Kind::LongId => (&["BIGINT", "STRING"], &["INT", "DOUBLE"]),
        Kind::HugeId => (&["DECIMAL(38,0)", "STRING"], &["BIGINT", "DOUBLE"]),
        Kind::Money => (&["DECIMAL(12,2)", "DOUBLE"], &["INT", "DECIMAL(12,1)", "DECIMAL(5,2)"]),
        Kind::Share => (&["DECIMAL(6,4)", "DOUBLE"], &["DECIMAL(6,2)"]),
        Kind::Date => (&["DATE"], &["INT"]),
        Kind::Time => (&["TIMESTAMP", "TIMESTAMP_NTZ"], &["DATE"]),
        Kind::Flag => (&["BOOLEAN"], &["INT"]),
        Kind::User => (
            &["STRUCT<userId: BIGINT, name: STRING, home: STRUCT<zip: STRING, floor: INT>>"],
            &[
                "STRUCT<userid: BIGINT, name: STRING, home: STRUCT<zip: STRING, floor: INT>>",
                "STRUCT<userId: DOUBLE, name: STRING, home: STRUCT<zip: STRING, floor: INT>>",
                "STRUCT<userId: BIGINT, name: STRING, home: STRUCT<zip: INT, floor: INT>>",
            ],
        ),
        Kind::Tags => (&["ARRAY<STRING>"], &["ARRAY<INT>"]),
        Kind::Items => (
            &["ARRAY<STRUCT<sku: BIGINT, price: DOUBLE>>"],
            &["ARRAY<STRUCT<sku: DOUBLE, price: DOUBLE>>", "ARRAY<STRUCT<sku: BIGINT, price: DECIMAL(9,1)>>"],
        ),
    }
}

fn right_options(habits: &Habits) -> Vec<(&'static str, &'static str)> {
    if habits.has(Json) {
        return Vec::from_iter(habits.has(OneArray).then_some(("multiLine", "true")));
    }
    let encodings =
        [(Windows1252, "windows-1252"), (Gbk, "GBK"), (ShiftJis, "Shift_JIS"), (Cp850, "IBM850"), (Utf16, "UTF-16")];
    let doubled = habits.any(&[DoubledQuotes, Backslashes]) && !habits.has(BackslashQuotes);
    let options = [
        ("header", (!habits.has(NoHeader)).then_some("true")),
        ("sep", Some(delimiter(habits)).filter(|sep| *sep != ",")),
        ("escape", doubled.then_some("\"")),
        ("multiLine", habits.any(&[LineBreaks, Utf16]).then_some("true")),
        ("encoding", habits.select(&encodings)),
    ];
    options.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

/// Adds what it does to `all`, so that failures are tallied by that too.
pub fn arguments(rng: &mut Rng, mix: Mix, usual: &Habits, columns: &[Column], all: &mut Habits) -> Vec<String> {
    let json = usual.has(Json);
    let careless = mix != Mix::Healthy;
    let mut options = right_options(usual);
    let has_codes = columns.iter().any(|column| column.kind == Kind::Code);
    match rng.u8(..10) {
        _ if !careless && usual.any(NUMBERS) => {}
        0..4 if !json && (careless || !has_codes && !usual.any(DATES)) => all.add(InferSchema),
        4..6 => all.add(Schema),
        6 if careless => all.add(WrongSchema),
        7 if careless && json => all.add(WrongSchema),
        7 | 8 if usual.any(DATES) => all.add(Schema),
        _ => {}
    }
    options.extend(all.has(InferSchema).then_some(("inferSchema", "true")));
    let patterns = [
        (DottedDates, ["dd.MM.yyyy", "dd.mm.yyyy", "MM.dd.yyyy"]),
        (DayFirst, ["dd/MM/yyyy", "dd/mm/yyyy", "MM/dd/yyyy"]),
        (MonthFirst, ["M/d/yyyy", "m/d/yyyy", "d/M/yyyy"]),
    ];
    if all.any(&[Schema, WrongSchema]) || all.has(InferSchema) && rng.bool() {
        if let Some(patterns) = usual.select(&patterns) {
            let slip = if careless { rng.usize(..3) } else { 0 };
            all.0.extend([None, Some(MinutesForMonths), Some(SwappedPattern)][slip]);
            options.push(("dateFormat", patterns[slip]));
        }
        options.extend(usual.has(MonthNames).then_some(("dateFormat", "dd MMM yyyy")));
    }
    // Only the call says that a line of years, or a line on its own, is a header: it must not slip.
    match rng.u8(..10) {
        _ if !careless || json || usual.any(&[YearsForNames, HeaderOnly]) => {}
        0 | 1 if !options.is_empty() => {
            options.remove(rng.usize(..options.len()));
            all.add(OptionLeftOut);
        }
        2 => {
            let wrong =
                [("header", "true"), ("sep", ";"), ("escape", "\""), ("multiLine", "true"), ("encoding", "ISO-8859-1")];
            let wrong = pick(rng, &wrong);
            options.retain(|(key, _)| *key != wrong.0);
            options.push(wrong);
            all.add(WrongOption);
        }
        _ => {}
    }
    let mut arguments = ["--api", if json { "json" } else { "csv" }, "--cores", "4"].map(String::from).to_vec();
    arguments.extend(options.iter().flat_map(|(key, value)| ["-o".into(), format!("{key}={value}")]));
    if usual.any(&[Windows1252, Gbk, ShiftJis, Cp850]) {
        arguments.extend(["--conf".into(), "spark.sql.legacy.javaCharsets=true".into()]);
    }
    if all.any(&[Schema, WrongSchema]) {
        let nested = columns.iter().position(|column| matches!(column.kind, Kind::User | Kind::Items));
        let wrong = all.has(WrongSchema).then(|| nested.unwrap_or_else(|| rng.usize(..columns.len())));
        let field = |(at, column): (usize, &Column)| {
            let (right, nearly) = types(column.kind);
            format!("`{}` {}", column.name, pick(rng, if wrong == Some(at) { nearly } else { right }))
        };
        arguments.extend(["--schema".into(), columns.iter().enumerate().map(field).collect::<Vec<_>>().join(", ")]);
    }
    arguments
}
