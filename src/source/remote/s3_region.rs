//! Follows a bucket to the region that Amazon names. Only that name is taken from the answer, never an address.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use bytes::Bytes;
use futures::FutureExt;
use futures::future::BoxFuture;

use super::s3::S3;
use super::s3_http::Http;
use super::s3_settings::Settings;
use super::{Answer, Client, ListedFile, Listing};
use crate::model::{Access, RemoteProblem};
use crate::source::store::Stat;

pub fn connect(bucket: &str, access: Access) -> Answer<Arc<dyn Client>> {
    let settings = Settings::find(bucket, access, |name| std::env::var(name).ok())?;
    let http = Http::new(&settings)?;
    Ok(Arc::new(Bucket::new(bucket, settings, http)?))
}

struct Bucket {
    name: String,
    settings: Settings,
    http: Http,
    as_set: S3,
    /// It is followed once, so that two regions cannot send a request to and fro.
    followed: OnceLock<Answer<S3>>,
}

impl Bucket {
    fn new(name: &str, settings: Settings, http: Http) -> Answer<Self> {
        let as_set = S3::new(name, &settings, &settings.region, http.clone())?;
        Ok(Self { name: name.into(), settings, http, as_set, followed: OnceLock::new() })
    }

    async fn ask<'a, T>(&'a self, request: impl Fn(&'a S3) -> BoxFuture<'a, Answer<T>>) -> Answer<T> {
        if let Some(followed) = self.followed.get() {
            return request(followed.as_ref().map_err(Clone::clone)?).await;
        }
        let problem = match request(&self.as_set).await {
            Err(problem) => problem,
            found => return found,
        };
        match self.http.named_region().filter(|region| *region != self.settings.region) {
            Some(region) if self.settings.may_follow_to(region) => {
                let follow = || S3::new(&self.name, &self.settings, region, self.http.clone());
                request(self.followed.get_or_init(follow).as_ref().map_err(Clone::clone)?).await
            }
            Some(region) if problem == RemoteProblem::OtherRegion => {
                Err(RemoteProblem::InRegion { region: region.into() })
            }
            _ => Err(problem),
        }
    }
}

impl Client for Bucket {
    fn stat<'a>(&'a self, path: &'a str) -> BoxFuture<'a, Answer<Option<Stat>>> {
        self.ask(move |s3| s3.stat(path)).boxed()
    }

    fn list<'a>(&'a self, path: &'a str) -> BoxFuture<'a, Answer<Listing>> {
        self.ask(move |s3| s3.list(path)).boxed()
    }

    fn read<'a>(&'a self, version: &'a ListedFile, range: Range<u64>) -> BoxFuture<'a, Answer<Vec<Bytes>>> {
        self.ask(move |s3| s3.read(version, range.clone())).boxed()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use object_store::client::{HttpError, HttpRequest, HttpResponse, HttpService};

    use super::super::connection::RUNTIME;
    use super::*;
    use crate::work::lock;

    /// Stands in for the network, so nothing is sent. It notes the host of each request and the region in its signature.
    #[derive(Debug)]
    struct Desk {
        home: &'static str,
        refusal: u16,
        seen: Mutex<Vec<String>>,
    }

    #[async_trait::async_trait]
    impl HttpService for Desk {
        async fn call(&self, request: HttpRequest) -> Result<HttpResponse, HttpError> {
            let signed_for = request.headers()["authorization"].to_str().unwrap().split('/').nth(2).unwrap();
            lock(&self.seen).push(format!("{} {signed_for}", request.uri().host().unwrap()));
            let (status, body) = match self.refusal {
                _ if signed_for == self.home => (200, "<ListBucketResult></ListBucketResult>"),
                400 => (400, "<Error><Code>AuthorizationHeaderMalformed</Code></Error>"),
                other => (other, ""),
            };
            let mut response = HttpResponse::new(body.to_owned().into());
            *response.status_mut() = status.try_into().unwrap();
            response.headers_mut().insert("x-amz-bucket-region", self.home.parse().unwrap());
            Ok(response)
        }
    }

    /// What two listings come to, and their requests.
    fn list_twice(home: &'static str, refusal: u16, endpoint: Option<&str>) -> (Option<RemoteProblem>, Vec<String>) {
        let variable = |name: &str| match name {
            "AWS_ACCESS_KEY_ID" | "AWS_SECRET_ACCESS_KEY" => Some("made-up".into()),
            "AWS_ENDPOINT_URL" => endpoint.map(Into::into),
            _ => None,
        };
        let settings = Settings::find("sales", Access::default(), variable).unwrap();
        let desk = Arc::new(Desk { home, refusal, seen: Mutex::default() });
        let bucket = Bucket::new("sales", settings, Http::over(desk.clone())).unwrap();
        let [first, second] = ["a", "b"].map(|path| RUNTIME.block_on(bucket.list(path)).err());
        assert_eq!(first, second);
        (first, lock(&desk.seen).clone())
    }

    #[test]
    fn a_bucket_at_amazon_is_followed_to_its_region() {
        let there = "s3.eu-west-1.amazonaws.com eu-west-1";
        for refusal in [301, 400] {
            let (problem, seen) = list_twice("eu-west-1", refusal, None);
            assert_eq!(problem, None);
            assert_eq!(seen, ["s3.us-east-1.amazonaws.com us-east-1", there, there]);
        }
    }

    #[test]
    fn no_other_store_is_followed_nor_any_odd_name() {
        let named = |region: &str| RemoteProblem::InRegion { region: region.into() };
        for (home, endpoint, host, wanted) in [
            ("eu-west-1", Some("https://store.test"), "store.test", named("eu-west-1")),
            ("cn-north-1", None, "s3.us-east-1.amazonaws.com", named("cn-north-1")),
            ("store.test/eu-west-1", None, "s3.us-east-1.amazonaws.com", RemoteProblem::OtherRegion),
        ] {
            assert_eq!(list_twice(home, 301, endpoint), (Some(wanted), vec![format!("{host} us-east-1"); 2]));
        }
    }
}
