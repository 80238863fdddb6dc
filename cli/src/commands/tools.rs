use anyhow::Result;
use clap::Subcommand;
use reqwest::Method;
use serde_json::json;

use super::{Subject, json_argument};
use crate::{Exit, client::Client, output::table};

#[derive(Subcommand)]
pub enum Command {
    /// List the tools in service
    List {
        /// Only this plugin's; may be repeated
        #[arg(long)]
        plugin: Vec<String>,
        #[command(flatten)]
        subject: Subject,
    },
    /// Find tools by what they do
    Search {
        #[arg(required = true)]
        words: Vec<String>,
        #[arg(long)]
        plugin: Vec<String>,
    },
    /// Run a tool for a user, and print its data
    Call {
        tool: String,
        #[command(flatten)]
        subject: Subject,
        /// The arguments as a JSON object, or - to read them from standard input
        #[arg(long, default_value = "{}")]
        params: String,
        /// Which of the user's accounts
        #[arg(long)]
        connection: Option<String>,
        /// A repeat with the same key gets the first outcome, and runs nothing
        #[arg(long)]
        idempotency_key: Option<String>,
        /// Dotted paths to keep of the data
        #[arg(long, value_delimiter = ',')]
        fields: Option<Vec<String>>,
        #[arg(long)]
        max_bytes: Option<usize>,
        /// Show the request, and send nothing
        #[arg(long)]
        dry_run: bool,
    },
}

impl Command {
    pub async fn run(self, client: &Client) -> Result<()> {
        match self {
            Self::List { plugin, subject } => {
                let reply = client
                    .call(Method::GET, &["tools"])
                    .query("plugin", &plugin)
                    .query("userId", &subject.user)
                    .query("agentId", &subject.agent)
                    .all_pages("tools")
                    .await?;
                let empty =
                    if plugin.is_empty() { "No tools are in service." } else { "No tool matches." };
                client.say(&reply, table(&reply["tools"], &["slug", "effect", "name"], empty))
            }
            Self::Search { words, plugin } => {
                let reply = client
                    .call(Method::GET, &["tools", "search"])
                    .query("q", [&words.join(" ")])
                    .query("plugin", &plugin)
                    .send()
                    .await?;
                client.say(
                    &reply,
                    table(&reply["tools"], &["slug", "effect", "name"], "No tool matches."),
                )
            }
            Self::Call {
                tool,
                subject: Subject { user, agent },
                params,
                connection,
                idempotency_key,
                fields,
                max_bytes,
                dry_run,
            } => {
                let params = json_argument("--params", &params)?;
                let call = json!({
                    "userId": user,
                    "agentId": agent,
                    "tool": tool,
                    "params": params,
                    "connectionId": connection,
                    "idempotencyKey": idempotency_key,
                    "fields": fields,
                    "maxBytes": max_bytes,
                    "dryRun": dry_run,
                });
                let reply =
                    client.call(Method::POST, &["tools", "execute"]).body(call).send().await?;
                client.say(&reply, format!("{:#}", reply.get("data").unwrap_or(&reply)))?;
                if reply["success"] == false {
                    Err(Exit::Held.because("the call waits for approval"))
                } else {
                    Ok(())
                }
            }
        }
    }
}
