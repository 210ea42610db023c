use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::model::{Api, words};
use crate::spark::Piece;

pub static RULE: Rule = Rule {
    name: "unsplittable-file",
    title: phrase!(unsplittable_file_title),
    marker: phrase!(unsplittable_file_marker),
    cause: None,
    explanation: phrase!(unsplittable_file_explanation),
    remedy: phrase!(unsplittable_file_remedy),
    ways: &[Way::Plan, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let prediction = &data.spark.prediction;
    let limit = data.telling_split_bytes()?;
    // Compressed, a file can be smaller than a split and still hold nearly all rows.
    const LEAST_BYTES: u64 = 4 << 20;
    let all_rows = data.spark.rows();
    let has_most_rows = |piece: &Piece| {
        let rows = || data.spark.file_rows(&prediction.files[piece.file].input.entry).zip(all_rows);
        piece.length > LEAST_BYTES && data.call.cores > 1 && rows().is_some_and(|(own, all)| own * 10 > all * 8)
    };
    let large = prediction
        .plan
        .pieces
        .iter()
        .filter(|piece| (piece.length > limit || has_most_rows(piece)) && !prediction.files[piece.file].splittable);
    let nodes = large
        .filter(|_| data.call.api != Api::BinaryFile)
        .filter_map(|piece| data.tree.node_of(&prediction.files[piece.file].input.entry));
    Some(
        Finding::of_harm_or(&RULE, differences, Severity::Warning, nodes)?
            .saying(say!(unsplittable_file_split, size = words::bytes(limit))),
    )
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check, gzip};

    #[test]
    fn gzip_larger_than_a_split() {
        check(
            "spark.conf.set('spark.sql.files.maxPartitionBytes', '16')\nspark.read.csv('d', header=True)",
            &[("d/a.csv.gz", &gzip(b"id,name\n1,Ann\n2,Bo\n"))],
            &expect![[r#"
                warning unsplittable-file: One task must read a whole large file; a.csv.gz
            "#]],
        );
    }

    #[test]
    fn a_small_gzip_file() {
        check(
            WITH_HEADER,
            &[("d/a.csv.gz", &gzip(b"id,name\n1,Ann\n2,Bo\n"))],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
