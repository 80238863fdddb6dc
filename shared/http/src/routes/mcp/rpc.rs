//! JSON-RPC: one message in, and one reply out.

use axum::http::StatusCode;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};
use toolgate_core::{Code, Error};

use crate::kit::reply::{self, Answer, Typed};
use crate::wire::common::Object;

pub const NOT_JSON: i32 = -32700;
pub const INVALID_REQUEST: i32 = -32600;
pub const UNKNOWN_METHOD: i32 = -32601;
pub const INVALID_PARAMS: i32 = -32602;
const INTERNAL_ERROR: i32 = -32603;
pub const HEADER_MISMATCH: i32 = -32020;
pub const UNSUPPORTED_VERSION: i32 = -32022;

#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
pub struct McpRequest {
    jsonrpc: String,
    method: String,
    id: Option<Value>,
    #[serde(default)]
    params: Object,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct McpReply<'a> {
    jsonrpc: &'a str,
    id: Option<&'a Value>,
    #[schemars(with = "Object")]
    result: Option<&'a Value>,
    #[schemars(with = "Object")]
    error: Option<&'a Fault>,
}

#[derive(Serialize)]
pub struct Fault {
    pub code: i32,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<Box<Value>>,
}

impl Fault {
    pub fn new(code: i32, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), data: None }
    }

    pub fn with(self, data: Value) -> Self {
        Self { data: Some(data.into()), ..self }
    }

    pub fn reply(&self, status: StatusCode, id: Option<&Value>) -> Answer<McpReply<'static>> {
        let frame = McpReply { jsonrpc: "2.0", id, result: None, error: Some(self) };
        reply::json(status, &frame).map(Typed::other)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let is_callers = error.code == Code::InvalidRequest;
        Self::new(if is_callers { INVALID_PARAMS } else { INTERNAL_ERROR }, error.message)
    }
}

pub fn succeeded(id: &Value, result: &Value) -> Answer<McpReply<'static>> {
    let frame = McpReply { jsonrpc: "2.0", id: Some(id), result: Some(result), error: None };
    reply::json(StatusCode::OK, &frame).map(Typed::other)
}

pub struct Message {
    /// A notification has none.
    pub id: Option<Value>,
    pub method: String,
    pub params: Map<String, Value>,
}

/// The id to answer a request under, even one that is refused. A reply's id is not ours to use.
pub fn id_of(frame: &Value) -> Option<Value> {
    frame.get("method").and(frame.get("id")).filter(|id| id.is_string() || id.is_number()).cloned()
}

impl Message {
    pub fn read(mut frame: Value) -> Result<Self, Fault> {
        let invalid = |rule| Err(Fault::new(INVALID_REQUEST, rule));
        let id = id_of(&frame);
        if frame["jsonrpc"] != "2.0" {
            return invalid("Send one JSON-RPC 2.0 message, as an object. Batches are not taken.");
        }
        let Value::String(method) = frame["method"].take() else {
            return invalid(
                "method must be a string. This server asks nothing, so it takes no replies.",
            );
        };
        if id.is_none() && frame.get("id").is_some() {
            return invalid("id must be a string or a number.");
        }
        match frame["params"].take() {
            Value::Object(params) => Ok(Self { id, method, params }),
            Value::Null => Ok(Self { id, method, params: Map::new() }),
            _ => invalid("params must be an object."),
        }
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.params.get(name)?.as_str()
    }

    pub fn meta(&self, name: &str) -> Option<&Value> {
        self.params.get("_meta")?.get(name)
    }
}
