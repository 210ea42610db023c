//! `dryread headers`

use serde_json::{Value, json};

use super::Failure;
use super::json::Object;
use super::terminal::{BAD, DOUBTFUL, FAINT, PLAIN, STRONG, Terminal, cell, count_cell, figure};
use crate::dataset::Landing;
use crate::report::Report;

pub fn print(report: &Report, as_json: bool, out: &mut Terminal) -> Result<(), Failure> {
    if !as_json {
        out.call(report)?;
        text(report, out)?;
        return Ok(out.caveats(report)?);
    }
    let mut object = Object::start(out.raw, report)?;
    object.caveats(report)?;
    object.columns(&report.headers.columns)?;
    let groups = report.headers.groups.iter().map(|group| {
        json!({
            "files": group.items.iter().map(|&item| report.items[item].input.path()).collect::<Vec<_>>(),
            "rows": group.rows,
            "header": group.has_header.then_some(&group.names),
            "givesHeader": group.gives_header,
            "cells": group.landings.iter().map(landing).collect::<Vec<_>>(),
        })
    });
    object.list("groups", groups)?;
    object.end()
}

fn landing(landing: &Landing) -> Value {
    let (state, detail) = match landing {
        Landing::InPlace(_) => ("inPlace", None),
        Landing::Near(_, spelled) => ("nearMatch", Some(("spelled", spelled.clone()))),
        Landing::Moved(_, name) => ("moved", Some(("readAs", name.clone()))),
        Landing::Dropped(_) => ("dropped", None),
        Landing::Uncut(_) => ("notSplit", None),
        Landing::Retyped(_, kind) => ("otherType", Some(("storedAs", kind.to_string()))),
        Landing::Missing => ("missing", None),
    };
    let mut cell = json!({"state": state, "position": landing.position().map(|at| at + 1)});
    detail.into_iter().for_each(|(key, value)| cell[key] = value.into());
    cell
}

fn text(report: &Report, out: &mut Terminal) -> std::io::Result<()> {
    let headers = &report.headers;
    out.line(STRONG, report.headers_title())?;
    if headers.groups.is_empty() {
        return Ok(());
    }
    out.line(FAINT, "Files with equal headers share a row. A number is the position of that column in the file.")?;
    out.gap()?;
    let names = headers.columns.iter().map(|column| cell(STRONG, &column.name));
    let mut table = vec![[cell(STRONG, "files"), figure(STRONG, "rows")].into_iter().chain(names).collect::<Vec<_>>()];
    for group in &headers.groups {
        let role = [(group.gives_header, " (gives the header)"), (!group.has_header, " (no header)")];
        let label = report.name_of_items(&group.items)
            + role.iter().find(|(applies, _)| *applies).map_or("", |(_, words)| words);
        let landings = group.landings.iter().map(|landing| match landing {
            Landing::InPlace(_) => cell(PLAIN, landing.describe()),
            _ => cell(if landing.is_harmful() { BAD } else { DOUBTFUL }, landing.describe()),
        });
        table.push([cell(PLAIN, label), count_cell(group.rows)].into_iter().chain(landings).collect());
    }
    let kinds = headers.columns.iter().map(|column| cell(FAINT, column.kind.to_string()));
    table.push(
        [cell(FAINT, if headers.by_position { "type as meant" } else { "type" }), cell(FAINT, "")]
            .into_iter()
            .chain(kinds)
            .collect(),
    );
    out.table(&table)
}
