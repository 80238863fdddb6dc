//! Plugins and their tools: reading what is in service.

mod chunks;
mod diff;
mod drafts;
mod plugin;
mod records;
mod revisions;
mod tools;
mod vectors;

use std::sync::Arc;

use derive_new::new;
pub use diff::Difference;
pub(crate) use drafts::Draft;
pub use drafts::Terms;
pub use plugin::{CompiledTool, Plugin};
pub use records::{PluginAt, PluginRecord, PluginStatus, ReviewStatus, Revision};
pub use revisions::{Review, origin_rules};
use tokio::sync::Mutex;
pub(crate) use tools::Chunk;
pub(crate) use vectors::SLICE;

use crate::base::ids::{PluginSlug, ToolSlug};
use crate::domain::access::{Admin, Caller};
use crate::domain::settings::SettingsStore;
use crate::infra::cache::Recent;
use crate::infra::jobs::Jobs;
use crate::infra::store::{Condition, Item, Listing, Query, Records, Stored, Write, layout};
use crate::{Code, Error, Result};

type Plugins = Arc<[Arc<Plugin>]>;

#[derive(new)]
pub struct Catalog {
    store: Records,
    jobs: Arc<Jobs>,
    settings: Arc<SettingsStore>,
    #[new(value = "Recent::new()")]
    by_prefix: Recent<String, Option<Arc<Plugin>>>,
    #[new(value = "Recent::new()")]
    all: Recent<(), Plugins>,
    /// The last full list, and the version of the stamp that it was read under.
    #[new(default)]
    last_list: Mutex<(Option<String>, Plugins)>,
    #[new(default)]
    loaded: tools::Loaded,
    #[new(default)]
    vectors: vectors::Loaded,
}

impl Catalog {
    fn forget(&self) {
        self.by_prefix.forget();
        self.all.forget();
    }

    pub(crate) async fn plugin(&self, slug: &PluginSlug) -> Result<Option<Arc<Plugin>>> {
        Ok(self.plugin_with_prefix(&slug.prefix()).await?.filter(|plugin| plugin.slug == *slug))
    }

    /// The plugin in service under this slug, if the caller may use it.
    pub async fn usable(&self, caller: &Caller, slug: &str) -> Result<Arc<Plugin>> {
        let missing = || Code::NotFound.error("No active, approved plugin has this slug.");
        let slug: PluginSlug = slug.to_ascii_lowercase().parse().map_err(|_| missing())?;
        caller.require_plugin(&slug)?;
        self.plugin(&slug).await?.ok_or_else(missing)
    }

    /// The plugin that a tool's slug names, if it is in service.
    pub(crate) async fn plugin_of_tool(&self, slug: &str) -> Result<Option<Arc<Plugin>>> {
        match slug.split_once('_').filter(|_| slug.parse::<ToolSlug>().is_ok()) {
            Some((prefix, _)) => self.plugin_with_prefix(prefix).await,
            None => Ok(None),
        }
    }

    /// At its approved revision, even while it is inactive.
    pub(crate) async fn approved(&self, slug: &PluginSlug) -> Result<Option<Arc<Plugin>>> {
        let record = self.store.read(&layout::plugin(&slug.prefix())).await?;
        Ok(record
            .and_then(|it| Plugin::in_service(PluginRecord { status: PluginStatus::Active, ..it })))
    }

    async fn plugin_with_prefix(&self, prefix: &str) -> Result<Option<Arc<Plugin>>> {
        let load = || {
            let (store, row) = (self.store.clone(), layout::plugin(prefix));
            async move { Ok(store.read_copied(&row).await?.and_then(Plugin::in_service)) }
        };
        self.by_prefix.kept_fresh(prefix, load).await
    }

    /// Has the tool's plugin at hand for a call whose key is still being checked. So that strangers
    /// cannot run up reads, it is only the process's first plugin, or one that a caller has asked for.
    pub async fn read_ahead(&self, tool: &str) {
        if tool
            .split_once('_')
            .is_some_and(|(prefix, _)| self.by_prefix.is_empty_or_has_met(prefix))
        {
            let _ = self.plugin_of_tool(tool).await;
        }
    }

    /// Those in service that the caller may use, in slug order. No names means all.
    pub(crate) async fn visible(
        &self,
        caller: &Caller,
        names: &[String],
    ) -> Result<Vec<Arc<Plugin>>> {
        let load = || async {
            let mut last = self.last_list.lock().await;
            let stamp =
                self.store.backend.get(&layout::catalog_stamp()).await?.map(|it| it.version);
            if stamp != last.0 {
                let records = self.records().await?.records.into_iter();
                *last = (stamp, records.filter_map(Plugin::in_service).collect());
            }
            Ok(last.1.clone())
        };
        let is_wanted = |plugin: &&Arc<Plugin>| {
            (names.is_empty() || names.iter().any(|name| name.eq_ignore_ascii_case(&plugin.slug)))
                && caller.may_use_plugin(&plugin.slug)
        };
        Ok(self.all.get(&(), load).await?.iter().filter(is_wanted).cloned().collect())
    }

    /// Every plugin whatever its state, in slug order.
    async fn records(&self) -> Result<Listing<PluginRecord>> {
        let query = Query::all(layout::CATALOG).prefix(layout::PLUGIN_MARK);
        let mut listing = self.store.list::<PluginRecord>(&query).await?;
        listing.records.sort_by(|a, b| a.slug.cmp(&b.slug));
        Ok(listing)
    }

    pub async fn slugs(&self, _: &Admin) -> Result<Vec<PluginSlug>> {
        Ok(self.records().await?.records.into_iter().map(|plugin| plugin.slug).collect())
    }

    /// Every plugin at its newest revision. One that cannot be read is named by its tools' prefix.
    pub async fn list(&self, _: &Admin) -> Result<Listing<PluginAt>> {
        let Listing { records: plugins, unreadable } = self.records().await?;
        let mut unreadable: Vec<_> =
            unreadable.iter().map(|sort| sort.replace(layout::PLUGIN_MARK, "")).collect();
        let mut records = Vec::new();
        for plugin in plugins {
            let newest = match plugin.serving.clone().filter(|it| it.number == plugin.latest) {
                Some(serving) => Ok(serving),
                None => self.revision(&plugin, None).await,
            };
            match newest {
                Err(error) if error.is_unreadable() => unreadable.push(plugin.slug.prefix()),
                revision => records.push(PluginAt { revision: revision?, plugin }),
            }
        }
        Ok(Listing { records, unreadable })
    }

    pub async fn get(&self, _: &Admin, slug: &PluginSlug, number: Option<u32>) -> Result<PluginAt> {
        self.at(slug, number).await
    }

    pub(crate) async fn at(&self, slug: &PluginSlug, number: Option<u32>) -> Result<PluginAt> {
        let plugin = self.record(slug).await?.record;
        Ok(PluginAt { revision: self.revision(&plugin, number).await?, plugin })
    }

    pub(crate) async fn record(&self, slug: &PluginSlug) -> Result<Stored<PluginRecord>> {
        let stored = self.store.get::<PluginRecord>(&layout::plugin(&slug.prefix())).await?;
        stored.filter(|plugin| plugin.slug == *slug).ok_or_else(|| Error::not_found("plugin"))
    }

    /// The newest, unless `number` names another.
    async fn revision(&self, plugin: &PluginRecord, number: Option<u32>) -> Result<Revision> {
        let row = layout::revision(plugin.id, number.unwrap_or(plugin.latest));
        self.store.read(&row).await?.ok_or_else(|| Error::not_found("revision"))
    }

    /// Writes a record and deletes it again.
    pub(crate) async fn self_test(&self) -> Result<()> {
        let probe = Item::new(layout::probe(), r#"{"format":1}"#);
        self.store.backend.write(vec![Write::Put(probe, Condition::Always)]).await?;
        self.store.delete(layout::probe()).await
    }

    /// Newest first.
    pub async fn history(&self, plugin: &PluginRecord) -> Result<Vec<Revision>> {
        let query = Query { descending: true, ..Query::all(layout::REVISIONS.of(plugin.id)) };
        Ok(self.store.list(&query).await?.records)
    }
}
