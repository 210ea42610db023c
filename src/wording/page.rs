//! The report as one page that needs nothing else, to send to whoever made the export.

use serde::Serialize;

use super::evidence::{EXCERPT_TITLES, ExcerptRow};
use crate::model::words;
use crate::report::Report;
use crate::rules::Finding;

const TEMPLATE: &str = include_str!("../../assets/report.html");
const MOST_FILES: usize = 200;

#[derive(Serialize)]
struct PageFacts {
    style: &'static str,
    paths: String,
    headline: &'static str,
    count_of_findings: String,
    balance: String,
    damaged: String,
    count_remark: String,
    circumstances: String,
    call: String,
    findings: Vec<FindingFacts>,
}

#[derive(Serialize)]
struct FindingFacts {
    title: String,
    severity: &'static str,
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
            paths: call.paths.join(", "),
            headline: self.headline(),
            count_of_findings: self.count_of_findings(),
            balance: self.balance_line(),
            damaged: words::number(self.balance().damaged),
            count_remark: self.count_remark().unwrap_or_default(),
            circumstances: call.circumstances(),
            call: call.to_string(),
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
                ExcerptFacts { title, absent, rows: excerpt.rows.iter().map(row_facts).collect(), names: excerpt.names }
            });
        FindingFacts {
            title: finding.title.clone(),
            severity: finding.severity.name(),
            rule: finding.rule.name,
            row_effect: finding.row_effect.clone(),
            files: words::some_of(finding.nodes.iter().map(|&node| self.data.name_of_node(node)), MOST_FILES),
            message: finding.message(),
            excerpts: excerpts.collect(),
            fix: finding.fix(),
        }
    }
}
