//! Java's one- and two-byte charsets, as the web's tables in encoding_rs plus the places where Java differs.

use std::sync::OnceLock;

use encoding_rs::Encoding;

const BAD: char = char::REPLACEMENT_CHARACTER;

/// The codes from the first to the second map to characters counted up from the third; to none if that is 0.
pub type Patch = (u16, u16, u32);

/// What Java lacks of the web's table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lacks {
    Nothing,
    /// The C1 controls, with which the web fills the gaps of a code page.
    Controls,
    /// Every pair with a byte below A1, and the private-use area.
    NonEuc,
}

/// How many bytes a pair with no character takes away.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Recovery {
    /// One, if the second byte could start a character; else two.
    Usual,
    Gb18030,
    EucJp,
}

pub struct Legacy {
    pub web: &'static Encoding,
    pub lacks: Lacks,
    pub recovery: Recovery,
    pub patches: &'static [&'static [Patch]],
    pub table: OnceLock<Table>,
}

pub struct Table {
    /// By code: single bytes below 0x100, pairs from 0x8000.
    characters: Vec<char>,
    starts_pair: [bool; 256],
}

impl Legacy {
    pub fn decode(&self, mut bytes: &[u8], text: &mut String) {
        let table = self.table.get_or_init(|| self.build());
        while let [first, rest @ ..] = bytes {
            let (character, length) = match (table.characters[usize::from(*first)], rest) {
                (BAD, [second, ..]) if !self.web.is_single_byte() => self.decode_long(table, *first, *second, bytes),
                (character, _) => (character, 1),
            };
            text.push(character);
            bytes = &bytes[length.min(bytes.len())..];
        }
    }

    fn decode_long(&self, table: &Table, first: u8, second: u8, bytes: &[u8]) -> (char, usize) {
        let pair = table.characters[usize::from(u16::from_be_bytes([first, second]))];
        let starts_pair = |byte: u8| table.starts_pair[usize::from(byte)];
        let by_web = |length| (bytes.get(..length).map_or(BAD, |code| self.web_character(code)), length);
        match self.recovery {
            _ if pair != BAD => (pair, 2),
            Recovery::EucJp if first == 0x8F => by_web(3),
            Recovery::EucJp => (BAD, 2),
            _ if !starts_pair(first) => (BAD, 1),
            Recovery::Gb18030 => match bytes[1..] {
                [..0x30, ..] => (BAD, 1),
                [b'0'..=b'9', 0x81..=0xFE, b'0'..=b'9', ..] => by_web(4),
                [b'0'..=b'9', 0x81..=0xFE, _, ..] => (BAD, 4),
                [b'0'..=b'9', _, ..] => (BAD, 3),
                _ => (BAD, 2),
            },
            Recovery::Usual if starts_pair(second) || table.characters[usize::from(second)] != BAD => (BAD, 1),
            Recovery::Usual => (BAD, 2),
        }
    }

    fn web_character(&self, code: &[u8]) -> char {
        let text = self.web.decode_without_bom_handling(code).0;
        text.parse().unwrap_or(BAD)
    }

    fn build(&self) -> Table {
        let mut characters: Vec<char> = (0..=u8::MAX).map(|byte| self.web_character(&[byte])).collect();
        if !self.web.is_single_byte() {
            characters.resize(0x8000, BAD);
            characters.extend((0x8000..=u16::MAX).map(|code| self.web_character(&code.to_be_bytes())));
        }
        // A patch skips the codes whose second byte the charset never uses.
        let mut ends_pair = [false; 256];
        for (code, character) in characters.iter_mut().enumerate().skip(0x80) {
            ends_pair[code & 0xFF] |= code > 0xFF && *character != BAD;
            let outside_euc = code >> 8 < 0xA1 || code & 0xFF < 0xA1 || ('\u{e000}'..'\u{f900}').contains(character);
            if (self.lacks == Lacks::Controls && character.is_control()) || (self.lacks == Lacks::NonEuc && outside_euc)
            {
                *character = BAD;
            }
        }
        let euc_only = self.web == encoding_rs::EUC_KR;
        let is_code = |code: &usize| *code < 0x100 || (ends_pair[code & 0xFF] && !(euc_only && code & 0xFF < 0xA1));
        for &(from, to, first) in self.patches.iter().copied().flatten() {
            for (code, step) in (usize::from(from)..=usize::from(to)).filter(is_code).zip(0..) {
                characters[code] = char::from_u32(first + step).filter(|_| first != 0).unwrap_or(BAD);
            }
        }
        let mut starts_pair = [false; 256];
        for (first, row) in characters.chunks(256).enumerate().skip(1) {
            starts_pair[first] = row.iter().any(|&character| character != BAD);
        }
        Table { characters, starts_pair }
    }
}

pub const NO_BYTE_80: &[Patch] = &[(0x80, 0x80, 0)];
pub const LOW_BYTES_ARE_CONTROLS: &[Patch] = &[(0x80, 0x9F, 0x80)];
pub const NO_HIGH_BYTES: &[Patch] = &[(0x80, 0xFF, 0)];
pub const GB18030: &[Patch] = &[(0xA3A0, 0xA3A0, 0xE5E5)];
/// Codes that later standards moved out of the private-use area.
pub const OLD_GBK: &[Patch] = &[
    (0xA6D9, 0xA6DF, 0xE78D),
    (0xA6EC, 0xA6ED, 0xE794),
    (0xA6F3, 0xA6F3, 0xE796),
    (0xA8BC, 0xA8BC, 0xE7C7),
    (0xA8BF, 0xA8BF, 0xE7C8),
    (0xA989, 0xA995, 0xE7E7),
    (0xFE50, 0xFEA0, 0xE815),
];
pub const GB2312: &[Patch] = &[
    (0xA1A4, 0xA1A4, 0x30FB),
    (0xA1AA, 0xA1AA, 0x2015),
    (0xA2A1, 0xA2B0, 0),
    (0xA2E3, 0xA2E3, 0),
    (0xA6D9, 0xA6FE, 0),
    (0xA8BB, 0xA8C4, 0),
];
pub const BIG5: &[Patch] = &[
    (0x8140, 0xA0FE, 0),
    (0xA145, 0xA145, 0x2022),
    (0xA14E, 0xA14E, 0xFF64),
    (0xA15A, 0xA15A, 0xFF3F),
    (0xA1C2, 0xA1C2, 0x203E),
    (0xA1C3, 0xA1C3, 0),
    (0xA1C5, 0xA1C5, 0),
    (0xA1E3, 0xA1E3, 0x223C),
    (0xA1F2, 0xA1F2, 0x2641),
    (0xA1F3, 0xA1F3, 0x2609),
    (0xA1FE, 0xA240, 0x2571),
    (0xA241, 0xA241, 0xFF0F),
    (0xA242, 0xA242, 0xFF3C),
    (0xA244, 0xA244, 0xA5),
    (0xA246, 0xA247, 0xA2),
    (0xA3C0, 0xA3E1, 0),
    (0xC6A1, 0xC6A1, 0x30FE),
    (0xC6A2, 0xC6A3, 0x309D),
    (0xC6A4, 0xC6A4, 0x3005),
    (0xC6A5, 0xC6F7, 0x3041),
    (0xC6F8, 0xC7B0, 0x30A1),
    (0xC7B1, 0xC7B2, 0x414),
    (0xC7B3, 0xC7B3, 0x401),
    (0xC7B4, 0xC7BA, 0x416),
    (0xC7BB, 0xC7CD, 0x423),
    (0xC7CE, 0xC7CE, 0x451),
    (0xC7CF, 0xC7E8, 0x436),
    (0xC7E9, 0xC7F2, 0x2460),
    (0xC7F3, 0xC7FC, 0x2474),
    (0xC7FD, 0xC8FE, 0),
    (0xF9D6, 0xFEFE, 0),
];
pub const WINDOWS_950: &[Patch] = &[
    (0x8140, 0x8DFE, 0xEEB8),
    (0x8E40, 0xA0FE, 0xE311),
    (0xA3C0, 0xA3E0, 0),
    (0xC6A1, 0xC8FE, 0xF6B1),
    (0xF9FE, 0xF9FE, 0x2593),
    (0xFA40, 0xFEFE, 0xE000),
];
pub const SHIFT_JIS: &[Patch] = &[
    (0x815C, 0x815C, 0x2014),
    (0x8160, 0x8160, 0x301C),
    (0x8161, 0x8161, 0x2016),
    (0x817C, 0x817C, 0x2212),
    (0x8191, 0x8192, 0xA2),
    (0x81CA, 0x81CA, 0xAC),
    (0x8740, 0x879C, 0),
    (0xED40, 0xFC4B, 0),
];
pub const EUC_JP: &[Patch] = &[
    (0xA1BD, 0xA1BD, 0x2014),
    (0xA1C1, 0xA1C1, 0x301C),
    (0xA1C2, 0xA1C2, 0x2016),
    (0xA1DD, 0xA1DD, 0x2212),
    (0xA1F1, 0xA1F2, 0xA2),
    (0xA2CC, 0xA2CC, 0xAC),
    (0xADA1, 0xADFC, 0),
    (0xF9A1, 0xFCFE, 0),
];
pub const WINDOWS_949: &[Patch] = &[(0xC9A1, 0xC9FE, 0xE000), (0xFEA1, 0xFEFE, 0xE05E)];
