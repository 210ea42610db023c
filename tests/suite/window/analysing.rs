//! The jobs of an analyst in the table.

use std::fs;

use dryread::internal::{Request, ViewName};
use eframe::egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use super::{Window, messy};
use crate::support::{Scratch, zip};

fn sales() -> Scratch {
    Scratch::with(&[
        ("a.csv", b"id,customer,amount\n1,Alder,9.5\n2,=Birch,120.25\n3,Alder,\n4,Cedar,30\n"),
        ("b.csv", b"id,customer,amount\n5,Cedar,7\n6,Alder,1000\n"),
    ])
}

#[test]
fn the_largest_amounts_are_sorted_filtered_and_exported() {
    let scratch = sales();
    let mut window = Window::open(&scratch, ViewName::Table);
    window
        .right_click(Role::ColumnHeader, "amount string")
        .click(Role::ListItem, "Sort: largest first")
        .sees("6 rows, sorted")
        .sees("1000");
    let top = |label| window.0.get_by_role_and_label(Role::Cell, label).rect().top();
    assert!(top("1000") < top("120.25") && top("120.25") < top("9.5") && top("7") < top("null"));
    window.command("amount").enter("At least", "30").sees("Remove: amount at least 30").sees("3 rows found");
    window.click(Role::Button, "Export…").click(Role::Button, "Save as CSV").sees("Saved 3 rows");
    let saved = fs::read_to_string(scratch.base().join("data_rows.csv")).unwrap();
    assert_eq!(saved, "\u{feff}id,customer,amount\n6,Alder,1000\n2,'=Birch,120.25\n4,Cedar,30\n");
    window.sees("Saved").click(Role::Button, "Remove: amount at least 30").sees("6 rows, sorted");
}

#[test]
fn the_keyboard_alone_sorts_groups_and_reaches_a_columns_menu() {
    let scratch = sales();
    let mut window = Window::open(&scratch, ViewName::Table);
    window.command("sort amount largest").sees("6 rows, sorted").command("group customer").sees("3 groups");
    window.command("amount").sees("Null: 1").press(Modifiers::SHIFT, Key::F10).sees("Only rows where it is null");
    window.press(Modifiers::NONE, Key::ArrowDown).press(Modifiers::NONE, Key::Enter).sees("1 row found");
    window.misses("Only rows where it is null").command("export rows").sees("Save as CSV");
    window.press(Modifiers::NONE, Key::Enter).sees("Saved 1 row");
}

#[test]
fn a_count_in_a_summary_is_a_filter() {
    let scratch = sales();
    let mut window = Window::open(&scratch, ViewName::Table);
    window.command("amount").click(Role::Button, "Null: 1").sees("1 row found").sees("a.csv:4");
    window
        .click(Role::Button, "Remove: amount is null")
        .command("customer")
        .click(Role::Button, "Alder: 3")
        .sees("3 rows found");
    window.enter("Contains", "xyz").sees("No row matches");
}

#[test]
fn totals_by_customer_stand_beside_those_meant() {
    let scratch = sales();
    scratch.write("_c.csv", "id,customer,amount\n7,Alder,0.5\n");
    let mut window = Window::open(&scratch, ViewName::Table);
    window.right_click(Role::Cell, "=Birch").click(Role::ListItem, "Group by this column");
    window.sees("1,010.00").sees("3 groups").misses("Spark:");
    window.click(Role::Switch, "Compare with Spark's figures").sees("Spark: 1,009.5 | 1,010.00");
    assert_eq!(window.labels().iter().filter(|label| label.starts_with("Spark:")).count(), 2);
    window.right_click(Role::Cell, "Cedar").click(Role::ListItem, "Show its rows").sees("2 rows found");
}

#[test]
fn one_of_many_columns_is_reached_found_pinned_and_hidden() {
    let line = |cell: &dyn Fn(usize) -> String| (0..205).map(cell).collect::<Vec<_>>().join(",") + "\n";
    let text =
        line(&|at| format!("c{at}x")) + &line(&|at| format!("{}", 9_000 + at)) + &line(&|at| format!("{}", 600 + at));
    let scratch = Scratch::with(&[("a.csv", text.as_bytes())]);
    let mut window = Window::open(&scratch, ViewName::Table);
    window.misses("c150x").command("c150x").sees("c150x string").misses("c2x string");
    window.click(Role::Button, "Inspect").enter("Find", "777").sees("1 row found").sees("c177x string");
    window
        .click(Role::RadioButton, "Columns")
        .enter("Find a column", "c2x")
        .click(Role::Button, "Pin")
        .sees("c2x, pinned");
    window.click(Role::RadioButton, "Rows").sees("c2x string").sees("c177x string");
    window
        .right_click(Role::ColumnHeader, "c2x string")
        .click(Role::ListItem, "Hide this column")
        .misses("c2x string")
        .sees("1 hidden column");
}

#[test]
fn a_finding_says_what_happened_and_a_change_can_be_undone() {
    let scratch = messy();
    let mut window = Window::open(&scratch, ViewName::Overview);
    window.command("another order").sees("1 row damaged in feb.csv.").misses("never matches CSV columns");
    window.click(Role::Button, "Why").sees("never matches CSV columns");
    window.click(Role::Button, "Write a clean copy…").sees("in a new folder").click(Role::Button, "Close");
    window
        .command("spark 3.5")
        .sees("From Spark 4 to 3.5")
        .press(Modifiers::COMMAND, Key::Z)
        .sees("From Spark 3.5 to 4");
}

#[test]
fn a_clean_folder_shows_its_rows_and_the_next_step() {
    Window::open(&sales(), ViewName::Overview).sees("amount string").sees("120.25").sees("Copy the read call");
}

#[test]
fn the_plan_follows_the_submit_line_which_is_remembered_without_its_secret() {
    let scratch = sales();
    let mut window = Window::open(&scratch, ViewName::Cluster);
    window.click(Role::MultilineTextInput, "spark-submit line");
    window.write("spark-submit --master yarn --num-executors 20 --executor-cores 4 --conf db.password=hunter2 job.py");
    window.click(Role::Tab, "Plan").sees("the 80 cores of the spark-submit line").command("theme dark");
    let stored = scratch.base().join("settings/window.json");
    window.until("the theme", |_| fs::read_to_string(&stored).is_ok_and(|text| text.contains("\"isDark\": true")));
    assert!(!fs::read_to_string(&stored).unwrap().contains("hunter2"));
    Window::open(&scratch, ViewName::Plan).sees("the 80 cores of the spark-submit line");
}

#[test]
fn the_welcome_screen_completes_a_path_and_forgets_a_wrong_one() {
    let scratch = sales();
    let launch = || Window::launch(scratch.base(), Request::of_paths(Vec::new()), ViewName::Overview);
    launch().sees("Learn").write("nowhere").press(Modifiers::NONE, Key::Enter).sees("Nothing to read here");
    let mut window = launch();
    window
        .misses("Recent")
        .write("da")
        .sees("data/")
        .press(Modifiers::NONE, Key::ArrowRight)
        .press(Modifiers::NONE, Key::Enter);
    window.sees("Spark reads this as it is meant");
}

#[test]
fn a_date_in_a_filter_is_read_as_the_column_spells_it_or_refused() {
    let scratch = Scratch::with(&[("a.csv", b"id,at\n1,28/02/2025 10:00\n2,01/03/2025 08:00\n3,02/03/2025 09:00\n")]);
    let mut window = Window::open(&scratch, ViewName::Table);
    window.click(Role::RadioButton, "As meant").click(Role::Cell, "2025-02-28 10:00:00").click(Role::Button, "Inspect");
    window.enter("At least", "spring").sees("“spring” is not clear").misses("Remove: at");
    window.enter("At least", "01/03/2025").sees("Remove: at at least 2025-03-01").sees("2 rows found");
}

#[test]
fn groups_that_differ_in_an_outer_space_look_different_and_keep_their_own_figures() {
    let scratch = Scratch::with(&[
        ("a.csv", b"city,amount\nBerlin,100.5\nBerlin ,7.5\n"),
        ("_b.csv", b"city,amount\nBerlin ,1.5\n"),
    ]);
    let mut window = Window::open(&scratch, ViewName::Table);
    window.command("group city").sees("2 groups").sees("Berlin␣");
    window.click(Role::Switch, "Compare with Spark's figures").sees("Spark: 7.5 | 9.0");
    window.click(Role::Button, "Export…").enter("Where to export", "sums.csv").sees("Saved 3 rows");
    let saved = fs::read_to_string(scratch.base().join("sums.csv")).unwrap();
    let expected =
        "city,Sum of amount,Sum of amount in Spark\nBerlin,100.5,100.5\nBerlin ,9.0,7.5\nTotal,109.5,108.0\n";
    assert_eq!(saved.trim_start_matches('\u{feff}'), expected);
}

#[test]
fn values_are_left_out_or_chosen_from_a_list_and_the_filter_becomes_a_step() {
    let scratch = sales();
    let mut window = Window::open(&scratch, ViewName::Table);
    window.right_click(Role::Cell, "=Birch").click(Role::ListItem, "Leave out rows with this value");
    window.sees("Remove: customer is not “=Birch”").sees("5 rows found");
    window
        .click(Role::Button, "Remove: customer is not “=Birch”")
        .command("customer")
        .click(Role::Button, "Choose values");
    window.click(Role::ListItem, "Cedar").click(Role::ListItem, "=Birch").click(Role::Button, "Only these");
    window.sees("3 rows found").click(Role::Button, "Keep it as a step").misses("Remove: customer");
    window.click(Role::Tab, "Shape").sees("3 rows of 3 columns").sees("customer is “Cedar”, “=Birch”");
    window.sees("Sums: amount 157.25").click(Role::Button, "Remove step 1").sees("6 rows of 3 columns");
}

#[test]
fn the_banner_of_an_error_can_be_closed() {
    let scratch = Scratch::with(&[("a.csv.gz", b"id\n1\n")]);
    let mut window = Window::open(&scratch, ViewName::Headers);
    let close = window.sees("Close: ").labels().into_iter().find(|label| label.starts_with("Close: ")).unwrap();
    window.click(Role::Button, &close).misses(&close["Close: ".len()..]);
}

#[test]
fn an_export_has_the_format_that_its_name_says_or_is_refused() {
    let scratch = sales();
    let mut window = Window::open(&scratch, ViewName::Table);
    window.click(Role::Button, "Export…").enter("Where to export", "rows.xls").sees("not .xls");
    window.enter("Where to export", "rows.xlsx").sees("Saved 6 rows");
    assert!(!scratch.base().join("rows.xls").exists());
    assert_eq!(scratch.json(&["table", "rows.xlsx"])["rows"][1], serde_json::json!(["2", "=Birch", "120.25"]));
}

#[test]
fn each_member_of_an_archive_has_its_own_rows_in_the_headers() {
    let members = [
        ("a.csv", "id,qty\n".to_owned() + &"1,2\n".repeat(17)),
        ("b.csv", "id,qty\n".to_owned() + &"3,4\n".repeat(23)),
    ];
    let scratch = Scratch::with(&[("all.zip", &zip(&members.each_ref().map(|(name, text)| (*name, text.as_str()))))]);
    Window::open(&scratch, ViewName::Headers).click(Role::Cell, "40").sees("17").sees("23");
}
