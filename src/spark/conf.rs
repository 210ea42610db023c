//! The session settings that bear on reading.

use std::cell::RefCell;

use super::Notice;
use super::columnar::Rebase;
use super::values::{Zone, parse_boolean};
use crate::model::{CallProblem, Problem, ReadCall, SparkError, Unmodelled, Version};

pub const MAX_PARTITION_BYTES: &str = "spark.sql.files.maxPartitionBytes";
pub const OPEN_COST_BYTES: &str = "spark.sql.files.openCostInBytes";
pub const OLD_XML_PARSER: &str = "spark.sql.legacy.useLegacyXMLParser";
const HADOOP_INPUT: &str = "spark.hadoop.mapreduce.input.fileinputformat";

/// The settings that not all versions have.
const NEW_SETTINGS: [(&str, Version); 6] = [
    (OLD_XML_PARSER, Version::V4_1),
    ("spark.sql.legacy.javaCharsets", Version::V4_0),
    ("spark.sql.files.ignoreInvalidPartitionPaths", Version::V4_0),
    ("spark.sql.timeType.enabled", Version::V4_1),
    ("spark.sql.files.ignoredPathSegmentRegex", Version::V4_3),
    ("spark.sql.files.archive.reader.enabled", Version::V4_3),
];

/// Starts of the names of settings that cannot change what is read.
const BESIDE_THE_POINT: [&str; 10] = [
    "spark.hadoop.fs.s3a.",
    "spark.app.",
    "spark.driver.memory",
    "spark.dynamicAllocation.",
    "spark.executor.memory",
    "spark.serializer",
    "spark.sql.adaptive.",
    "spark.sql.autoBroadcastJoinThreshold",
    "spark.sql.shuffle.",
    "spark.ui.",
];

#[derive(Clone, Debug)]
pub struct Conf {
    pub max_partition_bytes: u64,
    pub open_cost_bytes: u64,
    /// What `sc.defaultParallelism` says.
    pub parallelism: u64,
    /// The number of partitions that a DataFrame scan aims for.
    pub scan_parallelism: u64,
    pub max_partitions: Option<u64>,
    pub case_sensitive: bool,
    pub zone: Zone,
    /// A session's zone is mostly set where the JVM runs in UTC, as on a cluster.
    pub jvm_zone: Zone,
    /// Spark 3.5 prints a tiny decimal with an exponent, unless in ANSI mode.
    pub plain_decimals: bool,
    pub all_charsets: bool,
    pub raises_on_old_dates: bool,
    pub has_times: bool,
    pub parquet_rebase: Rebase,
    pub int96_rebase: Rebase,
    pub avro_rebase: Rebase,
    pub infers_folder_types: bool,
    pub ignores_corrupt: bool,
    pub ignores_missing: bool,
    pub ignores_invalid_folders: bool,
    pub hidden_pattern: Option<String>,
    pub reads_archives: bool,
    pub corrupt_column: String,
    pub csv_pruning: bool,
    pub cuts_xml_rows: bool,
    pub merges_parquet: bool,
    pub merges_orc: bool,
    pub binary_as_string: bool,
    pub nanos_as_long: bool,
    pub max_binary_bytes: u64,
    pub hadoop_recursive: bool,
    pub hadoop_delimiter: Option<String>,
    pub hadoop_min_split: u64,
    pub hadoop_max_split: u64,
    pub s3_block_bytes: u64,
    /// Whether a file system is set for `s3://`.
    pub knows_plain_s3: bool,
}

/// Hands out settings by name, and remembers which ones were asked for.
struct Given<'a> {
    call: &'a ReadCall,
    asked: RefCell<Vec<String>>,
}

impl Given<'_> {
    fn get<T>(&self, key: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>, SparkError> {
        self.asked.borrow_mut().push(key.into());
        if too_new(key, self.call.version).is_some() {
            return Ok(None);
        }
        // Unlike options, settings are told apart by case.
        let Some((_, text)) = self.call.conf.iter().find(|(name, _)| *name == key) else { return Ok(None) };
        parse(text).map(Some).ok_or_else(|| {
            SparkError::on_load(CallProblem::BadSetting { key: key.into(), value: text.into() })
                .named(self.call.version.new_error_name("INVALID_CONF_VALUE.TYPE_MISMATCH"))
        })
    }

    fn flag(&self, key: &str, default: bool) -> Result<bool, SparkError> {
        Ok(self.get(key, |text| parse_boolean(text.trim()))?.unwrap_or(default))
    }

    fn bytes(&self, key: &str) -> Result<Option<u64>, SparkError> {
        let takes_binary_units = self.call.version.behaviours().takes_binary_units;
        self.get(key, |text| parse_bytes(text).filter(|_| takes_binary_units || !text.contains(['i', 'I'])))
    }

    fn rebase(&self, key: &str) -> Result<Rebase, SparkError> {
        let raises = self.call.version.behaviours().raises_on_ancient_dates;
        let given = self.get(key, |text| Rebase::parse(&text.to_ascii_uppercase()))?;
        Ok(given.unwrap_or(if raises { Rebase::Exception } else { Rebase::Corrected }))
    }

    fn count(&self, key: &str) -> Result<Option<u64>, SparkError> {
        self.get(key, |text| text.trim().parse().ok().filter(|&count| count > 0))
    }

    fn text(&self, key: &str) -> Result<Option<String>, SparkError> {
        self.get(key, |text| Some(text.into()))
    }
}

/// The version that brought a setting, if `version` is older.
fn too_new(key: &str, version: Version) -> Option<Version> {
    NEW_SETTINGS.iter().find(|(name, since)| *name == key && version < *since).map(|(_, since)| *since)
}

impl Conf {
    pub fn parse(call: &ReadCall, not_checked: &mut Vec<Problem>, notes: &mut Vec<Notice>) -> Result<Self, SparkError> {
        let given = Given { call, asked: RefCell::default() };
        let behaviours = call.version.behaviours();
        let parallelism = given.count("spark.default.parallelism")?.unwrap_or(call.cores.max(1).into());
        let leaf_parallelism = given.count("spark.sql.leafNodeDefaultParallelism")?;
        let known_policy =
            |text: &str| ["EXCEPTION", "CORRECTED", "LEGACY"].into_iter().find(|p| p.eq_ignore_ascii_case(text));
        let date_policy = given.get("spark.sql.legacy.timeParserPolicy", known_policy)?;
        if date_policy == Some("LEGACY") {
            not_checked.push(Unmodelled::LegacyTimeParser.into());
        }
        let is_negative = |key: &str| call.conf.get(key).is_some_and(|size| size.trim().starts_with('-'));
        if let Some(key) = [MAX_PARTITION_BYTES, OPEN_COST_BYTES].into_iter().find(|key| is_negative(key)) {
            not_checked.push(Unmodelled::Setting { key: say!(setting_below_zero, key), nearest: None }.into());
        }
        let hadoop_min_split =
            given.get(&format!("{HADOOP_INPUT}.split.minsize"), |text| text.trim().parse::<i64>().ok())?;
        let conf = Self {
            max_partition_bytes: given.bytes(MAX_PARTITION_BYTES)?.unwrap_or(128 << 20),
            open_cost_bytes: given.bytes(OPEN_COST_BYTES)?.unwrap_or(4 << 20),
            parallelism,
            scan_parallelism: given
                .count("spark.sql.files.minPartitionNum")?
                .or(leaf_parallelism)
                .unwrap_or(parallelism),
            max_partitions: given.count("spark.sql.files.maxPartitionNum")?,
            case_sensitive: given.flag("spark.sql.caseSensitive", false)?,
            zone: given.get("spark.sql.session.timeZone", Zone::parse)?.unwrap_or_else(Zone::of_machine),
            jvm_zone: given.get("spark.sql.session.timeZone", |_| Some(Zone::UTC))?.unwrap_or_else(Zone::of_machine),
            plain_decimals: given.flag("spark.sql.ansi.enabled", behaviours.is_ansi_by_default)?,
            all_charsets: given.flag("spark.sql.legacy.javaCharsets", false)? || behaviours.takes_all_charsets,
            raises_on_old_dates: date_policy
                .map_or(behaviours.raises_on_old_date_forms, |policy| policy == "EXCEPTION"),
            has_times: given.flag("spark.sql.timeType.enabled", false)?,
            parquet_rebase: given.rebase("spark.sql.parquet.datetimeRebaseModeInRead")?,
            int96_rebase: given.rebase("spark.sql.parquet.int96RebaseModeInRead")?,
            avro_rebase: given.rebase("spark.sql.avro.datetimeRebaseModeInRead")?,
            infers_folder_types: given.flag("spark.sql.sources.partitionColumnTypeInference.enabled", true)?,
            ignores_corrupt: given.flag("spark.sql.files.ignoreCorruptFiles", false)?,
            ignores_missing: given.flag("spark.sql.files.ignoreMissingFiles", false)?,
            ignores_invalid_folders: given.flag("spark.sql.files.ignoreInvalidPartitionPaths", false)?,
            hidden_pattern: given.text("spark.sql.files.ignoredPathSegmentRegex")?,
            reads_archives: given.flag("spark.sql.files.archive.reader.enabled", false)?,
            corrupt_column: given.text("spark.sql.columnNameOfCorruptRecord")?.unwrap_or("_corrupt_record".into()),
            csv_pruning: given.flag("spark.sql.csv.parser.columnPruning.enabled", true)?,
            cuts_xml_rows: given.flag(OLD_XML_PARSER, !behaviours.streams_xml)?,
            merges_parquet: given.flag("spark.sql.parquet.mergeSchema", false)?,
            merges_orc: given.flag("spark.sql.orc.mergeSchema", false)?,
            binary_as_string: given.flag("spark.sql.parquet.binaryAsString", false)?,
            nanos_as_long: given.flag("spark.sql.legacy.parquet.nanosAsLong", false)?,
            max_binary_bytes: given.count("spark.sql.sources.binaryFile.maxLength")?.unwrap_or(i32::MAX as u64),
            hadoop_recursive: given.flag(&format!("{HADOOP_INPUT}.input.dir.recursive"), false)?,
            hadoop_delimiter: given.text("spark.hadoop.textinputformat.record.delimiter")?,
            hadoop_min_split: hadoop_min_split.unwrap_or(1).max(1).unsigned_abs(),
            hadoop_max_split: given.count(&format!("{HADOOP_INPUT}.split.maxsize"))?.unwrap_or(u64::MAX),
            s3_block_bytes: given.bytes("spark.hadoop.fs.s3a.block.size")?.unwrap_or(32 << 20).max(1),
            knows_plain_s3: given.text("spark.hadoop.fs.s3.impl")?.is_some(),
        };
        let asked = given.asked.into_inner();
        for (key, _) in call.conf.iter() {
            notes.extend(too_new(key, call.version).map(|since| Notice::TooNew { name: key.into(), since }));
            let modelled =
                asked.iter().any(|known| known == key) && (call.api.is_rdd() || !key.ends_with(".delimiter"));
            if !modelled && !BESIDE_THE_POINT.iter().any(|start| key.starts_with(start)) {
                let near =
                    super::options::nearest_option(key, asked.iter().map(String::as_str)).filter(|near| *near != key);
                not_checked.push(Unmodelled::Setting { key: key.into(), nearest: near.map(Into::into) }.into());
            }
        }
        Ok(conf)
    }
}

/// A size as Spark's settings spell it: `1048576`, `512k`, `128MB`, `1MiB`.
pub fn parse_bytes(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase();
    let (digits, unit) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let unit = unit.strip_suffix('b').unwrap_or(unit);
    let unit = unit.strip_suffix('i').filter(|prefix| !prefix.is_empty()).unwrap_or(unit);
    let step = ["", "k", "m", "g", "t", "p"].iter().position(|known| *known == unit)?;
    digits.parse::<u64>().ok()?.checked_mul(1 << (10 * step)).filter(|&size| size <= 1 << 62)
}
