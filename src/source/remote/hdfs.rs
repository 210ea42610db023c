//! HDFS. The client reads `HADOOP_CONF_DIR`, and takes a Kerberos ticket from the usual cache.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use bytes::Bytes;
use futures::future::BoxFuture;
use futures::{FutureExt, TryStreamExt};
use hdfs_native::client::FileStatus;
use hdfs_native::{ClientBuilder, HdfsError};

use super::connection::RUNTIME;
use super::{Answer, Client, ListedFile, Listing, folder};
use crate::model::RemoteProblem;
use crate::source::listing::MAX_ENTRIES;
use crate::source::paths;
use crate::source::store::{EntryKind, RemoteFacts, Stat};

const LONGEST_SILENCE: Duration = Duration::from_secs(20);
/// Hadoop's own defaults try for minutes. These are enough to find the active one of several NameNodes.
const FEW_TRIES: [(&str, &str); 2] =
    [("dfs.client.failover.max.attempts", "5"), ("dfs.client.failover.sleep.base.millis", "100")];

struct Hdfs(hdfs_native::Client);

pub fn connect(root: &str) -> Answer<Arc<dyn Client>> {
    let builder = ClientBuilder::new().with_url(format!("{root}/")).with_config(FEW_TRIES);
    match builder.with_io_runtime(RUNTIME.handle().clone()).build() {
        Ok(client) => Ok(Arc::new(Hdfs(client))),
        Err(HdfsError::XmlParseError(_) | HdfsError::IOError(_)) => {
            Err(RemoteProblem::BadSetting { name: "a file in HADOOP_CONF_DIR" })
        }
        Err(HdfsError::InvalidArgument(_) | HdfsError::UrlParseError(_)) => Err(RemoteProblem::NoNameNode),
        Err(other) => Err(problem(other)),
    }
}

impl Client for Hdfs {
    fn stat<'a>(&'a self, path: &'a str) -> BoxFuture<'a, Answer<Option<Stat>>> {
        async move {
            match in_time(self.0.get_file_info(&format!("/{path}"))).await {
                Err(RemoteProblem::Replaced) => Ok(None),
                other => other.map(|status| Some(stat_of(&status))),
            }
        }
        .boxed()
    }

    fn list<'a>(&'a self, path: &'a str) -> BoxFuture<'a, Answer<Listing>> {
        async move {
            let mut listing = Listing::new();
            let path = format!("/{path}");
            let entries = self.0.list_status_iter(&path, false);
            while listing.len() <= MAX_ENTRIES {
                match in_time(entries.next().map(Option::transpose)).await {
                    // A file lists itself.
                    Ok(Some(status)) if status.path == path => {}
                    Ok(Some(status)) => listing.push((paths::name(&status.path).into(), stat_of(&status))),
                    Ok(None) => return Ok(listing),
                    Err(RemoteProblem::Replaced) if listing.is_empty() => return Ok(listing),
                    Err(other) => return Err(other),
                }
            }
            Err(RemoteProblem::TooManyEntries { most: MAX_ENTRIES })
        }
        .boxed()
    }

    fn read<'a>(&'a self, version: &'a ListedFile, range: Range<u64>) -> BoxFuture<'a, Answer<Vec<Bytes>>> {
        async move {
            let file = in_time(self.0.read(&format!("/{}", version.path))).await?;
            // Blocks are never written over. So if the file is as listed after they were looked up, they are its own.
            let is_as_listed = self.stat(&version.path).await?.as_ref() == Some(&version.stat);
            if !is_as_listed || (file.file_length() as u64) < range.end {
                return Err(RemoteProblem::Replaced);
            }
            let mut stream = Box::pin(file.read_range_stream(range.start as usize, (range.end - range.start) as usize));
            let mut chunks = Vec::new();
            while let Some(chunk) = in_time(stream.try_next()).await? {
                chunks.push(chunk);
            }
            Ok(chunks)
        }
        .boxed()
    }
}

async fn in_time<T>(request: impl Future<Output = Result<T, HdfsError>>) -> Answer<T> {
    tokio::time::timeout(LONGEST_SILENCE, request).await.map_err(|_| RemoteProblem::NoAnswer)?.map_err(problem)
}

fn stat_of(status: &FileStatus) -> Stat {
    if status.isdir {
        return folder();
    }
    Stat {
        stamp: 0,
        kind: EntryKind::File,
        size: status.length as u64,
        modified: SystemTime::UNIX_EPOCH + Duration::from_millis(status.modification_time),
        remote: Some(Arc::new(RemoteFacts { tag: None, block_bytes: status.blocksize.filter(|bytes| *bytes > 0) })),
    }
}

fn problem(error: HdfsError) -> RemoteProblem {
    let failed = |code: &str| RemoteProblem::Failed { code: code.into() };
    match error {
        HdfsError::FileNotFound(_) | HdfsError::IsADirectoryError(_) => RemoteProblem::Replaced,
        HdfsError::GSSAPIError(..) | HdfsError::SASLError(_) | HdfsError::NoSASLMechanism => RemoteProblem::NoTicket,
        HdfsError::RPCError(class, message) | HdfsError::FatalRPCError(class, message) => {
            match class.rsplit('.').next().unwrap_or_default() {
                "AccessControlException" if message.contains("authentication is not enabled") => {
                    RemoteProblem::NoTicket
                }
                // What lies below a file is not there.
                "AccessControlException" if message.contains("is not a directory") => RemoteProblem::Replaced,
                "FileNotFoundException" | "ParentNotDirectoryException" => RemoteProblem::Replaced,
                "AccessControlException" => RemoteProblem::Denied,
                name => failed(name),
            }
        }
        HdfsError::IOError(_) => RemoteProblem::Unreachable,
        HdfsError::ChecksumError => failed("a block does not fit its checksum"),
        HdfsError::DataTransferError(_) | HdfsError::BlocksNotFound(_) => failed("no DataNode gave a block"),
        HdfsError::UnsupportedFeature(_) => failed("the client cannot read such a file, as in an encryption zone"),
        HdfsError::OperationFailed(detail) if detail.contains("gssapi") => {
            RemoteProblem::BadSetting { name: "this system's Kerberos library" }
        }
        _ => failed("it is not what HDFS would answer"),
    }
}
