use anyhow::{Result, ensure};
use reqwest::Method;
use serde_json::json;

use crate::{client::Client, output::text};

pub async fn run(client: &Client) -> Result<()> {
    let mut reply = client.call(Method::GET, &["admin", "doctor"]).send().await?;
    // The gateway knows what it calls itself, but not whether that leads to it.
    let public = text(&reply["publicUrl"]);
    let health = reqwest::Client::new()
        .get(format!("{public}/health"))
        .timeout(std::time::Duration::from_secs(5))
        .send()
        .await;
    if let Some(checks) = reply["checks"]
        .as_array_mut()
        .filter(|_| !health.is_ok_and(|health| health.status().is_success()))
    {
        checks.push(json!({
            "name": "public URL",
            "level": "warning",
            "message": format!("{public}/health does not answer from here. Check its DNS and TLS."),
        }));
    }
    let checks = reply["checks"].as_array().cloned().unwrap_or_default();
    let lines = checks.iter().map(|check| {
        format!(
            "{:<8} {}: {}",
            text(&check["level"]),
            text(&check["name"]),
            text(&check["message"])
        )
    });
    client.say(&reply, lines.collect::<Vec<_>>().join("\n"))?;
    ensure!(checks.iter().all(|check| check["level"] != "error"), "the gateway needs attention");
    Ok(())
}
