//! The HTTP client under object_store. It follows no redirect, so that it talks to the user's endpoint alone.

use std::time::Duration;

use memchr::memmem::find;
use object_store::ClientOptions;
use object_store::client::{
    HttpClient, HttpConnector, HttpError, HttpErrorKind, HttpRequest, HttpResponse, HttpService,
};

const LONGEST_SILENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Debug)]
pub struct Http(reqwest::Client);

impl Http {
    pub fn new(needs_tls: bool) -> reqwest::Result<Self> {
        // It fails only if a provider is there already.
        #[expect(deprecated, reason = "the other provider is a large build of C, and wants more tools on Windows")]
        rustls::crypto::ring::default_provider().install_default().ok();
        let builder = reqwest::Client::builder()
            .user_agent(concat!("dryread/", env!("CARGO_PKG_VERSION")))
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(LONGEST_SILENCE)
            .read_timeout(LONGEST_SILENCE);
        if needs_tls { builder } else { builder.tls_certs_only([]) }.build().map(Self)
    }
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
        let response = self.0.call(request).await?;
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
