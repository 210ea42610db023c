//! The schema of JSON: the union over all records, with fields sorted by name.

use std::cmp::Ordering;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::Options;
use super::array::Next;
use super::documents::{Document, Documents};
use crate::model::{DataType, Fault, Field, Limit, MAX_COLUMNS, Mark, ReadRefusal, SparkError};
use crate::spark::Span;
use crate::spark::listing::HiddenNames;
use crate::spark::malformed::MALFORMED;
use crate::spark::options::Mode;
use crate::spark::prediction::{Load, Stop};
use crate::spark::sampling::Gatherer;
use crate::spark::values::{Decimal, wider_number};
use crate::text::json::{Kind, Value};
use crate::work::{Job, QueryKey};

#[derive(Clone, Hash)]
struct Inference {
    options: Options,
    all_strings: bool,
    prefers_decimal: bool,
    infers_timestamps: bool,
    infers_times: bool,
    case_sensitive: bool,
    raises_on_non_numbers: bool,
    repeats_last_fraction: bool,
}

/// What the records of a span add up to.
#[derive(Clone, Default)]
struct RecordType {
    fields: Vec<Field>,
    first_corrupt: Option<Corrupt>,
    /// A number for which `prefersDecimal` finds no type.
    untyped: Option<Unfit>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Corrupt {
    Broken,
    NoObject,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Unfit {
    Corrupt,
    /// `1e3`
    NegativeScale,
    /// `NaN`
    NonNumber,
}

pub fn infer(load: &mut Load, hidden: &HiddenNames) -> Result<Vec<Field>, Stop> {
    let inference = Inference {
        options: Options::parse(load)?,
        all_strings: load.flag("primitivesAsString", false)?,
        prefers_decimal: load.flag("prefersDecimal", false)?,
        infers_timestamps: load.flag("inferTimestamp", false)?,
        infers_times: load.conf.has_times && load.behaviours().infers_times,
        case_sensitive: load.conf.case_sensitive,
        raises_on_non_numbers: load.behaviours().json_raises_on_non_numbers && load.flag("multiLine", false)?,
        repeats_last_fraction: load.behaviours().json_repeats_last_fraction,
    };
    let drops_null = load.flag("dropFieldIfAllNull", false)?;
    let samples = load.samples(!inference.options.multi_line, hidden)?;
    // Where no keys differ only in case, the order of the records has no say, so any shortcut can be taken.
    let by_exact_names = Inference { case_sensitive: true, ..inference.clone() };
    let shapes =
        load.gather(&samples, QueryKey::of(("json shape", &by_exact_names)), |_| true, by_exact_names.clone())?;
    let mut fields = Vec::new();
    shapes.iter().for_each(|shape| by_exact_names.merge_fields(&mut fields, &shape.found.fields));
    if !inference.case_sensitive && DataType::Struct(fields.clone()).contains(&has_twins) {
        fields.clear();
        let partitions =
            load.gather_by_partition(&samples, QueryKey::of(("json partition", &inference)), &inference)?;
        partitions.iter().for_each(|shape| inference.merge_fields(&mut fields, &shape.fields));
    }

    let mut by_file = HashMap::<u64, Vec<Field>>::default();
    for (sample, shape) in samples.iter().zip(&shapes) {
        let shape = &shape.found;
        let input = &sample.span.input;
        let failure =
            |problem: ReadRefusal, condition| SparkError::on_load(problem).named(condition).in_file(&input.path());
        if let Some(unfit) = shape.untyped {
            let problem = ReadRefusal::NumberWithoutType { path: input.path() };
            let condition = load.behaviours().negative_scale_error;
            return Err(failure(problem, (unfit == Unfit::NegativeScale).then_some(condition)).into());
        }
        inference.merge_fields(by_file.entry(input.entry.revision).or_default(), &shape.fields);
        match load.mode() {
            _ if shape.first_corrupt.is_none() => {}
            Mode::DropMalformed => {}
            Mode::Permissive => {
                let column = Field::new(load.corrupt_column(), DataType::String);
                if let Err(at) = fields.binary_search_by(|field: &Field| by_code_units(&field.name, &column.name)) {
                    fields.insert(at, column);
                }
            }
            Mode::FailFast => {
                let problem = ReadRefusal::MalformedWhileInferring { path: input.path() };
                let is_broken = shape.first_corrupt == Some(Corrupt::Broken);
                let name = if is_broken { MALFORMED } else { "INVALID_JSON_RECORD_TYPE" };
                return Err(failure(problem, load.version().new_error_name(name)).into());
            }
        }
    }
    load.out.file_schemas =
        by_file.into_iter().map(|(file, own)| (file, Arc::new(settle_fields(own, false)))).collect();
    Ok(settle_fields(fields, drops_null))
}

pub fn count_fields(fields: &[Field]) -> usize {
    let inside = |field: &Field| {
        let mut kind = &field.kind;
        while let DataType::Array(element) = kind {
            kind = element;
        }
        if let DataType::Struct(fields) = kind { count_fields(fields) } else { 0 }
    };
    fields.len() + fields.iter().map(inside).sum::<usize>()
}

/// Java compares strings by UTF-16 unit.
fn by_code_units(a: &str, b: &str) -> Ordering {
    if a.is_ascii() { a.cmp(b) } else { a.encode_utf16().cmp(b.encode_utf16()) }
}

/// The number itself, unless that is `NaN` or infinite. A whole number beyond 64 bits makes the parser forget.
fn last_fraction(number: Value) -> Value {
    /// So that a long run of `NaN` takes no more than linear time.
    const MOST_STEPS: usize = 1_000;
    let is_kept = |value: &Value| match value.kind() {
        Kind::Real => value.source().ends_with(|last: char| last.is_ascii_digit()),
        Kind::Whole => value.source().parse::<i64>().is_err(),
        _ => false,
    };
    let mut backwards = (0..=number.index()).rev().take(MOST_STEPS).map(|index| number.at(index));
    backwards.find(is_kept).filter(|value| value.kind() == Kind::Real).unwrap_or(number)
}

fn has_twins(kind: &DataType) -> bool {
    let DataType::Struct(fields) = kind else { return false };
    fields.iter().map(|field| field.name.to_lowercase()).collect::<HashSet<_>>().len() < fields.len()
}

impl Gatherer for Inference {
    type Found = RecordType;

    fn join(&self, shape: &mut RecordType, later: RecordType) {
        self.merge_fields(&mut shape.fields, &later.fields);
        shape.first_corrupt = shape.first_corrupt.or(later.first_corrupt);
        shape.untyped = later.untyped.or(shape.untyped);
    }

    fn takes_stretches(&self) -> bool {
        self.options.has_usual_line_ends()
    }

    fn read(&self, span: &Span, from: Option<Mark>, shape: &mut RecordType, job: &Job) -> Result<(), Fault> {
        let mut documents = Documents::open(&self.options, span, from, job)?;
        let mut grown = 0;
        while let Some(place) = documents.advance()? {
            let mut kind = match documents.parse()? {
                Document::Blank => continue,
                Document::Broken => Err(Unfit::Corrupt),
                Document::Array => self.type_of_elements(&mut documents)?,
                Document::Single => match documents.root() {
                    value if value.kind() == Kind::Object && self.adds_nothing(value, &shape.fields) => continue,
                    value => self.type_of(value),
                },
            };
            while let Ok(DataType::Array(element)) = kind {
                kind = Ok(*element);
            }
            match kind {
                Ok(DataType::Void) => {}
                Ok(DataType::Struct(fields)) => self.merge_fields(&mut shape.fields, &fields),
                Err(Unfit::NegativeScale) => shape.untyped = Some(Unfit::NegativeScale),
                Err(Unfit::NonNumber) if self.raises_on_non_numbers => shape.untyped = Some(Unfit::NonNumber),
                Ok(_) => drop(shape.first_corrupt.get_or_insert(Corrupt::NoObject)),
                // Spark looks at the first record's type only once it has parsed the second.
                Err(_) if place.line == 2 => shape.first_corrupt = Some(Corrupt::Broken),
                Err(_) => drop(shape.first_corrupt.get_or_insert(Corrupt::Broken)),
            }
            // Counting the nested fields takes long, so it is done now and then.
            grown += 1;
            if shape.fields.len() > MAX_COLUMNS || (grown % 512 == 0 && count_fields(&shape.fields) > 2 * MAX_COLUMNS) {
                return Err(Fault::not_checked(Limit::Keys));
            }
        }
        Ok(())
    }
}

impl Inference {
    /// Most records are like those before them, which can be seen without building their type.
    fn adds_nothing(&self, object: Value, known: &[Field]) -> bool {
        let mut seen = SmallVec::<[usize; 32]>::new();
        let holds_all = object.members().all(|(name, value)| {
            let found = known.binary_search_by(|field| by_code_units(&field.name, &name));
            found.inspect(|&index| seen.push(index)).is_ok_and(|index| self.holds(&known[index].kind, value))
        });
        seen.sort_unstable();
        holds_all && seen.windows(2).all(|pair| pair[0] != pair[1])
    }

    fn type_of_elements(&self, documents: &mut Documents) -> Result<Result<DataType, Unfit>, Fault> {
        let mut found = Ok(DataType::Void);
        loop {
            match (documents.next_element()?, &mut found) {
                (Next::Element(element), Ok(kind)) if !self.holds(kind, element) => match self.type_of(element) {
                    Ok(own) => self.merge(kind, &own),
                    unfit => found = unfit,
                },
                (Next::Element(_), _) => {}
                (Next::End, _) => return Ok(found),
                (Next::Broken, _) => return documents.require_whole().map(|()| Err(Unfit::Corrupt)),
            }
        }
    }

    fn holds(&self, known: &DataType, value: Value) -> bool {
        match (value.kind(), known) {
            (Kind::Object, DataType::Struct(fields)) => self.adds_nothing(value, fields),
            (Kind::Array, DataType::Array(element)) => value.elements().all(|item| self.holds(element, item)),
            (Kind::Object | Kind::Array, _) => false,
            _ => self.type_of(value).is_ok_and(|kind| {
                kind == DataType::Void || kind == *known || (kind, known) == (DataType::Long, &DataType::Double)
            }),
        }
    }

    fn type_of(&self, value: Value) -> Result<DataType, Unfit> {
        let decimal = |text: &str| {
            let number = Decimal::parse(text).ok_or(Unfit::NonNumber)?;
            match (number.precision().max(number.scale), number.scale) {
                (39.., _) => Ok(DataType::Double),
                (_, ..0) => Err(Unfit::NegativeScale),
                (precision, scale) => Ok(DataType::Decimal { precision: precision as u8, scale: scale as u8 }),
            }
        };
        Ok(match value.kind() {
            Kind::Null => DataType::Void,
            Kind::String if value.source().len() == 2 => DataType::Void,
            Kind::String if self.prefers_decimal || self.infers_timestamps => {
                let text = value.text();
                match Decimal::parse(&text.replace(',', "")).map(|number| (number.precision(), number.scale)) {
                    Some((precision @ ..=38, scale @ 0..)) if self.prefers_decimal && scale <= precision => {
                        DataType::Decimal { precision: precision as u8, scale: scale as u8 }
                    }
                    _ if self.infers_timestamps
                        && self.infers_times
                        && self.options.dates.parse_time(&text).is_some() =>
                    {
                        DataType::Time
                    }
                    _ if self.infers_timestamps && self.options.dates.parse_timestamp(&text).is_some() => {
                        DataType::Timestamp
                    }
                    _ => DataType::String,
                }
            }
            Kind::String => DataType::String,
            Kind::Object => {
                let fields = value.members().map(|(name, value)| Ok(Field::new(name, self.type_of(value)?)));
                let mut fields = fields.collect::<Result<Vec<_>, _>>()?;
                fields.sort_by(|a, b| by_code_units(&a.name, &b.name));
                DataType::Struct(fields)
            }
            Kind::Array => {
                let mut element = DataType::Void;
                for value in value.elements() {
                    self.merge(&mut element, &self.type_of(value)?);
                }
                DataType::Array(element.into())
            }
            _ if self.all_strings => DataType::String,
            Kind::Boolean => DataType::Boolean,
            Kind::Whole if value.source().parse::<i64>().is_ok() => DataType::Long,
            Kind::Whole => decimal(value.source())?,
            Kind::Real if self.prefers_decimal && self.repeats_last_fraction => decimal(last_fraction(value).source())?,
            Kind::Real if self.prefers_decimal => decimal(value.source())?,
            Kind::Real => DataType::Double,
        })
    }

    fn merge(&self, into: &mut DataType, other: &DataType) {
        match (&mut *into, other) {
            (_, DataType::Void) => {}
            (DataType::Void, _) => *into = other.clone(),
            (DataType::Struct(fields), DataType::Struct(others)) => self.merge_fields(fields, others),
            (DataType::Array(element), DataType::Array(other)) => self.merge(element, other),
            (same, _) if same == other => {}
            _ => *into = wider_number(into, other).unwrap_or(DataType::String),
        }
    }

    fn merge_fields(&self, into: &mut Vec<Field>, others: &[Field]) {
        if self.line_up(into, others) {
            return into.iter_mut().zip(others).for_each(|(field, other)| self.merge(&mut field.kind, &other.kind));
        }
        // Keys that are data make a struct of thousands of fields, of which each record has a few.
        if others.len() * 16 < into.len() && others.windows(2).all(|pair| pair[0].name != pair[1].name) {
            for other in others {
                match into.binary_search_by(|field| by_code_units(&field.name, &other.name)) {
                    Ok(at) => self.merge(&mut into[at].kind, &other.kind),
                    Err(at) => into.insert(at, other.clone()),
                }
            }
            return;
        }
        let mut own = std::mem::take(into).into_iter().peekable();
        for other in others {
            into.extend(std::iter::from_fn(|| own.next_if(|field| by_code_units(&field.name, &other.name).is_lt())));
            let mut field =
                own.next_if(|field| field.name == other.name).unwrap_or(Field::new(&other.name, DataType::Void));
            self.merge(&mut field.kind, &other.kind);
            into.push(field);
        }
        into.extend(own);
    }

    /// Two structs are matched by position, ignoring case, if that needs no value turned into another kind.
    /// Otherwise names that differ in case stay apart, and Spark then fails on them as duplicates.
    fn line_up(&self, a: &[Field], b: &[Field]) -> bool {
        let same_name = |a: &str, b: &str| a == b || (!self.case_sensitive && a.to_lowercase() == b.to_lowercase());
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_name(&a.name, &b.name) && self.widens(&a.kind, &b.kind))
    }

    fn widens(&self, a: &DataType, b: &DataType) -> bool {
        use DataType::{Array, Decimal, Double, Long, Struct, Void};
        match (a, b) {
            (Void, _) | (_, Void) | (Long, Double) | (Double, Long) => true,
            (Long, Decimal { precision, scale }) | (Decimal { precision, scale }, Long) => precision - scale >= 20,
            (Array(a), Array(b)) => self.widens(a, b),
            (Struct(a), Struct(b)) => self.line_up(a, b),
            _ => a == b,
        }
    }
}

/// What held only nulls becomes string or is dropped; an object that never had a key is always dropped.
pub fn settle_fields(fields: Vec<Field>, drops_null: bool) -> Vec<Field> {
    fields.into_iter().filter_map(|field| Some(Field { kind: settle(field.kind, drops_null)?, ..field })).collect()
}

fn settle(kind: DataType, drops_null: bool) -> Option<DataType> {
    match kind {
        DataType::Void => (!drops_null).then_some(DataType::String),
        DataType::Array(element) => Some(DataType::Array(settle(*element, drops_null)?.into())),
        DataType::Struct(fields) => {
            Some(settle_fields(fields, drops_null)).filter(|f| !f.is_empty()).map(DataType::Struct)
        }
        other => Some(other),
    }
}
