//! Everything that comes before a send: the tool, the policy, the arguments, the files and the connection.

use std::{sync::Arc, time::Duration};

use serde_json::{Map, Value};

use super::{Action, Call, resolve::Asked};
use crate::{
    Gateway, Result,
    access::Caller,
    audit::Entry,
    catalog::{ListedTool, Plugin, ServedTool},
    connections::Connection,
    egress::Request,
    manifest::{AuthMethod, Config, Effect},
    mcp,
    request::{Draft, RawRequest},
    store::Stored,
    time::Deadline,
};

pub(crate) enum Work {
    Manual(Arc<ServedTool>, Draft),
    Proxy(RawRequest),
    McpCall(Arc<ServedTool>, Map<String, Value>),
    /// `patience` bounds the server alone, since a token's renewal must not be cut short.
    McpList {
        patience: Duration,
    },
}

/// A call that has passed every check and has sent nothing.
pub(crate) struct Prepared {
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
            Work::Manual(tool, _) | Work::McpCall(tool, _) => Some(tool),
            Work::Proxy(_) | Work::McpList { .. } => None,
        }
    }

    /// Made anew for each attempt, since a renewed token may bring another host with it.
    pub fn request(&self) -> Result<Request> {
        let no_config = Config::new();
        let config = self.connection.as_ref().map_or(&no_config, |connection| &connection.config);
        match &self.work {
            Work::Manual(tool, draft) => draft.address(&self.plugin, tool, config),
            Work::Proxy(raw) => raw.address(&self.plugin, config),
            Work::McpCall(..) | Work::McpList { .. } => {
                let is_read = self.tool().is_none_or(|tool| tool.effect() == Effect::Read);
                Ok(Request { is_read, ..mcp::server_request(&self.plugin, config)? })
            }
        }
    }
}

impl Gateway {
    pub(super) async fn prepare(
        &self,
        caller: &Caller,
        call: &Call,
        entry: &mut Entry,
        deadline: Deadline,
    ) -> Result<Prepared> {
        let (subject, wanted) = (&call.subject, call.connection_id.as_deref());
        let (plugin, work) = match &call.action {
            Action::Tool { tool, by_name, arguments } => {
                let ListedTool { plugin, tool } = self
                    .resolve(
                        caller,
                        Asked { slug: tool, by_name: *by_name, subject, connection_id: wanted },
                        deadline,
                    )
                    .await?;
                entry.note_target(&plugin, &tool.slug, tool.effect());
                caller.require_tool(&plugin, &tool)?;
                let schema = tool.compiled()?;
                let arguments = schema.accept(arguments.clone())?;
                if tool.mcp_name.is_some() {
                    (plugin, Work::McpCall(tool, arguments))
                } else {
                    let files = deadline
                        .ours(self.load_files(subject, &Draft::file_refs(&tool, &arguments)?))
                        .await?;
                    let draft = Draft::new(
                        &plugin,
                        &tool,
                        &schema.property_names().collect::<Vec<_>>(),
                        &arguments,
                        &files,
                    )?;
                    (plugin, Work::Manual(tool, draft))
                }
            }
            Action::Proxy { plugin, request } => {
                caller.require_proxy()?;
                let plugin = self.usable_plugin(caller, plugin).await?;
                entry.note_target(&plugin, "proxy", request.method.effect());
                (plugin, Work::Proxy(request.clone()))
            }
        };
        let connection = deadline.ours(self.choose_connection(subject, &plugin, wanted)).await?;
        entry.connection_id = connection.as_ref().map(|connection| connection.id.clone());
        Ok(Prepared { plugin, connection, work })
    }
}
