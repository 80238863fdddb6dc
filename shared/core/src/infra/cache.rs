//! What a process remembers.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{borrow::Borrow, hash::Hash};

use moka::future::Cache;
use tokio::sync::OnceCell;

use crate::{Result, base::limits::CACHE_TIME};

/// An entry that is used this near its end is read again, so that no busy caller waits for that.
const RENEWAL_LEAD: Duration = Duration::from_millis(500);
const MOST_ENTRIES: usize = 10_000;

pub fn expiring<K, V>(capacity: u64, kept: Duration) -> Cache<K, V>
where
    K: Hash + Eq + Send + Sync + 'static,
    V: Clone + Send + Sync + 'static,
{
    Cache::builder().max_capacity(capacity).time_to_live(kept).build()
}

/// Callers that miss together share one load, whose state a hit does not have to carry.
pub async fn get_or_load<K, V, F>(
    cache: &Cache<K, V>,
    key: &K,
    load: impl FnOnce() -> F,
) -> Result<V>
where
    K: Clone + Hash + Eq + Send + Sync + 'static,
    V: Clone + Send + Sync + 'static,
    F: Future<Output = Result<V>>,
{
    match cache.get(key).await {
        Some(known) => Ok(known),
        None => {
            Box::pin(cache.try_get_with_by_ref(key, load())).await.map_err(Arc::unwrap_or_clone)
        }
    }
}

struct Reading<V> {
    /// Its age counts from here, so a read that a frozen Lambda finishes late is not taken as new.
    began: Instant,
    outcome: OnceCell<Result<V>>,
    is_being_renewed: AtomicBool,
}

impl<V: Clone> Reading<V> {
    fn begin() -> Arc<Self> {
        let (began, is_being_renewed) = (Instant::now(), AtomicBool::new(false));
        Arc::new(Self { began, outcome: OnceCell::new(), is_being_renewed })
    }

    fn is_good(&self, now: Instant) -> bool {
        now < self.began + CACHE_TIME && !matches!(self.outcome.get(), Some(Err(_)))
    }

    /// Callers that miss together share one load.
    async fn outcome<F: Future<Output = Result<V>>>(&self, load: impl FnOnce() -> F) -> Result<V> {
        match self.outcome.get() {
            Some(known) => known.clone(),
            None => Box::pin(self.outcome.get_or_init(load)).await.clone(),
        }
    }
}

type Readings<K, V> = HashMap<K, Arc<Reading<V>>>;

/// A few seconds' memory of what the store said.
pub struct Recent<K, V>(Arc<Mutex<Readings<K, V>>>);

impl<K: Hash + Eq + Send + 'static, V: Clone + Send + Sync + 'static> Recent<K, V> {
    pub fn new() -> Self {
        Self(Arc::default())
    }

    pub async fn get<F>(&self, key: &K, load: impl FnOnce() -> F) -> Result<V>
    where
        K: Clone,
        F: Future<Output = Result<V>>,
    {
        self.reading(key, Instant::now()).outcome(load).await
    }

    /// As [`get`](Self::get), for what every call needs.
    pub async fn kept_fresh<Q, F>(&self, key: &Q, load: impl FnOnce() -> F) -> Result<V>
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned = K> + ?Sized,
        F: Future<Output = Result<V>> + Send + 'static,
    {
        let now = Instant::now();
        let reading = self.reading(key, now);
        match reading.outcome.get() {
            Some(known)
                if now + RENEWAL_LEAD >= reading.began + CACHE_TIME
                    && !reading.is_being_renewed.swap(true, Relaxed) =>
            {
                self.renew(key.to_owned(), reading.clone(), load());
                known.clone()
            }
            _ => reading.outcome(load).await,
        }
    }

    /// However long ago.
    pub fn is_empty_or_has_met<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        let readings = self.readings();
        readings.is_empty() || readings.contains_key(key)
    }

    /// A load that began before this is not remembered.
    pub fn forget(&self) {
        self.readings().clear();
    }

    fn readings(&self) -> MutexGuard<'_, Readings<K, V>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn reading<Q>(&self, key: &Q, now: Instant) -> Arc<Reading<V>>
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned = K> + ?Sized,
    {
        let mut readings = self.readings();
        if let Some(reading) = readings.get(key).filter(|it| it.is_good(now)) {
            return reading.clone();
        }
        if readings.len() >= MOST_ENTRIES {
            // Half must go, or a flood of new keys would have each one search them all.
            let mut kept = 0..MOST_ENTRIES / 2;
            readings.retain(|_, it| it.is_good(now) && kept.next().is_some());
        }
        let reading = Reading::begin();
        readings.insert(key.to_owned(), reading.clone());
        reading
    }

    fn renew<F>(&self, key: K, old: Arc<Reading<V>>, load: F)
    where
        F: Future<Output = Result<V>> + Send + 'static,
    {
        let (recent, new) = (Self(self.0.clone()), Reading::begin());
        tokio::spawn(async move {
            if new.outcome(|| load).await.is_ok()
                && let Some(current) = recent.readings().get_mut(&key)
                && Arc::ptr_eq(current, &old)
            {
                *current = new;
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use futures::future::ready;

    use super::*;

    fn near_its_end(value: u8) -> Recent<(), u8> {
        let reading = Reading {
            began: Instant::now() + RENEWAL_LEAD - CACHE_TIME,
            outcome: OnceCell::new_with(Some(Ok(value))),
            is_being_renewed: AtomicBool::new(false),
        };
        Recent(Arc::new(Mutex::new(HashMap::from([((), Arc::new(reading))]))))
    }

    #[tokio::test]
    async fn an_entry_near_its_end_is_read_again_once_and_nobody_waits() {
        let recent = near_its_end(1);
        assert_eq!(recent.kept_fresh(&(), || ready(Ok(2))).await.ok(), Some(1));
        assert_eq!(recent.kept_fresh(&(), || ready(Ok(3))).await.ok(), Some(1));
        tokio::task::yield_now().await;
        assert_eq!(recent.kept_fresh(&(), || ready(Ok(4))).await.ok(), Some(2));
    }

    #[tokio::test]
    async fn a_renewal_that_began_before_a_change_is_not_remembered() {
        let recent = near_its_end(1);
        recent.kept_fresh(&(), || ready(Ok(1))).await.unwrap();
        recent.forget();
        recent.kept_fresh(&(), || ready(Ok(2))).await.unwrap();
        tokio::task::yield_now().await;
        assert_eq!(recent.kept_fresh(&(), || ready(Ok(3))).await.ok(), Some(2));
    }
}
