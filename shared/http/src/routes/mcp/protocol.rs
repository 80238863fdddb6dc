//! What the protocol asks of a request: where it comes from, its revision, and the headers that
//! repeat its body for proxies to route by.

use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, header, request::Parts};
use serde_json::{Map, Value, json};
use toolgate_core::Error;
use toolgate_core::base::error::excerpt;
use toolgate_core::spec::message::media_type;
use toolgate_core::upstream::param_headers;

use super::rpc::{self, Fault, Message};
use crate::kit::{public_url::PublicUrl, reply::ApiError};

/// The first revision with no handshake, in which each request states its own terms.
const MODERN: &str = "2026-07-28";
const NEWEST_WITH_HANDSHAKE: &str = "2025-11-25";
pub const REVISIONS: [&str; 5] =
    ["2024-11-05", "2025-03-26", "2025-06-18", NEWEST_WITH_HANDSHAKE, MODERN];
const VERSION: &str = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";

/// A page on another site must not reach the endpoint, even under a name that now leads here.
pub fn admit(request: &Parts, public: &PublicUrl) -> Result<(), ApiError> {
    let text = |name| request.headers.get(name).map(|it| it.to_str().unwrap_or_default());
    // On AWS, a CDN in front sends the API's own domain as the host.
    let ours = || [Some(public), request.extensions.get()].into_iter().flatten();
    let host = text(header::HOST).or(request.uri.authority().map(Authority::as_str));
    let mut hosts = ours().map(PublicUrl::host).chain(["localhost", "127.0.0.1", "[::1]"]);
    if !hosts.any(|allowed| is_at(host.unwrap_or_default(), allowed)) {
        return Err(Error::forbidden("The header Host does not name this gateway.").into());
    }
    if text(header::ORIGIN).is_some_and(|it| !ours().any(|allowed| is_at(it, allowed.origin()))) {
        return Err(Error::forbidden("The header Origin does not name this gateway.").into());
    }
    if text(header::CONTENT_TYPE).is_none_or(|it| media_type(it) != "application/json") {
        let refusal = ApiError::from(Error::invalid("Content-Type must be application/json."));
        return Err(refusal.status(StatusCode::UNSUPPORTED_MEDIA_TYPE));
    }
    Ok(())
}

/// An allowed place with no port stands for all of them.
fn is_at(given: &str, allowed: &str) -> bool {
    let is_port = |rest: &str| {
        rest.strip_prefix(':').is_some_and(|it| it.bytes().all(|it| it.is_ascii_digit()))
    };
    given.trim_end_matches('/').split_at_checked(allowed.len()).is_some_and(|(place, rest)| {
        place.eq_ignore_ascii_case(allowed) && (rest.is_empty() || is_port(rest))
    })
}

/// The revision that `initialize` settles on.
pub fn negotiated(asked: &str) -> &str {
    if asked != MODERN && REVISIONS.contains(&asked) { asked } else { NEWEST_WITH_HANDSHAKE }
}

/// Whether the message is of the modern revision, if its headers and `_meta` are in order.
pub fn is_modern(headers: &HeaderMap, message: &Message) -> Result<bool, Fault> {
    let stated = single(headers, "mcp-protocol-version")?;
    let is_modern = stated.is_some_and(|it| it >= MODERN);
    // The modern revision has no such method, but its header may come with an earlier handshake.
    if message.method == "initialize" && (!is_modern || message.text("protocolVersion").is_some()) {
        if stated.zip(message.text("protocolVersion")).is_some_and(|(one, other)| one != other) {
            let rule = "The header MCP-Protocol-Version differs from params.protocolVersion.";
            return Err(Fault::new(rpc::INVALID_REQUEST, rule));
        }
        if is_modern && headers.contains_key("mcp-method") {
            require_mirror(headers, "mcp-method", Some(&message.method))?;
        }
        return Ok(false);
    }
    let own = message.meta(VERSION).and_then(Value::as_str).filter(|_| message.id.is_some());
    if own.is_some() && own != stated {
        return Err(mismatch("mcp-protocol-version"));
    }
    if let Some(unknown) = stated.filter(|it| !REVISIONS.contains(it)) {
        let data = json!({"requested": excerpt(unknown), "supported": REVISIONS});
        return Err(Fault::new(rpc::UNSUPPORTED_VERSION, "Unsupported protocol version").with(data));
    }
    if is_modern {
        require_mirror(headers, "mcp-method", Some(&message.method))?;
    }
    if is_modern && message.method == "tools/call" && message.text("name").is_some() {
        require_mirror(headers, "mcp-name", message.text("name"))?;
    }
    let has_terms = own.is_some() && message.meta(CAPABILITIES).is_some_and(Value::is_object);
    if !has_terms && message.id.is_some() && (is_modern || message.method == "server/discover") {
        let rule = format!("params._meta must have {VERSION} and {CAPABILITIES}.");
        return Err(Fault::new(rpc::INVALID_PARAMS, rule));
    }
    Ok(is_modern)
}

/// For the arguments that a tool's schema marks with `x-mcp-header`.
pub fn require_mirrors(
    headers: &HeaderMap,
    schema: &Value,
    arguments: &Map<String, Value>,
) -> Result<(), Fault> {
    param_headers::mirrored(schema, arguments).try_for_each(|(name, argument)| {
        let stated = single(headers, name.as_str())?;
        param_headers::agree(stated, argument).then_some(()).ok_or_else(|| mismatch(name.as_str()))
    })
}

fn require_mirror(headers: &HeaderMap, name: &str, text: Option<&str>) -> Result<(), Fault> {
    let stated = single(headers, name)?.and_then(param_headers::decode);
    (stated.as_deref() == text).then_some(()).ok_or_else(|| mismatch(name))
}

fn single<'a>(headers: &'a HeaderMap, name: &str) -> Result<Option<&'a str>, Fault> {
    let mut values = headers.get_all(name).into_iter();
    match (values.next().map(|it| it.to_str()).transpose(), values.next()) {
        (Ok(text), None) => Ok(text),
        _ => {
            Err(Fault::new(rpc::HEADER_MISMATCH, format!("Send the header {name} once, in ASCII.")))
        }
    }
}

fn mismatch(name: &str) -> Fault {
    Fault::new(rpc::HEADER_MISMATCH, format!("The header {name} must say what the body says."))
}
