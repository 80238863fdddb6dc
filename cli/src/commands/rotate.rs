use std::time::Duration;

use anyhow::{Result, ensure};
use reqwest::Method;
use serde_json::json;

use crate::{client::Client, output::text};

/// Lets writes that began under the old key land, and the index catch up with them.
const SETTLE_TIME: Duration = Duration::from_secs(5);

pub async fn run(client: &Client) -> Result<()> {
    let step = |name| client.call(Method::POST, &["admin", "rotation", name]);
    let master = step("begin").send().await?["masterKey"].take();
    let mut total = 0;
    for pass in 1.. {
        let (mut cursor, mut counts) = (None, [0; 3]);
        loop {
            let page = step("rewrap").query("cursor", &cursor).send().await?;
            for (count, name) in counts.iter_mut().zip(["examined", "moved", "unreadable"]) {
                *count += page[name].as_u64().unwrap_or_default();
            }
            cursor = page["nextCursor"].as_str().map(str::to_owned);
            if cursor.is_none() {
                break;
            }
        }
        let [examined, moved, unreadable] = counts;
        eprintln!("Pass {pass}: moved {moved} of {examined} secrets.");
        ensure!(
            unreadable == 0,
            "{unreadable} secrets did not open, so the old key stays in use; the gateway's log \
             has the cause"
        );
        total += moved;
        if pass > 1 && moved == 0 {
            break;
        }
        ensure!(
            pass < 20,
            "something keeps writing secrets under the old key; finish any deployment, and run \
             this again"
        );
        tokio::time::sleep(SETTLE_TIME).await;
    }
    let advice = step("finish").query("masterKey", [&text(&master)]).send().await?["advice"].take();
    client.say(
        &json!({"masterKey": master, "moved": total, "advice": advice}),
        format!("Every secret is under {}. {}", text(&master), text(&advice)),
    )
}
