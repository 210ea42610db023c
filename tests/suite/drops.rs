//! The gate for a new drop: what it writes, data contracts, and overlaps in folders too large to compare in full.

use std::fs;

use crate::support::Scratch;

pub fn orders(numbers: std::ops::Range<u32>) -> String {
    let row = |number: u32| {
        format!(
            "{number},2024-01-{:02},{},{}.5\n",
            1 + number % 28,
            ["Oslo", "Lima"][number as usize % 2],
            9 + number * 7 % 90
        )
    };
    "order,day,city,amount\n".to_owned() + &numbers.map(row).collect::<String>()
}

pub fn with_good_months(drop: &str) -> Scratch {
    let first = orders(100..140);
    let second = orders(140..190);
    Scratch::with(&[
        ("../good/1.csv", first.as_bytes()),
        ("../good/2.csv", second.as_bytes()),
        ("3.csv", drop.as_bytes()),
    ])
}

fn read(scratch: &Scratch, name: &str) -> String {
    fs::read_to_string(scratch.base().join(name)).unwrap()
}

#[test]
fn the_recipe_the_letter_and_the_junit_report() {
    let scratch = with_good_months(&orders(190..230).replace("city", "<town> & co").replace("191,", "190,"));
    scratch.run(&["init", "good"]);
    expect_test::expect_file!["../snapshots/learnt.toml"].assert_eq(&read(&scratch, "dryread.toml"));
    let output = scratch.run(&["check", "data", "--recipe=dryread.toml", "--letter=letter.txt", "--junit=junit.xml"]);
    assert_eq!(output.status.code(), Some(1));
    expect_test::expect_file!["../snapshots/letter.txt"].assert_eq(&read(&scratch, "letter.txt"));
    let junit = read(&scratch, "junit.xml");
    assert_eq!(junit.matches("<failure ").count(), 2, "{junit}");
    assert_eq!(junit.matches(" time=\"0\">").count(), junit.matches("<test").count(), "{junit}");
    assert!(junit.contains("&lt;town&gt; &amp; co") && !junit.contains("<town>"), "{junit}");
}

#[test]
fn nothing_is_written_among_the_earlier_files() {
    let scratch = with_good_months(&orders(190..230));
    assert!(
        scratch.refusal(2, &["check", "data", "--against=good", "--letter=good/letter.txt"]).contains("lies inside")
    );
    assert!(scratch.refusal(2, &["check", "data", "--against=gone"]).contains("gone"));
}

#[test]
fn a_drop_that_lies_in_the_earlier_folder_is_not_compared_with_itself() {
    let scratch = with_good_months("");
    scratch.write("../good/3.csv", orders(190..194));
    let report = scratch.json(&["check", "./good/3.csv", "--against=good"]);
    let rules: Vec<_> = report["findings"].as_array().unwrap().iter().map(|finding| &finding["rule"]).collect();
    assert_eq!(rules, ["contract-rows"]);
}

#[test]
fn a_key_of_an_earlier_month_is_found_with_its_line() {
    let scratch = with_good_months(&orders(190..230).replace("\n200,", "\n150,"));
    let text = scratch.text(&["check", "data", "--against=good"]).split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        text.contains("3.csv:12: order should differ in each row, but “150” is also in line 12 of the earlier 2.csv"),
        "{text}"
    );
}

#[test]
fn a_written_contract_is_the_same_gate_as_the_recipe() {
    let scratch = with_good_months(&orders(190..230));
    scratch.run(&["init", "good", "--output=orders.odcs.yaml"]);
    assert_eq!(scratch.alarms(&["--recipe=orders.odcs.yaml"]), [""; 0]);
    scratch.write("3.csv", orders(190..194).replace(".5", "50").replace("city", "town"));
    assert_eq!(
        scratch.alarms(&["--recipe=orders.odcs.yaml"]),
        ["contract-columns", "contract-values", "contract-rows"]
    );
}

#[test]
fn a_contract_of_another_tool_is_checked_and_the_rest_is_named() {
    let contract =
        "apiVersion: v3.2.0\nkind: DataContract\nid: a\nversion: 1.0.0\nschema:\n- name: other\n- name: orders
  properties:
  - { name: order, logicalType: integer, unique: true, required: true }
  - { name: day, logicalType: date }
  - { name: town, synonyms: [{ synonym: city }], enum: [{ value: Oslo }, { value: Lima }] }
  - { name: amount, logicalType: number, logicalTypeOptions: { minimum: 0 } }\n";
    let scratch = Scratch::with(&[("a.csv", orders(0..9).as_bytes()), ("../c.yaml", contract.as_bytes())]);
    assert!(scratch.refusal(2, &["check", "data", "--recipe=c.yaml"]).contains("other, orders"));
    let report = scratch.json(&["check", "data", "--recipe=c.yaml#orders"]);
    assert_eq!(report["verdict"], "clean");
    assert!(report["findings"][0]["message"].as_str().unwrap().contains("logicalTypeOptions of amount"));
    for (good, bad, rule) in [
        ("Lima", "Rome", "contract-values"),
        ("\n4,", "\n3,", "contract-values"),
        ("\n4,", "\n,", "contract-values"),
        ("\n4,", "\nx,", "contract-columns"),
    ] {
        scratch.write("a.csv", orders(0..9).replace(good, bad));
        assert_eq!(scratch.alarms(&["--recipe=c.yaml#orders"]), [rule], "{bad}");
    }
}

#[test]
fn a_slip_under_expect_is_an_error_with_its_line() {
    for (lines, message) in [
        ("rows-per-file = { min = 9, max = 1 }", "line 3: min is larger than max"),
        ("rows-per-fil = { min = 9 }", "the nearest is `rows-per-file`"),
        ("key = ['id']\ncolumns = [{ name = 'no' }]", "line 3: the key has `id`"),
        ("[[expect.columns]]\nname = 'a'\ntypical = { mix = 1 }", "line 5: there is no key `mix`"),
        ("[[expect.columns]]\nname = 'a'\ntypical = { min = nan }", "line 5: a bound is a number"),
    ] {
        let scratch = Scratch::with(&[("../r.toml", format!("version = 1\n[expect]\n{lines}\n").as_bytes())]);
        let refusal = scratch.refusal(2, &["check", "data", "--recipe=r.toml"]);
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn large_files_that_overlap_are_found_too() {
    let scratch =
        Scratch::with(&[("1.csv", orders(0..330_000).as_bytes()), ("2.csv", orders(329_000..660_000).as_bytes())]);
    let report = scratch.json(&["check", "data"]);
    assert_eq!(
        (&report["findings"][0]["rule"], &report["findings"][0]["rows"]),
        (&"overlapping-rows".into(), &1_000.into())
    );
}

#[test]
fn a_month_sent_again_into_another_folder() {
    let scratch =
        Scratch::with(&[("month=1/a.csv", orders(0..30).as_bytes()), ("month=2/a.csv", orders(30..60).as_bytes())]);
    scratch.write("month=3/a.csv", orders(30..60));
    assert_eq!(scratch.alarms(&[]), ["overlapping-rows"]);
}

#[test]
fn another_spelling_and_a_column_of_zeros() {
    let drop = orders(190..230);
    let zeros = regex::Regex::new(r"\d+\.5").unwrap().replace_all(&drop, "0.0").into_owned();
    for (text, rule) in [(drop.replace("2024-01-", "2024/01/"), "contract-columns"), (zeros, "contract-values")] {
        assert_eq!(with_good_months(&text).alarms(&["--against=good"]), [rule]);
    }
}

#[test]
fn another_stored_type() {
    use arrow::array::{Float64Array, Int64Array};
    let good = crate::support::parquet(vec![("amount", std::sync::Arc::new(Float64Array::from(vec![1.5, 2.5, 4.5])))]);
    let drop = crate::support::parquet(vec![("amount", std::sync::Arc::new(Int64Array::from(vec![1, 3, 5])))]);
    let scratch = Scratch::with(&[("../good/1.parquet", &good), ("2.parquet", &drop)]);
    assert_eq!(scratch.alarms(&["--against=good"]), ["contract-columns"]);
}

#[test]
fn an_id_that_comes_again_each_month_must_not_repeat_in_one_file() {
    let month = |number: u32| orders(100..140).replace("2024-01", &format!("2024-0{number}"));
    let scratch = Scratch::with(&[
        ("../good/1.csv", month(1).as_bytes()),
        ("../good/2.csv", month(2).as_bytes()),
        ("3.csv", month(3).as_bytes()),
    ]);
    assert_eq!(scratch.alarms(&["--against=good"]), [""; 0]);
    scratch.write("3.csv", month(3).replace("\n107,", "\n106,"));
    assert_eq!(scratch.alarms(&["--against=good"]), ["contract-values"]);
}

#[test]
fn init_finds_the_options_and_accepts_the_rest_only_when_told() {
    let month = |first: u32| orders(first..first + 40).replace(',', ";") + "Exported by the shop\n";
    let scratch = Scratch::with(&[("../good/1.csv", month(100).as_bytes()), ("2.csv", month(140).as_bytes())]);
    assert!(scratch.text(&["init", "good"]).contains("--accept"));
    assert!(read(&scratch, "dryread.toml").contains("sep = \";\""));
    assert!(scratch.alarms(&["--recipe=dryread.toml"]).contains(&"title-rows".into()));
    scratch.run(&["init", "good", "--accept", "--output=lenient.toml"]);
    assert_eq!(scratch.alarms(&["--recipe=lenient.toml"]), [""; 0]);
}

#[test]
fn the_letter_for_an_empty_folder_asks_for_the_rows() {
    let scratch = Scratch::with(&[]);
    scratch.run(&["check", "data", "--letter=letter.txt"]);
    assert!(read(&scratch, "letter.txt").contains("We found no rows"));
}

#[test]
fn an_overlap_among_very_many_files_is_found_early_or_late() {
    let file = |rows: &mut dyn Iterator<Item = u32>| {
        "id,day,city,amount\n".to_owned() + &rows.map(|id| format!("{id},2024-01-05,Pune,{id}.5\n")).collect::<String>()
    };
    for is_early in [true, false] {
        // All start with one row, which makes each a suspect.
        let scratch = Scratch::with(&[]);
        for number in 1..=2_100 {
            let own = if number == 2_100 || (is_early && number == 2) { number - 1 } else { number };
            let mut rows = [1].into_iter().chain(own * 100..own * 100 + 20).chain([number * 100 + 50]);
            scratch.write(&format!("{number:04}.csv"), file(&mut rows));
        }
        let said = String::from_utf8(scratch.run(&["check", "data"]).stdout).unwrap();
        assert!(said.contains("[overlapping-rows]") && said.contains("at least 21 rows") == is_early, "{said}");
    }
}

#[test]
fn a_sender_that_is_missing_is_named() {
    let scratch = Scratch::with(&[]);
    for (at, (store, month)) in
        [("Leeds", 1), ("York", 1), ("Hull", 1), ("Leeds", 2), ("York", 2)].into_iter().enumerate()
    {
        let folder = if month == 1 { "../good/" } else { "" };
        scratch.write(&format!("{folder}till_{store}_2025-0{month}.csv"), format!("sku,qty\nA{at},4\nB{at},5\n"));
    }
    let report = scratch.json(&["check", "data", "--against=good"]);
    assert!(report["findings"][0]["message"].as_str().unwrap().contains("no file of till_Hull"), "{report}");
    scratch.write("till_Hull_2025-02.csv", "sku,qty\nA9,4\nB9,5\n");
    assert_eq!(scratch.json(&["check", "data", "--against=good"])["verdict"], "clean");
}
