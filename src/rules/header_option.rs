use super::queries::{cases_where, nodes_where, read_files, sole};
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "header-option",
    title: "A header and a row are mistaken for each other",
    marker: "header",
    cause: Some(Cause::HeaderOption),
    explanation: "With header=true Spark drops the first line of every file, whatever it holds, and no other. \
        Without it every header is a row.",
    remedy: "Give every file one header.",
    ways: &[Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let Some(mut finding) = Finding::of_harm(&RULE, differences) else { return unsure_header(data) };
    let pivots = cases_where(data, |file| {
        let may_be_misjudged = file.layout.header.is_none() && data.may_be_pivot(file.item);
        may_be_misjudged
            .then(|| "starts with rising numbers. If they are names, use `--override '*:header=true'`".into())
    });
    if let Some((_, doubt)) = pivots.first().filter(|_| data.spark.prediction.drops_headers) {
        finding = finding.saying(doubt);
    }
    let has_lost_rows = finding.examples.iter().any(|(_, example)| example.spark.is_none());
    let wanted = sole(read_files(data).map(|file| file.layout.header.is_some()))
        .filter(|&all| all != data.spark.prediction.drops_headers);
    let title = if has_lost_rows { "A row of data is dropped as a header" } else { "A header is read as data" };
    Some(finding.titled(title.into()).mended_by(wanted.is_some(), "header", &wanted.unwrap_or_default().to_string()))
}

fn unsure_header(data: &Dataset) -> Option<Finding> {
    let nodes = nodes_where(data, |file| data.has_unsure_header(file.item));
    let taken = if data.spark.prediction.drops_headers { "the header" } else { "a row" };
    let finding = (!nodes.is_empty()).then(|| Finding::about(&RULE, Severity::Note, nodes))?;
    let doubt = format!("Its rising numbers can be names, as in a pivot table, or values. Spark takes it for {taken}");
    let advice = "If that is wrong, change the option header".into();
    Some(Finding {
        advice: Some(advice),
        ..finding.titled("The first line can be a header or a row".into()).saying(doubt)
    })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn a_header_read_as_data() {
        check(
            "spark.read.csv('d')",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
            error header-option: A header is read as data; a.csv; 1 row invented
        "#]],
        );
    }

    #[test]
    fn a_file_without_one() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/b.csv", b"3,Cy\n4,Di\n")],
            &expect![[r#"
            error header-option: A row of data is dropped as a header; b.csv; 1 row lost
        "#]],
        );
    }

    #[test]
    fn no_header_and_none_asked_for() {
        check(
            "spark.read.csv('d')",
            &[("d/a.csv", b"3,Cy\n4,Di\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }

    #[test]
    fn a_pivot_table_of_counts() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"region,0,1\nEast,44,45\nWest,41,40\n")],
            &expect![[r#"
            note header-option: The first line can be a header or a row; a.csv
        "#]],
        );
    }

    #[test]
    fn a_row_that_looks_like_the_header_of_a_pivot_table() {
        let scores: &[u8] = b"Ann,1,2,3\nBo,4,2,5\nCy,3,3,1\n";
        check(
            WITH_HEADER,
            &[("d/a.csv", scores)],
            &expect![[r#"
            note header-option: The first line can be a header or a row; a.csv
        "#]],
        );
        check(
            WITH_HEADER,
            &[("d/a.csv", scores), ("d/b.csv", b"Ann,1,2,3\nDi,5,1,2\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
