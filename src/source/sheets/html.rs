//! The tables of a web page. Many systems give such a page the ending `.xls`.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::{Cell, File, Format, Grid, Position, TakeGrid, damaged, start_as_text};
use crate::model::{Fault, Limit, MAX_COLUMNS};

pub(super) static FORMAT: Format = Format { endings: &["html", "htm"], is_start, read };

/// A browser takes no larger spans either.
const MOST_COLUMNS_OF_SPAN: u32 = 1_000;
const MOST_ROWS_OF_SPAN: u32 = 65_534;
const MOST_TABLES: usize = 10_000;

fn is_start(start: &[u8]) -> bool {
    let start = start_as_text(start);
    start.starts_with('<')
        && ["<html", "<!doctype html", "<table", "<head", "<meta"].iter().any(|tag| start.contains(tag))
}

#[derive(Default)]
struct Table {
    cells: Vec<(Position, Cell<'static>)>,
    merges: Vec<[Position; 2]>,
    /// How many have been started, and whether the last is still open.
    rows: u32,
    is_in_row: bool,
    next_column: u32,
    /// By column: the first row that no cell above reaches into.
    free_from: Vec<u32>,
    open: Option<(Position, String)>,
}

impl Table {
    fn start_row(&mut self) {
        self.end_cell();
        (self.rows, self.is_in_row, self.next_column) = (self.rows + 1, true, 0);
    }

    fn start_cell(&mut self, tag: &StartTag<()>) -> Result<(), Fault> {
        self.end_cell();
        if !self.is_in_row {
            self.start_row();
        }
        let span = |name: &str, most: u32| {
            let value =
                tag.attributes.get(name.as_bytes()).and_then(|value| str::from_utf8(value).ok()?.trim().parse().ok());
            value.unwrap_or(1).clamp(1, most)
        };
        let row = self.rows - 1;
        let is_taken = |column: &u32| self.free_from.get(*column as usize).is_some_and(|free| *free > row);
        let column = (self.next_column..).find(|column| !is_taken(column)).unwrap_or_default();
        let end = (row + span("rowspan", MOST_ROWS_OF_SPAN), column + span("colspan", MOST_COLUMNS_OF_SPAN));
        if end.1 as usize > MAX_COLUMNS {
            return Err(Fault::not_checked(Limit::Columns));
        }
        self.free_from.resize(self.free_from.len().max(end.1 as usize), 0);
        self.free_from[column as usize..end.1 as usize].fill(end.0);
        self.merges.extend((end != (row + 1, column + 1)).then_some([(row, column), (end.0 - 1, end.1 - 1)]));
        self.next_column = end.1;
        self.open = Some(((row, column), String::new()));
        Ok(())
    }

    /// As a browser shows it: any run of space is one, and only `<br>` ends a line.
    fn end_cell(&mut self) {
        let Some((position, text)) = self.open.take() else { return };
        let lines = text.split('\0').map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        let text = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
        self.cells.extend((!text.is_empty()).then(|| (position, Cell::Text(text.into()))));
    }

    fn add_text(&mut self, text: &str) {
        self.open.iter_mut().for_each(|(_, own)| own.push_str(text));
    }
}

fn read(file: &File, take: TakeGrid) -> Result<(), Fault> {
    let text = file.text("charset=")?;
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    // A table may stand in a cell of another.
    let mut open: Vec<Table> = Vec::new();
    let mut is_shown = true;
    let mut count = 0;
    for Ok(token) in Tokenizer::new_with_emitter(text.as_str(), emitter) {
        file.job.advance(0)?;
        match (token, open.last_mut()) {
            (Token::StartTag(tag), _) if *tag.name == b"table" => open.push(Table::default()),
            (Token::StartTag(tag), Some(table)) => match &tag.name[..] {
                b"tr" => table.start_row(),
                b"td" | b"th" => table.start_cell(&tag)?,
                b"br" | b"p" | b"div" | b"li" => table.add_text("\0"),
                b"script" | b"style" => is_shown = false,
                _ => {}
            },
            (Token::EndTag(tag), Some(table)) => match &tag.name[..] {
                b"td" | b"th" => table.end_cell(),
                b"tr" => table.is_in_row = false,
                b"script" | b"style" => is_shown = true,
                b"table" => {
                    table.end_cell();
                    // One row or one column only lays out the page.
                    if table.rows > 1 && table.cells.iter().any(|((_, column), _)| *column > 0) {
                        count += 1;
                        let mut grid = Grid::of_cells(&format!("table {count}"), &table.cells, &table.merges)?;
                        grid.sheet.has_only_text = true;
                        take(grid)?;
                    }
                    open.pop();
                }
                _ => {}
            },
            (Token::String(own), Some(table)) if is_shown => table.add_text(&String::from_utf8_lossy(&own)),
            _ => {}
        }
        if count + open.len() > MOST_TABLES {
            return Err(Fault::not_checked(Limit::Members { most: MOST_TABLES }));
        }
    }
    if open.iter().any(|table| table.rows > 1) { Err(damaged(say!(html_cut_short))) } else { Ok(()) }
}
