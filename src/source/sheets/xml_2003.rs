//! SpreadsheetML, the XML of Excel 2003.

use chrono::{NaiveDate, NaiveDateTime};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Cell, EXACT_DIGITS, File, Format, Grid, Position, TakeGrid, damaged, start_as_text};
use crate::model::{Fault, MAX_SHEET_ROWS};

pub(super) static FORMAT: Format = Format { endings: &["xml"], is_start, read };

fn is_start(start: &[u8]) -> bool {
    let start = start_as_text(start);
    start.starts_with('<')
        && start.contains("workbook")
        && start.contains("urn:schemas-microsoft-com:office:spreadsheet")
        && !start.contains("<html")
}

#[derive(Default)]
struct Worksheet {
    name: String,
    is_hidden: bool,
    cells: Vec<(Position, Cell<'static>)>,
    merges: Vec<[Position; 2]>,
    next_row: u32,
    next_column: u32,
    position: Position,
}

impl Worksheet {
    fn start_row(&mut self, tag: &BytesStart) -> Result<(), Fault> {
        let row = number(tag, "Index").map_or(self.next_row, |index| index.saturating_sub(1));
        if row >= MAX_SHEET_ROWS {
            return Err(damaged(say!(xml_workbook_row_too_far)));
        }
        (self.position.0, self.next_column) = (row, 0);
        self.next_row = (row + 1).saturating_add(number(tag, "Span").unwrap_or(0));
        Ok(())
    }

    fn start_cell(&mut self, tag: &BytesStart) {
        let (row, column) =
            (self.position.0, number(tag, "Index").map_or(self.next_column, |index| index.saturating_sub(1)));
        let beyond = |from: u32, name: &str| from.saturating_add(number(tag, name).unwrap_or(0));
        let last = (beyond(row, "MergeDown"), beyond(column, "MergeAcross"));
        self.position = (row, column);
        self.merges.extend((last != self.position).then_some([self.position, last]));
        self.next_column = last.1.saturating_add(1);
    }
}

fn read(file: &File, take: TakeGrid) -> Result<(), Fault> {
    let text = file.text("encoding=")?;
    let mut reader = Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    let mut sheet = Worksheet::default();
    // The type of the value that is being read, and its text so far.
    let mut value: Option<(String, String)> = None;
    let mut is_in_comment = false;
    loop {
        file.job.advance(0)?;
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "Worksheet" => {
                    sheet = Worksheet { name: attribute(&tag, "Name").unwrap_or_default(), ..Worksheet::default() }
                }
                "Row" => sheet.start_row(&tag)?,
                "Cell" => sheet.start_cell(&tag),
                "Comment" => is_in_comment = true,
                "Data" | "Visible" if !is_in_comment => {
                    value = Some((attribute(&tag, "Type").unwrap_or_default(), String::new()))
                }
                _ => {}
            },
            Event::Text(text) => value.iter_mut().for_each(|(_, own)| own.push_str(&text)),
            Event::CData(text) => value.iter_mut().for_each(|(_, own)| own.push_str(&text)),
            Event::GeneralRef(name) => {
                let entity = format!("&{};", &*name);
                let text = quick_xml::escape::unescape(&entity).map_err(damaged)?;
                value.iter_mut().for_each(|(_, own)| own.push_str(&text));
            }
            Event::End(tag) => match tag.local_name().as_ref() {
                "Data" => sheet.cells.extend(value.take().map(|(kind, text)| (sheet.position, cell(&kind, text)))),
                "Visible" => sheet.is_hidden = value.take().is_some_and(|(_, text)| text.contains("Hidden")),
                "Comment" => is_in_comment = false,
                "Worksheet" => {
                    let mut grid = Grid::of_cells(&sheet.name, &sheet.cells, &sheet.merges)?;
                    grid.sheet.is_hidden = sheet.is_hidden;
                    take(grid)?;
                }
                "Workbook" => return Ok(()),
                _ => {}
            },
            Event::Eof => return Err(damaged(say!(xml_workbook_cut_short))),
            _ => {}
        }
    }
}

fn cell(kind: &str, text: String) -> Cell<'static> {
    let is_long_id = text.len() > EXACT_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit());
    let typed = match kind {
        "Number" if !is_long_id => text.trim().parse().ok().filter(|own: &f64| own.is_finite()).map(Cell::Number),
        "Boolean" => Some(Cell::Boolean(text.trim() == "1")),
        "DateTime" => text.trim().parse::<NaiveDateTime>().ok().map(|moment| {
            // Excel puts a time of day on the day before its first.
            let is_time = Some(moment.date()) == NaiveDate::from_ymd_opt(1899, 12, 31);
            let seconds = (moment.time() - chrono::NaiveTime::MIN).as_seconds_f64();
            if is_time { Cell::Seconds(seconds) } else { Cell::Moment(moment) }
        }),
        _ => None,
    };
    typed.unwrap_or(Cell::Text(text.into()))
}

/// By its name less any prefix.
pub(super) fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.attributes().flatten().find(|own| own.key.local_name().as_ref() == name)?;
    found.normalized_value(XmlVersion::Implicit1_0).ok().map(Into::into)
}

fn number(tag: &BytesStart, name: &str) -> Option<u32> {
    attribute(tag, name)?.parse().ok()
}
