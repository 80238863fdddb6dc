//! `rateLimit` on keys and tokens.

use futures::future::join_all;
use serde_json::json;

use crate::support::{Era, USER, World, eventually, payment};

#[tokio::test]
async fn four_processes_together_admit_no_more_than_the_limit() {
    let world = World::bank().await;
    let processes = world.four_processes().await;
    // One limit that a single counter holds, and one that is spread over two.
    for limit in [5, 45] {
        let key = world.key(json!({"rateLimit": limit})).await;
        let clients = processes.clients(&key, limit + 30);
        for reply in join_all(clients.iter().map(|client| client.execute(payment(json!({}))))).await
        {
            assert!(reply.status == 200 || reply["code"] == "rate_limited", "{reply}");
        }
        // Contention may turn a call away early, so use up what is left.
        for _ in 0..=limit {
            key.execute(payment(json!({}))).await;
        }
        assert_eq!(world.upstream.take().len(), limit);
    }
}

#[tokio::test]
async fn tokens_and_every_surface_count_against_the_key() {
    let world = World::bank().await;
    let key = world.key(json!({"rateLimit": 3})).await;
    let narrow = key.mint(json!({"userId": USER, "rateLimit": 1})).await;
    let wide = key.mint(json!({"userId": USER, "rateLimit": 100})).await;
    let mcp = wide.mcp(Era::Modern, "");
    let raw = json!({"toolkit": "acme", "method": "GET", "url": world.upstream.url});

    narrow.run("ACME_GET", json!({})).await.expect(200);
    narrow.run("ACME_GET", json!({})).await.agent_error(429, "rate_limited");
    mcp.execute("ACME_GET", json!({})).await.has(json!({"isError": false}));
    wide.post("/proxy/tools/proxy", raw.clone()).await.expect(200);

    mcp.execute("ACME_GET", json!({})).await.tool_error("rate_limited").mentions("retryAfterMs");
    for refused in [
        key.execute(payment(json!({}))).await.error(429, "rate_limited"),
        wide.run("ACME_GET", json!({})).await.agent_error(429, "rate_limited"),
        wide.post("/proxy/tools/proxy", raw).await.agent_error(429, "rate_limited"),
    ] {
        let seconds: u32 = refused.headers["retry-after"].to_str().unwrap().parse().unwrap();
        assert!((1..=60).contains(&seconds), "{seconds}");
    }
    assert_eq!(world.upstream.take().len(), 3);
}

#[tokio::test]
async fn a_limit_that_makes_no_sense_is_refused_by_name() {
    let world = World::new().await;
    for (name, value) in [
        ("rateLimit", json!(0)),
        ("rateLimit", json!(-1)),
        ("rateLimit", json!(1.5)),
        ("requireApproval", json!("read")),
        ("requireApproval", json!(true)),
    ] {
        let key = json!({"kind": "project", "name": "x", name: value});
        let reply = world.admin.post("/api/v1/admin/keys", key).await;
        reply.error(400, "invalid_request").mentions(name);
    }
}

#[tokio::test]
async fn a_call_that_waits_its_turn_does_not_use_an_account_that_was_deleted_meanwhile() {
    let world = World::simple().await;
    let limited = world.key(json!({"rateLimit": 1000})).await;
    let call = || limited.execute(json!({"userId": USER, "tool": "ACME_GET"}));
    let reads = || world.gateway.logs().matches("store read").count();
    let (database, reads_before) = (world.gateway.database(), reads());
    database
        .execute_batch("BEGIN IMMEDIATE; DELETE FROM items WHERE pk LIKE 'CONNECTION#%'")
        .unwrap();
    let disconnect = async {
        eventually("the calls' reads", async || reads() >= reads_before + 10).await;
        database.execute_batch("COMMIT").unwrap();
    };
    let (replies, ()) = tokio::join!(join_all((0..10).map(|_| call())), disconnect);

    assert!(replies.iter().filter(|reply| reply.status == 409).count() >= 9);
    assert!(world.upstream.take().len() <= 1);
}
