//! The store in one SQLite file. It keeps to DynamoDB's limits, so that what works here works deployed.

mod writer;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs::OpenOptions, os::unix::fs::OpenOptionsExt, time::Duration};

use anyhow::Context;
use async_trait::async_trait;
use rusqlite::{Connection, OptionalExtension, Row, params};
use toolgate_core::base::clock::Clock;
use toolgate_core::infra::store::{
    Condition, Item, Query, RowId, Store, StoreError, Write, check_limits,
};
use writer::{Durability, Writer};

const LOCK_WAIT: Duration = Duration::from_secs(10);
const LOCK_PAUSE: Duration = Duration::from_millis(10);

const SCHEMA: &str = "
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS items (
        pk TEXT NOT NULL, sk TEXT NOT NULL, version TEXT NOT NULL, data BLOB NOT NULL,
        expires_at INTEGER, index_pk TEXT, index_sk TEXT, PRIMARY KEY (pk, sk));
    CREATE INDEX IF NOT EXISTS spread ON items (index_pk, index_sk) WHERE index_pk IS NOT NULL;
    CREATE INDEX IF NOT EXISTS expiry ON items (expires_at) WHERE expires_at IS NOT NULL;";

macro_rules! live_items {
    ($($rest:expr),+) => {
        concat!(
            "SELECT pk, sk, version, data, expires_at, index_pk, index_sk FROM items ",
            "WHERE (expires_at IS NULL OR expires_at > ?) AND ",
            $($rest),+
        )
    };
}

macro_rules! range {
    ($pk:literal, $sk:literal, $order:literal) => {
        live_items!(
            $pk,
            " = ? AND ",
            $sk,
            " BETWEEN ? AND ? AND ",
            $sk,
            " IS NOT ? ORDER BY ",
            $sk,
            $order
        )
    };
}

pub struct SqliteStore {
    path: PathBuf,
    /// In WAL mode a read waits for nobody and takes microseconds, less than handing it to a thread would.
    readers: Mutex<Vec<Connection>>,
    writer: Writer,
    clock: Clock,
}

impl SqliteStore {
    pub fn open(path: &Path, clock: Clock) -> anyhow::Result<Self> {
        let open = || {
            // Changing the journal mode does not wait for other processes, so they take turns.
            let private =
                |path: &Path| OpenOptions::new().create(true).append(true).mode(0o600).open(path);
            let turn = private(&path.with_extension("lock"))?;
            turn.lock()?;
            if !path.exists() {
                private(path)?;
            }
            let connection = connect(path, LOCK_WAIT)?;
            connection.execute_batch(SCHEMA)?;
            anyhow::Ok(connection)
        };
        let connection = open().with_context(|| format!("cannot open {}", path.display()))?;
        Ok(Self {
            path: path.to_owned(),
            readers: Mutex::default(),
            writer: Writer::start(connection, clock),
            clock,
        })
    }

    /// Another process can lock readers out, though seldom. Waiting for that must not hold the thread.
    async fn read<T>(
        &self,
        is_short: bool,
        read: impl Fn(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        tracing::trace!("store read");
        if let Some(found) = is_short.then(|| self.writer.read_if_idle(&read)).flatten() {
            return Ok(found);
        }
        let readers = || self.readers.lock().unwrap_or_else(PoisonError::into_inner);
        let attempt = || {
            let idle = readers().pop();
            let connection = idle.map_or_else(|| connect(&self.path, Duration::ZERO), Ok)?;
            let result = read(&connection);
            readers().push(connection);
            result
        };
        for _ in 0..LOCK_WAIT.as_millis() / LOCK_PAUSE.as_millis() {
            match attempt() {
                Err(error) if is_locked(&error) => {}
                result => return result.map_err(failed),
            }
            tokio::time::sleep(LOCK_PAUSE).await;
        }
        attempt().map_err(failed)
    }
}

fn is_locked(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(rusqlite::ErrorCode::DatabaseBusy)
}

fn connect(path: &Path, wait: Duration) -> rusqlite::Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(wait)?;
    // Checkpoints sync the disk, so they are kept rare.
    connection.execute_batch("PRAGMA wal_autocheckpoint = 8000;")?;
    Ok(connection)
}

fn failed(error: rusqlite::Error) -> StoreError {
    StoreError::Failed(error.to_string())
}

fn item(row: &Row<'_>) -> rusqlite::Result<Item> {
    let index = row.get::<_, Option<String>>(5)?.zip(row.get::<_, Option<String>>(6)?);
    Ok(Item {
        row: RowId { partition: row.get(0)?, sort: row.get(1)? },
        version: row.get(2)?,
        data: bytes::Bytes::copy_from_slice(row.get_ref(3)?.as_bytes()?),
        expires_at: row.get(4)?,
        index: index.map(|(partition, sort)| RowId { partition, sort }),
    })
}

fn get(connection: &Connection, key: &RowId, clock: Clock) -> rusqlite::Result<Option<Item>> {
    let mut statement = connection.prepare_cached(live_items!("pk = ? AND sk = ?"))?;
    statement.query_row(params![clock.now().as_second(), key.partition, key.sort], item).optional()
}

#[async_trait]
impl Store for SqliteStore {
    async fn get(&self, key: &RowId) -> Result<Option<Item>, StoreError> {
        self.read(true, |connection| get(connection, key, self.clock)).await
    }

    async fn batch_get(&self, keys: &[RowId]) -> Result<Vec<Item>, StoreError> {
        self.read(true, |connection| {
            keys.iter().filter_map(|key| get(connection, key, self.clock).transpose()).collect()
        })
        .await
    }

    async fn query(&self, query: &Query) -> Result<Vec<Item>, StoreError> {
        let sql = match (query.by_index, query.descending) {
            (false, false) => range!("pk", "sk", " ASC"),
            (false, true) => range!("pk", "sk", " DESC"),
            (true, false) => range!("index_pk", "index_sk", " ASC"),
            (true, true) => range!("index_pk", "index_sk", " DESC"),
        };
        let (low, high) = query.bounds();
        self.read(!query.prefix.is_empty(), |connection| {
            let mut statement = connection.prepare_cached(sql)?;
            let items = statement.query_map(
                params![self.clock.now().as_second(), query.partition, low, high, query.after],
                item,
            )?;
            items.take(query.limit.unwrap_or(usize::MAX)).collect()
        })
        .await
    }

    async fn write(&self, writes: Vec<Write>) -> Result<(), StoreError> {
        check_limits(&writes)?;
        self.writer.commit(writes, Durability::PowerCut).await
    }

    async fn append(&self, item: Item) -> Result<(), StoreError> {
        let writes = vec![Write::Put(item, Condition::Always)];
        check_limits(&writes)?;
        self.writer.commit(writes, Durability::Kill).await
    }
}
