//! Tokens: a key's rights, narrowed to one subject and a short time.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::keys::is_hex_after;
use super::{ApiKeys, Caller, KeyKind, Limits, Minter, fixed, limits::Rules};
use crate::base::clock::Timestamp;
use crate::base::crypto::{self, Secret};
use crate::base::ids::{self, Subject};
use crate::infra::store::{Record, Records, RowId, layout};
use crate::{Error, Result};

const PREFIX: &str = "nk_tok_";
const USUAL_SECONDS: u64 = 3600;
const MOST_SECONDS: u64 = 24 * 3600;

#[derive(Serialize, Deserialize)]
struct TokenRecord {
    sha256: String,
    subject: Subject,
    key_id: String,
    limits: Limits,
    #[serde(default)]
    created_at: Timestamp,
}

impl Record for TokenRecord {
    fn row(&self) -> RowId {
        layout::TOKENS.row(self.subject.tag(), &self.sha256)
    }

    fn expires_at(&self) -> Option<Timestamp> {
        self.limits.expires_at
    }
}

pub(super) struct Token {
    record: TokenRecord,
    rules: Rules,
}

impl Token {
    pub async fn load(store: Records, row: RowId) -> Result<Option<Arc<Self>>> {
        let Some(record) = store.read::<TokenRecord>(&row).await? else { return Ok(None) };
        Ok(Some(Arc::new(Self { rules: Rules::compile(record.limits.clone())?, record })))
    }

    /// `None` if its maker could no longer mint it, as a person who has stopped being an admin.
    pub fn narrow(&self, key: &Caller) -> Option<Arc<Caller>> {
        (key.is_lasting() || key.is_admin()).then(|| {
            Arc::new(Caller {
                kind: KeyKind::Project,
                subject: Some(self.record.subject.clone()),
                token: Some(self.record.row()),
                person: None,
                rules: key.rules.iter().chain([&self.rules]).cloned().collect(),
                ..key.clone()
            })
        })
    }
}

impl ApiKeys {
    /// The token's limits come on top of its key's, so it is never wider.
    pub async fn mint(
        &self,
        minter: &Minter,
        subject: Option<Subject>,
        seconds: Option<u64>,
        mut limits: Limits,
    ) -> Result<(Secret, Timestamp)> {
        let clock = self.store.clock;
        limits.check(clock)?;
        fixed::check(
            minter.rules.iter().map(|it| &it.limits).chain([&limits]).map(|it| &it.fixed_params),
        )?;
        let subject = minter.acting_for(subject)?.subject().clone();
        if seconds.is_some_and(|seconds| !(1..=MOST_SECONDS).contains(&seconds)) {
            return Err(Error::invalid("ttlSeconds must be from 1 to 86400."));
        }
        let usual = if limits.expires_at.is_some() { MOST_SECONDS } else { USUAL_SECONDS };
        let asked = clock.after(Duration::from_secs(seconds.unwrap_or(usual)));
        let ends = minter.expires_at().into_iter().chain(limits.expires_at);
        let expires_at = ends.fold(asked, Timestamp::min);
        limits.expires_at = Some(expires_at);
        let (token, key_id) = (subject.new_id(PREFIX)?, minter.key_id.clone());
        let (sha256, created_at) = (crypto::sha256_hex(&token), clock.now());
        self.store.put(&TokenRecord { sha256, subject, key_id, limits, created_at }).await?;
        Ok((Secret::new(token), expires_at))
    }

    /// The key is looked up each time, so that a token dies as soon as its key does.
    pub(super) async fn token_caller(
        &self,
        text: &str,
        sha256: String,
    ) -> Result<Option<Arc<Caller>>> {
        let Some(tag) = ids::tag_in(text).filter(|_| is_hex_after(PREFIX, text, 64)) else {
            return Ok(None);
        };
        let row = layout::TOKENS.row(tag, sha256);
        let load = || Token::load(self.store.clone(), row.clone());
        let Some(token) = self.tokens.kept_fresh(&row, load).await? else {
            return Ok(None);
        };
        let caller = self.caller(&token.record.key_id).await?.and_then(|key| token.narrow(&key));
        Ok(caller.filter(|caller| !caller.has_expired(self.store.clock)))
    }

    pub(crate) fn forget_tokens(&self) {
        self.tokens.forget();
        self.known.forget();
        self.sign_ins.forget();
    }
}
