//! Storing, choosing, changing and deleting connections, and erasing a user.

use serde_json::{Value, json};

use crate::support::{Reply, TOKEN, USER, World, merged};

const CONNECTIONS: &str = "/api/v1/connections";

async fn store(world: &World, changes: Value) -> Reply {
    let connection = json!({"userId": "bob", "plugin": "acme", "credentials": {"token": "secret"}});
    world.project.post(CONNECTIONS, merged(connection, changes)).await
}

async fn list(world: &World, user: &str) -> Reply {
    let user: String = url::form_urlencoded::byte_serialize(user.as_bytes()).collect();
    world.project.get(&format!("{CONNECTIONS}?userId={user}")).await.expect(200)
}

async fn call(world: &World, changes: Value) -> Reply {
    world.project.execute(merged(json!({"userId": "bob", "tool": "ACME_GET"}), changes)).await
}

/// The token that the upstream gets for a call.
async fn token_sent(world: &World, changes: Value) -> String {
    call(world, changes).await.expect(200);
    world.upstream.take_one().header("authorization").unwrap().replace("Bearer ", "")
}

#[tokio::test]
async fn a_connection_is_stored_listed_renamed_and_deleted() {
    let world = World::simple().await;
    call(&world, json!({})).await.error(409, "not_connected").has(json!({"plugin": "acme"}));
    let stored =
        store(&world, json!({"label": "Work", "credentials": {"token": "bob-token"}})).await;
    let shown = json!({"plugin": "acme", "status": "active", "label": "Work"});
    let id = stored.expect(201).has(shown.clone()).omits("bob-token").string("id");
    list(&world, "bob").await.has(json!({"connections": [shown]})).omits("bob-token");

    let path = format!("{CONNECTIONS}/{id}");
    world.project.patch(&path, json!({"label": "Home"})).await.ok().omits("bob-token");
    list(&world, "bob").await.has(json!({"connections": [{"id": id, "label": "Home"}]}));
    assert_eq!(token_sent(&world, json!({})).await, "bob-token");

    world.project.delete(&path).await.ok();
    list(&world, "bob").await.has(json!({"connections": []}));
    call(&world, json!({})).await.error(409, "not_connected");
    world.project.patch(&path, json!({"label": "Gone"})).await.error(404, "not_found");
    world.project.delete(&path).await.error(404, "not_found");
    world.upstream.assert_idle();
}

#[tokio::test]
async fn of_several_accounts_the_named_or_the_default_one_is_used() {
    let world = World::simple().await;
    let first = world.connect("bob", "acme", json!({"token": "first"})).await;
    let second = world.connect("bob", "acme", json!({"token": "second"})).await;
    call(&world, json!({}))
        .await
        .error(400, "ambiguous_connection")
        .mentions(&first)
        .mentions(&second);
    world.upstream.assert_idle();

    for (id, token) in [(&second, "second"), (&first, "first")] {
        assert_eq!(token_sent(&world, json!({"connectionId": id})).await, token);
        world.project.patch(&format!("{CONNECTIONS}/{id}"), json!({"isDefault": true})).await.ok();
        assert_eq!(token_sent(&world, json!({})).await, token);
    }
    let third = store(&world, json!({"isDefault": true, "credentials": {"token": "third"}})).await;
    assert_eq!(token_sent(&world, json!({})).await, "third");
    let listed = list(&world, "bob").await;
    let defaults = listed.list("connections").iter().filter(|entry| entry["isDefault"] == true);
    assert_eq!(defaults.map(|entry| &entry["id"]).collect::<Vec<_>>(), [&third["id"]]);

    world.project.delete(&format!("{CONNECTIONS}/{}", third.string("id"))).await.ok();
    call(&world, json!({})).await.error(400, "ambiguous_connection");
}

#[tokio::test]
async fn a_connection_id_works_only_for_its_own_user_and_plugin() {
    let world = World::simple().await;
    world.install("other", json!({})).await;
    world.connect("bob", "acme", json!({"token": "secret"})).await;
    let of_other_plugin = world.connect("bob", "other", json!({"token": "secret"})).await;
    let of_other_user = world.connect("carol", "acme", json!({"token": "secret"})).await;
    for id in [of_other_plugin, of_other_user] {
        call(&world, json!({"connectionId": id})).await.error(404, "not_found");
    }
    world.upstream.assert_idle();
}

#[tokio::test]
async fn user_ids_are_any_text_and_never_run_into_each_other() {
    let world = World::simple().await;
    let longest = "é".repeat(128);
    let users =
        ["a", "A", "a ", "a#", "a#acme", "a/b", "a%2Fb", "a%", "a_", "ä 名前", "'--", &longest];
    for (n, user) in users.iter().enumerate() {
        world.connect(user, "acme", json!({"token": format!("token-{n}")})).await;
    }
    for (n, user) in users.iter().enumerate() {
        assert_eq!(token_sent(&world, json!({"userId": user})).await, format!("token-{n}"));
        assert_eq!(list(&world, user).await.list("connections").len(), 1, "{user}");
    }
}

#[tokio::test]
async fn erasing_a_user_removes_their_connections_and_log_and_nobody_elses() {
    let world = World::simple().await;
    world.install("other", json!({})).await;
    // One id is the start of the other.
    let erased = &USER[..3];
    let id = world.connect(erased, "acme", json!({"token": "secret"})).await;
    world.connect(erased, "other", json!({"token": "secret"})).await;
    for user in [erased, USER] {
        token_sent(&world, json!({"userId": user})).await;
    }
    for _ in 0..2 {
        world.project.delete(&format!("/api/v1/users?userId={erased}")).await.ok();
    }
    list(&world, erased).await.has(json!({"connections": []}));
    world.project.delete(&format!("{CONNECTIONS}/{id}")).await.error(404, "not_found");
    world.project.get("/api/v1/executions").await.has(json!({"executions": [{"userId": USER}]}));
    call(&world, json!({"userId": erased})).await.error(409, "not_connected");

    world.project.delete("/api/v1/users").await.error(400, "invalid_request").mentions("userId");
    assert_eq!(token_sent(&world, json!({"userId": USER})).await, TOKEN);
}

#[tokio::test]
async fn a_bad_connection_is_refused_by_name_and_not_stored() {
    let world = World::simple().await;
    for (changes, place) in [
        (json!({"userId": null}), "userId"),
        (json!({"userId": ""}), "userId"),
        (json!({"userId": "é".repeat(129)}), "userId"),
        (json!({"plugin": null}), "plugin"),
        (json!({"credentials": null}), "credentials"),
        (json!({"credentials": {}}), "token"),
        (json!({"credentials": {"token": ""}}), "token"),
        (json!({"credentials": {"apiKey": "MARKER"}}), "token"),
        (json!({"credentials": {"token": "MARKER\r\nX-More: 1"}}), "token"),
        (json!({"credentials": "MARKER"}), "credentials"),
        (
            json!({"authType": "basic", "credentials": {"username": "u", "password": "MARKER"}}),
            "authType",
        ),
        (json!({"config": {"undeclared": "x"}}), "undeclared"),
        (json!({"isDefault": "yes"}), "isDefault"),
    ] {
        store(&world, changes).await.error(400, "invalid_request").mentions(place).omits("MARKER");
    }
    store(&world, json!({"plugin": "ghost"})).await.error(404, "not_found").mentions("plugin");
    world.project.get(CONNECTIONS).await.error(400, "invalid_request").mentions("userId");
    list(&world, "bob").await.has(json!({"connections": []}));
}
