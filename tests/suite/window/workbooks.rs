//! The whole job on monthly workbooks: suggestions, branch by month, a workbook for a colleague, and the next month.

use dryread::internal::ViewName;
use eframe::egui::Role;
use rust_xlsxwriter::{Format, Workbook};

use super::Window;
use crate::support::Scratch;

/// Each branch sells for `month` times 100.25 and times 7.5, and Elm for twice as much.
fn sales(month: u8) -> Vec<u8> {
    let mut book = Workbook::new();
    let plain = Format::new();
    for (branch, factor) in [("Ash", 1.0), ("Elm", 2.0)] {
        let sheet = book.add_worksheet().set_name(branch).unwrap();
        sheet.write(0, 0, "Sales report").unwrap();
        sheet.merge_range(2, 0, 3, 0, "Day", &plain).unwrap().merge_range(2, 1, 3, 1, "Code", &plain).unwrap();
        sheet.merge_range(2, 2, 2, 3, "Revenue", &plain).unwrap().write_row(3, 2, ["Net", "Tax"]).unwrap();
        let amounts = [100.25, 7.5].map(|amount| amount * f64::from(month) * factor);
        for (row, amount) in (4..).zip(amounts) {
            sheet.write_row(row, 0, [format!("2025-{month:02}-{row:02}"), format!("00{row}")]).unwrap();
            sheet.write_row(row, 2, [amount, 1.5]).unwrap();
        }
        sheet.write(6, 0, "Total").unwrap().write_row(6, 2, [amounts[0] + amounts[1], 3.0]).unwrap();
    }
    let summary = book.add_worksheet().set_name("Summary").unwrap();
    summary.write_row(0, 0, ["Branch", "Share"]).unwrap().write(1, 0, "Ash").unwrap().write(1, 1, 33).unwrap();
    book.save_to_buffer().unwrap()
}

fn months() -> Scratch {
    Scratch::with(&[("2025-01.xlsx", &sales(1)), ("2025-02.xlsx", &sales(2))])
}

#[test]
fn workbooks_open_on_their_table_and_go_to_a_pivot_that_follows_the_next_month() {
    let scratch = months();
    let mut window = Window::open(&scratch, ViewName::Overview);
    window.sees("Spark does not read workbooks").sees("4 sheets in the table").sees("2025-01.xlsx, workbook");
    window.sees("Summary, other table").misses("not data").click(Role::Button, "Take all suggestions").sees("8 rows");
    window.click(Role::RadioButton, "Pivot").click(Role::Button, "Add columns from the names of the files");
    window.sees("Watching").click(Role::Button, "Rows by").click(Role::ListItem, "origin");
    window.click(Role::Button, "Columns by").click(Role::ListItem, "Day by month").sees("431.00").sees("969.75");
    window.click(Role::RadioButton, "Bars").sees("Chart: Sum of Revenue Net");
    window.point_at(Role::Image, "Chart: Sum of Revenue Net").sees("Elm · 2025-01\n215.50");

    scratch.write("2025-03.xlsx", sales(3));
    window.sees("1,939.50").click(Role::ColumnHeader, "Total").sees("Total ↓");
    window.click(Role::Button, "Export…").click(Role::Button, "Save as a workbook").sees("Saved 3 rows");
    let saved = scratch.text(&["table", "data_pivot.xlsx", "--format", "csv"]);
    let lines = "Elm,215.5,431,646.5,1293\nAsh,107.75,215.5,323.25,646.5\nTotal,323.25,646.5,969.75,1939.5\n";
    assert_eq!(saved, format!("origin,2025-01,2025-02,2025-03,Total\n{lines}"));

    window.right_click(Role::Cell, "431.00").click(Role::ListItem, "Show its rows");
    window.sees("Remove: origin is “Elm”").sees("Remove: Day is 2025-02").sees("2 rows found");
}

#[test]
fn a_sheet_is_left_out_of_every_workbook_and_of_later_ones() {
    let scratch = months();
    let mut window = Window::open(&scratch, ViewName::Lines);
    window.click(Role::Button, "2025-01.xlsx/Ash").click(Role::ListItem, "2025-01.xlsx/Elm");
    window.click(Role::Button, "Other guesses…").sees("Lines above the table").misses("Delimiter").misses("Encoding:");
    window.click(Role::Button, "Done").click(Role::Button, "Leave this sheet out");
    window.click(Role::Button, "In all 2 sheets like it, and later ones").sees("2 sheets in the table");
    scratch.write("2025-03.xlsx", sales(3));
    window.sees("3 sheets in the table").sees("Elm, left out");
}
