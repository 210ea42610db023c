//! `dryread init`

use std::path::Path;
use std::sync::Arc;

use super::terminal::{DOUBTFUL, PLAIN, STRONG, Terminal};
use super::{Failure, answer, require_paths};
use crate::fix::Refusal;
use crate::model::{Switch, words};
use crate::report::{Extent, Report, Request};
use crate::rules::{self, Finding, Severity};

pub fn run(request: Request, accepts: bool, base: &Path, target: &Path, out: &mut Terminal) -> Result<(), Failure> {
    let report = learn(request, accepts, base)?;
    if let Some(why) = require_paths(&report)?.why_no_meant_table().filter(|_| report.data.has_meant_table()) {
        return Err(Failure::Message(why));
    }
    if let Some(why) = report.why_no_one_table() {
        return Err(Refusal::Unanswered { why, flags: "--table NAME".into() }.into());
    }
    if let Some(fault) = report.data.fit.fault.as_ref().or(report.data.outage.as_ref()) {
        return Err(Failure::Message(say!(cli_init_nothing_to_learn, fault)));
    }
    let text = crate::recipe::text_of(&report, base, target).map_err(Failure::Message)?;
    crate::fix::write_file(&report, target, &text)?;

    out.line(STRONG, say!(cli_init_wrote, target = target.display(), suggestions = report.data.suggestions.len()))?;
    out.line(PLAIN, report.data.call.to_string())?;
    super::check::print_questions(&report, out)?;
    super::check::print_suggestions(&report, out)?;
    let expect = &report.data.recipe.expect;
    if !expect.columns.is_empty() {
        let (files, columns) = (report.data.fit.figures.len(), expect.columns.len());
        let rows = rules::range(expect.rows_per_file, words::number);
        let expected = match expect.keys().first() {
            Some(key) => say!(cli_init_expects_key, files, columns, rows, key = words::list(&key.columns)),
            None => say!(cli_init_expects, files, columns, rows),
        };
        out.line(PLAIN, expected)?;
    }
    for finding in serious(&report) {
        out.remark(
            DOUBTFUL,
            say!(cli_init_in_these_files),
            &say!(with_remark, text = finding.title, remark = finding.rule.name),
        )?;
    }
    if serious(&report).next().is_some() {
        let advice = say!(cli_init_next_drop_fails);
        out.paragraph("", advice)?;
    }
    let recipe = words::shell_word(&target.to_string_lossy());
    Ok(out.line(PLAIN, say!(cli_init_check_next_drop, recipe))?)
}

fn serious(report: &Report) -> impl Iterator<Item = &Finding> {
    report.findings.iter().filter(|finding| finding.severity > Severity::Note)
}

/// Where the user named no call, it gets the options that were checked to mend the read.
fn learn(request: Request, accepts: bool, base: &Path) -> Result<Arc<Report>, Failure> {
    let mut request = Request { learns: true, extent: Extent::Findings, ..request };
    request.take_all_suggestions();
    let mut report = answer(base, request.clone())?;
    let options = serious(&report).map(|finding| finding.options.clone()).find(|options| !options.is_empty());
    if let Some(options) = options.filter(|_| request.assumes_header) {
        request = report.request_with(&options);
        report = answer(base, request.clone())?;
    }
    if accepts {
        let acceptable = serious(&report).filter(|finding| finding.can_be_accepted(&report.data));
        let names = acceptable.map(|finding| finding.rule.name).filter(|name| *name != rules::SPARK_FAILS);
        request.recipe.rules.extend(names.map(|name| (name.into(), Switch::Off)));
        report = answer(base, request)?;
    }
    Ok(report)
}
