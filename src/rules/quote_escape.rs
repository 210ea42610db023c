use super::queries::{cases_where, read_files, sole};
use super::{Finding, Rule, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "quote-escape",
    title: phrase!(quote_escape_title),
    marker: phrase!(quote_escape_marker),
    cause: Some(Cause::Quoting),
    explanation: phrase!(quote_escape_explanation),
    remedy: phrase!(quote_escape_remedy),
    ways: &[Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let stray = cases_where(data, |name, file| {
        let line = file.facts.as_ref()?.seen.stray_quote?;
        Some(say!(quote_escape_stray, line, file = name))
    });
    let wrapped = cases_where(data, |name, file| {
        data.items[file.item].text()?.unwrapped.as_ref().map(|_| say!(quote_escape_wrapped, file = name))
    });
    let in_names = cases_where(data, |name, file| {
        let is_giver =
            data.spark.prediction.schema_file.as_ref()?.revision == data.items[file.item].input.entry.revision;
        let mut names = file.layout.header.iter().flatten().zip(&data.spark.prediction.columns);
        let is_changed = names.any(|(name, column)| name.contains('"') && name.trim() != column.name.trim());
        (is_giver
            && is_changed
            && data.spark.prediction.drops_headers
            && data.file_cause(file).is_none()
            && !data.has_titles(file))
        .then(|| say!(quote_escape_in_name, file = name))
    });
    let finding = Finding::warn(Finding::of_harm(&RULE, differences), &RULE, RULE.title.text(), in_names);
    let escaped = cases_where(data, |name, file| {
        let line = file.facts.as_ref()?.seen.database_escape()?;
        Some(say!(quote_escape_database, line, file = name))
    });
    let finding = Finding::warn(finding, &RULE, say!(quote_escape_database_title), escaped);
    let finding = Finding::warn(finding, &RULE, say!(quote_escape_stray_title), stray);
    let finding = Finding::warn(finding, &RULE, say!(quote_escape_wrapped_title), wrapped)?;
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
