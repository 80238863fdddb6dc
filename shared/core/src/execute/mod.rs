//! The pipeline that every surface ends in:
//! resolve the tool, apply policy, validate, find the connection, decrypt, build, send, shape, log.

mod dry_run;
mod reply;
mod send;

use std::{sync::Arc, time::Instant};

pub use reply::{Data, DataKind, Reply};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    Error, Gateway, Result,
    access::Caller,
    audit::Entry,
    catalog::{ListedTool, Plugin, ServedTool},
    connections::Connection,
    ids::Subject,
    request::Draft,
    store::Stored,
    time::Deadline,
};

pub struct Call {
    pub subject: Subject,
    pub tool: String,
    pub arguments: Map<String, Value>,
    pub connection_id: Option<String>,
    pub dry_run: bool,
}

/// An upstream's refusal has both a reply and an error.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Execution {
    pub id: String,
    pub latency_ms: u64,
    pub dry_run: bool,
    pub reply: Option<Reply>,
    pub error: Option<Error>,
}

/// A call that has passed every check and has sent nothing.
struct Prepared {
    plugin: Arc<Plugin>,
    connection: Option<Stored<Connection>>,
    request: Draft,
}

type Outcome = Result<(Reply, Option<Error>)>;

impl Gateway {
    pub async fn execute(&self, caller: &Caller, call: Call, deadline: Deadline) -> Execution {
        let started = Instant::now();
        let mut entry = Entry::begin(caller, &call.subject);
        let dry_run = call.dry_run;
        let (reply, error) =
            match self.run(caller, call, &mut entry, deadline.less_bookkeeping()).await {
                Ok((reply, error)) => (Some(reply), error),
                Err(error) => (None, Some(error)),
            };
        let latency_ms = started.elapsed().as_millis().try_into().unwrap_or(u64::MAX);
        let execution = Execution { id: entry.id.clone(), latency_ms, dry_run, reply, error };
        if !dry_run {
            self.record(entry, &execution, deadline).await;
        }
        execution
    }

    async fn run(
        &self,
        caller: &Caller,
        call: Call,
        entry: &mut Entry,
        deadline: Deadline,
    ) -> Outcome {
        let dry_run = call.dry_run;
        let (tool, mut prepared) = deadline.ours(self.prepare(caller, call, entry)).await?;
        if dry_run {
            let Prepared { plugin, connection, request } = &prepared;
            let method =
                connection.as_ref().and_then(|connection| plugin.auth_method(connection.auth_type));
            return Ok((
                dry_run::describe(&request.address(plugin, connection.as_deref())?, method)?,
                None,
            ));
        }
        let (response, redactor) = self.send(&mut prepared, deadline).await?;
        let (reply, error) = reply::shape(
            response,
            tool.failure.as_ref().or(prepared.plugin.failure.as_ref()),
            &redactor,
        )?;
        let granted = prepared
            .connection
            .as_ref()
            .and_then(|connection| connection.grant.scopes.as_ref())
            .filter(|_| reply.status == 403);
        let missing: Vec<_> = tool
            .scopes
            .iter()
            .filter(|scope| granted.is_some_and(|granted| !granted.contains(scope)))
            .collect();
        Ok((
            reply,
            error.map(|error| {
                if missing.is_empty() { error } else { error.with("missingScopes", missing) }
            }),
        ))
    }

    async fn prepare(
        &self,
        caller: &Caller,
        call: Call,
        entry: &mut Entry,
    ) -> Result<(Arc<ServedTool>, Prepared)> {
        let ListedTool { plugin, tool } = self.resolve(caller, &call.tool).await?;
        entry.note_tool(&plugin, &tool);
        caller.require_tool(&plugin, &tool)?;
        let schema = tool.compiled()?;
        let request = Draft::new(
            &plugin,
            &tool,
            &schema.property_names().collect::<Vec<_>>(),
            &schema.accept(call.arguments)?,
        )?;
        let connection =
            self.choose_connection(&call.subject, &plugin, call.connection_id.as_deref()).await?;
        entry.connection_id = connection.as_ref().map(|connection| connection.id.clone());
        Ok((tool, Prepared { plugin, connection, request }))
    }

    async fn resolve(&self, caller: &Caller, slug: &str) -> Result<ListedTool> {
        let plugin: Option<Arc<Plugin>> = self.plugin_of_tool(slug).await?;
        if let Some(plugin) = plugin
            && let Some(tool) =
                self.catalog.tool(&plugin.revision, slug).await?.filter(|tool| tool.enabled)
        {
            return Ok(ListedTool { plugin, tool });
        }
        Err(self.tool_not_found(caller, slug).await?)
    }
}
