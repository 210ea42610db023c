use super::queries::{nodes_where, override_flag, read_files, sole};
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;
use crate::model::ItemId;

pub static RULE: Rule = Rule {
    name: "header-option",
    title: phrase!(header_option_title),
    marker: phrase!(header_option_marker),
    cause: Some(Cause::HeaderOption),
    explanation: phrase!(header_option_explanation),
    remedy: phrase!(header_option_remedy),
    ways: &[Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let pivot = read_files(data).find(|file| data.keeps_possible_header(file)).map(|file| file.item);
    let Some(mut finding) = Finding::of_harm(&RULE, differences) else { return unsure_header(data, pivot) };
    if let Some(item) = pivot.filter(|_| data.spark.prediction.drops_headers) {
        let doubt = say!(header_option_rising_numbers, file = data.name_of(item));
        finding = offering_names(finding.saying(doubt), data, item);
    }
    let has_lost_rows = finding.examples.iter().any(|(_, example)| example.spark.is_none());
    let wanted = sole(read_files(data).map(|file| file.layout.header.is_some()))
        .filter(|&all| all != data.spark.prediction.drops_headers);
    let title =
        if has_lost_rows { say!(header_option_row_dropped_title) } else { say!(header_option_header_as_data_title) };
    Some(finding.titled(title.into()).mended_by(wanted.is_some(), "header", &wanted.unwrap_or_default().to_string()))
}

fn unsure_header(data: &Dataset, pivot: Option<ItemId>) -> Option<Finding> {
    let nodes = nodes_where(data, |file| data.has_unsure_header(file.item) || data.keeps_possible_header(file));

    let finding = (!nodes.is_empty()).then(|| Finding::about(&RULE, Severity::Note, nodes))?;
    let doubt = say!(header_option_unsure, is_header = data.spark.prediction.drops_headers);
    let finding = Finding {
        advice: Some(say!(header_option_unsure_advice).into()),
        ways: vec![Way::Call],
        ..finding.titled(say!(header_option_unsure_title).into()).saying(doubt)
    };
    Some(match pivot {
        Some(item) => offering_names(finding, data, item),
        None => finding,
    })
}

fn offering_names(mut finding: Finding, data: &Dataset, item: ItemId) -> Finding {
    let flag = override_flag(data, item, "header=true");
    finding.command = Some(say!(header_option_say_names, file = data.name_of(item), flag));
    finding.ways.push(Way::TakeForHeader(item));
    finding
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
    fn the_advice_for_one_pivot_table_leaves_other_files_alone() {
        let files: [(&str, &[u8]); 2] = [("d/a.csv", b"Ann,7\nBo,3\n"), ("d/b.csv", b"region,200,404\nEast,9,5\n")];
        let report = crate::testing::report(WITH_HEADER, &files);
        let finding = report.findings.iter().find(|finding| finding.rule.name == "header-option").unwrap();
        expect![[r#"Read with header="false". If the numbers in b.csv are names, say so with --override './d/b.csv:header=true'."#]].assert_eq(&finding.fix());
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
