//! The bytes that the upstream receives for each way of binding an argument.

use serde_json::{Value, json};

use crate::support::{Received, USER, World, tool};

/// Installs one tool for each route and set of changes, as `ACME_T0` onwards.
async fn world_with(tools: impl IntoIterator<Item = (&str, Value)>) -> World {
    let numbered = |(n, (route, changes))| tool(&format!("ACME_T{n}"), route, changes);
    World::with_tools(tools.into_iter().enumerate().map(numbered).collect::<Value>()).await
}

async fn sent(world: &World, n: usize, params: Value) -> Received {
    world.call(&format!("ACME_T{n}"), params).await.expect(200);
    world.upstream.take_one()
}

/// The one argument `v`, of any type.
fn bound(binding: Value) -> Value {
    json!({"args": {"v": {}}, "bindings": {"v": binding}})
}

/// Keeps the digits as they are written, which `json!` would not.
fn exact(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[tokio::test]
async fn a_path_value_is_one_encoded_segment() {
    let world =
        world_with([("GET /items/{id}/{other}", json!({"args": {"id": {}, "other": {}}}))]).await;
    for (id, segment) in [
        ("a/b", "a%2Fb"),
        ("a?x=1", "a%3Fx%3D1"),
        ("a#b", "a%23b"),
        ("50%", "50%25"),
        ("{other}", "%7Bother%7D"),
        ("%2e%2e", "%252e%252e"),
        ("a\\b c\n", "a%5Cb%20c%0A"),
        ("é.v1_~-", "%C3%A9.v1_~-"),
    ] {
        let received = sent(&world, 0, json!({"id": id, "other": "x"})).await;
        assert_eq!(received.target, format!("/items/{segment}/x"));
    }
    let refused = [json!(".."), json!("."), json!(""), json!(null), json!([]), json!([".."])];
    for params in
        refused.map(|id| json!({"id": id, "other": "x"})).into_iter().chain([json!({"other": "x"})])
    {
        let refusal = world.call("ACME_T0", params).await;
        refusal.error(400, "invalid_params").has(json!({"details": [{"path": "/id"}]}));
    }
    world.upstream.assert_idle();
}

#[tokio::test]
async fn no_value_leaves_the_path_by_segments_or_together_with_its_neighbour() {
    let world = world_with([
        ("GET /files/{v}", bound(json!({"multiSegment": true}))),
        ("GET /files/{name}.{ending}", json!({"args": {"name": {}, "ending": {}}})),
        ("GET /files/.{v}", bound(json!({}))),
    ])
    .await;
    assert_eq!(sent(&world, 0, json!({"v": "a b/c?.txt"})).await.target, "/files/a%20b/c%3F.txt");
    assert_eq!(sent(&world, 1, json!({"name": "a", "ending": "b"})).await.target, "/files/a.b");
    for path in ["a/../b", "../b", "a/.", "/a", "a//b"] {
        world.call("ACME_T0", json!({"v": path})).await.error(400, "invalid_params");
    }
    world.call("ACME_T1", json!({"name": ".", "ending": ""})).await.error(400, "invalid_params");
    world.call("ACME_T2", json!({"v": "."})).await.error(400, "invalid_params");
    world.upstream.assert_idle();
}

#[tokio::test]
async fn each_style_is_serialised_as_openapi_has_it() {
    let (list, object) = (json!(["a", "b"]), json!({"eq": "x", "n": 1}));
    let cases = [
        ("GET /q", json!({}), json!("a&b=c+d/é"), "/q?v=a%26b%3Dc%2Bd%2F%C3%A9"),
        ("GET /q", json!({}), json!(false), "/q?v=false"),
        ("GET /q", json!({}), json!(""), "/q?v="),
        ("GET /q", json!({}), json!(null), "/q"),
        ("GET /q", json!({}), list.clone(), "/q?v=a&v=b"),
        ("GET /q", json!({}), object.clone(), "/q?eq=x&n=1"),
        ("GET /q", json!({"name": "tags", "explode": false}), list.clone(), "/q?tags=a,b"),
        ("GET /q", json!({"explode": false}), json!(["a,b", "c"]), "/q?v=a%2Cb,c"),
        ("GET /q", json!({"style": "spaceDelimited"}), list.clone(), "/q?v=a%20b"),
        ("GET /q", json!({"style": "pipeDelimited"}), list.clone(), "/q?v=a|b"),
        ("GET /q", json!({"style": "deepObject"}), object.clone(), "/q?v[eq]=x&v[n]=1"),
        ("GET /p/{v}", json!({}), json!(["mon", "tue"]), "/p/mon,tue"),
        ("GET /p/{v}", json!({"explode": true}), object, "/p/eq=x,n=1"),
        ("GET /p/{v}", json!({"style": "label"}), json!("a"), "/p/.a"),
        ("GET /p/{v}", json!({"style": "matrix", "explode": true}), list, "/p/;v=a;v=b"),
    ];
    let world = world_with(cases.iter().map(|case| (case.0, bound(case.1.clone())))).await;
    for (n, (_, binding, value, expected)) in cases.into_iter().enumerate() {
        let target = sent(&world, n, json!({"v": value})).await.target;
        // Servers read these three alike, encoded or not.
        let target = target.replace("%5B", "[").replace("%5D", "]").replace("%7C", "|");
        assert_eq!(target, expected, "{binding}");
    }
}

#[tokio::test]
async fn each_argument_goes_to_its_declared_place() {
    let send = json!({"args": {"notify": {}, "text": {}}, "bindings": {"notify": {"in": "query"}}});
    let rename =
        json!({"args": {"name": {}, "to": {}}, "bindings": {"to": {"in": "body", "name": "name"}}});
    let hidden = json!({"args": {"text": {}}, "fixed": {"kind": "note", "v": 2}, "bindings": {"v": {"in": "query"}}});
    let whole = || bound(json!({"whole": true}));
    let cases = [
        (
            "POST /send?v=2",
            send.clone(),
            json!({"notify": true, "text": "hi"}),
            "POST /send?v=2&notify=true",
            r#"{"text":"hi"}"#,
        ),
        (
            "PATCH /send?v=2",
            send,
            json!({"notify": null, "text": null}),
            "PATCH /send?v=2",
            r#"{"text":null}"#,
        ),
        ("GET /list?v=2", json!({"args": {"q": {}}}), json!({"q": 1}), "GET /list?v=2&q=1", ""),
        ("HEAD /list", json!({"args": {"q": {}}}), json!({"q": 1}), "HEAD /list?q=1", ""),
        (
            "DELETE /items",
            json!({"args": {"ids": {}}}),
            json!({"ids": [1]}),
            "DELETE /items",
            r#"{"ids":[1]}"#,
        ),
        (
            "DELETE /items/{id}",
            json!({"args": {"id": {}}}),
            json!({"id": 1}),
            "DELETE /items/1",
            "",
        ),
        (
            "PATCH /variables/{name}",
            rename,
            json!({"name": "a", "to": "b"}),
            "PATCH /variables/a",
            r#"{"name":"b"}"#,
        ),
        ("POST /notes", hidden, json!({}), "POST /notes?v=2", r#"{"kind":"note"}"#),
        ("PUT /whole", whole(), json!({"v": [1, 2]}), "PUT /whole", "[1,2]"),
        ("PUT /whole", whole(), json!({"v": "true"}), "PUT /whole", r#""true""#),
        ("PUT /whole", whole(), json!({"v": {"any": "key"}}), "PUT /whole", r#"{"any":"key"}"#),
    ];
    let world = world_with(cases.iter().map(|case| (case.0, case.1.clone()))).await;
    for (n, (_, _, params, line, body)) in cases.into_iter().enumerate() {
        let received = sent(&world, n, params).await;
        assert_eq!(format!("{} {}", received.method, received.target), line);
        assert_eq!(received.text(), body, "{line}");
        assert_eq!(
            received.header("content-type"),
            (!body.is_empty()).then_some("application/json"),
            "{line}"
        );
    }
}

#[tokio::test]
async fn a_caller_cannot_replace_what_the_manifest_fixed() {
    let open = json!({"type": "object", "additionalProperties": true});
    let world = world_with([
        ("POST /notes", json!({"inputSchema": open, "fixed": {"kind": "note"}})),
        ("GET /list?v=2", json!({"inputSchema": open})),
    ])
    .await;
    assert_eq!(sent(&world, 0, json!({"kind": "mine"})).await.json(), json!({"kind": "note"}));
    assert_eq!(sent(&world, 1, json!({"v": 3})).await.target, "/list?v=2");
    world.project.get("/api/v1/tools").await.omits("kind");
}

#[tokio::test]
async fn headers_and_forms_are_encoded_and_cannot_be_broken_out_of() {
    let form = json!({
        "bodyType": "form", "args": {"to": {}, "metadata": {}},
        "bindings": {"metadata": {"style": "deepObject"}},
    });
    let header = bound(json!({"in": "header", "name": "X-Trace"}));
    let world = world_with([("GET /h", header), ("POST /f", form)]).await;
    for (value, expected) in
        [(json!("a b/c"), Some("a b/c")), (json!([1, 2]), Some("1,2")), (json!(null), None)]
    {
        assert_eq!(sent(&world, 0, json!({"v": value})).await.header("x-trace"), expected);
    }
    world
        .call("ACME_T0", json!({"v": "a\r\nAuthorization: mine"}))
        .await
        .error(400, "invalid_params");

    let received = sent(&world, 1, json!({"to": "a b+c", "metadata": {"k": "a&b"}})).await;
    assert_eq!(received.header("content-type"), Some("application/x-www-form-urlencoded"));
    let fields: Vec<_> = url::form_urlencoded::parse(&received.body).collect();
    assert_eq!(fields, [("to".into(), "a b+c".into()), ("metadata[k]".into(), "a&b".into())]);
}

#[tokio::test]
async fn every_digit_of_an_argument_or_a_schema_is_kept() {
    let args = exact(
        r#"{"id": {"type": "integer"}, "n": {"type": "number", "maximum": 18446744073709551617}}"#,
    );
    let world =
        world_with([("POST /{id}", json!({"args": args})), ("GET /{id}", json!({"args": args}))])
            .await;
    for n in ["9007199254740993", "18446744073709551617", "0.10", "0.5"] {
        let params = json!({"id": 1, "n": exact(n)});
        assert_eq!(sent(&world, 0, params.clone()).await.text(), format!(r#"{{"n":{n}}}"#));
        assert_eq!(sent(&world, 1, params).await.target, format!("/1?n={n}"));
    }
    for (id, target) in
        [("7.0", "/7"), (r#""7""#, "/7"), (r#""18446744073709551617""#, "/18446744073709551617")]
    {
        assert_eq!(sent(&world, 1, json!({"id": exact(id)})).await.target, target);
    }
    let over = json!({"id": 1, "n": exact("18446744073709551618")});
    world.call("ACME_T0", over).await.error(400, "invalid_params");
    world.project.get("/api/v1/tools").await.mentions(r#""maximum":18446744073709551617"#);
}

#[tokio::test]
async fn a_base_url_keeps_its_path_and_takes_values_from_the_connection() {
    let world = World::new().await;
    let plugin = json!({
        "baseUrl": format!("{}/v2/{{site}}/", world.upstream.url),
        "config": {"site": {}}, "headers": {"X-Site": "{site}"},
    });
    world.install("acme", plugin).await;
    for (config, status) in [
        (json!({}), 400),
        (json!({"site": ".."}), 400),
        (json!({"site": "a/b"}), 400),
        (json!({"site": "blue"}), 201),
    ] {
        let connection = json!({"userId": USER, "plugin": "acme", "credentials": {"token": "secret"}, "config": config});
        world.project.post("/api/v1/connections", connection).await.expect(status);
    }
    world.call("ACME_GET", json!({})).await.expect(200);
    let received = world.upstream.take_one();
    assert_eq!((&*received.target, received.header("x-site")), ("/v2/blue/thing", Some("blue")));
}

#[tokio::test]
async fn a_dry_run_shows_the_request_and_sends_nothing() {
    let changes =
        json!({"args": {"id": {}, "q": {}, "text": {}}, "bindings": {"q": {"in": "query"}}});
    let world = world_with([("POST /items/{id}", changes)]).await;
    let params = json!({"id": "a/b", "q": 1, "text": "hi"});
    let call = json!({"userId": USER, "tool": "ACME_T0", "params": params, "dryRun": true});
    world.project.execute(call).await.expect(200).has(json!({"success": true, "data": {
        "method": "POST", "url": format!("{}/items/a%2Fb?q=1", world.upstream.url),
        "headers": {"content-type": "application/json"}, "body": {"text": "hi"},
    }}));
    assert_eq!(world.upstream.connections(), 0);
}
