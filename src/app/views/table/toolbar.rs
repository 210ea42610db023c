//! The controls above the table.

use eframe::egui::{Popup, PopupCloseBehavior, Ui};

use super::{Mode, Pane, State};
use crate::app::ui::controls::{self, Field, Look};
use crate::app::ui::{Font, ListRow};
use crate::app::views::Scene;
use crate::model::words;
use crate::report::Reading;
use crate::table::Scope;

impl State {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, scene: &Scene) {
        ui.horizontal_wrapped(|ui| {
            let modes = [
                (Mode::Rows(Reading::Spark), "As Spark reads it"),
                (Mode::Rows(Reading::Meant), "As meant"),
                (Mode::Lines, "Raw lines"),
            ];
            if let Some(mode) = controls::segmented(ui, &modes, self.mode) {
                self.mode = mode;
                self.followed = None;
            }
            if self.mode != Mode::Lines {
                let panes = [(Pane::Rows, "Rows"), (Pane::Columns, "Columns"), (Pane::Groups, "Groups")];
                self.pane = controls::segmented(ui, &panes, self.pane).unwrap_or(self.pane);
            }
            let has_damage = self.query.only_damaged || !scene.report.differences.causes.is_empty();
            if self.mode == Mode::Rows(Reading::Spark) && has_damage {
                controls::toggle(ui, "Only damaged rows", &mut self.query.only_damaged);
            }
            if self.mode != Mode::Lines {
                self.scope_menu(ui, scene);
                let find =
                    Field { name: "Find", hint: "Find", width: 120.0, font: Font::Body }.show(ui, &mut self.query.text);
                std::mem::take(&mut self.starts_finding).then(|| find.request_focus());
            }
            if self.mode == Mode::Lines || self.pane == Pane::Rows {
                let typed = Field { name: "Go to row", hint: "Go to row", width: 84.0, font: Font::Body }.edit(ui, "");
                self.wanted_row =
                    self.wanted_row.or(typed.and_then(|text| number(&text)).map(|row| row.saturating_sub(1)));
                controls::toggle(ui, "Inspect", &mut self.inspects);
            }
            if self.mode != Mode::Lines && self.pane != Pane::Columns {
                let was_open = self.export.is_open;
                controls::toggle(ui, "Export…", &mut self.export.is_open);
                if self.export.is_open && !was_open {
                    self.start_export();
                }
            }
        });
        if self.mode != Mode::Lines {
            self.chips(ui);
        }
        ui.add_space(2.0);
    }

    fn scope_menu(&mut self, ui: &mut Ui, scene: &Scene) {
        let report = scene.report;
        let is_sparks = self.mode == Mode::Rows(Reading::Spark);
        let button = controls::button(ui, &self.scope_name(scene, &self.query.scope), Look::Menu);
        Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).gap(4.0).show(|ui| {
            ui.set_width(260.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            let selected = scene.selected.map(|node| Scope::Entry(report.data.tree.nodes[node].entry.path.clone()));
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
                    name: "Partition",
                    hint: &format!("Only one partition, from 0 to {last}"),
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
