//! The steps from the table as meant to the table that the user wants. The names of the fields are the keys of
//! `dryread.toml`, so they are stored and promised.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::column_name::is_same_name;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Recipe {
    #[serde(skip_serializing_if = "is_default")]
    pub table: TableSteps,
    #[serde(skip_serializing_if = "is_default")]
    pub rows: RowSteps,
    #[serde(skip_serializing_if = "is_default")]
    pub steps: Vec<StatedStep>,
    #[serde(skip_serializing_if = "is_default")]
    pub columns: Vec<ColumnSteps>,
    #[serde(skip_serializing_if = "is_default")]
    pub filters: Vec<super::RowFilter>,
    #[serde(skip_serializing_if = "is_default")]
    pub expect: super::Expect,
    /// A rule that is off is accepted: its finding is still listed, and fails no check.
    #[serde(skip_serializing_if = "is_default")]
    pub rules: BTreeMap<String, Switch>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct TableSteps {
    /// The names of those of a folder's tables that are read, as one.
    #[serde(skip_serializing_if = "is_default")]
    pub pick: Vec<String>,
    /// The name of a column that holds each row's file.
    #[serde(skip_serializing_if = "is_default")]
    pub source_column: Option<String>,
    /// The steps that need no more than their names, such as `unwrap-lines`.
    #[serde(flatten)]
    pub switches: BTreeMap<String, bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct RowSteps {
    #[serde(skip_serializing_if = "is_default")]
    pub drop: BTreeSet<AsideKind>,
    /// Regular expressions, sought in a row's first filled cell.
    #[serde(skip_serializing_if = "is_default")]
    pub drop_matching: Vec<String>,
}

/// A step that reshapes the rows. What each list means to it depends on its kind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StatedStep {
    pub kind: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub columns: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub values: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub patterns: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub into: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct ColumnSteps {
    pub name: String,
    /// The other names that it has in the files.
    #[serde(default, skip_serializing_if = "is_default")]
    pub also: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub leave_out: bool,
    /// As in Spark's DDL.
    #[serde(default, rename = "type", skip_serializing_if = "is_default")]
    pub kind: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub required: bool,
    /// The names of the steps that rewrite its cells.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tidy: BTreeSet<String>,
    /// As in Spark: `dd.MM.yyyy`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub date_pattern: Option<String>,
    /// An example, such as `1.234,56`: its last mark starts the fraction.
    #[serde(default, skip_serializing_if = "is_default")]
    pub number_pattern: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub null_words: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Switch {
    On,
    Off,
}

/// A kind of row that is no data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum AsideKind {
    /// Its numbers are the sums of other rows.
    #[serde(rename = "totals")]
    Total,
    /// It is called a total, and its numbers are only about those sums.
    #[serde(rename = "likely-totals")]
    LikelyTotal,
    #[serde(rename = "footers")]
    Footer,
    #[serde(rename = "dashes")]
    Rule,
    /// Labels or units under the header.
    #[serde(rename = "labels")]
    Labels,
    /// The user has said that it is no data.
    #[serde(rename = "marked")]
    Marked,
}

/// One thing that a recipe can say, which can be switched on and off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RecipeStep {
    /// One that needs no more than its name.
    Table(&'static str),
    /// It goes in front of any step of the `later` kinds.
    Stated {
        step: StatedStep,
        later: Vec<&'static str>,
    },
    LeaveOut {
        column: String,
    },
    Drop(AsideKind),
    Merge {
        column: String,
        other: String,
    },
    Tidy {
        column: String,
        way: &'static str,
    },
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl AsideKind {
    pub const ALL: [Self; 6] = [Self::Total, Self::LikelyTotal, Self::Footer, Self::Rule, Self::Labels, Self::Marked];

    pub fn name(self) -> &'static str {
        match self {
            Self::Total => say!(aside_kind_total),
            Self::LikelyTotal => say!(aside_kind_likely_total),
            Self::Footer => say!(aside_kind_footer),
            Self::Rule => say!(aside_kind_rule),
            Self::Labels => say!(aside_kind_labels),
            Self::Marked => say!(aside_kind_marked),
        }
    }

    /// As in a recipe.
    pub fn key(self) -> &'static str {
        match self {
            Self::Total => "totals",
            Self::LikelyTotal => "likely-totals",
            Self::Footer => "footers",
            Self::Rule => "dashes",
            Self::Labels => "labels",
            Self::Marked => "marked",
        }
    }
}

impl StatedStep {
    pub fn of(kind: &str, columns: Vec<String>) -> Self {
        Self { kind: kind.into(), columns, ..Self::default() }
    }

    /// The user may change the names that a proposed step gives, and it is still that step.
    fn is_edit_of(&self, proposed: &Self) -> bool {
        self.kind == proposed.kind && self.columns.first() == proposed.columns.first()
    }
}

impl ColumnSteps {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.also)
    }
}

impl Recipe {
    /// Whether it changes the table, and not only the findings.
    pub fn has_steps(&self) -> bool {
        let has_table_steps = self.table.source_column.is_some() || self.table.switches.values().any(|is_on| *is_on);
        let has_row_steps = !is_default(&self.rows) || !self.steps.is_empty() || !self.filters.is_empty();
        has_table_steps || has_row_steps || !self.columns.is_empty()
    }

    pub fn takes(&self, name: &str) -> bool {
        self.table.switches.get(name) == Some(&true)
    }

    /// The steps for a column, by any of its names.
    pub fn column(&self, name: &str) -> Option<&ColumnSteps> {
        self.columns.iter().find(|steps| steps.names().any(|own| is_same_name(own, name)))
    }

    /// Changes a column's steps, which are added if there are none and removed if none are left.
    pub fn edit_column(&mut self, name: &str, edit: impl FnOnce(&mut ColumnSteps)) {
        let known = self.columns.iter().position(|steps| steps.names().any(|own| is_same_name(own, name)));
        let at = known.unwrap_or_else(|| {
            self.columns.push(ColumnSteps { name: name.into(), ..ColumnSteps::default() });
            self.columns.len() - 1
        });
        edit(&mut self.columns[at]);
        if is_default(&ColumnSteps { name: String::new(), ..self.columns[at].clone() }) {
            self.columns.remove(at);
        }
    }

    pub fn has(&self, step: &RecipeStep) -> bool {
        match step {
            RecipeStep::Table(name) => self.takes(name),
            RecipeStep::Stated { step, .. } => self.steps.iter().any(|own| own.is_edit_of(step)),
            RecipeStep::LeaveOut { column } => self.column(column).is_some_and(|steps| steps.leave_out),
            RecipeStep::Drop(kind) => self.rows.drop.contains(kind),
            RecipeStep::Merge { column, other } => {
                self.column(column).is_some_and(|steps| steps.names().any(|name| is_same_name(name, other)))
            }
            RecipeStep::Tidy { column, way } => self.column(column).is_some_and(|steps| steps.tidy.contains(*way)),
        }
    }

    pub fn set(&mut self, step: &RecipeStep, is_on: bool) {
        match step {
            _ if self.has(step) == is_on => {}
            RecipeStep::Table(name) if is_on => _ = self.table.switches.insert((*name).into(), true),
            RecipeStep::Table(name) => _ = self.table.switches.remove(*name),
            RecipeStep::Stated { step, later } if is_on => {
                let at = self.steps.iter().position(|own| later.contains(&own.kind.as_str()));
                self.steps.insert(at.unwrap_or(self.steps.len()), step.clone());
            }
            RecipeStep::Stated { step, .. } => self.steps.retain(|own| !own.is_edit_of(step)),
            RecipeStep::LeaveOut { column } => self.edit_column(column, |steps| steps.leave_out = is_on),
            RecipeStep::Drop(kind) if is_on => _ = self.rows.drop.insert(*kind),
            RecipeStep::Drop(kind) => _ = self.rows.drop.remove(kind),
            RecipeStep::Merge { column, other } if is_on => {
                let own = self
                    .column(other)
                    .cloned()
                    .unwrap_or(ColumnSteps { name: other.clone(), ..ColumnSteps::default() });
                self.columns.retain(|steps| *steps != own);
                self.edit_column(column, |steps| {
                    steps.also.extend(own.names().cloned());
                    steps.tidy.extend(own.tidy);
                });
            }
            RecipeStep::Merge { column, other } => {
                self.edit_column(column, |steps| steps.also.retain(|name| !is_same_name(name, other)))
            }
            RecipeStep::Tidy { column, way } if is_on => {
                self.edit_column(column, |steps| _ = steps.tidy.insert((*way).into()))
            }
            RecipeStep::Tidy { column, way } => self.edit_column(column, |steps| _ = steps.tidy.remove(*way)),
        }
    }

    pub fn accepts(&self, rule: &str) -> bool {
        self.rules.get(rule) == Some(&Switch::Off)
    }
}
