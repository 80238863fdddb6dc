use serde::Serialize;
use serde_json::value::RawValue;
use toolgate_core::{
    catalog::{ListedTool, ToolFilter},
    manifest::{Effect, Method},
};

use crate::{
    extract::Authed,
    params::Params,
    reply::{self, ApiResult},
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ToolView<'a> {
    id: String,
    slug: &'a str,
    name: &'a str,
    description: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    method: Option<Method>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<&'a str>,
    effect: Effect,
    input_schema: &'a RawValue,
    output_schema: Option<&'a RawValue>,
    plugin_slug: &'a str,
    plugin_name: &'a str,
    source: &'static str,
}

impl<'a> From<&'a ListedTool> for ToolView<'a> {
    fn from(ListedTool { plugin, tool }: &'a ListedTool) -> Self {
        Self {
            id: plugin.tool_id(tool).to_string(),
            slug: &tool.slug,
            name: tool.name(),
            description: &tool.description,
            method: tool.method,
            path: tool.path.as_deref(),
            effect: tool.effect(),
            input_schema: &tool.input_schema,
            output_schema: tool.output_schema.as_deref(),
            plugin_slug: &plugin.slug,
            plugin_name: &plugin.name,
            source: "manual",
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ToolList<'a> {
    tools: Vec<ToolView<'a>>,
    next_cursor: Option<&'a str>,
    has_more: bool,
}

pub async fn list(auth: Authed, params: Params) -> ApiResult {
    auth.caller.optional_subject(params.subject()?)?;
    let filter = ToolFilter { plugins: params.list("plugin") };
    let page = auth.gateway.list_tools(&auth.caller, &filter, &params.paging()?).await?;
    let next_cursor = page.next_cursor.as_deref();
    let list = ToolList {
        tools: page.items.iter().map(ToolView::from).collect(),
        next_cursor,
        has_more: next_cursor.is_some(),
    };
    reply::ok(&list).map_err(|_| ListedTool::list_too_large().into())
}
