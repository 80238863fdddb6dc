//! Invoking a plan, as often as it takes to follow a service's pages.

mod cursor;
mod joined;
mod walk;

use std::{ops::ControlFlow, sync::Arc, time::Duration};

use cursor::{Position, binding};
use derive_new::new;
use joined::list_in;
use tokio::time::Instant;
use walk::{Ending, Tour, Walk};

use super::invoke::{Invoked, invoke};
use super::shape::{Judged, Outcome, shape, to_outcome};
use crate::base::deadline::Deadline;
use crate::calls::reply::{PageInfo, Stop};
use crate::calls::{call::Call, plan::Plan};
use crate::domain::{access::ActingFor, call_vault::CallVault};
use crate::spec::manifest::{Effect, Method, PagingStyle};
use crate::spec::pages::{Signals, next_link};
use crate::upstream::sender::{Outbound, Received};
use crate::upstream::verify::Verifier;
use crate::{Code, Error, Result};

/// For sealing the cursor, after the last page.
const SEAL_TIME: Duration = Duration::from_secs(2);

fn not_paged() -> Error {
    Error::invalid("This tool has no pages to follow. Leave maxItems and cursor out.")
}

#[derive(new)]
pub(crate) struct Pager {
    verifier: Arc<Verifier>,
    vault: Arc<CallVault>,
}

impl Pager {
    pub(super) fn check(call: &Call, plan: &Plan) -> Result<()> {
        let is_declared = plan.outbound.tool().is_some_and(|tool| tool.paging.is_some());
        let fits = !call.asks_for_pages() || is_declared || may_have_links(&plan.outbound);
        fits.then_some(()).ok_or_else(not_paged)
    }

    /// Points a plan at the page that its call asks for. It sends nothing.
    pub(super) async fn begin(&self, who: &ActingFor, call: &Call, plan: Plan) -> Result<Walk> {
        let rule = plan.outbound.tool().and_then(|tool| tool.paging.as_ref());
        let given = |name: &String| plan.arguments.contains_key(name);
        let is_at_start = !rule.and_then(|rule| rule.param.as_ref()).is_some_and(given);
        let mut at = Position { before: is_at_start.then_some(0), ..Position::default() };
        if !call.asks_for_pages() {
            return Ok(Walk { outbound: plan.outbound, arguments: plan.arguments, at });
        }
        Self::check(call, &plan)?;
        // A page number that the caller gave counts pages of the usual size.
        let is_free = is_at_start || rule.is_some_and(|rule| rule.style != PagingStyle::Page);
        let size =
            rule.and_then(|rule| rule.size.as_ref()).filter(|it| is_free && !given(&it.param));
        at.size = size.zip(call.max_items).map(|(size, most)| size.max.min(most));
        if let Some(text) = &call.cursor {
            let bound = binding(who, call, &plan.outbound);
            let opened = Box::pin(self.vault.open_cursor(&bound, text)).await?;
            let fault = "cursor must be the page.next of a call with the same subject, account, tool and arguments.";
            let (wanted, opened): (_, Position) =
                (at.size, opened.ok_or_else(|| Error::invalid(fault))?);
            // A page number, a link or a place inside a page holds for one size only.
            let can_resize = opened.skip == 0
                && rule
                    .is_some_and(|it| !matches!(it.style, PagingStyle::Page | PagingStyle::Link));
            at = Position { size: wanted.filter(|_| can_resize).or(opened.size), ..opened };
        }
        let mut walk =
            Walk { outbound: plan.outbound, arguments: plan.arguments, at: Position::default() };
        walk.go_to(at).map(|()| walk)
    }

    pub(super) async fn run(
        &self,
        who: &ActingFor,
        call: &Call,
        walk: Walk,
        deadline: Deadline,
    ) -> Outcome {
        let Walk { outbound, arguments, at } = walk;
        let invoked = invoke(&self.verifier, outbound, deadline).await;
        let is_paged = |Received { response, .. }: &Received| {
            let is_declared = invoked.outbound.tool().is_some_and(|tool| tool.paging.is_some());
            is_declared
                || call.asks_for_pages()
                || (may_have_links(&invoked.outbound) && next_link(response).is_some())
        };
        if !invoked.received.as_ref().is_ok_and(is_paged) {
            return shape(call, invoked);
        }
        let Invoked { outbound, received, .. } = invoked;
        let walk = Walk { outbound, arguments, at };
        Box::pin(self.follow(who, call, walk, received, deadline))
            .await
            .unwrap_or_else(Outcome::from)
    }

    async fn follow(
        &self,
        who: &ActingFor,
        call: &Call,
        mut walk: Walk,
        mut received: Result<Received>,
        deadline: Deadline,
    ) -> Result<Outcome> {
        let rule = walk.outbound.tool().and_then(|tool| tool.paging.clone()).unwrap_or_default();
        let (mut tour, mut began) = (Tour::new(call, &rule), Instant::now());
        let mut ending = loop {
            let page = received.and_then(|it| {
                Ok((Signals::of(&rule, &it.response), Judged::new(&walk.outbound, it)?))
            });
            let step = match page {
                // The first page's refusal, or a result that is no list, is an ordinary reply.
                Ok((signals, page))
                    if !tour.joined.has_begun()
                        && !tour.can_start(call, &walk, &signals, &page) =>
                {
                    if page.error.is_none() && call.asks_for_pages() {
                        return Err(not_paged());
                    }
                    return to_outcome(
                        call,
                        &walk.outbound,
                        page.with_fields(call, &walk.outbound)?,
                    );
                }
                page => page.and_then(|(signals, page)| tour.take(call, &walk, &signals, page)),
            };
            let next = match step {
                Ok(ControlFlow::Continue(next)) => next,
                Ok(ControlFlow::Break(ending)) => break ending,
                Err(error) if !tour.joined.has_begun() => return Err(error),
                Err(error) => {
                    let stop =
                        if error.code == Code::Timeout { Stop::Deadline } else { Stop::Error };
                    break Ending { error: Some(error), ..Ending::at(walk.at.clone(), stop) };
                }
            };
            if deadline.remaining() < 2 * began.elapsed() {
                break Ending::at(next, Stop::Deadline);
            } else if let Err(error) = walk.go_to(next) {
                break Ending::stuck(Stop::Error, error.message.trim_end_matches('.'));
            }
            began = Instant::now();
            walk.outbound.pass.forget_bytes();
            received = self.verifier.send(&mut walk.outbound, deadline).await;
        };
        let Tour { mut joined, total, .. } = tour;
        let mut outcome =
            to_outcome(call, &walk.outbound, joined.take_reply()?.ok_or_else(not_paged)?)?;
        let Some(reply) = &mut outcome.reply else { return Ok(outcome) };
        if let Some(next) = joined.cut_in(reply) {
            let is_empty = list_in(&reply.data.json, &rule.items).is_some_and(|it| it.is_empty());
            let error = is_empty.then(|| Error::invalid("maxBytes leaves no room for one item."));
            ending = Ending { error, ..Ending::at(next, Stop::MaxBytes) };
        }
        reply.page =
            Some(Box::new(self.describe(ending, total, &binding(who, call, &walk.outbound)).await));
        Ok(outcome)
    }

    async fn describe(&self, ending: Ending, total: Option<u64>, bound: &[u8]) -> PageInfo {
        let (Ending { stop, next: at, mut error }, mut next) = (ending, None);
        if let Some(at) = at {
            let sealed = self.vault.seal_cursor(bound, &at);
            match Deadline::after(SEAL_TIME).ours("sealing a cursor", sealed).await {
                Ok(text) => next = Some(text),
                Err(failure) => error = Some(failure),
            }
        }
        PageInfo {
            has_more: stop != Stop::End,
            next,
            total,
            stopped_by: stop,
            error: error.map(Into::into),
        }
    }
}

fn may_have_links(outbound: &Outbound) -> bool {
    outbound.effect() == Effect::Read
        && outbound.tool().is_some_and(|tool| tool.method == Some(Method::Get))
}
