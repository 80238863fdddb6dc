//! Where everything lies in the table. The stack's roles name these partitions, and stored data
//! lives under them, so a name never changes. `tag` is always a subject's.

use std::fmt::{Display, Write};

use uuid::Uuid;

use super::RowId;
use crate::base::{clock::Timestamp, crypto, ids};

/// Partitions that share the start of their name.
#[derive(Clone, Copy, PartialEq)]
pub struct Family(pub &'static str);

impl Family {
    pub fn of(self, member: impl Display) -> String {
        // With room for a tag, so that the text is not moved as it grows.
        let mut name = String::with_capacity(self.0.len() + 32);
        name.push_str(self.0);
        let _ = write!(name, "{member}");
        name
    }

    pub fn row(self, member: impl Display, sort: impl Into<String>) -> RowId {
        RowId::new(self.of(member), sort)
    }

    /// For an id that ends in its subject's tag. `None` if the text can be no such id.
    pub fn row_by_id(self, id: &str) -> Option<RowId> {
        Some(self.row(ids::tag_in(id)?, id))
    }
}

/// Every function may read it, and only `admin` may write it.
pub const CATALOG: &str = "CATALOG";
pub const API_KEYS: &str = "KEYS";
/// Calls read a key or a plugin from its copy, so that their reads do not meet in one partition.
pub const KEY_COPIES: Family = Family("KEY#");
pub const PLUGIN_COPIES: Family = Family("PLUGIN#");
pub const DATA_KEYS: &str = "DATAKEY";
pub const OAUTH_CLIENTS: &str = "CLIENT";
/// The ids of every subject's approvals. People decide them, so one partition keeps up.
pub const ALL_APPROVALS: &str = "APPROVALS";

/// One row for each webhook whose last delivery failed.
pub const FAILING_WEBHOOKS: &str = "FAILING";
pub const AUDIT: &str = "AUDIT";
/// In the index alone.
pub const USER_KEYS: &str = "USERKEYS";
/// A sign-in that has left for the provider, and has no subject yet.
pub const SIGN_IN_ATTEMPTS: Family = Family("ATTEMPT#");
pub const MCP_CLIENTS: Family = Family("MCPCLIENT#");
pub const REVISIONS: Family = Family("REVISION#");
pub const TOOL_CHUNKS: Family = Family("PIECE#");
pub const REGISTRATIONS: Family = Family("REGISTRATION#");
pub const LOST_CLIENTS: Family = Family("LOSTCLIENT#");
pub const RATES: Family = Family("RATE#");
pub const JOBS: Family = Family("JOB#");
/// From what an app-wide hook names to the triggers that wait for it.
pub const HOOK_ROUTES: Family = Family("ROUTE#");
/// In the index alone.
pub const SEALED: Family = Family("SEALED#");

pub const TOKENS: Family = Family("TOKEN#");
/// Only `sign-in` may write it.
pub const PEOPLE: Family = Family("PERSON#");
pub const LINKS: Family = Family("LINK#");
pub const CONNECTIONS: Family = Family("CONNECTION#");
pub const NOTICES: Family = Family("NOTICE#");
pub const APPROVALS: Family = Family("APPROVAL#");
pub const CALLS: Family = Family("CALL#");
pub const FILES: Family = Family("FILE#");
pub const LOG: Family = Family("LOG#");
pub const TRIGGERS: Family = Family("TRIGGER#");
pub const EVENTS: Family = Family("EVENT#");
pub const DELIVERIES: Family = Family("DELIVERY#");

/// Stands for the subject of what has none.
pub const NOBODY: &str = "00000000000000000000000000000000";
/// All that a subject owns, in the order of an erasure: first what could be used to add more.
pub const OF_SUBJECT: [Family; 12] = [
    PEOPLE,
    TOKENS,
    LINKS,
    TRIGGERS,
    CONNECTIONS,
    EVENTS,
    NOTICES,
    DELIVERIES,
    APPROVALS,
    CALLS,
    LOG,
    FILES,
];

/// The index spreads the log and the sealed records, so that no partition takes every write.
pub const INDEX_SHARDS: u8 = 16;
pub const PLUGIN_MARK: &str = "PLUGIN#";
pub const LENT_MARK: &str = "#lent#";

/// By prefix: a tool's slug leads straight here, and two plugins cannot share one.
pub fn plugin(prefix: &str) -> RowId {
    RowId::new(CATALOG, format!("{PLUGIN_MARK}{prefix}"))
}

/// `None` for a row that has no copy.
pub fn copy_of(row: &RowId) -> Option<RowId> {
    match &*row.partition {
        API_KEYS => Some(KEY_COPIES.row(&row.sort, "copy")),
        CATALOG => Some(PLUGIN_COPIES.row(row.sort.strip_prefix(PLUGIN_MARK)?, "copy")),
        _ => None,
    }
}

/// Rewritten with every change, so that one small read tells whether the whole list is still good.
pub fn catalog_stamp() -> RowId {
    RowId::new(CATALOG, "STAMP")
}

/// Written and deleted by `doctor`.
pub fn probe() -> RowId {
    RowId::new(CATALOG, "PROBE")
}

pub fn settings() -> RowId {
    RowId::new(CATALOG, "SETTINGS")
}

/// All of them in one row, so that a notice learns its receivers in one read.
pub fn webhooks() -> RowId {
    RowId::new(CATALOG, "WEBHOOKS")
}

pub fn sign_in_settings() -> RowId {
    RowId::new(CATALOG, "SIGNIN")
}

pub fn identity(tag: &str) -> RowId {
    PEOPLE.row(tag, "identity")
}

pub fn app_hook_secret(plugin: Uuid) -> RowId {
    RowId::new(OAUTH_CLIENTS, format!("{plugin}#hook"))
}

pub fn hook_routes(plugin: Uuid, trigger_type: &str, named: &str) -> String {
    HOOK_ROUTES.of(crypto::fingerprint(format!("{plugin} {trigger_type} {named}")))
}

pub fn event(tag: &str, trigger: &str, id: &str) -> RowId {
    EVENTS.row(tag, format!("{trigger}#{id}"))
}

/// Marks a service's delivery as taken.
pub fn hook_receipt(tag: &str, trigger: &str, delivery: &[u8]) -> RowId {
    EVENTS.row(tag, format!("receipt#{trigger}#{}", crypto::fingerprint(delivery)))
}

/// Marks that a trigger has a poll due at this second.
pub fn wake_up(tag: &str, trigger: &str, second: i64) -> RowId {
    EVENTS.row(tag, format!("woken#{trigger}#{second}"))
}

/// `None` if the text can be no delivery's id.
pub fn delivery(webhook: &str, id: &str) -> Option<RowId> {
    Some(DELIVERIES.row(ids::tag_in(id)?, format!("{id}#{webhook}")))
}

pub fn revision(plugin: Uuid, number: u32) -> RowId {
    REVISIONS.row(plugin, format!("{number:08}"))
}

/// Revisions with the same tools share the partition, which their hash names.
pub fn tool_chunks(plugin: Uuid, hash: &str) -> String {
    TOOL_CHUNKS.of(format_args!("{plugin}#{hash}"))
}

pub fn tool_chunk(plugin: Uuid, hash: &str, index: usize) -> RowId {
    RowId::new(tool_chunks(plugin, hash), format!("{index:05}"))
}

pub fn overlay(plugin: Uuid, hash: &str, own_hash: &str) -> RowId {
    RowId::new(tool_chunks(plugin, hash), format!("overlay-{own_hash}"))
}

/// A change to the index's form or to its terms takes a new name here.
pub fn search_index(plugin: Uuid, hash: &str, revision: u32) -> RowId {
    RowId::new(tool_chunks(plugin, hash), format!("index2-{revision}"))
}

/// What release 0.1.0 stored in its place.
pub fn earlier_search_index(plugin: Uuid, hash: &str, revision: u32) -> RowId {
    RowId::new(tool_chunks(plugin, hash), format!("index1-{revision}"))
}

/// How the rows of a revision's vectors begin. The model's hash and a slice's number follow.
pub fn vectors(plugin: Uuid, hash: &str, revision: u32) -> RowId {
    RowId::new(tool_chunks(plugin, hash), format!("vectors1-{revision}-"))
}

pub fn data_key(master: &str, scope: &str) -> RowId {
    RowId::new(DATA_KEYS, format!("{scope}#{}", crypto::fingerprint(master)))
}

pub fn registration(plugin: Uuid, issuer: &str, callback: &str) -> RowId {
    REGISTRATIONS.row(plugin, crypto::fingerprint(format!("{issuer} {callback}")))
}

pub fn lost_client(plugin: Uuid, client_id: &str) -> RowId {
    LOST_CLIENTS.row(plugin, crypto::fingerprint(client_id))
}

pub fn pinned_issuer(plugin: Uuid, client_id: &str) -> RowId {
    REGISTRATIONS.row(plugin, format!("issuer#{}", crypto::fingerprint(client_id)))
}

pub fn rate_share(counter: &str, number: u32) -> RowId {
    RATES.row(format_args!("{counter}#{number}"), "share")
}

pub fn connection(tag: &str, plugin: Uuid, id: &str) -> RowId {
    CONNECTIONS.row(
        tag,
        [&*plugin.hyphenated().encode_lower(&mut Uuid::encode_buffer()), "#", id].concat(),
    )
}

/// Among the agent's own connections, so that one query finds both.
pub fn lent_connection(tag: &str, plugin: Uuid, id: &str) -> RowId {
    CONNECTIONS.row(tag, format!("{plugin}{LENT_MARK}{id}"))
}

/// Written with each connection that is stored under this name, so that two writers cannot both add one.
pub fn external_id(tag: &str, plugin: Uuid, name: &str) -> RowId {
    LINKS.row(tag, format!("external#{plugin}#{}", crypto::fingerprint(name)))
}

pub fn claim(tag: &str, idempotency_key: &str) -> RowId {
    CALLS.row(tag, format!("claim#{}", crypto::sha256_hex(idempotency_key)))
}

pub fn result(tag: &str, execution: &str) -> RowId {
    CALLS.row(tag, format!("result#{execution}"))
}

pub fn queued_call(tag: &str, execution: &str) -> RowId {
    CALLS.row(tag, format!("queued#{execution}"))
}

pub fn log_index(execution: &str) -> RowId {
    LOG.row(execution.bytes().fold(0, u8::wrapping_add) % INDEX_SHARDS, execution)
}

pub fn sealed_index(row: &RowId) -> RowId {
    let name = crypto::fingerprint(format!("{}\0{}", row.partition, row.sort));
    SEALED.row(&name[..1], &name)
}

/// A kind has partitions of its own, so that a role may add one kind of job and not another.
pub fn waiting_jobs(kind: &str, shard: u8) -> String {
    JOBS.of(format_args!("{kind}#{shard}"))
}

/// How a waiting job's sort key begins.
pub fn due_at(time: Timestamp) -> String {
    format!("{:015}#", time.as_millisecond())
}

/// When the job in this row is due. `None` for any other row.
pub fn due_time(row: &RowId) -> Option<Timestamp> {
    let (time, _) = row.sort.split_once('#').filter(|_| row.partition.starts_with(JOBS.0))?;
    Timestamp::from_millisecond(time.parse().ok()?).ok()
}

pub fn failed_jobs() -> String {
    JOBS.of("failed")
}
