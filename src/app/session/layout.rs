//! The panels of the window, and the view in their middle.

use eframe::egui::{Align, CentralPanel, Frame, Key, Layout, Margin, Modifiers, Panel, ScrollArea, Ui};

use super::Session;
use crate::app::actions::Action;
use crate::app::ui::{blocks, controls, palette};
use crate::app::views::{self, Scene, TABS};
use crate::catalogue::Language;
use crate::cli::ViewName;

impl Session {
    /// While the user `is_guessing` in a lesson, the window shows the files' contents and hides the answer.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        recent: &[String],
        language: Option<Language>,
        is_guessing: bool,
        actions: &mut Vec<Action>,
    ) {
        self.take_arrivals(ui, actions);
        let colours = palette(ui);
        let activity = self.engine.activity();
        let bar = |margin| Frame::new().fill(colours.page).inner_margin(margin);
        Panel::top("call").frame(bar(Margin::symmetric(12, 10))).show(ui, |ui| {
            views::top_bar::show(
                ui,
                &self.request,
                self.report.as_deref(),
                self.shows_options,
                recent,
                language,
                actions,
            );
        });
        let unapproved = self.unapproved();
        if !unapproved.is_empty() {
            let access = self.request.access;
            let can_go_back = self.report.is_some() || self.history.can_undo();
            CentralPanel::default()
                .frame(bar(Margin::ZERO))
                .show(ui, |ui| views::remote::ask_to_connect(ui, &unapproved, access, can_go_back, actions));
            return;
        }
        Panel::bottom("status").exact_size(28.0).frame(bar(Margin::symmetric(12, 0))).show(ui, |ui| {
            views::status_bar::show(ui, &activity, self.report.as_deref(), &self.request, actions);
        });
        let Some(report) = self.report.clone() else {
            let title = if activity.is_paused { say!(window_stopped) } else { say!(window_listing) };
            CentralPanel::default().frame(bar(Margin::ZERO)).show(ui, |ui| blocks::empty_state(ui, title, "", |_| {}));
            return;
        };
        for (modifiers, key, action) in
            [(Modifiers::COMMAND, Key::F, Action::Find), (Modifiers::NONE, Key::F5, Action::Refresh)]
        {
            actions.extend(ui.input_mut(|input| input.consume_key(modifiers, key)).then_some(action));
        }

        let request = &self.request;
        let selected = self.selected_node;
        let base = &*self.base;
        let wake = &self.wake;
        let mut scene = Scene { report: &report, request, selected, member: self.selected_member, base, wake, actions };

        let side = Frame::new().fill(colours.panel);
        // The view needs this much; on a narrow window a panel at the right takes the file list's place.
        let is_inspecting = self.view == ViewName::Table && self.states.table.inspects;
        let spare = ui.available_width()
            - 600.0
            - if self.shows_options { 340.0 } else { 0.0 }
            - if is_inspecting || self.view == ViewName::Shape { 270.0 } else { 0.0 };
        let mut shows_files = self.shows_files.unwrap_or(spare >= 200.0);
        if !is_guessing {
            Panel::top("tabs").exact_size(40.0).frame(bar(Margin::symmetric(13, 0))).show(ui, |ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.history.buttons(ui, scene.actions);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        if controls::toggle(ui, say!(window_files), &mut shows_files) {
                            self.shows_files = Some(shows_files);
                        }
                        tabs(ui, self.view, scene.actions);
                    });
                });
            });
        }
        if shows_files && !is_guessing {
            let files = Panel::left("files")
                .default_size((ui.available_width() * 0.23).clamp(250.0, 330.0))
                .size_range(200.0..=spare.min(ui.available_width() * 0.45).max(260.0))
                .frame(side);
            files.show(ui, |ui| self.states.files.show(ui, &mut scene, &mut self.journal));
        }
        if self.shows_options {
            let options = Panel::right("options").exact_size(340.0).resizable(false).frame(side);
            options.show(ui, |ui| self.states.options.show(ui, &mut scene));
        }
        // `remote` and `notices` answer false when they draw a notice in place of the view.
        let page = |ui: &mut Ui| match self.view {
            _ if is_guessing => self.states.contents.show(
                ui,
                &scene,
                Some(&self.cluster.job).filter(|_| self.view == ViewName::Cluster),
            ),
            ViewName::Cluster => self.cluster.show(ui, &mut scene),
            view if !views::remote::show(ui, &mut scene, view) => {}
            view if !views::notices::show(ui, &mut scene, view != ViewName::Overview) => {}
            ViewName::Overview => self.states.overview.show(ui, &mut scene),
            ViewName::Headers => self.states.headers.show(ui, &mut scene),
            ViewName::Encodings => self.states.encodings.show(ui, &mut scene),
            ViewName::Plan => self.states.plan.show(ui, &mut scene, &self.cluster.job),
            ViewName::Table => {
                views::workbooks::above_rows(ui, &mut scene);
                views::questions::above_rows(ui, &mut scene);
                self.states.table.show(ui, &mut scene);
            }
            ViewName::Shape => self.states.shape.show(ui, &mut scene),
            ViewName::Lines => self.states.lines.show(ui, &mut scene),
            ViewName::Compare => self.states.compare.show(ui, &mut scene),
        };
        let area = ScrollArea::vertical().id_salt((self.view as u8, is_guessing)).auto_shrink(false);
        CentralPanel::default().frame(bar(Margin::ZERO)).show(ui, |ui| {
            area.show(ui, |ui| Frame::new().inner_margin(blocks::PAGE_MARGIN).show(ui, page));
        });
        self.states.fix.show(ui, &mut scene);
        self.states.guesses.show(ui, &mut scene);
        self.states.call.show(ui, &mut scene);
    }
}

fn tabs(ui: &mut Ui, current: ViewName, actions: &mut Vec<Action>) {
    let contents = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (view, label, key) in TABS {
            let is_pressed = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key));
            if controls::tab(ui, label.text(), view == current).clicked() || is_pressed {
                actions.push(Action::Show(view));
            }
        }
    };
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| ui.horizontal_centered(contents));
}
