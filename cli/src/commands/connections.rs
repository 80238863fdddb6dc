use anyhow::Result;
use clap::Subcommand;
use reqwest::Method;
use serde_json::{Value, json};

use super::{Subject, json_argument, key_and_value};
use crate::{
    client::Client,
    output::{table, text},
};

#[derive(Subcommand)]
pub enum Command {
    /// Store a user's credentials for a plugin
    Add {
        plugin: String,
        #[command(flatten)]
        subject: Subject,
        /// JSON such as {"token": "..."}. By default it is read from standard input, which keeps it out of the shell's history
        #[arg(long, default_value = "-")]
        credentials: String,
        #[arg(long)]
        auth_type: Option<String>,
        #[arg(long)]
        label: Option<String>,
        /// A value that the plugin declares under `config`; may be repeated
        #[arg(long, value_name = "NAME=VALUE", value_parser = key_and_value)]
        config: Vec<(String, String)>,
        /// Use this account when a call names none
        #[arg(long)]
        default: bool,
    },
    /// Make a link where a person connects an account
    Link {
        plugin: String,
        #[command(flatten)]
        subject: Subject,
        /// Where the browser goes afterwards
        #[arg(long)]
        redirect_url: Option<String>,
        /// Reconnect this connection, and add none
        #[arg(long)]
        connection: Option<String>,
        #[arg(long)]
        label: Option<String>,
    },
    /// List a user's or an agent's connections
    List {
        #[command(flatten)]
        subject: Subject,
    },
    /// Change a connection's label, or whether it is the default
    Update {
        id: String,
        #[arg(long)]
        label: Option<String>,
        #[arg(long, num_args = 0..=1, default_missing_value = "true")]
        default: Option<bool>,
    },
    /// Let an agent use a connection
    Lend {
        id: String,
        #[arg(long)]
        agent: String,
        /// Take it back
        #[arg(long)]
        undo: bool,
    },
    /// Disconnect an account
    Delete { id: String },
    /// Erase all that is stored for a user
    Erase {
        #[arg(long)]
        user: String,
    },
}

impl Command {
    pub async fn run(self, client: &Client) -> Result<()> {
        match self {
            Self::Add {
                plugin,
                subject: Subject { user, agent },
                credentials,
                auth_type,
                label,
                config,
                default,
            } => {
                let new = json!({
                    "userId": user, "agentId": agent, "plugin": plugin,
                    "credentials": json_argument("--credentials", &credentials)?,
                    "authType": auth_type,
                    "label": label,
                    "config": Value::from_iter(config),
                    "isDefault": default,
                });
                let reply = client.call(Method::POST, &["connections"]).body(new).send().await?;
                let who = user.or(agent).unwrap_or_default();
                client
                    .say(&reply, format!("Connected {who} to {plugin} as {}.", text(&reply["id"])))
            }
            Self::Link {
                plugin,
                subject: Subject { user, agent },
                redirect_url,
                connection,
                label,
            } => {
                let new = json!({
                    "userId": user, "agentId": agent, "plugin": plugin,
                    "redirectUrl": redirect_url, "connectionId": connection, "label": label,
                });
                let reply =
                    client.call(Method::POST, &["connections", "link"]).body(new).send().await?;
                client.say(&reply, text(&reply["url"]))
            }
            Self::List { subject } => {
                let reply = client
                    .call(Method::GET, &["connections"])
                    .query("userId", &subject.user)
                    .query("agentId", &subject.agent)
                    .send()
                    .await?;
                let columns = ["id", "plugin", "status", "authType", "label", "isDefault"];
                client.say(
                    &reply,
                    table(&reply["connections"], &columns, "There are no connections."),
                )
            }
            Self::Update { id, label, default } => {
                let mut change = json!({"isDefault": default});
                if let Some(label) = label {
                    change["label"] = label.into();
                }
                client.say(
                    &client.call(Method::PATCH, &["connections", &id]).body(change).send().await?,
                    "Changed.",
                )
            }
            Self::Lend { id, agent, undo } => {
                let reply = client
                    .call(
                        if undo { Method::DELETE } else { Method::PUT },
                        &["agents", &agent, "connections", &id],
                    )
                    .send()
                    .await?;
                client.say(&reply, if undo { "Unlinked." } else { "Linked." })
            }
            Self::Delete { id } => client.say(
                &client.call(Method::DELETE, &["connections", &id]).send().await?,
                "Disconnected.",
            ),
            Self::Erase { user } => client.say(
                &client.call(Method::DELETE, &["users"]).query("userId", [&user]).send().await?,
                "Erased.",
            ),
        }
    }
}
