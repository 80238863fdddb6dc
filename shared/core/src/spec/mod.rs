//! Manifests, and what follows from them. Pure functions: no I/O, and nothing that waits.

pub mod auth;
pub mod export;
pub mod fixed;
pub mod manifest;
pub(crate) mod mapping;
pub mod message;
pub mod pages;
pub mod redirects;
pub mod request;
pub mod schema;
pub mod search;
pub mod slugs;
pub mod trim;
pub mod watch;
