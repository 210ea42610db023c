//! Where a path that the job reads points, and who can see it there.

use super::{Master, Shipped, Submit};
use crate::model::glob;
use crate::model::words;
use crate::source::{Disk, paths};
use crate::spark;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pointing {
    /// Spark refuses it, for this reason.
    Nowhere(String),
    /// At the disk of whichever machine opens it.
    OwnDisk,
    SharedStorage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Sees,
    Misses,
    /// It is on shared storage, where dryread does not look.
    IfThere,
}

impl Sight {
    pub fn name(self) -> &'static str {
        [say!(place_sight_yes), say!(place_sight_no), say!(place_sight_if_there)][self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Place {
    pub typed: String,
    pub pointing: Pointing,
    /// In full; empty if it points nowhere.
    pub resolved: String,
    /// How that came about, as a sentence without its full stop.
    pub how: String,
    pub driver: Sight,
    pub executors: Sight,
    /// What was probably meant, if that is on this machine.
    pub here: Option<Here>,
    /// Whether it is the name under which a shipped file arrives.
    pub names_shipped: bool,
    pub has_scheme: bool,
}

#[derive(Clone, Debug)]
pub struct Here {
    /// Absolute, and no pattern.
    pub path: String,
    pub pattern: Option<Pattern>,
}

/// What follows a folder in a path, and the paths from that folder that it matches.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub text: String,
    pub matches: Vec<String>,
}

impl Here {
    fn of(path: &str, disk: &mut Disk) -> Option<Self> {
        let absolute = |path: &str, disk: &Disk| paths::normalise(&disk.locate(path).to_string_lossy());
        let folder = spark::fixed_prefix(path);
        let found = if folder == path { Vec::new() } else { spark::matches_of(disk, path) };
        if found.is_empty() {
            return disk.stat(path).map(|_| Self { path: absolute(path, disk), pattern: None });
        }
        let matches = found.iter().filter_map(|entry| paths::below(folder, &entry.path)).map(Into::into).collect();
        let pattern = Pattern { text: paths::below(folder, path)?.into(), matches };
        Some(Self { path: absolute(folder, disk), pattern: Some(pattern) })
    }

    /// The path that Spark needs, once the folder stands at `place`.
    pub fn under(&self, place: &str) -> String {
        let place = glob::escape(place);
        self.pattern.as_ref().map_or(place.clone(), |pattern| paths::join(&place, &pattern.text))
    }
}

impl Place {
    pub(super) fn of(typed: &str, submit: &Submit, shipped: &[Shipped], disk: &mut Disk) -> Self {
        let is_local = submit.master() == Master::Local;
        let split = typed.split_once(':').filter(|(scheme, _)| !scheme.contains('/'));
        // Only on Windows itself is a drive no scheme.
        let split = split.filter(|(scheme, _)| !(cfg!(windows) && scheme.len() == 1 && !submit.driver_is_on_cluster()));
        let (pointing, resolved, how) = match split {
            _ if typed.is_empty() => refused(say!(path_is_empty)),
            None if typed.starts_with('~') => refused(say!(place_tilde)),
            None => by_default(typed, submit, disk),
            Some((scheme, rest)) => by_scheme(&scheme.to_ascii_lowercase(), rest, submit),
        };
        let own_path = resolved.splitn(4, '/').nth(3).unwrap_or_default();
        let (pointing, resolved, how) =
            match resolved.strip_prefix("file://").and_then(|own| spark::glob_failure(disk, own)) {
                Some(name) => refused(say!(place_colon_in_match, name)),
                None if resolved.starts_with("hdfs:") && own_path.contains(':') => refused(say!(place_colon_on_hdfs)),
                None => (pointing, resolved, how),
            };
        let meant = match split {
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("file") => {
                vec![rest.trim_start_matches("//localhost"), rest.trim_start_matches('/')]
            }
            Some((scheme, _)) if scheme.len() > 1 => Vec::new(),
            _ => vec![typed],
        };
        let here =
            meant.into_iter().filter(|path| !path.is_empty()).find_map(|path| Here::of(&paths::normalise(path), disk));
        // Spark takes all of the absolute path for a pattern, so a bracket in any name on the way defeats it.
        let is_there = here.as_ref().zip(resolved.strip_prefix("file://")).is_some_and(|(here, own)| {
            paths::normalise(own).trim_start_matches('/') == here.under(&here.path).trim_start_matches('/')
                || (spark::is_pattern(own) && !spark::matches_of(disk, own).is_empty())
        });
        let sight = |is_on_this_machine: bool| match pointing {
            Pointing::SharedStorage => Sight::IfThere,
            Pointing::OwnDisk if is_on_this_machine && is_there => Sight::Sees,
            _ => Sight::Misses,
        };
        let driver = sight(!submit.driver_is_on_cluster());
        let executors = sight(is_local);
        let names_shipped = shipped.iter().any(|file| paths::normalise(typed).split('/').next() == Some(file.name()));
        Self {
            typed: typed.into(),
            pointing,
            resolved,
            how,
            driver,
            executors,
            here,
            names_shipped,
            has_scheme: split.is_some(),
        }
    }

    /// Whether the job cannot read what the user meant.
    pub fn is_astray(&self) -> bool {
        self.executors == Sight::Misses
            || (self.pointing == Pointing::SharedStorage && (self.here.is_some() || self.names_shipped))
    }
}

type Resolution = (Pointing, String, String);

fn refused(why: impl Into<String>) -> Resolution {
    let why = why.into();
    (Pointing::Nowhere(why.clone()), String::new(), why)
}

fn by_default(typed: &str, submit: &Submit, disk: &Disk) -> Resolution {
    let system = submit.file_system();
    let path = paths::normalise(typed);
    let is_relative = !std::path::Path::new(&path).has_root();
    let how = say!(place_no_scheme, is_assumed = submit.default_fs.is_none(), system);
    if system.starts_with("file:") {
        let absolute = if is_relative && submit.driver_is_on_cluster() {
            format!("/DRIVER_FOLDER/{path}")
        } else {
            disk.locate(&path).to_string_lossy().into()
        };
        let how = if is_relative { words::run_on([&how, say!(place_from_working_folder)]) } else { how };
        return (Pointing::OwnDisk, format!("file:///{}", absolute.trim_start_matches('/')), how);
    }
    let (scheme, rest) = system.split_once("://").unwrap_or((system, ""));
    let root = format!("{scheme}://{}", rest.split('/').next().unwrap_or_default());
    match is_relative {
        true => (
            Pointing::SharedStorage,
            paths::join(&format!("{root}/user/USER"), &path),
            words::run_on([&how, say!(place_from_home_folder)]),
        ),
        false => (Pointing::SharedStorage, root + &path, how),
    }
}

fn by_scheme(scheme: &str, rest: &str, submit: &Submit) -> Resolution {
    let host = rest.strip_prefix("//").map_or("", |rest| rest.split('/').next().unwrap_or_default());
    let system = submit.file_system();
    match scheme {
        _ if scheme.len() == 1 => refused(say!(place_drive, drive = scheme.to_uppercase())),
        _ if !rest.starts_with('/') => refused(say!(place_no_slash, scheme)),
        "file" if !host.is_empty() => refused(say!(place_file_with_host, host)),
        "file" => (Pointing::OwnDisk, format!("file://{}", paths::normalise(rest)), say!(place_own_disk).into()),
        _ if !spark::is_remote_scheme(scheme) => refused(say!(place_unknown_scheme, scheme)),
        "hdfs" if host.is_empty() && !system.starts_with("hdfs:") => {
            refused(say!(place_no_name_node, system, is_assumed = submit.default_fs.is_none()))
        }
        "hdfs" if host.is_empty() => {
            (Pointing::SharedStorage, format!("hdfs://{}", paths::normalise(rest)), say!(place_default_hdfs).into())
        }
        "hdfs" => (Pointing::SharedStorage, format!("hdfs:{rest}"), say!(place_hdfs, host)),
        _ if host.is_empty() && scheme != "dbfs" => refused(say!(place_no_bucket, scheme)),
        "s3" | "s3n" => (Pointing::SharedStorage, format!("{scheme}:{rest}"), say!(place_vendor_s3, scheme)),
        _ => (Pointing::SharedStorage, format!("{scheme}:{rest}"), say!(place_shared).into()),
    }
}
