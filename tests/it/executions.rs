//! The execution log.

use serde_json::json;

use crate::support::{Answer, TOKEN, USER, World, tool};

const LOG: &str = "/api/v1/executions";

#[tokio::test]
async fn an_entry_says_who_ran_what_and_holds_no_argument_body_or_secret() {
    let args = json!({"args": {"id": {"type": "string"}, "text": {"type": "string"}}});
    let world = World::with_tools([tool("ACME_ADD", "POST /add/{id}", args)]).await;
    let key = json!({"kind": "project", "name": "caller"});
    let key = world.admin.post("/api/v1/admin/keys", key).await.expect(201);
    let call =
        json!({"userId": USER, "tool": "ACME_ADD", "params": {"id": "private", "text": "private"}});
    for (status, outcome) in [(201, "success"), (422, "upstream_error")] {
        world.upstream.on("/add/private", Answer::json(status, json!({"message": "private"})));
        let reply = world.project.with_key(&key.string("key")).execute(call.clone()).await;
        let log = world.project.get(&format!("{LOG}?limit=1")).await.has(json!({"executions": [{
            "id": reply["executionId"], "userId": USER, "keyId": key["id"], "plugin": "acme",
            "tool": "ACME_ADD", "outcome": outcome, "upstreamStatus": status,
        }]}));
        assert!(log["executions"][0]["latencyMs"].is_u64(), "{log}");
        log.omits("private").omits(TOKEN).omits(&key.string("key"));
    }
}

#[tokio::test]
async fn the_log_is_newest_first_under_every_filter_and_page_size() {
    let world = World::new().await;
    for slug in ["a", "b"] {
        let prefix = slug.to_uppercase();
        let tools = [
            tool(&format!("{prefix}_GET"), "GET /thing", json!({})),
            tool(&format!("{prefix}_FAIL"), "GET /fail", json!({})),
        ];
        world.install_connected(slug, json!({"tools": tools})).await;
        world.connect("bob", slug, json!({"token": "secret"})).await;
    }
    world.upstream.on("/fail", Answer::empty(404));
    let mut ids = Vec::new();
    for (user, tool) in [
        (USER, "A_GET"),
        ("bob", "A_FAIL"),
        (USER, "B_GET"),
        (USER, "A_FAIL"),
        ("bob", "B_GET"),
        (USER, "A_GET"),
    ] {
        ids.push(
            world
                .project
                .execute(json!({"userId": user, "tool": tool}))
                .await
                .string("executionId"),
        );
        // Calls within one millisecond have no order.
        tokio::time::sleep(std::time::Duration::from_millis(2)).await;
    }
    for (filter, expected) in [
        ("", vec![5, 4, 3, 2, 1, 0]),
        ("&userId=alice", vec![5, 3, 2, 0]),
        ("&plugin=b", vec![4, 2]),
        ("&tool=A_GET", vec![5, 0]),
        ("&outcome=upstream_error", vec![3, 1]),
        ("&userId=alice&plugin=a&outcome=success", vec![5, 0]),
        ("&userId=ali", vec![]),
        ("&agentId=alice", vec![]),
    ] {
        let expected: Vec<_> = expected.into_iter().map(|n: usize| ids[n].clone()).collect();
        for limit in [1, 4, 100] {
            let pages = world.project.pages(&format!("{LOG}?limit={limit}{filter}")).await;
            assert!(pages.iter().all(|page| page.list("executions").len() <= limit));
            let found: Vec<_> =
                pages.iter().flat_map(|page| page.column("executions", "id")).collect();
            assert_eq!(found, expected, "{filter} by {limit}");
        }
    }
}

#[tokio::test]
async fn every_answered_call_is_logged_even_if_the_process_is_killed_at_once() {
    let mut world = World::simple().await;
    let calls = (0..40).map(|_| world.call("ACME_GET", json!({})));
    let replies = futures::future::join_all(calls).await;
    world.restart().await;

    let mut answered: Vec<_> =
        replies.into_iter().map(|reply| reply.expect(200).string("executionId")).collect();
    let pages = world.project.pages(&format!("{LOG}?limit=7")).await;
    let mut logged: Vec<_> =
        pages.iter().flat_map(|page| page.column("executions", "id")).collect();
    answered.sort();
    logged.sort();
    assert_eq!(logged, answered);
    assert_eq!(world.upstream.take().len(), 40);
}

#[tokio::test]
async fn a_refused_call_is_logged_by_its_code_and_a_dry_run_is_not() {
    let world = World::simple().await;
    world.project.execute(json!({"userId": "bob", "tool": "ACME_GET"})).await.expect(409);
    world.project.execute(json!({"userId": USER, "tool": "ACME_GET", "dryRun": true})).await.ok();
    let entry = json!({"userId": "bob", "outcome": "not_connected", "status": 409});
    world.project.get(LOG).await.has(json!({"executions": [entry]}));
}
