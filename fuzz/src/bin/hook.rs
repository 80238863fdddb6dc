//! The input is a line of `[hooks, poll, when, headers, query]`, and then a body, which is taken
//! both as a webhook's and as a polled list.
#![no_main]

use std::collections::BTreeMap;

use http::{HeaderName, HeaderValue};
use serde_json::{Value, json, value::RawValue};
use toolgate_core::{
    base::{
        clock::Timestamp,
        crypto::{Secret, hmac_hex},
        json,
    },
    spec::{
        manifest::{Hooks, Match, PollRule, Signature, SignatureAlgorithm, SignatureEncoding},
        watch::{Filter, HookRequest, Memory, entries, is_genuine, list_at},
    },
};

const SECRET: &str = "whsec_c2VjcmV0";

type Head = (Option<Hooks>, Option<PollRule>, Vec<Match>, BTreeMap<String, String>, String);

fn now() -> Timestamp {
    Timestamp::from_second(1_800_000_000).unwrap()
}

fn check_signature(mut hooks: Hooks, mut request: HookRequest) {
    let secret = Secret::new(SECRET);
    for place in hooks.challenge.iter().chain(&hooks.delivery_id) {
        assert_ne!(request.value_at(place).as_deref(), Some(""));
    }
    if is_genuine(&hooks, &request, &secret, now()) {
        assert_eq!(hooks.signature.algorithm, SignatureAlgorithm::Token, "an HMAC was forged");
    }

    let prefix = hooks.signature.prefix.clone();
    let others = request.header(&hooks.signature.header).unwrap_or_default();
    let signed = format!("{others} {prefix}{}", hmac_hex(SECRET.as_bytes(), &request.body));
    let Some(signed) = signed.parse::<HeaderValue>().ok().filter(|_| prefix.is_ascii()) else {
        return;
    };
    request.headers.insert("signature", signed);
    hooks.signature = Signature {
        header: "signature".to_owned(),
        algorithm: SignatureAlgorithm::Sha256,
        encoding: SignatureEncoding::Hex,
        prefix,
        signed: None,
        timestamp: None,
        base64_key: false,
    };
    assert!(is_genuine(&hooks, &request, &secret, now()), "a signature is found among others");
    request.body = [&request.body[..], b" ".as_slice()].concat().into();
    assert!(!is_genuine(&hooks, &request, &secret, now()), "an altered body is refused");
}

fn check_listing(result: &RawValue, rule: &PollRule, filter: Filter<'_>, is_doubted: bool) {
    let listed = list_at(result, &rule.items, is_doubted);
    let parsed = json::decode::<Value>(result.get().as_bytes()).unwrap_or_default();
    if let Some(items) = parsed.pointer(&rule.items).and_then(Value::as_array) {
        assert_eq!(listed.as_ref().unwrap().len(), items.len());
    }
    let page = listed.and_then(|items| entries(items, rule, filter, now(), is_doubted));
    let Ok(mut page) = page else { return };
    let stored = json::encode(&Memory::of(&page, false)).unwrap();
    json::decode::<Memory>(&stored).unwrap().recognise(&mut page, false);
    assert!(Memory::unread(&page, rule.order).is_empty(), "no item is new twice");
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(end) = bytes.iter().position(|byte| *byte == b'\n') else { return };
    let Ok((hooks, poll, mut when, headers, query)) = json::decode::<Head>(&bytes[..end]) else {
        return;
    };
    // Operators have a target of their own, which bounds their growth.
    when.retain(|rule| !matches!(rule.equals, Some(Value::Array(_) | Value::Object(_))));
    let headers = headers.iter().filter_map(|(name, value)| {
        name.parse::<HeaderName>().ok().zip(value.parse::<HeaderValue>().ok())
    });
    let request = HookRequest {
        url: "https://gateway.example/hook".to_owned(),
        query,
        headers: headers.collect(),
        body: bytes[end + 1..].to_vec().into(),
    };
    if let Ok(payload) = request.payload() {
        let filter = Filter { rules: &when, input: &json!({"kind": "open"}) };
        let _ = filter.passes(&payload, &request.headers);
        if let Some(rule) = poll.filter(|rule| rule.bad_pointer().is_none()) {
            check_listing(&payload, &rule, filter, false);
            check_listing(&payload, &rule, filter, true);
        }
    }
    if let Some(hooks) = hooks {
        check_signature(hooks, request);
    }
});
