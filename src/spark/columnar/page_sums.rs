//! The checksums of Parquet's pages. Spark does not verify them, and Arrow's reader can only do so for all reads or
//! for none, so the pages are walked here.

use std::io::{self, Read};

use parquet::file::metadata::ColumnChunkMetaData;

use super::StoredFile;
use crate::model::{Damage, Fault};

// The fields of a page's header, and the types of Thrift's compact form.
const STORED_SIZE: i64 = 3;
const CHECKSUM: i64 = 4;
const STOP: u8 = 0;
const TRUE: u8 = 1;
const FALSE: u8 = 2;
const BYTE: u8 = 3;
const SHORT: u8 = 4;
const LONG: u8 = 6;
const BINARY: u8 = 8;
const STRUCT: u8 = 12;
/// A header holds that of its kind of page, and that one holds statistics.
const MOST_DEPTH: u8 = 4;

pub fn verify(file: &StoredFile, chunk: &ColumnChunkMetaData) -> Result<(), Fault> {
    let (start, length) = chunk.byte_range();
    let mut pages = file.reader(start)?.take(length);
    while pages.limit() > 0 {
        let mut size = 0;
        let mut checksum = None;
        read_struct(&mut pages, MOST_DEPTH, &mut |field, number| match field {
            STORED_SIZE => size = number as u64,
            CHECKSUM => checksum = Some(number as u32),
            _ => {}
        })?;
        // A writer gives all pages a checksum, or none.
        let Some(checksum) = checksum else { break };
        let mut page = flate2::CrcReader::new(pages.by_ref().take(size));
        io::copy(&mut page, &mut io::sink())?;
        if page.crc().sum() != checksum {
            return Err(Fault::corrupt(Damage::BadPageChecksum { column: chunk.column_path().string() }));
        }
    }
    Ok(())
}

/// Hands on the struct's own whole numbers, each with the number of its field.
fn read_struct(bytes: &mut impl Read, depth: u8, note: &mut dyn FnMut(i64, i64)) -> io::Result<()> {
    let mut field = 0i64;
    loop {
        let head = byte(bytes)?;
        if head == STOP {
            return Ok(());
        }
        field = if head >> 4 == 0 { signed(bytes)? } else { field.wrapping_add((head >> 4).into()) };
        match head & 0xF {
            TRUE | FALSE => {}
            BYTE => drop(byte(bytes)?),
            SHORT..=LONG => note(field, signed(bytes)?),
            BINARY => {
                let length = unsigned(bytes)?;
                io::copy(&mut bytes.take(length), &mut io::sink())?;
            }
            STRUCT if depth > 0 => read_struct(bytes, depth - 1, &mut |_, _| {})?,
            _ => return Err(io::Error::other(say!(damage_page_header))),
        }
    }
}

fn byte(bytes: &mut impl Read) -> io::Result<u8> {
    let mut one = [0];
    bytes.read_exact(&mut one).map(|()| one[0])
}

fn unsigned(bytes: &mut impl Read) -> io::Result<u64> {
    let mut number = 0;
    for shift in (0..u64::BITS).step_by(7) {
        let next = byte(bytes)?;
        number |= u64::from(next & 0x7F) << shift;
        if next < 0x80 {
            break;
        }
    }
    Ok(number)
}

/// The sign is in the lowest bit.
fn signed(bytes: &mut impl Read) -> io::Result<i64> {
    unsigned(bytes).map(|bits| (bits >> 1) as i64 ^ -((bits & 1) as i64))
}
