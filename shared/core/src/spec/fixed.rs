//! Arguments that a key fixes. They are filled in, left out of schemas, and take no other value.

use serde_json::{Map, Value};

use crate::base::{error::excerpt, json};
use crate::spec::manifest::{BodyType, Location, Tool};
use crate::spec::schema::{Schema, walk};
use crate::{Error, Result};

pub type Fixed = Map<String, Value>;

/// A service may read `Owner` or `repo-id` as it does `owner` or `repo_id`, and `owner[0]` too.
fn plain(name: &str) -> String {
    name.split('[')
        .next()
        .unwrap_or_default()
        .chars()
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase)
        .collect()
}

fn is_one_place(a: (Location, &str), b: (Location, &str)) -> bool {
    a.0 == b.0 && a.1.eq_ignore_ascii_case(b.1)
}

pub fn is_same(a: &Value, b: &Value) -> bool {
    a == b || json::text(a) == json::text(b)
}

fn other_value(name: &str) -> Error {
    Error::forbidden(format!("This key's `fixedParams` set `{}`. Leave it out.", excerpt(name)))
}

/// The arguments as the schema accepts them, with the fixed ones among them.
pub fn accept(
    tool: &Tool,
    schema: &Schema,
    fixed: &Fixed,
    mut given: Map<String, Value>,
) -> Result<Map<String, Value>> {
    for (name, value) in fixed {
        if !schema.property_names().any(|own| own == name) {
            return Err(Error::forbidden(format!(
                "This key's `fixedParams` rule that tool out, since it has no `{}`.",
                excerpt(name)
            )));
        }
        let spellings = [plain(name), plain(tool.place(name).1)];
        let means_it = |key: &str| match schema.declared_as(key) {
            Some(own) => own == name || is_one_place(tool.place(own), tool.place(name)),
            None => spellings.contains(&plain(key)),
        };
        if given
            .iter()
            .any(|(key, other)| means_it(key) && !other.is_null() && !is_same(other, value))
        {
            return Err(other_value(name));
        }
        given.retain(|key, _| !means_it(key));
    }
    // They come first, since the first argument to write a key of a query or a form keeps it.
    let accepted = schema.accept(fixed.clone().into_iter().chain(given).collect())?;
    for (key, value) in
        accepted.iter().filter(|(key, _)| !fixed.is_empty() && !fixed.contains_key(*key))
    {
        refuse_detour(tool, fixed, key, value)?;
    }
    match fixed
        .iter()
        .find(|(name, value)| !accepted.get(*name).is_some_and(|it| is_same(it, value)))
    {
        Some((name, _)) => Err(other_value(name)),
        None => Ok(accepted),
    }
}

/// The ways in which another argument could stand in for a fixed one.
fn refuse_detour(tool: &Tool, fixed: &Fixed, key: &str, value: &Value) -> Result<()> {
    let place = tool.place(key).0;
    // A service, or a proxy before it, may decode the slashes and then follow the dots.
    let climbs = || json::text(value).split(['/', '\\', '"', ';']).any(|part| part == "..");
    if place == Location::Path && climbs() {
        return Err(Error::forbidden(format!(
            "With `fixedParams`, `{}` must not lead upwards.",
            excerpt(key)
        )));
    }
    // There, and as the whole body, an object's members become keys of their own.
    let is_whole = tool.bindings.get(key).is_some_and(|binding| binding.whole);
    let is_spread = place == Location::Query
        || (place == Location::Body && (is_whole || tool.body_type != BodyType::Json));
    for (member, other) in value.as_object().filter(|_| is_spread).into_iter().flatten() {
        let is_restated = |(name, own): &(&String, &Value)| {
            [name, tool.place(name).1].iter().any(|it| plain(it) == plain(member))
                && !is_same(own, other)
        };
        fixed.iter().find(is_restated).map_or(Ok(()), |(name, _)| Err(other_value(name)))?;
    }
    Ok(())
}

/// Fills in those that a trigger's type has among its own parameters.
pub fn fill(schema: &Value, fixed: &Fixed, params: &mut Map<String, Value>) -> Result<()> {
    for (name, value) in fixed.iter().filter(|(name, _)| declares(schema, name)) {
        if params
            .insert(name.clone(), value.clone())
            .is_some_and(|other| !other.is_null() && !is_same(&other, value))
        {
            return Err(other_value(name));
        }
    }
    Ok(())
}

pub fn declares(schema: &Value, name: &str) -> bool {
    walk::properties(&walk::alternatives(schema, [schema])).iter().any(|(own, _)| *own == name)
}

/// Takes them out of a schema's own properties, through its references and combinators.
pub fn hide(schema: &mut Value, fixed: &Fixed) {
    let (mut places, mut next) = (vec![String::new()], 0);
    while let Some(place) = places.get(next).cloned() {
        next += 1;
        let Some(part) = schema.pointer_mut(&place).and_then(Value::as_object_mut) else {
            continue;
        };
        if let Some(properties) = part.get_mut("properties").and_then(Value::as_object_mut) {
            properties.retain(|name, _| !fixed.contains_key(name));
        }
        if let Some(required) = part.get_mut("required").and_then(Value::as_array_mut) {
            required.retain(|name| !name.as_str().is_some_and(|name| fixed.contains_key(name)));
        }
        for keyword in walk::COMBINATORS {
            let count = part.get(keyword).and_then(Value::as_array).map_or(0, Vec::len);
            places.extend((0..count).map(|index| format!("{place}/{keyword}/{index}")));
        }
        let referent = part.get("$ref").and_then(walk::pointer_in).map(String::from);
        places.extend(referent.filter(|it| !places.contains(it)));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_parameter_is_hidden_behind_a_reference_that_is_percent_encoded() {
        let body = json!({"properties": {"owner": {}, "title": {}}});
        let mut schema = json!({"$ref": "#/$defs/A%20B", "$defs": {"A B": body}});
        hide(&mut schema, &Fixed::from_iter([("owner".to_owned(), json!("acme"))]));
        assert_eq!(schema["$defs"]["A B"], json!({"properties": {"title": {}}}));
    }
}
