use super::queries::{cases_where, nodes_where, read_files, sole};
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::{Dataset, FilePlan, XmlFile};
use crate::meant::xml::Mend;
use crate::model::words;

pub static RULE: Rule = Rule {
    name: "xml-shape",
    title: phrase!(xml_shape_title),
    marker: phrase!(xml_shape_marker),
    cause: Some(Cause::XmlShape),
    explanation: phrase!(xml_shape_explanation),
    remedy: phrase!(xml_shape_remedy),
    ways: &[Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let xml_of = |file: &FilePlan| data.items[file.item].xml.clone();
    let cases = |describe: &dyn Fn(&str, &XmlFile) -> Option<String>| {
        cases_where(data, |name, file| describe(name, &*xml_of(file)?))
    };
    let other_tags = cases(&|file, xml| {
        let called = data.option("rowTag").filter(|_| data.misses_row_tag(xml))?;
        Some(say!(xml_shape_other_tag, tag = xml.form.row_tag, called, file))
    });
    let misses_tag = |file: &FilePlan| xml_of(file).is_some_and(|xml| data.misses_row_tag(&xml));
    let finding = Finding::of_harm_or(&RULE, differences, Severity::Error, nodes_where(data, misses_tag));
    let finding = Finding::warn(finding, &RULE, say!(xml_shape_malformed_title), cases(&first_mend));
    let finding = Finding::warn(
        finding,
        &RULE,
        say!(xml_shape_outside_title),
        cases(&|file, xml| xml.values_outside(Some(file))),
    );
    let is_tag_wrong = !other_tags.is_empty();
    let finding = Finding::warn(finding, &RULE, RULE.title.text(), other_tags)?;
    let tag = sole(read_files(data).filter_map(|file| Some(xml_of(file)?.form.row_tag.clone())));
    Some(finding.mended_by(is_tag_wrong && tag.is_some(), "rowTag", &tag.unwrap_or_default()))
}

fn first_mend(file: &str, xml: &XmlFile) -> Option<String> {
    let (line, mend) = xml.outline.first_mend.as_ref()?;
    let line = *line;
    Some(match mend {
        Mend::Ampersand => say!(xml_shape_ampersand, line, file),
        Mend::HtmlEntity(name) => say!(xml_shape_html_entity, name, line, file),
        Mend::UnknownEntity(name) => say!(xml_shape_unknown_entity, name, line, file),
        Mend::Bracket => say!(xml_shape_bracket, line, file),
        Mend::ControlCharacter => say!(xml_shape_control_character, line, file),
        Mend::Attributes => say!(xml_shape_attributes, line, file),
        Mend::LeftOpen(name) => say!(xml_shape_left_open, name, line, file),
        Mend::NeverOpened(name) => say!(xml_shape_never_opened, name, line, file),
        Mend::SecondRoot => say!(xml_shape_second_root, line, file),
        Mend::TextOutsideRoot => say!(xml_shape_text_outside_root, line, file),
        Mend::LateDeclaration => say!(xml_shape_late_declaration, line, file),
    })
}

impl XmlFile {
    /// A sentence about `file`, or without one a note that stands beside the file's name. Who names the tag leaves the
    /// rest out on purpose, but hardly rows under another name.
    pub fn values_outside(&self, file: Option<&str>) -> Option<String> {
        let tag = &self.form.row_tag;
        if let Some(name) = self.rival_tag() {
            return Some(match file {
                Some(file) => say!(xml_shape_rival_tag, file, name, tag),
                None => say!(xml_shape_rival_tag_note, name, tag),
            });
        }
        let outside = Some(self.tags_outside()).filter(|tags| !tags.is_empty() && !self.is_tag_called)?;
        let names = words::some_of(outside.iter().map(|name| format!("<{name}>")), 3);
        Some(match file {
            Some(file) => say!(xml_shape_values_outside, file, names, tag),
            None => say!(xml_shape_values_outside_note, names, tag),
        })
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
