//! The window. Views draw a report and return actions; only this shell applies them.

mod actions;
mod course;
mod history;
mod journal;
mod memory;
mod pasting;
mod session;
mod stored;
mod trace;
mod ui;
mod views;

use std::path::PathBuf;

use course::Course;
use eframe::egui::{self, Context, Key, KeyboardShortcut, Modifiers, Ui};
use memory::{Folders, Home, Preferences, Recent};
use stored::StoredFile;
use tempfile::TempDir;

use self::actions::{Action, Open};
use self::session::Session;
use self::views::path_field::{Pick, Picked};
use self::views::welcome::Welcome;
use crate::catalogue::Language;
use crate::cli::{Launch, WindowFailure};
use crate::engine::{BackgroundTask, Wake};
use crate::learn::sample;
use crate::model::words;
use crate::report::Request;

pub struct App {
    launch: Launch,
    wake: Wake,
    session: Option<Session>,
    welcome: Welcome,
    recent: StoredFile<Recent>,
    folders: StoredFile<Folders>,
    preferences: StoredFile<Preferences>,
    /// `None` follows the system.
    language: Option<Language>,
    system_language: Language,
    /// Whether the open folder joins the recent ones, once it is known to exist.
    is_new: bool,
    /// The path under which the open folder's call is remembered.
    home: Option<Home>,
    course: Course,
    commands: views::commands::State,
    /// The folder dialog, or the unpacking of the sample.
    opening: Option<BackgroundTask<Opened>>,
}

enum Opened {
    Picked(PathBuf),
    Sample(&'static str, TempDir),
    Nothing(Option<String>),
}

pub fn open_window(launch: Launch) -> Result<(), WindowFailure> {
    let has_display =
        ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    if cfg!(all(unix, not(target_os = "macos"))) && !has_display {
        return Err(WindowFailure::CannotOpen(say!(window_no_display).into()));
    }
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("dryread")
        .with_icon(icon())
        .with_inner_size([1440.0, 860.0])
        .with_min_inner_size([900.0, 600.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let store = dirs::config_dir().map(|folder| folder.join("dryread"));
    let mut wake = None;
    let create = |start: &eframe::CreationContext| {
        let system_language = Language::of_system();
        system_language.choose();
        let app = App { system_language, ..App::new(&start.egui_ctx, launch, store) };
        wake = Some(app.wake.clone());
        Ok(Box::new(app) as _)
    };
    eframe::run_native("dryread", options, Box::new(create))
        .map_err(|error| WindowFailure::CannotOpen(error.to_string()))?;
    wake.and_then(|wake| wake.crash().cloned()).map_or(Ok(()), |crash| Err(WindowFailure::Crashed(crash)))
}

fn icon() -> egui::IconData {
    eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).unwrap_or_default()
}

impl App {
    /// `store` is the folder for what the window remembers. The language stays as it is unless one is given or stored.
    pub fn new(context: &Context, launch: Launch, store: Option<PathBuf>) -> Self {
        ui::theme::install(context);
        context.add_plugin(ui::Composing::default());
        ui::blocks::Explainer(views::terms::on_hover).install(context);
        let preferences = StoredFile::<Preferences>::load(store.clone());
        preferences.get().is_dark.inspect(|is_dark| context.set_theme(egui::Theme::from_dark_mode(*is_dark)));
        preferences.get().zoom.inspect(|zoom| context.set_zoom_factor(zoom.clamp(0.5, 3.0)));
        let language = launch.language.or_else(|| Language::of_tag(preferences.get().language.as_ref()?));
        language.inspect(|language| language.choose());
        let handle = context.clone();
        let wake = Wake::new(move || handle.request_repaint());
        let mut app = Self {
            recent: StoredFile::load(store.clone()),
            folders: StoredFile::load(store.clone()),
            preferences,
            language,
            system_language: Language::ENGLISH,
            is_new: false,
            home: None,
            course: Course::new(store, wake.clone()),
            commands: Default::default(),
            launch,
            wake,
            session: None,
            welcome: Welcome::default(),
            opening: None,
        };
        if app.launch.demo {
            app.open(Open::Sample(sample::EXPORTS));
        } else if !app.launch.request.call.paths.is_empty() {
            let is_told = app.launch.names_paths;
            app.open(Open::Paths(app.launch.request.call.paths.clone()));
            app.session.iter_mut().filter(|_| is_told).for_each(|session| session.apply(Action::Connect));
        }
        app
    }

    fn open(&mut self, what: Open) {
        self.welcome.problem = None;
        self.course.leave();
        match what {
            Open::Paths(paths) => self.start(paths, None),
            Open::Dialog => self.opening = Some(BackgroundTask::start(self.wake.clone(), |_| pick_folder())),
            Open::Sample(name) => {
                let failed = |error| {
                    Opened::Nothing(Some(say!(window_sample_not_unpacked, error = words::system_error(&error))))
                };
                self.opening = Some(BackgroundTask::start(self.wake.clone(), move |_| {
                    sample::unpack().map_or_else(failed, |folder| Opened::Sample(name, folder))
                }));
            }
            Open::Nothing => self.session = None,
        }
    }

    fn start(&mut self, paths: Vec<String>, sample: Option<TempDir>) {
        // What the command line said goes to the first folder only; the Spark version and the view stay as they are.
        let mut request = std::mem::replace(&mut self.launch.request, Request::of_paths(Vec::new()));
        request.call.paths = paths;
        request = request.without_logins();
        if let Some(old) = &self.session {
            request.call.version = old.request.call.version;
            self.launch.view = old.view;
        }
        let base = sample.as_ref().map_or(&*self.launch.base, TempDir::path).to_owned();
        self.home = match &request.call.paths[..] {
            [typed] if sample.is_none() => Home::of(typed, &base),
            _ => None,
        };
        if let Some(home) = &self.home {
            match self.folders.get().recall(home) {
                Some(recalled) if request.is_spelled_out => {
                    let given = std::mem::replace(&mut request.overrides, recalled.overrides);
                    request.overrides.retain(|old| !given.contains(old));
                    request.overrides.extend(given);
                }
                Some(recalled) => {
                    request = Request {
                        against: request.against,
                        append_to: request.append_to,
                        access: request.access,
                        ..recalled
                    }
                }
                None => {}
            }
        }
        let mut session = Session::start(base, request, self.launch.view, sample, self.wake.clone());
        self.preferences.get().submit_line.iter().for_each(|line| session.cluster.job.line.clone_from(line));
        self.session = Some(session);
        self.is_new = true;
    }

    fn remember(&mut self, context: &Context) {
        let report = self.session.as_ref().and_then(Session::report);
        if let Some(home) = self
            .home
            .as_ref()
            .filter(|_| self.is_new && report.is_some_and(|report| report.data.tree.problems.is_empty()))
        {
            self.recent.update(|recent| recent.add(&home.absolute));
            self.is_new = false;
        }
        let line = self
            .session
            .as_ref()
            .map(|session| &session.cluster.job)
            .filter(|job| job.line != views::cluster::SubmittedJob::default().line);
        let now = Preferences {
            is_dark: match context.options(|options| options.theme_preference) {
                egui::ThemePreference::System => None,
                chosen => Some(chosen == egui::ThemePreference::Dark),
            },
            zoom: Some(context.zoom_factor()).filter(|zoom| *zoom != 1.0),
            submit_line: line.map(|job| storable(&job.line)).or(self.preferences.get().submit_line.clone()),
            language: self.preferences.get().language.clone(),
        };
        if now != *self.preferences.get() && !context.text_edit_focused() {
            self.preferences.update(|stored| *stored = Preferences { language: stored.language.take(), ..now });
        }
    }

    fn switch_language(&mut self, choice: Option<Language>) {
        self.language = choice;
        self.preferences.update(|stored| stored.language = choice.map(|language| language.code().into()));
        let language = choice.unwrap_or(self.system_language);
        if language != Language::current() {
            language.choose();
            self.welcome.problem = None;
            self.session.iter_mut().chain(self.course.session()).for_each(Session::follow_language);
        }
    }

    fn apply(&mut self, action: Action, context: &Context) {
        match (action, self.course.session(), &mut self.session) {
            (Action::Open(what), ..) => self.open(what),
            (Action::OpenCommands, ..) => self.commands.is_open = true,
            (Action::Copy(text), ..) => context.copy_text(text),
            (Action::Theme(theme), ..) => context.set_theme(theme),
            (Action::Language(choice), ..) => self.switch_language(choice),
            (Action::ToggleLessons, ..) => self.course.toggle(),
            (Action::Learn(name), ..) => self.course.start(&name),
            (action, Some(lesson), _) => lesson.apply(action),
            (action, None, Some(session)) => {
                let before = session.request.clone();
                session.apply(action);
                if let Some(home) = self.home.as_ref().filter(|_| session.request != before) {
                    self.folders.update(|folders| folders.remember(home, &session.request));
                }
            }
            (_, None, None) => {}
        }
    }

    fn take_arrivals(&mut self, context: &Context) {
        if let Some(opened) = BackgroundTask::finish(&mut self.opening) {
            match opened {
                Opened::Picked(folder) => self.open(Open::Paths(vec![folder.to_string_lossy().into()])),
                Opened::Sample(name, folder) => self.start(vec![name.into()], Some(folder)),
                Opened::Nothing(None) => {}
                Opened::Nothing(problem) => (self.welcome.problem, self.session) = (problem, None),
            }
        }
        let dropped: Vec<String> = context
            .input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_string_lossy().into()).collect());
        if !dropped.is_empty() {
            self.open(Open::Paths(dropped));
        } else if context.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, Key::O)))
        {
            self.open(Open::Dialog);
        }
    }
}

fn pick_folder() -> Opened {
    match Pick::Folder.ask(say!(window_folder_dialog_title), std::path::Path::new("")) {
        Picked::Path(folder) => Opened::Picked(folder),
        Picked::Cancelled => Opened::Nothing(None),
        Picked::NoDialog => Opened::Nothing(Some(say!(path_no_dialog_advice).into())),
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let start = std::time::Instant::now();
        if let Some(crash) = self.wake.crash() {
            return views::crash::show(ui, crash);
        }
        self.take_arrivals(ui);
        let mut actions = Vec::new();
        let recent = &self.recent.get().paths;
        self.course.show(ui, &mut actions);
        let is_guessing = self.course.is_guessing();
        let mut session = self.course.session().or(self.session.as_mut());
        match &mut session {
            Some(session) => session.show(ui, recent, self.language, is_guessing, &mut actions),
            None => self.welcome.show(ui, recent, self.language, &self.launch.base, &self.wake, &mut actions),
        }
        self.commands.show(ui, session.and_then(|session| session.report()), recent, &mut actions);
        views::welcome::drop_hint(ui);
        for action in actions {
            self.apply(action, ui);
            ui.request_repaint();
        }
        self.remember(ui);
        trace::note(format_args!("frame {:.2}", start.elapsed().as_secs_f64() * 1e3));
    }
}

/// A `spark-submit` line less its credentials.
fn storable(line: &str) -> String {
    let words = shlex::split(line).unwrap_or_default();
    let hidden = crate::model::secrets::redacted_words(&words);
    if hidden == words { crate::model::secrets::redacted(line) } else { crate::cluster::Submit::line(&hidden) }
}
