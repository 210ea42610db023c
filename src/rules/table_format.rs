use super::queries::is_read;
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::{Dataset, Item, Role, Staleness};
use crate::model::{Api, python_string, words};

pub static RULE: Rule = Rule {
    name: "table-format",
    title: phrase!(table_format_title),
    marker: phrase!(table_format_marker),
    cause: Some(Cause::Stale),
    explanation: phrase!(table_format_explanation),
    remedy: phrase!(table_format_remedy),
    ways: &[],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    if data.call.api == Api::Delta {
        return None;
    }
    let Some((format, folder)) = data.tree.managed_tables.first() else { return stale_parts(data, differences) };
    let call =
        format!("spark.read.format({}).load({})", python_string(&format.name().to_lowercase()), python_string(folder));
    let is_stale = |item: &&Item| matches!(item.role, Role::Stale(_)) && is_read(data, item);
    let stale = data.items.iter().filter(is_stale).map(|item| item.node);
    let finding = Finding::of_harm_or(&RULE, differences, Severity::Error, stale)
        .unwrap_or_else(|| Finding::about(&RULE, Severity::Error, []));
    let mut finding = finding.titled(say!(table_format_named_title, format = format.name()));
    if let Some(fault) = data.tree.delta_fault() {
        finding = finding.saying(say!(table_format_bad_log, fault));
    }
    Some(finding.saying(say!(table_format_call, call)))
}

fn stale_parts(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let read = data.items.iter_enumerated().filter(|(_, item)| is_read(data, item));
    let stale: Vec<_> = read
        .filter_map(|(index, item)| if let Role::Stale(why) = item.role { Some((index, why)) } else { None })
        .collect();
    let nodes = stale.iter().map(|(item, _)| data.items[*item].node);
    let finding = Finding::of_harm_or(&RULE, differences, Severity::Error, nodes)?;
    let sentences = stale.iter().map(|(item, why)| match why {
        Staleness::Removed => say!(table_format_removed, file = data.name_of(*item)),
        Staleness::NeverAdded | Staleness::NotInDeltaLog => {
            say!(table_format_never_added, file = data.name_of(*item))
        }
    });
    let finding = Finding {
        general: say!(table_format_stale_explanation),
        advice: Some(say!(table_format_stale_advice).into()),
        ways: vec![Way::Script, Way::Copy, Way::Reveal],
        ..finding
    };
    Some(finding.titled(say!(table_format_stale_title).into()).saying(words::first_sentences(sentences, 3)))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check, check_table, parquet_with};

    #[test]
    fn a_partition_of_a_delta_table() {
        let files: [(&str, &[u8]); 2] = [("d/k=1/a.parquet", &parquet_with(&["id"])), ("d/_delta_log/0.json", b"{}")];
        check(
            "spark.read.parquet('d/k=1')",
            &files,
            &expect![[r#"
            error table-format: The files belong to a table of Delta
        "#]],
        );
    }

    const OLD: (&str, &[u8]) = ("d/part-0-tid-1-a.csv", b"id,name\n1,Ann\n");
    const NEW: (&str, &[u8]) = ("d/part-0-tid-2-b.csv", b"id,name\n2,Bo\n");
    const FIRST: (&str, &[u8]) = ("d/_committed_1", br#"{"added":["part-0-tid-1-a.csv"],"removed":[]}"#);
    const APPENDS: (&str, &[u8]) = ("d/_committed_2", br#"{"added":["part-0-tid-2-b.csv"],"removed":[]}"#);

    #[test]
    fn parts_that_databricks_removed_or_never_added() {
        let overwrites = br#"{"added":["part-0-tid-2-b.csv"],"removed":["part-0-tid-1-a.csv"]}"#;
        for log in [[FIRST, ("d/_committed_2", overwrites)], [("d/_started_1", b""), APPENDS]] {
            let files = [OLD, NEW, log[0], log[1]];
            check(
                WITH_HEADER,
                &files,
                &expect![
                    "error table-format: Spark reads parts that do not count; part-0-tid-1-a.csv; 1 row invented\n"
                ],
            );
            check_table(&files, &expect!["id: int | name: string\n2 | Bo\n"]);
        }
    }

    #[test]
    fn a_healthy_log_of_databricks() {
        let by_hand: (&str, &[u8]) = ("d/more.csv", b"id,name\n3,Cy\n");
        for older in [FIRST, ("d/_committed_vacuum7", br#"{"added":[],"removed":[]}"#)] {
            check(WITH_HEADER, &[OLD, NEW, by_hand, older, APPENDS, ("d/_started_2", b"")], &expect!["no findings\n"]);
        }
    }

    #[test]
    fn a_part_that_the_log_adds_and_that_is_missing() {
        check(
            WITH_HEADER,
            &[NEW, FIRST, APPENDS],
            &expect![[r#"
            error unreadable-file: A file cannot be read to its end; _committed_1
        "#]],
        );
    }

    #[test]
    fn a_table_beside_the_folder() {
        let files: [(&str, &[u8]); 2] = [("d/a.parquet", &parquet_with(&["id"])), ("e/_delta_log/0.json", b"{}")];
        check(
            "spark.read.parquet('d')",
            &files,
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
