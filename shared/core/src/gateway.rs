//! Builds the parts, and hands each the ones that it uses. It does nothing else.

use std::{sync::Arc, time::Duration};

use crate::Result;
use crate::base::clock::Clock;
use crate::calls::{
    batch::Batches, once::Once, pages::Pager, planner::Planner, queue::CallQueue, results::Results,
    runner::Runner, settle::Settler,
};
use crate::directory::meaning::Meaning;
use crate::directory::{live::LiveTools, plugins::PluginDirectory, tools::ToolDirectory};
use crate::domain::access::{Admin, ApiKeys, AuditTrail, SignInSettings, SignIns};
use crate::domain::approvals::ApprovalRecords;
use crate::domain::call_vault::CallVault;
use crate::domain::catalog::Catalog;
use crate::domain::connections::Connections;
use crate::domain::files::Files;
use crate::domain::links::Links;
use crate::domain::log::ExecutionLog;
use crate::domain::notices::{Notices, Notifier};
use crate::domain::oauth_clients::OAuthClients;
use crate::domain::settings::SettingsStore;
use crate::domain::triggers::{AppHooks, TriggerEvents, TriggerRecords};
use crate::domain::webhooks::{Deliveries, Webhooks};
use crate::domain::{mcp_clients::McpClients, sign_in_attempts::Attempts};
use crate::flows::accounts::Accounts;
use crate::flows::approvals::Approvals;
use crate::flows::connect::Connect;
use crate::flows::doctor::{Doctor, Probed};
use crate::flows::embedding::Embedding;
use crate::flows::erasure::Eraser;
use crate::flows::keep_alive::Keeper;
use crate::flows::migration::Migration;
use crate::flows::plugin_admin::PluginAdmin;
use crate::flows::rotation::Rotation;
use crate::flows::triggers::{Inbox, Poller, Registrar, Tender, TriggerMaker, Triggers, Watcher};
use crate::flows::worker::{Doers, JobAdmin, Worker};
use crate::flows::{authorization::Authorizer, sign_in::Entrance};
use crate::flows::{long_calls::LongCalls, replan::Replanner, webhooks::Courier};
use crate::infra::admission::{Admission, Bounds};
use crate::infra::egress::{Egress, Network};
use crate::infra::files::FileStore;
use crate::infra::jobs::{JobQueue, Jobs};
use crate::infra::store::{Records, Store};
use crate::infra::vault::{KeyService, Vault};
use crate::upstream::embedder::{Bedrock, Embedder};
use crate::upstream::issuer::Issuers;
use crate::upstream::mcp::McpClient;
use crate::upstream::oauth::Providers;
use crate::upstream::openid::OpenId;
use crate::upstream::renewal::Renewer;
use crate::upstream::revocation::Revoker;
use crate::upstream::sender::Sender;
use crate::upstream::verify::Verifier;

/// What differs between Lambda and the local binary. A function leaves out what its routes never
/// use, and so does not link it.
pub struct Backends {
    pub store: Arc<dyn Store>,
    pub key_service: Option<Arc<dyn KeyService>>,
    pub files: Option<Arc<dyn FileStore>>,
    pub notifier: Arc<dyn Notifier>,
    pub job_queue: Option<Arc<dyn JobQueue>>,
}

pub struct Options {
    /// The hash of the admin key that exists without being stored.
    pub admin_key_sha256: String,
    pub network: Network,
    pub bounds: Bounds,
    pub clock: Clock,
    pub call_time: Duration,
    /// The stack to report metrics for, if any.
    pub metrics: Option<String>,
    pub bedrock: Option<Bedrock>,
}

pub struct Gateway {
    pub call_time: Duration,
    pub admission: Arc<Admission>,
    pub vault: Arc<Vault>,
    pub keys: Arc<ApiKeys>,
    pub catalog: Arc<Catalog>,
    pub settings: Arc<SettingsStore>,
    pub files: Arc<Files>,
    pub log: Arc<ExecutionLog>,
    pub notices: Arc<Notices>,
    pub connections: Arc<Connections>,
    pub oauth_clients: Arc<OAuthClients>,
    pub links: Arc<Links>,
    pub approval_records: Arc<ApprovalRecords>,
    pub plugins: Arc<PluginDirectory>,
    pub tools: Arc<ToolDirectory>,
    pub results: Arc<Results>,
    pub runner: Arc<Runner>,
    pub batches: Arc<Batches>,
    pub accounts: Arc<Accounts>,
    pub approvals: Arc<Approvals>,
    pub connect: Arc<Connect>,
    pub eraser: Arc<Eraser>,
    pub plugin_admin: Arc<PluginAdmin>,
    pub rotation: Arc<Rotation>,
    pub migration: Arc<Migration>,
    pub doctor: Arc<Doctor>,
    pub job_admin: Arc<JobAdmin>,
    pub worker: Arc<Worker>,
    pub courier: Arc<Courier>,
    pub app_hooks: Arc<AppHooks>,
    pub trigger_maker: Arc<TriggerMaker>,
    pub triggers: Arc<Triggers>,
    pub inbox: Arc<Inbox>,
    pub audit: Arc<AuditTrail>,
    pub sign_in_settings: Arc<SignInSettings>,
    pub sign_ins: Arc<SignIns>,
    pub entrance: Arc<Entrance>,
    pub authorizer: Arc<Authorizer>,
}

/// A part, made from clones of the others that it holds.
macro_rules! part {
    ($part:ident: $($held:ident),+ $(; $owned:expr)*) => {
        Arc::new($part::new($($held.clone(),)+ $($owned),*))
    };
}

impl Gateway {
    pub fn new(backends: Backends, options: Options) -> Self {
        let Backends { store, key_service, files, notifier, job_queue } = backends;
        let Options { admin_key_sha256, network, bounds, clock, call_time, metrics, bedrock } =
            options;

        let store = Records { backend: store, clock };
        let vault = part!(Vault: key_service, store);
        let egress = Arc::new(Egress::new(network));
        let admission = part!(Admission: bounds);
        let jobs = part!(Jobs: store, job_queue, call_time);

        let keys = part!(ApiKeys: store; &admin_key_sha256);
        let settings = part!(SettingsStore: store, keys, vault, jobs; bedrock.is_some());
        let catalog = part!(Catalog: store, jobs, settings);
        let files = part!(Files: store, files);
        let call_vault = part!(CallVault: vault, files);
        let log = part!(ExecutionLog: store, metrics);
        let webhooks = part!(Webhooks: store, vault);
        let deliveries = part!(Deliveries: store, jobs);
        let notices = part!(Notices: store, notifier, jobs, webhooks, deliveries);
        let trigger_records = part!(TriggerRecords: store, vault, jobs, notices);
        let events = part!(TriggerEvents: store, vault, jobs, notices);
        let app_hooks = part!(AppHooks: store, vault, catalog);
        let approval_records = part!(ApprovalRecords: store, call_vault, settings, notices, jobs);
        let connections =
            part!(Connections: store, catalog, vault, notices, jobs, approval_records);
        let oauth_clients = part!(OAuthClients: store, vault, catalog);
        let links = part!(Links: store, keys, catalog, settings, connections);

        let providers = part!(Providers: egress, oauth_clients, clock);
        let issuers = part!(Issuers: egress, providers, clock);
        let renewer = part!(Renewer: connections, issuers, clock, call_time);
        let revoker = part!(Revoker: catalog, connections, providers);
        let sender = part!(Sender: egress, renewer, clock; McpClient::new(egress.clone()));
        let verifier =
            part!(Verifier: catalog, connections, sender, renewer, issuers, admission, clock);

        let live = part!(LiveTools: catalog, connections, verifier, admission, clock, call_time);
        let embedder = part!(Embedder: egress, bedrock, clock);
        let meaning = part!(Meaning: catalog, settings, embedder);
        let tools = part!(ToolDirectory: catalog, live, connections, meaning);

        let queue = part!(CallQueue: store, call_vault, jobs);
        let results = part!(Results: store, call_vault, files, log, queue, connections, call_time);
        let once = part!(Once: store, results, approval_records, call_time);
        let planner = part!(Planner: catalog, tools, connections, files, admission, vault);
        let settler = part!(Settler: log, once, results, files, clock);
        let pager = part!(Pager: verifier, call_vault);
        let runner =
            part!(Runner: keys, once, approval_records, queue, planner, pager, settler, clock);

        let replanner = part!(Replanner: keys, catalog, tools, planner);
        let long_calls = part!(LongCalls: queue, replanner, runner, results, notices, clock);
        let courier = part!(Courier: webhooks, deliveries, events, egress, clock);
        let watcher =
            part!(Watcher: trigger_records, keys, catalog, connections, runner, verifier, clock);
        let poller = part!(Poller: watcher, events);
        let registrar = part!(Registrar: watcher, call_time);
        let tender = part!(Tender: watcher, poller, registrar);
        let eraser = part!(Eraser: store, jobs, keys, connections, revoker, files, trigger_records, registrar);
        let plugin_admin =
            part!(PluginAdmin: catalog, oauth_clients, connections, sender, jobs, app_hooks);
        let embedding = part!(Embedding: catalog, settings, embedder);
        let keeper = part!(Keeper: catalog, connections, renewer, verifier, clock);
        let sign_in_settings = part!(SignInSettings: store, vault, keys);
        let (sign_ins, attempts) = (part!(SignIns: store, keys), part!(Attempts: store, vault));
        let (mcp_clients, openid) = (part!(McpClients: store, keys), part!(OpenId: egress, clock));
        let entrance = part!(Entrance: sign_in_settings, attempts, sign_ins, mcp_clients, openid);
        let doers = part!(Doers: notices, eraser, plugin_admin, keeper, embedding, courier, tender, long_calls);
        let migration = part!(Migration: store);
        Self {
            batches: part!(Batches: runner, settler, call_time),
            accounts: part!(Accounts: catalog, connections, verifier, clock),
            plugins: part!(PluginDirectory: catalog, connections),
            approvals: part!(Approvals: approval_records, results, replanner, queue, notices, runner, clock),
            connect: part!(Connect: links, connections, providers, verifier, notices, clock),
            rotation: part!(Rotation: store, vault),
            doctor: part!(Doctor: catalog, keys, settings, oauth_clients, jobs, courier, entrance; part!(Probed: vault, files, notices, migration)),
            job_admin: part!(JobAdmin: jobs),
            worker: part!(Worker: jobs, doers, call_time),
            trigger_maker: part!(TriggerMaker: watcher, tools, poller, registrar, tender, app_hooks, call_time),
            triggers: part!(Triggers: watcher, tender, events),
            inbox: part!(Inbox: watcher, events, app_hooks),
            audit: part!(AuditTrail: store),
            authorizer: part!(Authorizer: mcp_clients, sign_ins, entrance, egress),
            sign_in_settings,
            sign_ins,
            entrance,
            courier,
            app_hooks,
            call_time,
            admission,
            keys,
            catalog,
            settings,
            files,
            log,
            notices,
            connections,
            oauth_clients,
            links,
            approval_records,
            tools,
            results,
            runner,
            eraser,
            plugin_admin,
            migration,
            vault,
        }
    }

    /// The rights of the configured admin key, for the program that built this gateway.
    pub fn operator(&self) -> Result<Admin> {
        Admin::of(self.keys.root())
    }
}
