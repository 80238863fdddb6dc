//! The raw proxy.

use serde_json::{Value, json};

use crate::support::{Answer, Client, Reply, TOKEN, USER, Upstream, World, merged};

async fn world_with_proxy() -> World {
    let world = World::new().await;
    world.install_connected("acme", json!({"proxy": {"origins": [world.upstream.url]}})).await;
    world
}

async fn proxy(client: &Client, url: &str, changes: Value) -> Reply {
    let request = json!({"toolkit": "acme", "method": "GET", "url": url});
    client.post("/proxy/tools/proxy", merged(request, changes)).await
}

#[tokio::test]
async fn a_raw_call_carries_the_connections_credential_and_is_logged() {
    let world = world_with_proxy().await;
    let token = world.token(json!({})).await;
    world.upstream.on("/raw", Answer::json(418, json!({"echo": TOKEN})).header("etag", "7"));
    let headers =
        json!({"Authorization": "Bearer mine", "HOST": "a.test", "Cookie": "a=b", "X-Own": "1"});
    let request = json!({"method": "POST", "headers": headers, "body": {"n": 1}});
    let reply = proxy(&token, &format!("{}/raw?a=b", world.upstream.url), request).await;
    let data = json!({"echo": "[redacted]"});
    reply.expect(200).has(json!({"status": 418, "headers": {"etag": "7"}, "data": data}));

    let sent = world.upstream.take_one();
    assert_eq!((&*sent.method, &*sent.target, sent.json()), ("POST", "/raw?a=b", json!({"n": 1})));
    assert_eq!(sent.header("authorization").unwrap(), format!("Bearer {TOKEN}"));
    assert_eq!(sent.header("host"), world.upstream.url.strip_prefix("http://"));
    assert_eq!((sent.header("cookie"), sent.header("x-own")), (None, Some("1")));
    let entry = json!({"plugin": "acme", "tool": "proxy", "upstreamStatus": 418});
    token.get("/api/v1/executions").await.has(json!({"executions": [entry]}));
}

#[tokio::test]
async fn a_caller_cannot_replace_an_api_key() {
    let world = World::new().await;
    let method = |place| json!([{"type": "api_key", "in": place, "name": "key"}]);
    let (token, url) = (world.token(json!({})).await, &world.upstream.url);
    for place in ["header", "query"] {
        let plugin = json!({"authMethods": method(place), "proxy": {"origins": [url]}});
        world.install(place, plugin).await;
        world.connect(USER, place, json!({"apiKey": "stored"})).await;
    }
    proxy(&token, url, json!({"toolkit": "header", "headers": {"KEY": "mine"}})).await.expect(200);
    assert_eq!(world.upstream.take_one().header("key"), Some("stored"));
    proxy(&token, &format!("{url}/?k%65y=mine"), json!({"toolkit": "query"})).await.expect(200);
    assert_eq!(world.upstream.take_one().target, "/?key=stored");
}

#[tokio::test]
async fn a_url_that_only_looks_like_a_listed_origin_is_refused() {
    let (world, other) = (world_with_proxy().await, Upstream::start().await);
    let (token, listed, port) =
        (world.token(json!({})).await, &world.upstream.url, world.upstream.port);
    for url in [
        other.url.clone(),
        format!("{listed}@127.0.0.1:{}/", other.port),
        format!("{}/{listed}", other.url),
        format!("{}\\@127.0.0.1:{port}/", other.url),
        format!("{}#@127.0.0.1:{port}/", other.url),
        format!("https://127.0.0.1:{port}/"),
        format!("http://localhost:{port}/"),
        "/thing".to_owned(),
    ] {
        let reply = proxy(&token, &url, json!({})).await;
        assert!(matches!(reply.status, 400 | 403) && reply.string("message").starts_with("url"));
    }
    world.install_connected("plain", json!({})).await;
    proxy(&token, listed, json!({"toolkit": "plain"})).await.agent_error(403, "forbidden");
    assert_eq!((world.upstream.connections(), other.connections()), (0, 0));
}

#[tokio::test]
async fn a_limit_that_the_proxy_would_get_round_closes_it() {
    let world = world_with_proxy().await;
    let url = &world.upstream.url;
    for limit in [
        json!({"proxy": false}),
        json!({"readOnly": true}),
        json!({"allowTools": ["*"]}),
        json!({"denyTools": ["OTHER_*"]}),
        json!({"plugins": ["other"]}),
    ] {
        let wider = json!({"userId": USER, "proxy": true});
        for client in [world.key(limit.clone()).await.mint(wider).await, world.token(limit).await] {
            proxy(&client, url, json!({})).await.agent_error(403, "forbidden");
        }
    }
    proxy(&world.token(json!({"plugins": ["acme"]})).await, url, json!({})).await.expect(200);
    world.upstream.take_one();
}

#[tokio::test]
async fn a_caller_cannot_replace_a_header_that_names_the_account() {
    let world = World::new().await;
    let url = &world.upstream.url;
    let (config, headers) = (json!({"site": {"default": "eu"}}), json!({"X-Site": "{site}"}));
    let plugin = json!({"proxy": {"origins": [url]}, "config": config, "headers": headers});
    world.install_connected("acme", plugin).await;
    let request = json!({"headers": {"x-site": "us", "X-Forwarded-Host": "a.test"}});
    proxy(&world.token(json!({})).await, url, request).await.expect(200);
    let sent = world.upstream.take_one();
    assert_eq!((sent.header("x-site"), sent.header("x-forwarded-host")), (Some("eu"), None));
}
