//! Templates that turn a tool's arguments into a request, and a reply into what a model wants.
//!
//! A template is JSON. Text that starts with `$` is a path into the input, an object whose first
//! key is one of [`OPERATORS`] computes a value, and everything else stands for itself.

mod mime;

use std::cell::Cell;

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE, BASE64_URL_SAFE_NO_PAD};
use serde_json::{Map, Value};

use crate::Result;
use crate::base::json::{text, weight};
use crate::base::limits;

/// Each with the other keys that it takes.
const OPERATORS: [(&str, &[&str]); 12] = [
    ("$each", &["as"]),
    ("$find", &["where", "as"]),
    ("$findAll", &["where", "as"]),
    ("$first", &[]),
    ("$if", &["then", "else"]),
    ("$join", &["with"]),
    ("$quote", &[]),
    ("$json", &[]),
    ("$base64", &[]),
    ("$base64url", &[]),
    ("$decode", &[]),
    ("$mime", &[]),
];

fn operator(
    members: &Map<String, Value>,
) -> Option<(&'static str, &'static [&'static str], &Value)> {
    OPERATORS.iter().find_map(|(name, keys)| Some((*name, *keys, members.get(*name)?)))
}

fn reference(text: &str) -> Option<&str> {
    text.strip_prefix('$').filter(|path| !path.starts_with('$'))
}

/// Adds the members of the input that a template reads, or says what is wrong with it.
pub fn inputs<'a>(template: &'a Value, found: &mut Vec<&'a str>) -> Result<(), String> {
    match template {
        Value::String(text) => {
            found.extend(reference(text).and_then(|path| path.split('.').next()))
        }
        Value::Array(items) => items.iter().try_for_each(|item| inputs(item, found))?,
        Value::Object(members) => {
            let operator = operator(members);
            for (key, member) in members {
                match operator {
                    Some((name, keys, _)) if key != name && !keys.contains(&key.as_str()) => {
                        return Err(format!("{name} takes no `{key}`"));
                    }
                    // These read the item at hand, not the input.
                    Some(_) if key == "as" || key == "where" => inputs(member, &mut Vec::new())?,
                    None if reference(key).is_some() => {
                        return Err(format!(
                            "{key} is no operator; write ${key} for a key that starts with $"
                        ));
                    }
                    _ => inputs(member, found)?,
                }
            }
        }
        _ => {}
    }
    Ok(())
}

enum Part {
    Absent,
    Constant(Value),
    Derived(Value),
}

impl Part {
    fn value(self) -> Option<Value> {
        match self {
            Self::Absent => None,
            Self::Constant(value) | Self::Derived(value) => Some(value),
        }
    }
}

/// The bytes that a template may yet make. Operators that nest could double them at each level.
struct Room(Cell<usize>);

impl Room {
    fn take(&self, bytes: usize) -> Result<(), String> {
        let left = self.0.get().checked_sub(bytes);
        left.map(|left| self.0.set(left)).ok_or_else(|| {
            format!("it would make over {} times its input", limits::TEMPLATE_GROWTH)
        })
    }

    fn copy(&self, value: &Value) -> Result<Value, String> {
        self.take(weight(value)).map(|()| value.clone())
    }
}

/// `None` if the template is a single value that the input lacks.
pub fn apply(template: &Value, input: &Value) -> Result<Option<Value>, String> {
    let room = (weight(template) + weight(input)).saturating_mul(limits::TEMPLATE_GROWTH);
    let room = Room(Cell::new(room.max(limits::MAPPED_REPLY_BYTES)));
    Ok(evaluate(template, input, &room, true)?.value())
}

/// An object or a list whose every reference is absent is absent itself, unless it is the whole result.
fn evaluate(template: &Value, input: &Value, room: &Room, is_top: bool) -> Result<Part, String> {
    room.take(limits::VALUE_BYTES + template.as_str().map_or(0, str::len))?;
    let (mut lacks, mut derives) = (false, false);
    let mut inner = |template| {
        let part = evaluate(template, input, room, false)?;
        lacks |= matches!(part, Part::Absent);
        derives |= matches!(part, Part::Derived(_));
        Ok::<_, String>(part.value())
    };
    let unescaped = |text: &str| text.strip_prefix('$').unwrap_or(text).to_owned();
    let value = match template {
        Value::String(text) => match reference(text) {
            Some(path) => {
                let found = look_up(input, path).map(|it| room.copy(it)).transpose()?;
                return Ok(found.map_or(Part::Absent, Part::Derived));
            }
            None => unescaped(text).into(),
        },
        Value::Array(items) => {
            items.iter().filter_map(|item| inner(item).transpose()).collect::<Result<_, _>>()?
        }
        Value::Object(members) => match operator(members) {
            Some((name, _, operand)) => {
                let made = operate(name, operand, members, input, room)?;
                room.take(made.as_ref().and_then(Value::as_str).map_or(0, str::len))?;
                return Ok(made.map_or(Part::Absent, Part::Derived));
            }
            None => {
                room.take(members.keys().map(String::len).sum())?;
                let evaluated = members.iter().filter_map(|(key, member)| {
                    Some(inner(member).transpose()?.map(|value| (unescaped(key), value)))
                });
                evaluated.collect::<Result<Map<_, _>, _>>()?.into()
            }
        },
        other => other.clone(),
    };
    Ok(match (derives || is_top, lacks) {
        (true, _) => Part::Derived(value),
        (false, true) => Part::Absent,
        (false, false) => Part::Constant(value),
    })
}

/// A key may hold dots itself, so the whole rest of the path is tried first.
fn look_up<'a>(value: &'a Value, path: &str) -> Option<&'a Value> {
    if path.is_empty() {
        return Some(value);
    }
    value.get(path).or_else(|| {
        let (step, rest) = path.split_once('.').unwrap_or((path, ""));
        look_up(value.get(step).or_else(|| value.get(step.parse::<usize>().ok()?))?, rest)
    })
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn operate(
    name: &str,
    operand: &Value,
    keys: &Map<String, Value>,
    input: &Value,
    room: &Room,
) -> Result<Option<Value>, String> {
    let value_of =
        |template: &Value| Ok::<_, String>(evaluate(template, input, room, false)?.value());
    // A list of choices keeps its constants, which are the last resort.
    let value =
        evaluate(operand, input, room, name == "$first")?.value().filter(|value| !value.is_null());
    if name == "$if" {
        let holds =
            value.is_some_and(|value| value != false && value != "" && !items(&value).is_empty());
        return keys.get(if holds { "then" } else { "else" }).map_or(Ok(None), value_of);
    }
    let Some(value) = value else { return Ok(None) };
    let mapped = |item: &Value| match keys.get("as") {
        Some(template) => Ok(evaluate(template, item, room, true)?.value()),
        None => room.copy(item).map(Some),
    };
    let all = |items: Vec<&Value>| {
        items.into_iter().filter_map(|item| mapped(item).transpose()).collect::<Result<Value, _>>()
    };
    let pattern = keys.get("where").unwrap_or(&Value::Null);
    Ok(match name {
        "$each" => Some(all(items(&value).iter().collect())?),
        "$findAll" => Some(all(find(&value, pattern))?),
        "$find" => find(&value, pattern).first().copied().map_or(Ok(None), mapped)?,
        "$first" => items(&value).iter().find(|item| !item.is_null()).cloned(),
        "$join" => {
            let with = keys.get("with").and_then(Value::as_str).unwrap_or_default();
            room.take(items(&value).len().saturating_mul(with.len()))?;
            Some(Vec::from_iter(items(&value).iter().map(text)).join(with).into())
        }
        "$quote" => {
            Some(format!("'{}'", text(&value).replace('\\', r"\\").replace('\'', r"\'")).into())
        }
        "$json" => Some(value.to_string().into()),
        "$base64" => Some(BASE64_STANDARD.encode(&*text(&value)).into()),
        "$base64url" => Some(BASE64_URL_SAFE.encode(&*text(&value)).into()),
        "$decode" => {
            let digits =
                text(&value).replace(['=', '\r', '\n'], "").replace('+', "-").replace('/', "_");
            let bytes = BASE64_URL_SAFE_NO_PAD.decode(digits);
            let as_bytes = |bytes| Value::from_iter([("base64", BASE64_STANDARD.encode(bytes))]);
            let decoded = String::from_utf8(bytes.map_err(|_| "$decode was not given base64")?);
            Some(decoded.map_or_else(|other| as_bytes(other.into_bytes()), Value::from))
        }
        _ => Some(mime::message(&value)?.into()),
    })
}

/// The objects at any depth whose paths have the pattern's values. Text matches in any case, and `*` is anything but empty.
fn find<'a>(value: &'a Value, pattern: &Value) -> Vec<&'a Value> {
    let fits = |(path, wanted): (&String, &Value)| {
        look_up(value, path).is_some_and(|found| {
            if wanted == "*" {
                !found.is_null() && found != ""
            } else {
                text(found).eq_ignore_ascii_case(&text(wanted))
            }
        })
    };
    let own =
        (value.is_object() && pattern.as_object().into_iter().flatten().all(fits)).then_some(value);
    let children = value
        .as_array()
        .into_iter()
        .flatten()
        .chain(value.as_object().into_iter().flat_map(Map::values));
    own.into_iter().chain(children.flat_map(|child| find(child, pattern))).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::base::testing::{any_json, seeded};

    #[test]
    fn what_rests_only_on_absent_values_is_left_out() {
        let template = json!({
            "kind": "$$x",
            "a": {"type": "text", "value": "$a"},
            "b": {"type": "text", "value": "$b"},
            "c": {"$each": "$c", "as": {"to": "$"}},
        });
        let expected =
            json!({"kind": "$x", "a": {"type": "text", "value": null}, "c": [{"to": "x"}]});
        assert_eq!(apply(&template, &json!({"a": null, "c": "x"})), Ok(Some(expected)));
    }

    #[test]
    fn operators_that_double_their_operand_end_in_an_error() {
        let wrappers: [fn(Value) -> Value; 3] = [
            |inner| json!({"$json": inner}),
            |inner| json!({"$quote": inner}),
            |inner| json!({"$each": [inner], "as": ["$", "$"]}),
        ];
        for wrap in wrappers {
            let nested = |levels| (0..levels).fold(json!("$"), |inner, _| wrap(inner));
            assert!(apply(&nested(3), &json!("'")).is_ok());
            assert!(apply(&nested(40), &json!("'")).unwrap_err().contains("100 times its input"));
        }
    }

    #[test]
    fn an_attachment_adds_no_header() {
        let posing = "a/b\r\nBcc: eve@example.com";
        let file = json!({"name": posing, "contentType": posing, "base64": "eA=="});
        let mail = apply(&json!({"$mime": "$"}), &json!({"attachments": [file]})).unwrap().unwrap();
        assert!(!text(&mail).lines().any(|line| line.starts_with("Bcc:")), "{mail}");
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn an_input_is_data_and_never_a_template(value in any_json(), text in "\\$?.{0,30}") {
            let input = json!({"v": {"$each": "$t", "as": value}, "t": text});
            let output = apply(&json!({"v": "$v", "t": {"$decode": {"$base64url": "$t"}}}), &input);
            prop_assert_eq!(output, Ok(Some(input)));
        }
    }
}
