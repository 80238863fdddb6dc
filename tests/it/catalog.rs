//! Listing plugins and tools: shapes, filters and paging.

use serde_json::{Value, json};

use crate::support::{Reply, USER, World, assert_includes, tool};

fn slugs(pages: &[Reply], list: &str) -> Vec<String> {
    pages.iter().flat_map(|page| page.column(list, "slug")).collect()
}

fn numbered_tools(prefix: &str, count: usize) -> Value {
    (0..count).map(|n| tool(&format!("{prefix}_T{n:03}"), "GET /thing", json!({}))).collect()
}

#[tokio::test]
async fn plugins_and_tools_have_the_contract_shape() {
    let world = World::new().await;
    let empty = json!({"plugins": [], "nextCursor": null, "hasMore": false});
    world.project.get("/api/v1/plugins").await.expect(200).has(empty);
    world.project.get("/api/v1/tools").await.expect(200).has(json!({"tools": []}));

    let schema =
        json!({"type": "object", "required": ["id"], "properties": {"id": {"type": "integer"}}});
    let described = json!({
        "name": "Big Drive", "description": "Files.", "pluginPrompt": "Ask first.",
        "iconUrl": "https://drive.example/icon.png",
        "categories": [{"slug": "dev", "name": "Developer tools"}],
        "authMethods": [{"type": "bearer", "label": "Token", "isDefault": true}],
    });
    let mut manifest = described.clone();
    manifest["tools"] = json!([
        tool("BIGDRIVE_READ", "GET /files/{id}", json!({"name": "Read", "inputSchema": schema})),
        tool("BIGDRIVE_OFF", "GET /off", json!({"enabled": false})),
    ]);
    world.install("big-drive", manifest).await;
    world.install("plain", json!({"tools": null})).await;

    let listed = world.project.get("/api/v1/plugins").await.has(json!({
        "plugins": [
            {"slug": "big-drive", "status": "active", "toolCount": 1},
            {"slug": "plain", "description": null, "iconUrl": null, "pluginPrompt": null,
             "categories": [], "toolCount": 0},
        ],
        "nextCursor": null, "hasMore": false,
    }));
    assert_includes(&listed["plugins"][0], described);
    assert!(listed["plugins"][0].get("connected").is_none(), "{listed}");

    let tools = world.project.get("/api/v1/tools").await.has(json!({"tools": [{
        "slug": "BIGDRIVE_READ", "name": "Read", "description": "Calls GET /files/{id}.",
        "method": "GET", "path": "/files/{id}", "outputSchema": null,
        "pluginSlug": "big-drive", "pluginName": "Big Drive", "source": "manual",
    }]}));
    assert_eq!(tools["tools"][0]["inputSchema"], schema);
    for id in [listed.column("plugins", "id"), tools.column("tools", "id")].concat() {
        assert_eq!(id.split('-').map(str::len).collect::<Vec<_>>(), [8, 4, 4, 4, 12], "{id}");
    }
}

#[tokio::test]
async fn plugins_page_in_a_stable_order_and_connected_first_holds_across_pages() {
    let world = World::new().await;
    for slug in ["d", "a", "e", "c", "b"] {
        world.install(slug, json!({})).await;
    }
    for (user, plugin) in [(USER, "b"), (USER, "d"), (USER, "e"), ("bob", "a")] {
        world.connect(user, plugin, json!({"token": "secret"})).await;
    }
    for (query, order) in [
        ("", "abcde"),
        ("&userId=alice", "abcde"),
        ("&userId=alice&connectedFirst=false", "abcde"),
        ("&userId=alice&connectedFirst=true", "bdeac"),
        ("&userId=nobody&connectedFirst=true", "abcde"),
    ] {
        for limit in [1, 2, 3, 5] {
            let pages = world.project.pages(&format!("/api/v1/plugins?limit={limit}{query}")).await;
            assert_eq!(slugs(&pages, "plugins").concat(), order, "{query} by {limit}");
            assert_eq!(pages.len(), 5usize.div_ceil(limit), "{query} by {limit}");
            for page in pages {
                assert_eq!(page["hasMore"], page["nextCursor"].is_string(), "{page}");
            }
        }
    }
    let connected = [false, true, false, true, true].map(|state| json!({"connected": state}));
    world.project.get("/api/v1/plugins?userId=alice").await.has(json!({"plugins": connected}));
}

#[tokio::test]
async fn a_plugin_added_between_pages_repeats_none() {
    let world = World::new().await;
    for slug in ["b", "c", "d"] {
        world.install(slug, json!({})).await;
    }
    let cursor = world.project.get("/api/v1/plugins?limit=2").await.string("nextCursor");
    world.install("a", json!({})).await;
    let rest = world.project.get(&format!("/api/v1/plugins?limit=2&cursor={cursor}")).await;
    assert_eq!(rest.column("plugins", "slug"), ["d"]);
}

#[tokio::test]
async fn tools_page_across_plugins_and_a_limit_above_100_counts_as_100() {
    let world = World::new().await;
    world.install("a", json!({"tools": numbered_tools("A", 103)})).await;
    world.install("b", json!({"tools": []})).await;
    world.install("c", json!({"tools": numbered_tools("C", 5)})).await;
    let all = world.project.get("/api/v1/tools").await.column("tools", "slug");
    assert_eq!(all.len(), 108);
    for (limit, sizes) in [(54, vec![54, 54]), (100, vec![100, 8]), (5000, vec![100, 8])] {
        let pages = world.project.pages(&format!("/api/v1/tools?limit={limit}")).await;
        assert_eq!(pages.iter().map(|page| page.list("tools").len()).collect::<Vec<_>>(), sizes);
        assert_eq!(slugs(&pages, "tools"), all);
    }
    let filtered = world.project.pages("/api/v1/tools?plugin=c&limit=2").await;
    assert_eq!(slugs(&filtered, "tools"), all[103..]);
}

#[tokio::test]
async fn only_list_parameters_split_on_commas() {
    let world = World::new().await;
    for slug in ["a", "b", "c"] {
        world.install(slug, json!({})).await;
    }
    for (query, expected) in [
        ("plugin=b", "B_GET"),
        ("plugin=a,c", "A_GET C_GET"),
        ("plugin=a%2Cc", "A_GET C_GET"),
        ("plugin=a,b&plugin=c", "A_GET B_GET C_GET"),
        ("plugin=a&plugin=a", "A_GET"),
        ("plugin=a&plugin=b&userId=x%2Cy%2Bz", "A_GET B_GET"),
    ] {
        let listed = world.project.get(&format!("/api/v1/tools?{query}")).await;
        assert_eq!(listed.column("tools", "slug").join(" "), expected, "{query}");
    }
    world.connect("x,y+z", "a", json!({"token": "secret"})).await;
    for (user, connected) in
        [("x%2Cy%2Bz", true), ("x,y%2Bz", true), ("x,y+z", false), ("x", false)]
    {
        let listed = world.project.get(&format!("/api/v1/plugins?userId={user}")).await;
        assert_eq!(listed["plugins"][0]["connected"], connected, "{user}");
    }
}

#[tokio::test]
async fn a_bad_query_is_refused_by_name() {
    let world = World::simple().await;
    for route in ["plugins", "tools", "executions"] {
        for query in
            ["limit=0", "limit=-1", "limit=many", "cursor=!!&limit=1", "cursor=AAAA&limit=1"]
        {
            let refusal = world.project.get(&format!("/api/v1/{route}?{query}")).await;
            refusal.error(400, "invalid_request").mentions(query.split('=').next().unwrap());
        }
    }
    for (query, place) in [
        ("userId=alice&connectedFirst=perhaps".to_owned(), "connectedFirst"),
        (format!("userId={}", "u".repeat(257)), "userId"),
    ] {
        let refusal = world.project.get(&format!("/api/v1/plugins?{query}")).await;
        refusal.error(400, "invalid_request").mentions(place);
    }
}
