//! A new drop beside the earlier ones in the window.

use dryread::internal::ViewName;
use eframe::egui::Role;

use super::Window;
use crate::drops::{orders, with_good_months};

#[test]
fn a_change_is_shown_told_to_the_sender_and_accepted_into_a_recipe() {
    let scratch = with_good_months(&orders(190..230).replace("city", "town"));
    let mut window = Window::open(&scratch, ViewName::Compare);
    window.enter("What to compare with", "good").sees("The new files have 1 difference").sees("no such column");
    window.click(Role::Button, "Letter to the sender…").sees("call it city again").click(Role::Button, "Close");
    window.click(Role::Button, "Accept").sees("This drop is like the earlier ones");
    window.click(Role::Button, "Save the recipe").click(Role::Button, "Save").sees("Saved");
    assert_eq!(scratch.alarms(&["--recipe=dryread.toml"]), [""; 0]);
    window.click(Role::Button, "Undo").sees("The new files have 1 difference");
}

#[test]
fn the_odd_month_stands_out_and_a_month_sent_again_can_be_left_out() {
    let scratch = with_good_months(&orders(190..194));
    scratch.write("4.csv", orders(141..190));
    let mut window = Window::open(&scratch, ViewName::Compare);
    window.enter("What to compare with", "good").sees("Rows of 3.csv: 4, odd").sees("The new files have 2 differences");
    window.click(Role::Button, "Leave out 4.csv").sees("The new files have 1 difference");
}

#[test]
fn an_append_to_a_delta_table_is_checked() {
    let columns = [crate::delta::column("id", "long"), crate::delta::column("name", "string")];
    let scratch = crate::destination::drop_for(&columns, &serde_json::json!({}), "id,name\n1,Ann\n2,Bo\n");
    let mut window = Window::open(&scratch, ViewName::Compare);
    window.enter("The Delta table", "table").sees("Spark reads id as string, and the table has bigint");
}
