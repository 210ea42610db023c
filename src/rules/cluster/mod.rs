//! The rules about a `spark-submit` line.

mod path_resolution;
mod ship_alias;
mod ship_collision;
mod ship_missing;
mod ship_secret;
mod ship_size;
mod submit_line;

use super::Severity;
use crate::catalogue::Phrase;
use crate::cluster::{Master, Preflight};
use crate::model::secrets::redacted;

pub struct ClusterRule {
    pub name: &'static str,
    pub title: Phrase,
    pub explanation: Phrase,
    pub remedy: Phrase,
    check: fn(&Preflight) -> Vec<Case>,
}

/// How serious it is, the path that it is about, and a sentence without its full stop.
type Case = (Severity, Option<String>, String);

pub static ALL: [&ClusterRule; 7] = [
    &submit_line::RULE,
    &path_resolution::RULE,
    &ship_missing::RULE,
    &ship_collision::RULE,
    &ship_alias::RULE,
    &ship_size::RULE,
    &ship_secret::RULE,
];

/// All that one rule has to say.
pub struct Concern {
    pub rule: &'static str,
    pub title: &'static str,
    pub severity: Severity,
    pub files: Vec<String>,
    pub sentences: Vec<String>,
    pub fix: &'static str,
    /// Whether this behaviour was seen on Spark itself.
    pub was_run: bool,
}

/// The worst first.
pub fn check(preflight: &Preflight) -> Vec<Concern> {
    let submit = &preflight.submit;
    let was_run = submit.master().was_run();
    let concern = |rule, title, fix, cases: Vec<Case>| {
        let severity = cases.iter().map(|(severity, ..)| *severity).max()?;
        let files = cases.iter().filter_map(|(_, file, _)| file.as_deref().map(redacted)).collect();
        let sentences = cases.iter().map(|(.., sentence)| say!(sentence, text = redacted(sentence))).collect();
        Some(Concern { rule, title, severity, files, sentences, fix, was_run })
    };
    let mut all: Vec<Concern> = ALL
        .iter()
        .filter_map(|rule| concern(rule.name, rule.title.text(), rule.remedy.text(), (rule.check)(preflight)))
        .collect();
    let variables = preflight
        .places
        .iter()
        .filter(|place| place.typed.contains('$'))
        .map(|place| say!(cluster_rule_shell_variable, word = place.typed));
    let unknowns = submit
        .unknowns()
        .into_iter()
        .chain(variables)
        .map(|what| (Severity::Warning, None, say!(cluster_rule_not_checked, what)));
    let rule = &super::not_checked::RULE;
    all.extend(concern(rule.name, rule.title.text(), say!(cluster_rule_not_checked_remedy), unknowns.collect()));
    all.sort_by_key(|concern| std::cmp::Reverse(concern.severity));
    all
}

/// The verdict's name in JSON, and its headline.
pub fn verdict(concerns: &[Concern], preflight: &Preflight) -> (&'static str, String) {
    let submit = &preflight.submit;
    let is_local = submit.master() == Master::Local;
    let master = submit.master().name();
    let mode = submit.mode_name();
    match concerns.first().map(|concern| concern.severity) {
        Some(Severity::Error) => ("fails", say!(cluster_verdict_fails, is_local, master, mode)),
        Some(Severity::Warning) => ("warnings", say!(cluster_verdict_warnings, is_local, master, mode)),
        _ => ("clean", say!(cluster_verdict_clean, is_local, master, mode)),
    }
}
