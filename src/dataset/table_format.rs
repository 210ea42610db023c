//! Folders whose files are governed by a log, so that some of them may be stale.

use std::sync::Arc;

use super::Tree;
use crate::source::{Disk, Entry, paths};

/// How many `key=value` folders a path may lie below its table.
const MOST_LEVELS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TableFormat {
    Delta,
    Hudi,
    Iceberg,
}

impl TableFormat {
    pub fn name(self) -> &'static str {
        match self {
            Self::Delta => "Delta",
            Self::Hudi => "Hudi",
            Self::Iceberg => "Iceberg",
        }
    }

    /// The format whose log is at a path, and the folder of its table.
    fn of_log(path: &str) -> Option<(Self, &str)> {
        let above = || paths::parent(path);
        match paths::name(path) {
            "_delta_log" => Some((Self::Delta, above())),
            ".hoodie" => Some((Self::Hudi, above())),
            name if name.ends_with(".metadata.json") && paths::name(above()) == "metadata" => {
                Some((Self::Iceberg, paths::parent(above())))
            }
            _ => None,
        }
    }
}

pub fn find(tree: &Tree, roots: &[Arc<Entry>], disk: &mut Disk) -> Vec<(TableFormat, String)> {
    let mut logs: Vec<String> = tree
        .nodes
        .iter()
        .map(|node| &node.entry.path)
        .filter(|path| TableFormat::of_log(path).is_some())
        .cloned()
        .collect();
    // A log counts if any wanted file lies in its table.
    logs.retain(|log| {
        let table = TableFormat::of_log(log).map_or("", |(_, table)| table);
        tree.nodes.iter().any(|node| node.is_wanted && paths::below(table, &node.entry.path).is_some())
    });
    let mut folders: Vec<&str> =
        roots.iter().map(|root| if root.is_folder() { &root.path } else { paths::parent(&root.path) }).collect();
    folders.dedup();
    for folder in folders {
        // The path may point into the table: at a file, a `key=value` folder, or Iceberg's `data`.
        let mut folder = disk.locate(folder).to_string_lossy().into_owned();
        let mut is_listed = tree.root.is_some();
        for _ in 0..MOST_LEVELS {
            if !std::mem::take(&mut is_listed) {
                logs.extend(logs_in(&folder, disk));
            }
            if !(paths::name(&folder).contains('=') || paths::name(&folder) == "data") {
                break;
            }
            folder = paths::parent(&folder).into();
        }
    }
    let mut tables: Vec<_> = logs
        .iter()
        .filter_map(|log| TableFormat::of_log(log))
        .map(|(format, table)| (format, table.to_owned()))
        .collect();
    tables.sort();
    tables.dedup();
    tables
}

fn logs_in(folder: &str, disk: &mut Disk) -> Vec<String> {
    let found = ["_delta_log", ".hoodie", "metadata"].map(|name| disk.stat_if_allowed(&paths::join(folder, name)));
    let mut logs = Vec::new();
    for entry in found.into_iter().flatten().filter(|entry| entry.is_folder()) {
        match entry.name() {
            "metadata" => logs.extend(disk.list(&entry.path).entries.iter().map(|inside| inside.path.clone())),
            _ => logs.push(entry.path.clone()),
        }
    }
    logs
}
