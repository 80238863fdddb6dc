//! The agent API, and lending connections to agents.

use serde_json::json;

use crate::support::{Answer, Browser, USER, World, tool};

const CONNECTIONS: &str = "/proxy/tools/connections";

#[tokio::test]
async fn with_its_key_alone_an_agent_finds_connects_and_runs_a_tool() {
    let world = World::new().await;
    let send = json!({"description": "Send a letter.", "args": {"to": {"type": "string"}}});
    world.install("post", json!({"tools": [tool("POST_SEND", "POST /send", send)]})).await;
    let agent = world.agent("bot").await;
    let found = |connected| json!({"toolkits": [{"slug": "post", "connected": connected}]});
    agent.get("/proxy/tools/search?keywords=letters").await.has(found(false));
    let refusal = agent.run("POST_SEND", json!({})).await;
    refusal.agent_error(409, "not_connected").has(json!({"plugin": "post"}));

    let ask = json!({"toolkit": "post", "redirect_url": "https://app.test/done"});
    let link = agent.post("/proxy/tools/auth", ask).await.expect(200).string("redirectUrl");
    let typed = json!({"method": "bearer", "token": "MARKER-typed"});
    assert_eq!(Browser::new().submit(&link, typed).await.redirect().0, "https://app.test/done");
    agent.get("/proxy/tools/search?keywords=letters").await.has(found(true));
    let connection = json!({"toolkit": "post", "label": null, "status": "active"});
    agent.get(CONNECTIONS).await.has(json!({"connections": [connection]}));
    let tools = json!([{"slug": "POST_SEND", "inputSchema": {"properties": {"to": {}}}}]);
    let toolkit = json!({"toolkit": {"slug": "post"}, "tools": tools, "nextCursor": null});
    agent.get("/proxy/tools/toolkit/post").await.has(toolkit);

    let reply = agent.run("POST_SEND", json!({"to": "ada"})).await.expect(200);
    reply.has(json!({"successful": true, "data": {"ok": true}, "error": null}));
    let sent = world.upstream.take_one();
    assert_eq!(sent.header("authorization"), Some("Bearer MARKER-typed"));
    assert_eq!(sent.json(), json!({"to": "ada"}));

    world.upstream.on("/send", Answer::json(422, json!({"why": "no stamp"})));
    let reply = agent.run("POST_SEND", json!({})).await.expect(200).mentions("422");
    reply.has(json!({"successful": false, "data": {"why": "no stamp"}, "code": "upstream_error"}));
    agent.run("POST_SEND", json!({"to": []})).await.agent_error(400, "invalid_params");
}

#[tokio::test]
async fn an_agent_uses_a_connection_only_while_it_is_linked() {
    let world = World::new().await;
    world.install("acme", json!({})).await;
    let id = world.connect(USER, "acme", json!({"token": "MARKER-lent"})).await;
    // One agent shares the owner's id, which must give it nothing.
    let (bot, namesake) = (world.agent("bot").await, world.agent(USER).await);
    let link = format!("/api/v1/agents/bot/connections/{id}");
    for _ in 0..2 {
        world.project.put(&link, json!(null)).await.ok();
    }
    assert_eq!(bot.get(CONNECTIONS).await.column("connections", "id"), [id.as_str()]);
    bot.run("ACME_GET", json!({})).await.expect(200);
    assert_eq!(world.upstream.take_one().header("authorization"), Some("Bearer MARKER-lent"));

    let assert_shut_out = async |client: &crate::support::Client| {
        client.get(CONNECTIONS).await.has(json!({"connections": []}));
        client.run("ACME_GET", json!({})).await.agent_error(409, "not_connected");
        let call = json!({"tool": "ACME_GET", "connection_id": id});
        client.post("/proxy/tools/execute", call).await.agent_error(404, "not_found");
        let search = format!("/proxy/tools/toolkit/acme/search?q=get&connection_id={id}");
        client.get(&search).await.agent_error(404, "not_found");
        client.get(&format!("/api/v1/connections/{id}")).await.error(404, "not_found");
    };
    assert_shut_out(&namesake).await;
    assert_shut_out(&world.token(json!({"userId": "bob"})).await).await;
    world.project.delete(&link).await.ok();
    assert_shut_out(&bot).await;
    world.project.put(&link, json!(null)).await.ok();
    world.project.delete(&format!("/api/v1/users?userId={USER}")).await.ok();
    assert_shut_out(&bot).await;
    world.upstream.assert_idle();
}

#[tokio::test]
async fn a_name_runs_the_one_tool_that_it_fits_or_lists_several() {
    let named = |slug, route| json!([tool(slug, route, json!({"name": "Send Mail"}))]);
    let world = World::with_tools(named("ACME_A", "GET /a")).await;
    let token = world.token(json!({})).await;
    token.run("send_mail", json!({})).await.expect(200);
    assert_eq!(world.upstream.take_one().target, "/a");

    world.install_connected("beta", json!({"tools": named("BETA_B", "GET /b")})).await;
    let refusal = token.run("Send Mail", json!({})).await.agent_error(400, "invalid_request");
    refusal.has(json!({"suggestions": ["ACME_A", "BETA_B"]}));
    // A slug that is not in service must not run one that differs only in punctuation.
    token.run("AC_MEA", json!({})).await.agent_error(404, "tool_not_found");
    token.run("Burn Mail", json!({})).await.agent_error(404, "tool_not_found");
    world.token(json!({"plugins": ["beta"]})).await.run("Send Mail", json!({})).await.expect(200);
    assert_eq!(world.upstream.take_one().target, "/b");
}
