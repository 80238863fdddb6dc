//! Everything that comes before a send: the tool, the policy, the arguments, the files and the connection.

use std::sync::Arc;

use super::{Action, Call};
use crate::{
    Error, Gateway, Result,
    access::Caller,
    audit::Entry,
    catalog::{ListedTool, Plugin, ServedTool},
    connections::Connection,
    egress::Request,
    manifest::{AuthMethod, Config},
    request::{Draft, RawRequest},
    store::Stored,
};

pub(super) enum Work {
    Manual(Arc<ServedTool>, Draft),
    Proxy(RawRequest),
}

/// A call that has passed every check and has sent nothing.
pub(super) struct Prepared {
    pub plugin: Arc<Plugin>,
    pub connection: Option<Stored<Connection>>,
    pub work: Work,
}

impl Prepared {
    pub fn auth_method(&self) -> Option<&AuthMethod> {
        self.plugin.auth_method(self.connection.as_ref()?.auth_type)
    }

    pub fn tool(&self) -> Option<&ServedTool> {
        match &self.work {
            Work::Manual(tool, _) => Some(tool),
            Work::Proxy(_) => None,
        }
    }

    /// Made anew for each attempt, since a renewed token may bring another host with it.
    pub fn request(&self) -> Result<Request> {
        let no_config = Config::new();
        let config = self.connection.as_ref().map_or(&no_config, |connection| &connection.config);
        match &self.work {
            Work::Manual(tool, draft) => draft.address(&self.plugin, tool, config),
            Work::Proxy(raw) => raw.address(&self.plugin, config),
        }
    }
}

impl Gateway {
    pub(super) async fn prepare(
        &self,
        caller: &Caller,
        call: &Call,
        entry: &mut Entry,
    ) -> Result<Prepared> {
        let (plugin, work) = match &call.action {
            Action::Tool { tool, by_name, arguments } => {
                let ListedTool { plugin, tool } = self.resolve(caller, tool, *by_name).await?;
                entry.note_target(&plugin, &tool.slug, tool.effect());
                caller.require_tool(&plugin, &tool)?;
                let schema = tool.compiled()?;
                let arguments = schema.accept(arguments.clone())?;
                let files =
                    self.load_files(&call.subject, &Draft::file_refs(&tool, &arguments)?).await?;
                let draft = Draft::new(
                    &plugin,
                    &tool,
                    &schema.property_names().collect::<Vec<_>>(),
                    &arguments,
                    &files,
                )?;
                (plugin, Work::Manual(tool, draft))
            }
            Action::Proxy { plugin, request } => {
                caller.require_proxy()?;
                let plugin = self.usable_plugin(caller, plugin).await?;
                entry.note_target(&plugin, "proxy", request.method.effect());
                (plugin, Work::Proxy(request.clone()))
            }
        };
        let connection =
            self.choose_connection(&call.subject, &plugin, call.connection_id.as_deref()).await?;
        entry.connection_id = connection.as_ref().map(|connection| connection.id.clone());
        Ok(Prepared { plugin, connection, work })
    }

    async fn resolve(&self, caller: &Caller, asked: &str, by_name: bool) -> Result<ListedTool> {
        let mut found = self.tool_in_service(asked).await?;
        if found.is_none() && by_name {
            match self.tools_named(caller, asked).await?.as_slice() {
                [] => {}
                [slug] => found = self.tool_in_service(slug).await?,
                slugs => {
                    let message = format!(
                        "That name fits several tools. Use one of these slugs: {}.",
                        slugs.join(", ")
                    );
                    return Err(Error::invalid(message).with("suggestions", slugs));
                }
            }
        }
        match found {
            Some(found) => Ok(found),
            None => Err(Box::pin(self.tool_not_found(caller, asked)).await?),
        }
    }

    async fn tool_in_service(&self, slug: &str) -> Result<Option<ListedTool>> {
        let Some(plugin) = self.plugin_of_tool(slug).await? else { return Ok(None) };
        let tool = self.catalog.tool(&plugin.revision, slug).await?.filter(|tool| tool.enabled);
        Ok(tool.map(|tool| ListedTool { plugin, tool }))
    }
}
