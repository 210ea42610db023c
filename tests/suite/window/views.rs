//! Opening folders, and what each view shows.

use std::fs;
use std::path::Path;

use dryread::internal::{Request, ViewName};
use eframe::egui::Role;

use super::{Window, messy};
use crate::support::{Scratch, request};

#[test]
fn the_welcome_screen_opens_the_sample_a_typed_path_and_a_recent_one() {
    let scratch = messy();
    let mut window = Window::launch(scratch.base(), Request::of_paths(Vec::new()), ViewName::Headers);
    window.click(Role::Button, "Try the sample").sees("sales_03.csv, column order");
    window.click(Role::Button, "exports").enter("Path to open", "data").sees("feb.csv, column order");
    window.until("the recent list", |_| scratch.base().join("settings/recent.json").exists());

    let mut later = Window::launch(scratch.base(), Request::of_paths(Vec::new()), ViewName::Headers);
    later.click(Role::ListItem, "data").sees("feb.csv, column order");
}

#[test]
fn a_recent_list_of_version_1_opens_and_a_damaged_one_is_set_aside() {
    let scratch = Scratch::with(&[]);
    let stored = scratch.base().join("settings/recent.json");
    fs::create_dir(stored.parent().unwrap()).unwrap();
    fs::write(&stored, r#"{"version": 1, "paths": ["/some/sales"]}"#).unwrap();
    Window::launch(scratch.base(), Request::of_paths(Vec::new()), ViewName::Headers).sees("sales");
    fs::write(&stored, "{").unwrap();
    let mut window = Window::launch(scratch.base(), Request::of_paths(Vec::new()), ViewName::Headers);
    window.sees("Try the sample").until("the move", |_| stored.with_file_name("recent.unreadable.json").exists());
}

#[test]
fn a_dropped_folder_opens() {
    #[derive(Debug)]
    struct Dropped(std::path::PathBuf);
    impl eframe::egui::DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            Err("a folder".into())
        }
    }
    let scratch = messy();
    let mut window = Window::launch(scratch.base(), Request::of_paths(Vec::new()), ViewName::Headers);
    window.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(scratch.data(""))));
    window.sees("feb.csv, column order");
}

#[test]
fn the_file_list_marks_entries_explains_them_and_filters() {
    let scratch = messy();
    let mut window = Window::open(&scratch, ViewName::Headers);
    window.sees("3 read · 1 hidden · 1 skipped").sees("jan.csv, gives the header").sees("dec.csv, skipped");
    window.click(Role::ListItem, "_apr.csv, hidden · 1 row").sees("its name starts with an underscore");
    window.enter("Filter", "gbk").sees("mar.csv, GBK").misses("jan.csv, gives");
}

#[test]
fn the_matrix_shows_moved_columns_and_opens_a_group() {
    let scratch = messy();
    let mut window = Window::open(&scratch, ViewName::Headers);
    window.sees("2 headers in 5 files").sees("3, read as qty").sees("feb.csv: where each column lands");
    window
        .click(Role::Cell, "4 files, gives the header")
        .click(Role::Cell, "mar.csv")
        .sees("mar.csv: where each column lands");
}

#[test]
fn an_encoding_is_shown_beside_sparks_and_can_be_overruled() {
    let scratch = messy();
    let mut window = Window::open(&scratch, ViewName::Encodings);
    window.sees("Spark garbles the text of 1 file").sees("GBK: 8,北京市朝阳区,1").sees("UTF-8: 8,\u{fffd}");
    window.click(Role::Button, "Big5: use this").sees("Big5: your choice").sees("mar.csv, Big5");
    window.click(Role::Button, "Detect again").sees("GBK: detected");
}

#[test]
fn the_plan_follows_its_settings() {
    let scratch = messy();
    let mut window = Window::open(&scratch, ViewName::Plan);
    window
        .sees("2 partitions from 3 files")
        .enter("Cores value", "8")
        .sees("3 partitions, which leaves 5 of 8 cores idle");
    window.enter("maxPartitionBytes value", "40").sees("5 partitions");
    window.enter("openCostInBytes value", "0").sees("max(0 B,");
    window.click(Role::Slider, "Cores").sees("32 cores");
}

#[test]
fn the_table_shows_both_readings_with_file_and_line() {
    let scratch = messy();
    let mut window = Window::open(&scratch, ViewName::Headers);
    window.click(Role::Tab, "Table").sees("9 rows").sees("feb.csv:2").sees("서울").sees("しぶや").misses("北京");
    window.click(Role::Cell, "Pune").sees("feb.csv line 2, qty: “Pune”");
    window.click(Role::RadioButton, "As meant").sees("11 rows").sees("北京市朝阳区").sees("_apr.csv:2");
}

#[test]
fn the_table_goes_to_any_row() {
    let text: String = (1..=70_000).map(|row| format!("{row},r{row}\n")).collect();
    let scratch = Scratch::with(&[("a.csv", format!("n,name\n{text}").as_bytes())]);
    Window::open(&scratch, ViewName::Table).enter("Go to row", "65,432").sees("r65432").sees("a.csv:65433");
}

#[test]
fn every_view_follows_the_options_and_the_version() {
    let scratch = messy();
    let mut window = Window::open(&scratch, ViewName::Table);
    window
        .click(Role::Button, "Options")
        .click(Role::Switch, "recursiveFileLookup")
        .sees("10 rows")
        .sees("4 read · 1 hidden");
    window.enter("encoding", "GBK").sees("INVALID_PARAMETER_VALUE.CHARSET").sees(".option(\"encoding\", \"GBK\")");
    window
        .click(Role::Button, "Spark 4.3")
        .click(Role::ListItem, "Spark 3.5")
        .sees("Cleared: Spark fails on the read call")
        .misses("Spark 4 refuses")
        .sees("北京市朝阳区")
        .sees("jan.csv, UTF-8");
}

#[test]
fn the_views_follow_the_disk() {
    let scratch = Scratch::with(&[]);
    let mut window = Window::open(&scratch, ViewName::Table);
    window.sees("This folder is empty");
    scratch.write("a.csv", "n,word\n1,first\n");
    window.sees("first");
    scratch.write("a.csv", "n,word\n1,fresh\n");
    window.sees("fresh");
    scratch.write(".a.csv.tmp", "n,word\n1,saved\n");
    fs::rename(scratch.data(".a.csv.tmp"), scratch.data("a.csv")).unwrap();
    window.sees("saved");
    fs::rename(scratch.data("a.csv"), scratch.data("b.csv")).unwrap();
    window.sees("b.csv:2");
    scratch.write("new/c.csv", "n,word\n2,inner\n");
    window.sees("c.csv, skipped");
    fs::remove_dir_all(scratch.data("")).unwrap();
    window.sees("data does not exist");
    scratch.write("d.csv", "n,word\n3,again\n");
    window.sees("again");
}

#[test]
fn the_overview_lists_findings_and_the_fix_dialog_writes_a_copy() {
    let scratch = messy();
    let mut window = Window::open(&scratch, ViewName::Overview);
    window.sees("Columns are in another order").sees("In your file").sees("What Spark gets");
    window
        .click(Role::Button, "Fix…")
        .sees("11 rows in a new")
        .click(Role::RadioButton, "Script")
        .sees("No script can have Spark read _apr.csv")
        .click(Role::RadioButton, "Report page")
        .click(Role::Button, "Write")
        .sees("Wrote ")
        .click(Role::RadioButton, "Clean copy");
    assert!(
        fs::read_to_string(scratch.base().join("data_report.html")).unwrap().contains("Columns are in another order")
    );
    window.click(Role::Button, "Write").until("the copy", |_| scratch.base().join("data_clean").exists());
    assert_eq!(scratch.json(&["predict", "data_clean"])["rowCount"], 11);
    window.click(Role::Button, "Check the copy").sees("Spark reads this as it is meant").sees("11 rows in Spark");
}

#[test]
fn each_kind_of_guess_can_be_overruled_above_a_preview() {
    let scratch = Scratch::with(&[("a.csv", b"day,code\n01/02/2024,x!y\n03/04/2024,z!w\n")]);
    let mut window = Window::open(&scratch, ViewName::Overview);
    window.click(Role::ListItem, "a.csv, gives the header").click(Role::Button, "Overrule a guess…").sees("03/04/2024");
    window.click(Role::RadioButton, "2 January").sees("2024-03-04");
    window.click(Role::RadioButton, "Data").sees("column_2");
    window.enter("Delimiter", "!!").sees("must be one ASCII character").enter("Delimiter", "!").sees("03/04/2024,z");
    window.enter("Lines above the table", "2").misses("01/02/2024,x");
    window.click(Role::RadioButton, "Leave it out").sees("It is not part of the table");
}

#[test]
fn a_finding_about_numbers_leads_to_both_totals() {
    let scratch = Scratch::with(&[("a.csv", b"qty,price\n1,300\n2,120\n"), ("b.csv", b"price,qty\n500,4\n")]);
    Window::open(&scratch, ViewName::Overview)
        .click(Role::Button, "Compare the totals")
        .sees("Sum as meant")
        .sees("503");
}

#[test]
fn one_click_takes_rising_numbers_for_names() {
    let scratch = Scratch::with(&[("codes.csv", b"region,200,404\nEast,9,5\nWest,3,8\n")]);
    let mut with_header = request();
    with_header.call.options.set("header", "true");
    let mut window = Window::launch(scratch.base(), with_header, ViewName::Overview);
    window.sees("A row of data is dropped as a header").misses("--override");
    window.click(Role::Button, "The numbers are names").sees("Spark reads this as it is meant");
}

#[test]
fn the_assumed_call_gains_a_header_when_rising_numbers_are_names() {
    let scratch = Scratch::with(&[("codes.csv", b"region,200,404\nEast,9,5\nWest,3,8\n")]);
    let mut window = Window::open(&scratch, ViewName::Overview);
    window.sees("The first line can be a header or a row");
    window.click(Role::Button, "The numbers are names").sees(r#"option("header", True)"#).sees("2 rows in Spark");
}
