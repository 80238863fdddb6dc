//! `POST /mcp`: stateless Streamable HTTP, for every revision of the protocol.

mod builtin;
mod context;
mod finding;
mod images;
mod methods;
mod protocol;
mod result;
mod rpc;
mod slips;

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use context::{Context, McpParts};
use rpc::{Fault, McpReply, McpRequest, Message};
use serde_json::Value;
use toolgate_core::base::{deadline::Deadline, ids::Subject, json, limits};
use toolgate_core::domain::access::{ActingFor, Caller};
use toolgate_core::{Code, Error, Result};

use crate::kit::extract::{CallHeaders, IDEMPOTENCY_KEY, McpCaller, read_body};
use crate::kit::operation::{Body, Param};
use crate::kit::params::{PLUGINS, Params};
use crate::kit::reply::{Answer, Typed};
use crate::kit::{public_url::PublicUrl, route::Route};
use crate::wire::common::Object;

pub fn routes() -> Vec<Route> {
    vec![
        Route::new("POST /mcp", endpoint)
            .named("sendMcpMessage", "Send an MCP message")
            .params(&[PLUGINS])
            .query::<bool>("raw", "Also offers call_api, to a key that may use the raw proxy.")
            .query::<usize>("maxBytes", "Shortens the data of each call.")
            .params(&[Param::header("X-User-Id", "The user, with a project or admin key.")])
            .params(&[IDEMPOTENCY_KEY])
            .takes::<McpRequest>()
            .replies(202, "A notification was taken", &[])
            .fails_with(&[Body::json::<Object>()]),
    ]
}

async fn endpoint(
    McpCaller(caller): McpCaller,
    State(using): State<McpParts>,
    deadline: Deadline,
    public: PublicUrl,
    params: Params,
    headers: CallHeaders,
    request: Request,
) -> Answer<McpReply<'static>> {
    let who = acting_for(&caller, request.headers())?;
    let (parts, body) = request.into_parts();
    let body = read_body(&parts, body, limits::REQUEST_BYTES).await?;
    let frame: Value = match json::decode_request(&body) {
        Ok(frame) => frame,
        Err(error) if error.code == Code::TooLarge => return Err(error.into()),
        Err(error) => {
            let fault = Fault::new(rpc::NOT_JSON, error.message);
            return fault.reply(StatusCode::BAD_REQUEST, Some(&Value::Null));
        }
    };
    protocol::admit(&parts, &public)?;
    let context = Context {
        offers_raw: params.flag("raw")? && who.require_proxy().is_ok(),
        using,
        who,
        deadline,
        public,
        plugins: params.list("plugin"),
        headers,
        max_bytes: params.parsed("maxBytes", "a whole number")?,
    };
    let id = rpc::id_of(&frame);
    let checked =
        Message::read(frame).and_then(|it| Ok((protocol::is_modern(&parts.headers, &it)?, it)));
    match (checked, id) {
        (Ok((is_modern, message)), Some(id)) => {
            let answer = methods::answer(&context, &parts.headers, message, is_modern).await;
            framed(&id, answer, is_modern)
        }
        (Ok(_), None) => Ok(Typed::other(StatusCode::ACCEPTED.into_response())),
        (Err(fault), id) => fault.reply(StatusCode::BAD_REQUEST, id.as_ref()),
    }
}

fn framed(id: &Value, answer: Result<Value, Fault>, is_modern: bool) -> Answer<McpReply<'static>> {
    let complete = |result: &mut Value| {
        if is_modern {
            result["resultType"] = "complete".into();
        }
        rpc::succeeded(id, result)
    };
    match answer {
        Ok(mut result) => complete(&mut result)
            .or_else(|_| complete(&mut result::without_repetition(result)))
            .or_else(|_| complete(&mut result::too_large())),
        Err(fault) => {
            let status = match fault.code {
                rpc::HEADER_MISMATCH => StatusCode::BAD_REQUEST,
                // To an earlier client, 404 says that its session has ended.
                rpc::UNKNOWN_METHOD if is_modern => StatusCode::NOT_FOUND,
                _ => StatusCode::OK,
            };
            fault.reply(status, Some(id))
        }
    }
}

fn acting_for(caller: &Arc<Caller>, headers: &HeaderMap) -> Result<ActingFor> {
    let named =
        headers.get("x-user-id").map(|it| str::from_utf8(it.as_bytes()).unwrap_or_default());
    let viewer = caller.viewer(named.map(str::parse).transpose()?.map(Subject::User))?;
    viewer
        .acting()
        .cloned()
        .ok_or_else(|| Error::invalid("With this key, send the header X-User-Id."))
}
