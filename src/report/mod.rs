//! The immutable answer to a request, which the window draws and the command line prints.

mod advice;
mod earlier;
mod entries;
mod heads;
mod readings;
mod schedule;
mod verdict;

use std::collections::BTreeSet;
use typed_index_collections::TiVec;

use crate::compare::Differences;
use crate::dataset::Depth;
use crate::dataset::{self, Dataset, Encodings, Headers, Items, MeantTable, SparkTable, Suggesting, Tree};
use crate::fastpath::{Abridging, Surveyor};
use crate::model::secrets;
use crate::model::{Access, RemoteProblem};
use crate::model::{Api, NodeId, Override, ReadCall, Recipe};
use crate::rules::{self, Finding};
use crate::source::paths;
use crate::source::{Disk, Input, Location, Shortcut};
use crate::spark::{self, Terms};
use crate::work::{Crash, Memo};

pub use entries::{EntryReport, Level, Remark, Status, Tag};
pub use readings::Reading;
pub use schedule::Schedule;
pub use verdict::{Balance, Verdict};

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
    pub takes_suggestions: bool,
    /// Whether the recipe is to expect what these files are like.
    pub learns: bool,
    /// The paths of earlier, good drops.
    pub against: Vec<String>,
    pub extent: Extent,
    pub abridging: Abridging,
    pub access: Access,
}

impl Request {
    /// Whether the report's recipe says more than the request's.
    pub fn derives_recipe(&self) -> bool {
        self.takes_suggestions || self.learns || (!self.against.is_empty() && self.recipe.expect.is_empty())
    }
    /// The stores on S3 and HDFS that it names.
    pub fn remote_roots(&self) -> Vec<String> {
        let lists = self.call.paths.iter().chain(&self.against);
        let remote = lists.flat_map(|list| spark::paths_in(list, self.call.api)).filter_map(paths::remote);
        let roots: BTreeSet<String> = remote.map(|path| paths::root(&path).to_owned()).collect();
        roots.into_iter().collect()
    }

    /// Takes out any login that was typed into a remote path, so that no report holds it.
    #[must_use]
    pub fn without_logins(mut self) -> Self {
        for typed in self.call.paths.iter_mut().chain(&mut self.against) {
            if let Some(hidden) = paths::remote(typed).filter(|path| paths::root(path).contains('@')) {
                *typed = hidden;
            }
            if let Some((path, query)) = typed.split_once('?').filter(|(path, _)| paths::remote(path).is_some()) {
                *typed = [path, &secrets::redacted(&format!("?{query}"))].concat();
            }
        }
        self
    }

    fn assume_api(&self, data: &mut Dataset) {
        if self.assumes_api {
            data.call.api = dataset::assume_api(&data.items);
        }
    }

    fn assume_header(&self, data: &mut Dataset) {
        if self.assumes_header && data.call.api == Api::Csv && data.meant.has_headers(&data.items) {
            data.call.options.set("header", "true");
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

#[derive(Default)]
pub struct Report {
    pub request: Request,
    pub data: Dataset,
    pub differences: Differences,
    pub entries: TiVec<NodeId, EntryReport>,
    pub schedule: Schedule,
    /// Of all entries.
    pub files: u64,
    pub bytes: u64,
    /// The worst first.
    pub findings: Vec<Finding>,
    /// Options under which the read was checked, and had no error and no warning.
    pub mending_options: Option<Vec<(&'static str, String)>>,
    /// Whether every byte that the request needs has been read.
    pub is_complete: bool,
    /// Whether no rows were read, so that it has no verdict.
    pub has_heads_only: bool,
}

impl Report {
    /// The complete report, worked out afresh on this thread. It is less if `job` is cancelled.
    pub fn work_out(request: &Request, base: Location, job: &crate::work::Job) -> Self {
        let mut disk = Disk::new(base, |_| {});
        let mut memo = Memo::default();
        disk.job = job.clone();
        loop {
            let report = Self::assemble(request, false, &mut disk, &mut memo);
            if report.is_complete || job.is_cancelled() {
                return report;
            }
            memo.take_wanted().into_iter().for_each(|task| memo.store(task.key, task.run(&job.part())));
        }
    }

    /// The report as far as `memo` allows. What it lacks is left as wanted there. Unless it `is_watched`, nobody
    /// sees an incomplete one, so no time goes into it before the files are surveyed.
    pub fn assemble(request: &Request, is_watched: bool, disk: &mut Disk, memo: &mut Memo) -> Self {
        Crash::rehearse("assembly");
        disk.connect(&request.remote_roots(), request.access);
        let call = &request.call;
        let tree = Tree::list(call, disk);
        let needs_meant = matches!(request.extent, Extent::Meant | Extent::Trial | Extent::Findings | Extent::All);
        let parses = request.assumes_api || call.api.reads_table();
        let infers = call.api == Api::Json || call.options.get("inferSchema").is_some();
        let surveys = needs_meant || (parses && (request.extent == Extent::Spark || infers));
        let earlier_bytes =
            (!request.against.is_empty()).then(|| Tree::list(&earlier::call_for(request), disk).remote_bytes());
        let (remote_bytes, most) = (tree.remote_bytes() + earlier_bytes.unwrap_or(0), request.access.most_bytes());
        let is_over_limit = (surveys || request.extent == Extent::Spark) && remote_bytes > most;
        let unread = (is_over_limit && request.access.max_bytes.is_none()).then_some(remote_bytes);
        if request.extent == Extent::Heads || (unread.is_some() && is_watched) {
            return Self::of_heads(request, tree, unread.filter(|_| request.extent != Extent::Heads), disk, memo);
        } else if let Some(bytes) = unread {
            return Self::refused(request, tree, bytes);
        }

        let mut items = Items::new();
        if surveys || request.assumes_api || request.assumes_header {
            let abridging = if parses { request.abridging } else { Abridging::Off };
            let surveyor = Surveyor::new(Terms::of(call, disk, memo), abridging);
            let depth = if surveys { Depth::Whole { left: most, most } } else { Depth::Heads };
            items = dataset::take_inventory(&tree, call, &request.overrides, surveyor, depth, memo);
        }
        if memo.wants_more() && !is_watched {
            return Self { request: request.clone(), ..Self::default() };
        }
        let mut data = Dataset::new(call.clone(), tree, items);
        request.assume_api(&mut data);
        data.meant = MeantTable::combine(&data, needs_meant, memo);
        let suggesting = match request.extent {
            _ if request.takes_suggestions => Suggesting::AndTaking,
            Extent::Trial | Extent::Findings | Extent::All => Suggesting::Yes,
            Extent::Plan | Extent::Heads | Extent::Spark | Extent::Meant => Suggesting::No,
        };
        if needs_meant {
            let earlier = (!request.against.is_empty()).then(|| earlier::read(request, &data, disk, memo));
            // The earlier folder's recipe is not known before all its work is done.
            if earlier.is_none() || !memo.wants_more() {
                data.shape(earlier.as_ref().map_or(&request.recipe, |earlier| &earlier.recipe), suggesting, memo);
                data.fit.earlier = earlier.map(Box::new);
            }
            if request.learns && !memo.wants_more() {
                data.learn(memo);
            }
        }
        request.assume_header(&mut data);
        let shortcuts = |input: &Input| match data.item_at(input) {
            Some(item) if surveys => item.shortcut(input, data.call.api),
            _ => Shortcut::None,
        };
        let mut predict = |needs_rows| spark::predict(&data.call, needs_rows, &shortcuts, disk, memo);
        data.spark = match request.extent {
            Extent::Meant => SparkTable::default(),
            Extent::Plan | Extent::Heads => SparkTable::uncounted(predict(false)),
            Extent::Spark | Extent::Trial | Extent::Findings | Extent::All => {
                SparkTable::combine(predict(true), &data, memo)
            }
        };
        let has_findings = matches!(request.extent, Extent::Trial | Extent::Findings | Extent::All);
        let mut differences = Differences::default();
        if matches!(request.extent, Extent::Findings | Extent::All) {
            data.other_versions = dataset::other_versions(&data, disk, memo);
        }
        if has_findings {
            data.hold(memo);
            data.headers = Headers::combine(&data);
            data.encodings = Encodings::combine(&data.items, &data.call, &data.spark.prediction, memo);
            data.outage = disk.job.outage().cloned();
            differences = Differences::combine(&data, memo);
        }
        let cut_short = data.is_cut_short().then(|| RemoteProblem::OverLimit { most }.into());
        data.outage = memo.outage().or(disk.job.outage()).cloned().or(cut_short);
        let findings = if has_findings { rules::check(&data, &differences) } else { Vec::new() };
        let mut report = Self { request: request.clone(), data, differences, findings, ..Self::default() };
        if request.extent != Extent::Trial {
            report.try_options(disk, memo);
        }
        if request.extent == Extent::All {
            report.describe_entries();
        }
        report.is_complete = !memo.wants_more();
        report
    }

    fn describe_entries(&mut self) {
        self.entries = entries::describe(self);
        self.schedule = Schedule::of(self);
        for (_, entry) in self.data.tree.nodes.iter().zip(&self.entries).filter(|(node, _)| node.parent.is_none()) {
            self.files += entry.files;
            self.bytes += entry.bytes;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::{MemoryStore, Outage};
    use crate::work::Job;

    const FILES: [(&str, &str); 2] = [("d/a.csv", "id,name\n1,Ann\n2,Bo\n"), ("d/b.csv", "name,id\nCy,3\n")];

    fn rules_of(report: &Report) -> Vec<&str> {
        report.findings.iter().map(|finding| finding.rule.name).collect()
    }

    /// One analysis after another with the same memo, as in the window.
    fn analyse(disk: &mut Disk, memo: &mut Memo) -> Report {
        disk.job = Job::default();
        loop {
            let report = Report::assemble(&Request::of_paths(vec!["d".into()]), false, disk, memo);
            memo.take_wanted().into_iter().for_each(|task| memo.store(task.key, task.run(&Job::default())));
            if report.is_complete {
                return report;
            }
        }
    }

    #[test]
    fn an_outage_at_any_moment_is_neither_a_verdict_nor_remembered() {
        for lasts in [1, 2, u32::MAX] {
            for starts_after in 0.. {
                let store = MemoryStore::with(&FILES);
                let mut disk = Disk::new(store.root(), |_| {});
                let mut memo = Memo::default();
                store.plan(Outage { starts_after, lasts, panics: false });
                let during = analyse(&mut disk, &mut memo);
                if store.plan(Outage::default()).lasts == lasts {
                    assert!(starts_after > 10);
                    break;
                }
                let rules = rules_of(&during);
                if lasts == u32::MAX {
                    assert!(rules.contains(&"not-checked"), "{starts_after}: {rules:?}");
                    assert!(
                        rules.iter().all(|rule| ["not-checked", "header-order"].contains(rule)),
                        "{starts_after}: {rules:?}"
                    );
                } else {
                    assert_eq!(rules, ["header-order"], "{starts_after}");
                }
                assert_eq!(rules_of(&analyse(&mut disk, &mut memo)), ["header-order"], "{starts_after}");
            }
        }
    }
}
