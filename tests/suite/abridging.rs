//! The fast path gives the report that the plain readers give. `ROUNDS=100000` makes a long hunt of these tests.

use std::sync::Arc;

use arrow::array::{ArrayRef, Int64Array, StringArray};
use dryread::internal::{Abridging, Api, Engine, Location, Reading, Report, Request};
use fastrand::Rng;

use crate::support::{PATIENCE, Scratch, gbk, gzip, parquet, request, rounds, rows};

/// Cells on which the readers are known to turn, as they would stand in a file.
#[rustfmt::skip]
const ODD_CELLS: &[&str] = &[
    "", "\"\"", " ", "007", "0", "-0", "+5", "1e5", "1.", ".5", "1.234", "0.234", "\"1,5\"", "\"1,234\"", " 12", "2024",
    "262143", "2147483647", "2147483648", "-2147483648", "9007199254740993", "9223372036854775808", "0.1234567890123456",
    "NA", "null", "NaN", "Inf", "true", "False", "2024-02-30", "2024-03-31 02:30:00", "2024-03-31", "0999-01-01",
    "2024-01-31T10:20:30Z", "2024-01-31T10:20:30.5+02:00", "2024-01-31 10:20:30.1234567", "2024-01-31 24:00:00", "10:20",
    "31.01.2024", "Total", "id", "北京", "１２", "\u{a0}", "\u{feff}x", "a\\b", "\"a\\\"b\"", "\"a\\\"", "\"a,b\"", "\"a\"\"b\"",
    "\"\"\"\"", "\"a\"\" \"", "\"a\"\",b\"", "\"a,\"\"b\"\"\"", "\"two\nlines\"", "\"a\n1,2,3\nb\"", "5\" pipe", "\"open", "'a'", "#", "a\rb",
    "\0", "{北}", "a;b", "0.10000000000000001", "1.5e1", "2e23", "1.9999999999999998E23", "1e-400", "\"x\n\"", "\"\nx\"", "\"a\r\nb\"", "\"a\n\n7,b\"",
    "\"a\"\"\nb\"", "30.02.2024", "01.01.2024", "13/01/2024", "\"1.234,5\"", "192.168.100.101", "(1)", "a\\n", "\\N", "😀", "\"7\"\",8,\"\"9\"",
    "\"=\"\"07\"\"\"", "=\"07\"", "=\"0,7\"", "=\"7", "a\"b\"", "\"a\\\\\"", "\"a\\\\n\"", "\"\\N\"", "\"a\\,b\"", "\"a\"\"\\b\"", "\"\\\"a\\\",b\"", "a|b", "7 ", " NaN",
    "-Infinity", "+007", "-.50", "00000000000", "0002147483648", "99999999999999999999", "2024-3-31 2:30", "2024-13", "25:00", "2024-01-31 10:20 UTC",
    "2024-01-31 10:20:30.123456000", "2024-01-31 10:20:30 +1900", " 2024-01-31",
];

fn digits(random: &mut Rng, count: usize) -> String {
    (0..count).map(|at| char::from(random.u8(if at == 0 { b'1' } else { b'0' }..=b'9'))).collect()
}

fn usual_cell(random: &mut Rng, kind: usize) -> String {
    let day = format!("2024-{:02}-{:02}", random.u8(1..=12), random.u8(1..=28));
    let [few, many, fraction] = [1..5, 1..20, 1..7].map(|count| {
        let count = random.usize(count);
        digits(random, count)
    });
    let clock = format!("{}:{:02}", random.u8(..24), random.u8(..60));
    match kind {
        0 => few,
        1 => format!("{}{many}", if random.bool() { "-" } else { "" }),
        2 => format!("{}.{fraction}", if random.bool() { &few } else { "0" }),
        3 => day,
        4 => format!("{day} {:02}:{:02}:00", random.u8(..24), random.u8(..60)),
        5 => random.bool().to_string(),
        6 => format!("{:0>4}", few),
        7 => ["ash", "上海市浦东新区", "\"a, b\"", ""][random.usize(..4)].into(),
        8 => ["\"say \"\"hi\"\"\"", "plain"][random.usize(..2)].into(),
        10 => format!("{:?}", random.f64() * 10f64.powi(random.i32(-6..4))),
        11 => format!("{:.17}", random.f64()),
        12 => format!("{:02}.{:02}.2024", random.u8(1..=31), random.u8(1..=12)),
        13 => format!("\"{few},{fraction}\""),
        14 => ["\"one\ntwo\"", "\"one, two\n\n3\"", "\"C:\\x\n\"\"y\"\"\"", "plain"][random.usize(..4)].into(),
        15 => ["\"a \"\"b\"\", 7\"", "plain"][random.usize(..2)].into(),
        16 => format!("{few:>5}"),
        17 => format!("{few}.{fraction}{}", " ".repeat(random.usize(..3))),
        18 => format!("+{many}"),
        19 => format!("{many:0>12}"),
        20 => format!("{many}{fraction}0000"),
        21 => format!("{}.{fraction}", ["", "-", "1"][random.usize(..3)]),
        22 => ["NaN", "-Inf", &few, &few][random.usize(..4)].into(),
        23 => format!("{day} {clock}"),
        24 => format!("{day}T{clock}:00{}", ["+00", " -0500", " UTC", ".1234560Z", ".123456789"][few.len()]),
        25 => format!("{clock}{}", [":00", ""][random.usize(..2)]),
        26 => format!("2024-{}", random.u8(1..=12)),
        27 => format!("2024-{}-{}", random.u8(1..=12), random.u8(1..=31)),
        28 => format!("{few}\" pipe"),
        29 => format!("=\"0{few}\""),
        30 => ["\"say \\\"hi\\\", Bo\"", "plain"][random.usize(..2)].into(),
        31 => ["\"C:\\data\"", "\"C:\\new\"", "\"C:\\\\x\""][random.usize(..3)].into(),
        32 => format!("{:02}/{:02}/2024", random.u8(1..=31), random.u8(1..=12)),
        33 => format!("1.{}", &format!("{:0<3}", random.u8(1..30))[..random.usize(1..4)]),
        34 => format!("{}/{}/2024 {clock}", random.u8(1..=31), random.u8(1..=12)),
        35 => format!("{:02}/{:02}/2024 {clock}", random.u8(1..=12), random.u8(1..=12)),
        _ => ["oak", "elm", "yew"][random.usize(..3)].into(),
    }
}

fn cells(random: &mut Rng, kinds: &[usize], odd_one_in: usize, odd_cells: &[&str]) -> Vec<String> {
    let cell = |&kind: &usize| match random.usize(..odd_one_in) {
        0 => odd_cells[random.usize(..odd_cells.len())].into(),
        _ => usual_cell(random, kind),
    };
    kinds.iter().map(cell).collect()
}

/// `times` makes its files so large that they are read in stretches.
fn csv_folder(random: &mut Rng, times: usize) -> (Scratch, Request) {
    let scratch = Scratch::with(&[]);
    let mut request = request();
    let most_kinds = random.choice([16, 36]).unwrap();
    let kinds: Vec<usize> = (0..random.usize(1..5)).map(|_| random.usize(..most_kinds)).collect();
    let delimiter = [";", ";", ", ", "||"].get(random.usize(..16)).copied().unwrap_or(",");
    let after_row = [delimiter, "\n", "\r"].get(random.usize(..20)).copied().unwrap_or("");
    let header = ["id", "b", "c", "d"][..kinds.len()].join(delimiter);
    let odd_cells = random.choose_multiple(ODD_CELLS.iter().copied(), 3);
    let is_small = random.bool() && times == 1;
    let odd_one_in = [8, 100, 100_000][random.usize(..3)];
    let is_wide = random.usize(..8) == 0;
    for file in 0..random.usize(if is_small { 2..9 } else { 1..3 }) {
        let count = random.usize(if is_small { 1..5 } else { 40 * times..200 * times });
        let mut lines: Vec<String> =
            (0..count).map(|_| cells(random, &kinds, odd_one_in, &odd_cells).join(delimiter) + after_row).collect();
        let stray = ["", ",,", &header, "1", "1,2,3,4,5", "Sales report"][random.usize(..6)];
        (random.usize(..4) == 0).then(|| lines.insert(random.usize(..=count), stray.into()));
        let heads = [
            &header,
            &header.replace("id", "_").replace('b', "id").replace('_', "b"),
            &format!("Title\n{header}"),
            &format!("\u{feff}{header}"),
            "",
        ];
        lines.insert(0, heads[random.usize(..30).saturating_sub(25)].into());
        let end = ["\r\n", "\r", "\n"][random.usize(..6).min(2)];
        let text = lines.join(end) + ["\n", end, end, ""][random.usize(..4)];
        let folder = if is_small && kinds[0] == 0 { format!("k={}/", file % 2) } else { String::new() };
        match random.usize(..12) {
            _ if is_wide => scratch.write(
                &format!("{folder}{file}.csv"),
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
            ),
            0 | 1 => scratch.write(&format!("{folder}{file}.csv"), gbk(&text)),
            2 => scratch.write(&format!("{folder}{file}.csv.gz"), gzip(text.as_bytes())),
            _ => scratch.write(&format!("{folder}{file}.csv"), text),
        }
    }
    let options = [
        ("header", "true", 90),
        ("inferSchema", "true", 70),
        ("escape", "\"", 25),
        ("multiLine", "true", 25),
        ("mode", "DROPMALFORMED", 10),
        ("mode", "FAILFAST", 5),
        ("nullValue", "NA", 10),
        ("nullValue", "0", 3),
        ("nullValue", "7", 3),
        ("encoding", "GBK", 10),
        ("preferDate", "false", 5),
        ("dateFormat", "yyyy-dd-MM", 3),
        ("dateFormat", "dd/MM/yyyy", 6),
        ("timestampFormat", "d/M/yyyy H:mm", if kinds.iter().any(|kind| *kind >= 34) { 60 } else { 3 }),
        ("timestampFormat", "MM/dd/yyyy H:mm", if kinds.contains(&35) { 40 } else { 0 }),
        ("enforceSchema", "false", 5),
        ("sep", delimiter, 50),
    ];
    for (key, value, _) in options.into_iter().filter(|(.., percent)| random.u8(..100) < *percent) {
        request.call.options.set(key, value);
    }
    if is_wide && random.bool() {
        request.call.options.set("encoding", "UTF-16");
        request.call.options.set("multiLine", "true");
    }
    request.assumes_header = false;
    request.abridging = Abridging::InSectionsOf(if is_small { 4096 } else { random.usize(100..1500) * times });
    (scratch, request)
}

/// The marks start titles, headers, some rows, or lines inside a cell.
fn csv_folder_with_comments(random: &mut Rng, times: usize) -> (Scratch, Request) {
    let (scratch, mut request) = csv_folder(random, times);
    if random.bool() {
        let marks = ["#", "T", "S", "i", "t", "7", "9", "-", ",", "\""];
        request.call.options.set("comment", marks[random.usize(..marks.len())]);
        return (scratch, request);
    }
    let kinds = [0, random.usize(..16), random.usize(..16)];
    let comments = ["# paused", "#7,x,y", "# a \"quote", "#"];
    let line = |_| match random.usize(..60) {
        0 => comments[random.usize(..comments.len())].into(),
        _ => cells(random, &kinds, 300, ODD_CELLS).join(","),
    };
    let lines: Vec<String> = (0..200 * times).map(line).collect();
    let heads = ["# Exported\nid,b,c", "#id,b,c", "#Version: 1.0\n#Fields: id b c"];
    let scratch = Scratch::with(&[]);
    scratch.write("0.csv", format!("{}\n{}\n", heads[random.usize(..heads.len())], lines.join("\n")));
    if random.usize(..3) > 0 {
        request.call.options.set("comment", "#");
    }
    (scratch, request)
}

fn json_folder(random: &mut Rng, times: usize) -> (Scratch, Request) {
    json_folder_of(random, times, |lines| lines.concat())
}

/// Each file is one list of the records, on one line or on many, and perhaps in a wrapper.
fn json_list_folder(random: &mut Rng, times: usize) -> (Scratch, Request) {
    let wrappers = [
        ["", ""],
        ["", "\n"],
        ["\u{feff}", ""],
        ["", "\n[{\"id\":1}]"],
        ["{\"data\":", "}"],
        ["{\"count\":1,\"data\":", "}\n"],
        ["{\"body\":{\"data\":", ",\"next\":[2]},\"id\":7}"],
    ];
    let [before, after] = wrappers[random.usize(..wrappers.len())];
    let comma = [",", ", ", ",\n  ", ",\r\n"][random.usize(..4)];
    let is_indented = comma.contains('\n') && random.bool();
    let (scratch, mut request) = json_folder_of(random, 3 * times, |lines| {
        let records: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
        let list = records.join(comma);
        format!("{before}[{}]{after}", if is_indented { list.replace("{\"", "{\n    \"") } else { list })
    });
    if random.bool() {
        request.call.options.set("multiLine", "true");
    }
    if random.bool() {
        request.take_all_suggestions();
    }
    (scratch, request)
}

/// `file_of` gets the records, each with a line end.
fn json_folder_of(random: &mut Rng, times: usize, file_of: impl Fn(Vec<String>) -> String) -> (Scratch, Request) {
    #[rustfmt::skip]
    const ODD_VALUES: &[&str] = &[
        "null", "\"\"", "\"007\"", "007", "-0", "1e5", "1.50", "1.234", "NaN", "\"NaN\"", "\"NA\"", "true", "[]", "{}", "[1,2]", "[1.5,\"\"]",
        "{\"x\":1}", "{\"X\":2}", "{\"x\":\"\",\"y\":[{\"z\":1}]}", "[99999999999999999999]", "9223372036854775808", "\"a\\\"b\"", "\"\\ud800\"",
        "'a'", "\"1,5\"", "1,\"ID\":2", "1,\"id\":2", "1,\"new\":2", "1} {\"id\":2", "\"open", "1,\n\"b\":2", "{\"x\":1,\"x\":\"a\"}", "{\"x\":0.10000000000000001}", "[[1],[]]", "{\"x\":{}}", "\"31.01.2024\"", "1,\"\\u0069d\":2", "2e23",
    ];
    let scratch = Scratch::with(&[]);
    let mut request = request();
    let kinds: Vec<usize> =
        (0..random.usize(1..5)).map(|_| [0, 1, 2, 3, 4, 5, 6, 9, 10, 11, 12][random.usize(..11)]).collect();
    let odd_values = random.choose_multiple(ODD_VALUES.iter().copied(), 3);
    let odd_one_in = [4, 100, 100_000][random.usize(..3)];
    let quotes_all = random.usize(..4) == 0;
    let nesting = random.usize(..5);
    let gap_one_in = [20, 500][random.usize(..2)];
    let comma = [",", ", "][random.usize(..2)];
    let end = ["\n", "\n", "\r\n"][random.usize(..3)];
    for file in 0..random.usize(1..3) {
        let line = |_| {
            let values = cells(random, &kinds, odd_one_in, &odd_values);
            let members = ["id", "b", "c", "d"].iter().zip(values).zip(&kinds).map(|((key, value), kind)| {
                let is_bare = odd_values.contains(&&*value) || (!quotes_all && [0, 1, 2, 5, 10, 11].contains(kind));
                if is_bare { format!("\"{key}\":{value}") } else { format!("\"{key}\":\"{value}\"") }
            });
            let members: Vec<_> = members.filter(|_| random.usize(..gap_one_in) > 0).collect();
            let object = format!("{{{}}}", members.join(comma));
            match nesting {
                0 => format!("{{\"b\":{object},\"k{}\":1}}{end}", random.usize(..30)),
                1 => format!("{{\"b\":[{}]}}{end}", vec![object; random.usize(..3)].join(",")),
                _ => object + end,
            }
        };
        scratch.write(&format!("{file}.json"), file_of((0..120 * times).map(line).collect()));
    }
    let options = [("mode", "DROPMALFORMED"), ("primitivesAsString", "true"), ("dropFieldIfAllNull", "true")];
    options
        .into_iter()
        .filter(|_| random.usize(..10) == 0)
        .for_each(|(key, value)| request.call.options.set(key, value));
    request.call.api = Api::Json;
    request.assumes_api = false;
    request.abridging = Abridging::InSectionsOf(random.usize(300..3000) * times);
    (scratch, request)
}

fn vary_the_session(random: &mut Rng, request: &mut Request) {
    let call = &mut request.call;
    let types = [
        "int",
        "bigint",
        "double",
        "decimal(9,3)",
        "date",
        "timestamp",
        "timestamp_ntz",
        "boolean",
        "string",
        "string",
        "struct<id:bigint,b:double>",
    ];
    call.version = ["3.5", "4"][random.usize(..2)].parse().unwrap();
    call.conf.set("spark.sql.session.timeZone", ["UTC", "Europe/Berlin"][random.usize(..2)]);
    call.conf.set("spark.sql.legacy.javaCharsets", "true");
    call.conf.set("spark.sql.files.maxPartitionBytes", &random.usize(500..9000).to_string());
    let fields = ["id", "b", "c", "d"][..random.usize(1..5)]
        .iter()
        .map(|name| format!("{name} {}", types[random.usize(..if call.api == Api::Json { 11 } else { 10 })]));
    call.schema = Some(fields.collect::<Vec<_>>().join(", ")).filter(|_| random.usize(..6) == 0);
}

/// All that a user can see of a report, in parts, with some rows from the middle of each table.
fn gist(report: &Report) -> Vec<String> {
    let mut gist = vec![format!("{:?} {:?} {:?}", report.balance(), report.data.spark.error(), report.meant_notes())];
    gist.extend(report.findings.iter().map(|found| {
        format!("{:?}", (found.rule.name, &found.nodes, &found.row_effect, &found.message(), &found.examples))
    }));
    gist.extend(report.entries.iter().map(|entry| format!("{entry:?}")));
    gist.extend(report.data.encodings.files.iter().map(|file| format!("{:?} {:?}", file.guess(), file.garbled)));
    gist.extend(
        report
            .data
            .meant
            .files
            .iter()
            .map(|file| format!("{:?} {:?}", file.layout, file.facts.as_ref().map(|facts| &facts.profiles))),
    );
    gist.extend(
        report
            .data
            .spark
            .counts
            .iter()
            .flatten()
            .map(|count| format!("{:?}", (count.rows, count.first_line, count.reach.end))),
    );
    gist.extend(report.data.suggestions.iter().map(|own| format!("{own:?}")));
    for facts in report.data.table().files.iter().flat_map(|file| &file.facts) {
        let tallies: Vec<_> = facts.tallies.iter().map(|tally| (tally.filled, tally.sums, &tally.tidied)).collect();
        gist.push(format!("{:?} {:?} {tallies:?}", facts.reshaped, facts.profiles));
    }
    for reading in [Reading::Spark, Reading::Meant] {
        let all = report.known_rows(reading);
        gist.push(format!("{:?} {:?}", report.columns(reading), rows(report, reading, all / 2..all.min(all / 2 + 3))));
    }
    gist
}

/// Answers whether the fast path saved reading the folder at least twice.
fn agrees_with_the_plain_readers(scratch: &Scratch, fast: &Request, seed: u64) -> bool {
    let size = scratch.report(&Request { extent: dryread::internal::Extent::All, ..fast.clone() }).bytes;
    let [(fast_gist, fast_bytes), (plain_gist, plain_bytes)] = [fast.abridging, Abridging::Off].map(|abridging| {
        let engine = Engine::for_one_answer(Location::local(scratch.base()));
        let request = Request { abridging, ..fast.clone() };
        engine.request(request.clone());
        (gist(&engine.wait_for(&request, PATIENCE).unwrap().unwrap()), engine.bytes_read())
    });
    for (fast_part, plain_part) in fast_gist.iter().zip(&plain_gist) {
        assert_eq!(fast_part, plain_part, "seed {seed}: {}", fast.call);
    }
    assert_eq!(fast_gist.len(), plain_gist.len(), "seed {seed}");
    fast_bytes + 2 * size <= plain_bytes
}

fn holds_for_any(folder: fn(&mut Rng, usize) -> (Scratch, Request), times: usize, seeds: std::ops::Range<u64>) {
    let is_faster = |&seed: &u64| {
        let mut random = Rng::with_seed(seed);
        let (scratch, mut request) = folder(&mut random, times);
        vary_the_session(&mut random, &mut request);
        agrees_with_the_plain_readers(&scratch, &request, seed)
    };
    let faster = seeds.clone().filter(is_faster).count();
    assert!(times > 1 || faster * 6 > seeds.count(), "the fast path was taken for only {faster} folders");
}

#[test]
fn any_csv_folder_gets_the_same_report_abridged() {
    holds_for_any(csv_folder, 1, rounds(300));
}

#[test]
fn any_csv_folder_with_comments_gets_the_same_report_abridged() {
    holds_for_any(csv_folder_with_comments, 1, rounds(100));
}

#[test]
fn any_csv_folder_gets_the_same_table_from_the_trial_of_its_suggestions() {
    let with_suggestions = |random: &mut Rng, times| {
        let (scratch, mut request) = csv_folder(random, times);
        request.take_all_suggestions();
        (scratch, request)
    };
    holds_for_any(with_suggestions, 1, rounds(120));
}

#[test]
fn a_stray_quote_at_the_end_of_a_section_does_not_cost_the_fast_path() {
    const SECTION_BYTES: usize = 8_000;
    let row = |id: usize, note: &str| format!("{id},2024-01-31,{note}\n");
    let last_of_section = 3 * SECTION_BYTES / row(10_000, "pipe").len();
    for with_quote in last_of_section - 8..last_of_section + 2 {
        let rows = (0..5_000).map(|at| row(10_000 + at, if at == with_quote { "\"ipe" } else { "pipe" }));
        let scratch = Scratch::with(&[("a.csv", format!("id,day,note\n{}", rows.collect::<String>()).as_bytes())]);
        let [fast, plain] = [Abridging::InSectionsOf(SECTION_BYTES), Abridging::Off].map(|abridging| {
            let engine = Engine::for_one_answer(Location::local(scratch.base()));
            let request = Request { abridging, extent: dryread::internal::Extent::Meant, ..request() };
            engine.request(request.clone());
            assert_eq!(engine.wait_for(&request, PATIENCE).unwrap().unwrap().known_rows(Reading::Meant), 5_000);
            engine.bytes_read()
        });
        assert!(fast < plain, "row {with_quote}: {fast} bytes against {plain}");
    }
}

#[test]
fn a_section_that_starts_inside_a_cell_does_not_cost_the_fast_path() {
    for (header, before, after) in [("id,day,note", "7,2024-01-31,", ""), ("note,id,day", "", ",7,2024-01-31")] {
        let row = |at: usize| format!("{before}\"Dear Ann\n{}Bo\"{after}\n", "it came, at last\n".repeat(at % 9));
        let text = format!("{header}\n{}", (0..3_000).map(row).collect::<String>());
        let mut request = Request { abridging: Abridging::InSectionsOf(20_000), ..request() };
        request.call.options.set("multiLine", "true");
        request.call.options.set("inferSchema", "true");
        let scratch = Scratch::with(&[("a.csv", text.as_bytes())]);
        assert!(agrees_with_the_plain_readers(&scratch, &request, 0), "{header}");
    }
}

#[test]
fn any_json_folder_gets_the_same_report_abridged() {
    holds_for_any(json_folder, 1, rounds(100));
}

#[test]
fn any_json_list_gets_the_same_report_abridged() {
    holds_for_any(json_list_folder, 1, rounds(100));
}

#[test]
fn a_dropped_parquet_column_damages_the_same_rows_when_it_is_read_alone() {
    const ROWS: i64 = 20_000;
    for seed in rounds(8) {
        let mut random = Rng::with_seed(seed);
        let ids = || -> ArrayRef { Arc::new(Int64Array::from_iter_values(0..ROWS)) };
        let filled_one_in = [1, 40, 9_000, usize::MAX][seed as usize % 4];
        let note = |_| (random.usize(..filled_one_in) == 0).then(|| random.choice(["", "late", "late"]).unwrap());
        let notes: StringArray = (0..ROWS).map(note).collect();
        let filled = notes.iter().flatten().filter(|note| !note.is_empty()).count() as u64;
        let scratch = Scratch::with(&[]);
        scratch.write("a.parquet", parquet(vec![("id", ids())]));
        scratch.write("b.parquet", parquet(vec![("note", Arc::new(notes)), ("id", ids())]));
        agrees_with_the_plain_readers(&scratch, &request(), seed);
        assert_eq!(scratch.report(&request()).differences.damaged, filled, "seed {seed}");
    }
}

#[test]
fn the_guess_on_a_head_is_kept_only_where_all_bytes_confirm_it() {
    let encodings = [encoding_rs::UTF_8, encoding_rs::GBK, encoding_rs::WINDOWS_1252, encoding_rs::WINDOWS_1251];
    let words = ["Köln", "上海市", "Crème brûlée", "Москва"];
    for seed in rounds(10) {
        let mut random = Rng::with_seed(seed);
        let mut bytes = b"id,place,note\n".to_vec();
        let usual = random.usize(..4);
        // The first part is longer than the head.
        for (rows, kind) in [(2_500, usual), (random.usize(..300), random.choice([usual, 0, 1]).unwrap())] {
            let plain_in_four = random.usize(..5);
            for id in 0..rows {
                let word = if random.usize(..4) < plain_in_four { "Ash" } else { words[kind] };
                bytes.extend(&*encodings[kind].encode(&format!("{id},{word},sent on time to the shop\n")).0);
            }
        }
        agrees_with_the_plain_readers(&Scratch::with(&[("a.csv", &bytes)]), &request(), seed);
    }
}

#[test]
fn any_large_csv_file_gets_the_same_report_in_stretches() {
    holds_for_any(csv_folder, 150, rounds(6));
}

/// Its last row is a total, and a few of its cells are odd.
fn long_report(random: &mut Rng, odd_one_in: usize) -> Scratch {
    let kinds = [0, random.choice([0, 2, 5, 16, 23]).unwrap(), 3, 99];
    let odd_cells = random.choose_multiple([" 7", "#REF!", "NA", "", "$5", "1.234", "12345678.90", "ash "], 2);
    let mut sum = 0;
    let row = |id: usize| {
        let amount = random.u64(1..900);
        sum += amount;
        format!("{id},{amount},{}\n", cells(random, &kinds, odd_one_in, &odd_cells).join(","))
    };
    let rows: String = (0..36_000).map(row).collect();
    Scratch::with(&[("a.csv", format!("id,amount,a,b,c,d\n{rows}Total,{sum},1,,,\n").as_bytes())])
}

#[test]
fn any_long_report_gets_the_same_trial_from_the_search_for_its_total() {
    for seed in rounds(3) {
        let mut random = Rng::with_seed(seed);
        let scratch = long_report(&mut random, 60_000);
        let mut request = request();
        if random.bool() {
            request.take_all_suggestions();
        }
        agrees_with_the_plain_readers(&scratch, &request, seed);
    }
}

#[test]
fn the_trial_reads_only_the_ends_of_a_plain_report() {
    let rows: String = (0..120_000).map(|id| format!("{id},{},sent on time\n", id % 7)).collect();
    let text = format!("id,amount,note\n{rows}Total,{},\n", (0..120_000).map(|id| id % 7).sum::<u64>());
    let scratch = Scratch::with(&[("a.csv", text.as_bytes())]);
    let engine = Engine::for_one_answer(Location::local(scratch.base()));
    engine.request(request());
    let report = engine.wait_for(&request(), PATIENCE).unwrap().unwrap();
    assert_eq!(report.data.suggestions[0].kind, "totals");
    let times_read = engine.bytes_read() as f64 / text.len() as f64;
    assert!(times_read < 3.0, "{times_read}");
}

#[test]
fn any_large_json_file_gets_the_same_report_in_stretches() {
    holds_for_any(json_folder, 150, rounds(3));
}

#[test]
fn a_large_file_is_read_once_and_its_one_bad_line_is_found() {
    let mut random = Rng::with_seed(3);
    let line = |_| {
        let mut row = cells(&mut random, &[0, 2, 4, 7], usize::MAX, &[]);
        // 0.1 beside 0.10 would be a finding of its own.
        row[1].push('5');
        row.join(",")
    };
    let mut lines: Vec<String> = (0..90_000).map(line).collect();
    lines[61_234] = "1,2.5,2024-01-31 10:20:30,\"say \"\"hi\"\"\"".into();
    let text = format!("id,b,c,d\n{}\n", lines.join("\n"));
    let scratch = Scratch::with(&[("a.csv", text.as_bytes())]);
    let mut request = request();
    request.call.options.set("inferSchema", "true");
    assert!(agrees_with_the_plain_readers(&scratch, &request, 3));
    let report = scratch.report(&request);
    let [finding] = &report.findings[..] else { panic!("{} findings", report.findings.len()) };
    assert_eq!((finding.rule.name, finding.rows, finding.examples[0].1.line), ("quote-escape", 1, 61_236));
}
