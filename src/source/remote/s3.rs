//! S3, and the stores that speak its protocol, shown as folders in the way of Hadoop's S3A.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use bytes::Bytes;
use futures::future::BoxFuture;
use futures::{FutureExt, TryStreamExt};
use object_store::aws::{AmazonS3, AmazonS3Builder, AwsCredential};
use object_store::client::{HttpError, HttpErrorKind};
use object_store::list::{PaginatedListOptions, PaginatedListResult, PaginatedListStore};
use object_store::path::Path as Key;
use object_store::{BackoffConfig, Error, GetOptions, ObjectMeta, ObjectStore, RetryConfig, StaticCredentialProvider};
use regex::Regex;

use super::s3_http::Http;
use super::s3_settings::Settings;
use super::{Answer, Client, ListedFile, Listing, folder};
use crate::model::RemoteProblem;
use crate::source::listing::MAX_ENTRIES;
use crate::source::store::{EntryKind, RemoteFacts, Stat};

/// No new try starts after this.
const PATIENCE: Duration = Duration::from_secs(15);
/// A page may be empty, so the number of entries does not end a listing that goes in circles.
const MOST_PAGES: usize = 10_000;
/// How older tools mark a folder. S3A does not show these.
const OLD_MARKER: &str = "_$folder$";

/// A bucket in one region.
pub struct S3(AmazonS3);

impl S3 {
    pub fn new(bucket: &str, settings: &Settings, region: &str, http: Http) -> Answer<Self> {
        let backoff =
            BackoffConfig { init_backoff: Duration::from_millis(100), max_backoff: Duration::from_secs(2), base: 3.0 };
        // Given no keys at all, object_store would ask the instance-metadata address for some.
        let keys = settings.keys.as_ref();
        let credential = AwsCredential {
            key_id: keys.map(|keys| keys.key_id.clone()).unwrap_or_default(),
            secret_key: keys.map(|keys| keys.secret_key.clone()).unwrap_or_default(),
            token: keys.and_then(|keys| keys.token.clone()),
        };
        let builder = AmazonS3Builder::new()
            .with_skip_signature(keys.is_none())
            .with_credentials(Arc::new(StaticCredentialProvider::new(credential)))
            .with_bucket_name(bucket)
            .with_region(region)
            .with_retry(RetryConfig { backoff, max_retries: 10, retry_timeout: PATIENCE })
            .with_http_connector(http)
            .with_endpoint(settings.address(bucket, region))
            // The address holds the bucket already.
            .with_virtual_hosted_style_request(true);
        builder.build().map(Self).map_err(problem)
    }

    async fn page(&self, path: &str, options: PaginatedListOptions) -> Answer<PaginatedListResult> {
        let prefix = (!path.is_empty()).then(|| format!("{path}/"));
        let options = PaginatedListOptions { delimiter: Some("/".into()), ..options };
        self.0.list_paginated(prefix.as_deref(), options).await.map_err(problem)
    }

    async fn object(&self, path: &str) -> Answer<Option<Stat>> {
        if path.is_empty() {
            return Ok(None);
        }
        match self.0.get_opts(&key(path)?, GetOptions { head: true, ..GetOptions::default() }).await {
            // Such as the login page of a proxy.
            Ok(found) if found.meta.e_tag.is_none() => Err(not_s3()),
            Ok(found) => Ok(Some(stat_of(found.meta))),
            Err(Error::NotFound { .. }) => Ok(None),
            Err(error) => Err(problem(error)),
        }
    }

    async fn is_folder(&self, path: &str) -> Answer<bool> {
        match self.page(path, PaginatedListOptions { max_keys: Some(2), ..PaginatedListOptions::default() }).await {
            Ok(PaginatedListResult { result, page_token }) => Ok(path.is_empty()
                || page_token.is_some()
                || !result.objects.is_empty()
                || !result.common_prefixes.is_empty()),
            Err(RemoteProblem::OddKey) => Ok(true),
            Err(other) => Err(other),
        }
    }
}

impl Client for S3 {
    fn stat<'a>(&'a self, path: &'a str) -> BoxFuture<'a, Answer<Option<Stat>>> {
        async move {
            match futures::future::join(self.object(path), self.is_folder(path)).await {
                (Ok(Some(object)), _) => Ok(Some(object)),
                // Keys that are limited to a folder may not look at its name.
                (Ok(None) | Err(RemoteProblem::Denied), Ok(true)) => Ok(Some(folder())),
                (Ok(None), Ok(false)) => Ok(None),
                // The listing's error comes first, as only it has a body that says why.
                (_, Err(problem)) | (Err(problem), _) => Err(problem),
            }
        }
        .boxed()
    }

    fn list<'a>(&'a self, path: &'a str) -> BoxFuture<'a, Answer<Listing>> {
        async move {
            let mut listing = Listing::new();
            let mut page_token = None;
            let mut tokens = HashSet::new();
            // The folder's own marker comes back under the folder's name.
            let name_of = |key: &Key| key.filename().filter(|_| key.as_ref() != path).map(str::to_owned);
            for _ in 0..MOST_PAGES {
                let page =
                    self.page(path, PaginatedListOptions { page_token, ..PaginatedListOptions::default() }).await?;
                listing.extend(page.result.common_prefixes.iter().filter_map(|key| Some((name_of(key)?, folder()))));
                let files = page
                    .result
                    .objects
                    .into_iter()
                    .filter_map(|object| Some((name_of(&object.location)?, stat_of(object))));
                listing.extend(files.filter(|(name, _)| !name.ends_with(OLD_MARKER)));
                page_token = page.page_token.filter(|token| !token.is_empty());
                if listing.len() > MAX_ENTRIES {
                    break;
                } else if page_token.is_none() {
                    return Ok(listing);
                } else if !tokens.insert(page_token.clone()) {
                    return Err(not_s3());
                }
            }
            Err(RemoteProblem::TooManyEntries { most: MAX_ENTRIES })
        }
        .boxed()
    }

    fn read<'a>(&'a self, version: &'a ListedFile, range: Range<u64>) -> BoxFuture<'a, Answer<Vec<Bytes>>> {
        async move {
            let options = GetOptions {
                if_match: tag_of(&version.stat).map(|tag| format!("\"{tag}\"")),
                range: Some(range.into()),
                ..GetOptions::default()
            };
            let found = self.0.get_opts(&key(&version.path)?, options).await.map_err(problem)?;
            // Not every store heeds the condition.
            if !is_same(&version.stat, &stat_of(found.meta.clone())) {
                return Err(RemoteProblem::Replaced);
            }
            found.into_stream().try_collect().await.map_err(problem)
        }
        .boxed()
    }
}

fn not_s3() -> RemoteProblem {
    RemoteProblem::Failed { code: say!(s3_odd_answer).into() }
}

fn key(path: &str) -> Answer<Key> {
    Key::parse(path).map_err(|_| RemoteProblem::OddKey)
}

fn stat_of(object: ObjectMeta) -> Stat {
    let facts = RemoteFacts { tag: object.e_tag.map(|tag| tag.trim_matches('"').into()), ..RemoteFacts::default() };
    Stat {
        kind: EntryKind::File,
        size: object.size,
        modified: object.last_modified.into(),
        stamp: 0,
        remote: Some(facts.into()),
    }
}

fn tag_of(stat: &Stat) -> Option<&str> {
    stat.remote.as_ref()?.tag.as_deref().filter(|tag| !tag.is_empty())
}

fn is_same(listed: &Stat, found: &Stat) -> bool {
    let second = |stat: &Stat| chrono::DateTime::<chrono::Utc>::from(stat.modified).timestamp();
    let has_same_content = match (tag_of(listed), tag_of(found)) {
        (Some(listed), Some(found)) => listed == found,
        _ => second(listed) == second(found),
    };
    has_same_content && listed.size == found.size
}

/// object_store gives a server's answer only as text. Nothing but its status and its code is taken from that.
fn problem(error: Error) -> RemoteProblem {
    static STATUS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"status code: (\d{3})").expect("it is valid"));
    static CODE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"<Code>([A-Za-z.]{1,60})</Code>").expect("it is valid"));
    let text = error.to_string();
    let find =
        |pattern: &Regex| pattern.captures(&text).and_then(|found| found.get(1)).map_or("", |found| found.as_str());
    let mut causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
    let transport = causes.find_map(|cause| cause.downcast_ref::<HttpError>()).map(HttpError::kind);

    match (find(&STATUS), find(&CODE)) {
        _ if matches!(error, Error::InvalidPath { .. }) => RemoteProblem::OddKey,
        _ if transport == Some(HttpErrorKind::Connect) => RemoteProblem::Unreachable,
        _ if transport == Some(HttpErrorKind::Decode) => not_s3(),
        _ if transport.is_some() => RemoteProblem::NoAnswer,
        (_, "ExpiredToken" | "TokenRefreshRequired" | "SecurityTokenExpired") => RemoteProblem::KeysExpired,
        (
            _,
            "InvalidAccessKeyId" | "SignatureDoesNotMatch" | "InvalidToken" | "InvalidTokenId" | "RequestTimeTooSkewed",
        ) => RemoteProblem::KeysRefused,
        (_, "NoSuchBucket") => RemoteProblem::NoBucket,
        (_, "InvalidObjectState") => RemoteProblem::Archived,
        ("301" | "302" | "307", _) | (_, "AuthorizationHeaderMalformed") => RemoteProblem::OtherRegion,
        ("", _) if text.contains("redirect without LOCATION") => RemoteProblem::OtherRegion,
        ("401" | "403", _) => RemoteProblem::Denied,
        ("412" | "416", _) | (_, "NoSuchKey") => RemoteProblem::Replaced,
        ("429" | "503", _) => RemoteProblem::Throttled,
        ("", _) => not_s3(),
        (status, code) => RemoteProblem::Failed { code: format!("{status} {code}").trim_end().into() },
    }
}
