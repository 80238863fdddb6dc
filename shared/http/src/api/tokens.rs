use serde::Deserialize;
use serde_json::json;
use toolgate_core::{
    access::Limits,
    ids::{AgentId, Subject, UserId},
};

use crate::{
    extract::{Minter, RawBody},
    reply::{self, ApiResult},
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct TokenRequest {
    user_id: Option<UserId>,
    agent_id: Option<AgentId>,
    ttl_seconds: Option<u64>,
}

pub async fn mint(auth: Minter, RawBody(body): RawBody) -> ApiResult {
    let (request, limits) =
        Limits::beside::<TokenRequest>(if body.is_empty() { b"{}" } else { &body })?;
    let subject = auth.caller.subject(Subject::named(request.user_id, request.agent_id)?)?;
    let (token, expires_at) =
        auth.gateway.keys.mint(&auth.caller, subject, request.ttl_seconds, limits).await?;
    reply::created(&json!({"token": token.expose(), "expiresAt": expires_at}))
}
