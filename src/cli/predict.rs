//! `dryread predict`

use super::arguments::Limit;
use super::json::Object;
use super::json_objects::{PartitionJson, SplitJson};
use super::terminal::{FAINT, PLAIN, STRONG, Terminal, cell, count_cell, figure};
use super::{Failure, rows};
use crate::model::words;
use crate::report::{Extent, Reading, Report};
use crate::spark::Piece;

const PARTITIONS_SHOWN: usize = 12;

pub fn json(report: &Report, limit: Limit, out: &mut Terminal) -> Result<(), Failure> {
    let spark = &report.data.spark;
    let prediction = &report.data.spark.prediction;
    let mut object = Object::start(out.raw, report)?;
    object.caveats(report)?;
    let mut files: Vec<&str> = prediction.files.iter().map(|file| file.input.entry.path.as_str()).collect();
    files.sort_unstable();
    files.dedup();
    object.list("files", files.into_iter())?;
    object.columns(&prediction.columns)?;
    let split = |piece: &Piece| SplitJson {
        file: &prediction.files[piece.file].input.entry.path,
        start: piece.start,
        length: piece.length,
    };
    let partitions = prediction.plan.partitions.iter().enumerate().map(|(index, pieces)| PartitionJson {
        splits: prediction.plan.pieces[pieces.clone()].iter().map(split).collect(),
        rows: spark.partition_rows(index),
    });
    object.list("partitions", partitions)?;
    let gives_rows = spark.error().is_none();
    object.key("rowCount", spark.rows().filter(|_| gives_rows))?;
    rows::json(report, Reading::Spark, if gives_rows { limit.0 } else { 0 }, &mut object)?;
    object.end()
}

pub fn text(report: &Report, limit: Limit, out: &mut Terminal) -> Result<(), Failure> {
    let spark = &report.data.spark;
    let prediction = &report.data.spark.prediction;
    out.call(report)?;
    if spark.error().is_some() || prediction.reader.is_none() {
        out.line(STRONG, if spark.error().is_some() { say!(cli_predict_no_table) } else { say!(cli_predict_unknown) })?;
        return Ok(out.caveats(report)?);
    }
    let plan = &prediction.plan;
    let mut files: Vec<usize> = plan.pieces.iter().map(|piece| piece.file).collect();
    files.sort_unstable();
    files.dedup();
    let (files, columns, partitions) = (files.len(), prediction.columns.len(), plan.partitions.len());
    let title = match spark.rows().filter(|_| report.request.extent != Extent::Plan) {
        Some(rows) => say!(cli_predict_title, rows, columns, files, partitions),
        None => say!(cli_predict_plan_title, columns, files, partitions),
    };
    out.line(STRONG, title)?;
    if let Some(file) = &prediction.schema_file {
        out.line(PLAIN, say!(cli_predict_columns_come_from, file = report.data.tree.short(&file.path)))?;
    }
    out.gap()?;
    rows::text(report, Reading::Spark, limit.0, out)?;
    if !plan.pieces.is_empty() {
        out.gap()?;
        partition_table(report, out)?;
    }
    Ok(out.caveats(report)?)
}

fn partition_table(report: &Report, out: &mut Terminal) -> std::io::Result<()> {
    let prediction = &report.data.spark.prediction;
    let plan = &report.data.spark.prediction.plan;
    let name = |piece: &Piece| {
        let entry = &prediction.files[piece.file].input.entry;
        let file = report.data.tree.short(&entry.path);
        if piece.length < entry.size {
            say!(split_from, file, start = words::bytes(piece.start))
        } else {
            file.to_string()
        }
    };
    let mut table = vec![vec![
        cell(STRONG, say!(cli_title_partition)),
        figure(STRONG, say!(cli_title_size)),
        figure(STRONG, say!(cli_title_rows)),
        cell(STRONG, say!(cli_title_splits)),
    ]];
    for (index, pieces) in plan.partitions.iter().enumerate().take(PARTITIONS_SHOWN) {
        let pieces = &plan.pieces[pieces.clone()];
        table.push(vec![
            cell(PLAIN, format!("P{index}")),
            figure(PLAIN, words::bytes(pieces.iter().map(|piece| piece.length).sum())),
            count_cell(report.data.spark.partition_rows(index)),
            cell(PLAIN, words::some_of(pieces.iter().map(name), 3)),
        ]);
    }
    out.table(&table)?;
    if let Some(more @ 1..) = plan.partitions.len().checked_sub(PARTITIONS_SHOWN) {
        out.line(FAINT, say!(cli_predict_more_partitions, more))?;
    }
    out.line(FAINT, plan.explain())
}
