//! What goes out, what comes back, and the ways in which that fails.

mod auth;
mod content;
mod redact;
mod sigv4;

use std::{sync::LazyLock, time::Duration};

pub use auth::Auth;
use bytes::Bytes;
pub use content::{is_text, media_type};
use http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC};
pub use redact::{MASK, Redactor};
use regex::Regex;
use serde_json::{Map, Value};
pub(crate) use sigv4::AwsSigner;
use url::Url;

use crate::{Code, Error, base::json};

/// All but the signs that mean nothing in any part of a URL.
pub(crate) const RESERVED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// Headers that describe the connection or the framing, which the client alone must set.
pub fn is_transport_header(name: &HeaderName) -> bool {
    let name = name.as_str();
    name.starts_with("proxy-")
        || matches!(
            name,
            "host" | "connection" | "keep-alive" | "upgrade" | "te" | "trailer" | "expect"
        )
        || matches!(name, "content-length" | "transfer-encoding" | "accept-encoding")
}

/// Headers that no argument may set.
pub fn is_reserved_header(name: &HeaderName) -> bool {
    is_transport_header(name) || name == header::AUTHORIZATION || name == header::COOKIE
}

#[derive(Clone)]
pub struct Request {
    pub method: Method,
    pub url: Url,
    pub headers: HeaderMap,
    pub body: Bytes,
    /// Sending it twice does no harm.
    pub is_read: bool,
}

impl Request {
    pub fn new(method: Method, url: Url) -> Self {
        let mut headers = HeaderMap::new();
        headers.insert(
            header::USER_AGENT,
            HeaderValue::from_static(concat!("toolgate/", env!("CARGO_PKG_VERSION"))),
        );
        headers.insert(header::ACCEPT, HeaderValue::from_static("application/json, */*;q=0.8"));
        Self { is_read: method.is_safe(), method, url, headers, body: Bytes::new() }
    }

    pub(crate) fn with_body(mut self, content_type: &'static str, body: impl Into<Bytes>) -> Self {
        self.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
        Self { body: body.into(), ..self }
    }

    /// With a body of fields, which a form holds as text.
    pub(crate) fn with_fields(self, as_json: bool, fields: Map<String, Value>) -> Self {
        if as_json {
            return self.with_body("application/json", Value::from(fields).to_string());
        }
        let pairs = fields.iter().map(|(name, value)| (name, json::text(value)));
        let form = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        self.with_body("application/x-www-form-urlencoded", form)
    }
}

pub struct Response {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Bytes,
    /// This answers a later request than the one that was sent.
    pub redirected: bool,
    pub retry_after: Option<Duration>,
}

impl Response {
    pub(crate) fn json(body: Bytes) -> Self {
        let headers = HeaderMap::from_iter([(
            header::CONTENT_TYPE,
            HeaderValue::from_static("application/json"),
        )]);
        Self { status: StatusCode::OK, headers, body, redirected: false, retry_after: None }
    }

    pub fn header(&self, name: impl header::AsHeaderName) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// A parameter of `WWW-Authenticate`.
    pub fn challenge(&self, name: &str) -> Option<String> {
        static PARAMETER: LazyLock<Option<Regex>> =
            LazyLock::new(|| Regex::new(r#"([A-Za-z_]+) *= *(?:"([^"]*)"|([^ ,]+))"#).ok());
        let lines = self.headers.get_all(header::WWW_AUTHENTICATE).into_iter();
        let found = lines
            .filter_map(|line| line.to_str().ok())
            .flat_map(|line| PARAMETER.iter().flat_map(|pattern| pattern.captures_iter(line)))
            .find(|found| found[1].eq_ignore_ascii_case(name))?;
        Some(found.get(2).or(found.get(3))?.as_str().to_owned())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("its address is private or special, or it uses plain http")]
    Blocked,
    /// No connection was made, so nothing was sent.
    #[error("{0}")]
    Unreachable(String),
    #[error("it did not answer in time")]
    TimedOut,
    #[error("its reply broke off or could not be read")]
    Cut,
    #[error("its reply was too large")]
    TooLarge(StatusCode),
    #[error("its content coding `{1}` could not be decoded")]
    Coding(StatusCode, String),
    /// This process had no room for the reply to a read.
    #[error("there was no room for its reply")]
    NoRoom,
}

impl Failure {
    pub fn into_error(self, is_read: bool) -> Error {
        match self {
            Self::Blocked => Code::BlockedAddress.error(format!(
                "The upstream may not be called: {self}; the operator can open a range with \
                 --allow-net or AllowNet."
            )),
            Self::Unreachable(_) => Code::UpstreamUnreachable
                .error(format!("The upstream could not be reached, and nothing was sent: {self}.")),
            Self::TooLarge(status) => Code::TooLarge
                .error("The call ran, but its result was too large: the limit is 50 MB, or 16 MB for a list of tools.")
                .with("upstreamStatus", status.as_u16()),
            Self::Coding(status, _) => Error::unjudged(status.as_u16(), self),
            _ if !is_read => Code::OutcomeUnknown.error(format!(
                "The upstream may have acted on the call, but {self}. Check before you repeat it."
            )),
            Self::NoRoom => Error::busy("large bodies in memory"),
            Self::TimedOut => Code::Timeout.error(
                "The upstream did not answer in time. The call only reads, so it is safe to \
                 repeat.",
            ),
            Self::Cut => Code::UpstreamError.error(format!(
                "The upstream failed: {self}. The call only reads, so it is safe to repeat."
            )),
        }
    }
}
