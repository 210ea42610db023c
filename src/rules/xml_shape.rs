use super::queries::{cases_where, nodes_where, read_files, sole};
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::{Dataset, FilePlan, XmlFile};
use crate::meant::xml::Mend;
use crate::model::words;

pub static RULE: Rule = Rule {
    name: "xml-shape",
    title: "The XML is not shaped as Spark expects",
    marker: "XML shape",
    cause: Some(Cause::XmlShape),
    explanation: "Spark makes a row of each element that rowTag names, letter for letter, and ignores all else. \
        Where a file is not well-formed, it loses the rest of the row, and often the rest of the file.",
    remedy: "Name the element of one row with the option rowTag, and write well-formed XML.",
    ways: &[Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let xml_of = |file: &FilePlan| data.items[file.item].xml.clone();
    let cases = |describe: &dyn Fn(&XmlFile) -> Option<String>| cases_where(data, |file| describe(&*xml_of(file)?));
    let other_tags = cases(&|xml| {
        let called = data.option("rowTag").filter(|_| data.misses_row_tag(xml))?;
        Some(format!("has its rows in <{}>, and the call looks for <{called}>", xml.form.row_tag))
    });
    let misses_tag = |file: &FilePlan| xml_of(file).is_some_and(|xml| data.misses_row_tag(&xml));
    let finding = Finding::of_harm_or(&RULE, differences, Severity::Error, nodes_where(data, misses_tag));
    let finding = Finding::warn(finding, &RULE, "A file is not well-formed XML", cases(&first_mend));
    let finding = Finding::warn(finding, &RULE, "Values stand outside the rows", cases(&XmlFile::values_outside));
    let is_tag_wrong = !other_tags.is_empty();
    let finding = Finding::warn(finding, &RULE, RULE.title, other_tags)?;
    let tag = sole(read_files(data).filter_map(|file| Some(xml_of(file)?.form.row_tag.clone())));
    Some(finding.mended_by(is_tag_wrong && tag.is_some(), "rowTag", &tag.unwrap_or_default()))
}

fn first_mend(xml: &XmlFile) -> Option<String> {
    let (line, mend) = xml.outline.first_mend.as_ref()?;
    let line = words::number(*line);
    Some(match mend {
        Mend::Ampersand => format!("has a bare & at line {line}, which XML writes as &amp;"),
        Mend::HtmlEntity(name) => format!("has {name} at line {line}, which HTML knows and XML does not"),
        Mend::UnknownEntity(name) => format!("has {name} at line {line}, which neither Spark nor dryread expands"),
        Mend::Bracket => format!("has a bare < at line {line}, which XML writes as &lt;"),
        Mend::ControlCharacter => format!("has a control character at line {line}, which XML forbids"),
        Mend::Attributes => format!("has a tag with broken attributes at line {line}"),
        Mend::LeftOpen(name) => format!("leaves <{name}> open at line {line}"),
        Mend::NeverOpened(name) => format!("has </{name}> at line {line}, which closes nothing"),
        Mend::SecondRoot => format!("has a second root element at line {line}"),
        Mend::TextOutsideRoot => format!("has text outside its root element at line {line}"),
        Mend::LateDeclaration => format!("has an XML declaration at line {line}, which may only stand first"),
    })
}

impl XmlFile {
    /// What follows the file's name in a sentence. Who names the tag leaves the rest out on purpose, but hardly rows
    /// under another name.
    pub fn values_outside(&self) -> Option<String> {
        let tag = &self.form.row_tag;
        if let Some(name) = self.rival_tag() {
            return Some(format!("has elements <{name}> that look like its rows <{tag}>, and are not in the table"));
        }
        let outside = Some(self.tags_outside()).filter(|tags| !tags.is_empty() && !self.is_tag_called)?;
        let names = words::some_of(outside.iter().map(|name| format!("<{name}>")), 3);
        Some(format!("has values in {names}, outside the elements <{tag}> that are taken for its rows"))
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check;

    const ROWS: &[u8] = b"<all><made>2024</made>\n<r><id>1</id></r>\n<r><id>2</id></r></all>";

    #[test]
    fn a_tag_in_another_case() {
        check(
            "spark.read.xml('d', rowTag='R')",
            &[("d/a.xml", ROWS)],
            &expect![[r#"
                error xml-shape: The XML is not shaped as Spark expects; a.xml; 2 rows lost
            "#]],
        );
    }

    #[test]
    fn the_right_tag() {
        check(
            "spark.read.format('xml').option('rowTag', 'r').load('d')",
            &[("d/a.xml", ROWS)],
            &expect![[r#"
                no findings
            "#]],
        );
    }

    #[test]
    fn rows_under_two_names() {
        let rows = b"<all><r><id>1</id></r><r><id>2</id></r><R><id>3</id></R></all>";
        check(
            "spark.read.xml('d', rowTag='r')",
            &[("d/a.xml", rows)],
            &expect![[r#"
                warning xml-shape: Values stand outside the rows; a.xml
            "#]],
        );
    }

    #[test]
    fn elements_that_nest_without_end() {
        check(
            "spark.read.xml('d', rowTag='r')",
            &[("d/a.xml", "<r>".repeat(100_000).as_bytes())],
            &expect![[r#"
                warning not-checked: Something could not be checked; a.xml
            "#]],
        );
    }
}
