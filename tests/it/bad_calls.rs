//! A bad call gets the contract's error, naming the place, and nothing is sent.

use serde_json::json;

use crate::support::{USER, World, merged, tool};

const EXECUTE: &str = "/api/v1/tools/execute";

#[tokio::test]
async fn a_malformed_body_is_refused_on_every_route_that_takes_one() {
    let world = World::simple().await;
    let id = world.connect("bob", "acme", json!({"token": "secret"})).await;
    for (method, path) in [
        ("POST", EXECUTE),
        ("POST", "/api/v1/connections"),
        ("PATCH", &format!("/api/v1/connections/{id}")),
        ("POST", "/api/v1/admin/keys"),
        ("PUT", "/api/v1/admin/plugins/acme"),
        ("PATCH", "/api/v1/admin/plugins/acme"),
        ("POST", "/api/v1/admin/plugins/acme/review"),
    ] {
        for body in [&b"{"[..], b"7", b"[]", b"{} {}", b"a=b", b"{\"label\":\"\xFF\"}"] {
            world.admin.send_raw(method, path, body).await.error(400, "invalid_request");
        }
    }
    world.upstream.assert_idle();
}

#[tokio::test]
async fn a_wrong_field_is_named() {
    let world = World::simple().await;
    for (field, value) in [
        ("userId", json!(null)),
        ("userId", json!("")),
        ("userId", json!(7)),
        ("userId", json!("u".repeat(257))),
        ("tool", json!(null)),
        ("tool", json!(["ACME_GET"])),
        ("params", json!([1])),
        ("params", json!("{}")),
        ("connectionId", json!(7)),
        ("dryRun", json!("yes")),
        // Ignoring this one would send a call that was meant as a rehearsal.
        ("dryrun", json!(true)),
    ] {
        let call = merged(json!({"userId": USER, "tool": "ACME_GET"}), json!({field: value}));
        world.project.execute(call).await.error(400, "invalid_request").mentions(field);
    }
    world.upstream.assert_idle();
}

#[tokio::test]
async fn each_wrong_argument_has_its_own_detail() {
    let schema = json!({
        "type": "object", "required": ["title"], "additionalProperties": false,
        "properties": {
            "title": {"type": "string"},
            "state": {"enum": ["open", "closed"]},
            "count": {"type": "integer", "minimum": 1},
            "labels": {"type": "array", "items": {"$ref": "#/$defs/label"}},
        },
        "$defs": {"label": {"type": "object", "properties": {"color": {"type": "string"}}}},
    });
    let world =
        World::with_tools([tool("ACME_ADD", "POST /add", json!({"inputSchema": schema}))]).await;
    for (params, places) in [
        (json!({}), vec!["title"]),
        (json!({"title": null}), vec!["title"]),
        (json!({"title": "x", "count": 1.5}), vec!["count"]),
        (json!({"title": "x", "count": "many"}), vec!["count"]),
        (json!({"title": "x", "labels": [{}, {"color": 7}]}), vec!["color"]),
        (json!({"title": "x", "titel": "y"}), vec!["titel"]),
        (json!({"state": "ajar", "count": 0}), vec!["title", "state", "count"]),
    ] {
        for dry_run in [false, true] {
            let call =
                json!({"userId": USER, "tool": "ACME_ADD", "params": params, "dryRun": dry_run});
            let reply = world.project.execute(call).await.error(400, "invalid_params");
            assert_eq!(reply.column("details", "message").len(), places.len(), "{reply}");
            let paths = reply.column("details", "path");
            assert!(
                places.iter().all(|place| paths.iter().any(|path| path.ends_with(place))),
                "{reply}"
            );
        }
    }
    world.upstream.assert_idle();
}

#[tokio::test]
async fn an_unknown_tool_gets_suggestions_and_a_disabled_one_looks_unknown() {
    let world = World::with_tools([
        tool("ACME_SEND_EMAIL", "POST /send", json!({})),
        tool("ACME_SEND_FAX", "POST /fax", json!({"enabled": false})),
    ])
    .await;
    for slug in ["ACME_SEND_EMAL", "ACME_SEND_FAX", "ACME_SEND_FAY", "acme_send_email"] {
        let reply = world.call(slug, json!({})).await.error(404, "tool_not_found");
        reply.has(json!({"suggestions": ["ACME_SEND_EMAIL"]}));
    }
    for slug in ["GHOST_GET", "ACME", "ACME_", "_", "../é", &"A".repeat(5000)] {
        let reply = world.call(slug, json!({})).await.error(404, "tool_not_found");
        assert!(reply["suggestions"].is_array(), "{reply}");
    }
    world.upstream.assert_idle();
}

#[tokio::test]
async fn an_unknown_route_has_the_error_envelope() {
    let world = World::new().await;
    world.project.get("/api/v1/nothing").await.error(404, "not_found");
    world.admin.get("/api/v1/admin/plugins/%FF").await.error(400, "invalid_request");
    let wrong_method = world.project.get(EXECUTE).await;
    assert!(matches!(wrong_method.status, 404 | 405), "{wrong_method}");
    wrong_method.has(json!({"success": false}));
}

#[tokio::test]
async fn a_long_key_repeated_for_each_item_is_refused_before_the_request_is_built() {
    let open = |body_type: Option<&str>| json!({"inputSchema": null, "bodyType": body_type});
    let world = World::with_tools([
        tool("ACME_QUERY", "GET /", open(None)),
        tool("ACME_FORM", "POST /", open(Some("form"))),
        tool("ACME_PARTS", "POST /", open(Some("multipart"))),
    ])
    .await;
    for slug in ["ACME_QUERY", "ACME_FORM", "ACME_PARTS"] {
        // With no connection, a check made any later would answer `not_connected`.
        let call = json!({"userId": "nobody", "tool": slug, "params": {"k".repeat(10_000): vec![0; 5000]}});
        world.project.execute(call).await.error(400, "invalid_params");
    }
}

#[tokio::test]
async fn a_value_too_deep_for_a_recursive_union_is_refused_unchecked() {
    let filter = json!({"$ref": "#/$defs/filter"});
    let branch = |op| json!({"type": "object", "properties": {"not": filter, "op": {"const": op}}});
    let union = json!({"anyOf": [branch("a"), branch("b")]});
    let schema = json!({"type": "object", "properties": {"f": filter}, "$defs": {"filter": union}});
    let world =
        World::with_tools([tool("ACME_FIND", "POST /", json!({"inputSchema": schema}))]).await;
    let nest = |depth, leaf| json!({"f": (0..depth).fold(leaf, |inner, _| json!({"not": inner, "op": "a"}))});
    let deep = world.call("ACME_FIND", nest(40, json!(1))).await;
    deep.error(400, "invalid_params").mentions("too deeply");
    world.call("ACME_FIND", nest(5, json!({}))).await.expect(200);
    assert_eq!(world.upstream.take_one().json(), nest(5, json!({})));
}

#[tokio::test]
async fn a_bracketed_name_cannot_override_a_fixed_value_in_a_form() {
    let form = json!({"bodyType": "form", "fixed": {"meta": {"owner": "me"}}});
    let world = World::with_tools([tool("ACME_POST", "POST /", form)]).await;
    world.call("ACME_POST", json!({"meta[owner]": "you"})).await.expect(200);
    assert_eq!(world.upstream.take_one().form(), json!({"meta[owner]": "me"}));
}
