//! The report as one page that needs nothing else, to send to whoever made the export.

use super::{EXCERPT_TITLES, Report};
use crate::model::words;
use crate::rules::Finding;

const MOST_FILES: usize = 200;

/// An element that holds `text` as text, whatever is in it.
fn element(tag: &str, class: &str, text: &str) -> String {
    let escaped = words::visible(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<{tag} class=\"{class}\">{escaped}</{tag}>")
}

impl Report {
    pub fn html(&self) -> String {
        let terms =
            self.balance_terms().into_iter().map(|(sign, rows, what)| format!("{sign} {} {what}", words::number(rows)));
        let balance = format!(
            "{}; {} damaged",
            terms.collect::<Vec<_>>().join(" ").trim_start(),
            words::number(self.balance().damaged)
        );
        let mut page = vec![
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">".into(),
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">".into(),
            element("title", "", &format!("dryread: {}", self.call.paths.join(", "))),
            format!("<style>\n{}</style>", include_str!("../../assets/report.css")),
            element("h1", "", self.headline()),
            element("p", "faint", &self.count_of_findings()),
            format!("<section>{}", element("p", "", &balance)),
            element("p", "", &self.count_remark().unwrap_or_default()),
            format!("{}</section>", element("code", "faint", &format!("{}: {}", self.call.circumstances(), self.call))),
        ];
        page.extend(self.findings.iter().map(|finding| self.finding_html(finding)));
        page.join("\n") + "\n</html>\n"
    }

    fn finding_html(&self, finding: &Finding) -> String {
        let severity = finding.severity.name();
        let files = words::some_of(finding.nodes.iter().map(|&node| self.name_of_node(node)), MOST_FILES);
        let mut html = format!("<section>{}", element("h2", "", &finding.title));
        html += &element(
            "p",
            severity,
            [severity, finding.rule.name, &finding.row_effect].join(" · ").trim_end_matches([' ', '·']),
        );
        html += &(element("p", "faint", &files) + &element("p", "", &finding.message));
        for (excerpt, (title, absent)) in self.excerpts(finding).iter().flatten().zip(EXCERPT_TITLES) {
            let names: String = excerpt.names.iter().map(|name| element("th", "", name)).collect();
            html += &format!("{}<table><tr>{}{names}</tr>", element("h3", "", title), element("th", "", "source"));
            for row in &excerpt.rows {
                let cell = |&(text, is_wrong): &(Option<&str>, bool)| {
                    element("td", if is_wrong { "error" } else { text.map_or("faint", |_| "") }, text.unwrap_or("null"))
                };
                let cells = row
                    .cells
                    .as_ref()
                    .map_or_else(|| element("td", "faint", absent), |cells| cells.iter().map(cell).collect());
                html += &format!(
                    "<tr>{}{cells}</tr>",
                    element("td", "faint", &format!("{}:{}", self.name_of(row.item), row.evidence.line))
                );
            }
            html += "</table>";
        }
        html + &element("h3", "", "Fix") + &element("p", "", &finding.fix()) + "</section>"
    }
}
