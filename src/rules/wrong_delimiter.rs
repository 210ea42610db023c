use super::queries::{nodes_where, read_files, sole};
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;
use crate::meant::Form;

pub static RULE: Rule = Rule {
    name: "wrong-delimiter",
    title: phrase!(wrong_delimiter_title),
    marker: phrase!(wrong_delimiter_marker),
    cause: Some(Cause::Delimiter),
    explanation: phrase!(wrong_delimiter_explanation),
    remedy: phrase!(wrong_delimiter_remedy),
    ways: &[Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let finding = Finding::of_harm_or(
        &RULE,
        differences,
        Severity::Error,
        nodes_where(data, |file| file.layout.form == Form::Delimited && !data.is_cut_right(&file.layout)),
    )?;
    let delimiter = sole(read_files(data).map(|file| file.layout.dialect.bare_delimiter()));
    Some(finding.mended_by(
        delimiter.is_some() && read_files(data).all(|file| !file.layout.dialect.is_aligned),
        "sep",
        delimiter.unwrap_or_default(),
    ))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn semicolons() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id;name\n1;Ann\n2;Bo\n")],
            &expect![[r#"
            error wrong-delimiter: Cells are cut at the wrong character; a.csv; 2 rows damaged
        "#]],
        );
    }

    #[test]
    fn with_the_option() {
        check(
            "spark.read.csv('d', header=True, sep=';')",
            &[("d/a.csv", b"id;name\n1;Ann\n2;Bo\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
