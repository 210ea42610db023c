//! `dryread files`

use super::Failure;
use super::json::Object;
use super::json_objects::{EntryJson, MarkerJson};
use super::terminal::{FAINT, PLAIN, STRONG, Terminal, cell, count_cell, figure, style_of};
use crate::model::words;
use crate::report::{EntryReport, Level, Report, Status, Tag};

pub fn print(report: &Report, as_json: bool, out: &mut Terminal) -> Result<(), Failure> {
    if as_json { json(report, out) } else { Ok(text(report, out)?) }
}

fn encoding(report: &Report, entry: &EntryReport) -> Option<&'static str> {
    Some(report.data.items[entry.item?].text()?.guess.encoding.name())
}

fn json(report: &Report, out: &mut Terminal) -> Result<(), Failure> {
    let mut object = Object::start(out.raw, report)?;
    object.caveats(report)?;
    let giver = report.data.spark.prediction.schema_file.as_ref().map(|file| &file.path);
    let entries = report.data.tree.nodes.iter().zip(&report.entries).map(|(node, entry)| EntryJson {
        path: &node.entry.path,
        folder: node.entry.is_folder(),
        status: entry.status.name(),
        reason: entry.reason.map(|reason| reason.to_string()),
        size: entry.bytes,
        codec: entry.item.and_then(|item| report.data.items[item].input.codec.name()),
        encoding: encoding(report, entry),
        gives_header: giver == Some(&node.entry.path),
        rows_in_file: entry.meant_rows,
        rows_in_spark: entry.spark_rows,
        markers: entry.tags.iter().map(|tag| MarkerJson { label: tag.label(), detail: tag.detail() }).collect(),
    });
    object.list("entries", entries)?;
    object.end()
}

fn text(report: &Report, out: &mut Terminal) -> std::io::Result<()> {
    out.call(report)?;
    out.line(STRONG, report.tally())?;
    let mut table = vec![vec![
        cell(STRONG, say!(cli_title_path)),
        cell(STRONG, say!(cli_title_status)),
        figure(STRONG, say!(cli_title_size)),
        cell(STRONG, say!(cli_title_encoding)),
        figure(STRONG, say!(cli_title_rows_in_file)),
        figure(STRONG, say!(cli_title_rows_in_spark)),
    ]];
    for (node, entry) in report.data.tree.nodes.iter().zip(&report.entries) {
        let is_read = entry.status == Status::Read;
        let is_folder = node.entry.is_folder();
        if is_folder && entry.files > 0 && node.fault.is_none() {
            continue;
        }
        let level = entry.tags.first().map_or(Level::Plain, |tag| tag.level);
        let labels: Vec<String> = entry.tags.iter().map(Tag::label).collect();
        table.push(vec![
            cell(
                if is_read { PLAIN } else { FAINT },
                format!("{}{}", report.data.tree.short(&node.entry.path), if is_folder { "/" } else { "" }),
            ),
            cell(if is_read { PLAIN } else { style_of(level) }, entry.status.label()),
            figure(PLAIN, words::bytes(entry.bytes)),
            cell(PLAIN, encoding(report, entry).unwrap_or_default()),
            count_cell(entry.meant_rows),
            count_cell(entry.spark_rows),
            cell(style_of(level), entry.reason.map_or_else(|| words::clauses(&labels), |reason| reason.to_string())),
        ]);
    }
    if table.len() > 1 {
        out.gap()?;
        out.table(&table)?;
    }
    out.caveats(report)
}
