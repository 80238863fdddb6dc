//! `rateLimit`, over a sliding minute and across processes.
//!
//! A limit is divided among small records, each of which lists when it admitted a call. So no
//! record is hot, and together they can never admit more than the limit.

use serde::{Deserialize, Serialize};

use super::{ApiKeys, Caller};
use crate::base::clock::Timestamp;
use crate::infra::store::{Condition, Record, RowId, Stored, Write, layout};
use crate::{Code, Error, Result};

const WINDOW_MS: i64 = 60_000;
const CALLS_IN_SHARE: u32 = 40;
/// Under a limit with more shares than this, a call may be refused slightly early.
const SHARES_TRIED: usize = 16;

#[derive(Serialize, Deserialize)]
struct Share {
    row: RowId,
    /// In epoch milliseconds, oldest first.
    admitted: Vec<i64>,
}

impl Record for Share {
    fn row(&self) -> RowId {
        self.row.clone()
    }

    fn expires_at(&self) -> Option<Timestamp> {
        Timestamp::from_millisecond(self.admitted.last()? + 2 * WINDOW_MS).ok()
    }
}

#[derive(PartialEq)]
pub(crate) enum Admitted {
    AtOnce,
    /// It waited for its turn, for however long that took.
    AfterOthers,
}

impl Caller {
    pub(crate) fn has_rate_limit(&self) -> bool {
        self.is_metered && self.rules.iter().any(|rules| rules.limits.rate_limit.is_some())
    }
}

impl ApiKeys {
    /// A token counts against its own limit, then against its key's. Without a limit this costs nothing.
    pub(crate) async fn admit(&self, caller: &Caller) -> Result<Admitted> {
        let mut how = Admitted::AtOnce;
        for (position, rules) in caller.rules.iter().enumerate().rev() {
            let Some(limit) = rules.limits.rate_limit.filter(|_| caller.is_metered) else {
                continue;
            };
            let token = caller.token.as_ref().filter(|_| position + 1 == caller.rules.len());
            let person = caller.person.as_ref().map(|it| &it.tag);
            let counter = token.map(|row| &row.sort).or(person).unwrap_or(&caller.key_id);
            // Calls in one process take turns, which leaves only other processes to conflict with.
            let queue = counter.bytes().map(usize::from).sum::<usize>() % self.turns.len();
            let (_turn, mut attempts) = match self.turns[queue].try_lock() {
                Ok(turn) => (turn, 0),
                Err(_) => (self.turns[queue].lock().await, 1),
            };
            let attempt = || {
                attempts += 1;
                self.plan_admission(counter, limit.get())
            };
            let admitted = self.store.retry(attempt).await;
            if attempts > 1 {
                how = Admitted::AfterOthers;
            }
            admitted.map_err(|error| {
                if error.code == Code::Conflict { refusal(limit.get(), 1000) } else { error }
            })?;
        }
        Ok(how)
    }

    /// For a limit that is nobody's in particular.
    pub(crate) async fn admit_anyone(&self, counter: &str, limit: u32) -> Result<()> {
        self.store.retry(|| self.plan_admission(counter, limit)).await
    }

    async fn plan_admission(&self, counter: &str, limit: u32) -> Result<(Vec<Write>, ())> {
        let shares = limit.div_ceil(CALLS_IN_SHARE);
        let first = fastrand::u32(..shares);
        let numbers: Vec<_> = (first..shares).chain(0..first).take(SHARES_TRIED).collect();
        let rows: Vec<_> = numbers.iter().map(|n| layout::rate_share(counter, *n)).collect();
        let items = self.store.backend.batch_get(&rows).await?.into_iter();
        let stored = items.map(Stored::<Share>::decode).collect::<Result<Vec<_>>>()?;
        let (now, mut wait) = (self.store.clock.now().as_millisecond(), WINDOW_MS);
        for (number, row) in numbers.into_iter().zip(rows) {
            let found = stored.iter().find(|share| share.row == row);
            let mut admitted = found.map(|share| share.admitted.clone()).unwrap_or_default();
            admitted.retain(|at| now - at < WINDOW_MS);
            if admitted.len() < (limit - number * CALLS_IN_SHARE).min(CALLS_IN_SHARE) as usize {
                admitted.push(now);
                let condition = found.map_or(Condition::Absent, Stored::unchanged);
                return Ok((vec![Share { row, admitted }.put(condition)?], ()));
            }
            wait = admitted.first().map_or(wait, |oldest| wait.min(oldest + WINDOW_MS - now));
        }
        Err(refusal(limit, wait))
    }
}

fn refusal(limit: u32, wait_ms: i64) -> Error {
    Code::RateLimited
        .error(format!("This key may make {limit} calls a minute. Wait, then try again."))
        .with("retryAfterMs", wait_ms)
}
