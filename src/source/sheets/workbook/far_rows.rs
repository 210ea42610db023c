//! The reader of xls sets aside room for every cell between a sheet's corners. So where rows lie far apart, they are
//! moved together before it sees them.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Read, Seek, Write};

const SHEET_ENTRY: u16 = 0x0085;
const PASSWORD: u16 = 0x002F;
const START: u16 = 0x0809;
const END: u16 = 0x000A;
/// The records of cells with a value. Each starts with its row.
const CELLS: [u16; 8] = [0x0006, 0x00BD, 0x00D6, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E];
/// Fewer take little room, even in all 256 columns.
const MOST_EMPTY_ROWS: usize = 256;

pub struct Moved {
    pub file: Vec<u8>,
    /// For each sheet, in the workbook's order: the row that each of its rows had. Empty if none has moved.
    pub rows: Vec<Vec<u16>>,
}

/// `None` if no rows lie far apart.
pub fn moved_together(file: &[u8]) -> io::Result<Option<Moved>> {
    let mut records = Vec::new();
    let mut compound = cfb::CompoundFile::open(Cursor::new(file))?;
    let name = if compound.is_stream("Workbook") { "Workbook" } else { "Book" };
    compound.open_stream(name)?.read_to_end(&mut records)?;
    let head: Vec<_> = own_records(&records, 0).collect();
    if head.iter().any(|(kind, _)| *kind == PASSWORD) {
        return Ok(None);
    }
    let start_of = |at: usize| Some(u32::from_le_bytes(*records.get(at..)?.first_chunk()?) as usize);
    let starts: Vec<_> = head.iter().filter(|(kind, _)| *kind == SHEET_ENTRY).map(|&(_, at)| start_of(at)).collect();
    // Sheets that share their records would be moved twice.
    if starts.iter().collect::<BTreeSet<_>>().len() < starts.len() {
        return Ok(None);
    }
    let rows: Vec<_> = starts.into_iter().flatten().map(|start| move_rows(&mut records, start)).collect();
    if rows.iter().all(Vec::is_empty) {
        return Ok(None);
    }
    let mut compound = cfb::CompoundFile::open(Cursor::new(file.to_vec()))?;
    let mut stream = compound.open_stream(name)?;
    stream.rewind()?;
    stream.write_all(&records)?;
    stream.flush()?;
    Ok(Some(Moved { file: compound.into_inner().into_inner(), rows }))
}

fn move_rows(records: &mut [u8], start: usize) -> Vec<u16> {
    let cells = own_records(records, start).filter(|(kind, _)| CELLS.contains(kind));
    let cells: Vec<(usize, u16)> = cells.filter_map(|(_, at)| Some((at, number_at(records, at)?))).collect();
    let rows = Vec::from_iter(cells.iter().map(|(_, row)| *row).collect::<BTreeSet<_>>());
    if rows.last().is_none_or(|last| usize::from(*last) < rows.len() + MOST_EMPTY_ROWS) {
        return Vec::new();
    }
    for (at, row) in cells {
        let rank = rows.partition_point(|other| *other < row) as u16;
        records[at..at + 2].copy_from_slice(&rank.to_le_bytes());
    }
    rows
}

/// The kind of each record of the part at `start`, and where its data stands. A chart is a part inside a sheet's.
fn own_records(records: &[u8], mut at: usize) -> impl Iterator<Item = (u16, usize)> {
    let mut depth = 0;
    std::iter::from_fn(move || {
        loop {
            let (kind, data) = (number_at(records, at)?, at + 4);
            at = data + usize::from(number_at(records, at + 2)?);
            depth += i32::from(kind == START) - i32::from(kind == END);
            match depth {
                ..=0 => return None,
                1 => return Some((kind, data)),
                _ => {}
            }
        }
    })
}

fn number_at(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}
