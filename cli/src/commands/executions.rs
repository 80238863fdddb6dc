use anyhow::Result;
use clap::Args;
use reqwest::Method;

use super::Subject;
use crate::{client::Client, output::table};

#[derive(Args)]
pub struct Command {
    #[command(flatten)]
    subject: Subject,
    #[arg(long)]
    plugin: Option<String>,
    #[arg(long)]
    tool: Option<String>,
    /// `success`, `error`, or an error's code
    #[arg(long)]
    outcome: Option<String>,
    #[arg(long)]
    limit: Option<String>,
    /// Go on from where an earlier page ended
    #[arg(long, allow_hyphen_values = true)]
    cursor: Option<String>,
}

impl Command {
    pub async fn run(self, client: &Client) -> Result<()> {
        let call = client
            .call(Method::GET, &["executions"])
            .query("userId", &self.subject.user)
            .query("agentId", &self.subject.agent);
        let call = call
            .query("plugin", &self.plugin)
            .query("tool", &self.tool)
            .query("outcome", &self.outcome);
        let reply = call.query("limit", &self.limit).query("cursor", &self.cursor).send().await?;
        let columns =
            ["createdAt", "userId", "agentId", "tool", "outcome", "status", "latencyMs", "keyId"];
        let more = reply["nextCursor"]
            .as_str()
            .map(|next| format!("\nFor older ones, add --cursor {next}"));
        client.say(
            &reply,
            table(&reply["executions"], &columns, "No executions match.")
                + &more.unwrap_or_default(),
        )
    }
}
