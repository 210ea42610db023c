//! What a report is asked for.

use std::collections::BTreeSet;

use crate::dataset::{self, Dataset, Takes};
use crate::model::{Access, Api, DatabricksReader, Override, ReadCall, Recipe, secrets};
use crate::scan::fastpath::Abridging;
use crate::source::paths;
use crate::spark;

/// How much of a report is worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Extent {
    /// Spark's files, columns and partitions.
    Plan,
    /// Those, and what the head of each file shows.
    Heads,
    /// Those, and Spark's rows.
    Spark,
    /// The table as meant alone.
    Meant,
    /// The findings, with the options that their rules propose still untried.
    Trial,
    /// All but what the file list says of each entry.
    Findings,
    #[default]
    All,
}

impl Extent {
    pub(super) fn has_findings(self) -> bool {
        matches!(self, Self::Trial | Self::Findings | Self::All)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request {
    pub call: ReadCall,
    /// Whether the format comes from the files rather than from `call`.
    pub assumes_api: bool,
    /// Whether CSV files that have headers get `header=true`.
    pub assumes_header: bool,
    /// Whether the command line said anything of the call, so that no remembered one takes its place.
    pub is_spelled_out: bool,
    pub overrides: Vec<Override>,
    pub recipe: Recipe,
    pub takes: Takes,
    /// Whether the recipe is to expect what these files are like.
    pub learns: bool,
    /// The paths of earlier, good drops.
    pub against: Vec<String>,
    /// The folder of the Delta table that the rows are to join.
    pub append_to: Option<String>,
    pub extent: Extent,
    pub abridging: Abridging,
    pub access: Access,
}

impl Request {
    /// Whether it asks for findings on the table as it is, with no step and no other table.
    pub(super) fn is_plain_check(&self) -> bool {
        let has_other_table = !self.against.is_empty() || self.append_to.is_some();
        self.extent.has_findings() && self.takes.is_empty() && !self.recipe.has_steps() && !has_other_table
    }

    /// Whether the report's recipe says more than the request's.
    pub fn derives_recipe(&self) -> bool {
        !self.takes.is_empty() || self.learns || (!self.against.is_empty() && self.recipe.expect.is_empty())
    }

    pub fn take_all_suggestions(&mut self) {
        self.takes.suggestions = true;
    }

    /// The stores on S3 and HDFS that it names.
    pub fn remote_roots(&self) -> Vec<String> {
        let lists = self.call.paths.iter().chain(&self.against).chain(&self.append_to);
        let remote = lists.flat_map(|list| spark::paths_in(list, self.call.api)).filter_map(paths::remote);
        let roots: BTreeSet<String> = remote.map(|path| paths::root(&path).to_owned()).collect();
        roots.into_iter().collect()
    }

    pub(super) fn names_endpoint(&self) -> bool {
        let is_endpoint = |key: &str| key.contains("fs.s3a.") && key.ends_with(".endpoint");
        let mut settings = self.call.conf.iter().chain(self.call.options.iter());
        settings.any(|(key, value)| is_endpoint(key) && !value.trim_end_matches('/').ends_with(".amazonaws.com"))
    }

    /// Takes out any login that was typed into a remote path, so that no report holds it.
    #[must_use]
    pub fn without_logins(mut self) -> Self {
        for typed in self.call.paths.iter_mut().chain(&mut self.against).chain(&mut self.append_to) {
            if let Some(hidden) = paths::remote(typed).filter(|path| paths::root(path).contains('@')) {
                *typed = hidden;
            }
            if let Some((path, query)) = typed.split_once('?').filter(|(path, _)| paths::remote(path).is_some()) {
                *typed = [path, &secrets::redacted(&format!("?{query}"))].concat();
            }
        }
        self
    }

    pub(super) fn detects_api(&self) -> bool {
        self.assumes_api || self.call.databricks == Some(DatabricksReader::ReadFilesOfAnyFormat)
    }

    pub(super) fn assume_api(&self, data: &mut Dataset, in_full: bool, memo: &mut crate::work::Memo) {
        data.adopt_xml(self.detects_api(), in_full, memo);
        if self.detects_api() {
            data.call.api =
                if data.tree.is_delta_table(&data.call) { Api::Delta } else { dataset::assume_api(&data.items) };
        }
        if data.call.databricks.is_some() {
            data.take_defaults_of_databricks();
        }
    }

    pub(super) fn assume_header(&self, data: &mut Dataset) {
        if self.assumes_header && data.call.api == Api::Csv && data.meant.has_headers(&data.items) {
            data.call.options.set("header", "true");
        }
        if self.assumes_header
            && data.option("rowTag").is_none()
            && let Some(tag) = data.row_tag().map(String::from)
        {
            data.call.options.set("rowTag", &tag);
        }
    }

    /// A first look at some paths, with nothing else said.
    pub fn of_paths(paths: Vec<String>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
        Self {
            call: ReadCall { paths, cores, ..ReadCall::default() },
            assumes_api: true,
            assumes_header: true,
            ..Self::default()
        }
    }
}
