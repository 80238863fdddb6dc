use anyhow::Result;
use clap::Args;
use reqwest::Method;
use serde_json::json;

use crate::client::Client;

#[derive(Args)]
pub struct Command {
    /// Store them as release 0.1.0 reads them, before you go back to it
    #[arg(long)]
    back: bool,
}

impl Command {
    pub async fn run(self, client: &Client) -> Result<()> {
        let mut changed = 0;
        loop {
            let step = client.call(Method::POST, &["admin", "migration"]);
            let step = step.query("back", [&self.back.to_string()]).send().await?;
            changed += step["changed"].as_u64().unwrap_or_default();
            if step["left"].as_u64().unwrap_or_default() == 0 {
                break;
            }
        }
        let form = if self.back { "release 0.1.0 reads them" } else { "this release writes them" };
        client.say(
            &json!({"changed": changed}),
            format!("Rewrote {changed} keys and plugins. All are stored as {form}."),
        )
    }
}
