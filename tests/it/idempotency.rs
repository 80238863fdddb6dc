//! Idempotency keys: a repeat gets the first outcome, and sends nothing.

use std::sync::Arc;

use futures::future::join_all;
use serde_json::{Value, json};
use tokio::sync::Notify;

use crate::support::{Answer, Era, Reply, TOKEN, USER, World, bank_tools, merged, payment};

fn keyed(key: &str) -> Value {
    payment(json!({"idempotencyKey": key}))
}

fn is_replay(reply: &Reply) -> bool {
    reply.headers.get("idempotent-replayed").is_some_and(|value| value == "true")
}

#[tokio::test]
async fn one_key_names_one_call_on_every_surface() {
    let world = World::bank().await;
    let receipt = r#"{"id":18446744073709551617,"fee":0.10}"#;
    world.upstream.on("/pay", Answer::bytes(201, "application/json", receipt));
    let first = world.project.execute(keyed("k")).await.expect(200).mentions(receipt);
    assert!(!is_replay(&first));

    let token = world.token(json!({})).await;
    for path in ["/api/v1/tools/execute", "/proxy/tools/execute"] {
        let by_header = token.request("POST", path).header("idempotency-key", "k");
        let by_header = Reply::of(by_header.json(&payment(json!({})))).await;
        for repeat in [by_header, token.post(path, keyed("k")).await] {
            assert!(is_replay(&repeat), "{repeat}");
            repeat.expect(200).mentions(receipt).has(json!({"executionId": first["executionId"]}));
        }
    }
    for era in Era::BOTH {
        let repeat = token.mcp(era, "").call("execute_tool", keyed("k")).await;
        repeat.has(json!({"isError": false})).mentions("18446744073709551617");
    }
    let meta = json!({"toolgate/idempotencyKey": "k"});
    let direct = json!({"name": "ACME_PAY", "arguments": {"to": "bob"}, "_meta": meta});
    let repeat = token.mcp(Era::Legacy, "?plugin=acme").result("tools/call", direct).await;
    repeat.has(json!({"isError": false}));
    assert_eq!(world.upstream.take_one().header("idempotency-key"), None);

    let stored = format!("/api/v1/executions/{}", first.string("executionId"));
    token.get(&stored).await.expect(200).mentions(receipt);
    world.token(json!({"userId": "bob"})).await.get(&stored).await.error(404, "not_found");
    let reader = world.key(json!({"readOnly": true})).await;
    reader.get(&stored).await.error(404, "not_found");
    reader.execute(keyed("k")).await.error(403, "forbidden");
}

#[tokio::test]
async fn the_raw_proxy_takes_a_key() {
    let world = World::bank().await;
    let (token, url) = (world.token(json!({})).await, format!("{}/pay", world.upstream.url));
    let call = json!({"toolkit": "acme", "method": "POST", "url": url, "idempotencyKey": "k"});
    for is_repeat in [false, true] {
        let reply = token.post("/proxy/tools/proxy", call.clone()).await.expect(200);
        assert_eq!(is_replay(&reply), is_repeat);
    }
    let closed = world.token(json!({"proxy": false})).await;
    closed.post("/proxy/tools/proxy", call.clone()).await.agent_error(403, "forbidden");
    closed.get("/api/v1/executions?outcome=success").await.has(json!({"executions": []}));
    let other = token.post("/proxy/tools/proxy", merged(call, json!({"body": "more"}))).await;
    other.agent_error(422, "idempotency_mismatch");
    world.upstream.take_one();
}

#[tokio::test]
async fn a_key_is_refused_while_its_call_runs_and_for_any_other_call() {
    let world = World::bank().await;
    let gate = Arc::new(Notify::new());
    world.upstream.on("/pay", Answer::After(gate.clone(), Answer::empty(200).into()));
    let call = |params| merged(keyed("k"), json!({"params": params}));
    let meanwhile = async {
        world.upstream.called().await;
        let reordered = call(json!({"sum": 1, "to": "bob"}));
        world.project.execute(reordered).await.error(409, "in_progress");
        gate.notify_one();
    };
    let first = world.project.execute(call(json!({"to": "bob", "sum": 1})));
    tokio::join!(first, meanwhile).0.expect(200);
    for other in
        [call(json!({"to": "eve"})), merged(call(json!({})), json!({"tool": "ACME_CLOSE"}))]
    {
        world.project.execute(other).await.error(422, "idempotency_mismatch");
    }
    for bad in [json!(""), json!("k".repeat(513)), json!(7)] {
        let reply = world.project.execute(payment(json!({"idempotencyKey": bad}))).await;
        reply.error(400, "invalid_request").mentions("idempotencyKey");
    }
    let both = world.project.request("POST", "/api/v1/tools/execute").json(&keyed("a"));
    Reply::of(both.header("idempotency-key", "b")).await.error(400, "invalid_request");
    world.upstream.take_one();
}

#[tokio::test]
async fn a_key_is_freed_only_where_nothing_can_have_happened() {
    let world = World::bank().await;
    for (tool, path, status, is_freed) in [
        ("ACME_PAY", "/pay", 401, true),
        ("ACME_PAY", "/pay", 408, true),
        ("ACME_PAY", "/pay", 429, true),
        ("ACME_GET", "/thing", 500, true),
        ("ACME_PAY", "/pay", 400, false),
        ("ACME_PAY", "/pay", 500, false),
        ("ACME_PAY", "/pay", 503, false),
    ] {
        let call =
            json!({"userId": USER, "tool": tool, "idempotencyKey": format!("{tool}{status}")});
        world.upstream.on(path, Answer::empty(status));
        world.project.execute(call.clone()).await.error(502, "upstream_error");
        world.upstream.take_one();
        world.upstream.on(path, Answer::empty(200));
        let repeat = world.project.execute(call).await.expect(if is_freed { 200 } else { 502 });
        assert_eq!(world.upstream.take().len(), usize::from(is_freed), "{repeat}");
    }
    let with = |changes| world.project.execute(merged(keyed("k"), changes));
    with(json!({"params": {"to": 1}})).await.error(400, "invalid_params");
    with(json!({"dryRun": true})).await.expect(200);
    with(json!({})).await.expect(200);
    world.upstream.take_one();
}

#[tokio::test]
async fn a_write_that_stalls_stays_unknown_and_is_not_sent_again() {
    let world = World::impatient().await;
    world.install_connected("acme", json!({"tools": bank_tools()})).await;
    world.upstream.on("/pay", Answer::Stall);
    world.project.execute(keyed("k")).await.error(504, "outcome_unknown");
    world.upstream.on("/pay", Answer::empty(200));
    world.project.execute(keyed("k")).await.error(504, "outcome_unknown");
    world.upstream.take_one();
}

#[tokio::test]
async fn subjects_do_not_share_keys_here_or_at_the_service() {
    let world = World::new().await;
    let plugin = json!({"tools": bank_tools(), "idempotencyHeader": "X-Once"});
    world.install_connected("acme", plugin).await;
    world.connect("carol", "acme", json!({"token": TOKEN})).await;
    let sent_for = async |user: &str, status| {
        world.upstream.on("/pay", Answer::empty(status));
        world.project.execute(merged(keyed("order-1"), json!({"userId": user}))).await;
        world.upstream.take_one().header("x-once").unwrap().to_owned()
    };
    let first = sent_for(USER, 429).await;
    assert!(!first.contains("order-1"), "{first}");
    assert_eq!(sent_for(USER, 200).await, first);
    assert_ne!(sent_for("carol", 200).await, first);
}

#[tokio::test]
async fn a_large_or_deep_result_is_replayed_whole() {
    let world = World::bank().await;
    let large = json!({"text": "x".repeat(500_000)}).to_string();
    let deep = format!("{}1{}", "[".repeat(200), "]".repeat(200));
    let reserved = r#"{"$serde_json::private::Number":"x"}"#.to_owned();
    for (key, body) in [("large", large), ("reserved", reserved), ("deep", deep)] {
        world.upstream.on("/pay", Answer::bytes(200, "application/json", body.clone()));
        for _ in 0..2 {
            world.project.execute(keyed(key)).await.expect(200).mentions(&body);
        }
        world.upstream.take_one();
    }
}

#[tokio::test]
async fn two_hundred_calls_with_one_key_over_four_processes_send_once() {
    let world = World::bank().await;
    let processes = world.four_processes().await;
    let clients = processes.clients(&world.project, 200);
    let mut firsts = 0;
    for reply in join_all(clients.iter().map(|client| client.execute(keyed("k")))).await {
        match reply.status {
            200 => firsts += usize::from(!is_replay(&reply)),
            _ => drop(reply.error(409, "in_progress")),
        }
    }
    assert_eq!(firsts, 1);
    assert!(is_replay(&world.project.execute(keyed("k")).await.expect(200)));
    world.upstream.take_one();
}
