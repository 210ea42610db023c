//! All that the head of a text file says about how it is written.

use super::dialect::{self, Dialect, Sampled, declared_delimiter, usual_width};
use super::encoding::{Guess, RivalEncoding};
use super::header::{self, FirstRow};
use super::probe::SAMPLE_RECORDS;
use super::profile::{NULL_WORD, looks_like_value};
use super::{Hints, JsonShape, WORDS};
use crate::model::{Fault, Hashed, Limit, MAX_COLUMNS, NullMark};
use crate::text::filled_lines;
use crate::work::QueryKey;

#[derive(Debug, PartialEq, Eq, Hash)]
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
    /// How many records stand above it.
    pub titles: usize,
    pub first_row: Vec<String>,
    pub naming: Naming,
    /// The lines under the header that hold labels or units.
    pub label_lines: Vec<u64>,
    pub width: usize,
    /// Whether nearly all rows of the head have that many cells.
    pub is_even: bool,
    /// The table inside, where each record was saved as one cell.
    pub unwrapped: Option<Hashed<Text>>,
    pub(super) header: FirstRow,
    /// Whether the first row could be one of the others by all its looks.
    pub is_first_like_the_rest: bool,
    /// A later line that may be the header, with all above it a title.
    pub rival_header: Option<RivalHeader>,
    /// An encoding that makes as much sense of the file.
    pub rival_encoding: Option<RivalEncoding>,
    /// The word of a title for what the amounts are counted in, and how many that is.
    pub scale: Option<(&'static str, u64)>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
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
pub(super) struct Sample<'a> {
    pub text: &'a str,
    /// Lines from further on that have a backslash before a quote.
    pub late_lines: &'a str,
    pub guess: Guess,
    pub is_all: bool,
    pub is_settled: bool,
}

/// One way to cut a head into a table.
struct Table {
    dialect: Dialect,
    /// A usual word for null stands in place of the call's, which could be taken for a name or a unit.
    records: Vec<Sampled>,
    /// How many of the records stand above it.
    titles: usize,
    /// The position of a later one that may be its header.
    rival_header: Option<usize>,
    /// As it is written.
    first_row: Vec<String>,
}

impl Table {
    fn cut(text: &str, dialect: Dialect, hints: &Hints, most: usize) -> Self {
        let mut records = dialect.sample(text, most);
        let null = null_in(&dialect, hints).filter(|null| !looks_like_value(null.text.trim()));
        let written = null.is_some().then(|| records.clone());
        let cells = records.iter_mut().flat_map(|record| &mut record.cells);
        cells.filter(|cell| null.as_ref().is_some_and(|null| null.is(cell))).for_each(|cell| *cell = NULL_WORD.into());
        let declares = usize::from(declared_delimiter(text).is_some()).min(records.len());
        let (titles, rival_header) = match hints.overrule.title_lines {
            Some(lines) => (records.iter().take_while(|record| record.line <= lines).count(), None),
            None => {
                let (titles, rival) = header::start_of_table(&records[declares..]);
                (declares + titles, rival.map(|rival| declares + rival))
            }
        };
        let first = written.as_ref().unwrap_or(&records).get(titles);
        let first_row = first.map(|record| record.cells.clone()).unwrap_or_default();
        Self { dialect, records, titles, rival_header, first_row }
    }

    fn empty(dialect: Dialect) -> Self {
        Self { dialect, records: Vec::new(), titles: 0, rival_header: None, first_row: Vec::new() }
    }

    /// Goes by the first records if they show a table. A long preamble takes a look at all.
    fn find(sample: &Sample, hints: &Hints) -> Self {
        let Sample { text, late_lines, .. } = *sample;
        let sniffed = |most| Self::cut(text, Dialect::sniff(text, late_lines, hints, most), hints, most);
        let mut table = sniffed(SAMPLE_RECORDS);
        if table.records.len() == SAMPLE_RECORDS && !table.is_neat() {
            table = sniffed(usize::MAX);
        }
        if table.is_neat() || hints.overrule.delimiter.is_some() || declared_delimiter(text).is_some() {
            return table;
        }
        // Lines of a preamble can outvote the table on the delimiter.
        let others = dialect::candidates(text, hints).filter(|other| other.delimiter != table.dialect.bare_delimiter());
        let mut others = others.map(|other| Self::cut(text, other.settled(text, late_lines, hints), hints, usize::MAX));
        let other = others.find(|other| other.titles > 0 && other.is_neat());
        other.unwrap_or(table)
    }

    fn rows(&self) -> &[Sampled] {
        &self.records[self.titles..]
    }

    /// Whether even rows stand under a header, or hold values from the first line on.
    fn is_neat(&self) -> bool {
        let rows = self.rows();
        let width = usual_width(self.rows());
        let even = rows.iter().filter(|row| row.cells.len() == width).count();
        let is_told = match header::evidence(rows) {
            FirstRow::Header => rows[0].cells.len() >= width,
            _ => {
                self.titles == 0
                    && width > 2
                    && rows.iter().filter(|row| header::filled(row).count() > 2).count() * 2 > rows.len()
            }
        };
        width > 1 && rows.len() > 1 && (even * 10 >= rows.len() * 8 || even + 2 >= rows.len().max(4)) && is_told
    }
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

    pub(super) fn of(sample: &Sample, hints: &Hints) -> Result<Self, Fault> {
        if let Some(json) = JsonShape::of(sample.text, sample.is_all) {
            let nothing = Table::empty(Dialect::default());
            return Ok(Self { json: Some(json), ..Self::of_table(sample, nothing, hints) });
        }
        if filled_lines(sample.text).take(SAMPLE_RECORDS).any(has_too_many_cells) {
            return Err(Fault::not_checked(Limit::Columns));
        }
        if let Some(text) = Self::under_fields_line(sample, hints) {
            return Ok(text);
        }
        let table = Table::find(sample, hints);
        let unwrapped = Self::inside_cells(sample, &table, hints).map(Hashed::from);
        Ok(Self { unwrapped, ..Self::of_table(sample, table, hints) })
    }

    fn of_table(sample: &Sample, table: Table, hints: &Hints) -> Self {
        let rows = &table.rows()[..table.rows().len().min(SAMPLE_RECORDS)];
        let width = usual_width(rows);
        let is_short = hints.overrule.header != Some(false) && header::is_one_short(rows, sample.text);
        let names = table.first_row.iter().cloned();
        let skipped = hints.overrule.title_lines.unwrap_or(declared_delimiter(sample.text).is_some().into());
        let rival_header = table.rival_header.map(|at| RivalHeader {
            line: table.records[at].line,
            names: table.records[at].cells.clone(),
            records_above: (at - table.titles) as u64,
        });
        let mut title_cells = table.records[..table.titles].iter().flat_map(|record| &record.cells);
        Self {
            is_first_like_the_rest: !is_short && header::is_like_the_rest(rows),
            rival_header,
            rival_encoding: None,
            scale: title_cells.find_map(|cell| WORDS.scale_in(cell)),
            guess: sample.guess,
            is_settled: sample.is_settled,
            json: None,
            first_line: rows.first().map_or(skipped + 1, |record| record.line),
            titles: table.titles,
            first_row: is_short.then(String::new).into_iter().chain(names).collect(),
            naming: if is_short { Naming::OneShort } else { Naming::AsCells },
            label_lines: header::label_lines(rows),
            width,
            is_even: rows.iter().filter(|record| record.cells.len() == width).count() * 10 >= rows.len() * 9,
            unwrapped: None,
            header: if is_short { FirstRow::Header } else { header::evidence(rows) },
            null: null_in(&table.dialect, hints),
            dialect: table.dialect,
        }
    }

    fn under_fields_line(sample: &Sample, hints: &Hints) -> Option<Self> {
        let mut remarks = (1..).zip(sample.text.lines().take_while(|line| line.starts_with('#')));
        let (line, names) = remarks.find_map(|(number, line)| {
            let (start, names) = line.split_at_checked("#Fields".len())?;
            start.eq_ignore_ascii_case("#Fields").then_some((number, names.trim_start_matches(':')))
        })?;
        let first_row: Vec<String> = names.split_whitespace().map(Into::into).collect();
        let with = |mark: &str| Dialect { delimiter: mark.into(), comment: Some(b'#'), ..Dialect::default() };
        let fits = |dialect: &Dialect| usual_width(&dialect.sample(sample.text, SAMPLE_RECORDS)) == first_row.len();
        let dialect = ["\t", " ", ","].into_iter().map(with).find(fits)?;
        let text = Self::of_table(sample, Table::empty(dialect), hints);
        let width = first_row.len();
        Some(Self {
            titles: line as usize,
            first_line: line,
            first_row,
            naming: Naming::FieldsLine,
            width,
            header: FirstRow::Header,
            ..text
        })
    }

    /// A spreadsheet that took each line for one cell saves it so, in quotes.
    fn inside_cells(sample: &Sample, table: &Table, hints: &Hints) -> Option<Self> {
        let records = &table.records[..table.records.len().min(SAMPLE_RECORDS)];
        let is_one_column = records.len() > 1 && records.iter().all(|record| record.cells.len() == 1);
        let lines: Vec<&str> =
            records.iter().filter(|_| is_one_column).map(|record| record.cells[0].as_str()).collect();
        let inner = Dialect::sniff(&lines.join("\n"), "", hints, SAMPLE_RECORDS);
        let inside = Table::cut(sample.text, Dialect { is_wrapped: true, ..inner }, hints, SAMPLE_RECORDS);
        let width = inside.rows().first()?.cells.len();
        let even = inside.rows().iter().filter(|row| row.cells.len() == width).count();
        let is_even = even * 10 >= inside.rows().len() * 9 || even + 2 >= inside.rows().len().max(4);
        // Names as `Lee, Ann` and decimal commas are no table.
        let is_table = width > 1 && is_even && (inside.is_neat() || !inside.dialect.is_spaced() && width > 2);
        (is_one_column && is_table).then(|| Self::of_table(sample, inside, hints))
    }
}

fn null_in(dialect: &Dialect, hints: &Hints) -> Option<NullMark> {
    hints.null.as_ref().map(|null| if dialect.is_spaced() { null.behind_space() } else { null.clone() })
}

fn has_too_many_cells(line: &str) -> bool {
    let outside_quotes = |mark: &str| line.split('"').step_by(2).map(|part| part.matches(mark).count()).sum::<usize>();
    line.len() >= MAX_COLUMNS && dialect::DELIMITERS.into_iter().any(|mark| outside_quotes(mark) >= MAX_COLUMNS)
}
