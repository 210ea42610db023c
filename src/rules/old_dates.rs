use super::{Finding, Rule, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "old-dates",
    title: "Spark moves old dates",
    marker: "old dates",
    cause: Some(Cause::Calendar),
    explanation: "Spark takes these dates before 1582, and times before 1900, for those of the Julian calendar, and \
        converts them. It does so for an ORC file that names no calendar, and under a rebase mode of LEGACY.",
    remedy: "If Spark 2 or Hive wrote the files, Spark is right. Otherwise take out the rebase mode, or use Parquet in \
        place of ORC.",
    ways: &[Way::Copy],
    check,
};

fn check(_: &Dataset, differences: &Differences) -> Option<Finding> {
    Finding::of_harm(&RULE, differences)
}
