use std::collections::{HashMap, HashSet};

use super::queries::read_files;
use super::{Finding, Rule, Severity};
use crate::compare::Differences;
use crate::dataset::{Dataset, MeantFile};
use crate::meant::name_key;
use crate::model::{glob, words};
use crate::source::paths;

pub static RULE: Rule = Rule {
    name: "several-tables",
    title: "The folder holds several tables",
    marker: "other table",
    cause: None,
    explanation: "These files have few columns in common. Spark puts the rows of all into one table.",
    remedy: "Read each table on its own, with a pattern that matches only its files.",
    ways: &[],
    check,
};

/// Files whose columns have much in common with those of the first.
struct Table<'a> {
    names: HashSet<String>,
    files: Vec<&'a MeantFile>,
}

/// Beyond this many, no further tables are told apart.
const MOST_TABLES: usize = 50;

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let mut tables = Vec::<Table>::new();
    let mut table_of_header = HashMap::new();
    for file in read_files(data).filter(|file| file.facts.as_ref().is_some_and(|facts| facts.rows > 0)) {
        let Some(header) = file.source(&data.items).header.filter(|_| !file.has_no_names()) else { continue };
        let table = *table_of_header.entry((&file.layout, &file.facts.as_ref()?.keys)).or_insert_with(|| {
            let names: HashSet<String> =
                header.iter().map(|name| name_key(name)).filter(|name| !name.is_empty()).collect();
            let is_related =
                |table: &Table| table.names.intersection(&names).count() * 2 >= table.names.len().min(names.len());
            tables.iter().position(is_related).or((tables.len() == MOST_TABLES).then_some(0)).unwrap_or_else(|| {
                tables.push(Table { names, files: Vec::new() });
                tables.len() - 1
            })
        });
        tables[table].files.push(file);
    }
    if tables.len() < 2 {
        return None;
    }
    tables.sort_by_key(|table| std::cmp::Reverse(table.files.len()));
    let choices: Vec<String> = tables.iter().map(|table| pattern_for(data, table)).collect();
    let others = tables[1..].iter().flat_map(|table| &table.files).map(|file| data.items[file.item].node);
    let finding = Finding::about(&RULE, Severity::Warning, others)
        .saying(format_args!("They are {}", words::some_of(choices.iter(), 5)));
    Some(Finding { choices, ..finding })
}

/// What the paths of a table's files start with, if no other file does; else a list of them.
fn pattern_for(data: &Dataset, table: &Table) -> String {
    let own: Vec<&str> = table.files.iter().map(|file| data.items[file.item].input.entry.path.as_str()).collect();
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
