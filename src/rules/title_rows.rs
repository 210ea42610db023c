use super::queries::{cases_where, is_read, nodes_where, read_files};
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;
use crate::model::AsideKind;

pub static RULE: Rule = Rule {
    name: "title-rows",
    title: phrase!(title_rows_title),
    marker: phrase!(title_rows_marker),
    cause: Some(Cause::TitleRows),
    explanation: phrase!(title_rows_explanation),
    remedy: phrase!(title_rows_remedy),
    ways: &[Way::Suggestions, Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let titled = nodes_where(data, |file| data.has_titles(file) && data.option("comment").is_none());
    let has_titles = !titled.is_empty();
    let finding = Finding::of_harm_or(&RULE, differences, Severity::Warning, titled);
    let finding = match lost_columns(data).filter(|_| has_titles) {
        Some(sentence) => finding.map(|finding| finding.saying(sentence)),
        None => finding,
    };
    let commented = cases_where(data, |name, file| {
        Some(say!(title_rows_comment, line = file.facts.as_ref()?.seen.comment_like_row?, file = name))
    });
    let finding = Finding::warn(finding, &RULE, say!(title_rows_comment_title), commented);
    let summaries =
        data.summaries().into_iter().flat_map(|own| &own.items).filter(|&&item| is_read(data, &data.items[item]));
    let summaries = summaries.map(|&item| (data.items[item].node, say!(title_rows_summary, file = data.name_of(item))));
    let finding = Finding::warn(finding, &RULE, say!(title_rows_summary_title), summaries.collect());
    let asides = || read_files(data).flat_map(|file| &file.facts).flat_map(|facts| &facts.asides);
    let kind = asides().map(|aside| aside.kind).min();
    let cases = cases_where(data, |name, file| {
        let facts = file.facts.as_ref()?;
        Some(match facts.asides.iter().min_by_key(|aside| aside.kind) {
            Some(aside) => say!(title_rows_aside, file = name, kind = aside.kind.name(), line = aside.line),
            None => say!(title_rows_words, file = name, line = facts.row_of_words?),
        })
    });
    let title = match kind {
        _ if cases.is_empty() => return finding,
        Some(AsideKind::Total | AsideKind::LikelyTotal) if has_titles => say!(title_rows_and_totals_title),
        _ if has_titles => say!(title_rows_and_others_title),
        Some(AsideKind::Total | AsideKind::LikelyTotal) => say!(title_rows_totals_title),
        Some(AsideKind::Labels) => say!(title_rows_labels_title),
        _ => say!(title_rows_others_title),
    };
    let general = match kind {
        _ if has_titles => RULE.explanation.text(),
        Some(AsideKind::Total | AsideKind::LikelyTotal) => {
            say!(title_rows_totals_explanation)
        }
        _ => say!(title_rows_others_explanation),
    };
    Some(Finding { general, ..Finding::warn(finding, &RULE, title, cases)?.titled(title.into()) })
}

/// A sentence, if a title with few cells gives Spark its columns.
fn lost_columns(data: &Dataset) -> Option<String> {
    let giver = data.header_giver().filter(|giver| data.has_titles(giver) && data.file_cause(giver).is_none())?;
    let (kept, columns) = (data.spark.prediction.data_columns, giver.layout.width);
    (kept < columns).then(|| say!(title_rows_fewer_columns, file = data.name_of(giver.item), kept, columns))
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
