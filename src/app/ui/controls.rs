//! Buttons, switches and fields.

use std::ops::RangeInclusive;

use eframe::egui::{
    Align, Align2, Key, Margin, Rect, Response, Role, Sense, Stroke, StrokeKind, TextEdit, Ui, WidgetInfo, lerp, pos2,
    vec2,
};

use super::theme::{CONTROL_HEIGHT, RADIUS};
use super::{Font, Icon, Tone, paint, palette};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Plain,
    Primary,
    /// Its panel is open.
    Pressed,
    /// It opens a menu.
    Menu,
}

/// A label is cut only where a whole line is too short for it.
fn room(ui: &Ui) -> f32 {
    const LEAST: f32 = 240.0;
    ui.max_rect().width().max(LEAST)
}

pub fn button(ui: &mut Ui, label: &str, look: Look) -> Response {
    let (font, arrow) = if look == Look::Menu { (Font::Strong, Icon::SIZE) } else { (Font::Body, 0.0) };
    let width = (paint::width_of(ui.painter(), label, font) + arrow + 22.0).min(room(ui));
    let (area, response) = ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT), Sense::click());
    response.widget_info(|| match look {
        Look::Pressed => WidgetInfo::selected(Role::Button, true, true, label),
        _ => WidgetInfo::labeled(Role::Button, true, label),
    });
    let painter = ui.painter();
    let colours = palette(ui);
    let (fill, ink, border) = match look {
        Look::Primary => (
            colours.accent.gamma_multiply(if response.hovered() { 0.88 } else { 1.0 }),
            colours.on_accent,
            Stroke::NONE,
        ),
        Look::Pressed => (colours.selection, colours.text, colours.border()),
        _ => (if response.hovered() { colours.hover } else { colours.page }, colours.text, colours.border()),
    };
    painter.rect(area, RADIUS, fill, border, StrokeKind::Inside);
    paint::text(
        painter,
        area.with_max_x(area.right() - arrow).shrink2(vec2(10.0, 0.0)),
        Align::Center,
        label,
        font,
        ink,
    );
    if look == Look::Menu {
        Icon::Open.paint(painter, area.right_center() - vec2(14.0, 0.0), colours.faint);
    }
    paint::focus_ring(ui, &response);
    response
}

/// A button that is only an icon. `name` is its tooltip and what a screen reader says.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let (area, response) = ui.allocate_exact_size(vec2(22.0, 22.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    if response.hovered() {
        ui.painter().rect_filled(area, 4, palette(ui).hover);
    }
    icon.paint(ui.painter(), area.center(), palette(ui).faint);
    paint::focus_ring(ui, &response);
    response.on_hover_text(name)
}

/// A row of choices in one frame. Answers the one that was newly chosen.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, choices: &[(T, &str)], current: T) -> Option<T> {
    let widths: Vec<f32> =
        choices.iter().map(|(_, label)| paint::width_of(ui.painter(), label, Font::Strong) + 20.0).collect();
    let (area, whole) = ui.allocate_exact_size(vec2(widths.iter().sum::<f32>() + 4.0, CONTROL_HEIGHT), Sense::hover());
    let colours = palette(ui);
    ui.painter().rect(area, RADIUS, colours.panel, colours.border(), StrokeKind::Inside);
    let mut left = area.left() + 2.0;
    let mut chosen = None;
    for (index, (&(value, label), width)) in choices.iter().zip(widths).enumerate() {
        let part = Rect::from_x_y_ranges(left..=left + width, area.shrink(2.0).y_range());
        let response = ui.interact(part, whole.id.with(index), Sense::click());
        let is_current = value == current;
        response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_current, label));
        if is_current {
            ui.painter().rect(part, 4, colours.page, colours.border(), StrokeKind::Inside);
        }
        let ink = if is_current || response.hovered() { colours.text } else { colours.faint };
        paint::text(ui.painter(), part, Align::Center, label, if is_current { Font::Strong } else { Font::Body }, ink);
        paint::focus_ring(ui, &response);
        chosen = chosen.or((response.clicked() && !is_current).then_some(value));
        left += width;
    }
    chosen
}

/// One tab of a bar, underlined when it is the current one.
pub fn tab(ui: &mut Ui, label: &str, is_current: bool) -> Response {
    let size = vec2(paint::width_of(ui.painter(), label, Font::Strong) + 14.0, ui.available_height());
    let (area, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_current, label));
    let colours = palette(ui);
    let ink = if is_current || response.hovered() { colours.text } else { colours.faint };
    let taken =
        paint::text(ui.painter(), area, Align::Center, label, if is_current { Font::Strong } else { Font::Body }, ink);
    if is_current {
        ui.painter().hline(taken.x_range(), area.bottom() - 1.0, Stroke::new(2.0, colours.accent));
    }
    paint::focus_ring(ui, &response);
    response
}

/// Answers whether it was flipped.
pub fn switch(ui: &mut Ui, name: &str, is_on: bool) -> bool {
    let (area, response) = ui.allocate_exact_size(vec2(32.0, 18.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Switch, true, is_on, name));
    let colours = palette(ui);
    let travel = ui.animate_bool_responsive(response.id, is_on);
    ui.painter().rect_filled(area, 9, if is_on { colours.accent } else { colours.faint.gamma_multiply(0.55) });
    let knob = pos2(lerp(area.left() + 9.0..=area.right() - 9.0, travel), area.center().y);
    ui.painter().circle_filled(knob, 7.0, colours.on_accent);
    paint::focus_ring(ui, &response);
    response.clicked()
}

pub struct Field<'a> {
    /// What a screen reader says.
    pub name: &'a str,
    pub hint: &'a str,
    pub width: f32,
    pub font: Font,
}

impl Field<'_> {
    pub fn show(self, ui: &mut Ui, text: &mut String) -> Response {
        let edit = TextEdit::singleline(text).id_salt(self.name).hint_text(self.hint).font(self.font.id());
        let edit = edit.margin(Margin::symmetric(8, 5)).align(Align2::LEFT_CENTER).desired_width(self.width);
        let response = ui.add(edit.min_size(vec2(self.width, CONTROL_HEIGHT)));
        ui.accesskit_node_builder(response.id, |node| node.set_label(self.name));
        response
    }

    /// A field that shows `value` until it is typed in. Answers the new text on Enter, or when the field is left.
    pub fn edit(self, ui: &mut Ui, value: &str) -> Option<String> {
        let draft = ui.make_persistent_id((self.name, "draft"));
        let mut text = ui.data_mut(|data| data.remove_temp::<String>(draft)).unwrap_or_else(|| value.into());
        let response = self.show(ui, &mut text);
        if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(draft, text.clone()));
        }
        (response.lost_focus() && text != value && !ui.input(|input| input.key_pressed(Key::Escape))).then_some(text)
    }
}

/// A slider over whole steps. Answers the step that it was moved to.
pub fn slider(ui: &mut Ui, name: &str, step: f32, steps: RangeInclusive<f32>) -> Option<f32> {
    let (area, response) = ui.allocate_exact_size(vec2(120.0, CONTROL_HEIGHT), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, step.into(), name));
    let rail = area.shrink2(vec2(7.0, 12.5));
    let colours = palette(ui);
    let knob = pos2(eframe::egui::remap_clamp(step, steps.clone(), rail.x_range()), rail.center().y);
    ui.painter().rect_filled(rail, 2, colours.line);
    ui.painter().rect_filled(rail.with_max_x(knob.x), 2, colours.accent);
    ui.painter().circle(
        knob,
        if response.hovered() || response.dragged() { 7.0 } else { 6.0 },
        colours.page,
        Stroke::new(2.0, colours.accent),
    );
    paint::focus_ring(ui, &response);
    let mut moved =
        response.interact_pointer_pos().map(|pointer| eframe::egui::remap(pointer.x, rail.x_range(), steps.clone()));
    if response.has_focus() {
        let filter = eframe::egui::EventFilter { horizontal_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let presses =
            ui.input(|input| input.num_presses(Key::ArrowRight) as f32 - input.num_presses(Key::ArrowLeft) as f32);
        moved = moved.or((presses != 0.0).then_some(step + presses));
    }
    moved.map(|moved| moved.round().clamp(*steps.start(), *steps.end())).filter(|moved| *moved != step)
}

pub fn progress_bar(ui: &mut Ui, share: f32) {
    let (area, response) = ui.allocate_exact_size(vec2(120.0, 4.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::ProgressIndicator, true, say!(control_progress)));
    ui.painter().rect_filled(area, 2, palette(ui).line);
    ui.painter().rect_filled(area.with_max_x(lerp(area.x_range(), share.clamp(0.0, 1.0))), 2, palette(ui).accent);
}

/// A button that copies what `text` answers, and then says so.
pub fn copy_button(ui: &mut Ui, label: &str, text: impl FnOnce() -> String) {
    let response = button(ui, label, Look::Plain);
    let now = ui.input(|input| input.time);
    if response.clicked() {
        ui.copy_text(text());
        ui.data_mut(|data| data.insert_temp(response.id, now));
    }
    if ui.data(|data| data.get_temp::<f64>(response.id)).is_some_and(|copied| now < copied + 1.2) {
        ui.painter().rect_filled(response.rect.shrink(1.0), RADIUS, palette(ui).tint(Tone::Good));
        paint::text(
            ui.painter(),
            response.rect,
            Align::Center,
            say!(control_copied),
            Font::Body,
            palette(ui).ink(Tone::Good),
        );
        ui.request_repaint_after_secs(0.3);
    }
}

/// A button that stays down while `is_on`. Answers whether it was pressed.
pub fn toggle(ui: &mut Ui, label: &str, is_on: &mut bool) -> bool {
    let is_pressed = button(ui, label, if *is_on { Look::Pressed } else { Look::Plain }).clicked();
    *is_on ^= is_pressed;
    is_pressed
}

/// A button that opens a list of choices. Answers the one that was clicked.
pub fn menu<T: Copy + PartialEq>(ui: &mut Ui, label: &str, choices: &[(T, &str)], current: Option<T>) -> Option<T> {
    menu_of(ui, label, choices, current, false)
}

/// The same for paths, which keep their ends where they are too long.
pub fn menu_of_paths<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    choices: &[(T, &str)],
    current: Option<T>,
) -> Option<T> {
    menu_of(ui, label, choices, current, true)
}

fn menu_of<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    choices: &[(T, &str)],
    current: Option<T>,
    is_name: bool,
) -> Option<T> {
    let list = |ui: &mut Ui| {
        let widest =
            choices.iter().map(|(_, label)| paint::width_of(ui.painter(), label, Font::Body)).fold(0.0, f32::max);
        ui.set_width((widest + 32.0).clamp(200.0, 640.0));
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut row = |&&(value, label): &&(T, &str)| {
            super::ListRow { label, is_name, is_selected: current == Some(value), ..Default::default() }
                .show(ui)
                .clicked()
        };
        choices.iter().filter(|choice| row(choice)).fold(None, |_, (value, _)| Some(*value))
    };
    let list = |ui: &mut Ui| eframe::egui::ScrollArea::vertical().max_height(360.0).show(ui, list).inner;
    eframe::egui::Popup::menu(&button(ui, label, Look::Menu)).gap(4.0).show(list)?.inner
}

/// Several lines of code, with the bytes in `marked` pointed out.
pub fn code_editor(
    ui: &mut Ui,
    name: &str,
    hint: &str,
    text: &mut String,
    rows: usize,
    marked: std::ops::Range<usize>,
) -> Response {
    use eframe::egui::text::{LayoutJob, TextFormat};
    let colours = palette(ui);
    let mut layouter = |ui: &Ui, text: &dyn eframe::egui::TextBuffer, width: f32| {
        let text = text.as_str();
        let plain = TextFormat::simple(Font::Mono.id(), colours.text);
        let mut job = LayoutJob::default();
        let underline = Stroke::new(1.5, colours.ink(Tone::Bad));
        let wrong = TextFormat { background: colours.tint(Tone::Bad), underline, ..plain.clone() };
        // The mark can lag one keystroke behind the text.
        let marked = if text.get(marked.clone()).is_some() { marked.clone() } else { 0..0 };
        for (part, format) in
            [(&text[..marked.start], &plain), (&text[marked.clone()], &wrong), (&text[marked.end..], &plain)]
        {
            job.append(part, 0.0, format.clone());
        }
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    let edit = TextEdit::multiline(text).id_salt(name).hint_text(hint).font(Font::Mono.id()).layouter(&mut layouter);
    let response = ui.add(edit.margin(Margin::same(8)).desired_width(f32::INFINITY).desired_rows(rows));
    ui.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// Opens at the pointer when it is `asked` for.
pub fn context_menu(owner: &Response, is_asked: bool, contents: impl FnOnce(&mut Ui)) {
    let command = is_asked.then_some(eframe::egui::SetOpenCommand::Bool(true));
    let place = owner.id.with("menu");
    if is_asked {
        let clicked =
            owner.ctx.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.secondary_clicked()));
        owner.ctx.data_mut(|data| data.insert_temp(place, clicked.unwrap_or(owner.rect.center_top())));
    }
    let Some(position) = owner.ctx.data(|data| data.get_temp(place)) else { return };
    eframe::egui::Popup::menu(owner).open_memory(command).at_position(position).show(|ui| {
        ui.set_width(250.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        contents(ui);
        if ui.should_close() {
            owner.request_focus();
        }
    });
}

/// One line of a menu. Answers whether it was chosen.
pub fn menu_item(ui: &mut Ui, label: &str) -> bool {
    let item = super::ListRow { label, ..Default::default() }.show(ui);
    let is_outside = |id| ui.ctx().read_response(id).is_some_and(|other| other.layer_id != ui.layer_id());
    if ui.memory(|memory| memory.focused()).is_none_or(is_outside) {
        item.request_focus();
    }
    if item.clicked() {
        ui.close();
    }
    item.clicked()
}

/// Asks for the keyboard until it has it: a dialog that is just closing still holds it.
pub fn claim_focus(widget: &Response, is_wanted: &mut bool) {
    if *is_wanted {
        *is_wanted = !widget.has_focus();
        widget.request_focus();
        widget.ctx.request_repaint();
    }
}

/// A label that a click removes. Answers whether it was clicked.
pub fn chip(ui: &mut Ui, label: &str) -> bool {
    let width = (paint::width_of(ui.painter(), label, Font::Body) + 36.0).min(room(ui));
    let (area, whole) = ui.allocate_exact_size(vec2(width, 24.0), Sense::hover());
    let response = ui.interact(area.with_min_x(area.right() - 26.0), whole.id.with("cross"), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, say!(control_remove_chip, label)));
    let painter = ui.painter();
    let colours = palette(ui);
    painter.rect_filled(area, 12, colours.tint(Tone::Info));
    if response.hovered() {
        painter.rect_filled(response.rect, 12, colours.hover);
    }
    let room = area.with_min_x(area.left() + 10.0).with_max_x(area.right() - 24.0);
    paint::text(painter, room, Align::Min, label, Font::Body, colours.ink(Tone::Info));
    Icon::Cross.paint(painter, area.right_center() - vec2(13.0, 0.0), colours.ink(Tone::Info));
    paint::focus_ring(ui, &response);
    response.clicked()
}
