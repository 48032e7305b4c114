//! `#shutdown`: a stop that players are warned of.

use std::{rc::Rc, time::Duration};

use liegeward_core::{
    model::words,
    protocol::{Event, Message, Outcome},
};

use super::Server;

liegeward_core::messages! {
    WARNING("shutdown-warning") = "The server will stop in { $span }. Your character and followers are kept.";
    CALLED_OFF("shutdown-called-off") = "The server will not stop after all.";
    NOT_STORED("shutdown-not-stored") =
        "The server stays up, because its latest changes would be lost: { $cause }. `#shutdown now` stops it anyway.";
    NOT_STOPPING("shutdown-not-under-way") = "No shutdown is under way.";
    NOT_A_SPAN("shutdown-not-a-span") = "Give a span of up to a day, such as 30s or 5m, or else now or cancel.";
}

/// The warning that is given when none is asked for and others are playing.
const USUAL_WARNING: Duration = Duration::from_secs(10);
const LONGEST_WARNING: Duration = Duration::from_secs(86_400);
/// The seconds left at which the warning is repeated.
const REMINDERS: [u64; 6] = [3600, 900, 300, 60, 30, 10];

impl Server {
    pub(super) fn shut_down(self: Rc<Self>, argument: &str) -> Outcome {
        let span = match argument.to_lowercase().as_str() {
            "cancel" => {
                self.countdown.take().ok_or(NOT_STOPPING)?.abort();
                self.announce(CALLED_OFF);
                return Ok(());
            }
            "now" => {
                self.stop.notify_one();
                return Ok(());
            }
            "" if self.hub.world().online().nth(1).is_some() => USUAL_WARNING,
            "" => Duration::ZERO,
            span => words::parse_span(span).filter(|&span| span <= LONGEST_WARNING).ok_or(NOT_A_SPAN)?,
        };
        let countdown = tokio::task::spawn_local(self.clone().count_down(span)).abort_handle();
        if let Some(earlier) = self.countdown.replace(Some(countdown)) {
            earlier.abort();
        }
        Ok(())
    }

    async fn count_down(self: Rc<Self>, mut left: Duration) {
        while !left.is_zero() {
            self.announce(WARNING.with("span", words::span(left)));
            let next = REMINDERS.map(Duration::from_secs).into_iter().find(|&at| at < left).unwrap_or_default();
            tokio::time::sleep(left - next).await;
            left = next;
        }
        match self.stored().await {
            Ok(()) => self.stop.notify_one(),
            Err(cause) => {
                self.countdown.take();
                self.announce(CALLED_OFF);
                self.tell_staff(&NOT_STORED.with("cause", cause));
            }
        }
    }

    fn announce(&self, message: Message) {
        tracing::info!("{message}");
        self.hub.change(|world| world.broadcast(Event::Notice(message.into())));
    }
}
