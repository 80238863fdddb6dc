use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;
use reqwest::Method;
use serde_json::{Value, json};
use toolgate_core::manifest::{Config, Manifest};

use super::{key_and_value, manifests};

use crate::{
    client::Client,
    output::{print, table, text},
};

#[derive(Subcommand)]
pub enum Command {
    /// Store a manifest, in YAML or JSON, as a new revision
    Apply {
        file: PathBuf,
        /// Put it in service at once
        #[arg(long)]
        approve: bool,
        /// Let existing connections follow it to a new origin
        #[arg(long, requires = "approve")]
        keep_connections: bool,
    },
    /// Check a manifest, offline
    Check { file: PathBuf },
    /// Install shipped plugins, approved. With no slug, list them
    Install {
        slugs: Vec<String>,
        /// A `config` value for all connections, such as url=https://git.example.com; may be repeated
        #[arg(long, value_name = "NAME=VALUE", value_parser = key_and_value)]
        config: Vec<(String, String)>,
    },
    /// Print the manifest's JSON Schema, for editors
    Schema,
    /// List every plugin, whatever its state
    List,
    /// Show a plugin's revisions and manifest
    Show {
        slug: String,
        #[arg(long)]
        revision: Option<String>,
    },
    /// Show what approving the newest revision, or another, would change
    Diff {
        slug: String,
        #[arg(long)]
        revision: Option<String>,
    },
    /// Set the review state of the newest revision, or of another
    Review {
        slug: String,
        #[arg(value_parser = ["draft", "pending_review", "approved", "declined", "revision_requested"])]
        state: String,
        #[arg(long)]
        revision: Option<u32>,
        #[arg(long)]
        note: Option<String>,
        /// Let existing connections follow it to a new origin
        #[arg(long)]
        keep_connections: bool,
    },
    /// Store the OAuth app that you registered with a plugin's provider
    SetClient {
        slug: String,
        #[arg(long)]
        client_id: String,
        /// Leave it out for a public client
        #[arg(long, env = "TOOLGATE_CLIENT_SECRET", hide_env_values = true)]
        client_secret: Option<String>,
    },
    /// Store an MCP server's tools as a new revision, and show what changed
    Sync {
        slug: String,
        /// The connection to ask the server with
        #[arg(long)]
        connection: Option<String>,
        #[arg(long)]
        approve: bool,
    },
    /// Put a plugin back in service
    Activate { slug: String },
    /// Take a plugin out of service, and keep everything
    Deactivate { slug: String },
    /// Delete a plugin and its revisions. Its connections can never be used again
    Delete { slug: String },
}

impl Command {
    pub async fn run(self, client: &Client) -> Result<()> {
        let plugin = |method, slug: &str| client.call(method, &["admin", "plugins", slug]);
        let review = |slug: &str, body| {
            client.call(Method::POST, &["admin", "plugins", slug, "review"]).body(body).send()
        };
        let reply = match self {
            Self::Apply { file, approve, keep_connections } => manifests::apply(client, &manifests::load(&file)?, approve.then_some(keep_connections)).await?,
            Self::Check { file } => {
                let manifest = manifests::load(&file)?;
                let verdict = json!({"slug": manifest.slug, "valid": true, "tools": manifest.tools.len()});
                return client.say(&verdict, format!("{}: valid, tools: {}.", manifest.slug, manifest.tools.len()));
            }
            Self::Install { slugs, config } => return install(client, &slugs, &config.into_iter().collect()).await,
            Self::Schema => return print(&format!("{:#}", schemars::schema_for!(Manifest).as_value())),
Self::Review { slug, state, revision, note, keep_connections } => {
                review(&slug, json!({"reviewStatus": state, "revision": revision, "note": note, "keepConnections": keep_connections})).await?
            }
            Self::Activate { slug } => plugin(Method::PATCH, &slug).body(json!({"status": "active"})).send().await?,
            Self::Deactivate { slug } => plugin(Method::PATCH, &slug).body(json!({"status": "inactive"})).send().await?,
            Self::Delete { slug } => return client.say(&plugin(Method::DELETE, &slug).send().await?, format!("Deleted {slug}.")),
            Self::SetClient { slug, client_id, client_secret } => {
                let call = client.call(Method::PUT, &["admin", "plugins", &slug, "oauth-client"]);
                let reply = call.body(json!({"clientId": client_id, "clientSecret": client_secret})).send().await?;
                return client.say(&reply, format!("Stored. The app's redirect URI must be {}", text(&reply["callbackUrl"])));
            }
Self::Sync { slug, connection, approve } => {
                let call = client.call(Method::POST, &["admin", "plugins", &slug, "sync"]);
                let reply = call.body(json!({"connectionId": connection, "approve": approve})).send().await?;
                let lines = [("+", "added"), ("-", "removed"), ("~", "changed"), ("!", "warnings")].into_iter().flat_map(|(sign, name)| {
                    reply[name].as_array().into_iter().flatten().map(move |entry| format!("{sign} {}\n", text(entry)))
                });
                return client.say(&reply, lines.collect::<String>() + &summary(&reply));
            }
Self::Diff { slug, revision } => {
                let reply = client.call(Method::GET, &["admin", "plugins", &slug, "diff"]).query("revision", &revision).send().await?;
                return client.say(&reply, difference(&reply["difference"]) + &summary(&reply));
            }
Self::Show { slug, revision } => {
                let reply = plugin(Method::GET, &slug).query("revision", &revision).send().await?;
                let history = table(&reply["revisions"], &["revision", "reviewStatus", "createdAt", "note"], "");
                return client.say(&reply, format!("{}\n\n{history}\n\n{:#}", summary(&reply), reply["manifest"]));
            }
            Self::List => {
                let reply = client.call(Method::GET, &["admin", "plugins"]).send().await?;
                let columns = ["slug", "name", "status", "revision", "reviewStatus", "servingRevision", "toolCount"];
                return client.say(&reply, table(&reply["plugins"], &columns, "No plugins. Add one with `toolgate plugins apply FILE`."));
            }
        };
        client.say(&reply, summary(&reply))
    }
}

fn summary(plugin: &Value) -> String {
    let [slug, revision, state, tools] =
        ["slug", "revision", "reviewStatus", "toolCount"].map(|name| text(&plugin[name]));
    let service = match &plugin["servingRevision"] {
        _ if plugin["status"] == "inactive" => "The plugin is inactive.".to_owned(),
        Value::Null => format!("Not in service until `toolgate plugins review {slug} approved`."),
        serving => format!("Revision {serving} is in service."),
    };
    let unchanged = if plugin["changed"] == false { "unchanged, " } else { "" };
    format!("{slug}: revision {revision} ({unchanged}{state}, tools: {tools}). {service}")
}

fn difference(difference: &Value) -> String {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let change = |change: Value| {
        format!("{}: {} -> {}", text(&change["key"]), change["before"], change["after"])
    };
    let mut lines = Vec::new();
    for (name, label) in [("origins", "ORIGIN"), ("scopes", "SCOPE"), ("tools", "tool")] {
        for (side, sign) in [("added", '+'), ("removed", '-')] {
            lines.extend(
                list(&difference[name][side])
                    .iter()
                    .map(|entry| format!("{sign} {label} {}\n", text(entry))),
            );
        }
    }
    lines.extend(
        list(&difference["settings"]).into_iter().map(|setting| format!("~ {}\n", change(setting))),
    );
    for tool in list(&difference["changedTools"]) {
        lines.push(format!("~ tool {}\n", text(&tool["slug"])));
        lines.extend(
            list(&tool["changes"]).into_iter().map(|detail| format!("    {}\n", change(detail))),
        );
    }
    lines.concat()
}

async fn install(client: &Client, slugs: &[String], config: &Config) -> Result<()> {
    if slugs.is_empty() {
        let about = |slug| {
            toolgate_plugins::manifest(slug, config)
                .map(|shipped| json!({"slug": slug, "description": shipped.description}))
        };
        let shipped = toolgate_plugins::slugs().map(about).collect::<Result<Value, _>>()?;
        return client
            .say(&json!({"plugins": shipped}), table(&shipped, &["slug", "description"], ""));
    }
    let (mut installed, mut notes) = (Vec::new(), Vec::new());
    for manifest in slugs
        .iter()
        .map(|slug| toolgate_plugins::manifest(slug, config))
        .collect::<Result<Vec<_>, _>>()?
    {
        let applied = manifests::apply(client, &manifest, Some(false)).await?;
        notes.push(format!(
            "{}\n{}",
            summary(&applied),
            manifest.setup.unwrap_or_default().trim_end()
        ));
        installed.push(applied);
    }
    client.say(&json!({"plugins": installed}), notes.join("\n\n"))
}
