//! The third stage: judging a response, and bringing it down to what the caller asked for. It does no I/O.

use std::{collections::BTreeMap, sync::Arc};

use bytes::Bytes;
use http::{HeaderValue, StatusCode, header};
use serde_json::{Value, json};

use crate::base::{error::excerpt, json, limits};
use crate::calls::reply::{Data, DataKind, Reply};
use crate::calls::{call::Call, invoke::Invoked};
use crate::infra::admission::Pass;
use crate::spec::manifest::Manifest;
use crate::spec::mapping;
use crate::spec::message::{Redactor, Response, is_text, media_type};
use crate::spec::trim::{FieldHints, shorten};
use crate::upstream::mcp;
use crate::upstream::sender::{Outbound, Received, Work};
use crate::{Code, Error, Result};

/// How a call ended. A service's refusal has both a reply and an error.
#[derive(Default)]
pub(super) struct Outcome {
    pub reply: Option<Reply>,
    pub error: Option<Error>,
    /// The response, if its body is too large for the reply and must become a file, and its room.
    pub oversized: Option<(Response, Arc<Pass>)>,
    /// Whatever else is true of it, a repeat must not run.
    pub may_have_acted: bool,
}

impl From<Error> for Outcome {
    fn from(error: Error) -> Self {
        Self { error: Some(error), ..Self::default() }
    }
}

/// A response that has been redacted and judged, and put through the tool's template.
pub(super) struct Judged {
    pub response: Response,
    pub error: Option<Error>,
    is_mcp_result: bool,
    redactor: Redactor,
    pub original_bytes: usize,
    has_fields: bool,
    pub hints: Option<FieldHints>,
}

pub(super) fn shape(
    call: &Call,
    Invoked { outbound, received, may_have_acted }: Invoked,
) -> Outcome {
    let judged = received.and_then(|received| Judged::new(&outbound, received));
    let outcome =
        judged.and_then(|it| to_outcome(call, &outbound, it.with_fields(call, &outbound)?));
    Outcome { may_have_acted, ..outcome.unwrap_or_else(Outcome::from) }
}

impl Judged {
    pub fn new(outbound: &Outbound, Received { mut response, redactor }: Received) -> Result<Self> {
        response.body = redactor.bytes(std::mem::take(&mut response.body));
        let mut is_mcp_result =
            matches!(outbound.work, Work::McpCall(..)) && response.status.is_success();
        let error = judge(outbound, &mut response, is_mcp_result, &redactor)?;
        let tool = outbound.tool().filter(|_| error.is_none());
        if let Some(template) = tool.and_then(|tool| tool.response.as_ref())
            && let Some(mapped) = mapped(&mut response, template)?
        {
            // Decoding can bring to light what the first pass could not see.
            replace_body(&mut response, redactor.bytes(json::encode(&mapped)?.into()));
            is_mcp_result = false;
        }
        let error = error.map(|it| with_missing_scopes(outbound.explain(it), outbound, &response));
        let original_bytes = response.body.len();
        Ok(Self {
            response,
            error,
            is_mcp_result,
            redactor,
            original_bytes,
            has_fields: false,
            hints: None,
        })
    }

    /// Keeps what the call's `fields` name, or else the tool's.
    pub fn with_fields(mut self, call: &Call, outbound: &Outbound) -> Result<Self> {
        let fields = call.fields.as_ref().or(outbound.tool().map(|tool| &tool.fields));
        let Some(fields) = fields.filter(|it| self.error.is_none() && !it.keeps_all()) else {
            return Ok(self);
        };
        let Some(text) = self.response.as_json()? else { return Ok(self) };
        let status = self.response.status.as_u16();
        let too_deep = || Error::unjudged(status, "`fields` reaches 64 levels at most");
        let kept = fields.apply(&text).ok_or_else(too_deep)?;
        self.hints = call.fields.as_ref().and_then(|own| FieldHints::of(own, &text, &kept));
        self.has_fields = true;
        replace_body(&mut self.response, String::from(Box::<str>::from(kept)).into());
        Ok(self)
    }
}

pub(super) fn to_outcome(call: &Call, outbound: &Outbound, judged: Judged) -> Result<Outcome> {
    let Judged { mut response, error, is_mcp_result, redactor, original_bytes, has_fields, hints } =
        judged;
    let headers = passed_headers(&response, &outbound.plugin, &redactor);
    let data = decode(call, &response, error.is_some() && !is_mcp_result, &redactor)?;
    let mut reply = Reply::new(response.status.as_u16(), headers, data);
    (reply.is_mcp_result, reply.hints) = (is_mcp_result && !has_fields, hints);
    let is_text = matches!(reply.data.kind, DataKind::Json | DataKind::Text);
    if is_text && (has_fields || reply.data.is_over(call.max_bytes)) {
        // Freed first, since trimming a large reply needs the room.
        response.body = Bytes::new();
        compact(&mut reply, call.max_bytes, original_bytes)?;
        let Data { kind, json } = &reply.data;
        let text =
            (*kind == DataKind::Text).then(|| serde_json::from_str::<String>(json.get()).ok());
        response.body = text.flatten().unwrap_or_else(|| json.get().to_owned()).into();
    }
    let fits = reply.data.fits(call.inline_bytes) && !reply.data.is_over(call.max_bytes);
    let oversized = (!fits).then(|| (response, outbound.pass.clone()));
    Ok(Outcome { reply: Some(reply), error, oversized, may_have_acted: false })
}

/// The service's refusal, if that is what the response is.
fn judge(
    outbound: &Outbound,
    response: &mut Response,
    is_mcp_result: bool,
    redactor: &Redactor,
) -> Result<Option<Error>> {
    let rule =
        outbound.tool().and_then(|it| it.failure.as_ref().or(outbound.plugin.failure.as_ref()));
    let status = response.status;
    let refusal = if is_mcp_result {
        mcp::judge(response, rule)?
    } else if status.is_success() || status == StatusCode::NOT_MODIFIED {
        rule.map_or(Ok(None), |rule| rule.judge(response))?.map(|said| {
            let colon = if said.is_empty() { "" } else { ": " };
            format!("Upstream API reported a failure{colon}{}", redactor.text(&said))
        })
    } else {
        let reason = status.canonical_reason().unwrap_or_default();
        Some(format!("Upstream API returned {} {reason}", status.as_u16()).trim_end().to_owned())
    };
    Ok(refusal.map(|message| {
        let error = Code::UpstreamError.error(message).with("upstreamStatus", status.as_u16());
        response
            .retry_after
            .iter()
            .fold(error, |it, wait| it.with("retryAfterMs", wait.as_millis()))
    }))
}

/// `None` for a body that is no JSON. Any other is freed, to make room.
fn mapped(response: &mut Response, template: &Value) -> Result<Option<Value>> {
    let status = response.status.as_u16();
    let Some(text) = response.as_json()? else { return Ok(None) };
    let text = Some(text.get().as_bytes()).filter(|text| text.len() <= limits::MAPPED_REPLY_BYTES);
    let too_much = "the tool's template takes 16 MB, with 200,000 values in 64 levels, at most";
    let input =
        text.and_then(json::parse_reply).ok_or_else(|| Error::unjudged(status, too_much))?;
    response.body = Bytes::new();
    let failed =
        |problem| Error::unjudged(status, format_args!("in the tool's template, {problem}"));
    Ok(Some(mapping::apply(template, &input).map_err(failed)?.unwrap_or_default()))
}

pub(super) fn replace_body(response: &mut Response, json: Bytes) {
    response.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response.body = json;
}

fn decode(call: &Call, response: &Response, is_refusal: bool, redactor: &Redactor) -> Result<Data> {
    let content_type = response.header(header::CONTENT_TYPE).map(|it| redactor.text(excerpt(it)));
    let can_shorten = || {
        call.max_bytes.is_some() && content_type.as_ref().is_none_or(|it| is_text(&media_type(it)))
    };
    match &response.body {
        body if is_refusal && body.len() > limits::ERROR_BODY_BYTES => {
            Data::new(DataKind::Text, &String::from_utf8_lossy(&body[..limits::ERROR_BODY_BYTES]))
        }
        // Too large to inline in any form, so a copy would be wasted.
        body if body.len() > limits::INLINE_REPLY_BYTES && !can_shorten() => {
            Data::new(DataKind::File, &Value::Null)
        }
        body => Data::decode(content_type.as_deref(), body),
    }
}

fn passed_headers(
    response: &Response,
    plugin: &Manifest,
    redactor: &Redactor,
) -> BTreeMap<String, String> {
    const EXACT: [&str; 13] = [
        "link",
        "location",
        "etag",
        "last-modified",
        "retry-after",
        "content-range",
        "request-id",
        "x-request-id",
        "x-total",
        "x-total-count",
        "x-total-pages",
        "x-page",
        "x-per-page",
    ];
    const PREFIXES: [&str; 5] = ["ratelimit", "x-ratelimit", "x-rate-limit", "x-next-", "x-prev-"];
    let passed = response.headers.keys().map(|name| name.as_str()).filter(|name| {
        EXACT.contains(name)
            || PREFIXES.iter().any(|prefix| name.starts_with(prefix))
            || plugin.reply_headers.iter().any(|named| named.eq_ignore_ascii_case(name))
    });
    let mut room = 24 * 1024_usize;
    let joined = passed.filter_map(|name| {
        let value = response.header_list(name);
        room = room.checked_sub(name.len() + value.len())?;
        Some((name.to_owned(), redactor.text(&value)))
    });
    joined.collect()
}

/// Takes out white space, and whatever does not fit in `max_bytes`.
fn compact(reply: &mut Reply, max_bytes: Option<usize>, original_bytes: usize) -> Result<()> {
    let text = reply.data.json.get();
    // JSON too deep or too dense to walk is shortened as the text that it is.
    let as_text = || max_bytes.filter(|budget| text.len() > *budget).map(|_| text.into());
    if let Some(mut value) = json::parse_reply(text.as_bytes()).or_else(as_text) {
        let cuts =
            max_bytes.map(|budget| shorten(&mut value, budget)).filter(|cuts| !cuts.is_empty());
        reply.truncated = cuts.map(|cuts| json!({"originalBytes": original_bytes, "cuts": cuts}));
        reply.data = Data::new(reply.data.kind, &value)?;
    }
    reply.is_mcp_result &= reply.truncated.is_none();
    Ok(())
}

fn with_missing_scopes(error: Error, outbound: &Outbound, response: &Response) -> Error {
    let granted = outbound.connection.as_ref().and_then(|it| it.grant.scopes.as_ref());
    let Some(granted) = granted.filter(|_| response.status == 403) else { return error };
    let is_mcp = matches!(outbound.work, Work::McpCall(..));
    let challenged = response.challenge("scope").filter(|_| is_mcp).unwrap_or_default();
    let stated = outbound.tool().into_iter().flat_map(|tool| &tool.scopes).map(String::as_str);
    let mut missing: Vec<_> = stated.chain(challenged.split_whitespace()).collect();
    missing.retain(|scope| !granted.iter().any(|held| held == scope));
    if missing.is_empty() { error } else { error.with("missingScopes", missing) }
}
