use super::{Finding, Rule, Severity};
use crate::dataset::Dataset;
use crate::model::{Api, words};

pub static RULE: Rule = Rule {
    name: "unsplittable-file",
    title: "A large file falls to one task",
    marker: "not splittable",
    cause: None,
    explanation: "A file in gzip or most other codecs, or read with multiLine, cannot be split. One core reads all \
        of it while the others wait.",
    remedy: "Cut it into several files, or write a clean copy with `dryread fix --copy`.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    let (prediction, limit) = (&data.spark.prediction, data.telling_split_bytes()?);
    let large =
        prediction.plan.pieces.iter().filter(|piece| piece.length > limit && !prediction.files[piece.file].splittable);
    let nodes = large
        .filter(|_| data.call.api != Api::BinaryFile)
        .filter_map(|piece| data.tree.node_of(&prediction.files[piece.file].input.entry));
    Some(
        Finding::of_harm_or(&RULE, data, Severity::Warning, nodes)?
            .saying(format_args!("A split is {}", words::bytes(limit))),
    )
}
