//! The one thread that writes. Whatever queued during a commit shares the next.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::{Duration, Instant},
};

use rusqlite::{Connection, TransactionBehavior, params};
use tokio::sync::oneshot;
use toolgate_core::{
    store::{Condition, StoreError, Write},
    time,
};

use super::{failed, get};

const LARGEST_GROUP: usize = 256;
/// A commit costs about the same for one entry as for twenty, so under load it pays to wait for more.
const GATHER_TIME: Duration = Duration::from_micros(400);
const SWEEP_EVERY: Duration = Duration::from_secs(60);
const SWEPT_AT_ONCE: usize = 2000;

/// What a write must survive.
#[derive(Clone, Copy, PartialEq)]
pub enum Durability {
    Kill,
    PowerCut,
}

struct Job {
    writes: Vec<Write>,
    durability: Durability,
    done: oneshot::Sender<Result<(), StoreError>>,
}

pub struct Writer(Sender<Job>);

impl Writer {
    pub fn start(connection: Connection) -> Self {
        let (jobs, queue) = mpsc::channel();
        std::thread::spawn(move || work(connection, &queue));
        Self(jobs)
    }

    pub async fn commit(
        &self,
        writes: Vec<Write>,
        durability: Durability,
    ) -> Result<(), StoreError> {
        let stopped = || StoreError::Failed("the writer has stopped".to_owned());
        let (done, result) = oneshot::channel();
        self.0.send(Job { writes, durability, done }).map_err(|_| stopped())?;
        result.await.map_err(|_| stopped())?
    }
}

fn work(mut connection: Connection, queue: &Receiver<Job>) {
    let (mut next_sweep, mut in_force, mut is_busy) = (Instant::now(), None, false);
    loop {
        match queue.recv_timeout(next_sweep.saturating_duration_since(Instant::now())) {
            Ok(first) => {
                if is_busy {
                    std::thread::sleep(GATHER_TIME);
                }
                let group: Vec<_> =
                    std::iter::once(first).chain(queue.try_iter().take(LARGEST_GROUP)).collect();
                is_busy = group.len() > 1;
                let held = commit_group(&mut connection, &group, &mut in_force).map_err(failed);
                for (index, job) in group.into_iter().enumerate() {
                    let held = held.as_ref().map(|held| held[index]).map_err(StoreError::clone);
                    let _ =
                        job.done.send(held.and_then(|held| {
                            held.then_some(()).ok_or(StoreError::ConditionFailed)
                        }));
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if Instant::now() >= next_sweep {
            let more_left = sweep(&connection).is_ok_and(|swept| swept == SWEPT_AT_ONCE);
            next_sweep =
                Instant::now() + if more_left { Duration::from_millis(100) } else { SWEEP_EVERY };
        }
    }
}

/// For each job, whether its conditions held.
fn commit_group(
    connection: &mut Connection,
    group: &[Job],
    in_force: &mut Option<bool>,
) -> rusqlite::Result<Vec<bool>> {
    let sync = group.iter().any(|job| job.durability == Durability::PowerCut);
    if *in_force != Some(sync) {
        connection.pragma_update(None, "synchronous", if sync { "FULL" } else { "NORMAL" })?;
        *in_force = Some(sync);
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let held =
        group.iter().map(|job| apply(&transaction, &job.writes)).collect::<Result<_, _>>()?;
    transaction.commit()?;
    Ok(held)
}

fn apply(connection: &Connection, writes: &[Write]) -> rusqlite::Result<bool> {
    for write in writes {
        let holds = match write.condition() {
            Condition::Always => true,
            Condition::Absent => get(connection, write.key())?.is_none(),
            Condition::Version(version) => {
                get(connection, write.key())?.is_some_and(|item| item.version == *version)
            }
        };
        if !holds {
            return Ok(false);
        }
    }
    for write in writes {
        match write {
            Write::Put(item, _) => {
                let (key, index) = (&item.key, item.index.as_ref());
                let (index_pk, index_sk) =
                    (index.map(|key| &key.partition), index.map(|key| &key.sort));
                let mut put = connection
                    .prepare_cached("INSERT OR REPLACE INTO items VALUES (?, ?, ?, ?, ?, ?, ?)")?;
                put.execute(params![
                    key.partition,
                    key.sort,
                    item.version,
                    &item.data[..],
                    item.expires_at,
                    index_pk,
                    index_sk
                ])?
            }
            Write::Delete(key, _) => connection
                .prepare_cached("DELETE FROM items WHERE pk = ? AND sk = ?")?
                .execute([&key.partition, &key.sort])?,
        };
    }
    Ok(true)
}

fn sweep(connection: &Connection) -> rusqlite::Result<usize> {
    let expired =
        "DELETE FROM items WHERE rowid IN (SELECT rowid FROM items WHERE expires_at <= ? LIMIT ?)";
    connection.execute(expired, params![time::now().as_second(), SWEPT_AT_ONCE as i64])
}
