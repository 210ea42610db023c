//! The facts of all files, combined. Whatever is not known yet is asked of the memo and left open, so the same
//! code gives the first rough picture and the final one.

mod assume;
mod differences;
mod encodings;
mod headers;
mod inventory;
mod judges;
mod meant_table;
mod spark_table;
mod tree;

pub use assume::assume_api;
pub use differences::{Differences, Harm};
pub use encodings::{EncodingGroup, Encodings, FileEncoding};
pub use headers::{HeaderGroup, Headers, Landing};
pub use inventory::{Item, Role, take_inventory};
pub use meant_table::{MeantFile, MeantTable};
pub use spark_table::SparkTable;
pub use tree::Tree;

use crate::meant::Layout;
use crate::model::{Api, ReadCall};
use crate::source::{Entry, Input};
use crate::spark::options;

#[derive(Default)]
pub struct Dataset {
    /// The request's call with all that was assumed.
    pub call: ReadCall,
    pub tree: Tree,
    /// In the order of their nodes.
    pub items: Vec<Item>,
    item_of_node: Vec<Option<u32>>,
    pub spark: SparkTable,
    pub meant: MeantTable,
    pub headers: Headers,
    pub encodings: Encodings,
    pub differences: Differences,
}

impl Dataset {
    pub fn new(call: ReadCall, tree: Tree, items: Vec<Item>) -> Self {
        let mut item_of_node = vec![None; tree.nodes.len()];
        items.iter().enumerate().rev().for_each(|(index, item)| item_of_node[item.node] = Some(index as u32));
        Self { call, tree, items, item_of_node, ..Self::default() }
    }

    pub fn option(&self, name: &str) -> Option<&str> {
        options::value(&self.call, name)
    }

    pub fn is_on(&self, option: &str) -> bool {
        self.option(option).is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    /// Calls that read lines or bytes ask for no table, so there is none to compare theirs with.
    pub fn has_meant_table(&self) -> bool {
        matches!(self.call.api, Api::Csv | Api::Json | Api::Parquet | Api::Orc)
    }

    pub fn item_of(&self, node: usize) -> Option<usize> {
        self.item_of_node.get(node).copied().flatten().map(|item| item as usize)
    }

    /// The item of a file that Spark opens; for an archive, that of the archive itself.
    pub fn item_at(&self, input: &Input) -> Option<&Item> {
        Some(&self.items[self.item_of(self.tree.node_of(&input.entry)?)?])
    }

    /// An entry's index among the files of the table as meant; for an archive, that of its first member.
    pub fn meant_index_of(&self, entry: &Entry) -> Option<usize> {
        let (node, files) = (self.tree.node_of(entry)?, &self.meant.files);
        Some(files.partition_point(|file| self.items[file.item].node < node))
            .filter(|&index| files.get(index).is_some_and(|file| self.items[file.item].node == node))
    }

    pub fn meant_file_of(&self, entry: &Entry) -> Option<&MeantFile> {
        self.meant_index_of(entry).map(|index| &self.meant.files[index])
    }

    /// Whether the call's separator cuts a file's lines where its cells end.
    pub fn is_cut_right(&self, layout: &Layout) -> bool {
        let separator = self.option("sep").unwrap_or(",").replace("\\t", "\t");
        layout.width < 2 || [layout.dialect.bare_delimiter(), &layout.dialect.delimiter].contains(&separator.as_str())
    }

    /// An item's path, as short as it can be.
    pub fn name_of(&self, item: usize) -> String {
        self.tree.short(&self.items[item].input.path()).into()
    }

    pub fn name_of_node(&self, node: usize) -> &str {
        self.tree.short(&self.tree.nodes[node].entry.path)
    }
}
