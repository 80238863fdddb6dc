//! Redirects, hop by hop. Credentials never cross origins, and a write goes only where it was addressed.

use http::{Method, header};

use super::Egress;
use crate::Result;
use crate::infra::admission::Pass;
use crate::spec::message::{Auth, Failure, Request, Response};

const MOST_HOPS: usize = 5;

/// A redirect that may not be followed is returned as the reply.
pub(super) async fn follow(
    egress: &Egress,
    first: &Request,
    auth: &Auth,
    pass: &Pass,
) -> Result<Response, Failure> {
    let mut response = egress.hop(first, auth, pass).await?;
    let (mut current, mut at_home) = (None, true);
    let abroad = Auth::default();
    for _ in 0..MOST_HOPS {
        let Some(mut next) = next_hop(current.as_ref().unwrap_or(first), &response) else { break };
        at_home &= next.url.origin() == first.url.origin();
        auth.remove_from(&mut next.url);
        response =
            match Box::pin(egress.hop(&next, if at_home { auth } else { &abroad }, pass)).await {
                // The write has been sent by now, so no later failure may claim that nothing was.
                Err(Failure::Blocked | Failure::Unreachable(_)) if !first.is_read => {
                    return Err(Failure::Cut);
                }
                result => Response { redirected: true, ..result? },
            };
        current = Some(next);
    }
    Ok(response)
}

fn next_hop(request: &Request, response: &Response) -> Option<Request> {
    let keeps_method = match response.status.as_u16() {
        303 => request.method == Method::HEAD,
        307 | 308 => true,
        // Turning a write into a GET here would report success for something that never happened.
        301 | 302 if request.method.is_safe() => true,
        _ => return None,
    };
    let url = request.url.join(response.header(header::LOCATION)?).ok()?;
    let method = if keeps_method { request.method.clone() } else { Method::GET };
    if url.origin() != request.url.origin() {
        let has_effect = keeps_method && !(request.is_read && request.method.is_safe());
        return (!has_effect).then(|| Request::new(method, url));
    }
    let mut next = Request { method, url, ..request.clone() };
    if !keeps_method {
        next.is_read = true;
        next.body.clear();
        next.headers.remove(header::CONTENT_TYPE);
    }
    Some(next)
}
