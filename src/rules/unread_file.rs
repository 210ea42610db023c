use super::queries::override_flag;
use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::{Dataset, Unread, WhyUnread};
use crate::meant::ForeignKind;
use crate::model::words;

pub static RULE: Rule = Rule {
    name: "unread-file",
    title: "Something that may hold rows of the table is not read",
    marker: "not read",
    cause: None,
    explanation: "These rows would be missing both in Spark and in the table as meant. A filter in the call does not \
        change that, and no fix is made until it is settled.",
    remedy: "Unpack it, or save it again in the format of the other files. If it has no rows that you need, leave it \
        out by its name.",
    ways: &[Way::LeaveOutUnread, Way::Reveal],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let first = data.unread.first()?;
    let cases = data.unread.iter().map(|unread| (Some(data.items[unread.item].node), unread.describe(data)));
    let finding = Finding::of_cases(&RULE, Severity::Warning, cases.collect())?;
    let flag = override_flag(data, first.item, "include=false");
    Some(Finding {
        advice: Some(first.remedy().into()),
        command: Some(format!("If {} has no rows that you need, say so with {flag}", data.name_of(first.item))),
        ..finding
    })
}

impl Unread {
    /// A sentence that starts with its name.
    pub fn describe(&self, data: &Dataset) -> String {
        let what = match &self.why {
            WhyUnread::Kind(ForeignKind::Xml) => match data.row_tag() {
                Some(tag) => format!("is XML with no rows <{tag}>, and may have them under another name"),
                None => format!("is XML that may hold rows, and the table is {}", data.call.api.name()),
            },
            WhyUnread::Kind(kind) => format!("is {kind}, which dryread does not read"),
            WhyUnread::Format(format) => {
                format!(
                    "looks like a part of the table, and is {} and not {}",
                    format.api().name(),
                    data.call.api.name()
                )
            }
            WhyUnread::Ending => "looks like a part of the table, and the path passes over its ending".into(),
            WhyUnread::Text => "looks like a part of the table, and its lines cannot be cut into the columns".into(),
            WhyUnread::HiddenSheet => "is a hidden sheet that looks like a part of the table".into(),
            WhyUnread::OtherNames => "may be a part of the table under other names".into(),
            WhyUnread::Formulas { count, first } => {
                format!("has {} that no program has calculated, the first at {first}", words::count(*count, "formula"))
            }
        };
        format!("{} {what}", data.name_of(self.item))
    }

    /// What gets its rows into the table.
    pub fn remedy(&self) -> &'static str {
        match self.why {
            WhyUnread::Kind(kind) if kind.is_packed() => "Unpack it",
            WhyUnread::Kind(ForeignKind::Placeholder) => "Download it",
            WhyUnread::Ending => "Give the folder as the path",
            WhyUnread::Kind(_) | WhyUnread::Format(_) | WhyUnread::Text => "Get it in the format of the other files",
            WhyUnread::HiddenSheet | WhyUnread::OtherNames => "To take its rows, overrule the guess with include=true",
            WhyUnread::Formulas { .. } => "Open the workbook in a spreadsheet program, have it calculate, and save it",
        }
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check;

    const FILTERED: &str = "spark.read.csv('d', header=True, pathGlobFilter='*.csv')";
    const JANUARY: (&str, &[u8]) = ("d/sales_jan.csv", b"id,name,qty\n1,Ann,4\n2,Bo,5\n");

    #[test]
    fn a_filter_hides_nothing_that_may_hold_rows() {
        check(
            FILTERED,
            &[
                JANUARY,
                ("d/a.rar", b"Rar!\x1a\x07"),
                ("d/b.html", b"<html><body><table><tr><td>3</td></tr></table>"),
                ("d/sales_feb.pdf", b"%PDF-1.4"),
            ],
            &expect![[r#"
                warning unread-file: Something that may hold rows of the table is not read; a.rar, b.html, sales_feb.pdf
            "#]],
        );
        check(
            FILTERED,
            &[
                JANUARY,
                ("d/c.json", b"{\"count\": 1, \"data\": [{\"id\": 3, \"name\": \"Cy\"}]}"),
                ("d/d.prn", b"Sales report\n\nID  NAME      QTY\n--  --------  ---\n 3  Cy de Vil    6\nPage 1\n"),
                ("d/e.dbf", b"\x03\x7c\x01\x1f\x02\0\0\0\x61\0\x0b\0\0\0\0\0\0\0\0\0ID\0\0\0\0\0\0\0\0\0N"),
            ],
            &expect![[r#"
                warning filtered-file: The call leaves out files with data; d.prn; 3 rows lost
                warning unread-file: Something that may hold rows of the table is not read; c.json, e.dbf
            "#]],
        );
    }

    #[test]
    fn what_comes_with_data_is_harmless() {
        check(
            FILTERED,
            &[
                JANUARY,
                ("d/README.txt", b"id name qty\n"),
                ("d/about.txt", b"The columns are id, name and qty.\nThey were exported in 2024.\n"),
                ("d/index.html", b"<html><body>Sales</body></html>"),
                ("d/logo.ico", b"\0\0\x01\0\x01\0\x10\x10\0\0"),
                ("d/manifest.json", b"{\"name\": \"sales\", \"id\": 7, \"rows\": 2}"),
                ("d/manual.pdf", b"%PDF-1.4"),
                ("d/sales_jan.pdf", b"%PDF-1.4"),
            ],
            &expect!["no findings\n"],
        );
    }
}
