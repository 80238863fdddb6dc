//! The protocol's methods. The tools are the built-in ones, or with `?plugin=` those plugins' own.

use axum::http::HeaderMap;
use serde_json::{Map, Value, json};
use toolgate_core::Code;
use toolgate_core::base::{error::excerpt, limits, page::Paging};
use toolgate_core::directory::tools::{ListedTool, ToolFilter};
use toolgate_core::spec::{export, manifest::Effect};

use super::rpc::{self, Fault, Message};
use super::{builtin, context::Context, protocol};

pub async fn answer(
    context: &Context,
    headers: &HeaderMap,
    message: Message,
    is_modern: bool,
) -> Result<Value, Fault> {
    let us = || json!({"name": "toolgate", "version": env!("CARGO_PKG_VERSION")});
    match message.method.as_str() {
        "tools/call" => call(context, headers, message.params, is_modern).await,
        "tools/list" => Box::pin(list(context, &message, is_modern)).await,
        "initialize" if !is_modern => {
            let asked = message.text("protocolVersion");
            let asked = asked.ok_or_else(|| invalid("params.protocolVersion must be a string."))?;
            let version = protocol::negotiated(asked);
            Ok(introduced(context, json!({"protocolVersion": version, "serverInfo": us()})))
        }
        "server/discover" => {
            let about = json!({
                "resultType": "complete",
                "supportedVersions": protocol::REVISIONS,
                "_meta": {"io.modelcontextprotocol/serverInfo": us()},
            });
            Ok(introduced(context, cached_for(0, about)))
        }
        "ping" if !is_modern => Ok(json!({})),
        other => Err(Fault::new(rpc::UNKNOWN_METHOD, excerpt(other))),
    }
}

fn invalid(rule: impl Into<String>) -> Fault {
    Fault::new(rpc::INVALID_PARAMS, rule)
}

fn introduced(context: &Context, mut about: Value) -> Value {
    about["capabilities"] = json!({"tools": {}});
    if context.plugins.is_empty() {
        about["instructions"] = builtin::INSTRUCTIONS.into();
    }
    about
}

fn cached_for(milliseconds: u32, mut result: Value) -> Value {
    (result["ttlMs"], result["cacheScope"]) = (milliseconds.into(), "private".into());
    result
}

async fn list(context: &Context, message: &Message, is_modern: bool) -> Result<Value, Fault> {
    let cursor = match message.params.get("cursor") {
        Some(Value::String(cursor)) => Some(cursor),
        None | Some(Value::Null) => None,
        Some(_) => return Err(invalid("params.cursor must be a string.")),
    };
    let (mut tools, next) = match context.plugins.is_empty() {
        true => {
            Paging::new(None, cursor.cloned())?.after("built-in tools")?;
            (builtin::declared(|name| name != builtin::CALL_API), None)
        }
        false => plugins_page(context, cursor).await?,
    };
    if context.offers_raw && next.is_none() {
        tools.extend(builtin::declared(|name| name == builtin::CALL_API));
    }
    let members = [("tools", tools.into())].into_iter();
    let list = Value::from_iter(members.chain(next.map(|it| ("nextCursor", Value::from(it)))));
    let milliseconds = if context.plugins.is_empty() { 3_600_000 } else { 5000 };
    Ok(if is_modern { cached_for(milliseconds, list) } else { list })
}

async fn plugins_page(
    Context { using, who, plugins, .. }: &Context,
    cursor: Option<&String>,
) -> Result<(Vec<Value>, Option<String>), Fault> {
    let filter = ToolFilter { plugins: plugins.clone(), connection_id: None };
    let (mut tools, mut next) = (Vec::new(), None);
    // A client cannot ask for a smaller page, so one that is too large is made again.
    for limit in [100, 20, 4, 1] {
        let paging = Paging::new(Some(limit), cursor.cloned())?;
        let (page, _) = match using.tools.list(&who.into(), &filter, &paging).await {
            Err(error) if error.code == Code::TooLarge && limit > 1 => continue,
            listed => listed?,
        };
        (tools, next) = (page.items.iter().map(declare).collect(), page.next_cursor);
        let fits = |text: String| limits::fits_lambda(&text, limits::INLINE_REPLY_BYTES);
        if serde_json::to_string(&tools).is_ok_and(fits) {
            break;
        }
    }
    // A server's tools may show only once an account is connected.
    if tools.is_empty() && cursor.is_none() {
        tools = builtin::declared(|name| name == "connect");
    }
    if next.is_none() && who.needs_approval(Effect::Destructive) {
        tools.push(builtin::result_tool());
    }
    Ok((tools, next))
}

fn declare(ListedTool { tool, .. }: &ListedTool) -> Value {
    json!({
        "name": tool.slug,
        "title": tool.name(),
        "description": if tool.description.is_empty() { tool.name() } else { &tool.description },
        "inputSchema": export::mcp_schema(tool),
        "annotations": {
            "readOnlyHint": tool.effect() == Effect::Read,
            "destructiveHint": tool.effect() == Effect::Destructive,
        },
    })
}

async fn call(
    context: &Context,
    headers: &HeaderMap,
    mut params: Map<String, Value>,
    is_modern: bool,
) -> Result<Value, Fault> {
    let mut object = |name: &str| match params.swap_remove(name) {
        Some(Value::Object(members)) => Ok(members),
        None | Some(Value::Null) => Ok(Map::new()),
        Some(_) => Err(invalid(format!("params.{name} must be an object."))),
    };
    let (arguments, meta) = (object("arguments")?, object("_meta")?);
    let name = params.get("name").and_then(Value::as_str);
    let name = name.ok_or_else(|| invalid("params.name must be a string."))?;
    let result = if context.offers_directly(name) {
        let Context { using, who, deadline, .. } = context;
        if is_modern && let Ok(it) = Box::pin(using.tools.find(who, name, None, *deadline)).await {
            protocol::require_mirrors(headers, &export::mcp_schema(&it.tool), &arguments)?;
        }
        Box::pin(context.call_directly(name, arguments, &meta, is_modern)).await
    } else if context.plugins.is_empty()
        || [builtin::GET_RESULT, builtin::CALL_API, "connect"].contains(&name)
    {
        Box::pin(builtin::call(context, name, arguments, is_modern)).await
    } else {
        None
    };
    result.ok_or_else(|| invalid(format!("Unknown tool: {}", excerpt(name))))
}
