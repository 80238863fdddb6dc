//! Envelope encryption. A master key wraps one data key for each plugin, and that key seals its secrets.

mod cipher;
mod local;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{collections::HashMap, time::Duration};

use async_trait::async_trait;
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
pub use cipher::DataKey;
use derive_new::new;
pub use local::{KeyRing, LocalKeys};
use moka::future::Cache;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::base::json;
use crate::infra::cache::{self, expiring};
use crate::infra::store::{Condition, Query, Record, Records, RowId, layout};
use crate::{Error, Result};

/// How long an unwrapped data key stays in memory, and so how long a revoked master key still works.
const DATA_KEY_TIME: Duration = Duration::from_secs(15 * 60);

/// A first call to any other plugin waits for its key to be opened.
const KEYS_READ_AHEAD: usize = 100;

/// KMS, or a key file. `scope` is bound to the wrapped key, and may be logged by the key service.
#[async_trait]
pub trait KeyService: Send + Sync {
    /// Names the master key that new data keys are wrapped under.
    async fn current(&self) -> Result<String>;

    async fn generate(&self, master: &str, scope: &str) -> Result<(DataKey, Vec<u8>)>;

    async fn unwrap(&self, master: &str, scope: &str, wrapped: &[u8]) -> Result<DataKey>;

    fn begin_rotation(&self) -> Result<()>;

    /// Returns advice on the old key.
    fn finish_rotation(&self) -> Result<String>;
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct WrappedKey {
    master: String,
    scope: String,
    #[serde(with = "base64_text")]
    wrapped: Vec<u8>,
}

impl Record for WrappedKey {
    fn row(&self) -> RowId {
        layout::data_key(&self.master, &self.scope)
    }
}

/// A secret as it is stored. It opens with the master key alone, and only for the row it was sealed for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sealed {
    key: WrappedKey,
    /// The nonce, the ciphertext and the tag.
    #[serde(with = "base64_text")]
    ciphertext: Vec<u8>,
}

impl Sealed {
    pub(crate) fn master(&self) -> &str {
        &self.key.master
    }

    pub(crate) fn scope(&self) -> &str {
        &self.key.scope
    }
}

#[derive(new)]
pub struct Vault {
    service: Option<Arc<dyn KeyService>>,
    store: Records,
    #[new(value = "expiring(10_000, DATA_KEY_TIME)")]
    sealing: Cache<RowId, WrappedKey>,
    #[new(value = "expiring(10_000, DATA_KEY_TIME)")]
    unwrapped: Cache<WrappedKey, Arc<DataKey>>,
    /// By scope, those that were read ahead and that nobody has yet had opened.
    #[new(default)]
    unopened: Mutex<HashMap<String, WrappedKey>>,
}

impl Vault {
    pub(crate) fn service(&self) -> Result<&dyn KeyService> {
        self.service.as_deref().ok_or_else(|| Error::unavailable("key service", "there is none"))
    }

    pub async fn seal(&self, scope: &str, row: &RowId, value: &impl Serialize) -> Result<Sealed> {
        self.seal_under(self.sealing_key(scope).await?, row, json::encode(value)?).await
    }

    /// Under the data key of the secret that it replaces, which needs no right but to decrypt.
    pub async fn reseal(&self, old: &Sealed, row: &RowId, new: &impl Serialize) -> Result<Sealed> {
        self.seal_under(old.key.clone(), row, json::encode(new)?).await
    }

    async fn seal_under(&self, key: WrappedKey, row: &RowId, plain: Vec<u8>) -> Result<Sealed> {
        let ciphertext = self.data_key(&key).await?.seal(&binding(&key.scope, row), plain)?;
        Ok(Sealed { key, ciphertext })
    }

    pub async fn open<T: DeserializeOwned>(&self, row: &RowId, sealed: &Sealed) -> Result<T> {
        let key = self.data_key(&sealed.key).await?;
        let altered = || format!("the secret in {row:?} was altered or belongs elsewhere");
        key.open_json(&binding(sealed.scope(), row), &sealed.ciphertext)
            .ok_or_else(|| Error::unavailable("vault", altered()))
    }

    /// Short text that a caller holds and brings back. It opens until the master key changes.
    pub async fn seal_text(
        &self,
        scope: &str,
        bound: &[u8],
        it: &impl Serialize,
    ) -> Result<String> {
        let key = self.data_key(&self.sealing_key(scope).await?).await?;
        Ok(BASE64_URL_SAFE_NO_PAD.encode(key.seal(bound, json::encode(it)?)?))
    }

    /// `None` for text that was altered, or is bound to something else.
    pub async fn open_text<T: DeserializeOwned>(
        &self,
        scope: &str,
        bound: &[u8],
        text: &str,
    ) -> Result<Option<T>> {
        let key = self.data_key(&self.sealing_key(scope).await?).await?;
        Ok(BASE64_URL_SAFE_NO_PAD
            .decode(text)
            .ok()
            .and_then(|sealed| key.open_json(bound, &sealed)))
    }

    /// Reads the wrapped data keys, so that one can be opened before any secret has named it.
    pub async fn read_ahead(&self) -> Result<()> {
        let master = self.service()?.current().await?;
        let first = Query { limit: Some(KEYS_READ_AHEAD), ..Query::all(layout::DATA_KEYS) };
        let keys = self.store.list::<WrappedKey>(&first).await?.records.into_iter();
        let current = keys.filter(|key| key.master == master);
        self.unopened().extend(current.map(|key| (key.scope.clone(), key)));
        Ok(())
    }

    pub(crate) fn has_read_ahead(&self) -> bool {
        !self.unopened().is_empty()
    }

    /// A failure is left for whoever needs the key to meet.
    pub(crate) async fn open_ahead(&self, scope: &str) {
        let Some(key) = self.unopened().remove(scope) else { return };
        let _ = self.data_key(&key).await;
    }

    fn unopened(&self) -> MutexGuard<'_, HashMap<String, WrappedKey>> {
        self.unopened.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Asks the key service itself, past every cache.
    pub(crate) async fn self_test(&self) -> Result<()> {
        let master = self.service()?.current().await?;
        let (_, wrapped) = self.service()?.generate(&master, "calls").await?;
        self.service()?.unwrap(&master, "calls", &wrapped).await.map(drop)
    }

    async fn sealing_key(&self, scope: &str) -> Result<WrappedKey> {
        let master = self.service()?.current().await?;
        let row = layout::data_key(&master, scope);
        let load = || {
            self.store.retry(|| async {
                if let Some(known) = self.store.read(&row).await? {
                    return Ok((Vec::new(), known));
                }
                let (plain, wrapped) = self.service()?.generate(&master, scope).await?;
                let key = WrappedKey { master: master.clone(), scope: scope.to_owned(), wrapped };
                self.unwrapped.insert(key.clone(), Arc::new(plain)).await;
                Ok((vec![key.put(Condition::Absent)?], key))
            })
        };
        cache::get_or_load(&self.sealing, &row, load).await
    }

    async fn data_key(&self, key: &WrappedKey) -> Result<Arc<DataKey>> {
        let unwrap = || async {
            self.service()?.unwrap(&key.master, &key.scope, &key.wrapped).await.map(Arc::new)
        };
        cache::get_or_load(&self.unwrapped, key, unwrap).await
    }
}

/// The associated data. A row's id holds its owner, plugin and id.
fn binding(scope: &str, row: &RowId) -> Vec<u8> {
    [scope, &row.partition, &row.sort].join("\0").into_bytes()
}

mod base64_text {
    use base64::{Engine, prelude::BASE64_STANDARD};
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(bytes: &[u8], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&BASE64_STANDARD.encode(bytes))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u8>, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(from)?).map_err(D::Error::custom)
    }
}
