//! Taking one call through the stages, at most once.

use std::sync::Arc;

use derive_new::new;
use futures::future::OptionFuture;

use super::held::{Held, Terms, hold};
use super::{dry_run, pages::Pager, queue::CallQueue};
use crate::base::{clock::Clock, deadline::Deadline, waiting::alongside};
use crate::calls::call::{Call, Execution, ExecutionState};
use crate::calls::once::{Claim, Once, Turn};
use crate::calls::{plan::Plan, planner::Planner, settle::Settler, shape::Outcome};
use crate::domain::access::{ActingFor, Admitted, ApiKeys};
use crate::domain::{approvals::ApprovalRecords, log::LogEntry};
use crate::{Code, Error, Result};

enum Run {
    New(Outcome),
    /// A replay, or a call that was queued: this request has nothing to settle.
    Elsewhere(Execution),
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Runner {
    keys: Arc<ApiKeys>,
    once: Arc<Once>,
    approvals: Arc<ApprovalRecords>,
    queue: Arc<CallQueue>,
    planner: Arc<Planner>,
    pager: Arc<Pager>,
    settler: Arc<Settler>,
    clock: Clock,
}

impl Runner {
    pub async fn execute(&self, who: &ActingFor, call: &Call, deadline: Deadline) -> Execution {
        let mut begun = (LogEntry::begin(who, self.clock), None);
        // Boxed, or every layer above would copy its state of many kilobytes.
        let run = Box::pin(self.run(who, call, &mut begun, deadline.less_bookkeeping()));
        let outcome = match alongside(run, self.planner.open_key_ahead(who, call)).await {
            Ok(Run::Elsewhere(execution)) => return execution,
            Ok(Run::New(outcome)) => outcome,
            Err(error) => error.into(),
        };
        self.settler.settle(who, call, begun, outcome, deadline).await
    }

    /// For a call that has waited, and has been planned again.
    pub(crate) async fn execute_plan(
        &self,
        who: &ActingFor,
        call: &Call,
        plan: Plan,
        mut entry: LogEntry,
        deadline: Deadline,
    ) -> Execution {
        entry.note_sending(self.clock.now());
        let outcome = match self.pager.begin(who, call, plan).await {
            Ok(walk) => self.pager.run(who, call, walk, deadline.less_bookkeeping()).await,
            Err(error) => error.into(),
        };
        self.conclude(who, call, entry, outcome, deadline).await
    }

    /// For a queued call that will not be sent, or not again.
    pub(crate) async fn give_up(
        &self,
        who: &ActingFor,
        call: &Call,
        entry: LogEntry,
        error: Error,
        deadline: Deadline,
    ) -> Execution {
        let outcome =
            Outcome { may_have_acted: error.code == Code::OutcomeUnknown, ..error.into() };
        self.conclude(who, call, entry, outcome, deadline).await
    }

    async fn conclude(
        &self,
        who: &ActingFor,
        call: &Call,
        entry: LogEntry,
        outcome: Outcome,
        deadline: Deadline,
    ) -> Execution {
        if call.is_async && matches!(self.queue.find(who.tag(), &entry.id).await, Ok(None)) {
            // Its subject was erased while it ran, so nothing of it may be stored.
            let erased = Error::not_found("execution");
            return Execution { id: entry.id, ..Execution::refused(erased) };
        }
        // If the claim cannot be read, it stays, and a repeat gets this outcome.
        let claim = match call.is_async {
            true => self.once.claim_of(call, &entry).await.unwrap_or_default(),
            false => None,
        };
        self.settler.settle(who, call, (entry, claim), outcome, deadline).await
    }

    async fn enqueue(
        &self,
        who: &ActingFor,
        call: &Call,
        plan: Plan,
        entry: &LogEntry,
        deadline: Deadline,
    ) -> Result<Run> {
        let (terms, held) = (Terms::of(who, &plan), Held::of(who, call, &plan)?);
        let drafted = async {
            self.pager.begin(who, call, plan).await?;
            self.queue.draft(who, terms, &held, entry).await
        };
        let drafted = deadline.ours("sealing the call", drafted).await?;
        Ok(match deadline.ours("queueing the call", self.queue.add(drafted)).await {
            Ok(()) => {
                Run::Elsewhere(Execution::unfinished(entry.id.clone(), ExecutionState::Queued))
            }
            // It may have been stored all the same, and even be under way.
            Err(_) => Run::Elsewhere(self.settler.perhaps_queued(entry.clone())),
        })
    }

    async fn run(
        &self,
        who: &ActingFor,
        call: &Call,
        (entry, claim): &mut (LogEntry, Option<Claim>),
        deadline: Deadline,
    ) -> Result<Run> {
        call.check()?;
        call.label(entry);
        let key = call.idempotency_key.as_deref().filter(|_| !call.dry_run);
        let admit = OptionFuture::from(who.has_rate_limit().then(|| {
            deadline
                .ours("counting the call against its rate limit", Box::pin(self.keys.admit(who)))
        }));
        let claimed = OptionFuture::from(key.map(|key| {
            deadline.ours("reading the earlier outcome", Box::pin(self.once.claimed(who, key)))
        }));
        let (admitted, claimed, looked_up) =
            tokio::join!(admit, claimed, self.planner.look_up(who, call, deadline));
        // An account that was disconnected during a wait must not be used after it.
        let has_waited = admitted.transpose()? == Some(Admitted::AfterOthers);
        let looked_up = if has_waited { Ok(None) } else { looked_up };
        // Before the checks, so that a repeat gets its answer even if the account has gone since.
        if let Some((key, claimed)) = key.zip(claimed.transpose()?.flatten())
            && let Some(it) = deadline
                .ours(
                    "reading the earlier outcome",
                    Box::pin(self.once.outcome_of(who, call, key, claimed)),
                )
                .await?
        {
            return Ok(Run::Elsewhere(it));
        }
        let plan = self.planner.plan(who, call, looked_up?, entry, deadline).await?;
        entry.connection_id = plan.connection_id();
        if call.dry_run {
            let walk = Box::pin(self.pager.begin(who, call, plan)).await?;
            let reply = Some(dry_run::describe(&walk.outbound, self.clock)?);
            return Ok(Run::New(Outcome { reply, ..Outcome::default() }));
        }
        if let Some(key) = key {
            match Box::pin(self.once.claim(who, call, key, entry, deadline)).await? {
                Turn::Ours(ours) => *claim = Some(ours),
                Turn::Taken(execution) => return Ok(Run::Elsewhere(execution)),
            }
        }
        if who.needs_approval(plan.outbound.effect()) {
            Pager::check(call, &plan)?;
            let (Ok(held) | Err(held)) = deadline
                .ours(
                    "holding the call for approval",
                    Box::pin(hold(&self.approvals, who, call, &plan)),
                )
                .await;
            // Even a hold that failed may have been stored, and a second one could be approved as well.
            let may_have_acted = held.code != Code::TooLarge;
            return Ok(Run::New(Outcome { may_have_acted, ..held.into() }));
        }
        if call.is_async {
            return Box::pin(self.enqueue(who, call, plan, entry, deadline)).await;
        }
        let walk = deadline.ours("opening the cursor", self.pager.begin(who, call, plan)).await?;
        entry.note_sending(self.clock.now());
        Ok(Run::New(self.pager.run(who, call, walk, deadline).await))
    }
}
