//! The folder menu, the read call and the Spark version.

use eframe::egui::text::{LayoutJob, TextFormat, TextWrapping};
use eframe::egui::{Align, Layout, Popup, PopupCloseBehavior, Role, Sense, StrokeKind, Theme, Ui, WidgetInfo, vec2};

use super::welcome;
use crate::app::actions::{Action, Edit, Open};
use crate::app::ui::controls::{self, Look};
use crate::app::ui::theme::{CONTROL_HEIGHT, RADIUS};
use crate::app::ui::{Font, ListRow, Tone, paint, palette};
use crate::catalogue::Language;
use crate::learn::sample;
use crate::model::{Version, words};
use crate::report::{Report, Request};
use crate::source::paths;

const MENU_WIDTH: f32 = 380.0;
const VERSION_MENU_WIDTH: f32 = 520.0;

pub fn show(
    ui: &mut Ui,
    request: &Request,
    report: Option<&Report>,
    shows_options: bool,
    recent: &[String],
    language: Option<Language>,
    actions: &mut Vec<Action>,
) {
    ui.horizontal(|ui| {
        folder_menu(ui, &request.call.paths, recent, language, actions);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if controls::button(ui, say!(top_bar_fix), Look::Primary).clicked() {
                actions.push(Action::OpenFix(None));
            }
            if controls::button(ui, say!(window_learn), Look::Plain).clicked() {
                actions.push(Action::ToggleLessons);
            }
            actions.extend(version_menu(ui, request.call.version).map(|version| Edit::Version(version).into()));
            if controls::button(ui, say!(top_bar_options), if shows_options { Look::Pressed } else { Look::Plain })
                .clicked()
            {
                actions.push(Action::ToggleOptions);
            }
            let assumed = report.filter(|_| request.assumes_api || request.assumes_header);
            let shown = assumed.map_or(&request.call, |report| &report.data.call);
            let unseen = shown.besides_code();
            if call(
                ui,
                &if unseen.is_empty() { shown.to_string() } else { format!("{shown}  # {}", words::list(&unseen)) },
            ) {
                actions.push(Action::OpenCall);
            }
        });
    });
}

/// Answers the version that was picked.
fn version_menu(ui: &mut Ui, current: Version) -> Option<Version> {
    let button = controls::button(ui, &format!("Spark {}", current.number()), Look::Menu);
    let list = |ui: &mut Ui| {
        ui.set_width(VERSION_MENU_WIDTH);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut picked = None;
        for version in Version::ALL {
            let label = format!("Spark {}", version.number());
            let note = Some((version.platforms(), VERSION_MENU_WIDTH - 110.0));
            if (ListRow { label: &label, note, is_selected: version == current, ..ListRow::default() })
                .show(ui)
                .clicked()
            {
                picked = Some(version);
            }
        }
        picked
    };
    Popup::menu(&button).gap(4.0).show(list)?.inner
}

fn folder_menu(ui: &mut Ui, open: &[String], recent: &[String], language: Option<Language>, actions: &mut Vec<Action>) {
    let name = match open {
        [only] => paths::name(crate::spark::fixed_prefix(&paths::normalise(only))).to_owned(),
        _ => say!(top_bar_paths, count = open.len()),
    };
    let name = words::shortened(&name, 32);
    let button = controls::button(ui, if name.is_empty() { "/" } else { &name }, Look::Menu);
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).gap(4.0).show(|ui| {
        let asked = actions.len();
        ui.set_width(MENU_WIDTH);
        ui.spacing_mut().item_spacing.y = 2.0;
        let samples = sample::ALL.map(|(name, sample)| (say!(window_open_sample, sample), "", Open::Sample(name)));
        let (dialog, close) =
            ((say!(window_open_folder).into(), "Ctrl+O", Open::Dialog), (say!(window_close).into(), "", Open::Nothing));
        for (label, keys, open) in [dialog].into_iter().chain(samples).chain([close]) {
            if (ListRow { label: &label, note: Some((keys, 60.0)), ..ListRow::default() }).show(ui).clicked() {
                actions.push(Action::Open(open));
            }
        }
        let (label, theme) = if ui.visuals().dark_mode {
            (say!(top_bar_light), Theme::Light)
        } else {
            (say!(top_bar_dark), Theme::Dark)
        };
        if (ListRow { label, ..ListRow::default() }).show(ui).clicked() {
            actions.push(Action::Theme(theme.into()));
        }
        ui.separator();
        super::language::picker(ui, language, actions);
        ui.separator();
        welcome::path_field(ui, MENU_WIDTH, actions);
        welcome::recent_rows(ui, recent, actions);
        if actions.len() > asked {
            ui.close();
        }
    });
}

/// The call as PySpark, with its methods coloured. Answers whether the user asks to change it.
fn call(ui: &mut Ui, code: &str) -> bool {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), CONTROL_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, say!(top_bar_call, code)));
    let colours = palette(ui);
    ui.painter().rect(area, RADIUS, colours.panel, colours.border(), StrokeKind::Inside);
    let mut job = LayoutJob { wrap: TextWrapping::truncate_at_width(area.width() - 20.0), ..LayoutJob::default() };
    let mut add = |text: &str, tone| job.append(text, 0.0, TextFormat::simple(Font::Mono.id(), colours.ink(tone)));
    for part in paint::legible(ui, &words::shortened(code, 400), Font::Mono).split_inclusive('(') {
        let method = part.strip_suffix('(').and_then(|before| before.rsplit_once('.'));
        match method.filter(|(before, _)| before.ends_with(')') || ["spark.read", "sc"].contains(before)) {
            Some((before, name)) => {
                [(before, Tone::Normal), (".", Tone::Normal), (name, Tone::Info), ("(", Tone::Normal)]
                    .into_iter()
                    .for_each(|(text, tone)| add(text, tone))
            }
            None => add(part, Tone::Normal),
        }
    }
    paint::place(ui.painter(), area.shrink2(vec2(10.0, 0.0)), Align::Min, ui.painter().layout_job(job));
    paint::focus_ring(ui, &response);
    let is_pressed = ui.input_mut(|input| input.consume_key(eframe::egui::Modifiers::COMMAND, eframe::egui::Key::L));
    response.on_hover_text(say!(top_bar_call_hint)).clicked() || is_pressed
}
