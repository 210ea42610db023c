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
        [(say!(table_menu_only_value), Test::is(value)), (say!(table_menu_without_value), Test::is_not(value))]
    {
        if !is_cut && menu_item(ui, label) {
            actions.push(TableAction::Filter(Filter { column: column.into(), test }));
        }
    }
}

pub fn of_source(ui: &mut Ui, scene: &mut Scene, source: &RowSource, scope: &mut Scope) {
    let path = &source.input.path();
    if menu_item(ui, say!(table_menu_only_file)) {
        *scope = Scope::Entry(path.clone());
    }
    let is_text = scene.report.data.item_at(&source.input).is_some_and(|item| item.text().is_some());
    if is_text && menu_item(ui, say!(table_menu_show_line)) {
        scene.ask(Action::ShowLine { path: path.clone(), line: source.line });
    }
    ui.separator();
}

pub fn of_column(ui: &mut Ui, name: &str, arrangement: &Arrangement, actions: &mut Vec<TableAction>) {
    let sort = |is_descending| TableAction::Sort(Order { column: name.into(), is_descending });
    let filter = |test| TableAction::Filter(Filter { column: name.into(), test });
    let is_pinned = arrangement.pinned.iter().any(|own| own == name);
    for (label, action) in [
        (say!(table_menu_largest_first), sort(true)),
        (say!(table_menu_smallest_first), sort(false)),
        (say!(table_menu_only_null), filter(Test::is(None))),
        (say!(table_menu_only_not_null), filter(Test::is_not(None))),
        (say!(table_menu_summary), TableAction::Inspect(name.into())),
        (say!(table_menu_group), TableAction::Group(name.into())),
        (if is_pinned { say!(table_menu_unpin) } else { say!(table_menu_pin) }, TableAction::Pin(name.into())),
        (
            if arrangement.hidden.contains(name) { say!(table_menu_show) } else { say!(table_menu_hide) },
            TableAction::Hide(name.into()),
        ),
    ] {
        if menu_item(ui, label) {
            actions.push(action);
        }
    }
}
