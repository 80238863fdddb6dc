//! Telling a refusal from a success, for services that answer 2xx to both.

use std::iter::once;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

use crate::Result;
use crate::base::{error::excerpt, json, limits};
use crate::spec::message::Response;

/// How a service reports a failure inside a 2xx reply.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct FailureRule {
    /// A JSON Pointer into the reply.
    pub pointer: Option<String>,
    /// A header of the reply, in place of `pointer`.
    pub header: Option<String>,
    /// The value that means failure. Without it, any value does but null, false and an empty one.
    pub equals: Option<Value>,
    /// A JSON Pointer to the service's explanation.
    pub message: Option<String>,
    /// Further ways to fail, tried in turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub or: Vec<FailureRule>,
}

impl FailureRule {
    /// For a failure, the service's explanation, which may be empty.
    pub fn judge(&self, response: &Response) -> Result<Option<String>> {
        let further = self.or.iter().map(|rule| rule.judge(response));
        once(self.judge_alone(response)).chain(further).find_map(Result::transpose).transpose()
    }

    fn judge_alone(&self, response: &Response) -> Result<Option<String>> {
        let explained = |reply: &RawValue| text_at(reply, self.message.as_ref()?);
        let Some(name) = &self.header else {
            let reply = response.as_json()?.filter(|reply| self.matches(reply));
            return Ok(reply.map(|reply| explained(&reply).unwrap_or_default()));
        };
        let (values, wanted) = (response.header_list(name), self.equals.as_ref().map(json::text));
        let is_it = |value: &str| {
            wanted.as_ref().map_or(!value.is_empty(), |it| it.eq_ignore_ascii_case(value))
        };
        let failed = values.split(',').map(str::trim).chain([&*values]).any(is_it);
        Ok(failed.then(|| {
            let said = response.as_json().ok().flatten().and_then(|reply| explained(&reply));
            said.unwrap_or_else(|| format!("{name}: {}", excerpt(&values)))
        }))
    }

    fn matches(&self, reply: &RawValue) -> bool {
        let Some(found) = self.pointer.as_ref().and_then(|it| json::at(reply, it)) else {
            return false;
        };
        let is_equal = |expected| {
            found.get().len() <= limits::TOOL_BYTES
                && json::parse_reply(found.get().as_bytes()).as_ref() == Some(expected)
        };
        self.equals.as_ref().map_or(!json::is_blank(found), is_equal)
    }
}

/// The start of a service's words, for an error's message.
pub(crate) fn text_at(reply: &RawValue, pointer: &str) -> Option<String> {
    let found = json::at(reply, pointer)?.get();
    let parsed = (found.len() <= limits::TOOL_BYTES).then(|| json::parse_reply(found.as_bytes()));
    let parsed = parsed.flatten();
    let text = parsed.as_ref().map_or(found.into(), json::text);
    Some(text[..text.floor_char_boundary(500)].to_owned())
}
