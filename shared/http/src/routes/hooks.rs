//! Where services send their own webhooks. A signature stands in for a key.

use axum::extract::Request;
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::response::IntoResponse;
use toolgate_core::Result;
use toolgate_core::base::limits;
use toolgate_core::flows::triggers::{Inbox, Receipt};
use toolgate_core::spec::watch::HookRequest;

use crate::kit::extract::{At, read_body};
use crate::kit::reply::{self, ApiResult};
use crate::kit::{app::Part, operation::Body, public_url::PublicUrl, route::Route};
use crate::wire::common::Object;

pub fn routes() -> Vec<Route> {
    let routes = [
        Route::new("POST /hooks/{triggerId}", for_trigger)
            .named("receiveHook", "Receive a service's webhook"),
        Route::new("GET /hooks/{triggerId}", for_trigger)
            .named("answerHookChallenge", "Answer a service's challenge"),
        Route::new("POST /hooks/apps/{plugin}", for_app)
            .named("receiveAppHook", "Receive an app-wide webhook"),
        Route::new("GET /hooks/apps/{plugin}", for_app)
            .named("answerAppHookChallenge", "Answer an app's challenge"),
    ];
    let bodies = [Body::json::<Object>(), Body::of::<String>("text/plain")];
    routes
        .into_iter()
        .map(|route| route.keyless().replies(200, "Taken, or the challenge", &bodies))
        .collect()
}

async fn read(request: Request, url: String) -> Result<HookRequest> {
    let (parts, body) = request.into_parts();
    let body = read_body(&parts, body, limits::HOOK_BYTES).await?;
    let query = parts.uri.query().unwrap_or_default().to_owned();
    Ok(HookRequest { url, query, headers: parts.headers, body })
}

async fn for_trigger(inbox: Part<Inbox>, At(id): At<String>, request: Request) -> ApiResult {
    answer(inbox.for_trigger(&id, read(request, String::new()).await?).await?)
}

async fn for_app(
    inbox: Part<Inbox>,
    public: PublicUrl,
    At(slug): At<String>,
    request: Request,
) -> ApiResult {
    answer(inbox.for_app(&slug, read(request, public.app_hook(&slug)).await?).await?)
}

fn answer(receipt: Receipt) -> ApiResult {
    let mut taken = reply::json(StatusCode::OK, &Object::new())?;
    match receipt {
        Receipt::Taken => {}
        Receipt::Challenge(text) => {
            // Anyone can choose this text, so no browser may take it for a page or a script.
            let inert = [
                (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
                (header::CONTENT_SECURITY_POLICY, "sandbox"),
            ];
            return Ok((inert, text).into_response());
        }
        Receipt::Handshake(name, secret) => {
            taken.headers_mut().extend(
                HeaderName::try_from(name).ok().zip(HeaderValue::try_from(secret.expose()).ok()),
            );
        }
    }
    Ok(taken)
}
