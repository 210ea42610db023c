//! Which bytes are plain text in a file's own encoding, with a known fate in Spark's charset.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use crate::text::Charset;
use crate::work::lock;

/// By code, whether it is one character: single bytes below 0x100, pairs from 0x8000.
type Table = Arc<[bool]>;

#[derive(Clone)]
pub enum Characters {
    Utf8,
    /// Spark reads the same text from these codes or, if it `garbles`, another from any of them.
    Legacy {
        codes: Table,
        garbles: bool,
    },
    OnlyAscii,
}

impl Characters {
    /// With no charset, Spark's reading is of no concern.
    pub fn of(own: &'static encoding_rs::Encoding, spark: Option<Charset>) -> Self {
        type Tables = HashMap<(&'static encoding_rs::Encoding, Option<Charset>), Table>;
        static TABLES: LazyLock<Mutex<Tables>> = LazyLock::new(Mutex::default);
        let legacy = spark.filter(|charset| !charset.is_utf8());
        if own == encoding_rs::UTF_8 {
            return if legacy.is_some() { Self::OnlyAscii } else { Self::Utf8 };
        }
        let is_character = |code: &[u8]| {
            let text = own.decode_without_bom_handling_and_without_replacement(code);
            text.is_some_and(|text| {
                text.parse::<char>().is_ok() && legacy.is_none_or(|spark| spark.decode(code) == text)
            })
        };
        let build = || {
            let code = |code: u16| match code.to_be_bytes() {
                [0, single] => is_character(&[single]),
                pair => code >= 0x8000 && !own.is_single_byte() && is_character(&pair),
            };
            (0..=u16::MAX).map(code).collect()
        };
        let codes = lock(&TABLES).entry((own, legacy)).or_insert_with(build).clone();
        Self::Legacy { codes, garbles: spark.is_some_and(Charset::is_utf8) }
    }

    pub fn garbles(&self) -> bool {
        matches!(self, Self::Legacy { garbles: true, .. })
    }

    pub fn are_plain(&self, mut bytes: &[u8]) -> bool {
        let codes = match self {
            Self::Utf8 => return simdutf8::basic::from_utf8(bytes).is_ok(),
            Self::OnlyAscii => return bytes.is_ascii(),
            Self::Legacy { codes, .. } => codes,
        };
        loop {
            bytes = match &bytes[encoding_rs::Encoding::ascii_valid_up_to(bytes)..] {
                [] => return true,
                rest => rest,
            };
            while let [first @ 0x80..=0xFF, rest @ ..] = bytes {
                bytes = match rest {
                    _ if codes[usize::from(*first)] => rest,
                    [second, rest @ ..] if codes[usize::from(u16::from_be_bytes([*first, *second]))] => rest,
                    _ => return false,
                };
            }
        }
    }
}
