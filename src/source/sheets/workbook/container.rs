//! Opens a workbook by its bytes, as many have the ending of another format.

use std::collections::HashSet;
use std::io::{self, Cursor, Read};
use std::sync::Arc;

use calamine::{Ods, OdsError, Reader, Sheets, Xls, XlsError, XlsOptions, Xlsb, Xlsx, XlsxError};
use zip::{ZipArchive, ZipWriter};

use super::damaged;
use super::far_rows;
use super::markup::{self, Markup};
use crate::model::{Fault, Limit, Unmodelled};
use crate::source::Input;
use crate::work::Job;

/// For the file, and for what has to be unpacked whole: all but the sheets of xlsx.
const MOST_BYTES: u64 = 256 << 20;
/// For the sheets of xlsx. Their markup takes several times the room of their text.
const MOST_STREAMED_BYTES: u64 = 8 << 30;
/// For xls and ods, whose readers set aside room for the empty cells between the others too.
const MOST_CELLS: u64 = 20_000_000;
const CHUNK_BYTES: u64 = 1 << 20;
/// An xls file can hold a zip file, its theme, so only the start tells the two apart.
pub const ZIP_START: &[u8] = b"PK\x03\x04";
pub const COMPOUND_START: &[u8] = b"\xD0\xCF\x11\xE0";

pub type Bytes = Cursor<Arc<[u8]>>;

pub struct Book {
    pub sheets: Sheets<Bytes>,
    /// Whether a program saved it that does not calculate, and puts a zero or nothing in each formula's cell.
    pub may_have_placeholders: bool,
    /// See [`far_rows::Moved`].
    pub moved_rows: Vec<Vec<u16>>,
    zip: Option<ZipArchive<Bytes>>,
    signs: Signs,
}

/// What the bytes of the members show.
#[derive(Default)]
struct Signs {
    /// Those that have the word `hidden`.
    hiding: HashSet<String>,
    may_have_formulas: bool,
}

impl Book {
    pub fn open(input: &Input, job: &Job) -> Result<Self, Fault> {
        let mut bytes = Vec::new();
        if input.open(0, job)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
            return Err(too_large(MOST_BYTES));
        }
        let is_zip = bytes.starts_with(ZIP_START);
        let bytes = Cursor::new(bytes.into());
        if is_zip { Self::of_zip(bytes, job) } else { Self::of_compound_file(bytes) }
    }

    /// That is xls, or any workbook with a password.
    fn of_compound_file(bytes: Bytes) -> Result<Self, Fault> {
        // What is wrong with a damaged file is for its reader to say.
        let (file, moved_rows) = match far_rows::moved_together(bytes.get_ref()) {
            Ok(Some(moved)) => (Cursor::new(moved.file.into()), moved.rows),
            Ok(None) | Err(_) => (bytes.clone(), Vec::new()),
        };
        let mut options = XlsOptions::default();
        options.max_cells = MOST_CELLS as usize;
        match Xls::new_with_options(file, options) {
            Ok(mut book) => {
                // Every spreadsheet program notes when or by whom a file was made.
                let properties = book.workbook_properties().unwrap_or_default();
                let may_have_placeholders = properties.created.is_none() && properties.application.is_none();
                Ok(Self {
                    sheets: Sheets::Xls(book),
                    may_have_placeholders,
                    moved_rows,
                    zip: None,
                    signs: Signs::default(),
                })
            }
            Err(XlsError::CellLimitExceeded { .. }) => Err(too_spread()),
            Err(XlsError::Password) => Err(locked()),
            Err(_) if matches!(Xlsx::new(bytes), Err(XlsxError::Password)) => Err(locked()),
            Err(error) => Err(damaged(error)),
        }
    }

    fn of_zip(bytes: Bytes, job: &Job) -> Result<Self, Fault> {
        let mut zip = ZipArchive::new(bytes.clone()).map_err(damaged)?;
        let is_ods = zip.index_for_name("content.xml").is_some();
        let is_binary = zip.index_for_name("xl/workbook.bin").is_some();
        check_sizes(&mut zip, is_binary)?;
        let signs = verify_members(&mut zip, job)?;
        let bytes =
            if zip.validate_header_consistency().is_ok() { bytes } else { repacked(&mut zip).map_err(damaged)? };
        let sheets = if is_ods {
            if markup::area_of_ods(&mut zip).is_ok_and(|cells| cells > MOST_CELLS) {
                return Err(too_spread());
            }
            let explained = |error| if matches!(error, OdsError::Password) { locked() } else { damaged(error) };
            Sheets::Ods(Ods::new(bytes).map_err(explained)?)
        } else if is_binary {
            Sheets::Xlsb(Xlsb::new(bytes).map_err(damaged)?)
        } else {
            Sheets::Xlsx(Xlsx::new(bytes).map_err(damaged)?)
        };
        let may_have_placeholders = asks_to_be_calculated(&mut zip);
        Ok(Self { sheets, may_have_placeholders, moved_rows: Vec::new(), zip: Some(zip), signs })
    }

    pub fn may_have_formulas(&self) -> bool {
        self.signs.may_have_formulas
    }

    /// That of a sheet of xlsx. It takes a pass of its own, which most sheets are spared.
    pub fn markup(&mut self, sheet: &str, columns: [u32; 2], has_long_numbers: bool) -> Result<Markup, Fault> {
        let zip = self.zip.as_mut().filter(|_| has_long_numbers || !self.signs.hiding.is_empty());
        let Some(zip) = zip else { return Ok(Markup::default()) };
        match markup::parts_of_sheets(zip).unwrap_or_default().get(sheet) {
            Some(part) if has_long_numbers || self.signs.hiding.contains(part) => {
                Markup::read(zip, part, columns).map_err(damaged)
            }
            _ => Ok(Markup::default()),
        }
    }
}

fn check_sizes(zip: &mut ZipArchive<Bytes>, is_binary: bool) -> Result<(), Fault> {
    let mut loaded = 0u64;
    let mut streamed = 0u64;
    for index in 0..zip.len() {
        let part = zip.by_index_raw(index).map_err(damaged)?;
        let is_streamed = !is_binary && part.name_raw().starts_with(b"xl/worksheets/");
        let sum = if is_streamed { &mut streamed } else { &mut loaded };
        *sum = sum.saturating_add(part.size());
    }
    let exceeded = [(loaded, MOST_BYTES), (streamed, MOST_STREAMED_BYTES)].into_iter().find(|(sum, most)| sum > most);
    exceeded.map_or(Ok(()), |(_, most)| Err(too_large(most)))
}

/// A checksum is tested at its member's last byte, and the readers of sheets stop before that.
fn verify_members(zip: &mut ZipArchive<Bytes>, job: &Job) -> Result<Signs, Fault> {
    const HIDDEN: &[u8] = b"hidden=";
    /// How the tag of a formula starts, with and without a namespace.
    const FORMULA: [&[u8]; 2] = [b"<f", b":f"];
    let mut signs = Signs::default();
    for index in 0..zip.len() {
        let mut part = zip.by_index(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(part.name_raw()).into_owned();
        let mut left = part.size();
        let mut chunk = Vec::new();
        loop {
            job.advance(0)?;
            chunk.drain(..chunk.len().saturating_sub(HIDDEN.len()));
            let read = part.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk);
            let read = read.map_err(|error| damaged(say!(labelled, label = name, text = error)))? as u64;
            left = left.checked_sub(read).ok_or_else(|| damaged(say!(workbook_part_too_long, name)))?;
            let is_tag = |at: usize| matches!(chunk.get(at + 2), Some(b'>' | b'/' | ..=b' '));
            signs.may_have_formulas |= FORMULA.iter().any(|tag| memchr::memmem::find_iter(&chunk, tag).any(is_tag));
            signs.hiding.extend(memchr::memmem::find(&chunk, HIDDEN).map(|_| name.clone()));
            if read == 0 {
                break;
            }
        }
    }
    Ok(signs)
}

/// A zip file describes each member twice. Some programs write two different times, which the readers of sheets refuse.
fn repacked(zip: &mut ZipArchive<Bytes>) -> zip::result::ZipResult<Bytes> {
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..zip.len() {
        copy.raw_copy_file(zip.by_index_raw(index)?)?;
    }
    Ok(Cursor::new(copy.finish()?.into_inner().into()))
}

/// A spreadsheet program takes this mark out once it has calculated the formulas.
fn asks_to_be_calculated(zip: &mut ZipArchive<Bytes>) -> bool {
    let settings = zip.by_name("xl/workbook.xml").ok().and_then(|part| io::read_to_string(part).ok());
    let marks = ["fullCalcOnLoad=\"1\"", "fullCalcOnLoad=\"true\""];
    settings.is_some_and(|settings| marks.iter().any(|mark| settings.contains(mark)))
}

fn too_large(bytes: u64) -> Fault {
    Fault::not_checked(Limit::WorkbookSize { bytes })
}

fn too_spread() -> Fault {
    Fault::not_checked(Limit::SheetArea { cells: MOST_CELLS })
}

fn locked() -> Fault {
    Fault::not_checked(Unmodelled::EncryptedMember)
}
