//! `POST /mcp`: frames, revisions, and the headers that repeat a request's body.

use serde_json::{Value, json};

use crate::support::{Client, Era, Reply, World, merged, tool};

const MODERN: (&str, &str) = ("mcp-protocol-version", "2026-07-28");

async fn send(client: &Client, headers: &[(&str, &str)], frame: Value) -> Reply {
    let request = client.request("POST", "/mcp?plugin=acme").json(&frame);
    Reply::of(headers.iter().fold(request, |it, (name, value)| it.header(*name, *value))).await
}

fn frame(method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": "a", "method": method, "params": params})
}

fn terms(version: &str) -> Value {
    json!({"_meta": {
        "io.modelcontextprotocol/protocolVersion": version,
        "io.modelcontextprotocol/clientCapabilities": {},
    }})
}

#[tokio::test]
async fn a_frame_that_is_no_request_is_refused_and_runs_nothing() {
    let world = World::simple().await;
    let token = world.token(json!({})).await;
    let call = frame("tools/call", json!({"name": "ACME_GET"}));
    for change in [
        json!({"jsonrpc": "1.0"}),
        json!({"id": true}),
        json!({"method": 7}),
        json!({"params": [1]}),
    ] {
        let refusal = send(&token, &[], merged(call.clone(), change)).await;
        refusal.expect(400).has(json!({"error": {"code": -32600}}));
    }
    for other in [
        json!([call]),
        json!(null),
        json!("text"),
        json!({"jsonrpc": "2.0", "id": 1, "result": {}}),
    ] {
        send(&token, &[], other).await.expect(400).has(json!({"error": {"code": -32600}}));
    }
    for params in [json!({}), json!({"name": "ACME_GET", "arguments": "{}"})] {
        let refusal = send(&token, &[], frame("tools/call", params)).await;
        refusal.expect(200).has(json!({"id": "a", "error": {"code": -32602}}));
    }
    let unasked = json!({"jsonrpc": "2.0", "method": "tools/call", "params": {"name": "ACME_GET"}});
    send(&token, &[], unasked).await.expect(202);
    let as_text = token.request("POST", "/mcp").header("content-type", "text/plain");
    Reply::of(as_text.body(call.to_string())).await.expect(415);
    world.upstream.assert_idle();
}

#[tokio::test]
async fn each_revision_gets_its_own_handshake_results_and_statuses() {
    let world = World::simple().await;
    let token = world.token(json!({})).await;
    for (asked, settled) in
        [("2024-11-05", "2024-11-05"), ("2026-07-28", "2025-11-25"), ("1999", "2025-11-25")]
    {
        let hello = frame("initialize", json!({"protocolVersion": asked}));
        send(&token, &[], hello).await.has(json!({"result": {"protocolVersion": settled}}));
    }
    let (legacy, modern) = (token.mcp(Era::Legacy, ""), token.mcp(Era::Modern, ""));
    assert_eq!(legacy.result("ping", json!({})).await.json, json!({}));
    legacy.result("tools/list", json!({})).await.omits("resultType").omits("ttlMs");
    let listed = modern.result("tools/list", json!({})).await;
    listed.has(json!({"resultType": "complete", "ttlMs": 3_600_000, "cacheScope": "private"}));
    for (mcp, method, status) in [
        (&legacy, "prompts/list", 200),
        (&modern, "prompts/list", 404),
        (&modern, "ping", 404),
        (&modern, "initialize", 404),
    ] {
        mcp.ask(method, json!({})).await.expect(status).has(json!({"error": {"code": -32601}}));
    }
}

#[tokio::test]
async fn headers_and_body_must_agree() {
    let args = json!({"args": {"region": {"type": "string", "x-mcp-header": "Region"}}});
    let world = World::with_tools([tool("ACME_GET", "GET /thing", args)]).await;
    let token = world.token(json!({})).await;
    let plain = json!({"name": "ACME_GET", "arguments": {"region": "é"}});
    let under = |version| frame("tools/call", merged(plain.clone(), terms(version)));
    let right = [
        MODERN,
        ("mcp-method", "tools/call"),
        ("mcp-name", "ACME_GET"),
        ("mcp-param-region", "=?base64?w6k=?="),
    ];
    let refused = async |headers: &[(&str, &str)], frame, code: i32| {
        send(&token, headers, frame).await.expect(400).has(json!({"error": {"code": code}}))
    };
    for place in 0..right.len() {
        let (mut lacking, mut wrong) = (right.to_vec(), right);
        wrong[place].1 = "2025-11-25";
        let twice = [&right[..], &[lacking.remove(place)]].concat();
        for headers in [&lacking[..], &wrong, &twice] {
            refused(headers, under(MODERN.1), -32020).await;
        }
    }
    refused(&right, frame("tools/call", plain.clone()), -32602).await;
    refused(&[(MODERN.0, "2099-01-01")], under("2099-01-01"), -32022).await.mentions(MODERN.1);
    world.upstream.assert_idle();

    send(&token, &right, under(MODERN.1)).await.has(json!({"result": {"isError": false}}));
    assert_eq!(world.upstream.take_one().target, "/thing?region=%C3%A9");
}

#[tokio::test]
async fn a_name_that_only_begins_like_ours_is_another() {
    let world = World::simple().await;
    let token = world.token(json!({})).await;
    for (host, status) in [
        ("LOCALHOST:1", 200),
        ("[::1]:80", 200),
        ("localhost.test", 403),
        ("localhost:1@a.test", 403),
    ] {
        send(&token, &[("host", host)], frame("ping", json!({}))).await.expect(status);
    }
}
