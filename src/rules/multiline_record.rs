use super::{Finding, Rule};
use crate::dataset::Dataset;
use crate::scan::Cause;

pub static RULE: Rule = Rule {
    name: "multiline-record",
    title: "A line break inside a cell splits the row",
    marker: "line breaks",
    cause: Some(Cause::LineBreak),
    explanation: "Spark cuts a file into lines before it looks at quotes, unless multiLine is on. With multiLine, \
        only the first kind of line end in a file counts.",
    remedy: "Use one kind of line end in each file, or write a clean copy with `dryread fix --copy`.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    Some(Finding::of_harm(&RULE, data)?.mended_by(!data.is_on("multiLine"), "multiLine", "true"))
}
