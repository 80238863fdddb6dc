//! Credentials from a link that needs confirming stay unused until the right person confirms.

use serde_json::{Value, json};

use crate::support::{Browser, OAuthWorld, Reply, USER, merged};

/// Finishes a link with `confirm`, and returns the query that the browser brings back.
async fn finish(world: &OAuthWorld, changes: Value) -> Value {
    let link = merged(json!({"confirm": true, "redirectUrl": "https://app.test/done"}), changes);
    world.sign_in(link).await.redirect().1
}

async fn confirm(world: &OAuthWorld, back: &Value, changes: Value) -> Reply {
    let path = format!("/api/v1/connections/{}/confirm", back["connectionId"].as_str().unwrap());
    world.project.post(&path, merged(json!({"userId": USER, "code": back["code"]}), changes)).await
}

#[tokio::test]
async fn a_pending_connection_works_only_after_its_code_is_posted() {
    let world = OAuthWorld::new(json!({})).await;
    let back = finish(&world, json!({})).await;
    confirm(&world, &back, json!({"code": "guess"})).await.error(404, "not_found");
    let listed = world.assert_connections(json!([{"status": "pending"}])).await;
    listed.omits(back["code"].as_str().unwrap());
    world.run().await.error(409, "not_connected");
    let by_id = json!({"userId": USER, "tool": "ACME_GET", "connectionId": back["connectionId"]});
    world.project.execute(by_id).await.error(409, "not_connected");

    confirm(&world, &back, json!({})).await.expect(200).has(json!({"status": "active"}));
    world.assert_sends(&["access-1"]).await;
    confirm(&world, &back, json!({})).await.error(404, "not_found");
}

#[tokio::test]
async fn a_link_finished_by_someone_else_or_confirmed_too_late_never_works() {
    let world = OAuthWorld::new(json!({})).await;
    for other in [json!({"userId": "bob"}), json!({"userId": null, "agentId": USER})] {
        let back = finish(&world, json!({})).await;
        confirm(&world, &back, other).await.error(403, "forbidden");
        confirm(&world, &back, json!({})).await.error(404, "not_found");
    }
    let back = finish(&world, json!({})).await;
    let age = "UPDATE items SET expires_at = 1 WHERE expires_at > 0 AND pk LIKE 'CONNECTION#%'";
    assert_eq!(world.gateway.database().execute(age, []).unwrap(), 1);
    confirm(&world, &back, json!({})).await.error(404, "not_found");
    world.assert_connections(json!([])).await;
}

#[tokio::test]
async fn a_reconnect_leaves_the_old_credentials_in_use_until_it_is_confirmed() {
    let world = OAuthWorld::new(json!({})).await;
    let id = world.import(3600).await;
    for (user, status, token) in [("bob", 403, "access-0"), (USER, 200, "access-2")] {
        let back = finish(&world, json!({"connectionId": id})).await;
        world.assert_sends(&["access-0"]).await;
        confirm(&world, &back, json!({"userId": user})).await.expect(status);
        world.assert_sends(&[token]).await;
        world.assert_connections(json!([{"id": id, "status": "active"}])).await;
    }
}

#[tokio::test]
async fn confirm_url_holds_for_every_link_and_alone_gets_the_code() {
    let world = OAuthWorld::new(json!({})).await;
    let older = world.link(json!({"confirm": false, "redirectUrl": "https://other.test/"})).await;
    let setting = json!({"confirmUrl": "https://app.test/confirm"});
    world.admin.patch("/api/v1/admin/settings", setting).await.ok();
    let (address, back) = Browser::new().sign_in(&older).await.redirect();
    assert_eq!(address, "https://app.test/confirm");
    assert_eq!(back["redirectUrl"], "https://other.test/");
    world.run().await.error(409, "not_connected");

    let key = json!({"kind": "project", "name": "limited", "readOnly": true});
    let key = world.admin.post("/api/v1/admin/keys", key).await.string("key");
    let path = format!("/api/v1/connections/{}/confirm", back["connectionId"].as_str().unwrap());
    let body = json!({"userId": USER, "code": back["code"]});
    world.admin.with_key(&key).post(&path, body).await.error(403, "forbidden");
    confirm(&world, &back, json!({})).await.expect(200);
    world.assert_sends(&["access-1"]).await;
}
