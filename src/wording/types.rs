//! Spark's types in plain words.

use crate::model::DataType;

impl DataType {
    pub fn plain_word(&self) -> &'static str {
        match self {
            Self::Void => say!(plain_type_empty),
            Self::Boolean => say!(plain_type_boolean),
            Self::Byte | Self::Short | Self::Int | Self::Long | Self::Decimal { scale: 0, .. } => {
                say!(plain_type_whole_number)
            }
            Self::Float | Self::Double | Self::Decimal { .. } => say!(plain_type_number),
            Self::String => say!(plain_type_text),
            Self::Binary => say!(plain_type_bytes),
            Self::Date => say!(plain_type_date),
            Self::Time => say!(plain_type_time),
            Self::Timestamp | Self::TimestampNtz => say!(plain_type_date_and_time),
            Self::Interval(_) => say!(plain_type_duration),
            Self::Variant => say!(plain_type_variant),
            Self::Vector => say!(plain_type_vector),
            Self::Array(_) => say!(plain_type_list),
            Self::Map(..) => say!(plain_type_map),
            Self::Struct(_) => say!(plain_type_record),
        }
    }

    /// Spark's name, after the plain word where most people would need that.
    pub fn with_plain_word(&self) -> String {
        let is_english_word = matches!(self, Self::String | Self::Int | Self::Date | Self::Time);
        say!(plain_type_with_name, is_english_word, word = self.plain_word(), name = self.to_string())
    }
}
