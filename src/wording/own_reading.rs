//! The options of the call that the table as meant does not follow. Whoever set one expects its effect in a fix too.

use crate::compare::Cause;
use crate::model::words;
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
                sentences.push(say!(unfollowed_options, options = words::all_of(&given), effect));
            }
        };
        add(options::has_own_line_end(&data.call), &["lineSep"], say!(unfollowed_line_end));
        add((is_csv || is_json) && has_clock_times, &["timeZone"], say!(unfollowed_time_zone));
        add(is_csv, &["emptyValue"], say!(unfollowed_empty_value));
        add(is_csv, &["nanValue"], say!(unfollowed_nan_value));
        add(is_csv, &["positiveInf", "negativeInf"], say!(unfollowed_infinity));
        add(is_csv && has_harm(Cause::Quoting), &["quote", "escape"], say!(unfollowed_quotes));
        add(
            data.table().has_dates() && has_harm(Cause::Type) && (is_csv || is_json),
            &DATE_PATTERNS,
            say!(unfollowed_date_patterns),
        );
        add(is_json, &["allowComments"], say!(unfollowed_comments));
        add(is_json, &["allowBackslashEscapingAnyCharacter"], say!(unfollowed_backslash));
        sentences
    }
}
