//! What the caller gets for each kind of upstream answer.

use std::io::Write;

use serde_json::json;

use crate::support::{Answer, TOKEN, World, tool};

const JSON: &str = "application/json";

pub fn gzipped_json(bytes: &[u8]) -> Answer {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    Answer::bytes(200, JSON, encoder.finish().unwrap()).header("content-encoding", "gzip")
}

#[tokio::test]
async fn data_kind_says_what_data_is() {
    let world = World::simple().await;
    let png = Answer::bytes(200, "image/png", &b"\x89PNG\xFF\x00"[..]);
    for (answer, status, kind, data) in [
        (Answer::json(201, json!({"id": 1})), 201, "json", json!({"id": 1})),
        (Answer::json(200, json!([1])), 200, "json", json!([1])),
        (Answer::json(200, json!(null)), 200, "json", json!(null)),
        (
            Answer::bytes(200, "application/vnd.api+json; charset=utf-8", "[2]"),
            200,
            "json",
            json!([2]),
        ),
        (Answer::bytes(200, JSON, "\u{feff}{\"bom\":true}"), 200, "json", json!({"bom": true})),
        (gzipped_json(br#"{"zip":true}"#), 200, "json", json!({"zip": true})),
        (Answer::bytes(200, JSON, "{\"cut\":"), 200, "text", json!("{\"cut\":")),
        (
            Answer::bytes(200, "text/plain", "héllo \"you\"\n"),
            200,
            "text",
            json!("héllo \"you\"\n"),
        ),
        (Answer::empty(204), 204, "empty", json!(null)),
        (Answer::bytes(200, JSON, ""), 200, "empty", json!(null)),
        (png, 200, "bytes", json!({"contentType": "image/png", "base64": "iVBOR/8A"})),
    ] {
        world.upstream.on("/thing", answer);
        let reply = world.call("ACME_GET", json!({})).await.expect(200);
        let reply =
            reply.has(json!({"success": true, "status": status, "dataKind": kind, "data": data}));
        assert!(reply["latencyMs"].is_u64() && reply["executionId"].is_string(), "{reply}");
    }
}

#[tokio::test]
async fn every_digit_of_a_reply_is_kept() {
    let world = World::simple().await;
    let digits = "[9007199254740993,18446744073709551617,0.10,-0.5]";
    for status in [200, 422] {
        world.upstream.on("/thing", Answer::bytes(status, JSON, digits));
        world.call("ACME_GET", json!({})).await.mentions(digits);
    }
}

#[tokio::test]
async fn only_listed_headers_are_passed_on() {
    let world = World::simple().await;
    let listed = [
        ("link", "</thing?page=2>; rel=\"next\""),
        ("location", "/thing/1"),
        ("etag", "\"v1\""),
        ("x-ratelimit-remaining", "41"),
    ];
    for status in [201, 409] {
        let answer =
            Answer::empty(status).header("set-cookie", "id=private").header("x-debug", "private");
        let answer = listed.iter().fold(answer, |answer, (name, value)| answer.header(name, value));
        world.upstream.on("/thing", answer);
        let reply = world.call("ACME_GET", json!({})).await.omits("private");
        assert_eq!(reply["headers"], serde_json::Value::from_iter(listed));
        assert!(!reply.headers.contains_key("set-cookie"));
        assert_eq!(world.upstream.take_one().header("cookie"), None);
    }
}

#[tokio::test]
async fn a_refusal_is_a_502_with_the_upstreams_status_body_and_retry_time() {
    let world = World::with_tools([tool("ACME_POST", "POST /thing", json!({}))]).await;
    let errors = json!({"errors": [{"message": "bad zone"}]});
    let page = "<h1>Bad gateway</h1>";
    for (answer, expected) in [
        (
            Answer::json(422, errors.clone()),
            json!({"upstreamStatus": 422, "dataKind": "json", "data": errors}),
        ),
        (
            Answer::empty(403),
            json!({"upstreamStatus": 403, "error": "Upstream API returned 403 Forbidden"}),
        ),
        (
            Answer::empty(429).header("retry-after", "7"),
            json!({"upstreamStatus": 429, "retryAfterMs": 7000}),
        ),
        (
            Answer::bytes(502, "text/html", page),
            json!({"upstreamStatus": 502, "dataKind": "text", "data": page}),
        ),
    ] {
        world.upstream.on("/thing", answer);
        let reply =
            world.call("ACME_POST", json!({})).await.error(502, "upstream_error").has(expected);
        assert!(reply["latencyMs"].is_u64() && reply["executionId"].is_string(), "{reply}");
        world.upstream.take_one();
    }

    let in_an_hour = jiff::Timestamp::now() + jiff::SignedDuration::from_hours(1);
    let date = in_an_hour.strftime("%a, %d %b %Y %H:%M:%S GMT").to_string();
    world.upstream.on("/thing", Answer::empty(503).header("retry-after", &date));
    let reply = world.call("ACME_POST", json!({})).await;
    assert!(matches!(reply["retryAfterMs"].as_u64(), Some(3_000_000..=3_600_000)), "{reply}");
}

#[tokio::test]
async fn a_refusals_body_is_bounded_and_has_no_secret() {
    let world = World::simple().await;
    let long = format!("{TOKEN} {}", "é".repeat(500_000));
    for answer in [
        Answer::json(400, json!({"detail": format!("Bad token {TOKEN}.")})),
        Answer::json(400, json!({"detail": long})),
        Answer::bytes(400, "text/plain", long),
    ] {
        world.upstream.on("/thing", answer);
        let reply =
            world.call("ACME_GET", json!({})).await.error(502, "upstream_error").omits(TOKEN);
        assert!(reply.text.len() < 100_000 && !reply["data"].is_null(), "{reply}");
    }
}

#[tokio::test]
async fn a_failure_rule_turns_a_200_into_a_refusal() {
    let world = World::new().await;
    let own_rule = json!({"failure": {"pointer": "/errors", "message": "/errors/0/message"}});
    let tools =
        [tool("ACME_GET", "GET /thing", json!({})), tool("ACME_QUERY", "POST /thing", own_rule)];
    let failure = json!({"pointer": "/ok", "equals": false, "message": "/error"});
    world.install_connected("acme", json!({"failure": failure, "tools": tools})).await;
    world.install_connected("plain", json!({})).await;
    let not_ok = json!({"ok": false, "error": "channel_not_found"});
    for (tool, body, explanation) in [
        ("ACME_GET", not_ok.clone(), Some("channel_not_found")),
        ("ACME_GET", json!({"ok": true}), None),
        ("ACME_GET", json!([1]), None),
        ("ACME_QUERY", json!({"errors": [{"message": "No such field"}]}), Some("No such field")),
        ("ACME_QUERY", json!({"ok": false, "errors": []}), None),
        ("PLAIN_GET", not_ok, None),
    ] {
        world.upstream.on("/thing", Answer::json(200, body.clone()));
        let reply = world
            .call(tool, json!({}))
            .await
            .has(json!({"success": explanation.is_none(), "data": body}));
        if let Some(explanation) = explanation {
            assert!(reply.string("error").contains(explanation), "{reply}");
            reply.error(502, "upstream_error").has(json!({"upstreamStatus": 200}));
        }
    }
    world.upstream.on("/thing", Answer::json(200, json!({"ok": false, "error": TOKEN})));
    world.call("ACME_GET", json!({})).await.error(502, "upstream_error").omits(TOKEN);
}
