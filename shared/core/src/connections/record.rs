//! A connection as it is stored: one account's sealed credentials, and what is known about them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    catalog::Plugin,
    ids::{PluginSlug, Subject},
    manifest::{AuthType, Config},
    store::{Key, Record},
    time::{self, Timestamp},
    vault::Sealed,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Pending,
    Active,
    ReauthRequired,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Connection {
    pub id: String,
    pub owner: Subject,
    pub plugin_id: Uuid,
    pub plugin: PluginSlug,
    pub auth_type: AuthType,
    pub label: Option<String>,
    pub config: Config,
    pub created_at: Timestamp,
    /// If two writers each marked a default at once, the later one counts.
    pub default_since: Option<Timestamp>,
    pub grant: Grant,
    pub(crate) status: Status,
    pub(crate) origins: BTreeSet<String>,
    pub(crate) sealed: Sealed,
}

/// What can be said of the credentials without opening them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Grant {
    /// Unknown for credentials that were handed to us.
    pub scopes: Option<Vec<String>>,
    pub expires_at: Option<Timestamp>,
    pub(crate) renewable: bool,
}

impl Grant {
    pub(crate) fn has_expired(&self) -> bool {
        self.expires_at.is_some_and(|expiry| expiry <= time::now())
    }
}

pub(crate) fn partition(owner_tag: &str) -> String {
    format!("CONNECTION#{owner_tag}")
}

pub(crate) fn row(owner: &Subject, plugin: Uuid, id: &str) -> Key {
    Key::new(partition(&owner.tag()), format!("{plugin}#{id}"))
}

impl Record for Connection {
    fn key(&self) -> Key {
        row(&self.owner, self.plugin_id, &self.id)
    }
}

impl Connection {
    /// The stored status, unless time or the plugin's present revision has overtaken it.
    pub fn status_under(&self, plugin: &Plugin) -> Status {
        let usable = plugin.id == self.plugin_id
            && plugin.auth_method(self.auth_type).is_some()
            && (self.grant.renewable || !self.grant.has_expired())
            && plugin.stays_within(&self.origins, self.auth_type, &self.config);
        if self.status == Status::Active && !usable { Status::ReauthRequired } else { self.status }
    }
}
