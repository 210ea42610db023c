//! The rows of one file as meant, whatever its format, and what a pass over them leaves.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::meant::{Documents, Form, Keys, Layout, Profile, Records};
use crate::model::{Cells, DataType, Fault, Mark, Place};
use crate::source::Input;
use crate::spark::{self, Rows};
use crate::work::Job;

/// What a last row starts with when it sums up the others.
const TOTAL_WORDS: [&str; 12] =
    ["total", "totals", "grand total", "sum", "summe", "gesamt", "totale", "итого", "合计", "总计", "合計", "합계"];

pub enum MeantRows<'a> {
    Delimited(Box<Records<'a>>),
    Json(Box<Documents>),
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
            Form::Delimited => Self::Delimited(Records::open(input, layout, from, job)?.into()),
            Form::Json(shape) => {
                Self::Json(Documents::open(input, layout, shape, keys.cloned().unwrap_or_default(), from, job)?.into())
            }
            Form::Stored { is_orc } => {
                let (fields, rows) = spark::open_as_stored(input, *is_orc, from, job)?;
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
    pub profiles: Vec<Profile>,
    /// The names, for a format that has them in its records or its footer.
    pub keys: Option<Box<Keys>>,
    /// The types, for a format that stores them.
    pub kinds: Option<Vec<DataType>>,
    /// Equal for files with equal rows.
    pub digest: u64,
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

impl MeantFacts {
    pub fn read(input: &Input, layout: &Layout, job: &Job) -> Result<Self, Fault> {
        let (mut facts, mut rows) = (Self::default(), MeantRows::open(input, layout, None, None, job)?);
        facts.fault = facts.add_rows(&mut rows).err();
        match rows {
            MeantRows::Delimited(records) => {
                (facts.has_fillers, facts.has_line_breaks) = (records.has_fillers, records.has_line_breaks)
            }
            MeantRows::Json(documents) => {
                (facts.has_several_documents, facts.keys) =
                    (documents.has_several_documents, Some(documents.keys.into()))
            }
            MeantRows::Stored(_, keys, kinds) => (facts.keys, facts.kinds) = (Some(keys.into()), Some(kinds)),
        }
        Ok(facts)
    }

    fn add_rows(&mut self, rows: &mut MeantRows) -> Result<(), Fault> {
        let (mut cells, mut last, mut last_line, mut digest) =
            (Cells::default(), Cells::default(), 0, DefaultHasher::new());
        while let Some(place) = rows.next(&mut cells)? {
            Mark::note(&mut self.marks, place, self.rows);
            self.rows += 1;
            if self.profiles.len() < cells.len() {
                self.profiles.resize(cells.len(), Profile::default());
            }
            for (profile, cell) in self.profiles.iter_mut().zip(cells.iter()) {
                cell.inspect(|cell| profile.add(cell));
            }
            cells.hash(&mut digest);
            std::mem::swap(&mut cells, &mut last);
            last_line = place.line;
        }
        let first_word =
            last.iter().flatten().next().map(|cell| cell.trim().trim_end_matches([':', '：']).to_lowercase());
        let is_total = matches!(rows, MeantRows::Delimited(_))
            && self.rows > 1
            && first_word.is_some_and(|word| TOTAL_WORDS.contains(&&*word));
        let is_remark = matches!(rows, MeantRows::Delimited(_)) && last.len() == 1 && self.profiles.len() > 1;
        self.remark_line = (is_remark && !is_total).then_some(last_line);
        (self.totals_line, self.digest) = (is_total.then_some(last_line), digest.finish());
        Ok(())
    }
}
