//! The router's state. A handler sees only the parts that it names.

use std::sync::Arc;

use axum::extract::{FromRef, FromRequestParts, State};
use axum::http::request::Parts;
use toolgate_core::calls::{batch::Batches, results::Results, runner::Runner};
use toolgate_core::directory::{plugins::PluginDirectory, tools::ToolDirectory};
use toolgate_core::domain::access::{ApiKeys, AuditTrail, SignInSettings, SignIns};
use toolgate_core::domain::approvals::ApprovalRecords;
use toolgate_core::domain::catalog::Catalog;
use toolgate_core::domain::connections::Connections;
use toolgate_core::domain::files::Files;
use toolgate_core::domain::links::Links;
use toolgate_core::domain::log::ExecutionLog;
use toolgate_core::domain::oauth_clients::OAuthClients;
use toolgate_core::domain::settings::SettingsStore;
use toolgate_core::domain::triggers::AppHooks;
use toolgate_core::flows::accounts::Accounts;
use toolgate_core::flows::approvals::Approvals;
use toolgate_core::flows::connect::Connect;
use toolgate_core::flows::doctor::Doctor;
use toolgate_core::flows::erasure::Eraser;
use toolgate_core::flows::migration::Migration;
use toolgate_core::flows::plugin_admin::PluginAdmin;
use toolgate_core::flows::rotation::Rotation;
use toolgate_core::flows::triggers::{Inbox, TriggerMaker, Triggers};
use toolgate_core::flows::webhooks::Courier;
use toolgate_core::flows::worker::JobAdmin;
use toolgate_core::flows::{authorization::Authorizer, sign_in::Entrance};
use toolgate_core::{Error, Gateway, Result};

use crate::kit::{public_url::PublicUrl, reply::ApiError};

#[derive(Clone)]
pub struct App {
    pub(super) gateway: Arc<Gateway>,
    public_url: Option<PublicUrl>,
}

impl App {
    /// Without a `public_url`, each request must carry a [`PublicUrl`] as an extension.
    pub fn new(gateway: Arc<Gateway>, public_url: Option<PublicUrl>) -> Self {
        Self { gateway, public_url }
    }

    pub(super) fn public_url(&self, request: &Parts) -> Option<PublicUrl> {
        self.public_url.as_ref().or(request.extensions.get()).cloned()
    }
}

impl FromRequestParts<App> for PublicUrl {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, ApiError> {
        let known = app.public_url(parts);
        let cause = "there is no public URL, and the event names no domain";
        Ok(known.ok_or_else(|| Error::unavailable("configuration", cause))?)
    }
}

pub type Part<T> = State<Arc<T>>;

macro_rules! parts {
    ($($field:ident: $part:ty),+) => {$(
        impl FromRef<App> for Arc<$part> {
            fn from_ref(app: &App) -> Self {
                app.gateway.$field.clone()
            }
        }
    )+};
}

parts! {
    keys: ApiKeys, catalog: Catalog, settings: SettingsStore, files: Files, log: ExecutionLog,
    connections: Connections, oauth_clients: OAuthClients, links: Links, results: Results,
    approval_records: ApprovalRecords, plugins: PluginDirectory, tools: ToolDirectory,
    runner: Runner, approvals: Approvals, connect: Connect, eraser: Eraser, rotation: Rotation,
    plugin_admin: PluginAdmin, doctor: Doctor, job_admin: JobAdmin, accounts: Accounts, batches: Batches,
    courier: Courier, app_hooks: AppHooks, trigger_maker: TriggerMaker, triggers: Triggers,
    inbox: Inbox, audit: AuditTrail, sign_in_settings: SignInSettings, sign_ins: SignIns,
    entrance: Entrance, authorizer: Authorizer, migration: Migration
}
