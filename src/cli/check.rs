//! `dryread check` and `dryread explain`

use serde_json::json;

use super::Failure;
use super::json::Object;
use super::terminal::{BAD, FAINT, GOOD, PLAIN, STRONG, Terminal, cell, figure};
use crate::model::words;
use crate::report::{EXCERPT_TITLES, Report, Verdict};
use crate::rules::{self, Finding, spell_options};

pub fn json(report: &Report, out: &mut Terminal) -> Result<(), Failure> {
    let (mut object, balance) = (Object::start(out.raw, report)?, report.balance());
    let verdict = match report.verdict() {
        Verdict::Clean => "clean",
        Verdict::Open | Verdict::Warnings => "warnings",
        Verdict::Wrong => "wrong",
        Verdict::Fails => "fails",
    };
    object.key("verdict", json!(verdict))?;
    object.key("error", super::json::error(report))?;
    let rows = json!({"inFiles": balance.in_files, "lost": balance.lost, "invented": balance.invented, "inSpark": balance.in_spark, "damaged": balance.damaged});
    object.key("rows", rows)?;
    let findings = report.findings.iter().map(|finding| {
        let evidence = finding.examples.iter().map(|(item, example)| {
            let [written, spark] = [&example.written, &example.spark].map(|side| side.as_ref().map(|(_, cells)| cells));
            json!({"file": report.items[*item].input.path(), "line": example.line, "inFile": written, "inSpark": spark})
        });
        json!({
            "rule": finding.rule.name,
            "severity": finding.severity.name(),
            "title": finding.title,
            "files": finding.nodes.iter().map(|&node| &report.tree.nodes[node].entry.path).collect::<Vec<_>>(),
            "rows": finding.rows,
            "message": finding.message,
            "fix": finding.fix(),
            "evidence": evidence.collect::<Vec<_>>(),
        })
    });
    object.list("findings", findings)?;
    object.end()
}

pub fn text(report: &Report, out: &mut Terminal) -> std::io::Result<()> {
    out.call(report)?;
    report.findings.iter().try_for_each(|finding| print_finding(report, finding, out))?;
    out.line(if report.verdict() == Verdict::Clean { GOOD } else { STRONG }, report.headline())?;
    out.line(PLAIN, report.count_of_findings())?;
    let terms =
        report.balance_terms().into_iter().map(|(sign, rows, what)| format!("{sign} {} {what}", words::number(rows)));
    let damaged = Some(report.balance().damaged)
        .filter(|&rows| rows > 0)
        .map(|rows| format!(", of which {} damaged", words::number(rows)));
    out.line(PLAIN, format!("{}{}", terms.collect::<Vec<_>>().join(" ").trim_start(), damaged.unwrap_or_default()))?;
    report.count_remark().iter().try_for_each(|remark| out.line(PLAIN, remark))?;
    match report.mending_options() {
        Some(options) => out.line(PLAIN, format!("Changing options should be enough: {}", spell_options(&options))),
        None if matches!(report.verdict(), Verdict::Wrong | Verdict::Fails) && !report.meant.files.is_empty() => {
            out.line(PLAIN, "`dryread fix` with --script FILE or --copy DIR gives the table as meant")
        }
        None => Ok(()),
    }
}

fn print_finding(report: &Report, finding: &Finding, out: &mut Terminal) -> std::io::Result<()> {
    out.heading(finding.severity, finding.rule.name, &finding.title)?;
    let place: Vec<String> =
        [finding.files(report), finding.row_effect.clone()].into_iter().filter(|part| !part.is_empty()).collect();
    if !place.is_empty() {
        out.line(FAINT, format!("  --> {}", place.join(": ")))?;
    }
    out.paragraph("      ", &finding.message)?;
    let mut table = Vec::new();
    for (excerpt, (title, absent)) in report.excerpts(finding).iter().flatten().zip(EXCERPT_TITLES) {
        table.push(Vec::new());
        table.push(
            [cell(PLAIN, ""), cell(FAINT, format!("  {title}"))]
                .into_iter()
                .chain(excerpt.names.iter().map(|name| cell(STRONG, name)))
                .collect(),
        );
        for row in &excerpt.rows {
            let shown = |&(text, is_wrong): &(Option<&str>, bool)| {
                cell(if is_wrong { BAD } else { PLAIN }, words::shortened(text.unwrap_or("null"), 30))
            };
            let cells = row
                .cells
                .as_ref()
                .map_or_else(|| vec![cell(FAINT, format!("({absent})"))], |cells| cells.iter().map(shown).collect());
            table.push(
                [cell(PLAIN, "  "), figure(FAINT, format!("line {}", row.evidence.line))]
                    .into_iter()
                    .chain(cells)
                    .collect(),
            );
        }
    }
    table.extend((!table.is_empty()).then(Vec::new));
    out.table(&table)?;
    out.paragraph(" fix: ", &finding.fix())?;
    out.gap()
}

/// One rule in full, or with none named the list of all.
pub fn explain(name: Option<&str>, out: &mut Terminal) -> Result<(), Failure> {
    let Some(name) = name else {
        let rows: Vec<_> =
            rules::texts().map(|[name, title, ..]| vec![cell(STRONG, name), cell(PLAIN, title)]).collect();
        return Ok(out.table(&rows)?);
    };
    let unknown = || Failure::Message(format!("there is no rule {name}; `dryread explain` lists them"));
    let [_, title, explanation, remedy] = rules::texts().find(|[known, ..]| *known == name).ok_or_else(unknown)?;
    out.remark(PLAIN, name, title)?;
    out.gap()?;
    out.paragraph("", explanation)?;
    out.gap()?;
    Ok(out.paragraph("Fix: ", remedy)?)
}
