use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Subcommand;
use reqwest::Method;
use serde_json::{Value, json};
use toolgate_core::{ids::PluginSlug, limits};

use crate::{
    client::Client,
    output::{table, text},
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
    /// List every plugin, whatever its state
    List,
    /// Show a plugin's revisions and manifest
    Show {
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
            Self::Apply { file, approve, keep_connections } => {
                let manifest = read_manifest(&file).with_context(|| file.display().to_string())?;
                let slug = manifest["slug"].as_str().with_context(|| format!("{}: the manifest has no `slug`", file.display()))?.to_owned();
                slug.parse::<PluginSlug>().with_context(|| format!("{}: slug", file.display()))?;
let mut applied = plugin(Method::PUT, &slug).body(manifest).send().await?;
                if approve {
                    let approval = json!({"reviewStatus": "approved", "revision": applied["revision"], "keepConnections": keep_connections});
                    let changed = applied["changed"].take();
                    applied = review(&slug, approval).await?;
                    applied["changed"] = changed;
                }
                applied
            }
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

fn read_manifest(file: &Path) -> Result<Value> {
    if std::fs::metadata(file)?.len() > 2 * limits::REQUEST_BYTES as u64 {
        bail!("a manifest may have 4 MB at most as JSON");
    }
    let bytes = std::fs::read(file)?;
    if file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json")) {
        return Ok(toolgate_core::json::decode(&bytes)?);
    }
    // Only `true` and `false` are booleans, so that a property named `on` or `no` keeps its name.
    let options = serde_saphyr::options! { strict_booleans: true, budget: serde_saphyr::budget! { max_nodes: 2_000_000, max_events: 4_000_000 } };
    Ok(serde_saphyr::from_reader_with_options(bytes.as_slice(), options)?)
}
