//! Fetching what a plan is made of: the tool, the files and the connection.

use std::sync::Arc;

use derive_new::new;
use serde_json::Map;

use super::plan;
use crate::Result;
use crate::base::{deadline::Deadline, json};
use crate::calls::call::{Action, Call};
use crate::calls::plan::Plan;
use crate::directory::tools::{Asked, ListedTool, ToolDirectory};
use crate::domain::catalog::{Catalog, Plugin};
use crate::domain::connections::{Connection, Connections};
use crate::domain::log::{LogEntry, PROXY};
use crate::domain::{access::ActingFor, files::Files};
use crate::infra::admission::{Admission, Pass};
use crate::infra::{store::Stored, vault::Vault};
use crate::spec::request::Draft;
use crate::upstream::sender::{Outbound, Work};

/// What a call's plan needs from the store, read side by side.
pub(super) struct LookedUp {
    target: ListedTool,
    /// Its error waits until the arguments have been checked.
    chosen: Chosen,
}

type Chosen = Result<Option<Stored<Connection>>>;

#[derive(new)]
pub(crate) struct Planner {
    catalog: Arc<Catalog>,
    tools: Arc<ToolDirectory>,
    connections: Arc<Connections>,
    files: Arc<Files>,
    admission: Arc<Admission>,
    vault: Arc<Vault>,
}

impl Planner {
    /// Only reads the store, so it need not wait for the call to be admitted. `None` where there
    /// is more to do: a name to resolve, or a live list, which may renew the connection.
    pub(super) async fn look_up(
        &self,
        who: &ActingFor,
        call: &Call,
        deadline: Deadline,
    ) -> Result<Option<LookedUp>> {
        let Action::Tool { tool: slug, .. } = &call.action else { return Ok(None) };
        let plugin = deadline.ours("reading the plugin", self.catalog.plugin_of_tool(slug)).await?;
        let Some(plugin) = plugin.filter(|it| !it.is_discovered_live()) else { return Ok(None) };
        let (chunk, chosen) = tokio::join!(
            deadline.ours("reading the tool", self.catalog.chunk_of(&plugin.revision, slug)),
            self.choose(who, call, &plugin, deadline)
        );
        let tool = chunk?.tool(slug).filter(|tool| tool.enabled);
        Ok(tool.map(|tool| LookedUp { target: ListedTool { plugin, tool }, chosen }))
    }

    /// In a new instance, has the plugin's data key opened while the connection is being read.
    pub(super) async fn open_key_ahead(&self, who: &ActingFor, call: &Call) {
        if let Action::Tool { tool, .. } = &call.action
            && !(call.dry_run || call.is_async)
            && self.vault.has_read_ahead()
            && let Ok(Some(plugin)) = self.catalog.plugin_of_tool(tool).await
            && who.may_use_plugin(&plugin.slug)
        {
            Box::pin(self.vault.open_ahead(&plugin.id.to_string())).await;
        }
    }

    /// Notes the call's target in `entry` as soon as that is known, so that a refusal is logged with it.
    pub(super) async fn plan(
        &self,
        who: &ActingFor,
        call: &Call,
        looked_up: Option<LookedUp>,
        entry: &mut LogEntry,
        deadline: Deadline,
    ) -> Result<Plan> {
        match &call.action {
            Action::Tool { tool: slug, by_name, .. } => {
                let connection_id = call.connection_id.as_deref();
                let asked = Asked { who, slug, by_name: *by_name, connection_id };
                let (target, chosen) = match looked_up {
                    Some(LookedUp { target, chosen }) => (target, Some(chosen)),
                    None => (Box::pin(self.tools.resolve(asked, deadline)).await?, None),
                };
                self.plan_tool(who, call, target, chosen, entry, deadline).await
            }
            Action::Proxy { plugin, request } => {
                who.require_proxy()?;
                let plugin = Box::pin(self.catalog.usable(who, plugin)).await?;
                entry.note_target(who, &plugin.slug, PROXY, request.method.effect());
                let connection = self.choose(who, call, &plugin, deadline).await?;
                connection.iter().try_for_each(|it| it.require_proxy())?;
                let pass = self.admit(call, &plugin).await?;
                let outbound =
                    Outbound::new(plugin, connection, Work::Proxy(request.clone()), pass);
                Ok(Plan::new(who, call, outbound, &[]))
            }
        }
    }

    pub async fn plan_tool(
        &self,
        who: &ActingFor,
        call: &Call,
        target: ListedTool,
        chosen: Option<Chosen>,
        entry: &mut LogEntry,
        deadline: Deadline,
    ) -> Result<Plan> {
        entry.note_target(who, &target.plugin.slug, &target.tool.slug, target.tool.effect());
        let arguments = plan::accept(who, call, &target)?;
        let pass = self.admit(call, &target.plugin).await?;
        let files = match &*Draft::file_refs(&target.tool, &arguments)? {
            [] => Vec::new(),
            refs => {
                let loading = Box::pin(self.files.load(who, refs, &pass));
                deadline.ours("loading the files", loading).await?
            }
        };
        let kept = if target.tool.paging.is_some() { arguments.clone() } else { Map::new() };
        let work = Work::call(&target.plugin, &target.tool, arguments, &files)?;
        let connection = match chosen {
            Some(chosen) => chosen?,
            None => self.choose(who, call, &target.plugin, deadline).await?,
        };
        connection
            .iter()
            .try_for_each(|it| it.require_tool(&target.tool.slug, target.tool.effect()))?;
        let outbound = Outbound::new(target.plugin, connection, work, pass);
        Ok(Plan { arguments: kept, ..Plan::new(who, call, outbound, &files) })
    }

    /// Its arguments stay in memory, parsed and encoded, for as long as the service takes.
    async fn admit(&self, call: &Call, plugin: &Plugin) -> Result<Arc<Pass>> {
        let pass = match call.dry_run {
            true => self.admission.for_client(),
            false => self.admission.enter(plugin.id).await?,
        };
        let weight: usize = match &call.action {
            Action::Tool { arguments, .. } => arguments.values().map(json::weight).sum(),
            Action::Proxy { request, .. } => request.body.iter().map(json::weight).sum(),
        };
        pass.hold(2 * weight).await.map(|()| pass)
    }

    async fn choose(
        &self,
        who: &ActingFor,
        call: &Call,
        plugin: &Plugin,
        deadline: Deadline,
    ) -> Chosen {
        let wanted = call.connection_id.as_deref();
        deadline
            .ours("reading the connection", Box::pin(self.connections.choose(who, plugin, wanted)))
            .await
    }
}
