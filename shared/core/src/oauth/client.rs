//! The OAuth app that an operator registered with a provider.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    Code, Error, Gateway, Result,
    catalog::Plugin,
    crypto::Secret,
    ids::PluginSlug,
    store::{Key, Record},
    vault::{self, Sealed},
};

/// Serialised only to be sealed.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OAuthClient {
    pub client_id: String,
    #[serde(serialize_with = "Secret::for_sealing")]
    pub client_secret: Option<Secret>,
}

impl OAuthClient {
    /// An empty secret means a public client.
    pub(crate) fn accept(self) -> Result<Self> {
        let (id, secret) =
            (self.client_id.trim(), self.client_secret.as_ref().map_or("", Secret::expose).trim());
        if id.is_empty() || id.len() + secret.len() > crate::limits::SECRET_BYTES {
            return Err(Error::invalid(
                "clientId must not be empty, and with clientSecret may have 16 KB at most.",
            ));
        }
        Ok(Self {
            client_id: id.to_owned(),
            client_secret: (!secret.is_empty()).then(|| Secret::new(secret)),
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct ClientRecord {
    pub row: Key,
    pub sealed: Sealed,
}

pub(crate) fn client_key(plugin: Uuid) -> Key {
    Key::new("CLIENT", plugin)
}

impl Record for ClientRecord {
    fn key(&self) -> Key {
        self.row.clone()
    }

    fn index(&self) -> Option<Key> {
        vault::rotation_index(&self.row)
    }
}

impl Gateway {
    pub async fn set_oauth_client(
        &self,
        slug: &PluginSlug,
        client: OAuthClient,
    ) -> Result<OAuthClient> {
        let (client, plugin) = (client.accept()?, self.catalog.record(slug).await?.id);
        self.put_client(plugin, client_key(plugin), &client).await?;
        Ok(client)
    }

    pub async fn remove_oauth_client(&self, slug: &PluginSlug) -> Result<()> {
        self.store.delete(client_key(self.catalog.record(slug).await?.id)).await
    }

    pub async fn oauth_client(&self, plugin: Uuid) -> Result<Option<OAuthClient>> {
        self.get_client(&client_key(plugin)).await
    }

    pub(super) async fn put_client(
        &self,
        plugin: Uuid,
        row: Key,
        client: &OAuthClient,
    ) -> Result<()> {
        self.store
            .put(&ClientRecord {
                sealed: self.vault.seal(&plugin.to_string(), &row, client).await?,
                row,
            })
            .await
    }

    pub(super) async fn get_client(&self, row: &Key) -> Result<Option<OAuthClient>> {
        match self.store.get::<ClientRecord>(row).await? {
            Some(stored) => self.vault.open(row, &stored.sealed).await.map(Some),
            None => Ok(None),
        }
    }

    pub(crate) async fn require_oauth_client(&self, plugin: &Plugin) -> Result<OAuthClient> {
        let missing = || {
            format!(
                "{} has no OAuth client yet. The operator sets one with `toolgate plugins set-client {}`.",
                plugin.name, plugin.slug
            )
        };
        self.oauth_client(plugin.id).await?.ok_or_else(|| Code::Conflict.error(missing()))
    }
}
