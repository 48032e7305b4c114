//! Waiting for a listener's next connection.

use std::{io, time::Duration};

/// Accepting fails when the process is out of file handles, and would fail again at once.
const PAUSE_AFTER_A_FAILURE: Duration = Duration::from_millis(100);

/// Calls `accept` until it succeeds. `listener` names it in the log.
pub async fn next_connection<T>(listener: &str, accept: impl AsyncFn() -> io::Result<T>) -> T {
    loop {
        match accept().await {
            Ok(connection) => return connection,
            Err(error) => tracing::warn!("cannot accept a connection ({listener}): {error}"),
        }
        tokio::time::sleep(PAUSE_AFTER_A_FAILURE).await;
    }
}
