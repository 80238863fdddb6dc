//! `toolgate rotate-key` on a data folder.

use serde_json::json;

use crate::support::{ADMIN_KEY, CLIENT_SECRET, OAuthWorld, Ran, USER, toolgate};

#[tokio::test]
async fn an_interrupted_rotation_is_finished_and_the_old_key_is_not_needed() {
    let world = OAuthWorld::new(json!({})).await;
    world.import(-1).await;
    let master = || std::fs::read(world.gateway.data().join("master.key")).unwrap();
    let old = master();
    for step in ["begin", "rewrap?limit=1"] {
        let path = format!("/api/v1/admin/rotation/{step}");
        world.project.post(&path, json!(null)).await.error(403, "forbidden");
        world.admin.post(&path, json!(null)).await.ok();
    }
    let mut command = toolgate();
    command.args(["rotate-key", "--json", "--url", &world.gateway.url]);
    command.env("TOOLGATE_ADMIN_KEY", ADMIN_KEY);
    assert_eq!(Ran::of(command, "").await.json()["moved"], 1);
    assert_ne!(master(), old);

    let mut copies = world.gateway.files();
    copies.retain(|path| path.extension() == Some("key".as_ref()));
    copies.retain(|path| !path.ends_with("master.key") && !path.ends_with("url.key"));
    assert_eq!(copies.len(), 1, "{copies:?}");
    std::fs::remove_file(&copies[0]).unwrap();
    let fresh = world.gateway.sibling().await;
    fresh.client(ADMIN_KEY).execute(json!({"userId": USER, "tool": "ACME_GET"})).await.expect(200);
    assert_eq!(world.provider.take_one().form()["client_secret"], CLIENT_SECRET);
}

#[tokio::test]
async fn a_rotation_finished_too_soon_retires_no_key() {
    let world = OAuthWorld::new(json!({})).await;
    world.import(3600).await;
    let key =
        world.admin.post("/api/v1/admin/rotation/begin", json!(null)).await.string("masterKey");
    let finish = format!("/api/v1/admin/rotation/finish?masterKey={key}");
    world.admin.post(&finish, json!(null)).await.error(409, "conflict");
    let fresh = world.gateway.sibling().await;
    fresh.client(ADMIN_KEY).execute(json!({"userId": USER, "tool": "ACME_GET"})).await.expect(200);
}
