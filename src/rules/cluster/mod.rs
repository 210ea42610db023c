//! The rules about a `spark-submit` line.

mod path_resolution;
mod ship_alias;
mod ship_collision;
mod ship_missing;
mod ship_secret;
mod ship_size;
mod submit_line;

use super::Severity;
use crate::cluster::{Master, Preflight};
use crate::model::secrets::redacted;

pub struct ClusterRule {
    pub name: &'static str,
    pub title: &'static str,
    pub explanation: &'static str,
    pub remedy: &'static str,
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
        let sentences = cases.iter().map(|(.., sentence)| redacted(sentence) + ".").collect();
        Some(Concern { rule, title, severity, files, sentences, fix, was_run })
    };
    let mut all: Vec<Concern> =
        ALL.iter().filter_map(|rule| concern(rule.name, rule.title, rule.remedy, (rule.check)(preflight))).collect();
    let variables = preflight
        .places
        .iter()
        .filter(|place| place.typed.contains('$'))
        .map(|place| format!("{}, which the shell fills in", place.typed));
    let unknowns = submit
        .unknowns()
        .into_iter()
        .chain(variables)
        .map(|what| (Severity::Warning, None, format!("Not checked: {what}")));
    let rule = &super::not_checked::RULE;
    all.extend(concern(rule.name, rule.title, "Write the value out in the line.", unknowns.collect()));
    all.sort_by_key(|concern| std::cmp::Reverse(concern.severity));
    all
}

/// The verdict's name in JSON, and its headline.
pub fn verdict(concerns: &[Concern], preflight: &Preflight) -> (&'static str, String) {
    let mode = preflight.submit.describe();
    let place = if preflight.submit.master() == Master::Local { format!("in {mode}") } else { format!("on {mode}") };
    match concerns.first().map(|concern| concern.severity) {
        Some(Severity::Error) => ("fails", format!("This job will go wrong {place}")),
        Some(Severity::Warning) => ("warnings", format!("There are warnings {place}")),
        _ => ("clean", format!("No problem found {place}")),
    }
}
