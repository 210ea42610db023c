//! Finds the rows that pass some filters, hold some text, are damaged, or come from one place.

use std::ops::Range;

use arrow::array::BooleanBufferBuilder;

use super::batch::{Batch, Row};
use super::filter::{Filter, position_of};
use super::found::Found;
use super::sort::Order;
use super::stream::{Listing, Table};
use crate::compare::Marker;
use crate::model::Fault;
use crate::report::{Reading, Report};
use crate::scan::conditions::{Condition, any_case};
use crate::source::Input;
use crate::work::Job;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    All,
    /// A file or a folder, by its path.
    Entry(String),
    Partition(usize),
}

/// Which rows are sought.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RowQuery {
    /// Sought in every cell, in any letter case.
    pub text: String,
    pub filters: Vec<Filter>,
    pub only_damaged: bool,
    pub scope: Scope,
    pub order: Option<Order>,
}

/// The search through one chunk of rows.
struct Search<'a> {
    rows: Range<u64>,
    mask: BooleanBufferBuilder,
    marker: Marker<'a>,
}

impl RowQuery {
    /// Fills `found` as it goes; under an order, only at the end.
    pub fn run(&self, report: &Report, reading: Reading, found: &Found, job: &Job) -> Result<(), Fault> {
        let Some(order) = &self.order else { return self.find(report, reading, found, job) };
        let matches = Found::default();
        self.find(report, reading, &matches, job)?;
        found.set_order(order.first_rows(Table::new(report, Listing::Found(reading, matches.clone())), job)?);
        found.take_matches(&matches);
        Ok(())
    }

    /// Whether it asks for nothing but a place, so that no row has to be read.
    pub fn takes_all_in_scope(&self) -> bool {
        self.text.is_empty() && self.filters.is_empty() && !self.only_damaged
    }

    fn find(&self, report: &Report, reading: Reading, found: &Found, job: &Job) -> Result<(), Fault> {
        let in_scope = if self.takes_all_in_scope() { found.clone() } else { Found::default() };
        self.runs_in_scope(report, reading).into_iter().for_each(|run| in_scope.add(run, None));
        if self.takes_all_in_scope() {
            return Ok(());
        }
        let columns = report.columns(reading);
        // A column that this reading lacks is all null.
        let ready = |filter: &Filter| Ok((position_of(columns, &filter.column), Condition::of(filter.test.clone())?));
        let conditions: Vec<(Option<usize>, Condition)> =
            self.filters.iter().map(ready).collect::<Result<_, Fault>>()?;
        let mut table = Table::new(report, Listing::Found(reading, in_scope));
        if self.text.is_empty() && !self.only_damaged {
            table = table.needing(conditions.iter().filter_map(|(column, _)| *column));
        }
        let sought = any_case(&self.text)?;
        let has_nested = columns.iter().any(|column| column.kind.is_nested());
        let has_text = |row: &Row| {
            // One search of the whole row rules most rows out.
            (has_nested || sought.is_match(row.cells.as_str()))
                && (0..columns.len()).filter_map(|column| row.named(column)).any(|cell| sought.is_match(&cell))
        };
        let start = |rows: &Range<u64>| {
            let mut mask = BooleanBufferBuilder::new(0);
            mask.append_n((rows.end - rows.start) as usize, false);
            Search { rows: rows.clone(), mask, marker: Marker::new(&report.data, &report.differences, job) }
        };
        let add = |search: &mut Search, batch: &Batch| {
            for row in &batch.rows {
                let is_match =
                    conditions.iter().all(|(column, own)| own.holds(column.and_then(|at| row.named(at)).as_deref()))
                        && (self.text.is_empty() || has_text(row))
                        && (!self.only_damaged
                            || !search.marker.mark(&row.cells, row.input, row.line, row.in_part).flaws.is_empty());
                search.mask.set_bit((row.number - search.rows.start) as usize, is_match);
            }
        };
        let end = |mut search: Search| (search.rows, search.mask.finish());
        table.scan_into(job, start, add, end, |(rows, mask)| found.add(rows, Some(mask)))
    }

    /// The rows of the splits or files that could hold any that is sought.
    fn runs_in_scope(&self, report: &Report, reading: Reading) -> Vec<Range<u64>> {
        let prediction = &report.data.spark.prediction;
        let is_harmed = |input: &Input| {
            let mut harms =
                report.differences.causes.values().filter(|harm| harm.damaged + harm.invented + harm.noticed > 0);
            report
                .data
                .tree
                .node_of(&input.entry)
                .is_some_and(|node| harms.any(|harm| harm.nodes.binary_search(&node).is_ok()))
        };
        let is_inside = |&part: &usize| {
            let input = report.input_of_part(reading, part);
            let piece = (reading == Reading::Spark).then(|| prediction.segments[part].piece);
            let is_in_scope = match &self.scope {
                Scope::All => true,
                Scope::Entry(path) => {
                    *path == input.path() || crate::source::paths::below(path, &input.path()).is_some()
                }
                Scope::Partition(wanted) => piece.is_some_and(|piece| prediction.plan.partition_of(piece) == *wanted),
            };
            is_in_scope && (!self.only_damaged || is_harmed(input))
        };
        let starts = report.row_starts(reading);
        let runs = (0..starts.len().saturating_sub(1)).filter(is_inside).map(|part| starts[part]..starts[part + 1]);
        runs.filter(|run| !run.is_empty()).collect()
    }
}
