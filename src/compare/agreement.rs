//! Whether Spark's cell and the file's say the same. `123.40` is 123.4, and `007` is not 7.

use crate::meant::{Moment, Order, Spelling};
use crate::model::DataType;
use crate::spark::values::{self, Decimal};

/// What the read call says about values, which the user is taken to mean.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Intent {
    pub null: String,
    pub empty: String,
    pub has_date_pattern: bool,
    pub is_json: bool,
}

impl Intent {
    #[inline]
    pub fn agrees(&self, spark: Option<&str>, written: Option<&str>, kind: &DataType, spelling: Spelling) -> bool {
        spark == written
            || self.means_the_same(spark.unwrap_or_default().trim(), written.unwrap_or_default().trim(), kind, spelling)
    }

    fn means_the_same(&self, spark: &str, written: &str, kind: &DataType, spelling: Spelling) -> bool {
        if spark == written || (spark.is_empty() && written == self.null) || (written.is_empty() && spark == self.empty)
        {
            return true;
        }
        let mut standard = String::new();
        if !spelling.print(written, &DataType::TimestampNtz, &mut standard) || spark.is_empty() {
            return spark.is_empty() && standard.is_empty();
        }
        match kind {
            // A JSON value that Spark 3.5 writes anew, or a line break of another kind.
            DataType::String if self.is_json && written.starts_with(['{', '[']) && spark.starts_with(['{', '[']) => {
                !spark.contains(char::REPLACEMENT_CHARACTER)
            }
            DataType::String => {
                spark == written.replace("\r\n", "\n") || (spelling != Spelling::Text && same_number(spark, written))
            }
            DataType::Boolean => spark.eq_ignore_ascii_case(written),
            DataType::Date | DataType::Timestamp | DataType::TimestampNtz => {
                self.has_date_pattern || same_moment(spark, &standard)
            }
            DataType::Time => values::loose_time(spark) == values::loose_time(written),
            _ if kind.is_number() => {
                let is_code = spelling == Spelling::Text
                    && (written.starts_with('+') || has_leading_zero(written) || written.contains(['e', 'E']));
                let non_number = |text: &str| text.parse::<f64>().is_ok_and(|value| !value.is_finite());
                !is_code
                    && (same_number(spark, &standard)
                        || (non_number(spark) && non_number(written) && written.len() < 10))
            }
            _ => true,
        }
    }
}

fn has_leading_zero(text: &str) -> bool {
    matches!(text.trim_start_matches('-').as_bytes(), [b'0', b'0'..=b'9', ..])
}

fn same_number(a: &str, b: &str) -> bool {
    Decimal::parse(a).zip(Decimal::parse(b)).is_some_and(|(a, b)| a.reduced() == b.reduced())
}

fn same_moment(spark: &str, standard: &str) -> bool {
    let parse =
        |text| Moment::parse(text, Order::Clear).map(|moment| moment.date.and_time(moment.time.unwrap_or_default()));
    // Spark shows a moment with a zone in the session's zone, which loses nothing.
    let has_zone =
        || values::loose_timestamp(standard).is_some_and(|parsed| parsed.date.is_some() && parsed.zone.is_some());
    parse(standard).map_or_else(|| spark.len() > 10 && has_zone(), |moment| Some(moment) == parse(spark))
}
