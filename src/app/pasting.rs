//! A pasted call meets the open folder. Finding its paths touches the disk, so it is done off the drawing thread.

use std::path::Path;

use crate::code::Pasted;
use crate::report::Request;
use crate::source::Location;
use crate::spark;

#[derive(Clone, Debug)]
pub struct PlacedCall {
    pasted: Pasted,
    /// Whether a path of the call is on this machine.
    is_here: bool,
    opened_are_folders: bool,
}

impl PlacedCall {
    pub fn of(pasted: Pasted, base: &Path, opened: &[String]) -> Self {
        let exists = |path: &String| {
            let first = spark::split_list(path).next().and_then(spark::local_path);
            first.is_some_and(|path| Location::local(&base.join(spark::fixed_prefix(&path))).stat().is_ok())
        };
        let opened_are_folders = opened.iter().all(|path| Location::local(&base.join(path)).is_folder());
        Self { is_here: pasted.call.paths.iter().any(exists), opened_are_folders, pasted }
    }

    /// The open folder stands in for the code's paths, unless those are on this machine.
    pub fn apply(&self, request: &mut Request, opened: &[String]) {
        let keeps_own = self.is_here || self.pasted.call.paths == request.call.paths;
        self.pasted.apply(&mut request.call, if keeps_own { &[] } else { opened }, self.opened_are_folders);
        request.assumes_api = false;
        request.assumes_header = false;
    }
}
