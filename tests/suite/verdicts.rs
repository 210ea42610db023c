//! `check` and `explain`.

use std::fs;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::{Scratch, gbk};

/// One to four files of one table, each saved cleanly or with one of the usual faults.
fn messy_folder(random: &mut Rng) -> Scratch {
    let scratch = Scratch::with(&[]);
    for file in 0..random.usize(1..5) {
        let fault = random.usize(..20);
        let mut rows = vec![["id".to_string(), "city".into(), "note".into()]];
        for row in 0..random.usize(3..30) {
            let note = match (fault, row) {
                (0, 1) => "\"two\nlines\"",
                (1, 1) => "\"say \"\"hi\"\", ok\"",
                _ => "fine",
            };
            rows.push([
                (file * 100 + row).to_string(),
                ["北京市朝阳区", "上海市浦东新区"][row % 2].into(),
                note.into(),
            ]);
        }
        match fault {
            2 => rows.iter_mut().for_each(|row| row.swap(1, 2)),
            3 if file > 0 => drop(rows.remove(0)),
            _ => {}
        }
        let text: String = rows.iter().map(|row| row.join(if fault == 4 { ";" } else { "," }) + "\n").collect();
        let bytes = match fault {
            5 => gbk(&text),
            6 => format!("Sales report\n\n{text}").into(),
            _ => text.into(),
        };
        let prefix = match fault {
            7 => "_",
            8 => "old/",
            _ => "",
        };
        scratch.write(&format!("{prefix}{file}.csv"), bytes);
    }
    scratch
}

/// Rows as sets of named cells, in no order.
fn content(table: &Value) -> Vec<Vec<String>> {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let row = |row: &Value| {
        let named = list(&table["columns"]).into_iter().zip(list(row));
        let mut cells: Vec<String> = named.map(|(column, cell)| format!("{}={cell}", column["name"])).collect();
        cells.sort();
        cells
    };
    let mut rows: Vec<_> = list(&table["rows"]).iter().map(row).collect();
    rows.sort();
    rows
}

#[test]
fn the_balance_adds_up_and_the_verdict_is_clean_only_when_the_readings_agree() {
    let mut clean = 0;
    for seed in 0..80 {
        let scratch = messy_folder(&mut Rng::with_seed(seed));
        let ask = |command: &[&str]| scratch.json(&[command, &["data", "-o", "header=true"]].concat());
        let check = ask(&["check"]);
        let [spark, meant] = ["predict", "table"].map(|command| content(&ask(&[command, "--limit=all"])));
        let count = |key: &str| check["rows"][key].as_u64().unwrap_or_default() as usize;
        assert_eq!((count("inFiles"), count("inSpark")), (meant.len(), spark.len()), "seed {seed}");
        assert_eq!(count("inFiles") + count("invented"), count("inSpark") + count("lost"), "seed {seed}");
        if check["verdict"] == "clean" {
            assert_eq!(spark, meant, "seed {seed}");
            clean += 1;
        }
    }
    assert!((10..70).contains(&clean), "{clean} of 80 folders are clean");
}

#[test]
fn a_finding_names_its_file_line_and_rows_and_sets_the_exit_status() {
    let scratch = Scratch::with(&[("a.csv", b"x,y\n1,a\n2,b\n3,c\n")]);
    assert_eq!(scratch.run(&["check", "data"]).status.code(), Some(0));
    scratch.write("b.csv", "y,x\nd,4\n");
    assert_eq!(scratch.run(&["check", "data"]).status.code(), Some(1));
    let finding = &scratch.json(&["check", "data"])["findings"][0];
    assert_eq!(
        [&finding["rule"], &finding["files"], &finding["rows"], &finding["evidence"][0]["line"]],
        [&json!("header-order"), &json!(["data/b.csv"]), &json!(1), &json!(2)]
    );
}

#[test]
fn names_and_cells_stay_text_in_the_page() {
    let scratch =
        Scratch::with(&[("a.csv", b"<u>x,y\n1,a\n2,b\n3,c\n4,d\n"), ("<img src=x>.csv", b"y,<u>x\n<script>,4\n")]);
    scratch.run(&["check", "data", "--html", "report.html"]);
    let page = fs::read_to_string(scratch.base().join("report.html")).unwrap();
    for tag in ["<u>", "<img", "<script"] {
        assert!(!page.contains(tag) && page.contains(&tag.replace('<', "&lt;").replace('>', "&gt;")), "{tag}");
    }
}

/// With `WRITE_DOCS=1`, writes the page instead.
#[test]
fn the_manual_has_each_rule_as_explain_prints_it() {
    let scratch = Scratch::with(&[]);
    let mut page =
        String::from("# The rules\n\nWhat `dryread check` looks for. `dryread explain RULE` prints the same text.\n");
    for line in scratch.text(&["explain"]).lines() {
        let name = line.split(' ').next().unwrap();
        let text = scratch.text(&["explain", name]).replacen(name, &format!("`{name}`"), 1);
        page += &format!("\n## {}", text.lines().map(|line| format!("{}\n", line.trim())).collect::<String>());
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md");
    if std::env::var_os("WRITE_DOCS").is_some() {
        return fs::write(path, page).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == page, "docs/rules.md is stale: run WRITE_DOCS=1 cargo test manual");
}
