//! Shares the SSH thread among connections, as `Limiter` shares the world's.

use std::{future::poll_fn, pin::pin, task::Poll, time::Duration};

use tokio::time::{Instant, sleep_until};

/// Over time a connection gets one part in this many of the thread, whether for keys, frames or key exchanges.
const SHARE: u32 = 10;
/// How far it may run ahead of that.
const BURST: Duration = Duration::from_secs(5);
/// A longer turn means that the machine stalled, which is not the client's doing.
const MOST_WORK_CHARGED: Duration = Duration::from_millis(50);

/// Runs a connection, and lets it rest whenever it has had more than its share.
pub async fn run<T>(connection: impl Future<Output = T>) -> T {
    let (mut connection, mut paid_until) = (pin!(connection), Instant::now());
    loop {
        let until_done_or_in_debt = poll_fn(|context| {
            let began = Instant::now();
            let polled = connection.as_mut().poll(context);
            paid_until = paid_until.max(began) + began.elapsed().min(MOST_WORK_CHARGED) * SHARE;
            match polled {
                Poll::Pending if paid_until > began + BURST => Poll::Ready(None),
                polled => polled.map(Some),
            }
        });
        if let Some(outcome) = until_done_or_in_debt.await {
            return outcome;
        }
        sleep_until(paid_until - BURST).await;
    }
}
