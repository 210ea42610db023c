//! The session settings that bear on reading.

use std::cell::RefCell;

use super::values::{Zone, parse_boolean};
use crate::model::{CallProblem, Problem, ReadCall, SparkError, Unmodelled};

pub const MAX_PARTITION_BYTES: &str = "spark.sql.files.maxPartitionBytes";
pub const OPEN_COST_BYTES: &str = "spark.sql.files.openCostInBytes";
const HADOOP_INPUT: &str = "spark.hadoop.mapreduce.input.fileinputformat";

/// Starts of the names of settings that cannot change what is read.
const BESIDE_THE_POINT: [&str; 9] = [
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
    /// Spark 3.5 prints a tiny decimal with an exponent, unless in ANSI mode.
    pub plain_decimals: bool,
    pub all_charsets: bool,
    pub raises_on_old_dates: bool,
    pub infers_times: bool,
    pub infers_folder_types: bool,
    pub ignores_corrupt: bool,
    pub ignores_missing: bool,
    pub ignores_invalid_folders: bool,
    pub hidden_pattern: Option<String>,
    pub reads_archives: bool,
    pub corrupt_column: String,
    pub csv_pruning: bool,
    pub merges_parquet: bool,
    pub merges_orc: bool,
    pub binary_as_string: bool,
    pub nanos_as_long: bool,
    pub max_binary_bytes: u64,
    pub hadoop_recursive: bool,
    pub hadoop_delimiter: Option<String>,
    pub hadoop_min_split: u64,
    pub hadoop_max_split: u64,
}

/// Hands out settings by name, and remembers which ones were asked for.
struct Given<'a> {
    call: &'a ReadCall,
    asked: RefCell<Vec<String>>,
}

impl Given<'_> {
    fn get<T>(&self, key: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>, SparkError> {
        self.asked.borrow_mut().push(key.into());
        // Unlike options, settings are told apart by case.
        let Some((_, text)) = self.call.conf.iter().find(|(name, _)| *name == key) else { return Ok(None) };
        parse(text)
            .map(Some)
            .ok_or_else(|| SparkError::on_load(CallProblem::BadSetting { key: key.into(), value: text.into() }))
    }

    fn flag(&self, key: &str, default: bool) -> Result<bool, SparkError> {
        Ok(self.get(key, |text| parse_boolean(text.trim()))?.unwrap_or(default))
    }

    /// A switch that Spark 3.5 does not have, and so ignores.
    fn new_flag(&self, key: &str) -> Result<bool, SparkError> {
        Ok(self.flag(key, false)? && self.call.version.behaviours().has_new_options)
    }

    fn count(&self, key: &str) -> Result<Option<u64>, SparkError> {
        self.get(key, |text| text.trim().parse().ok().filter(|&count| count > 0))
    }

    fn text(&self, key: &str) -> Result<Option<String>, SparkError> {
        self.get(key, |text| Some(text.into()))
    }
}

impl Conf {
    pub fn parse(call: &ReadCall, not_checked: &mut Vec<Problem>) -> Result<Self, SparkError> {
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
        let conf = Self {
            max_partition_bytes: given.get(MAX_PARTITION_BYTES, parse_bytes)?.unwrap_or(128 << 20),
            open_cost_bytes: given.get(OPEN_COST_BYTES, parse_bytes)?.unwrap_or(4 << 20),
            parallelism,
            scan_parallelism: given
                .count("spark.sql.files.minPartitionNum")?
                .or(leaf_parallelism)
                .unwrap_or(parallelism),
            max_partitions: given.count("spark.sql.files.maxPartitionNum")?,
            case_sensitive: given.flag("spark.sql.caseSensitive", false)?,
            zone: given.get("spark.sql.session.timeZone", Zone::parse)?.unwrap_or_else(Zone::of_machine),
            plain_decimals: given.flag("spark.sql.ansi.enabled", behaviours.is_ansi_by_default)?,
            all_charsets: given.flag("spark.sql.legacy.javaCharsets", false)? || behaviours.takes_all_charsets,
            raises_on_old_dates: date_policy
                .map_or(behaviours.raises_on_old_date_forms, |policy| policy == "EXCEPTION"),
            infers_times: given.new_flag("spark.sql.timeType.enabled")?,
            infers_folder_types: given.flag("spark.sql.sources.partitionColumnTypeInference.enabled", true)?,
            ignores_corrupt: given.flag("spark.sql.files.ignoreCorruptFiles", false)?,
            ignores_missing: given.flag("spark.sql.files.ignoreMissingFiles", false)?,
            ignores_invalid_folders: given.new_flag("spark.sql.files.ignoreInvalidPartitionPaths")?,
            hidden_pattern: given.text("spark.sql.files.ignoredPathSegmentRegex")?,
            reads_archives: given.new_flag("spark.sql.files.archive.reader.enabled")?,
            corrupt_column: given.text("spark.sql.columnNameOfCorruptRecord")?.unwrap_or("_corrupt_record".into()),
            csv_pruning: given.flag("spark.sql.csv.parser.columnPruning.enabled", true)?,
            merges_parquet: given.flag("spark.sql.parquet.mergeSchema", false)?,
            merges_orc: given.flag("spark.sql.orc.mergeSchema", false)?,
            binary_as_string: given.flag("spark.sql.parquet.binaryAsString", false)?,
            nanos_as_long: given.flag("spark.sql.legacy.parquet.nanosAsLong", false)?,
            max_binary_bytes: given.count("spark.sql.sources.binaryFile.maxLength")?.unwrap_or(i32::MAX as u64),
            hadoop_recursive: given.flag(&format!("{HADOOP_INPUT}.input.dir.recursive"), false)?,
            hadoop_delimiter: given.text("spark.hadoop.textinputformat.record.delimiter")?,
            hadoop_min_split: given.count(&format!("{HADOOP_INPUT}.split.minsize"))?.unwrap_or(1),
            hadoop_max_split: given.count(&format!("{HADOOP_INPUT}.split.maxsize"))?.unwrap_or(u64::MAX),
        };
        let asked = given.asked.into_inner();
        for (key, _) in call.conf.iter() {
            let modelled =
                asked.iter().any(|known| known == key) && (call.api.is_rdd() || !key.ends_with(".delimiter"));
            if !modelled && !BESIDE_THE_POINT.iter().any(|start| key.starts_with(start)) {
                let near = super::options::nearest(key, asked.iter().map(String::as_str)).filter(|near| *near != key);
                not_checked.push(Unmodelled::Setting { key: key.into(), nearest: near.map(Into::into) }.into());
            }
        }
        Ok(conf)
    }
}

/// A size as Spark's settings spell it: `1048576`, `512k`, `128MB`.
pub fn parse_bytes(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase();
    let (digits, unit) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let step =
        ["", "k", "m", "g", "t", "p"].iter().position(|known| *known == unit.strip_suffix('b').unwrap_or(unit))?;
    digits.parse::<u64>().ok()?.checked_mul(1 << (10 * step)).filter(|&size| size <= 1 << 62)
}
