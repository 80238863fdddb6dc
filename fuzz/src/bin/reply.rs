//! The input is a service's reply: header lines, an empty line and a body. The header `secret`
//! holds what must be redacted.
#![no_main]

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use http::{HeaderMap, HeaderName, HeaderValue, header};
use serde_json::{Value, json, value::RawValue};
use toolgate_core::{
    base::{crypto::Secret, json, limits::JSON_DEPTH},
    infra::{admission::Pass, egress},
    spec::{
        manifest::FailureRule,
        message::{Redactor, Response},
        pages,
    },
};

const CAP: usize = 8192;
/// Looking up a child reads its whole parent.
const CHILDREN_CHECKED: usize = 8;

fn headers_and_body(bytes: &[u8]) -> (HeaderMap, &[u8]) {
    let Some(end) = bytes.windows(2).position(|pair| pair == b"\n\n") else {
        return (HeaderMap::new(), bytes);
    };
    let head = String::from_utf8_lossy(&bytes[..end]);
    let headers = head.lines().filter_map(|line| {
        let (name, value) = line.split_once(": ")?;
        name.parse::<HeaderName>().ok().zip(value.parse::<HeaderValue>().ok())
    });
    (headers.collect(), &bytes[end + 2..])
}

fn decoded(headers: &HeaderMap, body: &[u8]) -> Option<Response> {
    let (mut sent, pass) = (http::Response::new(body.to_vec()), Pass::default());
    sent.headers_mut().clone_from(headers);
    let reading = pin!(egress::read(sent.into(), CAP, &pass));
    let Poll::Ready(read) = reading.poll(&mut Context::from_waker(Waker::noop())) else {
        panic!("a body in memory is read without waiting");
    };
    read.ok()
}

fn check_decoding(headers: &HeaderMap, body: &[u8]) {
    let Some(response) = decoded(headers, body) else { return };
    assert!(response.body.len() <= CAP);
    check_signals(&response);
    if response.headers.get(header::CONTENT_TYPE) != headers.get(header::CONTENT_TYPE) {
        assert!(str::from_utf8(&response.body).is_ok(), "what is relabelled is UTF-8");
    }
    if !headers.contains_key(header::CONTENT_ENCODING)
        && !headers.contains_key(header::CONTENT_TYPE)
    {
        assert_eq!(&response.body[..], body, "what declares nothing is left alone");
    }
}

/// What a paging rule and a failure rule make of it.
fn check_signals(response: &Response) {
    let url = "https://api.example/items".parse().unwrap();
    let page = pages::Read { url: &url, arguments: &Default::default(), items: &[], seen: None };
    for rule in [
        json!({"style": "link", "totalHeader": "x-total"}),
        json!({"style": "link", "next": "/next", "hasMore": "/more"}),
        json!({"style": "cursor", "param": "after", "next": "/next", "nextQuery": "after"}),
    ] {
        let rule = json::from_value(rule).unwrap();
        if let Ok(Some(pages::Address::Url(next))) =
            pages::Signals::of(&rule, response).onward(&rule, &page)
        {
            assert_eq!(next.origin(), url.origin(), "a list stays on its origin");
        }
    }
    let rule = json!({"pointer": "/ok", "equals": false, "message": "/error"});
    let _ = json::from_value::<FailureRule>(rule).unwrap().judge(response);
    let _ = (response.challenge("scope"), response.words(&Redactor::default()));
}

fn check_redaction(secret: &str, body: &[u8]) {
    let in_json = Value::from(secret).to_string();
    let in_url = String::from_iter(secret.bytes().map(|byte| match byte {
        b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    }));
    let spellings = [secret, &in_json[1..in_json.len() - 1], in_url.as_str()];
    let echo = [body, spellings.concat().as_bytes(), body].concat();
    let redacted = Redactor::new([Secret::new(secret)]).bytes(echo.into());
    // A short secret may stay inside a word, and the mask's own brackets could complete one.
    if secret.len() >= 10 && !secret.contains(['[', ']']) {
        for spelling in spellings.map(str::as_bytes) {
            assert!(!redacted.windows(spelling.len()).any(|part| part == spelling));
        }
    }
}

fn children(value: &Value) -> Vec<(String, &Value)> {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (format!("/{index}"), item)).collect()
        }
        Value::Object(members) => members
            .iter()
            .map(|(name, it)| (format!("/{}", name.replace('~', "~0").replace('/', "~1")), it))
            .collect(),
        _ => Vec::new(),
    }
}

fn is_container(value: &Value) -> bool {
    value.is_array() || value.is_object()
}

fn depth(value: &Value) -> usize {
    let deepest = children(value).into_iter().map(|(_, child)| depth(child)).max();
    usize::from(is_container(value)) + deepest.unwrap_or(0)
}

/// An empty array or object counts twice.
fn count(value: &Value) -> usize {
    let inside: usize = children(value).into_iter().map(|(_, child)| count(child)).sum();
    1 + inside.max(usize::from(is_container(value)))
}

fn check_text_agrees(text: &RawValue, value: &Value) {
    let blanks = [Value::Null, json!(false), json!(""), json!([]), json!({})];
    assert_eq!(json::is_blank(text), blanks.contains(value));
    assert_eq!(json::items(text, usize::MAX).map(|it| it.len()), value.as_array().map(Vec::len));
    if !is_container(value) {
        assert_eq!(&serde_json::from_str::<Value>(text.get()).unwrap(), value);
    }
    for (pointer, child) in children(value).into_iter().take(CHILDREN_CHECKED) {
        let part = json::at(text, &pointer).unwrap();
        check_text_agrees(part, child);
        let replaced = RawValue::from_string(json::replacing(text, part, "7").unwrap()).unwrap();
        assert_eq!(json::at(&replaced, &pointer).unwrap().get(), "7");
    }
}

fn check_json(body: &[u8]) {
    let whole = json::with_whole_characters(json::without_bom(body));
    let _ = json::repeated_keys(body);
    let (strict, lenient) = (json::decode_request::<Value>(body), json::parse_reply(body));
    if let Ok(strict) = strict {
        assert_eq!(&*whole, json::without_bom(body), "whole characters are kept");
        assert_eq!(lenient, Some(strict));
    }
    let Some(value) = lenient else { return };
    check_text_agrees(serde_json::from_slice::<&RawValue>(&whole).unwrap(), &value);

    let text = value.to_string();
    assert_eq!(json::count_values(text.as_bytes(), usize::MAX), count(&value));
    assert!(json::repeated_keys(text.as_bytes()).is_empty());
    let fits_inside = |levels: usize| {
        let nested = format!("{}{text}{}", "[".repeat(levels), "]".repeat(levels));
        json::decode::<Value>(nested.as_bytes()).is_ok()
    };
    let room = JSON_DEPTH - depth(&value);
    assert!(fits_inside(room) && !fits_inside(room + 1), "only real nesting counts as depth");
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (headers, body) = headers_and_body(bytes);
    check_decoding(&headers, body);
    check_json(body);
    let secret = headers.get("secret").and_then(|it| str::from_utf8(it.as_bytes()).ok());
    if let Some(secret) = secret.filter(|it| it.len() <= 64) {
        check_redaction(secret, body);
    }
});
