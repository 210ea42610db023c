use super::{Finding, Rule};
use crate::scan::Cause;

pub static RULE: Rule = Rule {
    name: "unexplained-difference",
    title: "The readings differ, and no other rule says why",
    marker: "differs",
    cause: Some(Cause::Unexplained),
    explanation: "Spark's rows are not those that the files seem to hold. A guess about how a file is written may be \
        wrong.",
    remedy: "Compare the evidence with the file, and overrule the guess with `--override` if it is at fault.",
    check: |data| Finding::of_harm(&RULE, data),
};
