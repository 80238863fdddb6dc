//! Reads are retried, and writes are not.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::{Answer, World};

fn fail_once(world: &World, path: &str, failure: Answer) {
    let failure = Mutex::new(Some(failure));
    world
        .upstream
        .script(path, move |_| failure.lock().unwrap().take().unwrap_or(Answer::empty(200)));
}

#[tokio::test]
async fn a_passing_failure_is_retried_for_a_read_and_never_for_a_write() {
    let world = World::bank().await;
    for failure in [429, 502, 503, 504].map(Answer::empty).into_iter().chain([Answer::HangUp]) {
        fail_once(&world, "/thing", failure.clone());
        world.call("ACME_GET", json!({})).await.expect(200);
        assert_eq!(world.upstream.take().len(), 2);
        fail_once(&world, "/pay", failure);
        world.call("ACME_PAY", json!({})).await.has(json!({"success": false}));
        world.upstream.take_one();
    }
}

#[tokio::test]
async fn retries_are_few_and_respect_retry_after() {
    let world = World::bank().await;
    for (answer, requests) in [
        (Answer::empty(503), 3),
        (Answer::empty(500), 1),
        (Answer::empty(404), 1),
        (Answer::empty(429).header("retry-after", "60"), 1),
    ] {
        world.upstream.on("/thing", answer);
        world.call("ACME_GET", json!({})).await.error(502, "upstream_error");
        assert_eq!(world.upstream.take().len(), requests);
    }
    fail_once(&world, "/thing", Answer::empty(429).header("retry-after", "1"));
    let start = Instant::now();
    world.call("ACME_GET", json!({})).await.expect(200);
    assert!(start.elapsed() >= Duration::from_secs(1));
}

#[tokio::test]
async fn a_pause_that_would_outlast_the_deadline_is_left_to_the_caller() {
    let world = World::impatient().await;
    world.install_connected("acme", json!({})).await;
    world.upstream.on("/thing", Answer::empty(429).header("retry-after", "4"));
    let reply = world.call("ACME_GET", json!({})).await.error(502, "upstream_error");
    reply.has(json!({"retryAfterMs": 4000}));
    world.upstream.take_one();
}
