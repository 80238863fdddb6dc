//! Recognising a person by a session or a token. Their role is worked out anew each time.

use std::sync::Arc;

use super::{Presented, SignIn};
use crate::base::{clock::later, crypto, ids::Subject};
use crate::domain::access::{ApiKeys, Caller, KeyKind, Person, ProviderSettings, Role, Rules};
use crate::infra::store::layout;
use crate::{Code, Result};

impl ApiKeys {
    /// `None` once the sign-in has ended, or no rule lets its person in.
    pub(super) fn caller_of(
        &self,
        it: &SignIn,
        settings: Option<&ProviderSettings>,
    ) -> Result<Option<Arc<Caller>>> {
        let clock = self.store.clock;
        let settings =
            settings.filter(|settings| settings.era == it.era && !clock.is_past(it.ends_at));
        let settings = settings
            .filter(|settings| !clock.is_past(later(it.created_at, settings.provider.life())));
        let Some(rule) =
            settings.and_then(|settings| it.claims.first_match(&settings.provider.rules).ok())
        else {
            return Ok(None);
        };
        let (subject, is_in_browser) = (Subject::User(it.user_id.clone()), it.client.is_none());
        let role = if is_in_browser { rule.role } else { Role::User };
        let (limits, is_admin) =
            (Rules::compile(rule.limits.clone().unwrap_or_default())?, role == Role::Admin);
        let caller = Caller {
            kind: if is_admin { KeyKind::Admin } else { KeyKind::Project },
            key_name: it
                .client
                .as_ref()
                .map_or_else(|| it.user_id.to_string(), |client| client.name.clone()),
            person: Some(Person {
                user_id: it.user_id.clone(),
                tag: subject.tag(),
                role,
                is_in_browser,
            }),
            subject: (!is_admin).then_some(subject),
            rules: if is_admin { Vec::new() } else { vec![limits] },
            ..Caller::unlimited(&it.id)
        };
        Ok((!caller.has_expired(clock)).then(|| Arc::new(caller)))
    }

    async fn load_sign_in(&self, id: &str) -> Result<Option<Arc<SignIn>>> {
        let Some(row) = layout::PEOPLE.row_by_id(id) else { return Ok(None) };
        Ok(self.store.read(&row).await?.map(Arc::new))
    }

    /// From the store, and not the cache.
    pub(crate) async fn signed_in_now(&self, id: &str) -> Result<Option<Arc<Caller>>> {
        let Some(sign_in) = self.load_sign_in(id).await? else { return Ok(None) };
        self.caller_of(&sign_in, self.store.read(&layout::sign_in_settings()).await?.as_ref())
    }

    async fn bearer(
        &self,
        kind: Presented,
        text: &str,
        resource: Option<&str>,
    ) -> Result<Option<Arc<Caller>>> {
        let Some(id) = kind.sign_in_of(text) else { return Ok(None) };
        // By the token, since another process may have issued it after the record was read here.
        let sign_in =
            self.sign_ins.get(&crypto::sha256_hex(text), || self.load_sign_in(&id)).await?;
        let is_good = |it: &Arc<SignIn>| {
            it.client.as_ref().map(|client| &*client.resource) == resource
                && it.is_borne_by(text, self.store.clock.now())
        };
        let Some(sign_in) = sign_in.filter(is_good) else { return Ok(None) };
        match self.caller_of(&sign_in, self.provider().await?.as_deref())? {
            // The settings here may be older than the sign-in.
            None => self.signed_in_now(&id).await,
            caller => Ok(caller),
        }
    }

    pub async fn session(&self, cookie: &str) -> Result<Option<Arc<Caller>>> {
        self.bearer(Presented::Session, cookie, None).await
    }

    /// As [`authenticate`](Self::authenticate), and also takes the tokens that were issued for `resource`.
    pub async fn authenticate_for(&self, presented: &str, resource: &str) -> Result<Arc<Caller>> {
        if Presented::Access.sign_in_of(presented).is_none() {
            return self.authenticate(presented).await;
        }
        let caller = self.bearer(Presented::Access, presented, Some(resource)).await?;
        caller.ok_or_else(|| {
            Code::Unauthorized
                .error("This token is unknown, revoked or expired. Refresh it, or sign in again.")
        })
    }
}
