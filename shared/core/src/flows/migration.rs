//! Giving the keys and plugins of release 0.1.0 their copies, or taking all copies away for it.

use derive_new::new;
use futures::{StreamExt, TryStreamExt, stream};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

use crate::Result;
use crate::domain::access::Admin;
use crate::infra::store::{Records, copies};

/// So that a step is short enough for one request.
const RECORDS_IN_STEP: usize = 100;

#[derive(Serialize, JsonSchema)]
pub struct MigrationStep {
    /// The keys and plugins that this step rewrote.
    pub changed: usize,
    /// Repeat the step until this is 0.
    pub left: usize,
}

#[derive(new)]
pub struct Migration(Records);

impl Migration {
    pub(crate) async fn pending(&self) -> Result<usize> {
        Ok(self.0.by_copy(false).await?.len())
    }

    /// Each record is changed by itself, and reads the same before and after.
    pub async fn step(&self, by: &Admin, is_back: bool) -> Result<MigrationStep> {
        let (store, mut items) = (&self.0, self.0.by_copy(is_back).await?);
        let pending = items.len();
        items.truncate(RECORDS_IN_STEP);
        if pending > 0 {
            let detail = json!({"back": is_back, "records": items.len()});
            store.write(vec![by.audit(store, "store.migrated", "store", detail)?]).await?;
        }
        let change = |item| async move { store.commit(copies::set_copied(item, !is_back)?).await };
        let written: Vec<bool> =
            stream::iter(items).map(change).buffer_unordered(8).try_collect().await?;
        let changed = written.into_iter().filter(|it| *it).count();
        Ok(MigrationStep { changed, left: pending - changed })
    }
}
