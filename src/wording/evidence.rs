//! A finding's examples as two small tables: in your file, and what Spark gets.

use crate::compare::{Cause, ExampleSide, RowExample};
use crate::model::{ItemId, words};
use crate::report::Report;
use crate::rules::Finding;

/// Of a wider table, only the first column and those from the first wrong one on are shown.
const MOST_COLUMNS: usize = 8;
const MOST_NAME_CHARACTERS: usize = 60;

pub struct Excerpt<'a> {
    pub names: Vec<String>,
    pub rows: Vec<ExcerptRow<'a>>,
}

pub struct ExcerptRow<'a> {
    pub item: ItemId,
    pub evidence: &'a RowExample,
    /// Each with whether it is wrong; `None` if this reading has no such row.
    pub cells: Option<Vec<(Option<&'a str>, bool)>>,
}

impl Report {
    /// The examples from the first file that has any, as written and in Spark.
    pub fn excerpts<'a>(&'a self, finding: &'a Finding) -> Option<[Excerpt<'a>; 2]> {
        let (item, first) = finding.examples.first()?;
        let examples = || finding.examples.iter().filter(|(other, _)| other == item).map(|(_, evidence)| evidence);
        let file = self.data.meant.files.position(|file| file.item == *item)?;
        let alignment = &self.data.meant.alignment;
        let header = self.data.meant.files[file].source(&self.data.items).header;
        let own_name = |(position, column): (usize, &Option<usize>)| {
            header
                .and_then(|names| names.get(position))
                .or(column.map(|column| &alignment.columns[column].name))
                .cloned()
                .unwrap_or_default()
        };
        let own_names: Vec<String> = alignment.placements[file].columns.iter().enumerate().map(own_name).collect();
        let spark_names: Vec<String> =
            self.data.spark.prediction.columns.iter().map(|column| column.name.clone()).collect();
        let (spark_width, is_ragged) = (spark_names.len(), finding.cause() == Some(Cause::Ragged));
        let excerpt = |names: Vec<String>, in_spark: bool| {
            let surplus =
                first.written.as_ref().filter(|row| is_ragged && row.cells.len() > spark_width).map(|_| spark_width);
            let last_start = names.len().saturating_sub(MOST_COLUMNS - 1);
            let from = first.wrong_columns.first().copied().or(surplus).map_or(1, |wrong| wrong.min(last_start).max(1));
            let shown: Vec<usize> = (0..names.len().min(1)).chain(from..names.len()).take(MOST_COLUMNS).collect();
            let row = |evidence: &'a RowExample| {
                let side = if in_spark { &evidence.spark } else { &evidence.written };
                let is_cut_off = |at: &usize| is_ragged && *at >= spark_width;
                let is_wrong = |at: &usize| if in_spark { evidence.wrong_columns.contains(at) } else { is_cut_off(at) };
                let cells = side.as_ref().map(|ExampleSide { cells, .. }| {
                    shown.iter().map(|at| (cells.get(*at).and_then(Option::as_deref), is_wrong(at))).collect()
                });
                ExcerptRow { item: *item, evidence, cells }
            };
            Excerpt {
                names: shown.iter().map(|&at| words::shortened(&names[at], MOST_NAME_CHARACTERS).into()).collect(),
                rows: examples().map(row).collect(),
            }
        };
        Some([excerpt(own_names, false), excerpt(spark_names, true)])
    }

    /// The balance on one line.
    pub fn balance_line(&self) -> String {
        if self.is_spark_unknown() {
            return format!(
                "{} could be read; Spark's rows are not known",
                words::count(self.balance().in_files, "row")
            );
        }
        let terms =
            self.balance_terms().into_iter().map(|(sign, rows, what)| format!("{sign} {} {what}", words::number(rows)));
        terms.collect::<Vec<_>>().join(" ").trim_start().into()
    }

    /// `2,190 rows in your files − 162 lost + 1 invented = 2,029 in Spark`, in its parts.
    pub fn balance_terms(&self) -> Vec<(&'static str, u64, &'static str)> {
        let balance = self.balance();
        let terms = [
            ("", balance.in_files, if balance.in_files == 1 { "row in your files" } else { "rows in your files" }),
            ("−", balance.lost, "lost"),
            ("+", balance.invented, "invented"),
        ];
        terms
            .into_iter()
            .filter(|&(sign, rows, _)| sign.is_empty() || rows > 0)
            .chain([("=", balance.in_spark, if balance.in_spark == 1 { "row in Spark" } else { "rows in Spark" })])
            .collect()
    }
}

pub const EXCERPT_TITLES: [(&str, &str); 2] = [("In your file", "not a row"), ("What Spark gets", "no row")];
