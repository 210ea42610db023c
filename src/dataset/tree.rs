//! Every entry under the paths, whatever Spark makes of it.

use std::sync::Arc;

use foldhash::HashSet;
use typed_index_collections::TiVec;

use super::{DeltaLog, TableFormat};
use crate::meant::{NameSays, is_scratch_folder};
use crate::model::{Fault, NodeId, Problem, ReadCall, Step, StorageProblem};
use crate::source::{ByRevision, Disk, Entry, EntryKind, paths};
use crate::spark;

#[derive(Debug)]
pub struct Node {
    pub entry: Arc<Entry>,
    pub depth: u16,
    pub parent: Option<NodeId>,
    /// The index after the last node inside this one.
    pub end: NodeId,
    /// Whether the user's paths point at it or at a folder above it, and it is in no folder of leftovers.
    pub is_wanted: bool,
    /// Whether a pattern would point at it, but for its ending.
    pub is_near_miss: bool,
    /// How much of its path belongs to the root, whose `key=value` folders give no columns.
    root_length: u32,
    /// Why a folder could not be listed, or the entry cannot be opened at all.
    pub fault: Option<Fault>,
}

impl Node {
    pub fn path_below_root(&self) -> &str {
        &self.entry.path[self.root_length as usize..]
    }
}

#[derive(Default)]
pub struct Tree {
    /// Each folder before what it holds, in name order.
    pub nodes: TiVec<NodeId, Node>,
    /// The one folder that everything lies in, which has no node of its own.
    pub root: Option<String>,
    pub root_location: Option<std::path::PathBuf>,
    /// The Delta, Hudi and Iceberg tables that the paths lead into or hold, each with its folder.
    pub managed_tables: Vec<(TableFormat, String)>,
    /// The one Delta table that all wanted files lie in, if the call could read it.
    pub delta: Option<DeltaLog>,
    /// Why there is nothing to show for a path.
    pub problems: Vec<Problem>,
    /// The absolute form of the call's `basePath`.
    base: Option<String>,
    by_revision: ByRevision<NodeId>,
}

impl Tree {
    pub fn list(call: &ReadCall, disk: &mut Disk) -> Self {
        let base =
            spark::options::value(call, "basePath").filter(|_| !call.api.is_rdd()).and_then(spark::readable_path);
        let mut tree = Self { base: base.map(|base| disk.locate(&base).to_string_lossy().into()), ..Self::default() };
        let mut roots = Vec::new();
        let mut wanted = HashSet::default();
        let mut near_misses = HashSet::default();
        for typed in call.paths.iter().flat_map(|list| spark::paths_in(list, call.api)) {
            // A path that exists as typed is taken literally, whatever Spark would see in it.
            let path = spark::readable_path(typed).unwrap_or_else(|| paths::normalise(typed));
            let literal = (!typed.is_empty()).then(|| disk.stat(&path)).flatten();
            match literal.clone().or_else(|| spark::is_pattern(&path).then(|| disk.stat(spark::fixed_prefix(&path)))?) {
                Some(root) => roots.push(root),
                None if let Some(fault) = disk.job.outage() => tree.problems.push(fault.problem_at(Step::Any, &path)),
                None if typed.contains("://") && !typed.starts_with("file:") && !disk.reaches(&path) => {
                    tree.problems.push(StorageProblem::NotLocal { path: typed.into() }.into());
                }
                None => tree.problems.push(StorageProblem::NoSuchPath { path: path.clone() }.into()),
            }
            if let Some(entry) = literal {
                wanted.insert(entry.path.clone());
                continue;
            }
            let found = spark::expansion_of(disk, &path);
            let unexplained = disk.job.outage().filter(|_| found.unlisted.is_empty() && tree.problems.is_empty());
            tree.problems.extend(unexplained.map(|fault| fault.problem_at(Step::Any, &path)));
            // What a pattern would match in such a folder is not known, so the folder itself is wanted, with its fault.
            wanted.extend(found.unlisted);
            wanted.extend(found.matches.iter().map(|entry| entry.path.clone()));
            if let Some(wider) = with_any_ending(&path) {
                near_misses.extend(spark::expansion_of(disk, &wider).matches.iter().map(|entry| entry.path.clone()));
            }
        }
        roots.sort_by(|a, b| a.path.cmp(&b.path));
        roots.dedup_by(|a, b| a.path == b.path);
        let folders: Vec<String> = roots.iter().filter(|root| root.is_folder()).map(|root| root.path.clone()).collect();
        roots.retain(|root| {
            !folders.iter().any(|folder| {
                *folder != root.path && paths::below(folder, &root.path).is_some_and(|rest| !rest.starts_with(".."))
            })
        });

        let above = |path: &String| path.match_indices('/').map(|(at, _)| path[..at].to_owned()).collect::<Vec<_>>();
        let above_wanted = wanted.iter().filter(|path| disk.reaches(path)).flat_map(above).collect();
        let mut walk = Walk { tree: &mut tree, disk, wanted, above_wanted, root: 0, root_length: 0 };
        for root in &roots {
            let base = if root.is_folder() { &root.path } else { paths::parent(&root.path) };
            walk.root = root.revision;
            walk.root_length = paths::join(base, "").len();
            if roots.len() == 1 && root.is_folder() {
                let is_wanted = walk.wanted.contains(&root.path);
                let fault = walk.add_children(root, None, is_wanted);
                walk.tree.problems.extend(fault.map(|fault| {
                    StorageProblem::CannotBeListed { path: root.path.clone(), cause: fault.problem.clone().into() }
                        .into()
                }));
                (walk.tree.root, walk.tree.root_location) = (Some(root.path.clone()), Some(root.location().path));
            } else {
                walk.add(root, None, false);
            }
        }
        for node in tree.nodes.iter_mut().filter(|node| !node.is_wanted) {
            node.is_near_miss = near_misses.contains(&node.entry.path);
        }
        tree.managed_tables = super::table_format::find(&tree, &roots, disk);
        tree.by_revision = tree.nodes.iter_enumerated().map(|(index, node)| (node.entry.revision, index)).collect();
        tree
    }

    pub fn is_remote(&self) -> bool {
        self.nodes.first().is_some_and(|node| node.entry.is_remote())
    }

    /// Of the wanted files on S3 and HDFS.
    pub fn remote_bytes(&self) -> u64 {
        self.nodes.iter().filter(|node| node.is_wanted && node.entry.is_remote()).map(|node| node.entry.size).sum()
    }

    /// The part of a file's path whose `key=value` folders give columns.
    pub fn path_with_keys(&self, node: &Node) -> String {
        let own = node.path_below_root();
        let Some(base) = &self.base else { return own.into() };
        let place = paths::normalise(&node.entry.location().path.to_string_lossy());
        paths::below(base, &place).filter(|from_base| from_base.len() > own.len()).unwrap_or(own).into()
    }

    pub fn node_of(&self, entry: &Entry) -> Option<NodeId> {
        self.by_revision.get(&entry.revision).copied()
    }

    /// A path as short as it can be while still telling files apart.
    pub fn short<'a>(&self, path: &'a str) -> &'a str {
        match (&self.root, &self.nodes.raw[..]) {
            (Some(root), _) => paths::below(root, path).unwrap_or(path),
            (None, [only]) => paths::below(paths::parent(&only.entry.path), path).unwrap_or(path),
            _ => path,
        }
    }
}

struct Walk<'a> {
    tree: &'a mut Tree,
    disk: &'a mut Disk,
    wanted: HashSet<String>,
    /// The remote folders on the way to those.
    above_wanted: HashSet<String>,
    /// The revision of the entry that the walk started from. Its name does not count, and may be `.` or `..`.
    root: u64,
    root_length: usize,
}

impl Walk<'_> {
    fn add(&mut self, entry: &Arc<Entry>, parent: Option<NodeId>, inside_wanted: bool) {
        let is_named = self.wanted.contains(&entry.path);
        let is_scratch = entry.is_folder() && entry.revision != self.root && is_scratch_folder(entry.name());
        let is_wanted = (inside_wanted || is_named) && !is_scratch;
        let index = self.tree.nodes.next_key();
        let root_length = self.root_length.min(entry.path.len()) as u32;
        let depth = parent.map_or(0, |parent| self.tree.nodes[parent].depth + 1);
        self.tree.nodes.push(Node {
            entry: entry.clone(),
            depth,
            parent,
            end: index.next(),
            is_wanted,
            is_near_miss: false,
            root_length,
            fault: unnameable(entry),
        });
        if self.enters(entry, inside_wanted) {
            self.tree.nodes[index].fault = self.add_children(entry, Some(index), is_wanted);
            self.tree.nodes[index].end = self.tree.nodes.next_key();
        }
    }

    fn enters(&self, entry: &Entry, inside_wanted: bool) -> bool {
        // A folder such as .git can be huge, and Spark enters it only when a path names it. So can a bucket.
        let is_on_the_way = inside_wanted || !entry.is_remote() || self.above_wanted.contains(&entry.path);
        let is_named = entry.revision == self.root || self.wanted.contains(&entry.path);
        entry.is_folder() && (is_named || (is_on_the_way && !entry.name().starts_with('.')))
    }

    fn add_children(&mut self, folder: &Entry, parent: Option<NodeId>, is_wanted: bool) -> Option<Fault> {
        let folder = self.disk.list(&folder.path);
        let entered = folder.entries.iter().filter(|entry| self.enters(entry, is_wanted));
        self.disk.list_ahead(&entered.map(|entry| entry.path.as_str()).collect::<Vec<_>>());
        folder.entries.iter().for_each(|entry| self.add(entry, parent, is_wanted));
        folder.fault.clone()
    }
}

/// `sales_*.*` for `sales_*.csv`.
fn with_any_ending(pattern: &str) -> Option<String> {
    let name = paths::name(pattern);
    let (stem, _) = name.split_once('.').filter(|(stem, _)| spark::is_pattern(stem) && !stem.contains('{'))?;
    Some(format!("{}{stem}.*", &pattern[..pattern.len() - name.len()]))
}

/// Spark passes over such an entry in silence, although it may hold data.
fn unnameable(entry: &Entry) -> Option<Fault> {
    let could_be_data = || !matches!(NameSays::of(entry.name()), NameSays::Marker | NameSays::Foreign(_));
    (entry.kind == EntryKind::Unnameable && could_be_data()).then(|| Fault::corrupt(StorageProblem::NameNotUtf8))
}
