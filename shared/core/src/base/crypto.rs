//! Hashes, random text, and a string that cannot be printed by accident.

use std::collections::BTreeMap;

use aws_lc_rs::{constant_time, digest, hmac};
use schemars::JsonSchema;
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize, Serializer};

use crate::{Error, Result};

pub fn sha256(bytes: impl AsRef<[u8]>) -> [u8; 32] {
    let mut hash = [0; 32];
    hash.copy_from_slice(digest::digest(&digest::SHA256, bytes.as_ref()).as_ref());
    hash
}

pub fn sha256_hex(bytes: impl AsRef<[u8]>) -> String {
    hex_of::<64>(&sha256(bytes))
}

/// Several times quicker than `hex::encode` or `format!`, and every call makes a few of these.
pub(crate) fn hex_of<const DIGITS: usize>(bytes: &[u8]) -> String {
    let mut digits = [b'0'; DIGITS];
    let _ = hex::encode_to_slice(bytes.get(..DIGITS / 2).unwrap_or_default(), &mut digits);
    str::from_utf8(&digits).unwrap_or_default().to_owned()
}

/// 128 bits of a hash as 32 hex digits, for naming things.
pub fn fingerprint(bytes: impl AsRef<[u8]>) -> String {
    hex_of::<32>(&sha256(bytes))
}

pub fn hmac_hex(key: &[u8], message: impl AsRef<[u8]>) -> String {
    hex::encode(hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, key), message.as_ref()))
}

pub fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    aws_lc_rs::rand::fill(&mut bytes)
        .map_err(|cause| Error::unavailable("random source", cause))?;
    Ok(bytes)
}

pub fn random_hex<const BYTES: usize>() -> Result<String> {
    Ok(hex::encode(random::<BYTES>()?))
}

pub fn same(a: &str, b: &str) -> bool {
    constant_time::verify_slices_are_equal(a.as_bytes(), b.as_bytes()).is_ok()
}

/// Has no `Display` and no `Serialize`, and is wiped when dropped.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, description = "", extend("format" = "password"))]
pub struct Secret(#[schemars(with = "String")] SecretString);

impl Secret {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into().into())
    }

    pub fn expose(&self) -> &str {
        self.0.expose_secret()
    }

    /// For `serialize_with`, on the types whose only serialised form is sealed.
    pub(crate) fn for_sealing<S: Serializer>(
        secret: &Option<Self>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        secret.as_ref().map(Self::expose).serialize(to)
    }

    pub(crate) fn all_for_sealing<S: Serializer>(
        secrets: &BTreeMap<String, Self>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_map(secrets.iter().map(|(name, secret)| (name, secret.expose())))
    }
}
