//! Summaries, filters, sorts and groups, held to a plain count over the same rows.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use dryread::internal::{Distinct, Filter, Found, Grouping, Job, Listing, Order, Reading, Report, RowQuery, Table};
use fastrand::Rng;

use crate::support::{Scratch, all_rows, gzip, request, rounds};

const COLUMNS: [&str; 4] = ["id", "day", "link", "amount"];
const AMOUNT: usize = 3;

fn folder(random: &mut Rng, rows: usize) -> Scratch {
    let scratch = Scratch::with(&[]);
    let links = random.u32(1..200);
    let size = 10i64.pow(random.u32(1..9));
    for file in 0..random.usize(1..4) {
        let mut text = COLUMNS.join(",") + "\n";
        for _ in 0..random.usize(rows / 2..=rows) {
            let day =
                format!("{}-{:02}-{:02}", 2024 - random.u32(..1 + links % 20), random.u32(1..13), random.u32(1..29));
            let link = format!("https://example.org/{}/{}", "long".repeat(20), random.u32(..links));
            let amount = if random.u8(..10) == 0 {
                String::new()
            } else {
                format!("{:.2}", random.i64(-size / 4..size) as f64 / 100.0)
            };
            text += &format!("{},{day},{link},{amount}\n", random.u32(..1_000_000));
        }
        if file == 1 {
            scratch.write("1.csv.gz", gzip(text.as_bytes()))
        } else {
            scratch.write(&format!("{file}.csv"), text)
        }
    }
    scratch
}

fn rows_of(report: &Report, reading: Reading, query: &RowQuery) -> Vec<u64> {
    let found = Found::default();
    let mut numbers = Vec::new();
    query.run(report, reading, &found, &Job::default()).unwrap();
    let table = Table::new(report, Listing::Found(reading, found));
    let keep = |row: &dryread::internal::Row| {
        numbers.push(row.number);
        ControlFlow::Continue(())
    };
    table.each_row(0..u64::MAX, &Job::default(), keep).unwrap();
    let middle = numbers.len() / 2..numbers.len().min(numbers.len() / 2 + 9);
    let page = table.page(middle.start as u64..middle.end as u64, &Job::default());
    assert!(page.sources.iter().map(|source| &source.row).eq(&numbers[middle]));
    numbers
}

fn holds(seed: u64, rows: usize, columns: &[usize]) {
    let mut random = Rng::with_seed(seed);
    let scratch = folder(&mut random, rows);
    let mut request = request();
    let job = Job::default();
    request.call.options.set("inferSchema", &random.bool().to_string());
    let report = scratch.report(&request);
    let reading = if random.bool() { Reading::Spark } else { Reading::Meant };
    let plain: Vec<Vec<Option<String>>> = all_rows(&report, reading).into_iter().map(|row| row.2).collect();
    let cents = |row: &Vec<Option<String>>| {
        row[AMOUNT].as_ref().map(|cell| (cell.parse::<f64>().unwrap() * 100.0).round() as i64)
    };

    for (&column, summary) in columns.iter().zip(Table::of(&report, reading).summarise(columns, &job).unwrap()) {
        let values: Vec<&String> = plain.iter().flat_map(|row| &row[column]).collect();
        assert_eq!(
            (summary.rows, summary.nulls),
            (plain.len() as u64, (plain.len() - values.len()) as u64),
            "seed {seed}"
        );
        let distinct = values.iter().collect::<BTreeSet<_>>().len() as u64;
        match summary.distinct {
            Distinct::Exactly(count) => assert_eq!(count, distinct, "seed {seed}"),
            Distinct::About(count) => {
                assert!(count.abs_diff(distinct) * 7 < distinct, "seed {seed}: {count} for {distinct}")
            }
        }
        if summary.is_histogram {
            assert_eq!(summary.bars.iter().map(|bar| bar.count).sum::<u64>(), values.len() as u64, "seed {seed}");
        }
        for bar in summary.bars.iter().take(if rows > 1_000 { 1 } else { 20 }) {
            let query = RowQuery {
                filters: vec![Filter { column: COLUMNS[column].into(), test: bar.test.clone() }],
                ..RowQuery::default()
            };
            assert_eq!(rows_of(&report, reading, &query).len() as u64, bar.count, "seed {seed}: {}", bar.label);
        }
    }

    let is_descending = random.bool();
    let mut expected: Vec<u64> = (0..plain.len() as u64).collect();
    let place = |cents: Option<i64>| (cents.is_none(), cents.map(|cents| if is_descending { -cents } else { cents }));
    expected.sort_by_cached_key(|row| place(cents(&plain[*row as usize])));
    let query = RowQuery { order: Some(Order { column: "amount".into(), is_descending }), ..RowQuery::default() };
    assert!(rows_of(&report, reading, &query) == expected, "seed {seed}");

    let mut expected: BTreeMap<&str, (u64, i64)> = BTreeMap::new();
    for row in &plain {
        let (count, sum) = expected.entry(row[1].as_deref().unwrap()).or_default();
        *count += 1;
        *sum += cents(row).unwrap_or(0);
    }
    let groups =
        Grouping { by: "day".into(), summed: Some("amount".into()) }.run(Table::of(&report, reading), &job).unwrap();
    let found = groups
        .all
        .iter()
        .map(|group| (group.label.as_deref().unwrap(), (group.rows, (group.sum.value() * 100.0).round() as i64)));
    assert!(found.collect::<BTreeMap<_, _>>() == expected, "seed {seed}");
}

#[test]
fn figures_are_those_of_a_plain_count() {
    rounds(12).for_each(|seed| holds(seed, 300, &[0, 1, 2, 3]));
}

#[test]
fn also_where_several_cores_share_the_rows() {
    holds(3, 150_000, &[0]);
}
