use super::hidden_headers::{self, Difference};
use super::queries::cases_where;
use super::{Finding, Rule, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "header-order",
    title: phrase!(header_order_title),
    marker: phrase!(header_order_marker),
    cause: Some(Cause::ColumnOrder),
    explanation: phrase!(header_order_explanation),
    remedy: phrase!(remedy_read_by_header),
    ways: &[Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let second_headers = cases_where(data, |name, file| {
        Some(say!(header_order_second_header, line = file.facts.as_ref()?.seen.reordering_header?, file = name))
    });
    let harm = Finding::of_harm(&RULE, differences);
    let moves = harm.as_ref().and_then(|finding| data.describe_headers(finding));
    let hidden = hidden_headers::cases(data, harm.as_ref(), &Difference::Order, |file, other, columns| {
        say!(header_order_behind_fault, file, other, columns)
    });
    let finding = Finding::warn(harm, &RULE, RULE.title.text(), hidden);
    let finding = Finding::warn(finding, &RULE, RULE.title.text(), second_headers)?;
    Some(match moves {
        Some(moves) => finding.saying(moves),
        None => finding,
    })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn swapped_columns() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/b.csv", b"name,id\nCy,3\n")],
            &expect![[r#"
            error header-order: Columns are in another order; b.csv; 1 row damaged
        "#]],
        );
    }

    #[test]
    fn a_title_hides_neither_another_order_nor_other_names() {
        let files: [(&str, &[u8]); 3] = [
            ("d/a.csv", b"Sales of May\nid,name\n1,Ann\n2,Bo\n3,Cy\n"),
            ("d/b.csv", b"Sales of June\nname,id\nDi,4\n"),
            ("d/c.csv", b"Sales of July\nid,city\n5,Ulm\n"),
        ];
        let report = crate::testing::report(WITH_HEADER, &files);
        let about =
            |rule: &str| report.findings.iter().find(|own| own.rule.name == rule).map(|own| own.files(&report.data));
        assert_eq!([about("header-order").unwrap(), about("header-mismatch").unwrap()], ["b.csv", "c.csv"]);
        let said = |rule: &str| report.findings.iter().find(|own| own.rule.name == rule).unwrap().particulars.concat();
        assert!(said("header-order").contains("b.csv has name, id in another order than a.csv"));
        assert!(said("header-mismatch").contains("only one of them has city, name"));
        let letter = report.letter(crate::catalogue::Language::ENGLISH);
        assert!(
            letter.contains("name, id") && letter.contains("id, name") && !letter.contains("Sales of May"),
            "{letter}"
        );
    }

    #[test]
    fn another_letter_case() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/b.csv", b"ID,Name\n3,Cy\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
