//! What the markup of a sheet says, and the reader of its cells does not tell.

use std::collections::HashMap;
use std::io::BufReader;

use quick_xml::Reader;
use quick_xml::events::Event;
use zip::ZipArchive;

use super::Position;
use super::container::Bytes;
use crate::source::sheets::EXACT_DIGITS;
use crate::source::sheets::xml_2003::attribute;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

#[derive(Default)]
pub struct Markup {
    pub hidden_rows: usize,
    pub hidden_columns: usize,
    /// The whole numbers that a double may not hold, as they are stored.
    pub long_numbers: HashMap<Position, String>,
}

impl Markup {
    /// `columns` are the first and the last that are in use.
    pub fn read(zip: &mut ZipArchive<Bytes>, part: &str, columns: [u32; 2]) -> Outcome<Self> {
        let mut markup = Self::default();
        let mut position = (u32::MAX, u32::MAX);
        let mut is_value = false;
        each_event(zip, part, |event| {
            let was_value = std::mem::take(&mut is_value);
            let tag = match event {
                Event::Start(tag) | Event::Empty(tag) => tag,
                Event::Text(text) if was_value && text.trim_start_matches('-').len() > EXACT_DIGITS => {
                    let is_whole = text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
                    return markup.long_numbers.extend(is_whole.then(|| (position, text.to_string())));
                }
                _ => return,
            };
            let number = |name| attribute(tag, name).and_then(|text| text.parse::<u32>().ok()?.checked_sub(1));
            let is_hidden = || attribute(tag, "hidden").is_some_and(|value| value == "1" || value == "true");
            match tag.local_name().as_ref() {
                "col" if is_hidden() => {
                    let [first, last] = [number("min"), number("max")].map(Option::unwrap_or_default);
                    markup.hidden_columns += (first.max(columns[0])..=last.min(columns[1])).count();
                }
                "row" => {
                    position = (number("r").unwrap_or(position.0.wrapping_add(1)), u32::MAX);
                    markup.hidden_rows += usize::from(is_hidden());
                }
                "c" => position.1 = attribute(tag, "r").map_or(position.1.wrapping_add(1), |name| column_of(&name)),
                "v" => is_value = true,
                _ => {}
            }
        })?;
        Ok(markup)
    }
}

/// The member of the zip file that holds each sheet, by the sheet's name.
pub fn parts_of_sheets(zip: &mut ZipArchive<Bytes>) -> Outcome<HashMap<String, String>> {
    let mut pairs = |part: &str, key: &str, value: &str| -> Outcome<HashMap<String, String>> {
        let mut all = HashMap::new();
        each_event(zip, part, |event| {
            if let Event::Start(tag) | Event::Empty(tag) = event {
                all.extend(attribute(tag, key).zip(attribute(tag, value)));
            }
        })?;
        Ok(all)
    };
    let targets = pairs("xl/_rels/workbook.xml.rels", "Id", "Target")?;
    let part = |target: &String| target.strip_prefix('/').map_or(format!("xl/{target}"), Into::into);
    let sheets = pairs("xl/workbook.xml", "name", "id")?.into_iter();
    Ok(sheets.filter_map(|(name, id)| Some((name, part(targets.get(&id)?)))).collect())
}

/// The cells from the first of each sheet of an ods file to its last filled row and column, with all repeats.
pub fn area_of_ods(zip: &mut ZipArchive<Bytes>) -> Outcome<u64> {
    let mut all = 0u64;
    let [mut position, mut corner] = [[0u64; 2]; 2];
    each_event(zip, "content.xml", |event| {
        let (Event::Start(tag) | Event::Empty(tag)) = event else { return };
        let repeats = |name| attribute(tag, name).and_then(|text| text.parse::<u32>().ok()).map_or(1, u64::from);
        match tag.local_name().as_ref() {
            "table" => {
                all = all.saturating_add(corner[0].saturating_mul(corner[1]));
                [position, corner] = [[0; 2]; 2];
            }
            "table-row" => position = [position[0] + repeats("number-rows-repeated"), 0],
            "table-cell" | "covered-table-cell" => {
                position[1] += repeats("number-columns-repeated");
                if attribute(tag, "value-type").or_else(|| attribute(tag, "formula")).is_some() {
                    corner = [position[0], corner[1].max(position[1])];
                }
            }
            _ => {}
        }
    })?;
    Ok(all.saturating_add(corner[0].saturating_mul(corner[1])))
}

fn each_event(zip: &mut ZipArchive<Bytes>, part: &str, mut visit: impl FnMut(&Event)) -> Outcome<()> {
    let mut reader = Reader::from_reader(BufReader::new(zip.by_name(part)?));
    let mut buffer = Vec::new();
    loop {
        match reader.read_event_into(&mut buffer)? {
            Event::Eof => return Ok(()),
            event => visit(&event),
        }
        buffer.clear();
    }
}

/// 1 for `B12`.
fn column_of(address: &str) -> u32 {
    let letters = address.bytes().take_while(u8::is_ascii_uppercase).take(4);
    letters.fold(0, |column, letter| column * 26 + u32::from(letter - b'A') + 1).wrapping_sub(1)
}
