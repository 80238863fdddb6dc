//! `kill -9` at each step of a keyed write, then the same call to another process.

use std::time::Duration;

use serde_json::json;

use crate::support::{Answer, OAuthWorld, Options, bank_tools, eventually, payment};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    BeforeTheClaim,
    RenewingTheToken,
    RequestReceived,
    ReplyHalfSent,
    BeforeTheResult,
    AfterTheReply,
}

/// Lets the process reach a step that shows nothing outside. An earlier kill has the same outcome.
async fn let_it_get_there() {
    tokio::time::sleep(Duration::from_millis(300)).await;
}

/// The status that a repeat settles on, and how many requests the service got in all.
async fn kill_at(step: Step) -> (u16, usize) {
    let args = vec!["--timeout-ms".to_owned(), "5000".to_owned()];
    let world = OAuthWorld::with_options(Options { args, ..Options::default() }, json!({})).await;
    let plugin = json!({"authMethods": [world.method(json!({}))], "tools": bank_tools()});
    world.install("acme", plugin).await;
    world.import(if step == Step::RenewingTheToken { -60 } else { 3600 }).await;
    let mut victim = world.gateway.sibling().await;
    let (client, database) = (victim.client(&world.project.key), world.gateway.database());
    let lock = || database.execute_batch("BEGIN IMMEDIATE").unwrap();
    let call = payment(json!({"idempotencyKey": "k"}));

    let reach_step = async {
        match step {
            Step::BeforeTheClaim => {
                lock();
                let_it_get_there().await;
            }
            Step::RenewingTheToken => {
                world.provider.on("/token", Answer::Stall);
                world.provider.called().await;
            }
            Step::RequestReceived => {
                world.upstream.on("/pay", Answer::Stall);
                world.upstream.called().await;
            }
            Step::ReplyHalfSent => {
                world.upstream.on("/pay", Answer::Events(vec![br#"{"paid":"#.to_vec()]));
                world.upstream.called().await;
                let_it_get_there().await;
            }
            Step::BeforeTheResult => {
                let gate = std::sync::Arc::new(tokio::sync::Notify::new());
                world.upstream.on("/pay", Answer::After(gate.clone(), Answer::empty(200).into()));
                world.upstream.called().await;
                lock();
                gate.notify_one();
                let_it_get_there().await;
            }
            Step::AfterTheReply => std::future::pending().await,
        }
    };
    tokio::select! {
        // Each step sets its trap before the call begins.
        biased;
        () = reach_step => {}
        reply = client.execute(call.clone()) => assert_eq!(step, Step::AfterTheReply, "{reply}"),
    }
    victim.kill();
    drop(database);

    // From here on a second send would succeed.
    world.upstream.on("/pay", Answer::empty(200));
    world.issue(200, json!({"access_token": "fresh"}));
    let repeat = || world.project.execute(call.clone());
    eventually("the claim lapses", async || repeat().await["code"] != "in_progress").await;
    let last = repeat().await;
    assert!(last.status == 200 || last["code"] == "outcome_unknown", "{last}");
    (last.status, world.upstream.take().len())
}

#[tokio::test]
async fn a_kill_at_any_step_never_sends_a_write_twice() {
    let steps = [
        (Step::BeforeTheClaim, (200, 1)),
        (Step::RenewingTheToken, (504, 0)),
        (Step::RequestReceived, (504, 1)),
        (Step::ReplyHalfSent, (504, 1)),
        (Step::BeforeTheResult, (504, 1)),
        (Step::AfterTheReply, (200, 1)),
    ];
    let check = async |(step, expected)| assert_eq!(kill_at(step).await, expected, "{step:?}");
    futures::future::join_all(steps.map(check)).await;
}
