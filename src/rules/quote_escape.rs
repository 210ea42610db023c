use super::queries::read_files;
use super::{Finding, Rule};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "quote-escape",
    title: "Quotes are misread",
    marker: "quotes",
    cause: Some(Cause::Quoting),
    explanation: "Spark expects a backslash before a quote inside a cell. Spreadsheets double the quote instead, \
        which Spark keeps and which can shift the cells after it. A backslash at the end of a quoted cell \
        hides its closing quote.",
    remedy: "Use `dryread fix`, which reads each dialect on its own.",
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let finding = Finding::of_harm(&RULE, differences)?;
    let all_double = read_files(data).all(|file| {
        file.layout.dialect.quote == Some(b'"')
            && !file.layout.dialect.backslash_escapes
            && !file.layout.dialect.is_spaced()
    });
    Some(finding.mended_by(all_double && data.option("escape") != Some("\""), "escape", "\""))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn doubled_quotes() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,note\n1,\"a \"\"b\"\" c\"\n")],
            &expect![[r#"
            error quote-escape: Quotes are misread; a.csv; 1 row damaged
        "#]],
        );
    }

    #[test]
    fn quotes_around_a_delimiter() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,note\n1,\"a, b\"\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
