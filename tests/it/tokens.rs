//! Tokens, and the limits on keys and tokens.

use serde_json::json;

use crate::support::{TOKEN, USER, World, eventually, merged, tool};

#[tokio::test]
async fn a_token_acts_for_its_subject_until_it_expires_or_its_key_or_user_goes() {
    let world = World::simple().await;
    let key = json!({"kind": "project", "name": "minter"});
    let key = world.admin.post("/api/v1/admin/keys", key).await.expect(201);
    let token = world.admin.with_key(&key.string("key")).mint(json!({"userId": USER})).await;
    assert!(token.key.starts_with("nk_tok_"));
    token.execute(json!({"tool": "ACME_GET"})).await.expect(200);
    assert_eq!(world.upstream.take_one().headers["authorization"], format!("Bearer {TOKEN}"));
    let bob = world.token(json!({"userId": "bob"})).await;
    bob.get("/api/v1/executions").await.has(json!({"executions": []}));
    token.get("/api/v1/executions").await.has(json!({"executions": [{"keyId": key["id"]}]}));

    world.admin.delete(&format!("/api/v1/admin/keys/{}", key.string("id"))).await.ok();
    world.project.delete("/api/v1/users?userId=bob").await.ok();
    for dead in [token, bob] {
        dead.get("/api/v1/tools").await.error(401, "unauthorized");
    }
    let brief = world.token(json!({"ttlSeconds": 1})).await;
    eventually("the token expires", async || brief.get("/api/v1/tools").await.status == 401).await;
}

#[tokio::test]
async fn a_bad_token_request_is_refused_by_name() {
    let world = World::new().await;
    for (field, value) in [
        ("userId", json!(null)),
        ("ttlSeconds", json!(0)),
        ("ttlSeconds", json!(86_401)),
        ("expiresAt", json!("2001-01-01T00:00:00Z")),
        ("allowTools", json!(["["])),
        ("readonly", json!(true)),
    ] {
        let request = merged(json!({"userId": USER}), json!({field: value}));
        let reply = world.project.post("/api/v1/tokens", request).await;
        reply.error(400, "invalid_request").mentions(field);
    }
}

#[tokio::test]
async fn each_limit_holds_on_every_surface_whether_on_the_key_or_on_the_token() {
    let thing = |slug, route| tool(slug, route, json!({"description": "About a widget."}));
    let world = World::with_tools([thing("ACME_GET", "GET /thing")]).await;
    world.install_connected("beta", json!({"tools": [thing("BETA_PUT", "PUT /thing")]})).await;
    let everything = json!({"userId": USER, "plugins": ["acme", "beta"], "allowTools": ["*"]});
    for limit in [
        json!({"plugins": ["acme"]}),
        json!({"allowTools": ["acme_*"]}),
        json!({"allowTools": ["*"], "denyTools": ["*_PUT"]}),
        json!({"readOnly": true}),
    ] {
        let under_limited_key = world.key(limit.clone()).await.mint(everything.clone()).await;
        for client in [world.token(limit).await, under_limited_key] {
            for path in [
                "/api/v1/tools",
                "/api/v1/tools?format=openai",
                "/api/v1/tools/search?q=widget",
                "/proxy/tools/search?keywords=widget",
            ] {
                let text = client.get(path).await.expect(200).text.to_lowercase();
                assert!(text.contains("acme") && !text.contains("beta"), "{path}: {text}");
            }
            client.get("/proxy/tools/toolkit/beta").await.omits("BETA_PUT");
            client.get("/proxy/tools/toolkit/beta/search?q=widget").await.omits("BETA_PUT");
            client.execute(json!({"tool": "BETA_PUT"})).await.error(403, "forbidden");
            client.run("BETA_PUT", json!({})).await.agent_error(403, "forbidden");
            client.run("put", json!({})).await.agent_error(404, "tool_not_found").omits("BETA");
            client.run("ACME_GET", json!({})).await.expect(200);
            assert_eq!(world.upstream.take_one().method, "GET");
        }
    }
}
