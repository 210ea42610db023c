//! The controls above the table.

use eframe::egui::{Popup, PopupCloseBehavior, Ui};

use super::{Mode, Pane, State};
use crate::app::ui::controls::{self, Field, Look};
use crate::app::ui::{Font, ListRow, blocks};
use crate::app::views::Scene;
use crate::model::words;
use crate::report::Reading;
use crate::table::Scope;

impl State {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, scene: &Scene) {
        const ONE_LINE_FROM: f32 = 960.0;
        let has_damage = self.query.only_damaged || !scene.report.differences.causes.is_empty();
        let offers_damage = self.mode == Mode::Rows(Reading::Spark) && has_damage;
        let is_one_line = self.pane == Pane::Pivot
            || (ui.available_width() > ONE_LINE_FROM && !offers_damage && self.query.scope == Scope::All);
        let is_exporting = self.mode != Mode::Lines && self.pane != Pane::Columns;
        let mut is_open = self.export.is_open;
        let left = |ui: &mut Ui| {
            self.modes(ui);
            if is_one_line {
                self.narrowing(ui, scene, offers_damage);
            }
        };
        if blocks::ends(ui, left, |ui| is_exporting && controls::toggle(ui, say!(table_toolbar_export), &mut is_open)) {
            self.export.is_open = is_open;
            is_open.then(|| self.start_export());
        }
        if !is_one_line {
            ui.horizontal_wrapped(|ui| self.narrowing(ui, scene, offers_damage));
        }
        if self.mode != Mode::Lines {
            self.chips(ui, super::why_no_rows(scene.report, Reading::Meant).is_none());
        }
        ui.add_space(2.0);
    }

    fn modes(&mut self, ui: &mut Ui) {
        let panes = [
            (Pane::Rows, say!(table_toolbar_rows)),
            (Pane::Columns, say!(table_toolbar_columns)),
            (Pane::Pivot, say!(table_toolbar_pivot)),
        ];
        let pane = if self.mode == Mode::Lines { Pane::Rows } else { self.pane };
        if let Some(pane) = controls::segmented(ui, &panes, pane) {
            self.pane = pane;
            self.mode.leave_lines();
        }
        let modes = [
            (Mode::Rows(Reading::Spark), say!(table_toolbar_as_spark)),
            (Mode::Rows(Reading::Meant), say!(table_toolbar_as_meant)),
            (Mode::Lines, say!(table_toolbar_raw_lines)),
        ];
        if let Some(mode) = (pane != Pane::Pivot).then(|| controls::segmented(ui, &modes, self.mode)).flatten() {
            (self.mode, self.has_chosen_mode, self.followed) = (mode, true, None);
        }
    }

    fn narrowing(&mut self, ui: &mut Ui, scene: &Scene, offers_damage: bool) {
        if offers_damage {
            controls::toggle(ui, say!(table_toolbar_only_damaged), &mut self.query.only_damaged);
        }
        if self.mode != Mode::Lines {
            self.scope_menu(ui, scene);
            let find = Field {
                name: say!(table_toolbar_find),
                hint: say!(table_toolbar_find),
                width: 120.0,
                font: Font::Body,
            }
            .show(ui, &mut self.query.text);
            std::mem::take(&mut self.starts_finding).then(|| find.request_focus());
        }
        if self.mode == Mode::Lines || self.pane == Pane::Rows {
            let typed = Field {
                name: say!(table_toolbar_go_to_row),
                hint: say!(table_toolbar_go_to_row),
                width: 84.0,
                font: Font::Body,
            }
            .edit(ui, "");
            self.wanted_row = self.wanted_row.or(typed.and_then(|text| number(&text)).map(|row| row.saturating_sub(1)));
            controls::toggle(ui, say!(table_toolbar_inspect), &mut self.inspects);
        }
    }

    fn scope_menu(&mut self, ui: &mut Ui, scene: &Scene) {
        let report = scene.report;
        let is_sparks = self.mode == Mode::Rows(Reading::Spark);
        let button = controls::button(ui, &self.scope_name(scene, &self.query.scope), Look::Menu);
        Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).gap(4.0).show(|ui| {
            ui.set_width(260.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            let selected = scene.selected_path().map(Scope::Entry);
            let mut chosen = None;
            for scope in [Scope::All].into_iter().chain(selected) {
                let row = ListRow {
                    label: &self.scope_name(scene, &scope),
                    is_selected: scope == self.query.scope,
                    ..ListRow::default()
                };
                chosen = row.show(ui).clicked().then_some(scope).or(chosen);
            }
            if is_sparks {
                let last = words::number(report.data.spark.prediction.plan.partitions.len().saturating_sub(1) as u64);
                let field = Field {
                    name: say!(table_toolbar_partition),
                    hint: &say!(table_toolbar_partition_hint, last),
                    width: 260.0,
                    font: Font::Body,
                };
                chosen = field
                    .edit(ui, "")
                    .and_then(|text| number(&text))
                    .map(|partition| Scope::Partition(partition as usize))
                    .or(chosen);
            }
            if let Some(scope) = chosen {
                self.query.scope = scope;
                ui.close();
            }
        });
    }
}

fn number(typed: &str) -> Option<u64> {
    typed.replace([',', ' ', '_'], "").parse().ok()
}
