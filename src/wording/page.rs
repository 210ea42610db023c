//! The report as one page that needs nothing else, to send to whoever made the export.

use serde::Serialize;

use super::evidence::{EXCERPT_TITLES, ExcerptRow};
use crate::catalogue::Language;
use crate::model::words;
use crate::report::Report;
use crate::rules::Finding;

const TEMPLATE: &str = include_str!("../../assets/report.html");
const MOST_FILES: usize = 200;

#[derive(Serialize)]
struct PageFacts {
    style: &'static str,
    language: &'static str,
    title: String,
    headline: &'static str,
    count_of_findings: String,
    balance: String,
    count_remark: String,
    call: String,
    source_heading: &'static str,
    fix_heading: &'static str,
    findings: Vec<FindingFacts>,
}

#[derive(Serialize)]
struct FindingFacts {
    title: String,
    /// A class of the style sheet.
    severity: &'static str,
    severity_label: &'static str,
    rule: &'static str,
    row_effect: String,
    files: String,
    message: String,
    excerpts: Vec<ExcerptFacts>,
    fix: String,
}

#[derive(Serialize)]
struct ExcerptFacts {
    title: &'static str,
    /// What stands in place of a row that this reading lacks.
    absent: &'static str,
    names: Vec<String>,
    rows: Vec<RowFacts>,
}

#[derive(Serialize)]
struct RowFacts {
    source: String,
    cells: Option<Vec<(Option<String>, bool)>>,
}

impl Report {
    pub fn html(&self) -> String {
        let call = &self.data.call;
        let facts = PageFacts {
            style: include_str!("../../assets/report.css"),
            language: Language::current().code(),
            title: say!(labelled, label = "dryread", text = words::list(&call.paths)),
            headline: self.headline(),
            count_of_findings: self.count_of_findings(),
            balance: say!(page_balance, balance = self.balance_line(), damaged = self.balance().damaged),
            count_remark: self.count_remark().unwrap_or_default(),
            call: say!(labelled, label = call.circumstances(), text = call),
            source_heading: say!(source_column_title),
            fix_heading: say!(heading_fix),
            findings: self.findings.iter().map(|finding| self.finding_facts(finding)).collect(),
        };

        // The name's ending has every value escaped.
        super::templates()
            .render_named_str("report.html", TEMPLATE, minijinja::value::Serde(facts))
            .expect("the template is sound")
    }

    fn finding_facts(&self, finding: &Finding) -> FindingFacts {
        let row_facts = |row: &ExcerptRow| RowFacts {
            source: format!("{}:{}", self.data.name_of(row.item), row.evidence.line),
            cells: row
                .cells
                .as_ref()
                .map(|cells| cells.iter().map(|(text, is_wrong)| (text.map(Into::into), *is_wrong)).collect()),
        };
        let excerpts =
            self.excerpts(finding).into_iter().flatten().zip(EXCERPT_TITLES).map(|(excerpt, (title, absent))| {
                ExcerptFacts {
                    title: title.text(),
                    absent: absent.text(),
                    rows: excerpt.rows.iter().map(row_facts).collect(),
                    names: excerpt.names,
                }
            });
        FindingFacts {
            title: finding.title.clone(),
            severity: finding.severity.name(),
            severity_label: finding.severity.label(),
            rule: finding.rule.name,
            row_effect: finding.row_effect.clone(),
            files: words::some_of(finding.nodes.iter().map(|&node| self.data.name_of_node(node)), MOST_FILES),
            message: finding.message(),
            excerpts: excerpts.collect(),
            fix: finding.fix(),
        }
    }
}
