//! Commands that manage a gateway over HTTP.

pub mod approvals;
pub mod audit;
pub mod connections;
pub mod doctor;
pub mod executions;
pub mod folder;
pub mod grants;
pub mod import;
pub mod jobs;
pub mod keys;
mod manifests;
pub mod migrate;
mod overlays;
mod plugin_text;
pub mod plugins;
mod recipes;
pub mod rotate;
pub mod settings;
mod shipped;
pub mod sign_in;
pub mod tools;
pub mod triggers;
pub mod webhooks;

use std::io::{IsTerminal, Read};

use anyhow::{Context, Result};
use clap::Args;
use serde::Serialize;
use serde_json::Value;

use crate::client::{Call, Client};
use crate::output::table;

// Whom a command acts for. A doc comment here would become each command's help.
#[derive(Args, Serialize)]
pub struct Subject {
    /// The user's id
    #[arg(long, conflicts_with = "agent")]
    #[serde(rename = "userId")]
    user: Option<String>,
    /// An agent's id, in place of a user
    #[arg(long)]
    #[serde(rename = "agentId")]
    agent: Option<String>,
}

impl Subject {
    fn of<'a>(&self, call: Call<'a>) -> Call<'a> {
        call.query("userId", &self.user).query("agentId", &self.agent)
    }
}

// One page of a list that goes back in time.
#[derive(Args)]
pub struct Stretch {
    /// Only from this time on, such as 2030-01-31T08:00:00Z
    #[arg(long)]
    since: Option<String>,
    /// Only up to this time
    #[arg(long)]
    until: Option<String>,
    /// How many to show
    #[arg(long)]
    limit: Option<String>,
    /// Go on from where an earlier page ended
    #[arg(long, allow_hyphen_values = true)]
    cursor: Option<String>,
}

impl Stretch {
    async fn show(
        &self,
        client: &Client,
        call: Call<'_>,
        (name, columns): (&str, &[&str]),
        empty: &str,
    ) -> Result<()> {
        let call = call.query("since", &self.since).query("until", &self.until);
        let reply = call.query("limit", &self.limit).query("cursor", &self.cursor).send().await?;
        let more = reply["nextCursor"]
            .as_str()
            .map(|next| format!("\nFor older ones, add --cursor {next}"));
        client.say(&reply, table(&reply[name], columns, empty) + &more.unwrap_or_default())
    }
}

/// JSON from an argument, or from standard input for `-`.
fn json_argument(name: &str, text: &str) -> Result<Value> {
    let mut bytes = text.as_bytes().to_vec();
    if text == "-" {
        bytes.clear();
        if std::io::stdin().is_terminal() {
            eprintln!("Type {name} as JSON, then press Ctrl-D:");
        }
        std::io::stdin().read_to_end(&mut bytes)?;
    }
    toolgate_core::base::json::decode(&bytes)
        .with_context(|| format!(r#"{name} takes a JSON object, such as {{"name": "value"}}"#))
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((key.to_owned(), value.to_owned()))
}
