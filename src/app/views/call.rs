//! The dialog in which the read call is edited as code, pasted, or copied.

use eframe::egui::{Key, Modifiers, ScrollArea, Ui};

use super::Scene;
use crate::app::actions::Action;
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Font, Tone, blocks};
use crate::code::{self, Pasted, Problem};
use crate::model::words;

const HINT: &str = "spark.read.option(\"header\", True).csv(\"exports\")";

#[derive(Default)]
pub struct State {
    pub is_open: bool,
    draft: Option<(String, Result<Pasted, Problem>)>,
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        if !self.is_open {
            return self.draft = None;
        }
        let call = &scene.report.data.call;
        let is_new = self.draft.is_none();
        let (text, parsed) =
            self.draft.get_or_insert_with(|| (call.with_settings(), code::parse(&call.with_settings())));
        let is_done = blocks::dialog(ui, "call", |ui| {
            let help = say!(call_dialog_hint);
            blocks::title(ui, say!(heading_read_call), help, Font::Body);
            let is_entered = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
            let marked = parsed.as_ref().err().map_or(0..0, |problem| problem.at.clone());
            let height = (ui.content_rect().height() - 340.0).min(320.0);
            let editor = ScrollArea::vertical()
                .max_height(height)
                .show(ui, |ui| controls::code_editor(ui, say!(call_dialog_field), HINT, text, 8, marked))
                .inner;
            if is_new {
                // All of it is selected, so that pasting replaces it.
                let mut state = eframe::egui::TextEdit::load_state(ui, editor.id).unwrap_or_default();
                let ends = [0, text.chars().count()].map(eframe::egui::text::CCursor::new);
                state.cursor.set_char_range(Some(eframe::egui::text::CCursorRange::two(ends[0], ends[1])));
                state.store(ui, editor.id);
                editor.request_focus();
            }
            if editor.changed() {
                *parsed = code::parse(text);
            }
            match parsed {
                Ok(pasted) => {
                    let call = crate::model::ReadCall { version: call.version, ..pasted.call.clone() };
                    let ignored: Vec<String> =
                        crate::spark::options::ignored_in(&call).iter().take(3).map(ToString::to_string).collect();
                    blocks::alert(
                        ui,
                        if ignored.is_empty() { Tone::Good } else { Tone::Warning },
                        &understood(pasted),
                        &ignored,
                    );
                }
                Err(problem) => blocks::alert(ui, Tone::Bad, &words::capitalised(&problem.describe(text)), &[]),
            }
            let mut is_reset = false;
            let others = |ui: &mut Ui| {
                controls::copy_button(ui, say!(call_dialog_copy_code), || call.with_settings());
                controls::copy_button(ui, say!(call_dialog_copy_command), || crate::cli::command_for(scene.report));
                is_reset = controls::button(ui, say!(call_dialog_reset), Look::Plain)
                    .on_hover_text(say!(call_dialog_reset_hint))
                    .clicked();
            };
            let (is_cancelled, is_applied) = blocks::ends(ui, others, |ui| {
                let is_applied = controls::button(
                    ui,
                    say!(call_dialog_apply),
                    if parsed.is_ok() { Look::Primary } else { Look::Plain },
                )
                .clicked();
                (controls::button(ui, say!(cancel), Look::Plain).clicked(), is_applied || is_entered)
            });
            let pasted = parsed.as_ref().ok().filter(|_| is_applied).map(|pasted| Action::Paste(pasted.clone().into()));
            let action = pasted.or(is_reset.then_some(Action::Reset));
            self.is_open = !is_cancelled && action.is_none();
            scene.actions.extend(action);
        });
        self.is_open &= !is_done;
    }
}

fn understood(pasted: &Pasted) -> String {
    let call = &pasted.call;
    let counted = |count: usize, say: fn(usize) -> String| (count > 0).then(|| say(count));
    let parts = [
        counted(call.options.iter().count(), |count| say!(call_dialog_options, count)),
        counted(call.schema.iter().count(), |count| say!(call_dialog_schemas, count)),
        counted(call.conf.iter().count(), |count| say!(call_dialog_settings, count)),
    ];
    let parts = words::list(parts.into_iter().flatten());
    let format = call.api.name();
    let reads = if parts.is_empty() {
        say!(call_dialog_reads_plainly, format)
    } else {
        say!(call_dialog_reads_with, format, parts)
    };
    words::paragraph([&reads, say!(call_dialog_path_replaced)])
}
