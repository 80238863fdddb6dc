//! A revision's vectors, stored beside its index in slices, each of which is one step of a job.

use std::sync::Arc;

use moka::future::Cache;
use uuid::Uuid;

use super::{Catalog, Plugin, PluginRecord, Revision};
use crate::Result;
use crate::base::ids::PluginSlug;
use crate::infra::cache::Recent;
use crate::infra::store::{Condition, Item, Query, RowId, Write, layout};
use crate::spec::search::Vectors;

/// With the largest vectors that are taken, a slice still fits in an item.
pub(crate) const SLICE: usize = 64;
const CACHED_BYTES: u64 = 64 * 1024 * 1024;

type Name = (Uuid, u32, String);

pub(super) struct Loaded {
    whole: Cache<Name, Arc<Vectors>>,
    /// So that searches do not each ask for vectors that are still being made.
    asked: Recent<Name, bool>,
}

impl Default for Loaded {
    fn default() -> Self {
        let whole = Cache::builder().weigher(|_, it: &Arc<Vectors>| it.bytes() as u32);
        Self { whole: whole.max_capacity(CACHED_BYTES).build(), asked: Recent::new() }
    }
}

fn slice_row(revision: &Revision, model: &str, number: usize) -> RowId {
    let RowId { partition, sort } =
        layout::vectors(revision.plugin_id, &revision.content, revision.number);
    RowId::new(partition, format!("{sort}{model}#{number:05}"))
}

fn slices(revision: &Revision, model: &str) -> Query {
    let RowId { partition, sort } =
        layout::vectors(revision.plugin_id, &revision.content, revision.number);
    Query::all(partition).prefix(sort + model)
}

impl Catalog {
    /// Slices are stored in order, so the last one tells.
    pub(crate) async fn slices_stored(&self, revision: &Revision, model: &str) -> Result<usize> {
        let last = Query { descending: true, limit: Some(1), ..slices(revision, model) };
        let last = self.store.backend.query(&last).await?.pop();
        Ok(last
            .and_then(|it| it.row.sort.rsplit('#').next()?.parse().ok())
            .map_or(0, |it: usize| it + 1))
    }

    pub(crate) async fn store_slice(
        &self,
        revision: &Revision,
        model: &str,
        number: usize,
        bytes: Vec<u8>,
    ) -> Result<()> {
        let item = Item::new(slice_row(revision, model, number), bytes);
        self.store.backend.write(vec![Write::Put(item, Condition::Always)]).await?;
        self.vectors.asked.forget();
        Ok(())
    }

    /// Those of every model but `kept`.
    pub(crate) async fn delete_vectors(
        &self,
        revision: &Revision,
        kept: Option<&str>,
    ) -> Result<()> {
        let mut items = self.store.backend.query(&slices(revision, "")).await?;
        items.retain(|item| kept.is_none_or(|model| !item.row.sort.contains(model)));
        let deletes = items.into_iter().map(|item| Write::Delete(item.row, Condition::Always));
        self.store.write_each(deletes.collect()).await
    }

    /// `None` until all `count` are there.
    pub(crate) async fn vectors(
        &self,
        plugin: &Plugin,
        model: &str,
        count: usize,
    ) -> Result<Option<Arc<Vectors>>> {
        let (revision, name) =
            (&plugin.revision, (plugin.id, plugin.revision.number, model.to_owned()));
        if let Some(known) = self.vectors.whole.get(&name).await {
            return Ok(Some(known));
        }
        let is_whole =
            || async { Ok(self.slices_stored(revision, model).await? == count.div_ceil(SLICE)) };
        if !self.vectors.asked.get(&name, is_whole).await? {
            return Ok(None);
        }
        let load = async {
            let items = self.store.backend.query(&slices(revision, model)).await?;
            let mut bytes = Vec::with_capacity(items.iter().map(|it| it.data.len()).sum());
            items.into_iter().for_each(|item| bytes.extend_from_slice(&item.data));
            Ok(Arc::new(Vectors::new(bytes, count).unwrap_or_default()))
        };
        self.vectors.whole.try_get_with(name, load).await.map(Some).map_err(Arc::unwrap_or_clone)
    }

    /// The slug of the next plugin in the catalog, whatever its state.
    pub(crate) async fn slug_after(&self, slug: Option<&PluginSlug>) -> Result<Option<PluginSlug>> {
        let after = slug.map(|slug| layout::plugin(&slug.prefix()).sort);
        let rest = Query {
            after,
            limit: Some(5),
            ..Query::all(layout::CATALOG).prefix(layout::PLUGIN_MARK)
        };
        Ok(self
            .store
            .list::<PluginRecord>(&rest)
            .await?
            .records
            .into_iter()
            .next()
            .map(|it| it.slug))
    }
}
