//! Slow work as data. The readers ask the [`Memo`] for a result and carry on without it; the engine runs what
//! was asked for and lets them ask again. No thread is started here.

mod job;
mod memo;

pub use job::Job;
pub use memo::{Answer, Facet, Key, Memo, Subject, Task, Urgency};
