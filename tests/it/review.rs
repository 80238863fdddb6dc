//! Revisions, the five review states, and taking a plugin in and out of service.

use serde_json::{Value, json};

use crate::support::{USER, Upstream, World, tool};

const ACME: &str = "/api/v1/admin/plugins/acme";

fn at(path: &str) -> Value {
    json!({"tools": [tool("ACME_GET", &format!("GET {path}"), json!({}))]})
}

/// Both listings and execution agree that `ACME_GET` goes to `path`, or that it does not exist.
async fn assert_serving(world: &World, path: Option<&str>) {
    let plugins = world.project.get("/api/v1/plugins").await.column("plugins", "slug");
    assert_eq!(plugins, Vec::from_iter(path.map(|_| "acme")));
    assert_eq!(world.project.get("/api/v1/tools").await.column("tools", "path"), path.as_slice());
    let reply = world.call("ACME_GET", json!({})).await;
    if let Some(path) = path {
        reply.expect(200);
        assert_eq!(world.upstream.take_one().target, path);
    } else {
        reply.error(404, "tool_not_found").has(json!({"suggestions": []}));
        world.upstream.assert_idle();
    }
}

#[tokio::test]
async fn any_step_between_review_states_is_allowed_and_only_approved_serves() {
    const STATES: [&str; 5] =
        ["draft", "pending_review", "approved", "declined", "revision_requested"];
    let world = World::simple().await;
    for from in STATES {
        for to in STATES {
            world.review("acme", json!({"reviewStatus": from})).await.ok();
            let review = world.review("acme", json!({"reviewStatus": to, "note": "Seen."})).await;
            review.ok().has(json!({"reviewStatus": to}));
            assert_serving(&world, (to == "approved").then_some("/thing")).await;
        }
    }
}

#[tokio::test]
async fn a_new_plugin_is_a_draft_that_only_the_admin_sees() {
    let world = World::new().await;
    world.draft("acme", json!({})).await.ok().has(json!({"reviewStatus": "draft", "revision": 1}));
    assert_serving(&world, None).await;
    world.admin.get("/api/v1/admin/plugins").await.has(json!({"plugins": [{"slug": "acme"}]}));
    world.admin.get(ACME).await.has(json!({"slug": "acme", "reviewStatus": "draft"}));
}

#[tokio::test]
async fn an_approved_revision_serves_until_its_successor_is_approved() {
    let world = World::simple().await;
    let ids = async || {
        let plugins = world.project.get("/api/v1/plugins").await.column("plugins", "id");
        (plugins, world.project.get("/api/v1/tools").await.column("tools", "id"))
    };
    let ids_before = ids().await;
    world.draft("acme", at("/new")).await.has(json!({"revision": 2, "reviewStatus": "draft"}));
    assert_serving(&world, Some("/thing")).await;
    for (review, serving) in [
        (json!({"reviewStatus": "declined"}), Some("/thing")),
        (json!({"reviewStatus": "approved"}), Some("/new")),
        (json!({"reviewStatus": "approved", "revision": 1}), Some("/thing")),
        (json!({"reviewStatus": "declined", "revision": 1}), None),
        (json!({"reviewStatus": "approved", "revision": 2}), Some("/new")),
    ] {
        world.review("acme", review).await.ok();
        assert_serving(&world, serving).await;
    }
    assert_eq!(ids().await, ids_before);
}

#[tokio::test]
async fn an_identical_manifest_changes_nothing_whatever_its_layout() {
    let world = World::simple().await;
    let manifest = world.manifest("acme", json!({}));
    let reversed: Value = manifest.as_object().unwrap().clone().into_iter().rev().collect();
    for body in [manifest.to_string(), format!("{reversed:#}")] {
        let stored = world.admin.send_raw("PUT", ACME, body).await;
        stored.ok().has(json!({"revision": 1, "reviewStatus": "approved"}));
    }
    assert_serving(&world, Some("/thing")).await;
}

#[tokio::test]
async fn an_inactive_or_deleted_plugin_is_out_of_service() {
    let world = World::simple().await;
    world.admin.patch(ACME, json!({"status": "inactive"})).await.ok();
    assert_serving(&world, None).await;
    world.install("acme", at("/new")).await;
    assert_serving(&world, None).await;
    world.admin.patch(ACME, json!({"status": "active"})).await.ok();
    assert_serving(&world, Some("/new")).await;

    world.admin.delete(ACME).await.ok();
    assert_serving(&world, None).await;
    world.admin.get(ACME).await.error(404, "not_found");
    let listed = world.project.get(&format!("/api/v1/connections?userId={USER}")).await;
    listed.has(json!({"connections": [{"status": "reauth_required"}]}));
    // The same slug is now another plugin, which must not inherit the old credentials.
    world.install("acme", json!({})).await;
    world.call("ACME_GET", json!({})).await.error(409, "not_connected");
}

#[tokio::test]
async fn a_revision_with_another_origin_needs_a_new_sign_in_unless_connections_are_kept() {
    let (world, elsewhere) = (World::new().await, Upstream::start().await);
    for (slug, keep) in [("moved", false), ("kept", true)] {
        world.install_connected(slug, json!({})).await;
        world.draft(slug, json!({"baseUrl": elsewhere.url})).await.ok();
        world.review(slug, json!({"reviewStatus": "approved", "keepConnections": keep})).await.ok();
    }
    let refusal = world.call("MOVED_GET", json!({})).await;
    refusal.error(409, "reauth_required").has(json!({"plugin": "moved"}));
    elsewhere.assert_idle();
    world.call("KEPT_GET", json!({})).await.expect(200);
    assert!(elsewhere.take_one().header("authorization").is_some());

    let listed = world.project.get(&format!("/api/v1/connections?userId={USER}")).await;
    for connection in listed.list("connections") {
        let status = if connection["plugin"] == "kept" { "active" } else { "reauth_required" };
        assert_eq!(connection["status"], status, "{listed}");
    }
    world.project.get(&format!("/api/v1/plugins?userId={USER}")).await.has(json!({"plugins": [
        {"slug": "kept", "connected": true}, {"slug": "moved", "connected": false},
    ]}));
}

#[tokio::test]
async fn a_bad_review_or_status_changes_nothing() {
    let world = World::simple().await;
    for (slug, review, status, code) in [
        ("acme", json!({"reviewStatus": "rejected"}), 400, "invalid_request"),
        ("acme", json!({"note": "No state."}), 400, "invalid_request"),
        ("acme", json!({"reviewStatus": "declined", "revision": 9}), 404, "not_found"),
        ("ghost", json!({"reviewStatus": "approved"}), 404, "not_found"),
    ] {
        world.review(slug, review).await.error(status, code);
    }
    let paused = world.admin.patch(ACME, json!({"status": "paused"})).await;
    paused.error(400, "invalid_request").mentions("status");
    assert_serving(&world, Some("/thing")).await;
}
