//! Questions about a folder that several rules ask.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::Finding;
use crate::compare::Cause;
use crate::dataset::{Dataset, FilePlan, Item, Landing, Role};
use crate::meant::FieldTree;
use crate::model::{DataType, Fault, ItemId, NodeId, Override, Problem, SparkError, name_key, words};
use crate::scan::{MeantFacts, OddCell};
use crate::spark::{Fate, Formula};

const HEADERS_DESCRIBED: usize = 3;

pub fn is_read(data: &Dataset, item: &Item) -> bool {
    data.spark.prediction.fates.get(&item.input.entry.revision) == Some(&Fate::Read)
}

/// Whether Spark reads it, and it is a whole file: no sheet, and no member of an archive.
pub fn is_read_as_file(data: &Dataset, item: &Item) -> bool {
    is_read(data, item) && item.input.member.is_none()
}

/// The files that both readings take in.
pub fn read_files(data: &Dataset) -> impl Iterator<Item = &FilePlan> {
    data.meant.files.iter().filter(|file| is_read_as_file(data, &data.items[file.item]))
}

pub fn nodes_where(data: &Dataset, test: impl Fn(&FilePlan) -> bool) -> Vec<NodeId> {
    read_files(data).filter(|file| test(file)).map(|file| data.items[file.item].node).collect()
}

/// The files of which `describe` has something to say, each with that sentence. It is given the file's name.
pub fn cases_where(data: &Dataset, describe: impl Fn(&str, &FilePlan) -> Option<String>) -> Vec<(NodeId, String)> {
    let case = |file: &FilePlan| {
        let item = &data.items[file.item];
        // Only the name of a member needs a string of its own, and there may be a million files.
        let sentence = match item.input.member {
            Some(_) => describe(&data.name_of(file.item), file),
            None => describe(data.tree.short(&item.input.entry.path), file),
        };
        Some((item.node, sentence?))
    };
    read_files(data).filter_map(case).collect()
}

/// A cell that decides how its column is read.
pub struct OddPlace<'a> {
    pub node: NodeId,
    pub column: &'a str,
    pub cell: &'a str,
    /// `a.csv:7`
    pub place: String,
}

/// The first of the `cells` in each of the first columns that are `wanted`.
pub fn first_odd_cells<'a>(
    data: &'a Dataset,
    cells: fn(&MeantFacts) -> &[OddCell],
    wanted: impl Fn(usize) -> bool,
) -> Vec<OddPlace<'a>> {
    const MOST_COLUMNS: usize = 4;
    let alignment = &data.meant.alignment;
    let mut firsts = BTreeMap::new();
    for (file, placement) in data.meant.files.iter().zip(&alignment.placements) {
        for cell in file.facts.iter().flat_map(|facts| cells(facts)) {
            let column = placement.columns.get(cell.position).copied().flatten();
            if let Some(column) = column.filter(|&column| wanted(column)) {
                firsts.entry(column).or_insert((file.item, cell));
            }
        }
    }
    let placed = |(column, (item, cell)): (usize, (ItemId, &'a OddCell))| OddPlace {
        node: data.items[item].node,
        column: &alignment.columns[column].name,
        cell: &cell.text,
        place: format!("{}:{}", data.name_of(item), cell.line),
    };
    firsts.into_iter().take(MOST_COLUMNS).map(placed).collect()
}

/// The flag that overrules a guess about this file and no other.
pub fn override_flag(data: &Dataset, item: ItemId, setting: &str) -> String {
    let glob = Override::glob_for(&data.items[item].input.path());
    format!("--override {}", words::shell_word(&format!("{glob}:{setting}")))
}

/// The names inside all files of a format that has them, to any depth.
pub fn all_fields(data: &Dataset) -> FieldTree {
    let mut fields: BTreeMap<String, FieldTree> = BTreeMap::new();
    for facts in read_files(data).filter_map(|file| file.facts.as_ref()) {
        let stored: Vec<FieldTree> =
            facts.kinds.iter().flat_map(|kinds| kinds.iter().map(FieldTree::of_type)).collect();
        for (name, tree) in facts.keys.iter().flat_map(|keys| &keys.names).zip(facts.fields.iter().chain(&stored)) {
            fields.entry(name.clone()).or_default().absorb(tree);
        }
    }
    FieldTree::of_fields(fields)
}

/// For a call that reads no table: the files with content that Spark passes over for this cause.
pub fn unread_nodes(data: &Dataset, cause: Cause) -> impl Iterator<Item = NodeId> {
    let holds_data =
        |item: &&Item| !data.has_meant_table() && matches!(item.role, Role::Table(_) | Role::Note | Role::Archive);
    data.items.iter().filter(holds_data).map(|item| item.node).filter(move |&node| data.why_unread(node) == Some(cause))
}

/// Spark's error, if its cause passes `test`.
pub fn error_where(data: &Dataset, test: impl Fn(&Problem) -> bool) -> Option<&SparkError> {
    data.spark.error().filter(|error| test(error.problem.cause()))
}

pub fn node_of_error(data: &Dataset, error: &SparkError) -> Option<NodeId> {
    data.tree.nodes.position(|node| Some(&node.entry.path) == error.file.as_ref())
}

/// The one value that all have.
pub fn sole<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}

impl Dataset {
    /// What kept a file or folder from being read as meant, by node.
    pub fn faults_as_meant(&self) -> impl Iterator<Item = (NodeId, &Fault)> {
        let unreadable = self
            .items
            .iter()
            .filter_map(|item| if let Role::Unreadable(fault) = &item.role { Some((item.node, fault)) } else { None });
        let cut_short = self
            .table()
            .files
            .iter()
            .filter_map(|file| Some((self.items[file.item].node, file.facts.as_ref()?.fault.as_ref()?)));
        let unlisted = self
            .tree
            .nodes
            .iter_enumerated()
            .filter(|(_, node)| node.is_wanted)
            .filter_map(|(index, node)| Some((index, node.fault.as_ref()?)));
        unreadable.chain(cut_short).chain(unlisted)
    }

    /// A sentence for each breach of the recipe that a rule reports.
    pub(super) fn breaches_of(&self, rule: &super::Rule) -> Vec<(Option<NodeId>, String)> {
        let breaches = self.fit.breaches.iter().filter(|breach| breach.change.rule().name == rule.name);
        breaches.map(|breach| (Some(self.items[breach.item].node), breach.describe(self))).collect()
    }

    /// Why nothing can be learnt from the earlier folder.
    pub fn why_no_earlier_table(&self) -> Option<String> {
        let earlier = self.fit.earlier.as_ref()?;
        let fault = || {
            earlier
                .faults_as_meant()
                .next()
                .map(|(node, fault)| say!(labelled, label = earlier.tree.nodes[node].entry.path, text = fault))
        };
        let is_empty = || {
            earlier
                .table()
                .rows()
                .filter(|rows| *rows == 0)
                .map(|_| say!(earlier_files_are_empty, paths = words::list(&earlier.call.paths)))
        };
        let why = earlier.tree.problems.first().map(ToString::to_string).or_else(fault).or_else(is_empty)?;
        Some(say!(earlier_files_unusable, why))
    }

    /// For each column as meant, its type in Spark: by its name, or for CSV by where it lands.
    pub(super) fn kinds_in_spark(&self) -> Vec<Option<&DataType>> {
        let columns = &self.spark.prediction.columns;
        let by_name: HashMap<String, &DataType> =
            columns.iter().map(|column| (name_key(&column.name), &column.kind)).collect();
        let mut kinds: Vec<_> =
            self.meant.alignment.columns.iter().map(|column| by_name.get(&name_key(&column.name)).copied()).collect();
        for (target, column) in self.headers.targets.iter().zip(columns) {
            target.inspect(|&target| _ = kinds[target].get_or_insert(&column.kind));
        }
        kinds
    }

    /// A sentence for each header among the files of a finding, the most harmful first.
    pub(super) fn describe_headers(&self, finding: &Finding) -> Option<String> {
        let shown = finding.examples.iter().map(|(item, _)| *item);
        let items = shown.chain(finding.nodes.iter().filter_map(|&node| self.item_of(node)));
        let mut groups: Vec<_> = items.filter_map(|item| Some((self.headers.group_of(item)?, item))).collect();
        let mut seen = HashSet::new();
        groups.retain(|(group, _)| seen.insert(*group));

        let in_spark: HashSet<usize> = self.headers.targets.iter().flatten().copied().collect();
        let harm = |(column, landing): (usize, &Landing)| match landing {
            Landing::Moved(..) if in_spark.contains(&column) => 3,
            Landing::Dropped(_) | Landing::Retyped(..) => 2,
            // Spark has no column of this name, so it may only be renamed.
            Landing::Moved(..) => 1,
            _ => 0,
        };
        groups.sort_by_cached_key(|(group, _)| Reverse(self.headers.groups[*group].landings.present().map(harm).max()));

        let mut sentences = groups.into_iter().filter_map(|(_, item)| self.describe_landings(item));
        let mut first: Vec<String> = sentences.by_ref().take(HEADERS_DESCRIBED).collect();
        first.extend(sentences.next().map(|_| say!(landings_in_more_files).to_owned()));
        (!first.is_empty()).then(|| words::run_on(first))
    }

    /// `In feb.csv, qty is read as amount`
    fn describe_landings(&self, item: ItemId) -> Option<String> {
        let group = &self.headers.groups[self.headers.group_of(item)?];
        let moves =
            self.headers.columns.iter().zip(group.landings.iter()).filter_map(|(column, landing)| match landing {
                Landing::Moved(_, name) => Some(say!(landing_moved, column = column.name, name)),
                Landing::Dropped(_) => Some(say!(landing_dropped, column = column.name)),
                Landing::Retyped(_, kind) => {
                    Some(say!(landing_retyped, column = column.name, kind, usual = column.kind))
                }
                Landing::Missing => Some(say!(landing_missing, column = column.name)),
                _ => None,
            });
        let moves: Vec<String> = moves.collect();
        (!moves.is_empty())
            .then(|| say!(landings_in_file, file = self.name_of(item), moves = words::some_clauses(moves.iter(), 4)))
    }

    /// The split size, where being larger matters. An RDD cuts even a few bytes in two.
    pub(super) fn telling_split_bytes(&self) -> Option<u64> {
        match self.spark.prediction.plan.formula {
            Formula::Frame { .. } => Some(self.spark.prediction.plan.split_bytes),
            Formula::Hadoop { block, .. } => Some(block),
            Formula::None | Formula::WholeFiles { .. } => None,
        }
    }
}
