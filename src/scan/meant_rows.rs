//! The rows of one file as meant, whatever its format, and what a pass over them leaves.

use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use crate::meant::{DelimitedRows, Form, JsonRows, Keys, Layout, Profile};
use crate::model::{Cells, DataType, Fault, Hashed, Mark, Place};
use crate::source::{Abridged, Input, Pass, Walk};
use crate::spark::{self, Rows};
use crate::work::Job;

/// What a last row starts with when it sums up the others.
const TOTAL_WORDS: [&str; 12] =
    ["total", "totals", "grand total", "sum", "summe", "gesamt", "totale", "итого", "合计", "总计", "合計", "합계"];

pub enum MeantRows<'a> {
    Delimited(Box<DelimitedRows<'a>>),
    Json(Box<JsonRows>),
    Stored(Box<dyn Rows>, Keys, Vec<DataType>),
}

impl<'a> MeantRows<'a> {
    /// `keys` are those that an earlier pass found, so that positions are the same wherever reading starts.
    pub fn open(
        input: &Input,
        layout: &'a Layout,
        keys: Option<&Keys>,
        from: Option<Mark>,
        job: &Job,
    ) -> Result<Self, Fault> {
        Ok(match &layout.form {
            Form::Delimited => Self::Delimited(DelimitedRows::open(input, layout, from, job)?.into()),
            Form::Json(shape) => {
                Self::Json(JsonRows::open(input, layout, shape, keys.cloned().unwrap_or_default(), from, job)?.into())
            }
            Form::Parquet | Form::Orc => {
                let (fields, rows) = spark::open_as_stored(input, layout.form == Form::Orc, from, job)?;
                let (names, kinds) = fields.into_iter().map(|field| (field.name, field.kind)).unzip();
                Self::Stored(rows, Keys { names, ..Keys::default() }, kinds)
            }
        })
    }

    /// Moves to the next row and puts its cells into `cells`, by position and as they are written.
    pub fn next(&mut self, cells: &mut Cells) -> Result<Option<Place>, Fault> {
        match self {
            Self::Delimited(records) => records.next(cells),
            Self::Json(documents) => documents.next(cells),
            Self::Stored(rows, ..) => {
                cells.clear();
                rows.next(Some(cells))
            }
        }
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct MeantFacts {
    pub rows: u64,
    pub marks: Vec<Mark>,
    /// By position in the file.
    pub profiles: Hashed<Vec<Profile>>,
    /// The names, for a format that has them in its records or its footer.
    pub keys: Option<Hashed<Keys>>,
    /// The types, for a format that stores them.
    pub kinds: Option<Hashed<Vec<DataType>>>,
    /// Equal for files whose first rows are, and whose last rows are.
    pub sketch: u64,
    /// The line of a last row that looks like a sum of the others.
    pub totals_line: Option<u64>,
    /// The line of a last row that is a single cell under a wider table.
    pub remark_line: Option<u64>,
    pub has_line_breaks: bool,
    /// Whether there are empty rows or repeats of the header among the rows.
    pub has_fillers: bool,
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
        MeantFacts::of(&self.input, &self.layout, job)
    }

    fn on_abridgement(&self, lines: &Arc<Abridged>, job: &Job) -> Option<MeantFacts> {
        MeantFacts::of(&lines.stand_in(&self.input), &self.layout, job).ok().filter(|facts| facts.fault.is_none())
    }
}

impl MeantFacts {
    fn of(input: &Input, layout: &Layout, job: &Job) -> Result<Self, Fault> {
        let (mut facts, mut rows) = (Self::default(), MeantRows::open(input, layout, None, None, job)?);
        let mut profiles = Vec::new();
        facts.fault = facts.add_rows(&mut rows, Walk::of(input), &mut profiles).err();
        facts.profiles = profiles.into();
        match rows {
            MeantRows::Delimited(records) => {
                (facts.has_fillers, facts.has_line_breaks) = (records.has_fillers, records.has_line_breaks)
            }
            MeantRows::Json(documents) => {
                (facts.has_several_documents, facts.keys) =
                    (documents.has_several_documents, Some(documents.keys.into()))
            }
            MeantRows::Stored(_, keys, kinds) => (facts.keys, facts.kinds) = (Some(keys.into()), Some(kinds.into())),
        }
        Ok(facts)
    }

    fn add_rows(&mut self, rows: &mut MeantRows, mut walk: Walk, profiles: &mut Vec<Profile>) -> Result<(), Fault> {
        let (mut cells, mut first, mut last, mut last_line) = (Cells::default(), None, Cells::default(), 0);
        while let Some(place) = rows.next(&mut cells)?.map(|place| walk.meet(place)) {
            Mark::note(&mut self.marks, place, self.rows + walk.left_out);
            self.rows += 1;
            if profiles.len() < cells.len() {
                profiles.resize(cells.len(), Profile::default());
            }
            for (profile, cell) in profiles.iter_mut().zip(cells.iter()) {
                cell.inspect(|cell| profile.add(cell));
            }
            first.get_or_insert_with(|| cells.clone());
            std::mem::swap(&mut cells, &mut last);
            last_line = place.line;
        }
        self.rows += walk.all_left_out();
        let is_delimited = matches!(rows, MeantRows::Delimited(_));
        let is_total = is_delimited && self.rows > 1 && is_total(last.iter().flatten());
        self.totals_line = is_total.then_some(last_line);
        self.remark_line = (is_delimited && !is_total && last.len() == 1 && profiles.len() > 1).then_some(last_line);
        self.sketch = sketch([&first.unwrap_or_default(), &last].map(|row| row.iter().map(Option::unwrap_or_default)));
        walk.finish()
    }
}

pub fn is_total<'a>(mut cells: impl Iterator<Item = &'a str>) -> bool {
    let first = cells.find(|cell| !cell.is_empty()).map(|cell| cell.trim().trim_end_matches([':', '：']));
    first.is_some_and(|word| word.starts_with(char::is_alphabetic) && TOTAL_WORDS.contains(&&*word.to_lowercase()))
}

pub fn sketch<'a>(first_and_last: [impl Iterator<Item = &'a str>; 2]) -> u64 {
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    first_and_last.into_iter().flatten().for_each(|cell| cell.hash(&mut hasher));
    hasher.finish()
}

/// Equal for files with equal rows.
pub fn digest(input: &Input, layout: &Layout, job: &Job) -> Result<u64, Fault> {
    let (mut rows, mut cells, mut digest) =
        (MeantRows::open(input, layout, None, None, job)?, Cells::default(), DefaultHasher::new());
    while rows.next(&mut cells)?.is_some() {
        cells.hash(&mut digest);
    }
    Ok(digest.finish())
}
