//! Where the job's paths point on a cluster, what it ships, and the commands that put it right.

mod diagram;
mod form;

use eframe::egui::Ui;

use super::{Fetched, Scene, lesson_button, tone_of_severity};
use crate::app::ui::controls::{self, Field};
use crate::app::ui::{Font, Icon, ListRow, Tone, blocks};
use crate::cluster::Preflight;
use crate::model::secrets::redacted;
use crate::model::words;
use crate::report::Report;
use crate::rules::cluster::{self as rules, Concern};
use crate::work::Job;

#[derive(Clone, PartialEq, Eq)]
pub struct SubmittedJob {
    pub line: String,
    /// What it reads; the open paths until the user says otherwise.
    pub paths: Option<Vec<String>>,
    upload_to: Option<String>,
}

impl SubmittedJob {
    pub fn set(&mut self, line: String, paths: Vec<String>) {
        self.line = line;
        self.paths = Some(paths).filter(|paths| !paths.is_empty());
    }
}

impl Default for SubmittedJob {
    fn default() -> Self {
        Self { line: "spark-submit --master yarn --deploy-mode client job.py".into(), paths: None, upload_to: None }
    }
}

type Answer = std::sync::Arc<(Preflight, Vec<Concern>)>;

#[derive(Default)]
pub struct State {
    pub job: SubmittedJob,
    shows_all_controls: bool,
    chosen_path: usize,
    fetched: Fetched<SubmittedJob, Answer>,
    /// It stays up while the line is typed.
    answer: Option<Answer>,
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let shown = self.answer.clone();
        let headline =
            shown.as_ref().map_or(say!(cluster_view_title).into(), |answer| rules::verdict(&answer.1, &answer.0).1);
        let was_run = shown.as_ref().is_some_and(|answer| answer.0.submit.master().was_run());
        let source = if was_run { "" } else { say!(cluster_view_from_source) };
        blocks::title(ui, &headline, &words::paragraph([say!(cluster_view_only_parsed), source]), Font::Body);
        let line_before = self.job.line.clone();
        let submit = match form::show(ui, &mut self.job, &mut self.shows_all_controls) {
            Ok(submit) => submit,
            Err(why) => return blocks::alert(ui, Tone::Bad, &words::capitalised(&redacted(&why)), &[]),
        };
        if let Some(cores) = submit.cores().filter(|_| self.job.line != line_before) {
            scene.ask(crate::app::actions::Edit::Cores(cores));
        }
        let job = &self.job;
        let call = &scene.request.call;
        let paths = job.paths.clone().unwrap_or(call.paths.clone());
        let prepare = || {
            let paths = paths.clone();
            let upload_to = job.upload_to.clone().or(call.upload_to.clone());
            let base = scene.base.to_owned();
            move |_: &Report, _: &Job| {
                let preflight = Preflight::of(submit, &paths, upload_to.as_deref(), &base);
                let concerns = rules::check(&preflight);
                Answer::new((preflight, concerns))
            }
        };
        let newest = self.fetched.get(scene, job.clone(), prepare).cloned();
        if newest.as_ref().is_some_and(|newest| shown.as_ref().is_none_or(|shown| !Answer::ptr_eq(shown, newest))) {
            self.answer = newest;
            ui.request_repaint();
        }
        let Some((preflight, concerns)) = shown.as_deref() else { return };
        self.paths(ui, preflight, paths);
        for concern in concerns {
            let details: Vec<String> =
                concern.sentences.iter().take(6).cloned().chain([say!(cluster_view_fix, fix = concern.fix)]).collect();
            blocks::alert(
                ui,
                tone_of_severity(concern.severity),
                &format!("{} · {}", concern.title, concern.rule),
                &details,
            );
        }
        concerns.first().into_iter().for_each(|concern| lesson_button(ui, scene, concern.rule));
        shipped(ui, preflight);

        let correction = &preflight.correction;
        let commands = correction.commands.iter().chain([&correction.line]).cloned().collect::<Vec<_>>().join("\n");
        ui.add_space(8.0);
        let title = |ui: &mut Ui| drop(blocks::label(ui, say!(cluster_view_commands), Font::Strong, Tone::Normal));
        blocks::ends(ui, title, |ui| controls::copy_button(ui, say!(cluster_view_copy), || commands.clone()));
        blocks::code(ui, &commands, 240.0);
        correction.notes.iter().for_each(|note| blocks::remark(ui, Tone::Info, note));
    }

    fn paths(&mut self, ui: &mut Ui, preflight: &Preflight, mut paths: Vec<String>) {
        blocks::section(ui, say!(cluster_view_paths));
        let count = paths.len();
        let mut removed = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, place) in preflight.places.iter().enumerate() {
                let label = redacted(&place.typed);
                let tone = diagram::tone_of(place, place.executors);
                let row = ListRow {
                    label: &label,
                    is_name: true,
                    icon: Some((Icon::of(tone), tone)),
                    is_selected: index == self.chosen_path,
                    ..ListRow::default()
                };
                let row =
                    |ui: &mut Ui| self.chosen_path = if row.show(ui).clicked() { index } else { self.chosen_path };
                if blocks::ends(ui, row, |ui| {
                    controls::icon_button(ui, Icon::Cross, &say!(cluster_view_remove_path, label)).clicked()
                }) {
                    removed = Some(index).filter(|&index| index < count);
                }
            }
        });
        let hint = say!(cluster_view_add_path_hint);
        let added = Field { name: say!(cluster_view_add_path), hint, width: ui.available_width(), font: Font::Mono }
            .edit(ui, "");
        removed.map(|index| paths.remove(index));
        paths.extend(added.map(|path| path.trim().to_owned()));
        if paths.len() != count {
            self.chosen_path = paths.len().saturating_sub(1);
            self.job.paths = Some(paths);
        }
        if let Some(place) = preflight.places.get(self.chosen_path).or(preflight.places.last()) {
            diagram::show(ui, &preflight.submit, place);
            let target = if place.resolved.is_empty() {
                String::new()
            } else {
                say!(cluster_view_resolved, path = place.resolved)
            };
            blocks::paragraph(
                ui,
                &redacted(&words::paragraph([words::sentence(&place.how), target])),
                Font::Body,
                Tone::Faint,
            );
        }
    }
}

fn shipped(ui: &mut Ui, preflight: &Preflight) {
    const MOST: usize = 40;
    if preflight.shipped.is_empty() {
        return;
    }
    let submit = &preflight.submit;
    let [each, all] = [preflight.bytes_sent(), preflight.bytes_to_all_executors()].map(words::bytes);
    blocks::section(ui, &say!(cluster_view_shipped, each, all, executors = submit.executor_count()));
    for file in preflight.shipped.iter().take(MOST) {
        let size = file.bytes().map(|bytes| format!(" · {}", words::bytes(bytes))).unwrap_or_default();
        let tone = if file.arrives(submit) && file.clashes_with.is_none() && !file.has_unusable_alias(submit) {
            Tone::Good
        } else {
            Tone::Bad
        };
        blocks::remark(ui, tone, &redacted(&(file.journey(submit) + &size)));
        if let Some([driver, executor]) = file.code(submit) {
            let (on_driver, on_executor) = (say!(on_driver), say!(on_executor));
            blocks::code(ui, &redacted(&format!("{driver}  # {on_driver}\n{executor}  # {on_executor}")), 80.0);
        }
    }
    if let Some(more) = preflight.shipped.len().checked_sub(MOST).filter(|&more| more > 0) {
        blocks::label(ui, &say!(cluster_view_more_shipped, more), Font::Body, Tone::Faint);
    }
}
