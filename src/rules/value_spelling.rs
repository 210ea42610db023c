use std::collections::HashMap;

use super::queries::is_read;
use super::{Finding, Rule, Severity};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::meant::name_key;
use crate::model::{DataType, words};

pub static RULE: Rule = Rule {
    name: "value-spelling",
    title: "Numbers or dates stay text",
    marker: "spelling",
    cause: None,
    explanation: "Spark knows plain numbers and ISO dates. One decimal comma, thousands mark, other date spelling or \
        word for null leaves the whole column as text.",
    remedy: "Use `dryread fix`, which converts them file by file.",
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let (alignment, mut names, mut nodes) = (&data.meant.alignment, Vec::new(), Vec::new());
    let in_spark: HashMap<String, &DataType> =
        data.spark.prediction.columns.iter().map(|column| (name_key(&column.name), &column.kind)).collect();
    let stays_text: Vec<bool> = alignment
        .columns
        .iter()
        .map(|column| {
            column.kind != DataType::String && in_spark.get(&name_key(&column.name)) == Some(&&DataType::String)
        })
        .collect();
    for (file, placement) in
        data.meant.files.iter().zip(&alignment.placements).filter(|(file, _)| is_read(data, &data.items[file.item]))
    {
        let profiles = file.facts.iter().filter(|facts| facts.kinds.is_none()).flat_map(|facts| facts.profiles.iter());
        for (column, profile) in
            placement.columns.iter().zip(profiles).filter_map(|(column, profile)| Some(((*column)?, profile)))
        {
            if stays_text[column]
                && (profile.has_null_words
                    || placement.spelling(column).is_some_and(|spelling| profile.is_spelled_otherwise(spelling)))
            {
                names.push(alignment.columns[column].name.as_str());
                nodes.push(data.items[file.item].node);
            }
        }
    }
    names.sort_unstable();
    names.dedup();
    let severity = if data.is_on("inferSchema") { Severity::Warning } else { Severity::Note };
    Some(
        Finding::of_harm_or(&RULE, differences, severity, nodes)?
            .saying(format_args!("This concerns {}", words::some_of(names.into_iter(), 4))),
    )
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check;

    #[test]
    fn a_decimal_comma() {
        check(
            "spark.read.csv('d', header=True, sep=';', inferSchema=True)",
            &[("d/a.csv", b"id;price\n1;2,50\n")],
            &expect![[r#"
                warning value-spelling: Numbers or dates stay text; a.csv
            "#]],
        );
    }

    #[test]
    fn a_decimal_point() {
        check(
            "spark.read.csv('d', header=True, sep=';', inferSchema=True)",
            &[("d/a.csv", b"id;price\n1;2.50\n")],
            &expect![[r#"
                no findings
            "#]],
        );
    }
}
