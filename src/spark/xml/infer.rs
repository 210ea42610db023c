//! The schema of XML: the union over all rows. A child is an array if it repeats anywhere.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use super::convert::element_of;
use super::events::{Event, Events, Halt};
use super::records::Records;
use super::{Options, trim};
use crate::model::{DataType, Fault, Field, Limit, MAX_COLUMNS, Mark, ReadRefusal, SparkError};
use crate::spark::Span;
use crate::spark::json::count_fields;
use crate::spark::listing::HiddenNames;
use crate::spark::malformed::MALFORMED;
use crate::spark::options::Mode;
use crate::spark::prediction::{Load, Stop};
use crate::spark::sampling::Gatherer;
use crate::spark::values::{self, Decimal, wider_number};
use crate::text::xml::Tag;
use crate::work::{Job, QueryKey};

#[derive(Clone, Hash)]
struct Inference {
    options: Options,
    infers_types: bool,
    prefers_decimal: bool,
    tries_dates: bool,
    /// Otherwise an empty attribute counts as null, and the mark for null as text.
    knows_null_mark: bool,
}

/// What the rows of a file add up to.
#[derive(Default)]
struct RowType {
    fields: Vec<Field>,
    has_corrupt: bool,
}

/// By the key of each name.
type Members = BTreeMap<String, Field>;

pub fn infer(load: &mut Load, hidden: &HiddenNames) -> Result<Vec<Field>, Stop> {
    let options = Options::parse(load)?;
    let inference = Inference {
        infers_types: load.flag("inferSchema", true)?,
        prefers_decimal: load.flag("prefersDecimal", false)?,
        tries_dates: options.prefers_dates || !load.behaviours().xml_inference_minds_prefer_date,
        knows_null_mark: load.behaviours().xml_inference_minds_null_value,
        options,
    };
    let samples = load.samples(false, hidden)?;
    // This pass runs outside the file reader, which would give its errors a name.
    let wraps = std::mem::take(&mut load.out.tolerance.wraps);
    let is_refusal = |shortcut: &_| matches!(shortcut, crate::source::Shortcut::Refused(_));
    let types = load.gather(&samples, QueryKey::of(("xml types", &inference)), is_refusal, inference.clone());
    load.out.tolerance.wraps = wraps;
    let types = types?;
    let (mut fields, mut hangs_on_order) = (Vec::new(), false);
    for own in &types {
        hangs_on_order |= inference.clash(&fields, &own.found.fields);
        fields = inference.union(fields, own.found.fields.clone());
    }
    // Spark takes small files as one run of rows.
    if hangs_on_order {
        let runs = load.gather_by_partition(&samples, QueryKey::of(("xml run", &inference)), &inference)?;
        fields = runs.iter().fold(Vec::new(), |all, run| inference.union(all, run.fields.clone()));
    }
    for (sample, own) in samples.iter().zip(&types) {
        let input = &sample.span.input;
        load.out.file_schemas.insert(input.entry.revision, Arc::new(settle_fields(own.found.fields.clone())));
        match load.mode() {
            _ if !own.found.has_corrupt => {}
            Mode::DropMalformed => {}
            Mode::Permissive => {
                fields = inference.union(fields, vec![Field::new(load.corrupt_column(), DataType::String)]);
            }
            Mode::FailFast => {
                let problem = ReadRefusal::MalformedWhileInferring { path: input.path() };
                return Err(SparkError::on_load(problem).named(MALFORMED).in_file(&input.path()).into());
            }
        }
    }
    Ok(settle_fields(fields))
}

impl Gatherer for Inference {
    type Found = RowType;

    fn read(&self, span: &Span, _: Option<Mark>, found: &mut RowType, job: &Job) -> Result<(), Fault> {
        let mut records = Records::open(&self.options, span.input()?, job)?;
        while let Some(row) = records.next(|events, tag| self.fields(events, Some(tag)))? {
            match row {
                Ok(fields) if fields == found.fields => {}
                Ok(fields) => {
                    self.join(found, RowType { fields, has_corrupt: false });
                    if count_fields(&found.fields) > MAX_COLUMNS {
                        return Err(Fault::not_checked(Limit::Keys));
                    }
                }
                Err(_) => found.has_corrupt = true,
            }
        }
        Ok(())
    }

    fn join(&self, found: &mut RowType, later: RowType) {
        found.fields = self.union(std::mem::take(&mut found.fields), later.fields);
        found.has_corrupt |= later.has_corrupt;
    }

    fn takes_stretches(&self) -> bool {
        false
    }
}

impl Inference {
    /// Those of the element that is open. Only a row's own attributes are counted among them.
    fn fields(&self, events: &mut Events, row: Option<&Tag>) -> Result<Vec<Field>, Halt> {
        let mut members = Members::new();
        row.into_iter().flat_map(|tag| self.attributes(tag)).for_each(|field| self.add(&mut members, field));
        loop {
            let field = match events.next()? {
                Event::Start(tag) => Field::new(self.options.name(&tag.name), self.element(events, &tag)?),
                Event::Text(text) if trim(&text).is_empty() => continue,
                Event::Text(text) => Field::new(&self.options.value_tag, self.scalar(Some(&text))),
                Event::End(_) | Event::Finish => return Ok(sorted(members.into_values().collect())),
            };
            self.add(&mut members, field);
            if members.len() > MAX_COLUMNS {
                return Err(Fault::not_checked(Limit::Keys).into());
            }
        }
    }

    fn attributes(&self, tag: &Tag) -> impl Iterator<Item = Field> {
        self.options.attributes(tag).into_iter().map(|(name, value)| Field::new(name, self.scalar(value)))
    }

    fn element(&self, events: &mut Events, tag: &Tag) -> Result<DataType, Halt> {
        let starts_with_text = matches!(events.peek()?, Event::Text(_));
        let mut fields = self.fields(events, None)?;
        let is_value = |field: &Field| self.options.key(&field.name) == self.options.key(&self.options.value_tag);
        let own_length = fields.len();
        fields.extend(self.attributes(tag));
        Ok(match &fields[..] {
            [] => DataType::Void,
            [only] if own_length == 1 && starts_with_text && is_value(only) && !only.kind.is_nested() => {
                only.kind.clone()
            }
            [first, rest @ ..] if own_length == 1 && is_value(first) && first.kind == DataType::Void => {
                DataType::Struct(sorted(rest.to_vec()))
            }
            _ => DataType::Struct(sorted(fields)),
        })
    }

    /// A name that comes again makes an array.
    fn add(&self, members: &mut Members, field: Field) {
        match members.entry(self.options.key(&field.name)) {
            Entry::Vacant(free) => drop(free.insert(field)),
            Entry::Occupied(mut known) => {
                let kind = &mut known.get_mut().kind;
                *kind = match self.merge(std::mem::replace(kind, DataType::Void), field.kind) {
                    array @ DataType::Array(_) => array,
                    element => DataType::Array(element.into()),
                };
            }
        }
    }

    fn scalar(&self, text: Option<&str>) -> DataType {
        let text = text.and_then(|text| if self.knows_null_mark { self.options.value(text) } else { Some(text) });
        let is_null = text.is_none();
        let text = self.options.trimmed(text.unwrap_or_default());
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let may_be_number =
            unsigned.starts_with(|c: char| c.is_numeric() || c == '.') && !unsigned.ends_with(['d', 'D', 'f', 'F']);
        let decimal = || {
            let number = Decimal::parse(&text.replace(',', ""))?;
            let precision = u8::try_from(number.precision().max(number.scale)).ok();
            let precision = precision.filter(|&digits| digits <= DataType::MAX_PRECISION)?;
            Some(DataType::Decimal { precision, scale: number.scale.try_into().ok()? })
        };
        let dates = &self.options.dates;
        match () {
            () if !self.infers_types => DataType::String,
            () if is_null || (text.is_empty() && !self.knows_null_mark) => DataType::Void,
            () if may_be_number && values::parse_long(unsigned).is_some() => DataType::Long,
            () if may_be_number
                && self.prefers_decimal
                && let Some(kind) = decimal() =>
            {
                kind
            }
            () if may_be_number && values::parse_double(unsigned).is_some() => DataType::Double,
            () if values::parse_boolean(text).is_some() => DataType::Boolean,
            () if self.tries_dates && dates.parse_date(text).is_some() => DataType::Date,
            () if dates.parse_timestamp(text).is_some() => DataType::Timestamp,
            () => DataType::String,
        }
    }

    fn merge(&self, a: DataType, b: DataType) -> DataType {
        use DataType::{Array, Date, Struct, Timestamp, Void};
        match (a, b) {
            (kind, Void) | (Void, kind) => kind,
            (a, b) if a == b => a,
            (Date, Timestamp) | (Timestamp, Date) => Timestamp,
            (Struct(a), Struct(b)) => Struct(self.union(a, b)),
            (Array(a), Array(b)) => Array(self.merge(*a, *b).into()),
            (Array(a), b) => Array(self.merge(*a, b).into()),
            (a, Array(b)) => Array(self.merge(a, *b).into()),
            (Struct(mut fields), single) | (single, Struct(mut fields)) => {
                let Some(value) = fields.iter_mut().find(|field| field.name == self.options.value_tag) else {
                    return DataType::String;
                };
                value.kind = self.merge(value.kind.clone(), single);
                Struct(fields)
            }
            (a, b) => wider_number(&a, &b).unwrap_or(DataType::String),
        }
    }

    /// Whether a struct meets a single value. What that gives depends on the rows that came before.
    fn clash(&self, a: &[Field], b: &[Field]) -> bool {
        let known: BTreeMap<String, &Field> = a.iter().map(|field| (self.options.key(&field.name), field)).collect();
        let mut pairs = b.iter().filter_map(|field| Some([*known.get(&self.options.key(&field.name))?, field]));
        pairs.any(|pair| match pair.map(|field| element_of(&field.kind)) {
            [DataType::Struct(a), DataType::Struct(b)] => self.clash(a, b),
            [DataType::Struct(_), single] | [single, DataType::Struct(_)] => *single != DataType::Void,
            _ => false,
        })
    }

    /// Of names that differ only in case, the first stays.
    fn union(&self, a: Vec<Field>, b: Vec<Field>) -> Vec<Field> {
        let mut members = Members::new();
        for Field { name, kind } in a.into_iter().chain(b) {
            let known = members.entry(self.options.key(&name)).or_insert(Field::new(name, DataType::Void));
            known.kind = self.merge(std::mem::replace(&mut known.kind, DataType::Void), kind);
        }
        sorted(members.into_values().collect())
    }
}

/// Java compares strings by UTF-16 unit.
fn sorted(mut fields: Vec<Field>) -> Vec<Field> {
    fields.sort_by(|a, b| a.name.encode_utf16().cmp(b.name.encode_utf16()));
    fields
}

fn settle_fields(fields: Vec<Field>) -> Vec<Field> {
    crate::spark::json::settle_fields(fields, false)
}
