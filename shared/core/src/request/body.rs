//! A request's body, in the media type that its tool declares.

use bytes::Bytes;
use http::HeaderValue;
use serde_json::{Map, Value};

use super::{Argument, refuse, style};
use crate::{
    Result, json,
    manifest::{Binding, BodyType, Style, Tool},
};

pub struct Body {
    pub content_type: HeaderValue,
    pub bytes: Bytes,
}

impl Body {
    fn new(content_type: &'static str, bytes: impl Into<Bytes>) -> Self {
        Self { content_type: HeaderValue::from_static(content_type), bytes: bytes.into() }
    }
}

/// `expected` is true when the upstream wants a body even if no argument fills it.
pub fn encode(tool: &Tool, arguments: &[&Argument], expected: bool) -> Result<Option<Body>> {
    let takes_whole = tool.bindings.values().any(|binding| binding.whole);
    if arguments.is_empty() && (takes_whole || !expected) {
        return Ok(None);
    }
    let whole = arguments.iter().find(|argument| argument.binding.whole);
    let members = || match whole {
        None => Ok(arguments
            .iter()
            .map(|argument| (argument.name, argument.value, argument.binding))
            .collect::<Vec<_>>()),
        Some(whole) => match whole.value {
            Value::Object(members) => Ok(members
                .iter()
                .map(|(name, value)| (name.as_str(), value, whole.binding))
                .collect()),
            _ => Err(refuse(whole.given_as, "must be an object, as it is sent as a form")),
        },
    };
    Ok(Some(match (tool.body_type, whole) {
        (BodyType::Json, Some(whole)) => Body::new("application/json", json::encode(whole.value)?),
        (BodyType::Json, None) => {
            let object: Map<_, _> = members()?
                .into_iter()
                .map(|(name, value, _)| (name.to_owned(), value.clone()))
                .collect();
            Body::new("application/json", json::encode(&object)?)
        }
        (BodyType::Form, _) => form(&members()?),
        (BodyType::Multipart, _) => multipart(&members()?)?,
        (BodyType::Binary, whole) => Body::new(
            "application/octet-stream",
            whole.map(|whole| style::text(whole.value).into_owned()).unwrap_or_default(),
        ),
    }))
}

fn form(members: &[(&str, &Value, &Binding)]) -> Body {
    let nested = Binding { style: Some(Style::DeepObject), ..Binding::default() };
    let (mut claimed, mut pairs) = Default::default();
    for (name, value, binding) in members {
        // A form has no other way to keep a map's name.
        let holds_maps = value.is_object()
            || value.as_array().is_some_and(|items| items.iter().any(Value::is_object));
        let unstyled = binding.style.is_none() && binding.explode.is_none();
        let binding = if holds_maps && unstyled { &nested } else { binding };
        style::add_unclaimed(&mut claimed, &mut pairs, style::pairs(name, value, binding));
    }
    Body::new("application/x-www-form-urlencoded", style::join(&pairs))
}

fn multipart(members: &[(&str, &Value, &Binding)]) -> Result<Body> {
    let boundary = crate::crypto::random_hex::<16>()?;
    let mut bytes = Vec::new();
    for (name, value, _) in members {
        let values = value.as_array().map_or(std::slice::from_ref(*value), Vec::as_slice);
        for value in values.iter().filter(|value| !value.is_null()) {
            let mut head = format!(
                "--{boundary}\r\nContent-Disposition: form-data; name=\"{}\"",
                quoted(name)
            );
            if value.is_object() || value.is_array() {
                head.push_str("\r\nContent-Type: application/json");
            }
            bytes.extend(
                [head.as_bytes(), b"\r\n\r\n", style::text(value).as_bytes(), b"\r\n"].concat(),
            );
        }
    }
    bytes.extend(format!("--{boundary}--\r\n").bytes());
    let content_type = HeaderValue::try_from(format!("multipart/form-data; boundary={boundary}"));
    Ok(Body {
        content_type: content_type.map_err(|cause| crate::Error::unavailable("encoder", cause))?,
        bytes: bytes.into(),
    })
}

/// Escapes a part's name as browsers do.
fn quoted(name: &str) -> String {
    name.replace('"', "%22").replace('\\', "%5C").replace('\r', "%0D").replace('\n', "%0A")
}
