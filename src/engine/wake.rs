//! How a thread tells whoever waits for it that there is news.

use std::sync::{Arc, OnceLock};

use crate::work::Crash;

/// Can be called from any thread. Its clones share the crash.
#[derive(Clone)]
pub struct Wake {
    call: Arc<dyn Fn() + Send + Sync>,
    crash: Arc<OnceLock<Crash>>,
}

impl Wake {
    pub fn new(call: impl Fn() + Send + Sync + 'static) -> Self {
        Self { call: Arc::new(call), crash: Arc::default() }
    }

    pub fn call(&self) {
        (self.call)();
    }

    /// The first crash of any thread that was started with this.
    pub fn crash(&self) -> Option<&Crash> {
        self.crash.get()
    }

    /// Starts a thread that cannot die in silence.
    pub(super) fn spawn(&self, name: &str, work: impl FnOnce() + Send + 'static) {
        let wake = self.clone();
        let guarded = move || Crash::catch(work).unwrap_or_else(|crash| wake.report(crash));
        let thread = std::thread::Builder::new().name(name.into()).stack_size(crate::work::STACK_BYTES);
        if let Err(error) = thread.spawn(guarded) {
            self.report(Crash { detail: error.to_string() });
        }
    }

    fn report(&self, crash: Crash) {
        self.crash.get_or_init(|| crash);
        self.call();
    }
}
