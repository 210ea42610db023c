//! From CSV records to rows: the header check, casts by position, and the parse mode.

use std::collections::BTreeSet;

use super::options::{self, Layout, Spelling};
use super::records::{Blank, Records};
use crate::model::{Cells, DataType, Fault, Field, Mark, Place, ReadRefusal, Rounding, ValueKinds};
use crate::source::Section;
use crate::spark::lines::separator_bytes;
use crate::spark::malformed::Policy;
use crate::spark::options::Mode;
use crate::spark::prediction::{Load, Stop};
use crate::spark::reader::{Format, Rows};
use crate::spark::values::{self, Decimal, Miss};
use crate::spark::{Reach, Span};
use crate::work::{Job, QueryKey};

#[derive(Hash)]
struct Csv {
    layout: Layout,
    spelling: Spelling,
    policy: Policy,
    /// The columns that tokens fill, in order, each with whether the query needs it.
    columns: Vec<(Field, bool)>,
    /// When a column is left out, Spark asks its tokenizer for the others only, and no longer counts cells.
    pruned: bool,
    /// With `enforceSchema=false`: whether header names are compared with regard to case.
    header_check: Option<bool>,
}

pub fn format(load: &mut Load, data: &[Field], needed: &[bool]) -> Result<Box<dyn Format>, Stop> {
    let (layout, spelling) = options::parse(load)?;
    let policy = load.policy(data, needed, load.behaviours().csv_refuses_only_corrupt_column)?;
    let mut columns: Vec<_> = data.iter().cloned().zip(needed.iter().copied()).collect();
    if let Some(index) = policy.corrupt_column {
        columns.remove(index);
    }
    let pruned = load.flag("columnPruning", load.conf.csv_pruning && !layout.multi_line)? && needed.contains(&false);
    let header_check = (!load.flag("enforceSchema", true)?).then_some(load.conf.case_sensitive);
    Ok(Box::new(Csv { layout, spelling, policy, columns, pruned, header_check }))
}

impl Csv {
    fn check_header(&self, names: &Cells, case_sensitive: bool) -> Result<(), Fault> {
        let expected = self.columns.len();
        if names.len() != expected && !self.pruned {
            let cause = ReadRefusal::HeaderOfOtherWidth { names: names.len(), expected };
            return Err(Fault::corrupt(cause));
        }
        for (index, (field, needed)) in self.columns.iter().enumerate() {
            let name = names.get(index).unwrap_or(&self.spelling.null);
            let same = name == field.name || (!case_sensitive && name.to_lowercase() == field.name.to_lowercase());
            if !same && (*needed || !self.pruned) {
                let cause = ReadRefusal::HeaderWithOtherName { name: name.into(), expected: field.name.clone() };
                return Err(Fault::corrupt(cause));
            }
        }
        Ok(())
    }

    /// Fills `row` from the tokens, and answers whether they all fit.
    fn convert(&self, tokens: &Cells, wanted: Option<&[bool]>, row: &mut Cells) -> Result<bool, Fault> {
        let mut sound = self.pruned || tokens.len() == self.columns.len();
        row.clear();
        for (index, (field, needed)) in self.columns.iter().enumerate() {
            let is_wanted = *needed && wanted.is_none_or(|wanted| wanted.get(index) == Some(&true));
            match self.push_cell(tokens.get(index).filter(|_| is_wanted), &field.kind, row) {
                Ok(()) => {}
                Err(Miss::Malformed) => sound = false,
                Err(Miss::Raises(fault)) => return Err(fault),
            }
        }
        Ok(sound)
    }

    #[inline]
    fn push_cell(&self, token: Option<&str>, kind: &DataType, row: &mut Cells) -> Result<(), Miss> {
        let token = token.filter(|token| *token != self.spelling.null);
        row.push_with(|out| token.map_or(Ok(false), |token| self.cast(token, kind, out).map(|()| true)))
    }

    /// The kinds leave out the mark for null, and the cells that Spark cuts otherwise.
    fn may_be_filled(&self, kinds: &ValueKinds, section: &Section) -> bool {
        !kinds.is_empty() || !self.spelling.null.is_empty() || section.recut_from.is_some()
    }

    fn may_raise_on_miscut(&self, section: &Section) -> bool {
        let can_raise = |(field, _): &(Field, bool)| self.spelling.dates.can_raise(&field.kind);
        section.recut_from.is_some_and(|at| self.columns.iter().skip(at).any(can_raise))
    }

    #[inline]
    fn cast(&self, token: &str, kind: &DataType, out: &mut String) -> Result<(), Miss> {
        let non_number = || {
            let index = self.spelling.non_numbers.iter().position(|word| word == token)?;
            Some([f32::NAN, f32::INFINITY, f32::NEG_INFINITY][index])
        };
        let fit = |value: Option<i64>| value.filter(|&value| values::fits(value, kind));
        match *kind {
            DataType::String => out.push_str(token),
            DataType::Binary => values::print_hex(token.as_bytes(), out),
            DataType::Boolean => values::print(values::parse_boolean(token).ok_or(Miss::Malformed)?, out),
            DataType::Float => {
                values::print_float(non_number().or(values::parse_float(token)).ok_or(Miss::Malformed)?, out)
            }
            DataType::Double => {
                values::print_double(
                    non_number().map(f64::from).or(values::parse_double(token)).ok_or(Miss::Malformed)?,
                    out,
                );
            }
            DataType::Decimal { precision, scale } => {
                let value =
                    Decimal::parse(token).or_else(|| Decimal::parse(&token.replace(',', ""))).ok_or(Miss::Malformed)?;
                value
                    .print_as(precision, scale, self.spelling.plain_decimals, out)
                    .then_some(())
                    .ok_or(Miss::Malformed)?;
            }
            _ if kind.is_integer() => values::print_whole(fit(values::parse_long(token)).ok_or(Miss::Malformed)?, out),
            _ => self.spelling.dates.convert(token, kind, out)?,
        }
        Ok(())
    }
}

impl Format for Csv {
    fn open<'a>(&'a self, span: &Span, from: Option<Mark>, job: &Job) -> Result<Box<dyn Rows + 'a>, Fault> {
        let mut records = Records::open(&self.layout, span, from, Blank::AnyWhitespace, job)?;
        if self.layout.header && span.start == 0 && from.is_none() && records.advance()?.is_some() {
            let names = records.tokens()?;
            self.header_check.map_or(Ok(()), |case_sensitive| self.check_header(names, case_sensitive))?;
        }
        Ok(Box::new(CsvRows {
            csv: self,
            records,
            row: Cells::default(),
            wanted: None,
            counts_by_cells: self.counts_by_cells(),
        }))
    }

    fn counts_by_cells(&self) -> bool {
        self.policy.mode != Mode::Permissive
            || self.columns.iter().any(|(field, _)| self.spelling.dates.can_raise(&field.kind))
    }

    fn converts(&self, section: &Section) -> bool {
        let mut rounding = Rounding::default();
        let takes = |((field, needed), kinds): (&(Field, bool), &ValueKinds)| {
            rounding.note(*kinds, &field.kind);
            *needed && kinds.fits(&field.kind)
        };
        let keeps_rows = match self.policy.mode {
            Mode::Permissive => {
                let has_surplus =
                    section.kinds.iter().skip(self.columns.len()).any(|own| self.may_be_filled(own, section));
                !has_surplus && !self.may_raise_on_miscut(section)
            }
            _ => section.kinds.len() == self.columns.len() && section.recut_from.is_none(),
        };
        keeps_rows && self.columns.iter().zip(&section.kinds).all(takes) && rounding.is_even()
    }

    fn doubts(&self, section: &Section) -> Option<BTreeSet<usize>> {
        let is_in_doubt = |(at, kinds): &(usize, &ValueKinds)| match self.columns.get(*at) {
            Some((field, needed)) => !(*needed && kinds.fits(&field.kind)) || kinds.includes(ValueKinds::ROUNDED),
            None => self.may_be_filled(kinds, section),
        };
        let keeps_rows = self.policy.mode == Mode::Permissive && !self.may_raise_on_miscut(section);
        keeps_rows.then(|| section.kinds.iter().enumerate().filter(is_in_doubt).map(|(at, _)| at).collect())
    }

    fn convert_cell(&self, position: usize, token: Option<&str>, cells: &mut Cells) -> Option<()> {
        let (field, needed) = self.columns.get(position)?;
        cells.clear();
        let converted = self.push_cell(token.filter(|_| *needed), &field.kind, cells);
        (!matches!(converted, Err(Miss::Raises(_)))).then_some(())
    }

    fn has_usual_line_ends(&self) -> bool {
        self.layout.has_usual_line_ends()
    }

    fn count_key(&self) -> QueryKey {
        // Usually the schema has no say, so a change of the file that gives it has no other file read again.
        let needs_schema = self.counts_by_cells() || self.header_check.is_some();
        QueryKey::of(("csv", &self.layout, needs_schema.then_some(self)))
    }

    fn separator_bytes(&self) -> Option<u64> {
        let separator = self.layout.line_separator.as_deref().map(|text| self.layout.charset.encode(text));
        (!self.layout.multi_line).then(|| separator_bytes(separator.as_deref()))
    }
}

struct CsvRows<'a> {
    csv: &'a Csv,
    records: Records<'a>,
    row: Cells,
    counts_by_cells: bool,
    wanted: Option<Vec<bool>>,
}

impl Rows for CsvRows<'_> {
    fn next(&mut self, cells: Option<&mut Cells>) -> Result<Option<Place>, Fault> {
        let policy = self.csv.policy;
        let (place, sound) = loop {
            let Some(place) = self.records.advance()? else { return Ok(None) };
            if cells.is_none() && !self.counts_by_cells {
                return self.records.check().map(|()| Some(place));
            }
            let sound = self.csv.convert(self.records.tokens()?, self.wanted.as_deref(), &mut self.row)?;
            if sound || policy.keeps(place.line, || self.records.corrupt_text())? {
                break (place, sound);
            }
        };
        match (cells, policy.corrupt_column) {
            (Some(cells), None) => cells.append(&self.row),
            (Some(cells), Some(corrupt_at)) => {
                self.row.iter().take(corrupt_at).for_each(|cell| cells.push(cell));
                cells.push((!sound).then(|| self.records.corrupt_text()).as_deref());
                self.row.iter().skip(corrupt_at).for_each(|cell| cells.push(cell));
            }
            (None, _) => {}
        }
        Ok(Some(place))
    }

    fn convert_only(&mut self, wanted: Vec<bool>) {
        let policy = self.csv.policy;
        self.wanted = Some(wanted).filter(|_| policy.mode == Mode::Permissive && policy.corrupt_column.is_none());
    }

    fn reach(&self) -> Reach {
        self.records.reach()
    }
}
