//! Slow work as data. The readers ask the [`Memo`] for a result and carry on without it; the engine runs what
//! was asked for and lets them ask again.

mod helpers;
mod job;
mod memo;

pub use helpers::in_order;
pub use job::Job;
pub use memo::{Answer, Key, Memo, QueryKey, Subject, Task, Urgency};

/// For any thread that parses: room for a JSON value nested as deep as is allowed.
pub const STACK_BYTES: usize = 32 << 20;
