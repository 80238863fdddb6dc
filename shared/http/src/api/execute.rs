use std::collections::BTreeMap;

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, value::RawValue};
use toolgate_core::{
    Code, Result,
    access::Caller,
    execute::{Action, Call, DataKind, Execution},
    ids::{AgentId, Subject, UserId},
};

use crate::{
    extract::{Authed, Json},
    reply::{self, ApiResult},
};

/// The aliases are the agent API's names.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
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
}

impl ExecuteRequest {
    pub fn into_call(self, caller: &Caller, by_name: bool) -> Result<Call> {
        Ok(Call {
            subject: caller.subject(Subject::named(self.user_id, self.agent_id)?)?,
            action: Action::Tool {
                tool: self.tool,
                by_name,
                arguments: self.params.unwrap_or_default(),
            },
            connection_id: self.connection_id,
            dry_run: self.dry_run.unwrap_or_default(),
        })
    }
}

#[derive(Serialize)]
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
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct About<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<Code>,
    latency_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    execution_id: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    dry_run: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    headers: Option<&'a BTreeMap<String, String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    data_kind: Option<DataKind>,
    #[serde(flatten)]
    details: Option<&'a Map<String, Value>>,
}

impl<'a> From<&'a Execution> for About<'a> {
    fn from(execution: &'a Execution) -> Self {
        let (reply, error) = (execution.reply.as_ref(), execution.error.as_ref());
        Self {
            code: error.map(|error| error.code),
            latency_ms: execution.latency_ms,
            execution_id: (!execution.dry_run).then_some(&execution.id),
            dry_run: execution.dry_run,
            headers: reply.map(|reply| &reply.headers),
            data_kind: reply.map(|reply| reply.data.kind),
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
            status: error
                .map(|error| error.code.status())
                .or(reply.map(|reply| reply.status))
                .unwrap_or_default(),
            about: execution.into(),
        }
    }
}

pub async fn execute(auth: Authed, Json(request): Json<ExecuteRequest>) -> ApiResult {
    let execution = auth
        .gateway
        .execute(&auth.caller, request.into_call(&auth.caller, false)?, auth.deadline)
        .await;
    let status = execution.error.as_ref().map_or(StatusCode::OK, reply::status_of);
    reply::json(status, &ExecuteReply::from(&execution))
}
