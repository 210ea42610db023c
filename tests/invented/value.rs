//! The true columns and their values.

use chrono::{NaiveDate, NaiveDateTime};
use fastrand::Rng;

use crate::habit::Habit::*;
use crate::habit::{DATES, Habits, LAYOUTS, NUMBERS, TEXTS, pick};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Text(String),
    /// The digits, and how many of them follow the point.
    Number(i128, usize),
    Date(NaiveDate),
    Time(NaiveDateTime),
    Bool(bool),
    List(Vec<Value>),
    Object(Vec<(&'static str, Value)>),
}

pub fn decimal(digits: i128, scale: usize) -> String {
    let mut text = format!("{:01$}", digits.abs(), scale + 1);
    if scale > 0 {
        text.insert(text.len() - scale, '.');
    }
    if digits < 0 { format!("-{text}") } else { text }
}

#[rustfmt::skip]
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Id, Reference, Code, Word, Prose, Whole, LongId, HugeId, Money, Share, Date, Time, Flag, User, Tags, Items,
}

#[derive(Clone)]
pub struct Column {
    pub kind: Kind,
    pub name: String,
    /// What a later version of the export calls it.
    pub other_name: &'static str,
    pub nullable: bool,
}

impl Column {
    pub fn new(rng: &mut Rng, kind: Kind) -> Self {
        let (name, other_name) = match kind {
            Kind::Id => ("id", "row_id"),
            Kind::Reference => ("ref", "reference"),
            Kind::Code => ("store", "store_code"),
            Kind::Word => ("customer", "customer_name"),
            Kind::Prose => ("note", "notes"),
            Kind::Whole => ("qty", "quantity"),
            Kind::LongId => ("account", "account_no"),
            Kind::HugeId => ("tracking", "tracking_no"),
            Kind::Money => ("amount", "total_amount"),
            Kind::Share => ("rate", "tax_rate"),
            Kind::Date => ("order_date", "date"),
            Kind::Time => ("updated", "updated_at"),
            Kind::Flag => ("paid", "is_paid"),
            Kind::User => ("user", "owner"),
            Kind::Tags => ("tags", "labels"),
            Kind::Items => ("items", "lines"),
        };
        let nullable = !matches!(kind, Kind::Id | Kind::Reference) && rng.u8(..4) == 0;
        Self { kind, name: name.into(), other_name, nullable }
    }
}

/// The key comes first, then every kind that the habits need in order to show, then others.
pub fn columns(rng: &mut Rng, habits: &Habits) -> Vec<Column> {
    use Kind::*;
    let key = if habits.has(YearsForNames) || rng.u8(..4) == 0 { Reference } else { Id };
    let needs = [
        // A number below a word is what tells a header from a row.
        (Money, key == Reference || habits.any(NUMBERS)),
        (Money, habits.any(&[ShortNumbers, NullWords, ErrorCells, Totals, Subtotals, Units])),
        (Whole, habits.has(Thousands)),
        (Date, habits.any(DATES)),
        (Prose, habits.any(TEXTS)),
        (Word, habits.any(&[Windows1252, Gbk, ShiftJis, Cp850, MixedEncodings, FirmCalledTotal])),
        (Code, habits.has(Formulas)),
        (Share, habits.has(Percent)),
        (Flag, habits.has(UpperBooleans)),
        (Time, habits.has(TimesWithT)),
        (User, habits.any(&[NestedCase, FractionAmongIds]) || habits.has(Json) && rng.bool()),
        (Tags, habits.has(ShapeChange)),
    ];
    let mut spare = vec![Code, Word, Prose, Whole, LongId, HugeId, Money, Share, Date, Time, Flag];
    spare.extend([User, Tags, Items].iter().filter(|_| habits.has(Json)));
    rng.shuffle(&mut spare);
    spare.sort_by_key(|kind| !needs.contains(&(*kind, true)));
    let needed = spare.iter().filter(|kind| needs.contains(&(**kind, true))).count();
    // Files that differ in a column must still share enough to be one table.
    spare.truncate(rng.usize(if habits.any(LAYOUTS) { 3 } else { 1 }..=8).max(needed));
    rng.shuffle(&mut spare);
    let mut columns: Vec<_> = [key].into_iter().chain(spare).map(|kind| Column::new(rng, kind)).collect();
    if habits.has(YearsForNames) {
        columns.truncate(1);
        let days = rng.bool();
        columns.extend((20..rng.u8(22..27)).map(|n| Column {
            name: if days { format!("2020-01-{n}") } else { format!("20{n}") },
            ..Column::new(rng, Money)
        }));
    }
    for column in &mut columns {
        column.nullable |= column.kind == Money && habits.any(&[NullWords, ErrorCells]);
    }
    columns
}

/// The first of each is long enough to give its encoding away.
type Words = &'static [&'static str];
const ENGLISH: Words = &["Alder and Sons", "Birch", "Cedar Mill", "Elm", "Hazel", "O'Neill", "Rowan", "Willow Yard"];
const GERMAN: Words =
    &["Bäckerei Müller für süße Grüße aus Köln und Düsseldorf", "Köln", "München", "Gießen", "Lübeck", "Bonn"];
const FRENCH: Words =
    &["Société générale des cafés et crêperies à Besançon", "Orléans", "Nîmes", "Sète", "Crèche Hélène", "Lyon"];
const CHINESE: Words =
    &["北京市朝阳区晨光文具商店有限公司第一分店", "晨光商店", "河畔书屋", "青松花店", "上海", "广州"];
const JAPANESE: Words =
    &["東京都の駅前にある小さな本屋さんとお花屋さん", "本屋", "さくら商店", "駅前の店", "ソフト表示", "大阪"];
const RUSSIAN: Words = &["Книжный магазин на набережной", "Москва", "Казань", "Берёзка", "Тверь"];

pub fn language(rng: &mut Rng, habits: &Habits) -> Words {
    let latin = pick(rng, &[GERMAN, FRENCH]);
    let bound = [(Gbk, CHINESE), (ShiftJis, JAPANESE), (Windows1252, latin), (Cp850, latin), (MixedEncodings, latin)];
    habits.select(&bound).unwrap_or_else(|| pick(rng, &[ENGLISH, ENGLISH, latin, CHINESE, JAPANESE, RUSSIAN]))
}

/// Where in a file a row stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// The one row that shows every habit and settles every spelling.
    Telling,
    Ordinary,
    /// A row of a file that keeps its surprises for the telling row.
    Bland,
}

pub fn invent(rng: &mut Rng, kind: Kind, key: usize, place: Place, habits: &Habits, words: Words) -> Value {
    let telling = place == Place::Telling;
    let bland = place == Place::Bland;
    let settles = telling && !habits.has(Unsettled);
    let word = |rng: &mut Rng| Value::Text(pick(rng, &words[1..]).into());
    let long_id = |rng: &mut Rng| Value::Number(rng.i128(10i128.pow(17)..9 * 10i128.pow(18)), 0);
    let money = |rng: &mut Rng| Value::Number(rng.i128(1..100_000), 2);
    let date = |rng: &mut Rng| {
        let days = if settles { 13..=28 } else { 1..=if bland || habits.has(Unsettled) { 12 } else { 28 } };
        NaiveDate::from_ymd_opt(rng.i32(2019..2026), rng.u32(1..=12), rng.u32(days)).unwrap()
    };
    match kind {
        Kind::Id => Value::Number(key as i128, 0),
        Kind::Reference => Value::Text(format!("AX-{key}")),
        Kind::Code if bland => Value::Text(rng.u32(10_000..100_000).to_string()),
        Kind::Code => Value::Text(format!("{:05}", rng.u32(1..if telling { 1000 } else { 30_000 }))),
        Kind::Word if telling => Value::Text(words[0].into()),
        Kind::Word if bland && !habits.has(MixedEncodings) => Value::Text(pick(rng, ENGLISH).into()),
        Kind::Word => word(rng),
        Kind::Prose => Value::Text(prose(rng, place, habits)),
        Kind::Whole if settles && habits.has(Thousands) => Value::Number(rng.i128(1_000_000..3_000_000), 0),
        Kind::Whole => Value::Number(rng.i128(0..if bland { 100 } else { 9000 }), 0),
        Kind::LongId | Kind::HugeId if bland => Value::Number(rng.i128(100_000..1_000_000), 0),
        Kind::LongId => long_id(rng),
        Kind::HugeId => Value::Number(rng.i128(10i128.pow(21)..10i128.pow(22)), 0),
        Kind::Money if telling && habits.has(ShortNumbers) => Value::Number(50, 2),
        Kind::Money if telling => Value::Number(-rng.i128(100_000..900_000), 2),
        Kind::Money if bland => money(rng),
        Kind::Money => Value::Number(rng.i128(-50_000..500_000), 2),
        Kind::Share => Value::Number(rng.i128(1..10_000), 4),
        Kind::Date => Value::Date(date(rng)),
        Kind::Time => Value::Time(date(rng).and_hms_opt(rng.u32(..24), rng.u32(..60), rng.u32(1..60)).unwrap()),
        Kind::Flag => Value::Bool(rng.bool()),
        Kind::User => {
            let id = if telling && habits.has(FractionAmongIds) { Value::Number(15, 1) } else { long_id(rng) };
            let id_key = if habits.has(NestedCase) && !bland { "userid" } else { "userId" };
            let mut fields = vec![(id_key, id), ("name", word(rng))];
            if rng.bool() {
                let zip = Value::Text(format!("{:05}", rng.u32(..20_000)));
                fields.push(("home", Value::Object(vec![("zip", zip), ("floor", Value::Number(rng.i128(0..9), 0))])));
            }
            Value::Object(fields)
        }
        Kind::Tags if habits.has(ShapeChange) && !bland => Value::Object(vec![("first", word(rng))]),
        Kind::Tags => Value::List((0..rng.u8(u8::from(telling)..4)).map(|_| word(rng)).collect()),
        Kind::Items => Value::List(
            (0..rng.u8(u8::from(telling)..3))
                .map(|_| Value::Object(vec![("sku", long_id(rng)), ("price", money(rng))]))
                .collect(),
        ),
    }
}

fn prose(rng: &mut Rng, place: Place, habits: &Habits) -> String {
    let mut text = pick(rng, &["left at the door", "call first", "second try", "fragile", "paid in cash"]).to_owned();
    if place == Place::Telling && habits.has(StrayQuote) {
        return format!("\"{text}");
    }
    // After a backslash that ends a cell, nobody could tell an escaped quote from a closing one.
    let paths = [r" in C:\temp\new", r" see D:\data", r" under C:\out\"];
    let endings: [(bool, &[&str]); 4] = [
        (habits.any(&[DoubledQuotes, BackslashQuotes]), &[" \"as is\"", " on a 12\" tray", " \"soon\", she said"]),
        (habits.has(DelimitersInText), &[", then left", "; twice, at least", " a|b, c\td; e"]),
        (habits.has(LineBreaks), &["\nsecond line", "\n\nthanks, Bo", "\nfloor 2\nroom 14"]),
        (habits.has(Backslashes), &paths[..if habits.has(BackslashQuotes) { 2 } else { 3 }]),
    ];
    for (wanted, choices) in endings {
        if wanted && (place == Place::Telling || place == Place::Ordinary && rng.u8(..4) == 0) {
            text += pick(rng, choices);
        }
    }
    text
}
