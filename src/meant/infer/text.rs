//! All that the head of a text file says about how it is written.

use super::body::Body;
use super::first_row::{self, FirstRow};
use super::leading_totals::may_lead_with_total;
use super::outline::{self, Outline};
use super::record::Record;
use super::total_words::is_only_total;
use super::{SAMPLE_RECORDS, delimiter, header_rows, sections};
use crate::meant::dialect::{DELIMITERS, Dialect, declared_delimiter, usual_width};
use crate::meant::encoding::{Guess, RivalEncoding};
use crate::meant::{Hints, JsonShape, WORDS, is_rule};
use crate::model::{Fault, Hashed, Limit, MAX_COLUMNS, MarkedLine, NullMark};
use crate::text::filled_lines;
use crate::work::QueryKey;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Text {
    pub guess: Guess,
    /// Whether the guess rests on every byte.
    pub is_settled: bool,
    pub json: Option<JsonShape>,
    pub dialect: Dialect,
    /// The call's, as it stands in this dialect.
    pub null: Option<NullMark>,
    /// The line on which the table starts.
    pub first_line: u64,
    /// Where it ends, if another table stands below it.
    pub last_line: Option<u64>,
    /// How many records stand above it.
    pub titles: usize,
    /// The first of those, each with one space between its words.
    pub title: Vec<String>,
    pub first_row: Vec<String>,
    /// The lines that give those names, unless they are the cells of one.
    pub header_rows: Vec<Record>,
    pub naming: Naming,
    /// The lines under the header that hold labels or units.
    pub label_lines: Vec<u64>,
    pub width: usize,
    /// Whether nearly all rows of the head have that many cells.
    pub is_even: bool,
    /// The table inside, where each record was saved as one cell.
    pub unwrapped: Option<Hashed<Text>>,
    /// The table under a header of several rows, with the names that those give together.
    pub joined: Option<Hashed<Text>>,
    /// Its tables, if it has several.
    pub sections: Vec<Hashed<Text>>,
    /// Whether a cell of the head is a word for a total.
    pub names_a_total: bool,
    pub may_lead_with_total: bool,
    /// The user's word on single lines: whether they are data.
    pub marked: Vec<(MarkedLine, bool)>,
    pub(in crate::meant) header: FirstRow,
    /// Whether the first row could be one of the others by all its looks.
    pub is_first_like_the_rest: bool,
    /// A later line that may be the header, with all above it a title.
    pub rival_header: Option<RivalHeader>,
    /// An encoding that makes as much sense of the file.
    pub rival_encoding: Option<RivalEncoding>,
    /// The word of a title for what the amounts are counted in, and how many that is.
    pub scale: Option<(&'static str, u64)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RivalHeader {
    pub line: u64,
    pub names: Vec<String>,
    /// From the first of the table on.
    pub records_above: u64,
}

/// How the first line of a table gives its names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Naming {
    #[default]
    AsCells,
    /// The first column has no name, and not even an empty cell, as R writes.
    OneShort,
    /// After `#Fields:`, as web servers write.
    FieldsLine,
}

/// The head of a file, decoded.
pub struct Sample<'a> {
    pub text: &'a str,
    /// Lines from further on that have a backslash before a quote.
    pub late_lines: &'a str,
    pub guess: Guess,
    pub is_all: bool,
    pub is_settled: bool,
}

impl Text {
    /// Whether the file alone shows if its first row is a header.
    pub fn tells_header(&self) -> bool {
        self.header != FirstRow::Unsure
    }

    /// Whether words stand above columns of numbers or dates.
    pub fn has_sure_header(&self) -> bool {
        self.header == FirstRow::Header && self.width > 1
    }

    /// Whether the commas that cut its first line are those of a sentence.
    pub fn is_prose(&self) -> bool {
        (self.dialect.is_spaced() || self.dialect.delimiter.trim().is_empty() && self.dialect.delimiter != "\t")
            && self.header != FirstRow::Header
    }

    /// With its lines opened and the rows of its header joined, as far as either applies.
    pub fn tidiest(&self) -> &Self {
        let opened = self.unwrapped.as_deref().unwrap_or(self);
        opened.joined.as_deref().unwrap_or(opened)
    }

    /// Equal for guesses that would have a file cut into the same rows and cells.
    pub fn reading_key(&self) -> QueryKey {
        let marks = (self.guess.encoding, &self.json, &self.dialect, &self.null);
        QueryKey::of((marks, self.first_line, self.width, &self.first_row))
    }

    pub fn starts_with_data(&self) -> bool {
        self.header == FirstRow::Data
    }

    /// Whether the head may hold nothing but a preamble.
    pub fn may_start_later(&self) -> bool {
        self.json.is_none()
            && self.header != FirstRow::Header
            && (self.width < 3 || self.first_row.iter().any(String::is_empty))
    }

    pub(in crate::meant) fn of(sample: &Sample, hints: &Hints) -> Result<Self, Fault> {
        if let Some(json) = JsonShape::of(sample.text, sample.is_all) {
            return Ok(Self { json: Some(json), ..Self::with_no_table(sample, Dialect::default(), hints) });
        }
        if filled_lines(sample.text).take(SAMPLE_RECORDS).any(has_too_many_cells) {
            return Err(Fault::not_checked(Limit::Columns));
        }
        if let Some(text) = Self::under_fields_line(sample, hints) {
            return Ok(text);
        }
        let outline = Outline::find(sample.text, sample.late_lines, hints);
        if let Some(text) = Self::of_sections(sample, &outline, hints) {
            return Ok(text);
        }
        let unwrapped = Self::inside_cells(sample, &outline, hints).map(Hashed::from);
        Ok(Self { unwrapped, ..Self::of_outline(sample, &outline, hints) })
    }

    fn with_no_table(sample: &Sample, dialect: Dialect, hints: &Hints) -> Self {
        Self {
            guess: sample.guess,
            is_settled: sample.is_settled,
            json: None,
            null: hints.null_in(&dialect),
            dialect,
            first_line: hints.overrule.title_lines.unwrap_or(declared_delimiter(sample.text).is_some().into()) + 1,
            last_line: None,
            titles: 0,
            title: Vec::new(),
            first_row: Vec::new(),
            header_rows: Vec::new(),
            naming: Naming::AsCells,
            label_lines: Vec::new(),
            width: 1,
            is_even: true,
            unwrapped: None,
            joined: None,
            sections: Vec::new(),
            names_a_total: false,
            may_lead_with_total: false,
            marked: hints.overrule.marked.clone(),
            header: FirstRow::Unsure,
            is_first_like_the_rest: false,
            rival_header: None,
            rival_encoding: None,
            scale: None,
        }
    }

    fn of_outline(sample: &Sample, outline: &Outline, hints: &Hints) -> Self {
        let nothing = Self { titles: outline.titles(), ..Self::with_no_table(sample, outline.dialect.clone(), hints) };
        let Some(start) = outline.start else { return nothing };
        let records = &outline.records[..outline.records.len().min(start.at + SAMPLE_RECORDS)];
        let (first, rest) = (&records[start.at], &records[start.at + 1..]);
        let width = usual_width(records[start.at..].iter().map(Record::width));
        let is_short = hints.overrule.header != Some(false) && first_row::is_one_short(first, rest, sample.text);
        let rival_header = outline.rival.map(|rival| RivalHeader {
            line: outline.records[rival.at].line,
            names: outline.records[rival.at].cells.clone(),
            records_above: (rival.at - start.at) as u64,
        });
        let even = records[start.at..].iter().filter(|record| record.width() == width).count();
        let text = Self {
            title: title_of(&records[..start.at]),
            first_line: first.line,
            first_row: is_short.then(String::new).into_iter().chain(first.cells.iter().cloned()).collect(),
            header_rows: Vec::from_iter(outline.uncut_header.clone()),
            naming: if is_short { Naming::OneShort } else { Naming::AsCells },
            width,
            is_even: even * 10 >= (rest.len() + 1) * 9,
            names_a_total: rest.iter().flat_map(Record::texts).any(is_only_total),
            may_lead_with_total: may_lead_with_total(rest.iter().map(Record::trimmed)),
            header: if is_short { FirstRow::Header } else { start.looks },
            is_first_like_the_rest: !is_short && first_row::is_like_the_rest(first, rest),
            rival_header,
            scale: records[..start.at].iter().flat_map(Record::texts).find_map(|cell| WORDS.scale_in(cell)),
            ..nothing
        };
        let is_one_row = is_short || start.looks == FirstRow::Data || outline.uncut_header.is_some();
        match hints.overrule.header_lines {
            Some(lines) => text.with_stated_header(lines, records, hints),
            None if is_one_row => text,
            None => text.with_header_rows(records, hints),
        }
    }

    /// The user has said how many lines give the names, so no step has to join them.
    fn with_stated_header(self, lines: usize, records: &[Record], hints: &Hints) -> Self {
        let (at, end) = (self.titles, records.len().min(self.titles + lines));
        let stated = Self { header: FirstRow::Header, is_first_like_the_rest: false, rival_header: None, ..self };
        if end == at + 1 {
            return stated;
        }
        let body = Body::below(&records[end - 1], &records[end..]);
        let first_row = header_rows::join(&records[at..end], &body, hints);
        Self { first_row, header_rows: records[at..end].to_vec(), naming: Naming::AsCells, ..stated }
    }

    /// With the lines around its first one that belong to the header too.
    fn with_header_rows(self, records: &[Record], hints: &Hints) -> Self {
        let at = self.titles;
        let body = Body::below(&records[at], &records[at + 1..]);
        let end = at + 1 + header_rows::below(&records[at], &records[at + 1..], &body, hints);
        let may_start_higher = self.header == FirstRow::Header && hints.overrule.title_lines.is_none();
        let top = if may_start_higher { header_rows::top(records, &(at..end), &body, hints) } else { at };
        let lines_below = |first: usize| {
            records[first + 1..end].iter().filter(|row| !is_rule(row.texts())).map(|row| row.line).collect()
        };
        let may_lead_with_total = may_lead_with_total(records[end..].iter().map(Record::trimmed));
        let names = header_rows::join(&records[top..end], &body, hints);
        let unclear = header_rows::unclear_names(&records[at].cells, &body);
        if top == at && header_rows::unclear_names(&names, &body) >= unclear || top + 1 == end {
            return Self { label_lines: lines_below(at), may_lead_with_total, ..self };
        }
        let from = |first: usize| Self {
            titles: first,
            title: title_of(&records[..first]),
            first_line: records[first].line,
            first_row: records[first].cells.clone(),
            label_lines: lines_below(first),
            is_first_like_the_rest: false,
            may_lead_with_total,
            ..self.clone()
        };
        let header_rows = records[top..end].to_vec();
        let joined = Self { first_row: names, header_rows, label_lines: Vec::new(), ..from(top) };
        // Until the rows are joined, single words above a full line of names lose nothing as a title.
        let is_blank_corner = records[at].cell(body.corner()).is_empty();
        let stands_alone =
            unclear <= usize::from(is_blank_corner) && records[top..at].iter().all(|row| row.filled().count() == 1);
        Self { joined: Some(joined.into()), ..from(if stands_alone { at } else { top }) }
    }

    /// All lines of such a file stay rows of its first table, until the user picks one.
    fn of_sections(sample: &Sample, outline: &Outline, hints: &Hints) -> Option<Self> {
        let is_gap = |line: &str| !line.contains(char::is_alphanumeric);
        let mut below_start = sample.text.lines().skip(outline.records.first()?.line as usize);
        let is_overruled = hints.overrule.title_lines.is_some() || hints.overrule.header == Some(false);
        if is_overruled || !below_start.any(is_gap) {
            return None;
        }
        let records = outline::records(sample.text, &outline.dialect, hints, usize::MAX);
        let section = |own: &std::ops::Range<usize>| {
            let outline = Outline::of_records(records[own.clone()].to_vec(), 0, outline.dialect.clone(), hints);
            Self::of_outline(sample, &outline, hints)
        };
        let ranges = sections::find(&records, hints);
        let ended = |own| section(own).ending_above(records.get(own.end)).into();
        Some(Self { sections: ranges.iter().map(ended).collect(), ..section(ranges.first()?) })
    }

    fn ending_above(self, next: Option<&Record>) -> Self {
        let joined = self.joined.as_ref().map(|joined| Self::clone(joined).ending_above(next).into());
        Self { last_line: next.map(|next| next.line - 1), joined, ..self }
    }

    fn under_fields_line(sample: &Sample, hints: &Hints) -> Option<Self> {
        let mut remarks = (1..).zip(sample.text.lines().take_while(|line| line.starts_with('#')));
        let (line, names) = remarks.find_map(|(number, line)| {
            let (start, names) = line.split_at_checked("#Fields".len())?;
            start.eq_ignore_ascii_case("#Fields").then_some((number, names.trim_start_matches(':')))
        })?;
        let first_row: Vec<String> = names.split_whitespace().map(Into::into).collect();
        let with = |mark: &str| Dialect { delimiter: mark.into(), comment: Some(b'#'), ..Dialect::default() };
        let fits = |dialect: &Dialect| dialect.usual_width(sample.text, SAMPLE_RECORDS) == first_row.len();
        let dialect = ["\t", " ", ","].into_iter().map(with).find(fits)?;
        Some(Self {
            titles: line as usize,
            first_line: line,
            width: first_row.len(),
            first_row,
            naming: Naming::FieldsLine,
            header: FirstRow::Header,
            ..Self::with_no_table(sample, dialect, hints)
        })
    }

    /// A spreadsheet that took each line for one cell saves it so, in quotes.
    fn inside_cells(sample: &Sample, outline: &Outline, hints: &Hints) -> Option<Self> {
        let records = &outline.records[..outline.records.len().min(SAMPLE_RECORDS)];
        if records.len() < 2 || records.iter().any(|record| record.width() > 1) {
            return None;
        }
        let lines = records.iter().map(|record| record.cells[0].as_str()).collect::<Vec<_>>().join("\n");
        let inner = delimiter::choose(&lines, hints, SAMPLE_RECORDS).settled(&lines, "", hints);
        let inside = Outline::cut(sample.text, Dialect { is_wrapped: true, ..inner }, hints, SAMPLE_RECORDS);
        let width = inside.rows().first()?.width();
        let even = inside.rows().iter().filter(|row| row.width() == width).count();
        let is_even = even * 10 >= inside.rows().len() * 9 || even + 2 >= inside.rows().len().max(4);
        // Names as `Lee, Ann` and decimal commas are no table.
        let is_table = width > 1 && is_even && (inside.is_neat() || !inside.dialect.is_spaced() && width > 2);
        is_table.then(|| Self::of_outline(sample, &inside, hints))
    }
}

fn title_of(records: &[Record]) -> Vec<String> {
    const MOST_LINES: usize = 30;
    let line = |record: &Record| record.texts().flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
    records.iter().take(MOST_LINES).map(line).collect()
}

fn has_too_many_cells(line: &str) -> bool {
    let outside_quotes = |mark: &str| line.split('"').step_by(2).map(|part| part.matches(mark).count()).sum::<usize>();
    line.len() >= MAX_COLUMNS && DELIMITERS.into_iter().any(|mark| outside_quotes(mark) >= MAX_COLUMNS)
}
