//! Questions and several tables in the window.

use dryread::internal::ViewName;
use eframe::egui::Role;

use super::Window;
use crate::support::Scratch;

#[test]
fn a_click_answers_a_question_and_undo_asks_it_again() {
    let scratch = Scratch::with(&[("a.csv", b"Ann,Berlin,red\nBo,Oslo,green\nCy,Rome,blue\n")]);
    let mut window = Window::open(&scratch, ViewName::Overview);
    window.sees("Is the first line of a.csv a header or a row?").sees("2 rows, in the columns Ann, Berlin, red");
    window.click(Role::Button, "It is the header").sees("Spark reads this as it is meant");
    window.click(Role::Button, "Undo").sees("Is the first line of a.csv");
}

#[test]
fn the_picker_shows_one_table_or_two_as_one() {
    let scratch =
        Scratch::with(&[("orders.csv", b"order,qty\n1,3\n2,4\n"), ("shops.csv", b"shop,city,staff\nA,Oslo,4\n")]);
    let mut window = Window::open(&scratch, ViewName::Shape);
    window.sees("Which table do you want?").sees("2 rows of 2 columns from 1 file");
    window.click(Role::Button, "shops · 1 row").sees("1 row of 3 columns from 1 file");
    window.click(Role::Button, "They are one table").sees("3 rows of 5 columns from 2 files");
}
