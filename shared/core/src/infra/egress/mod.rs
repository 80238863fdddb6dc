//! The one way out to the network.

mod address;
mod network;
mod redirect;
mod roots;

use std::error::Error as _;
use std::sync::{PoisonError, RwLock};
use std::time::{Duration, SystemTime};

pub use address::parse_net;
use address::{Blocked, Guard};
use bytes::Bytes;
use http::{HeaderValue, header};
pub use ipnet::IpNet;
pub use network::{Network, Proxy};
use reqwest::Client;
pub use roots::{Authorities, Roots};
use tokio::runtime::{self, Handle};
use url::{Host, Url};

use crate::Result;
use crate::base::{deadline::Deadline, limits};
use crate::infra::admission::Pass;
use crate::spec::message::{Auth, Failure, Request, Response};

/// Under the 5 s after which many servers close an idle connection. A write that meets a closing
/// connection cannot be repeated, and a frozen Lambda does not notice one closing.
const IDLE_TIME: Duration = Duration::from_secs(4);
/// For each runtime, of which `serve` has up to five.
const IDLE_PER_HOST: usize = 32;
/// Room is taken ahead of a body of unknown length, but never much more than it needs.
const LARGEST_GROWTH: usize = 4 * 1024 * 1024;
const CONNECT_TIME: Duration = Duration::from_secs(8);

#[derive(Clone, Copy, PartialEq)]
pub enum Reuse {
    Pooled,
    /// For a request that must not meet a stale connection.
    Fresh,
}

pub struct Egress {
    network: Network,
    /// Made on first use, since loading root certificates takes time.
    clients: RwLock<Vec<(Purpose, Result<Client, Failure>)>>,
}

/// A connection is driven by the runtime that opened it, so each runtime keeps its own.
#[derive(PartialEq)]
struct Purpose {
    runtime: runtime::Id,
    is_encrypted: bool,
    reuse: Reuse,
}

impl Egress {
    pub fn new(network: Network) -> Self {
        Self { network, clients: Default::default() }
    }

    /// Sends a request, and follows redirects by our own rule.
    pub async fn send(
        &self,
        request: &Request,
        auth: &Auth,
        pass: &Pass,
        deadline: Deadline,
    ) -> Result<Response, Failure> {
        if deadline.remaining().is_zero() {
            return Err(Failure::Unreachable("the call's time had run out".to_owned()));
        }
        deadline
            .run(redirect::follow(self, request, auth, pass))
            .await
            .unwrap_or(Err(Failure::TimedOut))
    }

    /// One request and its whole reply, of `cap` bytes at most.
    pub async fn exchange(
        &self,
        request: &Request,
        auth: &Auth,
        reuse: Reuse,
        cap: usize,
    ) -> Result<Response, Failure> {
        read(self.open(request, auth, reuse).await?, cap, &Pass::default()).await
    }

    async fn hop(&self, request: &Request, auth: &Auth, pass: &Pass) -> Result<Response, Failure> {
        read(self.open(request, auth, Reuse::Pooled).await?, limits::UPSTREAM_REPLY_BYTES, pass)
            .await
    }

    /// One request, with the reply's body still to be read.
    pub async fn open(
        &self,
        request: &Request,
        auth: &Auth,
        reuse: Reuse,
    ) -> Result<reqwest::Response, Failure> {
        let client = self.client(&request.url, reuse).await?;
        let Request { method, url, mut headers, body, .. } = request.signed(auth)?;
        if body.is_empty() && !method.is_safe() {
            // Google, for one, refuses a write that states no length.
            headers.insert(header::CONTENT_LENGTH, HeaderValue::from(0));
        }
        let mut outbound = reqwest::Request::new(method, url);
        *outbound.headers_mut() = headers;
        *outbound.body_mut() = (!body.is_empty()).then(|| body.into());
        client.execute(outbound).await.map_err(classify)
    }

    /// Whether the rules allow an address, as far as that is known before its name is looked up.
    pub async fn permits(&self, url: &Url) -> bool {
        !matches!(self.client(url, Reuse::Pooled).await, Err(Failure::Blocked))
    }

    async fn client(&self, url: &Url, reuse: Reuse) -> Result<Client, Failure> {
        let guard = self.network.guard(url.scheme() == "https");
        // A literal address never meets the resolver, and nor does a name that a proxy is asked for.
        let allowed = match url.host().filter(|_| matches!(url.scheme(), "http" | "https")) {
            Some(Host::Ipv4(address)) => guard.allows(address.into()),
            Some(Host::Ipv6(address)) => guard.allows(address.into()),
            Some(Host::Domain(_)) if !guard.encrypted && guard.opened.is_empty() => false,
            Some(Host::Domain(name)) if self.network.proxy.is_some() => {
                Box::pin(guard.allows_all_of(name)).await?
            }
            Some(Host::Domain(_)) => true,
            None => false,
        };
        if !allowed {
            return Err(Failure::Blocked);
        }
        let purpose =
            Purpose { runtime: Handle::current().id(), is_encrypted: guard.encrypted, reuse };
        let among = |clients: &[(Purpose, Result<Client, Failure>)]| {
            clients.iter().find(|(its, _)| *its == purpose).map(|(_, client)| client.clone())
        };
        if let Some(known) = among(&self.clients.read().unwrap_or_else(PoisonError::into_inner)) {
            return known;
        }
        let built = build_client(guard, reuse, &self.network);
        let mut clients = self.clients.write().unwrap_or_else(PoisonError::into_inner);
        among(&clients).unwrap_or_else(|| {
            clients.push((purpose, built.clone()));
            built
        })
    }
}

/// The cap counts bytes after decoding.
pub async fn read(
    mut response: reqwest::Response,
    cap: usize,
    pass: &Pass,
) -> Result<Response, Failure> {
    let (status, headers) = (response.status(), std::mem::take(response.headers_mut()));
    let (mut body, mut held) = (Vec::new(), 0);
    let (mut length, mut chunk) = (response.content_length().unwrap_or(0) as usize, Bytes::new());
    loop {
        if length > cap {
            return Err(Failure::TooLarge(status));
        }
        if length > held {
            let room = length.max(cap.min(held + held.min(LARGEST_GROWTH)));
            pass.hold(room - held).await.map_err(|_| Failure::NoRoom)?;
            body.reserve_exact(room - body.len());
            held = room;
        }
        body.extend_from_slice(&chunk);
        let Some(next) = response.chunk().await.map_err(|_| Failure::Cut)? else { break };
        (length, chunk) = (body.len() + next.len(), next);
    }
    let retry_after = retry_after(&headers);
    let mut whole = Response { status, headers, body: body.into(), redirected: false, retry_after };
    match whole.decode(cap) {
        // Its status says all that a renewal or a retry needs.
        Err(failure @ Failure::Coding(..)) if !status.is_success() => {
            whole.body = format!("The reply is left out: {failure}.").into();
            whole.headers.remove(header::CONTENT_TYPE);
        }
        decoded => decoded?,
    }
    pass.count(whole.body.len().saturating_sub(held));
    Ok(whole)
}

fn retry_after(headers: &http::HeaderMap) -> Option<Duration> {
    let text = headers.get(header::RETRY_AFTER)?.to_str().ok()?.trim();
    let until = |date: SystemTime| date.duration_since(SystemTime::now()).unwrap_or_default();
    let seconds = text.parse().ok().filter(|seconds| (0.0..=f64::from(u32::MAX)).contains(seconds));
    seconds.map(Duration::from_secs_f64).or_else(|| httpdate::parse_http_date(text).ok().map(until))
}

fn build_client(guard: Guard, reuse: Reuse, network: &Network) -> Result<Client, Failure> {
    let mut builder = Client::builder()
        .redirect(reqwest::redirect::Policy::none())
        .retry(reqwest::retry::never())
        .no_proxy()
        .connect_timeout(CONNECT_TIME)
        .pool_idle_timeout(IDLE_TIME)
        .pool_max_idle_per_host(if reuse == Reuse::Fresh { 0 } else { IDLE_PER_HOST });
    if let Some(proxy) = &network.proxy {
        builder = builder.proxy(proxy.route.clone());
    }
    let builder = match guard.encrypted || network.proxy.is_some() {
        true => network.roots.apply(builder, &["h2", "http/1.1"], &network.authorities),
        false => builder.tls_certs_only([]),
    };
    builder.dns_resolver(guard).build().map_err(|error| Failure::Unreachable(root_cause(&error)))
}

fn classify(error: reqwest::Error) -> Failure {
    if std::iter::successors(error.source(), |cause| (*cause).source())
        .any(|cause| cause.is::<Blocked>())
    {
        Failure::Blocked
    } else if error.is_connect() || error.is_builder() {
        Failure::Unreachable(root_cause(&error))
    } else {
        Failure::Cut
    }
}

/// reqwest's own message holds the URL, and that may hold a key.
fn root_cause(error: &reqwest::Error) -> String {
    let root = std::iter::successors(error.source(), |cause| (*cause).source()).last();
    root.map_or_else(|| "the request could not be made".to_owned(), ToString::to_string)
}
