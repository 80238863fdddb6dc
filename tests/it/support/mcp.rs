//! A mock MCP server of either era, and a client for the gateway's own `/mcp`.

use std::sync::{Arc, Mutex};

use reqwest::RequestBuilder;
use serde_json::{Value, json};

use super::{Answer, Client, Options, Received, Reply, TOKEN, USER, Upstream, World, merged};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Era {
    /// Stateless, with no handshake.
    Modern,
    /// `initialize`, and a session.
    Legacy,
}

impl Era {
    pub const BOTH: [Self; 2] = [Self::Modern, Self::Legacy];

    pub fn version(self) -> &'static str {
        if self == Self::Modern { "2026-07-28" } else { "2025-11-25" }
    }
}

type Script = Arc<dyn Fn(&Received) -> Answer + Send + Sync>;

/// Serves `/mcp`. Until it is scripted, it has the one tool `echo`, which returns its arguments.
pub struct McpServer {
    pub http: Upstream,
    pub url: String,
    scripts: Arc<Mutex<Vec<(&'static str, Script)>>>,
}

impl McpServer {
    pub async fn start(era: Era) -> Self {
        let http = Upstream::start().await;
        let server = Self { url: format!("{}/mcp", http.url), http, scripts: Arc::default() };
        server.speak(era);
        server.offer(json!([offered("echo")]));
        server.script("tools/call", |call| {
            let arguments = &call.json()["params"]["arguments"];
            call.result(json!({"content": [{"type": "text", "text": arguments.to_string()}]}))
        });
        server
    }

    pub fn speak(&self, era: Era) {
        let scripts = self.scripts.clone();
        self.http.script("/mcp", move |request| {
            let method = request.rpc_method();
            let scripts = scripts.lock().unwrap();
            let script = scripts.iter().rfind(|(name, _)| *name == method);
            let is_in_era = request.header("mcp-protocol-version") == Some(era.version());
            let tools = json!({"tools": {}});
            match (era, method.as_str(), script) {
                (_, "initialize" | "server/discover", Some((_, script))) => script(request),
                (Era::Legacy, "initialize", _) => request
                    .result(json!({
                        "protocolVersion": era.version(), "capabilities": tools,
                        "serverInfo": {"name": "mock", "version": "1"},
                    }))
                    .header("mcp-session-id", "session-1"),
                _ if !is_in_era => request.failure(400, -32000, "Unsupported protocol version"),
                (Era::Modern, "server/discover", _) => request.result(json!({
                    "resultType": "complete", "supportedVersions": [era.version()],
                    "capabilities": tools, "ttlMs": 0, "cacheScope": "private",
                })),
                (_, _, Some((_, script))) => script(request),
                _ => Answer::empty(202),
            }
        });
    }

    /// How to answer one JSON-RPC method.
    pub fn script(
        &self,
        method: &'static str,
        script: impl Fn(&Received) -> Answer + Send + Sync + 'static,
    ) {
        self.scripts.lock().unwrap().push((method, Arc::new(script)));
    }

    pub fn offer(&self, tools: Value) {
        self.script("tools/list", move |request| request.result(json!({"tools": tools})));
    }

    pub fn give(&self, result: Value) {
        self.script("tools/call", move |request| request.result(result.clone()));
    }

    /// The requests of one JSON-RPC method since the last look. The others are dropped.
    pub fn take(&self, method: &str) -> Vec<Received> {
        self.http.take().into_iter().filter(|request| request.rpc_method() == method).collect()
    }

    /// Changes to [`World::manifest`] that make it a plugin for this server alone.
    pub fn plugin(&self, options: Value) -> Value {
        json!({"baseUrl": null, "tools": null, "mcp": merged(json!({"url": self.url}), options)})
    }
}

/// A tool as a server lists it.
pub fn offered(name: &str) -> Value {
    json!({"name": name, "description": format!("Does {name}."), "inputSchema": {"type": "object"}})
}

impl Received {
    /// Empty for anything but a JSON-RPC request or notification.
    pub fn rpc_method(&self) -> String {
        let message: Value = serde_json::from_slice(&self.body).unwrap_or_default();
        message["method"].as_str().unwrap_or_default().to_owned()
    }

    /// A JSON-RPC message with this request's id.
    pub fn message(&self, members: Value) -> Value {
        merged(json!({"jsonrpc": "2.0", "id": self.json()["id"]}), members)
    }

    pub fn result(&self, result: Value) -> Answer {
        Answer::json(200, self.message(json!({"result": result})))
    }

    pub fn failure(&self, status: u16, code: i32, message: &str) -> Answer {
        Answer::json(status, self.message(json!({"error": {"code": code, "message": message}})))
    }
}

impl World {
    /// For tests that wait for a deadline to pass.
    pub async fn impatient() -> Self {
        let args = vec!["--timeout-ms".to_owned(), "4000".to_owned()];
        Self::with_options(Options { args, ..Options::default() }).await
    }

    /// A new server as a synced, approved plugin with these `mcp` options, and [`USER`] connected.
    pub async fn mcp_plugin(&self, slug: &str, era: Era, options: Value) -> McpServer {
        let server = McpServer::start(era).await;
        self.draft(slug, server.plugin(options)).await.ok();
        self.sync(slug).await.expect(200);
        self.connect(USER, slug, json!({"token": TOKEN})).await;
        server.http.take();
        server
    }

    /// Syncs with no account, and approves.
    pub async fn sync(&self, slug: &str) -> Reply {
        let path = format!("/api/v1/admin/plugins/{slug}/sync");
        self.admin.post(&path, json!({"approve": true})).await
    }

    /// The slugs that `GET /api/v1/tools` gives for this query.
    pub async fn slugs(&self, query: &str) -> Vec<String> {
        let listed = self.project.get(&format!("/api/v1/tools?{query}")).await;
        listed.expect(200).column("tools", "slug")
    }
}

/// Calls `/mcp` with one key, in one era.
pub struct McpClient {
    client: Client,
    era: Era,
    path: String,
}

impl Client {
    pub fn mcp(&self, era: Era, query: &str) -> McpClient {
        McpClient { client: self.clone(), era, path: format!("/mcp{query}") }
    }
}

impl McpClient {
    /// A request to finish by hand and pass to [`Reply::of`].
    pub fn request(&self, method: &str, mut params: Value) -> RequestBuilder {
        let mut request = self.client.request("POST", &self.path);
        if self.era == Era::Modern {
            params["_meta"] = json!({
                "io.modelcontextprotocol/protocolVersion": self.era.version(),
                "io.modelcontextprotocol/clientCapabilities": {},
            });
            request = request.header("mcp-method", method);
            if let Some(name) = params["name"].as_str() {
                request = request.header("mcp-name", name);
            }
        }
        request
            .header("accept", "application/json, text/event-stream")
            .header("mcp-protocol-version", self.era.version())
            .json(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
    }

    pub async fn ask(&self, method: &str, params: Value) -> Reply {
        Reply::of(self.request(method, params)).await
    }

    /// A request that must have a result, which becomes the reply's body.
    pub async fn result(&self, method: &str, params: Value) -> Reply {
        let mut reply = self.ask(method, params).await.expect(200).has(json!({"result": {}}));
        reply.json = reply.json["result"].take();
        reply
    }

    pub async fn names(&self) -> Vec<String> {
        self.result("tools/list", json!({})).await.column("tools", "name")
    }

    pub async fn call(&self, name: &str, arguments: Value) -> Reply {
        self.result("tools/call", json!({"name": name, "arguments": arguments})).await
    }

    pub async fn execute(&self, tool: &str, params: Value) -> Reply {
        self.call("execute_tool", json!({"tool": tool, "params": params})).await
    }
}

impl Reply {
    /// A tool's result that reports this code of the gateway's.
    #[track_caller]
    pub fn tool_error(self, code: &str) -> Self {
        self.has(json!({"isError": true, "structuredContent": {"code": code}}))
    }
}
