//! One file a rule: its check, its explanation and its remedy. The same text serves the window, `dryread explain`
//! and the manual.

mod breaches;
pub mod cluster;
mod finding;
mod hidden_headers;
mod misfits;
mod queries;
mod ways;

mod ambiguous_values;
mod append_columns;
mod append_names;
mod append_types;
mod column_name;
mod contract_columns;
mod contract_rows;
mod contract_values;
mod databricks;
mod duplicate_file;
mod empty_rows;
mod file_name;
mod filtered_file;
mod foreign_file;
mod header_mismatch;
mod header_option;
mod header_order;
mod hidden_data_file;
mod ignored_option;
mod json_shape;
mod lossy_type;
mod mixed_units;
mod multiline_record;
mod needs_package;
mod no_match;
mod no_rows;
mod not_checked;
mod old_dates;
mod open_question;
mod other_version;
mod overlapping_rows;
mod oversized_record;
mod partition_layout;
mod quote_escape;
mod ragged_rows;
mod schema_drift;
mod several_tables;
mod skewed_plan;
mod skipped_subfolder;
mod small_files;
mod spark_fails;
mod stale_checksum;
mod table_format;
mod title_rows;
mod unexplained_difference;
mod unions;
mod unread_file;
mod unreadable_file;
mod unsplittable_file;
mod unsupported_compression;
mod unused_step;
mod value_spelling;
mod wrong_delimiter;
mod wrong_encoding;
mod xml_shape;

use std::convert::Infallible;

pub use breaches::range;
pub use finding::{Finding, Severity, spell_options};
pub use not_checked::RULE as NOT_CHECKED;
pub use overlapping_rows::RULE as OVERLAPPING_ROWS;
pub use ragged_rows::RULE as RAGGED_ROWS;
pub use ways::Way;

use crate::catalogue::Phrase;
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;
use crate::work::{self, Crash};

pub const SPARK_FAILS: &str = "spark-fails";

pub struct Rule {
    pub name: &'static str,
    pub title: Phrase,
    /// For a file in the file list.
    pub marker: Phrase,
    /// The differences between the readings that it answers for.
    pub cause: Option<Cause>,
    pub explanation: Phrase,
    /// What to do by hand.
    pub remedy: Phrase,
    /// What dryread can do.
    pub ways: &'static [Way],
    check: fn(&Dataset, &Differences) -> Option<Finding>,
}

impl Rule {
    /// Whether the script leaves its fault as it is, as that lies in the size of the files.
    pub fn needs_copy(&self) -> bool {
        self.is_among(&[&unsplittable_file::RULE, &oversized_record::RULE, &small_files::RULE])
    }

    /// Whether its finding also casts doubt on the table as meant.
    pub fn doubts_the_table(&self) -> bool {
        self.is_among(&[&unreadable_file::RULE, &stale_checksum::RULE, &mixed_units::RULE, &ragged_rows::RULE])
    }

    pub fn is_about_append(&self) -> bool {
        self.is_among(&[&append_columns::RULE, &append_types::RULE, &append_names::RULE])
    }

    /// Whether it finds the same whoever reads the files.
    fn is_about_the_files_alone(&self) -> bool {
        let of_drops = [&contract_columns::RULE, &contract_values::RULE, &contract_rows::RULE, &overlapping_rows::RULE];
        let of_files =
            [&duplicate_file::RULE, &mixed_units::RULE, &no_match::RULE, &open_question::RULE, &several_tables::RULE];
        self.is_among(&of_drops) || self.is_among(&of_files)
    }

    fn is_among(&self, rules: &[&Self]) -> bool {
        rules.iter().any(|rule| rule.name == self.name)
    }
}

pub static ALL: [&Rule; 53] = [
    &spark_fails::RULE,
    &no_match::RULE,
    &no_rows::RULE,
    &table_format::RULE,
    &several_tables::RULE,
    &file_name::RULE,
    &hidden_data_file::RULE,
    &skipped_subfolder::RULE,
    &filtered_file::RULE,
    &unread_file::RULE,
    &foreign_file::RULE,
    &duplicate_file::RULE,
    &overlapping_rows::RULE,
    &partition_layout::RULE,
    &stale_checksum::RULE,
    &unreadable_file::RULE,
    &unsupported_compression::RULE,
    &header_order::RULE,
    &header_mismatch::RULE,
    &header_option::RULE,
    &title_rows::RULE,
    &column_name::RULE,
    &wrong_encoding::RULE,
    &wrong_delimiter::RULE,
    &quote_escape::RULE,
    &multiline_record::RULE,
    &ragged_rows::RULE,
    &empty_rows::RULE,
    &lossy_type::RULE,
    &value_spelling::RULE,
    &ambiguous_values::RULE,
    &mixed_units::RULE,
    &open_question::RULE,
    &contract_columns::RULE,
    &contract_values::RULE,
    &contract_rows::RULE,
    &append_columns::RULE,
    &append_types::RULE,
    &append_names::RULE,
    &unused_step::RULE,
    &json_shape::RULE,
    &xml_shape::RULE,
    &schema_drift::RULE,
    &old_dates::RULE,
    &unsplittable_file::RULE,
    &oversized_record::RULE,
    &small_files::RULE,
    &skewed_plan::RULE,
    &ignored_option::RULE,
    &other_version::RULE,
    &needs_package::RULE,
    &not_checked::RULE,
    &unexplained_difference::RULE,
];

/// The worst first; among equals, that with the most rows.
pub fn check(data: &Dataset, differences: &Differences) -> Vec<Finding> {
    let is_accepted = |finding: &Finding| data.recipe.accepts(finding.rule.name) && finding.can_be_accepted(data);
    Crash::rehearse("rule");
    let Ok(found) = work::on_all_cores(&ALL, |rule| Ok::<_, Infallible>((rule.check)(data, differences)));
    let mut findings: Vec<Finding> = found.into_iter().flatten().collect();
    databricks::soften(data, &mut findings);
    findings.iter_mut().for_each(|finding| finding.ways.retain(|way| way.is_open(data)));
    for finding in findings.iter_mut().filter(|finding| is_accepted(finding)) {
        finding.is_accepted = finding.severity > Severity::Note;
        finding.severity = Severity::Note;
        finding.title = say!(finding_accepted, title = finding.title);
    }
    findings.sort_by_key(|finding| {
        std::cmp::Reverse((
            finding.severity,
            finding.rule.name == SPARK_FAILS,
            finding.rule.name == table_format::RULE.name,
            finding.rows,
        ))
    });
    findings
}

impl Finding {
    /// No recipe can accept rows that nobody has read. Only a file can be left out, by its name.
    pub fn can_be_accepted(&self, data: &Dataset) -> bool {
        let is_about_faults = self.rule.is_among(&[&NOT_CHECKED, &unreadable_file::RULE]);
        let lacks_rows = data.outage.is_some() || data.faults_as_meant().next().is_some();
        let lacks_table = self.rule.is_among(&[&several_tables::RULE]) && data.unknown_table.is_some();
        !(lacks_table || self.rule.is_among(&[&unread_file::RULE]) || (is_about_faults && lacks_rows))
    }
}

pub fn of_cause(cause: Cause) -> Option<&'static Rule> {
    ALL.into_iter().find(|rule| rule.cause == Some(cause))
}

/// The name, title, explanation and remedy of every rule.
pub fn texts() -> impl Iterator<Item = [String; 4]> {
    let of_folders =
        ALL.iter().map(|rule| [rule.name.into(), rule.title.into(), rule.explanation.into(), rule.fix(rule.ways)]);
    of_folders.chain(
        cluster::ALL
            .iter()
            .map(|rule| [rule.name.into(), rule.title.into(), rule.explanation.into(), rule.remedy.into()]),
    )
}

/// For a report whose rows were not read.
pub fn not_checked_alone(data: &Dataset) -> Option<Finding> {
    (NOT_CHECKED.check)(data, &Differences::default())
}
