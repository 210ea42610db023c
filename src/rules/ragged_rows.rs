use super::{Finding, Rule};
use crate::scan::Cause;

pub static RULE: Rule = Rule {
    name: "ragged-rows",
    title: "Rows have too few or too many cells",
    marker: "ragged rows",
    cause: Some(Cause::Ragged),
    explanation: "Spark fills a short row with nulls and cuts a long one off; under DROPMALFORMED it drops both. A \
        long row usually has a delimiter in a cell that is not quoted.",
    remedy: "Mend the lines in the export. `dryread fix` keeps the cells beyond the header as extra_1, extra_2 \
        and so on.",
    check: |data| Finding::of_harm(&RULE, data),
};
