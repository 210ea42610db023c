//! What a `spark-submit` line means for the paths that a job reads and the files that it ships. The line is parsed,
//! never run, and nothing connects anywhere.

mod correction;
mod credentials;
mod master;
mod places;
mod shell;
mod shipping;
mod submit;
mod upload;

use std::path::Path;

pub use correction::Correction;
pub use master::Master;
pub use places::{Place, Pointing, Sight};
pub use shipping::{Presence, Shipped};
pub use submit::{Flag, Submit};

use crate::source::{Disk, Location};

pub struct Preflight {
    pub submit: Submit,
    pub places: Vec<Place>,
    pub shipped: Vec<Shipped>,
    pub correction: Correction,
}

impl Preflight {
    /// `base` is the folder that `spark-submit` is started in.
    pub fn of(mut submit: Submit, paths: &[String], upload_to: Option<&str>, base: &Path) -> Self {
        let base = submit.moves.iter().fold(base.to_owned(), |base, folder| base.join(at_home(folder)));
        let mut disk = Disk::new(Location::local(&base), |_| {});
        submit.note_expansions(|pattern| crate::spark::matches_of(&mut disk, pattern).len());
        let shipped = shipping::list(&submit, &mut disk);
        let places: Vec<Place> = paths.iter().map(|path| Place::of(path, &submit, &shipped, &mut disk)).collect();
        let correction = Correction::of(&submit, &places, &shipped, upload_to);
        Self { submit, places, shipped, correction }
    }

    /// What leaves the submit host, and so what each executor fetches.
    pub fn bytes_sent(&self) -> u64 {
        self.shipped.iter().filter_map(Shipped::bytes).sum()
    }

    pub fn bytes_to_all_executors(&self) -> u64 {
        self.bytes_sent().saturating_mul(self.submit.executor_count().into())
    }
}

/// With the home folder that the shell would fill in.
fn at_home(path: &str) -> String {
    let filled = path.strip_prefix("~/").zip(std::env::home_dir());
    filled.map_or_else(|| path.into(), |(rest, home)| format!("{}/{rest}", home.display()))
}
