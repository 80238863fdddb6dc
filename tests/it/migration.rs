//! The copies that calls read keys and plugins from, and `toolgate migrate`.

use serde_json::json;

use crate::support::{ADMIN_KEY, Ran, USER, World, toolgate};

const ORIGINALS: [&str; 2] = ["KEYS %", "CATALOG PLUGIN#%"];

async fn run(world: &World, arguments: &[&str]) -> String {
    let mut command = toolgate();
    command
        .args(arguments)
        .args(["--url", &world.gateway.url])
        .env("TOOLGATE_ADMIN_KEY", ADMIN_KEY);
    Ran::of(command, "").await.stdout
}

fn formats(world: &World) -> Vec<u64> {
    let rows = ORIGINALS.into_iter().flat_map(|pattern| world.gateway.rows(pattern));
    rows.map(|row| world.gateway.record(&row)["format"].as_u64().unwrap()).collect()
}

async fn as_first_released() -> World {
    let mut world = World::simple().await;
    assert!(run(&world, &["migrate", "--back"]).await.contains("Rewrote 2 keys and plugins"));
    assert_eq!((formats(&world), world.gateway.rows("% copy").len()), (vec![1, 1], 0));
    world.restart().await;
    world
}

#[tokio::test]
async fn a_call_reads_neither_of_the_shared_partitions() {
    let mut world = World::simple().await;
    // Release 0.1.0 would change a record and leave its copy, so it must refuse them all.
    assert_eq!(formats(&world), [2, 2]);
    let shared = "DELETE FROM items WHERE pk IN ('KEYS', 'CATALOG')";
    world.gateway.database().execute(shared, []).unwrap();
    world.restart().await;

    world.call("ACME_GET", json!({})).await.expect(200);
    assert_eq!(world.upstream.take_one().target, "/thing");
}

#[tokio::test]
async fn records_work_before_during_and_after_a_migration_and_keep_every_member() {
    let mut world = as_first_released().await;
    world.gateway.edit("KEYS %", |key| key["colour"] = json!("green"));
    let before = ORIGINALS.map(|it| world.gateway.record(&world.gateway.rows(it)[0]));
    world.call("ACME_GET", json!({})).await.expect(200);
    assert!(
        run(&world, &["doctor"]).await.contains("2 keys and plugins are stored as release 0.1.0")
    );

    // The audit entry, and one record with its copy.
    world.gateway.allow_writes(3);
    world.admin.post("/api/v1/admin/migration", json!({})).await.error(503, "unavailable");
    world.gateway.allow_all_writes();
    world.restart().await;
    world.call("ACME_GET", json!({})).await.expect(200);

    run(&world, &["migrate"]).await;
    assert_eq!((formats(&world), world.gateway.rows("% copy").len()), (vec![2, 2], 2));
    assert!(run(&world, &["migrate"]).await.contains("Rewrote 0 "));
    assert!(!run(&world, &["doctor"]).await.contains("toolgate migrate"));
    world.restart().await;
    world.call("ACME_GET", json!({})).await.expect(200);
    world.admin.get("/api/v1/admin/audit").await.mentions("store.migrated");

    run(&world, &["migrate", "--back"]).await;
    assert_eq!(ORIGINALS.map(|it| world.gateway.record(&world.gateway.rows(it)[0])), before);
    assert_eq!(world.upstream.take().len(), 3);
}

#[tokio::test]
async fn the_command_goes_on_past_one_step() {
    let world = World::new().await;
    futures::future::join_all((0..120).map(|_| world.key(json!({})))).await;
    let step = world.admin.post("/api/v1/admin/migration?back=true", json!({})).await;
    step.has(json!({"changed": 100, "left": 21}));
    run(&world, &["migrate", "--back"]).await;
    assert!(run(&world, &["migrate"]).await.contains("Rewrote 121 "));
}

#[tokio::test]
async fn a_key_of_which_only_the_copy_is_left_can_be_revoked() {
    let world = World::simple().await;
    let id = world.admin.get("/api/v1/admin/keys").await.column("keys", "id").remove(0);
    world.gateway.database().execute("DELETE FROM items WHERE pk = 'KEYS'", []).unwrap();
    world.admin.delete(&format!("/api/v1/admin/keys/{id}")).await.ok();
    world.call("ACME_GET", json!({})).await.error(401, "unauthorized");
}

#[tokio::test]
async fn a_revocation_and_a_removal_reach_the_record_and_its_copy() {
    for mut world in [World::simple().await, as_first_released().await] {
        let id = world.admin.get("/api/v1/admin/keys").await.column("keys", "id").remove(0);
        world.admin.delete(&format!("/api/v1/admin/keys/{id}")).await.ok();
        world.admin.patch("/api/v1/admin/plugins/acme", json!({"status": "inactive"})).await.ok();
        world.restart().await;

        world.call("ACME_GET", json!({})).await.error(401, "unauthorized");
        let call = json!({"userId": USER, "tool": "ACME_GET"});
        world.admin.execute(call).await.error(404, "tool_not_found");
        world.admin.delete("/api/v1/admin/plugins/acme").await.ok();
        assert_eq!([world.gateway.rows("KEY%"), world.gateway.rows("%PLUGIN#%")].concat(), [""; 0]);
        world.upstream.assert_idle();
    }
}
