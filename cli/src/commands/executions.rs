use anyhow::Result;
use clap::Args;
use reqwest::Method;

use crate::{client::Client, output::table};

#[derive(Args)]
pub struct Command {
    #[arg(long)]
    user: Option<String>,
    #[arg(long)]
    agent: Option<String>,
    #[arg(long)]
    plugin: Option<String>,
    #[arg(long)]
    tool: Option<String>,
    /// `success`, `error`, or an error's code
    #[arg(long)]
    outcome: Option<String>,
    #[arg(long)]
    limit: Option<String>,
}

impl Command {
    pub async fn run(self, client: &Client) -> Result<()> {
        let call = client
            .call(Method::GET, &["executions"])
            .query("userId", &self.user)
            .query("agentId", &self.agent);
        let call = call
            .query("plugin", &self.plugin)
            .query("tool", &self.tool)
            .query("outcome", &self.outcome);
        let reply = call.query("limit", &self.limit).send().await?;
        let columns = ["createdAt", "userId", "agentId", "tool", "outcome", "status", "latencyMs"];
        client.say(&reply, table(&reply["executions"], &columns, "No executions match."))
    }
}
