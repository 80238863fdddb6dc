//! Talking to services: renewing and testing credentials, and sending over HTTP or MCP.

pub mod embedder;
pub(crate) mod issuer;
pub(crate) mod mcp;
pub mod oauth;
pub(crate) mod openid;
pub(crate) mod renewal;
pub(crate) mod revocation;
pub(crate) mod sender;
pub(crate) mod verify;

pub use mcp::param_headers;
