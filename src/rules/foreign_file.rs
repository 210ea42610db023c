use super::queries::{is_read, read_files, sole};
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::{Dataset, Item, Role};
use crate::meant::{ForeignKind, is_named_binary};
use crate::model::{Api, words};

pub static RULE: Rule = Rule {
    name: "foreign-file",
    title: phrase!(foreign_file_title),
    marker: phrase!(foreign_file_marker),
    cause: Some(Cause::ForeignFile),
    explanation: phrase!(foreign_file_explanation),
    remedy: phrase!(foreign_file_remedy),
    ways: &[Way::Reveal, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let reads_lines = data.call.api.reads_text() && !data.has_meant_table();
    let is_foreign = |item: &&Item| match item.role {
        Role::Foreign(what) if what.is_packed() => false,
        // A call that reads lines is right to take any text.
        Role::Foreign(ForeignKind::WebPage | ForeignKind::Xml) if reads_lines => false,
        Role::Foreign(_) if reads_lines => item.survey.is_some() || is_named_binary(item.input.entry.name()),
        Role::Table(format) if reads_lines => !format.api().reads_text(),
        _ if !data.has_meant_table() => false,
        Role::Foreign(_) | Role::Workbook => true,
        Role::Note => data.meant_file_of(&item.input.entry).is_none(),
        Role::Table(format) => format.api() != data.call.api.of_files(),
        _ => false,
    };
    let foreign: Vec<&Item> = data
        .items
        .iter()
        .filter(|item| item.input.member.is_none() && is_read(data, item))
        .filter(is_foreign)
        .collect();
    let finding = Finding::of_harm_or(&RULE, differences, Severity::Error, foreign.iter().map(|item| item.node))?;
    let is_left_out = |item: &Item| item.role == Role::Excluded && is_read(data, item);
    if foreign.is_empty() && data.items.iter().any(is_left_out) {
        let general = say!(foreign_file_left_out);
        return Some(Finding { general, ..finding.titled(say!(foreign_file_left_out_title).into()) });
    }
    if foreign.is_empty() && data.items.iter().any(|item| item.role == Role::OtherTable && is_read(data, item)) {
        let general = say!(foreign_file_other_table);
        let advice = Some(say!(foreign_file_other_table_advice).into());
        return Some(Finding { general, advice, ..finding.titled(say!(foreign_file_other_table_title).into()) });
    }
    if reads_lines {
        return Some(finding.titled(say!(foreign_file_binary_title).into()));
    }
    // A filter would lose the rows of a workbook for good.
    let books = foreign.iter().filter(|item| data.meant_file_of(&item.input.entry).is_some());
    let books: Vec<&str> = books.map(|item| data.name_of_node(item.node)).collect();
    if !books.is_empty() {
        let finding = Finding { advice: Some(say!(foreign_file_workbook_advice).into()), ..finding };
        return Some(
            finding
                .titled(say!(foreign_file_workbook_title).into())
                .saying(say!(foreign_file_workbook_sheets, workbooks = words::some_of(books.into_iter(), 3))),
        );
    }
    // So would moving out a file that may hold some.
    if let Some(unread) = data.unread.iter().find(|unread| finding.nodes.contains(&data.items[unread.item].node)) {
        let advice = say!(foreign_file_may_hold_rows, file = data.name_of(unread.item), remedy = unread.remedy());
        let finding = Finding { advice: Some(advice), ways: vec![Way::Reveal], ..finding };
        if data.call.api == Api::Xml {
            let general = say!(foreign_file_no_row_tag);
            return Some(Finding { general, ..finding.titled(say!(foreign_file_no_rows_title).into()) });
        }
        return Some(finding.titled(say!(foreign_file_unreadable_title).into()));
    }
    let finding = if finding.rows == 0 && foreign.iter().all(|item| leaves_no_trace(data, item)) {
        let general = say!(foreign_file_harmless);
        Finding { severity: Severity::Note, general, ..finding.titled(say!(foreign_file_harmless_title).into()) }
    } else {
        finding
    };
    let ending = |item: &Item| item.input.entry.name().split_once('.').map(|(_, ending)| ending.to_owned());
    let own = sole(read_files(data).map(|file| ending(&data.items[file.item]))).flatten();
    let filter = own
        .filter(|own| foreign.iter().all(|item| !item.input.entry.name().ends_with(own)))
        .map(|own| format!("*.{own}"));
    Some(finding.mended_by(filter.is_some(), "pathGlobFilter", &filter.unwrap_or_default()))
}

/// Whether the table is the same without this file. Inference sees even a line that is then dropped as a header.
fn leaves_no_trace(data: &Dataset, item: &Item) -> bool {
    let entry = &item.input.entry;
    let gives_columns = data.spark.prediction.schema_file.as_ref().is_some_and(|file| file.revision == entry.revision);
    let infers_types = data.call.schema.is_none() && data.is_on("inferSchema");
    let has_no_rows = data.spark.error().is_none() && data.spark.file_rows(entry) == Some(0);
    data.call.api == Api::Csv && has_no_rows && !gives_columns && !infers_types
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn a_readme() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/README.md", b"Hi\nthere\n")],
            &expect![[r#"
            error foreign-file: A file that is not data is read as rows; README.md; 1 row invented
        "#]],
        );
    }

    #[test]
    fn a_readme_of_one_line_does_harm_only_to_inferred_types() {
        let files: [(&str, &[u8]); 2] = [("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/README.md", b"Hi\n")];
        check(
            WITH_HEADER,
            &files,
            &expect![[r#"
            note foreign-file: A file that is not data is read, and gives no rows; README.md
        "#]],
        );
        let report = crate::testing::report("spark.read.csv('d', header=True, inferSchema=True)", &files);
        let finding = report.findings.iter().find(|finding| finding.rule.name == "foreign-file").unwrap();
        assert_eq!(finding.severity, super::Severity::Error);
    }

    #[test]
    fn a_marker_is_harmless() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/_SUCCESS", b"")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
