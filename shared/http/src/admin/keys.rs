use serde::Serialize;
use serde_json::json;
use toolgate_core::{
    access::{KeyRecord, Kind, Limits},
    time::Timestamp,
};

use crate::{
    extract::{Admin, At, RawBody},
    reply::{self, ApiResult},
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct KeyView<'a> {
    id: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<&'a str>,
    kind: Kind,
    name: &'a str,
    agent_id: Option<&'a str>,
    can_approve: bool,
    #[serde(flatten)]
    limits: &'a Limits,
    created_at: Timestamp,
}

fn view(record: &KeyRecord) -> KeyView<'_> {
    KeyView {
        id: &record.id,
        key: None,
        kind: record.kind,
        name: &record.name,
        agent_id: record.agent_id.as_deref(),
        can_approve: record.can_approve,
        limits: &record.limits,
        created_at: record.created_at,
    }
}

pub async fn create(auth: Admin, RawBody(body): RawBody) -> ApiResult {
    let (new, limits) = Limits::beside(&body)?;
    let (record, key) = auth.gateway.keys.create(new, limits).await?;
    reply::created(&KeyView { key: Some(key.expose()), ..view(&record) })
}

pub async fn list(auth: Admin) -> ApiResult {
    reply::ok(
        &json!({"keys": auth.gateway.keys.list().await?.iter().map(view).collect::<Vec<_>>()}),
    )
}

pub async fn read(auth: Admin, At(id): At<String>) -> ApiResult {
    reply::ok(&view(&auth.gateway.keys.get(&id).await?))
}

pub async fn revoke(auth: Admin, At(id): At<String>) -> ApiResult {
    auth.gateway.keys.revoke(&id).await?;
    reply::done()
}
