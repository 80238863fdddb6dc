//! What most tests start from: a gateway, an upstream, two keys and short ways to set things up.

use serde_json::{Value, json};

use super::{ADMIN_KEY, Client, Gateway, Options, Reply, Upstream};

pub const USER: &str = "alice";
/// The bearer token that [`World::with_tools`] stores for [`USER`].
pub const TOKEN: &str = "MARKER-token-of-alice";

pub struct World {
    pub gateway: Gateway,
    pub upstream: Upstream,
    pub admin: Client,
    pub project: Client,
}

impl World {
    pub async fn new() -> Self {
        Self::with_options(Options::default()).await
    }

    pub async fn with_options(options: Options) -> Self {
        let gateway = Gateway::start(options).await;
        let admin = gateway.client(ADMIN_KEY);
        let key = json!({"kind": "project", "name": "backend"});
        let key = admin.post("/api/v1/admin/keys", key).await.expect(201).string("key");
        Self { project: admin.with_key(&key), admin, gateway, upstream: Upstream::start().await }
    }

    /// The approved plugin `acme` with these tools, and [`USER`] connected to it.
    pub async fn with_tools(tools: impl Into<Value>) -> Self {
        let world = Self::new().await;
        world.install_connected("acme", json!({"tools": tools.into()})).await;
        world
    }

    /// `acme` with the one tool `ACME_GET`, which is `GET /thing`.
    pub async fn simple() -> Self {
        Self::with_tools([tool("ACME_GET", "GET /thing", json!({}))]).await
    }

    /// `kill -9` and a new process, with the clients following it.
    pub async fn restart(&mut self) {
        self.gateway.restart().await;
        self.admin = self.gateway.client(&self.admin.key);
        self.project = self.admin.with_key(&self.project.key);
    }

    /// A bearer plugin on the upstream with the one tool `<PREFIX>_GET`, and then `changes`.
    pub fn manifest(&self, slug: &str, changes: Value) -> Value {
        let get = format!("{}_GET", slug.replace('-', "").to_uppercase());
        let manifest = json!({
            "slug": slug, "name": slug, "baseUrl": self.upstream.url,
            "authMethods": [{"type": "bearer", "label": "Token"}],
            "tools": [tool(&get, "GET /thing", json!({}))],
        });
        merged(manifest, changes)
    }

    /// Stores [`World::manifest`] as a draft.
    pub async fn draft(&self, slug: &str, changes: Value) -> Reply {
        self.admin.put(&format!("/api/v1/admin/plugins/{slug}"), self.manifest(slug, changes)).await
    }

    pub async fn review(&self, slug: &str, review: Value) -> Reply {
        self.admin.post(&format!("/api/v1/admin/plugins/{slug}/review"), review).await
    }

    pub async fn install(&self, slug: &str, changes: Value) {
        self.draft(slug, changes).await.ok();
        self.review(slug, json!({"reviewStatus": "approved"})).await.ok();
    }

    /// Installs a bearer plugin and connects [`USER`] with [`TOKEN`].
    pub async fn install_connected(&self, slug: &str, changes: Value) {
        self.install(slug, changes).await;
        self.connect(USER, slug, json!({"token": TOKEN})).await;
    }

    /// Stores a connection and returns its id.
    pub async fn connect(&self, user: &str, plugin: &str, credentials: Value) -> String {
        let connection = json!({"userId": user, "plugin": plugin, "credentials": credentials});
        self.project.post("/api/v1/connections", connection).await.expect(201).string("id")
    }

    /// A client with a new project key, unless `changes` names another kind.
    pub async fn key(&self, changes: Value) -> Client {
        let key = merged(json!({"kind": "project", "name": "test"}), changes);
        let made = self.admin.post("/api/v1/admin/keys", key).await.expect(201);
        self.admin.with_key(&made.string("key"))
    }

    pub async fn agent(&self, id: &str) -> Client {
        self.key(json!({"kind": "agent", "agentId": id})).await
    }

    /// A client with a token for [`USER`].
    pub async fn token(&self, limits: Value) -> Client {
        self.project.mint(merged(json!({"userId": USER}), limits)).await
    }

    /// Runs a tool for [`USER`].
    pub async fn call(&self, tool: &str, params: Value) -> Reply {
        self.project.execute(json!({"userId": USER, "tool": tool, "params": params})).await
    }
}

/// A tool for `route`, such as `GET /items/{id}`, and then `changes`. The change `args` is short
/// for the properties of `inputSchema`.
pub fn tool(slug: &str, route: &str, mut changes: Value) -> Value {
    let (method, path) = route.split_once(' ').unwrap();
    let properties = changes.as_object_mut().unwrap().remove("args").unwrap_or(json!({}));
    let tool = json!({
        "slug": slug, "name": slug, "description": format!("Calls {route}."),
        "method": method, "path": path,
        "inputSchema": {"type": "object", "properties": properties},
    });
    merged(tool, changes)
}

/// `base` with the top-level fields of `changes`. A null removes its field.
pub fn merged(mut base: Value, changes: Value) -> Value {
    let fields = base.as_object_mut().unwrap();
    for (name, value) in changes.as_object().unwrap() {
        match value {
            Value::Null => fields.remove(name),
            _ => fields.insert(name.clone(), value.clone()),
        };
    }
    base
}
