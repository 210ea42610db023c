use super::queries::is_read;
use super::{Finding, Rule, Severity};
use crate::compare::Differences;
use crate::dataset::{Dataset, FoundTable, SEVERAL_TABLES};
use crate::model::{glob, words};
use crate::source::paths;

pub static RULE: Rule = Rule {
    name: SEVERAL_TABLES,
    title: phrase!(several_tables_title),
    marker: phrase!(marker_other_table),
    cause: None,
    explanation: phrase!(several_tables_explanation),
    remedy: phrase!(several_tables_remedy),
    ways: &[],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let names = words::some_of(data.main_tables().map(|table| &table.name).collect::<Vec<_>>().into_iter(), 5);
    if let Some(typed) = &data.unknown_table {
        let finding = Finding::about(&RULE, Severity::Warning, []).titled(say!(several_tables_unknown_title).into());
        return Some(Finding { general: "", ..finding.saying(say!(several_tables_unknown, typed, names)) });
    }
    let tables: Vec<&FoundTable> = data.main_tables().collect();
    if tables.len() < 2 || data.tables.iter().any(|table| table.is_picked) {
        return None;
    }
    let read = tables.iter().filter(|table| data.reads_some_of(table)).count();
    let others = tables[1..].iter().flat_map(|table| &table.items).map(|&item| data.items[item].node);
    let finding = Finding::about(&RULE, if read == 1 { Severity::Note } else { Severity::Warning }, others);
    let is_in_own_files = |table: &&&FoundTable| {
        table.items.iter().all(|&item| {
            let item = &data.items[item];
            item.input.member.is_none() && item.text().is_none_or(|text| text.sections.is_empty())
        })
    };
    Some(Finding {
        general: if read == 1 { say!(several_tables_one_is_read) } else { RULE.explanation.text() },
        choices: tables.iter().filter(is_in_own_files).map(|table| pattern_for(data, table)).collect(),
        command: Some(say!(several_tables_command, table = words::shell_word(&tables[0].name))),
        ..finding.saying(say!(several_tables_names, names))
    })
}

impl Dataset {
    pub(super) fn reads_some_of(&self, table: &FoundTable) -> bool {
        table.items.iter().any(|&item| is_read(self, &self.items[item]))
    }
}

/// What the paths of a table's files start with, if no other file does; else a list of them.
fn pattern_for(data: &Dataset, table: &FoundTable) -> String {
    let own: Vec<&str> = table.items.iter().map(|&item| data.items[item].input.entry.path.as_str()).collect();
    let first = own[0];
    let is_common =
        |&end: &usize| first.is_char_boundary(end) && own.iter().all(|path| path.starts_with(&first[..end]));
    let start = &first[..(0..=first.len()).rfind(is_common).unwrap_or(0)];
    let is_one_folder = own.iter().all(|path| paths::parent(path) == paths::parent(first));
    match data.items.iter().filter(|item| item.input.entry.path.starts_with(start)).count() == own.len()
        && is_one_folder
    {
        _ if own.len() == 1 => glob::escape(first),
        true => format!("{}*", glob::escape(start)),
        false => {
            let ends: Vec<String> =
                own.iter().map(|path| glob::escape(&path[start.len()..]).replace(',', "\\,")).collect();
            format!("{}{{{}}}", glob::escape(start), ends.join(","))
        }
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check, report};

    #[test]
    fn each_table_gets_a_pattern() {
        let files: [(&str, &[u8]); 3] = [
            ("d/orders_1.csv", b"order,day,qty\n1,2024-01-02,3\n"),
            ("d/orders_2.csv", b"order,day,qty\n2,2024-02-02,4\n"),
            ("d/shops.csv", b"shop,city,staff\nA,Oslo,4\n"),
        ];
        check(
            WITH_HEADER,
            &files,
            &expect![[r#"
            error header-mismatch: Files do not have the same columns; shops.csv; 1 row damaged
            warning several-tables: The folder holds several tables; shops.csv
        "#]],
        );
        let report = report(WITH_HEADER, &files);
        assert!(report.findings.iter().any(|finding| finding.choices == ["d/orders_*", "d/shops.csv"]));
    }

    #[test]
    fn the_same_columns_in_another_case() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n"), ("d/b.csv", b"ID,Name\n2,Bo\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
