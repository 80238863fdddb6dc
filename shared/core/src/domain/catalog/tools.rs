//! A revision's tools, which are stored in chunks, and its search index, which is built on approval.

use std::sync::Arc;

use futures::{StreamExt, TryStreamExt, stream};
use moka::future::Cache;
use uuid::Uuid;

use super::{Catalog, CompiledTool, Plugin, Revision};
use crate::base::json;
use crate::infra::cache::get_or_load;
use crate::infra::store::{RowId, layout};
use crate::spec::{manifest::Tool, search::Index};
use crate::{Error, Result};

/// Counted in stored JSON. Parsed tools take about twice as much.
const CACHED_BYTES: u64 = 32 * 1024 * 1024;

/// Tools in slug order.
#[derive(Default)]
pub(crate) struct Chunk {
    pub tools: Vec<Arc<CompiledTool>>,
    pub bytes: u32,
}

impl Chunk {
    pub fn new(tools: Vec<Tool>, bytes: usize) -> Self {
        let tools = tools.into_iter().map(|tool| Arc::new(CompiledTool::new(tool))).collect();
        Self { tools, bytes: bytes.try_into().unwrap_or(u32::MAX) }
    }

    /// A disabled tool is returned too.
    pub fn tool(&self, slug: &str) -> Option<Arc<CompiledTool>> {
        let found = self.tools.binary_search_by(|tool| (*tool.slug).cmp(slug));
        found.ok().map(|index| self.tools[index].clone())
    }
}

/// Neither ever changes, so they need no expiry.
pub(super) struct Loaded {
    chunks: Cache<RowId, Arc<Chunk>>,
    indexes: Cache<(Uuid, u32), Arc<Index>>,
}

impl Default for Loaded {
    fn default() -> Self {
        let chunks = Cache::builder().weigher(|_, chunk: &Arc<Chunk>| chunk.bytes);
        let indexes = Cache::builder().weigher(|_, index: &Arc<Index>| index.bytes() as u32);
        Self {
            chunks: chunks.max_capacity(CACHED_BYTES).build(),
            indexes: indexes.max_capacity(CACHED_BYTES).build(),
        }
    }
}

fn index_row(revision: &Revision) -> RowId {
    layout::search_index(revision.plugin_id, &revision.content, revision.number)
}

impl Catalog {
    pub(crate) async fn chunk(&self, revision: &Revision, index: usize) -> Result<Arc<Chunk>> {
        let row = revision.chunk_row(index);
        let load = || async {
            let bytes = self.store.get_blob(&row).await?.unwrap_or_default();
            let tools = serde_json::from_slice(&bytes)
                .map_err(|_| Error::unreadable(&row, "it does not parse"))?;
            Ok(Arc::new(Chunk::new(tools, bytes.len())))
        };
        get_or_load(&self.loaded.chunks, &row, load).await
    }

    /// The one that holds this tool, or would.
    pub(crate) async fn chunk_of(&self, revision: &Revision, slug: &str) -> Result<Arc<Chunk>> {
        match revision.chunks_from(slug).next() {
            Some(index) => self.chunk(revision, index).await,
            None => Ok(Arc::default()),
        }
    }

    /// All of a revision's tools, disabled ones included.
    pub async fn tools(&self, revision: &Revision) -> Result<Vec<Tool>> {
        let mut tools = Vec::new();
        for index in 0..revision.chunks.len() {
            tools.extend(self.chunk(revision, index).await?.tools.iter().map(|it| Tool::clone(it)));
        }
        Ok(tools)
    }

    pub(super) async fn store_index(&self, revision: &Revision) -> Result<()> {
        let index = Index::of_tools(&revision.head, &self.tools(revision).await?);
        self.store.put_blob(&index_row(revision), &json::encode(&index)?).await
    }

    /// Whoever still searches that revision builds its index again.
    pub(super) async fn delete_index(&self, revision: &Revision) -> Result<()> {
        let earlier =
            layout::earlier_search_index(revision.plugin_id, &revision.content, revision.number);
        self.store.delete_blob(&earlier).await?;
        self.store.delete_blob(&index_row(revision)).await?;
        self.delete_vectors(revision, None).await
    }

    pub(crate) async fn indexes(&self, plugins: &[Arc<Plugin>]) -> Result<Vec<Arc<Index>>> {
        let loads: Vec<_> = plugins.iter().map(|plugin| self.index(plugin)).collect();
        stream::iter(loads).buffered(16).try_collect().await
    }

    /// Empty for a plugin whose tools this release cannot read.
    pub(crate) async fn index(&self, Plugin { id, revision, .. }: &Plugin) -> Result<Arc<Index>> {
        let load = || async {
            let stored = self.store.get_blob(&index_row(revision)).await?;
            Ok(Arc::new(match stored.and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
                Some(index) => index,
                // Approved by a release with another form of index.
                None => match self.tools(revision).await {
                    Err(error) if error.is_unreadable() => Index::default(),
                    tools => Index::of_tools(&revision.head, &tools?),
                },
            }))
        };
        get_or_load(&self.loaded.indexes, &(*id, revision.number), load).await
    }
}
