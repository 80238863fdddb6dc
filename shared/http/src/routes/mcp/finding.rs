//! The built-in tools that find plugins and tools.

use serde::Deserialize;
use serde_json::{Map, Value, json};
use toolgate_core::Result;
use toolgate_core::base::{json, page::Paging};
use toolgate_core::directory::tools::{self, ListedTool, ToolFilter};
use toolgate_core::domain::access::Viewer;

use super::context::Context;

const SUMMARY_BYTES: usize = 240;
/// The first hits come with all that a call needs, as long as it fits in this.
const DETAILED_HITS: usize = 3;
const DETAIL_BYTES: usize = 6 * 1024;

fn summary(text: &str) -> &str {
    &text[..text.floor_char_boundary(SUMMARY_BYTES)]
}

#[derive(Deserialize)]
struct Search {
    #[serde(alias = "q")]
    query: String,
    plugin: Option<String>,
    limit: Option<usize>,
    connected: Option<bool>,
}

pub async fn search(context: &Context, arguments: Map<String, Value>) -> Result<Value> {
    let (Context { using, who, .. }, search) =
        (context, json::from_value::<Search>(arguments.into())?);
    let (viewer, query, paging) =
        (Viewer::from(who), &search.query, Paging::new(search.limit, None)?);
    let plugins = search.plugin.into_iter().filter(|slug| !slug.is_empty()).collect();
    let filter = ToolFilter { plugins, connection_id: None };
    let asked = tools::Search { query, only_connected: search.connected.unwrap_or_default() };
    let ((page, warnings), ranking) = using.tools.search(&viewer, &filter, asked, paging).await?;
    let plugins = page.items.iter().map(|found| found.plugin.clone()).collect();
    let plugins = using.plugins.describe(&viewer, plugins).await?;
    let tools = page.items.iter().zip(plugins).map(|(ListedTool { plugin, tool }, listed)| {
        json!({
            "slug": tool.slug,
            "description": summary(&tool.description),
            "effect": tool.effect(),
            "plugin": plugin.slug,
            "connected": listed.connected,
        })
    });
    let mut found = json!({"tools": tools.collect::<Vec<_>>(), "ranking": ranking});
    let mut room = DETAIL_BYTES;
    for (place, ListedTool { plugin, tool }) in page.items.iter().take(DETAILED_HITS).enumerate() {
        let prompt = plugin
            .plugin_prompt
            .as_ref()
            .filter(|_| found.pointer(&format!("/pluginPrompts/{}", plugin.slug)).is_none());
        let bytes =
            tool.input_schema.get().len() + tool.description.len() + prompt.map_or(0, String::len);
        let Some(left) = room.checked_sub(bytes) else { continue };
        room = left;
        found["tools"][place]["description"] = json!(tool.description);
        found["tools"][place]["inputSchema"] = tool.schema();
        prompt.into_iter().for_each(|text| found["pluginPrompts"][&*plugin.slug] = json!(text));
    }
    // A service whose tools are found live has none to match until its account is connected.
    let services = using.plugins.search(&viewer, query, Paging::new(Some(3), None)?).await?.items;
    let waiting = services
        .iter()
        .filter(|listed| listed.plugin.revision.tool_count == 0 && listed.connected == Some(false));
    let waiting: Vec<_> = waiting.map(|listed| &listed.plugin.slug).collect();
    if !waiting.is_empty() {
        found["connectToSeeTools"] = json!(waiting);
    } else if page.items.is_empty() {
        found["next"] = "Nothing matched. Try other words, or only the service's name.".into();
    }
    if !warnings.is_empty() {
        found["warnings"] = json!(warnings);
    }
    Ok(found)
}

#[derive(Deserialize)]
struct Named {
    #[serde(alias = "slug")]
    tool: String,
}

pub async fn describe(
    Context { using, who, deadline, .. }: &Context,
    arguments: Map<String, Value>,
) -> Result<Value> {
    let Named { tool } = json::from_value(arguments.into())?;
    let ListedTool { plugin, tool } = using.tools.find(who, &tool, None, *deadline).await?;
    Ok(json!({
        "slug": tool.slug,
        "description": tool.description,
        "effect": tool.effect(),
        "inputSchema": tool.schema(),
        "plugin": plugin.slug, "pluginPrompt": plugin.plugin_prompt,
    }))
}

pub async fn plugins(
    Context { using, who, .. }: &Context,
    arguments: Map<String, Value>,
) -> Result<Value> {
    let cursor = arguments.get("cursor").and_then(Value::as_str).map(str::to_owned);
    let page = using.plugins.list(&who.into(), true, &Paging::new(Some(100), cursor)?).await?;
    let plugins = page.items.iter().map(|listed| {
        let plugin = &listed.plugin;
        json!({
            "slug": plugin.slug,
            "name": plugin.name,
            "description": plugin.description.as_deref().map(summary),
            "toolCount": listed.tool_count,
            "connected": listed.connected,
        })
    });
    Ok(json!({"plugins": Value::from_iter(plugins), "nextCursor": page.next_cursor}))
}
