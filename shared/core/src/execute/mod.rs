//! The pipeline that every surface ends in:
//! resolve the tool, apply policy, validate, find the connection, decrypt or renew, build, send, shape, log.

mod dry_run;
mod prepare;
mod reply;
mod resolve;
mod send;

use std::time::Instant;

pub(crate) use prepare::{Prepared, Work};
pub use reply::{Data, DataKind, Reply};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use crate::request::RawRequest;
use crate::{
    Error, Gateway, Result, access::Caller, audit::Entry, egress::Response, ids::Subject, oauth,
    time::Deadline,
};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Tool {
        tool: String,
        /// `tool` may also be a name that fits one tool.
        by_name: bool,
        arguments: Map<String, Value>,
    },
    Proxy {
        plugin: String,
        request: RawRequest,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Call {
    pub subject: Subject,
    pub action: Action,
    pub connection_id: Option<String>,
    pub dry_run: bool,
}

impl Call {
    pub fn new(subject: Subject, action: Action) -> Self {
        Self { subject, action, connection_id: None, dry_run: false }
    }
}

/// An upstream's refusal has both a reply and an error.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Execution {
    pub id: String,
    pub latency_ms: u64,
    pub dry_run: bool,
    pub reply: Option<Reply>,
    pub error: Option<Error>,
}

type Outcome = Result<(Reply, Option<Error>)>;

impl Gateway {
    pub async fn execute(&self, caller: &Caller, call: Call, deadline: Deadline) -> Execution {
        let started = Instant::now();
        let mut entry = Entry::begin(caller, &call.subject);
        let (reply, error) =
            match self.run(caller, &call, &mut entry, deadline.less_bookkeeping()).await {
                Ok((reply, error)) => (Some(reply), error),
                Err(error) => (None, Some(error)),
            };
        let latency_ms = started.elapsed().as_millis().try_into().unwrap_or(u64::MAX);
        let execution =
            Execution { id: entry.id.clone(), latency_ms, dry_run: call.dry_run, reply, error };
        if !call.dry_run {
            self.record(entry, &execution, deadline).await;
        }
        execution
    }

    async fn run(
        &self,
        caller: &Caller,
        call: &Call,
        entry: &mut Entry,
        deadline: Deadline,
    ) -> Outcome {
        let mut prepared = self.prepare(caller, call, entry, deadline).await?;
        if call.dry_run {
            return Ok((dry_run::describe(&prepared)?, None));
        }
        let (mut response, redactor) = self.send(&mut prepared, deadline).await?;
        let rule = prepared
            .tool()
            .and_then(|tool| tool.failure.as_ref().or(prepared.plugin.failure.as_ref()));
        let (mut reply, error) = reply::shape(
            &mut response,
            rule,
            &redactor,
            matches!(prepared.work, Work::McpCall(..)),
        )?;
        if !reply.data.fits_inline() {
            reply.data = Box::pin(self.as_file(&call.subject, &response, deadline)).await?;
        }
        let error = error.map(|error| with_missing_scopes(error, &prepared, &response));
        Ok((reply, error))
    }
}

fn with_missing_scopes(error: Error, prepared: &Prepared, response: &Response) -> Error {
    let granted = prepared
        .connection
        .as_ref()
        .and_then(|connection| connection.grant.scopes.as_ref())
        .filter(|_| response.status == 403);
    let Some(granted) = granted else { return error };
    let challenged = oauth::challenge(response, "scope")
        .filter(|_| matches!(prepared.work, Work::McpCall(..)))
        .unwrap_or_default();
    let needed = prepared
        .tool()
        .into_iter()
        .flat_map(|tool| &tool.scopes)
        .map(String::as_str)
        .chain(challenged.split_whitespace());
    let missing: Vec<_> =
        needed.filter(|scope| !granted.iter().any(|held| held == scope)).collect();
    if missing.is_empty() { error } else { error.with("missingScopes", missing) }
}
