//! Spark's types in plain words.

use crate::model::DataType;

impl DataType {
    pub fn plain_word(&self) -> &'static str {
        match self {
            Self::Void => "empty",
            Self::Boolean => "yes or no",
            Self::Byte | Self::Short | Self::Int | Self::Long | Self::Decimal { scale: 0, .. } => "whole number",
            Self::Float | Self::Double | Self::Decimal { .. } => "number",
            Self::String => "text",
            Self::Binary => "bytes",
            Self::Date => "date",
            Self::Time => "time",
            Self::Timestamp | Self::TimestampNtz => "date and time",
            Self::Interval(_) => "duration",
            Self::Variant => "any JSON",
            Self::Vector => "list of numbers",
            Self::Array(_) => "list",
            Self::Map(..) => "pairs",
            Self::Struct(_) => "record",
        }
    }

    /// Spark's name, after the plain word where most people would need that.
    pub fn with_plain_word(&self) -> String {
        match self {
            Self::String | Self::Int | Self::Date | Self::Time => self.to_string(),
            _ => format!("{} · {self}", self.plain_word()),
        }
    }
}
