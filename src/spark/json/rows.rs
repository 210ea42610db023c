//! From JSON documents to rows: an object is one row, an array one for each element, anything else a corrupt row.

use super::Options;
use super::array::Next;
use super::convert::{Converter, FEW_FIELDS, values_by_field};
use super::documents::{Document, Documents};
use super::fit::Fit;
use crate::model::{Cells, DataType, Fault, Field, Mark, Place, Rounding, Unmodelled};
use crate::source::Section;
use crate::spark::lines::separator_bytes;
use crate::spark::malformed::Policy;
use crate::spark::options::Mode;
use crate::spark::prediction::{Load, Stop};
use crate::spark::reader::{Format, Rows};
use crate::spark::values::Miss;
use crate::spark::{Reach, Span};
use crate::text::Charset;
use crate::text::json::{Kind, Value};
use crate::work::{Job, QueryKey};

#[derive(Hash)]
struct Json {
    options: Options,
    policy: Policy,
    is_inferred: bool,
    /// Each column, if the query reads it from the records.
    columns: Vec<Option<Field>>,
    /// Those that it reads.
    fields: Vec<Field>,
}

pub fn format(load: &mut Load, data: &[Field], needed: &[bool]) -> Result<Box<dyn Format>, Stop> {
    let options = Options::parse(load)?;
    let policy = load.policy(data, needed, true)?;
    if data
        .iter()
        .any(|field| field.kind.contains(&|kind| matches!(kind, DataType::Map(key, _) if **key != DataType::String)))
    {
        return Err(Stop::not_checked(Unmodelled::JsonMapKeys));
    }
    let column = |(index, field): (usize, &Field)| {
        (needed[index] && policy.corrupt_column != Some(index)).then(|| field.clone())
    };
    let columns: Vec<Option<Field>> = data.iter().enumerate().map(column).collect();
    Ok(Box::new(Json {
        fields: columns.iter().flatten().cloned().collect(),
        columns,
        options,
        policy,
        is_inferred: load.call.schema.is_none(),
    }))
}

impl Format for Json {
    fn open<'a>(&'a self, span: &Span, from: Option<Mark>, job: &Job) -> Result<Box<dyn Rows + 'a>, Fault> {
        Ok(Box::new(JsonRows {
            json: self,
            documents: Documents::open(&self.options, span, from, job)?,
            counts_by_cells: self.counts_by_cells(),
            document: Document::Blank,
            waiting: 0,
            skipped: 0,
            place: Place::default(),
            sound: true,
            row: Cells::default(),
        }))
    }

    fn counts_by_cells(&self) -> bool {
        let can_raise = |field: &Field| {
            field.kind.contains(&|kind| *kind == DataType::Binary || self.options.dates.can_raise(kind))
        };
        self.policy.mode != Mode::Permissive || self.columns.iter().flatten().any(can_raise)
    }

    fn converts(&self, section: &Section) -> bool {
        let keeps_source = self.options.keeps_source && self.options.charset.is_none();
        let mut fit = Fit { is_inferred: self.is_inferred, keeps_source, rounding: Rounding::default() };
        section.paths.as_ref().is_none_or(|paths| fit.takes_members(paths, &self.fields)) && fit.rounding.is_even()
    }

    fn has_usual_line_ends(&self) -> bool {
        self.options.has_usual_line_ends()
    }

    fn count_key(&self) -> QueryKey {
        QueryKey::of(("json", &self.options, self.counts_by_cells().then_some(self)))
    }

    fn separator_bytes(&self) -> Option<u64> {
        (!self.options.multi_line).then(|| separator_bytes(self.options.line_separator.as_deref()))
    }
}

struct JsonRows<'a> {
    json: &'a Json,
    documents: Documents<'a>,
    counts_by_cells: bool,
    /// One that is broken, or holds something else than objects, gives one corrupt row.
    document: Document,
    /// The rows of the current document that are still to come.
    waiting: u64,
    /// The elements that gave a row with no look at them.
    skipped: u64,
    place: Place,
    /// One bad value makes every row of its document malformed.
    sound: bool,
    row: Cells,
}

impl JsonRows<'_> {
    fn next_document(&mut self, converts: bool) -> Result<bool, Fault> {
        let Some(place) = self.documents.advance()? else { return Ok(false) };
        self.place = place;
        self.document = self.documents.parse()?;
        self.sound = true;
        self.skipped = 0;
        let rows = match self.document {
            Document::Blank => Some(0),
            Document::Array => self.count_objects(converts)?,
            Document::Single if self.documents.root().kind() == Kind::Object => {
                let object = Some(self.documents.root()).filter(|_| converts);
                let outcome = object.map(|_| self.json.convert(object, self.documents.detected, &mut self.row));
                let outcome = outcome.transpose()?;
                self.sound = outcome.as_ref().is_none_or(|outcome| outcome.sound);
                outcome.is_none_or(|outcome| !outcome.derailed).then_some(1)
            }
            Document::Single | Document::Broken => None,
        };
        if rows.is_none() {
            self.document = Document::Broken;
            self.sound &= !converts;
        }
        self.waiting = rows.unwrap_or(1);
        if !self.sound || rows.is_none() {
            self.documents.require_whole()?;
        }
        if !self.sound && !self.json.policy.keeps(place.line, || self.documents.literal())? {
            self.waiting = 0;
        }
        Ok(true)
    }

    /// `None` if the array gives a corrupt row. That shows only at its end, so no row can be given before.
    fn count_objects(&mut self, converts: bool) -> Result<Option<u64>, Fault> {
        let detected = self.documents.detected;
        let mut count = 0;
        let mut raised = None;
        loop {
            let object = match self.documents.next_element()? {
                Next::Element(object) if object.kind() == Kind::Object => object,
                Next::Element(_) | Next::Broken => return Ok(None),
                Next::End => break,
            };
            count += 1;
            if converts && raised.is_none() {
                match self.json.convert(Some(object), detected, &mut self.row) {
                    Ok(outcome) if outcome.derailed => return Ok(None),
                    Ok(outcome) => self.sound &= outcome.sound,
                    Err(fault) => raised = Some(fault),
                }
            }
        }
        self.documents.rewind();
        raised.map_or(Ok(Some(count)), Err)
    }

    fn convert_next(&mut self) -> Result<(), Fault> {
        let detected = self.documents.detected;
        for _ in 0..std::mem::take(&mut self.skipped) {
            self.documents.next_element()?;
        }
        let object = match self.document {
            Document::Single => Some(self.documents.root()),
            Document::Array => match self.documents.next_element()? {
                Next::Element(object) => Some(object),
                Next::End | Next::Broken => None,
            },
            Document::Blank | Document::Broken => None,
        };
        self.json.convert(object, detected, &mut self.row).map(drop)
    }
}

impl Json {
    /// Fills `row` from an object, or with nulls. The converter tells how that went.
    fn convert(
        &self,
        object: Option<Value>,
        detected: Option<Charset>,
        row: &mut Cells,
    ) -> Result<Converter<'_>, Fault> {
        let mut converter = Converter { options: &self.options, detected, derailed: false, sound: object.is_some() };
        // Among many columns, a row pays only for its own keys.
        let wide = object.filter(|_| self.fields.len() > FEW_FIELDS).map(|own| values_by_field(own, &self.fields));
        let mut present = wide.iter().flat_map(|values| values.chunk_by(|a, b| a.0 == b.0)).peekable();
        let mut index = 0;
        row.clear();
        for column in &self.columns {
            let cell = |out: &mut String| match (object, column) {
                (Some(_), Some(field)) if wide.is_some() => {
                    let values = present.next_if(|values| values[0].0 == index).unwrap_or_default();
                    converter.last_that_fits(values.iter().map(|(_, value)| *value), &field.kind, out)
                }
                (Some(object), Some(field)) => converter.field(object, field, out),
                _ => Ok(false),
            };
            if let Err(Miss::Raises(fault)) = row.push_with(cell) {
                return Err(fault);
            }
            index += usize::from(column.is_some());
        }
        Ok(converter)
    }
}

impl Rows for JsonRows<'_> {
    fn next(&mut self, cells: Option<&mut Cells>) -> Result<Option<Place>, Fault> {
        let corrupt_column = self.json.policy.corrupt_column;
        while self.waiting == 0 {
            if !self.next_document(self.counts_by_cells || (cells.is_some() && corrupt_column.is_some()))? {
                return Ok(None);
            }
        }
        self.waiting -= 1;
        self.skipped += u64::from(cells.is_none() && self.document == Document::Array);
        if let Some(cells) = cells {
            self.convert_next()?;
            for (index, cell) in self.row.iter().enumerate() {
                let literal = (corrupt_column == Some(index) && !self.sound).then(|| self.documents.literal());
                cells.push(literal.as_deref().or(cell));
            }
        }
        // Reading can start again at a document's first row only.
        Ok(Some(Place { offset: self.place.offset.take(), line: self.place.line }))
    }

    fn reach(&self) -> Reach {
        self.documents.reach()
    }
}
