use super::queries::{cases_where, nodes_where, read_files};
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::{Dataset, FilePlan};
use crate::meant::{BROKEN_COLUMN, Form, JsonShape};

pub static RULE: Rule = Rule {
    name: "json-shape",
    title: phrase!(json_shape_title),
    marker: phrase!(json_shape_marker),
    cause: Some(Cause::JsonShape),
    explanation: phrase!(json_shape_explanation),
    remedy: phrase!(json_shape_remedy),
    ways: &[Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let is_broken = |file: &FilePlan| {
        file.facts
            .as_ref()
            .and_then(|facts| facts.keys.as_ref())
            .is_some_and(|keys| keys.spellings.contains_key(BROKEN_COLUMN))
    };
    let repeats = cases_where(data, |name, file| {
        let line = file.facts.as_ref()?.seen_in_json.repeated_key?;
        Some(say!(json_shape_repeated_key, line, file = name))
    });
    let finding = Finding::of_harm_or(
        &RULE,
        differences,
        Severity::Error,
        nodes_where(data, |file| is_broken(file) || data.file_cause(file) == Some(Cause::JsonShape)),
    );
    let wrapped = cases_where(data, |name, file| {
        let is_wrapper = data.wrappers()?.items.binary_search(&file.item).is_ok();
        is_wrapper.then(|| say!(json_shape_wrapped, file = name))
    });
    let finding = Finding::warn(finding, &RULE, say!(json_shape_wrapped_title), wrapped);
    let finding = Finding::warn(finding, &RULE, say!(json_shape_repeated_key_title), repeats)?;
    let multi_line = data.is_on("multiLine");
    let suits_other_mode = |file: &FilePlan| match &file.layout.form {
        Form::Json(JsonShape::Lines) if multi_line => true,
        Form::Json(JsonShape::Lines | JsonShape::Spread) => {
            !multi_line && file.facts.as_ref().is_some_and(|facts| !facts.has_several_documents)
        }
        _ => false,
    };
    Some(finding.mended_by(
        read_files(data).all(|file| suits_other_mode(file) && !is_broken(file)) && data.wrappers().is_none(),
        "multiLine",
        &(!multi_line).to_string(),
    ))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check;

    #[test]
    fn an_object_over_several_lines() {
        check(
            "spark.read.json('d')",
            &[("d/a.json", b"{\"id\": 1}\n"), ("d/b.json", b"{\n\"id\": 2\n}\n")],
            &expect![[r#"
                error json-shape: The JSON is not shaped as Spark expects; b.json; 2 rows invented, 1 row damaged
            "#]],
        );
    }

    #[test]
    fn a_key_twice_deep_inside_a_record() {
        check(
            "spark.read.schema('tags array<struct<n: long>>').json('d')",
            &[("d/a.json", b"{\"tags\": [{\"n\": 1}, {\"n\": 2}]}\n{\"tags\": [{\"n\": 3, \"n\": 4}]}\n")],
            &expect![[r#"
                warning json-shape: An object has one key twice; a.json
            "#]],
        );
    }

    #[test]
    fn a_byte_order_mark_on_a_later_line_is_harmless() {
        check(
            "spark.read.json('d')",
            &[("d/a.json", "\u{feff}{\"id\": 1}\n\u{feff}{\"id\": 2}\n".as_bytes())],
            &expect![[r#"
            no findings
        "#]],
        );
    }

    #[test]
    fn one_object_on_each_line() {
        check(
            "spark.read.json('d')",
            &[("d/a.json", b"{\"id\": 1}\n{\"id\": 2}\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
