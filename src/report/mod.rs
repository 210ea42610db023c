//! The immutable answer to a request, which the window draws and the command line prints.

mod advice;
mod earlier;
mod entries;
mod heads;
mod readings;
mod request;
mod schedule;
mod verdict;

pub use entries::{EntryReport, Level, Remark, Status, Tag};
pub use readings::Reading;
pub use request::{Extent, Request};
pub use schedule::Schedule;
use typed_index_collections::TiVec;
pub use verdict::{Balance, Verdict};

use crate::compare::Differences;
use crate::dataset::{
    self, Dataset, Depth, Destination, Encodings, HeadStart, Headers, Items, SparkTable, TablePlan, Tree,
};
use crate::model::{Access, Api, NodeId, RemoteProblem};
use crate::rules::{self, Finding};
use crate::scan::fastpath::{Abridging, Surveyor};
use crate::source::{Disk, Input, Location, Shortcut};
use crate::spark::{self, Terms};
use crate::work::{Crash, Memo};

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
    /// The complete report, worked out afresh on this thread. It is incomplete if `job` is cancelled.
    pub fn work_out(request: &Request, base: Location, job: &crate::work::Job) -> Self {
        let mut disk = Disk::new(base, |_| {});
        let mut memo = Memo::default();
        disk.job = job.clone();
        loop {
            let report = Self::assemble(request, false, &mut disk, &mut memo);
            if report.is_complete || job.is_cancelled() {
                return report;
            }
            memo.run_wanted(job);
        }
    }

    /// The report as far as `memo` allows. What it lacks is left as wanted there. Unless it `is_watched`, nobody
    /// sees an incomplete one, so no time goes into more than finding what it lacks.
    pub fn assemble(request: &Request, is_watched: bool, disk: &mut Disk, memo: &mut Memo) -> Self {
        Crash::rehearse("assembly");
        disk.connect(&request.remote_roots(), Access { has_own_endpoint: request.names_endpoint(), ..request.access });
        let call = &request.call;
        let mut tree = Tree::list(call, disk);
        tree.follow_delta_log(call, request.detects_api(), disk, memo);
        let needs_meant = request.extent == Extent::Meant || request.extent.has_findings();
        let parses = request.detects_api() || call.api.reads_table();
        let infers = call.api == Api::Json || call.options.get("inferSchema").is_some();
        let surveys = needs_meant || (parses && (request.extent == Extent::Spark || infers));
        let earlier_tree = earlier::list(request, disk, memo);
        let remote_bytes = tree.remote_bytes() + earlier_tree.as_ref().map_or(0, Tree::remote_bytes);
        let most = request.access.most_bytes();
        let is_over_limit = (surveys || request.extent == Extent::Spark) && remote_bytes > most;
        let unread = (is_over_limit && request.access.max_bytes.is_none()).then_some(remote_bytes);
        if request.extent == Extent::Heads || (unread.is_some() && is_watched) {
            return Self::of_heads(request, tree, unread.filter(|_| request.extent != Extent::Heads), disk, memo);
        } else if let Some(bytes) = unread {
            return Self::refused(request, tree, bytes);
        }

        let mut items = Items::new();
        if surveys || request.detects_api() || request.assumes_header {
            let abridging = if parses { request.abridging } else { Abridging::Off };
            let surveyor = Surveyor::new(Terms::of(call, disk, memo), abridging, memo);
            let depth = if surveys { Depth::Whole { left: most, most } } else { Depth::Heads };
            items =
                dataset::take_inventory(&tree, |node| node.is_wanted, call, &request.overrides, surveyor, depth, memo);
        }
        if memo.wants_more() && !is_watched {
            return Self::unfinished(request);
        }
        // Where files are watched, a change brings a new report by itself.
        let looks_for_changes = !is_watched && request.extent != Extent::Trial;
        // If this round is the last, all files have been read by now.
        let head_start = looks_for_changes.then(|| HeadStart::on(&items));
        let mut data = Dataset::new(call.clone(), tree, items);
        request.assume_api(&mut data, needs_meant || (surveys && request.assumes_header), memo);
        data.meant = TablePlan::combine(&data, needs_meant, memo);
        let takes = Some(&request.takes).filter(|takes| request.extent.has_findings() || !takes.is_empty());
        // Offers take long to work out, and only the last of many rounds shows them.
        let puts_off_offers = request.is_plain_check() && !is_watched;
        if needs_meant {
            data.find_tables(&request.recipe, memo);
            let earlier = earlier_tree.map(|tree| earlier::read(request, tree, &data, disk, memo));
            // The earlier folder's recipe is not known before all its work is done.
            if puts_off_offers {
                data.suggest(&request.recipe, memo);
            } else if earlier.is_none() || !memo.wants_more() {
                data.shape(earlier.as_ref().map_or(&request.recipe, |earlier| &earlier.recipe), takes, memo);
                data.fit.earlier = earlier.map(Box::new);
            }
            if let Some(path) = &request.append_to {
                data.conform_to(Destination::find(path, disk, memo), memo);
            }
            let near_misses = Self::near_misses(request, &data, most.saturating_sub(remote_bytes), disk, memo);
            data.find_unread(near_misses, memo);
            data.find_questions();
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
            Extent::Plan => SparkTable::uncounted(predict(false)),
            _ => SparkTable::combine(predict(true), &data, memo),
        };
        let has_findings = request.extent.has_findings();
        let mut differences = Differences::default();
        if matches!(request.extent, Extent::Findings | Extent::All) {
            data.other_versions = dataset::other_versions(&data, disk, memo);
        }
        if has_findings {
            data.check_expectations(memo);
            data.headers = Headers::combine(&data);
            data.encodings = Encodings::combine(&data.items, &data.call, &data.spark.prediction, memo);
            data.outage = disk.job.outage().cloned();
            differences = Differences::combine(&data, memo);
        }
        if memo.wants_more() && !is_watched {
            return Self::unfinished(request);
        }
        let cut_short = data.is_cut_short().then(|| RemoteProblem::OverLimit { most }.into());
        data.outage = memo.outage().or(disk.job.outage()).cloned().or(cut_short);
        let findings = if has_findings { rules::check(&data, &differences) } else { Vec::new() };
        let mut report = Self { request: request.clone(), data, differences, findings, ..Self::default() };
        if request.extent != Extent::Trial {
            report.try_options(disk, memo);
        }
        if puts_off_offers && request.extent != Extent::Trial && !memo.wants_more() {
            report.data.add_offers(memo);
        }
        if let Some(head_start) = head_start.filter(|_| !memo.wants_more()) {
            report.doubt_changed_files(head_start);
        }
        if request.extent == Extent::All {
            report.describe_entries();
        }
        report.is_complete = !memo.wants_more();
        report
    }

    /// The files that a pattern passes over for their ending alone. So many remote bytes are `left` to fetch.
    fn near_misses(request: &Request, data: &Dataset, left: u64, disk: &mut Disk, memo: &mut Memo) -> Items {
        if !data.tree.nodes.iter().any(|node| node.is_near_miss) {
            return Items::new();
        }
        let surveyor = Surveyor::new(Terms::of(&request.call, disk, memo), request.abridging, memo);
        let depth = Depth::Whole { left, most: request.access.most_bytes() };
        dataset::take_inventory(
            &data.tree,
            |node| node.is_near_miss,
            &request.call,
            &request.overrides,
            surveyor,
            depth,
            memo,
        )
    }

    /// What was found in a file that changed meanwhile is no verdict on it.
    fn doubt_changed_files(&mut self, head_start: HeadStart) {
        let Some(fault) = self.data.changed_file_after(head_start) else { return };
        self.data.outage.get_or_insert(fault);
        self.mending_options = None;
        self.findings = rules::not_checked_alone(&self.data).into_iter().collect();
    }

    fn unfinished(request: &Request) -> Self {
        Self { request: request.clone(), ..Self::default() }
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
            memo.run_wanted(&Job::default());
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
