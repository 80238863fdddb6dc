//! Reviewing a revision, and changing a plugin's status.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use uuid::Uuid;

use super::drafts::require_revision;
use super::plugin::origin_rule;
use super::{Catalog, PluginAt, PluginRecord, PluginStatus, ReviewStatus, Revision};
use crate::base::{ids::PluginSlug, limits};
use crate::domain::access::Admin;
use crate::domain::{embeddings::Embed, keep_alive::KeepAlive};
use crate::infra::store::{Condition, Item, Query, Record, Write, copies, layout};
use crate::spec::manifest::Manifest;
use crate::{Code, Error, Result};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Review {
    pub review_status: ReviewStatus,
    pub note: Option<String>,
    pub revision: Option<u32>,
    #[serde(default)]
    pub keep_connections: bool,
    /// Only while the revision is in this state.
    pub if_review_status: Option<ReviewStatus>,
    /// Only while this revision is in service. 0 stands for none.
    pub if_serving_revision: Option<u32>,
}

impl Review {
    pub fn approving(revision: &Revision) -> Self {
        let revision = Some(revision.number);
        Self {
            review_status: ReviewStatus::Approved,
            note: None,
            revision,
            keep_connections: false,
            if_review_status: None,
            if_serving_revision: None,
        }
    }

    fn require_unchanged(&self, plugin: &PluginRecord, revision: &Revision) -> Result<()> {
        if self.if_review_status.is_some_and(|state| state != revision.review) {
            return Err(has_changed("the revision has been reviewed"));
        }
        require_serving(self.if_serving_revision, plugin)
    }
}

fn require_serving(expected: Option<u32>, plugin: &PluginRecord) -> Result<()> {
    let serving = plugin.serving.as_ref().map_or(0, |it| it.number);
    match expected.is_none_or(|number| number == serving) {
        true => Ok(()),
        false => Err(has_changed("what is in service is not what was shown")),
    }
}

fn has_changed(how: &str) -> Error {
    Code::Conflict.error(format!("This has changed: {how}. Nothing was done."))
}

impl Catalog {
    pub async fn review(&self, by: &Admin, slug: &PluginSlug, review: &Review) -> Result<PluginAt> {
        if review.note.as_ref().is_some_and(|note| note.len() > 4096) {
            return Err(Error::invalid("note may have 4,096 bytes at most."));
        }
        let plan = || async {
            let mut plugin = self.record(slug).await?;
            let mut revision = self.revision(&plugin, review.revision).await?;
            review.require_unchanged(&plugin, &revision)?;
            let was_serving = plugin.serving.clone();
            revision.review = review.review_status;
            revision.note.clone_from(&review.note);
            if revision.review == ReviewStatus::Approved {
                self.store_index(&revision).await?;
                let mut kept = origin_rules(&revision.head);
                kept.retain(|rule| review.keep_connections || plugin.kept.contains(rule));
                plugin.kept = kept;
                plugin.serving = Some(revision.clone());
            } else {
                plugin.serving.take_if(|serving| serving.number == revision.number);
            }
            // The plugin's record is written with every change, so its version guards the revision too.
            let mut writes = vec![plugin.update()?, revision.put(Condition::Always)?];
            let detail = json!({"revision": revision.number, "reviewStatus": revision.review, "keepConnections": review.keep_connections});
            writes.push(by.audit(&self.store, "plugin.reviewed", slug, detail)?);
            if revision.review == ReviewStatus::Approved
                && self.settings.current().await?.embeddings.is_some()
            {
                let task = Embed { plugin: Some(slug.clone()), ..Embed::default() };
                writes.push(self.jobs.schedule(&task, self.store.clock.now())?);
            }
            let idle_days = |of: &Option<Revision>| {
                let methods = of.iter().flat_map(|revision| &revision.head.auth_methods);
                Vec::from_iter(methods.filter_map(|it| Some((it.kind, it.idle_days?))))
            };
            let is_new =
                idle_days(&plugin.serving).iter().any(|it| !idle_days(&was_serving).contains(it));
            if is_new && plugin.latest > 1 {
                let (slug, after) = (slug.clone(), String::new());
                let task = KeepAlive::Enrol { plugin: slug, plugin_id: plugin.id, after };
                // By then no process stores a connection under the revision before.
                writes.push(
                    self.jobs.schedule(&task, self.store.clock.after(2 * limits::CALL_TIME))?,
                );
            }
            let retired = was_serving
                .filter(|was| plugin.serving.as_ref().is_none_or(|it| it.number != was.number));
            Ok((writes, (PluginAt { plugin: plugin.record, revision }, retired)))
        };
        let (reviewed, retired) = self.change(plan).await?;
        if let Some(revision) = retired {
            // A failure has been logged, and costs only the room.
            let _ = self.delete_index(&revision).await;
        }
        Ok(reviewed)
    }

    pub async fn set_status(
        &self,
        by: &Admin,
        slug: &PluginSlug,
        status: PluginStatus,
        if_serving: Option<u32>,
    ) -> Result<PluginAt> {
        let plan = || async {
            let mut plugin = self.record(slug).await?;
            require_serving(if_serving, &plugin)?;
            plugin.status = status;
            let audit =
                by.audit(&self.store, "plugin.status_changed", slug, json!({"status": status}))?;
            Ok((vec![plugin.update()?, audit], plugin.record))
        };
        let plugin = self.change(plan).await?;
        Ok(PluginAt { revision: self.revision(&plugin, None).await?, plugin })
    }

    /// Deletes the plugin's record, together with the write that `job` makes of its id.
    pub(crate) async fn remove<T>(
        &self,
        by: &Admin,
        slug: &PluginSlug,
        if_revision: Option<u32>,
        job: impl Fn(Uuid) -> Result<(Write, T)>,
    ) -> Result<T> {
        self.change(|| async {
            let plugin = self.record(slug).await?;
            require_revision(if_revision, plugin.latest)?;
            let audit = by.audit(&self.store, "plugin.deleted", slug, json!({}))?;
            job(plugin.id).map(|(write, result)| (vec![plugin.delete(), write, audit], result))
        })
        .await
    }

    /// Deletes some of a removed plugin's revisions, and says whether none is left.
    pub(crate) async fn delete_revisions(&self, plugin: Uuid) -> Result<bool> {
        // Only this much is read, so that a later release's revision goes too.
        #[derive(Deserialize)]
        struct Named {
            content: String,
        }
        let first = Query { limit: Some(1), ..Query::all(layout::REVISIONS.of(plugin)) };
        let Some(item) = self.store.backend.query(&first).await?.pop() else { return Ok(true) };
        let has_no_tools = match serde_json::from_slice(&item.data) {
            Ok(Named { content }) => {
                self.store.delete_some(&layout::tool_chunks(plugin, &content)).await?
            }
            Err(_) => true,
        };
        if has_no_tools {
            self.store.delete(item.row).await?;
        }
        Ok(false)
    }

    pub(super) async fn change<T, F>(&self, plan: impl Fn() -> F) -> Result<T>
    where
        F: Future<Output = Result<(Vec<Write>, T)>>,
    {
        let stamped = || async {
            let (mut writes, result) = plan().await?;
            if !writes.is_empty() {
                let stamp = Item::new(layout::catalog_stamp(), r#"{"format":1}"#);
                writes.push(Write::Put(stamp, Condition::Always));
            }
            Ok((copies::with_copies(writes)?, result))
        };
        let result = self.jobs.change(stamped).await;
        self.forget();
        result
    }
}

/// Where a manifest may send credentials. A connection must be renewed when one is added.
pub fn origin_rules(manifest: &Manifest) -> BTreeSet<String> {
    let destinations =
        manifest.auth_methods.iter().flat_map(|method| manifest.destinations(method.kind));
    destinations.map(|destination| origin_rule(manifest, destination)).collect()
}
