//! Columns that come from `key=value` folders.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::listing::{Leaf, Listing};
use super::prediction::{Load, Stop};
use super::values::{self, Decimal, Pattern, Zone};
use crate::model::{CallProblem, DataType, Field, Hashed, LayoutProblem, SparkError};
use crate::source::{Entry, paths};

const NULL_VALUE: &str = "__HIVE_DEFAULT_PARTITION__";

static DATE: LazyLock<Option<Pattern>> = LazyLock::new(|| Pattern::compile("yyyy-MM-dd"));
static TIMESTAMP: LazyLock<Option<Pattern>> = LazyLock::new(|| Pattern::compile("yyyy-MM-dd HH:mm:ss[.S]"));
static TIME: LazyLock<Option<Pattern>> = LazyLock::new(|| Pattern::compile("HH:mm:ss[.SSSSSS]"));

#[derive(Default)]
pub struct FolderColumns {
    pub columns: Vec<Field>,
    /// The printed values of each folder that has them. With any columns, no other folder is read.
    pub values: HashMap<PathBuf, Hashed<Vec<Option<String>>>>,
}

/// A folder that holds data, with its pairs from the outermost in.
struct Pairs<'a> {
    folder: &'a Path,
    shown: &'a str,
    pairs: Vec<(String, &'a str)>,
}

impl Load<'_> {
    pub fn folder_columns(&mut self, listing: &Listing, given: Option<&[Field]>) -> Result<FolderColumns, Stop> {
        let roots = self.base_folders(listing)?;
        let mut seen = HashSet::new();
        let mut bases = HashMap::new();
        let mut leaves = Vec::new();
        let is_data = |leaf: &&Leaf| listing.hidden.why_no_data(leaf.entry.name()).is_none();
        for leaf in listing.leaves.chunk_by(Leaf::is_beside).filter_map(|siblings| siblings.iter().find(is_data)) {
            let Some(folder) = leaf.entry.folder_path().filter(|folder| seen.insert(folder.as_os_str())) else {
                continue;
            };
            let shown = paths::parent(&leaf.entry.path);
            if let Some((pairs, base)) = self.pairs_above(folder, shown, &roots)? {
                bases.entry(base.to_string_lossy().to_lowercase()).or_insert(shown);
                leaves.extend((!pairs.is_empty()).then_some(Pairs { folder, shown, pairs }));
            }
        }
        let Some(first) = leaves.first() else { return Ok(FolderColumns::default()) };
        let tolerant = self.flag("ignoreInvalidPartitionPaths", self.conf.ignores_invalid_folders)?;
        if bases.len() > 1 && !tolerant {
            let mut folders: Vec<&str> = bases.into_values().collect();
            folders.sort_unstable();
            let problem = LayoutProblem::SeveralTrees { first: folders[0].into(), second: folders[1].into() };
            return Err(self.layout_error(problem, "CONFLICTING_DIRECTORY_STRUCTURES"));
        }
        let keys = |leaf: &Pairs| leaf.pairs.iter().map(|(key, _)| key.to_lowercase()).collect::<Vec<_>>();
        if let Some(other) = leaves.iter().find(|leaf| keys(leaf) != keys(first)) {
            let problem = LayoutProblem::OtherKeys { first: first.shown.into(), second: other.shown.into() };
            return Err(self.layout_error(problem, "CONFLICTING_PARTITION_COLUMN_NAMES"));
        }

        let mut columns = Vec::new();
        for (index, (key, _)) in first.pairs.iter().enumerate() {
            let declared = given.and_then(|given| given.iter().find(|field| self.same_name(&field.name, key)));
            let kinds = leaves.iter().map(|leaf| self.infer_value(leaf.pairs[index].1));
            columns.push(declared.cloned().unwrap_or_else(|| Field::new(key, kinds.fold(DataType::Void, widen))));
        }
        let zone = self.zone()?;
        let mut values = HashMap::new();
        for leaf in &leaves {
            let print = |((key, raw), column): (&(String, &str), &Field)| {
                self.print_value(raw, &column.kind, zone).ok_or_else(|| {
                    let problem = LayoutProblem::ValueOfOtherType {
                        key: key.clone(),
                        value: (*raw).into(),
                        kind: column.kind.clone(),
                    };
                    SparkError::on_load(problem).named(self.version().new_error_name("INVALID_PARTITION_VALUE"))
                })
            };
            values.insert(
                leaf.folder.into(),
                leaf.pairs.iter().zip(&columns).map(print).collect::<Result<Vec<_>, _>>()?.into(),
            );
        }
        Ok(FolderColumns { columns, values })
    }

    /// The folders at which the search for pairs stops.
    fn base_folders(&mut self, listing: &Listing) -> Result<HashSet<PathBuf>, Stop> {
        let Some(typed) = self.option("basePath") else {
            let base = |root: &Entry| {
                if root.is_folder() { Some(root.location().path) } else { root.folder_path().map(PathBuf::from) }
            };
            return Ok(listing.roots.iter().filter_map(|root| base(root)).collect());
        };
        let path = self.locate(typed)?;
        let Some(base) = self.disk.stat(&path).filter(|base| base.is_folder()) else {
            return Err(SparkError::on_load(CallProblem::BasePathIsNoFolder { path }).into());
        };
        // Spark compares the paths as text, so `d/xy` counts as inside `d/x`.
        let base = base.location().path;
        let start = base.to_string_lossy();
        match listing.roots.iter().find(|root| !root.location().path.to_string_lossy().starts_with(&*start)) {
            Some(root) => {
                Err(SparkError::on_load(CallProblem::OutsideBasePath { path: root.path.clone(), base: path }).into())
            }
            None => Ok([base].into()),
        }
    }

    /// The nearest run of pairs above `folder`, and the folder at which it ends. `None` inside `_temporary`.
    #[expect(clippy::type_complexity, reason = "used once, and named by its caller")]
    fn pairs_above<'a>(
        &self,
        folder: &'a Path,
        shown: &str,
        roots: &HashSet<PathBuf>,
    ) -> Result<Option<(Vec<(String, &'a str)>, &'a Path)>, Stop> {
        let mut pairs = Vec::new();
        let mut base = folder;
        for above in folder.ancestors() {
            let name = above.file_name().and_then(|name| name.to_str()).unwrap_or_default();
            base = above;
            match name.split_once('=') {
                _ if name.eq_ignore_ascii_case("_temporary") => return Ok(None),
                _ if roots.contains(above) => break,
                Some(("", _)) => {
                    return Err(self.layout_error(
                        LayoutProblem::EmptyKey { folder: shown.into() },
                        "EMPTY_PARTITION_COLUMN_NAME",
                    ));
                }
                Some((_, "")) => {
                    return Err(self.layout_error(
                        LayoutProblem::EmptyValue { folder: shown.into() },
                        "EMPTY_PARTITION_COLUMN_VALUE",
                    ));
                }
                Some((key, value)) => pairs.insert(0, (unescape(key), value)),
                None if pairs.is_empty() => {}
                None => break,
            }
        }
        let base = if pairs.is_empty() { folder } else { base };
        Ok(Some((pairs, base)))
    }

    /// Spark 3.5 raises a bare `AssertionError` for these.
    fn layout_error(&self, problem: LayoutProblem, condition: &'static str) -> Stop {
        let is_internal = self.behaviours().empty_folder_pair_is_internal_error && condition.starts_with("EMPTY_");
        let condition = if is_internal { "INTERNAL_ERROR" } else { condition };
        SparkError::on_load(problem).named(self.version().new_error_name(condition)).into()
    }

    fn infer_value(&self, raw: &str) -> DataType {
        let spells = |pattern: &Option<Pattern>, text: &str| pattern.as_ref().and_then(|p| p.parse(text)).is_some();
        let whole_digits = || Decimal::parse(raw).filter(|number| number.scale <= 0).map(|n| n.precision() - n.scale);
        if raw == NULL_VALUE {
            DataType::Void
        } else if !self.conf.infers_folder_types {
            DataType::String
        } else if let Some(number) = values::parse_long(raw) {
            if values::fits(number, &DataType::Int) { DataType::Int } else { DataType::Long }
        } else if let Some(digits @ ..=38) = whole_digits() {
            DataType::whole_decimal(digits as u8)
        } else if values::parse_double(raw).is_some() {
            DataType::Double
        } else if spells(&TIMESTAMP, &unescape(raw)) {
            DataType::Timestamp
        } else if spells(&DATE, raw) {
            DataType::Date
        } else if self.behaviours().has_time_type && spells(&TIME, &unescape(raw)) {
            DataType::Time
        } else {
            DataType::String
        }
    }

    /// The value as a cell of type `kind`; `None` if Spark raises over it.
    fn print_value(&self, raw: &str, kind: &DataType, zone: Zone) -> Option<Option<String>> {
        let mut cell = String::new();
        let text = unescape(raw);
        let out = &mut cell;
        let int = || i32::try_from(values::parse_long(raw)?).ok();
        match *kind {
            _ if raw == NULL_VALUE => return Some(None),
            DataType::Void => return Some(None),
            DataType::String => return Some(Some(text)),
            DataType::Binary => values::print_hex(raw.as_bytes(), out),
            DataType::Float => values::print_float(values::parse_double(raw)? as f32, out),
            DataType::Double => values::print_double(values::parse_double(raw)?, out),
            DataType::Boolean => values::print(values::parse_boolean(raw)?, out),
            DataType::Decimal { precision, scale } => {
                Decimal::parse(raw)?.print_as(precision, scale, true, out).then_some(())?
            }
            DataType::Date => values::loose_date(raw).into_iter().for_each(|date| values::print_date(date, out)),
            DataType::Time => values::loose_time(&text).into_iter().for_each(|time| values::print_time(time, out)),
            DataType::Timestamp | DataType::TimestampNtz => {
                let moment = values::loose_timestamp(&text).and_then(|parsed| parsed.to_utc(zone));
                let shown_in = if *kind == DataType::Timestamp { self.conf.zone } else { zone };
                moment.into_iter().for_each(|moment| values::print_timestamp(shown_in.to_local(moment), out));
            }
            DataType::Byte => values::print(int()? as i8, out),
            DataType::Short => values::print(int()? as i16, out),
            _ => values::print(values::parse_long(raw).filter(|&number| values::fits(number, kind))?, out),
        }
        // Dates and times are cast, and a failed cast raises in ANSI mode and is null otherwise.
        if cell.is_empty() { (!self.conf.plain_decimals).then_some(None) } else { Some(Some(cell)) }
    }
}

fn widen(a: DataType, b: DataType) -> DataType {
    use DataType::{Date, Decimal, Double, Long, String, Timestamp, Void};
    match (a, b) {
        (Void, other) | (other, Void) => other,
        (a, b) if a == b => a,
        (Double, Long | Decimal { .. }) | (Long | Decimal { .. }, Double) => String,
        (Date, Timestamp) | (Timestamp, Date) => Timestamp,
        (a, b) => values::wider_number(&a, &b).unwrap_or(String),
    }
}

/// Each `%XX` becomes the character U+00XX; bytes are not put together as UTF-8.
fn unescape(mut raw: &str) -> String {
    let mut text = String::new();
    while let Some((before, after)) = raw.split_once('%') {
        let code = after.get(..2).filter(|hex| !hex.starts_with('+')).and_then(|hex| u8::from_str_radix(hex, 16).ok());
        text.push_str(before);
        text.push(code.map_or('%', char::from));
        raw = &after[code.map_or(0, |_| 2)..];
    }
    text + raw
}
