//! Options that bear on writing or on speed. They change no row, but a reader parses them too and fails on a bad one.

use super::prediction::{Load, Stop};
use crate::model::Api::{Csv, Json, Orc, Parquet, Text, Xml};
use crate::model::{Api, CallProblem, SparkError, Unmodelled, Version};

struct Switch {
    name: &'static str,
    api: Api,
    since: Version,
}

const SWITCHES: [Switch; 8] = [
    Switch { name: "validateName", api: Xml, since: Version::V4_0 },
    Switch { name: "escapeQuotes", api: Csv, since: Version::V3_5 },
    Switch { name: "quoteAll", api: Csv, since: Version::V3_5 },
    Switch { name: "ignoreNullFields", api: Json, since: Version::V3_5 },
    Switch { name: "pretty", api: Json, since: Version::V3_5 },
    Switch { name: "writeNonAsciiCharacterAsCodePoint", api: Json, since: Version::V3_5 },
    Switch { name: "useUnsafeRow", api: Json, since: Version::V4_0 },
    Switch { name: "sortKeys", api: Json, since: Version::V4_2 },
];
const OTHERS: [&str; 9] = [
    "rootTag",
    "declaration",
    "arrayElementName",
    "indent",
    "compression",
    "codec",
    "extension",
    "recordName",
    "recordNamespace",
];
const HADOOP_CODECS: [&str; 7] =
    ["BZip2Codec", "DefaultCodec", "DeflateCodec", "GzipCodec", "Lz4Codec", "SnappyCodec", "ZStandardCodec"];

pub fn is_one(key: &str) -> bool {
    SWITCHES.iter().map(|switch| switch.name).chain(OTHERS).any(|name| name.eq_ignore_ascii_case(key))
}

impl Load<'_> {
    pub fn check_write_options(&self) -> Result<(), Stop> {
        let api = self.call.api;
        for switch in SWITCHES.iter().filter(|switch| switch.api == api && switch.since <= self.version()) {
            self.flag(switch.name, false)?;
        }
        for name in ["rootTag", "declaration"].into_iter().filter(|_| api == Xml) {
            if let Some(value) = self.option(name).filter(|value| value.starts_with('<') || value.ends_with('>')) {
                return Err(Stop::not_checked(Unmodelled::OptionValue { name: name.into(), value: value.into() }));
            }
        }
        let Some(name) = self.option("compression").or(self.option("codec").filter(|_| api == Csv)) else {
            return Ok(());
        };
        let known: &[&str] = match api {
            Csv | Json | Text | Xml if name.contains('.') => {
                let class = name.strip_prefix("org.apache.hadoop.io.compress.");
                let unknown =
                    || Stop::not_checked(Unmodelled::OptionValue { name: "compression".into(), value: name.into() });
                return class.filter(|class| HADOOP_CODECS.contains(class)).map(drop).ok_or_else(unknown);
            }
            Csv | Json | Text | Xml => &["none", "uncompressed", "bzip2", "deflate", "gzip", "lz4", "snappy"],
            Parquet => &["none", "uncompressed", "snappy", "gzip", "lzo", "brotli", "lz4", "lz4_raw", "zstd"],
            Orc => &["none", "uncompressed", "snappy", "zlib", "lzo", "lz4", "zstd"],
            _ => return Ok(()),
        };
        let more = self.behaviours().more_codecs.iter().filter(|(own, _)| *own == api).map(|(_, name)| name);
        if known.iter().chain(more).any(|known| known.eq_ignore_ascii_case(name)) {
            return Ok(());
        }
        let condition = self.version().new_error_name("CODEC_NOT_AVAILABLE.WITH_AVAILABLE_CODECS_SUGGESTION");
        Err(SparkError::on_load(CallProblem::UnknownCodec { name: name.into() }).named(condition).into())
    }
}
