//! `dryread check` and `dryread explain`

use super::Failure;
use super::json::Object;
use super::json_objects::{AnswerJson, BalanceJson, EvidenceJson, FindingJson, QuestionJson, SuggestionJson};
use super::terminal::{BAD, DOUBTFUL, FAINT, GOOD, PLAIN, STRONG, Terminal, cell, figure, lead};
use crate::dataset::Suggestion;
use crate::model::words;
use crate::report::{Balance, Report, Verdict};
use crate::rules::{self, Finding};
use crate::wording::EXCERPT_TITLES;

pub fn json(report: &Report, out: &mut Terminal) -> Result<(), Failure> {
    let mut object = Object::start(out.raw, report)?;
    let balance = report.balance();
    let verdict = match report.verdict() {
        Verdict::Clean => "clean",
        Verdict::Open | Verdict::Warnings => "warnings",
        Verdict::Wrong => "wrong",
        Verdict::Fails => "fails",
    };
    object.key("verdict", verdict)?;
    object.key("error", super::json::error(report))?;
    let Balance { in_files, lost, invented, in_spark, damaged, .. } = balance;
    object.key("rows", BalanceJson { in_files, lost, invented, in_spark, damaged })?;
    let findings = report.findings.iter().map(|finding| {
        let evidence = finding.examples.iter().map(|(item, example)| EvidenceJson {
            file: report.data.items[*item].input.path(),
            line: example.line,
            in_file: example.written.as_ref().map(|side| &side.cells[..]),
            in_spark: example.spark.as_ref().map(|side| &side.cells[..]),
        });
        FindingJson {
            rule: finding.rule.name,
            severity: finding.severity.name(),
            title: &finding.title,
            files: finding.nodes.iter().map(|&node| report.data.tree.nodes[node].entry.path.as_str()).collect(),
            rows: finding.rows,
            message: finding.message(),
            fix: finding.fix(),
            evidence: evidence.collect(),
            ran_on_spark: None,
        }
    });
    object.list("findings", findings)?;
    let as_json = |suggestion: &Suggestion| SuggestionJson {
        kind: suggestion.kind,
        title: suggestion.title.clone(),
        evidence: suggestion.evidence.clone(),
        effect: suggestion.effect.clone(),
        files: suggestion.items.iter().map(|&item| report.data.items[item].input.path()).collect(),
        taken: suggestion.is_in(&report.data.recipe),
    };
    object.list("suggestions", report.data.suggestions.iter().map(as_json))?;
    object.list("offers", report.data.offers.iter().map(as_json))?;
    let questions = report.data.questions.iter().map(|question| {
        let asked = report.ask(question);
        let answers = asked.choices.map(|choice| AnswerJson {
            label: choice.label,
            outcome: choice.outcome,
            overrides: choice.answer.rules.iter().map(ToString::to_string).collect(),
            used: choice.answer.is_used,
        });
        let files = question.items.iter().map(|&item| report.data.items[item].input.path()).collect();
        QuestionJson { kind: asked.kind, text: asked.text, files, answers }
    });
    object.list("questions", questions)?;
    object.end()
}

pub fn text(report: &Report, out: &mut Terminal) -> std::io::Result<()> {
    out.call(report)?;
    report.findings.iter().try_for_each(|finding| print_finding(report, finding, out))?;
    print_questions(report, out)?;
    print_suggestions(report, out)?;
    out.line(if report.verdict() == Verdict::Clean { GOOD } else { STRONG }, report.headline())?;
    out.line(PLAIN, report.count_of_findings())?;

    match report.balance().damaged {
        0 => out.line(PLAIN, report.balance_line())?,
        rows => out.line(PLAIN, say!(cli_check_balance_and_damage, balance = report.balance_line(), rows))?,
    }
    report.count_remark().iter().try_for_each(|remark| out.line(PLAIN, remark))?;
    match &report.mending_options {
        Some(options) => out.line(PLAIN, crate::wording::clean_with(options)),
        None if matches!(report.verdict(), Verdict::Wrong | Verdict::Fails) && !report.data.meant.files.is_empty() => {
            if crate::fix::check_is_whole(report).is_err() {
                return Ok(());
            }
            let more = (!report.data.suggestions.is_empty()).then(|| say!(cli_check_suggested_hint));
            out.line(PLAIN, words::statements([say!(cli_check_fix_hint)].into_iter().chain(more)))
        }
        None => Ok(()),
    }
}

pub fn print_questions(report: &Report, out: &mut Terminal) -> std::io::Result<()> {
    for asked in report.data.questions.iter().map(|question| report.ask(question)) {
        out.remark(DOUBTFUL, &format!("{}[{}]", say!(cli_check_question), asked.kind), &asked.text)?;
        for choice in asked.choices {
            let label = if choice.answer.is_used {
                say!(with_remark, text = choice.label, remark = say!(cli_check_used_for_now))
            } else {
                choice.label
            };
            out.paragraph("    - ", &say!(labelled, label, text = choice.outcome))?;
            // A line break inside its quotes would change what it does.
            out.line(FAINT, format!("      {}", choice.answer.flags()))?;
        }
        out.gap()?;
    }
    Ok(())
}

pub fn print_suggestions(report: &Report, out: &mut Terminal) -> std::io::Result<()> {
    for suggestion in report.data.proposals() {
        let label = match suggestion.is_offer {
            _ if suggestion.is_in(&report.data.recipe) => say!(cli_check_taken),
            true => say!(cli_check_offer),
            false => say!(cli_check_suggestion),
        };
        out.remark(PLAIN, &format!("{label}[{}]", suggestion.kind), &suggestion.title)?;
        out.paragraph(&lead(say!(cli_check_why), 9), &suggestion.evidence)?;
        out.paragraph(&lead(say!(cli_check_effect), 9), &suggestion.effect)?;
        out.gap()?;
    }
    Ok(())
}

fn print_finding(report: &Report, finding: &Finding, out: &mut Terminal) -> std::io::Result<()> {
    out.heading(finding.severity, finding.rule.name, &finding.title)?;
    let parts = [finding.files(&report.data), finding.row_effect.clone()].into_iter().filter(|part| !part.is_empty());
    if let Some(place) = parts.reduce(|label, text| say!(labelled, label, text)) {
        out.line(FAINT, format!("  --> {place}"))?;
    }
    out.paragraph("      ", &finding.message())?;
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
            let cells = row.cells.as_ref().map_or_else(
                || vec![cell(FAINT, say!(cli_check_absent, what = absent))],
                |cells| cells.iter().map(shown).collect(),
            );
            table.push(
                [cell(PLAIN, "  "), figure(FAINT, say!(cli_check_line, line = row.evidence.line))]
                    .into_iter()
                    .chain(cells)
                    .collect(),
            );
        }
    }
    table.extend((!table.is_empty()).then(Vec::new));
    out.table(&table)?;
    out.paragraph(&lead(say!(cli_check_fix), 6), &finding.fix_before_command())?;
    // A line break inside its quotes would change what it does.
    if let Some(command) = &finding.command {
        out.line(PLAIN, format!("      {}", say!(sentence, text = command)))?;
    }
    out.gap()
}

/// One rule in full, or with none named the list of all.
pub fn explain(name: Option<&str>, out: &mut Terminal) -> Result<(), Failure> {
    let Some(name) = name else {
        let rows: Vec<_> =
            rules::texts().map(|[name, title, ..]| vec![cell(STRONG, name), cell(PLAIN, title)]).collect();
        return Ok(out.table(&rows)?);
    };
    let unknown = || Failure::Message(say!(cli_check_unknown_rule, name));
    let [_, title, explanation, remedy] = rules::texts().find(|[known, ..]| known == name).ok_or_else(unknown)?;
    out.remark(PLAIN, name, &title)?;
    out.gap()?;
    out.paragraph("", &explanation)?;
    out.gap()?;
    Ok(out.paragraph(&lead(say!(cli_explain_fix), 0), &remedy)?)
}
