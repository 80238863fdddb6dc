//! Calls that wait for a person: each runs once if it is approved, and otherwise never.

use futures::future::join_all;
use serde_json::{Value, json};

use crate::support::{
    Answer, Client, Era, Ran, TOKEN, USER, World, bank_tools, eventually, payment, tool, toolgate,
};

fn path(id: &str) -> String {
    format!("/api/v1/approvals/{id}")
}

async fn asker(world: &World) -> Client {
    world.key(json!({"requireApproval": "write"})).await
}

async fn hold(asker: &Client, changes: Value) -> String {
    asker.execute(payment(changes)).await.error(202, "approval_required").string("approvalId")
}

async fn run(world: &World, words: &str) -> Ran {
    let mut command = toolgate();
    command.args(words.split(' ')).args(["--url", &world.gateway.url]);
    command.env("TOOLGATE_ADMIN_KEY", &world.admin.key);
    Ran::of(command, "").await
}

async fn assert_too_late(world: &World, id: &str, state: &str) {
    for decision in ["approve", "deny"] {
        world.admin.decide(id, decision).await.error(409, "conflict").has(json!({"state": state}));
    }
    world.upstream.assert_idle();
}

#[tokio::test]
async fn the_decider_sees_the_exact_call_and_the_asker_its_result() {
    let world = World::bank().await;
    let (asker, decider) = (asker(&world).await, world.key(json!({"canApprove": true})).await);
    let exact = r#"{"to":"bob","sum":18446744073709551617.10}"#;
    let params: Value = serde_json::from_str(exact).unwrap();
    let call = json!({"params": params, "idempotencyKey": "k"});
    let id = hold(&asker, call.clone()).await;
    assert_eq!(hold(&asker, call).await, id);
    let waiting = json!({"state": "pending", "tool": "ACME_PAY", "userId": USER});
    decider.get(&path(&id)).await.has(waiting).mentions(exact);

    for outsider in [&world.project, &asker.mint(json!({"userId": "bob"})).await] {
        outsider.get(&path(&id)).await.error(404, "not_found");
        outsider.get("/api/v1/approvals").await.has(json!({"approvals": []}));
    }
    asker.decide(&id, "approve").await.error(403, "forbidden");
    decider.mint(json!({"userId": USER})).await.decide(&id, "approve").await.expect(403);
    decider.decide(&id, "maybe").await.error(400, "invalid_request");
    world.upstream.assert_idle();

    let ran = json!({"state": "approved", "result": {"success": true, "data": {"ok": true}}});
    decider.decide(&id, "approve").await.expect(200).has(ran.clone());
    assert_eq!(world.upstream.take_one().text(), exact);
    asker.get(&path(&id)).await.has(ran);
    assert_too_late(&world, &id, "approved").await;
}

#[tokio::test]
async fn only_calls_with_the_named_effect_wait_and_nothing_gets_round_it() {
    let world = World::bank().await;
    for (level, pay) in [("write", 202), ("destructive", 200)] {
        let key = world.key(json!({"requireApproval": level})).await;
        let token = key.mint(json!({"userId": USER, "requireApproval": "destructive"})).await;
        token.run("ACME_GET", json!({})).await.expect(200);
        token.run("ACME_PAY", json!({})).await.expect(pay);
        token.run("ACME_CLOSE", json!({})).await.agent_error(202, "approval_required");
        token.run("ACME_PAY", json!({"to": 1})).await.agent_error(400, "invalid_params");
        let url = format!("{}/account", world.upstream.url);
        let raw = json!({"toolkit": "acme", "method": "DELETE", "url": url});
        token.post("/proxy/tools/proxy", raw).await.agent_error(403, "forbidden");
        assert_eq!(world.upstream.take().len(), if pay == 200 { 2 } else { 1 });
    }
}

#[tokio::test]
async fn a_model_is_told_to_wait_and_how_to_get_the_result() {
    let world = World::bank().await;
    let token = world.token(json!({"requireApproval": "write"})).await;
    for (query, name, arguments, getter) in [
        ("", "execute_tool", payment(json!({})), "execute_tool"),
        ("?plugin=acme", "ACME_PAY", json!({"to": "bob"}), "get_approval_result"),
    ] {
        let mcp = token.mcp(Era::Modern, query);
        assert!(mcp.names().await.contains(&getter.to_owned()));
        let held = mcp.call(name, arguments).await.tool_error("approval_required").mentions(getter);
        let id = held["structuredContent"]["approvalId"].as_str().unwrap();
        let result = || mcp.call(getter, json!({"approvalId": id}));
        result().await.tool_error("approval_required");
        world.admin.decide(id, "approve").await.expect(200);
        result().await.has(json!({"isError": false, "structuredContent": {"ok": true}}));
        world.upstream.take_one();
    }
}

#[tokio::test]
async fn parallel_approvals_over_four_processes_run_the_call_once() {
    let world = World::bank().await;
    let id = hold(&asker(&world).await, json!({})).await;
    let processes = world.four_processes().await;
    let deciders = processes.clients(&world.admin, 24);
    let replies = join_all(deciders.iter().map(|decider| decider.decide(&id, "approve"))).await;
    let count = |status| replies.iter().filter(|reply| reply.status == status).count();
    assert_eq!((count(200), count(409)), (1, 23));
    world.upstream.take_one();
}

#[tokio::test]
async fn a_denied_or_expired_call_never_runs_and_is_listed_by_state() {
    let world = World::bank().await;
    let asker = asker(&world).await;
    let (pending, denied) = (hold(&asker, json!({})).await, hold(&asker, json!({})).await);
    world.admin.decide(&denied, "deny").await.expect(200).has(json!({"state": "denied"}));
    world.admin.patch("/api/v1/admin/settings", json!({"approvalTtlSeconds": 1})).await.ok();
    let expired = hold(&asker, json!({})).await;
    eventually("it expires", async || asker.get(&path(&expired)).await["state"] == "expired").await;
    assert_too_late(&world, &denied, "denied").await;
    assert_too_late(&world, &expired, "expired").await;

    for (state, id) in [("pending", &pending), ("denied", &denied), ("expired", &expired)] {
        let listed = world.admin.get(&format!("/api/v1/approvals?state={state}")).await;
        listed.has(json!({"approvals": [{"id": id}]}));
    }
    let pages = asker.pages(&format!("/api/v1/approvals?userId={USER}&limit=2")).await;
    let ids: Vec<_> = pages.iter().flat_map(|page| page.column("approvals", "id")).collect();
    assert_eq!(ids, [expired, denied, pending]);
    asker.get("/api/v1/approvals?state=waiting").await.error(400, "invalid_request");
}

#[tokio::test]
async fn a_call_that_its_asker_could_no_longer_make_never_runs() {
    let world = World::bank().await;
    // Another process makes each change, so the decider's caches still hold the old state.
    let sibling = world.gateway.sibling().await;
    let there = sibling.client(&world.admin.key);
    let key = json!({"kind": "project", "name": "doomed", "requireApproval": "write"});
    let key = world.admin.post("/api/v1/admin/keys", key).await.expect(201);
    let doomed = world.admin.with_key(&key.string("key"));
    let token = doomed.mint(json!({"userId": USER})).await;
    let held = [hold(&doomed, json!({})).await, hold(&token, json!({})).await];
    there.delete(&format!("/api/v1/admin/keys/{}", key.string("id"))).await.ok();
    let assert_cancelled = async |id: &str| assert_too_late(&world, id, "cancelled").await;
    for id in held {
        assert_cancelled(&id).await;
    }

    let account = world.connect("carol", "acme", json!({"token": TOKEN})).await;
    let loan = format!("/api/v1/agents/bot/connections/{account}");
    world.admin.put(&loan, Value::Null).await.ok();
    let agent = json!({"kind": "agent", "agentId": "bot", "requireApproval": "write"});
    let id = hold(&world.key(agent).await, json!({"userId": null})).await;
    there.delete(&loan).await.ok();
    assert_cancelled(&id).await;

    let asker = asker(&world).await;
    let id = hold(&asker, json!({"userId": "carol"})).await;
    there.delete(&format!("/api/v1/connections/{account}")).await.ok();
    world.connect("carol", "acme", json!({"token": "another-account"})).await;
    assert_cancelled(&id).await;

    let id = hold(&asker, json!({})).await;
    there.patch("/api/v1/admin/plugins/acme", json!({"status": "inactive"})).await.ok();
    assert_cancelled(&id).await;
}

#[tokio::test]
async fn it_runs_on_the_revision_and_the_account_that_it_was_asked_on() {
    let world = World::with_tools(bank_tools()).await;
    let id = hold(&asker(&world).await, json!({})).await;
    world.install("acme", json!({"tools": [tool("ACME_PAY", "POST /v2/pay", json!({}))]})).await;
    let other = json!({"userId": USER, "plugin": "acme", "credentials": {"token": "other"}, "isDefault": true});
    world.project.post("/api/v1/connections", other).await.expect(201);
    world.admin.decide(&id, "approve").await.expect(200);
    let sent = world.upstream.take_one();
    assert_eq!(sent.target, "/pay");
    assert_eq!(sent.header("authorization").unwrap(), format!("Bearer {TOKEN}"));
}

#[tokio::test]
async fn held_arguments_and_results_are_sealed_outlive_a_rotation_and_go_with_their_user() {
    let world = World::bank().await;
    let asker = asker(&world).await;
    world.upstream.on("/pay", Answer::json(200, json!({"receipt": "PRIVATE"})));
    let keyed = payment(json!({"idempotencyKey": "PRIVATE", "params": {"to": "PRIVATE"}}));
    world.project.execute(keyed.clone()).await.expect(200);
    world.upstream.take_one();
    let mut held = Vec::new();
    for to in ["PRIVATE".to_owned(), "PRIVATE".repeat(100_000)] {
        held.push((hold(&asker, json!({"params": {"to": to}})).await, to));
    }
    run(&world, "rotate-key --json").await.json();
    for (id, to) in &held {
        world.admin.decide(id, "approve").await.has(json!({"result": {"success": true}}));
        assert!(world.upstream.take_one().json()["to"] == *to);
    }
    world.project.execute(keyed.clone()).await.expect(200).mentions("PRIVATE");
    for file in world.gateway.files() {
        let bytes = std::fs::read(&file).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains("PRIVATE"), "{file:?}");
    }
    let logs = world.gateway.logs();
    assert!(logs.contains("approval.requested") && logs.contains("connection.created"));
    assert!(!logs.contains("PRIVATE"));

    world.project.delete(&format!("/api/v1/users?userId={USER}")).await.ok();
    world.admin.get("/api/v1/approvals").await.has(json!({"approvals": []}));
    world.project.execute(keyed).await.error(409, "not_connected");
}

#[tokio::test]
async fn the_command_line_lists_shows_and_decides() {
    let world = World::bank().await;
    let id = hold(&asker(&world).await, json!({})).await;
    run(&world, "approvals list").await.prints(&id);
    run(&world, &format!("approvals show {id}")).await.prints("bob");
    run(&world, &format!("approvals approve {id}")).await.prints("approved");
    run(&world, &format!("approvals deny {id}")).await.fails("no longer waits");
    world.upstream.take_one();
}

#[tokio::test]
async fn the_repeat_of_a_held_call_gives_what_was_decided() {
    let world = World::bank().await;
    let asker = asker(&world).await;
    for decision in ["approve", "deny"] {
        let id = hold(&asker, json!({"idempotencyKey": decision})).await;
        world.admin.decide(&id, decision).await.expect(200);
    }

    let repeat = |key: &str| asker.execute(payment(json!({"idempotencyKey": key})));
    repeat("approve").await.expect(200).has(json!({"data": {"ok": true}}));
    repeat("deny").await.error(403, "forbidden").has(json!({"state": "denied"}));
    world.upstream.take_one();
}

#[tokio::test]
async fn a_call_too_large_to_show_is_not_held() {
    let world = World::bank().await;
    let call = payment(json!({"params": {"to": "\"".repeat(1_900_000)}}));
    asker(&world).await.execute(call).await.error(413, "too_large");
    world.admin.get("/api/v1/approvals").await.has(json!({"approvals": []}));
}

#[tokio::test]
async fn a_call_is_cancelled_if_only_another_tool_has_its_name() {
    let world = World::bank().await;
    let id = hold(&asker(&world).await, json!({})).await;
    let namesake = tool("ACME_OTHER", "POST /other", json!({"name": "ACME_PAY"}));
    world.install("acme", json!({"tools": [namesake]})).await;

    world
        .admin
        .decide(&id, "approve")
        .await
        .error(409, "conflict")
        .mentions("no longer in service");

    assert_too_late(&world, &id, "cancelled").await;
}

#[tokio::test]
async fn a_decision_reads_past_the_caches_and_leaves_them() {
    let mut world = World::bank().await;
    let _clock = world.use_test_clock().await;
    let asker = asker(&world).await;
    let id = hold(&asker, json!({})).await;
    world.gateway.database().execute("DELETE FROM items WHERE pk LIKE 'KEY%'", []).unwrap();

    world.admin.decide(&id, "approve").await.error(409, "conflict").mentions("revoked");

    world.admin.get(&path(&id)).await.has(json!({"state": "cancelled"}));
}
