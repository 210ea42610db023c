//! The facts of all files, combined. Whatever is not known yet is asked of the memo and left open, so the same
//! code gives the first rough picture and the final one.

mod as_read;
mod assume;
mod changes;
mod commits;
mod copies;
mod decisions;
mod delta_log;
mod destination;
mod drops;
mod encodings;
mod file_plan;
mod headers;
mod inventory;
mod item;
mod membership;
mod names;
mod plan;
mod questions;
mod shaping;
mod spark_table;
pub mod steps;
mod table_format;
mod tables;
mod tree;
mod unread;
mod versions;
mod xml;

pub use assume::assume_api;
pub use changes::HeadStart;
pub use commits::Staleness;
pub use delta_log::DeltaLog;
pub use destination::{Destination, is_refused_name};
pub use drops::{Breach, Change, FIRST_FILES, FileFigures, Fit, Overlap};
pub use encodings::{EncodingGroup, Encodings, FileEncoding};
pub use file_plan::FilePlan;
pub use headers::{HeaderGroup, Headers, Landing};
pub use inventory::{Depth, take_inventory};
pub use item::{Item, Items, Role};
pub use names::letters;
pub use plan::TablePlan;
pub use questions::{Answer, Question, Topic};
pub use shaping::declared_type;
pub use spark_table::SparkTable;
pub use steps::{Form, Suggestion, Takes, check_step, form_of, forms, switches};
pub use table_format::TableFormat;
pub use tables::{FoundTable, SEVERAL_TABLES};
pub use tree::{Node, Tree};
use typed_index_collections::TiVec;
pub use unread::{Unread, WhyUnread};
pub use versions::{Divergence, OtherVersion, other_versions};
pub use xml::XmlFile;

use self::steps::Offers;
use crate::meant::Layout;
use crate::model::{Fault, FileId, ItemId, NodeId, ReadCall, Recipe, RecipeStep, RemoteProblem, name_key};
use crate::source::{Entry, Input};
use crate::spark::options;
use crate::work::Memo;

#[derive(Default)]
pub struct Dataset {
    /// The request's call with all that was assumed.
    pub call: ReadCall,
    pub tree: Tree,
    /// In the order of their nodes, and then the near misses of a pattern.
    pub items: Items,
    item_of_node: TiVec<NodeId, Option<ItemId>>,
    pub spark: SparkTable,
    pub meant: TablePlan,
    /// The largest first.
    pub tables: Vec<FoundTable>,
    /// The table that is picked, if it is only a part of some file.
    picked: Option<TablePlan>,
    /// Whether there are several, and nobody has said which is meant.
    pub needs_pick: bool,
    /// A name that the recipe picks, and that no table has.
    pub unknown_table: Option<String>,
    pub questions: Vec<Question>,
    pub suggestions: Vec<Suggestion>,
    pub offers: Vec<Suggestion>,
    /// The request's, with the suggestions that it takes.
    pub recipe: Recipe,
    /// The table under the recipe, if that has steps. Spark's reading is compared with `meant`.
    shaped: Option<TablePlan>,
    pub unread: Vec<Unread>,
    pub fit: Fit,
    pub destination: Option<Destination>,
    pub headers: Headers,
    pub encodings: Encodings,
    pub other_versions: std::sync::Arc<Vec<OtherVersion>>,
    /// Why the storage did not give all that was asked of it. The next report asks again.
    pub outage: Option<Fault>,
}

impl Dataset {
    pub fn new(call: ReadCall, tree: Tree, items: Items) -> Self {
        let mut item_of_node = TiVec::from(vec![None; tree.nodes.len()]);
        items.iter_enumerated().rev().for_each(|(index, item)| item_of_node[item.node] = Some(index));
        Self { call, tree, items, item_of_node, ..Self::default() }
    }

    /// The table that the user gets: as meant, and shaped by the recipe.
    pub fn table(&self) -> &TablePlan {
        self.shaped.as_ref().unwrap_or(self.unshaped())
    }

    /// Works out the table under the recipe, once the table as meant is whole. With `takes`, it works out the
    /// suggestions too, and adds those that it names to the recipe.
    pub fn shape(&mut self, recipe: &Recipe, takes: Option<&Takes>, memo: &mut Memo) {
        self.recipe = recipe.clone();
        if !self.unshaped().is_complete || (takes.is_none() && !recipe.has_steps()) {
            return;
        }
        if let Some(takes) = takes {
            self.find_overlaps(memo);
            if !self.propose(takes, Offers::Now, memo) {
                return;
            }
        }
        let recut = self.unshaped().recut(self, |name| self.recipe.takes(name), memo);
        let start = recut.as_ref().unwrap_or(self.unshaped());
        let is_settled = start.is_complete && (takes.is_none_or(Takes::is_empty) || !memo.wants_more());
        self.shaped = (self.recipe.has_steps() && is_settled).then(|| shaping::shape(self, start, &self.recipe, memo));
    }

    /// What [`Self::shape`] does for a `recipe` with no steps if nothing is taken, less most of the offers.
    pub fn suggest(&mut self, recipe: &Recipe, memo: &mut Memo) {
        self.recipe = recipe.clone();
        if self.unshaped().is_complete {
            self.find_overlaps(memo);
            self.propose(&Takes::default(), Offers::Later, memo);
        }
    }

    /// Adds those that [`Self::suggest`] has left out.
    pub fn add_offers(&mut self, memo: &mut Memo) {
        if self.unshaped().is_complete {
            self.propose(&Takes::default(), Offers::Now, memo);
        }
    }

    /// False while the files are still being cut in the best way.
    fn propose(&mut self, takes: &Takes, offers: Offers, memo: &mut Memo) -> bool {
        let recut = self.unshaped().recut(self, |_| true, memo);
        if recut.as_ref().is_some_and(|table| !table.is_complete) {
            return false;
        }
        let all = steps::propose(self, recut.as_ref().unwrap_or(self.unshaped()), takes, offers, memo);
        all.iter().filter(|own| takes.has(own)).flat_map(|own| &own.steps).for_each(|step| self.recipe.set(step, true));
        (self.offers, self.suggestions) = all.into_iter().partition(|own| own.is_offer);
        true
    }

    /// The suggestions, and then the offers.
    pub fn proposals(&self) -> impl Iterator<Item = &Suggestion> {
        self.suggestions.iter().chain(&self.offers)
    }

    /// The suggestion to take the rows out of a JSON object.
    pub fn wrappers(&self) -> Option<&Suggestion> {
        self.suggestions.iter().find(|own| own.kind == steps::unwrap::STEP.name)
    }

    /// Each step that keeps equal rows once: whether it spares those of one file, and the columns that it compares.
    pub fn repeats(&self) -> Vec<(bool, Vec<String>)> {
        let taken = steps::ALL.iter().filter(|step| self.recipe.takes(step.name)).filter_map(|step| step.repeats);
        let names =
            |own: Vec<usize>| own.into_iter().map(|at| self.table().alignment.columns[at].name.clone()).collect();
        taken.map(|own| (own.spares_own, names(own.columns(&self.recipe, self.table())))).collect()
    }

    /// The suggestion to leave out files that sum up the others.
    pub fn summaries(&self) -> Option<&Suggestion> {
        self.suggestions.iter().find(|own| own.steps == [RecipeStep::Table(steps::summaries::STEP.name)])
    }

    /// Those that the recipe has not taken.
    pub fn open_suggestions(&self) -> impl Iterator<Item = &Suggestion> {
        self.suggestions.iter().filter(|suggestion| !suggestion.is_in(&self.recipe))
    }

    /// Whether a suggestion makes numbers or dates of a column that is text as meant.
    pub fn hides_values(&self, name: &str) -> bool {
        self.suggestions.iter().flat_map(|suggestion| &suggestion.typed_columns).any(|own| own == name)
    }

    pub fn has_column_as_meant(&self, name: &str) -> bool {
        self.meant.alignment.columns.iter().any(|column| name_key(&column.name) == name_key(name))
    }

    pub fn option(&self, name: &str) -> Option<&str> {
        options::value(&self.call, name)
    }

    pub fn is_on(&self, option: &str) -> bool {
        options::is_true(&self.call, option) == Some(true)
    }

    /// Calls that read lines or bytes ask for no table, so there is none to compare theirs with.
    pub fn has_meant_table(&self) -> bool {
        self.call.api.reads_table()
    }

    /// Whether a remote file was left out to stay within the limit, here or among the earlier drops.
    pub fn is_cut_short(&self) -> bool {
        let is_left_out = |item: &Item| matches!(&item.role, Role::Unreadable(fault) if matches!(fault.problem.remote(), Some(RemoteProblem::OverLimit { .. })));
        self.items.iter().any(is_left_out) || self.fit.earlier.as_ref().is_some_and(|earlier| earlier.is_cut_short())
    }

    pub fn item_of(&self, node: NodeId) -> Option<ItemId> {
        self.item_of_node.get(node).copied().flatten()
    }

    /// The item of a file that Spark opens; for an archive, that of the archive itself.
    pub fn item_at(&self, input: &Input) -> Option<&Item> {
        Some(&self.items[self.item_of(self.tree.node_of(&input.entry)?)?])
    }

    /// An entry's index among the files of the table as meant; for an archive, that of its first member.
    pub fn meant_index_of(&self, entry: &Entry) -> Option<FileId> {
        let node = self.tree.node_of(entry)?;
        self.meant.file_from(self.item_of(node)?).filter(|&file| self.items[self.meant.files[file].item].node == node)
    }

    pub fn meant_file_of(&self, entry: &Entry) -> Option<&FilePlan> {
        self.meant_index_of(entry).map(|index| &self.meant.files[index])
    }

    /// Whether the call's separator cuts a file's lines where its cells end.
    pub fn is_cut_right(&self, layout: &Layout) -> bool {
        let separator = options::separator(&self.call).unwrap_or(",".into());
        let is_separator = [layout.dialect.bare_delimiter(), &layout.dialect.delimiter].contains(&&*separator);
        layout.width < 2 || (is_separator && !layout.dialect.is_aligned)
    }

    /// An item's path, as short as it can be.
    pub fn name_of(&self, item: ItemId) -> String {
        self.tree.short(&self.items[item].input.path()).into()
    }

    /// One file by its name, several by their number.
    pub fn name_of_items(&self, items: &[ItemId]) -> String {
        if let [only] = items { self.name_of(*only) } else { self.count_of_items(items.iter().copied()) }
    }

    /// `2 files and 12 sheets`
    pub fn count_of_items(&self, items: impl Iterator<Item = ItemId>) -> String {
        let (sheets, files): (Vec<ItemId>, Vec<ItemId>) = items.partition(|&item| self.items[item].input.is_sheet());
        match (files.len(), sheets.len()) {
            (count, 0) => say!(count_files, count),
            (0, sheets) => say!(dataset_sheets, sheets),
            (files, sheets) => say!(dataset_files_and_sheets, files, sheets),
        }
    }

    /// Whether all rows stand in sheets, of which Spark reads none.
    pub fn has_only_sheets(&self) -> bool {
        let files = &self.meant.files;
        !files.is_empty() && files.iter().all(|file| self.items[file.item].input.is_sheet())
    }

    pub fn name_of_node(&self, node: NodeId) -> &str {
        self.tree.short(&self.tree.nodes[node].entry.path)
    }
}
