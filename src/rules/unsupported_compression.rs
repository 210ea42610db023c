use super::queries::is_read;
use super::{Finding, Rule, Severity};
use crate::dataset::Dataset;
use crate::scan::Cause;

pub static RULE: Rule = Rule {
    name: "unsupported-compression",
    title: "Spark does not unpack a file",
    marker: "packed",
    cause: Some(Cause::Compression),
    explanation: "Spark picks a codec by the file's ending and never looks inside. It reads zip, tar and xz as raw \
        bytes, and misreads a file whose ending does not tell how it is packed.",
    remedy: "Unpack it, or write a clean copy with `dryread fix --copy`.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    let is_packed = |listed: &crate::spark::InputFile| {
        let node = data.tree.node_of(&listed.input.entry)?;
        let item = data.item_of(node).filter(|&item| is_read(data, &data.items[item]))?;
        let lacks_codec =
            listed.open_failure.as_ref().is_some_and(|open_failure| open_failure.message.contains("zstd"));
        (lacks_codec || data.is_left_packed(item, listed)).then_some(node)
    };
    Finding::of_harm_or(&RULE, data, Severity::Error, data.spark.prediction.files.iter().filter_map(is_packed))
}
