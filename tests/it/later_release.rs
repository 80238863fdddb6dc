//! Records that a later release wrote. One that cannot be read costs itself, and no list.

use serde_json::{Value, json};

use crate::support::{ADMIN_KEY, Ran, USER, World, toolgate};

/// `acme` and `other`, both connected and called.
async fn world() -> World {
    let world = World::simple().await;
    world.install_connected("other", json!({})).await;
    for tool in ["ACME_GET", "OTHER_GET"] {
        world.call(tool, json!({})).await.expect(200);
    }
    world.upstream.take();
    world
}

fn needing(feature: &'static str) -> impl Fn(&mut Value) {
    move |record| (record["format"], record["needs"]) = (json!(2), json!([feature]))
}

fn edit_tools(world: &World, change: impl Fn(&mut Value)) {
    let id = world.gateway.record("CATALOG PLUGIN#ACME")["id"].as_str().unwrap().to_owned();
    let mut tools = world.manifest("acme", json!({}))["tools"].take();
    change(&mut tools[0]);
    let row = world.gateway.rows(&format!("PIECE#{id}#% 00000#%")).pop().unwrap();
    world.gateway.overwrite(&row, &zstd::encode_all(tools.to_string().as_bytes(), 1).unwrap());
}

async fn assert_lists_have_only_other(world: &World) {
    for path in ["tools?", "tools?userId=alice", "tools/search?q=get"] {
        let tools = world.project.get(&format!("/api/v1/{path}")).await.ok();
        assert_eq!(tools.column("tools", "slug"), ["OTHER_GET"], "{path}");
    }
    world.call("ACME_GET", json!({})).await.error(503, "unavailable").mentions("later release");
    world.upstream.assert_idle();
    world.call("OTHER_GET", json!({})).await.expect(200);
}

#[tokio::test]
async fn harmless_new_keys_are_read_past_and_outlive_a_change() {
    let mut world = world().await;
    world.gateway.edit("CATALOG PLUGIN#ACME", |plugin| {
        let head = &mut plugin["serving"]["head"];
        (head["mascots"], head["authMethods"][0]["hint"]) = (json!(["rocket"]), json!({"a": 1}));
    });
    edit_tools(&world, |tool| tool["mascots"] = json!(["anvil"]));
    for pattern in ["KEYS %", "CONNECTION#%", "LOG#%", "REVISION#%", "CATALOG PLUGIN#%"] {
        world.gateway.edit(pattern, |record| record["colour"] = json!("green"));
    }
    world.restart().await;

    world.call("ACME_GET", json!({})).await.expect(200);
    assert_eq!(world.project.get("/api/v1/tools").await.list("tools").len(), 2);
    assert_eq!(world.project.get("/api/v1/executions").await.list("executions").len(), 3);
    world.admin.patch("/api/v1/admin/plugins/acme", json!({"status": "inactive"})).await.ok();
    let stored = world.gateway.record("CATALOG PLUGIN#ACME");
    assert_eq!(stored["serving"]["head"]["mascots"], json!(["rocket"]));
    world.draft("acme", json!({"mascots": []})).await.expect(400).mentions("unknown key `mascots`");
}

#[tokio::test]
async fn a_plugin_that_cannot_be_read_costs_that_plugin_alone() {
    let changes: [&dyn Fn(&mut Value); 4] = [
        &needing("telepathy"),
        &|plugin| plugin["needs"] = json!([]),
        &|plugin| plugin["format"] = json!(17),
        &|plugin| plugin["serving"]["head"]["authMethods"][0]["type"] = json!("retina"),
    ];
    for change in changes {
        let mut world = world().await;
        world.gateway.edit("CATALOG PLUGIN#ACME", change);
        world.restart().await;

        assert_lists_have_only_other(&world).await;
        let other = json!([{"slug": "other"}]);
        world.project.get("/api/v1/plugins?userId=alice").await.has(json!({"plugins": other}));
        world
            .admin
            .get("/api/v1/admin/plugins")
            .await
            .has(json!({"plugins": other, "unreadable": ["ACME"]}));
        let connections = world.project.get("/api/v1/connections?userId=alice").await.ok();
        assert_eq!(connections.column("connections", "plugin"), ["acme", "other"]);
        world.draft("acme", json!({})).await.error(503, "unavailable");
        let mut doctor = toolgate();
        doctor.args(["doctor", "--url", &world.gateway.url]).env("TOOLGATE_ADMIN_KEY", ADMIN_KEY);
        let ran = Ran::of(doctor, "").await.fails("needs attention");
        assert!(ran.stdout.contains("later release: ACME."), "{ran:?}");
    }
}

#[tokio::test]
async fn tools_that_cannot_be_read_are_a_warning() {
    let mut world = world().await;
    edit_tools(&world, |tool| tool["bodyType"] = json!("smoke"));
    world.restart().await;

    assert_lists_have_only_other(&world).await;
    world.project.get("/api/v1/tools").await.has(json!({"warnings": [{"plugin": "acme"}]}));
}

#[tokio::test]
async fn a_key_or_token_with_a_newer_limit_is_refused_and_never_used_without_it() {
    let changes: [&dyn Fn(&mut Value); 2] =
        [&needing("officeHours"), &|key| key["limits"]["officeHours"] = json!({"from": 9})];
    for change in changes {
        let mut world = world().await;
        let made =
            world.admin.post("/api/v1/admin/keys", json!({"kind": "project", "name": "new"})).await;
        let (id, token) = (made.string("id"), world.token(json!({})).await);
        world.gateway.edit(&format!("KEYS {id}"), change);
        world.gateway.edit("TOKEN#%", change);
        world.restart().await;

        for key in [made.string("key"), token.key] {
            let call = json!({"userId": USER, "tool": "ACME_GET"});
            world.admin.with_key(&key).execute(call).await.error(503, "unavailable");
        }
        world.upstream.assert_idle();
        let listed = json!({"keys": [{"name": "backend"}], "unreadable": [id]});
        world.admin.get("/api/v1/admin/keys").await.has(listed);
        world.admin.delete(&format!("/api/v1/admin/keys/{id}")).await.ok();
        world.admin.get("/api/v1/admin/keys").await.ok().omits("unreadable");
    }
}

#[tokio::test]
async fn a_connection_or_log_entry_that_cannot_be_read_costs_no_list_and_is_still_erased() {
    let world = world().await;
    world.connect(USER, "acme", json!({"token": "a second account"})).await;
    let listed = world.project.get("/api/v1/connections?userId=alice").await;
    let first = listed.column("connections", "id").remove(0);
    world.gateway.edit(&format!("CONNECTION#%{first}"), needing("grants"));
    let newest = world.project.get("/api/v1/executions").await.column("executions", "id").remove(0);
    world.gateway.edit(&format!("LOG#% {newest}"), |entry| entry["error"] = json!("out_of_ink"));

    let connections = world.project.get("/api/v1/connections?userId=alice").await;
    assert_eq!(connections.column("connections", "plugin"), ["other", "acme"]);
    assert_eq!(
        world.project.get("/api/v1/executions").await.column("executions", "tool"),
        ["ACME_GET"]
    );
    assert_eq!(world.project.get("/api/v1/plugins?userId=alice").await.list("plugins").len(), 2);
    // The account that is left may be the wrong one.
    world.call("ACME_GET", json!({})).await.error(503, "unavailable");
    world.upstream.assert_idle();

    world.project.delete("/api/v1/users?userId=alice").await.expect(200);
    assert_eq!([world.gateway.rows("CONNECTION#%"), world.gateway.rows("LOG#%")].concat(), [""; 0]);
}
