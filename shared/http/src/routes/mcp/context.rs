//! Who one request is for and what it asked to be offered, and running its calls.

use std::sync::Arc;

use axum::extract::FromRef;
use serde_json::{Map, Value, json};
use toolgate_core::base::{deadline::Deadline, ids::PluginSlug};
use toolgate_core::calls::call::{Call, Execution};
use toolgate_core::calls::{batch::Batches, results::Results, runner::Runner};
use toolgate_core::directory::{plugins::PluginDirectory, tools::ToolDirectory};
use toolgate_core::domain::{
    access::ActingFor, connections::Connections, links::Links, settings::SettingsStore,
};
use toolgate_core::flows::approvals::Approvals;
use toolgate_core::{Code, Result};

use super::result;
use crate::kit::{app::App, extract::CallHeaders, public_url::PublicUrl, recovery::Recovery};
use crate::wire::execute::ExecuteRequest;

const CHOOSE: &str =
    "Repeat this call with the id of the account to use as the extra argument _connectionId.";

pub struct McpParts {
    pub runner: Arc<Runner>,
    pub tools: Arc<ToolDirectory>,
    pub plugins: Arc<PluginDirectory>,
    pub connections: Arc<Connections>,
    pub links: Arc<Links>,
    pub approvals: Arc<Approvals>,
    pub batches: Arc<Batches>,
    pub results: Arc<Results>,
    pub settings: Arc<SettingsStore>,
}

impl FromRef<App> for McpParts {
    fn from_ref(app: &App) -> Self {
        Self {
            runner: FromRef::from_ref(app),
            tools: FromRef::from_ref(app),
            plugins: FromRef::from_ref(app),
            connections: FromRef::from_ref(app),
            links: FromRef::from_ref(app),
            approvals: FromRef::from_ref(app),
            batches: FromRef::from_ref(app),
            results: FromRef::from_ref(app),
            settings: FromRef::from_ref(app),
        }
    }
}

pub struct Context {
    pub using: McpParts,
    pub who: ActingFor,
    pub deadline: Deadline,
    pub public: PublicUrl,
    pub plugins: Vec<String>,
    /// It asked for the raw proxy, and its key may use that.
    pub offers_raw: bool,
    pub headers: CallHeaders,
    /// For calls that state none.
    pub max_bytes: Option<usize>,
}

impl Context {
    pub fn offers_directly(&self, slug: &str) -> bool {
        let prefix = slug.split_once('_').map(|(prefix, _)| prefix);
        let mut offered = self.plugins.iter().flat_map(|it| it.to_ascii_lowercase().parse());
        offered.any(|plugin: PluginSlug| Some(&*plugin.prefix()) == prefix)
    }

    pub fn recovery(&self) -> Recovery {
        Recovery::new(self.using.links.clone(), self.public.clone())
    }

    /// Runs the body of an execute request for this request's subject, which a model cannot write.
    pub async fn execute(&self, request: Map<String, Value>, by_name: bool) -> Execution {
        match self.call_of(request, by_name).await {
            Ok(call) => self.run(&call).await,
            Err(error) => Execution::refused(error),
        }
    }

    pub async fn call_of(&self, mut request: Map<String, Value>, by_name: bool) -> Result<Call> {
        request.retain(|name, _| name != "userId" && name != "agentId");
        let call = ExecuteRequest::of_members(request)?.into_member(by_name)?;
        self.with_budget(self.headers.clone().apply(call)?).await
    }

    pub async fn with_budget(&self, call: Call) -> Result<Call> {
        let max_bytes = match call.max_bytes.or(self.max_bytes) {
            None => self.using.settings.mcp_max_bytes().await?,
            stated => stated,
        };
        Ok(Call { max_bytes, ..call })
    }

    pub async fn run(&self, call: &Call) -> Execution {
        let execution = self.using.runner.execute(&self.who, call, self.deadline).await;
        match execution.error.is_some() {
            true => self.recovery().offer(&self.who, execution).await,
            false => execution,
        }
    }

    /// A tool's arguments are all its own, so the options of a call come in `_meta`.
    pub async fn call_directly(
        &self,
        slug: &str,
        mut arguments: Map<String, Value>,
        meta: &Map<String, Value>,
        is_modern: bool,
    ) -> Option<Value> {
        let options = meta.iter().filter_map(|(name, value)| {
            Some((name.strip_prefix("toolgate/")?.to_owned(), value.clone()))
        });
        let account =
            arguments.shift_remove("_connectionId").map(|id| ("connectionId".to_owned(), id));
        let request = options
            .chain(account)
            .filter(|(_, value)| value != "")
            .chain([("tool".to_owned(), slug.into()), ("params".to_owned(), arguments.into())]);
        let execution = self.execute(request.collect(), false).await;
        let Some(error) = execution.error.clone() else {
            return Some(result::of_execution(&execution, is_modern));
        };
        let has_others = error.details.get("otherConnections").is_some_and(|ids| *ids != json!([]));
        let error = match error.code {
            Code::ToolNotFound => return None,
            Code::AmbiguousConnection => error.with("next", CHOOSE),
            Code::ReauthRequired if has_others => error.with("next", CHOOSE),
            // There may be no `connect` tool here, so the link comes with the error.
            Code::NotConnected => self.recovery().with_link(&self.who, error).await,
            _ => return Some(result::of_execution(&execution, is_modern)),
        };
        Some(result::failure(&error, None))
    }
}
