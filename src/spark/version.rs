//! How Spark's versions differ. The oldest states every behaviour, and each later one what it changed.

use crate::model::{Api, Version};

#[derive(Clone, Copy, Debug)]
pub struct Behaviours {
    /// Errors that 3.5 raises bare have a name, such as `INVALID_TIMEZONE`.
    pub names_more_errors: bool,
    /// What a DataFrame's file reader raises is wrapped in `FAILED_READ_FILE`.
    pub wraps_read_errors: bool,
    pub is_ansi_by_default: bool,
    /// It takes any charset of Java's without `spark.sql.legacy.javaCharsets`.
    pub takes_all_charsets: bool,
    /// By default it raises on a date that only Spark 2's parser reads.
    pub raises_on_old_date_forms: bool,
    /// By default it raises on dates before 1582 in a Parquet file that does not name its calendar.
    pub raises_on_ancient_dates: bool,
    pub has_time_type: bool,
    /// CSV, JSON and Avro hold times of day, and not only Parquet and ORC.
    pub has_times_in_all_formats: bool,
    /// It has types that count nanoseconds, which are off by default.
    pub has_nanosecond_types: bool,
    /// A size may be spelled `1MiB` or `4Ki`.
    pub takes_binary_units: bool,
    /// It holds the Avro reader, so that real Spark could be asked about it.
    pub reads_avro: bool,
    pub reads_xml: bool,
    /// It parses an XML file as a whole, and does not cut the text of each row out first.
    pub streams_xml: bool,
    pub xml_inference_minds_null_value: bool,
    pub xml_inference_minds_prefer_date: bool,
    /// Its Avro library hashes keys and sizes maps in the newer way, which orders them otherwise.
    pub avro_has_fast_reader: bool,
    pub avro_reads_date_as_ntz: bool,
    /// It has a name for the error of reading one kind of ORC timestamp as the other.
    pub names_orc_cast_error: bool,
    /// It infers times of day in CSV and JSON, once the type is switched on.
    pub infers_times: bool,
    /// Values of the option `compression` that not all versions take.
    pub more_codecs: &'static [(Api, &'static str)],
    /// It parses the option `compression` for ORC even when it is given the schema.
    pub orc_always_parses_options: bool,
    pub parquet_refuses_overlong_runs: bool,
    /// It unpacks zstd, `.gzip` and `.zstd` itself, without Hadoop.
    pub has_own_codecs: bool,
    pub ignores_case_of_endings: bool,
    /// It lists a single path on S3 in one go, in the order of the keys, and hides only names below that path.
    pub lists_s3_flat: bool,
    pub csv_holds_binary: bool,
    /// It refuses a CSV query that reads nothing but the column for corrupt records.
    pub csv_refuses_only_corrupt_column: bool,
    /// A closing CR is no part of a corrupt record's text.
    pub csv_trims_cr_of_corrupt_record: bool,
    /// A JSON value that is read into a string column keeps its source text, and is not written anew.
    pub json_keeps_source_text: bool,
    /// With `multiLine` and `prefersDecimal`, inference raises on `NaN`.
    pub json_raises_on_non_numbers: bool,
    /// A split of bzip2 that holds no block reads the one that starts at its very end, as the next split does.
    pub bzip2_repeats_block_at_end: bool,
    /// Asked for `NaN` as a decimal, its JSON parser answers with the last fraction that it read.
    pub json_repeats_last_fraction: bool,
    pub parquet_widens_types: bool,
    pub parquet_holds_void: bool,
    /// It knows Parquet's annotation for floats of 16 bits, and so can refuse them by name.
    pub parquet_knows_half_floats: bool,
    /// It knows Parquet's annotation for variants. Without that, it cannot read the footer.
    pub parquet_knows_variants: bool,
    /// A struct that has none of the wanted fields is null, and not a struct of nulls.
    pub parquet_nulls_structs_without_fields: bool,
    pub has_collations: bool,
    pub parquet_reads_byte_stream_split: bool,
    /// A Parquet file of no bytes can be the one that is asked for the schema.
    pub parquet_opens_empty_files: bool,
    pub orc_reads_instants: bool,
    /// A folder such as `k=` fails an assertion, which Spark 4 reports as an error of its own making.
    pub empty_folder_pair_is_internal_error: bool,
    /// The name of the error for a footer that cannot be read.
    pub footer_error: &'static str,
    /// The name of the error for a decimal such as `1e3` under `prefersDecimal`.
    pub negative_scale_error: &'static str,
}

const V3_5: Behaviours = Behaviours {
    names_more_errors: false,
    wraps_read_errors: false,
    is_ansi_by_default: false,
    takes_all_charsets: true,
    raises_on_old_date_forms: true,
    has_time_type: false,
    has_own_codecs: false,
    ignores_case_of_endings: false,
    lists_s3_flat: false,
    csv_holds_binary: false,
    csv_refuses_only_corrupt_column: false,
    csv_trims_cr_of_corrupt_record: false,
    json_keeps_source_text: false,
    json_raises_on_non_numbers: false,
    bzip2_repeats_block_at_end: true,
    json_repeats_last_fraction: true,
    parquet_widens_types: false,
    parquet_reads_byte_stream_split: false,
    parquet_opens_empty_files: true,
    orc_reads_instants: false,
    empty_folder_pair_is_internal_error: false,
    footer_error: "CANNOT_READ_FILE_FOOTER",
    negative_scale_error: "INTERNAL_ERROR",
    raises_on_ancient_dates: true,
    has_times_in_all_formats: false,
    has_nanosecond_types: false,
    takes_binary_units: false,
    reads_avro: false,
    reads_xml: false,
    streams_xml: false,
    xml_inference_minds_null_value: false,
    xml_inference_minds_prefer_date: false,
    avro_has_fast_reader: false,
    avro_reads_date_as_ntz: false,
    names_orc_cast_error: true,
    infers_times: false,
    more_codecs: &[(Api::Parquet, "lz4raw")],
    orc_always_parses_options: false,
    parquet_refuses_overlong_runs: true,
    parquet_holds_void: false,
    parquet_knows_half_floats: false,
    parquet_knows_variants: false,
    parquet_nulls_structs_without_fields: true,
    has_collations: false,
};

const V4_0: Behaviours = Behaviours {
    names_more_errors: true,
    wraps_read_errors: true,
    is_ansi_by_default: true,
    takes_all_charsets: false,
    raises_on_old_date_forms: false,
    raises_on_ancient_dates: false,
    reads_avro: true,
    reads_xml: true,
    names_orc_cast_error: false,
    more_codecs: &[(Api::Orc, "brotli")],
    parquet_refuses_overlong_runs: false,
    ignores_case_of_endings: true,
    lists_s3_flat: true,
    csv_holds_binary: true,
    csv_refuses_only_corrupt_column: true,
    csv_trims_cr_of_corrupt_record: true,
    json_keeps_source_text: true,
    json_raises_on_non_numbers: true,
    bzip2_repeats_block_at_end: false,
    json_repeats_last_fraction: false,
    parquet_widens_types: true,
    parquet_knows_half_floats: true,

    parquet_opens_empty_files: false,
    has_collations: true,

    empty_folder_pair_is_internal_error: true,
    footer_error: "FAILED_READ_FILE.CANNOT_READ_FILE_FOOTER",
    negative_scale_error: "NEGATIVE_SCALE_DISALLOWED",
    ..V3_5
};

const V4_1: Behaviours = Behaviours {
    has_time_type: true,
    streams_xml: true,
    has_own_codecs: true,
    avro_has_fast_reader: true,
    avro_reads_date_as_ntz: true,
    parquet_holds_void: true,
    parquet_knows_variants: true,
    parquet_nulls_structs_without_fields: false,
    ..V4_0
};

const V4_2: Behaviours = Behaviours {
    has_times_in_all_formats: true,
    orc_reads_instants: true,
    takes_binary_units: true,
    empty_folder_pair_is_internal_error: false,
    ..V4_1
};

const V4_3: Behaviours = Behaviours {
    has_nanosecond_types: true,
    parquet_reads_byte_stream_split: true,
    infers_times: true,
    xml_inference_minds_null_value: true,
    xml_inference_minds_prefer_date: true,
    orc_always_parses_options: true,
    ..V4_2
};

/// The names of errors that came later than 4.0.
const LATER_ERROR_NAMES: [(&str, Version); 4] = [
    ("MALFORMED_CSV_RECORD", Version::V4_3),
    ("INVALID_LINE_SEPARATOR", Version::V4_3),
    ("OPTION_VALUE_EXCEEDS_ONE_CHARACTER", Version::V4_2),
    ("INVALID_CONF_VALUE", Version::V4_1),
];

impl Version {
    pub const fn behaviours(self) -> &'static Behaviours {
        match self {
            Self::V3_5 => &V3_5,
            Self::V4_0 => &V4_0,
            Self::V4_1 => &V4_1,
            Self::V4_2 => &V4_2,
            Self::V4_3 => &V4_3,
        }
    }

    /// The name of an error that older versions raise without one.
    pub(super) fn new_error_name(self, name: &'static str) -> Option<&'static str> {
        let later = LATER_ERROR_NAMES.iter().find(|(start, _)| name.starts_with(start));
        later.map_or(self.behaviours().names_more_errors, |(_, since)| self >= *since).then_some(name)
    }
}
