//! A sheet, or a file in an archive, as a row of the file list.

use eframe::egui::Ui;

use crate::app::actions::Action;
use crate::app::ui::{Font, Icon, ListRow, Tone, blocks, controls};
use crate::app::views::Scene;
use crate::cli::ViewName;
use crate::dataset::Role;
use crate::model::ItemId;
use crate::report::Report;

/// Its rows in the table, or in two words why it has none there.
pub fn standing(report: &Report, item: ItemId) -> Result<Option<u64>, (&'static str, Tone)> {
    let (data, own) = (&report.data, &report.data.items[item]);
    if let Some(file) = data.table().file_of(item) {
        return Ok(data.table().files[file].facts.as_ref().map(|facts| facts.rows));
    }
    let tone = if data.unread.iter().any(|unread| unread.item == item) { Tone::Warning } else { Tone::Faint };
    Err(match own.role {
        Role::Unknown => return Ok(None),
        Role::Unreadable(_) => (say!(marker_unreadable), Tone::Bad),
        Role::Excluded | Role::Table(_) => (say!(marker_left_out), tone),
        Role::OtherSheet if own.is_hidden_sheet() => (say!(sheet_row_hidden), tone),
        Role::OtherSheet | Role::OtherTable => (say!(marker_other_table), tone),
        Role::Workbook => (say!(marker_workbook), Tone::Info),
        Role::Empty => (say!(sheet_row_empty), tone),
        _ => (say!(sheet_row_no_table), tone),
    })
}

pub fn row(ui: &mut Ui, scene: &mut Scene, item: ItemId) {
    let report = scene.report;
    let own = &report.data.items[item];
    let standing = standing(report, item);
    let rows = standing.ok().flatten().map(|rows| say!(count_rows, count = rows));
    let row = ListRow {
        label: own.input.member.as_ref().map_or("", |member| &member.name),
        is_name: true,
        depth: usize::from(report.data.tree.nodes[own.node].depth) + 2,
        icon: Some(if standing.is_ok() { (Icon::Check, Tone::Good) } else { (Icon::Barred, Tone::Faint) }),
        chip: standing.err(),
        note: rows.as_deref().map(|rows| (rows, 52.0)),
        is_faint: standing.is_err(),
        is_selected: scene.member == Some(item),
        skips_tab: true,
        ..ListRow::default()
    };
    let response = row.show(ui);
    if response.clicked() {
        scene.select_item(item);
    }
    controls::context_menu(&response, response.secondary_clicked(), |ui| {
        for (label, action) in [
            (say!(file_list_show_rows), Action::Show(ViewName::Table)),
            (say!(file_list_how_read), Action::Show(ViewName::Lines)),
            (say!(file_list_overrule), Action::OpenGuesses),
        ] {
            if controls::menu_item(ui, label) {
                scene.select_item(item);
                scene.ask(action);
            }
        }
    });
}

pub fn details(ui: &mut Ui, report: &Report, item: ItemId) {
    ui.spacing_mut().item_spacing.y = 4.0;
    blocks::paragraph(ui, &report.data.name_of(item), Font::Strong, Tone::Normal);
    let standing = match standing(report, item) {
        Ok(Some(rows)) => say!(sheet_row_gives, rows),
        Ok(None) => say!(sheet_row_reading).into(),
        Err((why, _)) => say!(sheet_row_not_in_table, why),
    };
    blocks::paragraph(ui, &standing, Font::Body, Tone::Faint);
}
