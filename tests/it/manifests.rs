//! A bad manifest is refused with its place, and nothing of it is stored.

use serde_json::{Value, json};

use crate::support::{World, tool};

fn with_tool(route: &str, changes: Value) -> Value {
    json!({"tools": [tool("ACME_FINE", "GET /", json!({})), tool("ACME_BAD", route, changes)]})
}

#[tokio::test]
async fn each_mistake_is_refused_with_its_place() {
    let world = World::new().await;
    let host = world.upstream.url.trim_start_matches("http://");
    let schema = |schema| with_tool("GET /", json!({"inputSchema": schema}));
    let remote = json!({"properties": {"a": {"$ref": format!("http://{host}/schema.json")}}});
    let twice = json!({"args": {"a": {}, "b": {}}, "bindings": {"b": {"name": "a"}}});
    for (changes, words) in [
        (json!({"name": null}), vec!["name"]),
        (json!({"slug": "other"}), vec!["slug"]),
        (json!({"baseUrl": null}), vec!["baseUrl"]),
        (json!({"baseUrl": format!("ftp://{host}")}), vec!["baseUrl"]),
        (json!({"baseUrl": format!("http://me:pw@{host}")}), vec!["baseUrl"]),
        (json!({"baseUrl": format!("http://{host}/{{site}}")}), vec!["baseUrl", "site"]),
        (json!({"authMethods": []}), vec!["authMethods"]),
        (json!({"authMethods": [{"type": "magic"}]}), vec!["authMethods[0].type", "bearer"]),
        (json!({"authMethods": [{"type": "api_key"}]}), vec!["authMethods[0].name"]),
        (json!({"authMethods": [{"type": "oauth2"}]}), vec!["authorizeUrl", "tokenUrl"]),
        (json!({"failure": {"pointer": "ok"}}), vec!["failure.pointer"]),
        (json!({"pluginPromt": "x"}), vec!["pluginPromt", "pluginPrompt"]),
        (with_tool("GET /", json!({"enable": true})), vec!["tools[1]", "enabled"]),
        (
            with_tool("GET /", json!({"bindings": {"a": {"styl": "form"}}})),
            vec!["tools[1].bindings.a", "style"],
        ),
        (with_tool("GET /", json!({"slug": "OTHER_GET"})), vec!["tools[1].slug", "ACME_"]),
        (with_tool("GET /", json!({"slug": "ACME_FINE"})), vec!["tools[1].slug", "ACME_FINE"]),
        (with_tool("GET /", json!({"slug": "ACME_x-y"})), vec!["tools[1].slug"]),
        (
            with_tool("GET /", json!({"slug": format!("ACME_{}", "X".repeat(60))})),
            vec!["tools[1].slug", "64"],
        ),
        (with_tool("FETCH /", json!({})), vec!["tools[1].method"]),
        (with_tool(&format!("GET http://{host}/"), json!({})), vec!["tools[1].path"]),
        (with_tool("GET /a/../b", json!({})), vec!["tools[1].path"]),
        (with_tool("GET /{id}", json!({})), vec!["tools[1].path", "{id}"]),
        (
            with_tool("GET /", json!({"bindings": {"ghost": {"in": "query"}}})),
            vec!["tools[1].bindings.ghost"],
        ),
        (with_tool("GET /", twice), vec!["tools[1].bindings.b"]),
        (schema(json!({"type": "array"})), vec!["tools[1].inputSchema"]),
        (schema(json!({"properties": {"a": {"type": "text"}}})), vec!["tools[1].inputSchema"]),
        (schema(json!({"$ref": "#"})), vec!["tools[1].inputSchema"]),
        (schema(remote), vec!["tools[1].inputSchema"]),
    ] {
        let refusal = world.draft("acme", changes).await.error(400, "invalid_request");
        let sentence = refusal.string("error");
        assert!(words.iter().all(|word| sentence.contains(word)), "expected {words:?}\n{refusal}");
    }
    world.admin.get("/api/v1/admin/plugins").await.has(json!({"plugins": []}));
    assert_eq!(world.upstream.connections(), 0);
}

#[tokio::test]
async fn a_slug_names_one_plugin_because_no_two_share_a_prefix() {
    let world = World::new().await;
    world.install_connected("a-b", json!({"tools": [tool("AB_C", "GET /a-b/c", json!({}))]})).await;
    world.install_connected("a", json!({"tools": [tool("A_B_C", "GET /a/b_c", json!({}))]})).await;
    world.draft("ab", json!({})).await.error(409, "conflict").mentions("a-b");
    for (slug, target) in [("AB_C", "/a-b/c"), ("A_B_C", "/a/b_c")] {
        world.call(slug, json!({})).await.expect(200);
        assert_eq!(world.upstream.take_one().target, target);
    }
    // Nor does the lookalike slug reach the plugin that has the prefix.
    world.admin.get("/api/v1/admin/plugins/ab").await.error(404, "not_found");
    world.admin.delete("/api/v1/admin/plugins/ab").await.error(404, "not_found");
    world.admin.delete("/api/v1/admin/plugins/a-b").await.ok();
    world.draft("ab", json!({})).await.ok();
}

#[tokio::test]
async fn of_plugins_racing_for_one_prefix_one_wins() {
    let world = World::new().await;
    let drafts = ["abc", "a-bc", "ab-c", "a-b-c"].map(|slug| world.draft(slug, json!({})));
    let replies = futures::future::join_all(drafts).await;
    assert_eq!(replies.iter().filter(|reply| reply.status == 409).count(), 3);
    assert_eq!(world.admin.get("/api/v1/admin/plugins").await.list("plugins").len(), 1);
}
