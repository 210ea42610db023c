//! Colours by role, and egui's own widgets dressed in them. Blue marks selection; amber and red mean trouble.

use eframe::egui::style::{ScrollStyle, WidgetVisuals};
use eframe::egui::{Color32, Context, CornerRadius, Margin, Shadow, Stroke, Style, TextStyle, Theme, Ui, vec2};

use super::{Font, fonts};

pub const ROW_HEIGHT: f32 = 26.0;
pub const CONTROL_HEIGHT: f32 = 28.0;
pub const RADIUS: u8 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Normal,
    Faint,
    Info,
    Good,
    Warning,
    Bad,
}

pub struct Palette {
    pub page: Color32,
    /// Side panels, table heads and code.
    pub panel: Color32,
    pub hover: Color32,
    pub line: Color32,
    pub text: Color32,
    pub faint: Color32,
    pub accent: Color32,
    pub selection: Color32,
    pub on_accent: Color32,
    /// For the bars of a picture; [`Self::on_accent`] is legible on each.
    pub series: [Color32; 6],
    /// The text and the fill of each [`Tone`].
    tones: [(Color32, Color32); 6],
}

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

const SERIES: [Color32; 6] = [hex(0x3B6FD4), hex(0x1B8073), hex(0x8657CF), hex(0xA8640F), hex(0xB8477E), hex(0x567085)];

static LIGHT: Palette = Palette {
    page: hex(0xFFFFFF),
    panel: hex(0xF6F6F7),
    hover: hex(0xECEDF0),
    line: hex(0xE0E1E5),
    text: hex(0x1C1E23),
    faint: hex(0x626875),
    accent: hex(0x2563EB),
    selection: hex(0xE4ECFC),
    on_accent: hex(0xFFFFFF),
    series: SERIES,
    tones: [
        (hex(0x1C1E23), hex(0xE6E7EA)),
        (hex(0x5A606C), hex(0xE6E7EA)),
        (hex(0x1D56D1), hex(0xE4ECFC)),
        (hex(0x15713C), hex(0xE0F3E7)),
        (hex(0x8F5400), hex(0xFDF1D8)),
        (hex(0xBE2228), hex(0xFDEAEA)),
    ],
};

static DARK: Palette = Palette {
    page: hex(0x141518),
    panel: hex(0x1B1C20),
    hover: hex(0x26282D),
    line: hex(0x2E3036),
    text: hex(0xE6E7EA),
    faint: hex(0x989EAA),
    accent: hex(0x2F6BEE),
    selection: hex(0x1D2A47),
    on_accent: hex(0xFFFFFF),
    series: SERIES,
    tones: [
        (hex(0xE6E7EA), hex(0x2C2E34)),
        (hex(0xA4AAB5), hex(0x2C2E34)),
        (hex(0x86AEFF), hex(0x1D2A47)),
        (hex(0x5FCF8E), hex(0x15301F)),
        (hex(0xF2B44C), hex(0x392B11)),
        (hex(0xFF8585), hex(0x3C1B1D)),
    ],
};

impl Palette {
    pub fn ink(&self, tone: Tone) -> Color32 {
        self.tones[tone as usize].0
    }

    pub fn tint(&self, tone: Tone) -> Color32 {
        self.tones[tone as usize].1
    }

    pub fn border(&self) -> Stroke {
        Stroke::new(1.0, self.line)
    }
}

pub fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

pub fn install(context: &Context) {
    context.set_fonts(fonts::definitions());
    context.options_mut(|options| options.fallback_theme = Theme::Light);
    context.style_mut_of(Theme::Light, |style| dress(style, &LIGHT));
    context.style_mut_of(Theme::Dark, |style| dress(style, &DARK));
}

fn dress(style: &mut Style, colours: &Palette) {
    for (text_style, font) in [
        (TextStyle::Body, Font::Body),
        (TextStyle::Button, Font::Body),
        (TextStyle::Small, Font::Small),
        (TextStyle::Heading, Font::Title),
        (TextStyle::Monospace, Font::Mono),
    ] {
        style.text_styles.insert(text_style, font.id());
    }
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 8.0);
    spacing.button_padding = vec2(10.0, 5.0);
    spacing.menu_margin = Margin::same(6);
    spacing.tooltip_width = 420.0;
    spacing.scroll =
        ScrollStyle { bar_width: 8.0, floating_width: 4.0, dormant_handle_opacity: 0.35, ..ScrollStyle::floating() };
    style.interaction.tooltip_delay = 0.3;

    let visuals = &mut style.visuals;
    visuals.panel_fill = colours.page;
    visuals.window_fill = colours.page;
    visuals.extreme_bg_color = colours.page;
    visuals.window_stroke = colours.border();
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.popup_shadow = Shadow { offset: [0, 6], blur: 24, spread: 0, color: Color32::from_black_alpha(50) };
    visuals.weak_text_color = Some(colours.faint);
    visuals.selection.bg_fill = colours.selection;
    visuals.selection.stroke = Stroke::new(1.0, colours.ink(Tone::Info));
    let widget = |fill, stroke| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, stroke),
        corner_radius: CornerRadius::same(RADIUS),
        fg_stroke: Stroke::new(1.0, colours.text),
        expansion: 0.0,
    };
    let widgets = &mut visuals.widgets;
    widgets.noninteractive = widget(colours.page, colours.line);
    widgets.inactive = widget(colours.page, colours.line);
    widgets.hovered = widget(colours.hover, colours.line);
    widgets.open = widget(colours.hover, colours.line);
    widgets.active = widget(colours.hover, colours.accent);
}

#[cfg(test)]
mod tests {
    use eframe::egui::Rgba;

    use super::*;

    fn contrast(a: Color32, b: Color32) -> f32 {
        let light = |colour: Color32| {
            let linear = Rgba::from(colour);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        };
        light(a).max(light(b)) / light(a).min(light(b))
    }

    #[test]
    fn all_text_has_a_contrast_of_at_least_four_and_a_half() {
        for colours in [&LIGHT, &DARK] {
            let on_tints = colours.tones.into_iter();
            let inks = colours.tones.map(|(ink, _)| ink).into_iter().chain([colours.faint]);
            let on_surfaces =
                inks.flat_map(|ink| [colours.page, colours.panel, colours.selection].map(|fill| (ink, fill)));
            let on_bars = colours.series.into_iter().chain([colours.accent]).map(|fill| (colours.on_accent, fill));
            for (ink, fill) in on_tints.chain(on_surfaces).chain(on_bars) {
                assert!(contrast(ink, fill) >= 4.5, "{ink:?} on {fill:?}: {}", contrast(ink, fill));
            }
        }
    }
}
