//! Remote MCP servers as plugins.

pub mod param_headers;
mod reply;
mod session;
mod tools;
mod wire;

pub use reply::judge;
pub use session::{McpClient, Operation};
pub use tools::merge;
