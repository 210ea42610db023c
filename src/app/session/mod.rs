//! One open folder: its engine, its newest report, the selection, and what each action does to them.

mod layout;

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::Ui;
use tempfile::TempDir;

use super::actions::{Action, Edit};
use super::history::History;
use super::journal::Journal;
use super::pasting::PlacedCall;
use super::views::{self};
use crate::cli::ViewName;
use crate::engine::{BackgroundTask, Engine, Wake, discard};
use crate::model::{ItemId, NodeId};
use crate::report::{Report, Request};
use crate::source::Location;
use crate::spark;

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
    /// It outlives reports.
    selected_path: Option<String>,
    /// In the present report.
    selected_node: Option<NodeId>,
    selected_member: Option<ItemId>,
    /// Until the user picks a view, a folder that Spark cannot read opens on its table.
    may_open_table: bool,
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
    lines: views::lines::State,
    compare: views::compare::State,
    options: views::options::State,
    contents: views::contents::State,
}

impl States {
    /// Keeps what the user has chosen or set going. What these views hold of a report goes with the report.
    fn forget_texts(&mut self) {
        let Self { mut files, overview, mut fix, table, options, .. } = std::mem::take(self);
        files.problem = None;
        fix.forget_outcome();
        *self = Self { files, overview, fix, table, options, ..Self::default() };
    }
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
            selected_path: None,
            selected_node: None,
            selected_member: None,
            may_open_table: view == ViewName::Overview,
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

    /// Reads the folder again, as the report and the engine's memo hold sentences in the former language.
    pub fn follow_language(&mut self) {
        let was_paused = self.engine.activity().is_paused;
        self.engine = Engine::live(Location::local(&self.base), self.wake.clone());
        if was_paused {
            self.engine.pause()
        } else {
            self.resume()
        }
        discard((self.report.take(), std::mem::take(&mut self.journal)));
        self.states.forget_texts();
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
            Action::SaveTable => self.table().start_saving_all(),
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
            Action::Show(view) => (self.view, self.may_open_table) = (view, false),
            Action::Pivot => self.table().start_pivot(),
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
                let reveal = move |_: &_| opener::reveal(path).err().map(|error| say!(window_no_file_manager, error));
                self.revealing = Some(BackgroundTask::start(self.wake.clone(), reveal));
            }
            Action::OpenFile(path) => {
                // A system may run a script that it is asked to open.
                let is_page = path.extension().is_some_and(|ending| ending == "html" || ending == "txt");
                let open = move |_: &_| {
                    if is_page { opener::open(path) } else { opener::reveal(path) }
                        .err()
                        .map(|error| say!(window_no_program, error))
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
            | Action::Language(_)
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
        (self.selected_node, self.selected_member) = (None, None);
        if let Some((data, path)) = self.report.as_ref().map(|report| &report.data).zip(path.as_ref()) {
            let node = data.tree.nodes.position(|node| node.entry.path == *path);
            let member = || data.items.position(|item| item.input.member.is_some() && item.input.path() == *path);
            self.selected_member = node.is_none().then(member).flatten();
            self.selected_node = node.or(self.selected_member.map(|item| data.items[item].node));
        }
        self.selected_path = path;
    }

    fn take_arrivals(&mut self, ui: &Ui, actions: &mut Vec<Action>) {
        let newest = self.engine.report();
        if newest.as_ref().map(Arc::as_ptr) != self.report.as_ref().map(Arc::as_ptr) {
            discard(std::mem::replace(&mut self.report, newest));
            self.select(self.selected_path.clone());
            let is_complete = self.report.as_ref().is_some_and(|report| report.is_complete);
            if is_complete && std::mem::take(&mut self.may_open_table) && self.view == ViewName::Overview {
                let has_only_sheets = self.report.as_ref().is_some_and(|report| report.data.has_only_sheets());
                self.view = if has_only_sheets { ViewName::Table } else { self.view };
            }
            super::trace::note(format_args!("report {}", if is_complete { "complete" } else { "partial" }));
        }
        self.report.iter().for_each(|report| self.journal.follow(report, ui.input(|input| input.time), &self.wake));
        if let Some(placed) = BackgroundTask::finish(&mut self.pasting) {
            actions.push(Edit::TakeCall { placed: placed.into(), opened: self.opened.clone() }.into());
        }
        if let Some(problem) = BackgroundTask::finish(&mut self.revealing) {
            self.states.files.problem = problem;
        }
    }
}
