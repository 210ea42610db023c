//! All tests of behaviour, in one program so that it is linked once.

mod abridging;
mod cases;
mod command_line;
mod fixing;
mod fuzzing;
mod layers;
mod limits;
mod properties;
mod support;
mod verdicts;
mod watching;
#[cfg(feature = "gui")]
mod window;
