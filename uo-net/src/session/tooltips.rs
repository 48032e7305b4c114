//! Keeps a client's tooltips true to their text.
//!
//! The world gives a thing a new revision when it looks different, but any rule or script can add a line to a tooltip,
//! and some lines change with time alone. So at each of a client's pings, once a second, a few are read again: those of
//! what the player has just handled, and the others by turns.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use crate::show::Packets;
use crate::wire::*;

const MOST_KNOWN: usize = 256;
const MOST_HANDLED: usize = 8;
const TURNS_PER_PING: usize = 2;

#[derive(Default)]
pub struct Tooltips {
    /// A hash of the text that the client was last sent.
    sent: FxHashMap<Serial, u64>,
    /// The keys of `sent`. The front is next.
    turns: VecDeque<Serial>,
    /// The newest is first.
    handled: VecDeque<Serial>,
    has_acted: bool,
}

fn text_hash(tooltip: &Tooltip) -> u64 {
    let mut hasher = FxHasher::default();
    for line in &tooltip.lines {
        (line.cliloc, &line.arguments).hash(&mut hasher);
    }
    hasher.finish()
}

impl Tooltips {
    pub fn show(&mut self, tooltip: Tooltip, out: &mut Packets) {
        if self.sent.insert(tooltip.thing, text_hash(&tooltip)).is_none() {
            self.turns.push_back(tooltip.thing);
        }
        if self.turns.len() > MOST_KNOWN
            && let Some(oldest) = self.turns.pop_front()
        {
            self.sent.remove(&oldest);
        }
        out.push(tooltip);
    }

    pub fn show_if_changed(&mut self, tooltip: Tooltip, out: &mut Packets) {
        if self.sent.get(&tooltip.thing) != Some(&text_hash(&tooltip)) {
            self.show(tooltip, out);
        }
    }

    pub fn notice(&mut self, packet: &FromClient) {
        match packet {
            FromClient::DoubleClick(DoubleClick { thing })
            | FromClient::MenuChoice(MenuChoice { thing, .. })
            | FromClient::Target(Target { thing, .. })
            | FromClient::DropItem(DropItem { onto: thing, .. }) => {
                self.handled.retain(|handled| handled != thing);
                self.handled.push_front(*thing);
                self.handled.truncate(MOST_HANDLED);
                self.has_acted = true;
            }
            FromClient::GumpReply(_) | FromClient::Say(_) | FromClient::Lift(_) => self.has_acted = true,
            _ => {}
        }
    }

    /// The things whose tooltips are read again at this ping.
    pub fn take_due(&mut self) -> Vec<Serial> {
        let turns = TURNS_PER_PING.min(self.turns.len());
        let mut due: Vec<Serial> = self.turns.iter().take(turns).copied().collect();
        self.turns.rotate_left(turns);
        if std::mem::take(&mut self.has_acted) {
            due.extend(&self.handled);
        }
        due
    }
}
