use super::queries::{cases_where, is_read, nodes_where, read_files};
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;
use crate::model::{AsideKind, words};

pub static RULE: Rule = Rule {
    name: "title-rows",
    title: "A title stands above the header",
    marker: "extra rows",
    cause: Some(Cause::TitleRows),
    explanation: "Spark takes a file's first line for its header and every other line for a row. A title makes the real \
                  header a row, labels keep columns from being numbers, and a totals row is added to every sum.",
    remedy: "Export only the header and the rows.",
    ways: &[Way::Suggestions, Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let titled = nodes_where(data, |file| data.has_titles(file) && data.option("comment").is_none());
    let has_titles = !titled.is_empty();
    let finding = Finding::of_harm_or(&RULE, differences, Severity::Warning, titled);
    let commented = cases_where(data, |file| {
        Some(format!(
            "has a comment at line {} that looks like a row",
            words::number(file.facts.as_ref()?.seen.comment_like_row?)
        ))
    });
    let finding = Finding::warn(finding, &RULE, "A row may be taken for a comment", commented);
    let summaries =
        data.summaries().into_iter().flat_map(|own| &own.items).filter(|&&item| is_read(data, &data.items[item]));
    let summaries =
        summaries.map(|&item| (data.items[item].node, format!("{} sums up the other files", data.name_of(item))));
    let finding = Finding::warn(finding, &RULE, "A file of totals stands among the data", summaries.collect());
    let asides = || read_files(data).flat_map(|file| &file.facts).flat_map(|facts| &facts.asides);
    let kind = asides().map(|aside| aside.kind).min();
    let cases = cases_where(data, |file| {
        let facts = file.facts.as_ref()?;
        let aside = facts.asides.iter().min_by_key(|aside| aside.kind).map(|aside| (aside.line, aside.kind.name()));
        let (line, what) = aside.or(facts.row_of_words.map(|line| (line, "a row of words among values")))?;
        Some(format!("has {what} at line {}", words::number(line)))
    });
    let title = match kind {
        _ if cases.is_empty() => return finding,
        Some(AsideKind::Total | AsideKind::LikelyTotal) if has_titles => "Titles and totals stand around the rows",
        _ if has_titles => "Titles and other lines are no data",
        Some(AsideKind::Total | AsideKind::LikelyTotal) => "A totals row stands among the data",
        Some(AsideKind::Labels) => "Labels or units stand above the rows",
        _ => "Some lines are no data",
    };
    let general = match kind {
        _ if has_titles => RULE.explanation,
        Some(AsideKind::Total | AsideKind::LikelyTotal) => {
            "For Spark, a totals row is a row like any other, so it is added to every sum."
        }
        _ => "For Spark, every line below the header is a row. Words among numbers keep a column from being numbers.",
    };
    Some(Finding { general, ..Finding::warn(finding, &RULE, title, cases)?.titled(title.into()) })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn a_title() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"Sales of May\nid,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
            error title-rows: A title stands above the header; a.csv; 1 row invented, 2 rows damaged
        "#]],
        );
    }

    #[test]
    fn a_total() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"name,qty\nAnn,1\nBo,2\nTotal,3\n")],
            &expect![[r#"
            warning title-rows: A totals row stands among the data; a.csv
        "#]],
        );
    }

    #[test]
    fn an_empty_line_above_the_header() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"\nid,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }

    #[test]
    fn the_third_id_is_no_total() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,price\n1,1.5\n2,2.5\n3,unknown\n")],
            &expect![[r#"
            no findings
        "#]],
        );
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,a,b\n1,10,5\n2,20,6\n3,30,absent\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }

    #[test]
    fn a_last_row_called_all_is_a_total_if_it_adds_up() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"region,sold\nNorth,10\nSouth,25\nAll,35\n")],
            &expect![[r#"
            warning title-rows: A totals row stands among the data; a.csv
        "#]],
        );
        check(
            WITH_HEADER,
            &[("d/a.csv", b"region,sold\nNorth,10\nSouth,25\nAll,31\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
