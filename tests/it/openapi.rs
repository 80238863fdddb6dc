//! `/openapi.json`, and its copy in the docs, which shows each change of the contract in review.

use std::collections::BTreeSet;
use std::{env, fs};

use serde_json::{Value, json};

use crate::support::{Gateway, Options};

const SNAPSHOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/openapi.json");

/// Asks without a key, and leaves out the gateway's own address.
async fn description() -> Value {
    let gateway = Gateway::start(Options::default()).await;
    let mut description = gateway.client("").get("/openapi.json").await.ok().json;
    let servers = description.as_object_mut().unwrap().shift_remove("servers");
    assert_eq!(servers, Some(json!([{"url": gateway.url}])));
    description
}

#[tokio::test]
async fn the_snapshot_is_what_the_gateway_serves() {
    let served = format!("{:#}\n", description().await);
    if env::var_os("UPDATE_SNAPSHOT").is_some() {
        fs::write(SNAPSHOT, &served).unwrap();
    }
    assert!(
        fs::read_to_string(SNAPSHOT).unwrap() == served,
        "docs/openapi.json is out of date. Run `UPDATE_SNAPSHOT=1 cargo test --test it openapi::` and review the difference."
    );
}

#[tokio::test]
async fn every_route_has_an_id_of_its_own_and_a_reply_that_is_no_error() {
    let (description, mut ids) = (description().await, BTreeSet::new());
    for route in toolgate_http::functions::all() {
        let operation = &description["paths"][route.path][route.method.as_str().to_lowercase()];
        let id = operation["operationId"].as_str().unwrap();
        assert!(id.chars().all(|letter| letter.is_ascii_alphabetic()), "{id}");
        assert!(ids.insert(id), "two routes are called {id}");
        let mut statuses = operation["responses"].as_object().unwrap().keys();
        assert!(statuses.any(|status| status.starts_with(['2', '3'])), "{id} only fails");
    }
}
