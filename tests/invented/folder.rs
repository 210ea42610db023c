//! Invents a table, cuts it into files and exports them.

use fastrand::Rng;

use crate::habit::Habit::*;
use crate::habit::{Habits, Mix, OF_ONE_FILE, pick};
use crate::value::{self, Column, Kind, Place, Value};
use crate::{bytes, call, csv, json, workbook};

pub struct Folder {
    pub habits: Habits,
    pub files: Vec<(String, Vec<u8>)>,
    pub call: Vec<String>,
    pub truth: Truth,
}

pub struct Truth {
    pub names: Vec<String>,
    /// False if no file has a header, so that columns go by position.
    pub named: bool,
    /// The column that tells the rows apart.
    pub key: usize,
    pub rows: Vec<Vec<Cell>>,
}

pub struct Cell {
    pub value: Value,
    pub spelled: String,
}

/// The rows of one file. `names` and each row have an entry for every column of the table.
pub struct Part {
    pub habits: Habits,
    pub names: Vec<String>,
    /// The columns that the file has, in its order.
    pub layout: Vec<usize>,
    pub rows: Vec<Vec<Value>>,
    /// The row at which the faults lie.
    pub telling: usize,
    pub null_word: &'static str,
    pub total_labels: (&'static str, &'static str),
}

/// What all files of a folder share.
struct Plan {
    columns: Vec<Column>,
    /// How many of the columns the usual files have.
    width: usize,
    /// The column that is missing, renamed or replaced in the odd file.
    changed: usize,
    words: &'static [&'static str],
    null_word: &'static str,
    total_labels: (&'static str, &'static str),
}

impl Plan {
    fn new(rng: &mut Rng, habits: &Habits) -> Self {
        let mut columns = value::columns(rng, habits);
        let width = columns.len();
        if rng.u8(..5) == 0 && !habits.has(YearsForNames) {
            columns.swap(0, rng.usize(..width));
        }
        // The amounts stay, since they prove a total.
        let stays = |at: &usize| matches!(columns[*at].kind, Kind::Id | Kind::Reference | Kind::Money);
        let changeable: Vec<_> = (0..width).filter(|at| !stays(at)).collect();
        let changed = rng.choice(changeable).unwrap_or_default();
        if habits.has(Replaced) {
            let kind = if columns[changed].kind == Kind::Flag { Kind::Time } else { Kind::Flag };
            columns.push(Column { name: "checked".into(), ..Column::new(rng, kind) });
        }
        let words = value::language(rng, habits);
        let null_word = match habits.has(ErrorCells) {
            true => pick(rng, &["#DIV/0!", "#N/A", "#VALUE!"]),
            false => pick(rng, &["NA", "null", "NULL", "N/A", "\\N"]),
        };
        let labels = [
            ("Subtotal", "Total"),
            ("Zwischensumme", "Summe"),
            ("Sous-total", "Montant global"),
            ("Delsumma", "Totalt"),
            ("小计", "合计"),
            ("Промежуточный итог", "Итого"),
        ];
        let ascii = habits.any(&[Windows1252, ShiftJis, Cp850]);
        let total_labels = pick(rng, &labels[..if ascii { 4 } else { 5 + usize::from(!habits.has(Gbk)) }]);
        Self { columns, width, changed, words, null_word, total_labels }
    }

    fn part(&self, rng: &mut Rng, habits: &Habits, first_key: usize, count: usize) -> Part {
        let mut names: Vec<_> = self.columns.iter().map(|column| column.name.clone()).collect();
        let mut layout: Vec<_> = (0..self.width).collect();
        if habits.has(Renamed) {
            names[self.changed] = self.columns[self.changed].other_name.into();
        }
        if habits.has(OtherCase) {
            names.iter_mut().for_each(|name| name.make_ascii_uppercase());
        }
        if habits.has(Replaced) {
            layout[self.changed] = self.width;
        }
        if habits.has(MissingColumn) {
            layout.remove(self.changed);
        }
        if habits.has(OtherOrder) {
            let other = rng.usize(1..layout.len());
            layout.swap(rng.usize(..other), other);
        }
        let last = count.saturating_sub(1);
        let telling = pick(rng, &[0, 1, count / 2, last.saturating_sub(1), last]).min(last);
        let elsewhere = pick(rng, &[Place::Ordinary, Place::Ordinary, Place::Bland]);
        let mut cell = |row: usize, at: usize| {
            let Column { kind, nullable, .. } = self.columns[at];
            let firm = row == last && habits.has(FirmCalledTotal);
            // The first two rows are full, so that every column shows its type and every sum has two terms.
            let null = nullable && row > 1 && row != telling && !firm && rng.u8(..4) == 0;
            match row == telling {
                _ if null || !layout.contains(&at) => Value::Null,
                false if firm && kind == Kind::Word => Value::Text("Total".into()),
                true => value::invent(rng, kind, first_key + row, Place::Telling, habits, self.words),
                false => value::invent(rng, kind, first_key + row, elsewhere, habits, self.words),
            }
        };
        let rows = (0..count).map(|row| (0..names.len()).map(|at| cell(row, at)).collect()).collect();
        let null_word = if habits.any(&[NullWords, ErrorCells]) { self.null_word } else { "" };
        Part { habits: habits.clone(), names, layout, rows, telling, null_word, total_labels: self.total_labels }
    }

    fn export(&self, rng: &mut Rng, part: &Part) -> Vec<u8> {
        if part.habits.has(Workbook) {
            return workbook::bytes(part);
        }
        let lines = if part.habits.has(Json) { json::lines } else { csv::lines };
        bytes::encode(&lines(rng, part, &self.columns), &part.habits, self.words[0])
    }

    /// Some files outgrow the heads from which a reader might guess.
    fn row_count(&self, rng: &mut Rng, habits: &Habits, odd: bool) -> usize {
        let bytes = match rng.u32(..1000) {
            0..5 if odd => 1 << 20,
            5..65 if odd => 64 << 10,
            ..200 => return rng.usize(61..=130),
            200..600 => return rng.usize(2..=8),
            _ => return rng.usize(9..=60),
        };
        // Bland rows are the shortest.
        let plain = Habits::default();
        let key = 1000;
        let width = |column: &Column| {
            let value = value::invent(rng, column.kind, key, Place::Bland, &plain, self.words);
            json::text(&value).trim_matches('"').len() + if habits.has(Json) { column.name.len() + 5 } else { 1 }
        };
        bytes * 3 / 2 / self.columns.iter().map(width).sum::<usize>()
    }
}

fn path(habits: &Habits, month: usize) -> String {
    let place = match habits.select(&[(HiddenFile, "_"), (NestedFile, "late/")]) {
        None if habits.has(Partitions) => format!("month={month:02}/"),
        place => place.unwrap_or_default().into(),
    };
    let ending = habits.select(&[(Workbook, "xlsx"), (Json, "json")]).unwrap_or("csv");
    let packed = if habits.has(Gzip) && !habits.has(Workbook) { ".gz" } else { "" };
    format!("{place}sales-{month:02}.{ending}{packed}")
}

/// A log by which the first file is no longer part of the table.
fn delta_log(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut log = String::from("{\"protocol\":{\"minReaderVersion\":1,\"minWriterVersion\":2}}\n");
    for (at, (path, _)) in files.iter().enumerate() {
        log += &format!("{{\"{}\":{{\"path\":\"{path}\"}}}}\n", if at == 0 { "remove" } else { "add" });
    }
    log.into_bytes()
}

pub fn invent(seed: u64, mix: Mix) -> Folder {
    let rng = &mut Rng::with_seed(seed);
    let mut habits = Habits::draw(rng, mix);
    let plan = Plan::new(rng, &habits);
    let count = rng.usize(if habits.any(OF_ONE_FILE) || habits.has(DeltaLog) { 2 } else { 1 }..=5);
    let odd = rng.usize(..count);
    let usual = habits.usual(rng, count > 1 && mix != Mix::Healthy);
    let mut sizes: Vec<_> = (0..count).map(|at| plan.row_count(rng, &habits, at == odd)).collect();
    // A tie would leave the name of a renamed column open.
    sizes[odd] += usize::from(sizes[odd] * 2 == sizes.iter().sum::<usize>());
    if habits.has(HeaderOnly) {
        sizes.fill(0);
    }
    let mut truth = Truth {
        names: plan.columns.iter().map(|column| column.name.clone()).collect(),
        named: !usual.has(NoHeader),
        key: plan.columns.iter().position(|column| matches!(column.kind, Kind::Id | Kind::Reference)).unwrap(),
        rows: Vec::new(),
    };
    if habits.has(Renamed) && sizes[odd] * 2 > sizes.iter().sum() {
        truth.names[plan.changed] = plan.columns[plan.changed].other_name.into();
    }
    truth.names.extend(habits.has(Partitions).then(|| "month".into()));
    let mut files = Vec::new();
    let first_key = pick(rng, &[1, 101, 500_001]);
    for (at, size) in sizes.into_iter().enumerate() {
        let part = plan.part(rng, if at == odd { &habits } else { &usual }, first_key + truth.rows.len(), size);
        files.push((path(&part.habits, at + 1), plan.export(rng, &part)));
        for row in &part.rows {
            let cell = |(value, column): (&Value, &Column)| Cell {
                value: value.clone(),
                spelled: csv::spell(value, column.kind, &part),
            };
            let month = || Cell { value: Value::Number(at as i128 + 1, 0), spelled: format!("{:02}", at + 1) };
            truth
                .rows
                .push(row.iter().zip(&plan.columns).map(cell).chain(habits.has(Partitions).then(month)).collect());
        }
    }
    if habits.has(CopiedFile) {
        files.push((files[odd].0.replacen('.', " (1).", 1), files[odd].1.clone()));
    }
    if habits.has(DeltaLog) {
        files.push(("_delta_log/00000000000000000000.json".into(), delta_log(&files)));
    }
    if habits.has(TwoTables) {
        let staff = ["employee,desk,born", "Ana,12,1990-04-17", "Bo,7,1985-11-30", "Cy,31,2001-02-14"];
        let lines = staff.map(|line| line.replace(',', csv::delimiter(&usual)));
        files.push((path(&usual, 1).replace("sales-01", "staff"), bytes::encode(&lines, &usual, plan.words[0])));
    }
    files.extend(habits.has(SuccessMarker).then(|| ("_SUCCESS".into(), Vec::new())));
    let call = call::arguments(rng, mix, &usual, &plan.columns[..plan.width], &mut habits);
    Folder { habits, files, call, truth }
}
