//! Connections: finding a subject's accounts, and choosing one for a call.

mod arrival;
mod confirm;
mod grants;
mod idle;
mod lease;
mod lending;
mod manage;
mod record;
mod survey;
mod verdicts;

use std::sync::Arc;

pub(crate) use arrival::{Arrival, DeadAccount};
pub(crate) use confirm::Discard;
use derive_new::new;
pub use grants::{GrantTerms, Granted};
pub use lease::RefreshState;
pub(crate) use lease::Setback;
pub use manage::Naming;
pub(crate) use manage::{ID_PREFIX, check_label};
pub(crate) use record::Account;
pub use record::{Connection, Grant, Identity, Status};
use serde_json::{Value, json};
use uuid::Uuid;
pub(crate) use verdicts::{Turn, Verdict};

use crate::base::ids::{self, Subject};
use crate::domain::access::{ActingFor, Manager, Viewer};
use crate::domain::approvals::ApprovalRecords;
use crate::domain::catalog::{Catalog, Plugin};
use crate::domain::notices::{Notice, Notices};
use crate::infra::store::{Item, Query, Record, Records, RowId, Stored, layout};
use crate::infra::{jobs::Jobs, vault::Vault};
use crate::spec::auth::Credentials;
use crate::{Code, Error, Result};

/// A connection, with the status that it has under the catalog as it stands.
pub struct ListedConnection {
    pub connection: Connection,
    pub status: Status,
}

#[derive(new)]
pub struct Connections {
    store: Records,
    catalog: Arc<Catalog>,
    vault: Arc<Vault>,
    notices: Arc<Notices>,
    jobs: Arc<Jobs>,
    approvals: Arc<ApprovalRecords>,
}

impl Connections {
    /// Read fresh each time, so that a disconnect is immediate. Oldest first.
    pub(crate) async fn of(
        &self,
        who: &ActingFor,
        plugin: Option<Uuid>,
    ) -> Result<Vec<Stored<Connection>>> {
        let prefix = plugin.map(|plugin| format!("{plugin}#")).unwrap_or_default();
        let query = Query::all(layout::CONNECTIONS.of(who.tag())).prefix(prefix);
        self.usable(who, self.store.backend.query(&query).await?, plugin.is_some()).await
    }

    /// Reads that one alone, however many the subject has.
    async fn named(
        &self,
        who: &ActingFor,
        plugin: Uuid,
        id: &str,
    ) -> Result<Vec<Stored<Connection>>> {
        let Some(owner) = ids::tag_in(id) else { return Ok(Vec::new()) };
        let place = if owner == who.tag() { layout::connection } else { layout::lent_connection };
        let RowId { partition, sort } = place(who.tag(), plugin, id);
        let items = self.store.backend.query(&Query::all(partition).prefix(sort)).await?;
        let mut found = self.usable(who, items, true).await?;
        found.retain(|connection| connection.id == id);
        Ok(found)
    }

    /// A list leaves out what it cannot read. A call is strict, or it could take another account.
    async fn usable(
        &self,
        who: &ActingFor,
        items: Vec<Item>,
        is_strict: bool,
    ) -> Result<Vec<Stored<Connection>>> {
        let (pointers, own): (Vec<_>, Vec<_>) = items.into_iter().partition(lending::is_pointer);
        let mut connections = decode_all::<Connection>(own, is_strict)?;
        if !pointers.is_empty() {
            connections.extend(Box::pin(self.follow(pointers, is_strict)).await?);
        }
        connections.retain(|it| {
            let is_users = || {
                it.owner == *who.subject()
                    || (it.granted.is_some() && it.grantees.contains(who.tag()))
            };
            who.subject().agent_id().map_or_else(is_users, |agent| it.agents.contains(agent))
                && !it.is_hidden(self.store.clock)
        });
        connections.sort_by_key(|connection| connection.created_at);
        Ok(connections)
    }

    /// All that belong to the owner of `id`, which the caller must have been allowed to see.
    async fn beside(&self, id: &str) -> Result<impl Iterator<Item = Stored<Connection>> + use<>> {
        let mut items = match ids::tag_in(id) {
            Some(tag) => self.store.backend.query(&Query::all(layout::CONNECTIONS.of(tag))).await?,
            None => Vec::new(),
        };
        items.retain(|item| !lending::is_pointer(item));
        let clock = self.store.clock;
        Ok(decode_all::<Connection>(items, false)?.into_iter().filter(move |it| !it.is_gone(clock)))
    }

    /// With `owner`, another's is not found.
    pub(crate) async fn find(
        &self,
        by: &Manager,
        id: &str,
        owner: Option<&Subject>,
    ) -> Result<Stored<Connection>> {
        let is_it = |it: &Stored<Connection>| {
            it.id == id && by.may_act_for(&it.owner) && owner.is_none_or(|who| *who == it.owner)
        };
        self.beside(id).await?.find(is_it).ok_or_else(missing)
    }

    pub(crate) async fn credentials(&self, connection: &Connection) -> Result<Credentials> {
        self.vault.open(&connection.row(), &connection.sealed).await
    }

    pub async fn list(&self, who: &ActingFor) -> Result<Vec<ListedConnection>> {
        let (all, mut listed) = (self.of(who, None).await?, Vec::new());
        for connection in all.iter().filter(|connection| who.may_use_plugin(&connection.plugin)) {
            let mut connection = connection.record.clone();
            if connection.granted.is_some()
                || all.iter().any(|other| outranks_as_default(other, &connection))
            {
                connection.default_since = None;
            }
            listed.push(self.listed(connection).await?);
        }
        Ok(listed)
    }

    /// For a viewer of all subjects, the id alone finds it.
    pub async fn get(&self, viewer: &Viewer, id: &str) -> Result<ListedConnection> {
        let listed = match viewer.acting() {
            Some(who) => self.list(who).await?,
            None => {
                let found =
                    self.beside(id).await?.find(|it| it.id == id).ok_or_else(missing)?.record;
                if found.owner.agent_id().is_some() && viewer.may_use_plugin(&found.plugin) {
                    return self.listed(found).await;
                }
                self.list(&viewer.acting_for(Some(found.owner))?).await?
            }
        };
        listed.into_iter().find(|listed| listed.connection.id == id).ok_or_else(missing)
    }

    pub(crate) async fn listed(&self, connection: Connection) -> Result<ListedConnection> {
        let status = async {
            if let Some(plugin) = self.catalog.plugin(&connection.plugin).await? {
                return Ok(connection.status_under(&plugin, self.store.clock));
            }
            let is_resting =
                self.catalog.record(&connection.plugin).await?.id == connection.plugin_id;
            Ok::<_, Error>(if is_resting { connection.status } else { Status::ReauthRequired })
        };
        let status = match status.await {
            Err(error) if error.code == Code::NotFound => Status::ReauthRequired,
            Err(error) if error.is_unreadable() => connection.status,
            status => status?,
        };
        Ok(ListedConnection { connection, status })
    }

    pub(crate) fn is_active(&self, connection: &Connection, plugin: &Plugin) -> bool {
        connection.status_under(plugin, self.store.clock) == Status::Active
    }

    /// Whether a subject who has these can call the plugin.
    pub(crate) fn is_connected(&self, all: &[Stored<Connection>], plugin: &Plugin) -> bool {
        plugin.is_open() || all.iter().any(|it| self.is_active(it, plugin))
    }

    /// The connection that a call runs on. `None` for a plugin that needs none.
    pub(crate) async fn choose(
        &self,
        who: &ActingFor,
        plugin: &Plugin,
        wanted: Option<&str>,
    ) -> Result<Option<Stored<Connection>>> {
        let mut connections = match wanted {
            Some(id) => self.named(who, plugin.id, id).await?,
            None => self.of(who, Some(plugin.id)).await?,
        };
        if wanted.is_some() && connections.is_empty() {
            return Err(Error::not_found("connection for this subject and plugin"));
        }
        connections.retain(|connection| connection.status != Status::Pending);
        let chosen = match connections.len() {
            0 if wanted.is_none() && plugin.is_open() => return Ok(None),
            0 => return Err(not_connected(plugin)),
            _ => the_one_in_use(&connections)
                .ok_or_else(|| self.ambiguous(who, plugin, &connections))?,
        };
        let connection = connections.swap_remove(chosen);
        if self.is_active(&connection, plugin) {
            return Ok(Some(connection));
        }
        let others = connections.iter().filter(|other| self.is_active(other, plugin));
        let others: Vec<_> = others.map(|other| &other.id).collect();
        Err(connection.reauth_required().with("otherConnections", others))
    }

    fn ambiguous(
        &self,
        who: &ActingFor,
        plugin: &Plugin,
        connections: &[Stored<Connection>],
    ) -> Error {
        let choices = connections.iter().map(|it| {
            let status = it.status_under(plugin, self.store.clock);
            let account = it.account_seen_by(who.subject());
            json!({"id": it.id, "label": it.label, "status": status, "account": account})
        });
        let message = format!(
            "Several {} accounts are connected. Pass the id of one, or mark one as the default.",
            plugin.name
        );
        Code::AmbiguousConnection.error(message).with("connections", Value::from_iter(choices))
    }

    fn notice(&self, kind: &str, connection: &Connection) -> Notice {
        let detail = json!({"connectionId": connection.id, "plugin": connection.plugin});
        self.notices.draft(kind, Some(&connection.owner), detail)
    }
}

fn decode_all<T: Record>(
    items: impl IntoIterator<Item = Item>,
    is_strict: bool,
) -> Result<Vec<Stored<T>>> {
    items.into_iter().map(Stored::decode).filter(|read| is_strict || read.is_ok()).collect()
}

fn missing() -> Error {
    Error::not_found("connection")
}

fn not_connected(plugin: &Plugin) -> Error {
    let message = format!("No {} account is connected. Connect one, then call again.", plugin.name);
    Code::NotConnected.error(message).with("plugin", &plugin.slug)
}

fn outranks_as_default(other: &Connection, this: &Connection) -> bool {
    (&other.owner, other.plugin_id) == (&this.owner, this.plugin_id)
        && (other.default_since, &other.id) > (this.default_since, &this.id)
}

fn the_one_in_use(connections: &[Stored<Connection>]) -> Option<usize> {
    // A user's own come before those that are granted, but not one that an untrusted link added beside them.
    let has_own = connections
        .iter()
        .any(|it| it.granted.is_none() && (!it.standby || it.default_since.is_some()));
    let only = |test: &dyn Fn(&Connection) -> bool| {
        let mut matching = connections
            .iter()
            .enumerate()
            .filter(|(_, it)| test(it) && !(has_own && it.granted.is_some()));
        matching.next().filter(|_| matching.next().is_none()).map(|(index, _)| index)
    };
    let is_default = |this: &Connection| {
        this.default_since.is_some()
            && this.granted.is_none()
            && !connections.iter().any(|other| outranks_as_default(other, this))
    };
    only(&|_| true)
        .or_else(|| only(&is_default))
        .or_else(|| only(&|this| !this.standby || this.granted.is_some()))
}
