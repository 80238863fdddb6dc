//! Small repairs before validation, for what models and JavaScript write in place of the exact value.

use serde_json::Value;

use super::{
    cost::is_modest,
    walk::{admits, alternatives, list, types},
};

pub fn normalize(root: &Value, arguments: &mut Value) {
    repair(root, &[root], arguments);
}

/// `declared` holds each schema that may describe the value.
fn repair(root: &Value, declared: &[&Value], value: &mut Value) {
    if declared.is_empty() {
        return;
    }
    let schemas = alternatives(root, declared.iter().copied());
    let names = |kind| schemas.iter().any(|schema| types(schema).contains(&kind));
    match value {
        Value::Object(members) => members.retain(|name, member| {
            let declared = member_schemas(&schemas, name);
            repair(root, &declared, member);
            // A null that the schema forbids stands for an optional argument left out.
            let forbidden =
                member.is_null() && !declared.is_empty() && !any_admits(root, &declared, "null");
            !forbidden
        }),
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                let declared = schemas.iter().filter_map(|schema| {
                    list(schema, "prefixItems").get(index).or(schema.get("items"))
                });
                repair(root, &declared.collect::<Vec<_>>(), item);
            }
        }
        Value::String(text)
            if !any_admits(root, declared, "string") && (names("integer") || names("number")) =>
        {
            if let Some(number) = text.parse().ok().filter(is_modest) {
                *value = Value::Number(number);
                repair(root, declared, value);
            }
        }
        Value::Number(number) if names("integer") && !names("number") => {
            let whole = number
                .as_str()
                .split_once('.')
                .filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'));
            if let Some(whole) = whole.and_then(|(whole, _)| whole.parse().ok()) {
                *number = whole;
            }
        }
        _ => {}
    }
}

fn any_admits(root: &Value, schemas: &[&Value], kind: &str) -> bool {
    schemas.iter().any(|schema| admits(root, schema, kind))
}

fn member_schemas<'a>(schemas: &[&'a Value], name: &str) -> Vec<&'a Value> {
    let named: Vec<_> =
        schemas.iter().filter_map(|schema| schema.get("properties")?.get(name)).collect();
    if !named.is_empty() {
        return named;
    }
    schemas
        .iter()
        .filter_map(|schema| schema.get("additionalProperties"))
        .filter(|schema| schema.is_object())
        .collect()
}
