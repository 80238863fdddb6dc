//! Routes and wire types. A Lambda mounts one of [`functions`], and `serve` mounts them all.

mod admin;
mod agent;
mod api;
mod console;
mod extract;
pub mod functions;
pub mod logging;
mod mcp;
mod openapi;
mod pages;
mod params;
mod public_url;
mod reply;
mod route;

pub use api::execute::{ExecuteReply, ExecuteRequest};
pub use extract::read_body;
pub use public_url::PublicUrl;
pub use reply::ApiError;
pub use route::{App, Route, router};
