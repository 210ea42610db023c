//! The dialog behind the Fix button: the script, the clean copy, the report as a page, and the letter.

mod writing;

use std::sync::Arc;

use eframe::egui::{Align, Layout, Ui};

use self::writing::{Written, write};
use super::path_field::Target;
use super::{Derived, Scene, overview};
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Font, Tone, blocks, paint};
use crate::catalogue::Language;
use crate::engine::BackgroundTask;
use crate::fix::{self, CopyFormat, Refusal};
use crate::model::{Field, words};
use crate::report::Reading;
use crate::rules::{Severity, spell_options};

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
    /// `None` is the window's.
    sender_language: Option<Language>,
    letter: Derived<Language, String>,
    /// The script or why there is none, and the guesses.
    preview: Derived<(), (Result<String, Refusal>, Vec<String>)>,
    work: Option<BackgroundTask<Result<Written, Refusal>>>,
    outcome: Option<Result<Written, Refusal>>,
}

impl State {
    pub fn open(&mut self, output: Option<Output>) {
        if let Some(output) = output.filter(|_| self.work.is_none()) {
            self.output = output;
            self.outcome = None;
        }
        self.is_open = true;
    }

    pub fn forget_outcome(&mut self) {
        self.outcome = None;
    }

    fn letter_language(&self) -> Language {
        self.sender_language.unwrap_or_else(Language::current)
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
                    say!(fix_dialog_title_table)
                } else {
                    say!(fix_dialog_title_sender)
                };
                blocks::label(ui, title, Font::Title, Tone::Normal);
                let outputs = [
                    (Output::Copy, say!(fix_dialog_copy)),
                    (Output::Script, say!(fix_dialog_script)),
                    (Output::Page, say!(fix_dialog_page)),
                    (Output::Letter, say!(fix_dialog_letter)),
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
            blocks::paragraph(ui, say!(folder_still_being_read), Font::Body, Tone::Faint);
            return false;
        }
        if let Some(options) = &report.mending_options {
            blocks::alert(ui, Tone::Good, &say!(fix_dialog_clean_with, options = spell_options(options)), &[]);
            overview::apply_button(ui, scene, say!(fix_dialog_apply_options), options);
        }
        if report.data.open_suggestions().next().is_some() {
            let say =
                |ui: &mut Ui| drop(blocks::label(ui, say!(fix_dialog_open_suggestions), Font::Body, Tone::Warning));
            blocks::ends(ui, say, |ui| super::shape::take_all_button(ui, scene));
        }
        let language = self.letter_language();
        let (script, guesses) = self.preview.get(report, (), || (fix::script(report), fix::guesses(report)));
        let needs_copy =
            report.findings.iter().find(|finding| finding.severity > Severity::Note && finding.rule.needs_copy());
        let code = |ui: &mut Ui, text: &str| blocks::code(ui, text, height);
        let say = |ui: &mut Ui, text: &str| drop(blocks::paragraph(ui, text, Font::Body, Tone::Faint));
        match (self.output, script) {
            (Output::Script, Ok(script)) => {
                say(ui, say!(fix_dialog_about_script));
                if let Some(finding) = needs_copy {
                    blocks::remark(ui, Tone::Warning, &say!(fix_dialog_needs_copy, finding = finding.title));
                }
                code(ui, script);
                controls::copy_button(ui, say!(fix_dialog_copy_code), || script.clone());
            }
            (Output::Script, Err(refusal)) => {
                blocks::alert(ui, Tone::Warning, &words::capitalised(&refusal.without_flags()), &[]);
                return false;
            }
            (Output::Copy, _) => {
                let rows = report.known_rows(Reading::Meant);
                let about = match self.format {
                    CopyFormat::Xlsx => say!(fix_dialog_about_workbook, rows),
                    _ => say!(fix_dialog_about_folder, rows),
                };
                say(ui, &about);
                let columns = report.columns(Reading::Meant);
                let formats = [
                    (CopyFormat::Parquet, "Parquet"),
                    (CopyFormat::Csv, "CSV"),
                    (CopyFormat::Xlsx, say!(format_workbook)),
                ];
                self.format = controls::segmented(ui, &formats, self.format).unwrap_or(self.format);
                say(ui, say!(fix_dialog_about_formats));
                let list = column_list(ui, columns);
                code(ui, &list);
            }
            (Output::Letter, _) => {
                let choices: Vec<_> = Language::all().map(|language| (language, language.name())).collect();
                let picker = |ui: &mut Ui| {
                    blocks::label(ui, say!(fix_dialog_sender_language), Font::Body, Tone::Faint);
                    controls::segmented(ui, &choices, language)
                };
                self.sender_language = ui.horizontal(picker).inner.or(self.sender_language);
                let letter = self.letter.get(report, language, || report.letter(language));
                code(ui, letter);
                controls::copy_button(ui, say!(fix_dialog_copy_letter), || letter.clone());
            }
            (Output::Page, _) => {
                say(ui, say!(fix_dialog_about_page));
                blocks::card(ui, |ui| {
                    blocks::paragraph(ui, report.headline(), Font::Title, Tone::Normal);
                    say(ui, &report.balance_line());
                    for finding in &report.findings {
                        blocks::remark(
                            ui,
                            super::tone_of_severity(finding.severity),
                            &say!(labelled, label = finding.title, text = finding.what_happened(&report.data)),
                        );
                    }
                });
            }
        }
        if matches!(self.output, Output::Script | Output::Copy) && !guesses.is_empty() && self.outcome.is_none() {
            blocks::alert(
                ui,
                Tone::Warning,
                say!(fix_dialog_guesses),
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
                    self.work.take_if(|_| controls::button(ui, say!(cancel), Look::Plain).clicked());
                    controls::progress_bar(ui, done as f32 / (total.max(1) as f32 * 1.3));
                    blocks::label(ui, say!(fix_dialog_writing), Font::Body, Tone::Faint);
                    return ui.request_repaint_after_secs(0.1);
                }
                self.is_open &= !controls::button(ui, say!(window_close), Look::Plain).clicked();
                if can_write {
                    let look = if matches!(self.outcome, Some(Ok(_))) { Look::Plain } else { Look::Primary };
                    let is_asked = controls::button(ui, say!(fix_dialog_write), look).clicked();
                    let (target, ending) = self.target();
                    if let Some(target) = target.show(ui, scene, say!(fix_dialog_target), ending, is_asked) {
                        let report = Arc::clone(scene.report);
                        let output = self.output;
                        let format = self.format;
                        let language = self.letter_language();
                        self.work = Some(BackgroundTask::start(scene.wake.clone(), move |job| {
                            write(&report, output, format, language, &target, job)
                        }));
                        self.outcome = None;
                    }
                }
            });
        });
    }
}

/// Each column's type, and then its name. The padding is measured, as Chinese fills no whole number of places.
fn column_list(ui: &Ui, columns: &[Field]) -> String {
    const MOST_PLACES: usize = 32;
    let width = |text: &str| paint::width_of(ui.painter(), text, Font::Mono);
    let place = width(&"0".repeat(MOST_PLACES)) / MOST_PLACES as f32;
    let places = |kind: &str| (width(kind) / place).round() as usize;
    let kinds: Vec<String> = columns.iter().map(|column| column.kind.with_plain_word()).collect();
    let widest = kinds.iter().map(|kind| places(kind)).max().unwrap_or(0).min(MOST_PLACES);
    let line = |(column, kind): (&Field, String)| {
        let padding = " ".repeat(widest.saturating_sub(places(&kind)));
        format!("{kind}{padding}  {}", words::visible(&column.name))
    };
    columns.iter().zip(kinds).map(line).collect::<Vec<_>>().join("\n")
}
