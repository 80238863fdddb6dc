//! `x-mcp-header`: arguments that a server wants mirrored into headers.
//! rmcp does this only for tools that the same session has listed, which would double every call.

use std::{borrow::Cow, collections::HashSet};

use base64::{Engine, prelude::BASE64_STANDARD};
use http::{HeaderMap, HeaderName, HeaderValue};
use serde_json::{Map, Value};

use crate::base::json;

const ANNOTATION: &str = "x-mcp-header";
const ENCODED: &str = "=?base64?";

/// Each annotated property that `properties` alone leads to, with its path.
fn annotated<'a>(schema: &'a Value, path: &[&'a str]) -> Vec<(Vec<&'a str>, &'a Value)> {
    let properties = schema["properties"].as_object().into_iter().flatten();
    let nested = properties
        .flat_map(|(name, property)| annotated(property, &[path, &[name.as_str()]].concat()));
    schema
        .get(ANNOTATION)
        .filter(|_| !path.is_empty())
        .map(|_| (path.to_vec(), schema))
        .into_iter()
        .chain(nested)
        .collect()
}

fn header_name(property: &Value) -> Option<HeaderName> {
    format!("mcp-param-{}", property[ANNOTATION].as_str().filter(|name| !name.is_empty())?)
        .try_into()
        .ok()
}

fn count_anywhere(value: &Value) -> usize {
    match value {
        Value::Array(items) => items.iter().map(count_anywhere).sum(),
        Value::Object(members) => members
            .iter()
            .map(|(key, member)| usize::from(key == ANNOTATION) + count_anywhere(member))
            .sum(),
        _ => 0,
    }
}

/// The protocol has clients drop a tool that fails this.
pub(super) fn are_valid(schema: &Value) -> bool {
    let (found, mut names) = (annotated(schema, &[]), HashSet::new());
    found.len() == count_anywhere(schema)
        && found.iter().all(|(_, property)| {
            matches!(property["type"].as_str(), Some("string" | "integer" | "boolean"))
                && header_name(property).is_some_and(|name| names.insert(name))
        })
}

/// Each header that the schema asks for, with its argument if the call has one that can stand there.
pub fn mirrored<'a>(
    schema: &'a Value,
    arguments: &'a Map<String, Value>,
) -> impl Iterator<Item = (HeaderName, Option<&'a Value>)> {
    annotated(schema, &[]).into_iter().filter_map(|(path, property)| {
        let (first, rest) = path.split_first()?;
        let argument = rest.iter().fold(arguments.get(*first), |value, name| value?.get(name));
        let is_scalar = |it: &&Value| it.is_string() || it.is_number() || it.is_boolean();
        Some((header_name(property)?, argument.filter(is_scalar)))
    })
}

pub(super) fn for_call(schema: &Value, arguments: &Map<String, Value>) -> HeaderMap {
    let header = |(name, argument): (HeaderName, Option<&Value>)| {
        Some((name, HeaderValue::try_from(encode(json::text(argument?))).ok()?))
    };
    mirrored(schema, arguments).filter_map(header).collect()
}

fn encode(text: Cow<'_, str>) -> String {
    let is_plain = text.trim() == text
        && text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
        && !text.starts_with(ENCODED);
    if is_plain {
        text.into_owned()
    } else {
        format!("{ENCODED}{}?=", BASE64_STANDARD.encode(&*text))
    }
}

pub fn decode(header: &str) -> Option<Cow<'_, str>> {
    match header.strip_prefix(ENCODED).and_then(|rest| rest.strip_suffix("?=")) {
        Some(digits) => String::from_utf8(BASE64_STANDARD.decode(digits).ok()?).ok().map(Cow::from),
        None => Some(header.into()),
    }
}

/// A client's JSON may have `42.0` where its header has `42`, or the reverse.
pub fn agree(header: Option<&str>, argument: Option<&Value>) -> bool {
    fn whole(number: &str) -> &str {
        number.trim_end_matches('0').strip_suffix('.').unwrap_or(number)
    }
    match (header.map(decode), argument) {
        (Some(Some(text)), Some(Value::Number(it))) => whole(&text) == whole(it.as_str()),
        (Some(Some(text)), Some(argument)) => text == json::text(argument),
        (header, argument) => header.is_none() && argument.is_none(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::base::testing::seeded())]

        #[test]
        fn any_text_fits_a_header_and_agrees_with_itself_alone(text in r"(=\?base64\?)?[ a=?é\n]{0,6}") {
            let header = HeaderValue::try_from(encode(Cow::from(&text))).unwrap();
            prop_assert!(agree(header.to_str().ok(), Some(&text.as_str().into())));
            prop_assert!(!agree(header.to_str().ok(), Some(&(text + "a").into())));
        }
    }
}
