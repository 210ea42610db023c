//! The read call: what the user would type into Spark.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Settings;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Version {
    #[serde(rename = "3.5")]
    V3,
    #[default]
    #[serde(rename = "4")]
    V4,
}

impl Version {
    pub const ALL: [Self; 2] = [Self::V3, Self::V4];

    /// The one that reads most, and so the reader for files under their own schema.
    pub const NEWEST: Self = Self::V4;

    pub fn name(self) -> &'static str {
        match self {
            Self::V3 => "3.5",
            Self::V4 => "4",
        }
    }
}

impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "3" | "3.5" | "3.5.10" => Ok(Self::V3),
            "4" | "4.3" | "4.3.0" => Ok(Self::V4),
            _ => Err("the versions that dryread knows are 3.5 and 4".into()),
        }
    }
}

/// The reading function: a format of `spark.read`, or a method of the Spark context.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Api {
    #[default]
    Csv,
    Json,
    Text,
    Parquet,
    Orc,
    BinaryFile,
    TextFile,
    WholeTextFiles,
    SequenceFile,
    #[serde(rename = "newAPIHadoopFile")]
    NewApiHadoopFile,
}

impl Api {
    pub const ALL: [Self; 10] = [
        Self::Csv,
        Self::Json,
        Self::Text,
        Self::Parquet,
        Self::Orc,
        Self::BinaryFile,
        Self::TextFile,
        Self::WholeTextFiles,
        Self::SequenceFile,
        Self::NewApiHadoopFile,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Text => "text",
            Self::Parquet => "parquet",
            Self::Orc => "orc",
            Self::BinaryFile => "binaryFile",
            Self::TextFile => "textFile",
            Self::WholeTextFiles => "wholeTextFiles",
            Self::SequenceFile => "sequenceFile",
            Self::NewApiHadoopFile => "newAPIHadoopFile",
        }
    }

    pub fn is_rdd(self) -> bool {
        matches!(self, Self::TextFile | Self::WholeTextFiles | Self::SequenceFile | Self::NewApiHadoopFile)
    }

    /// Whether the call decodes its files as text, so that an encoding can be wrong.
    pub fn reads_text(self) -> bool {
        !matches!(self, Self::Parquet | Self::Orc | Self::BinaryFile | Self::SequenceFile)
    }
}

impl FromStr for Api {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|api| api.name().eq_ignore_ascii_case(text));
        known.ok_or_else(|| format!("expected one of {}", Self::ALL.map(Self::name).join(", ")))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ReadCall {
    pub paths: Vec<String>,
    pub version: Version,
    pub api: Api,
    pub options: Settings,
    pub conf: Settings,
    /// A schema in DDL, as given to `.schema(...)`.
    pub schema: Option<String>,
    /// The default parallelism: `N` of `local[N]`, or all cores of a cluster.
    pub cores: u32,
    pub min_partitions: Option<u32>,
    /// Where the folder will stand when Spark reads it. Never opened.
    pub upload_to: Option<String>,
}

impl ReadCall {
    /// The settings, and the place to which the folder goes.
    pub fn besides_code(&self) -> Vec<String> {
        let upload =
            self.upload_to.iter().map(|target| format!("after upload to {}", super::secrets::redacted(target)));
        self.conf.iter().map(|(key, value)| format!("{key}={value}")).chain(upload).collect()
    }

    /// All that bears on the answer besides the call itself.
    pub fn circumstances(&self) -> String {
        let basics = vec![format!("Spark {}", self.version.name()), super::words::count(self.cores, "core")];
        [basics, self.besides_code()].concat().join(", ")
    }

    /// The call as PySpark, after a line for each of its settings.
    pub fn with_settings(&self) -> String {
        let set = |(key, value)| format!("spark.conf.set({}, {})\n", python_string(key), python_string(value));
        self.conf.iter().map(set).chain([self.to_string()]).collect()
    }
}

/// The call as PySpark.
impl fmt::Display for ReadCall {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.api.name();
        if self.api.is_rdd() {
            write!(out, "sc.{name}({}", python_string(&self.paths.join(",")))?;
            match (self.api, self.min_partitions) {
                (Api::NewApiHadoopFile, _) => out.write_str(HADOOP_TEXT_CLASSES)?,
                (Api::SequenceFile, Some(least)) => write!(out, ", minSplits={least}")?,
                (_, Some(least)) => write!(out, ", {least}")?,
                (_, None) => {}
            }
            return out.write_char(')');
        }
        out.write_str("spark.read")?;
        for (key, value) in self.options.iter() {
            let literal = match value {
                "true" => "True".into(),
                "false" => "False".into(),
                text => python_string(text),
            };
            write!(out, ".option({}, {literal})", python_string(key))?;
        }
        if let Some(schema) = &self.schema {
            write!(out, ".schema({})", python_string(schema))?;
        }
        let paths: Vec<String> = self.paths.iter().map(|path| python_string(path)).collect();
        let paths = match (paths.len(), self.api) {
            (1, _) | (_, Api::Parquet) => paths.join(", "),
            _ => format!("[{}]", paths.join(", ")),
        };
        // PySpark's `text()` overrides the wholetext option, and binaryFile has no method of its own.
        if self.api == Api::BinaryFile || self.options.get("wholetext").is_some() {
            write!(out, ".format(\"{name}\").load({paths})")
        } else {
            write!(out, ".{name}({paths})")
        }
    }
}

const HADOOP_TEXT_CLASSES: &str = ", \"org.apache.hadoop.mapreduce.lib.input.TextInputFormat\", \
    \"org.apache.hadoop.io.LongWritable\", \"org.apache.hadoop.io.Text\"";

/// A Python string literal that holds exactly `text`, on one line.
pub fn python_string(text: &str) -> String {
    let quote = if text.contains('"') && !text.contains('\'') { '\'' } else { '"' };
    let mut literal = String::from(quote);
    for c in text.chars() {
        match c {
            '\\' => literal.push_str("\\\\"),
            '\t' => literal.push_str("\\t"),
            '\n' => literal.push_str("\\n"),
            '\r' => literal.push_str("\\r"),
            _ if c == quote => literal.extend(['\\', c]),
            _ if super::words::is_invisible(c) => literal.push_str(&format!("\\u{:04x}", c as u32)),
            _ => literal.push(c),
        }
    }
    literal.push(quote);
    literal
}
