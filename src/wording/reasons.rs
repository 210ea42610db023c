//! Why a file is not read, what it is instead, and what Spark ignores.

use std::fmt::{self, Display, Formatter};

use crate::meant::{ForeignKind, TextReason};
use crate::model::{Problem, Unmodelled, words};
use crate::spark::{Notice, Reason};

impl Display for Reason {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::LeadingDot => say!(skipped_leading_dot),
            Self::LeadingUnderscore => say!(skipped_leading_underscore),
            Self::UploadUnderWay => say!(skipped_upload_under_way),
            Self::MatchesHiddenPattern => say!(skipped_matches_hidden_pattern),
            Self::ParquetSummary => say!(skipped_parquet_summary),
            Self::ChecksumFile => say!(skipped_checksum_file),
            Self::BrokenLink => say!(skipped_broken_link),
            Self::LinkLoop => return Problem::from(Unmodelled::LinkLoop).fmt(out),
            Self::NameNotUtf8 => say!(skipped_name_not_utf8),
            Self::InHiddenFolder => say!(skipped_in_hidden_folder),
            Self::InSubFolder => say!(skipped_in_sub_folder),
            Self::BelowRddLevel => say!(skipped_below_rdd_level),
            Self::BesideKeyValueFolders => say!(skipped_beside_key_value_folders),
            Self::GlobFilter => say!(skipped_glob_filter),
            Self::NotNamedAvro => say!(skipped_not_named_avro),
            Self::NotInDeltaLog => say!(skipped_not_in_delta_log),
            Self::TooOld => say!(skipped_too_old),
            Self::TooNew => say!(skipped_too_new),
            Self::PathDoesNotMatch => say!(skipped_path_does_not_match),
            Self::SpecialFile => say!(skipped_special_file),
            Self::NoBytes => say!(skipped_no_bytes),
            Self::NoFiles => say!(skipped_no_files),
            Self::SparkFailsEarlier => say!(skipped_spark_fails_earlier),
        })
    }
}

impl Display for Notice {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&match self {
            Self::OptionOfRdd { api, option } => say!(notice_option_of_rdd, api = api.name(), option),
            Self::OptionOfOtherFormat { api, option } => say!(notice_option_of_other_format, api = api.name(), option),
            Self::SchemaOfRdd { api } => say!(notice_schema_of_rdd, api = api.name()),
            Self::TooNew { name, since } => say!(notice_too_new, name, version = since.number()),
            Self::SettingTooLate { key } => say!(notice_setting_too_late, key),
            Self::UnknownOption { option, nearest: None } => say!(notice_unknown_option, option),
            Self::UnknownOption { option, nearest: Some(nearest) } => {
                say!(notice_unknown_option_with_nearest, option, nearest)
            }
            Self::UnknownMode { value } => say!(notice_unknown_mode, value),
            Self::RestDropped { path, rows, cause } => say!(notice_rest_dropped, path, rows = *rows, cause),
        })
    }
}

impl Display for ForeignKind {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::LockFile => say!(foreign_kind_lock_file),
            Self::Note => say!(foreign_kind_note),
            Self::Document => say!(foreign_kind_document),
            Self::Pdf => say!(foreign_kind_pdf),
            Self::Workbook => say!(foreign_kind_workbook),
            Self::ZipOrWorkbook => say!(foreign_kind_zip_or_workbook),
            Self::OldWorkbook => say!(foreign_kind_old_workbook),
            Self::Picture => say!(foreign_kind_picture),
            Self::Script => say!(foreign_kind_script),
            Self::Settings => say!(foreign_kind_settings),
            Self::UnknownPacking => say!(foreign_kind_unknown_packing),
            Self::Xz => say!(foreign_kind_xz),
            Self::NestedArchive => say!(foreign_kind_nested_archive),
            Self::WebPage => say!(foreign_kind_web_page),
            Self::Xml => say!(foreign_kind_xml),
            Self::Binary => say!(foreign_kind_binary),
            Self::Placeholder => say!(foreign_kind_placeholder),
        })
    }
}

impl TextReason {
    /// Without the advice.
    pub fn in_short(self) -> &'static str {
        match self {
            Self::DayOrMonthFirst => say!(stays_text_day_or_month_first),
            Self::StrayDates => say!(stays_text_stray_dates),
            Self::PointOrComma => say!(stays_text_point_or_comma),
            Self::LeadingZeros => say!(stays_text_leading_zeros),
            Self::Twins => say!(stays_text_twins),
            Self::RoundedIds => say!(stays_text_rounded_ids),
            Self::StoredTypesDiffer => say!(stays_text_stored_types_differ),
        }
    }
}

impl Display for TextReason {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let advice = match self {
            Self::DayOrMonthFirst => say!(stays_text_advice_on_dates),
            Self::StrayDates => say!(stays_text_advice_on_stray_dates),
            Self::PointOrComma => say!(stays_text_advice_on_decimal),
            Self::Twins | Self::RoundedIds => say!(stays_text_advice_if_numbers),
            Self::LeadingZeros | Self::StoredTypesDiffer => return out.write_str(self.in_short()),
        };
        out.write_str(&words::statements([self.in_short(), advice]))
    }
}
