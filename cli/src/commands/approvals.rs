use anyhow::Result;
use clap::Subcommand;
use reqwest::Method;
use serde_json::json;

use crate::{client::Client, output::table};

#[derive(Subcommand)]
pub enum Command {
    /// List held calls, newest first
    List {
        #[arg(long, default_value = "pending", value_parser = ["pending", "approved", "denied", "expired", "cancelled"])]
        state: String,
    },
    /// Show a held call with its arguments, and its result once it has run
    Show { id: String },
    /// Run a held call
    Approve { id: String },
    /// Refuse a held call
    Deny { id: String },
}

impl Command {
    pub async fn run(self, client: &Client) -> Result<()> {
        let decide = |id: &str, decision| {
            client.call(Method::POST, &["approvals", id]).body(json!({"decision": decision})).send()
        };
        let reply = match self {
            Self::List { state } => {
                let reply = client
                    .call(Method::GET, &["approvals"])
                    .query("state", [&state])
                    .all_pages("approvals")
                    .await?;
                let columns = ["id", "tool", "userId", "agentId", "expiresAt"];
                return client.say(
                    &reply,
                    table(&reply["approvals"], &columns, &format!("No call is {state}.")),
                );
            }
            Self::Show { id } => client.call(Method::GET, &["approvals", &id]).send().await?,
            Self::Approve { id } => decide(&id, "approve").await?,
            Self::Deny { id } => decide(&id, "deny").await?,
        };
        client.say(&reply, format!("{reply:#}"))?;
        if reply["result"]["success"] == false {
            Err(crate::Exit::Upstream.because("the approved call failed"))
        } else {
            Ok(())
        }
    }
}
