//! What an operator sets for the whole gateway.

use std::{sync::Arc, time::Duration};

use derive_new::new;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

use crate::base::{crypto::Secret, limits};
use crate::domain::access::{Admin, ApiKeys, Caller};
use crate::domain::embeddings::{Embed, EmbeddingModel};
use crate::infra::store::{Condition, Record, Records, RowId, Stored, layout};
use crate::infra::vault::{Sealed, Vault};
use crate::infra::{cache::Recent, jobs::Jobs};
use crate::spec::manifest::{is_loopback, template, web_url};
use crate::{Code, Error, Result};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Settings {
    pub redirect_origins: Option<Vec<String>>,
    pub confirm_url: Option<String>,
    pub events_key_id: Option<String>,
    pub approval_seconds: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mcp_max_bytes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub embeddings: Option<EmbeddingModel>,
    /// The key of the embedding endpoint.
    #[serde(skip_serializing_if = "Option::is_none")]
    sealed: Option<Sealed>,
}

const KEY_SCOPE: &str = "settings";

impl Record for Settings {
    fn row(&self) -> RowId {
        layout::settings()
    }

    fn index(&self) -> Option<RowId> {
        self.sealed.as_ref().map(|_| layout::sealed_index(&self.row()))
    }
}

impl Settings {
    pub(crate) fn approval_time(&self) -> Duration {
        Duration::from_secs(self.approval_seconds.unwrap_or(12 * 3600).into())
    }

    pub fn has_embedding_key(&self) -> bool {
        self.sealed.is_some()
    }

    /// Checks an address that a link would return to.
    pub(crate) fn accept_redirect(&self, text: &str) -> Result<Url> {
        let url = browser_url("redirectUrl", text)?;
        match &self.redirect_origins {
            Some(origins) if origins.contains(&url.origin().ascii_serialization()) => Ok(url),
            Some(_) => Err(Error::invalid(
                "redirectUrl must have one of the origins in the setting `redirectOrigins`.",
            )),
            None => require_private_channel("redirectUrl", url),
        }
    }

    /// By their names in the API. The values are left out, since an address may hold a secret.
    fn changed_since(&self, was: &Value) -> Vec<&'static str> {
        let names = [
            ("redirect_origins", "redirectOrigins"),
            ("confirm_url", "confirmUrl"),
            ("events_key_id", "eventsKeyId"),
            ("approval_seconds", "approvalTtlSeconds"),
            ("mcp_max_bytes", "mcpMaxBytes"),
            ("embeddings", "embeddings"),
            ("sealed", "embeddings.apiKey"),
        ];
        let now = json!(self);
        names
            .into_iter()
            .filter(|(field, _)| was[field] != now[field])
            .map(|(_, name)| name)
            .collect()
    }

    pub fn normalize(&mut self) -> Result<()> {
        if self.approval_seconds.is_some_and(|seconds| !(1..=23 * 3600).contains(&seconds)) {
            return Err(Error::invalid("approvalTtlSeconds must be from 1 to 82800."));
        }
        if self.mcp_max_bytes.is_some_and(|bytes| bytes < 4) {
            return Err(Error::invalid("mcpMaxBytes must be 4 or more."));
        }
        for origin in self.redirect_origins.iter_mut().flatten() {
            let url = web_url(origin).ok().filter(|_| {
                template::origin(origin) == origin.trim_end_matches('/') && !origin.contains('*')
            });
            let rule = "redirectOrigins takes exact origins with no path, such as https://app.example.com.";
            *origin = url.ok_or_else(|| Error::invalid(rule))?.origin().ascii_serialization();
        }
        if let Some(text) = &self.confirm_url {
            require_private_channel("confirmUrl", browser_url("confirmUrl", text)?)?;
        }
        Ok(())
    }
}

fn browser_url(field: &str, text: &str) -> Result<Url> {
    let url = Url::parse(text).ok().filter(|url| {
        matches!(url.scheme(), "http" | "https") && url.authority().find('@').is_none()
    });
    url.filter(|_| text.len() <= 2048).ok_or_else(|| {
        Error::invalid(format!(
            "{field} must be a web address with no user name, of 2,048 bytes at most."
        ))
    })
}

fn require_private_channel(field: &str, url: Url) -> Result<Url> {
    match url.scheme() == "https" || is_loopback(&url) {
        true => Ok(url),
        false => Err(Error::invalid(format!("{field} must use https, or be a loopback address."))),
    }
}

#[derive(new)]
pub struct SettingsStore {
    store: Records,
    keys: Arc<ApiKeys>,
    vault: Arc<Vault>,
    jobs: Arc<Jobs>,
    has_bedrock: bool,
    #[new(value = "Recent::new()")]
    recent: Recent<(), Arc<Settings>>,
}

impl SettingsStore {
    pub(crate) async fn current(&self) -> Result<Settings> {
        Ok(self.store.read(&layout::settings()).await?.unwrap_or_default())
    }

    /// A few seconds old at most, for what every search or `/mcp` call needs.
    pub(crate) async fn recent(&self) -> Result<Arc<Settings>> {
        let load = || {
            let store = self.store.clone();
            async move { Ok(Arc::new(store.read(&layout::settings()).await?.unwrap_or_default())) }
        };
        self.recent.kept_fresh(&(), load).await
    }

    pub async fn mcp_max_bytes(&self) -> Result<Option<usize>> {
        Ok(self.recent().await?.mcp_max_bytes)
    }

    pub(crate) async fn embedding_key(&self, settings: &Settings) -> Result<Option<Secret>> {
        let Some(sealed) = &settings.sealed else { return Ok(None) };
        self.vault.open(&settings.row(), sealed).await.map(Some)
    }

    pub async fn read(&self, _: &Admin) -> Result<Settings> {
        self.current().await
    }

    /// Whose limits calls from events run under.
    pub async fn events_caller(&self) -> Result<Arc<Caller>> {
        let Some(id) = self.current().await?.events_key_id else {
            return Ok(Arc::new(Caller::unlimited("events")));
        };
        let dead = "The key that the setting eventsKeyId names is revoked or expired.";
        self.keys.caller(&id).await?.ok_or_else(|| Code::Unauthorized.error(dead))
    }

    /// `embedding_key` is `Some(None)` to remove the key, and `None` to keep it while its URL stays.
    pub async fn change(
        &self,
        by: &Admin,
        change: impl Fn(&mut Settings),
        embedding_key: Option<Option<&Secret>>,
    ) -> Result<Settings> {
        let plan = || async {
            let stored = self.store.get::<Settings>(&layout::settings()).await?;
            let condition = stored.as_ref().map_or(Condition::Absent, Stored::unchanged);
            let mut settings = stored.map(|stored| stored.record).unwrap_or_default();
            let was = json!(settings);
            let before = settings.events_key_id.clone();
            let model = settings.embeddings.clone();
            let mut embedding_key = embedding_key;
            if let Some(given) = embedding_key.flatten()
                && let Ok(Some(known)) = self.embedding_key(&settings).await
            {
                let mut next = settings.clone();
                change(&mut next);
                embedding_key.take_if(|_| {
                    known.expose() == given.expose().trim() && next.embeddings == model
                });
            }
            change(&mut settings);
            settings.embeddings.iter().try_for_each(|it| it.check(self.has_bedrock))?;
            let url = |it: &Option<EmbeddingModel>| it.as_ref()?.url().map(str::to_owned);
            if embedding_key.is_some() || url(&model) != url(&settings.embeddings) {
                settings.sealed = None;
            }
            if let Some(key) = embedding_key.flatten().map(|key| key.expose().trim()) {
                if !(1..=limits::SECRET_BYTES).contains(&key.len())
                    || key.contains(char::is_control)
                {
                    return Err(Error::invalid(
                        "embeddings.apiKey must be one line, of 16 KB at most.",
                    ));
                }
                settings.sealed = Some(self.vault.seal(KEY_SCOPE, &settings.row(), &key).await?);
            }
            settings.normalize()?;
            if let Some(id) =
                settings.events_key_id.as_ref().filter(|id| Some(*id) != before.as_ref())
            {
                let dead = || Error::invalid("eventsKeyId must be the id of a live key.");
                self.keys.caller(id).await?.filter(|it| !it.is_signed_in()).ok_or_else(dead)?;
            }
            let changed = settings.changed_since(&was);
            if changed.is_empty() {
                return Ok((Vec::new(), settings));
            }
            let audit =
                by.audit(&self.store, "settings.changed", "settings", json!({"changed": changed}))?;
            let mut writes = vec![settings.put(condition)?, audit];
            if settings.embeddings.is_some()
                && (settings.embeddings != model || embedding_key.is_some())
            {
                let all = Embed { is_for_all: true, ..Embed::default() };
                writes.push(self.jobs.schedule(&all, self.store.clock.now())?);
            }
            Ok((writes, settings))
        };
        self.jobs.change(plan).await.inspect(|_| self.recent.forget())
    }
}
