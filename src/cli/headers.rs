//! `dryread headers`

use serde_json::json;

use super::Failure;
use super::json::Object;
use super::json_objects::{GroupJson, LandingJson};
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
    if lacks_types(report) {
        object.list(
            "columns",
            report.data.headers.columns.iter().map(|column| json!({"name": column.name, "type": null})),
        )?;
    } else {
        object.columns(&report.data.headers.columns)?;
    }
    let groups = report.data.headers.groups.iter().map(|group| GroupJson {
        files: group.items.iter().map(|&item| report.data.items[item].input.path()).collect(),
        rows: group.rows,
        header: group.has_header.then_some(&group.names),
        gives_header: group.gives_header,
        cells: group.landings.iter().map(landing).collect(),
    });
    object.list("groups", groups)?;
    object.end()
}

/// The type of a column of text takes all its values.
fn lacks_types(report: &Report) -> bool {
    report.has_heads_only && report.data.headers.by_position
}

fn landing(landing: &Landing) -> LandingJson<'_> {
    let plain = |state| LandingJson { state, position: landing.position().map(|at| at + 1), ..LandingJson::default() };
    match landing {
        Landing::InPlace(_) => plain("inPlace"),
        Landing::Near(_, spelled) => LandingJson { spelled: Some(spelled), ..plain("nearMatch") },
        Landing::Moved(_, name) => LandingJson { read_as: Some(name), ..plain("moved") },
        Landing::Dropped(_) => plain("dropped"),
        Landing::Uncut(_) => plain("notSplit"),
        Landing::Retyped(_, kind) => LandingJson { stored_as: Some(kind.to_string()), ..plain("otherType") },
        Landing::Missing => plain("missing"),
    }
}

fn text(report: &Report, out: &mut Terminal) -> std::io::Result<()> {
    let headers = &report.data.headers;
    out.line(STRONG, report.headers_title())?;
    if headers.groups.is_empty() {
        return Ok(());
    }
    out.line(FAINT, say!(cli_headers_legend))?;
    out.gap()?;
    let names = headers.columns.iter().map(|column| cell(STRONG, &column.name));
    let mut table = vec![
        [cell(STRONG, say!(cli_title_files)), figure(STRONG, say!(cli_title_rows))]
            .into_iter()
            .chain(names)
            .collect::<Vec<_>>(),
    ];
    for group in &headers.groups {
        let roles = [(group.gives_header, say!(marker_gives_header)), (!group.has_header, say!(marker_no_header))];
        let files = report.data.name_of_items(&group.items);
        let label = match roles.into_iter().find(|(applies, _)| *applies) {
            Some((_, remark)) => say!(with_remark, text = files, remark),
            None => files,
        };
        let landings = group.landings.iter().map(|landing| match landing {
            Landing::InPlace(_) => cell(PLAIN, landing.describe()),
            _ => cell(if landing.is_harmful() { BAD } else { DOUBTFUL }, landing.describe()),
        });
        table.push([cell(PLAIN, label), count_cell(group.rows)].into_iter().chain(landings).collect());
    }
    if lacks_types(report) {
        return out.table(&table);
    }
    let kinds = headers.columns.iter().map(|column| cell(FAINT, column.kind.to_string()));
    table.push(
        [
            cell(FAINT, if headers.by_position { say!(cli_headers_type_as_meant) } else { say!(cli_headers_type) }),
            cell(FAINT, ""),
        ]
        .into_iter()
        .chain(kinds)
        .collect(),
    );
    out.table(&table)
}
