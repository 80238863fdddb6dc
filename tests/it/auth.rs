//! Each auth type reaches the upstream in its place, and no argument can replace it.

use serde_json::{Value, json};

use crate::support::{ADMIN_KEY, Reply, TOKEN, USER, World, tool};

/// One way to sign in, and how it looks on the wire.
pub struct AuthCase {
    pub slug: &'static str,
    pub method: Value,
    pub credentials: Value,
    pub target: &'static str,
    pub header: Option<(&'static str, &'static str)>,
}

impl AuthCase {
    /// Every secret here starts with `MARKER`.
    pub fn all(world: &World) -> [Self; 5] {
        let provider = &world.upstream.url;
        [
            Self {
                slug: "bearer",
                method: json!({"type": "bearer", "label": "Token"}),
                credentials: json!({"token": "MARKER-token"}),
                target: "/thing",
                header: Some(("authorization", "Bearer MARKER-token")),
            },
            Self {
                slug: "header",
                method: json!({"type": "api_key", "label": "Key", "in": "header", "name": "X-Api-Key"}),
                credentials: json!({"apiKey": "MARKER-\"key\""}),
                target: "/thing",
                header: Some(("x-api-key", "MARKER-\"key\"")),
            },
            Self {
                slug: "query",
                method: json!({"type": "api_key", "label": "Key", "in": "query", "name": "key"}),
                credentials: json!({"apiKey": "MARKER&a=b+c"}),
                target: "/thing?key=MARKER%26a%3Db%2Bc",
                header: None,
            },
            Self {
                slug: "basic",
                method: json!({"type": "basic", "label": "Password"}),
                credentials: json!({"username": "al", "password": "MARKER:pä"}),
                target: "/thing",
                header: Some(("authorization", "Basic YWw6TUFSS0VSOnDDpA==")),
            },
            Self {
                slug: "oauth",
                method: json!({
                    "type": "oauth2", "label": "Sign in",
                    "authorizeUrl": format!("{provider}/authorize"), "tokenUrl": format!("{provider}/token"),
                }),
                credentials: json!({
                    "accessToken": "MARKER-access", "refreshToken": "MARKER-refresh",
                    "expiresAt": "2999-01-01T00:00:00Z",
                }),
                target: "/thing",
                header: Some(("authorization", "Bearer MARKER-access")),
            },
        ]
    }

    /// Installs and connects the plugin, and returns its tool's slug.
    pub async fn install(&self, world: &World) -> String {
        world.install(self.slug, json!({"authMethods": [self.method]})).await;
        world.connect(USER, self.slug, self.credentials.clone()).await;
        format!("{}_GET", self.slug.to_uppercase())
    }
}

#[tokio::test]
async fn each_auth_type_is_sent_in_its_place_and_masked_in_a_dry_run() {
    let world = World::new().await;
    for case in AuthCase::all(&world) {
        let tool = case.install(&world).await;
        let dry_run =
            world.project.execute(json!({"userId": USER, "tool": tool, "dryRun": true})).await;
        let place = case.header.map_or("key=", |(name, _)| name);
        dry_run.expect(200).mentions(place).omits("MARKER").omits("YWw6");
        world.upstream.assert_idle();

        world.call(&tool, json!({})).await.expect(200);
        let received = world.upstream.take_one();
        assert_eq!(received.target, case.target);
        for name in ["authorization", "x-api-key"] {
            let expected = case.header.filter(|header| header.0 == name).map(|header| header.1);
            assert_eq!(received.header(name), expected, "{}", case.slug);
        }
    }
}

#[tokio::test]
async fn a_plugin_without_auth_runs_for_a_user_with_no_connection() {
    let world = World::new().await;
    world.install("open", json!({"authMethods": [{"type": "none", "label": "Public"}]})).await;
    world.call("OPEN_GET", json!({})).await.expect(200);
    assert_eq!(world.upstream.take_one().header("authorization"), None);
}

#[tokio::test]
async fn auth_type_picks_one_of_several_methods() {
    let world = World::new().await;
    let cases = AuthCase::all(&world);
    let cases = [&cases[0], &cases[1], &cases[3]];
    world.install("acme", json!({"authMethods": cases.map(|case| &case.method)})).await;
    for case in cases {
        let connection = json!({
            "userId": case.slug, "plugin": "acme",
            "authType": case.method["type"], "credentials": case.credentials,
        });
        world.project.post("/api/v1/connections", connection).await.expect(201);
        world.project.execute(json!({"userId": case.slug, "tool": "ACME_GET"})).await.expect(200);
        let (name, value) = case.header.unwrap();
        assert_eq!(world.upstream.take_one().header(name), Some(value));
    }
}

#[tokio::test]
async fn an_expired_token_with_no_way_to_refresh_is_not_sent() {
    let world = World::new().await;
    let [.., mut oauth] = AuthCase::all(&world);
    oauth.credentials = json!({"accessToken": "old", "expiresAt": "2001-01-01T00:00:00Z"});
    let reply = world.call(&oauth.install(&world).await, json!({})).await;
    reply.error(409, "reauth_required").has(json!({"plugin": "oauth"}));
    world.upstream.assert_idle();
    let listed = world.project.get("/api/v1/plugins?userId=alice").await;
    listed.has(json!({"plugins": [{"connected": false}]}));
}

#[tokio::test]
async fn nothing_of_the_callers_request_is_forwarded() {
    let world = World::simple().await;
    let request = world.admin.request("POST", "/api/v1/tools/execute");
    let request = ["cookie", "x-forwarded-for", "user-agent", "x-custom"]
        .into_iter()
        .fold(request, |request, name| request.header(name, "inbound"));
    Reply::of(request.json(&json!({"userId": USER, "tool": "ACME_GET"}))).await.expect(200);
    let received = world.upstream.take_one();
    assert_eq!(received.header("authorization").unwrap(), format!("Bearer {TOKEN}"));
    assert!(received.header("user-agent").unwrap().to_lowercase().contains("toolgate"));
    let everything = format!("{received:?}");
    assert!(!everything.contains("inbound") && !everything.contains(ADMIN_KEY), "{everything}");
}

#[tokio::test]
async fn no_argument_can_be_bound_to_an_auth_or_framing_header() {
    let world = World::new().await;
    let [_, header, ..] = AuthCase::all(&world);
    for name in ["Authorization", "x-API-key", "Host", "Content-Length", "Transfer-Encoding"] {
        let binding =
            json!({"args": {"value": {}}, "bindings": {"value": {"in": "header", "name": name}}});
        let tools = [tool("ACME_GET", "GET /thing", binding)];
        let refusal =
            world.draft("acme", json!({"authMethods": [header.method], "tools": tools})).await;
        refusal.error(400, "invalid_request").mentions("tools[0].bindings.value");
    }
}

#[tokio::test]
async fn no_argument_can_set_the_auth_query_key() {
    let world = World::new().await;
    let [_, _, query, ..] = AuthCase::all(&world);
    let open = json!({"type": "object", "additionalProperties": true, "properties": {"filter": {"type": "object"}}});
    let tools = [tool("ACME_GET", "GET /thing", json!({"inputSchema": open}))];
    world.install("acme", json!({"authMethods": [query.method], "tools": tools})).await;
    world.connect(USER, "acme", json!({"apiKey": "stored"})).await;
    for params in [json!({"key": "mine"}), json!({"filter": {"key": "mine"}})] {
        world.call("ACME_GET", params).await.error(400, "invalid_params");
    }
    world.call("ACME_GET", json!({"filter": {"a": "&key=mine"}})).await.expect(200);
    assert_eq!(world.upstream.take_one().target, "/thing?a=%26key%3Dmine&key=stored");
}
