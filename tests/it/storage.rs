//! The data folder: shared by several processes, surviving `kill -9`, and failing honestly.

use serde_json::{Value, json};

use crate::support::{ADMIN_KEY, TOKEN, USER, World, eventually, merged};

#[tokio::test]
async fn keys_plugins_and_connections_survive_a_kill() {
    let mut world = World::simple().await;
    world.restart().await;
    world.call("ACME_GET", json!({})).await.expect(200);
    assert_eq!(
        world.upstream.take_one().header("authorization").unwrap(),
        format!("Bearer {TOKEN}")
    );
}

#[tokio::test]
async fn another_process_sees_a_disconnect_at_once_and_other_changes_soon() {
    let world = World::simple().await;
    let id = world.connect("bob", "acme", json!({"token": "secret"})).await;
    let key = json!({"kind": "project", "name": "doomed"});
    let key = world.admin.post("/api/v1/admin/keys", key).await.expect(201);
    let sibling = world.gateway.sibling().await;
    let (there, doomed) = (sibling.client(ADMIN_KEY), sibling.client(&key.string("key")));
    let call = |user| json!({"userId": user, "tool": "ACME_GET"});
    doomed.execute(call("bob")).await.expect(200);

    world.project.delete(&format!("/api/v1/connections/{id}")).await.ok();
    there.execute(call("bob")).await.error(409, "not_connected");

    world.admin.delete(&format!("/api/v1/admin/keys/{}", key.string("id"))).await.ok();
    world.review("acme", json!({"reviewStatus": "declined"})).await.ok();
    eventually("the key is dead", async || doomed.get("/api/v1/tools").await.status == 401).await;
    eventually("the tool is gone", async || there.execute(call(USER)).await.status == 404).await;
}

#[tokio::test]
async fn processes_that_start_together_on_an_empty_folder_share_one_key() {
    let mut world = World::new().await;
    world.gateway.kill();
    std::fs::remove_dir_all(world.gateway.data()).unwrap();
    let gateways = futures::future::join_all((0..4).map(|_| world.gateway.sibling())).await;
    let clients: Vec<_> = gateways.iter().map(|gateway| gateway.client(ADMIN_KEY)).collect();
    world.admin = clients[0].clone();
    world.install("acme", json!({})).await;

    futures::future::join_all(clients.iter().enumerate().map(async |(n, client)| {
        let connection =
            json!({"userId": n.to_string(), "plugin": "acme", "credentials": {"token": "secret"}});
        client.post("/api/v1/connections", connection).await.expect(201);
    }))
    .await;
    let calls = clients.iter().flat_map(|client| {
        (0..4).map(|n| client.execute(json!({"userId": n.to_string(), "tool": "ACME_GET"})))
    });
    for reply in futures::future::join_all(calls).await {
        reply.expect(200);
    }
    assert_eq!(clients[3].get("/api/v1/executions?limit=100").await.list("executions").len(), 16);
}

#[tokio::test]
async fn a_failing_store_is_503_and_never_a_missing_connection_or_key() {
    let world = World::simple().await;
    world.call("ACME_GET", json!({})).await.expect(200);
    world.upstream.take_one();
    world.gateway.database().execute_batch("ALTER TABLE items RENAME TO hidden").unwrap();
    world.call("ACME_GET", json!({})).await.error(503, "unavailable").omits("items");
    for route in ["connections?userId=alice", "plugins?userId=alice", "executions"] {
        world.project.get(&format!("/api/v1/{route}")).await.error(503, "unavailable");
    }
    world.upstream.assert_idle();

    world.gateway.database().execute_batch("ALTER TABLE hidden RENAME TO items").unwrap();
    world.call("ACME_GET", json!({})).await.expect(200);
}

#[tokio::test]
async fn the_caller_gets_the_result_even_if_the_log_cannot_be_written() {
    let world = World::simple().await;
    let refuse = "CREATE TRIGGER full BEFORE INSERT ON items BEGIN SELECT RAISE(FAIL, 'full'); END";
    world.gateway.database().execute_batch(refuse).unwrap();
    let reply = world.call("ACME_GET", json!({})).await.expect(200);
    world.project.get("/api/v1/executions").await.has(json!({"executions": []}));
    assert!(world.gateway.stdout().contains(&reply.string("executionId")));
}

#[tokio::test]
async fn the_wrong_master_key_is_503_and_loses_nothing() {
    let mut world = World::simple().await;
    let path = world.gateway.data().join("master.key");
    let right = std::fs::read(&path).unwrap();
    std::fs::write(&path, "ab".repeat(32)).unwrap();
    world.restart().await;
    world.call("ACME_GET", json!({})).await.error(503, "unavailable");
    world.upstream.assert_idle();

    std::fs::write(&path, right).unwrap();
    world.restart().await;
    world.call("ACME_GET", json!({})).await.expect(200);
}

#[tokio::test]
async fn credentials_copied_to_another_users_row_do_not_open() {
    let world = World::simple().await;
    let victim = world.connect("carol", "acme", json!({"token": "carol-token"})).await;
    let thief = world.connect("mallory", "acme", json!({"token": "mallory-token"})).await;
    let database = world.gateway.database();
    let row = "pk LIKE 'CONNECTION#%' AND sk LIKE '%#' || ?1";
    let read = |id: &str| -> Value {
        let select = format!("SELECT data FROM items WHERE {row}");
        serde_json::from_slice(
            &database.query_row(&select, [id], |row| row.get::<_, Vec<u8>>(0)).unwrap(),
        )
        .unwrap()
    };
    let (stolen, own) = (read(&victim), read(&thief));
    assert_eq!(own["format"], 1);
    assert_ne!(stolen["sealed"], own["sealed"]);
    let only_the_secret = merged(own.clone(), json!({"sealed": stolen["sealed"]}));
    for (record, status) in [(stolen, 503), (only_the_secret, 503), (own, 200)] {
        let update = format!("UPDATE items SET data = ?2 WHERE {row}");
        assert_eq!(
            database.execute(&update, (&thief, record.to_string().into_bytes())).unwrap(),
            1
        );
        world
            .project
            .execute(json!({"userId": "mallory", "tool": "ACME_GET"}))
            .await
            .expect(status);
    }
    assert_eq!(world.upstream.take_one().header("authorization"), Some("Bearer mallory-token"));
}
