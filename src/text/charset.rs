//! Java's charsets, which are not the web's: other names, other tables, another count of U+FFFD.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, OnceLock};

use encoding_rs::{self as web, Encoding};

use super::legacy::{self, Lacks, Legacy, Patch, Recovery};
use super::unicode::{Order, decode_wide, java_utf8, unit};

#[derive(Clone, Copy)]
pub struct Charset(&'static Spec);

struct Spec {
    /// Java's own name first, then its aliases, with spaces between.
    names: &'static str,
    form: Form,
}

enum Form {
    Utf8,
    /// Units of this many bytes. With no order given, a byte order mark decides.
    Wide(usize, Option<Order>),
    Legacy(Box<Legacy>),
}

impl Charset {
    pub fn utf8() -> Self {
        Self(&SPECS[0])
    }

    pub fn named(name: &str) -> Option<Self> {
        SPECS.iter().find(|spec| spec.names.split(' ').any(|known| known.eq_ignore_ascii_case(name))).map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0.names.split(' ').next().unwrap_or_default()
    }

    pub fn is_utf8(self) -> bool {
        matches!(self.0.form, Form::Utf8)
    }

    /// The bytes of a code unit: 1, unless this is UTF-16 or UTF-32.
    pub fn width(self) -> usize {
        if let Form::Wide(width, _) = self.0.form { width } else { 1 }
    }

    /// As Java's `new String(bytes, charset)`.
    #[inline]
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        let mut text = String::new();
        match &self.0.form {
            Form::Legacy(table) if !bytes.is_ascii() => table.decode(bytes, &mut text),
            Form::Utf8 | Form::Legacy(_) => return java_utf8(bytes),
            Form::Wide(width, _) => {
                let (order, mark) = self.byte_order(bytes);
                decode_wide(&bytes[mark..], *width, order, &mut text);
            }
        }
        Cow::Owned(text)
    }

    /// As Java's `text.getBytes(charset)`.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let (width, order) = match &self.0.form {
            Form::Utf8 => return text.into(),
            Form::Legacy(table) => return table.web.encode(text).0.into(),
            Form::Wide(width, order) => (*width, *order),
        };
        let units: Vec<u32> = match (width, order) {
            (2, None) => std::iter::once(0xFEFF).chain(text.encode_utf16().map(u32::from)).collect(),
            (2, _) => text.encode_utf16().map(u32::from).collect(),
            _ => text.chars().map(u32::from).collect(),
        };
        let bytes = |unit: u32| match order {
            Some(Order::Little) => unit.to_le_bytes()[..width].to_vec(),
            _ => unit.to_be_bytes()[4 - width..].to_vec(),
        };
        units.into_iter().flat_map(bytes).collect()
    }

    /// The byte order of text that starts with `head`, and the length of the mark that Java drops.
    pub(super) fn byte_order(self, head: &[u8]) -> (Order, usize) {
        let Form::Wide(width, given) = self.0.form else { return (Order::Big, 0) };
        let marked = |order: &Order| head.get(..width).is_some_and(|first| unit(first, *order) == 0xFEFF);
        match given {
            Some(order) => (order, if width == 4 && marked(&order) { 4 } else { 0 }),
            None => {
                [Order::Big, Order::Little].into_iter().find(marked).map_or((Order::Big, 0), |order| (order, width))
            }
        }
    }
}

impl PartialEq for Charset {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Charset {}

impl Hash for Charset {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl std::fmt::Debug for Charset {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.name())
    }
}

static SPECS: LazyLock<Vec<Spec>> = LazyLock::new(|| {
    use legacy::{GB18030, LOW_BYTES_ARE_CONTROLS, NO_BYTE_80, OLD_GBK};
    type Patches = &'static [&'static [Patch]];
    let table = |names, web: &'static Encoding, lacks, recovery, patches: Patches| Spec {
        names,
        form: Form::Legacy(Box::new(Legacy { web, lacks, recovery, patches, table: OnceLock::new() })),
    };
    let patched = |names, web, patches| table(names, web, Lacks::Nothing, Recovery::Usual, patches);
    let same = |names, web| patched(names, web, &[]);
    let page = |names, web| table(names, web, Lacks::Controls, Recovery::Usual, &[]);
    let euc = |names, web, patches| table(names, web, Lacks::NonEuc, Recovery::Usual, patches);
    let wide = |names, width, order| Spec { names, form: Form::Wide(width, order) };
    vec![
        Spec { names: "UTF-8 utf8 unicode-1-1-utf-8", form: Form::Utf8 },
        wide("UTF-16 utf16 utf_16 unicode UnicodeBig", 2, None),
        wide("UTF-16BE utf_16be UnicodeBigUnmarked ISO-10646-UCS-2", 2, Some(Order::Big)),
        wide("UTF-16LE utf_16le UnicodeLittleUnmarked", 2, Some(Order::Little)),
        wide("UTF-32 utf32 utf_32", 4, None),
        wide("UTF-32BE utf_32be", 4, Some(Order::Big)),
        wide("UTF-32LE utf_32le", 4, Some(Order::Little)),
        patched("US-ASCII ascii us ascii7 iso646-us cp367", web::WINDOWS_1252, &[legacy::NO_HIGH_BYTES]),
        patched(
            "ISO-8859-1 latin1 l1 iso8859-1 iso8859_1 iso_8859-1 iso_8859_1 8859_1 cp819 ibm819",
            web::WINDOWS_1252,
            &[LOW_BYTES_ARE_CONTROLS],
        ),
        same("ISO-8859-2 latin2 l2 iso8859-2 iso8859_2 iso_8859-2", web::ISO_8859_2),
        same("ISO-8859-3 latin3 l3 iso8859-3 iso8859_3 iso_8859-3", web::ISO_8859_3),
        same("ISO-8859-4 latin4 l4 iso8859-4 iso8859_4 iso_8859-4", web::ISO_8859_4),
        same("ISO-8859-5 cyrillic iso8859-5 iso8859_5 iso_8859-5", web::ISO_8859_5),
        same("ISO-8859-6 arabic iso8859-6 iso8859_6 iso_8859-6", web::ISO_8859_6),
        same("ISO-8859-7 greek iso8859-7 iso8859_7 iso_8859-7", web::ISO_8859_7),
        same("ISO-8859-8 hebrew iso8859-8 iso8859_8 iso_8859-8", web::ISO_8859_8),
        patched("ISO-8859-9 latin5 l5 iso8859-9 iso8859_9 iso_8859-9", web::WINDOWS_1254, &[LOW_BYTES_ARE_CONTROLS]),
        same("ISO-8859-13 iso8859-13 iso8859_13 iso_8859-13", web::ISO_8859_13),
        same("ISO-8859-15 latin9 latin-9 l9 iso8859-15 iso8859_15 iso_8859-15", web::ISO_8859_15),
        same("ISO-8859-16 latin10 l10 iso8859_16 iso_8859-16", web::ISO_8859_16),
        page("windows-1250 cp1250", web::WINDOWS_1250),
        page("windows-1251 cp1251 ansi-1251", web::WINDOWS_1251),
        page("windows-1252 cp1252 ibm1252 ibm-1252", web::WINDOWS_1252),
        page("windows-1253 cp1253", web::WINDOWS_1253),
        page("windows-1254 cp1254", web::WINDOWS_1254),
        table("windows-1255 cp1255", web::WINDOWS_1255, Lacks::Controls, Recovery::Usual, &[&[(0xCA, 0xCA, 0)]]),
        page("windows-1256 cp1256", web::WINDOWS_1256),
        page("windows-1257 cp1257", web::WINDOWS_1257),
        page("windows-1258 cp1258", web::WINDOWS_1258),
        page("x-windows-874 windows-874 ms874 ms-874", web::WINDOWS_874),
        patched("TIS-620 tis620", web::WINDOWS_874, &[&[(0x80, 0x9F, 0)]]),
        same("KOI8-R koi8 koi8_r", web::KOI8_R),
        patched("KOI8-U koi8_u", web::KOI8_U, &[&[(0xAE, 0xAE, 0x255D), (0xBE, 0xBE, 0x256C)]]),
        same("IBM866 cp866 ibm-866 866", web::IBM866),
        same("x-MacRoman MacRoman", web::MACINTOSH),
        patched("GBK cp936 windows-936", web::GBK, &[NO_BYTE_80, GB18030, OLD_GBK, &[(0xA892, 0xA892, 0x2641)]]),
        patched("x-mswin-936 ms936 ms_936", web::GBK, &[GB18030, OLD_GBK, &[(0xA2E3, 0xA2E3, 0xE76C)]]),
        euc("GB2312 euc-cn euc_cn euccn gb2312-80", web::GBK, &[legacy::GB2312]),
        table("GB18030 gb18030-2022", web::GB18030, Lacks::Nothing, Recovery::Gb18030, &[NO_BYTE_80, GB18030]),
        patched("Big5 csBig5", web::BIG5, &[legacy::BIG5]),
        patched("x-windows-950 windows-950 ms950", web::BIG5, &[legacy::WINDOWS_950]),
        patched("Shift_JIS sjis shift-jis x-sjis ms_kanji", web::SHIFT_JIS, &[NO_BYTE_80, legacy::SHIFT_JIS]),
        patched("windows-31j ms932 windows-932", web::SHIFT_JIS, &[NO_BYTE_80]),
        table("EUC-JP euc_jp eucjp eucjis", web::EUC_JP, Lacks::Nothing, Recovery::EucJp, &[legacy::EUC_JP]),
        euc("EUC-KR euc_kr euckr ksc5601 ks_c_5601-1987", web::EUC_KR, &[&[(0xA2E8, 0xA2E8, 0x327E)]]),
        patched("x-windows-949 windows-949 windows949 ms949 ms_949", web::EUC_KR, &[legacy::WINDOWS_949]),
    ]
});
