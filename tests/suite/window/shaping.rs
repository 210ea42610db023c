//! From a messy folder to the right sum in the window.

use std::fs;

use dryread::internal::{Request, ViewName};
use eframe::egui::Role;

use super::Window;
use crate::support::Scratch;

#[test]
fn one_click_takes_the_sample_to_its_true_sum_and_undo_takes_it_back() {
    let scratch = Scratch::with(&[]);
    let mut window = Window::launch(scratch.base(), Request::of_paths(Vec::new()), ViewName::Shape);
    window
        .click(Role::Button, "Try the sample with totals")
        .sees("466 rows of 8 columns from 11 files and 1 sheet")
        .sees("1,139,986");
    window.click(Role::Button, "Take all suggestions").sees("454 rows of 7 columns");
    window.click(Role::Button, "Undo").sees("466 rows of 8 columns");
    window.click(Role::Button, "Redo").sees("454 rows of 7 columns");
}

#[test]
fn a_saved_recipe_gives_the_command_line_the_same_table_and_keeps_its_comments() {
    let scratch = Scratch::with(&[("a.csv", b"city,amount\nRoma,120.5\nLima,230.25\nOslo,17\nTotal,367.75\n")]);
    let recipe = scratch.base().join("dryread.toml");
    fs::write(&recipe, "# Ask the shop before you change this.\nversion = 1\n").unwrap();
    let mut window = Window::open(&scratch, ViewName::Shape);
    window.click(Role::Button, "Take all suggestions").sees("3 rows of 2 columns");
    window.click(Role::Button, "Save or open a recipe").click(Role::Button, "Save").sees("Saved");
    assert!(fs::read_to_string(&recipe).unwrap().starts_with("# Ask the shop"));
    assert_eq!(scratch.json(&["table", "--recipe", "dryread.toml"])["rowCount"], 3);

    let stored = scratch.base().join("settings/folders.json");
    window.until("the stored steps", |_| fs::read_to_string(&stored).is_ok_and(|text| text.contains("totals")));
    Window::open(&scratch, ViewName::Shape).sees("3 rows of 2 columns");
}

#[test]
fn saving_over_another_recipe_asks_first_and_keeps_what_the_window_does_not_have() {
    let scratch = Scratch::with(&[("a.csv", b"city,amount\nRoma,120.5\nLima,230.25\nOslo,17\nTotal,367.75\n")]);
    let recipe = scratch.base().join("dryread.toml");
    let theirs = "version = 1\n[read]\npaths = ['other']\n[rows]\ndrop = ['footers']\n[expect]\nkey = ['city']\n";
    fs::write(&recipe, theirs).unwrap();
    let holds = |parts: &[&str]| parts.iter().all(|part| fs::read_to_string(&recipe).unwrap().contains(part));
    let mut window = Window::open(&scratch, ViewName::Shape);
    window.click(Role::Button, "Take all suggestions").sees("3 rows of 2 columns");
    window.click(Role::Button, "Save or open a recipe").click(Role::Button, "Save").sees("is the recipe of other");
    assert_eq!(fs::read_to_string(&recipe).unwrap(), theirs);
    window.click(Role::Button, "Save, and keep its other steps").sees("Saved");
    assert!(holds(&["footers", "totals", "key = "]));

    window.click(Role::Button, "Undo").sees("4 rows of 2 columns").click(Role::Button, "Save");
    window.until("the second save", |_| !holds(&["\"totals\""]));
    assert!(holds(&["footers", "key = "]));

    fs::write(&recipe, fs::read_to_string(&recipe).unwrap() + "\n[rules]\nsmall-files = 'off'\n").unwrap();
    window.click(Role::Button, "Save").sees("was edited since").click(Role::Button, "Replace it").sees("Saved");
    assert!(!holds(&["small-files"]) && !holds(&["footers"]));
}

#[test]
fn three_offers_make_one_tidy_table_of_the_reports() {
    let scratch = Scratch::with(&[]);
    let mut window = Window::launch(scratch.base(), Request::of_paths(Vec::new()), ViewName::Shape);
    window.click(Role::Button, "Try the sample of reports").sees("27 rows of 7 columns from 2 files and 1 sheet");
    window.click(Role::Button, "Take all suggestions").sees("24 rows of 7 columns");
    window.click(Role::Switch, "Fill Group down").sees("Remove step 2");
    window.click(Role::Switch, "Turn 4 columns into rows").sees("96 rows of 4 columns").sees("42,989");
    window.click(Role::Switch, "Add columns from the names of the files").sees("96 rows of 5 columns");
    window.click(Role::Button, "Remove step 3").sees("24 rows of 8 columns");
    window.click(Role::Button, "Undo").sees("96 rows of 5 columns");
}

#[test]
fn a_step_is_stated_by_hand_and_says_what_it_lacks() {
    let scratch = Scratch::with(&[("a.csv", b"id,state\n1,paid\n2,void\n3,paid\n")]);
    let mut window = Window::open(&scratch, ViewName::Shape);
    window.click(Role::Button, "Add a step").click(Role::ListItem, "Drop the rows with some values");
    window.click(Role::Button, "Take this step").sees("is written like this");
    window.enter("The column", "state").enter("The values to drop", "void");
    window.click(Role::Button, "Take this step").sees("2 rows of 2 columns");
}

#[test]
fn shape_says_that_an_overlap_counts_twice() {
    let rows = |days: std::ops::Range<u32>| {
        days.map(|day| format!("2025-01-{day:02},{},{day}.25\n", day * 7)).collect::<String>()
    };
    let [a, b] = [1..20, 10..30].map(|days| "day,ticket id,amount\n".to_owned() + &rows(days));
    let scratch = Scratch::with(&[("a.csv", a.as_bytes()), ("b.csv", b.as_bytes())]);
    let mut window = Window::open(&scratch, ViewName::Shape);
    window.sees("counts such rows twice").click(Role::Button, "Take all suggestions").sees("Sums: amount 442.25");
    window.misses("counts such rows twice");
}
