//! One lesson, step by step, on its own scratch folder.

use std::io;
use std::sync::Arc;

use clap::ValueEnum;
use eframe::egui::Ui;
use tempfile::TempDir;

use super::slices::Slices;
use crate::app::actions::Action;
use crate::app::session::Session;
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Font, Tone, blocks};
use crate::app::views::{SeenReport, terms};
use crate::cli::ViewName;
use crate::engine::{BackgroundTask, Wake};
use crate::learn::{self, Lesson, Move, Outcome, Step, Workspace};
use crate::report::Report;

pub struct Playing {
    pub lesson: &'static Lesson,
    pub step: usize,
    pub session: Session,
    folder: TempDir,
    turn: Turn,
    slices: Slices,
}

/// What has happened in the present step.
#[derive(Default)]
struct Turn {
    guess: Option<&'static str>,
    terms: Option<[Vec<&'static learn::Term>; 2]>,
    /// What the newest outcome is worked out from.
    asked: Option<(SeenReport, Workspace, BackgroundTask<Outcome>)>,
    /// Once the guess is made or the goal is reached. It stays, whatever the learner changes next.
    outcome: Option<Outcome>,
    problem: Option<String>,
}

impl Playing {
    pub fn start(lesson: &'static Lesson, wake: &Wake) -> io::Result<Self> {
        Self::at(lesson, 0, wake)
    }

    /// On a new folder, as if the steps before had been done with their own buttons.
    fn at(lesson: &'static Lesson, step: usize, wake: &Wake) -> io::Result<Self> {
        let folder = lesson.unpack()?;
        let mut stage = Workspace::default();
        for before in &lesson.steps[..step] {
            let offered = before.offers.first().into_iter().flat_map(|(_, moves)| moves);
            before.setup.iter().chain(offered).try_for_each(|one| one.make(&folder, &mut stage))?;
        }
        let session = enter(&lesson.steps[step], stage, &folder, wake)?;
        Ok(Self { lesson, step, session, folder, turn: Turn::default(), slices: Slices::default() })
    }

    pub fn is_guessing(&self) -> bool {
        !self.lesson.steps[self.step].choices.is_empty() && self.turn.guess.is_none()
    }

    pub fn is_finished(&self) -> bool {
        self.turn.outcome.is_some() && self.step + 1 == self.lesson.steps.len()
    }

    fn stage(&self) -> Workspace {
        let job = &self.session.cluster.job;
        Workspace {
            request: self.session.request.clone(),
            submit: job.line.clone(),
            reads: job.paths.clone().unwrap_or_default(),
        }
    }

    /// Notices what the learner has done, by whatever means.
    fn follow(&mut self, wake: &Wake) {
        let step = &self.lesson.steps[self.step];
        let stage = self.stage();
        if let Some(outcome) = self.turn.asked.as_ref().and_then(|(.., task)| task.take()) {
            self.turn.outcome =
                Some(outcome).filter(|outcome| step.goal.as_ref().is_none_or(|goal| *goal == outcome.answer));
        }
        let report = self.session.report().filter(|report| report.is_complete && report.request == stage.request);
        let is_new = |report: &&Arc<Report>| {
            self.turn.asked.as_ref().is_none_or(|(known, asked, _)| !known.is(report) || *asked != stage)
        };
        if let Some(report) =
            report.filter(is_new).filter(|_| self.turn.outcome.is_none() && !self.is_guessing()).cloned()
        {
            let from = SeenReport::of(&report);
            let asked = stage.clone();
            let folder = self.folder.path().to_owned();
            self.turn.asked = Some((
                from,
                asked,
                BackgroundTask::start(wake.clone(), move |_| step.outcome(&report, &stage, &folder)),
            ));
        }
    }

    fn make(&mut self, moves: &[Move]) {
        let mut stage = self.stage();
        let made = moves.iter().try_for_each(|one| one.make(&self.folder, &mut stage));
        self.turn.problem = made.err().map(|error| format!("That cannot be done to the folder as it is now: {error}"));
        self.session.ask(stage.request);
        self.session.cluster.job.set(stage.submit, stage.reads);
    }

    pub fn show(&mut self, ui: &mut Ui, wake: &Wake, actions: &mut Vec<Action>) {
        self.follow(wake);
        let lesson = self.lesson;
        let step = &self.lesson.steps[self.step];
        blocks::title(ui, &lesson.title, &format!("Step {} of {}", self.step + 1, lesson.steps.len()), Font::Small);
        blocks::prose(ui, &step.text);
        let [asked, told] = self.turn.terms.get_or_insert_with(|| lesson.new_terms(self.step)).clone();
        terms::list(ui, &asked);
        if self.is_guessing() {
            blocks::label(ui, "Your guess", Font::Small, Tone::Faint);
            for choice in &step.choices {
                if controls::button(ui, choice, Look::Plain).clicked() {
                    self.turn.guess = Some(choice);
                }
            }
        } else if step.goal.is_some() && self.turn.outcome.is_none() {
            for (label, moves) in &step.offers {
                if controls::button(ui, label, Look::Plain).clicked() {
                    self.make(moves);
                }
            }
            blocks::paragraph(
                ui,
                "Or do it your own way. The lesson notices when it is right.",
                Font::Small,
                Tone::Faint,
            );
        }
        self.turn.problem.iter().for_each(|problem| blocks::alert(ui, Tone::Warning, problem, &[]));
        if let Some(outcome) = &self.turn.outcome {
            explain(ui, step, self.turn.guess, outcome);
            terms::list(ui, &told);
            if step.shows_slices {
                self.slices.show(ui);
            }
            self.onwards(ui, wake, actions);
        }
        ui.add_space(10.0);
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            if self.step > 0 && controls::button(ui, "Back", Look::Plain).clicked() {
                match Self::at(lesson, self.step - 1, wake) {
                    Ok(earlier) => *self = earlier,
                    Err(error) => self.turn.problem = Some(format!("The lesson's folder cannot be made anew: {error}")),
                }
            }
            let asks = [("All lessons", Action::ToggleLessons), ("Start again", Action::Learn(lesson.name.clone()))];
            actions.extend(
                asks.into_iter()
                    .filter(|(label, _)| controls::button(ui, label, Look::Plain).clicked())
                    .map(|(_, action)| action),
            );
            controls::copy_button(ui, "Copy the folder's path", || self.folder.path().display().to_string());
        });
    }

    fn onwards(&mut self, ui: &mut Ui, wake: &Wake, actions: &mut Vec<Action>) {
        let Some(next) = self.lesson.steps.get(self.step + 1) else {
            blocks::remark(ui, Tone::Good, "Lesson done");
            let following = learn::lessons().iter().skip_while(|other| other.name != self.lesson.name).nth(1);
            let following = following.filter(|_| controls::button(ui, "Next lesson", Look::Primary).clicked());
            return actions.extend(following.map(|lesson| Action::Learn(lesson.name.clone())));
        };
        if controls::button(ui, "Next", Look::Primary).clicked() {
            match enter(next, self.stage(), &self.folder, wake) {
                Ok(session) => (self.session, self.step, self.turn) = (session, self.step + 1, Turn::default()),
                Err(error) => {
                    self.turn.problem =
                        Some(format!("The next step needs the lesson's own files, so start again: {error}"))
                }
            }
        }
    }
}

/// Each step has a session of its own, so that no report of the last one can answer it.
fn enter(step: &Step, mut stage: Workspace, folder: &TempDir, wake: &Wake) -> io::Result<Session> {
    step.setup.iter().try_for_each(|one| one.make(folder, &mut stage))?;
    let view = ViewName::from_str(&step.view, true).map_err(io::Error::other)?;
    let mut session = Session::start(folder.path().into(), stage.request, view, None, wake.clone());
    if !stage.submit.is_empty() {
        session.cluster.job.set(stage.submit, stage.reads);
    }
    Ok(session)
}

fn explain(ui: &mut Ui, step: &Step, guess: Option<&str>, Outcome { answer, text }: &Outcome) {
    match guess {
        Some(guess) if guess == answer => blocks::alert(ui, Tone::Good, &format!("Right: {answer}"), &[]),
        Some(guess) => {
            blocks::alert(ui, Tone::Warning, &format!("The answer: {answer}"), &[format!("You guessed: {guess}")])
        }
        None if step.goal.is_some() => blocks::alert(ui, Tone::Good, "That worked", &[]),
        None => {}
    }
    blocks::prose(ui, text);
    if let Some(belief) = &step.belief {
        blocks::falsehood(ui, belief);
    }
    if step.not_run {
        blocks::paragraph(ui, &format!("This is {}.", crate::cluster::FROM_SOURCE), Font::Small, Tone::Faint);
    }
}
