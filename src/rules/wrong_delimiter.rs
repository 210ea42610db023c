use super::queries::{nodes_where, read_files, sole};
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;
use crate::meant::Form;

pub static RULE: Rule = Rule {
    name: "wrong-delimiter",
    title: "Cells are cut at the wrong character",
    marker: "delimiter",
    cause: Some(Cause::Delimiter),
    explanation: "Spark never guesses the delimiter. A file that uses another than the call's comes out as one long \
        cell a row, or is cut at its decimal commas.",
    remedy: "Use one delimiter in all files, and name it with the option sep.",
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
