//! The product itself. It knows nothing of HTTP servers, AWS or the command line.

pub mod access;
pub mod approvals;
pub mod audit;
mod cache;
pub mod catalog;
pub mod connections;
pub mod crypto;
pub mod doctor;
pub mod egress;
pub mod error;
pub mod execute;
pub mod export;
pub mod files;
mod gateway;
pub mod ids;
pub mod json;
pub mod limits;
pub mod links;
pub mod manifest;
mod mapping;
pub mod mcp;
mod metrics;
pub mod notices;
pub mod oauth;
pub mod page;
pub mod request;
pub mod schema;
mod search;
pub mod settings;
pub mod slugs;
pub mod store;
#[cfg(test)]
mod testing;
pub mod time;
pub mod trim;
pub mod vault;

pub use error::{Code, Error, Result};
pub use gateway::{Backends, Gateway, Options};
