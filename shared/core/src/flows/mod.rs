//! What takes several steps, or several parts.

pub mod accounts;
pub mod approvals;
pub mod authorization;
pub mod connect;
pub mod doctor;
pub(crate) mod embedding;
pub mod erasure;
pub(crate) mod keep_alive;
pub(crate) mod long_calls;
pub mod migration;
pub mod plugin_admin;
pub(crate) mod replan;
pub mod rotation;
pub mod sign_in;
pub mod triggers;
pub mod webhooks;
pub mod worker;
