use std::sync::Arc;

use eframe::egui::epaint::text::VariationCoords;
use eframe::egui::{FontData, FontDefinitions, FontFamily, FontId, FontTweak};

const STRONG: &str = "strong";

/// The type scale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Font {
    #[default]
    Body,
    Strong,
    Small,
    Title,
    Display,
    Mono,
}

impl Font {
    pub fn id(self) -> FontId {
        let strong = || FontFamily::Name(STRONG.into());
        match self {
            Self::Body => FontId::proportional(13.0),
            Self::Strong => FontId::new(13.0, strong()),
            Self::Small => FontId::proportional(11.5),
            Self::Title => FontId::new(20.0, strong()),
            Self::Display => FontId::new(30.0, strong()),
            Self::Mono => FontId::monospace(12.0),
        }
    }
}

/// Inter for words and Hack for data. Chinese, Japanese and Korean are built in, so that a missing font can
/// never pass for garbled text; other scripts come from the system.
pub fn definitions() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let inter = |weight: f32| {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        Arc::new(FontData::from_static(ttf_inter::REGULAR).tweak(tweak))
    };
    fonts.font_data.insert("inter".into(), inter(400.0));
    fonts.font_data.insert(STRONG.into(), inter(620.0));
    let cjk = mupdf_fonts_droid::find_by_name("DroidSansFallback", false, false).expect("the crate holds this font");
    fonts.font_data.insert("cjk".into(), Arc::new(FontData::from_static(cjk.data)));
    for (family, names) in [
        (FontFamily::Proportional, ["inter", "Hack", "cjk"]),
        (FontFamily::Name(STRONG.into()), [STRONG, "Hack", "cjk"]),
        (FontFamily::Monospace, ["Hack", "inter", "cjk"]),
    ] {
        fonts.families.insert(family, names.into_iter().chain(["egui-icons"]).map(Into::into).collect());
    }
    fonts
}
