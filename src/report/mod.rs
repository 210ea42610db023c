//! The immutable answer to a request, which the window draws and the command line prints.

mod boundary;
mod changes;
mod column;
mod entries;
mod evidence;
mod html;
mod lines;
mod listing;
mod marks;
mod odd_cells;
mod page;
mod rows;
mod schedule;
mod summary;
mod typed;
mod verdict;

pub use boundary::Boundary;
pub use changes::Changes;
pub use column::ColumnSummary;
pub use entries::{EntryReport, Level, Status};
pub use evidence::{EXCERPT_TITLES, Excerpt};
pub use listing::{Found, Listing, Scope, Sift};
pub use page::Page;
pub use rows::Reading;
pub use schedule::Schedule;
pub use typed::{Gathered, arrow_type};
pub use verdict::Verdict;

use crate::dataset::{self, Dataset, Differences, Encodings, Headers, MeantTable, SparkTable, Tree};
use crate::model::{Api, Override, ReadCall};
use crate::rules::{self, Finding};
use crate::scan::{Abridging, Surveyor};
use crate::source::{Disk, Input, Shortcut};
use crate::spark::{self, Terms};
use crate::work::Memo;

/// How much of a report is worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Extent {
    /// Spark's files, columns and partitions.
    Plan,
    /// Those, and Spark's rows.
    Spark,
    /// The table as meant alone.
    Meant,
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
    pub extent: Extent,
    pub abridging: Abridging,
}

impl Request {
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
    data: Dataset,
    /// One for each node of the tree.
    pub entries: Vec<EntryReport>,
    pub schedule: Schedule,
    /// The files and the bytes of all entries.
    pub size: (u64, u64),
    /// The worst first.
    pub findings: Vec<Finding>,
    /// Whether every byte that the request needs has been read.
    pub is_complete: bool,
}

impl std::ops::Deref for Report {
    type Target = Dataset;

    fn deref(&self) -> &Dataset {
        &self.data
    }
}

impl Report {
    /// The complete report, worked out afresh on this thread. It is less if `job` is cancelled.
    pub fn work_out(request: &Request, base: &std::path::Path, job: &crate::work::Job) -> Self {
        let (mut disk, mut memo) = (Disk::new(base.into(), |_| {}), Memo::default());
        disk.job = job.clone();
        loop {
            let report = Self::assemble(request, false, &mut disk, &mut memo);
            if report.is_complete || job.is_cancelled() {
                return report;
            }
            memo.take_wanted().into_iter().for_each(|task| memo.store(task.key, task.run(job)));
        }
    }

    /// The report as far as `memo` allows. What it lacks is left as wanted there. Unless it `is_watched`, nobody
    /// sees an incomplete one, so no time goes into it before the files are surveyed.
    pub fn assemble(request: &Request, is_watched: bool, disk: &mut Disk, memo: &mut Memo) -> Self {
        let (call, tree) = (&request.call, Tree::list(&request.call, disk));
        let needs_meant = matches!(request.extent, Extent::Meant | Extent::Findings | Extent::All);
        let parses = request.assumes_api || matches!(call.api, Api::Csv | Api::Json);
        let infers = call.api == Api::Json || call.options.get("inferSchema").is_some();
        let surveys = needs_meant || (parses && (request.extent == Extent::Spark || infers));
        let mut items = Vec::new();
        if surveys || request.assumes_api || request.assumes_header {
            let abridging = if parses { request.abridging } else { Abridging::Off };
            let surveyor = Surveyor::new(Terms::of(call, disk, memo), abridging);
            items = dataset::take_inventory(&tree, call, &request.overrides, surveyor, surveys, memo);
        }
        if memo.wants_more() && !is_watched {
            return Self { request: request.clone(), ..Self::default() };
        }
        let mut data = Dataset::new(call.clone(), tree, items);
        if request.assumes_api {
            data.call.api = dataset::assume_api(&data.items);
        }
        data.meant = MeantTable::combine(&data.tree, &data.items, &data.call, needs_meant, memo);
        if request.assumes_header && data.call.api == Api::Csv && data.meant.has_headers(&data.items) {
            data.call.options.set("header", "true");
        }
        let shortcuts = |input: &Input| match data.item_at(input) {
            Some(item) if surveys => item.shortcut(input, data.call.api),
            _ => Shortcut::None,
        };
        let mut predict = |needs_rows| spark::predict(&data.call, needs_rows, &shortcuts, disk, memo);
        data.spark = match request.extent {
            Extent::Meant => SparkTable::default(),
            Extent::Plan => SparkTable::uncounted(predict(false)),
            Extent::Spark | Extent::Findings | Extent::All => SparkTable::combine(predict(true), &data, memo),
        };
        let mut report = Self { request: request.clone(), data, ..Self::default() };
        if matches!(request.extent, Extent::Findings | Extent::All) {
            let data = &mut report.data;
            data.headers = Headers::combine(data);
            data.encodings = Encodings::combine(&data.items, &data.call, &data.spark.prediction, memo);
            data.differences = Differences::combine(data, memo);
            report.findings = rules::check(data);
        }
        if request.extent == Extent::All {
            (report.entries, report.schedule) = (entries::describe(&report), Schedule::of(&report));
            let top = report.tree.nodes.iter().zip(&report.entries).filter(|(node, _)| node.parent.is_none());
            report.size = top.fold((0, 0), |(files, bytes), (_, entry)| (files + entry.files, bytes + entry.bytes));
        }
        report.is_complete = !memo.wants_more();
        report
    }
}
