//! The tables of dBase and FoxPro. They hold their numbers as text, which is taken as it is: the crates for this format
//! round it to floats.

use chrono::{NaiveDate, TimeDelta};

use super::{Cell, File, Format, Grid, TakeGrid, damaged};
use crate::model::{Encoding, Fault};

pub(super) static FORMAT: Format = Format { endings: &["dbf"], is_start, read };

const VERSIONS: [u8; 9] = [0x03, 0x04, 0x30, 0x31, 0x32, 0x83, 0x8B, 0xCB, 0xF5];
/// The length of the header before its fields, and of each field in it.
const ENTRY: usize = 32;
const END_OF_FIELDS: u8 = 0x0D;
const DELETED: u8 = b'*';
/// The Julian day before 1 January of the year 1.
const JULIAN_DAY_ZERO: i32 = 1_721_425;
/// By the byte that names them.
#[rustfmt::skip]
const CODE_PAGES: [(u8, &str); 18] = [
    (0x01, "cp437"), (0x02, "cp850"), (0x03, "windows-1252"), (0x13, "shift_jis"), (0x26, "cp866"), (0x4D, "gbk"),
    (0x4E, "euc-kr"), (0x4F, "big5"), (0x64, "cp852"), (0x65, "cp866"), (0x78, "big5"), (0x79, "euc-kr"), (0x7A, "gbk"),
    (0x7B, "shift_jis"), (0xC8, "windows-1250"), (0xC9, "windows-1251"), (0xCA, "windows-1254"), (0xCB, "windows-1253"),
];

fn is_start(start: &[u8]) -> bool {
    let is_field = |entry: &[u8]| entry[0] > b' ' && entry[11].is_ascii_uppercase() && entry[16] > 0;
    start.len() > 2 * ENTRY
        && VERSIONS.contains(&start[0])
        && start[2] <= 12
        && start[3] <= 31
        && is_field(&start[ENTRY..])
}

struct Field<'a> {
    name: &'a [u8],
    kind: u8,
    /// In a record.
    bytes: std::ops::Range<usize>,
}

fn read(file: &File, take: TakeGrid) -> Result<(), Fault> {
    let bytes = file.bytes()?;
    let number = |at: usize, length: usize| {
        bytes[at..at + length].iter().rev().fold(0, |all, byte| all << 8 | usize::from(*byte))
    };
    let (count, start, length) = (number(4, 4), number(8, 2), number(10, 2));
    let mut fields = Vec::new();
    let mut end = 1;
    for entry in
        bytes.get(ENTRY..start).unwrap_or_default().chunks_exact(ENTRY).take_while(|entry| entry[0] != END_OF_FIELDS)
    {
        let name = entry[..11].split(|byte| *byte == 0).next().unwrap_or_default();
        fields.push(Field { name, kind: entry[11], bytes: end..end + usize::from(entry[16]) });
        end += usize::from(entry[16]);
    }
    // FoxPro's own column of flags.
    fields.retain(|field| field.kind != b'0');
    if fields.is_empty() || end != length {
        return Err(damaged(say!(dbf_fields_do_not_fill_records)));
    }
    let records = bytes.get(start..start + count * length).ok_or_else(|| damaged(say!(dbf_cut_short)))?;
    let records = || records.chunks_exact(length).filter(|record| record[0] != DELETED);

    let texts = records()
        .flat_map(|record| fields.iter().filter(|field| field.kind == b'C').map(|field| &record[field.bytes.clone()]));
    let sample: Vec<&[u8]> =
        fields.iter().map(|field| field.name).chain(texts).filter(|text| !text.is_ascii()).take(2_000).collect();
    let declared =
        CODE_PAGES.iter().find(|(byte, _)| *byte == bytes[29]).and_then(|(_, label)| Encoding::for_label(label));
    let encoding = (file.encoding_of)(&sample.join(&b'\n'), declared);

    let mut grid = Grid::new("table", [0, fields.len() as u32 - 1])?;
    (0..)
        .zip(&fields)
        .try_for_each(|(column, field)| grid.add((0, column), &Cell::Text(encoding.decode(field.name))))?;
    for (row, record) in (1..).zip(records()) {
        file.job.advance(0)?;
        for (column, field) in (0..).zip(&fields) {
            let cell = cell(field.kind, &record[field.bytes.clone()], encoding);
            let unknown = || damaged(say!(dbf_unknown_field, field = encoding.decode(field.name)));
            grid.add((row, column), &cell.ok_or_else(unknown)?)?;
        }
    }
    grid.sheet.deleted_rows = count - records().count();
    take(grid)
}

fn cell(kind: u8, bytes: &[u8], encoding: Encoding) -> Option<Cell<'static>> {
    let text = || encoding.decode(bytes).trim_end_matches([' ', '\0']).to_owned();
    let whole = |at: usize| Some(i32::from_le_bytes(bytes.get(at..at + 4)?.try_into().ok()?));
    Some(match (kind, bytes) {
        (b'I', _) => Cell::Number(whole(0)?.into()),
        (b'B', [_, _, _, _, _, _, _, _]) => Cell::Number(f64::from_le_bytes(bytes.try_into().ok()?)),
        (b'Y', _) => {
            let units = i64::from_le_bytes(bytes.try_into().ok()?);
            let (sign, size) = (if units < 0 { "-" } else { "" }, units.unsigned_abs());
            Cell::Text(format!("{sign}{}.{:04}", size / 10_000, size % 10_000).into())
        }
        _ if bytes.iter().all(|byte| matches!(byte, b' ' | 0)) => Cell::Text("".into()),
        (b'C', _) => Cell::Text(text().into()),
        (b'N' | b'F', _) => Cell::Text(text().trim_start().to_owned().into()),
        (b'D', _) => NaiveDate::parse_from_str(&text(), "%Y%m%d")
            .map_or(Cell::Text(text().into()), |day| Cell::Moment(day.into())),
        (b'L', [b'?']) => Cell::Text("".into()),
        (b'L', [flag]) => Cell::Boolean(b"TtYy".contains(flag)),
        (b'T', _) => {
            let day = NaiveDate::from_num_days_from_ce_opt(whole(0)?.checked_sub(JULIAN_DAY_ZERO)?)?;
            Cell::Moment(
                chrono::NaiveDateTime::from(day).checked_add_signed(TimeDelta::milliseconds(whole(4)?.into()))?,
            )
        }
        _ => return None,
    })
}
