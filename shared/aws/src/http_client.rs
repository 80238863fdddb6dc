//! One HTTP client for every AWS service. The SDK's own reads the system's root certificates at each cold start.

use std::time::Duration;

use aws_smithy_runtime_api::client::http::{
    HttpClient, HttpConnector, HttpConnectorFuture, HttpConnectorSettings, SharedHttpConnector,
};
use aws_smithy_runtime_api::client::orchestrator::{HttpRequest, HttpResponse};
use aws_smithy_runtime_api::client::{
    result::ConnectorError, runtime_components::RuntimeComponents,
};
use aws_smithy_types::body::SdkBody;
use toolgate_core::infra::egress::{Authorities, Roots};

use crate::Error;

/// How long INIT waits for a connection. Past it, the first call makes its own.
pub const CONNECT_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Debug)]
pub struct SharedClient(reqwest::Client);

impl SharedClient {
    pub fn new(roots: Roots) -> Result<Self, Error> {
        // A signed request must go as it is. The SDK repeats what fails, on a stale connection too.
        let builder = reqwest::Client::builder()
            .redirect(reqwest::redirect::Policy::none())
            .no_gzip()
            .no_proxy()
            .http1_only();
        Ok(Self(
            roots
                .apply(
                    builder.pool_idle_timeout(Duration::from_secs(50)),
                    &["http/1.1"],
                    &Authorities::default(),
                )
                .build()?,
        ))
    }

    /// Leaves a connection in the pool. The request is unsigned, so it needs no right and reads nothing.
    pub async fn connect(&self, endpoint: &str) {
        if let Ok(reply) = self.0.get(endpoint).timeout(CONNECT_TIME).send().await {
            let _ = reply.bytes().await;
        }
    }

    async fn send(self, request: HttpRequest) -> Result<HttpResponse, Error> {
        let request = request.try_into_http1x()?.map(reqwest::Body::wrap);
        let response = http::Response::from(
            self.0.execute(request.try_into()?).await.map_err(reqwest::Error::without_url)?,
        );
        Ok(response.map(SdkBody::from_body_1_x).try_into()?)
    }
}

impl HttpConnector for SharedClient {
    fn call(&self, request: HttpRequest) -> HttpConnectorFuture {
        let sent = self.clone().send(request);
        HttpConnectorFuture::new(async { sent.await.map_err(ConnectorError::io) })
    }
}

impl HttpClient for SharedClient {
    fn http_connector(
        &self,
        _: &HttpConnectorSettings,
        _: &RuntimeComponents,
    ) -> SharedHttpConnector {
        SharedHttpConnector::new(self.clone())
    }
}
