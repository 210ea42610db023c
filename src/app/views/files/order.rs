//! Which entries the file list shows, and in what order.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::model::{Glob, ItemId, NodeId, Problem, glob};
use crate::report::{Level, Report, Status};

/// A tree of no more entries than this starts with its folders open.
const SMALL_TREE: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Row {
    Entry(NodeId),
    /// A sheet, or a file in an archive.
    Member(ItemId),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Sort {
    #[default]
    Name,
    Size,
    Rows,
    Worst,
}

impl Sort {
    pub fn choices() -> [(Self, &'static str); 4] {
        [
            (Self::Name, say!(file_list_by_name)),
            (Self::Size, say!(file_list_by_size)),
            (Self::Rows, say!(file_list_by_rows)),
            (Self::Worst, say!(file_list_worst_first)),
        ]
    }

    fn arrange(self, report: &Report, nodes: &mut [NodeId]) {
        let key = |&node: &NodeId| match (self, &report.entries[node]) {
            (Self::Name, _) => 0,
            (Self::Size, entry) => entry.bytes,
            (Self::Rows, entry) => entry.meant_rows.or(entry.spark_rows).unwrap_or(0),
            (Self::Worst, entry) => entry.worst as u64,
        };
        if self != Self::Name {
            nodes.sort_by_cached_key(|node| Reverse(key(node)));
        }
    }
}

/// `None` for an entry that holds nothing to show.
pub fn is_open(report: &Report, index: NodeId, toggled: &BTreeSet<String>) -> Option<bool> {
    let node = &report.data.tree.nodes[index];
    let entry = &report.entries[index];
    let matters = entry.status == Status::Read || entry.worst == Level::Error;
    let has_members = members(report, index).next().is_some();
    let size = if has_members { report.data.items.len() } else { report.entries.len() };
    (node.end > index.next() || has_members)
        .then(|| (matters && size <= SMALL_TREE) != toggled.contains(&node.entry.path))
}

fn members(report: &Report, node: NodeId) -> impl Iterator<Item = ItemId> {
    let items = &report.data.items;
    let later = std::iter::successors(report.entries[node].item, |item| Some(item.next())).skip(1);
    later.take_while(move |&item| items.get(item).is_some_and(|own| own.node == node))
}

pub fn as_tree(report: &Report, sort: Sort, toggled: &BTreeSet<String>) -> Vec<Row> {
    let nodes = &report.data.tree.nodes;
    let backwards = |inside: std::ops::Range<NodeId>| {
        let siblings = std::iter::successors(Some(inside.start), |&node| nodes.get(node).map(|node| node.end));
        let mut siblings: Vec<NodeId> = siblings.take_while(|node| inside.contains(node)).collect();
        sort.arrange(report, &mut siblings);
        siblings.into_iter().rev()
    };
    let mut shown = Vec::new();
    let mut waiting = backwards(NodeId::default()..nodes.next_key()).collect::<Vec<_>>();
    while let Some(node) = waiting.pop() {
        shown.push(Row::Entry(node));
        if is_open(report, node, toggled) == Some(true) {
            shown.extend(members(report, node).map(Row::Member));
            waiting.extend(backwards(node.next()..nodes[node].end));
        }
    }
    shown
}

/// The entries that a glob matches, as Hadoop would; for other text, the files with it in a name or a marker.
pub fn filtered(report: &Report, sort: Sort, filter: &str) -> Result<Vec<NodeId>, String> {
    let nodes = report.entries.keys();
    let mut shown: Vec<NodeId> = if crate::spark::is_pattern(filter) {
        let flat = glob::expand_slashes(filter).ok_or(say!(file_list_too_many_alternatives))?;
        let parts = |pattern: &String| pattern.trim_matches('/').split('/').map(Glob::new).collect();
        let patterns: Vec<Vec<Glob>> =
            flat.iter().map(parts).collect::<Result<_, _>>().map_err(|problem: Problem| problem.to_string())?;
        let matches = |path: &str, globs: &[Glob]| {
            path.split('/').count() == globs.len() && path.split('/').zip(globs).all(|(name, glob)| glob.matches(name))
        };
        nodes.filter(|&node| patterns.iter().any(|globs| matches(report.data.name_of_node(node), globs))).collect()
    } else {
        let sought = regex::RegexBuilder::new(&regex::escape(filter))
            .case_insensitive(true)
            .build()
            .map_err(|_| say!(file_list_filter_too_long))?;
        let matches = |&node: &NodeId| {
            let entry = &report.entries[node];
            let is_named = sought.is_match(report.data.name_of_node(node)) || sought.is_match(entry.status.label());
            !report.data.tree.nodes[node].entry.is_folder()
                && (is_named || entry.tags.iter().any(|tag| sought.is_match(&tag.label())))
        };
        nodes.filter(matches).collect()
    };
    sort.arrange(report, &mut shown);
    Ok(shown)
}
