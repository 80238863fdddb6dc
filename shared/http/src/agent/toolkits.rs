use serde::Serialize;
use serde_json::{Value, json};
use toolgate_core::{
    catalog::{ListedPlugin, ListedTool, ToolFilter},
    page::Page,
};

use super::Agent;
use crate::{
    api::{plugins, tools::ToolView},
    extract::At,
    params::Params,
    reply::{self, ApiResult},
};

pub async fn search(Agent(auth, subject): Agent, params: Params) -> ApiResult {
    let page = auth
        .gateway
        .search_plugins(&auth.caller, &subject, &params.required("keywords")?, params.paging()?)
        .await?;
    let brief = |ListedPlugin { plugin, connected }: &ListedPlugin| json!({"slug": plugin.slug, "name": plugin.name, "description": plugin.description, "toolCount": plugin.revision.tool_count, "connected": connected});
    reply::ok(
        &json!({"toolkits": page.items.iter().map(brief).collect::<Vec<_>>(), "nextCursor": page.next_cursor}),
    )
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Tools<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    toolkit: Option<Value>,
    tools: Vec<ToolView<'a>>,
    next_cursor: Option<&'a str>,
}

fn tools(toolkit: Option<Value>, page: &Page<ListedTool>) -> ApiResult {
    reply::ok(&Tools {
        toolkit,
        tools: page.items.iter().map(ToolView::from).collect(),
        next_cursor: page.next_cursor.as_deref(),
    })
}

pub async fn read(Agent(auth, subject): Agent, At(slug): At<String>, params: Params) -> ApiResult {
    let plugin = auth.gateway.usable_plugin(&auth.caller, &slug).await?;
    let listed = auth.gateway.with_connected(vec![plugin], Some(&subject)).await?;
    let filter = ToolFilter { plugins: vec![slug] };
    let page =
        auth.gateway.list_tools(&auth.caller, &filter, &params.paging()?.or_limit(50)).await?;
    tools(listed.first().map(plugins::view), &page)
}

pub async fn search_tools(
    Agent(auth, subject): Agent,
    At(slug): At<String>,
    params: Params,
) -> ApiResult {
    auth.gateway.usable_plugin(&auth.caller, &slug).await?;
    if let Some(id) = params.text("connection_id")? {
        auth.gateway.connection(&auth.caller, &id, Some(subject)).await?;
    }
    let filter = ToolFilter { plugins: vec![slug] };
    let page = match params.text("q")? {
        Some(query) => {
            auth.gateway.search_tools(&auth.caller, &filter, &query, params.paging()?).await?
        }
        None => {
            auth.gateway.list_tools(&auth.caller, &filter, &params.paging()?.or_limit(50)).await?
        }
    };
    tools(None, &page)
}
