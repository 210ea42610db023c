//! Seeded properties of the table as meant: what must not change it.

use std::sync::Arc;

use arrow::array::{ArrayRef, Float64Array, Int64Array, StringArray};
use dryread::internal::Reading;
use fastrand::Rng;

use crate::support::{Scratch, all_rows, parquet, request, rounds, workbook};

const NAMES: [&str; 5] = ["pupil", "mark", "weight", "town", "born"];
const ODD_CELLS: [&str; 9] = ["absent", "", "n/a", "\"38,40\"", "(212)", "Total", "13/01/2024", "0", "mark"];

/// The header, and then the rows.
fn table(random: &mut Rng) -> Vec<Vec<String>> {
    let width = random.usize(2..=NAMES.len());
    let mut lines = vec![NAMES[..width].iter().map(|name| (*name).to_owned()).collect()];
    for row in 0..random.usize(4..50) {
        let cells = [
            format!("{}{row}", random.choice(["Ann", "Bo", "Cy"]).unwrap()),
            random.u32(1..900).to_string(),
            format!("{}.{:02}{}", random.u8(1..99), random.u8(..100), random.u8(1..10)),
            random.choice(["Oslo", "Rome", "São Paulo"]).unwrap().to_owned(),
            format!("2024-{:02}-{:02}", random.u8(1..=12), random.u8(1..=28)),
        ];
        lines.push(cells[..width].to_vec());
    }
    lines
}

fn as_csv(lines: &[Vec<String>]) -> Vec<u8> {
    lines.iter().map(|cells| cells.join(",") + "\n").collect::<String>().into()
}

/// The names, and then the rows.
fn as_meant(name: &str, bytes: &[u8]) -> Vec<Vec<String>> {
    let scratch = Scratch::with(&[(name, bytes)]);
    let report = scratch.report(&request());
    let names = report.columns(Reading::Meant).iter().map(|column| column.name.clone()).collect();
    let rows = all_rows(&report, Reading::Meant).into_iter();
    let rows = rows.map(|(.., cells)| cells.into_iter().map(Option::unwrap_or_default).collect());
    std::iter::once(names).chain(rows).collect()
}

#[test]
fn an_empty_line_or_one_other_cell_takes_no_row_out_and_changes_no_other_column() {
    for seed in rounds(300) {
        let mut random = Rng::with_seed(seed);
        let lines = table(&mut random);
        let (row, column) = (random.usize(1..lines.len()), random.usize(..lines[0].len()));
        let mut edited = lines.clone();
        edited[row][column] = random.choice(ODD_CELLS).unwrap().into();
        edited.insert(if random.bool() { row } else { random.usize(..=lines.len()) }, Vec::new());
        let others = |mut lines: Vec<Vec<String>>| {
            lines.iter_mut().for_each(|cells| drop(cells.remove(column)));
            lines
        };
        assert_eq!(others(as_meant("a.csv", &as_csv(&edited))), others(lines), "seed {seed}: {edited:?}");
    }
}

#[test]
fn one_table_saved_as_csv_as_a_workbook_and_as_parquet_gives_one_result() {
    for seed in rounds(25) {
        let lines = table(&mut Rng::with_seed(seed));
        let cells: Vec<Vec<&str>> = lines.iter().map(|cells| cells.iter().map(String::as_str).collect()).collect();
        let book = workbook(&[("Sheet1", &cells.iter().map(Vec::as_slice).collect::<Vec<_>>())]);
        let column = |at: usize| {
            let values = cells[1..].iter().map(|row| row[at]);
            let array: ArrayRef = match NAMES[at] {
                "mark" => Arc::new(Int64Array::from_iter_values(values.map(|text| text.parse().unwrap()))),
                "weight" => Arc::new(Float64Array::from_iter_values(values.map(|text| text.parse().unwrap()))),
                _ => Arc::new(StringArray::from_iter_values(values)),
            };
            (NAMES[at], array)
        };
        let stored = parquet((0..cells[0].len()).map(column).collect());
        for (name, bytes) in [("a.csv", as_csv(&lines)), ("a.xlsx", book), ("a.parquet", stored)] {
            assert_eq!(as_meant(name, &bytes), lines, "seed {seed}: {name}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn one_core_gives_what_all_give() {
    let mut random = Rng::with_seed(1);
    let rows: Vec<Vec<String>> = (0..2_000).flat_map(|_| table(&mut random)).filter(|cells| cells.len() == 5).collect();
    let scratch = Scratch::with(&[("a.csv", &as_csv(&rows)), ("b.csv", &as_csv(&rows[..9_000]))]);
    for words in [["check", "data", "--cores=2", "--json"], ["table", "data", "--suggested", "--format=csv"]] {
        let first_core = "$(taskset -pc $$ | sed 's/.*: //; s/[-,].*//')";
        let alone = scratch.run_limited(&format!("taskset -pc {first_core} $$ >/dev/null || exit 9"), &words);
        assert!(!alone.stdout.is_empty() && alone.stdout == scratch.run(&words).stdout, "{words:?}");
    }
}
