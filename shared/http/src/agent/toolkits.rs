use serde::Serialize;
use serde_json::{Value, json};
use toolgate_core::{
    catalog::{ListedPlugin, ListedTool, ToolFilter},
    mcp::Warning,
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
    let brief = |ListedPlugin { plugin, connected, tool_count }: &ListedPlugin| json!({"slug": plugin.slug, "name": plugin.name, "description": plugin.description, "toolCount": tool_count, "connected": connected});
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
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'a [Warning],
}

fn tools(toolkit: Option<Value>, (page, warnings): &(Page<ListedTool>, Vec<Warning>)) -> ApiResult {
    reply::ok(&Tools {
        toolkit,
        tools: page.items.iter().map(ToolView::from).collect(),
        warnings,
        next_cursor: page.next_cursor.as_deref(),
    })
}

pub async fn read(Agent(auth, subject): Agent, At(slug): At<String>, params: Params) -> ApiResult {
    let plugin = auth.gateway.usable_plugin(&auth.caller, &slug).await?;
    let listed = auth.gateway.as_listed(&auth.caller, vec![plugin], Some(&subject)).await?;
    let filter = ToolFilter { plugins: vec![slug], subject: Some(subject), connection_id: None };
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
        auth.gateway.connection(&auth.caller, &id, Some(subject.clone())).await?;
    }
    let filter = ToolFilter {
        plugins: vec![slug],
        subject: Some(subject),
        connection_id: params.text("connection_id")?,
    };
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
