//! What handlers take. A handler's first argument says who may call it.

use std::{sync::Arc, time::Duration};

use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::{HeaderMap, header, request::Parts};
use axum::response::{IntoResponse, Response};
use futures::StreamExt;
use serde::de::DeserializeOwned;
use toolgate_core::base::{deadline::Deadline, json, limits};
use toolgate_core::calls::call::Call;
use toolgate_core::domain::access::{
    ActingFor, Admin, Approver, Caller, Manager, Minter, Overseer, Viewer,
};
use toolgate_core::infra::admission::Pass;
use toolgate_core::{Code, Error, Result};

use crate::kit::{app::App, cookies, operation::Param, params::Params, reply::ApiError};

/// Each line says what a handler may ask for, and how that is had from the request.
macro_rules! extractors {
    ($($type:ty = |$parts:ident, $app:ident| $body:expr;)+) => {$(
        impl FromRequestParts<App> for $type {
            type Rejection = ApiError;

            async fn from_request_parts($parts: &mut Parts, $app: &App) -> Result<Self, ApiError> {
                let extracted: Result<Self> = $body;
                Ok(extracted?)
            }
        }
    )+};
}

extractors! {
    Arc<Caller> = |parts, app| caller(parts, app).await;
    Admin = |parts, app| Admin::of(&caller(parts, app).await?);
    Manager = |parts, app| Manager::of(&caller(parts, app).await?);
    Approver = |parts, app| Approver::of(&caller(parts, app).await?);
    Minter = |parts, app| Minter::of(&caller(parts, app).await?);
    Viewer = |parts, app| caller(parts, app).await?.viewer(Params::of(parts).subject()?);
    Agent = |parts, app| agent(&caller(parts, app).await?);
    Visitor = |parts, app| visitor(parts, app).await;
    WithSignIn = |_parts, app| with_sign_in(app).await;
    Deadline = |parts, app| Ok(deadline(parts, app));
    Params = |parts, _app| Ok(Params::of(parts));
    CallHeaders = |parts, _app| call_headers(parts);
    Overseer = |parts, app| Overseer::of(&caller(parts, app).await?, Params::of(parts).subject()?);
}

/// An agent key or a token, acting for the subject that it names.
pub struct Agent(pub ActingFor);

fn agent(caller: &Arc<Caller>) -> Result<Agent> {
    let refusal = "The agent API needs an agent key or a token. A project key uses /api/v1.";
    caller.acting_for(None).map(Agent).map_err(|_| Error::forbidden(refusal))
}

/// It starts when the request first needs it, which is before the key is looked up.
fn deadline(parts: &mut Parts, app: &App) -> Deadline {
    *parts.extensions.get_or_insert_with(|| Deadline::after(app.gateway.call_time))
}

fn no_key() -> Error {
    Code::Unauthorized.error("Send a key as `Authorization: Bearer KEY` or `x-api-key: KEY`.")
}

/// A key comes first, so that nothing about sign-in can stand in its way.
async fn caller(parts: &mut Parts, app: &App) -> Result<Arc<Caller>> {
    let deadline = deadline(parts, app);
    if let Some(key) = presented_key(&parts.headers) {
        return deadline.ours("checking the key", app.gateway.keys.authenticate(key)).await;
    }
    let Visitor(person) = Box::pin(visitor(parts, app)).await?;
    let (person, public) = person.zip(app.public_url(parts)).ok_or_else(no_key)?;
    cookies::require_same_origin(parts, &public).map(|()| person)
}

/// Whoever is signed in in this browser. A page that changes something must guard its own form.
pub struct Visitor(pub Option<Arc<Caller>>);

async fn visitor(parts: &mut Parts, app: &App) -> Result<Visitor> {
    let deadline = deadline(parts, app);
    match app
        .public_url(parts)
        .and_then(|public| cookies::SESSION.values(&parts.headers, &public).next())
    {
        Some(cookie) => deadline
            .ours("checking the sign-in", app.gateway.keys.session(cookie))
            .await
            .map(Visitor),
        None => Ok(Visitor(None)),
    }
}

/// Any key, or a token that was issued for `/mcp`. Never a cookie.
pub struct McpCaller(pub Arc<Caller>);

impl FromRequestParts<App> for McpCaller {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Response> {
        let (deadline, public, keys) =
            (deadline(parts, app), app.public_url(parts), &app.gateway.keys);
        let (key, resource) = (
            presented_key(&parts.headers),
            public.as_ref().map(|it| it.at("/mcp")).unwrap_or_default(),
        );
        let checked = async { keys.authenticate_for(key.ok_or_else(no_key)?, &resource).await };
        let error = match deadline.ours("checking the key", checked).await {
            Ok(caller) => return Ok(Self(caller)),
            Err(error) => error,
        };
        let can_sign_in = error.code == Code::Unauthorized
            && matches!(deadline.run(keys.provider()).await, Some(Ok(Some(_))));
        let challenge = public.filter(|_| can_sign_in).map(|public| {
            let (fault, place) = (
                key.map_or("", |_| r#"error="invalid_token", "#),
                public.at("/.well-known/oauth-protected-resource/mcp"),
            );
            [(header::WWW_AUTHENTICATE, format!(r#"Bearer {fault}resource_metadata="{place}""#))]
        });
        Err((challenge, ApiError::from(error)).into_response())
    }
}

/// For the routes that exist only while a sign-in is set.
pub struct WithSignIn;

async fn with_sign_in(app: &App) -> Result<WithSignIn> {
    app.gateway.keys.provider().await?.map(|_| WithSignIn).ok_or_else(|| Error::not_found("route"))
}

fn presented_key(headers: &HeaderMap) -> Option<&str> {
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok());
    let bearer = text("authorization")
        .and_then(|value| value.split_once(' '))
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    bearer
        .map(|(_, key)| key)
        .or_else(|| text("x-api-key"))
        .map(str::trim)
        .filter(|key| !key.is_empty())
}

/// The path's placeholders.
pub struct At<T>(pub T);

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for At<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, ApiError> {
        let Path(value) = Path::from_request_parts(parts, state).await.map_err(|rejection| {
            Error::invalid(rejection.body_text().trim_start_matches("Invalid URL: "))
        })?;
        Ok(Self(value))
    }
}

pub struct RawBody(pub Bytes);

impl<S: Sync> FromRequest<S> for RawBody {
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &S) -> Result<Self, ApiError> {
        let (parts, body) = request.into_parts();
        Ok(Self(read_body(&parts, body, limits::REQUEST_BYTES).await?))
    }
}

pub async fn read_body(request: &Parts, body: Body, limit: usize) -> Result<Bytes> {
    let stated = request.headers.get(header::CONTENT_LENGTH);
    let stated = stated.and_then(|value| value.to_str().ok()?.parse().ok()).unwrap_or(0);
    let deadline = request.extensions.get().copied();
    let deadline = deadline.unwrap_or_else(|| Deadline::after(limits::CALL_TIME));
    let pass = request.extensions.get::<Arc<Pass>>().cloned().unwrap_or_default();
    let (mut chunks, mut body) = (body.into_data_stream(), Vec::new());
    while body.len().max(stated) <= limit {
        match deadline.run(chunks.next()).await {
            Some(None) => {
                let values = json::count_values(&body, limits::REQUEST_VALUES);
                return pass.hold(values * limits::VALUE_BYTES).await.map(|()| body.into());
            }
            Some(Some(Ok(chunk))) => {
                pass.hold(chunk.len()).await?;
                body.extend_from_slice(&chunk);
            }
            Some(Some(Err(_))) => {
                return Err(Error::invalid("The request's body did not arrive whole."));
            }
            None => return Err(Error::invalid("The request's body did not arrive in time.")),
        }
    }
    // A client that is still sending would otherwise see a reset connection in place of the refusal.
    Deadline::after(Duration::from_millis(500))
        .run(async { while let Some(Ok(_)) = chunks.next().await {} })
        .await;
    Err(Code::TooLarge.error(format!("The request's body may have {limit} bytes at most.")))
}

pub struct Json<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Json<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &S) -> Result<Self, ApiError> {
        let RawBody(body) = RawBody::from_request(request, state).await?;
        // serde would read a list as the fields in order.
        if !json::without_bom(&body).trim_ascii_start().starts_with(b"{") {
            return Err(Error::invalid("The request's body must be a JSON object.").into());
        }
        Ok(Self(json::decode_request(&body)?))
    }
}

/// What a request's headers say of the calls in it.
#[derive(Clone, Default)]
pub struct CallHeaders {
    pub idempotency_key: Option<String>,
    pub trace_id: Option<String>,
}

impl CallHeaders {
    pub fn apply(self, mut call: Call) -> Result<Call> {
        let keys = call.idempotency_key.as_ref().zip(self.idempotency_key.as_ref());
        if keys.is_some_and(|(own, ours)| own != ours) {
            let message = "idempotencyKey and the header Idempotency-Key differ. Give one.";
            return Err(Error::invalid(message));
        }
        call.idempotency_key = call.idempotency_key.or(self.idempotency_key);
        call.trace_id = self.trace_id;
        Ok(call)
    }
}

pub const IDEMPOTENCY_KEY: Param =
    Param::header("Idempotency-Key", "A repeat within 24 hours gets the first outcome.");

fn call_headers(Parts { headers, .. }: &Parts) -> Result<CallHeaders> {
    let key = headers.get("idempotency-key").map(|it| String::from_utf8(it.as_bytes().into()));
    let idempotency_key =
        key.transpose().map_err(|_| Error::invalid("Idempotency-Key must be UTF-8 text."))?;
    // The standard has a receiver ignore a header that is not valid.
    let is_id = |id: &&str| {
        id.len() == 32
            && u128::from_str_radix(id, 16).is_ok_and(|it| it != 0)
            && !id.starts_with('+')
    };
    let trace =
        headers.get("traceparent").and_then(|it| it.to_str().ok()?.split('-').nth(1)).filter(is_id);
    Ok(CallHeaders { idempotency_key, trace_id: trace.map(str::to_ascii_lowercase) })
}
