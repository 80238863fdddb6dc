//! The address guard and redirects. Every address here is one of the test's own mocks.

use serde_json::json;

use crate::support::{Answer, Options, USER, Upstream, World, tool};

#[tokio::test]
async fn loopback_is_refused_however_it_is_written_unless_its_range_is_opened() {
    let world = World::with_options(Options { allow_net: None, ..Options::default() }).await;
    let port = world.upstream.port;
    // `localhost` may also mean ::1, so hold the port there too where the machine has IPv6.
    let on_ipv6 = Upstream::start_on(&format!("[::1]:{port}")).await.ok();
    let hosts = ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"];
    for (n, host) in hosts.iter().enumerate() {
        for scheme in ["http", "https"] {
            let slug = format!("{scheme}{n}");
            let base_url = format!("{scheme}://{host}:{port}");
            world.install_connected(&slug, json!({"baseUrl": base_url})).await;
            let reply = world.call(&format!("{}_GET", slug.to_uppercase()), json!({})).await;
            reply.error(403, "blocked_address");
        }
    }
    assert_eq!(world.upstream.connections() + on_ipv6.map_or(0, |mock| mock.connections()), 0);
}

#[tokio::test]
async fn an_opened_range_is_reached_by_name_too() {
    let world = World::new().await;
    let base_url = format!("http://localhost:{}", world.upstream.port);
    world.install_connected("acme", json!({"baseUrl": base_url})).await;
    world.call("ACME_GET", json!({})).await.expect(200);
    world.upstream.take_one();
}

/// Only Linux has a second loopback address without setting one up.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_redirect_cannot_leave_the_opened_range() {
    let options = Options { allow_net: Some("127.0.0.1/32"), ..Options::default() };
    let world = World::with_options(options).await;
    let outside = Upstream::start_on("127.0.0.2:0").await.unwrap();
    world.install_connected("acme", json!({})).await;
    world.upstream.on("/thing", Answer::redirect(302, &outside.url));
    world.call("ACME_GET", json!({})).await.error(403, "blocked_address");
    world.upstream.take_one();
    assert_eq!(outside.connections(), 0);
}

#[tokio::test]
async fn a_proxy_in_the_environment_does_not_get_round_the_guard() {
    let proxy = Upstream::start().await;
    let names = ["http_proxy", "HTTP_PROXY", "ALL_PROXY"];
    let mut env = names.map(|name| (name, proxy.url.clone())).to_vec();
    env.extend(["no_proxy", "NO_PROXY"].map(|name| (name, String::new())));
    let world = World::with_options(Options { env, ..Options::default() }).await;
    world.install_connected("acme", json!({})).await;
    world.call("ACME_GET", json!({})).await.expect(200);
    world.upstream.take_one();
    assert_eq!(proxy.connections(), 0);
}

#[tokio::test]
async fn credentials_follow_a_redirect_within_their_origin_only() {
    let (world, elsewhere) = (World::new().await, Upstream::start().await);
    world.upstream.on("/thing", Answer::redirect(302, "/moved"));
    world.upstream.on("/moved", Answer::redirect(307, &format!("{}/file", elsewhere.url)));
    elsewhere.on("/file", Answer::json(200, json!("arrived")));
    for (slug, method, field) in [
        ("a", json!({"type": "bearer", "label": "Token"}), "token"),
        (
            "b",
            json!({"type": "api_key", "label": "Key", "in": "header", "name": "X-Api-Key"}),
            "apiKey",
        ),
        ("c", json!({"type": "api_key", "label": "Key", "in": "query", "name": "key"}), "apiKey"),
    ] {
        world.install(slug, json!({"authMethods": [method]})).await;
        world.connect(USER, slug, json!({field: "MARKER-secret"})).await;
        let reply = world.call(&format!("{}_GET", slug.to_uppercase()), json!({})).await;
        reply.expect(200).has(json!({"data": "arrived"}));
        let hops = world.upstream.take();
        assert_eq!(hops.len(), 2);
        assert!(hops.iter().all(|hop| format!("{hop:?}").contains("MARKER")), "{hops:#?}");
        let foreign = elsewhere.take_one();
        assert!(!format!("{foreign:?}").contains("MARKER"), "{foreign:#?}");
    }
}

#[tokio::test]
async fn a_redirect_loop_ends_and_a_see_other_does_not_repeat_a_write() {
    let tools =
        [tool("ACME_LOOP", "GET /loop", json!({})), tool("ACME_POST", "POST /post", json!({}))];
    let world = World::with_tools(tools).await;
    world.upstream.on("/loop", Answer::redirect(302, "/loop"));
    world.call("ACME_LOOP", json!({})).await.error(502, "upstream_error");
    assert!(world.upstream.take().len() <= 11);

    world.upstream.on("/post", Answer::redirect(303, "/result"));
    world.call("ACME_POST", json!({})).await.expect(200);
    assert_eq!(world.upstream.take().iter().filter(|hop| hop.method == "POST").count(), 1);
}

#[tokio::test]
async fn a_write_is_not_carried_to_another_origin() {
    let world = World::with_tools([tool("ACME_POST", "POST /post", json!({}))]).await;
    let elsewhere = Upstream::start().await;
    for status in [301, 302, 307, 308] {
        world.upstream.on("/post", Answer::redirect(status, &elsewhere.url));
        let reply = world.call("ACME_POST", json!({})).await;
        reply.error(502, "upstream_error").has(json!({"upstreamStatus": status}));
        world.upstream.take_one();
    }
    assert_eq!(elsewhere.connections(), 0);
}
