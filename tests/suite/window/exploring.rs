//! Getting from a question about a folder to its answer.

use std::fs;

use dryread::internal::{Request, ViewName};
use eframe::egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use super::{Window, messy};
use crate::support::{Scratch, gbk, gzip, request};

#[test]
fn a_pasted_call_is_checked_applied_and_remembered_until_it_is_reset() {
    let scratch = messy();
    let mut window = Window::open(&scratch, ViewName::Table);
    window.press(Modifiers::COMMAND, Key::L).write("spark.read.cvs('x')").sees("column 12, at “cvs”");
    window.write("spark.read.schema('a INT, town STRING').csv('s3a://bucket/in/j*.csv', header=True)");
    window.sees("1 option, 1 schema").click(Role::Button, "Apply").sees("town string").sees("6 rows");
    window.press(Modifiers::COMMAND, Key::K).write("copy dryread").0.key_down(Key::Enter);
    let words = shlex::split(&window.copied()).unwrap();
    assert_eq!(scratch.json(&words[1..].iter().map(String::as_str).collect::<Vec<_>>())["rows"]["inSpark"], 6);

    let by_other_path = Request::of_paths(vec![scratch.data("").to_str().unwrap().into()]);
    Window::launch(scratch.base(), by_other_path, ViewName::Table)
        .sees("town string")
        .sees("6 rows")
        .command("reset")
        .sees("9 rows");
    Window::launch(scratch.base(), request(), ViewName::Table).sees("9 rows");
}

#[test]
fn a_folder_of_version_1_is_recalled_and_a_damaged_file_is_set_aside() {
    let scratch = messy();
    let stored = scratch.base().join("settings/folders.json");
    fs::create_dir(stored.parent().unwrap()).unwrap();
    let folder = r#""reads": ["./"], "spark": "3.5", "api": "csv", "assumesHeader": false, "options": [["header", "true"]],
        "conf": [], "schema": null, "cores": 2, "minPartitions": null, "uploadTo": null, "overrides": [["./mar.csv", "encoding", "Big5"]]"#;
    fs::write(
        &stored,
        format!(r#"{{"version": 1, "folders": [{{"path": "{}/data", {folder}}}]}}"#, scratch.base().display()),
    )
    .unwrap();
    Window::open(&scratch, ViewName::Overview).sees("mar.csv, Big5");
    let mut spelled_out = Request { is_spelled_out: true, assumes_api: false, assumes_header: false, ..request() };
    spelled_out.call.options.set("sep", ",");
    Window::launch(scratch.base(), spelled_out, ViewName::Overview)
        .sees("Text is Big5")
        .sees("option(\"sep\", \",\").csv");
    fs::write(&stored, r#"{"version": 1, "folders": 7}"#).unwrap();
    Window::open(&scratch, ViewName::Overview).sees("mar.csv, GBK");
    assert!(stored.with_file_name("folders.unreadable.json").exists());
}

#[test]
fn changes_on_the_disk_and_between_versions_are_listed() {
    let scratch = messy();
    let mut window = Window::open(&scratch, ViewName::Overview);
    fs::remove_file(scratch.data("feb.csv")).unwrap();
    window.sees("feb.csv removed").sees("Cleared: Columns are in another order");
    scratch.write("may.csv", "id,qty,city\n1,2,Rio\n");
    window.sees("may.csv added").sees("New: Columns are in another order");
    window.click(Role::Button, "Options").enter("encoding", "GBK").sees("Spark 4 refuses").sees("Watching");
    window.command("spark 3.5").sees("From Spark 4 to 3.5").sees("Cleared: Spark fails on the read call");
}

#[test]
fn the_file_list_sorts_and_tries_a_glob() {
    let scratch = messy();
    let mut window = Window::open(&scratch, ViewName::Overview);
    window.click(Role::Button, "Sort").click(Role::ListItem, "By size");
    let top = |window: &Window, label| window.0.get_by_role_and_label(Role::ListItem, label).rect().top();
    assert!(top(&window, "jan.csv, gives the header") < top(&window, "feb.csv, column order"));
    window.enter("Filter", "{jan").sees("is not closed").enter("Filter", "{jan,old/*}.csv").sees("2 matches");
    window.click(Role::Button, "Read these").sees("data/{jan,old/*}.csv").sees("2 read");
}

#[test]
fn the_matrix_shows_differences_renames_spaces_and_types() {
    let scratch = Scratch::with(&[
        ("a.csv", b"id,town,qty,note\n1,Rio,2,x\n2,Ulm,3,y\n"),
        ("b.csv", b"id,city,qty ,note\nA7,Pau,4,z\n"),
    ]);
    let mut window = Window::open(&scratch, ViewName::Headers);
    window.sees("2, read as town, likely a rename").sees("3, spelled “qty␣”");
    let has_ids = |harness: &egui_kittest::Harness<dryread::internal::App>| {
        harness.query_by_role_and_label(Role::ColumnHeader, "id").is_some()
    };
    window.click(Role::Button, "Only differences").until("fewer columns", |harness| !has_ids(harness));
    window.click(Role::RadioButton, "Types").sees("whole numbers").until("the ids", has_ids);
}

#[test]
fn a_garbled_line_deep_in_gzip_is_found_and_shown_among_its_neighbours() {
    let text = format!("id,city\n{}2,北京市朝阳区\n3,上海市浦东新区\n", "1,Rio\n".repeat(30_000));
    let scratch = Scratch::with(&[("a.csv.gz", &gzip(&gbk(&text)))]);
    Window::open(&scratch, ViewName::Encodings)
        .click(Role::Button, "Go to this line")
        .sees("30,003 lines")
        .sees("a.csv.gz:30002")
        .sees("2,北京市朝阳区");
}

#[test]
fn raw_lines_are_right_anywhere_in_a_split_file() {
    let text: String =
        (1..=90_000).map(|line| if line % 9 == 0 { "\r\n".into() } else { format!("{line},r{line}\r\n") }).collect();
    let scratch = Scratch::with(&[("a.csv", text.as_bytes())]);
    let mut split = request();
    split.call.conf.set("spark.sql.files.maxPartitionBytes", "700k");
    let mut window = Window::launch(scratch.base(), split, ViewName::Table);
    window
        .sees("Watching")
        .click(Role::RadioButton, "Raw lines")
        .sees("90,000 lines")
        .enter("Go to row", "80000")
        .sees("80000,r80000");
    let top = |label| window.0.get_by_role_and_label(Role::Cell, label).rect().top();
    assert_eq!(top("80000,r80000"), top("a.csv:80000"));
}

#[test]
fn the_plan_explains_a_boundary_and_what_other_calls_would_do() {
    let scratch = Scratch::with(&[("a.csv", format!("n,word\n{}", "1,abcdefg\n".repeat(9)).as_bytes())]);
    let mut window = Window::open(&scratch, ViewName::Plan);
    window.sees("openCostInBytes decides").enter("maxPartitionBytes value", "40").sees("maxPartitionBytes decides");
    window
        .click(Role::Row, "P1: 4 rows")
        .sees("P0 gets line 5, and reads 7 B past the boundary")
        .sees("P1 skips those and starts with line 6");
    window.click(Role::Button, "Next boundary").sees("P1 gets line 9").click(Role::Button, "Close the split");
    window.enter("Coalesce to", "2").sees("new P0: 4 rows").sees("new P1: 5 rows");
    window.click(Role::Button, "Compare with sc.textFile").sees("With sc.textFile: 2 partitions");
    window
        .click(Role::Row, "P2: 1 row")
        .click(Role::Button, "Show the rows of P2")
        .sees("1 row found")
        .sees("a.csv:10");
}

#[test]
fn the_plan_suggests_a_setting_for_tiny_tasks() {
    let scratch = Scratch::with(&[]);
    (0..600).for_each(|file| scratch.write(&format!("{file}.csv"), format!("n,m\n{file},1\n")));
    Window::open(&scratch, ViewName::Plan)
        .sees("19 partitions")
        .click(Role::Button, "Set openCostInBytes to 128k")
        .sees("2 partitions from");
}

#[test]
fn the_table_finds_text_damage_and_files() {
    let scratch = messy();
    let mut window = Window::open(&scratch, ViewName::Table);
    window.click(Role::Button, "Only damaged rows").sees("3 rows found").sees("Pune").misses("Roma");
    window.press(Modifiers::COMMAND, Key::F).write("pUn").sees("1 row found").write("Roma").sees("No row matches");
    window.click(Role::Button, "Only damaged rows").sees("jan.csv:4").click(Role::TextInput, "Find");
    window.press(Modifiers::COMMAND, Key::A).press(Modifiers::NONE, Key::Delete).sees("9 rows");
    window
        .click(Role::ListItem, "mar.csv, GBK")
        .click(Role::Button, "All files")
        .click(Role::ListItem, "Only mar.csv")
        .sees("2 rows found");
}

#[test]
fn a_block_of_cells_is_copied_for_a_spreadsheet() {
    let scratch = Scratch::with(&[("a.csv", b"n,text\n-1,=SUM(A1)\n2,\"a\tb\"\n3,last\n")]);
    let mut window = Window::open(&scratch, ViewName::Table);
    window
        .click(Role::Cell, "-1")
        .press(Modifiers::SHIFT, Key::ArrowDown)
        .press(Modifiers::SHIFT, Key::ArrowRight)
        .0
        .event(Event::Copy);
    assert_eq!(window.copied(), "-1\t'=SUM(A1)\n2\t\"a\tb\"");
    window.press(Modifiers::COMMAND, Key::A).0.event(Event::Copy);
    assert!(window.copied().starts_with("source\tn\ttext\na.csv:2\t-1\t"));
}

#[test]
fn the_inspector_shows_a_nested_cell_and_a_wrong_sum() {
    let scratch = Scratch::with(&[
        ("a.json", b"{\"tags\":[1,2],\"qty\":0.1}\n{\"tags\":null,\"qty\":0.25}\n"),
        ("_b.json", b"{\"qty\":5}\n"),
    ]);
    let mut window = Window::open(&scratch, ViewName::Table);
    window.click(Role::Cell, "[1, 2]").press(Modifiers::NONE, Key::Enter).sees("[\n  1,\n  2\n]").sees("Null: 1");
    window
        .click(Role::ColumnHeader, "qty number · double")
        .sees("Sum: 0.35")
        .sees("Sum as meant: 5.35")
        .sees("Largest: 0.25");
}

#[test]
fn a_letter_that_no_font_has_is_spelled_out() {
    // The harness fails on any glyph that is missing.
    let scratch = Scratch::with(&[("a.csv", "n,word\n1,ꦲꦤ\n".as_bytes())]);
    Window::open(&scratch, ViewName::Table).click(Role::Cell, "ꦲꦤ").sees("“\\ua9b2\\ua9a4”");
}

#[test]
fn the_cluster_view_follows_its_line_and_its_controls() {
    let scratch = messy();
    let mut window = Window::open(&scratch, ViewName::Cluster);
    window.sees("Spark looks for hdfs:///user/USER/data").sees("hdfs dfs -put");
    window.click(Role::RadioButton, "Local").sees("No problem found in local mode").sees("The executors: yes");
    window
        .click(Role::MultilineTextInput, "spark-submit line")
        .write("spark-submit --master k8s://h --files data/jan.csv#j.csv job.py");
    window.sees("An alias works only on YARN").sees("The driver sees it: yes. The executors: no");
    window.click(Role::Button, "Remove data").enter("Add a path", "s3a://b/in").sees("The executors: if it is there");
    window.click(Role::Button, "More controls").enter("--files", "data/jan.csv").sees("No problem found on Kubernetes");
}
