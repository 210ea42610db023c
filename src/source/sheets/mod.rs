//! The formats that hold sheets of typed cells. A format gives its cells and guesses nothing: the title, the header and
//! the types of the columns are then found as in any export.

mod cell;
mod grid;

use std::io::Read;

use self::cell::Cell;
pub use self::grid::{DELIMITER, Merge, Sheet};
use self::grid::{Grid, Position};
use super::archive::Member;
use super::{Codec, Input};
use crate::model::{Damage, Fault};
use crate::work::{Crash, Job};

macro_rules! formats {
    ($($format:ident),* $(,)?) => {
        $(mod $format;)*
        static ALL: &[&Format] = &[$(&$format::FORMAT),*];
    };
}

formats! {
    workbook,
}

/// How much of a file a format gets to know it by.
const START_BYTES: u64 = 512;

struct Format {
    /// Of the names of its files, in small letters and with no dot.
    endings: &'static [&'static str],
    /// Many systems give plain text such an ending, so the first bytes decide.
    is_start: fn(&[u8]) -> bool,
    /// Hands on each sheet of a file.
    read: fn(&Input, &Job, TakeGrid) -> Result<(), Fault>,
}

type TakeGrid<'a> = &'a mut dyn FnMut(Grid) -> Result<(), Fault>;

pub fn is_ending(ending: &str) -> bool {
    ALL.iter().any(|format| format.endings.contains(&ending))
}

/// The sheets of a file that hold anything, each as an input of its own. `None` if it is in none of the formats.
pub fn of(input: &Input, job: &Job) -> Result<Option<Vec<Input>>, Fault> {
    let mut start = Vec::new();
    input.open(0, job)?.take(START_BYTES).read_to_end(&mut start)?;
    let Some(format) = ALL.iter().find(|format| (format.is_start)(&start)) else { return Ok(None) };
    let mut sheets = Vec::new();
    let mut take = |grid: Grid| {
        if !grid.is_empty() {
            let path = input.member.as_ref().map_or(grid.name.clone(), |own| format!("{}/{}", own.name, grid.name));
            let (sheet, packed, size) = grid.finish()?;
            let member = Member::of_sheet(path, sheet, packed, size);
            sheets.push(Input { member: Some(member.into()), codec: Codec::None, ..input.clone() });
        }
        Ok(())
    };
    // A crate may panic on a damaged file. That fails the one file.
    Crash::catch(|| (format.read)(input, job, &mut take)).unwrap_or_else(|crash| Err(damaged(crash.detail)))?;
    Ok(Some(sheets))
}

fn damaged(detail: impl ToString) -> Fault {
    Fault::corrupt(Damage::BadWorkbook { detail: detail.to_string() })
}
