//! From a path as typed to the entries that it names.

use std::sync::Arc;

use super::Reason;
use super::prediction::{Load, Stop};
use crate::model::glob::{self, Glob};
use crate::model::{Api, CallProblem, FaultKind, Limit, Problem, ReadCall, SparkError, Step, Unmodelled};
use crate::source::{Disk, Entry, EntryKind, paths};

const REMOTE_SCHEMES: [&str; 15] = [
    "hdfs", "viewfs", "webhdfs", "oss", "s3", "s3a", "s3n", "gs", "abfs", "abfss", "wasb", "wasbs", "dbfs", "http",
    "https",
];

pub fn is_remote_scheme(scheme: &str) -> bool {
    REMOTE_SCHEMES.contains(&scheme)
}

pub fn is_pattern(path: &str) -> bool {
    path.contains(['{', '}', '[', ']', '*', '?', '\\'])
}

/// The folder above the first part of `path` that is a pattern; all of `path` if it has none.
pub fn fixed_prefix(mut path: &str) -> &str {
    while is_pattern(path) && paths::parent(path) != path {
        path = paths::parent(path);
    }
    path
}

/// An RDD's path is a list, cut at every comma outside braces.
pub fn split_list(paths: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    paths.split(move |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth <= 0
    })
}

/// The paths in one argument of a call.
pub fn paths_in(typed: &str, api: Api) -> Vec<&str> {
    if api.is_rdd() { split_list(typed).collect() } else { vec![typed] }
}

/// The normalised local path behind `typed`, if Spark would take it for one.
pub fn local_path(typed: &str) -> Option<String> {
    localise(typed).ok()
}

/// The same, or the normalised path on S3 or HDFS.
pub fn readable_path(typed: &str) -> Option<String> {
    paths::remote(typed).or_else(|| local_path(typed))
}

fn localise(typed: &str) -> Result<String, Stop> {
    let refuse = |problem: CallProblem| Err(Stop::raises(problem));
    let Some((scheme, rest)) = typed.split_once(':').filter(|(scheme, _)| !scheme.contains('/')) else {
        return if typed.is_empty() { refuse(CallProblem::EmptyPath) } else { Ok(paths::normalise(typed)) };
    };
    let scheme = scheme.to_ascii_lowercase();
    if cfg!(windows) && scheme.trim_start_matches(r"\\?\").len() == 1 {
        Ok(paths::normalise(typed))
    } else if !rest.starts_with('/') {
        refuse(CallProblem::ColonTakenForScheme { path: typed.into() })
    } else if is_remote_scheme(&scheme) {
        Err(Stop::NotChecked(Problem::from(Unmodelled::RemotePath).at(Step::Any, typed)))
    } else if scheme != "file" {
        refuse(CallProblem::UnknownScheme { scheme, path: typed.into() })
    } else if rest.starts_with("//") && !rest.starts_with("///") {
        refuse(CallProblem::HostInLocalPath { path: typed.into() })
    } else {
        let has_drive = cfg!(windows) && rest.trim_start_matches('/').get(1..2) == Some(":");
        Ok(paths::normalise(if has_drive { rest.trim_start_matches('/') } else { rest }))
    }
}

/// What a pattern matches, with none of Hadoop's failures; nothing for a malformed one.
pub fn expansion_of(disk: &mut Disk, pattern: &str) -> Expansion {
    expand(disk, pattern, false).unwrap_or_default()
}

pub fn matches_of(disk: &mut Disk, pattern: &str) -> Vec<Arc<Entry>> {
    expansion_of(disk, pattern).matches
}

/// The name with a colon on which Hadoop fails while it follows a pattern.
pub fn glob_failure(disk: &mut Disk, pattern: &str) -> Option<String> {
    match is_pattern(pattern).then(|| expand(disk, pattern, true))? {
        Err(Stop::Raises(error)) => error.file,
        _ => None,
    }
}

/// Hadoop's local file system shows no checksum files, and Java cannot address the rest of these.
pub(super) fn unlisted_because(entry: &Entry, on_local_disk: bool) -> Option<Reason> {
    match entry.kind {
        EntryKind::BrokenLink => Some(Reason::BrokenLink),
        EntryKind::Unnameable => Some(Reason::NameNotUtf8),
        _ if on_local_disk && !entry.is_remote() && entry.name().starts_with('.') && entry.name().ends_with(".crc") => {
            Some(Reason::ChecksumFile)
        }
        _ => None,
    }
}

/// The kind of storage from which Spark reads the files, after their upload if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileSystem {
    Local,
    Hdfs,
    S3,
    /// Any other store of objects.
    Objects,
}

impl FileSystem {
    /// For the call's first path.
    pub fn of(call: &ReadCall) -> Self {
        Self::at(call, &call.paths.first().and_then(|typed| paths::remote(typed)).unwrap_or_default())
    }

    /// For a normalised path.
    pub fn at(call: &ReadCall, path: &str) -> Self {
        let upload = call.upload_to.as_deref().filter(|target| local_path(target).is_none());
        let Some(target) = upload.or(paths::remote_root(path)) else { return Self::Local };
        let scheme = target.split(':').next().unwrap_or_default().to_ascii_lowercase();
        match scheme.as_str() {
            "hdfs" | "viewfs" | "webhdfs" => Self::Hdfs,
            "s3" | "s3a" | "s3n" => Self::S3,
            _ => Self::Objects,
        }
    }
}

pub fn is_on_local_disk(call: &ReadCall) -> bool {
    FileSystem::of(call) == FileSystem::Local
}

impl Load<'_> {
    pub fn file_system(&self, entry: &Entry) -> FileSystem {
        FileSystem::at(self.call, &entry.path)
    }

    /// The normalised path behind `typed`, where Spark can open it and dryread may look.
    pub fn locate(&self, typed: &str) -> Result<String, Stop> {
        match paths::remote(typed).filter(|path| self.disk.reaches(path)) {
            Some(path) if path.starts_with("s3:") && !self.conf.knows_plain_s3 => {
                Err(Stop::raises(CallProblem::PlainS3))
            }
            Some(path) => Ok(path),
            None => localise(typed),
        }
    }

    pub fn glob(&mut self, pattern: &str) -> Result<Vec<Arc<Entry>>, Stop> {
        Ok(expand(self.disk, pattern, true)?.matches)
    }
}

#[derive(Default)]
pub struct Expansion {
    /// Sorted by path.
    pub matches: Vec<Arc<Entry>>,
    /// The folders that the pattern has to look into, and that cannot be listed.
    pub unlisted: Vec<String>,
}

fn expand(disk: &mut Disk, pattern: &str, colon_fails: bool) -> Result<Expansion, Stop> {
    let too_many = || Stop::NotChecked(Problem::from(Limit::GlobAlternatives).at(Step::Any, pattern));
    let check_name = |path: &str| match paths::name(path) {
        name if colon_fails && name.contains(':') => {
            Err(SparkError::on_load(CallProblem::ColonInGlobbedName { name: name.into() }).in_file(path))
        }
        _ => Ok(()),
    };
    let mut found = Vec::new();
    let mut unlisted = Vec::new();
    for flat in glob::expand_slashes(pattern).ok_or_else(too_many)? {
        let flat = paths::normalise(&flat);
        let root = paths::root(&flat);
        let below_root = if root == "." { &flat } else { &flat[root.len()..] };
        let parts: Vec<&str> = below_root.split('/').filter(|part| !part.is_empty() && *part != ".").collect();
        let mut candidates = vec![root.to_owned()];
        for (index, part) in parts.iter().enumerate() {
            let glob = Glob::new(part).map_err(SparkError::on_load)?;
            let mut next = Vec::new();
            if glob.has_wildcard {
                disk.list_ahead(&candidates.iter().map(String::as_str).collect::<Vec<_>>());
            }
            for folder in &candidates {
                if !glob.has_wildcard {
                    next.push(paths::join(folder, &glob::unescape(part)));
                    check_name(&next[next.len() - 1])?;
                    continue;
                }
                let listed = disk.list(folder);
                if listed.fault.as_ref().is_some_and(|fault| fault.kind != FaultKind::Missing) {
                    unlisted.push(folder.clone());
                }
                for entry in &listed.entries {
                    if unlisted_because(entry, true).is_none() && (entry.is_folder() || index + 1 == parts.len()) {
                        check_name(&entry.path)?;
                        next.extend(glob.matches(entry.name()).then(|| entry.path.clone()));
                    }
                }
            }
            candidates = next;
        }
        found.extend(candidates.iter().filter_map(|path| disk.stat(path)));
    }
    found.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(Expansion { matches: found, unlisted })
}
