//! The input is `[template, input, text]`. The text goes through the operators, and is also taken
//! as a text with placeholders, as names and as a redirect address.
#![no_main]

use std::collections::{BTreeSet, HashSet};

use serde_json::{Map, Value, json};
use toolgate_core::{
    base::{
        ids::{AgentId, PluginSlug, ToolSlug},
        json,
    },
    spec::{
        manifest::{arguments_from, template as placeholders},
        redirects,
        search::split_words,
        slugs,
    },
};

fn apply(template: Value, input: &Value) -> Option<Value> {
    arguments_from(&Map::from_iter([("v".to_owned(), template)]), input).ok()?.remove("v")
}

fn escaped(value: &Value) -> Value {
    let escape = |text: &str| format!("{}{text}", if text.starts_with('$') { "$" } else { "" });
    match value {
        Value::String(text) => Value::String(escape(text)),
        Value::Array(items) => Value::Array(items.iter().map(escaped).collect()),
        Value::Object(members) => {
            Value::Object(members.iter().map(|(key, it)| (escape(key), escaped(it))).collect())
        }
        other => other.clone(),
    }
}

fn check_operators(text: &str) {
    let input = Value::from(text);
    for encoded in [json!({"$base64": "$"}), json!({"$base64url": "$"})] {
        assert_eq!(apply(json!({"$decode": encoded}), &input).as_ref(), Some(&input));
    }

    let quoted = apply(json!({"$quote": "$"}), &input).unwrap();
    let unescaped = json::text(&quoted).replace(r"\\", "").replace(r"\'", "");
    assert_eq!(unescaped.matches('\'').count(), 2, "no text ends its quotes");

    for part in ["to", "subject", "references"] {
        let parts = Value::from_iter([(part, "$"), ("text", "Hello")]);
        let Some(mail) = apply(json!({"$mime": parts}), &input) else { continue };
        let mail = json::text(&mail);
        assert!(!mail.lines().any(|line| line.starts_with("Bcc:")), "no text adds a header");
    }
}

fn check_names(text: &str) {
    if let Ok(plugin) = text.parse::<PluginSlug>() {
        assert!(format!("{}_GET", plugin.prefix()).parse::<ToolSlug>().is_ok());
    }
    assert!(text.parse::<AgentId>().is_err() || text.is_ascii());
    assert!(split_words(text).iter().all(|word| (1..=64).contains(&word.len())));

    let names = BTreeSet::from_iter(text.split(','));
    let pairs = names.iter().map(|name| (*name, *name));
    let assigned = slugs::assign("API", pairs, HashSet::new(), 48);
    assert_eq!(assigned.values().collect::<HashSet<_>>().len(), names.len(), "each has its own");
    assert!(assigned.values().all(|slug| slug.starts_with("API_") && slug.len() <= 48));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok((template, input, text)) = json::decode::<(Value, Value, String)>(bytes) else { return };
    assert_eq!(apply(json!("$"), &input).as_ref(), Some(&input), "an input is never a template");
    assert_eq!(apply(escaped(&template), &input).as_ref(), Some(&template));
    let _ = apply(template, &input);
    check_operators(&text);
    check_names(&text);

    let refilled = placeholders::fill(&text, |name| Ok::<_, ()>(["{", name, "}"].concat()));
    assert_eq!(refilled.unwrap(), text);
    assert!(text.starts_with(placeholders::origin(&text)));
    if redirects::matches("http://localhost/back", &text) {
        assert!(redirects::is_on_this_computer(&text) && text.ends_with("/back"));
    }
});
