//! The steps of `toolgate rotate-key`. Each is short enough for one request.

use serde_json::json;
use toolgate_core::vault::Rewrap;

use crate::{
    extract::Admin,
    params::Params,
    reply::{self, ApiResult},
};

pub async fn begin(auth: Admin) -> ApiResult {
    reply::ok(&json!({"masterKey": auth.gateway.vault.begin_rotation().await?}))
}

pub async fn rewrap(auth: Admin, params: Params) -> ApiResult {
    let page = auth.gateway.vault.rewrap(params.paging()?).await?;
    let count = |kind| page.items.iter().filter(|result| **result == kind).count();
    let (moved, unreadable) = (count(Rewrap::Moved), count(Rewrap::Unreadable));
    reply::ok(
        &json!({"examined": page.items.len(), "moved": moved, "unreadable": unreadable, "nextCursor": page.next_cursor}),
    )
}

pub async fn finish(auth: Admin, params: Params) -> ApiResult {
    reply::ok(
        &json!({"advice": auth.gateway.vault.finish_rotation(&params.required("masterKey")?).await?}),
    )
}
