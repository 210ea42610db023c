//! The parts that a page is stacked from: titles, cards, alerts, and what stands there when nothing does.

use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{
    Align, Align2, Frame, Id, Label, Layout, Margin, Modal, Rect, Response, RichText, Sense, Ui, UiBuilder, vec2,
};

use super::{Font, Icon, Tone, palette};
use crate::model::words;

pub const PAGE_MARGIN: Margin = Margin { left: 20, right: 20, top: 18, bottom: 18 };

/// Text that may be the user's, so its invisible characters are spelled out.
fn rich(ui: &Ui, text: &str, font: Font, tone: Tone) -> RichText {
    RichText::new(super::paint::legible(ui, &words::shortened(text, 2_000), font))
        .font(font.id())
        .color(palette(ui).ink(tone))
}

/// Is told of each text that the pointer rests on.
#[derive(Clone, Copy)]
pub struct Explainer(pub fn(&Response, &str));

impl Explainer {
    pub fn install(self, context: &eframe::egui::Context) {
        context.data_mut(|data| data.insert_temp(Id::unique("explainer"), self));
    }
}

fn explained(response: Response, text: &str) -> Response {
    let explainer =
        response.hovered().then(|| response.ctx.data(|data| data.get_temp::<Explainer>(Id::unique("explainer"))));
    explainer.flatten().inspect(|explainer| explainer.0(&response, text));
    response
}

/// Wraps onto more lines.
pub fn paragraph(ui: &mut Ui, text: &str, font: Font, tone: Tone) -> Response {
    explained(ui.add(Label::new(rich(ui, text, font, tone)).wrap()), text)
}

/// A paragraph of our own words, in which backticks mark code.
pub fn prose(ui: &mut Ui, text: &str) {
    let mut job = LayoutJob::default();
    for (part, font) in words::visible(text).split('`').zip([Font::Body, Font::Mono].into_iter().cycle()) {
        job.append(part, 0.0, TextFormat { valign: Align::Center, ..TextFormat::simple(font.id(), palette(ui).text) });
    }
    explained(ui.add(Label::new(job).wrap()), text);
}

/// Lines of code or data that can be selected. It scrolls beyond `height`.
pub fn code(ui: &mut Ui, text: &str, height: f32) {
    let lines: Vec<String> =
        words::shortened(text, 50_000).lines().map(|line| super::paint::legible(ui, line, Font::Mono)).collect();
    let label = Label::new(RichText::new(lines.join("\n")).font(Font::Mono.id()).color(palette(ui).text)).wrap();
    wide(ui, Frame::new().fill(palette(ui).panel).stroke(palette(ui).border()), |ui| {
        let area = eframe::egui::ScrollArea::vertical()
            .id_salt(ui.next_auto_id())
            .max_height(height)
            .min_scrolled_height(height);
        area.auto_shrink([false, true]).show(ui, |ui| ui.add(label));
    });
}

/// One line of controls' height, with `right` laid out from its right end and `left` in what remains.
pub fn ends<R>(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(ui.available_width(), super::theme::CONTROL_HEIGHT);
    let both = |ui: &mut Ui| {
        let answer = right(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), left);
        answer
    };
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), both).inner
}

/// An icon for the tone, and a paragraph beside it.
pub fn remark(ui: &mut Ui, tone: Tone, text: &str) {
    ui.horizontal_top(|ui| {
        icon(ui, Icon::of(tone), tone);
        paragraph(ui, text, Font::Body, Tone::Normal);
    });
}

/// A box over the whole window. Answers whether the user dismissed it.
pub fn dialog(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let width = (ui.content_rect().width() - 120.0).min(760.0);
    let colours = palette(ui);
    let frame = Frame::new().fill(colours.page).stroke(colours.border()).corner_radius(10).inner_margin(20);
    // Its top stays put when its height changes.
    let id = Id::unique(name);
    let top = ((ui.content_rect().height() - 560.0) * 0.3).clamp(8.0, 120.0);
    let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, top]);
    let modal = Modal::new(id).area(area).frame(frame).show(ui, |ui| {
        ui.set_width(width);
        contents(ui);
    });
    modal.should_close()
}

/// Stays on one line.
pub fn label(ui: &mut Ui, text: &str, font: Font, tone: Tone) -> Response {
    explained(ui.add(Label::new(rich(ui, text, font, tone)).truncate().selectable(false)), text)
}

pub fn icon(ui: &mut Ui, icon: Icon, tone: Tone) {
    let (area, _) = ui.allocate_exact_size(vec2(Icon::SIZE, 16.0), Sense::hover());
    icon.paint(ui.painter(), area.center(), palette(ui).ink(tone));
}

/// A page's answer, and a line that helps to read it.
pub fn title(ui: &mut Ui, title: &str, subtitle: &str, subtitle_font: Font) {
    paragraph(ui, title, Font::Title, Tone::Normal);
    ui.add_space(-4.0);
    paragraph(ui, subtitle, subtitle_font, Tone::Faint);
    ui.add_space(6.0);
}

/// What is left of the page below the cursor, less its margin.
pub fn height_left(ui: &Ui) -> f32 {
    ui.clip_rect().bottom() - ui.cursor().top() - f32::from(PAGE_MARGIN.bottom) - 4.0
}

pub fn section(ui: &mut Ui, heading: &str) {
    ui.add_space(12.0);
    label(ui, heading, Font::Strong, Tone::Normal);
}

pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    wide(ui, Frame::new().stroke(palette(ui).border()), contents)
}

fn wide<R>(ui: &mut Ui, frame: Frame, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let filled = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    };
    frame.corner_radius(8).inner_margin(Margin::symmetric(12, 10)).show(ui, filled).inner
}

pub fn alert(ui: &mut Ui, tone: Tone, headline: &str, details: &[String]) {
    wide(ui, Frame::new().fill(palette(ui).tint(tone)), |ui| {
        ui.horizontal_top(|ui| {
            icon(ui, Icon::of(tone), tone);
            ui.vertical(|ui| {
                ui.set_max_width(ui.available_width() - 16.0);
                ui.spacing_mut().item_spacing.y = 3.0;
                paragraph(ui, headline, if details.is_empty() { Font::Body } else { Font::Strong }, tone);
                for detail in details {
                    paragraph(ui, detail, Font::Body, Tone::Normal);
                }
            });
        });
    });
}

/// It stays closed until it says something else.
pub fn closable_alert(ui: &mut Ui, tone: Tone, headline: &str, details: &[String]) {
    let id = Id::unique(("closed", headline, details));
    if ui.data(|data| data.get_temp::<()>(id)).is_some() {
        return;
    }
    let area = ui.scope(|ui| alert(ui, tone, headline, details)).response.rect;
    let corner = Rect::from_min_size(area.right_top() + vec2(-26.0, 7.0), vec2(22.0, 22.0));
    let mut corner = ui.new_child(UiBuilder::new().max_rect(corner));
    if super::controls::icon_button(&mut corner, Icon::Cross, &say!(block_close_alert, headline)).clicked() {
        ui.data_mut(|data| data.insert_temp(id, ()));
    }
}

/// A centred title and hint in place of a view's contents, and perhaps something to do about it.
pub fn empty_state(ui: &mut Ui, title: &str, hint: &str, action: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::top_down(Align::Center), |ui| {
        ui.add_space((ui.available_height() * 0.28).min(220.0));
        paragraph(ui, title, Font::Title, Tone::Faint);
        paragraph(ui, hint, Font::Body, Tone::Faint);
        ui.add_space(6.0);
        action(ui);
    });
}

/// Something that is often said and is not true.
pub fn falsehood(ui: &mut Ui, text: &str) {
    wide(ui, Frame::new().fill(palette(ui).tint(Tone::Bad)), |ui| {
        ui.horizontal(|ui| {
            icon(ui, Icon::Cross, Tone::Bad);
            label(ui, say!(block_falsehood), Font::Strong, Tone::Bad);
        });
        ui.add(Label::new(rich(ui, text, Font::Body, Tone::Normal).strikethrough()).wrap());
    });
}
