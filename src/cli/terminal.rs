//! Text for people. All of it passes through here, where users' text loses its power over the terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::model::words;
use crate::report::{Level, Report};
use crate::rules::Severity;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();

const PARAGRAPH_WIDTH: usize = 100;

pub fn style_of(level: Level) -> Style {
    match level {
        Level::Plain => PLAIN,
        Level::Info => AnsiColor::Blue.on_default(),
        Level::Warning => DOUBTFUL,
        Level::Error => BAD,
    }
}

#[derive(Clone)]
pub struct Cell {
    text: String,
    style: Style,
    to_right: bool,
}

pub fn cell(style: Style, text: impl AsRef<str>) -> Cell {
    Cell { text: words::visible(text.as_ref()).into(), style, to_right: false }
}

/// A cell that lines up at its right end.
pub fn figure(style: Style, text: impl AsRef<str>) -> Cell {
    Cell { to_right: true, ..cell(style, text) }
}

pub fn count_cell(count: Option<u64>) -> Cell {
    figure(PLAIN, count.map(words::number).unwrap_or_default())
}

/// `label` and its colon, set to the right so that the text after it starts in column `width`.
pub fn lead(label: &str, width: usize) -> String {
    let lead = say!(labelled, label, text = "");
    " ".repeat(width.saturating_sub(lead.width())) + &lead
}

/// `text`, filled with spaces to `width` columns.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

pub struct Terminal<'a> {
    pub raw: &'a mut dyn Write,
    colours: bool,
}

impl<'a> Terminal<'a> {
    pub fn new(raw: &'a mut dyn Write, colours: bool) -> Self {
        Self { raw, colours }
    }

    pub fn gap(&mut self) -> io::Result<()> {
        writeln!(self.raw)
    }

    pub fn line(&mut self, style: Style, text: impl AsRef<str>) -> io::Result<()> {
        self.row(&[cell(style, text)], &[0])
    }

    /// Wrapped, with `lead` before its first line and as much space before the others.
    pub fn paragraph(&mut self, lead: &str, text: &str) -> io::Result<()> {
        self.wrapped(lead, text, PARAGRAPH_WIDTH)
    }

    pub fn wrapped(&mut self, lead: &str, text: &str, width: usize) -> io::Result<()> {
        super::wrapping::lines(lead, &words::visible(text), width).iter().try_for_each(|line| self.line(PLAIN, line))
    }

    /// `warning: some text`
    pub fn remark(&mut self, style: Style, label: &str, text: &str) -> io::Result<()> {
        let style = self.shown(style.bold());
        let lead = lead(label, 0);
        let (label, space) = lead.split_at(lead.trim_end().len());
        writeln!(self.raw, "{style}{label}{style:#}{space}{}", words::visible(text))
    }

    /// `error[header-order]: Columns are in another order`
    pub fn heading(&mut self, severity: Severity, rule: &str, title: &str) -> io::Result<()> {
        let style = match severity {
            Severity::Error => BAD,
            Severity::Warning => DOUBTFUL,
            Severity::Note => PLAIN,
        };
        self.remark(style, &format!("{}[{rule}]", severity.label()), title)
    }

    pub fn table(&mut self, rows: &[Vec<Cell>]) -> io::Result<()> {
        let widths = widths(rows);
        rows.iter().try_for_each(|row| self.row(row, &widths))
    }

    pub fn row(&mut self, cells: &[Cell], widths: &[usize]) -> io::Result<()> {
        let mut owed = 0;
        for (cell, width) in cells.iter().zip(widths) {
            let style = self.shown(cell.style);
            let spare = width.saturating_sub(cell.text.width());
            owed += if cell.to_right { spare } else { 0 };
            if !cell.text.is_empty() {
                write!(self.raw, "{}{style}{}{style:#}", " ".repeat(std::mem::take(&mut owed)), cell.text)?;
            }
            owed += 2 + if cell.to_right { 0 } else { spare };
        }
        self.gap()
    }

    fn shown(&self, style: Style) -> Style {
        if self.colours { style } else { PLAIN }
    }

    /// The call that a report assumed.
    pub fn call(&mut self, report: &Report) -> io::Result<()> {
        let call = &report.data.call;
        self.line(FAINT, say!(labelled, label = call.circumstances(), text = call))?;
        self.gap()
    }

    /// Spark's error, what was not checked, and the notes.
    pub fn caveats(&mut self, report: &Report) -> io::Result<()> {
        let prediction = &report.data.spark.prediction;
        let notes = report.notes();
        if prediction.error.is_some() || !prediction.not_checked.is_empty() || !notes.is_empty() {
            self.gap()?;
        }
        if let Some(error) = &prediction.error {
            self.remark(BAD, say!(severity_error), &error.title())?;
            self.line(PLAIN, format!("       {}", error.problem))?;
        }
        prediction
            .not_checked
            .iter()
            .try_for_each(|what| self.remark(DOUBTFUL, say!(marker_not_checked), &what.to_string()))?;
        notes.iter().try_for_each(|note| self.remark(PLAIN, say!(severity_note), note))
    }
}

pub fn widths(rows: &[Vec<Cell>]) -> Vec<usize> {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.text.width().max(*width));
    }
    widths
}
