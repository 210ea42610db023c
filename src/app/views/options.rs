//! The panel in which the read call is changed.

use eframe::egui::{Align, Frame, Layout, Popup, ScrollArea, Ui, vec2};

use super::Scene;
use crate::app::actions::{Action, Edit};
use crate::app::ui::controls::{self, Field, Look};
use crate::app::ui::theme::CONTROL_HEIGHT;
use crate::app::ui::{Font, Icon, ListRow, Tone, blocks};
use crate::model::{Api, ReadCall, Settings, words};
use crate::spark::options::{self, Known};

/// The options that are listed until the user asks for all.
const COMMON: usize = 10;
const VALUE_WIDTH: f32 = 104.0;
/// Its values are too long to stand beside its help.
const MODE: &str = "mode";

#[derive(Default)]
pub struct State {
    shows_all: bool,
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let request = scene.request;
        let call = if request.assumes_api || request.assumes_header { &scene.report.data.call } else { &request.call };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(12).show(ui, |ui| {
                ui.allocate_ui_with_layout(
                    vec2(ui.available_width(), CONTROL_HEIGHT),
                    Layout::left_to_right(Align::Center),
                    |ui| {
                        blocks::label(ui, say!(options_panel_api), Font::Strong, Tone::Normal);
                        api_menu(ui, call.api, scene);
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            if controls::icon_button(ui, Icon::Cross, say!(options_panel_close)).clicked() {
                                scene.ask(Action::ToggleOptions);
                            }
                        });
                    },
                );
                if !call.api.is_rdd() {
                    self.options(ui, call, scene);
                    blocks::section(ui, say!(options_panel_schema));
                    let typed =
                        optional_text(ui, say!(options_panel_schema), "id INT, name STRING", &request.call.schema);
                    scene.actions.extend(typed.map(|schema| Edit::Schema(schema).into()));
                }
                blocks::section(ui, say!(options_panel_upload_heading));
                let typed =
                    optional_text(ui, say!(upload_to), say!(options_panel_upload_hint), &request.call.upload_to);
                scene.actions.extend(typed.map(|target| Edit::UploadTo(target).into()));
                blocks::section(ui, say!(options_panel_settings));
                pairs(ui, &request.call.conf, |_| true, "spark.sql.legacy.javaCharsets=true", scene, Edit::Setting);
            });
        });
    }

    fn options(&mut self, ui: &mut Ui, call: &ReadCall, scene: &mut Scene) {
        let is_listed = |(index, known): &(usize, &Known)| {
            self.shows_all || *index < COMMON || options::value(call, known.name).is_some()
        };
        let listed: Vec<&Known> =
            options::catalogue(call).enumerate().filter(is_listed).map(|(_, known)| known).collect();
        let help_width = ui.available_width() - VALUE_WIDTH - 16.0;
        for known in &listed {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(help_width);
                    ui.spacing_mut().item_spacing.y = 2.0;
                    let is_set = options::value(call, known.name).is_some();
                    blocks::label(ui, known.name, Font::Mono, if is_set { Tone::Info } else { Tone::Normal });
                    blocks::paragraph(ui, known.help.text(), Font::Small, Tone::Faint);
                    if known.name == MODE {
                        value(ui, known, call, scene);
                    }
                    ui.add_space(2.0);
                });
                if known.name != MODE {
                    ui.with_layout(Layout::top_down(Align::Max), |ui| value(ui, known, call, scene));
                }
            });
        }
        let hidden = options::catalogue(call).count() - listed.len();
        if hidden > 0 && controls::button(ui, &say!(options_panel_show_more, hidden), Look::Plain).clicked() {
            self.shows_all = true;
        }
        blocks::section(ui, say!(options_panel_others));
        let is_other = |key: &str| !options::catalogue(call).any(|known| known.name.eq_ignore_ascii_case(key));
        pairs(ui, &call.options, is_other, say!(options_panel_pair_hint), scene, Edit::Option);
    }
}

/// A wide field in which a blank means none. Answers its new value.
fn optional_text(ui: &mut Ui, name: &str, hint: &str, value: &Option<String>) -> Option<Option<String>> {
    let field = Field { name, hint, width: ui.available_width(), font: Font::Mono };
    field.edit(ui, value.as_deref().unwrap_or_default()).map(|text| Some(text).filter(|text| !text.trim().is_empty()))
}

fn api_menu(ui: &mut Ui, current: Api, scene: &mut Scene) {
    Popup::menu(&controls::button(ui, current.name(), Look::Menu)).gap(4.0).show(|ui| {
        ui.set_width(230.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        for api in Api::ALL {
            let note = Some((if api.is_rdd() { "RDD" } else { "DataFrame" }, 70.0));
            if (ListRow { label: api.name(), note, is_selected: api == current, ..ListRow::default() })
                .show(ui)
                .clicked()
            {
                scene.ask(Edit::Api(api));
            }
        }
    });
}

fn value(ui: &mut Ui, known: &Known, call: &ReadCall, scene: &mut Scene) {
    let given = options::value(call, known.name);
    let changed = match known.default {
        "true" | "false" => {
            let is_on = given.unwrap_or(known.default).eq_ignore_ascii_case("true");
            controls::switch(ui, known.name, is_on)
                .then(|| Some((!is_on).to_string()).filter(|value| value != known.default))
        }
        _ if known.name == MODE => {
            let choices = ["PERMISSIVE", "DROPMALFORMED", "FAILFAST"].map(|mode| (mode, mode));
            let current = given.unwrap_or(known.default);
            let chosen = controls::menu(ui, &words::shortened(current, 20), &choices, Some(current));
            chosen.map(|mode| Some(mode.to_owned()).filter(|mode| mode != known.default))
        }
        hint => {
            let field = Field { name: known.name, hint, width: VALUE_WIDTH, font: Font::Mono };
            field.edit(ui, given.unwrap_or_default()).map(|text| Some(text).filter(|text| !text.is_empty()))
        }
    };
    if let Some(value) = changed {
        scene.ask(Edit::Option(known.name.into(), value));
    }
}

/// The pairs that are set, each with a way to remove it, and a field to add one.
fn pairs(
    ui: &mut Ui,
    given: &Settings,
    is_shown: impl Fn(&str) -> bool,
    hint: &str,
    scene: &mut Scene,
    edit: fn(String, Option<String>) -> Edit,
) {
    for (key, value) in given.iter().filter(|(key, _)| is_shown(key)) {
        ui.horizontal(|ui| {
            if controls::icon_button(ui, Icon::Cross, &say!(options_panel_remove, key)).clicked() {
                scene.ask(edit(key.into(), None));
            }
            blocks::label(ui, &format!("{key}={value}"), Font::Mono, Tone::Normal);
        });
    }
    let typed = Field { name: &say!(options_panel_add, hint), hint, width: ui.available_width(), font: Font::Mono }
        .edit(ui, "");
    if let Some(text) = typed.filter(|text| !text.trim().is_empty()) {
        let (key, value) = text.split_once('=').unwrap_or((&text, "true"));
        scene.ask(edit(key.trim().into(), Some(value.into())));
    }
}
