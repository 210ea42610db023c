//! Seeded, so a failure can be repeated.

use dryread::internal::{Api, Reading};
use fastrand::Rng;

use crate::support::{Row, Scratch, all_rows, gbk, gzip, request, rows};

const WORDS: [&str; 7] = ["ash", "北京", "上海市浦东新区", "a, b", "two\nlines", "say \"hi\"", "x;y"];

fn table(random: &mut Rng, rows: usize) -> Vec<Vec<String>> {
    let row = |number: usize| {
        vec![number.to_string(), WORDS[random.usize(..WORDS.len())].into(), format!("{}.5", random.u32(..9000))]
    };
    [vec!["id".into(), "word".into(), "amount".into()]].into_iter().chain((0..rows).map(row)).collect()
}

fn written(table: &[Vec<String>], delimiter: char, end: &str) -> String {
    let cell = |text: &String| {
        if text.contains([delimiter, '"', '\n']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.clone() }
    };
    table.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(&delimiter.to_string()) + end).collect()
}

fn by_line(mut rows: Vec<Row>) -> Vec<Row> {
    rows.sort();
    rows
}

#[test]
fn any_split_size_gives_the_same_rows_with_the_same_line_numbers() {
    let mut random = Rng::with_seed(1);
    let scratch = Scratch::with(&[("a.csv", written(&table(&mut random, 60_000), ',', "\r\n").as_bytes())]);
    let whole = all_rows(&scratch.report(&request()), Reading::Spark);
    for size in [50_001, 300_007, 900_000] {
        let mut split = request();
        split.call.conf.set("spark.sql.files.maxPartitionBytes", &size.to_string());
        let report = scratch.report(&split);
        assert!(report.data.spark.prediction.plan.partitions.len() > 1);
        assert!(by_line(all_rows(&report, Reading::Spark)) == whole, "split size {size}");
    }
}

#[test]
fn a_page_anywhere_equals_those_rows_of_the_whole() {
    let mut random = Rng::with_seed(2);
    let text = written(&table(&mut random, 30_000), ',', "\n");
    let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, content, multi_line) in
        [("a.csv", gbk(&text), "false"), ("a.csv.gz", gzip(text.as_bytes()), "true"), ("a.csv", wide, "false")]
    {
        let mut request = request();
        request.call.options.set("multiLine", multi_line);
        let scratch = Scratch::with(&[(name, &content)]);
        let report = scratch.report(&request);
        for reading in [Reading::Spark, Reading::Meant] {
            let whole = all_rows(&report, reading);
            for _ in 0..4 {
                let start = random.usize(..whole.len() - 50);
                assert_eq!(
                    rows(&report, reading, start as u64..start as u64 + 50).unwrap(),
                    whole[start..start + 50],
                    "{name} {reading:?}"
                );
            }
        }
    }
}

#[test]
fn a_table_is_the_same_however_it_is_saved() {
    let cells = |scratch: &Scratch| {
        all_rows(&scratch.report(&request()), Reading::Meant).into_iter().map(|row| row.2).collect::<Vec<_>>()
    };
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let mut table = table(&mut random, 30);
        let clean = cells(&Scratch::with(&[("a.csv", written(&table, ',', "\n").as_bytes())]));
        let delimiter = [',', ';', '\t', '|'][random.usize(..4)];
        let end = ["\n", "\r\n", "\r"][random.usize(..3)];
        if random.bool() {
            table.iter_mut().for_each(|row| row[2] = row[2].replace('.', ","));
        }
        table.insert(random.usize(2..table.len()), vec![String::new(); random.usize(1..=3)]);
        for _ in 0..random.usize(..3) {
            table.insert(0, [vec!["Sales report".into()], vec![String::new(); random.usize(..2) * 2]].concat());
        }
        let text = written(&table, delimiter, end);
        let bytes = match random.usize(..4) {
            0 => gbk(&text),
            1 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            2 => format!("\u{feff}{text}").into(),
            _ => gzip(text.as_bytes()),
        };
        assert_eq!(cells(&Scratch::with(&[("a.csv", &bytes)])), clean, "seed {seed}:\n{text}");
    }
}

#[test]
fn no_bytes_make_a_reader_break_down() {
    let pieces: [&[u8]; 20] = [
        b"\"",
        b"\"",
        b",",
        b";",
        b"\n",
        b"\r",
        b"\\",
        b" ",
        b"a",
        b"1",
        b"{",
        b"}",
        b"[",
        b"]",
        b":",
        b"\xff\xfe",
        b"\0",
        b"\xe4\xb8",
        b"2024-01-",
        "年".as_bytes(),
    ];
    for (seed, api) in (0..40).zip([Api::Csv, Api::Csv, Api::Json, Api::SequenceFile].into_iter().cycle()) {
        let mut random = Rng::with_seed(seed);
        let scratch = Scratch::with(&[]);
        for file in 0..25 {
            let bytes: Vec<u8> =
                (0..random.usize(..40)).flat_map(|_| pieces[random.usize(..pieces.len())]).copied().collect();
            scratch.write(&format!("{file}.csv"), bytes);
        }
        let mut request = request();
        request.assumes_api = false;
        request.call.api = api;
        for option in ["multiLine", "inferSchema", "ignoreCorruptFiles"] {
            request.call.options.set(option, &random.bool().to_string());
        }
        let report = scratch.report(&request);
        let complaints =
            [report.meant_gaps(), report.data.spark.prediction.not_checked.iter().map(ToString::to_string).collect()]
                .concat()
                .join("\n");
        assert!(!complaints.contains("broke down"), "seed {seed}: {complaints}");
        for reading in [Reading::Spark, Reading::Meant] {
            assert_eq!(all_rows(&report, reading).len() as u64, report.known_rows(reading));
        }
    }
}

#[test]
fn a_row_that_may_be_no_data_stays_and_is_named() {
    for (name, content, note) in [
        ("a.csv", "id,amount\n,EUR\n1,2.5\n2,3\n", "line 2 looks like labels or units"),
        ("a.csv", "id,amount\n1,2.5\n2,3\nTotal,5.5\n", "line 4 looks like a total"),
        ("a.csv", "```csv\nid,amount\n1,2.5\n2,3\n```\n", "line 5 looks like a footer"),
        ("a.csv", "id, city\n1, Roma\n2, Oslo\n3,\"Paris, FR\"\n", "a space follows some delimiters"),
        ("a.json", "// export\n{\"id\":1}\n{\"id\":2}\n", "lines that are no JSON object"),
    ] {
        let table = Scratch::with(&[(name, content.as_bytes())]).json(&["table", "data"]);
        assert!(table["rowCount"] == 3 && table["notes"].to_string().contains(note), "{table}");
    }
}
