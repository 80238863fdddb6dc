//! Routes and wire types. A Lambda mounts one of [`functions`], and `serve` mounts them all.

mod admin;
mod api;
mod extract;
pub mod functions;
pub mod logging;
mod params;
mod reply;
mod route;

pub use route::{App, Route, router};
