//! `dryread table`

use super::arguments::Limit;
use super::json::Object;
use super::terminal::{DOUBTFUL, PLAIN, STRONG, Terminal};
use super::{Failure, rows};
use crate::report::{Reading, Report};
use crate::table::odd_cells;
use crate::work::Job;

pub fn print(report: &Report, limit: Limit, as_json: bool, out: &mut Terminal) -> Result<(), Failure> {
    let meant = report.data.table();
    let gaps = report.meant_gaps();
    let gaps = [gaps, report.data.misfits().into_iter().map(|misfit| misfit.sentence).collect()].concat();
    if let Some(why) = report.why_no_meant_table() {
        return Err(Failure::Message(gaps.into_iter().next().unwrap_or(why)));
    }
    if let Some(why) = report.why_no_one_table().filter(|_| report.data.unknown_table.is_some()) {
        return Err(Failure::Message(why));
    }
    let unused = report.data.unused_steps().into_iter().map(|step| say!(cli_table_unused_step, step)).collect();
    let notes = [unused, report.meant_notes(), odd_cells(report, &Job::default())].concat();
    if as_json {
        let mut object = Object::start(out.raw, report)?;
        object.key("warnings", gaps)?;
        object.key("notes", notes)?;
        object.list("files", meant.files.iter().map(|file| report.data.items[file.item].input.path()))?;
        object.columns(&meant.alignment.columns)?;
        object.key("rowCount", meant.rows())?;
        rows::json(report, Reading::Meant, limit.0, &mut object)?;
        return object.end();
    }
    let (rows, columns) = (meant.rows().unwrap_or(0), meant.alignment.columns.len());
    out.line(STRONG, say!(cli_table_title, rows, columns, sources = report.sources()))?;
    out.gap()?;
    rows::text(report, Reading::Meant, limit.0, out)?;
    if !gaps.is_empty() || !notes.is_empty() {
        out.gap()?;
    }
    gaps.iter().try_for_each(|gap| out.remark(DOUBTFUL, say!(severity_warning), gap))?;
    Ok(notes.iter().try_for_each(|note| out.remark(PLAIN, say!(severity_note), note))?)
}
