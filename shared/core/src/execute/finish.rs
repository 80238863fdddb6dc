//! Sending a prepared call, and bringing its reply down to what the caller asked for.

use serde_json::{Value, json};

use super::{Call, Data, DataKind, Outcome, Prepared, Reply, Work, reply};
use crate::{
    Code, Error, Gateway, Result,
    egress::Response,
    manifest::Effect,
    mapping, oauth,
    time::Deadline,
    trim::{Fields, shorten},
};

impl Gateway {
    pub(super) async fn perform(
        &self,
        call: &Call,
        mut prepared: Prepared,
        deadline: Deadline,
    ) -> Outcome {
        let is_write = prepared.effect() != Effect::Read;
        let (mut response, redactor) = match self.send(&mut prepared, deadline).await {
            Ok(sent) => sent,
            Err(error) => {
                let was_sent = matches!(error.code, Code::OutcomeUnknown | Code::TooLarge);
                return Outcome { is_final: is_write && was_sent, ..error.into() };
            }
        };
        let was_turned_away =
            matches!(response.status.as_u16(), 401 | 408 | 429) && !response.redirected;
        let shaped = async {
            let rule = prepared
                .tool()
                .and_then(|tool| tool.failure.as_ref().or(prepared.plugin.failure.as_ref()));
            let (mut reply, error) = reply::shape(
                &mut response,
                rule,
                &redactor,
                matches!(prepared.work, Work::McpCall(..)),
            )?;
            let template = prepared
                .tool()
                .and_then(|tool| tool.response.as_ref())
                .filter(|_| error.is_none() && reply.data.kind == DataKind::Json);
            if let Some(mapped) = template.and_then(|template| {
                mapping::apply(template, &serde_json::from_str(reply.data.json.get()).ok()?).ok()?
            }) {
                // Decoding can bring to light what the first pass could not see.
                response.body = redactor.bytes(mapped.to_string().into());
                reply.data = Data::decode(None, &response.body)?;
                reply.is_mcp_result = false;
            }
            let fields = call
                .fields
                .as_ref()
                .or(prepared.tool().map(|tool| &tool.fields))
                .filter(|_| error.is_none());
            self.bring_down(call, fields, &mut reply, &mut response, deadline).await?;
            Ok((reply, error.map(|error| with_missing_scopes(error, &prepared, &response))))
        };
        let (reply, error) = shaped
            .await
            .map_or_else(|error| (None, Some(error)), |(reply, error)| (Some(reply), error));
        Outcome { is_final: error.is_none() || (is_write && !was_turned_away), reply, error }
    }

    async fn bring_down(
        &self,
        call: &Call,
        fields: Option<&Fields>,
        reply: &mut Reply,
        response: &mut Response,
        deadline: Deadline,
    ) -> Result<()> {
        let is_over =
            |data: &Data| call.max_bytes.is_some_and(|budget| data.json.get().len() > budget);
        let fields =
            fields.filter(|fields| reply.data.kind == DataKind::Json && !fields.keeps_all());
        let is_text = matches!(reply.data.kind, DataKind::Json | DataKind::Text);
        if is_text && (fields.is_some() || is_over(&reply.data)) {
            let original = reply.data.json.get();
            // JSON too deep to walk is shortened as the text that it is.
            let mut value: Value =
                serde_json::from_str(original).unwrap_or_else(|_| original.into());
            fields.into_iter().for_each(|fields| fields.apply(&mut value));
            let cuts = call
                .max_bytes
                .map(|budget| shorten(&mut value, budget))
                .filter(|cuts| !cuts.is_empty());
            reply.truncated =
                cuts.map(|cuts| json!({"originalBytes": original.len(), "cuts": cuts}));
            reply.is_mcp_result &= fields.is_none() && reply.truncated.is_none();
            reply.data = Data::new(reply.data.kind, &value)?;
            response.body = value
                .as_str()
                .filter(|_| reply.data.kind == DataKind::Text)
                .unwrap_or(reply.data.json.get())
                .to_owned()
                .into();
        }
        if !reply.data.fits(call.inline_bytes) || is_over(&reply.data) {
            reply.data = Box::pin(self.as_file(&call.subject, response, deadline)).await?;
        }
        if is_over(&reply.data) {
            reply.truncated =
                Some(json!({"originalBytes": response.body.len(), "file": reply.data.json}));
            reply.data = Data::new(DataKind::Empty, &Value::Null)?;
        }
        Ok(())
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
