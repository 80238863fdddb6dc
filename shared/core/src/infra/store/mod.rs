//! The small contract that DynamoDB and SQLite both meet, and typed records above it.

mod blob;
pub mod copies;
mod format;
pub mod layout;
mod records;

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use async_trait::async_trait;
use bytes::Bytes;
pub use records::{Listing, Record, Records, Stored};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::base::{clock::Timestamp, crypto};
use crate::{Code, Error, Result};

/// DynamoDB's limits, which every backend enforces.
pub const ITEM_BYTES: usize = 400 * 1024;
pub const TRANSACTION_ITEMS: usize = 100;
pub const TRANSACTION_BYTES: usize = 4 * 1024 * 1024;

/// Where an item lies: DynamoDB's partition key and sort key.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RowId {
    pub partition: String,
    pub sort: String,
}

impl RowId {
    pub fn new(partition: impl Into<String>, sort: impl Into<String>) -> Self {
        Self { partition: partition.into(), sort: sort.into() }
    }

    fn size(&self) -> usize {
        self.partition.len() + self.sort.len()
    }

    fn is_valid(&self) -> bool {
        (1..=2048).contains(&self.partition.len()) && (1..=1024).contains(&self.sort.len())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub row: RowId,
    /// New for each write, so that a backend can recognise its own write when the reply was lost.
    pub version: String,
    pub data: Bytes,
    /// Epoch seconds. From then on the item counts as absent, whether or not it has been removed.
    pub expires_at: Option<i64>,
    /// A second, unique key. Queries by it may lag behind writes.
    pub index: Option<RowId>,
}

impl Item {
    pub fn new(row: RowId, data: impl Into<Bytes>) -> Self {
        Self { row, version: new_version(), data: data.into(), expires_at: None, index: None }
    }

    /// Where it stands in a walk through the index.
    pub fn index_position(&self) -> String {
        self.index.iter().map(|index| &*index.sort).collect()
    }

    fn size(&self) -> usize {
        const NAMES_AND_EXPIRY: usize = 40;
        self.row.size()
            + self.version.len()
            + self.data.len()
            + self.index.as_ref().map_or(0, RowId::size)
            + NAMES_AND_EXPIRY
    }
}

/// Counted on from a random start, since asking the system each time costs every write a call to it.
fn new_version() -> String {
    static START: LazyLock<Uuid> = LazyLock::new(Uuid::new_v4);
    static MADE: AtomicU64 = AtomicU64::new(0);
    let version = START.as_u128().wrapping_add(MADE.fetch_add(1, Relaxed).into());
    crypto::hex_of::<32>(&version.to_be_bytes())
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Always,
    Absent,
    Version(String),
}

#[derive(Clone, Debug)]
pub enum Write {
    Put(Item, Condition),
    Delete(RowId, Condition),
}

impl Write {
    pub fn row(&self) -> &RowId {
        match self {
            Self::Put(item, _) => &item.row,
            Self::Delete(row, _) => row,
        }
    }

    pub fn condition(&self) -> &Condition {
        let (Self::Put(_, condition) | Self::Delete(_, condition)) = self;
        condition
    }
}

/// Refuses what DynamoDB would.
pub fn check_limits(writes: &[Write]) -> Result<(), StoreError> {
    let size = |write: &Write| match write {
        Write::Put(item, _) => item.size(),
        Write::Delete(row, _) => row.size(),
    };
    if writes.len() > TRANSACTION_ITEMS
        || writes.iter().map(size).sum::<usize>() > TRANSACTION_BYTES
        || writes.iter().any(|write| size(write) > ITEM_BYTES || !write.row().is_valid())
    {
        return Err(StoreError::TooLarge);
    }
    if (1..writes.len())
        .any(|index| writes[..index].iter().any(|earlier| earlier.row() == writes[index].row()))
    {
        return Err(StoreError::Failed("a transaction names one item twice".to_owned()));
    }
    Ok(())
}

/// A range of one partition, in byte order of the sort key.
#[derive(Clone, Debug, Default)]
pub struct Query {
    pub partition: String,
    pub prefix: String,
    /// Only items beyond this sort key, in the direction of travel.
    pub after: Option<String>,
    /// Only items whose sort key is this, or comes after it.
    pub from: String,
    /// Only items whose sort key starts with this, or comes before it.
    pub up_to: Option<String>,
    pub descending: bool,
    /// Fewer items than this means that the range is exhausted.
    pub limit: Option<usize>,
    /// Go by [`Item::index`] in place of the row.
    pub by_index: bool,
}

impl Query {
    pub fn all(partition: impl Into<String>) -> Self {
        Self { partition: partition.into(), ..Self::default() }
    }

    pub fn prefix(self, prefix: impl Into<String>) -> Self {
        Self { prefix: prefix.into(), ..self }
    }

    /// Inclusive bounds on the sort key. The item at `after` lies inside them and must be skipped.
    pub fn bounds(&self) -> (String, String) {
        let last = self.up_to.as_ref().unwrap_or(&self.prefix);
        let (low, high) = ((&self.prefix).max(&self.from).clone(), [last, "\u{10ffff}"].concat());
        match self.after.clone() {
            Some(after) if self.descending => (low, high.min(after)),
            Some(after) => (low.max(after), high),
            None => (low, high),
        }
    }
}

/// A stretch of time, with both of its ends.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub since: Option<Timestamp>,
    pub until: Option<Timestamp>,
}

impl Span {
    /// Narrows a query over ids that go on, after `prefix`, with their microsecond in hex.
    pub(crate) fn of_ids(self, prefix: &str, query: Query) -> Query {
        let id = |microsecond: i64| format!("{prefix}{:014x}", microsecond.max(0));
        let from = self.since.map(|it| id(it.as_microsecond())).unwrap_or_default();
        // Records show their time to the millisecond.
        Query { from, up_to: self.until.map(|it| id(it.as_millisecond() * 1000 + 999)), ..query }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum StoreError {
    #[error("a condition did not hold")]
    ConditionFailed,
    #[error("an item or a transaction is past the store's limits")]
    TooLarge,
    #[error("{0}")]
    Failed(String),
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::ConditionFailed => {
                Code::Conflict.error("Someone else changed this at the same time. Try again.")
            }
            StoreError::TooLarge => Code::TooLarge.error("This is too large to store."),
            StoreError::Failed(cause) => Self::unavailable("store", cause),
        }
    }
}

/// Reads by row are strongly consistent, and no read returns an expired item.
#[async_trait]
pub trait Store: Send + Sync {
    async fn get(&self, row: &RowId) -> Result<Option<Item>, StoreError>;

    /// The items that exist, in any order.
    async fn batch_get(&self, rows: &[RowId]) -> Result<Vec<Item>, StoreError>;

    async fn query(&self, query: &Query) -> Result<Vec<Item>, StoreError>;

    /// All or nothing, and durable on return. One write alone costs no transaction.
    async fn write(&self, writes: Vec<Write>) -> Result<(), StoreError>;

    /// Puts a log entry, which must outlive the process but need not outlive a power cut.
    async fn append(&self, item: Item) -> Result<(), StoreError> {
        self.write(vec![Write::Put(item, Condition::Always)]).await
    }
}
