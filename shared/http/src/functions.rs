//! Which function serves which routes. A route goes where the rights that it needs already are.

use axum::http::Method;

use crate::{Route, admin, agent, api, pages};

pub fn list_plugins() -> Vec<Route> {
    vec![Route::new(Method::GET, "/api/v1/plugins", api::plugins::list)]
}

pub fn list_tools() -> Vec<Route> {
    vec![
        Route::new(Method::GET, "/api/v1/tools", api::tools::list),
        Route::new(Method::GET, "/api/v1/tools/search", api::tools::search),
        Route::new(Method::GET, "/proxy/tools/search", agent::toolkits::search),
        Route::new(Method::GET, "/proxy/tools/toolkit/{slug}", agent::toolkits::read),
        Route::new(
            Method::GET,
            "/proxy/tools/toolkit/{slug}/search",
            agent::toolkits::search_tools,
        ),
    ]
}

pub fn execute() -> Vec<Route> {
    vec![
        Route::new(Method::POST, "/api/v1/tools/execute", api::execute::execute),
        Route::new(Method::GET, "/api/v1/executions/{id}", api::executions::read),
        Route::new(Method::GET, "/api/v1/approvals", api::approvals::list),
        Route::new(Method::GET, "/api/v1/approvals/{id}", api::approvals::read),
        Route::new(Method::POST, "/api/v1/approvals/{id}", api::approvals::decide),
        Route::new(Method::POST, "/proxy/tools/execute", agent::calls::execute),
        Route::new(Method::POST, "/proxy/tools/proxy", agent::calls::proxy),
    ]
}

pub fn connect() -> Vec<Route> {
    vec![
        Route::new(Method::POST, "/api/v1/connections", api::connections::store),
        Route::new(Method::GET, "/api/v1/connections", api::connections::list),
        Route::new(Method::GET, "/api/v1/connections/{id}", api::connections::read),
        Route::new(Method::PATCH, "/api/v1/connections/{id}", api::connections::change),
        Route::new(Method::DELETE, "/api/v1/connections/{id}", api::connections::disconnect),
        Route::new(Method::POST, "/api/v1/connections/link", api::links::create),
        Route::new(Method::POST, "/api/v1/connections/{id}/confirm", api::links::confirm),
        Route::new(Method::GET, "/connect/{token}", pages::connect::show),
        Route::new(Method::POST, "/connect/{token}", pages::connect::submit),
        Route::new(Method::GET, "/oauth/client-metadata.json", crate::mcp::client_document),
        Route::new(Method::GET, "/oauth/callback", pages::connect::callback),
        Route::new(
            Method::PUT,
            "/api/v1/agents/{agentId}/connections/{id}",
            api::connections::link_agent,
        ),
        Route::new(
            Method::DELETE,
            "/api/v1/agents/{agentId}/connections/{id}",
            api::connections::unlink_agent,
        ),
        Route::new(Method::POST, "/api/v1/tokens", api::tokens::mint),
        Route::new(Method::POST, "/api/v1/files", api::files::announce),
        Route::new(Method::POST, "/proxy/tools/upload", api::files::upload),
        Route::new(Method::GET, "/proxy/tools/connections", agent::accounts::connections),
        Route::new(Method::POST, "/proxy/tools/auth", agent::accounts::auth),
        Route::new(Method::DELETE, "/api/v1/users", api::connections::erase_user),
    ]
}

pub fn mcp() -> Vec<Route> {
    vec![Route::new(Method::POST, "/mcp", crate::mcp::endpoint)]
}

pub fn admin() -> Vec<Route> {
    vec![
        Route::new(Method::GET, "/", crate::console::to_page),
        Route::new(Method::GET, "/console", crate::console::page),
        Route::new(Method::GET, "/console/{file}", crate::console::file),
        Route::new(Method::GET, "/health", admin::health),
        Route::new(Method::GET, "/api/v1/executions", api::executions::list),
        Route::new(Method::GET, "/api/v1/admin/plugins", admin::plugins::list),
        Route::new(Method::GET, "/api/v1/admin/plugins/{slug}", admin::plugins::read),
        Route::new(Method::PUT, "/api/v1/admin/plugins/{slug}", admin::plugins::apply),
        Route::new(Method::PATCH, "/api/v1/admin/plugins/{slug}", admin::plugins::set_status),
        Route::new(Method::DELETE, "/api/v1/admin/plugins/{slug}", admin::plugins::remove),
        Route::new(Method::POST, "/api/v1/admin/plugins/{slug}/review", admin::plugins::review),
        Route::new(
            Method::GET,
            "/api/v1/admin/plugins/{slug}/oauth-client",
            admin::oauth_clients::read,
        ),
        Route::new(
            Method::PUT,
            "/api/v1/admin/plugins/{slug}/oauth-client",
            admin::oauth_clients::set,
        ),
        Route::new(
            Method::DELETE,
            "/api/v1/admin/plugins/{slug}/oauth-client",
            admin::oauth_clients::remove,
        ),
        Route::new(Method::GET, "/api/v1/admin/settings", admin::settings::read),
        Route::new(Method::PATCH, "/api/v1/admin/settings", admin::settings::change),
        Route::new(Method::POST, "/api/v1/admin/rotation/begin", admin::rotation::begin),
        Route::new(Method::POST, "/api/v1/admin/rotation/rewrap", admin::rotation::rewrap),
        Route::new(Method::POST, "/api/v1/admin/rotation/finish", admin::rotation::finish),
        Route::new(Method::POST, "/api/v1/admin/plugins/{slug}/sync", admin::plugins::sync),
        Route::new(Method::POST, "/api/v1/admin/uploads", admin::plugins::upload),
        Route::new(Method::GET, "/api/v1/admin/plugins/{slug}/diff", admin::plugins::diff),
        Route::new(Method::GET, "/api/v1/admin/shipped", admin::shipped::list),
        Route::new(Method::POST, "/api/v1/admin/shipped/{slug}", admin::shipped::install),
        Route::new(Method::GET, "/api/v1/admin/doctor", admin::doctor),
        Route::new(Method::GET, "/api/v1/admin/keys", admin::keys::list),
        Route::new(Method::POST, "/api/v1/admin/keys", admin::keys::create),
        Route::new(Method::GET, "/api/v1/admin/keys/{id}", admin::keys::read),
        Route::new(Method::DELETE, "/api/v1/admin/keys/{id}", admin::keys::revoke),
    ]
}

pub fn all() -> Vec<Route> {
    [list_plugins, list_tools, execute, connect, mcp, admin]
        .into_iter()
        .flat_map(|routes| routes())
        .collect()
}
