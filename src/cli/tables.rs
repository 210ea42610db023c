//! `dryread tables`

use super::Failure;
use super::json::Object;
use super::json_objects::{ColumnJson, TableJson};
use super::terminal::{FAINT, PLAIN, STRONG, Terminal, cell, figure};
use crate::dataset::FoundTable;
use crate::model::words;
use crate::report::Report;

pub fn print(report: &Report, as_json: bool, out: &mut Terminal) -> Result<(), Failure> {
    let data = &report.data;
    if as_json {
        let mut object = Object::start(out.raw, report)?;
        let tables = data.tables.iter().map(|found| {
            let table = data.table_of(found);
            let columns = table.alignment.columns.iter();
            TableJson {
                name: &found.name,
                files: found.items.iter().map(|&item| data.items[item].input.path()).collect(),
                columns: columns
                    .map(|column| ColumnJson { name: &column.name, kind: column.kind.to_string() })
                    .collect(),
                row_count: table.rows(),
            }
        });
        object.list("tables", tables)?;
        return object.end();
    }
    if let Some(why) = report.why_no_meant_table() {
        return Err(Failure::Message(why));
    }
    let row = |found: &FoundTable| {
        let table = data.table_of(found);
        vec![
            cell(STRONG, &found.name),
            figure(PLAIN, words::number(table.rows().unwrap_or(0))),
            cell(PLAIN, words::some_of(table.alignment.columns.iter().map(|column| &column.name), 5)),
            cell(PLAIN, report.data.name_of_items(&found.items)),
        ]
    };
    let titles = vec![
        cell(FAINT, say!(cli_title_table)),
        figure(FAINT, say!(cli_title_rows)),
        cell(FAINT, say!(cli_title_columns)),
        cell(FAINT, say!(cli_title_files)),
    ];
    Ok(out.table(&[titles].into_iter().chain(data.tables.iter().map(row)).collect::<Vec<_>>())?)
}
