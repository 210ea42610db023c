//! `dryread encodings`

use super::Failure;
use super::json::Object;
use super::json_objects::EncodingJson;
use super::terminal::{BAD, FAINT, PLAIN, STRONG, Terminal, cell, figure};
use crate::model::{ItemId, words};
use crate::report::Report;
use crate::work::Job;

const FILES_SHOWN: usize = 3;
const LINES_SHOWN: usize = 2;

pub fn print(report: &Report, as_json: bool, out: &mut Terminal) -> Result<(), Failure> {
    if !as_json {
        out.call(report)?;
        text(report, out)?;
        return Ok(out.caveats(report)?);
    }
    let mut object = Object::start(out.raw, report)?;
    object.caveats(report)?;
    let files = report.data.encodings.files.iter().map(|file| EncodingJson {
        path: report.data.items[file.item].input.path(),
        encoding: file.guess().encoding.name(),
        known_from: file.guess().known_from(),
        unsure: file.guess().is_unsure(),
        spark_reads_as: file.decodings().spark.name(),
        garbled_lines: file.garbled,
    });
    object.list("files", files)?;
    object.end()
}

fn text(report: &Report, out: &mut Terminal) -> std::io::Result<()> {
    let encodings = &report.data.encodings;
    out.line(STRONG, report.encodings_title())?;
    if encodings.groups.is_empty() {
        return Ok(());
    }
    let heading =
        [say!(cli_title_encoding), say!(cli_title_files), say!(cli_encodings_known_from), say!(spark_reads_it_as)]
            .map(|name| cell(STRONG, name));
    let mut table =
        vec![heading.into_iter().chain([figure(STRONG, say!(cli_encodings_lines_garbled))]).collect::<Vec<_>>()];
    for group in &encodings.groups {
        let items: Vec<ItemId> = group.files.iter().map(|&file| encodings.files[file].item).collect();
        let garbled = group.garbled.unwrap_or(0);
        table.push(vec![
            cell(PLAIN, group.guess.encoding.name()),
            cell(PLAIN, report.data.name_of_items(&items)),
            cell(PLAIN, group.guess.known_from()),
            cell(PLAIN, encodings.files[group.files[0]].decodings().spark.name()),
            figure(if garbled > 0 { BAD } else { PLAIN }, words::number(garbled)),
        ]);
    }
    out.gap()?;
    out.table(&table)?;
    for file in encodings.files.iter().filter(|file| file.garbled > Some(0)).take(FILES_SHOWN) {
        let examples =
            file.decodings().examples(&report.data.items[file.item].input, true, &Job::default()).unwrap_or_default();
        let mut lines = Vec::new();
        for example in examples.iter().take(LINES_SHOWN) {
            let own = file.guess().encoding;
            let place = format!("{}:{}", report.data.name_of(file.item), example.line);
            let meant = own.decode_start(&example.bytes);
            lines.push(vec![
                cell(FAINT, place),
                cell(FAINT, say!(cli_encodings_read_as, encoding = own.name())),
                cell(PLAIN, meant),
            ]);
            lines.push(vec![
                cell(FAINT, ""),
                cell(FAINT, say!(cli_encodings_spark_gets)),
                cell(BAD, file.decodings().spark.decode(&example.bytes)),
            ]);
        }
        out.gap()?;
        out.table(&lines)?;
    }
    Ok(())
}
