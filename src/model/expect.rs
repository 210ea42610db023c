//! What the next drop must be like. The names of the fields are the keys under `[expect]` in `dryread.toml`, so they
//! are stored and promised.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::DataType;
use super::column_name::is_same_name;
use super::recipe::is_default;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Expect {
    #[serde(skip_serializing_if = "is_default")]
    pub rows_per_file: Bounds<u64>,
    /// The names of the files that come in each drop, less their periods and endings.
    #[serde(skip_serializing_if = "is_default")]
    pub senders: Vec<String>,
    /// No two rows may have the same values in all these columns.
    #[serde(skip_serializing_if = "is_default")]
    pub key: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub any_order: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub other_columns: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub columns: Vec<ExpectedColumn>,
    /// What a data contract asks for that dryread does not check.
    #[serde(skip)]
    pub unchecked: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct ExpectedColumn {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Option<Family>,
    /// Whether timestamps will do where the kind is a date.
    #[serde(default, skip_serializing_if = "is_default")]
    pub may_have_time: bool,
    /// Whether a file may lack it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub optional: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub min_filled_percent: u8,
    /// From a file's first date to its last, both counted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub min_days: u32,
    /// For the geometric mean of a file's numbers, which one large value hardly moves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub typical: Bounds<Size>,
    /// All that it may hold, unless this is empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub values: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unique: bool,
    /// Another file may have its values again, as with a list of staff.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unique_in_file: bool,
    /// Whether its numbers and dates must be written so that Spark knows them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plain_spelling: bool,
    /// Its exact type in a format that stores types.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stored_as: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bounds<T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<T>,
}

/// A positive number, which the recipe's reader has checked to be finite.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Size(pub f64);

/// A type without its width, as that changes from month to month.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Family {
    WholeNumber,
    Number,
    Date,
    Timestamp,
    Boolean,
    Nested,
    Text,
}

/// Columns whose values must not repeat.
pub struct Key {
    pub columns: Vec<String>,
    pub is_per_file: bool,
}

impl Expect {
    pub fn is_empty(&self) -> bool {
        is_default(self)
    }

    pub fn column(&self, name: &str) -> Option<&ExpectedColumn> {
        self.columns.iter().find(|column| is_same_name(&column.name, name))
    }

    pub fn edit_column(&mut self, name: &str, edit: impl FnOnce(&mut ExpectedColumn)) {
        self.columns.iter_mut().find(|column| is_same_name(&column.name, name)).map(edit);
    }

    pub fn keys(&self) -> Vec<Key> {
        let main = Some(Key { columns: self.key.clone(), is_per_file: false }).filter(|key| !key.columns.is_empty());
        let unique = self.columns.iter().filter(|column| column.unique || column.unique_in_file);
        let unique = unique.map(|column| Key { columns: vec![column.name.clone()], is_per_file: !column.unique });
        main.into_iter().chain(unique.filter(|key| key.columns != self.key)).collect()
    }
}

impl<T: PartialOrd + Copy> Bounds<T> {
    pub fn between(min: T, max: T) -> Self {
        Self { min: Some(min), max: Some(max) }
    }

    pub fn hold(&self, value: T) -> bool {
        self.min.is_none_or(|min| min <= value) && self.max.is_none_or(|max| value <= max)
    }

    /// Moves its ends outwards, so that they hold `low` and `high`.
    pub fn widen(&mut self, low: T, high: T) {
        self.min = self.min.map(|min| if low < min { low } else { min });
        self.max = self.max.map(|max| if high > max { high } else { max });
    }
}

impl Size {
    /// With two digits, as a person would write it.
    pub fn about(value: f64) -> Self {
        Self(format!("{value:.1e}").parse().unwrap_or(value).clamp(f64::MIN_POSITIVE, f64::MAX))
    }
}

impl Eq for Size {}

impl Hash for Size {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

impl Family {
    /// The narrowest first.
    pub const ALL: [Self; 7] =
        [Self::WholeNumber, Self::Number, Self::Date, Self::Timestamp, Self::Boolean, Self::Nested, Self::Text];

    pub fn of(kind: &DataType) -> Self {
        match kind {
            DataType::Decimal { scale: 0, .. } => Self::WholeNumber,
            _ if kind.is_integer() => Self::WholeNumber,
            _ if kind.is_number() => Self::Number,
            _ if kind.is_nested() => Self::Nested,
            DataType::Date => Self::Date,
            DataType::Timestamp | DataType::TimestampNtz => Self::Timestamp,
            DataType::Boolean => Self::Boolean,
            _ => Self::Text,
        }
    }

    /// Whether a column of this family can hold a value of the other.
    pub fn holds(self, other: Self) -> bool {
        self == other
            || matches!(
                (self, other),
                (Self::Text, _) | (Self::Number, Self::WholeNumber) | (Self::Timestamp, Self::Date)
            )
    }
}
