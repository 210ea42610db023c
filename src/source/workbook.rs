//! The sheets of a workbook as delimited text, with cells as they are shown, so that they are read like any export.

use std::io::{self, Cursor, Read, Write};
use std::sync::Arc;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Sheets, Xls, Xlsb, Xlsx};

use super::archive::Member;
use super::{Codec, Input};
use crate::model::{Damage, Fault, Limit, Unmodelled};
use crate::work::{Crash, Job};

/// No cell holds it, so it says nothing about how numbers are written.
pub const DELIMITER: char = '\u{1f}';
/// For the file, and for what has to be unpacked whole: all but the sheets of xlsx.
const MOST_BYTES: u64 = 256 << 20;
const MOST_TEXT_BYTES: u64 = 1 << 30;

type Bytes = Cursor<Arc<[u8]>>;

#[derive(Default)]
pub struct Workbook {
    pub sheets: Vec<Input>,
    pub remarks: Vec<SheetRemark>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SheetRemark {
    pub sheet: String,
    pub what: Oddity,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Oddity {
    Hidden,
    /// How many, and the address of the first. Only the first cell of each holds the value.
    MergedCells(usize, String),
    FormulasWithoutValue(usize, String),
}

impl Workbook {
    pub fn read(input: &Input, job: &Job) -> Result<Self, Fault> {
        let mut bytes = Vec::new();
        if input.open(0, job)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
            return Err(too_large());
        }
        // The crate panics on some damaged files. That fails the one file.
        let read = || Self::of_book(open(Cursor::new(bytes.into()))?, input, job);
        Crash::catch(read).unwrap_or_else(|Crash { detail }| Err(damaged(detail)))
    }

    fn of_book(mut book: Sheets<Bytes>, input: &Input, job: &Job) -> Result<Self, Fault> {
        let mut all = Self::default();
        for sheet in book.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
            let mut remark = |what| all.remarks.push(SheetRemark { sheet: sheet.name.clone(), what });
            if sheet.visible != SheetVisible::Visible {
                remark(Oddity::Hidden);
                continue;
            }
            let (text, unsolved) = match &mut book {
                Sheets::Xlsx(book) => stream_sheet(book, &sheet.name, job)?,
                book => load_sheet(book, &sheet.name)?,
            };
            let merged = match &mut book {
                Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(&sheet.name).unwrap_or_default(),
                Sheets::Xls(book) => book.merge_cells_by_sheet_name(&sheet.name).unwrap_or_default(),
                Sheets::Xlsb(_) | Sheets::Ods(_) => Vec::new(),
            };
            merged.first().inspect(|first| remark(Oddity::MergedCells(merged.len(), address(first.start))));
            unsolved.first.inspect(|first| remark(Oddity::FormulasWithoutValue(unsolved.count, address(*first))));

            let inside = input.member.iter().map(|member| member.name.as_str()).chain([sheet.name.as_str()]);
            let size = text.size;
            let member = Member::of_sheet(inside.collect::<Vec<_>>().join("/"), text.finish()?, size);
            all.sheets.extend((size > 0).then(|| Input {
                member: Some(member.into()),
                codec: Codec::None,
                ..input.clone()
            }));
        }
        Ok(all)
    }
}

fn too_large() -> Fault {
    Fault::not_checked(Limit::WorkbookSize { bytes: MOST_BYTES })
}

fn damaged(detail: impl ToString) -> Fault {
    Fault::corrupt(Damage::BadWorkbook { detail: detail.to_string() })
}

/// Goes by the bytes, as workbooks often have the ending of another format.
fn open(bytes: Bytes) -> Result<Sheets<Bytes>, Fault> {
    let locked = || Fault::not_checked(Unmodelled::EncryptedMember);
    let Ok(mut zip) = zip::ZipArchive::new(bytes.clone()) else {
        return match (Xlsx::new(bytes.clone()), Xls::new(bytes)) {
            (Err(calamine::XlsxError::Password), _) | (_, Err(calamine::XlsError::Password)) => Err(locked()),
            (_, old) => old.map(Sheets::Xls).map_err(damaged),
        };
    };
    let [is_ods, is_binary] = ["content.xml", "xl/workbook.bin"].map(|name| zip.index_for_name(name).is_some());
    let mut loaded = 0u64;
    for index in 0..zip.len() {
        let part = zip.by_index_raw(index).map_err(damaged)?;
        let is_streamed = !is_binary && part.name_raw().starts_with(b"xl/worksheets/");
        loaded = loaded.saturating_add(if is_streamed { 0 } else { part.size() });
    }
    match (is_ods, is_binary) {
        _ if loaded > MOST_BYTES => Err(too_large()),
        (true, _) => Ods::new(bytes)
            .map(Sheets::Ods)
            .map_err(|error| if matches!(error, calamine::OdsError::Password) { locked() } else { damaged(error) }),
        (_, true) => Xlsb::new(bytes).map(Sheets::Xlsb).map_err(damaged),
        _ => Xlsx::new(bytes).map(Sheets::Xlsx).map_err(damaged),
    }
}

/// The formulas whose value the file does not hold.
#[derive(Default)]
struct Unsolved {
    count: usize,
    first: Option<(u32, u32)>,
}

impl Unsolved {
    fn add(&mut self, position: (u32, u32)) {
        self.count += 1;
        self.first.get_or_insert(position);
    }
}

/// The first pass finds the columns in use, which a sheet's own statement often gets wrong.
fn stream_sheet(book: &mut Xlsx<Bytes>, name: &str, job: &Job) -> Result<(SheetText, Unsolved), Fault> {
    let mut first = u32::MAX;
    let mut last = 0;
    let mut unsolved = Unsolved::default();
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula().map_err(damaged)? {
        job.advance(0)?;
        if cell.value != calamine::DataRef::Empty {
            first = first.min(cell.pos.1);
            last = last.max(cell.pos.1);
        } else if cell.formula.is_some() {
            unsolved.add(cell.pos);
        }
    }
    drop(cells);
    let mut text = SheetText::new(first, last)?;
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        job.advance(0)?;
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        text.add(
            cell.get_position(),
            &shown(&cell.get_value().clone().into(), format.map_or("", |format| &format.format_code)),
        )?;
    }
    Ok((text, unsolved))
}

fn load_sheet(book: &mut Sheets<Bytes>, name: &str) -> Result<(SheetText, Unsolved), Fault> {
    let range = book.worksheet_range(name).map_err(damaged)?;
    let (top, left) = range.start().unwrap_or_default();
    let mut text = SheetText::new(left, range.end().map_or(0, |(_, right)| right))?;
    let mut unsolved = Unsolved::default();
    for (row, column, value) in range.used_cells() {
        text.add((top + row as u32, left + column as u32), &shown(value, ""))?;
    }
    let formulas = book.worksheet_formula(name).unwrap_or_default();
    let (top, left) = formulas.start().unwrap_or_default();
    let positions = formulas.used_cells().map(|(row, column, _)| (top + row as u32, left + column as u32));
    positions
        .filter(|position| range.get_value(*position).is_none_or(|value| *value == Data::Empty))
        .for_each(|position| unsolved.add(position));
    Ok((text, unsolved))
}

fn shown(value: &Data, format: &str) -> String {
    match value {
        Data::Int(number) => shown(&Data::Float(*number as f64), format),
        Data::Float(number) if number.fract() == 0.0 && *number >= 0.0 && pads_with_zeros(format) => {
            padded(*number, format)
        }
        Data::Float(number) if number.fract() == 0.0 => number.to_string(),
        // A spreadsheet shows 15 digits, and what follows them is noise.
        Data::Float(number) => format!("{number:.14e}").parse::<f64>().unwrap_or(*number).to_string(),
        Data::DateTime(moment) if moment.is_duration() || moment.as_f64() < 1.0 => {
            let seconds = (moment.as_f64() * 86_400.0).round() as i64;
            format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        Data::DateTime(moment) => moment
            .as_datetime()
            .map_or_else(|| moment.to_string(), |moment| moment.to_string().trim_end_matches(" 00:00:00").into()),
        other => other.to_string(),
    }
}

/// Whether a format is like `00000` or `000-0000`.
fn pads_with_zeros(format: &str) -> bool {
    format.starts_with("00") && format.chars().all(|c| "0-\\ ".contains(c))
}

fn padded(number: f64, format: &str) -> String {
    let places = format.matches('0').count();
    let digits = format!("{number:0places$}");
    let (surplus, rest) = digits.split_at(digits.len() - places);
    let mut rest = rest.chars();
    let filled = format.chars().filter(|c| *c != '\\').map(|c| if c == '0' { rest.next().unwrap_or('0') } else { c });
    surplus.chars().chain(filled).collect()
}

/// `B12`, from a row and a column that count from 0.
fn address((row, column): (u32, u32)) -> String {
    let places = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let mut letters: Vec<char> = places.map(|place| char::from(b'A' + (place % 26) as u8)).collect();
    letters.reverse();
    format!("{}{}", String::from_iter(letters), row + 1)
}

/// A sheet's rows as lines, each with the number of its row. Cells must come in their order.
struct SheetText {
    packed: io::BufWriter<zstd::Encoder<'static, Vec<u8>>>,
    size: u64,
    first_column: u32,
    last_column: u32,
    row: u32,
    /// Of the last cell that was written in this row.
    column: Option<u32>,
}

impl SheetText {
    fn new(first_column: u32, last_column: u32) -> io::Result<Self> {
        let packed = io::BufWriter::new(zstd::Encoder::new(Vec::new(), 1)?);
        Ok(Self { packed, size: 0, first_column, last_column, row: 0, column: None })
    }

    fn add(&mut self, (row, column): (u32, u32), text: &str) -> Result<(), Fault> {
        if text.is_empty() {
            return Ok(());
        } else if (row, Some(column)) <= (self.row, self.column) {
            return Err(damaged("its cells are out of order"));
        }
        if row > self.row {
            self.end_row()?;
            self.repeat(b'\n', row - self.row)?;
            self.row = row;
        }
        self.repeat(DELIMITER as u8, column - self.column.unwrap_or(self.first_column))?;
        self.column = Some(column);
        let needs_quotes = text.contains(['"', '\n', '\r', DELIMITER]);
        self.write(if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.into() }.as_bytes())
    }

    fn end_row(&mut self) -> Result<(), Fault> {
        self.column.take().map_or(Ok(()), |column| self.repeat(DELIMITER as u8, self.last_column - column))
    }

    fn repeat(&mut self, byte: u8, times: u32) -> Result<(), Fault> {
        (0..times).try_for_each(|_| self.write(&[byte]))
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        self.size += bytes.len() as u64;
        if self.size > MOST_TEXT_BYTES {
            return Err(Fault::not_checked(Limit::WorkbookSize { bytes: MOST_TEXT_BYTES }));
        }
        Ok(self.packed.write_all(bytes)?)
    }

    fn finish(mut self) -> Result<Vec<u8>, Fault> {
        self.end_row()?;
        Ok(self.packed.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?)
    }
}
