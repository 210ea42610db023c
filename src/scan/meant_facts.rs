//! The pass over the rows of one file as meant, and what it leaves.

use std::hash::BuildHasher;
use std::ops::ControlFlow;
use std::sync::Arc;

use foldhash::quality::FixedState;

use super::asides::PlainStretch;
use super::fastpath::MeantColumn;
use super::meant_rows::BlockReader;
use super::{ColumnTally, MeantRows, Misfit, OddCell, asides, second_look};
use crate::meant::{
    Aside, FEW_ROWS, FieldTree, Form, Irregularities, JsonIrregularities, Keys, Layout, MOST_LEADING_ROWS, Profile,
    Spelling, StoredValues, has_total_word, is_error_cell, is_rule, looks_like_value, may_end_with_aside,
};
use crate::model::{Block, Cells, DataType, DurationUnit, Encoding, Fault, Field, Hashed, Mark, NullMark, Stretch};
use crate::source::{Abridged, Input, Pass, Walk};
use crate::spark::{self, Rows};
use crate::work::Job;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeantFacts {
    pub rows: u64,
    pub marks: Vec<Mark>,
    /// By position in the file.
    pub profiles: Hashed<Vec<Profile>>,
    /// The names, for a format that has them in its records or its footer.
    pub keys: Option<Hashed<Keys>>,
    /// The types, for a format that stores them.
    pub kinds: Option<Hashed<Vec<DataType>>>,
    /// By position; only where the stored types of files differ.
    pub stored_values: Vec<StoredValues>,
    pub duration_units: Vec<DurationUnit>,
    /// The hashes of the first row and of the last.
    pub ends: [u64; 2],
    /// By position: what the values of a JSON key look like inside.
    pub fields: Vec<FieldTree>,
    /// The rows that are no data, by their lines.
    pub asides: Vec<Aside>,
    /// What the search for them saw of the other rows of a long file, in the order of their lines.
    pub plain_stretches: Arc<[PlainStretch]>,
    /// The first row of nothing but words under rows of values, which may start another table.
    pub row_of_words: Option<u64>,
    /// For each column of values and very few words: the first word below a value.
    pub turning_cells: Vec<OddCell>,
    /// For each column in which very few dates show the order of day and month: the first of them.
    pub stray_dates: Vec<OddCell>,
    /// Whether the first or the last row has a cell with space around it.
    pub is_padded: bool,
    /// By position; only under a recipe.
    pub tallies: Vec<ColumnTally>,
    /// Those that the filters of a recipe take out.
    pub filtered_rows: u64,
    /// The first cell of each column that is not as the recipe says.
    pub misfits: Vec<Misfit>,
    /// How many rows each of the recipe's patterns dropped.
    pub matched: Vec<u64>,
    /// For each step that reshapes rows: how many it took, and how many it gave.
    pub reshaped: Vec<[u64; 2]>,
    pub seen: Irregularities,
    pub seen_in_json: JsonIrregularities,
    pub has_several_documents: bool,
    /// What ended the rows early.
    pub fault: Option<Fault>,
}

/// The pass over a file's rows as meant.
pub struct GatherFacts {
    pub input: Input,
    pub layout: Hashed<Layout>,
}

impl Pass for GatherFacts {
    type Found = MeantFacts;

    fn in_full(&self, job: &Job) -> Result<MeantFacts, Fault> {
        match self.layout.form {
            Form::Stored(api) => self.of_stored(api, false, job),
            _ => self.facts(&self.input, job),
        }
    }

    fn on_sound_file(&self, job: &Job) -> Option<MeantFacts> {
        let Form::Stored(api) = self.layout.form else { return None };
        self.of_stored(api, true, job).ok().filter(|facts| facts.fault.is_none())
    }

    fn on_abridgement(&self, lines: &Arc<Abridged>, job: &Job) -> Option<MeantFacts> {
        self.facts(&lines.stand_in(&self.input), job).ok().filter(|facts| facts.fault.is_none())
    }
}

/// As in a file of text. Spark's type for a time of day is new, and off by default.
fn times_as_text(kind: DataType) -> DataType {
    match kind {
        DataType::Time => DataType::String,
        DataType::Array(element) => DataType::Array(times_as_text(*element).into()),
        DataType::Map(key, value) => DataType::Map(times_as_text(*key).into(), times_as_text(*value).into()),
        DataType::Struct(fields) => DataType::Struct(
            fields.into_iter().map(|field| Field::new(field.name, times_as_text(field.kind))).collect(),
        ),
        other => other,
    }
}

impl GatherFacts {
    /// A file that stores its types needs no look at its values, and a sound one none at its pages.
    fn of_stored(&self, api: crate::model::Api, is_sound: bool, job: &Job) -> Result<MeantFacts, Fault> {
        let (fields, mut rows) = spark::open_as_stored(&self.input, api, None, job)?;
        let promised = rows.remaining();
        let mut first = Cells::default();
        let mut count = 0;
        let mut read = || -> Result<(), Fault> {
            while !(is_sound && count > 0) && rows.next((count == 0).then_some(&mut first))?.is_some() {
                count += 1;
            }
            Ok(())
        };
        let fault = read().err();
        let inspection = spark::inspect(&self.input, api, job)?;
        let count = promised.filter(|_| is_sound).map_or(count, |rows| rows.end);
        let first: Vec<&str> = first.iter().map(Option::unwrap_or_default).collect();
        let (names, kinds): (_, Vec<DataType>) =
            fields.into_iter().map(|field| (field.name, times_as_text(field.kind))).unzip();
        Ok(MeantFacts {
            fault: fault.or(inspection.fault),
            duration_units: inspection.duration_units,
            marks: Mark::of_stored_rows(0..count),
            keys: Some(Keys::of_names(names).into()),
            kinds: Some(kinds.into()),
            ..MeantFacts::of_ends(&first, &[], count)
        })
    }

    /// `lines` are the file's, or its abridgement.
    fn facts(&self, lines: &Input, job: &Job) -> Result<MeantFacts, Fault> {
        let mut rows = MeantRows::open(lines, &self.layout, None, None, job)?;
        if let MeantRows::Json(documents) = &mut rows {
            documents.fields = Some(Vec::new());
        }
        let mut tally = Tally::default();
        let fault = tally.add_rows(&mut rows, Walk::as_meant(lines)).err();
        let [first, recent, last] = [&tally.first, &tally.recent, &tally.last]
            .map(|row| row.iter().map(Option::unwrap_or_default).collect::<Vec<_>>());
        let mut facts = MeantFacts { fault, ..MeantFacts::of_ends(&first, &last, tally.rows) };
        let mut profiles: Vec<Profile> = tally.columns.iter().map(|column| column.profile).collect();
        let file = BlockReader { input: &self.input, layout: &self.layout, job };
        let is_long = tally.rows > MOST_LEADING_ROWS;
        let has_stretches = is_long && self.input.is_seekable() && self.layout.form == Form::Delimited;
        let stretches = Mark::stretches(if has_stretches { &tally.marks } else { &[] });
        if facts.fault.is_none() {
            second_look::take(&mut profiles, &file, &stretches)?;
            facts.stray_dates = second_look::stray_dates(&mut profiles, &file, tally.rows)?;
        }
        let is_list = lines.abridged().is_some_and(|own| own.list.is_some());
        let in_file = |line: Option<u64>| line.map(|line| Walk::line_of(lines, line));
        match rows {
            MeantRows::Delimited(records) if lines.abridged().is_some() && records.needs_every_line(lines) => {
                return Err(Walk::unsound());
            }
            MeantRows::Delimited(records) => {
                let has_asides = tally.shows_aside
                    || self.layout.names_a_total
                    || !self.layout.marked.is_empty()
                    || (self.layout.may_lead_with_total && tally.rows <= MOST_LEADING_ROWS)
                    || !self.layout.page_title.is_empty()
                    || !self.layout.label_lines.is_empty()
                    || may_end_with_aside([&first, &recent, &last], tally.rows);
                if facts.fault.is_none() && (has_asides || (tally.rows <= FEW_ROWS && asides::meets_total_word(&file)?))
                {
                    let (asides, plain_stretches) = asides::search(&file, &stretches, is_long)?;
                    (facts.asides, facts.plain_stretches) = (asides, plain_stretches.into());
                }
                facts.seen = records.seen.with_lines(|line| Walk::line_of(lines, line));
                let is_data = |line: &u64| facts.asides.iter().all(|aside| aside.line != *line);
                facts.row_of_words = tally.row_of_words.filter(is_data);
                let mut turning = tally.turning_cells;
                turning.retain(|cell| {
                    let is_of_row = is_data(&cell.line) && Some(cell.line) != tally.row_of_words;
                    facts.fault.is_none() && is_of_row && profiles[cell.position].has_turned_to_text()
                });
                facts.turning_cells = second_look::slips(turning, &file)?;
            }
            MeantRows::Json(documents) if lines.abridged().is_some() && documents.seen.spans_lines => {
                return Err(Walk::unsound());
            }
            // In a list, a line does not tell what was left out above it.
            MeantRows::Json(documents) if is_list && documents.seen.repeated_key.is_some() => {
                return Err(Walk::unsound());
            }
            MeantRows::Json(documents) => {
                facts.has_several_documents = documents.has_several_documents;
                facts.seen_in_json = documents.seen;
                facts.seen_in_json.repeated_key = in_file(documents.seen.repeated_key);
                facts.seen_in_json.overwritten_value = in_file(documents.seen.overwritten_value);
                facts.keys = Some(documents.keys.into());
                facts.fields = documents.fields.unwrap_or_default();
            }
            MeantRows::Stored(_) => {}
        }
        Ok(MeantFacts { marks: tally.marks, profiles: profiles.into(), ..facts })
    }
}

impl MeantFacts {
    /// Those that can be read side by side, if the input is seekable.
    pub fn stretches(&self, layout: &Layout) -> Vec<Stretch> {
        // The marks of JSON count bytes of UTF-8, and reaching one in another encoding takes reading up to it.
        let is_recoded = matches!(layout.form, Form::Xml(_))
            || (matches!(layout.form, Form::Json(_)) && layout.encoding != Encoding::UTF_8);
        Mark::stretches(if is_recoded || self.fault.is_some() { &[] } else { &self.marks })
    }

    pub fn text_spelling(&self) -> Spelling {
        if self.seen.has_null_marks || self.seen.has_formulas { Spelling::MarkedText } else { Spelling::Text }
    }

    /// What follows from the first and the last of this many rows.
    pub fn of_ends(first: &[&str], last: &[&str], rows: u64) -> Self {
        // A cell that holds a long list may have been abridged, but not at its start.
        let start_of = |cell: &&str| FixedState::default().hash_one(&cell.as_bytes()[..cell.len().min(200)]);
        let hash =
            |row: &[&str]| row.iter().map(start_of).fold(0, |all, own| FixedState::default().hash_one((all, own)));
        let is_padded = first.iter().chain(last).any(|cell| cell.trim() != *cell);
        Self { rows, is_padded, ends: [first, last].map(hash), ..Self::default() }
    }
}

#[derive(Default)]
struct Tally {
    rows: u64,
    marks: Vec<Mark>,
    columns: Vec<MeantColumn>,
    first: Cells,
    /// The one that was seen before the last.
    recent: Cells,
    last: Cells,
    /// Whether it has a rule of dashes, or a word for a total among numbers or dates.
    shows_aside: bool,
    row_of_words: Option<u64>,
    turning_cells: Vec<OddCell>,
}

impl Tally {
    fn add_rows(&mut self, rows: &mut MeantRows, mut walk: Walk) -> Result<(), Fault> {
        let null = rows.null();
        let mut lines = Vec::new();
        _ = rows.each_block(Stretch::default(), |block| {
            lines.clear();
            for row in 0..block.len() {
                let place = walk.meet(block.place(row));
                Mark::note(&mut self.marks, place, self.rows + row as u64 + walk.left_out);
                lines.push(place.line);
            }
            self.add(block, &lines, null);
            ControlFlow::Continue(())
        })?;
        self.rows += walk.all_rows_left_out();
        walk.finish()
    }

    /// `lines` are those of the rows in their file.
    fn add(&mut self, block: &Block, lines: &[u64], null: Option<&NullMark>) {
        if self.rows == 0 {
            block.copy_row(0, &mut self.first);
        }
        self.rows += block.len() as u64;
        for row in block.len().saturating_sub(2)..block.len() {
            std::mem::swap(&mut self.recent, &mut self.last);
            block.copy_row(row, &mut self.last);
        }
        self.columns.resize(self.columns.len().max(block.width()), MeantColumn::default());
        let mut turning_rows = Vec::new();
        for (at, column) in self.columns.iter_mut().enumerate().take(block.width()) {
            let values = block.column(at).map(|cell| cell.filter(|cell| !null.is_some_and(|null| null.is(cell))));
            let turn = column.add_all(values);
            self.turning_cells.extend(turn.and_then(|row| Some(OddCell::new(at, lines[row], block.get(row, at)?))));
            turning_rows.extend(turn.filter(|&row| !block.get(row, at).is_some_and(is_error_cell)));
        }
        turning_rows.sort_unstable();
        for turns in turning_rows.chunk_by(|a, b| a == b) {
            let cells = || block.row(turns[0]).flatten();
            if turns.len() > 1 && !cells().any(looks_like_value) {
                self.row_of_words.get_or_insert(lines[turns[0]]);
            }
            self.shows_aside |= cells().any(has_total_word);
        }
        self.shows_aside |= (0..block.len()).any(|row| is_rule(block.row(row).flatten()));
    }
}
