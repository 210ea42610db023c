//! With `DRYREAD_TRACE` set, the window says on stderr what arrives and how long each frame takes. The benchmark
//! reads that.

use std::io::Write;
use std::sync::LazyLock;

pub fn note(event: std::fmt::Arguments) {
    static IS_ON: LazyLock<bool> = LazyLock::new(|| std::env::var_os("DRYREAD_TRACE").is_some());
    if *IS_ON {
        writeln!(std::io::stderr(), "{event}").ok();
    }
}
