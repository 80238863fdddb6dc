//! The tools that one request is offered: the five built-in ones, or with `?plugin=` those plugins' own.

use std::sync::{Arc, OnceLock};

use axum::http::HeaderMap;
use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, Implementation,
        ListToolsResult, PaginatedRequestParams, ProtocolVersion, ServerCapabilities, ServerConfig,
        Tool, ToolAnnotations,
    },
    service::RequestContext,
};
use serde_json::{Map, Value};
use toolgate_core::{
    Code, Error,
    catalog::{ListedTool, ToolFilter},
    execute::{Action, Call},
    export,
    ids::Subject,
    manifest::Effect,
    page::Paging,
};

use super::{builtin, result};
use crate::{PublicUrl, extract::Authed};

pub struct Context {
    pub auth: Authed,
    pub subject: Subject,
    pub public: PublicUrl,
    pub plugins: Vec<String>,
    /// rmcp checks parameter headers against this, and cannot wait for it to load.
    pub called: Option<Tool>,
    /// The result of a call, which goes into the response past rmcp.
    pub result: OnceLock<Value>,
}

impl Context {
    pub fn filter(&self, plugins: Vec<String>) -> ToolFilter {
        ToolFilter { plugins, subject: Some(self.subject.clone()), connection_id: None }
    }

    fn offers_directly(&self, slug: &str) -> bool {
        let prefix = slug.split_once('_').map(|(prefix, _)| prefix);
        self.plugins.iter().any(|plugin| {
            plugin
                .to_ascii_lowercase()
                .parse::<toolgate_core::ids::PluginSlug>()
                .is_ok_and(|plugin| Some(&*plugin.prefix()) == prefix)
        })
    }

    pub async fn look_up_called_tool(&mut self, headers: &HeaderMap) {
        if let Some(slug) = headers
            .get("mcp-name")
            .and_then(|name| name.to_str().ok())
            .filter(|slug| self.offers_directly(slug))
        {
            let found = self
                .auth
                .gateway
                .find_tool(&self.auth.caller, &self.subject, slug, self.auth.deadline)
                .await;
            self.called = found.ok().as_ref().map(declare);
        }
    }

    async fn call_directly(
        &self,
        slug: &str,
        arguments: Map<String, Value>,
        is_modern: bool,
    ) -> Option<Value> {
        let action = Action::Tool { tool: slug.to_owned(), by_name: false, arguments };
        let execution = self
            .auth
            .gateway
            .execute(&self.auth.caller, Call::new(self.subject.clone(), action), self.auth.deadline)
            .await;
        match execution
            .error
            .as_ref()
            .map(|error| (error.code, error.details.get("plugin").and_then(Value::as_str)))
        {
            Some((Code::ToolNotFound, _)) => None,
            // There is no `connect` tool here, so the link comes with the error.
            Some((Code::NotConnected | Code::ReauthRequired, Some(plugin))) => {
                let link = builtin::link(self, plugin.to_owned()).await.ok();
                execution.error.map(|error| result::failure(&error.with("connect", link), None))
            }
            _ => Some(result::of_execution(&execution, is_modern)),
        }
    }
}

fn declare(ListedTool { tool, .. }: &ListedTool) -> Tool {
    let hints = ToolAnnotations::new()
        .read_only(tool.effect() == Effect::Read)
        .destructive(tool.effect() == Effect::Destructive);
    let schema = export::mcp_schema(tool).as_object().cloned().unwrap_or_default();
    let description = if tool.description.is_empty() { tool.name() } else { &tool.description };
    Tool::new(tool.slug.to_string(), description.to_owned(), schema)
        .with_title(tool.name())
        .with_annotations(hints)
}

fn protocol_error(error: Error) -> ErrorData {
    match error.code {
        Code::InvalidRequest => ErrorData::invalid_params(error.message, None),
        _ => ErrorData::internal_error(error.message, None),
    }
}

#[derive(Clone)]
pub struct Server(pub Arc<Context>);

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let us = Implementation::new("toolgate", env!("CARGO_PKG_VERSION"));
        let config = ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(us);
        if self.0.plugins.is_empty() {
            config.with_instructions(builtin::INSTRUCTIONS)
        } else {
            config
        }
    }

    fn get_tool(&self, name: &str) -> Option<Tool> {
        self.0.called.clone().filter(|tool| tool.name == name)
    }

    async fn list_tools(
        &self,
        request: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let Context { auth, plugins, .. } = &*self.0;
        let paging = Paging::new(Some(usize::MAX), request.and_then(|request| request.cursor))
            .map_err(protocol_error)?;
        let mut list = ListToolsResult::default();
        if plugins.is_empty() {
            paging.after("built-in tools").map_err(protocol_error)?;
            list.tools = builtin::declarations();
        } else {
            let (page, _) = auth
                .gateway
                .list_tools(&auth.caller, &self.0.filter(plugins.clone()), &paging)
                .await
                .map_err(protocol_error)?;
            (list.tools, list.next_cursor) =
                (page.items.iter().map(declare).collect(), page.next_cursor);
        }
        Ok(list
            .with_ttl_ms(if plugins.is_empty() { 3_600_000 } else { 5000 })
            .with_cache_scope(CacheScope::Private))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        rpc: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let (context, arguments) = (&*self.0, request.arguments.unwrap_or_default());
        let is_modern =
            rpc.protocol_version().is_some_and(|version| version >= ProtocolVersion::V_2026_07_28);
        let result = match context.offers_directly(&request.name) {
            true => context.call_directly(&request.name, arguments, is_modern).await,
            false if context.plugins.is_empty() => {
                builtin::call(context, &request.name, arguments, is_modern).await
            }
            false => None,
        };
        let unknown = || {
            ErrorData::invalid_params(
                format!("Unknown tool: {}", toolgate_core::error::excerpt(&request.name)),
                None,
            )
        };
        let _ = context.result.set(result.ok_or_else(unknown)?);
        Ok(CallToolResult::success(Vec::new()).into())
    }
}
