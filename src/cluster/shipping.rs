//! The files that `--files` and its relatives send, and how the job gets at them.

use std::sync::Arc;

use super::{Flag, Master, Submit, at_home, credentials};
use crate::model::python_string;
use crate::source::{Codec, Disk, Entry, EntryKind, Input, paths};
use crate::spark;
use crate::work::Job;

const UNPACKED: [&str; 5] = [".zip", ".jar", ".tar.gz", ".tgz", ".tar"];

#[derive(Clone, Debug)]
pub enum Presence {
    File(Arc<Entry>),
    Folder,
    Missing,
    /// On shared storage, or behind a shell variable; it is not looked at.
    Elsewhere,
    /// Named with `local:`. Nothing is sent, as every machine is to have it at this path.
    OnEveryMachine(String),
}

#[derive(Clone, Debug)]
pub struct Shipped {
    pub flag: Flag,
    /// As typed, or as a glob matched it.
    pub path: String,
    pub alias: Option<String>,
    /// The glob that matched it.
    pub pattern: Option<String>,
    pub presence: Presence,
    /// Why it looks like a credential, as a sentence without its full stop.
    pub secret: Option<String>,
    /// An earlier file in the list whose name it shares, if Spark minds that.
    pub clashes_with: Option<usize>,
}

pub(super) fn list(submit: &Submit, disk: &mut Disk) -> Vec<Shipped> {
    let mut all = Vec::new();
    for (flag, typed) in
        Flag::ALL.into_iter().flat_map(|flag| submit.lists[flag as usize].iter().map(move |typed| (flag, typed)))
    {
        let (path, alias) =
            typed.split_once('#').map_or((typed.as_str(), None), |(path, alias)| (path, Some(alias.to_owned())));
        let pattern = (spark::is_pattern(path) && alias.is_none()).then(|| typed.clone());
        for (path, presence) in look_up(path, disk) {
            let named =
                credentials::is_named_like_one(paths::name(&path)).then(|| say!(shipping_named_like_credential, path));
            let held = match &presence {
                Presence::File(entry) if flag == Flag::Files => {
                    credentials::found_in(&Input::new(entry.clone(), Codec::None))
                }
                _ => None,
            };
            let secret =
                held.map(|kind| say!(shipping_holds_credential, path, kind)).or(named.filter(|_| flag != Flag::Jars));
            all.push(Shipped {
                flag,
                path,
                alias: alias.clone(),
                pattern: pattern.clone(),
                presence,
                secret,
                clashes_with: None,
            });
        }
    }
    let is_yarn = submit.master() == Master::Yarn;
    let mut first_with = std::collections::HashMap::new();
    for index in 0..all.len() {
        // YARN has one folder for all, and minds the original name even under an alias.
        let file = &all[index];
        let kind = Some(all[index].flag).filter(|flag| !is_yarn && *flag != Flag::PyFiles && *flag != Flag::Files);
        let names = [paths::name(&file.path), file.name()].map(|name| (kind, name.to_owned()));
        let earlier =
            names.map(|name| *first_with.entry(name).or_insert(index)).into_iter().find(|&other| other != index);
        let minds = |other: &Shipped| match submit.master() {
            Master::Yarn => true,
            Master::Local => !is_same(other, file),
            Master::Standalone | Master::Kubernetes => paths::normalise(&other.path) != paths::normalise(&file.path),
        };
        all[index].clashes_with = earlier.filter(|&other| minds(&all[other]));
    }
    all
}

fn look_up(typed: &str, disk: &mut Disk) -> Vec<(String, Presence)> {
    let scheme = typed.split_once(":/").map(|(scheme, _)| scheme.to_ascii_lowercase());
    if let Some(path) = typed.strip_prefix("local:").filter(|path| path.starts_with('/')) {
        return vec![(typed.into(), Presence::OnEveryMachine(paths::normalise(path)))];
    }
    let is_elsewhere = scheme.is_some_and(|scheme| spark::is_remote_scheme(&scheme) || scheme == "ftp");
    let path = match spark::local_path(typed) {
        _ if is_elsewhere || typed.contains(['$', '`']) => return vec![(typed.into(), Presence::Elsewhere)],
        None => return vec![(typed.into(), Presence::Missing)],
        Some(path) if typed.starts_with("file:") => {
            percent_encoding::percent_decode_str(&path).decode_utf8_lossy().into()
        }
        Some(path) => at_home(&path),
    };
    let found =
        if spark::is_pattern(&path) { spark::matches_of(disk, &path) } else { disk.stat(&path).into_iter().collect() };
    let presence = |entry: &Arc<Entry>| match entry.kind {
        EntryKind::File => Presence::File(entry.clone()),
        EntryKind::Folder => Presence::Folder,
        _ => Presence::Missing,
    };
    if found.is_empty() {
        vec![(path, Presence::Missing)]
    } else {
        found.iter().map(|entry| (entry.path.clone(), presence(entry))).collect()
    }
}

fn is_same(a: &Shipped, b: &Shipped) -> bool {
    let (Presence::File(first), Presence::File(second)) = (&a.presence, &b.presence) else { return a.path == b.path };
    let chunk = |entry: &Arc<Entry>, start: u64| {
        let mut file = Input::new(entry.clone(), Codec::None).open_random(&Job::default()).ok()?;
        file.range(start, (entry.size - start).min(1 << 20)).ok()
    };
    first.size == second.size
        && (0..first.size)
            .step_by(1 << 20)
            .all(|start| chunk(first, start).is_some_and(|own| Some(own) == chunk(second, start)))
}

impl Shipped {
    /// Its name on arrival.
    pub fn name(&self) -> &str {
        self.alias.as_deref().unwrap_or(paths::name(&self.path))
    }

    pub fn bytes(&self) -> Option<u64> {
        if let Presence::File(entry) = &self.presence { Some(entry.size) } else { None }
    }

    pub fn arrives(&self, submit: &Submit) -> bool {
        match self.presence {
            Presence::File(_) => !self.is_cut_at_comma(),
            Presence::Elsewhere | Presence::OnEveryMachine(_) => true,
            Presence::Folder => self.flag == Flag::Files && submit.master() == Master::Yarn,
            Presence::Missing => false,
        }
    }

    /// Spark joins the matches of a glob with commas, and then cuts the list at each comma.
    pub fn is_cut_at_comma(&self) -> bool {
        self.pattern.is_some() && self.path.contains(',') && matches!(self.presence, Presence::File(_))
    }

    /// Executors put only .py, .zip, .egg and .jar on Python's path.
    pub fn is_unusable_wheel(&self, submit: &Submit) -> bool {
        self.flag == Flag::PyFiles && self.path.ends_with(".whl") && submit.master() != Master::Yarn
    }

    pub fn is_unpacked(&self) -> bool {
        self.flag == Flag::Archives && UNPACKED.iter().any(|ending| self.path.to_lowercase().ends_with(ending))
    }

    /// On YARN, a container's working folder is on the classpath.
    pub fn is_on_classpath(&self, submit: &Submit) -> bool {
        self.flag == Flag::Jars || (self.flag == Flag::Files && submit.master() == Master::Yarn)
    }

    pub fn has_unusable_alias(&self, submit: &Submit) -> bool {
        self.alias.is_some() && self.flag != Flag::Archives && submit.master() != Master::Yarn
    }

    /// What becomes of it, in a few words.
    pub fn journey(&self, submit: &Submit) -> String {
        let (path, name) = (&self.path, self.name());
        match self.flag {
            _ if !self.arrives(submit) => say!(shipping_never_arrives, path),
            Flag::Files if let Presence::OnEveryMachine(own) = &self.presence => {
                say!(shipping_not_sent, typed = path, path = own)
            }
            _ if self.is_unusable_wheel(submit) => say!(shipping_unusable_wheel, path, name),
            _ if self.is_unpacked() => say!(shipping_unpacked, path, name),
            Flag::Jars => say!(shipping_on_classpath, path, name),
            Flag::PyFiles => say!(shipping_on_python_path, path, name),
            _ if self.is_on_classpath(submit) => say!(shipping_copied_to_classpath, path, name),
            _ => say!(shipping_copied, path, name),
        }
    }

    /// The PySpark that opens it on the driver, and on an executor. Jars and modules need none.
    pub fn code(&self, submit: &Submit) -> Option<[String; 2]> {
        if let (Presence::OnEveryMachine(path), Flag::Files) = (&self.presence, self.flag) {
            let code = format!("open({})", python_string(path));
            return Some([code.clone(), code]);
        }
        let is_folder = self.is_unpacked() || matches!(self.presence, Presence::Folder);
        let name = python_string(self.name());
        let open = if is_folder { "os.listdir" } else { "open" };
        let anywhere = format!("{open}(SparkFiles.get({name}))");
        let on_driver = match (submit.master(), submit.driver_is_on_cluster()) {
            (Master::Yarn, true) => format!("{open}({name})"),
            (Master::Yarn, false) if matches!(self.presence, Presence::Elsewhere) => format!(
                "sc.addFile({}); open(SparkFiles.get({}))",
                python_string(&self.path),
                python_string(paths::name(&self.path))
            ),
            (Master::Yarn, false) if self.is_unpacked() => {
                format!("shutil.unpack_archive({}, {name})", python_string(&self.path))
            }
            (Master::Yarn, false) => format!("{open}({})", python_string(&self.path)),
            _ => anywhere.clone(),
        };
        (self.arrives(submit) && matches!(self.flag, Flag::Files | Flag::Archives)).then_some([on_driver, anywhere])
    }
}
