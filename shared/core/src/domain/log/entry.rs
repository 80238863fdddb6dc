//! What the log keeps of one call.

use std::{collections::BTreeMap, time::Duration};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Code;
use crate::base::clock::{Clock, Timestamp, later, to_the_millisecond};
use crate::base::crypto;
use crate::base::ids::{PluginSlug, Subject};
use crate::domain::access::{ActingFor, Caller};
use crate::infra::store::{Record, RowId, layout};
use crate::spec::manifest::Effect;

const KEPT: Duration = Duration::from_secs(30 * 24 * 3600);
pub(super) const SUCCESS: &str = "success";
/// Stands as the tool of a raw call. No slug is in lower case.
pub(crate) const PROXY: &str = "proxy";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LogEntry {
    /// Sorts by time, and ends in the subject's tag.
    pub id: String,
    pub at: Timestamp,
    pub subject: Subject,
    pub key_id: String,
    pub plugin: Option<PluginSlug>,
    /// Absent when no such tool exists.
    pub tool: Option<String>,
    /// What the caller called it, where that is not its slug and looks like a name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub asked_for: Option<String>,
    pub effect: Option<Effect>,
    pub connection_id: Option<String>,
    pub error: Option<Code>,
    pub upstream_status: Option<u16>,
    pub latency_ms: u64,
    /// When its checks were over, and it went to be signed and sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sent_after_ms: Option<u64>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub metadata: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace_id: Option<String>,
    /// Of a held call: its approval, and who decided that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decision: Option<(String, String)>,
    /// A hash of each argument that its key fixed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) fixed: Vec<String>,
}

/// Where a call failed.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "FailedStep")]
pub enum Step {
    Request,
    Limits,
    Tool,
    Arguments,
    Account,
    Sending,
    Service,
    Reply,
    Gateway,
}

impl Record for LogEntry {
    fn row(&self) -> RowId {
        layout::LOG.row(self.subject.tag(), &self.id)
    }

    fn expires_at(&self) -> Option<Timestamp> {
        Some(later(self.at, KEPT))
    }

    fn index(&self) -> Option<RowId> {
        Some(layout::log_index(&self.id))
    }
}

impl LogEntry {
    pub(crate) fn begin(who: &ActingFor, clock: Clock) -> Self {
        Self::tagged(who.subject(), who.tag(), &who.key_id, clock)
    }

    pub(crate) fn of(subject: &Subject, key_id: &str, clock: Clock) -> Self {
        Self::tagged(subject, &subject.tag(), key_id, clock)
    }

    fn tagged(subject: &Subject, tag: &str, key_id: &str, clock: Clock) -> Self {
        let now = clock.exact();
        let time = crypto::hex_of::<16>(&now.as_microsecond().to_be_bytes());
        let salt = crypto::hex_of::<8>(&fastrand::u32(..).to_be_bytes());
        Self {
            id: ["exec_", &time[2..], &salt, tag].concat(),
            at: to_the_millisecond(now),
            subject: subject.clone(),
            key_id: key_id.to_owned(),
            plugin: None,
            tool: None,
            asked_for: None,
            effect: None,
            connection_id: None,
            error: None,
            upstream_status: None,
            latency_ms: 0,
            sent_after_ms: None,
            metadata: BTreeMap::new(),
            trace_id: None,
            decision: None,
            fixed: Vec::new(),
        }
    }

    pub(crate) fn note_target(
        &mut self,
        who: &Caller,
        plugin: &PluginSlug,
        tool: &str,
        effect: Effect,
    ) {
        self.fixed = who.fixed_marks(tool);
        self.plugin = Some(plugin.clone());
        self.tool = Some(tool.to_owned());
        self.asked_for.take_if(|asked| asked == tool);
        self.effect = Some(effect);
    }

    pub(crate) fn end(&mut self, error: Option<Code>, status: Option<u16>, now: Timestamp) {
        (self.error, self.upstream_status) = (error, status);
        self.latency_ms = self.age(now);
    }

    fn age(&self, now: Timestamp) -> u64 {
        now.duration_since(self.at).as_millis().try_into().unwrap_or_default()
    }

    pub(crate) fn note_sending(&mut self, now: Timestamp) {
        self.sent_after_ms = Some(self.age(now));
    }

    /// A model may put anything there, so only what reads as a name is kept, and never a token.
    pub(crate) fn note_asked_for(&mut self, name: &str) {
        let is_word =
            |word: &str| word.len() <= 24 && word.bytes().all(|it| it.is_ascii_alphanumeric());
        let is_name = (1..=64).contains(&name.len())
            && name.split(['_', '-', '.', ' ']).all(is_word)
            && name.bytes().filter(u8::is_ascii_digit).count() <= 2;
        self.asked_for = (is_name && self.tool.as_deref() != Some(name)).then(|| name.to_owned());
    }

    /// A call that waits for a decision has not failed, nor has one that was denied.
    pub fn failed_step(&self) -> Option<Step> {
        let was_sent = self.sent_after_ms.is_some();
        Some(match (self.error?, self.upstream_status) {
            (Code::ApprovalRequired, _) => return None,
            (Code::Forbidden, _) if self.decision.is_some() && !was_sent => return None,
            (_, Some(200..=299)) => Step::Reply,
            (_, Some(_)) => Step::Service,
            (Code::ToolNotFound, _) => Step::Tool,
            (Code::InvalidParams, _) => Step::Arguments,
            (Code::Forbidden | Code::Unauthorized | Code::RateLimited, _) => Step::Limits,
            (Code::NotConnected | Code::ReauthRequired | Code::AmbiguousConnection, _) => {
                Step::Account
            }
            (Code::UpstreamError | Code::UpstreamUnreachable | Code::BlockedAddress, _)
            | (Code::Timeout | Code::OutcomeUnknown, _) => Step::Sending,
            (Code::Unavailable | Code::NotStarted, _) => Step::Gateway,
            _ if was_sent => Step::Sending,
            _ => Step::Request,
        })
    }

    /// `success`, or the error's code.
    pub fn outcome(&self) -> &'static str {
        self.error.map_or(SUCCESS, Code::as_str)
    }

    pub(crate) fn may_be_read_by(&self, caller: &Caller) -> bool {
        caller.may_act_for(&self.subject) && self.is_visible_to(caller)
    }

    pub(crate) fn is_visible_to(&self, caller: &Caller) -> bool {
        (self.tool.as_deref() != Some(PROXY) || caller.require_proxy().is_ok())
            && self.plugin.as_ref().is_none_or(|plugin| caller.may_use_plugin(plugin))
            && self.effect.is_none_or(|effect| {
                let tool = self.tool.as_deref().unwrap_or_default();
                caller.may_use_tool(tool, effect) && caller.shares_fixed(tool, &self.fixed)
            })
    }
}
