use std::collections::{HashMap, HashSet};

use super::hidden_headers::{self, Difference};
use super::queries::{all_fields, cases_where, nodes_where, read_files};
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::{Dataset, FilePlan, Landing, letters};
use crate::meant::FieldTree;
use crate::model::{Api, DataType, Field, name_key};

pub static RULE: Rule = Rule {
    name: "header-mismatch",
    title: phrase!(header_mismatch_title),
    marker: phrase!(marker_other_columns),
    cause: Some(Cause::ColumnMismatch),
    explanation: phrase!(header_mismatch_explanation),
    remedy: phrase!(remedy_read_by_header),
    ways: &[Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let second_headers = cases_where(data, |name, file| {
        Some(say!(header_mismatch_second_header, line = file.facts.as_ref()?.seen.other_header?, file = name))
    });
    let harm = between_files(data, differences);
    let hidden = hidden_headers::cases(data, harm.as_ref(), &Difference::Names, |file, other, columns| {
        say!(header_mismatch_behind_fault, file, other, columns)
    });
    let finding = Finding::warn(
        Finding::warn(harm, &RULE, RULE.title.text(), hidden),
        &RULE,
        say!(header_mismatch_second_header_title),
        second_headers,
    );
    let names_as_values = cases_where(data, |name, file| {
        let line = file.facts.as_ref()?.seen.name_as_value?;
        Some(say!(header_mismatch_name_as_value, line, file = name))
    });
    let finding = Finding::warn(finding, &RULE, say!(header_mismatch_name_as_value_title), names_as_values);
    let first = read_files(data).next().map(|file| data.items[file.item].node);
    let strangers = first.zip(stranger_in_schema(data)).into_iter().collect();
    Finding::warn(finding, &RULE, say!(header_mismatch_schema_title), strangers)
}

/// A sentence on a name in the call's schema that no file has, where the files have one that the schema lacks.
fn stranger_in_schema(data: &Dataset) -> Option<String> {
    let prediction = &data.spark.prediction;
    let columns = data.call.schema.as_ref().map(|_| &prediction.columns[..prediction.data_columns])?;
    let corrupt_column = crate::spark::options::corrupt_column(&data.call);
    let columns: Vec<Field> = columns.iter().filter(|column| column.name != corrupt_column).cloned().collect();
    if read_files(data).any(FilePlan::has_no_names) {
        return None;
    } else if data.call.api != Api::Csv {
        return stranger_among(&columns, &all_fields(data), "");
    }
    let mut seen = HashSet::new();
    let layouts = read_files(data)
        .filter(|file| seen.insert(&file.layout) && data.file_cause(file).is_none() && !data.has_titles(file));
    layouts.filter_map(|file| file.layout.header.as_ref()).find_map(|header| {
        let names: HashSet<String> = header.iter().map(|name| letters(name)).collect();
        let mut pairs = columns.iter().zip(header).filter(|(_, name)| !name.trim().is_empty());
        let (column, name) = pairs.find(|(column, _)| !names.contains(&letters(&column.name)))?;
        Some(say!(header_mismatch_schema_name, column = column.name, name))
    })
}

fn stranger_among(fields: &[Field], in_files: &FieldTree, path: &str) -> Option<String> {
    let own: HashMap<String, &FieldTree> =
        in_files.fields.as_ref()?.iter().map(|(key, tree)| (name_key(key), tree)).collect();
    let wanted: HashSet<String> = fields.iter().map(|field| name_key(&field.name)).collect();
    let unread = in_files.fields.as_ref()?.keys().find(|key| !wanted.contains(&name_key(key)));
    fields.iter().find_map(|field| {
        let Some(mut tree) = own.get(&name_key(&field.name)).copied() else {
            return unread.map(|key| {
                say!(
                    header_mismatch_schema_field,
                    field = format!("{path}{}", field.name),
                    key = format!("{path}{key}")
                )
            });
        };
        let mut kind = &field.kind;
        while let (DataType::Array(element), Some(inside)) = (kind, &tree.element) {
            kind = element;
            tree = inside;
        }
        let DataType::Struct(inner) = kind else { return None };
        stranger_among(inner, tree, &format!("{path}{}.", field.name))
    })
}

fn between_files(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let lacks_column = |file: &FilePlan| {
        let Some(group) = data.headers.group_of(file.item).filter(|_| data.headers.by_position) else { return false };
        let is_missing = |column: &usize| data.headers.groups[group].landings.get(*column) == Some(&Landing::Missing);
        data.file_cause(file).is_none() && data.headers.targets.iter().flatten().any(is_missing)
    };
    let mut finding = Finding::of_harm_or(&RULE, differences, Severity::Warning, nodes_where(data, lacks_column))?;
    if finding.rows == 0 {
        finding.rows = read_files(data)
            .filter(|file| lacks_column(file))
            .filter_map(|file| file.facts.as_ref())
            .map(|facts| facts.rows)
            .sum();
        finding.title = say!(header_mismatch_missing_title).into();
        finding.row_effect = say!(header_mismatch_rows_incomplete, rows = finding.rows);
    }
    Some(match data.describe_headers(&finding) {
        Some(moves) => finding.saying(moves),
        None => finding,
    })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn a_missing_column_shifts_the_next() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name,city\n1,Ann,Oslo\n"), ("d/b.csv", b"id,city\n2,Rome\n")],
            &expect![[r#"
                error header-mismatch: Files do not have the same columns; b.csv; 1 row damaged
            "#]],
        );
    }

    #[test]
    fn a_missing_last_column() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name,city\n1,Ann,Oslo\n"), ("d/b.csv", b"id,name\n3,Cy\n")],
            &expect![[r#"
                warning header-mismatch: A column is missing; b.csv; 1 row incomplete
            "#]],
        );
    }

    #[test]
    fn a_column_for_corrupt_records_is_no_column_of_the_files() {
        let read = r#"spark.read.schema("id int, name string, bad string").option("header", True)"#;
        let by_option = format!(r#"{read}.option("columnNameOfCorruptRecord", "bad").csv("d")"#);
        let by_setting = format!("spark.conf.set(\"spark.sql.columnNameOfCorruptRecord\", \"bad\")\n{read}.csv(\"d\")");
        for call in [by_option, by_setting] {
            let report = crate::testing::report(&call, &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")]);
            assert_eq!((report.findings.len(), report.data.headers.targets.len()), (0, 2), "{call}");
        }
    }

    #[test]
    fn equal_headers() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/b.csv", b"id,name\n3,Cy\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }

    #[test]
    fn each_header_is_described_and_a_swap_comes_before_a_new_name() {
        let report = crate::testing::report(
            WITH_HEADER,
            &[
                ("d/a.csv", b"id,city,qty,amount\n1,Oslo,2,30\n2,Rome,3,40\n3,Bern,4,50\n"),
                ("d/b.csv", b"id,town,qty,amount\n4,Oslo,5,60\n"),
                ("d/c.csv", b"id,town,amount,qty\n5,Rome,70,6\n"),
            ],
        );
        let message = report.findings.iter().find(|finding| finding.rule.name == "header-mismatch").unwrap().message();
        assert!(message.starts_with("In c.csv, ") && message.contains("qty is read as amount"), "{message}");
        assert!(message.contains(". In b.csv, "), "{message}");
    }
}
