//! Slow work as data. The readers ask the [`Memo`] for a result and carry on without it; the engine runs what
//! was asked for and lets them ask again.

mod ahead;
mod crash;
mod helpers;
mod job;
mod lock;
mod memo;
mod relay;
mod sorting;

pub use ahead::{Fetch, fetching_ahead};
pub use crash::Crash;
pub use helpers::{cores, in_order, on_all_cores};
pub use job::Job;
pub use lock::lock;
pub use memo::{Answer, Key, Memo, Outcome, QueryKey, Subject, Task, Urgency};
pub use relay::{Emit, relay};
pub use sorting::{Fingerprint, Sorter};

/// For any thread that parses: room for a JSON value nested as deep as is allowed.
pub const STACK_BYTES: usize = 32 << 20;

/// How often a store is asked before a fault of the moment is reported.
pub const ATTEMPTS: u8 = 3;
