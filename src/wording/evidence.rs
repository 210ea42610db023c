//! A finding's examples as two small tables: in your file, and what Spark gets.

use crate::catalogue::Phrase;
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
            return say!(evidence_spark_unknown, rows = self.balance().in_files);
        }
        let balance = self.balance();
        let mut line = say!(evidence_line_in_files, rows = balance.in_files);
        if balance.lost > 0 {
            line = format!("{line} − {}", say!(evidence_line_lost, rows = balance.lost));
        }
        if balance.invented > 0 {
            line = format!("{line} + {}", say!(evidence_line_invented, rows = balance.invented));
        }
        format!("{line} = {}", say!(evidence_line_in_spark, rows = balance.in_spark))
    }

    /// `2,190 rows in your files − 162 lost + 1 invented = 2,029 in Spark`, as signs, numbers and their captions.
    pub fn balance_terms(&self) -> Vec<(&'static str, u64, String)> {
        let balance = self.balance();
        let terms = [
            ("", balance.in_files, say!(evidence_term_in_files, rows = balance.in_files)),
            ("−", balance.lost, say!(evidence_term_lost).into()),
            ("+", balance.invented, say!(evidence_term_invented).into()),
        ];
        terms
            .into_iter()
            .filter(|&(sign, rows, _)| sign.is_empty() || rows > 0)
            .chain([("=", balance.in_spark, say!(evidence_term_in_spark, rows = balance.in_spark))])
            .collect()
    }
}

/// Each with what stands in place of a row that this reading lacks.
pub const EXCERPT_TITLES: [(Phrase, Phrase); 2] =
    [(phrase!(evidence_in_file), phrase!(evidence_not_a_row)), (phrase!(evidence_in_spark), phrase!(evidence_no_row))];
