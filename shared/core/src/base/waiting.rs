//! Doing two things in the time of one.

use std::pin::pin;

use futures::future::{Either, select};

/// Runs `extra` while `work` waits, and for no longer. It is for a read that `work` may come to share.
pub async fn alongside<T>(work: impl Future<Output = T>, extra: impl Future<Output = ()>) -> T {
    match select(pin!(work), pin!(extra)).await {
        Either::Left((done, _)) => done,
        Either::Right(((), work)) => work.await,
    }
}
