//! How a record begins: with its format, and what a reader must know.

use serde::{Deserialize, Serialize};

use crate::{Result, base::json};

/// Every release can read it.
const PLAIN: &[u8] = br#"{"format":1,"#;

/// Only some can. Release 0.1.0 refuses any format but 1.
#[derive(Serialize, Deserialize)]
struct Demands {
    format: u32,
    needs: Vec<String>,
}

/// The record's own members follow it.
pub fn head(needs: &[String]) -> Result<Vec<u8>> {
    if needs.is_empty() {
        return Ok(PLAIN.to_vec());
    }
    let mut head = json::encode(&Demands { format: 2, needs: needs.to_vec() })?;
    head.splice(head.len() - 1.., *b",");
    Ok(head)
}

/// `None` for a format that this release does not know.
pub fn needs(record: &[u8]) -> Option<Vec<String>> {
    if record.starts_with(PLAIN) {
        return Some(Vec::new());
    }
    let Demands { format, needs } = serde_json::from_slice(record).ok()?;
    (format == 2 && !needs.is_empty()).then_some(needs)
}

/// The same record, byte for byte, under other needs.
pub fn with_needs(record: &[u8], change: impl FnOnce(&mut Vec<String>)) -> Option<Vec<u8>> {
    let mut needs = needs(record)?;
    let members = record.strip_prefix(&*head(&needs).ok()?)?;
    change(&mut needs);
    Some([&*head(&needs).ok()?, members].concat())
}
