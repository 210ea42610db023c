//! The HTTP client under object_store. It follows no redirect, so that it talks to the user's endpoint alone.

use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use memchr::memmem::find;
use object_store::ClientOptions;
use object_store::client::{
    HttpClient, HttpConnector, HttpError, HttpErrorKind, HttpRequest, HttpResponse, HttpService,
};
use regex::Regex;
use reqwest::Certificate;

use super::Answer;
use super::s3_settings::Settings;
use crate::model::{RemoteProblem, RemoteSetting};

const LONGEST_SILENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Debug)]
pub struct Http {
    network: Arc<dyn HttpService>,
    named_region: Arc<OnceLock<String>>,
}

impl Http {
    pub fn new(settings: &Settings) -> Answer<Self> {
        // It fails only if a provider is there already.
        #[expect(deprecated, reason = "the other provider is a large build of C, and wants more tools on Windows")]
        rustls::crypto::ring::default_provider().install_default().ok();
        let builder = reqwest::Client::builder()
            .user_agent(concat!("dryread/", env!("CARGO_PKG_VERSION")))
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(LONGEST_SILENCE)
            .read_timeout(LONGEST_SILENCE);
        let is_plain = settings.bucket_url.as_ref().is_some_and(|url| url.scheme() == "http");
        let client = match &settings.ca_bundle {
            _ if is_plain => builder.tls_certs_only([]).build().ok(),
            // As in AWS's own tools, the bundle takes the place of the system's list.
            Some(path) => certificates_in(path).and_then(|bundle| builder.tls_certs_only(bundle).build().ok()),
            None => builder.build().ok(),
        };
        let setting = match settings.ca_bundle {
            Some(_) => RemoteSetting::CertificateBundle,
            None => RemoteSetting::SystemCertificates,
        };
        Ok(Self::over(Arc::new(client.ok_or(RemoteProblem::BadSetting(setting))?)))
    }

    pub fn over(network: Arc<dyn HttpService>) -> Self {
        Self { network, named_region: Arc::default() }
    }

    /// Where a refusal said that the bucket is.
    pub fn named_region(&self) -> Option<&str> {
        self.named_region.get().map(String::as_str)
    }

    fn note_region(&self, refusal: &HttpResponse) {
        // It goes into a host's name and into a message.
        static REGION: LazyLock<Regex> =
            LazyLock::new(|| Regex::new("^[a-z]{2,4}(-[a-z]{1,12}){1,2}-[0-9]{1,2}$").expect("it is valid"));
        let named = refusal.headers().get("x-amz-bucket-region").and_then(|value| value.to_str().ok());
        if let Some(region) = named.filter(|region| REGION.is_match(region)) {
            self.named_region.get_or_init(|| region.into());
        }
    }
}

#[expect(clippy::disallowed_methods, reason = "it is no file of the data")]
fn certificates_in(path: &std::path::Path) -> Option<Vec<Certificate>> {
    Certificate::from_pem_bundle(&std::fs::read(path).ok()?).ok().filter(|bundle| !bundle.is_empty())
}

impl HttpConnector for Http {
    fn connect(&self, _: &ClientOptions) -> object_store::Result<HttpClient> {
        Ok(HttpClient::new(self.clone()))
    }
}

#[async_trait::async_trait]
impl HttpService for Http {
    /// An old store says that a listing goes on, and gives no token for that. object_store would take it for whole.
    async fn call(&self, request: HttpRequest) -> Result<HttpResponse, HttpError> {
        let is_whole_listing =
            request.uri().query().is_some_and(|query| query.contains("list-type=") && !query.contains("max-keys="));
        let response = self.network.call(request).await?;
        if matches!(response.status().as_u16(), 301 | 307 | 400) {
            self.note_region(&response);
        }
        if !is_whole_listing {
            return Ok(response);
        }
        let (head, body) = response.into_parts();
        let body = body.bytes().await?;
        if find(&body, b"<IsTruncated>true").is_some() && find(&body, b"<NextContinuationToken>").is_none() {
            return Err(HttpError::new(HttpErrorKind::Decode, std::io::Error::other("a listing with no end")));
        }
        Ok(HttpResponse::from_parts(head, body.into()))
    }
}
