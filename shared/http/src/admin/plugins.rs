use serde::Deserialize;
use serde_json::{Value, json};
use toolgate_core::{
    Error,
    catalog::{PluginRecord, PluginStatus, Review, ReviewStatus, Revision},
    ids::PluginSlug,
    manifest::Manifest,
};

use crate::{
    extract::{Admin, At, Json, RawBody},
    params::Params,
    reply::{self, ApiResult},
};

/// A plugin, as of one of its revisions.
pub fn view(plugin: &PluginRecord, revision: &Revision) -> Value {
    json!({
        "id": plugin.id,
        "slug": plugin.slug,
        "name": revision.head.name,
        "status": plugin.status,
        "revision": revision.number,
        "reviewStatus": revision.review,
        "note": revision.note,
        "toolCount": revision.tool_count,
        "servingRevision": plugin.serving.as_ref().map(|serving| serving.number),
    })
}

pub async fn list(auth: Admin) -> ApiResult {
    let catalog = &auth.gateway.catalog;
    let mut plugins = Vec::new();
    for plugin in catalog.records().await? {
        plugins.push(
            match plugin.serving.as_ref().filter(|serving| serving.number == plugin.latest) {
                Some(newest) => view(&plugin, newest),
                None => view(&plugin, &catalog.revision(&plugin, None).await?),
            },
        );
    }
    reply::ok(&json!({"plugins": plugins}))
}

pub async fn read(auth: Admin, At(slug): At<PluginSlug>, params: Params) -> ApiResult {
    let catalog = &auth.gateway.catalog;
    let plugin = catalog.record(&slug).await?;
    let revision = catalog.revision(&plugin, params.parsed("revision", "a whole number")?).await?;
    let history = catalog.revisions(&plugin).await?.into_iter().map(|revision| {
        json!({"revision": revision.number, "reviewStatus": revision.review, "note": revision.note, "createdAt": revision.created_at})
    });
    let mut manifest = revision.head.clone();
    if params.parsed("tools", "true or false")?.unwrap_or(true) {
        manifest.tools = catalog.tools(&revision).await?;
    }
    let mut view = view(&plugin, &revision);
    view["revisions"] = history.collect();
    view["manifest"] = json!(manifest);
    reply::ok(&view)
}

pub async fn diff(auth: Admin, At(slug): At<PluginSlug>, params: Params) -> ApiResult {
    let catalog = &auth.gateway.catalog;
    let plugin = catalog.record(&slug).await?;
    let revision = catalog.revision(&plugin, params.parsed("revision", "a whole number")?).await?;
    let mut view = view(&plugin, &revision);
    view["difference"] = json!(catalog.difference(plugin.serving.as_ref(), &revision).await?);
    reply::ok(&view)
}

pub async fn apply(
    auth: Admin,
    At(slug): At<PluginSlug>,
    params: Params,
    RawBody(body): RawBody,
) -> ApiResult {
    let manifest = match params.text("upload")? {
        Some(id) => auth.gateway.uploaded_manifest(&id).await?,
        None => Manifest::parse(&body)?,
    };
    if manifest.slug != slug {
        return Err(Error::invalid(format!(
            "slug: the manifest says {}, and the URL {slug}.",
            manifest.slug
        ))
        .into());
    }
    let applied = auth.gateway.catalog.apply(manifest).await?;
    let mut view = view(&applied.plugin, &applied.revision);
    view["changed"] = json!(applied.changed);
    reply::ok(&view)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UploadRequest {
    size: usize,
}

pub async fn upload(auth: Admin, Json(request): Json<UploadRequest>) -> ApiResult {
    let (id, url) = auth.gateway.expect_manifest(request.size).await?;
    reply::created(&json!({"id": id, "uploadUrl": url}))
}

pub async fn review(
    auth: Admin,
    At(slug): At<PluginSlug>,
    Json(review): Json<Review>,
) -> ApiResult {
    let (plugin, revision) = auth.gateway.catalog.review(&slug, &review).await?;
    reply::ok(&view(&plugin, &revision))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatusRequest {
    status: PluginStatus,
}

pub async fn set_status(
    auth: Admin,
    At(slug): At<PluginSlug>,
    Json(request): Json<StatusRequest>,
) -> ApiResult {
    let plugin = auth.gateway.catalog.set_status(&slug, request.status).await?;
    reply::ok(&view(&plugin, &auth.gateway.catalog.revision(&plugin, None).await?))
}

pub async fn remove(auth: Admin, At(slug): At<PluginSlug>) -> ApiResult {
    auth.gateway.catalog.remove(&slug).await?;
    reply::done()
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct SyncRequest {
    connection_id: Option<String>,
    approve: bool,
}

pub async fn sync(auth: Admin, At(slug): At<PluginSlug>, RawBody(body): RawBody) -> ApiResult {
    let request: SyncRequest =
        if body.is_empty() { SyncRequest::default() } else { toolgate_core::json::decode(&body)? };
    let synced = auth.gateway.sync(&slug, request.connection_id.as_deref(), auth.deadline).await?;
    let (mut plugin, mut revision) = (synced.applied.plugin, synced.applied.revision);
    if request.approve {
        let approval = Review {
            review_status: ReviewStatus::Approved,
            note: None,
            revision: Some(revision.number),
            keep_connections: false,
        };
        (plugin, revision) = auth.gateway.catalog.review(&slug, &approval).await?;
    }
    let mut view = view(&plugin, &revision);
    for (name, slugs) in
        [("added", synced.added), ("removed", synced.removed), ("changed", synced.changed)]
    {
        view[name] = json!(slugs);
    }
    view["warnings"] = json!(synced.warnings);
    reply::ok(&view)
}
