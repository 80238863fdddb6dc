//! Each stated limit, from both sides.

use serde_json::{Value, json};

use crate::replies::gzipped_json;
use crate::support::{Answer, USER, World, tool};

const MB: usize = 1024 * 1024;

async fn world_that_posts() -> World {
    World::with_tools([tool("ACME_POST", "POST /thing", json!({"args": {"value": {}}}))]).await
}

#[tokio::test]
async fn a_request_body_may_have_4_mb() {
    let world = world_that_posts().await;
    world.call("ACME_POST", json!({"value": "x".repeat(3_990_000)})).await.expect(200);
    assert!(world.upstream.take_one().body.len() > 3_990_000);
    let refusal = world.call("ACME_POST", json!({"value": "x".repeat(4 * MB)})).await;
    refusal.error(413, "too_large").mentions(&(4 * MB).to_string());
    world.upstream.assert_idle();
}

#[tokio::test]
async fn json_may_be_64_levels_deep() {
    let world = world_that_posts().await;
    // The call and its `params` are the first two levels.
    let call = async |depth: usize| {
        let value = "[".repeat(depth - 2) + &"]".repeat(depth - 2);
        let call =
            format!(r#"{{"userId":"alice","tool":"ACME_POST","params":{{"value":{value}}}}}"#);
        world.project.send_raw("POST", "/api/v1/tools/execute", call).await
    };
    for depth in [65, 100_000] {
        call(depth).await.error(400, "invalid_request").mentions("64");
    }
    world.upstream.assert_idle();
    call(64).await.expect(200);
    world.call("ACME_POST", json!({"value": "\"[".repeat(200)})).await.expect(200);
}

#[tokio::test]
async fn a_reply_too_large_to_inline_is_a_file_up_to_50_mb() {
    let world = world_that_posts().await;
    for (content_type, body) in [
        ("image/png", vec![0xFF; 5 * MB]),
        // Small enough as they are, and too large once Lambda has escaped them again.
        ("application/json", json!("\"".repeat(2 * MB)).to_string().into_bytes()),
        ("text/plain", vec![b'"'; 2 * MB]),
    ] {
        let file = json!({"contentType": content_type, "size": body.len()});
        world.upstream.on("/thing", Answer::bytes(200, content_type, body));
        let reply = world.call("ACME_POST", json!({})).await.expect(200);
        reply.has(json!({"dataKind": "file", "data": file}));
    }
    world.upstream.on("/thing", gzipped_json(&vec![b' '; 51 * MB]));
    world.call("ACME_POST", json!({})).await.error(413, "too_large").mentions(" ran");
    assert_eq!(world.upstream.take().len(), 4);
    world.upstream.on("/thing", Answer::bytes(200, "image/png", vec![0xFF; 3 * MB]));
    let reply = world.call("ACME_POST", json!({})).await.expect(200);
    assert_eq!(reply["data"]["base64"].as_str().unwrap().len(), 4 * MB);
}

/// Tools of about 20 KB each, whose text hardly compresses.
fn bulky_tools(prefix: &str, count: u64) -> Value {
    let noise = |seed: u64| {
        let states = std::iter::successors(Some(seed + 1), |n| {
            Some(n.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ (n >> 29))
        });
        states.take(1250).map(|n| format!("{n:016x}")).collect::<String>()
    };
    let args = |n| json!({"args": {"q": {"type": "string", "description": noise(n)}}});
    (0..count).map(|n| tool(&format!("{prefix}_T{n}"), &format!("GET /{n}"), args(n))).collect()
}

#[tokio::test]
async fn a_catalog_larger_than_a_store_item_is_whole_and_one_larger_than_a_reply_is_never_cut() {
    let world = World::new().await;
    let tools = bulky_tools("A", 165);
    world.install_connected("a", json!({"tools": tools})).await;
    let listed = world.project.get("/api/v1/tools").await.expect(200);
    assert_eq!(listed.list("tools").len(), 165);
    for sent in tools.as_array().unwrap() {
        let found = listed.list("tools").iter().find(|tool| tool["slug"] == sent["slug"]);
        assert!(found.unwrap()["inputSchema"] == sent["inputSchema"], "{} changed", sent["slug"]);
    }
    for n in [0, 80, 164] {
        world.call(&format!("A_T{n}"), json!({})).await.expect(200);
        assert_eq!(world.upstream.take_one().target, format!("/{n}"));
    }

    world.install("b", json!({"tools": bulky_tools("B", 165)})).await;
    let refusal = world.project.get("/api/v1/tools").await;
    refusal.error(413, "too_large").mentions("plugin").mentions("limit");
    let pages = world.project.pages("/api/v1/tools?limit=100").await;
    assert_eq!(pages.iter().map(|page| page.list("tools").len()).sum::<usize>(), 330);
}

#[tokio::test]
async fn a_plugin_may_not_have_more_than_25000_tools() {
    let world = World::new().await;
    let tool = |n| json!({"slug": format!("A_{n}"), "name": "n", "description": "d", "method": "GET", "path": "/"});
    let refusal =
        world.draft("a", json!({"tools": (0..25_001).map(tool).collect::<Value>()})).await;
    refusal.error(413, "too_large").mentions("25000");
    world.admin.get("/api/v1/admin/plugins/a").await.error(404, "not_found");
}

#[tokio::test]
async fn a_token_larger_than_a_key_service_would_encrypt_is_stored_whole() {
    let world = World::new().await;
    let token = "t0".repeat(4096);
    world.install("acme", json!({})).await;
    world.connect(USER, "acme", json!({"token": token})).await;
    world.call("ACME_GET", json!({})).await.expect(200);
    assert_eq!(
        world.upstream.take_one().header("authorization").unwrap(),
        format!("Bearer {token}")
    );
}
