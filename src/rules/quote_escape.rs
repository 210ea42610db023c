use super::queries::{cases_where, read_files, sole};
use super::{Finding, Rule, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;
use crate::model::words;

pub static RULE: Rule = Rule {
    name: "quote-escape",
    title: "Quotes are misread",
    marker: "quotes",
    cause: Some(Cause::Quoting),
    explanation: "Spark expects a backslash before a quote inside a cell. Spreadsheets double the quote instead, \
        which Spark keeps and which can shift the cells after it. A backslash at the end of a quoted cell \
        hides its closing quote.",
    remedy: "Write quotes in one way in all files, and name it with the option escape.",
    ways: &[Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let stray = cases_where(data, |file| {
        let line = file.facts.as_ref()?.seen.stray_quote?;
        Some(format!("has a quote at line {} that closes no cell, and is taken for text", words::number(line)))
    });
    let wrapped = cases_where(data, |file| {
        data.items[file.item].text()?.unwrapped.as_ref().map(|_| "has each line saved as one cell".into())
    });
    let in_names = cases_where(data, |file| {
        let is_giver =
            data.spark.prediction.schema_file.as_ref()?.revision == data.items[file.item].input.entry.revision;
        let mut names = file.layout.header.iter().flatten().zip(&data.spark.prediction.columns);
        let is_changed = names.any(|(name, column)| name.contains('"') && name.trim() != column.name.trim());
        (is_giver
            && is_changed
            && data.spark.prediction.drops_headers
            && data.file_cause(file).is_none()
            && !data.has_titles(file))
        .then(|| "has a quote in a column's name".into())
    });
    let finding = Finding::warn(Finding::of_harm(&RULE, differences), &RULE, RULE.title, in_names);
    let escaped = cases_where(data, |file| {
        let line = file.facts.as_ref()?.seen.database_escape()?;
        Some(format!("has an escape such as \\n at line {}, which stays as it is written", words::number(line)))
    });
    let finding = Finding::warn(finding, &RULE, "A database's escapes stay in the text", escaped);
    let finding = Finding::warn(finding, &RULE, "A quote does not close its cell", stray);
    let finding = Finding::warn(finding, &RULE, "Each line is one quoted cell", wrapped)?;
    let all_double = read_files(data).all(|file| {
        file.layout.dialect.quote == Some(b'"')
            && !file.layout.dialect.backslash_escapes
            && !file.layout.dialect.is_spaced()
    });
    let quote = sole(
        read_files(data).map(|file| file.layout.dialect.quote.map(char::from).map(String::from).unwrap_or_default()),
    );
    let quote = quote.filter(|quote| quote != data.option("quote").unwrap_or("\""));
    let finding = finding.mended_by(quote.is_some(), "quote", &quote.unwrap_or_default());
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
