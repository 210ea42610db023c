//! Turns lines into the bytes of a file.

use std::io::Write;

use encoding_rs::{Encoding, GBK, SHIFT_JIS, WINDOWS_1252};
use flate2::Compression;
use flate2::write::GzEncoder;
use oem_cp::code_table::ENCODING_TABLE_CP850;
use oem_cp::encode_string_checked;

use crate::habit::Habit::*;
use crate::habit::Habits;

fn legacy(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    let (bytes, _, lossy) = encoding.encode(text);
    assert!(!lossy, "{} cannot hold the invented text", encoding.name());
    bytes.into_owned()
}

/// Under `MixedEncodings`, the lines that hold `stranger` are those in the other encoding.
pub fn encode(lines: &[String], habits: &Habits, stranger: &str) -> Vec<u8> {
    let end = if habits.has(Crlf) { "\r\n" } else { "\n" };
    let mark = if habits.any(&[Bom, Utf16, Utf32]) { "\u{feff}" } else { "" };
    let text = format!("{mark}{}{end}", lines.join(end));
    let bytes = match habits.select(&[(Windows1252, WINDOWS_1252), (Gbk, GBK), (ShiftJis, SHIFT_JIS)]) {
        Some(encoding) => legacy(encoding, &text),
        None if habits.has(Cp850) => encode_string_checked(&text, &ENCODING_TABLE_CP850).unwrap(),
        None if habits.any(&[Utf16, Utf16NoMark]) => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        None if habits.has(Utf32) => text.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
        None if habits.has(MixedEncodings) => text
            .split_inclusive('\n')
            .flat_map(|line| if line.contains(stranger) { legacy(WINDOWS_1252, line) } else { line.into() })
            .collect(),
        None => text.into_bytes(),
    };
    if !habits.has(Gzip) {
        return bytes;
    }
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&bytes).unwrap();
    packer.finish().unwrap()
}
