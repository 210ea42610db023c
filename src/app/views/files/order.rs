//! Which entries the file list shows, and in what order.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::model::{Glob, glob};
use crate::report::{Level, Report, Status};

/// A tree of no more entries than this starts with its folders open.
const SMALL_TREE: usize = 60;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Sort {
    #[default]
    Name,
    Size,
    Rows,
    Worst,
}

impl Sort {
    pub const ALL: [(Self, &str); 4] =
        [(Self::Name, "By name"), (Self::Size, "By size"), (Self::Rows, "By rows"), (Self::Worst, "Worst first")];

    fn arrange(self, report: &Report, nodes: &mut [usize]) {
        let key = |&node: &usize| match (self, &report.entries[node]) {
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
pub fn is_open(report: &Report, index: usize, toggled: &BTreeSet<String>) -> Option<bool> {
    let (node, entry) = (&report.tree.nodes[index], &report.entries[index]);
    let matters = entry.status == Status::Read || entry.worst == Level::Error;
    (node.end > index + 1)
        .then(|| (matters && report.entries.len() <= SMALL_TREE) != toggled.contains(&node.entry.path))
}

pub fn as_tree(report: &Report, sort: Sort, toggled: &BTreeSet<String>) -> Vec<usize> {
    let nodes = &report.tree.nodes;
    let backwards = |inside: std::ops::Range<usize>| {
        let siblings = std::iter::successors(Some(inside.start), |&node| nodes.get(node).map(|node| node.end));
        let mut siblings: Vec<usize> = siblings.take_while(|node| inside.contains(node)).collect();
        sort.arrange(report, &mut siblings);
        siblings.into_iter().rev()
    };
    let (mut shown, mut waiting) = (Vec::new(), backwards(0..nodes.len()).collect::<Vec<_>>());
    while let Some(node) = waiting.pop() {
        shown.push(node);
        if is_open(report, node, toggled) == Some(true) {
            waiting.extend(backwards(node + 1..nodes[node].end));
        }
    }
    shown
}

/// The entries that a glob matches, as Hadoop would; for other text, the files with it in a name or a marker.
pub fn filtered(report: &Report, sort: Sort, filter: &str) -> Result<Vec<usize>, String> {
    let nodes = 0..report.entries.len();
    let mut shown: Vec<usize> = if crate::spark::is_pattern(filter) {
        let flat = glob::expand_slashes(filter).ok_or("The pattern has too many alternatives")?;
        let parts = |pattern: &String| pattern.trim_matches('/').split('/').map(Glob::new).collect();
        let patterns: Vec<Vec<Glob>> = flat.iter().map(parts).collect::<Result<_, _>>()?;
        let matches = |path: &str, globs: &[Glob]| {
            path.split('/').count() == globs.len() && path.split('/').zip(globs).all(|(name, glob)| glob.matches(name))
        };
        nodes.filter(|&node| patterns.iter().any(|globs| matches(report.name_of_node(node), globs))).collect()
    } else {
        let sought = regex::RegexBuilder::new(&regex::escape(filter))
            .case_insensitive(true)
            .build()
            .map_err(|_| "This is too long")?;
        let matches = |&node: &usize| {
            let entry = &report.entries[node];
            let mut texts =
                entry.tags.iter().map(|tag| tag.label.as_str()).chain([report.name_of_node(node), entry.status.name()]);
            !report.tree.nodes[node].entry.is_folder() && texts.any(|text| sought.is_match(text))
        };
        nodes.filter(matches).collect()
    };
    sort.arrange(report, &mut shown);
    Ok(shown)
}
