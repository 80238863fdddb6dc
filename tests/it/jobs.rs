//! Erasures, removals and notices are finished, wherever their process is killed.

use std::{path::PathBuf, time::Duration};

use serde_json::{Value, json};

use crate::support::{
    ADMIN_KEY, Answer, Client, Gateway, OAuthWorld, Ran, Reply, TestClock, USER, World, eventually,
    tool, toolgate,
};

const ERASE: &str = "/api/v1/users?userId=alice";
const OF_SUBJECTS: [&str; 8] =
    ["TOKEN", "LINK", "CONNECTION", "NOTICE", "APPROVAL", "CALL", "FILE", "LOG"];

fn rows_of(gateway: &Gateway, kinds: &[&str]) -> Vec<String> {
    kinds.iter().flat_map(|kind| gateway.rows(&format!("{kind}%"))).collect()
}

fn stored_files(gateway: &Gateway) -> usize {
    gateway.files().iter().filter(|path| path.parent().unwrap().ends_with("files")).count()
}

async fn upload(client: &Client) {
    let file = json!({"userId": USER, "name": "a.txt", "contentType": "text/plain", "size": 2});
    let url = client.post("/api/v1/files", file).await.expect(201).string("uploadUrl");
    Client::new(&url).send_raw("PUT", "", "hi").await.expect(200);
}

/// Something of every kind for [`USER`].
async fn fill(world: &OAuthWorld) {
    let id = world.import(3600).await;
    world.project.put(&format!("/api/v1/agents/helper/connections/{id}"), json!({})).await.ok();
    world.link(json!({})).await;
    upload(&world.project).await;
    let asker = world.token(json!({"requireApproval": "write"})).await;
    asker.execute(json!({"tool": "ACME_PAY", "idempotencyKey": "k"})).await.expect(202);
}

async fn oauth_world() -> OAuthWorld {
    let world = OAuthWorld::new(json!({})).await;
    let tools =
        [tool("ACME_GET", "GET /thing", json!({})), tool("ACME_PAY", "POST /pay", json!({}))];
    world.install("acme", json!({"tools": tools, "authMethods": [world.method(json!({}))]})).await;
    world
}

/// With the world's own, three processes that live, beside one that dies in each round.
struct Survivors(Vec<Gateway>);

impl Survivors {
    async fn beside(world: &World) -> Self {
        Self(vec![world.gateway.sibling().await, world.gateway.sibling().await])
    }

    /// The store ends as it would if the process had died after `writes` changes of a row.
    async fn kill_after(
        &self,
        writes: usize,
        act: impl AsyncFn(Client) -> Reply,
    ) -> (Reply, Gateway) {
        let mut doomed = self.0[0].sibling().await;
        doomed.allow_writes(writes);
        let reply = act(doomed.client(ADMIN_KEY)).await;
        doomed.kill();
        (reply, doomed)
    }

    /// Ends the dead process's lease in place of waiting for that. False if it had left no job.
    async fn finish(&self) -> bool {
        let store = &self.0[0];
        let has_job = !store.rows("JOB#%").is_empty();
        let lapse = "DROP TRIGGER IF EXISTS on_put; DROP TRIGGER IF EXISTS on_delete;
            DROP TABLE IF EXISTS budget; UPDATE items SET data =
            CAST(json_set(CAST(data AS TEXT), '$.leased_until', '2020-01-01T00:00:00Z') AS BLOB)
            WHERE pk LIKE 'JOB#%'";
        store.database().execute_batch(&format!("BEGIN IMMEDIATE; {lapse}; COMMIT")).unwrap();
        eventually("the job is finished", async || store.rows("JOB#%").is_empty()).await;
        has_job
    }
}

#[tokio::test]
async fn an_erasure_killed_at_each_step_is_finished_by_another_process() {
    let world = oauth_world().await;
    let (survivors, mut interrupted) = (Survivors::beside(&world).await, 0);
    // The first two are the job and its entry in the audit trail.
    for writes in 2.. {
        fill(&world).await;
        assert_eq!(rows_of(&world.gateway, &OF_SUBJECTS).len(), 10);
        survivors.kill_after(writes, async |client| client.delete(ERASE).await).await;
        let had_job = survivors.finish().await;

        assert_eq!(rows_of(&world.gateway, &OF_SUBJECTS), [""; 0], "after {writes} writes");
        assert_eq!(stored_files(&world.gateway), 0);
        let revoked = world.provider.take();
        assert!(
            !revoked.is_empty() && revoked.iter().all(|sent| sent.form()["token"] == "refresh-0")
        );
        if !had_job {
            break;
        }
        interrupted += 1;
    }
    assert_eq!(interrupted, 12);
}

#[tokio::test]
async fn a_removal_killed_at_each_step_is_finished_and_spares_a_new_plugin_of_that_name() {
    let world = World::new().await;
    let (survivors, mut interrupted) = (Survivors::beside(&world).await, 0);
    let path = "/api/v1/admin/plugins/acme";
    // Fewer writes than these leave the plugin whole.
    for writes in 5.. {
        world.install("acme", json!({})).await;
        world.install("acme", json!({"tools": [tool("ACME_NEW", "GET /new", json!({}))]})).await;
        world.admin.put(&format!("{path}/oauth-client"), json!({"clientId": "app"})).await.ok();
        let id = world.admin.get(path).await.string("id");
        let left = || {
            ["REVISION#", "PIECE#", "CLIENT "]
                .map(|kind| world.gateway.rows(&format!("{kind}{id}%")).len())
        };
        assert_eq!(left(), [2, 3, 1]);
        survivors.kill_after(writes, async |client| client.delete(path).await).await;
        world.gateway.allow_all_writes();
        world.admin.get(path).await.expect(404);
        world.install_connected("acme", json!({})).await;
        let had_job = survivors.finish().await;

        assert_eq!(left(), [0; 3], "after {writes} writes");
        world.call("ACME_GET", json!({})).await.expect(200);
        world.admin.delete(path).await.expect(200);
        if !had_job {
            break;
        }
        interrupted += 1;
    }
    assert_eq!(interrupted, 7);
}

#[tokio::test]
async fn a_notice_is_stored_with_its_change_and_sent_by_another_process() {
    let world = World::simple().await;
    let survivors = Survivors::beside(&world).await;
    // The connection, the notice and the job go in together, and then the last two go out.
    for (writes, is_stored, is_sent_again) in
        [(2, false, false), (3, true, true), (4, true, false), (5, true, false)]
    {
        let user = format!("user-{writes}");
        let new = json!({"userId": user, "plugin": "acme", "credentials": {"token": "secret"}});
        let store = async |client: Client| client.post("/api/v1/connections", new.clone()).await;
        let (reply, dead) = survivors.kill_after(writes, store).await;
        reply.expect(if is_stored { 201 } else { 503 });
        survivors.finish().await;

        let tells = |it: &Gateway| {
            it.logs()
                .lines()
                .filter(|line| line.contains("connection.created") && line.contains(&user))
                .count()
        };
        assert_eq!(tells(&dead), usize::from(is_stored));
        let others: usize = survivors.0.iter().chain([&world.gateway]).map(tells).sum();
        assert_eq!(others, usize::from(is_sent_again), "after {writes} writes");
        assert_eq!(world.gateway.rows("NOTICE#%"), [""; 0]);
    }
}

async fn jobs(world: &World) -> Vec<Value> {
    world.admin.get("/api/v1/admin/jobs").await.ok().list("jobs").to_vec()
}

#[tokio::test]
async fn a_late_erasure_waits_for_the_lease_and_deletes_only_what_came_before_it() {
    let mut world = oauth_world().await;
    fill(&world).await;
    world.provider.on("/revoke", Answer::Stall);
    let mut doomed = world.gateway.sibling().await;
    let client = doomed.client(ADMIN_KEY);
    tokio::select! {
        reply = client.delete(ERASE) => panic!("answered too early: {reply}"),
        () = world.provider.called() => doomed.kill(),
    }
    world.provider.take_one();
    world.provider.on("/revoke", Answer::empty(200));
    let clock = world.use_test_clock().await;

    // Its grant is still to be revoked, so the record is there, in a form that 0.1.0 refuses.
    world.run().await.error(409, "not_connected");
    let marked = world.gateway.record(
        &world
            .gateway
            .rows("CONNECTION#%-%#conn%")
            .into_iter()
            .find(|row| !row.contains("#lent#"))
            .unwrap(),
    );
    assert_eq!((&marked["format"], &marked["needs"]), (&json!(2), &json!(["erased"])));
    world.connect(USER, "acme", json!({"accessToken": "newer"})).await;
    upload(&world.project).await;
    let token = world.token(json!({})).await;
    let keyed = json!({"tool": "ACME_PAY", "idempotencyKey": "newer"});
    token.execute(keyed.clone()).await.expect(200);
    world.upstream.take_one();
    clock.advance(Duration::from_secs(2)).await;
    world
        .admin
        .get("/api/v1/admin/jobs")
        .await
        .has(json!({"jobs": [{"kind": "erasure", "state": "running", "attempts": 1}]}))
        .omits(USER);
    world.provider.assert_idle();

    clock.advance(Duration::from_secs(35)).await;
    eventually("the job is finished", async || jobs(&world).await.is_empty()).await;
    assert_eq!(world.provider.take_one().form()["token"], "refresh-0");
    assert_eq!((stored_files(&world.gateway), world.gateway.rows("APPROVAL%").len()), (1, 0));
    token.execute(keyed).await.expect(200);
    world.assert_sends(&["newer"]).await;
    assert_eq!(world.project.get("/api/v1/executions").await.list("executions").len(), 3);
}

async fn command(world: &World, line: &str) -> Ran {
    let mut command = toolgate();
    command
        .args(line.split(' '))
        .env("TOOLGATE_URL", &world.admin.url)
        .env("TOOLGATE_ADMIN_KEY", &world.admin.key);
    Ran::of(command, "").await
}

async fn next_attempt(world: &World, clock: &TestClock, attempt: u32) {
    clock.advance(Duration::from_secs(15 * 60)).await;
    let is_over = |job: &Value| job["attempts"] == attempt && job["state"] != "running";
    eventually("the attempt is over", async || jobs(world).await.iter().any(is_over)).await;
}

/// A folder in a file's place cannot be removed as a file.
async fn block_erasure(world: &World) -> PathBuf {
    upload(&world.project).await;
    let files = world.gateway.files();
    let file = files.into_iter().find(|it| it.parent().unwrap().ends_with("files")).unwrap();
    std::fs::remove_file(&file).and_then(|()| std::fs::create_dir(&file)).unwrap();
    file
}

#[tokio::test]
async fn a_command_names_the_job_that_will_finish_its_work() {
    let world = World::simple().await;
    block_erasure(&world).await;

    let ran = command(&world, "connections erase --user alice").await;

    ran.fails(&format!("{} will try again", jobs(&world).await[0]["id"].as_str().unwrap()));
}

#[tokio::test]
async fn a_waiting_job_is_retried_without_its_pause() {
    let mut world = World::simple().await;
    let file = block_erasure(&world).await;
    let clock = world.use_test_clock().await;
    let id = world.project.delete(ERASE).await.error(503, "unavailable").string("jobId");
    next_attempt(&world, &clock, 2).await;
    assert!(world.gateway.rows("LOG#%").is_empty());

    std::fs::remove_dir(&file).unwrap();
    command(&world, &format!("jobs retry {id}")).await.prints("will run again");
    clock.advance(Duration::from_secs(1)).await;

    eventually("the job is finished", async || jobs(&world).await.is_empty()).await;
}

#[tokio::test]
async fn a_late_erasure_spares_an_account_that_was_connected_again() {
    let world = oauth_world().await;
    let (id, survivors) = (world.import(3600).await, Survivors::beside(&world).await);
    survivors.kill_after(2, async |client| client.delete(ERASE).await).await;
    world.gateway.allow_all_writes();
    world.sign_in(json!({"connectionId": id})).await.expect(200);

    assert!(survivors.finish().await);

    world.assert_sends(&["access-1"]).await;
}

#[tokio::test]
async fn a_job_that_keeps_failing_is_shown_to_the_operator_who_can_retry_it() {
    let mut world = World::simple().await;
    let file = block_erasure(&world).await;
    let clock = world.use_test_clock().await;
    command(&world, "jobs").await.prints("No job is unfinished.");
    command(&world, "doctor").await.prints("jobs: None is behind.");

    let id = world.project.delete(ERASE).await.error(503, "unavailable").string("jobId");
    command(&world, "doctor").await.prints("1 waiting for another attempt");
    command(&world, "jobs --state failed").await.prints("No job is failed.");
    command(&world, "jobs retry job_1").await.fails("no such failed or waiting job");
    for attempt in 2..=12 {
        next_attempt(&world, &clock, attempt).await;
    }
    let failed = command(&world, "jobs list --state failed --json").await.json();
    crate::support::assert_includes(
        &failed,
        json!({"jobs": [{"id": id, "state": "failed", "dueAt": null}]}),
    );
    command(&world, "jobs").await.prints("file store failed");
    assert!(command(&world, "doctor").await.fails("needs attention").stdout.contains("1 failed"));

    std::fs::remove_dir(&file).unwrap();
    command(&world, &format!("jobs retry {id}")).await.prints("will run again");
    clock.advance(Duration::from_secs(1)).await;
    eventually("the job is finished", async || jobs(&world).await.is_empty()).await;
    assert_eq!(rows_of(&world.gateway, &OF_SUBJECTS), [""; 0]);
}

#[tokio::test]
async fn an_erasure_of_many_batches_is_over_by_the_reply_and_an_ordinary_call_writes_no_job() {
    let world = World::simple().await;
    let watch = "CREATE TABLE seen (pk); CREATE TRIGGER watch BEFORE INSERT ON items
        WHEN NEW.pk LIKE 'JOB#%' BEGIN INSERT INTO seen VALUES (NEW.pk); END";
    let database = world.gateway.database();
    database.execute_batch(watch).unwrap();
    let jobs_written = || database.query_row("SELECT count(*) FROM seen", [], |row| row.get(0));
    for _ in 0..120 {
        world.call("ACME_GET", json!({})).await.expect(200);
    }
    assert_eq!(world.gateway.rows("LOG#%").len(), 120);
    assert_eq!(jobs_written(), Ok(0));

    world.project.delete(ERASE).await.expect(200).omits("jobId");
    assert_eq!(rows_of(&world.gateway, &["LOG", "CONNECTION", "JOB"]), [""; 0]);
    assert_eq!(jobs_written(), Ok(1));
}
