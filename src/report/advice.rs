//! Options are advised only after the read was checked with them.

use super::{Extent, Report, Request};
use crate::rules::{Finding, Severity};
use crate::source::Disk;
use crate::work::Memo;

type Options = Vec<(&'static str, String)>;

/// One option can lay bare the need for another, as `multiLine` does for `escape`.
const MOST_TRIALS: usize = 3;

impl Report {
    /// Takes from the findings the options that the rules propose, and gives them back to those that they do mend.
    pub(super) fn try_options(&mut self, disk: &mut Disk, memo: &mut Memo) {
        let mut options = Options::new();
        add_proposals(&mut options, &self.findings);
        let proposes: Vec<bool> =
            self.findings.iter_mut().map(|finding| !std::mem::take(&mut finding.options).is_empty()).collect();
        if options.is_empty() || memo.wants_more() {
            return;
        }
        let mut trial = self.with_options(&options, disk, memo);
        for _ in 1..MOST_TRIALS {
            if trial.is_complete && add_proposals(&mut options, &trial.findings) {
                trial = self.with_options(&options, disk, memo);
            }
        }
        if !trial.is_complete
            || trial.data.spark.error().is_some()
            || !trial.data.spark.prediction.not_checked.is_empty()
        {
            return;
        }
        options.sort();
        let remaining = || trial.findings.iter().filter(|finding| finding.severity > Severity::Note);
        for (finding, _) in self.findings.iter_mut().zip(proposes).filter(|(_, proposes)| *proposes) {
            if remaining().all(|other| other.rule.name != finding.rule.name) {
                finding.options.clone_from(&options);
            }
        }
        self.mending_options = remaining().next().is_none().then_some(options);
    }

    fn with_options(&self, options: &Options, disk: &mut Disk, memo: &mut Memo) -> Self {
        Self::assemble(&Request { extent: Extent::Trial, ..self.request_with(options) }, false, disk, memo)
    }

    /// Its request with these options, and with all that was assumed.
    pub fn request_with(&self, options: &[(&str, String)]) -> Request {
        let mut call = self.data.call.clone();
        for (key, value) in options {
            if key.starts_with("spark.") { &mut call.conf } else { &mut call.options }.set(key, value);
        }
        Request { call, assumes_api: false, assumes_header: false, ..self.request.clone() }
    }
}

/// Answers whether any was new. Of two values for one option, the first stays.
fn add_proposals(options: &mut Options, findings: &[Finding]) -> bool {
    let known = options.len();
    let serious = findings.iter().filter(|finding| finding.severity > Severity::Note);
    for option in serious.flat_map(|finding| &finding.options) {
        if options.iter().all(|(key, _)| *key != option.0) {
            options.push(option.clone());
        }
    }
    options.len() > known
}
