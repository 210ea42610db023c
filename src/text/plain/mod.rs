//! Delimited lines that are so plain that every reader cuts them alike, cut with vector instructions.

pub mod breaks;
mod cutter;
mod delimiter;
mod masks;
pub mod traits;

pub use cutter::{Cell, Cutter, LineEnd, is_escaped_letter};
pub use delimiter::Delimiter;
pub use masks::Masks;
