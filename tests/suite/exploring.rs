//! Summaries, filters, sorts and pivots, held to a plain count over the same rows.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use dryread::internal::{
    Axis, Distinct, Filter, Found, Job, Listing, Measure, Order, Period, Pivot, Reading, Report, RowQuery, Summary,
    Table, Test, Value,
};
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

    let axis = |random: &mut Rng| match random.usize(..6) {
        at @ ..4 => Axis { column: "day".into(), period: Some(Period::ALL[at]) },
        _ => Axis { column: "link".into(), period: None },
    };
    let pivot = Pivot {
        rows: (0..random.usize(..3)).map(|_| axis(&mut random)).collect(),
        columns: (0..random.usize(..2)).map(|_| Axis { column: "day".into(), period: Some(Period::Quarter) }).collect(),
        measures: Summary::ALL.map(|summary| Measure { summary, column: "amount".into() }).into(),
    };
    pivot_holds(&report, reading, &pivot, &plain, seed);
}

fn label(axis: &Axis, row: &[Option<String>]) -> String {
    let cell = row[COLUMNS.iter().position(|name| *name == axis.column).unwrap()].clone().unwrap();
    match axis.period {
        None | Some(Period::Day) => cell,
        Some(Period::Month) => cell[..7].into(),
        Some(Period::Year) => cell[..4].into(),
        Some(Period::Quarter) => format!("{}-Q{}", &cell[..4], (cell[5..7].parse::<u32>().unwrap() - 1) / 3 + 1),
    }
}

fn pivot_holds(report: &Report, reading: Reading, pivot: &Pivot, plain: &[Vec<Option<String>>], seed: u64) {
    let mut groups: BTreeMap<[Vec<String>; 2], Vec<u64>> = BTreeMap::new();
    for (number, row) in (0..).zip(plain) {
        let [down, across] =
            [&pivot.rows, &pivot.columns].map(|axes| Vec::from_iter(axes.iter().map(|axis| label(axis, row))));
        let cells = [[down.clone(), across.clone()], [down, Vec::new()], [Vec::new(), across], Default::default()];
        BTreeSet::from(cells).into_iter().for_each(|cell| groups.entry(cell).or_default().push(number));
    }
    let crossed = pivot.run(Table::of(report, reading), None, &Job::default()).unwrap();
    let mut met = 0;
    for (line, column) in (0..crossed.lines.len()).flat_map(|line| (0..crossed.width()).map(move |at| (line, at))) {
        let (heading, measure) = crossed.parts_of(column);
        let cell = [&crossed.lines[line], heading]
            .map(|own| own.labels.iter().flatten().map(|text| text.to_string()).collect());
        let rows = groups.get(&cell).map_or(&[][..], Vec::as_slice);
        let texts = || rows.iter().flat_map(|row| &plain[*row as usize][AMOUNT]);
        let cents = || texts().map(|text| (text.parse::<f64>().unwrap() * 100.0).round() as i64);
        let sum = cents().reduce(|a, b| a + b).map(|sum| sum as f64 / 100.0);
        let expected = match measure.summary {
            _ if rows.is_empty() => None,
            Summary::Rows => Some(rows.len() as f64),
            Summary::Sum => sum,
            Summary::Mean => sum.map(|sum| sum / cents().count() as f64),
            Summary::Smallest => cents().min().map(|least| least as f64 / 100.0),
            Summary::Largest => cents().max().map(|most| most as f64 / 100.0),
            Summary::Distinct => Some(cents().collect::<BTreeSet<_>>().len() as f64),
        };
        let found = crossed.figure(line, column).number();
        let is_near = found.zip(expected).map_or(found == expected, |(a, b)| (a - b).abs() < 1e-4);
        assert!(is_near, "seed {seed}: {found:?} for {expected:?} as {measure:?} of {cell:?}");
        if !rows.is_empty() && measure.summary == Summary::Rows {
            met += 1;
            if met == groups.len().div_ceil(3) {
                let query = RowQuery { filters: crossed.filters(line, Some(column)), ..RowQuery::default() };
                assert!(rows_of(report, reading, &query) == rows, "seed {seed}: {cell:?}");
            }
        }
    }
    assert_eq!(met, groups.len(), "seed {seed}");
}

#[test]
fn a_filter_that_becomes_a_step_keeps_the_same_rows() {
    for seed in rounds(6) {
        let mut random = Rng::with_seed(seed);
        let scratch = folder(&mut random, 60);
        let report = scratch.report(&request());
        let all = all_rows(&report, Reading::Meant);
        let mut some = |column: usize| all[random.usize(..all.len())].2[column].clone();
        let values = |cells: [Option<String>; 2]| Vec::from(cells.map(|cell| cell.as_deref().map(Value::of)));
        let tests = [
            (AMOUNT, Test::OneOf(values([some(AMOUNT), None]))),
            (AMOUNT, Test::NoneOf(values([some(AMOUNT), some(AMOUNT)]))),
            (AMOUNT, Test::is(None)),
            (AMOUNT, Test::is_not(None)),
            (
                AMOUNT,
                Test::Numbers {
                    from: -0.5,
                    to: some(AMOUNT).map_or(9.0, |cell| cell.parse().unwrap()),
                    includes_end: seed % 2 == 0,
                },
            ),
            (1, Test::Texts { from: String::new(), to: some(1).unwrap()[..7].into() }),
            (2, Test::OneOf(values([some(2), some(2)]))),
            (2, Test::Contains("G/1".into())),
        ];
        for (column, test) in tests {
            let filter = Filter { column: COLUMNS[column].into(), test };
            let mut shaped = request();
            shaped.recipe.filters.extend(filter.as_step());
            let query = RowQuery { filters: vec![filter], ..RowQuery::default() };
            let expected = rows_of(&report, Reading::Meant, &query).into_iter().map(|row| all[row as usize].clone());
            assert!(expected.eq(all_rows(&scratch.report(&shaped), Reading::Meant)), "seed {seed}: {query:?}");
        }
    }
}

#[test]
fn figures_are_those_of_a_plain_count() {
    rounds(12).for_each(|seed| holds(seed, 300, &[0, 1, 2, 3]));
}

#[test]
fn also_where_several_cores_share_the_rows() {
    holds(3, 150_000, &[0]);
}
