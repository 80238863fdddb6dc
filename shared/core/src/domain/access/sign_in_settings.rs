//! The operator's OpenID provider, and the rules that give people their roles.

use std::{sync::Arc, time::Duration};

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Admin, ApiKeys, Claims, RoleRule};
use crate::base::crypto::{self, Secret};
use crate::base::{clock::Clock, ids::UserId, json, limits};
use crate::infra::store::{Condition, Record, Records, RowId, Stored, Write, layout};
use crate::infra::vault::{Sealed, Vault};
use crate::spec::manifest::{is_loopback, web_url};
use crate::{Error, Result};

/// The one data key that the `sign-in` function may use.
pub const SIGN_IN_SCOPE: &str = "sign-in";
const MOST_RULES: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Provider {
    pub issuer: String,
    pub client_id: String,
    #[serde(default = "usual_claim")]
    pub user_id_claim: String,
    #[serde(default)]
    pub user_id_prefix: String,
    /// Asked for beside `openid`, `email` and `profile`.
    #[serde(default)]
    pub scopes: Vec<String>,
    /// How long an MCP client's authorization lasts. A browser's sign-in lasts 12 hours at most.
    #[serde(default = "usual_hours")]
    pub sign_in_hours: u32,
    pub rules: Vec<RoleRule>,
}

fn usual_claim() -> String {
    "sub".to_owned()
}

fn usual_hours() -> u32 {
    7 * 24
}

impl Provider {
    pub fn check(&self, clock: Clock) -> Result<()> {
        let is_private = web_url(&self.issuer).is_ok_and(|url| {
            url.query().is_none() && (url.scheme() == "https" || is_loopback(&url))
        });
        let is_word =
            |text: &String| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic());
        let problems = [
            (
                !is_private || !is_word(&self.issuer),
                "issuer must be an https address with no query, exactly as the provider states it.",
            ),
            (self.client_id.trim().is_empty(), "clientId must not be empty."),
            (self.user_id_claim.is_empty(), "userIdClaim must not be empty."),
            (self.user_id_prefix.len() > 128, "userIdPrefix may have 128 bytes at most."),
            (!self.scopes.iter().all(is_word), "scopes takes a list of single words."),
            (!(1..=720).contains(&self.sign_in_hours), "signInHours must be from 1 to 720."),
            (
                self.rules.len() > MOST_RULES || json::encode(self)?.len() > 64 * 1024,
                "There may be 100 rules, and 64 KB in all.",
            ),
        ];
        if let Some((_, problem)) = problems.into_iter().find(|(is_so, _)| *is_so) {
            return Err(Error::invalid(problem));
        }
        let check = |(at, rule): (usize, &RoleRule)| {
            rule.check(clock).map_err(|it| Error::invalid(format!("rules[{at}]: {it}")))
        };
        self.rules.iter().enumerate().try_for_each(check)
    }

    /// Without the values that the rules match, which may name people.
    fn rules_for_audit(&self, was: Option<&Self>) -> Value {
        let describe = |rule: &RoleRule| {
            let is_new = was.is_none_or(|was| !was.rules.contains(rule));
            json!({"claim": rule.claim, "role": rule.role, "limits": rule.limits, "isNew": is_new})
        };
        self.rules.iter().map(describe).collect()
    }

    pub(crate) fn life(&self) -> Duration {
        Duration::from_secs(3600) * self.sign_in_hours
    }

    pub(crate) fn needed_claims(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().filter_map(|rule| rule.claim.as_deref()).chain([&*self.user_id_claim])
    }

    pub(super) fn user_id(&self, claims: &Claims) -> Result<UserId> {
        let name = &self.user_id_claim;
        let found = claims.get(name).filter(|it| (it.is_string() && *it != "") || it.is_number());
        let unfit = || {
            Error::forbidden(
                claims
                    .lack_of(name)
                    .unwrap_or(format!("The claim `{name}` cannot be a user's id.")),
            )
        };
        format!("{}{}", self.user_id_prefix, json::text(found.ok_or_else(unfit)?))
            .parse()
            .map_err(|_| unfit())
    }
}

#[derive(Serialize, Deserialize)]
pub struct ProviderSettings {
    pub provider: Provider,
    /// Changes with whatever a `userId` is made from, and with a new scope. A sign-in holds only in its own.
    pub(crate) era: String,
    /// The client's secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    sealed: Option<Sealed>,
}

impl ProviderSettings {
    pub fn has_secret(&self) -> bool {
        self.sealed.is_some()
    }
}

impl Record for ProviderSettings {
    fn row(&self) -> RowId {
        layout::sign_in_settings()
    }

    fn index(&self) -> Option<RowId> {
        self.sealed.as_ref().map(|_| layout::sealed_index(&self.row()))
    }
}

impl ApiKeys {
    /// A few seconds old at most.
    pub async fn provider(&self) -> Result<Option<Arc<ProviderSettings>>> {
        let load = || {
            let store = self.store.clone();
            async move { Ok(store.read(&layout::sign_in_settings()).await?.map(Arc::new)) }
        };
        self.provider.kept_fresh(&(), load).await
    }
}

#[derive(new)]
pub struct SignInSettings {
    store: Records,
    vault: Arc<Vault>,
    keys: Arc<ApiKeys>,
}

impl SignInSettings {
    pub(crate) async fn current(&self) -> Result<Option<ProviderSettings>> {
        self.store.read(&layout::sign_in_settings()).await
    }

    pub async fn read(&self, _: &Admin) -> Result<Option<ProviderSettings>> {
        self.current().await
    }

    pub(crate) async fn secret(&self, settings: &ProviderSettings) -> Result<Option<Secret>> {
        let Some(sealed) = &settings.sealed else { return Ok(None) };
        self.vault.open(&settings.row(), sealed).await.map(Some)
    }

    /// `secret` is `Some(None)` to remove it, and `None` to keep it while the issuer stays.
    pub async fn set(
        &self,
        by: &Admin,
        provider: &Provider,
        secret: Option<Option<&Secret>>,
    ) -> Result<ProviderSettings> {
        provider.check(self.store.clock)?;
        let given = secret.flatten().map(|it| it.expose().trim()).filter(|it| !it.is_empty());
        if given.is_some_and(|it| it.len() > limits::SECRET_BYTES) {
            return Err(Error::invalid("clientSecret may have 16 KB at most."));
        }
        let row = &layout::sign_in_settings();
        let plan = || async {
            // One that cannot be read is replaced, so that a mistake can always be mended.
            let item = self.store.backend.get(row).await?;
            let condition = item
                .as_ref()
                .map_or(Condition::Absent, |it| Condition::Version(it.version.clone()));
            let was =
                item.and_then(|it| Stored::<ProviderSettings>::decode(it).ok()).map(|it| it.record);
            let mut was = was.filter(|it| it.provider.issuer == provider.issuer);
            if let Some(same) = was.take_if(|it| it.provider == *provider) {
                let known = self.secret(&same).await;
                if secret.is_none()
                    || known.is_ok_and(|it| it.as_ref().map(Secret::expose) == given)
                {
                    return Ok((Vec::new(), same));
                }
                was = Some(same);
            }
            let naming = |it: &Provider| [it.user_id_claim.clone(), it.user_id_prefix.clone()];
            let era = was
                .as_ref()
                .filter(|it| naming(&it.provider) == naming(provider))
                .filter(|it| provider.scopes.iter().all(|scope| it.provider.scopes.contains(scope)))
                .map(|it| it.era.clone());
            let rules = provider.rules_for_audit(was.as_ref().map(|it| &it.provider));
            let sealed = match given {
                Some(text) => Some(self.vault.seal(SIGN_IN_SCOPE, row, &text).await?),
                None => was.and_then(|it| it.sealed).filter(|_| secret.is_none()),
            };
            let detail = json!({
                "issuer": provider.issuer, "rules": rules,
                "endsSignIns": era.is_none(), "secretChanged": secret.is_some(),
            });
            let settings = ProviderSettings {
                provider: provider.clone(),
                era: era.map_or_else(crypto::random_hex::<8>, Ok)?,
                sealed,
            };
            Ok((
                vec![
                    settings.put(condition)?,
                    by.audit(&self.store, "sign_in.changed", "sign-in", detail)?,
                ],
                settings,
            ))
        };
        self.store.retry(plan).await.inspect(|_| self.keys.provider.forget())
    }

    pub async fn delete(&self, by: &Admin) -> Result<()> {
        let delete = Write::Delete(layout::sign_in_settings(), Condition::Always);
        let audit = by.audit(&self.store, "sign_in.deleted", "sign-in", json!({}))?;
        self.store.write(vec![delete, audit]).await.inspect(|()| self.keys.provider.forget())
    }
}
