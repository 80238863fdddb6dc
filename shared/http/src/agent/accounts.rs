use serde::Deserialize;
use serde_json::{Value, json};
use toolgate_core::{connections::ListedConnection, links::NewLink};

use super::Agent;
use crate::{
    PublicUrl,
    extract::Json,
    reply::{self, ApiResult},
};

pub fn brief(ListedConnection { connection, status }: &ListedConnection) -> Value {
    json!({"id": connection.id, "toolkit": connection.plugin, "label": connection.label, "status": status})
}

pub async fn connections(Agent(auth, subject): Agent) -> ApiResult {
    let listed = auth.gateway.list_connections(&auth.caller, &subject).await?;
    reply::ok(&json!({"connections": listed.iter().map(brief).collect::<Vec<_>>()}))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AuthRequest {
    toolkit: String,
    #[serde(alias = "redirectUrl")]
    redirect_url: Option<String>,
    scopes: Option<Vec<String>>,
}

pub async fn auth(
    Agent(auth, subject): Agent,
    public: PublicUrl,
    Json(request): Json<AuthRequest>,
) -> ApiResult {
    let AuthRequest { toolkit, redirect_url, scopes } = request;
    let new = NewLink {
        subject,
        plugin: toolkit,
        redirect_url,
        scopes,
        connection_id: None,
        label: None,
        confirm: false,
    };
    let (token, expires_at) = auth.gateway.create_link(&auth.caller, new).await?;
    reply::ok(&json!({"redirectUrl": public.link(token.expose()), "expiresAt": expires_at}))
}
