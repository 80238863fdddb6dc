//! Typed records: JSON that carries its format version.

use std::{sync::Arc, time::Duration};

use derive_more::{Deref, DerefMut};
use futures::{StreamExt, TryStreamExt, future::try_join_all, stream};
use serde::{Serialize, de::DeserializeOwned};

use super::{Condition, Item, Query, RowId, Store, StoreError, Write, copies, format, layout};
use crate::base::clock::{Clock, Timestamp};
use crate::{Error, Result};

/// A struct that is kept in the store. It must ignore unknown fields, so a new field is either
/// harmless to overlook, or named by [`Record::needs`].
pub trait Record: Serialize + DeserializeOwned {
    /// All that [`Record::needs`] can name in this release.
    const KNOWS: &[&str] = &[];
    /// It has a member `sealed`, which a rotation must find.
    const IS_SEALED: bool = false;

    fn row(&self) -> RowId;

    /// The restrictions and changes of meaning in this record. A reader that does not know one refuses it.
    fn needs(&self) -> Vec<String> {
        Vec::new()
    }

    fn expires_at(&self) -> Option<Timestamp> {
        None
    }

    fn index(&self) -> Option<RowId> {
        Self::IS_SEALED.then(|| layout::sealed_index(&self.row()))
    }

    fn item(&self) -> Result<Item> {
        let mut data = format::head(&self.needs())?;
        let own_brace = data.len();
        data.reserve(512);
        serde_json::to_writer(&mut data, self).map_err(|it| Error::unavailable("encoder", it))?;
        data.remove(own_brace);
        // Rounded up, so that the store never drops a record before its time.
        let expires_at = self.expires_at().map(|time| time.as_second() + 1);
        Ok(Item { expires_at, index: self.index(), ..Item::new(self.row(), data) })
    }

    fn put(&self, condition: Condition) -> Result<Write> {
        Ok(Write::Put(self.item()?, condition))
    }
}

/// A record and the version that it was read at.
#[derive(Clone, Debug, Deref, DerefMut)]
pub struct Stored<T> {
    #[deref]
    #[deref_mut]
    pub record: T,
    version: String,
}

impl<T: Record> Stored<T> {
    pub fn decode(Item { row, data, version, .. }: Item) -> Result<Self> {
        let is_known = |need: &String| need == copies::COPIED || T::KNOWS.contains(&&**need);
        if !format::needs(&data).is_some_and(|needs| needs.iter().all(is_known)) {
            return Err(Error::unreadable(row, "it needs a later release"));
        }
        // Checked as a whole, which is quicker than string by string.
        match serde_json::from_str::<T>(str::from_utf8(&data).unwrap_or_default()) {
            // Owners are part of rows, so this also refuses a record copied to another owner's.
            Ok(record) if record.row() == row => Ok(Self { record, version }),
            Ok(_) => Err(Error::unreadable(row, "it belongs elsewhere")),
            Err(_) => Err(Error::unreadable(row, "it does not parse")),
        }
    }

    /// A write of `record`, and the record as it will stand after that write.
    pub fn writing(record: T, condition: Condition) -> Result<(Write, Self)> {
        let item = record.item()?;
        let version = item.version.clone();
        Ok((Write::Put(item, condition), Self { record, version }))
    }

    pub fn unchanged(&self) -> Condition {
        Condition::Version(self.version.clone())
    }

    /// Writes the record back, unless someone else has written it since it was read.
    pub fn update(&self) -> Result<Write> {
        self.put(self.unchanged())
    }

    pub fn delete(&self) -> Write {
        Write::Delete(self.row(), self.unchanged())
    }
}

/// What could be read of some items. One record that cannot be read costs no list.
pub struct Listing<T> {
    pub records: Vec<T>,
    /// The sort keys of the others, each of which has been logged.
    pub unreadable: Vec<String>,
}

impl<T: Record> From<Vec<Item>> for Listing<T> {
    fn from(items: Vec<Item>) -> Self {
        let (mut records, mut unreadable) = (Vec::new(), Vec::new());
        for item in items {
            let sort = item.row.sort.clone();
            match Stored::decode(item) {
                Ok(stored) => records.push(stored.record),
                Err(_) => unreadable.push(sort),
            }
        }
        Self { records, unreadable }
    }
}

#[derive(Clone)]
pub struct Records {
    pub backend: Arc<dyn Store>,
    pub clock: Clock,
}

impl Records {
    pub async fn get<T: Record>(&self, row: &RowId) -> Result<Option<Stored<T>>> {
        self.backend.get(row).await?.map(Stored::decode).transpose()
    }

    /// For a record that will not be written back.
    pub async fn read<T: Record>(&self, row: &RowId) -> Result<Option<T>> {
        Ok(self.get(row).await?.map(|stored| stored.record))
    }

    pub async fn list<T: Record>(&self, query: &Query) -> Result<Listing<T>> {
        Ok(self.backend.query(query).await?.into())
    }

    /// The same range of several partitions, as if they were one.
    pub async fn merged(&self, partitions: Vec<String>, range: Query) -> Result<Vec<Item>> {
        let queries: Vec<_> =
            partitions.into_iter().map(|partition| Query { partition, ..range.clone() }).collect();
        let pages = try_join_all(queries.iter().map(|query| self.backend.query(query))).await?;
        let mut items: Vec<_> = pages.into_iter().flatten().collect();
        items.sort_by(|a, b| a.row.sort.cmp(&b.row.sort));
        if range.descending {
            items.reverse();
        }
        items.truncate(range.limit.unwrap_or(usize::MAX));
        Ok(items)
    }

    /// Some of all the sealed records, in the order of [`Item::index`]'s sort key. It may lag.
    pub async fn sealed_after(&self, after: &str, limit: usize) -> Result<Vec<Item>> {
        let shards = (0..layout::INDEX_SHARDS).map(|number| format!("{number:x}"));
        let mut items = Vec::new();
        for shard in shards.filter(|shard| shard.chars().next() >= after.chars().next()) {
            let all = Query { by_index: true, ..Query::all(layout::SEALED.of(shard)) };
            let rest =
                Query { after: Some(after.to_owned()), limit: Some(limit - items.len()), ..all };
            items.extend(self.backend.query(&rest).await?);
            if items.len() >= limit {
                break;
            }
        }
        Ok(items)
    }

    pub async fn put(&self, record: &impl Record) -> Result<()> {
        Ok(self.backend.write(vec![record.put(Condition::Always)?]).await?)
    }

    pub async fn delete(&self, row: RowId) -> Result<()> {
        Ok(self.backend.write(vec![Write::Delete(row, Condition::Always)]).await?)
    }

    /// One transaction. A condition that does not hold is a conflict.
    pub async fn write(&self, writes: Vec<Write>) -> Result<()> {
        Ok(self.backend.write(writes).await?)
    }

    /// False when a condition did not hold, and then nothing was written.
    pub async fn commit(&self, writes: Vec<Write>) -> Result<bool> {
        match self.backend.write(writes).await {
            Ok(()) => Ok(true),
            Err(StoreError::ConditionFailed) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    /// Runs a read-change-write until its conditions hold. `plan` gives the writes and the result.
    pub async fn retry<T, F>(&self, mut plan: impl FnMut() -> F) -> Result<T>
    where
        F: Future<Output = Result<(Vec<Write>, T)>>,
    {
        for attempt in 1..=12 {
            let (writes, result) = plan().await?;
            if writes.is_empty() || self.commit(writes).await? {
                return Ok(result);
            }
            tokio::time::sleep(Duration::from_millis(fastrand::u64(..=10 * attempt))).await;
        }
        Err(StoreError::ConditionFailed.into())
    }

    /// Writes each by itself, several at a time.
    pub async fn write_each(&self, writes: Vec<Write>) -> Result<()> {
        let write = |write| self.backend.write(vec![write]);
        Ok(stream::iter(writes).map(Ok).try_for_each_concurrent(16, write).await?)
    }

    /// Deletes some of a partition, and says whether that was all of it.
    pub async fn delete_some(&self, partition: &str) -> Result<bool> {
        const BATCH: usize = 100;
        let items =
            self.backend.query(&Query { limit: Some(BATCH), ..Query::all(partition) }).await?;
        let is_all = items.len() < BATCH;
        let deletes = items.into_iter().map(|item| Write::Delete(item.row, Condition::Always));
        self.write_each(deletes.collect()).await.map(|()| is_all)
    }
}
