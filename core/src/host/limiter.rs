//! Shares the world's thread among connections. Each works in short turns, and pays for them by waiting.
//!
//! A turn is one poll of the connection's task, so all that its input causes is timed: decoding, commands, queries,
//! refusals and the delivery of events. Nothing is ever refused for speed. Input that has to wait is left unread.

use std::{
    cell::Cell,
    future::poll_fn,
    pin::pin,
    time::{Duration, Instant},
};

use super::{Hub, naps};

/// A connection starts nothing new once it has held the thread for this long.
const TURN: Duration = Duration::from_millis(1);
/// How far a connection may run ahead of its rate. Entering a crowd, a UO client asks three things about everyone.
const BURST: Duration = Duration::from_secs(5);
/// This much work counts as one command. At the default rate a connection gets 2% of the thread.
const WORK_OF_A_COMMAND: Duration = Duration::from_micros(400);
/// A longer turn means that the machine stalled, which is not the player's doing.
const MOST_WORK_CHARGED: Duration = Duration::from_millis(50);
/// A command that changes what others see counts as so many, or a few players could send a client more than it can draw.
const COMMANDS_WHEN_WATCHED: u32 = 10;
/// 64 KiB a second.
const PRICE_OF_A_BYTE: Duration = Duration::from_micros(15);

/// What has a price however quickly it is dealt with, since it costs bandwidth or other players' patience.
#[derive(Clone, Copy, Debug)]
pub enum RateLimitedInput {
    /// A command, or a typed line that makes none.
    Command,
    /// UO packets that are not commands.
    Packets(u32),
    /// Read from a text connection.
    Bytes(u32),
}

/// One connection's share of the world's thread. The owner's consoles have none, and so no limit.
pub struct Limiter {
    hub: Hub,
    clock: fn() -> Instant,
    /// When the connection would be done, had all its input come at the allowed rate.
    paid_until: Cell<Instant>,
    turn: Cell<Option<Turn>>,
}

#[derive(Clone, Copy)]
struct Turn {
    began: Instant,
    /// A command first runs the timers that are due, and does not pay for them.
    timer_work_before: Duration,
    watched_commands_before: u64,
    /// The price of the input so far. `None` while there has been none: telling a player what others do is free.
    price: Option<Duration>,
}

impl Limiter {
    pub fn new(hub: &Hub) -> Limiter {
        Limiter::with_clock(hub, Instant::now)
    }

    /// For tests, which choose how long work seems to take.
    pub fn with_clock(hub: &Hub, clock: fn() -> Instant) -> Limiter {
        Limiter { hub: hub.clone(), clock, paid_until: Cell::new(clock()), turn: Cell::new(None) }
    }

    /// Runs a connection. Each stretch between two of its waits is a turn.
    pub async fn run<T>(&self, connection: impl Future<Output = T>) -> T {
        let mut connection = pin!(connection);
        poll_fn(|context| self.take_turn(|| connection.as_mut().poll(context))).await
    }

    pub fn take_turn<T>(&self, work: impl FnOnce() -> T) -> T {
        let turn = Turn {
            began: (self.clock)(),
            timer_work_before: self.hub.0.timer_work.get(),
            watched_commands_before: self.hub.0.watched_commands.get(),
            price: None,
        };
        self.turn.set(Some(turn));
        let result = self.hub.metered(work);
        if let Some(turn) = self.turn.take()
            && turn.price.is_some()
        {
            self.paid_until.set(self.paid_until_after(turn, (self.clock)()));
            naps::count_input();
        }
        result
    }

    /// Notes input that has been dealt with in this turn.
    pub fn count(&self, input: RateLimitedInput) {
        let Some(turn) = self.turn.get() else { return };
        let price = match input {
            RateLimitedInput::Command => self.price_of_a_command(),
            RateLimitedInput::Packets(count) => {
                Duration::from_secs(count.into()) / self.hub.world().settings().uo.packets_per_second.0
            }
            RateLimitedInput::Bytes(count) => PRICE_OF_A_BYTE * count,
        };
        self.turn.set(Some(Turn { price: Some(turn.price.unwrap_or_default() + price), ..turn }));
    }

    /// Whether more input may be dealt with now. If not, `next_turn` waits until it may.
    pub fn may_go_on(&self) -> bool {
        let Some(turn) = self.turn.get() else { return false };
        if turn.price.is_none() {
            return self.paid_until.get() <= turn.began + BURST;
        }
        let now = (self.clock)();
        now - turn.began < TURN && self.paid_until_after(turn, now) <= now + BURST
    }

    /// How long the connection must wait for its rate.
    pub fn rest_needed(&self) -> Duration {
        let now = (self.clock)();
        let paid_until = self.turn.get().map_or(self.paid_until.get(), |turn| self.paid_until_after(turn, now));
        paid_until.saturating_duration_since(now + BURST)
    }

    /// Lets the other connections have their turns, and waits for the rate. It is safe to cancel.
    pub async fn next_turn(&self) {
        let rest = self.rest_needed();
        if rest.is_zero() {
            tokio::task::yield_now().await;
        } else {
            tokio::time::sleep(rest).await;
            self.hub.0.meter.borrow_mut().totals.commands_too_fast += 1;
        }
    }

    /// Returns at once if more input may be dealt with now. It is safe to cancel.
    pub async fn wait_until_allowed(&self) {
        if !self.may_go_on() {
            self.next_turn().await;
        }
    }

    /// A turn costs the price of its input, of its work or of what it shows others, whichever is most.
    fn paid_until_after(&self, turn: Turn, now: Instant) -> Instant {
        let Some(price) = turn.price else { return self.paid_until.get() };
        let timer_work = self.hub.0.timer_work.get() - turn.timer_work_before;
        let work = (now - turn.began).saturating_sub(timer_work).min(MOST_WORK_CHARGED);
        let watched = (self.hub.0.watched_commands.get() - turn.watched_commands_before) as f64;
        let commands = work.div_duration_f64(WORK_OF_A_COMMAND).max(watched * f64::from(COMMANDS_WHEN_WATCHED));
        self.paid_until.get().max(turn.began) + price.max(self.price_of_a_command().mul_f64(commands))
    }

    /// On a manual clock a rate of commands means nothing.
    fn price_of_a_command(&self) -> Duration {
        let world = self.hub.world();
        let rate = if world.manual_clock { 0 } else { world.settings().limits.commands_per_second.0 };
        Duration::from_secs(1).checked_div(rate).unwrap_or_default()
    }
}
