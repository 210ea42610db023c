//! One open folder: its engine, its newest report, the selection, and the layout of the views around them.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{Align, CentralPanel, Frame, Key, Layout, Margin, Modifiers, Panel, ScrollArea, Ui};
use tempfile::TempDir;

use super::actions::{Action, Edit};
use super::history::History;
use super::journal::Journal;
use super::pasting::PlacedCall;
use super::views::{self, Scene, TABS};
use crate::cli::ViewName;
use crate::engine::{BackgroundTask, Engine, Wake, discard};
use crate::model::NodeId;
use crate::report::{Report, Request};
use crate::source::Location;
use crate::spark;
use crate::ui::{blocks, controls, palette};

pub struct Session {
    pub request: Request,
    pub view: ViewName,
    pub cluster: views::cluster::State,
    /// Where relative paths start.
    base: PathBuf,
    /// The paths that it was opened with.
    opened: Vec<String>,
    /// The stores that the user has said to connect to.
    approved: Vec<String>,
    engine: Engine,
    wake: Wake,
    report: Option<Arc<Report>>,
    journal: Journal,
    /// The selected entry's path, which outlives reports, and its node in the present one.
    selection: (Option<String>, Option<NodeId>),
    shows_options: bool,
    /// Whether the file list is shown, once the user has said so. Until then it goes by the room.
    shows_files: Option<bool>,
    history: History,
    /// Answers why the file manager did not open.
    revealing: Option<BackgroundTask<Option<String>>>,
    pasting: Option<BackgroundTask<PlacedCall>>,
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
    call: views::call::State,
    headers: views::headers::State,
    encodings: views::encodings::State,
    plan: views::plan::State,
    table: views::table::State,
    shape: views::shape::State,
    compare: views::compare::State,
    options: views::options::State,
    contents: views::contents::State,
}

impl Session {
    pub fn start(base: PathBuf, request: Request, view: ViewName, sample: Option<TempDir>, wake: Wake) -> Self {
        let engine = Engine::live(Location::local(&base), wake.clone());
        if request.remote_roots().is_empty() {
            engine.request(request.clone());
        }
        Self {
            approved: Vec::new(),
            opened: request.call.paths.iter().map(|path| spark::fixed_prefix(path).into()).collect(),
            request,
            view,
            cluster: Default::default(),
            base,
            engine,
            wake,
            report: None,
            journal: Journal::default(),
            selection: (None, None),
            shows_options: false,
            shows_files: None,
            history: History::default(),
            revealing: None,
            pasting: None,
            states: States::default(),
            _sample: sample,
        }
    }

    pub fn report(&self) -> Option<&Arc<Report>> {
        self.report.as_ref()
    }

    pub fn ask(&mut self, request: Request) {
        self.request = request.without_logins();
        self.resume();
    }

    /// The stores that the request names, and that nothing may connect to yet.
    fn unapproved(&self) -> Vec<String> {
        self.request.remote_roots().into_iter().filter(|root| !self.approved.contains(root)).collect()
    }

    fn resume(&self) {
        if self.unapproved().is_empty() { self.engine.request(self.request.clone()) } else { self.engine.pause() }
    }

    pub fn apply(&mut self, action: Action) {
        let mut request = self.request.clone();
        let is_change = matches!(action, Action::Edit(_) | Action::Reset);
        let access = if let Action::Access(access) = action { access } else { request.access };
        match action {
            Action::Edit(edit) => edit.apply(&mut request, self.report.as_deref()),
            Action::Undo => self.history.undo(&mut request),
            Action::Redo => self.history.redo(&mut request),
            Action::Refresh => self.engine.list_again(),
            Action::Export => self.table().start_export(),
            Action::UseColumn(name, how) => {
                if let Some(report) = self.report.clone() {
                    self.table().use_column(&report, name, how);
                }
            }
            Action::Paste(pasted) => {
                let base = self.base.clone();
                let opened = self.opened.clone();
                let place = move |_: &_| PlacedCall::of(*pasted, &base, &opened);
                self.pasting = Some(BackgroundTask::start(self.wake.clone(), place));
            }
            Action::Reset => request = Request::of_paths(self.opened.clone()),
            Action::Select(path) => self.select(Some(path)),
            Action::Show(view) => self.view = view,
            Action::ShowRow { path, reading, row, column } => {
                self.table().show_cell(&path, reading, row, column);
                self.select(Some(path));
            }
            Action::ShowLine { path, line } => {
                self.table().show_line(&path, line);
                self.select(Some(path));
            }
            Action::ShowPartition(partition) => self.table().show_partition(partition),
            Action::Inspect => self.table().inspects = true,
            Action::Find => self.table().start_finding(),
            Action::ShowFinding(rule) => {
                self.view = ViewName::Overview;
                self.states.overview.show_finding(rule);
            }
            Action::OpenFix(output) => self.states.fix.open(output),
            Action::OpenGuesses => self.states.guesses.is_open = true,
            Action::OpenCall => self.states.call.is_open = true,
            Action::ToggleOptions => self.shows_options = !self.shows_options,
            Action::Reveal(path) => {
                let reveal =
                    move |_: &_| opener::reveal(path).err().map(|error| format!("No file manager opens it: {error}"));
                self.revealing = Some(BackgroundTask::start(self.wake.clone(), reveal));
            }
            Action::OpenFile(path) => {
                // A system may run a script that it is asked to open.
                let is_page = path.extension().is_some_and(|ending| ending == "html" || ending == "txt");
                let open = move |_: &_| {
                    if is_page { opener::open(path) } else { opener::reveal(path) }
                        .err()
                        .map(|error| format!("No program opens it: {error}"))
                };
                self.revealing = Some(BackgroundTask::start(self.wake.clone(), open));
            }
            Action::Pause => self.engine.pause(),
            Action::Resume => self.resume(),
            Action::Connect => {
                self.approved.extend(self.unapproved());
                self.resume();
            }
            Action::Access(_) => {}
            Action::Open(_)
            | Action::OpenCommands
            | Action::Copy(_)
            | Action::Theme(_)
            | Action::ToggleLessons
            | Action::Learn(_) => {}
        }
        request.access = access;
        if request != self.request {
            if is_change {
                self.history.record(self.request.clone());
            }
            self.ask(request);
        }
    }

    fn table(&mut self) -> &mut views::table::State {
        self.view = ViewName::Table;
        &mut self.states.table
    }

    fn select(&mut self, path: Option<String>) {
        let node = self.report.as_ref().zip(path.as_ref());
        self.selection.1 =
            node.and_then(|(report, path)| report.data.tree.nodes.position(|node| node.entry.path == *path));
        self.selection.0 = path;
    }

    fn take_arrivals(&mut self, ui: &Ui, actions: &mut Vec<Action>) {
        let newest = self.engine.report();
        if newest.as_ref().map(Arc::as_ptr) != self.report.as_ref().map(Arc::as_ptr) {
            discard(std::mem::replace(&mut self.report, newest));
            self.select(self.selection.0.clone());
            let is_complete = self.report.as_ref().is_some_and(|report| report.is_complete);
            super::trace::note(format_args!("report {}", if is_complete { "complete" } else { "partial" }));
        }
        self.report.iter().for_each(|report| self.journal.follow(report, ui.input(|input| input.time), &self.wake));
        if let Some(placed) = self.pasting.as_ref().and_then(BackgroundTask::take) {
            self.pasting = None;
            actions.push(Edit::TakeCall { placed: placed.into(), opened: self.opened.clone() }.into());
        }
        if let Some(problem) = self.revealing.as_ref().and_then(BackgroundTask::take) {
            (self.states.files.problem, self.revealing) = (problem, None);
        }
    }

    /// While the user `is_guessing` in a lesson, the files' contents take the place of all that would tell.
    pub fn show(&mut self, ui: &mut Ui, recent: &[String], is_guessing: bool, actions: &mut Vec<Action>) {
        self.take_arrivals(ui, actions);
        let (colours, activity) = (palette(ui), self.engine.activity());
        let bar = |margin| Frame::new().fill(colours.page).inner_margin(margin);
        Panel::top("call").frame(bar(Margin::symmetric(12, 10))).show(ui, |ui| {
            views::top_bar::show(ui, &self.request, self.report.as_deref(), self.shows_options, recent, actions);
        });
        let unapproved = self.unapproved();
        if !unapproved.is_empty() {
            let (access, can_go_back) = (self.request.access, self.report.is_some());
            CentralPanel::default()
                .frame(bar(Margin::ZERO))
                .show(ui, |ui| views::remote::ask_to_connect(ui, &unapproved, access, can_go_back, actions));
            return;
        }
        Panel::bottom("status").exact_size(28.0).frame(bar(Margin::symmetric(12, 0))).show(ui, |ui| {
            views::status_bar::show(ui, &activity, self.report.as_deref(), &self.request, actions);
        });
        let Some(report) = self.report.clone() else {
            let title = if activity.is_paused { "Stopped" } else { "Listing the folder…" };
            CentralPanel::default().frame(bar(Margin::ZERO)).show(ui, |ui| blocks::empty_state(ui, title, "", |_| {}));
            return;
        };
        for (modifiers, key, action) in
            [(Modifiers::COMMAND, Key::F, Action::Find), (Modifiers::NONE, Key::F5, Action::Refresh)]
        {
            actions.extend(ui.input_mut(|input| input.consume_key(modifiers, key)).then_some(action));
        }

        let (request, selected, base, wake) = (&self.request, self.selection.1, &*self.base, &self.wake);
        let mut scene = Scene { report: &report, request, selected, base, wake, actions };

        let side = Frame::new().fill(colours.panel);
        // The view needs this much; on a narrow window a panel at the right takes the file list's place.
        let is_inspecting = self.view == ViewName::Table && self.states.table.inspects;
        let spare = ui.available_width()
            - 600.0
            - if self.shows_options { 340.0 } else { 0.0 }
            - if is_inspecting { 270.0 } else { 0.0 };
        let mut shows_files = self.shows_files.unwrap_or(spare >= 200.0);
        if shows_files && !is_guessing {
            let files = Panel::left("files")
                .default_size(330.0)
                .size_range(200.0..=spare.min(ui.available_width() * 0.45).max(260.0))
                .frame(side);
            files.show(ui, |ui| self.states.files.show(ui, &mut scene, &mut self.journal));
        }
        if self.shows_options {
            let options = Panel::right("options").exact_size(340.0).resizable(false).frame(side);
            options.show(ui, |ui| self.states.options.show(ui, &mut scene));
        }
        if !is_guessing {
            Panel::top("tabs").exact_size(40.0).frame(bar(Margin::symmetric(13, 0))).show(ui, |ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.history.buttons(ui, scene.actions);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        if controls::toggle(ui, "Files", &mut shows_files) {
                            self.shows_files = Some(shows_files);
                        }
                        tabs(ui, self.view, scene.actions);
                    });
                });
            });
        }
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
            ViewName::Table => self.states.table.show(ui, &mut scene),
            ViewName::Shape => self.states.shape.show(ui, &mut scene),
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
            if controls::tab(ui, label, view == current).clicked() || is_pressed {
                actions.push(Action::Show(view));
            }
        }
    };
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| ui.horizontal_centered(contents));
}
