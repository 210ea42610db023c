//! Which files `spark.read` finds under its paths.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::SystemTime;

use regex::Regex;

use super::prediction::{Load, Stop};
use super::resolve::{FileSystem, is_pattern, unlisted_because};
use super::values::loose_timestamp;
use super::{Fate, Reason};
use crate::model::glob::Glob;
use crate::model::{CallProblem, FaultKind, MissingPath, Problem, SparkError, Step, Unmodelled};
use crate::source::{Entry, EntryKind, Folder, paths};

/// A visible file, and the checksum file beside it.
#[derive(Clone)]
pub struct Leaf {
    pub entry: Arc<Entry>,
    pub checksums: Option<Arc<Entry>>,
}

impl Leaf {
    pub fn is_beside(&self, other: &Self) -> bool {
        paths::parent(&self.entry.path) == paths::parent(&other.entry.path)
    }

    pub fn in_folder(entry: &Arc<Entry>, folder: &Folder) -> Self {
        // Hidden names sort early, so a folder that starts with none beyond `.` needs no search.
        let may_have = folder.entries.first().is_some_and(|first| first.name() < "/");
        let checksums = may_have.then(|| folder.find(&format!(".{}.crc", entry.name())).cloned()).flatten();
        Self { entry: entry.clone(), checksums }
    }
}

pub struct Listing {
    /// What the paths name or match.
    pub roots: Vec<Arc<Entry>>,
    /// All visible files under the roots, once each: a folder's files, then those of its sub-folders.
    pub leaves: Vec<Leaf>,
    pub hidden: HiddenNames,
}

/// The rule for hidden names: a leading dot or underscore, unless Spark 4 is given a pattern of its own.
#[derive(Clone, Default)]
pub struct HiddenNames(Option<Regex>);

impl HiddenNames {
    pub fn hides(&self, name: &str) -> Option<Reason> {
        match &self.0 {
            _ if is_summary(name) => None,
            _ if name.ends_with("._COPYING_") => Some(Reason::UploadUnderWay),
            _ if name.starts_with('_') && name.contains('=') => None,
            Some(pattern) if pattern.as_str().is_empty() => None,
            Some(pattern) => pattern.is_match(name).then_some(Reason::MatchesHiddenPattern),
            None => leading_mark(name),
        }
    }

    /// Why a listed file does not count as data. One with a leading mark is listed only where S3 is asked for it by name.
    pub fn why_no_data(&self, name: &str) -> Option<Reason> {
        match &self.0 {
            None if name.starts_with('_') && name.contains('=') => None,
            _ if is_summary(name) => Some(Reason::ParquetSummary),
            None => leading_mark(name),
            Some(_) => None,
        }
    }
}

pub fn leading_mark(name: &str) -> Option<Reason> {
    match name.as_bytes().first() {
        Some(b'.') => Some(Reason::LeadingDot),
        Some(b'_') => Some(Reason::LeadingUnderscore),
        _ => None,
    }
}

fn is_summary(name: &str) -> bool {
    name.starts_with("_metadata") || name.starts_with("_common_metadata")
}

/// The options that pick among the listed files.
pub struct Filters {
    name: Option<Glob>,
    after: Option<SystemTime>,
    before: Option<SystemTime>,
}

impl Filters {
    pub fn rejects(&self, entry: &Entry) -> Option<Reason> {
        // Hadoop knows a file's time to the millisecond.
        let millis = |time: SystemTime| chrono::DateTime::<chrono::Utc>::from(time).timestamp_millis();
        if self.name.as_ref().is_some_and(|glob| !glob.matches(entry.name())) {
            Some(Reason::GlobFilter)
        } else if self.after.is_some_and(|limit| millis(entry.modified) <= millis(limit)) {
            Some(Reason::TooOld)
        } else {
            self.before.filter(|&limit| millis(entry.modified) >= millis(limit)).map(|_| Reason::TooNew)
        }
    }
}

impl Load<'_> {
    pub fn list(&mut self) -> Result<Listing, Stop> {
        let roots = self.roots()?;
        let mut listing = Listing { roots: roots.clone(), leaves: Vec::new(), hidden: self.hidden_names()? };
        let is_flat =
            self.behaviours().lists_s3_flat && matches!(&roots[..], [only] if self.file_system(only) == FileSystem::S3);
        for root in &roots {
            if root.is_folder() {
                self.walk(root, &mut listing)?;
            } else if is_flat || self.is_visible(root, &listing.hidden) {
                listing.leaves.push(self.named_leaf(root));
            }
        }
        if is_flat {
            listing.leaves.sort_by(|a, b| a.entry.path.cmp(&b.entry.path));
        }
        if roots.len() > 1 {
            let mut seen = HashSet::new();
            listing.leaves.retain(|leaf| seen.insert(leaf.entry.location().path));
        }
        Ok(listing)
    }

    pub fn named_leaf(&mut self, entry: &Arc<Entry>) -> Leaf {
        let sidecar = paths::join(paths::parent(&entry.path), &format!(".{}.crc", entry.name()));
        Leaf { entry: entry.clone(), checksums: if entry.is_remote() { None } else { self.disk.stat(&sidecar) } }
    }

    /// The matches of all patterns, then the plain paths.
    fn roots(&mut self) -> Result<Vec<Arc<Entry>>, Stop> {
        let mut paths: Vec<String> =
            self.call.paths.iter().map(|typed| self.locate(typed)).collect::<Result<_, _>>()?;
        paths.sort_by_key(|path| !is_pattern(path));
        let mut roots = Vec::new();
        for path in paths {
            let found = if is_pattern(&path) { self.glob(&path)? } else { self.disk.stat(&path).into_iter().collect() };
            if found.is_empty() {
                let why = match (is_pattern(&path), self.disk.stat(&path)) {
                    (true, Some(_)) => MissingPath::TakenForPattern,
                    (true, None) => MissingPath::MatchesNothing,
                    (false, _) => MissingPath::DoesNotExist,
                };
                return Err(SparkError::on_load(CallProblem::PathNotFound { path, why, is_rdd: false })
                    .named("PATH_NOT_FOUND")
                    .into());
            }
            roots.extend(found);
        }
        Ok(roots)
    }

    fn hidden_names(&self) -> Result<HiddenNames, Stop> {
        let given = self.option("ignoredPathSegmentRegex").or(self.conf.hidden_pattern.as_deref());
        let compile =
            |text: &str| Regex::new(text).map_err(|_| Stop::not_checked(Unmodelled::Regex { pattern: text.into() }));
        Ok(HiddenNames(given.map(compile).transpose()?))
    }

    fn is_visible(&mut self, entry: &Entry, hidden: &HiddenNames) -> bool {
        let reason = unlisted_because(entry, self.file_system(entry) == FileSystem::Local)
            .or_else(|| hidden.hides(entry.name()));
        reason.inspect(|&reason| self.decide(entry, Fate::Hidden(reason))).is_none()
    }

    /// The entries of a folder that Spark is about to list.
    pub fn entries(&mut self, entry: &Entry) -> Result<Arc<Folder>, Stop> {
        if entry.kind == EntryKind::LinkLoop {
            self.out.not_checked.push(Problem::from(Unmodelled::LinkLoop).at(Step::Any, &entry.path));
            self.decide(entry, Fate::Skipped(Reason::LinkLoop));
            return Ok(Arc::default());
        }
        let folder = self.disk.list(&entry.path);
        match &folder.fault {
            Some(fault) if fault.kind == FaultKind::NotChecked => {
                self.out.not_checked.push(fault.problem_at(Step::Any, &entry.path));
            }
            // The rest is still listed, so that the user sees the other files.
            Some(fault) if fault.kind != FaultKind::Missing => {
                let error = SparkError::on_load(fault.problem_at(Step::Listing, &entry.path));
                self.out.error.get_or_insert(error.in_file(&entry.path));
            }
            _ => {}
        }
        Ok(folder)
    }

    pub fn in_listing_order<'a>(&self, entry: &Entry, folder: &'a Folder) -> Vec<&'a Arc<Entry>> {
        let mut entries: Vec<&Arc<Entry>> = folder.entries.iter().collect();
        match self.file_system(entry) {
            FileSystem::Local => {}
            // Java's bytes have a sign, so a name that is not ASCII comes first.
            FileSystem::Hdfs => {
                entries.sort_by_cached_key(|entry| entry.name().bytes().map(u8::cast_signed).collect::<Vec<_>>())
            }
            // In a key, a folder's name goes on with a slash.
            FileSystem::S3 | FileSystem::Objects => {
                entries.sort_by_cached_key(|entry| [entry.name(), if entry.is_folder() { "/" } else { "" }].concat())
            }
        }
        entries
    }

    fn walk(&mut self, entry: &Entry, listing: &mut Listing) -> Result<(), Stop> {
        let folder = self.entries(entry)?;
        if folder.find("_spark_metadata").is_some() {
            self.out.not_checked.push(Problem::from(Unmodelled::StreamOutput).at(Step::Any, &entry.path));
        }
        let mut inner = Vec::new();
        for entry in self.in_listing_order(entry, &folder) {
            match entry.kind {
                _ if !self.is_visible(entry, &listing.hidden) => {}
                EntryKind::Folder | EntryKind::LinkLoop => inner.push(entry),
                _ => listing.leaves.push(Leaf::in_folder(entry, &folder)),
            }
        }

        inner.into_iter().try_for_each(|entry| self.walk(entry, listing))
    }

    pub fn filters(&self) -> Result<Filters, SparkError> {
        let moment = |name: &str| {
            let Some(text) = self.option(name) else { return Ok(None) };
            let zone = self.zone()?;
            let parsed = loose_timestamp(text).and_then(|parsed| parsed.to_utc(zone)).map(|utc| utc.and_utc().into());
            parsed
                .map(Some)
                .ok_or_else(|| SparkError::on_load(CallProblem::NotMoment { option: name.into(), value: text.into() }))
        };
        let name = self.option("pathGlobFilter").map(Glob::new).transpose().map_err(SparkError::on_load)?;
        Ok(Filters { name, after: moment("modifiedAfter")?, before: moment("modifiedBefore")? })
    }
}
