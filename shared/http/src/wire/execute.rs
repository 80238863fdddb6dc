//! A call and its outcome, as every surface takes and gives them.

use std::{collections::BTreeMap, sync::Arc};

use axum::http::{HeaderValue, StatusCode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, value::RawValue};
use toolgate_core::base::ids::{AgentId, Subject, UserId};
use toolgate_core::base::{json, limits};
use toolgate_core::calls::batch::Batch;
use toolgate_core::calls::call::{Action, Call, Execution, ExecutionState};
use toolgate_core::calls::reply::{DataKind, PageInfo};
use toolgate_core::domain::access::{ActingFor, Caller};
use toolgate_core::spec::trim::Fields;
use toolgate_core::{Code, Error, Result};

use crate::kit::extract::CallHeaders;
use crate::kit::reply::{self, Answer, ApiFailure, Typed};

/// The aliases are the agent API's names.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(description = "")]
pub struct ExecuteRequest {
    user_id: Option<UserId>,
    agent_id: Option<AgentId>,
    tool: String,
    #[serde(alias = "arguments")]
    params: Option<Map<String, Value>>,
    #[serde(alias = "connection_id")]
    connection_id: Option<String>,
    #[serde(alias = "dry_run")]
    dry_run: Option<bool>,
    #[serde(alias = "idempotency_key")]
    idempotency_key: Option<String>,
    fields: Option<Fields>,
    #[serde(alias = "max_bytes")]
    max_bytes: Option<usize>,
    /// Follow the service's pages, for up to this many items.
    #[serde(alias = "max_items")]
    max_items: Option<usize>,
    /// The `page.next` of an earlier reply to the same tool and arguments.
    cursor: Option<String>,
    /// Answer 202 at once, and run the call for up to 14 minutes.
    #[serde(rename = "async")]
    is_async: Option<bool>,
    /// Up to 16 short texts by name, which the log keeps.
    metadata: Option<BTreeMap<String, String>>,
}

impl ExecuteRequest {
    /// The call, and the proof that the caller may make it for the subject that it names.
    pub fn into_call(
        mut self,
        caller: &Arc<Caller>,
        by_name: bool,
        headers: CallHeaders,
    ) -> Result<(ActingFor, Call)> {
        let (user, agent) = (self.user_id.take(), self.agent_id.take());
        let call = headers.apply(self.into_member(by_name)?)?;
        Ok((caller.acting_for(Subject::named(user, agent)?)?, call))
    }

    /// From JSON that has been parsed. The arguments, which may be large, are moved as they are.
    pub fn of_members(mut members: Map<String, Value>) -> Result<Self> {
        let params = members.get_mut("params").and_then(Value::as_object_mut).map(std::mem::take);
        let request: Self = json::from_value(members.into())?;
        Ok(Self { params: params.or(request.params), ..request })
    }

    /// For a call whose subject is settled.
    pub fn into_member(self, by_name: bool) -> Result<Call> {
        if self.user_id.is_some() || self.agent_id.is_some() {
            return Err(Error::invalid("A call in a batch names no subject. The batch does."));
        }
        let action =
            Action::Tool { tool: self.tool, by_name, arguments: self.params.unwrap_or_default() };
        Ok(Call {
            connection_id: self.connection_id,
            dry_run: self.dry_run.unwrap_or_default(),
            idempotency_key: self.idempotency_key,
            fields: self.fields,
            max_bytes: self.max_bytes,
            max_items: self.max_items,
            cursor: self.cursor,
            metadata: self.metadata.unwrap_or_default(),
            is_async: self.is_async.unwrap_or_default(),
            ..Call::new(action)
        })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct BatchRequest {
    user_id: Option<UserId>,
    agent_id: Option<AgentId>,
    /// Each as the body of an execute request, without a subject.
    #[schemars(with = "Vec<Map<String, Value>>")]
    calls: Vec<Box<RawValue>>,
    /// Run them in order, and stop at the first that does not succeed.
    sequential: Option<bool>,
}

impl BatchRequest {
    pub fn into_batch(
        self,
        caller: &Arc<Caller>,
        by_name: bool,
        headers: CallHeaders,
    ) -> Result<(ActingFor, Batch)> {
        refuse_batch_key(&headers)?;
        let who = caller.acting_for(Subject::named(self.user_id, self.agent_id)?)?;
        let call = |text: &RawValue| {
            let call =
                json::decode::<ExecuteRequest>(text.get().as_bytes())?.into_member(by_name)?;
            Ok(Call { trace_id: headers.trace_id.clone(), ..call })
        };
        let calls = self.calls.iter().map(|text| call(text)).collect();
        Ok((
            who,
            Batch {
                calls,
                sequential: self.sequential.unwrap_or_default(),
                reply_bytes: limits::INLINE_REPLY_BYTES,
            },
        ))
    }
}

pub fn refuse_batch_key(headers: &CallHeaders) -> Result<()> {
    let rule = "A batch takes no header Idempotency-Key. Give each call its own idempotencyKey.";
    headers.idempotency_key.as_ref().map_or(Ok(()), |_| Err(Error::invalid(rule)))
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "BatchOf{T}")]
pub struct BatchReply<T> {
    /// One for each call, in order.
    results: Vec<Slot<T>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(inline)]
struct Slot<T> {
    #[serde(flatten)]
    reply: T,
    /// It is the stored outcome of an earlier call with its idempotency key.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    replayed: bool,
}

impl<'a, T: From<&'a Execution>> From<&'a [Execution]> for BatchReply<T> {
    fn from(executions: &'a [Execution]) -> Self {
        Self {
            results: executions
                .iter()
                .map(|it| Slot { reply: it.into(), replayed: it.replayed })
                .collect(),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct ExecuteReply<'a> {
    success: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<&'a RawValue>,
    status: u16,
    #[serde(flatten)]
    about: About<'a>,
}

/// What every surface says of an execution, beside its outcome and data.
#[serde_with::skip_serializing_none]
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(description = "")]
pub struct About<'a> {
    code: Option<Code>,
    latency_ms: u64,
    execution_id: Option<&'a str>,
    /// Of an `async` call that has no outcome yet.
    #[serde(rename = "state")]
    progress: Option<ExecutionState>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    dry_run: bool,
    headers: Option<&'a BTreeMap<String, String>>,
    data_kind: Option<DataKind>,
    truncated: Option<&'a Value>,
    page: Option<&'a PageInfo>,
    unmatched_fields: Option<&'a [String]>,
    available_fields: Option<&'a [String]>,
    #[serde(flatten)]
    details: Option<&'a Map<String, Value>>,
}

impl<'a> From<&'a Execution> for About<'a> {
    fn from(execution: &'a Execution) -> Self {
        let (reply, error) = (execution.reply.as_ref(), execution.error.as_ref());
        let hints = reply.and_then(|reply| reply.hints.as_ref());
        Self {
            code: error.map(|error| error.code),
            latency_ms: execution.latency_ms,
            execution_id: (!execution.dry_run && !execution.id.is_empty()).then_some(&execution.id),
            progress: execution.state,
            dry_run: execution.dry_run,
            headers: reply.map(|reply| &reply.headers),
            data_kind: reply.map(|reply| reply.data.kind),
            truncated: reply.and_then(|reply| reply.truncated.as_ref()),
            page: reply.and_then(|reply| reply.page.as_deref()),
            unmatched_fields: hints.map(|hints| &*hints.unmatched),
            available_fields: hints.map(|hints| &*hints.available),
            details: error.map(|error| &*error.details),
        }
    }
}

impl<'a> From<&'a Execution> for ExecuteReply<'a> {
    fn from(execution: &'a Execution) -> Self {
        let (reply, error) = (execution.reply.as_ref(), execution.error.as_ref());
        Self {
            success: error.is_none(),
            error: error.map(|error| error.message.as_str()),
            data: reply.map(|reply| &*reply.data.json),
            status: error.map_or(
                reply.map_or(if execution.state.is_some() { 202 } else { 200 }, |it| it.status),
                |it| it.code.status(),
            ),
            about: execution.into(),
        }
    }
}

/// A response with the headers that go with an execution, in whichever envelope.
pub fn respond<T: Serialize>(status: StatusCode, body: T, execution: &Execution) -> Answer<T> {
    let status = if execution.state.is_some() { StatusCode::ACCEPTED } else { status };
    let mut response = reply::json(status, &body)?;
    if execution.replayed {
        response.headers_mut().insert("idempotent-replayed", HeaderValue::from_static("true"));
    }
    Ok(Typed::other(execution.error.iter().fold(response, reply::with_error_headers)))
}

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "only its schema is used")]
pub enum Accepted<'a> {
    Held(ApiFailure<'a>),
    Queued(Box<ExecuteReply<'a>>),
}
