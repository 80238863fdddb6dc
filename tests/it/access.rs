//! Who may call what: every role and kind of key on every route.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Client, PeopleWorld, SIGN_IN, USER, member, merged};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Holder {
    Nobody,
    Stranger,
    Admin,
    Project,
    Approver,
    LimitedProject,
    Agent,
    Token,
    UserKey,
    McpToken,
    UserSession,
    ApproverSession,
    AdminSession,
}

use Holder::*;

/// In groups.
type Admitted = &'static [&'static [Holder]];

const KEYS: &[Holder] = &[Admin, Project, Approver, LimitedProject, Agent, Token, UserKey];
const SESSIONS: &[Holder] = &[UserSession, ApproverSession, AdminSession];
const ANYONE: Admitted = &[&[Nobody, Stranger, McpToken], KEYS, SESSIONS];
const ANY_KEY: Admitted = &[KEYS, SESSIONS];
const MCP_CLIENTS: Admitted = &[KEYS, &[McpToken]];
const MINTERS: Admitted = &[&[Admin, AdminSession, Project, Approver, LimitedProject, Agent]];
const MANAGERS: Admitted = &[&[Admin, AdminSession, Project, Approver]];
const APPROVERS: Admitted = &[&[Admin, AdminSession, Approver, ApproverSession]];
const ONE_SUBJECT: Admitted = &[&[Agent, Token, UserKey, UserSession, ApproverSession]];
const ADMINS: Admitted = &[&[Admin, AdminSession]];
/// Anyone else is sent to sign in.
const SIGNED_IN: Admitted = &[SESSIONS];

/// A route, who gets in, and their status for a request with no query or body and made-up ids.
const TABLE: &[(&str, Admitted, &[u16])] = &[
    ("GET /", ANYONE, &[307]),
    ("GET /console", ANYONE, &[200]),
    ("GET /console/{file}", ANYONE, &[404]),
    ("GET /health", ANYONE, &[200]),
    ("GET /openapi.json", ANYONE, &[200]),
    ("GET /connect/{token}", ANYONE, &[410]),
    ("POST /connect/{token}", ANYONE, &[410]),
    ("GET /oauth/callback", ANYONE, &[410]),
    ("GET /oauth/client-metadata.json", ANYONE, &[200]),
    ("GET /hooks/{triggerId}", ANYONE, &[404]),
    ("POST /hooks/{triggerId}", ANYONE, &[404]),
    ("GET /hooks/apps/{plugin}", ANYONE, &[404]),
    ("POST /hooks/apps/{plugin}", ANYONE, &[404]),
    ("GET /.well-known/oauth-protected-resource", ANYONE, &[200]),
    ("GET /.well-known/oauth-protected-resource/mcp", ANYONE, &[200]),
    ("GET /.well-known/oauth-authorization-server", ANYONE, &[200]),
    ("POST /oauth/register", ANYONE, &[400]),
    ("GET /oauth/authorize", ANYONE, &[400]),
    ("POST /oauth/authorize", ANYONE, &[403]),
    ("POST /oauth/token", ANYONE, &[400]),
    ("POST /oauth/revoke", ANYONE, &[400]),
    ("GET /sign-in", ANYONE, &[303]),
    ("GET /sign-in/callback", ANYONE, &[400]),
    ("GET /sign-in/session", ANYONE, &[200]),
    ("GET /me", SIGNED_IN, &[200]),
    ("POST /me", ANYONE, &[403]),
    ("GET /api/v1/trigger-types", ANY_KEY, &[200]),
    ("GET /api/v1/triggers", ANY_KEY, &[200, 400]),
    ("POST /api/v1/triggers", ANY_KEY, &[400]),
    ("GET /api/v1/triggers/{id}", ANY_KEY, &[404]),
    ("PATCH /api/v1/triggers/{id}", ANY_KEY, &[400]),
    ("DELETE /api/v1/triggers/{id}", ANY_KEY, &[404]),
    ("POST /api/v1/triggers/{id}/poll", ANY_KEY, &[404]),
    ("GET /api/v1/triggers/{id}/events", ANY_KEY, &[404]),
    ("GET /api/v1/plugins", ANY_KEY, &[200]),
    ("GET /api/v1/tools", ANY_KEY, &[200]),
    ("GET /api/v1/tools/search", ANY_KEY, &[400]),
    ("POST /api/v1/tools/execute", ANY_KEY, &[400]),
    ("POST /api/v1/tools/batch", ANY_KEY, &[400]),
    ("GET /api/v1/executions", ANY_KEY, &[200]),
    ("GET /api/v1/executions/{id}", ANY_KEY, &[404]),
    ("GET /api/v1/approvals", ANY_KEY, &[200]),
    ("GET /api/v1/approvals/{id}", ANY_KEY, &[404]),
    ("POST /api/v1/approvals/{id}", APPROVERS, &[400]),
    ("POST /api/v1/files", ANY_KEY, &[400]),
    ("GET /api/v1/connections", ANY_KEY, &[200, 400]),
    ("GET /api/v1/connections/{id}", ANY_KEY, &[404]),
    ("POST /api/v1/connections/link", ANY_KEY, &[400]),
    ("POST /mcp", MCP_CLIENTS, &[400]),
    ("POST /api/v1/tokens", MINTERS, &[201, 400]),
    ("POST /api/v1/connections", MANAGERS, &[400]),
    ("PATCH /api/v1/connections/{id}", MANAGERS, &[400]),
    ("DELETE /api/v1/connections/{id}", MANAGERS, &[404]),
    ("POST /api/v1/connections/{id}/confirm", MANAGERS, &[400]),
    ("POST /api/v1/connections/{id}/verify", MANAGERS, &[404]),
    ("POST /api/v1/connections/{id}/grants", MANAGERS, &[400]),
    ("GET /api/v1/connections/{id}/grants", MANAGERS, &[404]),
    ("DELETE /api/v1/connections/{id}/grants", MANAGERS, &[400]),
    ("PUT /api/v1/agents/{agentId}/connections/{id}", MANAGERS, &[404]),
    ("DELETE /api/v1/agents/{agentId}/connections/{id}", MANAGERS, &[404]),
    ("DELETE /api/v1/users", MANAGERS, &[400]),
    ("GET /proxy/tools/connections", ONE_SUBJECT, &[200]),
    ("GET /proxy/tools/search", ONE_SUBJECT, &[400]),
    ("GET /proxy/tools/toolkit/{slug}", ONE_SUBJECT, &[404]),
    ("GET /proxy/tools/toolkit/{slug}/search", ONE_SUBJECT, &[404]),
    ("POST /proxy/tools/auth", ONE_SUBJECT, &[400]),
    ("POST /proxy/tools/execute", ONE_SUBJECT, &[400]),
    ("POST /proxy/tools/batch", ONE_SUBJECT, &[400]),
    ("POST /proxy/tools/proxy", ONE_SUBJECT, &[400]),
    ("POST /proxy/tools/upload", ONE_SUBJECT, &[400]),
    ("GET /api/v1/admin/connections", ADMINS, &[200]),
    ("GET /api/v1/admin/jobs", ADMINS, &[200]),
    ("POST /api/v1/admin/jobs/{id}/retry", ADMINS, &[404]),
    ("GET /api/v1/admin/plugins", ADMINS, &[200]),
    ("GET /api/v1/admin/plugins/{slug}", ADMINS, &[404]),
    ("PUT /api/v1/admin/plugins/{slug}", ADMINS, &[400]),
    ("PATCH /api/v1/admin/plugins/{slug}", ADMINS, &[400]),
    ("DELETE /api/v1/admin/plugins/{slug}", ADMINS, &[404]),
    ("POST /api/v1/admin/plugins/{slug}/review", ADMINS, &[400]),
    ("POST /api/v1/admin/plugins/{slug}/sync", ADMINS, &[404]),
    ("GET /api/v1/admin/plugins/{slug}/oauth-client", ADMINS, &[404]),
    ("PUT /api/v1/admin/plugins/{slug}/oauth-client", ADMINS, &[400]),
    ("DELETE /api/v1/admin/plugins/{slug}/oauth-client", ADMINS, &[404]),
    ("GET /api/v1/admin/plugins/{slug}/diff", ADMINS, &[404]),
    ("GET /api/v1/admin/plugins/{slug}/disconnections", ADMINS, &[404]),
    ("GET /api/v1/admin/plugins/{slug}/overlay", ADMINS, &[404]),
    ("PUT /api/v1/admin/plugins/{slug}/overlay", ADMINS, &[400]),
    ("DELETE /api/v1/admin/plugins/{slug}/overlay", ADMINS, &[404]),
    ("GET /api/v1/admin/plugins/{slug}/hook-secret", ADMINS, &[404]),
    ("PUT /api/v1/admin/plugins/{slug}/hook-secret", ADMINS, &[400]),
    ("DELETE /api/v1/admin/plugins/{slug}/hook-secret", ADMINS, &[404]),
    ("GET /api/v1/admin/webhooks", ADMINS, &[200]),
    ("POST /api/v1/admin/webhooks", ADMINS, &[400]),
    ("GET /api/v1/admin/webhooks/{id}", ADMINS, &[404]),
    ("PATCH /api/v1/admin/webhooks/{id}", ADMINS, &[400]),
    ("DELETE /api/v1/admin/webhooks/{id}", ADMINS, &[404]),
    ("POST /api/v1/admin/webhooks/{id}/test", ADMINS, &[404]),
    ("POST /api/v1/admin/webhooks/{id}/rotate-secret", ADMINS, &[404]),
    ("GET /api/v1/admin/webhooks/{id}/deliveries", ADMINS, &[404]),
    ("POST /api/v1/admin/webhooks/{id}/deliveries/{deliveryId}/retry", ADMINS, &[404]),
    ("POST /api/v1/admin/uploads", ADMINS, &[400]),
    ("GET /api/v1/admin/shipped", ADMINS, &[200]),
    ("POST /api/v1/admin/shipped/{slug}", ADMINS, &[400]),
    ("GET /api/v1/admin/doctor", ADMINS, &[200]),
    ("GET /api/v1/admin/settings", ADMINS, &[200]),
    ("PATCH /api/v1/admin/settings", ADMINS, &[400]),
    ("POST /api/v1/admin/migration", ADMINS, &[200]),
    ("POST /api/v1/admin/rotation/begin", ADMINS, &[200]),
    ("POST /api/v1/admin/rotation/rewrap", ADMINS, &[200]),
    ("POST /api/v1/admin/rotation/finish", ADMINS, &[400]),
    ("GET /api/v1/admin/keys", ADMINS, &[200]),
    ("POST /api/v1/admin/keys", ADMINS, &[400]),
    ("GET /api/v1/admin/keys/{id}", ADMINS, &[404]),
    ("DELETE /api/v1/admin/keys/{id}", ADMINS, &[404]),
    ("GET /api/v1/admin/audit", ADMINS, &[200]),
    ("GET /api/v1/admin/sign-in", ADMINS, &[200]),
    ("PUT /api/v1/admin/sign-in", ADMINS, &[400]),
    ("DELETE /api/v1/admin/sign-in/people", ADMINS, &[400]),
    ("DELETE /api/v1/admin/sign-in", ADMINS, &[200]),
    // Last, since it ends the sessions.
    ("DELETE /sign-in/session", ANY_KEY, &[200, 404]),
];

/// Sets the sign-in, and lets in a person of each role, and an admin's MCP client.
async fn sign_in(world: &PeopleWorld) -> [(Holder, Client); 4] {
    world.set(json!({})).await.expect(200);
    let session = async |role| world.signed_in(member(role, role)).await.api();
    [
        (McpToken, world.authorize(member("admin", "admin")).await.client),
        (UserSession, session("user").await),
        (ApproverSession, session("approver").await),
        (AdminSession, session("admin").await),
    ]
}

#[tokio::test]
async fn every_role_and_kind_of_key_on_every_route() {
    let routes = toolgate_http::functions::all();
    let served: BTreeSet<_> =
        routes.iter().map(|route| format!("{} {}", route.method, route.path)).collect();
    let listed: BTreeSet<_> = TABLE.iter().map(|row| row.0.to_owned()).collect();
    let unmatched: Vec<_> = served.symmetric_difference(&listed).collect();
    assert!(unmatched.is_empty(), "TABLE and the routes differ in {unmatched:?}");

    let world = PeopleWorld::new().await;
    let agent = world.agent("bot").await;
    let keys = [
        (Nobody, world.admin.with_key("")),
        (Stranger, world.admin.with_key("nk_live_unknown")),
        (Admin, world.admin.clone()),
        (Project, world.project.clone()),
        (Project, world.key(json!({"proxy": false, "expiresAt": "2999-01-01T00:00:00Z"})).await),
        (LimitedProject, world.key(json!({"plugins": ["acme"]})).await),
        (LimitedProject, world.key(json!({"allowTools": ["*"]})).await),
        (LimitedProject, world.key(json!({"denyTools": ["OTHER_*"]})).await),
        (LimitedProject, world.key(json!({"readOnly": true})).await),
        (LimitedProject, world.key(json!({"requireApproval": "destructive"})).await),
        (Project, world.key(json!({"rateLimit": 1000})).await),
        (Approver, world.key(json!({"canApprove": true})).await),
        (Token, world.token(json!({})).await),
        (Token, world.admin.mint(json!({"userId": USER})).await),
        (Token, agent.mint(json!({})).await),
        (LimitedProject, world.key(json!({"fixedParams": {"*": {"to": "bob"}}})).await),
        (UserKey, world.key(json!({"kind": "user", "userId": USER})).await),
        (Agent, agent),
    ];
    let (mut people, mut wrong) = (sign_in(&world).await, Vec::new());
    for (route, admitted, statuses) in TABLE {
        let (method, path) = route.split_once(' ').unwrap();
        let path = path.replace(['{', '}'], "");
        for index in 0..keys.len() + people.len() {
            let (holder, client) = keys.iter().chain(&people).nth(index).unwrap();
            let reply = client.send(method, &path, Value::Null).await;
            let (expected, code): (&[u16], _) = match holder {
                _ if admitted.concat().contains(holder) => (statuses, None),
                _ if *admitted == SIGNED_IN => (&[303], None),
                _ if *admitted == MCP_CLIENTS => (&[401], Some("unauthorized")),
                Nobody | Stranger | McpToken => (&[401], Some("unauthorized")),
                _ => (&[403], Some("forbidden")),
            };
            let status = reply.status;
            match code {
                _ if !expected.contains(&status) => wrong.push(format!("{holder:?}: {reply}")),
                Some(code) if path.starts_with("/proxy/") => drop(reply.agent_error(status, code)),
                Some(code) => drop(reply.error(status, code)),
                None => {}
            }
            if (method, &*path, status) == ("DELETE", SIGN_IN, 200) {
                people = sign_in(&world).await;
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    world.upstream.assert_idle();
}

#[tokio::test]
async fn a_key_for_one_subject_may_name_no_other() {
    let world = PeopleWorld::new().await;
    for (client, other) in [
        // The agent `alice` is not the user `alice`.
        (world.agent(USER).await, USER),
        (world.token(json!({})).await, "bob"),
        (world.key(json!({"kind": "user", "userId": "bob"})).await, USER),
        (world.signed_in(member("bob", "user")).await.api(), USER),
    ] {
        for path in ["plugins", "tools", "tools/search", "executions", "approvals", "connections"] {
            let reply = client.get(&format!("/api/v1/{path}?q=get&userId={other}")).await;
            reply.error(403, "forbidden");
        }
        for (path, body) in [
            ("/api/v1/tools/execute", json!({"tool": "ACME_GET"})),
            ("/proxy/tools/execute", json!({"tool": "ACME_GET"})),
            ("/api/v1/connections/link", json!({"plugin": "acme"})),
            ("/api/v1/files", json!({"name": "a", "contentType": "a/b", "size": 1})),
            ("/api/v1/tokens", json!({})),
        ] {
            client.post(path, merged(body, json!({"userId": other}))).await.expect(403);
        }
    }
    world.upstream.assert_idle();
}
