//! A wrong guess is seen and mended in the view of how a file was read.

use dryread::internal::ViewName;
use eframe::egui::Role;

use super::Window;
use crate::support::Scratch;

#[test]
fn a_line_is_no_row_in_one_file_or_in_all_like_it() {
    let report = |count: u32| format!("Stock\nitem,count\ntea,{count}\nIn transit,{count}1\njam,2\n");
    let scratch = Scratch::with(&[("1.csv", report(5).as_bytes()), ("2.csv", report(6).as_bytes())]);
    let mut window = Window::open(&scratch, ViewName::Lines);
    let mark = |window: &mut Window, scope: &str| {
        window.click(Role::Tab, "How it was read").click(Role::Cell, "In transit").sees("Line 4: data");
        window.click(Role::Button, "A total or a note, and no row").click(Role::Button, scope).sees("Line 4: note.");
        window.click(Role::Tab, "Shape");
    };
    mark(window.sees("title").sees("header"), "Only in this file");
    window.sees("5 rows of 2 columns").click(Role::Button, "Undo").sees("6 rows of 2 columns");
    mark(&mut window, "In all 2 files like it, and later ones");
    window.sees("4 rows of 2 columns");
    scratch.write("3.csv", report(7));
    window.sees("6 rows of 2 columns from 3 files").sees("Sums: count 24");
}

#[test]
fn a_total_stays_out_when_one_of_its_rows_is_called_no_data() {
    let text = b"firm,amount\nAsh,120.5\nElm,230.25\nTransit,11.13\nOak,40\nTotal,401.88\n";
    let scratch = Scratch::with(&[("a.csv", text)]);
    let mut window = Window::open(&scratch, ViewName::Lines);
    window.click(Role::Button, "Take all suggestions").misses("still a row").click(Role::Cell, "Transit");
    window.click(Role::Button, "A total or a note, and no row").click(Role::Button, "Only in this file");
    window.click(Role::Tab, "Shape").sees("3 rows of 2 columns").sees("amount 390.75");
}

#[test]
fn columns_that_are_lined_up_keep_their_boundaries_when_one_is_added() {
    let text = "part code   unit cost\nA1 x             19.75\nB22 y          1211.49\nC3 z              8.60\n";
    let scratch = Scratch::with(&[("a.txt", text.as_bytes())]);
    let mut window = Window::open(&scratch, ViewName::Lines);
    window.click(Role::CheckBox, "Cut after place 4").sees("The columns have the widths 4,6,12");
}

#[test]
fn a_total_is_data_if_the_user_says_so() {
    let scratch = Scratch::with(&[("a.csv", b"firm,amount\nAsh,120.5\nElm,230.25\nTotal,350.75\n")]);
    let mut window = Window::open(&scratch, ViewName::Lines);
    window
        .click(Role::Button, "Take all suggestions")
        .misses("still a row")
        .click(Role::Cell, "Total")
        .sees("Line 4: total.");
    window.click(Role::Button, "Data").click(Role::Button, "Only in this file").sees("Line 4: data.");
    window.click(Role::Button, "Forget what I said").sees("Line 4: total.");
}

#[test]
fn the_header_is_moved_and_gets_a_second_line() {
    let scratch = Scratch::with(&[("a.csv", b"made,by\nfirst,last\nname,word\nAnn,Lee\nBo,Ray\n")]);
    let mut window = Window::open(&scratch, ViewName::Lines);
    window.click(Role::Cell, "first").click(Role::Button, "The header").click(Role::Button, "Only in this file");
    window.sees("Line 2: header").click(Role::Cell, "name").click(Role::Button, "A part of the header");
    window.click(Role::Button, "Only in this file").sees("Line 3: header");
    window.click(Role::Tab, "Shape").sees("2 rows of 2 columns").sees("first name text").sees("last word text");
}

#[test]
fn a_click_sets_a_boundary_of_fixed_columns() {
    let scratch = Scratch::with(&[("a.txt", b"LANDCODE  QTY\nNORD0017   12\nWEST0230    7\nWEST0231  130\n")]);
    let mut window = Window::open(&scratch, ViewName::Lines);
    window.sees("NORD0017").click(Role::CheckBox, "Cut after place 4").click(Role::Button, "Only in this file");
    window.click(Role::Cell, "0017").misses("NORD0017");
}

#[test]
fn a_file_that_is_left_out_is_called_so() {
    let scratch = Scratch::with(&[("a.csv", b"id,n\n1,2\n"), ("b.csv", b"id,n\n3,4\n")]);
    let mut window = Window::open(&scratch, ViewName::Lines);
    window.click(Role::Button, "Leave this file out").click(Role::Button, "Only in this file");
    window.sees("a.csv, left out").misses("not data");
}
