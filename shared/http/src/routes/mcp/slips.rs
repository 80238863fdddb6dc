//! Arguments of the built-in tools, as models and their clients really send them.

use std::sync::LazyLock;

use serde_json::{Map, Value};
use toolgate_core::base::{error::excerpt, json};
use toolgate_core::spec::schema::Mender;
use toolgate_core::{Error, Result};

use super::{builtin, context::Context};

static MENDERS: LazyLock<Vec<(Value, Mender)>> = LazyLock::new(|| {
    let tools = builtin::declared(|_| true).into_iter();
    tools.map(|mut tool| (tool["name"].take(), Mender::new(tool["inputSchema"].take()))).collect()
});

/// Each with the name that the schema has for it.
const ALIASES: [(&str, &str); 7] = [
    ("arguments", "params"),
    ("connection_id", "connectionId"),
    ("dry_run", "dryRun"),
    ("execution_id", "executionId"),
    ("idempotency_key", "idempotencyKey"),
    ("max_bytes", "maxBytes"),
    ("max_items", "maxItems"),
];
const KEYS: [&str; 12] = [
    "tool",
    "params",
    "connectionId",
    "idempotencyKey",
    "fields",
    "maxBytes",
    "maxItems",
    "cursor",
    "approvalId",
    "dryRun",
    "async",
    "executionId",
];
/// A key that holds one of these was meant as that key.
const STEMS: [(&str, &str); 7] = [
    ("dry", "dryRun"),
    ("idem", "idempotencyKey"),
    ("connection", "connectionId"),
    ("approval", "approvalId"),
    ("param", "params"),
    ("args", "params"),
    ("argument", "params"),
];
/// What else models call `params`.
const MEANT_AS_PARAMS: [&str; 5] = ["input", "inputs", "body", "payload", "toolinput"];
const MEANT_AS_CONTENT: [&str; 4] = ["content", "data", "json", "query"];

/// A model that must fill in every argument writes `""` or null for those that it means to leave out.
pub fn mend(tool: &str, mut arguments: Map<String, Value>) -> Map<String, Value> {
    let Some((_, mender)) = MENDERS.iter().find(|(name, _)| name == tool) else { return arguments };
    let is_required =
        |name: &str| mender.root["required"].as_array().is_some_and(|it| it.contains(&name.into()));
    arguments.retain(|name, value| !value.is_null() && (value != "" || is_required(name)));
    for (alias, name) in ALIASES {
        if !arguments.contains_key(name)
            && let Some(value) = arguments.shift_remove(alias)
        {
            arguments.insert(name.to_owned(), value);
        }
    }
    // Some clients add an `executionId` of their own to every call.
    if arguments
        .get("executionId")
        .is_some_and(|id| !id.as_str().is_some_and(|id| id.starts_with("exec_")))
        && arguments.contains_key("tool")
    {
        arguments.shift_remove("executionId");
    }
    if let Some(key @ Value::Number(_)) = arguments.get_mut("idempotencyKey") {
        *key = key.to_string().into();
    }
    if let Some(fields) = arguments.get_mut("fields")
        && let Some(paths) = fields.as_str().filter(|text| !text.starts_with('['))
    {
        *fields = paths.split(',').collect();
    }
    // A tool's own arguments are mended by its own schema.
    let params = arguments.get_mut("params").and_then(Value::as_object_mut).map(std::mem::take);
    let mut arguments = Value::Object(arguments);
    mender.mend(&mut arguments);
    let mut arguments = arguments.as_object_mut().map(std::mem::take).unwrap_or_default();
    arguments.extend(params.map(|params| ("params".to_owned(), params.into())));
    arguments
}

/// Clients add keys of their own, such as `toolCallId`. One that may have been meant is refused,
/// since ignoring it would change the call.
pub async fn without_extras(
    Context { using, who, deadline, .. }: &Context,
    mut arguments: Map<String, Value>,
) -> Result<Map<String, Value>> {
    let extras: Vec<_> = arguments.keys().filter(|name| !KEYS.contains(&name.as_str())).collect();
    // It is not offered to models, and what a client adds under that name need not be text.
    let is_for_log = |name: &str, value: &Value| {
        name == "metadata" && value.as_object().is_some_and(|it| it.values().all(Value::is_string))
    };
    let stands_in = |name: &String| {
        let is_filled = arguments[name].as_object().is_some_and(|members| !members.is_empty());
        let is_aside = name.starts_with('_') || is_for_log(name, &arguments[name]);
        (is_filled && !is_aside && !arguments.contains_key("params")).then_some("params")
    };
    let meant = |name: &String| near_miss(name).or_else(|| stands_in(name));
    if let Some((extra, meant)) = extras.iter().find_map(|name| Some((name, meant(name)?))) {
        return Err(Error::invalid(json::unknown_key(extra, [meant].into_iter())));
    }
    if let Some(slug) = arguments.get("tool").and_then(Value::as_str).filter(|_| !extras.is_empty())
        && let Ok(found) = Box::pin(using.tools.find(
            who,
            slug,
            arguments.get("connectionId").and_then(Value::as_str),
            *deadline,
        ))
        .await
        && let Some(own) = extras.iter().find(|name| found.tool.declares(name))
    {
        let (own, slug) = (excerpt(own), &found.tool.slug);
        return Err(Error::invalid(format!(
            "`{own}` is an argument of {slug}. Put it inside `params`."
        )));
    }
    arguments.retain(|name, value| KEYS.contains(&name.as_str()) || is_for_log(name, value));
    Ok(arguments)
}

/// For a tool whose own keys are `known`. What clients add of their own is text, so any other
/// extra key was meant, as is one that is nearly a known one.
pub fn drop_extras(arguments: &mut Map<String, Value>, known: &[&str]) -> Result<()> {
    for (name, value) in arguments.iter().filter(|(name, _)| !known.contains(&name.as_str())) {
        let is_meant = !(value.is_string() || name.starts_with('_'))
            || MEANT_AS_CONTENT.contains(&plain(name).as_str())
            || known.iter().any(|key| is_near(key, name))
            || near_miss(name).is_some();
        if is_meant {
            let (name, known) = (excerpt(name), known.join(", "));
            return Err(Error::invalid(format!("unknown key `{name}`. This tool takes {known}.")));
        }
    }
    arguments.retain(|name, _| known.contains(&name.as_str()));
    Ok(())
}

fn plain(name: &str) -> String {
    excerpt(name).replace(['_', '-', ' '], "").to_lowercase()
}

fn is_near(key: &str, name: &str) -> bool {
    let (key, plain) = (key.to_lowercase(), plain(name));
    strsim::damerau_levenshtein(&key, &plain) <= key.len() / 5 + usize::from(key.len() < 5)
        || (plain.len() >= 7 && key.starts_with(&plain))
}

fn near_miss(name: &str) -> Option<&'static str> {
    let (plain, is_near) = (plain(name), |key: &str| is_near(key, name));
    let as_params = || MEANT_AS_PARAMS.into_iter().any(is_near).then_some("params");
    let by_stem = || STEMS.into_iter().find(|(stem, _)| plain.contains(stem)).map(|(_, key)| key);
    KEYS.into_iter().find(|key| is_near(key)).or_else(as_params).or_else(by_stem)
}
