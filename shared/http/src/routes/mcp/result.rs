//! Results as a model reads them.

use serde_json::{Map, Value, json, value::RawValue};
use toolgate_core::base::json::parse_reply;
use toolgate_core::calls::call::Execution;
use toolgate_core::calls::reply::{DataKind, Reply};
use toolgate_core::{Code, Error};

use super::images;

fn text_block(text: impl Into<String>) -> Value {
    Value::from_iter([("type", "text".to_owned()), ("text", text.into())])
}

/// What lets a model recover by itself.
fn next_step(error: &Error) -> Option<&'static str> {
    Some(match error.code {
        _ if error.details.contains_key("connect") || error.details.contains_key("next") => {
            return None;
        }
        Code::NotConnected | Code::ReauthRequired => {
            "Call connect with this plugin, show the user the link, and repeat this call when they \
             have finished."
        }
        Code::AmbiguousConnection => {
            "Ask the user which account to use, and repeat this call with its connectionId."
        }
        Code::InvalidParams => {
            "Nothing was sent. Correct the arguments to fit the tool's input schema, and call \
             again."
        }
        Code::ApprovalRequired => {
            "Do not repeat the call. Tell the user that it waits for approval. For its result, \
             later pass only approvalId to execute_tool, or to get_approval_result if you have \
             that tool."
        }
        _ if error.is_busy() => "Nothing has changed. Wait for retryAfterMs, then repeat the call.",
        Code::InProgress | Code::RateLimited => {
            "Wait for retryAfterMs, then repeat the call unchanged."
        }
        Code::ToolNotFound => "Use a suggestion, or find the slug with search_tools.",
        Code::Forbidden | Code::BlockedAddress => {
            "Do not retry. Tell the user that this is not allowed."
        }
        Code::OutcomeUnknown => {
            "Do not repeat this call. First check, with a tool that reads, whether it took effect."
        }
        Code::Timeout | Code::Unavailable | Code::UpstreamUnreachable => {
            "Wait a moment, then try again."
        }
        _ => return None,
    })
}

pub fn failure(error: &Error, data: Option<Value>) -> Value {
    let said = [("code", json!(error.code)), ("error", json!(error.message))]
        .map(|(name, value)| (name.to_owned(), value));
    let extras = data
        .map(|data| ("data".to_owned(), data))
        .into_iter()
        .chain(next_step(error).map(|next| ("next".to_owned(), json!(next))));
    let report = Value::from_iter(said.into_iter().chain(*error.details.clone()).chain(extras));
    json!({"isError": true, "content": [text_block(report.to_string())], "structuredContent": report})
}

pub fn of_data(data: Value, is_modern: bool) -> Value {
    let text = serde_json::to_string(&data).unwrap_or_default();
    let mut result = json!({"isError": false});
    result["content"] = vec![text_block(text)].into();
    // A JavaScript client would round such a number. The text keeps it whole.
    if !has_huge_integer(&data) {
        result["structuredContent"] = data;
    }
    for_protocol(result, is_modern)
}

/// Results too dense to parse go on as the text that they are.
pub fn of_batch(results: &RawValue, is_modern: bool) -> Value {
    let as_text = || json!({"isError": false, "content": [text_block(results.get())]});
    parse_reply(results.get().as_bytes()).map_or_else(as_text, |data| of_data(data, is_modern))
}

pub fn of_execution(execution: &Execution, is_modern: bool) -> Value {
    if let Some(state) = execution.state {
        let next = "It has not finished. Do not repeat it. For its result, later pass only executionId to \
                    execute_tool, or to get_approval_result if you have no such tool.";
        return of_data(
            json!({"executionId": execution.id, "state": state, "next": next}),
            is_modern,
        );
    }
    let mut result = of_outcome(execution, is_modern);
    let notes = execution.reply.as_ref().map(notes).filter(|notes| !notes.is_empty());
    if let Some((content, notes)) = result["content"].as_array_mut().zip(notes) {
        content.push(text_block(Value::from(notes).to_string()));
    }
    result
}

/// What is missing from the data, and where to go next. Many clients show a model only text blocks.
fn notes(Reply { truncated, headers, page, hints, .. }: &Reply) -> Map<String, Value> {
    let is_about_traffic = |name: &str| {
        ["etag", "last-modified", "retry-after"].contains(&name)
            || name.ends_with("request-id")
            || name.replace('-', "").contains("ratelimit")
    };
    let leads = headers.iter().filter(|(name, _)| *name != "location" && !is_about_traffic(name));
    let leads = Map::from_iter(leads.map(|(name, value)| (name.clone(), json!(value))));
    let notes = [
        ("page", page.as_ref().map(|page| json!(page))),
        ("truncated", truncated.clone()),
        ("unmatchedFields", hints.as_ref().map(|hints| json!(hints.unmatched))),
        ("availableFields", hints.as_ref().map(|hints| json!(hints.available))),
        ("location", headers.get("location").map(|to| json!(to))),
        ("headers", (!leads.is_empty()).then(|| leads.into())),
    ];
    notes.into_iter().filter_map(|(name, note)| Some((name.to_owned(), note?))).collect()
}

fn of_outcome(execution: &Execution, is_modern: bool) -> Value {
    let reply = execution.reply.as_ref();
    // JSON that cannot be parsed here goes on as the text that it is.
    let (kind, data) = reply
        .map(|Reply { data, .. }| match parse_reply(data.json.get().as_bytes()) {
            Some(value) => (data.kind, value),
            None => (DataKind::Text, data.json.get().into()),
        })
        .unzip();
    let is_result =
        |data: &Value| reply.is_some_and(|reply| reply.is_mcp_result) && data["content"].is_array();
    match (data, &execution.error) {
        (Some(data), error) if is_result(&data) => passed_on(data, error.is_some(), is_modern),
        (data, Some(error)) => failure(error, data),
        (data, None) => of_kind(kind, data.unwrap_or_default(), is_modern),
    }
}

fn of_kind(kind: Option<DataKind>, data: Value, is_modern: bool) -> Value {
    let image = images::viewable(&data["contentType"]);
    let content = match (kind, data) {
        (Some(DataKind::Text), Value::String(text)) => vec![text_block(text)],
        (Some(DataKind::Empty), _) => vec![text_block("Done. The service returned no content.")],
        (Some(DataKind::Bytes), it) if image.is_some() => vec![
            text_block("The service returned an image."),
            json!({"type": "image", "data": it["base64"], "mimeType": image}),
        ],
        (_, data) => return of_data(data, is_modern),
    };
    json!({"isError": false, "content": content})
}

/// An upstream server's own result, whole. Only its framing belongs to the other revision.
fn passed_on(mut result: Value, is_error: bool, is_modern: bool) -> Value {
    result.as_object_mut().map(|members| members.shift_remove("resultType"));
    let meta = result.get_mut("_meta").and_then(Value::as_object_mut);
    meta.map(|meta| meta.shift_remove("io.modelcontextprotocol/serverInfo"));
    result["isError"] = is_error.into();
    result["content"].as_array_mut().into_iter().flatten().for_each(images::make_viewable);
    let only_structured =
        result.get("structuredContent").filter(|_| result["content"] == json!([]));
    if let Some(text) = only_structured.map(Value::to_string) {
        result["content"] = json!([text_block(text)]);
    }
    for_protocol(result, is_modern)
}

/// Before 2026, structured content had to be an object.
fn for_protocol(mut result: Value, is_modern: bool) -> Value {
    if let Some(data) =
        result.get_mut("structuredContent").filter(|data| !is_modern && !data.is_object())
    {
        *data = json!({"result": data.take()});
    }
    result
}

fn has_huge_integer(value: &Value) -> bool {
    match value {
        Value::Number(number) => {
            !number.as_str().contains(['.', 'e', 'E'])
                && number.as_i64().is_none_or(|whole| whole.unsigned_abs() > 1 << 53)
        }
        Value::Array(items) => items.iter().any(has_huge_integer),
        Value::Object(members) => members.values().any(has_huge_integer),
        _ => false,
    }
}

pub fn without_repetition(mut result: Value) -> Value {
    result.as_object_mut().map(|members| members.shift_remove("structuredContent"));
    result
}

pub fn too_large() -> Value {
    let message = "The call ran, but its result was too large to return. Do not repeat a write; \
                   for a read, ask for less.";
    failure(&Code::TooLarge.error(message), None)
}
