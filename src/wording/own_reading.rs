//! The options of the call that the table as meant does not follow. Whoever set one expects its effect in a fix too.

use crate::compare::Cause;
use crate::model::{Api, DataType};
use crate::report::Report;
use crate::spark::options::{self, DATE_PATTERNS};

impl Report {
    pub(super) fn unfollowed_options(&self) -> Vec<String> {
        let data = &self.data;
        let is_csv = data.call.api == Api::Csv;
        let is_json = data.call.api == Api::Json;
        let has_harm = |cause| self.differences.causes.contains_key(&cause);
        let has_clock_times = data.table().alignment.columns.iter().any(|column| column.kind == DataType::TimestampNtz);
        let mut sentences = Vec::new();
        let mut add = |applies: bool, names: &[&str], effect: &str| {
            let is_given = |name: &&str| data.option(name).is_some_and(|value| !value.eq_ignore_ascii_case("false"));
            let given: Vec<&str> = names.iter().copied().filter(is_given).collect();
            if applies && !given.is_empty() {
                sentences.push(format!("this table does not follow the call's {}: {effect}", given.join(" and ")));
            }
        };
        add(options::has_own_line_end(&data.call), &["lineSep"], "its rows end only where lines do");
        add((is_csv || is_json) && has_clock_times, &["timeZone"], "a time with no zone stays as it is written");
        add(is_csv, &["emptyValue"], "an empty cell is null, also in quotes");
        add(is_csv, &["nanValue"], "that text stays as it is written, and NaN or NA among numbers is null");
        add(is_csv, &["positiveInf", "negativeInf"], "such text stays as it is written");
        add(is_csv && has_harm(Cause::Quoting), &["quote", "escape"], "it goes by the quotes that the files show");
        add(
            data.table().has_dates() && has_harm(Cause::Type) && (is_csv || is_json),
            &DATE_PATTERNS,
            "its dates may differ from Spark's. To have a pattern followed, give it as date-pattern in a recipe",
        );
        add(is_json, &["allowComments"], "a record with a comment is no record");
        add(is_json, &["allowBackslashEscapingAnyCharacter"], "a backslash that escapes nothing stays");
        sentences
    }
}
