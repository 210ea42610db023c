//! The `spark-submit` line, and the same through controls. The line is what is kept; a control rewrites it.

use eframe::egui::{Ui, vec2};

use super::SubmittedJob;
use crate::app::ui::controls::{self, Field};
use crate::app::ui::{Font, Tone, blocks};
use crate::cluster::{Flag, Master, Submit};

/// Answers what the line says.
pub fn show(ui: &mut Ui, job: &mut SubmittedJob, shows_all: &mut bool) -> Result<Submit, String> {
    controls::code_editor(ui, say!(submit_form_line), say!(submit_form_line_hint), &mut job.line, 1, 0..0);
    let before = Submit::parse(&job.line)?;
    let mut submit = before.clone();
    ui.horizontal_wrapped(|ui| {
        if let Some(master) =
            controls::segmented(ui, &Master::ALL.map(|master| (master, master.label())), submit.master())
        {
            submit.master_url = Some(master.url().into());
            submit.deploy_mode.take_if(|_| master == Master::Local);
        }
        let modes = [("client", say!(submit_form_client_mode)), ("cluster", say!(submit_form_cluster_mode))];
        let mode = submit.mode_name();
        if let Some(mode) = (submit.master() != Master::Local).then(|| controls::segmented(ui, &modes, mode)).flatten()
        {
            submit.deploy_mode = Some(mode.into());
        }
        controls::toggle(ui, say!(submit_form_more), shows_all);
    });
    if *shows_all {
        ui.horizontal_wrapped(|ui| fields(ui, &mut submit, &mut job.upload_to));
    }
    if submit != before {
        job.line = submit.retyped();
    }
    Submit::parse(&job.line)
}

fn fields(ui: &mut Ui, submit: &mut Submit, upload_to: &mut Option<String>) {
    let width = ((ui.max_rect().width() - 17.0) / 3.0).floor();
    let mut field = |name: &str, hint: &str, value: &str| {
        let contents = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            blocks::label(ui, name, Font::Small, Tone::Faint);
            Field { name, hint, width, font: Font::Mono }.edit(ui, value).map(|text| text.trim().to_owned())
        };
        ui.allocate_ui(vec2(width, 46.0), |ui| ui.vertical(contents).inner).inner
    };
    for (flag, hint) in Flag::ALL.into_iter().zip(["a.csv,b.conf#app.conf", "lib/*.jar", "env.zip#env"]) {
        let list = &mut submit.lists[flag as usize];
        field(flag.name(), hint, &list.join(",")).into_iter().for_each(|text| *list = Submit::list(&text));
    }
    if let Some(text) = field("fs.defaultFS", submit.file_system(), submit.default_fs.as_deref().unwrap_or_default()) {
        submit.default_fs = Some(text).filter(|text| !text.is_empty());
    }
    if let Some(text) =
        field(say!(submit_form_executors), "2", &submit.executors.map(|count| count.to_string()).unwrap_or_default())
    {
        submit.executors = text.parse().ok();
    }
    if let Some(text) = field(say!(upload_to), "s3a://bucket/exports", upload_to.as_deref().unwrap_or_default()) {
        *upload_to = Some(text).filter(|text| !text.is_empty());
    }
}
