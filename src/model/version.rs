//! The versions of Spark that are modelled. `spark/version.rs` says how they differ.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Version {
    #[serde(rename = "3.5")]
    V3_5,
    #[serde(rename = "4.0")]
    V4_0,
    #[serde(rename = "4.1")]
    V4_1,
    #[serde(rename = "4.2")]
    V4_2,
    #[default]
    #[serde(rename = "4", alias = "4.3")]
    V4_3,
}

impl Version {
    pub const ALL: [Self; 5] = [Self::V3_5, Self::V4_0, Self::V4_1, Self::V4_2, Self::V4_3];
    /// The one that reads most, and so the reader for files under their own schema.
    pub const NEWEST: Self = Self::V4_3;

    /// As people read it.
    pub fn number(self) -> &'static str {
        match self {
            Self::V3_5 => "3.5",
            Self::V4_0 => "4.0",
            Self::V4_1 => "4.1",
            Self::V4_2 => "4.2",
            Self::V4_3 => "4.3",
        }
    }

    /// As flags, JSON and stored files spell it. Plain 4 is promised to mean 4.3.
    pub fn name(self) -> &'static str {
        if self == Self::V4_3 { "4" } else { self.number() }
    }

    /// Where it runs, by the platforms' release notes of 2026.
    pub fn platforms(self) -> &'static str {
        match self {
            Self::V3_5 => say!(version_platforms_of_3_5),
            Self::V4_0 => say!(version_platforms_of_4_0),
            Self::V4_1 => say!(version_platforms_of_4_1),
            Self::V4_2 => say!(version_platforms_of_4_2),
            Self::V4_3 => say!(version_platforms_of_4_3),
        }
    }
}

impl FromStr for Version {
    type Err = String;

    /// A patch number may follow, as in what `spark.version` prints.
    fn from_str(text: &str) -> Result<Self, String> {
        let number = match text {
            "3" => "3.5",
            "4" => "4.3",
            _ => text,
        };
        let is_it = |version: &Self| {
            number.strip_prefix(version.number()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let known = || say!(version_unknown, versions = super::words::list(Self::ALL.map(Self::number)));
        Self::ALL.into_iter().find(is_it).ok_or_else(known)
    }
}
