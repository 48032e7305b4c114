//! A link that has died without a word must not keep its character in the world.

use std::cell::Cell;
use std::time::Duration;

/// Clients ping at least this often.
const MINUTE: Duration = Duration::from_secs(60);
const QUIET_MINUTES: u32 = 5;

/// Returns once nothing has set `heard` for five whole minutes. A flag costs a packet less than a timer would.
pub async fn silence(heard: &Cell<bool>, sleep: impl AsyncFn(Duration)) {
    let mut quiet = 0;
    while quiet < QUIET_MINUTES {
        sleep(MINUTE).await;
        quiet = if heard.replace(false) { 0 } else { quiet + 1 };
    }
}

#[test]
fn a_client_is_given_up_five_to_six_minutes_after_its_last_packet() {
    use std::task::{Context, Waker};

    for packets in [&[1][..], &[59], &[61], &[1, 290, 580, 870]] {
        let (heard, now) = (Cell::new(false), Cell::new(0));
        let sleep = async |span: Duration| {
            let then = now.replace(now.get() + span.as_secs());
            heard.set(heard.get() || packets.iter().any(|second| (then..now.get()).contains(second)));
        };
        assert!(std::pin::pin!(silence(&heard, sleep)).poll(&mut Context::from_waker(Waker::noop())).is_ready());
        assert!((300..360).contains(&(now.get() - packets.last().unwrap())), "{packets:?}: {now:?}");
    }
}
