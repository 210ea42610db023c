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
    let finding = Finding::about(&RULE, Severity::Note, []);
    match data.call.api {
        Api::Avro => Some(finding),
        Api::Delta => Some(Finding {
            title: "Delta needs a package on the cluster".into(),
            general: "Apache's Spark knows the format delta only with the package delta-spark. dryread follows the \
                protocol of Delta, and was never compared with that package.",
            advice: Some("Install delta-spark in the version that fits your Spark. Databricks has it already".into()),
            ..finding
        }),
        _ => None,
    }
}
