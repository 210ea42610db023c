//! Writes what the dialog asks for, and shows what was written.

use std::path::{Path, PathBuf};

use eframe::egui::Ui;

use super::Output;
use crate::app::actions::{Action, Open};
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Tone, blocks};
use crate::app::views::Scene;
use crate::catalogue::Language;
use crate::fix::{self, CopyFormat, Refusal};
use crate::model::glob;
use crate::report::Report;
use crate::work::Job;

pub(super) struct Written {
    message: String,
    path: PathBuf,
    account: fix::Account,
    /// Its folder, and the call that reads it.
    copy: Option<(PathBuf, String)>,
}

impl Written {
    pub(super) fn show(&self, ui: &mut Ui, scene: &mut Scene) {
        let left_out = self.account.left_out.iter().map(|what| say!(account_left_out, what));
        let left_out = left_out.chain(self.account.changes.iter().map(|change| say!(fix_dialog_step, change)));
        let remarks: Vec<String> =
            self.account.doubts.iter().map(|doubt| say!(account_doubt, doubt)).chain(left_out).collect();
        if !remarks.is_empty() {
            blocks::code(ui, &remarks.join("\n"), 70.0);
        }
        blocks::alert(ui, Tone::Good, &self.message, &[]);
        let Some((folder, call)) = &self.copy else {
            if controls::button(ui, say!(fix_dialog_open), Look::Plain).clicked() {
                scene.ask(Action::OpenFile(self.path.clone()));
            }
            return;
        };
        blocks::code(ui, call, 60.0);
        ui.horizontal(|ui| {
            controls::copy_button(ui, say!(fix_dialog_copy_call), || call.clone());
            if controls::button(ui, say!(fix_dialog_check_copy), Look::Plain).clicked() {
                scene.ask(Action::Open(Open::Paths(vec![glob::escape(&folder.to_string_lossy())])));
                scene.actions.extend(crate::code::parse(call).map(|pasted| Action::Paste(pasted.into())));
            }
        });
    }
}

pub(super) fn write(
    report: &Report,
    output: Output,
    format: CopyFormat,
    letter_language: Language,
    target: &Path,
    job: &Job,
) -> Result<Written, Refusal> {
    let message = say!(fix_dialog_wrote, path = target.display());
    match output {
        Output::Script => {
            Ok(Written { path: target.into(), message, account: fix::write_script(report, target, job)?, copy: None })
        }
        Output::Page | Output::Letter => {
            fix::write_file(
                report,
                target,
                &if output == Output::Page { report.html() } else { report.letter(letter_language) },
            )?;
            Ok(Written { path: target.into(), message, account: Default::default(), copy: None })
        }
        Output::Copy => {
            let copied = fix::copy(report, target, format, job)?;
            let message = match copied.call {
                Some(_) => say!(fix_dialog_copied_with_call, rows = copied.rows),
                None => say!(fix_dialog_copied, rows = copied.rows),
            };
            Ok(Written {
                path: target.into(),
                message,
                account: copied.account,
                copy: copied.call.map(|call| (target.into(), call)),
            })
        }
    }
}
