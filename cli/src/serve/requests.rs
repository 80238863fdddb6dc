//! Running each request to its end, whoever hangs up, within the process's bounds.

use std::{sync::Arc, time::Duration};

use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Router, extract::Request};
use hyper::service::Service;
use hyper_util::service::TowerToHyperService;
use tokio::runtime::Handle;
use tokio_util::task::TaskTracker;
use toolgate_core::infra::admission::{Admission, Pass};
use toolgate_core::{Error, base::limits};

/// A reply of this size may wait in memory for a client that reads slowly.
const LARGE_REPLY: usize = 128 * 1024;
const SMALL_CALL: u64 = 32 * 1024;

pub struct Requests {
    pub router: TowerToHyperService<Router>,
    pub admission: Arc<Admission>,
    pub running: TaskTracker,
    pub long_calls: TaskTracker,
    pub most: usize,
    pub call_time: Duration,
    /// For requests that may compute for long, and would hold up the other sockets of their thread.
    pub pool: Handle,
}

impl Requests {
    pub async fn answer(&self, mut request: Request, has_socket: bool) -> Response {
        let mut response = if !has_socket || self.running.len() >= self.most {
            toolgate_http::refusal(request.uri().clone(), Error::busy("clients")).await
        } else if hides_a_slash(request.uri().path()) {
            toolgate_http::refusal(request.uri().clone(), Error::not_found("route")).await
        } else {
            let pass = self.admission.for_client();
            request.extensions_mut().insert(pass.clone());
            let runtime = if is_small_call(&request) { &Handle::current() } else { &self.pool };
            let routed = self.router.call(request);
            // A task of its own, so that a hang-up cannot cancel a call between its send and its writes.
            match self.running.spawn_on(async move { (routed.await, pass).0 }, runtime).await {
                Ok(Ok(response)) => self.counted(response).await,
                Err(_) => StatusCode::SERVICE_UNAVAILABLE.into_response(),
            }
        };
        if response.status() == StatusCode::SERVICE_UNAVAILABLE {
            // A client that has been turned away should not keep a socket from the others.
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
        response
    }

    async fn counted(&self, response: Response) -> Response {
        let size = response.body().size_hint().exact().unwrap_or(0) as usize;
        if size < LARGE_REPLY {
            return response;
        }
        let ((head, body), pass) = (response.into_parts(), self.admission.for_client());
        pass.count(size);
        let bytes = to_bytes(body, size).await.unwrap_or_default();
        Response::from_parts(head, Body::from(Bytes::from_owner(Counted { bytes, _pass: pass })))
    }

    /// Waits for the requests and `async` calls under way, for as long as a call can take.
    pub async fn finish(&self) {
        self.running.close();
        self.long_calls.close();
        let both = futures::future::join(self.running.wait(), self.long_calls.wait());
        let _ = tokio::time::timeout(limits::outlasting(self.call_time), both).await;
    }
}

fn is_small_call(request: &Request) -> bool {
    matches!(request.uri().path(), "/api/v1/tools/execute" | "/proxy/tools/execute" | "/mcp")
        && request.body().size_hint().upper().is_some_and(|bytes| bytes <= SMALL_CALL)
}

/// No id has one. API Gateway decodes it before it routes, and finds no route.
fn hides_a_slash(path: &str) -> bool {
    path.contains("%2F") || path.contains("%2f")
}

struct Counted {
    bytes: Bytes,
    _pass: Arc<Pass>,
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
