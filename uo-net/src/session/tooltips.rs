//! Keeps a client's tooltips true to their text.
//!
//! The world gives a thing a new revision when it looks different, but any rule or script can add a line to a tooltip,
//! and some lines change with time alone. So at each of a client's pings, once a second, a few are read again: those of
//! what the player has just handled, those of their bags, and the others by turns.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use liegeward_core::model::ItemPlace;
use liegeward_core::protocol::ItemLook;
use rustc_hash::{FxHashMap, FxHasher};

use crate::show::Packets;
use crate::wire::*;

const MOST_KNOWN: usize = 256;
const MOST_HANDLED: usize = 8;
const MOST_BAGS: usize = 8;
const TURNS_PER_PING: usize = 2;

#[derive(Default)]
pub struct Tooltips {
    /// A hash of the text that the client was last sent.
    sent: FxHashMap<Serial, u64>,
    /// The keys of `sent`. The front is next.
    turns: VecDeque<Serial>,
    /// The newest is first.
    handled: VecDeque<Serial>,
    /// The containers last shown inside others, which a typed command can fill unseen. The newest is first.
    bags: VecDeque<Serial>,
    has_acted: bool,
}

fn text_hash(tooltip: &Tooltip) -> u64 {
    let mut hasher = FxHasher::default();
    for line in &tooltip.lines {
        (line.cliloc, &line.arguments).hash(&mut hasher);
    }
    hasher.finish()
}

fn put_first(newest: &mut VecDeque<Serial>, thing: Serial, most: usize) {
    newest.retain(|&known| known != thing);
    newest.push_front(thing);
    newest.truncate(most);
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
                put_first(&mut self.handled, *thing, MOST_HANDLED);
                self.has_acted = true;
            }
            FromClient::GumpReply(_) | FromClient::Say(_) | FromClient::Lift(_) => self.has_acted = true,
            _ => {}
        }
    }

    pub fn notice_item(&mut self, look: &ItemLook) {
        if look.gump.is_some() && matches!(look.place, ItemPlace::Inside(..)) {
            put_first(&mut self.bags, look.id.into(), MOST_BAGS);
        }
    }

    /// The things whose tooltips are read again at this ping.
    pub fn take_due(&mut self) -> Vec<Serial> {
        let turns = TURNS_PER_PING.min(self.turns.len());
        let mut due: Vec<Serial> = self.turns.iter().take(turns).copied().collect();
        self.turns.rotate_left(turns);
        if std::mem::take(&mut self.has_acted) {
            due.extend(&self.handled);
            due.extend(&self.bags);
        }
        due
    }
}
