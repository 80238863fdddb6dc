//! Looking through references and combinators to the schemas that may describe one value.

use serde_json::{Map, Value};

pub const COMBINATORS: [&str; 3] = ["allOf", "anyOf", "oneOf"];

pub fn referent<'a>(root: &'a Value, schema: &Value) -> Option<&'a Value> {
    root.pointer(&pointer_in(schema.get("$ref")?)?)
}

/// Where a `$ref` leads within its own schema.
pub fn pointer_in(reference: &Value) -> Option<std::borrow::Cow<'_, str>> {
    let pointer = reference.as_str()?.strip_prefix('#')?;
    Some(percent_encoding::percent_decode_str(pointer).decode_utf8_lossy())
}

pub fn list<'a>(schema: &'a Value, keyword: &str) -> &'a [Value] {
    schema.get(keyword).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

pub fn branches<'a>(root: &'a Value, schema: &'a Value) -> impl Iterator<Item = &'a Value> {
    referent(root, schema)
        .into_iter()
        .chain(COMBINATORS.iter().flat_map(|keyword| list(schema, keyword)))
}

/// The given schemas and all that they combine or refer to, each once.
pub fn alternatives<'a>(
    root: &'a Value,
    schemas: impl IntoIterator<Item = &'a Value>,
) -> Vec<&'a Value> {
    let mut found: Vec<_> = schemas.into_iter().collect();
    let mut next = 0;
    while let Some(schema) = found.get(next) {
        for branch in branches(root, schema) {
            if !found.iter().any(|known| std::ptr::eq(*known, branch)) {
                found.push(branch);
            }
        }
        next += 1;
    }
    found
}

pub fn properties<'a>(schemas: &[&'a Value]) -> Vec<(&'a str, &'a Value)> {
    let maps = schemas.iter().filter_map(|schema| schema.get("properties")?.as_object());
    maps.flat_map(Map::iter).map(|(name, schema)| (name.as_str(), schema)).collect()
}

pub fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.as_str().contains(['.', 'e', 'E']) => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

/// The values that `enum` and `const` list.
pub fn choices(schema: &Value) -> impl Iterator<Item = &Value> {
    list(schema, "enum").iter().chain(schema.get("const"))
}

/// The types that a schema names, outright or through its choices.
pub fn types(schema: &Value) -> Vec<&str> {
    match schema.get("type") {
        Some(Value::String(one)) => vec![one],
        Some(Value::Array(many)) => many.iter().filter_map(Value::as_str).collect(),
        _ => choices(schema).map(type_of).collect(),
    }
}

/// Whether a value of this type can pass, judged by `type`, `enum` and `const` alone.
pub fn admits(root: &Value, schema: &Value, kind: &str) -> bool {
    fn within(root: &Value, schema: &Value, kind: &str, budget: &mut usize) -> bool {
        // References can multiply the work. Saying yes leaves the value to the validator.
        let Some(left) = budget.checked_sub(1) else { return true };
        *budget = left;
        let named = types(schema);
        let mut passes = |schema| within(root, schema, kind, budget);
        (named.is_empty() || named.contains(&kind))
            && (kind != "null"
                || choices(schema).next().is_none()
                || choices(schema).any(Value::is_null))
            && referent(root, schema).into_iter().chain(list(schema, "allOf")).all(&mut passes)
            && ["anyOf", "oneOf"]
                .iter()
                .map(|keyword| list(schema, keyword))
                .all(|any| any.is_empty() || any.iter().any(&mut passes))
    }
    within(root, schema, kind, &mut 256)
}

/// Such a schema would send a validator round in circles on one value.
pub fn refers_to_itself(root: &Value) -> bool {
    let mut open = vec![root];
    while let Some(value) = open.pop() {
        let reached = alternatives(root, referent(root, value));
        if reached.iter().any(|schema| std::ptr::eq(*schema, value)) {
            return true;
        }
        match value {
            Value::Array(items) => open.extend(items),
            Value::Object(members) => open.extend(members.values()),
            _ => {}
        }
    }
    false
}
