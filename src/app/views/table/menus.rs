//! What the right mouse button offers on a cell and on a column.

use eframe::egui::Ui;

use super::TableAction;
use super::arrangement::Arrangement;
use crate::app::actions::Action;
use crate::app::ui::controls::menu_item;
use crate::app::views::Scene;
use crate::table::{Filter, Order, RowSource, Scope, Test};

pub fn of_cell(ui: &mut Ui, column: &str, value: Option<&str>, is_cut: bool, actions: &mut Vec<TableAction>) {
    for (label, test) in
        [("Only rows with this value", Test::is(value)), ("Leave out rows with this value", Test::is_not(value))]
    {
        if !is_cut && menu_item(ui, label) {
            actions.push(TableAction::Filter(Filter { column: column.into(), test }));
        }
    }
}

pub fn of_source(ui: &mut Ui, scene: &mut Scene, source: &RowSource, scope: &mut Scope) {
    let path = &source.input.path();
    if menu_item(ui, "Only rows of this file") {
        *scope = Scope::Entry(path.clone());
    }
    let is_text = scene.report.data.item_at(&source.input).is_some_and(|item| item.text().is_some());
    if is_text && menu_item(ui, "Show this line in its file") {
        scene.ask(Action::ShowLine { path: path.clone(), line: source.line });
    }
    ui.separator();
}

pub fn of_column(ui: &mut Ui, name: &str, arrangement: &Arrangement, actions: &mut Vec<TableAction>) {
    let sort = |is_descending| TableAction::Sort(Order { column: name.into(), is_descending });
    let filter = |test| TableAction::Filter(Filter { column: name.into(), test });
    let is_pinned = arrangement.pinned.iter().any(|own| own == name);
    for (label, action) in [
        ("Sort: largest first", sort(true)),
        ("Sort: smallest first", sort(false)),
        ("Only rows where it is null", filter(Test::is(None))),
        ("Only rows where it is not null", filter(Test::is_not(None))),
        ("Summary and more filters", TableAction::Inspect(name.into())),
        ("Group by this column", TableAction::Group(name.into())),
        (if is_pinned { "Unpin this column" } else { "Pin this column" }, TableAction::Pin(name.into())),
        (
            if arrangement.hidden.contains(name) { "Show this column" } else { "Hide this column" },
            TableAction::Hide(name.into()),
        ),
    ] {
        if menu_item(ui, label) {
            actions.push(action);
        }
    }
}
