//! API keys: made, shown once, stored as a hash, and recognised.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::tokens::Token;
use super::{
    Admin, Caller, CallerId, KeyKind, Limits, ProviderSettings, SignIn, limits::Rules, sign_ins,
};
use crate::base::crypto::{self, Secret};
use crate::base::ids::{self, AgentId, Subject, UserId};
use crate::base::{clock::Timestamp, error::excerpt, limits};
use crate::infra::cache::Recent;
use crate::infra::store::copies::with_copies;
use crate::infra::store::{Condition, Listing, Query, Record, Records, RowId, Write, layout};
use crate::{Code, Error, Result};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(rename = "KeyRequest")]
pub struct NewKey {
    pub kind: KeyKind,
    /// A user key needs none.
    #[serde(default)]
    pub name: String,
    pub agent_id: Option<AgentId>,
    pub user_id: Option<UserId>,
    #[serde(default)]
    pub can_approve: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ApiKey {
    pub id: String,
    pub kind: KeyKind,
    pub name: String,
    pub agent_id: Option<AgentId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user_id: Option<UserId>,
    pub can_approve: bool,
    pub limits: Limits,
    pub created_at: Timestamp,
    sha256: String,
}

impl Record for ApiKey {
    fn row(&self) -> RowId {
        row(&self.id)
    }

    fn index(&self) -> Option<RowId> {
        self.user_id.as_ref().map(|_| RowId::new(layout::USER_KEYS, &self.id))
    }
}

const ID_BYTES: usize = 28;

/// A user key's id goes on with its subject's tag, so that it lies where an erasure finds it.
fn row(id: &str) -> RowId {
    let of_user = layout::TOKENS
        .row_by_id(id)
        .filter(|_| id.starts_with("key_") && id.len() == ID_BYTES + 32);
    of_user.unwrap_or_else(|| RowId::new(layout::API_KEYS, excerpt(id)))
}

/// A key holds 192 random bits, so a plain hash protects it as well as a slow one would.
pub fn new_key(kind: KeyKind) -> Result<Secret> {
    Ok(Secret::new(format!("{}{}", prefix(kind), crypto::random_hex::<24>()?)))
}

fn prefix(kind: KeyKind) -> &'static str {
    match kind {
        KeyKind::Admin => "nk_admin_",
        KeyKind::Project => "nk_live_",
        KeyKind::Agent => "pak_",
        KeyKind::User => "nk_user_",
    }
}

pub(super) fn is_hex_after(prefix: &str, text: &str, digits: usize) -> bool {
    let is_hex = |rest: &str| rest.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
    text.strip_prefix(prefix).is_some_and(|rest| rest.len() == digits && is_hex(rest))
}

/// Follows from the key, so that recognising one takes a single read.
fn id_for(sha256: &str) -> String {
    ["key_", sha256.get(..24).unwrap_or_default()].concat()
}

#[derive(Clone)]
pub(super) struct Known {
    sha256: Arc<str>,
    caller: Arc<Caller>,
}

pub struct ApiKeys {
    pub(super) store: Records,
    pub(super) turns: [tokio::sync::Mutex<()>; 32],
    pub(super) tokens: Recent<RowId, Option<Arc<Token>>>,
    /// The admin key from the configuration. It works while the store is empty or down.
    root: Known,
    pub(super) known: Recent<String, Option<Known>>,
    pub(super) sign_ins: Recent<String, Option<Arc<SignIn>>>,
    pub(super) provider: Recent<(), Option<Arc<ProviderSettings>>>,
}

impl ApiKeys {
    pub(crate) fn new(store: Records, root_sha256: &str) -> Self {
        let sha256 = root_sha256.to_ascii_lowercase();
        let caller = Caller {
            key_id: id_for(&sha256),
            kind: KeyKind::Admin,
            ..Caller::unlimited("the administrator")
        };
        Self {
            store,
            root: Known { sha256: sha256.into(), caller: Arc::new(caller) },
            known: Recent::new(),
            tokens: Recent::new(),
            sign_ins: Recent::new(),
            provider: Recent::new(),
            turns: Default::default(),
        }
    }

    pub(crate) fn root(&self) -> &Arc<Caller> {
        &self.root.caller
    }

    pub async fn authenticate(&self, presented: &str) -> Result<Arc<Caller>> {
        let (kinds, sha256) =
            ([KeyKind::Admin, KeyKind::Project, KeyKind::Agent], crypto::sha256_hex(presented));
        let user =
            ids::tag_in(presented).filter(|_| is_hex_after(prefix(KeyKind::User), presented, 80));
        // The configured key may be any text. Other text that we never issue costs no read.
        let caller = if crypto::same(&self.root.sha256, &sha256) {
            Some(self.root.caller.clone())
        } else if user.is_some()
            || kinds.into_iter().any(|kind| is_hex_after(prefix(kind), presented, 48))
        {
            let known = self.live(&(id_for(&sha256) + user.unwrap_or_default())).await?;
            known.filter(|known| crypto::same(&known.sha256, &sha256)).map(|known| known.caller)
        } else {
            Box::pin(self.token_caller(presented, sha256)).await?
        };
        caller.ok_or_else(|| Code::Unauthorized.error("This key is unknown, revoked or expired."))
    }

    /// The key or the sign-in with this id, unless it is revoked or expired.
    pub(crate) async fn caller(&self, id: &str) -> Result<Option<Arc<Caller>>> {
        match id.starts_with(sign_ins::ID_PREFIX) {
            true => self.signed_in_now(id).await,
            false => Ok(self.live(id).await?.map(|known| known.caller)),
        }
    }

    /// Asks the store and not the cache, since a revocation a moment ago must count.
    pub(crate) async fn holder_now(&self, id: &CallerId) -> Result<Option<Arc<Caller>>> {
        let key = match id.key_id == self.root.caller.key_id {
            true => Some(self.root.caller.clone()),
            false if id.key_id.starts_with(sign_ins::ID_PREFIX) => {
                self.signed_in_now(&id.key_id).await?
            }
            false => {
                Self::load(self.store.clone(), id.key_id.clone()).await?.map(|known| known.caller)
            }
        };
        let caller = match &id.token {
            Some(row) => Token::load(self.store.clone(), row.clone())
                .await?
                .zip(key)
                .and_then(|(it, key)| it.narrow(&key)),
            None => key,
        };
        Ok(caller.filter(|caller| !caller.has_expired(self.store.clock)))
    }

    async fn live(&self, id: &str) -> Result<Option<Known>> {
        if id == self.root.caller.key_id {
            return Ok(Some(self.root.clone()));
        }
        let known =
            self.known.kept_fresh(id, || Self::load(self.store.clone(), id.to_owned())).await?;
        Ok(known.filter(|known| !known.caller.has_expired(self.store.clock)))
    }

    async fn load(store: Records, id: String) -> Result<Option<Known>> {
        let Some(key) = store.read_copied::<ApiKey>(&row(&id)).await? else { return Ok(None) };
        // More roles may write a subject's partition than may make a key.
        let tag = key
            .user_id
            .clone()
            .filter(|_| key.kind == KeyKind::User)
            .map(|it| Subject::User(it).tag());
        if id.get(ID_BYTES..).unwrap_or_default() != tag.unwrap_or_default() {
            return Err(Error::unreadable(row(&id), "it belongs elsewhere"));
        }
        let rules = vec![Rules::compile(key.limits)?];
        let caller = Caller {
            key_id: key.id,
            key_name: key.name,
            kind: key.kind,
            can_approve: key.can_approve,
            token: None,
            person: None,
            subject: Subject::named(key.user_id, key.agent_id)?,
            is_metered: true,
            rules,
        };
        Ok(Some(Known { sha256: key.sha256.into(), caller: Arc::new(caller) }))
    }

    pub async fn create(
        &self,
        by: &Admin,
        mut new: NewKey,
        limits: Limits,
    ) -> Result<(ApiKey, Secret)> {
        limits.check(self.store.clock)?;
        if new.name.is_empty() && new.kind == KeyKind::User {
            new.name = "user key".to_owned();
        }
        if new.name.trim().is_empty() || new.name.len() > limits::LABEL_BYTES {
            return Err(Error::invalid("name must have 1 to 256 bytes."));
        }
        if new.kind == KeyKind::Admin && limits != Limits::default() {
            return Err(Error::invalid("An admin key takes no limits. Make a project key."));
        }
        if new.agent_id.is_some() != (new.kind == KeyKind::Agent) {
            return Err(Error::invalid("agentId is required for an agent key, and only for one."));
        }
        if new.user_id.is_some() != (new.kind == KeyKind::User)
            || (new.user_id.is_some() && new.can_approve)
        {
            return Err(Error::invalid(
                "userId is required for a user key, and only for one. Such a key cannot approve.",
            ));
        }
        let NewKey { kind, name, agent_id, user_id, can_approve } = new;
        let tag = user_id.clone().map(|id| Subject::User(id).tag()).unwrap_or_default();
        let key = Secret::new([new_key(kind)?.expose(), &tag].concat());
        let sha256 = crypto::sha256_hex(key.expose());
        let (id, created_at) = (id_for(&sha256) + &tag, self.store.clock.now());
        let record =
            ApiKey { id, kind, name, agent_id, user_id, can_approve, limits, created_at, sha256 };
        // A user key's name is likely to name its user.
        let name = Some(&record.name).filter(|_| kind != KeyKind::User);
        let detail = json!({
            "kind": kind, "name": name, "canApprove": can_approve, "limits": record.limits,
        });
        let audit = by.audit(&self.store, "key.created", &record.id, detail)?;
        let writes = with_copies(vec![record.put(Condition::Always)?, audit])?;
        self.store.write(writes).await.map(|()| (record, key))
    }

    /// Oldest first. A user key may show a moment after it was made.
    pub async fn list(&self, _: &Admin) -> Result<Listing<ApiKey>> {
        let mut items = self.store.backend.query(&Query::all(layout::API_KEYS)).await?;
        items.extend(
            self.store
                .backend
                .query(&Query { by_index: true, ..Query::all(layout::USER_KEYS) })
                .await?,
        );
        let mut keys = Listing::<ApiKey>::from(items);
        keys.records.sort_by_key(|key| key.created_at);
        Ok(keys)
    }

    pub async fn get(&self, _: &Admin, id: &str) -> Result<ApiKey> {
        self.store.read(&row(id)).await?.ok_or_else(|| Error::not_found("key"))
    }

    /// Also one whose record this release cannot read, or of which only the copy is left.
    pub async fn revoke(&self, by: &Admin, id: &str) -> Result<()> {
        let item = self.store.get_copied(&row(id)).await?.ok_or_else(|| Error::not_found("key"))?;
        let audit = by.audit(&self.store, "key.revoked", id, json!({}))?;
        let writes = with_copies(vec![Write::Delete(item.row, Condition::Always), audit])?;
        self.store.write(writes).await.map(|()| self.known.forget())
    }
}
