//! The stores on S3 and HDFS that a read may reach, and the bytes that it may fetch from them.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::paths;
use super::store::Store;
use crate::model::{Access, RemoteProblem};

/// Empty by default, so that nothing connects unless a request names the place.
#[derive(Clone, Default)]
pub struct Remotes {
    by_root: HashMap<String, Arc<dyn Store>>,
    access: Access,
    allowance: Arc<Allowance>,
}

impl Remotes {
    /// Adds the stores at these roots. Answers whether those that it had before are gone.
    pub fn allow(&mut self, roots: &[String], access: Access) -> bool {
        let before = std::mem::replace(&mut self.access, access);
        let has_other_keys =
            before.is_anonymous != access.is_anonymous || before.has_own_endpoint != access.has_own_endpoint;
        if has_other_keys {
            self.by_root.clear();
        }
        self.allowance.most.store(access.most_bytes(), Relaxed);
        #[cfg(feature = "remote")]
        for root in roots {
            let start = || super::remote::store(root, access, self.allowance.clone());
            self.by_root.entry(root.clone()).or_insert_with(start);
        }
        has_other_keys && !roots.is_empty()
    }

    pub fn of(&self, path: &str) -> Option<&Arc<dyn Store>> {
        self.by_root.get(paths::remote_root(path)?)
    }

    pub fn all(&self) -> impl Iterator<Item = &Arc<dyn Store>> {
        self.by_root.values()
    }
}

#[derive(Debug, Default)]
pub struct Allowance {
    most: AtomicU64,
    spent: AtomicU64,
}

#[cfg_attr(not(feature = "remote"), allow(dead_code))]
impl Allowance {
    #[cfg(test)]
    pub fn of(most: u64) -> Self {
        Self { most: most.into(), spent: 0.into() }
    }

    pub fn spend(&self, bytes: u64) -> Result<(), RemoteProblem> {
        let most = self.most.load(Relaxed);
        let add = |spent: u64| spent.checked_add(bytes).filter(|sum| *sum <= most);
        self.spent.fetch_update(Relaxed, Relaxed, add).map(drop).map_err(|_| RemoteProblem::OverLimit { most })
    }

    pub fn refund(&self, bytes: u64) {
        self.spent.fetch_sub(bytes, Relaxed);
    }
}
