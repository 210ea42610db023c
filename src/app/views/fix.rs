//! The dialog behind the Fix button: the script, the clean copy, the report as a page, and the letter.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{Align, Layout, Ui};

use super::path_field::Target;
use super::{Derived, Scene, overview};
use crate::app::actions::{Action, Open};
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Font, Tone, blocks};
use crate::engine::BackgroundTask;
use crate::fix::{self, CopyFormat, Refusal};
use crate::model::{glob, words};
use crate::report::{Reading, Report};
use crate::rules::{Severity, spell_options};
use crate::work::Job;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Output {
    #[default]
    Copy,
    Script,
    Page,
    Letter,
}

#[derive(Default)]
pub struct State {
    is_open: bool,
    output: Output,
    format: CopyFormat,
    /// By output.
    targets: [Target; 4],
    workbook_target: Target,
    letter: Derived<(), String>,
    /// The script or why there is none, and the guesses.
    preview: Derived<(), (Result<String, Refusal>, Vec<String>)>,
    work: Option<BackgroundTask<Result<Written, Refusal>>>,
    outcome: Option<Result<Written, Refusal>>,
}

struct Written {
    message: String,
    path: PathBuf,
    account: fix::Account,
    /// Its folder, and the call that reads it.
    copy: Option<(PathBuf, String)>,
}

impl State {
    pub fn open(&mut self, output: Option<Output>) {
        if let Some(output) = output.filter(|_| self.work.is_none()) {
            self.output = output;
            self.outcome = None;
        }
        self.is_open = true;
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        if !self.is_open {
            return;
        }
        if let Some(outcome) = BackgroundTask::finish(&mut self.work) {
            self.outcome = Some(outcome);
            self.target().0.renew(scene.wake);
        }
        let room = ui.content_rect().size();
        let is_dismissed = blocks::dialog(ui, "fix", |ui| {
            ui.horizontal(|ui| {
                let title = if matches!(self.output, Output::Script | Output::Copy) {
                    "Get the table as meant"
                } else {
                    "Tell the sender"
                };
                blocks::label(ui, title, Font::Title, Tone::Normal);
                let outputs = [
                    (Output::Copy, "Clean copy"),
                    (Output::Script, "Script"),
                    (Output::Page, "Report page"),
                    (Output::Letter, "Letter"),
                ];
                let chosen = ui
                    .with_layout(Layout::right_to_left(Align::Center), |ui| {
                        controls::segmented(ui, &outputs, self.output)
                    })
                    .inner;
                if let Some(output) = chosen.filter(|_| self.work.is_none()) {
                    self.output = output;
                    self.outcome = None;
                }
            });
            // One height for all outputs, so that the buttons stay where they are.
            let height = (room.y - 200.0).clamp(300.0, 560.0);
            let area =
                eframe::egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
            let contents = |ui: &mut Ui| {
                match &self.outcome {
                    Some(Ok(written)) => written.show(ui, scene),
                    Some(Err(refusal)) => {
                        blocks::alert(ui, Tone::Bad, &words::capitalised(&refusal.without_flags()), &[])
                    }
                    None => {}
                }
                self.contents(ui, scene, height - 190.0)
            };
            let can_write = area.show(ui, contents).inner;
            self.footer(ui, scene, can_write);
        });
        self.is_open &= !(is_dismissed && self.work.is_none());
    }

    /// Where the chosen output goes, and how the name that is offered for it ends.
    fn target(&mut self) -> (&mut Target, &'static str) {
        if (self.output, self.format) == (Output::Copy, CopyFormat::Xlsx) {
            return (&mut self.workbook_target, ".xlsx");
        }
        let ending = ["_clean", "_read.py", "_report.html", "_letter.txt"][self.output as usize];
        (&mut self.targets[self.output as usize], ending)
    }

    /// Answers whether there is something to write.
    fn contents(&mut self, ui: &mut Ui, scene: &mut Scene, height: f32) -> bool {
        let report = scene.report;
        if !report.is_complete {
            blocks::paragraph(ui, "The folder is still being read.", Font::Body, Tone::Faint);
            return false;
        }
        if let Some(options) = &report.mending_options {
            blocks::alert(ui, Tone::Good, &format!("The read is clean with {}", spell_options(options)), &[]);
            overview::apply_button(ui, scene, "Apply these options", options);
        }
        if report.data.open_suggestions().next().is_some() {
            let say = |ui: &mut Ui| {
                drop(blocks::label(ui, "Some suggestions in the Shape view are not taken.", Font::Body, Tone::Warning))
            };
            blocks::ends(ui, say, |ui| super::shape::take_all_button(ui, scene));
        }
        let (script, guesses) = self.preview.get(report, (), || (fix::script(report), fix::guesses(report)));
        let needs_copy =
            report.findings.iter().find(|finding| finding.severity > Severity::Note && finding.rule.needs_copy());
        let code = |ui: &mut Ui, text: &str| blocks::code(ui, text, height);
        let say = |ui: &mut Ui, text: &str| drop(blocks::paragraph(ui, text, Font::Body, Tone::Faint));
        match (self.output, script) {
            (Output::Script, Ok(script)) => {
                say(ui, "A PySpark module that reads the originals on the executors, so it serves data of any size.");
                if let Some(finding) = needs_copy {
                    blocks::remark(
                        ui,
                        Tone::Warning,
                        &format!("{}, and only the clean copy corrects that.", finding.title),
                    );
                }
                code(ui, script);
                controls::copy_button(ui, "Copy the code", || script.clone());
            }
            (Output::Script, Err(refusal)) => {
                blocks::alert(ui, Tone::Warning, &words::capitalised(&refusal.without_flags()), &[]);
                return false;
            }
            (Output::Copy, _) => {
                let place = if self.format == CopyFormat::Xlsx { "workbook" } else { "folder" };
                let rows = words::count(report.known_rows(Reading::Meant), "row");
                say(
                    ui,
                    &format!(
                        "{rows} in a new {place}, with these columns. The copy is read back and compared before it gets its name."
                    ),
                );
                let columns = report.columns(Reading::Meant);
                let formats =
                    [(CopyFormat::Parquet, "Parquet"), (CopyFormat::Csv, "CSV"), (CopyFormat::Xlsx, "Workbook")];
                self.format = controls::segmented(ui, &formats, self.format).unwrap_or(self.format);
                say(ui, "Parquet is best for Spark, and a workbook for a colleague.");
                let kinds: Vec<String> = columns.iter().map(|column| column.kind.with_plain_word()).collect();
                let width = kinds.iter().map(|kind| kind.chars().count()).max().unwrap_or(0).min(32);
                let lines = columns
                    .iter()
                    .zip(kinds)
                    .map(|(own, kind)| format!("{kind:width$}  {}", words::visible(&own.name)));
                code(ui, &lines.collect::<Vec<_>>().join("\n"));
            }
            (Output::Letter, _) => {
                let letter = self.letter.get(report, (), || report.letter());
                code(ui, letter);
                controls::copy_button(ui, "Copy the letter", || letter.clone());
            }
            (Output::Page, _) => {
                say(
                    ui,
                    "The verdict and all findings on one page, to send to whoever made the export. It quotes a few rows.",
                );
                blocks::card(ui, |ui| {
                    blocks::paragraph(ui, report.headline(), Font::Title, Tone::Normal);
                    say(ui, &report.balance_line());
                    for finding in &report.findings {
                        blocks::remark(
                            ui,
                            super::tone_of_severity(finding.severity),
                            &format!("{}: {}", finding.title, finding.what_happened(&report.data)),
                        );
                    }
                });
            }
        }
        if matches!(self.output, Output::Script | Output::Copy) && !guesses.is_empty() && self.outcome.is_none() {
            blocks::alert(
                ui,
                Tone::Warning,
                "This depends on guesses",
                &guesses.iter().map(|guess| words::capitalised(guess)).collect::<Vec<_>>(),
            );
        }
        true
    }

    fn footer(&mut self, ui: &mut Ui, scene: &mut Scene, can_write: bool) {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some(done) = self.work.as_ref().map(BackgroundTask::done) {
                    let total: u64 = scene
                        .report
                        .data
                        .meant
                        .files
                        .iter()
                        .map(|file| scene.report.data.items[file.item].input.entry.size)
                        .sum();
                    self.work.take_if(|_| controls::button(ui, "Cancel", Look::Plain).clicked());
                    controls::progress_bar(ui, done as f32 / (total.max(1) as f32 * 1.3));
                    blocks::label(ui, "Writing and checking", Font::Body, Tone::Faint);
                    return ui.request_repaint_after_secs(0.1);
                }
                self.is_open &= !controls::button(ui, "Close", Look::Plain).clicked();
                if can_write {
                    let look = if matches!(self.outcome, Some(Ok(_))) { Look::Plain } else { Look::Primary };
                    let is_asked = controls::button(ui, "Write", look).clicked();
                    let (target, ending) = self.target();
                    if let Some(target) = target.show(ui, scene, "Where to write", ending, is_asked) {
                        let report = Arc::clone(scene.report);
                        let output = self.output;
                        let format = self.format;
                        self.work = Some(BackgroundTask::start(scene.wake.clone(), move |job| {
                            write(&report, output, format, &target, job)
                        }));
                        self.outcome = None;
                    }
                }
            });
        });
    }
}

impl Written {
    fn show(&self, ui: &mut Ui, scene: &mut Scene) {
        let left_out = self.account.left_out.iter().map(|what| format!("Left out: {what}"));
        let left_out = left_out.chain(self.account.changes.iter().map(|change| format!("Step: {change}")));
        let remarks: Vec<String> =
            self.account.doubts.iter().map(|doubt| format!("Doubt: {doubt}")).chain(left_out).collect();
        if !remarks.is_empty() {
            blocks::code(ui, &remarks.join("\n"), 70.0);
        }
        blocks::alert(ui, Tone::Good, &self.message, &[]);
        let Some((folder, call)) = &self.copy else {
            if controls::button(ui, "Open it", Look::Plain).clicked() {
                scene.ask(Action::OpenFile(self.path.clone()));
            }
            return;
        };
        blocks::code(ui, call, 60.0);
        ui.horizontal(|ui| {
            controls::copy_button(ui, "Copy this call", || call.clone());
            if controls::button(ui, "Check the copy", Look::Plain).clicked() {
                scene.ask(Action::Open(Open::Paths(vec![glob::escape(&folder.to_string_lossy())])));
                scene.actions.extend(crate::code::parse(call).map(|pasted| Action::Paste(pasted.into())));
            }
        });
    }
}

fn write(
    report: &Report,
    output: Output,
    format: CopyFormat,
    target: &std::path::Path,
    job: &Job,
) -> Result<Written, Refusal> {
    let message = format!("Wrote {}", target.display());
    match output {
        Output::Script => {
            Ok(Written { path: target.into(), message, account: fix::write_script(report, target, job)?, copy: None })
        }
        Output::Page | Output::Letter => {
            fix::write_file(report, target, &if output == Output::Page { report.html() } else { report.letter() })?;
            Ok(Written { path: target.into(), message, account: Default::default(), copy: None })
        }
        Output::Copy => {
            let copied = fix::copy(report, target, format, job)?;
            let message = format!("Wrote and checked {}", words::count(copied.rows, "row"));
            let message = if copied.call.is_some() { message + ". This call reads them:" } else { message };
            Ok(Written {
                path: target.into(),
                message,
                account: copied.account,
                copy: copied.call.map(|call| (target.into(), call)),
            })
        }
    }
}
