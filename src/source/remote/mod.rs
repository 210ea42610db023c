//! S3 and HDFS as a [`Store`]. It only reads. A [`Client`] makes single requests; the rest is the same for both.

mod aws_profile;
mod connection;
mod file;
mod hadoop_conf;
mod hdfs;
mod s3;
mod s3_http;
mod s3_region;
mod s3_settings;
mod spool;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, UNIX_EPOCH};

use bytes::Bytes;
use connection::Connection;
use file::{Pieces, RemoteFile};
use futures::future::BoxFuture;
use spool::Spool;

use super::paths;
use super::remotes::Allowance;
use super::store::{EntryKind, OpenFile, Stat, Store};
use crate::model::{Access, Fault, RemoteProblem};
use crate::work::lock;

type Answer<T> = Result<T, RemoteProblem>;
type Listing = Vec<(String, Stat)>;
type Connect = Box<dyn Fn() -> Answer<Arc<dyn Client>> + Send + Sync>;

/// Paths are those below the root, with no slash at either end.
trait Client: Send + Sync {
    fn stat<'a>(&'a self, path: &'a str) -> BoxFuture<'a, Answer<Option<Stat>>>;

    /// A folder that is not there has no entries.
    fn list<'a>(&'a self, path: &'a str) -> BoxFuture<'a, Answer<Listing>>;

    /// Fails with `Replaced` rather than give bytes of another version.
    fn read<'a>(&'a self, version: &'a ListedFile, range: Range<u64>) -> BoxFuture<'a, Answer<Vec<Bytes>>>;
}

/// A file as it was listed.
#[derive(Clone, PartialEq, Eq, Hash)]
struct ListedFile {
    path: String,
    stat: Stat,
}

/// Nothing connects until it is asked for something.
pub fn store(root: &str, access: Access, allowance: Arc<Allowance>) -> Arc<dyn Store> {
    let root = root.to_owned();
    let connect = move || match root.split_once("://") {
        _ if root.contains('@') => Err(RemoteProblem::LoginInPath),
        Some(("s3a" | "s3", bucket)) => s3_region::connect(bucket, access),
        _ => hdfs::connect(&root),
    };
    Arc::new(RemoteStore::new(Box::new(connect), allowance))
}

#[derive(Clone)]
struct RemoteStore(Arc<Shared>);

struct Shared {
    connect: Connect,
    /// A refresh drops it, with all that it remembers.
    connection: Mutex<Option<Arc<Connection>>>,
    files: Mutex<HashMap<ListedFile, Arc<Pieces>>>,
    spool: Arc<Spool>,
    allowance: Arc<Allowance>,
}

impl RemoteStore {
    fn new(connect: Connect, allowance: Arc<Allowance>) -> Self {
        let spool = Arc::new(Spool::of_size(spool::USUAL_BYTES));
        Self(Arc::new(Shared { connect, connection: Mutex::default(), files: Mutex::default(), spool, allowance }))
    }

    fn connection(&self) -> Arc<Connection> {
        lock(&self.0.connection).get_or_insert_with(|| Arc::new(Connection::new((self.0.connect)()))).clone()
    }
}

impl Store for RemoteStore {
    fn stat(&self, path: &Path) -> Result<Stat, Fault> {
        let stat = self.connection().stat(below_root(path)).wait().clone()?;
        stat.ok_or_else(|| Fault::of_storage(&std::io::ErrorKind::NotFound.into()))
    }

    fn list(&self, folder: &Path, visit: &mut dyn FnMut(&str, Stat) -> Result<(), Fault>) -> Result<(), Fault> {
        let listing = self.connection().list(below_root(folder));
        let entries = listing.wait().as_ref().map_err(Clone::clone)?;
        entries.iter().try_for_each(|(name, stat)| visit(name, stat.clone()))
    }

    fn open(&self, path: &Path, listed: &Stat) -> Result<Box<dyn OpenFile>, Fault> {
        if listed.remote.as_ref().is_some_and(|facts| facts.is_being_written) {
            return Err(RemoteProblem::BeingWritten.into());
        }
        let mut version = ListedFile { path: below_root(path), stat: listed.clone() };
        if listed.remote.as_ref().is_some_and(|facts| facts.tag.is_some()) {
            // S3 can give one time more exactly in a listing than for the object, and it is one version all the same.
            version.stat.modified -= Duration::from_nanos(
                listed.modified.duration_since(UNIX_EPOCH).unwrap_or_default().subsec_nanos().into(),
            );
        }
        let pieces = lock(&self.0.files).entry(version).or_insert_with_key(Pieces::of).clone();
        Ok(Box::new(RemoteFile::new(self.clone(), pieces)))
    }

    fn list_ahead(&self, folder: &Path) {
        self.connection().list(below_root(folder));
    }

    fn refresh(&self) {
        lock(&self.0.connection).take();
        lock(&self.0.files).retain(|_, pieces| pieces.keep_those_in(&self.0.spool));
    }

    fn saw_replacement(&self) -> bool {
        lock(&self.0.connection).as_ref().is_some_and(|connection| connection.saw_replacement())
    }
}

/// Shows nothing, as a client holds keys.
impl fmt::Debug for RemoteStore {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("RemoteStore")
    }
}

fn below_root(path: &Path) -> String {
    let path = path.to_string_lossy();
    path[paths::remote_root(&path).map_or(0, str::len)..].trim_start_matches('/').into()
}

fn folder() -> Stat {
    Stat { remote: Some(Arc::default()), ..Stat::bare(EntryKind::Folder) }
}
