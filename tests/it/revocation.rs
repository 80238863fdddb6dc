//! Revoking at the provider, and keeping tokens from a provider that they were not made for.

use serde_json::json;

use crate::support::{Answer, CLIENT_SECRET, OAuthWorld, USER, Upstream, assert_includes};

#[tokio::test]
async fn a_disconnect_revokes_the_newest_token_and_deletes_whatever_the_answer() {
    for answer in [Answer::empty(200), Answer::empty(500), Answer::HangUp] {
        let world = OAuthWorld::new(json!({})).await;
        let id = world.import(-1).await;
        world.assert_sends(&["access-1"]).await;
        world.provider.take_one();
        world.provider.on("/revoke", answer);
        world.project.delete(&format!("/api/v1/connections/{id}")).await.ok();
        let sent = world.provider.take_one();
        assert_eq!(sent.target, "/revoke");
        assert_includes(
            &sent.form(),
            json!({"token": "refresh-1", "client_secret": CLIENT_SECRET}),
        );
        world.assert_connections(json!([])).await;
    }
}

#[tokio::test]
async fn erasing_a_user_revokes_each_account_by_bearer_token_if_the_manifest_says_so() {
    let world = OAuthWorld::new(json!({})).await;
    let revoke = json!({"url": format!("{}/revoke", world.provider.url), "bearer": true});
    world.install("acme", json!({"authMethods": [world.method(json!({"revoke": revoke}))]})).await;
    for (user, token) in [(USER, "mine"), (USER, "mine"), ("bob", "his")] {
        world.connect(user, "acme", json!({"accessToken": token})).await;
    }
    world.project.delete(&format!("/api/v1/users?userId={USER}")).await.ok();
    let sent = world.provider.take();
    let sent: Vec<_> = sent.iter().map(|request| request.header("authorization")).collect();
    assert_eq!(sent, [Some("Bearer mine"); 2]);
    world.assert_connections(json!([])).await;
}

#[tokio::test]
async fn a_new_token_or_revoke_origin_gets_nothing_unless_connections_are_kept() {
    let elsewhere = Upstream::start().await;
    elsewhere.on("/", Answer::json(200, json!({"access_token": "moved"})));
    for (change, keep) in [
        (json!({"tokenUrl": elsewhere.url}), false),
        (json!({"revoke": {"url": elsewhere.url}}), false),
        (json!({"tokenUrl": elsewhere.url}), true),
    ] {
        let world = OAuthWorld::new(json!({})).await;
        let id = world.import(-1).await;
        world.draft("acme", json!({"authMethods": [world.method(change)]})).await.ok();
        world
            .review("acme", json!({"reviewStatus": "approved", "keepConnections": keep}))
            .await
            .ok();
        if keep {
            world.assert_sends(&["moved"]).await;
            assert_eq!(elsewhere.take_one().form()["refresh_token"], "refresh-0");
        } else {
            world.run().await.error(409, "reauth_required");
            world.project.delete(&format!("/api/v1/connections/{id}")).await.ok();
            elsewhere.assert_idle();
        }
    }
}

#[tokio::test]
async fn a_pair_issued_during_a_disconnect_is_revoked_too() {
    let world = OAuthWorld::new(json!({})).await;
    let id = world.import(-1).await;
    let gate = world.issue_later(200, json!({"access_token": "a", "refresh_token": "newest"}));
    let disconnect = async {
        world.provider.called().await;
        world.project.delete(&format!("/api/v1/connections/{id}")).await.ok();
        gate.notify_one();
    };
    tokio::join!(world.run(), disconnect).0.error(409, "not_connected");
    assert_eq!(world.provider.take().pop().unwrap().form()["token"], "newest");
}
