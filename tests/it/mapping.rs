//! A tool's `request` and `response` templates.

use serde_json::{Value, json};

use crate::support::{Answer, World, tool};

async fn world_with(route: &str, changes: Value) -> World {
    World::with_tools([tool("ACME_T", route, changes)]).await
}

#[tokio::test]
async fn a_body_template_nests_arguments_and_leaves_out_the_absent() {
    let body = json!({
        "fields": {"summary": "$title", "owner": {"kind": "user", "name": "$owner"}},
        "to": {"$each": "$to", "as": {"address": "$"}},
        "mode": {"$if": "$raw", "then": "RAW", "else": "$$plain"},
    });
    let args = json!({"id": {}, "title": {}, "owner": {}, "to": {}, "raw": {}});
    let world = world_with("POST /x/{id}", json!({"args": args, "request": {"body": body}})).await;
    world.call("ACME_T", json!({"id": 1, "title": "$id", "to": ["a"]})).await.expect(200);
    let received = world.upstream.take_one();
    let expected =
        json!({"fields": {"summary": "$id"}, "to": [{"address": "a"}], "mode": "$plain"});
    assert_eq!((received.target.as_str(), received.json()), ("/x/1", expected));
    world.call("ACME_T", json!({"id": 1, "stray": 1})).await.error(400, "invalid_params");
    world.upstream.assert_idle();
}

#[tokio::test]
async fn a_quoted_value_cannot_leave_its_quotes() {
    let query = json!({"q": {"$join": ["name", {"$quote": "$name"}], "with": "="}});
    let changes = json!({"args": {"name": {}, "page": {}}, "request": {"query": query}});
    let world = world_with("GET /x", changes).await;
    world.call("ACME_T", json!({"name": r"a\' or 'b", "page": 2})).await.expect(200);
    let target = world.upstream.take_one().target;
    let sent = crate::support::fields(target.split_once('?').unwrap().1);
    assert_eq!(sent, json!({"page": "2", "q": r"name='a\\\' or \'b'"}));
}

#[tokio::test]
async fn a_line_break_adds_no_header_to_a_message() {
    let body = json!({"raw": {"$mime": {"to": "$to", "subject": "$subject", "text": "Hi"}}});
    let changes = json!({"args": {"to": {}, "subject": {}}, "request": {"body": body}});
    let world = world_with("POST /send", changes).await;
    let params = json!({"to": "a@a.test", "subject": "x\r\nBcc: b@b.test"});
    world.call("ACME_T", params).await.expect(200);
    let sent = world.upstream.take_one().json();
    let message = sent["raw"].as_str().unwrap();
    assert!(message.contains("Subject: x") && !message.contains("\nBcc"), "{message}");
    let params = json!({"to": "a@a.test\r\nBcc: b@b.test"});
    world.call("ACME_T", params).await.error(400, "invalid_params");
    world.upstream.assert_idle();
}

#[tokio::test]
async fn a_response_template_reshapes_only_a_success() {
    let text =
        json!({"$find": "$parts", "where": {"type": "text/plain"}, "as": {"$decode": "$data"}});
    let world = world_with("GET /x", json!({"response": {"id": "$ids.0", "text": text}})).await;
    let parts = json!([{"type": "mixed", "parts": [{"type": "TEXT/plain", "data": "Y2Fmw6k"}]}]);
    world.upstream.on("/x", Answer::json(200, json!({"ids": [7], "parts": parts})));
    let reply = world.call("ACME_T", json!({})).await.expect(200);
    assert_eq!(reply.json["data"], json!({"id": 7, "text": "café"}));
    world.upstream.on("/x", Answer::json(400, json!({"why": "No such thing"})));
    world.call("ACME_T", json!({})).await.error(502, "upstream_error").mentions("No such thing");
}
