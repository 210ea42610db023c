use super::queries::{is_read, read_files, sole};
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::{Dataset, Item, Role};
use crate::meant::{ForeignKind, is_named_binary};
use crate::model::{Api, words};

pub static RULE: Rule = Rule {
    name: "foreign-file",
    title: "A file that is not data is read as rows",
    marker: "not data",
    cause: Some(Cause::ForeignFile),
    explanation: "Spark does not look at the end of a file's name: a README, a workbook or a lock file becomes rows like \
        any other file.",
    remedy: "Move it out of the folder, or read only the data with the option pathGlobFilter.",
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
        let general = "Leaving a file out changes the table as meant and the fixes. It does not change the read call.";
        return Some(Finding { general, ..finding.titled("Spark reads a file that you left out".into()) });
    }
    if foreign.is_empty() && data.items.iter().any(|item| item.role == Role::OtherTable && is_read(data, item)) {
        let general = "Picking a table changes the table as meant and the fixes. It does not change the read call.";
        let advice = Some("Give Spark a path that matches only the table's files, or use `dryread fix`".into());
        return Some(Finding { general, advice, ..finding.titled("Spark reads the files of another table".into()) });
    }
    if reads_lines {
        return Some(finding.titled("A binary file is read as text".into()));
    }
    // A filter would lose the rows of a workbook for good.
    let books = foreign.iter().filter(|item| data.meant_file_of(&item.input.entry).is_some());
    let books: Vec<&str> = books.map(|item| data.name_of_node(item.node)).collect();
    if !books.is_empty() {
        let finding = Finding { advice: Some("Write a clean copy, which Spark can read".into()), ..finding };
        return Some(
            finding
                .titled("A workbook with rows of the table is read as text".into())
                .saying(format!("The clean copy includes the sheets of {}", words::some_of(books.into_iter(), 3))),
        );
    }
    // So would moving out a file that may hold some.
    if let Some(unread) = data.unread.iter().find(|unread| finding.nodes.contains(&data.items[unread.item].node)) {
        let advice = format!("{} may hold rows of the table. {}", data.name_of(unread.item), unread.remedy());
        let finding = Finding { advice: Some(advice), ways: vec![Way::Reveal], ..finding };
        if data.call.api == Api::Xml {
            let general = "Spark makes a row only of an element that rowTag names, letter for letter.";
            return Some(Finding { general, ..finding.titled("Spark finds no rows in a file".into()) });
        }
        return Some(finding.titled("Spark makes rows of a file that it cannot read".into()));
    }
    let ending = |item: &Item| item.input.entry.name().split_once('.').map(|(_, ending)| ending.to_owned());
    let own = sole(read_files(data).map(|file| ending(&data.items[file.item]))).flatten();
    let filter = own
        .filter(|own| foreign.iter().all(|item| !item.input.entry.name().ends_with(own)))
        .map(|own| format!("*.{own}"));
    Some(finding.mended_by(filter.is_some(), "pathGlobFilter", &filter.unwrap_or_default()))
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
