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
use crate::model::{Damage, Encoding, Fault, Limit};
use crate::work::{Crash, Job};

macro_rules! formats {
    ($($format:ident),* $(,)?) => {
        $(mod $format;)*
        static ALL: &[&Format] = &[$(&$format::FORMAT),*];
    };
}

formats! {
    workbook,
    xml_2003,
    html,
    dbf,
}

/// How much of a file a format gets to know it by.
const START_BYTES: u64 = 2048;
/// A format that is read in one piece may have so many.
const MOST_WHOLE_BYTES: u64 = 512 << 20;
/// A double holds any whole number of up to this many digits.
const EXACT_DIGITS: usize = 15;

struct Format {
    /// Of the names of its files, in small letters and with no dot.
    endings: &'static [&'static str],
    /// Many systems give plain text such an ending, so the first bytes decide.
    is_start: fn(&[u8]) -> bool,
    /// Hands on each sheet of a file.
    read: fn(&File, TakeGrid) -> Result<(), Fault>,
}

pub struct File<'a> {
    pub input: &'a Input,
    pub job: &'a Job,
    /// The encoding of some text, given the one that the file declares.
    pub encoding_of: &'a dyn Fn(&[u8], Option<Encoding>) -> Encoding,
}

impl File<'_> {
    fn bytes(&self) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        self.input.open(0, self.job)?.take(MOST_WHOLE_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MOST_WHOLE_BYTES {
            return Err(Fault::not_checked(Limit::WorkbookSize { bytes: MOST_WHOLE_BYTES }));
        }
        Ok(bytes)
    }

    /// For markup that names its encoding after `key`, as in `charset=gbk`.
    fn text(&self, key: &str) -> Result<String, Fault> {
        let bytes = self.bytes()?;
        let start = start_as_text(&bytes);
        let label = start.split_once(key).map(|(_, rest)| rest.trim_start_matches(['"', '\'', ' ']));
        let declared =
            label.and_then(|label| Encoding::for_label(label.split(['"', '\'', ' ', '>', ';', '/']).next()?));
        Ok((self.encoding_of)(&bytes, declared).decode(&bytes).into_owned())
    }
}

/// In small letters, and good enough to find tags in, also in UTF-16.
fn start_as_text(bytes: &[u8]) -> String {
    let plain = bytes.iter().take(START_BYTES as usize).filter(|byte| byte.is_ascii() && **byte != 0);
    plain.map(|byte| char::from(byte.to_ascii_lowercase())).collect::<String>().trim_start().into()
}

type TakeGrid<'a> = &'a mut dyn FnMut(Grid) -> Result<(), Fault>;

pub fn is_ending(ending: &str) -> bool {
    ALL.iter().any(|format| format.endings.contains(&ending))
}

/// The sheets of a file that hold anything, each as an input of its own. `None` if it is in none of the formats.
pub fn of(file: &File) -> Result<Option<Vec<Input>>, Fault> {
    let File { input, job, .. } = *file;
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
    Crash::catch(|| (format.read)(file, &mut take)).unwrap_or_else(|crash| Err(damaged(crash.detail)))?;
    // A web page with no table in it is no workbook.
    Ok(Some(sheets).filter(|sheets| !sheets.is_empty() || !std::ptr::eq(*format, &html::FORMAT)))
}

fn damaged(detail: impl ToString) -> Fault {
    Fault::corrupt(Damage::BadWorkbook { detail: detail.to_string() })
}
