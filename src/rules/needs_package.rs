use super::{Finding, Rule, Severity};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::model::Api;

pub static RULE: Rule = Rule {
    name: "needs-package",
    title: phrase!(needs_package_title),
    marker: phrase!(needs_package_marker),
    cause: None,
    explanation: phrase!(needs_package_explanation),
    remedy: phrase!(needs_package_remedy),
    ways: &[],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let finding = Finding::about(&RULE, Severity::Note, []);
    match data.call.api {
        Api::Avro => Some(finding),
        Api::Delta => Some(Finding {
            title: say!(needs_package_delta_title).into(),
            general: say!(needs_package_delta_explanation),
            advice: Some(say!(needs_package_delta_advice).into()),
            ..finding
        }),
        _ => None,
    }
}
