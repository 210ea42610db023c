//! `dryread.toml`, `init`, and the table on standard output.

use std::fs;

use arrow::array::AsArray;
use dryread::{Read, Reading};

use crate::support::Scratch;

const WITH_RECIPE: [&str; 2] = ["--recipe", "dryread.toml"];

fn with_recipe(files: &[(&str, &[u8])], recipe: &str) -> Scratch {
    let scratch = Scratch::with(files);
    fs::write(scratch.base().join("dryread.toml"), recipe).unwrap();
    scratch
}

#[test]
fn a_recipe_of_version_1_opens_with_every_key() {
    let january = "id;dest;amount;day;remark\n1; Roma ;1.200,50;01.02.2024;x\n2;?;3,00;02.02.2024;y\nPage 1;;;;\n";
    let february = "id;destination;amount;day;remark\n3;Lima;7,25;03.02.2024;z\n";
    let files: [(&str, &[u8]); 2] = [("jan.csv", january.as_bytes()), ("feb.csv", february.as_bytes())];
    let scratch = with_recipe(&files, include_str!("../released/recipe-1.toml"));
    assert_eq!(
        scratch.text(&["table", "--recipe", "dryread.toml", "--format", "csv"]),
        "id,city,amount,day,file\n3,Lima,7.25,2024-02-03,feb.csv\n1,Roma,1200.50,2024-02-01,jan.csv\n2,,3.00,2024-02-02,jan.csv\n"
    );
}

#[test]
fn init_writes_the_suggestions_once_and_the_library_reads_them() {
    let scratch = Scratch::with(&[("a.csv", b"city,amount\nRoma,$120.50\nLima,$230.25\nOslo,$17.00\nTotal,$367.75\n")]);
    assert!(scratch.run(&["init", "data"]).status.success());
    assert_eq!(scratch.csv(&WITH_RECIPE), "city,amount\nRoma,120.50\nLima,230.25\nOslo,17.00\n");
    assert!(scratch.refusal(2, &["init", "data"]).contains("exists"));
    assert!(scratch.refusal(2, &["init", "data", "--output", "data/dryread.toml"]).contains("inside"));

    let report = Read::from_recipe(scratch.base().join("dryread.toml")).unwrap().check();
    assert_eq!(report.batches(Reading::Meant).unwrap().next().unwrap().unwrap().num_rows(), 3);
}

#[test]
fn a_value_that_does_not_fit_its_type_is_named_and_stops_every_output() {
    let recipe = "version = 1\n[[columns]]\nname = \"qty\"\ntype = \"int\"\n";
    let scratch = with_recipe(&[("a.csv", b"id,qty\n1,4\n2,2.5\n3,6\n")], recipe);
    assert_eq!(scratch.alarms(&WITH_RECIPE), ["contract-columns"]);
    for command in [["fix", "data", "--copy", "clean"], ["table", "data", "--format", "csv"]] {
        let message = scratch.refusal(1, &[&command[..], &WITH_RECIPE].concat());
        assert!(message.contains("a.csv:3") && message.contains("2.5"), "{message}");
    }
    assert!(!scratch.base().join("clean").exists());
}

#[test]
fn a_misspelt_key_a_later_version_and_a_huge_file_are_refused() {
    let padded = format!("version = 1\n{}", "#\n".repeat(1 << 20));
    for (recipe, words) in [
        ("version = 1\n[rows]\ndorp = []\n", "line 3: there is no key `dorp`; the nearest is `drop`"),
        ("version = 2\n", "it has version 2"),
        (&padded, "1 MiB"),
    ] {
        let message = with_recipe(&[], recipe).refusal(2, &["check", "data", "--recipe", "dryread.toml"]);
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn an_accepted_finding_is_listed_and_fails_no_check() {
    let files: [(&str, &[u8]); 2] = [("a.csv", b"id,qty\n1,4\n"), ("_b.csv", b"id,qty\n2,5\n")];
    let scratch = with_recipe(&files, "version = 1\n[rules]\nhidden-data-file = \"off\"\n");
    assert_eq!(scratch.run(&["check", "data"]).status.code(), Some(1));
    let output = scratch.run(&["check", "data", "--recipe", "dryread.toml"]);
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("hidden-data-file"));
}

#[test]
fn nested_values_keep_their_names_in_every_stream() {
    let scratch = Scratch::with(&[("a.json", b"{\"id\":1,\"u\":{\"tags\":[\"a, b\"]}}\n{\"id\":2,\"u\":{\"n\":7}}\n")]);
    let stream = |format| scratch.run(&["table", "data", "--suggested", "--format", format]).stdout;
    let second: serde_json::Value =
        serde_json::from_str(str::from_utf8(&stream("jsonl")).unwrap().lines().nth(1).unwrap()).unwrap();
    assert_eq!((&second["id"], &second["u"]["n"]), (&2.into(), &7.into()));
    let batch = arrow::ipc::reader::StreamReader::try_new(&stream("arrow")[..], None).unwrap().next().unwrap().unwrap();
    let tags = batch.column(1).as_struct().column_by_name("tags").unwrap().as_list::<i32>().value(0);
    assert_eq!(tags.as_string::<i32>().value(0), "a, b");
}

#[test]
fn a_recipe_that_would_mix_things_up_is_refused() {
    let files: [(&str, &[u8]); 1] = [("a.csv", "id,amount\n1,$10.50\n2,€3.00\n".as_bytes())];
    for (steps, expected) in [
        ("[[columns]]\nname = \"amount\"\ntidy = [\"currency\"]\n", "amount has several currencies"),
        ("[table]\nsource-column = \"ID\"\n", "the source column cannot be called ID"),
    ] {
        let scratch = with_recipe(&files, &format!("version = 1\n{steps}"));
        assert!(scratch.refusal(1, &["fix", "data", "--recipe", "dryread.toml", "--copy", "clean"]).contains(expected));
    }
}

#[test]
fn a_currency_sign_in_two_widths_is_one_currency() {
    for (narrow, wide) in [("¥", "￥"), ("$", "＄"), ("£", "￡"), ("₩", "￦")] {
        let file = format!("id,amount\n1,{narrow}4\n2,{wide}5\n");
        let scratch = Scratch::with(&[("a.csv", file.as_bytes())]);
        let table = scratch.json(&["table", "data", "--suggested"]);
        assert_eq!(table["rows"], serde_json::json!([["1", "4"], ["2", "5"]]), "{wide}");
        for way in [["--copy", "clean"], ["--script", "read.py"]] {
            let output = scratch.run(&["fix", "data", "--suggested", way[0], way[1]]);
            assert!(output.status.success(), "{output:?}");
        }
        let script = fs::read_to_string(scratch.base().join("read.py")).unwrap();
        let signs = script.lines().find(|line| line.contains("map(re.escape, [")).unwrap();
        assert!(signs.contains(narrow) && signs.contains(wide), "{signs}");
    }
}

#[test]
fn a_filter_changes_no_value_and_one_that_does_not_fit_stops_the_fix() {
    let scratch = Scratch::with(&[("a.csv", b"day,amount\n03/02/2025,9\n25/02/2025,10\n")]);
    let with = |filter: &str| {
        std::fs::write(scratch.base().join("r.toml"), format!("version = 1\n[[filters]]\n{filter}")).unwrap();
        ["table", "data", "--recipe", "r.toml", "--format", "csv"]
    };
    assert_eq!(scratch.text(&with("column = 'amount'\nbelow = '10'")), "day,amount\n2025-02-03,9\n");
    assert!(scratch.refusal(1, &with("column = 'sum'\nfrom = '10'")).contains("needs the column sum"));
    assert!(scratch.refusal(1, &with("column = 'day'\nfrom = '1.2.2025'")).contains("compares day with"));
}
