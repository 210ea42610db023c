use super::queries::override_flag;
use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::{Dataset, Unread, WhyUnread};
use crate::meant::ForeignKind;

pub static RULE: Rule = Rule {
    name: "unread-file",
    title: phrase!(unread_file_title),
    marker: phrase!(unread_file_marker),
    cause: None,
    explanation: phrase!(unread_file_explanation),
    remedy: phrase!(unread_file_remedy),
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
        command: Some(say!(unread_file_command, file = data.name_of(first.item), flag)),
        ..finding
    })
}

impl Unread {
    /// A sentence that starts with its name.
    pub fn describe(&self, data: &Dataset) -> String {
        let file = data.name_of(self.item);
        match &self.why {
            WhyUnread::Kind(ForeignKind::Xml) => match data.row_tag() {
                Some(tag) => say!(unread_file_xml_without_tag, tag, file),
                None => say!(unread_file_xml, format = data.call.api.name(), file),
            },
            WhyUnread::Kind(kind) => say!(unread_file_kind, kind, file),
            WhyUnread::Format(format) => {
                say!(unread_file_other_format, own = format.api().name(), format = data.call.api.name(), file)
            }
            WhyUnread::Ending => say!(unread_file_ending, file),
            WhyUnread::Text => say!(unread_file_text, file),
            WhyUnread::HiddenSheet => say!(unread_file_hidden_sheet, file),
            WhyUnread::OtherNames => say!(unread_file_other_names, file),
            WhyUnread::Formulas { count, first } => {
                say!(unread_file_formulas, formulas = *count, first, file)
            }
        }
    }

    /// What gets its rows into the table.
    pub fn remedy(&self) -> &'static str {
        match self.why {
            WhyUnread::Kind(kind) if kind.is_packed() => say!(unread_file_unpack),
            WhyUnread::Kind(ForeignKind::Placeholder) => say!(unread_file_download),
            WhyUnread::Ending => say!(unread_file_give_folder),
            WhyUnread::Kind(_) | WhyUnread::Format(_) | WhyUnread::Text => say!(unread_file_convert),
            WhyUnread::HiddenSheet | WhyUnread::OtherNames => say!(unread_file_include),
            WhyUnread::Formulas { .. } => say!(unread_file_calculate),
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
