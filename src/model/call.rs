//! The read call: what the user would type into Spark.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Settings, Version, python_string};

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
    Avro,
    Xml,
    Delta,
    BinaryFile,
    TextFile,
    WholeTextFiles,
    SequenceFile,
    #[serde(rename = "newAPIHadoopFile")]
    NewApiHadoopFile,
}

impl Api {
    pub const ALL: [Self; 13] = [
        Self::Csv,
        Self::Json,
        Self::Text,
        Self::Parquet,
        Self::Orc,
        Self::Avro,
        Self::Xml,
        Self::Delta,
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
            Self::Avro => "avro",
            Self::Xml => "xml",
            Self::Delta => "delta",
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

    /// Whether its files hold the names and types of their columns.
    pub fn stores_schema(self) -> bool {
        matches!(self, Self::Parquet | Self::Orc | Self::Avro | Self::Delta)
    }

    /// The format of the files that it reads.
    pub fn of_files(self) -> Self {
        if self == Self::Delta { Self::Parquet } else { self }
    }

    /// Whether it gives the columns that its files have, rather than lines or bytes.
    pub fn reads_table(self) -> bool {
        self.stores_schema() || matches!(self, Self::Csv | Self::Json | Self::Xml)
    }

    /// Whether the call decodes its files as text, so that an encoding can be wrong.
    pub fn reads_text(self) -> bool {
        !self.stores_schema() && !matches!(self, Self::BinaryFile | Self::SequenceFile)
    }
}

impl FromStr for Api {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|api| api.name().eq_ignore_ascii_case(text));
        known.ok_or_else(|| say!(read_call_unknown_api, names = super::words::list(Self::ALL.map(Self::name))))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ReadCall {
    pub paths: Vec<String>,
    pub version: Version,
    pub api: Api,
    pub options: Settings,
    pub conf: Settings,
    /// The keys of settings that pasted code makes when they no longer have an effect.
    pub late_settings: Vec<String>,
    /// A schema in DDL, as given to `.schema(...)`.
    pub schema: Option<String>,
    /// The default parallelism: `N` of `local[N]`, or all cores of a cluster.
    pub cores: u32,
    pub min_partitions: Option<u32>,
    /// Where the folder will stand when Spark reads it. Never opened.
    pub upload_to: Option<String>,
    /// The reader of Databricks for which this is the nearest call of Apache Spark's.
    pub databricks: Option<DatabricksReader>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum DatabricksReader {
    #[serde(rename = "read_files")]
    ReadFiles,
    /// The same with no `format`, which it then finds itself.
    #[serde(rename = "read_files-of-any-format")]
    ReadFilesOfAnyFormat,
    /// Auto Loader.
    #[serde(rename = "cloudFiles")]
    CloudFiles,
}

impl DatabricksReader {
    pub fn name(self) -> &'static str {
        match self {
            Self::ReadFiles | Self::ReadFilesOfAnyFormat => "read_files",
            Self::CloudFiles => "cloudFiles",
        }
    }
}

impl ReadCall {
    /// The settings, and the place to which the folder goes.
    pub fn besides_code(&self) -> Vec<String> {
        let upload =
            self.upload_to.iter().map(|target| say!(read_call_after_upload, target = super::secrets::redacted(target)));
        let stands_for = self.databricks.map(|reader| say!(read_call_in_place_of, reader = reader.name()));
        self.conf.iter().map(|(key, value)| format!("{key}={value}")).chain(upload).chain(stands_for).collect()
    }

    /// All that bears on the answer besides the call itself.
    pub fn circumstances(&self) -> String {
        let basics = say!(read_call_version_and_cores, version = self.version.number(), cores = self.cores);
        super::words::clauses(std::iter::once(basics).chain(self.besides_code()))
    }

    /// The call as PySpark, after the lines that make its settings hold.
    pub fn with_settings(&self) -> String {
        let mut at_start = String::new();
        let mut later = String::new();
        for (key, value) in self.conf.iter() {
            let pair = format!("{}, {}", python_string(key), python_string(value));
            if Self::is_fixed_at_start(key) {
                at_start += &format!(".config({pair})");
            } else {
                later += &format!("spark.conf.set({pair})\n");
            }
        }
        if !at_start.is_empty() {
            at_start = format!(
                "# These settings count only in a new session.\nspark = SparkSession.builder{at_start}.getOrCreate()\n\
             sc = spark.sparkContext\n"
            );
        }
        format!("{at_start}{later}{self}")
    }

    /// Whether a setting belongs to the Spark context, so that `spark.conf.set` has no effect on it.
    pub fn is_fixed_at_start(key: &str) -> bool {
        key == "spark.default.parallelism" || key.starts_with("spark.hadoop.")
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
        // PySpark's `text()` overrides the wholetext option, and binaryFile, Avro and Delta have no method of their own.
        if matches!(self.api, Api::BinaryFile | Api::Avro | Api::Delta) || self.options.get("wholetext").is_some() {
            write!(out, ".format(\"{name}\").load({paths})")
        } else {
            write!(out, ".{name}({paths})")
        }
    }
}

const HADOOP_TEXT_CLASSES: &str = ", \"org.apache.hadoop.mapreduce.lib.input.TextInputFormat\", \
    \"org.apache.hadoop.io.LongWritable\", \"org.apache.hadoop.io.Text\"";
