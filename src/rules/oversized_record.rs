use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::model::words;
use crate::spark::LongLine;

pub static RULE: Rule = Rule {
    name: "oversized-record",
    title: phrase!(oversized_record_title),
    marker: phrase!(oversized_record_marker),
    cause: None,
    explanation: phrase!(oversized_record_explanation),
    remedy: phrase!(oversized_record_remedy),
    ways: &[Way::Plan, Way::Letter],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let prediction = &data.spark.prediction;
    let limit = data.telling_split_bytes()?;
    let counted = prediction
        .segments
        .iter()
        .zip(&data.spark.counts)
        .filter(|(segment, _)| prediction.files[prediction.plan.pieces[segment.piece].file].splittable);
    let long: Vec<_> = counted
        .filter_map(|(segment, count)| {
            Some((count.as_ref()?.reach.longest, data.tree.node_of(&segment.span.input.entry)?))
        })
        .chain(prediction.long_record.iter().filter_map(|(record, entry)| Some((*record, data.tree.node_of(entry)?))))
        .filter(|(record, _)| record.bytes > limit)
        .collect();
    let (LongLine { bytes, line }, node) = *long.iter().max()?;
    let place = say!(
        oversized_record_place,
        line,
        file = data.name_of_node(node),
        size = words::bytes(bytes),
        split = words::bytes(limit)
    );
    Some(Finding::about(&RULE, Severity::Warning, long.iter().map(|(_, node)| *node)).saying(place))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check;

    #[test]
    fn a_line_longer_than_a_split() {
        check(
            "spark.conf.set('spark.sql.files.maxPartitionBytes', '16')\nspark.read.csv('d', header=True)",
            &[("d/a.csv", b"id,note\n1,a note that is longer than a split\n")],
            &expect![[r#"
                warning oversized-record: One record is larger than a split; a.csv
            "#]],
        );
    }

    #[test]
    fn short_lines() {
        check(
            "spark.conf.set('spark.sql.files.maxPartitionBytes', '16')\nspark.read.csv('d', header=True)",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
                no findings
            "#]],
        );
    }
}
