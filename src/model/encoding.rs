//! The encodings in which a file can be meant. Spark's are Java's, in `text::Charset`.

use std::borrow::Cow;

use encoding_rs as web;
use oem_cp::code_table::{DECODING_TABLE_CP437, DECODING_TABLE_CP850, DECODING_TABLE_CP852, DECODING_TABLE_CP855};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    Web(&'static web::Encoding),
    Dos(DosPage),
    Utf32 {
        is_big_endian: bool,
    },
    /// UTF-8, but for some lines in this other encoding.
    Mixed(&'static web::Encoding, TwoWayLines),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DosPage {
    Us,
    Western,
    Central,
    Cyrillic,
}

impl DosPage {
    /// The characters of the bytes from 0x80 on.
    fn table(self) -> &'static [char; 128] {
        match self {
            Self::Us => &DECODING_TABLE_CP437,
            Self::Western => &DECODING_TABLE_CP850,
            Self::Central => &DECODING_TABLE_CP852,
            Self::Cyrillic => &DECODING_TABLE_CP855,
        }
    }
}

/// With their names, and the labels that are taken for them besides.
const BEYOND_THE_WEB: [(Encoding, &str, &str); 6] = [
    (Encoding::Dos(DosPage::Us), "IBM437", "cp437"),
    (Encoding::Dos(DosPage::Western), "IBM850", "cp850"),
    (Encoding::Dos(DosPage::Central), "IBM852", "cp852"),
    (Encoding::Dos(DosPage::Cyrillic), "IBM855", "cp855"),
    (Encoding::Utf32 { is_big_endian: false }, "UTF-32LE", "utf-32"),
    (Encoding::Utf32 { is_big_endian: true }, "UTF-32BE", "utf-32be"),
];

/// What a line of a mixed file is if it is sound in both encodings. In GBK, one name in thirty is also UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TwoWayLines {
    Utf8,
    /// Unless most of its characters are usual in East Asian text, or it has an accent in a Latin word.
    Other,
}

impl TwoWayLines {
    fn as_utf8<'a>(self, line: &'a [u8], other: &'static web::Encoding) -> Option<&'a str> {
        let text = str::from_utf8(line).ok()?;
        let has_accent_in_word = || {
            line.windows(3).any(|bytes| matches!(bytes, [b'a'..=b'z', 0xC3..=0xC5, _] | [0xC3..=0xC5, _, b'a'..=b'z']))
        };
        // Signs, kana, Chinese characters, Korean syllables, wide forms and emoji.
        let is_usual = |c: &char| matches!(c, '\u{2000}'..='\u{30ff}' | '\u{4e00}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}' | '\u{feff}'..='\u{ffef}' | '\u{1f300}'..='\u{1faff}');
        let others = || text.chars().filter(|c| !c.is_ascii());
        let is_by_chance = self == Self::Other
            && others().filter(is_usual).count() * 2 <= others().count()
            && !has_accent_in_word()
            && !other.decode_without_bom_handling(line).1;
        (!is_by_chance).then_some(text)
    }
}

impl Encoding {
    pub const UTF_8: Self = Self::Web(web::UTF_8);
    pub const UTF_16LE: Self = Self::Web(web::UTF_16LE);
    pub const UTF_16BE: Self = Self::Web(web::UTF_16BE);
    pub const ISO_2022_JP: Self = Self::Web(web::ISO_2022_JP);

    pub fn for_label(label: &str) -> Option<Self> {
        let mut others = BEYOND_THE_WEB.into_iter();
        let other =
            others.find(|(_, name, alias)| name.eq_ignore_ascii_case(label) || alias.eq_ignore_ascii_case(label));
        other
            .map(|(encoding, ..)| encoding)
            .or_else(|| web::Encoding::for_label_no_replacement(label.as_bytes()).map(Self::Web))
    }

    /// For mixed text, that of the lines that are not UTF-8.
    pub fn name(self) -> &'static str {
        match self {
            Self::Web(encoding) | Self::Mixed(encoding, _) => encoding.name(),
            _ => BEYOND_THE_WEB.into_iter().find(|(known, ..)| *known == self).map_or("", |(_, name, _)| name),
        }
    }

    /// Whether it is UTF-16 or UTF-32.
    pub fn is_wide(self) -> bool {
        self.wide_line_end().is_some()
    }

    pub fn wide_line_end(self) -> Option<&'static [u8]> {
        match self {
            Self::Utf32 { is_big_endian } => Some(if is_big_endian { b"\0\0\0\n" } else { b"\n\0\0\0" }),
            _ if self == Self::UTF_16LE => Some(b"\n\0"),
            _ if self == Self::UTF_16BE => Some(b"\0\n"),
            _ => None,
        }
    }

    pub fn is_single_byte(self) -> bool {
        matches!(self, Self::Dos(_)) || matches!(self, Self::Web(encoding) if encoding.is_single_byte())
    }

    /// Bad bytes become U+FFFD. Mixed text must be given in whole lines.
    #[inline]
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        let as_utf8 = || simdutf8::basic::from_utf8(bytes).ok().map(Cow::Borrowed);
        match self {
            _ if self == Self::UTF_8 => as_utf8().unwrap_or_else(|| String::from_utf8_lossy(bytes)),
            Self::Web(encoding) => encoding.decode_without_bom_handling(bytes).0,
            Self::Dos(page) => oem_cp::decode_string_complete_table(bytes, page.table()).into(),
            Self::Utf32 { is_big_endian } => {
                let unit = if is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
                let character = |bytes: &[u8]| char::from_u32(unit(bytes.try_into().ok()?));
                bytes.chunks(4).map(|bytes| character(bytes).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
            }
            Self::Mixed(_, TwoWayLines::Utf8) if let Some(text) = as_utf8() => text,
            Self::Mixed(other, two_way) => {
                let decode =
                    |line| two_way.as_utf8(line, other).map_or_else(|| Self::Web(other).decode(line), Cow::Borrowed);
                bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')).map(decode).collect::<String>().into()
            }
        }
    }

    /// The same for the start of a file, without its byte order mark.
    pub fn decode_start(self, bytes: &[u8]) -> Cow<'_, str> {
        let unmarked = bytes.strip_prefix("\u{feff}".as_bytes()).filter(|_| !self.is_wide()).unwrap_or(bytes);
        match self.decode(unmarked) {
            Cow::Owned(text) if text.starts_with('\u{feff}') => text['\u{feff}'.len_utf8()..].to_owned().into(),
            text => text,
        }
    }
}
