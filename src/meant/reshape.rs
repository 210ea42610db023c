//! A step that makes other rows of a file's rows, ready to run. The steps themselves stand in `dataset/steps`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::catalogue::Said;
use crate::model::Cells;
use crate::work::QueryKey;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LineRow {
    /// That of the row in the file from which it comes.
    pub line: u64,
    pub cells: Cells,
}

impl LineRow {
    /// A row from the same line.
    pub fn with<'a>(&self, cells: impl IntoIterator<Item = Option<&'a str>>) -> Self {
        let mut row = Self { line: self.line, cells: Cells::default() };
        cells.into_iter().for_each(|cell| row.cells.push(cell));
        row
    }

    /// Without the space around it; `None` if that leaves nothing.
    pub fn filled(&self, at: usize) -> Option<&str> {
        self.cells.get(at).map(crate::text::trimmed).filter(|cell| !cell.is_empty())
    }
}

#[derive(Default)]
pub struct Output {
    pub rows: Vec<LineRow>,
    /// A value that the step cannot take. It stops every fix, so nothing is lost in silence.
    pub misfit: Option<String>,
}

/// It gets each row, and then `None`.
pub type Run = Box<dyn FnMut(Option<LineRow>, &mut Output)>;

#[derive(Clone)]
pub struct Reshape {
    pub name: &'static str,
    /// Equal for steps that do the same.
    pub key: QueryKey,
    /// Whether it has to read a file from its first row on.
    pub needs_rows_above: bool,
    pub start: Arc<dyn Fn() -> Run + Send + Sync>,
}

impl PartialEq for Reshape {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Reshape {}

impl Hash for Reshape {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl std::fmt::Debug for Reshape {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.name)
    }
}

/// One position in the rows of a file, before or after such steps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Slot {
    pub name: String,
    /// Its position in the file, if it has the same cells as there.
    pub origin: Option<usize>,
    /// What its JSON looks like inside.
    pub tree: super::FieldTree,
    /// In a format that stores types.
    pub kind: Option<crate::model::DataType>,
}

/// What the steps that reshape rows come to for one file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reshaped {
    pub steps: Vec<Reshape>,
    /// The names before them.
    pub written: Vec<String>,
    pub slots: Vec<Slot>,
    /// The same steps as calls of Python functions, each with the position of its step in the recipe.
    pub in_spark: Vec<(usize, String)>,
    /// The keys that lead to a list, if the first steps make rows of its items: one step for each key.
    pub list: Vec<String>,
    /// Why they cannot be applied to this file.
    pub misfit: Option<Said>,
}
