//! HDFS. The client reads `HADOOP_CONF_DIR`, and takes a Kerberos ticket from the usual cache.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, SystemTime};

use bytes::Bytes;
use futures::future::BoxFuture;
use futures::{FutureExt, StreamExt, TryStreamExt};
use hdfs_native::client::FileStatus;
use hdfs_native::{ClientBuilder, HdfsError};

use super::connection::RUNTIME;
use super::hadoop_conf::{HadoopConf, Route, UNREADABLE};
use super::{Answer, Client, ListedFile, Listing, folder};
use crate::model::{RemoteProblem, RemoteSetting};
use crate::source::listing::MAX_ENTRIES;
use crate::source::paths;
use crate::source::store::{EntryKind, RemoteFacts, Stat};

/// Of a NameNode. The client itself would wait for one for ever.
const LONGEST_SILENCE: Duration = Duration::from_secs(20);
/// Of all DataNodes of a block. The client may wait twice for each of three.
const LONGEST_STALL: Duration = Duration::from_secs(65);
/// Hadoop's own defaults try for minutes. These are enough to find the active NameNode, and a replica that answers.
const FEW_TRIES: [(&str, &str); 3] = [
    ("dfs.client.failover.max.attempts", "5"),
    ("dfs.client.failover.sleep.base.millis", "100"),
    ("dfs.client.socket-timeout", "10000"),
];
const STATS_AT_ONCE: usize = 32;

struct Hdfs {
    /// Each asks another NameNode first. A client goes on to the next when one refuses, but not when one is silent.
    clients: Vec<hdfs_native::Client>,
    last_to_answer: AtomicUsize,
}

pub fn connect(root: &str) -> Answer<Arc<dyn Client>> {
    let client = |route: Route| {
        let settings =
            FEW_TRIES.map(|(key, value)| (key.to_owned(), value.to_owned())).into_iter().chain(route.settings);
        let builder = ClientBuilder::new().with_url(route.url).with_config(settings);
        builder.with_io_runtime(RUNTIME.handle().clone()).build().map_err(|error| match error {
            HdfsError::XmlParseError(_) | HdfsError::IOError(_) => UNREADABLE,
            HdfsError::InvalidArgument(_) | HdfsError::UrlParseError(_) => RemoteProblem::NoNameNode,
            other => problem(other),
        })
    };
    let clients = HadoopConf::load()?.routes(root)?.into_iter().map(client).collect::<Answer<_>>()?;
    Ok(Arc::new(Hdfs { clients, last_to_answer: AtomicUsize::new(0) }))
}

impl Hdfs {
    async fn ask<'a, T>(&'a self, request: impl Fn(&'a hdfs_native::Client) -> BoxFuture<'a, Answer<T>>) -> Answer<T> {
        let first = self.last_to_answer.load(Relaxed);
        for turn in (first..self.clients.len()).chain(0..first) {
            let answer = request(&self.clients[turn]).await;
            if !matches!(answer, Err(RemoteProblem::NoAnswer)) {
                self.last_to_answer.store(turn, Relaxed);
                return answer;
            }
        }
        Err(RemoteProblem::NoAnswer)
    }

    async fn stat_of(&self, status: FileStatus) -> Stat {
        if status.isdir {
            return folder();
        }
        let block_bytes = status.blocksize.filter(|bytes| *bytes > 0);
        let is_being_written = self.has_unlisted_block(&status).await;
        Stat {
            stamp: 0,
            kind: EntryKind::File,
            size: status.length as u64,
            modified: SystemTime::UNIX_EPOCH + Duration::from_millis(status.modification_time),
            remote: Some(Arc::new(RemoteFacts { tag: None, block_bytes, is_being_written })),
        }
    }

    /// The client does not say whether a file is open. But the NameNode books a whole block for one that is being
    /// written. If a part of that block is in the listed size, `read` finds that out at no cost.
    async fn has_unlisted_block(&self, status: &FileStatus) -> bool {
        let size = status.length as u64;
        let Some(block) = status.blocksize.filter(|block| size.is_multiple_of(*block)) else { return false };
        let if_open = size.saturating_add(block).saturating_mul(status.replication.unwrap_or(1).max(1).into());
        let summary = self.ask(|client| in_time(client.get_content_summary(&status.path)).boxed()).await;
        summary.is_ok_and(|summary| summary.space_consumed == if_open)
    }
}

impl Client for Hdfs {
    fn stat<'a>(&'a self, path: &'a str) -> BoxFuture<'a, Answer<Option<Stat>>> {
        async move {
            let path = format!("/{path}");
            match self.ask(|client| in_time(client.get_file_info(&path)).boxed()).await {
                Ok(status) => Ok(Some(self.stat_of(FileStatus { path, ..status }).await)),
                Err(RemoteProblem::Replaced) => Ok(None),
                Err(other) => Err(other),
            }
        }
        .boxed()
    }

    fn list<'a>(&'a self, path: &'a str) -> BoxFuture<'a, Answer<Listing>> {
        async move {
            let path = format!("/{path}");
            let statuses = self.ask(|client| statuses_in(client, &path).boxed()).await?;
            let entry =
                |status: FileStatus| async move { (paths::name(&status.path).to_owned(), self.stat_of(status).await) };
            Ok(futures::stream::iter(statuses).map(entry).buffered(STATS_AT_ONCE).collect().await)
        }
        .boxed()
    }

    fn read<'a>(&'a self, version: &'a ListedFile, range: Range<u64>) -> BoxFuture<'a, Answer<Vec<Bytes>>> {
        async move {
            let path = format!("/{}", version.path);
            let file = self.ask(|client| in_time(client.read(&path)).boxed()).await?;
            // Blocks are never written over. So if the file is as listed after they were looked up, they are its own.
            if self.stat(&version.path).await?.as_ref() != Some(&version.stat) {
                return Err(RemoteProblem::Replaced);
            }
            // This length leaves out a block that is being written.
            if (file.file_length() as u64) < version.stat.size {
                return Err(RemoteProblem::BeingWritten);
            }
            let mut stream = Box::pin(file.read_range_stream(range.start as usize, (range.end - range.start) as usize));
            let mut chunks = Vec::new();
            while let Some(chunk) = within(LONGEST_STALL, stream.try_next()).await? {
                chunks.push(chunk);
            }
            Ok(chunks)
        }
        .boxed()
    }
}

async fn statuses_in(client: &hdfs_native::Client, path: &str) -> Answer<Vec<FileStatus>> {
    let mut statuses = Vec::new();
    let entries = client.list_status_iter(path, false);
    while statuses.len() <= MAX_ENTRIES {
        match in_time(entries.next().map(Option::transpose)).await {
            // A file lists itself.
            Ok(Some(status)) if status.path == path => {}
            Ok(Some(status)) => statuses.push(status),
            Ok(None) => return Ok(statuses),
            Err(RemoteProblem::Replaced) if statuses.is_empty() => return Ok(statuses),
            Err(other) => return Err(other),
        }
    }
    Err(RemoteProblem::TooManyEntries { most: MAX_ENTRIES })
}

async fn in_time<T>(request: impl Future<Output = Result<T, HdfsError>>) -> Answer<T> {
    within(LONGEST_SILENCE, request).await
}

async fn within<T>(limit: Duration, request: impl Future<Output = Result<T, HdfsError>>) -> Answer<T> {
    tokio::time::timeout(limit, request).await.map_err(|_| RemoteProblem::NoAnswer)?.map_err(problem)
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
        HdfsError::ChecksumError => failed(say!(hdfs_wrong_checksum)),
        HdfsError::DataTransferError(_) | HdfsError::BlocksNotFound(_) => failed(say!(hdfs_no_data_node)),
        HdfsError::UnsupportedFeature(_) => failed(say!(hdfs_unsupported_file)),
        HdfsError::OperationFailed(detail) if detail.contains("gssapi") => {
            RemoteProblem::BadSetting(RemoteSetting::KerberosLibrary)
        }
        _ => failed(say!(hdfs_odd_answer)),
    }
}
