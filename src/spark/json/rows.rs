//! From JSON documents to rows: an object is one row, an array one for each element, anything else a corrupt row.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::Options;
use super::convert::{Converter, FEW_FIELDS};
use super::documents::Documents;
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
            waiting: Vec::new(),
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
    /// The objects of the current document that are still to come, the last first. `None` is a corrupt row.
    waiting: Vec<Option<usize>>,
    place: Place,
    /// One bad value makes every row of its document malformed.
    sound: bool,
    row: Cells,
}

impl<'a> JsonRows<'a> {
    fn next_document(&mut self, converts: bool) -> Result<bool, Fault> {
        let Some(place) = self.documents.advance()? else { return Ok(false) };
        self.place = place;
        match self.documents.parse() {
            Ok(None) => {}
            Ok(Some(root)) if root.kind() == Kind::Object => self.waiting.push(Some(root.index())),
            Ok(Some(root)) if root.kind() == Kind::Array && root.elements().all(|item| item.kind() == Kind::Object) => {
                self.waiting.extend(root.elements().map(|item| Some(item.index())));
                self.waiting.reverse();
            }
            _ => self.waiting.push(None),
        }
        self.sound = true;
        for index in (0..self.waiting.len()).filter(|_| converts) {
            let Converter { sound, derailed, .. } = self.convert(self.waiting[index])?;
            self.sound &= sound;
            if derailed {
                self.waiting = vec![None];
                break;
            }
        }
        if !self.sound && !self.json.policy.keeps(place.line, || self.documents.literal())? {
            self.waiting.clear();
        }
        Ok(true)
    }

    /// Fills `row` from an object, or with nulls. The converter tells how that went.
    fn convert(&mut self, object: Option<usize>) -> Result<Converter<'a>, Fault> {
        let detected = self.documents.detected;
        let object = object.and_then(|index| self.documents.at(index));
        let mut converter =
            Converter { options: &self.json.options, detected, derailed: false, sound: object.is_some() };
        // Among many columns, a row pays only for its own keys.
        let is_wide = self.json.fields.len() > FEW_FIELDS;
        let position = |(key, _): (Cow<str>, _)| Field::position(&self.json.fields, &key);
        let present: BTreeSet<usize> =
            object.filter(|_| is_wide).into_iter().flat_map(Value::members).filter_map(position).collect();
        let mut present = present.into_iter().peekable();
        let mut index = 0;
        self.row.clear();
        for column in &self.json.columns {
            let is_present = column.is_some() && (!is_wide || present.next_if_eq(&index).is_some());
            index += usize::from(column.is_some());
            let source = object.zip(column.as_ref()).filter(|_| is_present);
            let cell =
                |out: &mut String| source.map_or(Ok(false), |(object, field)| converter.field(object, field, out));
            if let Err(Miss::Raises(fault)) = self.row.push_with(cell) {
                return Err(fault);
            }
        }
        Ok(converter)
    }
}

impl Rows for JsonRows<'_> {
    fn next(&mut self, cells: Option<&mut Cells>) -> Result<Option<Place>, Fault> {
        let corrupt_column = self.json.policy.corrupt_column;
        while self.waiting.is_empty() {
            if !self.next_document(self.counts_by_cells || (cells.is_some() && corrupt_column.is_some()))? {
                return Ok(None);
            }
        }
        let object = self.waiting.pop().flatten();
        if let Some(cells) = cells {
            self.convert(object)?;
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
