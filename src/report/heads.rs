//! A report from listings and the heads of files alone, for places where bytes cost money and time.

use super::{Report, Request};
use crate::dataset::{self, Dataset, Depth, Encodings, Headers, Role, SparkTable, TablePlan, Tree};
use crate::model::{Api, Fault, FaultKind, RemoteProblem, Step};
use crate::scan::fastpath::{Abridging, Surveyor};
use crate::source::{Disk, Shortcut};
use crate::spark::{self, Terms};
use crate::work::Memo;

impl Report {
    /// `unread` are the bytes that a whole report would fetch, if it is only the user's word that is missing.
    pub(super) fn of_heads(
        request: &Request,
        tree: Tree,
        unread: Option<u64>,
        disk: &mut Disk,
        memo: &mut Memo,
    ) -> Self {
        let surveyor = Surveyor::new(Terms::of(&request.call, disk, memo), Abridging::Off, memo);
        let items = dataset::take_inventory(
            &tree,
            |node| node.is_wanted,
            &request.call,
            &request.overrides,
            surveyor,
            Depth::Heads,
            memo,
        );
        let mut data = Dataset::new(request.call.clone(), tree, items);
        request.assume_api(&mut data, false, memo);
        data.meant = TablePlan::combine(&data, false, memo);
        request.assume_header(&mut data);

        let mut call = data.call.clone();
        call.options.remove("inferSchema");
        // JSON has no header, so its columns take every byte. Work that is asked of a spare memo is never done.
        let mut spare = Memo::default();
        let bytes = data.tree.remote_bytes();
        let is_too_dear =
            matches!(call.api, Api::Json | Api::Xml) && call.schema.is_none() && bytes > request.access.most_bytes();
        let unread = unread.or(is_too_dear.then_some(bytes)).map(|bytes| match request.access.max_bytes {
            Some(most) => RemoteProblem::OverLimit { most },
            None => RemoteProblem::NeedsConsent { bytes },
        });
        let waits = is_too_dear || memo.wants_more();
        let mut prediction =
            spark::predict(&call, false, &|_| Shortcut::None, disk, if waits { &mut spare } else { memo });
        for item in &data.items {
            if let Role::Unreadable(fault) = &item.role
                && fault.kind == FaultKind::NotChecked
            {
                let problem = fault.problem_at(Step::Any, item.input.path());
                if prediction.not_checked.first() != Some(&problem) {
                    prediction.not_checked.push(problem);
                }
            }
        }
        prediction.not_checked.extend(unread.clone().filter(|_| request.access.max_bytes.is_some()).map(Into::into));
        data.spark = SparkTable::uncounted(prediction);
        data.headers = Headers::combine(&data);
        data.encodings = Encodings::combine(&data.items, &data.call, &data.spark.prediction, &mut spare);
        data.outage = unread.map(Fault::from);

        let findings = crate::rules::not_checked_alone(&data).into_iter().collect();
        let mut report = Self { request: request.clone(), data, findings, has_heads_only: true, ..Self::default() };
        report.describe_entries();
        report.is_complete = !memo.wants_more();
        report
    }

    /// With nobody to ask for the user's word, not even the heads are fetched.
    pub(super) fn refused(request: &Request, tree: Tree, bytes: u64) -> Self {
        let mut data = Dataset::new(request.call.clone(), tree, Default::default());
        data.outage = Some(RemoteProblem::NeedsConsent { bytes }.into());
        let findings = crate::rules::not_checked_alone(&data).into_iter().collect();
        Self { request: request.clone(), data, findings, has_heads_only: true, is_complete: true, ..Self::default() }
    }

    /// The bytes that would be fetched, if that waits for the user's word.
    pub fn bytes_to_allow(&self) -> Option<u64> {
        match self.data.outage.as_ref()?.problem.remote()? {
            RemoteProblem::NeedsConsent { bytes } => Some(*bytes),
            _ => None,
        }
    }
}
