//! The sizes and times that docs/limits.md states.

use std::time::Duration;

const MIB: usize = 1024 * 1024;

/// Still inside Lambda's 6 MB once API Gateway has turned it into base64.
pub const REQUEST_BYTES: usize = 4 * MIB;
pub const JSON_DEPTH: usize = 64;
/// A parsed value takes about 250 bytes however short its text, and arguments are held several times.
pub const REQUEST_VALUES: usize = 100_000;
/// What the budget of bytes counts for each value of a request, on top of its text.
pub const VALUE_BYTES: usize = 100;
pub const PARSED_REPLY_VALUES: usize = 200_000;
/// Lambda's reply limit, less room for headers and the fields around the data.
pub const INLINE_REPLY_BYTES: usize = 6 * MIB - 64 * 1024;
pub const UPSTREAM_REPLY_BYTES: usize = 50 * MIB;
/// A template holds its input parsed, and may copy all of it more than once.
pub const MAPPED_REPLY_BYTES: usize = 16 * MIB;
/// A template may make this many times the size of its input and itself, or else 16 MB.
pub const TEMPLATE_GROWTH: usize = 100;
pub const MCP_LIST_BYTES: usize = 16 * MIB;
pub const FILE_BYTES: usize = 50 * MIB;
pub const ERROR_BODY_BYTES: usize = 16 * 1024;
pub const TOOLS_IN_PLUGIN: usize = 25_000;
/// A manifest without its tools is kept in the plugin's own record, which every call reads.
pub const MANIFEST_HEAD_BYTES: usize = 64 * 1024;
/// So that a list can hold any one tool.
pub const TOOL_BYTES: usize = 4 * MIB;
pub const DESCRIPTION_BYTES: usize = 256 * 1024;
/// In a manifest or an API description. The largest that vendors publish have under half as many.
pub const DOCUMENT_VALUES: usize = 4_000_000;
/// Those outside its schemas, which are the ones held parsed all at once.
pub const MANIFEST_VALUES: usize = 1_000_000;
/// A call reads all that its subject has for its plugin.
pub const CONNECTIONS_TO_PLUGIN: usize = 100;
pub const SECRET_BYTES: usize = 16 * 1024;
pub const LABEL_BYTES: usize = 256;
pub const JOINED_ITEMS: usize = 10_000;
pub const BATCH_CALLS: usize = 50;
pub const WEBHOOKS: usize = 20;
pub const TRIGGERS_OF_SUBJECT: usize = 100;
pub const TRIGGER_PARAMS_BYTES: usize = 16 * 1024;
pub const EVENTS_IN_POLL: usize = 1000;
/// Sealed and written as base64, it still fits one item of the store.
pub const EVENT_BYTES: usize = 256 * 1024;
pub const HOOK_BYTES: usize = 2 * MIB;
pub const PAGE_SIZE: usize = 100;

/// How long keys and catalog entries are trusted: with the time to load them, under the promised 5 s.
pub const CACHE_TIME: Duration = Duration::from_secs(4);
/// Inside API Gateway's fixed 30 s.
pub const CALL_TIME: Duration = Duration::from_secs(28);

/// For an `async` call. Inside Lambda's 15 minutes.
pub const LONG_CALL_TIME: Duration = Duration::from_secs(14 * 60);
/// How long a trigger's events and a webhook's deliveries are kept.
pub const EVENT_TIME: Duration = Duration::from_secs(7 * 24 * 3600);

/// By then whoever began a call has finished or is dead: a function lives a second more than a call.
pub fn outlasting(call_time: Duration) -> Duration {
    call_time + (call_time / 4).max(Duration::from_secs(2))
}

/// Whether JSON text takes `room` bytes at most inside a Lambda reply, where it is escaped once more.
pub fn fits_lambda(json: &str, room: usize) -> bool {
    2 * json.len() <= room || bytes_in_lambda(json) <= room
}

pub fn bytes_in_lambda(json: &str) -> usize {
    let is_escaped = |byte: &u8| matches!(byte, b'"' | b'\\' | b'\n' | b'\r' | b'\t');
    json.len() + json.bytes().filter(is_escaped).count()
}
