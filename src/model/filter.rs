//! The rows that a recipe keeps, by their values in the finished table. The names of the fields are keys of
//! `dryread.toml`.

use serde::{Deserialize, Serialize};

use super::recipe::is_default;

/// Values are written as the table prints them. A row stays if its value passes all that is given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct RowFilter {
    pub column: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_not: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub contains: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub below: Option<String>,
    /// Whether the rows with no value stay. With nothing else given, `true` keeps only those.
    #[serde(default, skip_serializing_if = "is_default")]
    pub null: Option<bool>,
}

impl RowFilter {
    pub fn ends(&self) -> impl Iterator<Item = &String> {
        [&self.from, &self.to, &self.below].into_iter().flatten()
    }

    fn asks_for_values(&self) -> bool {
        !self.is.is_empty() || self.contains.is_some() || self.ends().next().is_some()
    }

    pub fn keeps_nulls(&self) -> bool {
        self.null.unwrap_or(!self.asks_for_values())
    }

    pub fn keeps_only_nulls(&self) -> bool {
        self.null == Some(true) && !self.asks_for_values() && self.is_not.is_empty()
    }
}
