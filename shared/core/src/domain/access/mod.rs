//! Who is calling, and what they may do.

mod audit;
mod fixed;
mod keys;
mod limits;
mod people;
mod rate;
mod rights;
mod sign_in_settings;
mod sign_ins;
mod tokens;

pub use audit::{AuditEntry, AuditTrail};
pub use keys::{ApiKey, ApiKeys, NewKey, new_key};
pub use limits::Limits;
pub(crate) use limits::Rules;
use people::Person;
pub use people::{Claims, Role, RoleRule};
pub(crate) use rate::Admitted;
pub use rights::{ActingFor, Admin, Approver, Manager, Minter, Overseer, Viewer};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub(crate) use sign_in_settings::SIGN_IN_SCOPE;
pub use sign_in_settings::{Provider, ProviderSettings, SignInSettings};
pub(crate) use sign_ins::Challenge;
pub use sign_ins::{Authorized, Issued, SignIn, SignIns};

use crate::base::clock::{Clock, Timestamp};
use crate::base::ids::{PluginSlug, Subject};
use crate::infra::store::RowId;
use crate::spec::manifest::{Effect, Manifest, Tool};
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum KeyKind {
    Admin,
    Project,
    Agent,
    User,
}

#[derive(Clone, Debug)]
pub struct Caller {
    pub key_id: String,
    pub key_name: String,
    kind: KeyKind,
    can_approve: bool,
    /// Where its record is, if the caller holds a token.
    token: Option<RowId>,
    /// Who it is, if the caller has signed in. `key_id` is then the id of that sign-in.
    person: Option<Person>,
    /// The one subject that an agent key or a token acts for.
    subject: Option<Subject>,
    /// False for work that was counted against `rateLimit` already, or that has bounds of its own.
    is_metered: bool,
    /// All of these must allow a call.
    rules: Vec<Rules>,
}

/// Names a key or a token, without being one.
#[derive(Clone, Serialize, Deserialize)]
pub struct CallerId {
    pub key_id: String,
    token: Option<RowId>,
}

impl Caller {
    /// A project key with no limits, that exists only in this process.
    pub(crate) fn unlimited(name: &str) -> Self {
        Self {
            key_id: name.to_owned(),
            key_name: name.to_owned(),
            kind: KeyKind::Project,
            can_approve: false,
            token: None,
            person: None,
            subject: None,
            is_metered: true,
            rules: Vec::new(),
        }
    }

    pub(crate) fn id(&self) -> CallerId {
        CallerId { key_id: self.key_id.clone(), token: self.token.clone() }
    }

    /// A key that has to ask has a limit on tools, so it can never decide for itself.
    pub(crate) fn may_approve(&self) -> bool {
        self.is_admin() || self.oversees() || (self.can_approve && self.is_manager())
    }

    pub fn needs_approval(&self, effect: Effect) -> bool {
        self.rules
            .iter()
            .filter_map(|rules| rules.limits.require_approval)
            .any(|from| effect >= from)
    }

    /// Whether it may store, change and delete connections, and erase users.
    pub(crate) fn is_manager(&self) -> bool {
        self.subject.is_none()
            && !self.oversees()
            && !self.rules.iter().any(|rules| rules.limits.narrows_catalog())
    }

    /// The raw proxy would get round a limit on tools.
    pub fn require_proxy(&self) -> Result<()> {
        let is_open =
            |rules: &Rules| rules.limits.proxy != Some(false) && !rules.limits.limits_tools();
        allow(
            self.rules.iter().all(is_open),
            "A key with `proxy: false` or a limit on tools cannot use the raw proxy.",
        )
    }

    pub(crate) fn is_admin(&self) -> bool {
        self.kind == KeyKind::Admin
    }

    /// Only the operator's own keys make what goes on acting: no token, user key or sign-in.
    pub(crate) fn is_lasting(&self) -> bool {
        self.token.is_none() && self.kind != KeyKind::User && !self.is_signed_in()
    }

    pub fn own_subject(&self) -> Option<&Subject> {
        self.subject.as_ref()
    }

    pub(crate) fn may_act_for(&self, subject: &Subject) -> bool {
        self.subject.as_ref().is_none_or(|own| own == subject)
    }

    pub fn may_use_plugin(&self, plugin: &PluginSlug) -> bool {
        self.rules.iter().all(|rules| rules.allows_plugin(plugin))
    }

    pub(crate) fn require_plugin(&self, plugin: &PluginSlug) -> Result<()> {
        allow(self.may_use_plugin(plugin), "This key's `plugins` limit leaves that plugin out.")
    }

    pub(crate) fn limits_tools(&self) -> bool {
        self.rules.iter().any(|rules| rules.limits.limits_tools())
    }

    pub(crate) fn may_use_tool(&self, slug: &str, effect: Effect) -> bool {
        self.rules.iter().all(|rules| rules.allows_tool(slug, effect))
    }

    pub(crate) fn sees(&self, plugin: &Manifest, tool: &Tool) -> bool {
        tool.enabled
            && self.may_use_plugin(&plugin.slug)
            && self.may_use_tool(&tool.slug, tool.effect())
    }

    pub(crate) fn require_tool(&self, plugin: &Manifest, tool: &Tool) -> Result<()> {
        self.require_plugin(&plugin.slug)?;
        allow(
            self.may_use_tool(&tool.slug, tool.effect()),
            "This key's `allowTools`, `denyTools` or `readOnly` rules that tool out.",
        )
    }

    pub(crate) fn expires_at(&self) -> Option<Timestamp> {
        self.rules.iter().filter_map(|rules| rules.limits.expires_at).min()
    }

    fn has_expired(&self, clock: Clock) -> bool {
        self.expires_at().is_some_and(|expiry| clock.is_past(expiry))
    }
}

fn allow(allowed: bool, refusal: &str) -> Result<()> {
    if allowed { Ok(()) } else { Err(Error::forbidden(refusal)) }
}
