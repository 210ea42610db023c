//! Accounts for every character of the files, apart from the code that cut them into cells. Each is in a cell, is a
//! mark of the dialect, or stands in a line that is passed over for a named reason.

use std::io::{BufReader, Read};

use super::Refusal;
use crate::dataset::{Dataset, FilePlan};
use crate::meant::{Dialect, Form, Layout, Line, TextLines};
use crate::model::{Cells, Encoding, Fault, MAX_RECORD_BYTES, Stretch};
use crate::scan::{MeantFacts, MeantRows};
use crate::text::count_line_ends;
use crate::work::Job;

/// The lines of one file that are in no row.
#[derive(Default)]
pub struct Audit {
    pub titles: u64,
    pub below_table: u64,
    pub second_headers: u64,
    pub comments: u64,
    /// Whether nothing but our own reader has read it.
    pub is_unverified: bool,
}

enum Trouble {
    Unaccounted { line: u64 },
    Fault(Fault),
}

impl From<Fault> for Trouble {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl Audit {
    pub fn absorb(&mut self, other: &Self) {
        self.titles += other.titles;
        self.below_table += other.below_table;
        self.second_headers += other.second_headers;
        self.comments += other.comments;
        self.is_unverified |= other.is_unverified;
    }
}

/// Those of a file that can be audited side by side.
pub fn stretches(data: &Dataset, file: &FilePlan) -> Vec<Stretch> {
    let has_whole_documents = |facts: &MeantFacts| facts.has_several_documents && !facts.seen_in_json.has_array;
    let is_cut = |facts: &&MeantFacts| {
        data.items[file.item].allows_stretches() && (file.layout.form == Form::Delimited || has_whole_documents(facts))
    };
    file.facts.as_deref().filter(is_cut).map_or(vec![Stretch::default()], |facts| facts.stretches(&file.layout))
}

pub fn audit(data: &Dataset, file: &FilePlan, stretch: Stretch, job: &Job) -> Result<Audit, Refusal> {
    let outcome = match file.layout.form {
        Form::Delimited => of_delimited(data, file, stretch, job),
        Form::Json(_) => of_json(data, file, stretch, job),
        Form::Xml(_) => Ok(Audit { is_unverified: true, ..Audit::default() }),
        Form::Stored(_) => Ok(Audit::default()),
    };
    let name = data.name_of(file.item);
    outcome.map_err(|trouble| match trouble {
        Trouble::Unaccounted { line } => Refusal::Unfit(say!(fix_line_unaccounted, line, name)),
        Trouble::Fault(_) if job.is_cancelled() => Refusal::Failed(say!(fix_cancelled).into()),
        Trouble::Fault(fault) => Refusal::Failed(say!(labelled, label = name, text = fault)),
    })
}

/// Tells the characters that carry data from the marks of a dialect.
struct Marks<'a>(&'a Layout);

impl Marks<'_> {
    /// A backslash is a mark only where the dialect has escapes, and only in front of another mark.
    fn content(&self, text: &str, out: &mut Vec<char>) {
        let dialect = &self.0.dialect;
        let is_mark = |c: char| {
            " \t\u{c}\r\n\u{1a}\u{feff}\"".contains(c)
                || dialect.delimiter.contains(c)
                || dialect.quote == u8::try_from(c).ok().filter(u8::is_ascii) && c.is_ascii()
        };
        let has_escapes = dialect.backslash_escapes || dialect.escapes_bare_cells;
        let mut letters = text.chars().peekable();
        while let Some(c) = letters.next() {
            let escapes = has_escapes && c == '\\' && letters.peek().is_none_or(|&next| next == '\\' || is_mark(next));
            out.extend((!is_mark(c) && !escapes).then_some(c));
        }
    }

    /// Whether a line is these cells and no more, with delimiters between them and perhaps quotes around them.
    fn spell_out(&self, cells: &Cells, line: &str) -> bool {
        let Dialect { delimiter, quote, .. } = &self.0.dialect;
        if matches!(*delimiter.as_bytes(), [only] if cells.are_pieces_of(line, only)) {
            return true;
        }
        let rest = cells.iter().enumerate().try_fold(line.as_bytes(), |rest, (at, cell)| {
            let rest = if at > 0 { after_mark(rest, delimiter.as_bytes())? } else { rest };
            let cell = cell.unwrap_or_default().as_bytes();
            match rest.split_first() {
                Some((first, inside)) if Some(*first) == *quote => after_mark(inside.strip_prefix(cell)?, &[*first]),
                _ => rest.strip_prefix(cell),
            }
        });
        rest.is_some_and(<[u8]>::is_empty)
    }

    /// Whether a line has nothing but names of the header, or cells of one of its rows.
    fn is_header(&self, line: &str) -> bool {
        let rows = self.0.header_rows.iter().map(|row| &row.cells);
        self.0.header.iter().chain(rows).any(|names| self.is_made_of(line, names))
    }

    fn is_made_of(&self, line: &str, names: &[String]) -> bool {
        let bare = |text: &str| {
            let mut content = Vec::new();
            self.content(&text.to_ascii_lowercase(), &mut content);
            String::from_iter(content)
        };
        // A name may span lines.
        let mut parts: Vec<String> = names.iter().flat_map(|name| name.split(['\r', '\n'])).map(bare).collect();
        parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
        parts.iter().fold(bare(line), |rest, part| rest.replacen(part, "\n", 1)).trim().is_empty()
    }
}

/// As `strip_prefix`. Marks are so short that a loop is faster than its call to compare them.
#[inline(always)]
fn after_mark<'a>(text: &'a [u8], mark: &[u8]) -> Option<&'a [u8]> {
    text.get(mark.len()..).filter(|_| mark.iter().zip(text).all(|(own, other)| own == other))
}

fn of_delimited(data: &Dataset, file: &FilePlan, stretch: Stretch, job: &Job) -> Result<Audit, Trouble> {
    let input = &data.items[file.item].input;
    let layout = &*file.layout;
    let is_reordered = file.facts.as_ref().is_some_and(|facts| facts.seen.reordering_header.is_some());
    let mut rows = MeantRows::open(input, layout, None, stretch.from, job)?;
    let mut lines = TextLines::open(input, layout.encoding, stretch.from, job).map_err(Fault::from)?;
    let marks = Marks(layout);
    let mut audit = Audit::default();
    let mut line = Line::default();
    let mut cells = Cells::default();
    let mut in_file = Vec::new();
    let mut in_cells = Vec::new();
    let below_header = layout.line_below_header();
    loop {
        let place = rows.next(&mut cells)?;
        while place.is_none_or(|place| lines.next_number() < place.line) && lines.next(&mut line)? {
            in_file.clear();
            marks.content(&line.text, &mut in_file);
            match line.number {
                _ if in_file.iter().all(|c| c.is_whitespace()) => {}
                number if number < layout.first_line => audit.titles += 1,
                number if number < below_header => {}
                number if layout.last_line.is_some_and(|last| number > last) => audit.below_table += 1,
                _ if layout.dialect.comment.is_some_and(|mark| line.text.as_bytes()[0] == mark) => audit.comments += 1,
                _ if marks.is_header(&line.text) => audit.second_headers += 1,
                number => return Err(Trouble::Unaccounted { line: number }),
            }
        }
        let Some(place) = place.filter(|place| !stretch.ends_at(*place)) else { return Ok(audit) };
        lines.next(&mut line)?;
        if marks.spell_out(&cells, line.body()) {
            continue;
        }
        in_file.clear();
        in_cells.clear();
        cells.iter().flatten().for_each(|cell| marks.content(cell, &mut in_cells));
        marks.content(&line.text, &mut in_file);
        for _ in 0..cells.iter().flatten().map(|cell| count_line_ends(cell.as_bytes())).sum() {
            lines.next(&mut line)?;
            marks.content(&line.text, &mut in_file);
        }
        if is_reordered {
            in_file.sort_unstable();
            in_cells.sort_unstable();
        }
        if in_file != in_cells {
            return Err(Trouble::Unaccounted { line: place.line });
        }
    }
}

/// Has `serde_json` read the file too, and compares the number of records and of their values.
fn of_json(data: &Dataset, file: &FilePlan, stretch: Stretch, job: &Job) -> Result<Audit, Trouble> {
    use serde_json::Value;
    let input = &data.items[file.item].input;
    let is_one_document = file.facts.as_ref().is_none_or(|facts| !facts.has_several_documents);
    let unverified = Ok(Audit { is_unverified: true, ..Audit::default() });
    if file.layout.encoding != Encoding::UTF_8 || (is_one_document && input.entry.size > MAX_RECORD_BYTES as u64 / 4) {
        return unverified;
    }
    let mut rows = MeantRows::open(input, &file.layout, None, stretch.from, job)?;
    let mut cells = Cells::default();
    let start = stretch.from.map_or(0, |mark| mark.offset);
    let end = stretch.until.map_or(u64::MAX, |mark| mark.offset);
    let stream = BufReader::new(input.open(start, job).map_err(Fault::from)?.take(end - start));
    for document in serde_json::Deserializer::from_reader(stream).into_iter::<Value>() {
        let records = match (document, &file.layout.form) {
            (Ok(Value::Object(wrapper)), Form::Json(crate::meant::JsonShape::Wrapped(key))) if wrapper.len() == 1 => {
                wrapper.get(key).and_then(Value::as_array).cloned().unwrap_or_default()
            }
            (_, Form::Json(crate::meant::JsonShape::Wrapped(_))) | (Err(_), _) => return unverified,
            (Ok(Value::Array(records)), _) => records,
            (Ok(record), _) => vec![record],
        };
        for record in records {
            let Value::Object(members) = record else { return unverified };
            let line = rows.next(&mut cells)?.map(|place| place.line);
            if line.is_none()
                || cells.iter().flatten().count() != members.values().filter(|value| !value.is_null()).count()
            {
                return Err(Trouble::Unaccounted { line: line.unwrap_or(1) });
            }
        }
    }
    rows.next(&mut cells)?
        .filter(|place| !stretch.ends_at(*place))
        .map_or(Ok(Audit::default()), |place| Err(Trouble::Unaccounted { line: place.line }))
}
