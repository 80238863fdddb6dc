//! Making a connect link, its form, and the settings that bound it.

use serde_json::json;

use crate::support::{Browser, OAuthWorld, Options, USER};

const LINK: &str = "/api/v1/connections/link";
const SETTINGS: &str = "/api/v1/admin/settings";

#[tokio::test]
async fn the_page_names_who_gains_access_as_text_and_loads_nothing() {
    let world = OAuthWorld::new(json!({})).await;
    let link = world.link(json!({"userId": "<script>eve", "scopes": ["read"]})).await;
    let page = Browser::new().open(&link).await.expect(200).mentions("eve").mentions("backend");
    let page = page.mentions("<li>read").omits("<li>write").omits("<script").omits("src=");
    for (header, words) in [
        ("content-security-policy", "default-src 'none'"),
        ("content-security-policy", "frame-ancestors 'none'"),
        ("referrer-policy", "no-referrer"),
        ("cache-control", "no-store"),
        ("set-cookie", "HttpOnly; SameSite=Lax"),
    ] {
        assert!(page.headers[header].to_str().unwrap().contains(words), "{:?}", page.headers);
    }
    assert_eq!(Browser::new().begin(&link).await["scope"], "read");
}

#[tokio::test]
async fn the_form_takes_a_key_and_config_once_and_only_from_its_own_page() {
    let (world, mut browser) = (OAuthWorld::new(json!({})).await, Browser::new());
    let methods = json!([world.method(json!({})), {"type": "bearer", "label": "Personal token"}]);
    let plugin =
        json!({"authMethods": methods, "config": {"site": {}}, "headers": {"X-Site": "{site}"}});
    world.install("acme", plugin).await;
    let link = world.link(json!({"redirectUrl": "https://app.test/done?tab=1"})).await;
    let typed = |site| json!({"method": "bearer", "token": " MARKER-typed ", "config.site": site});
    browser.open(&link).await.mentions("Sign in").mentions("Personal token");
    browser.post(&link, typed("eu")).await.expect(403);
    browser.submit(&link, typed("a/b")).await.expect(400).mentions("a/b").omits("MARKER");
    browser.submit(&link, json!({"method": "basic"})).await.expect(400);
    world.assert_connections(json!([])).await;

    let (address, query) = browser.submit(&link, typed("eu")).await.redirect();
    assert_eq!((&*address, &query["tab"]), ("https://app.test/done", &json!("1")));
    world
        .assert_connections(json!([{"id": query["connectionId"], "config": {"site": "eu"}}]))
        .await;
    world.assert_sends(&["MARKER-typed"]).await;
    browser.post(&link, typed("eu")).await.expect(410);
}

#[tokio::test]
async fn a_bad_link_is_refused_by_name() {
    let world = OAuthWorld::new(json!({})).await;
    for (changes, place) in [
        (json!({"userId": null}), "userId"),
        (json!({"scopes": ["admin"]}), "admin"),
        (json!({"confirm": true}), "redirectUrl"),
        (json!({"redirectUrl": "javascript:alert(1)"}), "redirectUrl"),
        (json!({"redirectUrl": "http://app.test"}), "https"),
        (json!({"redirectUrl": "https://app.test@other.test"}), "redirectUrl"),
    ] {
        world.ask_for_link(changes).await.error(400, "invalid_request").mentions(place);
    }
    let of_another = json!({"userId": "bob", "connectionId": world.import(3600).await});
    for changes in [of_another, json!({"plugin": "ghost"})] {
        world.ask_for_link(changes).await.error(404, "not_found");
    }
}

#[tokio::test]
async fn redirect_origins_are_exact_and_can_be_cleared() {
    let world = OAuthWorld::new(json!({})).await;
    let origins = json!({"redirectOrigins": ["https://App.test/"]});
    world.project.patch(SETTINGS, origins.clone()).await.error(403, "forbidden");
    world.admin.patch(SETTINGS, origins).await.ok();
    for bad in [
        json!({"redirectOrigins": ["https://*.test"]}),
        json!({"redirectOrigins": ["https://app.test/path"]}),
        json!({"confirmUrl": "http://app.test"}),
    ] {
        world.admin.patch(SETTINGS, bad).await.error(400, "invalid_request");
    }
    let stored = json!({"redirectOrigins": ["https://app.test"], "confirmUrl": null});
    world.admin.get(SETTINGS).await.has(stored);
    world.link(json!({"redirectUrl": "https://app.test/done"})).await;
    for url in ["https://app.test.other.test", "https://app.test:8443", "http://localhost"] {
        world
            .ask_for_link(json!({"redirectUrl": url}))
            .await
            .expect(400)
            .mentions("redirectOrigins");
    }
    world.admin.patch(SETTINGS, json!({"redirectOrigins": null})).await.ok();
    world.link(json!({"redirectUrl": "http://localhost"})).await;
}

#[tokio::test]
async fn a_limited_keys_link_replaces_nothing_and_dies_with_the_key() {
    let world = OAuthWorld::new(json!({})).await;
    let id = world.import(3600).await;
    let key = json!({"kind": "project", "name": "limited", "readOnly": true});
    let key = world.admin.post("/api/v1/admin/keys", key).await;
    let limited = world.admin.with_key(&key.string("key"));
    let reconnect = json!({"userId": USER, "plugin": "acme", "connectionId": id});
    limited.post(LINK, reconnect).await.error(403, "forbidden");
    let link = async || limited.post(LINK, json!({"userId": USER, "plugin": "acme"})).await;
    Browser::new().sign_in(&link().await.string("url")).await.expect(200);
    world.assert_connections(json!([{"id": id}, {"status": "active"}])).await;
    world.assert_sends(&["access-0"]).await;

    let unused = link().await.string("url");
    world.admin.delete(&format!("/api/v1/admin/keys/{}", key.string("id"))).await.ok();
    Browser::new().open(&unused).await.expect(410);
}

#[tokio::test]
async fn a_link_past_its_time_or_of_an_erased_user_has_expired() {
    let (world, mut browser) = (OAuthWorld::new(json!({})).await, Browser::new());
    let asked = browser.begin(&world.link(json!({})).await).await;
    world.project.delete(&format!("/api/v1/users?userId={USER}")).await.ok();
    browser.come_back(&asked, "code=c").await.expect(410);
    let link = world.link(json!({})).await;
    let age = "UPDATE items SET expires_at = 1 WHERE pk LIKE 'LINK#%'";
    assert_eq!(world.gateway.database().execute(age, []).unwrap(), 1);
    browser.open(&link).await.expect(410).mentions("expired");
    world.provider.assert_idle();
}

#[tokio::test]
async fn the_public_url_gives_the_link_the_callback_and_a_secure_cookie() {
    let options =
        Options { args: vec!["--public-url=https://tools.test/".into()], ..Options::default() };
    let (world, mut browser) = (OAuthWorld::with_options(options, json!({})).await, Browser::new());
    let link = world.link(json!({})).await;
    let link = format!("{}{}", world.gateway.url, link.strip_prefix("https://tools.test").unwrap());
    let page = browser.open(&link).await;
    let cookie = page.headers["set-cookie"].to_str().unwrap();
    assert!(cookie.starts_with("__Host-") && cookie.contains("Secure"), "{cookie}");
    assert_eq!(browser.begin(&link).await["redirect_uri"], "https://tools.test/oauth/callback");
}
