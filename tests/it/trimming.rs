//! `fields` and `maxBytes`.

use serde_json::{Value, json};

use crate::support::{Answer, Era, Reply, USER, World, merged, tool};

fn issues() -> Value {
    let issue = |n| json!({"id": n, "user": {"login": "ada", "bio": "é\"".repeat(40)}});
    json!({"total": 20, "items": Vec::from_iter((0..20).map(issue))})
}

async fn read(world: &World, options: Value) -> Reply {
    world.project.execute(merged(json!({"userId": USER, "tool": "ACME_GET"}), options)).await
}

#[tokio::test]
async fn both_options_work_on_every_surface() {
    let world = World::bank().await;
    world.upstream.on("/thing", Answer::json(200, issues()));
    let token = world.token(json!({})).await;
    let item = json!({"user": {"login": "ada"}});
    let expected = json!({"total": 20, "items": [item, item]});
    let options = json!({"fields": ["total", "items.user.login"], "maxBytes": 80});
    let call = merged(json!({"tool": "ACME_GET"}), options.clone());
    let url = format!("{}/thing", world.upstream.url);
    let raw = merged(json!({"toolkit": "acme", "method": "GET", "url": url}), options);
    for (path, body) in [
        ("/api/v1/tools/execute", &call),
        ("/proxy/tools/execute", &call),
        ("/proxy/tools/proxy", &raw),
    ] {
        let reply = token.post(path, body.clone()).await.expect(200);
        assert_eq!(reply["data"], expected);
        let cuts = json!([{"path": "items", "kept": 2, "of": 20}]);
        reply
            .has(json!({"truncated": {"originalBytes": issues().to_string().len(), "cuts": cuts}}));
    }
    let reply = token.mcp(Era::Modern, "").call("execute_tool", call).await.mentions("truncated");
    assert_eq!(reply["structuredContent"], expected);
    let direct = token.mcp(Era::Modern, "?plugin=acme&maxBytes=80");
    let reply = direct.call("ACME_GET", json!({})).await.mentions("truncated");
    assert!(reply["structuredContent"].to_string().len() <= 80, "{reply}");
}

#[tokio::test]
async fn a_path_may_mark_its_lists_with_brackets() {
    let world = World::simple().await;
    world.upstream.on("/thing", Answer::json(200, json!([{"id": 1, "title": "A"}])));
    let reply = read(&world, json!({"fields": ["[].title"]})).await;
    assert_eq!(reply["data"], json!([{"title": "A"}]));
}

#[tokio::test]
async fn a_manifests_fields_yield_to_the_callers_and_leave_errors_whole() {
    let world = World::with_tools([tool("ACME_GET", "GET /thing", json!({"fields": ["a"]}))]).await;
    let whole = json!({"a": 1, "b": 2});
    world.upstream.on("/thing", Answer::json(200, whole.clone()));
    assert_eq!(read(&world, json!({})).await["data"], json!({"a": 1}));
    assert_eq!(read(&world, json!({"fields": ["b", "absent"]})).await["data"], json!({"b": 2}));
    assert_eq!(read(&world, json!({"fields": ["*"]})).await["data"], whole);
    world.upstream.on("/thing", Answer::json(404, whole.clone()));
    assert_eq!(read(&world, json!({})).await["data"], whole);
}

#[tokio::test]
async fn any_kind_of_data_stays_within_the_budget() {
    let world = World::simple().await;
    for answer in [
        Answer::json(200, issues()),
        Answer::json(422, issues()),
        Answer::bytes(200, "text/plain", "é\n".repeat(1000)),
        Answer::bytes(200, "image/png", vec![0xff; 2000]),
    ] {
        world.upstream.on("/thing", answer);
        for budget in [4, 50, 1000] {
            let reply = read(&world, json!({"maxBytes": budget})).await;
            assert!(reply["data"].to_string().len() <= budget, "{reply}");
            assert!(reply["truncated"].is_object() || reply["dataKind"] == "file", "{reply}");
        }
        read(&world, json!({"maxBytes": 100_000})).await.omits("truncated");
    }
}

#[tokio::test]
async fn a_bad_option_is_named_and_nothing_is_sent() {
    let world = World::simple().await;
    for (name, value) in [
        ("maxBytes", json!(3)),
        ("maxBytes", json!(-1)),
        ("fields", json!("a,b")),
        ("fields", json!(["a..b"])),
    ] {
        read(&world, json!({name: value})).await.error(400, "invalid_request").mentions(name);
    }
    world.upstream.assert_idle();
}
