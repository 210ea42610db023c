use super::{Finding, Rule, Severity};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::model::python_string;

pub static RULE: Rule = Rule {
    name: "table-format",
    title: "The files belong to a managed table",
    marker: "managed table",
    cause: None,
    explanation: "A Delta, Hudi or Iceberg table keeps old files beside the current ones, and only its log says which \
                  count. Reading the files themselves brings back rows that were deleted or replaced.",
    remedy: "Read the table in its own format, with that format's package installed.",
    ways: &[],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let (format, folder) = data.tree.managed_tables.first()?;
    let call =
        format!("spark.read.format({}).load({})", python_string(&format.name().to_lowercase()), python_string(folder));
    let finding =
        Finding::about(&RULE, Severity::Error, []).titled(format!("The files belong to a table of {}", format.name()));
    Some(finding.saying(format_args!("Read it with {call}")))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{check, parquet_with};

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
