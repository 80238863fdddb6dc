//! What an MCP client asks of the authorization server directly. Its errors have OAuth's own shape.

use axum::http::header;
use axum::response::IntoResponse;
use axum::{body::Bytes, extract::Request};
use base64::{Engine, prelude::BASE64_STANDARD};
use toolgate_core::domain::mcp_clients::METADATA_BYTES;
use toolgate_core::flows::authorization::{Asked, Authorizer};
use toolgate_core::{Code, Error, Result};

use crate::kit::extract::{WithSignIn, read_body};
use crate::kit::reply::{self, Answer, ApiResult};
use crate::kit::{app::Part, operation::Body, params::Params, public_url::PublicUrl, route::Route};
use crate::wire::common::Object;
use crate::wire::sign_in::{
    AuthorizationServer, IssuedTokens, OAuthFailure, ProtectedResource, RegisteredClient,
};

const GRANTS: [&str; 2] = ["authorization_code", "refresh_token"];

pub fn routes() -> Vec<Route> {
    let form = Body::of::<Object>("application/x-www-form-urlencoded");
    let documents = [
        Route::new("GET /.well-known/oauth-protected-resource", resource)
            .named("describeProtectedResource", "Describe the protected resource"),
        Route::new("GET /.well-known/oauth-protected-resource/mcp", resource)
            .named("describeMcpResource", "Describe /mcp as a protected resource"),
        Route::new("GET /.well-known/oauth-authorization-server", server)
            .named("describeAuthorizationServer", "Describe the authorization server"),
    ];
    let endpoints = [
        Route::new("POST /oauth/register", register)
            .named("registerMcpClient", "Register an MCP client")
            .takes::<Object>()
            .replies(201, "Success", &[Body::json::<RegisteredClient>()]),
        Route::new("POST /oauth/token", token)
            .named("issueMcpTokens", "Issue tokens for /mcp")
            .body(form, true)
            .replies(200, "Success", &[Body::json::<IssuedTokens>()]),
        Route::new("POST /oauth/revoke", revoke)
            .named("revokeMcpToken", "Revoke a token")
            .body(form, true)
            .replies(200, "It no longer works", &[Body::json::<Object>()]),
    ];
    documents
        .into_iter()
        .chain(endpoints.map(|route| route.fails_with(&[Body::json::<Object>()])))
        .map(Route::keyless)
        .collect()
}

async fn resource(_: WithSignIn, public: PublicUrl) -> Answer<ProtectedResource> {
    let site = public.site();
    reply::with(ProtectedResource {
        resource: site.resource,
        resource_name: "Toolgate",
        authorization_servers: [site.issuer],
        bearer_methods_supported: ["header"],
    })
}

async fn server(_: WithSignIn, public: PublicUrl) -> Answer<AuthorizationServer> {
    reply::with(AuthorizationServer {
        issuer: public.site().issuer,
        authorization_endpoint: public.at("/oauth/authorize"),
        token_endpoint: public.at("/oauth/token"),
        registration_endpoint: public.at("/oauth/register"),
        revocation_endpoint: public.at("/oauth/revoke"),
        response_types_supported: ["code"],
        response_modes_supported: ["query"],
        grant_types_supported: GRANTS,
        code_challenge_methods_supported: ["S256"],
        token_endpoint_auth_methods_supported: ["none"],
        revocation_endpoint_auth_methods_supported: ["none"],
        client_id_metadata_document_supported: true,
        authorization_response_iss_parameter_supported: true,
    })
}

fn refusal(error: &Error) -> ApiResult {
    let usual = if matches!(error.code, Code::InvalidRequest | Code::TooLarge) {
        "invalid_request"
    } else {
        "temporarily_unavailable"
    };
    let code = error.details.get("oauth").and_then(|it| it.as_str()).unwrap_or(usual);
    let response = reply::json(
        reply::status_of(error),
        &OAuthFailure { error: code, error_description: &error.message },
    )?;
    Ok(reply::with_error_headers(response, error))
}

fn answer<T: serde::Serialize, const STATUS: u16>(body: T) -> ApiResult {
    reply::with::<T, STATUS>(body).map(IntoResponse::into_response)
}

/// Some clients name themselves in a Basic header, though they have no secret.
async fn form(request: Request) -> Result<Asked> {
    let basic = request
        .headers()
        .get(header::AUTHORIZATION)
        .and_then(|it| BASE64_STANDARD.decode(it.as_bytes().strip_prefix(b"Basic ")?).ok());
    let named = basic
        .and_then(|pair| Some([b"client_id=", pair.split(|byte| *byte == b':').next()?].concat()));
    let mut asked = Params::parse(&named.unwrap_or_default()).each_once()?;
    asked.extend(Params::parse(&small_body(request).await?).each_once()?);
    Ok(asked)
}

async fn small_body(request: Request) -> Result<Bytes> {
    let (parts, body) = request.into_parts();
    read_body(&parts, body, METADATA_BYTES).await
}

async fn register(_: WithSignIn, authorizer: Part<Authorizer>, request: Request) -> ApiResult {
    match async { authorizer.register(&small_body(request).await?).await }.await {
        Ok(client) => answer::<_, 201>(RegisteredClient {
            client_name: client.name(),
            client_id: client.client_id,
            redirect_uris: client.redirect_uris,
            token_endpoint_auth_method: "none",
            grant_types: GRANTS,
            response_types: ["code"],
        }),
        Err(error) => refusal(&error),
    }
}

async fn token(
    _: WithSignIn,
    authorizer: Part<Authorizer>,
    public: PublicUrl,
    request: Request,
) -> ApiResult {
    match async { authorizer.token(&form(request).await?, &public.site()).await }.await {
        Ok(it) => {
            let (access_token, refresh_token) =
                (it.access_token.expose(), it.refresh_token.expose());
            answer::<_, 200>(IssuedTokens {
                access_token,
                token_type: "Bearer",
                expires_in: it.expires_in,
                refresh_token,
            })
        }
        Err(error) => refusal(&error),
    }
}

async fn revoke(_: WithSignIn, authorizer: Part<Authorizer>, request: Request) -> ApiResult {
    match async { authorizer.revoke(&form(request).await?).await }.await {
        Ok(()) => answer::<_, 200>(Object::new()),
        Err(error) => refusal(&error),
    }
}
