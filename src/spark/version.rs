//! How Spark's versions differ. A new version does not compile until every behaviour is stated for it.

use crate::model::Version;

#[derive(Clone, Copy, Debug)]
pub struct Behaviours {
    /// It has the options and settings that `options.rs` and `conf.rs` call new.
    pub has_new_options: bool,
    /// Errors that 3.5 raises bare have a name, such as `INVALID_TIMEZONE`.
    pub names_more_errors: bool,
    /// What a DataFrame's file reader raises is wrapped in `FAILED_READ_FILE`.
    pub wraps_read_errors: bool,
    pub is_ansi_by_default: bool,
    /// It takes any charset of Java's without `spark.sql.legacy.javaCharsets`.
    pub takes_all_charsets: bool,
    /// By default it raises on a date that only Spark 2's parser reads.
    pub raises_on_old_date_forms: bool,
    pub has_time_type: bool,
    /// It unpacks zstd, `.gzip` and `.zstd` itself, without Hadoop.
    pub has_own_codecs: bool,
    pub ignores_case_of_endings: bool,
    pub csv_holds_binary: bool,
    /// It refuses a CSV query that reads nothing but the column for corrupt records.
    pub csv_refuses_only_corrupt_column: bool,
    /// With `multiLine`, a closing CR is no part of a corrupt record's text.
    pub csv_trims_cr_of_corrupt_record: bool,
    /// A JSON value that is read into a string column keeps its source text, and is not written anew.
    pub json_keeps_source_text: bool,
    /// With `multiLine` and `prefersDecimal`, inference raises on `NaN`.
    pub json_raises_on_non_numbers: bool,
    pub parquet_widens_types: bool,
    pub parquet_reads_byte_stream_split: bool,
    /// A Parquet file of no bytes can be the one that is asked for the schema.
    pub parquet_opens_empty_files: bool,
    pub orc_reads_instants: bool,
    /// The name of the error for a footer that cannot be read.
    pub footer_error: &'static str,
    /// The name of the error for a decimal such as `1e3` under `prefersDecimal`.
    pub negative_scale_error: &'static str,
}

impl Version {
    pub const fn behaviours(self) -> &'static Behaviours {
        match self {
            Self::V3 => &Behaviours {
                has_new_options: false,
                names_more_errors: false,
                wraps_read_errors: false,
                is_ansi_by_default: false,
                takes_all_charsets: true,
                raises_on_old_date_forms: true,
                has_time_type: false,
                has_own_codecs: false,
                ignores_case_of_endings: false,
                csv_holds_binary: false,
                csv_refuses_only_corrupt_column: false,
                csv_trims_cr_of_corrupt_record: false,
                json_keeps_source_text: false,
                json_raises_on_non_numbers: false,
                parquet_widens_types: false,
                parquet_reads_byte_stream_split: false,
                parquet_opens_empty_files: true,
                orc_reads_instants: false,
                footer_error: "CANNOT_READ_FILE_FOOTER",
                negative_scale_error: "INTERNAL_ERROR",
            },
            Self::V4 => &Behaviours {
                has_new_options: true,
                names_more_errors: true,
                wraps_read_errors: true,
                is_ansi_by_default: true,
                takes_all_charsets: false,
                raises_on_old_date_forms: false,
                has_time_type: true,
                has_own_codecs: true,
                ignores_case_of_endings: true,
                csv_holds_binary: true,
                csv_refuses_only_corrupt_column: true,
                csv_trims_cr_of_corrupt_record: true,
                json_keeps_source_text: true,
                json_raises_on_non_numbers: true,
                parquet_widens_types: true,
                parquet_reads_byte_stream_split: true,
                parquet_opens_empty_files: false,
                orc_reads_instants: true,
                footer_error: "FAILED_READ_FILE.CANNOT_READ_FILE_FOOTER",
                negative_scale_error: "NEGATIVE_SCALE_DISALLOWED",
            },
        }
    }

    /// The name of an error that older versions raise without one.
    pub(super) fn new_error_name(self, name: &'static str) -> Option<&'static str> {
        self.behaviours().names_more_errors.then_some(name)
    }
}
