//! A shared value that is cheap to use as a key.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

/// It is hashed once, and two clones compare equal without a look inside. So thousands of files can be grouped by
/// something as large as their header.
#[derive(Debug, PartialEq, Eq)]
pub struct Hashed<T: Eq>(Arc<Inner<T>>);

#[derive(Debug, PartialEq, Eq)]
struct Inner<T> {
    hash: u64,
    value: T,
}

impl<T: Eq + Hash> From<T> for Hashed<T> {
    fn from(value: T) -> Self {
        Self(Arc::new(Inner { hash: foldhash::quality::FixedState::default().hash_one(&value), value }))
    }
}

impl<T: Eq + Hash + Default> Default for Hashed<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T: Eq> Clone for Hashed<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Eq> Hash for Hashed<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl<T: Eq> std::ops::Deref for Hashed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.value
    }
}
