use super::{Finding, Rule, Severity};
use crate::dataset::Dataset;
use crate::model::words;

pub static RULE: Rule = Rule {
    name: "small-files",
    title: "There are thousands of tiny files",
    marker: "small",
    cause: None,
    explanation: "Listing and opening a file costs Spark about as much as reading 4 MiB, and more on S3, so most of \
        the time goes into that.",
    remedy: "Merge them, as `dryread fix --copy` does.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    const MANY: usize = 2_000;
    const TINY_BYTES: u64 = 1 << 20;
    let tiny = data.spark.prediction.files.iter().filter(|file| file.input.entry.size < TINY_BYTES).count();
    (tiny >= MANY).then(|| {
        Finding::about(&RULE, Severity::Warning, []).saying(format_args!(
            "{} are under {}",
            words::count(tiny, "file"),
            words::bytes(TINY_BYTES)
        ))
    })
}
