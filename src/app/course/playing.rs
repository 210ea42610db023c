//! One lesson, step by step, on its own scratch folder.

use std::collections::HashMap;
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
use crate::catalogue::Language;
use crate::cli::ViewName;
use crate::engine::{BackgroundTask, Wake};
use crate::learn::{self, Lesson, Move, Outcome, Step, Workspace};
use crate::model::words;
use crate::report::Report;

pub struct Playing {
    /// Its place among the lessons, which is the same in every language.
    number: usize,
    pub step: usize,
    pub session: Session,
    folder: TempDir,
    turn: Turn,
    slices: Slices,
}

/// In every language, as the folder may have changed by the time that the learner switches.
type Outcomes = HashMap<Language, Outcome>;

/// What has happened in the present step.
#[derive(Default)]
struct Turn {
    /// Which of the choices.
    guess: Option<usize>,
    /// What the newest outcome is worked out from.
    asked: Option<(SeenReport, Workspace, BackgroundTask<Outcomes>)>,
    /// Once the guess is made or the goal is reached. It stays, whatever the learner changes next.
    outcome: Option<Outcomes>,
    problem: Option<String>,
}

impl Playing {
    pub fn start(number: usize, wake: &Wake) -> io::Result<Self> {
        Self::at(number, 0, wake)
    }

    /// On a new folder, as if the steps before had been done with their own buttons.
    fn at(number: usize, step: usize, wake: &Wake) -> io::Result<Self> {
        let lesson = &learn::lessons()[number];
        let folder = lesson.unpack()?;
        let mut stage = Workspace::default();
        for before in &lesson.steps[..step] {
            let offered = before.offers.first().into_iter().flat_map(|(_, moves)| moves);
            before.setup.iter().chain(offered).try_for_each(|one| one.make(&folder, &mut stage))?;
        }
        let session = enter(&lesson.steps[step], stage, &folder, wake)?;
        Ok(Self { number, step, session, folder, turn: Turn::default(), slices: Slices::default() })
    }

    /// In the current language.
    pub fn lesson(&self) -> &'static Lesson {
        &learn::lessons()[self.number]
    }

    pub fn is_guessing(&self) -> bool {
        !self.lesson().steps[self.step].choices.is_empty() && self.turn.guess.is_none()
    }

    pub fn is_finished(&self) -> bool {
        self.turn.outcome.is_some() && self.step + 1 == self.lesson().steps.len()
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
        let (number, step) = (self.number, self.step);
        let stage = self.stage();
        if let Some(outcomes) = self.turn.asked.as_ref().and_then(|(.., task)| task.take()) {
            self.turn.outcome = Some(outcomes).filter(|outcomes| outcomes.values().all(|outcome| outcome.meets_goal));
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
            let outcome = move || learn::lessons()[number].steps[step].outcome(&report, &stage, &folder);
            let in_every_language =
                move || Language::all().map(|language| (language, language.speaking(&outcome))).collect::<Outcomes>();
            self.turn.asked = Some((from, asked, BackgroundTask::start(wake.clone(), move |_| in_every_language())));
        }
    }

    fn make(&mut self, moves: &[Move]) {
        let mut stage = self.stage();
        let made = moves.iter().try_for_each(|one| one.make(&self.folder, &mut stage));
        self.turn.problem = made.err().map(|error| say!(course_move_failed, error = words::system_error(&error)));
        self.session.ask(stage.request);
        self.session.cluster.job.set(stage.submit, stage.reads);
    }

    pub fn show(&mut self, ui: &mut Ui, wake: &Wake, actions: &mut Vec<Action>) {
        self.follow(wake);
        let lesson = self.lesson();
        let step = &lesson.steps[self.step];
        blocks::title(
            ui,
            &lesson.title,
            &say!(course_step, step = self.step + 1, steps = lesson.steps.len()),
            Font::Small,
        );
        blocks::prose(ui, &step.text);
        let [asked, told] = lesson.new_terms(self.step);
        terms::list(ui, &asked);
        if self.is_guessing() {
            blocks::label(ui, say!(course_your_guess), Font::Small, Tone::Faint);
            for (index, choice) in step.choices.iter().enumerate() {
                if controls::button(ui, choice, Look::Plain).clicked() {
                    self.turn.guess = Some(index);
                }
            }
        } else if step.goal.is_some() && self.turn.outcome.is_none() {
            for (label, moves) in &step.offers {
                if controls::button(ui, label, Look::Plain).clicked() {
                    self.make(moves);
                }
            }
            blocks::paragraph(ui, say!(course_own_way), Font::Small, Tone::Faint);
        }
        self.turn.problem.iter().for_each(|problem| blocks::alert(ui, Tone::Warning, problem, &[]));
        if let Some(outcomes) = &self.turn.outcome {
            explain(ui, step, self.turn.guess, &outcomes[&Language::current()]);
            terms::list(ui, &told);
            if step.shows_slices {
                self.slices.show(ui);
            }
            self.onwards(ui, wake, actions);
        }
        ui.add_space(10.0);
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            if self.step > 0 && controls::button(ui, say!(course_back), Look::Plain).clicked() {
                match Self::at(self.number, self.step - 1, wake) {
                    Ok(earlier) => *self = earlier,
                    Err(error) => {
                        self.turn.problem = Some(say!(course_back_failed, error = words::system_error(&error)))
                    }
                }
            }
            let asks = [
                (say!(course_all_lessons), Action::ToggleLessons),
                (say!(start_again), Action::Learn(lesson.name.clone())),
            ];
            actions.extend(
                asks.into_iter()
                    .filter(|(label, _)| controls::button(ui, label, Look::Plain).clicked())
                    .map(|(_, action)| action),
            );
            controls::copy_button(ui, say!(course_copy_path), || self.folder.path().display().to_string());
        });
    }

    fn onwards(&mut self, ui: &mut Ui, wake: &Wake, actions: &mut Vec<Action>) {
        let Some(next) = self.lesson().steps.get(self.step + 1) else {
            blocks::remark(ui, Tone::Good, say!(course_lesson_done));
            let following = learn::lessons().get(self.number + 1);
            let following =
                following.filter(|_| controls::button(ui, say!(course_next_lesson), Look::Primary).clicked());
            return actions.extend(following.map(|lesson| Action::Learn(lesson.name.clone())));
        };
        if controls::button(ui, say!(course_next), Look::Primary).clicked() {
            match enter(next, self.stage(), &self.folder, wake) {
                Ok(session) => (self.session, self.step, self.turn) = (session, self.step + 1, Turn::default()),
                Err(error) => self.turn.problem = Some(say!(course_next_failed, error = words::system_error(&error))),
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

fn explain(ui: &mut Ui, step: &Step, guess: Option<usize>, Outcome { choice, answer, text, .. }: &Outcome) {
    match guess {
        Some(_) if guess == *choice => blocks::alert(ui, Tone::Good, &say!(course_right, answer), &[]),
        Some(guess) => {
            let guessed = say!(course_guessed, guess = step.choices[guess]);
            blocks::alert(ui, Tone::Warning, &say!(course_answer, answer), &[guessed])
        }
        None if step.goal.is_some() => blocks::alert(ui, Tone::Good, say!(course_worked), &[]),
        None => {}
    }
    blocks::prose(ui, text);
    if let Some(belief) = &step.belief {
        blocks::falsehood(ui, belief);
    }
    if step.not_run {
        blocks::paragraph(ui, say!(known_from_source), Font::Small, Tone::Faint);
    }
}
