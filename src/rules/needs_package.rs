use super::{Finding, Rule, Severity};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::model::Api;

pub static RULE: Rule = Rule {
    name: "needs-package",
    title: "Avro needs a package on the cluster",
    marker: "package",
    cause: None,
    explanation: "Apache's Spark knows the format avro only with the package spark-avro. Most managed platforms \
        have it already.",
    remedy: "Start Spark with --packages org.apache.spark:spark-avro_2.13:VERSION, with the version of your Spark.",
    ways: &[],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    (data.call.api == Api::Avro).then(|| Finding::about(&RULE, Severity::Note, []))
}
