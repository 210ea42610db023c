//! A panic as a value, so that whoever waits for the work gets an error.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, catch_unwind};

thread_local! {
    static IS_EXPECTED: Cell<bool> = const { Cell::new(false) };
}

/// A bug in dryread itself. Nothing that was under way can be trusted after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    pub detail: String,
}

impl Crash {
    pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Self> {
        catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
            let text = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
            Self { detail: text.unwrap_or(say!(crash_without_message)).into() }
        })
    }

    /// The same for work whose panic is a fault of the data.
    pub fn expect<T>(work: impl FnOnce() -> T) -> Result<T, Self> {
        let before = IS_EXPECTED.replace(true);
        let outcome = Self::catch(work);
        IS_EXPECTED.set(before);
        outcome
    }

    /// From now on the process prints nothing about such a panic.
    pub fn silence_expected() {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_EXPECTED.get() {
                print(info);
            }
        }));
    }

    /// Lets a test panic at a named place. It does nothing in a release.
    pub fn rehearse(place: &str) {
        if cfg!(feature = "internal") {
            assert!(std::env::var_os("DRYREAD_PANIC_IN").is_none_or(|wanted| wanted != place), "a planned panic");
        }
    }
}
