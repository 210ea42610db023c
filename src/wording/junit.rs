//! The findings as a JUnit report, which systems for continuous integration show: one test for each rule.
//! Some readers need a `time`. It is 0, as no rule runs by itself and the same files should give the same report.

use minijinja::Environment;
use serde::Serialize;

use crate::model::words;
use crate::report::Report;
use crate::rules::{self, Rule, Severity};

const TEMPLATE: &str = include_str!("../../assets/junit.xml");

#[derive(Serialize)]
struct Suite {
    name: String,
    failures: usize,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    rule: &'static str,
    found: Option<Found>,
}

#[derive(Serialize)]
struct Found {
    fails: bool,
    severity: &'static str,
    title: String,
    /// The title after the severity, for a finding that is only printed.
    heading: String,
    lines: Vec<String>,
}

impl Report {
    /// A finding below `least` is only printed.
    pub fn junit(&self, least: Severity) -> String {
        let test = |rule: &&Rule| {
            let finding = self.findings.iter().find(|finding| finding.rule.name == rule.name);
            let found = finding.map(|finding| {
                let files = words::some_of(finding.nodes.iter().map(|&node| self.data.name_of_node(node)), 50);
                let lines = [files, finding.row_effect.clone(), finding.message(), finding.fix()];
                Found {
                    fails: finding.severity >= least,
                    severity: finding.severity.name(),
                    title: finding.title.clone(),
                    heading: say!(labelled, label = finding.severity.label(), text = finding.title),
                    lines: lines.into_iter().filter(|line| !line.is_empty()).collect(),
                }
            });
            Test { rule: rule.name, found }
        };
        let suite = Suite {
            name: format!("dryread {}", self.data.call.paths.join(" ")),
            failures: self.findings.iter().filter(|finding| finding.severity >= least).count(),
            tests: rules::ALL.iter().map(test).collect(),
        };
        let mut templates = Environment::new();
        // XML has no way to write these two, nor most control characters.
        templates
            .add_filter("visible", |text: &str| words::visible(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"));
        // The name's ending has every value escaped.
        templates
            .render_named_str("junit.xml", TEMPLATE, minijinja::value::Serde(suite))
            .expect("the template is sound")
    }
}
