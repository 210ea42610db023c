//! One open folder: its engine, its newest report, the selection, and the layout of the views around them.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{CentralPanel, Frame, Key, Margin, Modifiers, Panel, ScrollArea, Ui};
use tempfile::TempDir;

use super::actions::Action;
use super::views::{self, Scene};
use crate::cli::ViewName;
use crate::engine::{Engine, Wake};
use crate::report::{Report, Request};
use crate::ui::{blocks, controls, palette};

const TABS: [(ViewName, &str, Key); 5] = [
    (ViewName::Overview, "Overview", Key::Num1),
    (ViewName::Headers, "Headers", Key::Num2),
    (ViewName::Encodings, "Encodings", Key::Num3),
    (ViewName::Plan, "Plan", Key::Num4),
    (ViewName::Table, "Table", Key::Num5),
];

pub struct Session {
    pub request: Request,
    pub view: ViewName,
    engine: Engine,
    wake: Wake,
    report: Option<Arc<Report>>,
    /// The selected entry's path, which outlives reports, and its node in the present one.
    selection: (Option<String>, Option<usize>),
    shows_options: bool,
    states: States,
    /// Keeps the sample on the disk while it is open.
    _sample: Option<TempDir>,
}

#[derive(Default)]
struct States {
    files: views::files::State,
    overview: views::overview::State,
    fix: views::fix::State,
    guesses: views::guesses::State,
    headers: views::headers::State,
    encodings: views::encodings::State,
    plan: views::plan::State,
    table: views::table::State,
    options: views::options::State,
}

impl Session {
    pub fn start(base: PathBuf, request: Request, view: ViewName, sample: Option<TempDir>, wake: Wake) -> Self {
        let engine = Engine::live(base, wake.clone());
        engine.request(request.clone());
        Self {
            request,
            view,
            engine,
            wake,
            report: None,
            selection: (None, None),
            shows_options: false,
            states: States::default(),
            _sample: sample,
        }
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Edit(edit) => {
                edit.apply(&mut self.request, self.report.as_deref());
                self.engine.request(self.request.clone());
            }
            Action::Select(path) => self.select(Some(path)),
            Action::Show(view) => self.view = view,
            Action::ShowRow { path, reading, row, column } => {
                self.states.table.show_cell(&path, reading, row, column);
                self.view = ViewName::Table;
                self.select(Some(path));
            }
            Action::OpenFix => self.states.fix.is_open = true,
            Action::OpenGuesses => self.states.guesses.is_open = true,
            Action::ToggleOptions => self.shows_options = !self.shows_options,
            Action::Pause => self.engine.pause(),
            Action::Resume => self.engine.request(self.request.clone()),
            Action::Open(_) => {}
        }
    }

    fn select(&mut self, path: Option<String>) {
        let node = self.report.as_ref().zip(path.as_ref());
        self.selection.1 =
            node.and_then(|(report, path)| report.tree.nodes.iter().position(|node| node.entry.path == *path));
        self.selection.0 = path;
    }

    pub fn show(&mut self, ui: &mut Ui, recent: &[String], actions: &mut Vec<Action>) {
        let newest = self.engine.report();
        if newest.as_ref().map(Arc::as_ptr) != self.report.as_ref().map(Arc::as_ptr) {
            self.report = newest;
            self.select(self.selection.0.clone());
        }
        let (colours, activity) = (palette(ui), self.engine.activity());
        let bar = |margin| Frame::new().fill(colours.page).inner_margin(margin);
        Panel::top("call").frame(bar(Margin::symmetric(12, 10))).show(ui, |ui| {
            views::top_bar::show(ui, &self.request, self.report.as_deref(), self.shows_options, recent, actions);
        });
        Panel::bottom("status").exact_size(28.0).frame(bar(Margin::symmetric(12, 0))).show(ui, |ui| {
            views::status_bar::show(ui, &activity, self.report.as_deref(), &self.request, actions);
        });
        let Some(report) = self.report.clone() else {
            let title = if activity.is_paused { "Stopped" } else { "Listing the folder…" };
            CentralPanel::default().frame(bar(Margin::ZERO)).show(ui, |ui| blocks::empty_state(ui, title, "", |_| {}));
            return;
        };
        let mut scene =
            Scene { report: &report, request: &self.request, selected: self.selection.1, wake: &self.wake, actions };
        let side = Frame::new().fill(colours.panel);
        let widest = ui.available_width() * if self.shows_options { 0.24 } else { 0.45 };
        Panel::left("files")
            .default_size(330.0)
            .size_range(200.0..=widest.max(200.0))
            .frame(side)
            .show(ui, |ui| self.states.files.show(ui, &mut scene));
        if self.shows_options {
            Panel::right("options")
                .exact_size(340.0)
                .resizable(false)
                .frame(side)
                .show(ui, |ui| self.states.options.show(ui, &mut scene));
        }
        Panel::top("tabs").exact_size(40.0).frame(bar(Margin::symmetric(13, 0))).show(ui, |ui| {
            ui.horizontal_centered(|ui| {
                for (view, label, key) in TABS {
                    let is_pressed = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key));
                    if controls::tab(ui, label, view == self.view).clicked() || is_pressed {
                        scene.actions.push(Action::Show(view));
                    }
                }
            });
        });
        CentralPanel::default().frame(bar(Margin::ZERO)).show(ui, |ui| self.states.show(ui, self.view, &mut scene));
        self.states.fix.show(ui, &mut scene);
        self.states.guesses.show(ui, &mut scene);
    }
}

impl States {
    fn show(&mut self, ui: &mut Ui, view: ViewName, scene: &mut Scene) {
        let page = |ui: &mut Ui| {
            Frame::new().inner_margin(blocks::PAGE_MARGIN).show(ui, |ui| {
                if views::notices::show(ui, scene, view != ViewName::Overview) {
                    match view {
                        ViewName::Overview => self.overview.show(ui, scene),
                        ViewName::Headers => self.headers.show(ui, scene),
                        ViewName::Encodings => self.encodings.show(ui, scene),
                        ViewName::Plan => self.plan.show(ui, scene),
                        ViewName::Table => self.table.show(ui, scene),
                    }
                }
            });
        };
        ScrollArea::vertical().id_salt(view as u8).auto_shrink(false).show(ui, page);
    }
}
