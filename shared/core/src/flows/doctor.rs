//! What an operator should fix.

use std::{sync::Arc, time::Duration};

use derive_new::new;
use schemars::JsonSchema;
use serde::Serialize;
use url::Url;

use crate::base::deadline::Deadline;
use crate::domain::access::{Admin, ApiKeys, Limits, NewKey, RoleRule};
use crate::domain::catalog::{Catalog, PluginAt, ReviewStatus, Revision};
use crate::domain::{files::Files, notices::Notices};
use crate::domain::{oauth_clients::OAuthClients, settings::SettingsStore};
use crate::flows::{migration::Migration, sign_in::Entrance, webhooks::Courier};
use crate::infra::jobs::{Backlog, Jobs};
use crate::infra::vault::Vault;
use crate::spec::manifest::{AuthType, is_loopback};
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Ok,
    Warning,
    Error,
}

#[derive(Serialize, JsonSchema)]
pub struct Check {
    pub name: &'static str,
    pub level: Level,
    pub message: String,
    pub plugin: Option<String>,
}

fn check(name: &'static str, level: Level, message: impl Into<String>) -> Check {
    Check { name, level, message: message.into(), plugin: None }
}

fn working<T>(name: &'static str, result: &Result<T>, fix: &str) -> Check {
    if result.is_ok() {
        check(name, Level::Ok, "It works.")
    } else {
        check(name, Level::Error, format!("{fix} The gateway's log has the cause."))
    }
}

/// One backend that hangs must not cost the report on the others.
fn patiently<T>(check: impl Future<Output = Result<T>>) -> impl Future<Output = Result<T>> {
    Deadline::after(Duration::from_secs(15)).ours("checking a backend", Box::pin(check))
}

/// The backends that it only tries out.
#[derive(new)]
pub(crate) struct Probed {
    vault: Arc<Vault>,
    files: Arc<Files>,
    notices: Arc<Notices>,
    migration: Arc<Migration>,
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Doctor {
    catalog: Arc<Catalog>,
    keys: Arc<ApiKeys>,
    settings: Arc<SettingsStore>,
    clients: Arc<OAuthClients>,
    jobs: Arc<Jobs>,
    courier: Arc<Courier>,
    entrance: Arc<Entrance>,
    probed: Arc<Probed>,
}

impl Doctor {
    pub async fn examine(&self, admin: &Admin, public_url: &str) -> Vec<Check> {
        let (stored, written, keyed, filed, published, queued) = tokio::join!(
            patiently(self.read_store(admin)),
            patiently(self.catalog.self_test()),
            patiently(self.probed.vault.self_test()),
            patiently(self.probed.files.self_test()),
            patiently(self.probed.notices.self_test()),
            patiently(self.jobs.self_test()),
        );
        let store = "It cannot be read or written. Check the table and the function's role, or the \
                     data folder and the room on its disk.";
        let files = "A file cannot be stored. Check the bucket and the function's role, or the \
                     data folder and the room on its disk.";
        let vault =
            "It cannot make or open a data key. Check the KMS key and its policy, or master.key.";
        let mut checks = vec![
            working("store", &stored.as_ref().map_err(Error::clone).and(written), store),
            working("key service", &keyed, vault),
            working("files", &filed, files),
            working(
                "notices",
                &published.and(queued),
                "Check the bus, the job queue and the function's role.",
            ),
            public_url_check(public_url),
        ];
        checks.extend(
            self.entrance.self_test(admin, Deadline::after(Duration::from_secs(8))).await.map(
                |tried| match tried {
                    Ok(()) => check("sign-in", Level::Ok, "The provider answers."),
                    Err(error) => {
                        check("sign-in", Level::Error, format!("Nobody can sign in. {error}"))
                    }
                },
            ),
        );
        checks.extend(stored.unwrap_or_default());
        checks
    }

    /// Why a key may not be limited as its maker meant. It is made all the same.
    pub async fn doubts_about(
        &self,
        admin: &Admin,
        key: &NewKey,
        limits: &Limits,
    ) -> Result<Vec<String>> {
        let mut doubts = self.doubts_about_limits(admin, limits).await?;
        if key.can_approve && limits.read_only {
            let doubt = "canApprove: readOnly limits this key's own calls, and it can still approve \
                         the writes of others.";
            doubts.push(doubt.to_owned());
        }
        Ok(doubts)
    }

    pub async fn doubts_about_rules(
        &self,
        admin: &Admin,
        rules: &[RoleRule],
    ) -> Result<Vec<String>> {
        let mut doubts = Vec::new();
        for (at, rule) in rules.iter().enumerate() {
            let Some(limits) = &rule.limits else { continue };
            let found = self.doubts_about_limits(admin, limits).await?;
            doubts.extend(found.iter().map(|doubt| format!("rules[{at}]: {doubt}")));
        }
        Ok(doubts)
    }

    async fn doubts_about_limits(&self, admin: &Admin, limits: &Limits) -> Result<Vec<String>> {
        let names_tools = limits.plugins.is_some()
            || limits.allow_tools.is_some()
            || !limits.deny_tools.is_empty()
            || !limits.fixed_params.is_empty();
        if !names_tools {
            return Ok(Vec::new());
        }
        let plugins = self.catalog.visible(admin, &[]).await?;
        let indexes = self.catalog.indexes(&plugins).await?;
        let tools = indexes.iter().flat_map(|index| &index.documents).map(|tool| &*tool.slug);
        Ok(limits
            .doubts(&Vec::from_iter(plugins.iter().map(|it| &it.slug)), &Vec::from_iter(tools)))
    }

    async fn read_store(&self, admin: &Admin) -> Result<Vec<Check>> {
        let (plugins, settings) = (self.catalog.list(admin).await?, self.settings.current().await?);
        let mut checks = vec![match settings.confirm_url {
            Some(_) => check("links", Level::Ok, "Every link must be confirmed."),
            None => check(
                "links",
                Level::Warning,
                "Whoever makes a link gains the account of whoever finishes it. Set a page that \
                 confirms links: toolgate settings --confirm-url URL",
            ),
        }];
        if settings.events_key_id.is_some() {
            let fix = "Its key is dead, so every event is refused. Set another: toolgate settings \
                       --events-key-id ID.";
            checks.push(working("events", &self.settings.events_caller().await, fix));
        }
        checks.push(jobs_check(self.jobs.backlog().await?));
        for (id, (since, is_long)) in self.courier.failing().await? {
            let message = format!(
                "Every delivery to {id} has failed since {since}. See why: toolgate webhooks deliveries {id}"
            );
            checks.push(check(
                "webhooks",
                if is_long { Level::Error } else { Level::Warning },
                message,
            ));
        }
        if let pending @ 1.. = self.probed.migration.pending().await? {
            let message = format!(
                "{pending} keys and plugins are stored as release 0.1.0 had them, which makes calls \
                 slower on AWS. Once it runs nowhere: toolgate migrate"
            );
            checks.push(check("records", Level::Warning, message));
        }
        let unreadable = [plugins.unreadable, self.keys.list(admin).await?.unreadable].concat();
        if !unreadable.is_empty() {
            let lead =
                "These plugins and keys are out of use, being damaged or from a later release";
            checks.push(check(
                "records",
                Level::Error,
                format!("{lead}: {}.", unreadable.join(", ")),
            ));
        }
        for PluginAt { plugin, revision } in plugins.records {
            let slug = &plugin.slug;
            let mut advise = |message| {
                let plugin = Some(slug.to_string());
                checks.push(Check { name: "plugins", level: Level::Warning, message, plugin });
            };
            let signs_in = |it: &Revision| it.head.auth_entry(AuthType::Oauth2).is_some();
            if plugin.serving.iter().any(signs_in) && !self.clients.has_operators(plugin.id).await?
            {
                advise(format!(
                    "{slug} has no OAuth client, so nobody can sign in: toolgate plugins \
                     set-client {slug} --client-id ID"
                ));
            }
            if let Revision {
                number,
                review: ReviewStatus::Draft | ReviewStatus::PendingReview,
                ..
            } = revision
            {
                advise(format!(
                    "Revision {number} of {slug} waits for review: toolgate plugins diff {slug}"
                ));
            }
        }
        Ok(checks)
    }
}

fn jobs_check(Backlog { failed, overdue, retrying }: Backlog) -> Check {
    let counts =
        format!("{failed} failed, {overdue} overdue, {retrying} waiting for another attempt.");
    match (failed, overdue + retrying) {
        (0, 0) => check("jobs", Level::Ok, "None is behind."),
        (0, _) => check("jobs", Level::Warning, format!("{counts} See them: toolgate jobs")),
        _ => check("jobs", Level::Error, format!("{counts} See why, and retry: toolgate jobs")),
    }
}

fn public_url_check(text: &str) -> Check {
    let (level, advice) = match Url::parse(text) {
        Ok(url) if is_loopback(&url) => {
            (Level::Warning, "Only this machine can open links. For others, set --public-url.")
        }
        Ok(url) if url.scheme() != "https" => {
            (Level::Error, "Links and sign-ins need https. Put TLS in front, and set --public-url.")
        }
        _ if text.contains(".execute-api.") => (
            Level::Warning,
            "Google and others want a domain that you own. Set the stack's DomainName.",
        ),
        _ => (Level::Ok, ""),
    };
    check("public URL", level, format!("It is {text}. {advice}").trim_end())
}
