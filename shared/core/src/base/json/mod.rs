//! Reading JSON that others wrote: bounded in depth and in values, with errors that name the place.

mod unparsed;

use std::borrow::Cow;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, value::RawValue};
pub use unparsed::{at, is_blank, items, repeated_keys, replacing, with_whole_characters};

use crate::base::{error::excerpt, limits};
use crate::{Code, Error, Result};

/// serde_json gives objects with such a key a meaning of its own, which would alter the value.
const RESERVED_KEY: &str = "$serde_json::private::";

pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let bytes = without_bom(bytes);
    check_shape(bytes)?;
    serde_json::from_slice(bytes).map_err(|plain| {
        // Tracking the path costs time, so only a failure pays for it.
        let tracked = serde_path_to_error::deserialize::<_, T>(
            &mut serde_json::Deserializer::from_slice(bytes),
        );
        match tracked {
            Err(error) if plain.is_data() => located(&error),
            _ => Error::invalid(format!("This is not valid JSON: {plain}.")),
        }
    })
}

/// As [`decode`], for what a caller sent.
pub fn decode_request<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    if has_more_values(bytes, limits::REQUEST_VALUES) {
        // Deep nesting is the likelier cause, and has the more useful message.
        check_shape(bytes)?;
        return Err(Code::TooLarge
            .error("A request's JSON, or one schema, may hold 100,000 values at most."));
    }
    decode(bytes)
}

/// `None` for a reply that is not JSON, or is too deep or has too many values to hold in memory.
pub fn parse_reply(bytes: &[u8]) -> Option<Value> {
    if has_more_values(bytes, limits::PARSED_REPLY_VALUES) {
        return None;
    }
    let whole = with_whole_characters(without_bom(bytes));
    check_shape(&whole).ok()?;
    serde_json::from_slice(&whole).ok()
}

pub fn has_more_values(bytes: &[u8], most: usize) -> bool {
    bytes.len() > most && count_values(bytes, most) > most
}

/// Counts the signs that a value follows, so an empty array or object counts twice. Stops past `most`.
pub fn count_values(bytes: &[u8], most: usize) -> usize {
    let (mut values, mut at) = (1, 0);
    while let Some(byte) = bytes.get(at).filter(|_| values <= most) {
        match byte {
            b',' | b'[' | b'{' => values += 1,
            b'"' => at = closing_quote(bytes, at + 1).unwrap_or(bytes.len()),
            _ => {}
        }
        at += 1;
    }
    values
}

/// About what a parsed value takes in memory.
pub fn weight(value: &Value) -> usize {
    limits::VALUE_BYTES
        + match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(weight).sum(),
            Value::Object(members) => {
                members.iter().map(|(name, it)| name.len() + weight(it)).sum()
            }
            _ => 0,
        }
}

/// A string as it is, and anything else as JSON.
pub fn text(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Cow::from)
}

/// For `deserialize_with`. In YAML, a section whose lines were all deleted is null.
pub fn or_empty<'de, T: serde::Deserialize<'de> + Default, D: serde::Deserializer<'de>>(
    from: D,
) -> Result<T, D::Error> {
    serde::Deserialize::deserialize(from).map(Option::unwrap_or_default)
}

pub fn from_value<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| located(&error))
}

pub fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    serde_json::to_vec(value).map_err(|cause| Error::unavailable("encoder", cause))
}

pub fn raw(value: &impl Serialize) -> Result<Box<RawValue>> {
    serde_json::value::to_raw_value(value).map_err(|cause| Error::unavailable("encoder", cause))
}

pub(crate) fn check_shape(bytes: &[u8]) -> Result<()> {
    let (mut depth, mut at, mut last_string) = (0_usize, 0, &bytes[..0]);
    while let Some(byte) = bytes.get(at) {
        match byte {
            b'{' | b'[' if depth == limits::JSON_DEPTH => {
                return Err(Error::invalid(format!(
                    "JSON may be nested {} levels deep at most.",
                    limits::JSON_DEPTH
                )));
            }
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            b'"' => {
                let Some(end) = closing_quote(bytes, at + 1) else { break };
                last_string = &bytes[at..=end];
                at = end;
            }
            b':' if is_reserved(std::mem::take(&mut last_string)) => {
                return Err(Error::invalid(format!("A key may not start with `{RESERVED_KEY}`.")));
            }
            _ => {}
        }
        at += 1;
    }
    Ok(())
}

fn closing_quote(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += memchr::memchr2(b'"', b'\\', bytes.get(at..)?)?;
        if bytes[at] == b'"' {
            return Some(at);
        }
        at += 2;
    }
}

fn is_reserved(quoted: &[u8]) -> bool {
    matches!(quoted.get(1), Some(b'$' | b'\\'))
        && serde_json::from_slice::<String>(quoted).is_ok_and(|key| key.starts_with(RESERVED_KEY))
}

fn located(error: &serde_path_to_error::Error<serde_json::Error>) -> Error {
    let text = error.inner().to_string();
    let text = text
        .rsplit_once(" at line ")
        .filter(|_| error.inner().line() > 0)
        .map_or(&*text, |(text, _)| text);
    let message = reworded(text);
    match error.path().to_string().as_str() {
        "." => Error::invalid(message),
        path => Error::invalid(format!("{}: {message}", excerpt(path))),
    }
}

fn reworded(message: &str) -> String {
    let Some((found, expected)) = message.rsplit_once(", expected ") else {
        return message.to_owned();
    };
    if let Some(key) = found.strip_prefix("unknown field ") {
        return unknown_key(key.trim_matches('`'), expected.split('`').skip(1).step_by(2));
    }
    // serde quotes the value that it found, and that may be a secret in the wrong place.
    match expected {
        _ if expected.starts_with("struct ") => "expected an object".to_owned(),
        "a string" => "expected a string; put it in quotes".to_owned(),
        _ => format!("expected {expected}"),
    }
}

pub fn unknown_key<'a>(key: &str, known: impl Iterator<Item = &'a str>) -> String {
    let (key, nearest) = (excerpt(key), nearest(key, known, 1).concat());
    format!("unknown key `{key}`; the nearest known key is `{nearest}`")
}

/// The `count` candidates most like `text`, best first, whatever the letter case.
pub fn nearest<'a>(
    text: &str,
    candidates: impl Iterator<Item = &'a str>,
    count: usize,
) -> Vec<&'a str> {
    let text = excerpt(text).to_lowercase();
    let mut scored: Vec<_> = candidates
        .map(|candidate| {
            (strsim::normalized_damerau_levenshtein(&text, &candidate.to_lowercase()), candidate)
        })
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().take(count).map(|(_, candidate)| candidate).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::{any_json, seeded};

    #[test]
    fn a_reserved_key_is_refused_however_it_is_spelled() {
        for key in ["$serde_json::private::Number", r"\u0024serde_json::private::RawValue"] {
            let posing = format!(r#"{{"a": {{"{key}" : "1"}}}}"#);
            assert!(decode::<Value>(posing.as_bytes()).is_err());
            assert_eq!(parse_reply(posing.as_bytes()), None);
            assert!(decode::<Value>(format!(r#"{{"a": "{key}", "b": 1}}"#).as_bytes()).is_ok());
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn only_real_nesting_counts_as_depth(text in r#"[\[\]{}"\\:a]{0,80}"#, depth in 60_usize..70) {
            let json = format!("{}{}{}", "[".repeat(depth), Value::from(text), "]".repeat(depth));
            prop_assert_eq!(decode::<Value>(json.as_bytes()).is_ok(), depth <= limits::JSON_DEPTH);
        }

        #[test]
        fn signs_inside_text_are_no_values(texts in prop::collection::vec(r#"[\[{,"\\a]{0,9}"#, 1..9)) {
            let json = Value::from(texts.clone()).to_string();
            prop_assert!(has_more_values(json.as_bytes(), texts.len()));
            prop_assert!(!has_more_values(json.as_bytes(), texts.len() + 1));
        }

        #[test]
        fn any_value_comes_back(value in any_json()) {
            prop_assert_eq!(decode::<Value>(value.to_string().as_bytes()).unwrap(), value);
        }
    }
}
