//! The immutable answer to a request, which the window draws and the command line prints.

mod entries;
mod evidence;
mod html;
mod marks;
mod rows;
mod summary;
mod verdict;

pub use entries::{EntryReport, Level, Status};
pub use evidence::{EXCERPT_TITLES, Excerpt};
pub use rows::{Page, Reading};
pub use verdict::Verdict;

use crate::dataset::{self, Dataset, Differences, Encodings, Headers, MeantTable, SparkTable, Tree};
use crate::model::{Api, Override, ReadCall};
use crate::rules::{self, Finding};
use crate::source::Disk;
use crate::spark;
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
    pub overrides: Vec<Override>,
    pub extent: Extent,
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
    /// The report as far as `memo` allows. What it lacks is left as wanted there.
    pub fn assemble(request: &Request, disk: &mut Disk, memo: &mut Memo) -> Self {
        let mut data = Dataset { call: request.call.clone(), ..Dataset::default() };
        let Dataset { call, tree, items, meant, .. } = &mut data;
        *tree = Tree::list(call, disk);
        let needs_meant = matches!(request.extent, Extent::Meant | Extent::All);
        if needs_meant || request.assumes_api || request.assumes_header {
            *items = dataset::take_inventory(tree, call, &request.overrides, needs_meant, memo);
            if request.assumes_api {
                call.api = dataset::assume_api(items);
            }
            *meant = MeantTable::combine(tree, items, call, needs_meant, memo);
            if request.assumes_header && call.api == Api::Csv && meant.has_headers(items) {
                call.options.set("header", "true");
            }
        }
        data.spark = match request.extent {
            Extent::Meant => SparkTable::default(),
            Extent::Plan => SparkTable::uncounted(spark::predict(&data.call, false, disk, memo)),
            Extent::Spark | Extent::All => SparkTable::combine(spark::predict(&data.call, true, disk, memo), memo),
        };
        let mut report = Self { request: request.clone(), data, ..Self::default() };
        if request.extent == Extent::All {
            let data = &mut report.data;
            data.headers = Headers::combine(data);
            data.encodings = Encodings::combine(&data.items, &data.call, &data.spark.prediction, memo);
            data.differences = Differences::combine(data, memo);
            report.findings = rules::check(data);
            report.entries = entries::describe(&report);
        }
        report.is_complete = !memo.wants_more();
        report
    }
}
