//! GMCP: figures beside the text, for a MUD client's gauges and maps. Each message is sent when its content changes.

use liegeward_core::{
    model::Position,
    protocol::{Event, FollowerRow, Query, Status, View},
    text::TextSession,
};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::{codes::GMCP, terminal::Terminal};

const MODULES: [&str; 3] = ["char", "room", "comm"];

#[derive(Default)]
pub struct Gmcp {
    /// For each of [`MODULES`]. A client gets them all until it says which it supports.
    is_declined: [bool; 3],
    last_seen: Option<State>,
    last_sent: FxHashMap<&'static str, Value>,
}

/// What the messages are made from. Most news leaves it as it was.
#[derive(PartialEq)]
struct State {
    status: Status,
    followers: Vec<FollowerRow>,
    at: Position,
    place: String,
}

impl Gmcp {
    pub fn hear(&mut self, terminal: &mut Terminal, message: &str) {
        let (package, body) = message.split_once(' ').unwrap_or((message, ""));
        let listed: Vec<String> = serde_json::from_str(&body.to_lowercase()).unwrap_or_default();
        let package = package.to_lowercase();
        for (module, is_declined) in MODULES.iter().zip(&mut self.is_declined) {
            let is_listed = listed.iter().any(|entry| entry.split([' ', '.']).next() == Some(module));
            match package.as_str() {
                "core.supports.set" => *is_declined = !is_listed,
                "core.supports.add" => *is_declined &= !is_listed,
                "core.supports.remove" => *is_declined |= is_listed,
                _ => {}
            }
        }
        if package.starts_with("core.supports") {
            self.last_seen = None;
        } else if package == "core.ping" {
            terminal.write_aside(GMCP, b"Core.Ping");
        }
    }

    pub fn update(&mut self, terminal: &mut Terminal, session: &TextSession) {
        let chats = session.take_chats();
        if !terminal.has_gmcp() {
            return;
        }
        if let Some(state) = state(session).filter(|state| Some(state) != self.last_seen.as_ref()) {
            for (package, body) in messages(&state) {
                if self.last_sent.get(package) != Some(&body) && self.send(terminal, package, &body) {
                    self.last_sent.insert(package, body);
                }
            }
            self.last_seen = Some(state);
        }
        for chat in chats {
            if let Event::Chat { from, to, text } = chat {
                let channel = if to.is_some() { "tell" } else { "chat" };
                self.send(terminal, "Comm.Channel.Text", &json!({ "channel": channel, "talker": from, "text": text }));
            }
        }
    }

    /// Returns whether the client wants it.
    fn send(&self, terminal: &mut Terminal, package: &str, body: &Value) -> bool {
        let module = MODULES.iter().position(|module| package.to_lowercase().starts_with(module));
        let is_wanted = module.is_some_and(|module| !self.is_declined[module]);
        if is_wanted {
            terminal.write_aside(GMCP, format!("{package} {body}").as_bytes());
        }
        is_wanted
    }
}

fn state(session: &TextSession) -> Option<State> {
    let View::Followers(followers) = session.query(Query::Followers)? else { return None };
    Some(State { status: session.status()?, followers, at: session.position(), place: session.place() })
}

fn messages(State { status, followers, at, place }: &State) -> [(&'static str, Value); 4] {
    let vitals = json!({
        "hp": status.hits.now, "maxhp": status.hits.max,
        "mana": status.mana.now, "maxmana": status.mana.max,
        "stamina": status.stamina.now, "maxstamina": status.stamina.max,
    });
    let standing = json!({
        "name": status.name, "gold": status.gold, "bank": status.bank, "karma": status.karma, "fame": status.fame,
        "followers": status.followers, "maxfollowers": status.max_followers, "states": status.states,
    });
    let room = json!({ "name": place, "facet": at.facet, "x": at.x, "y": at.y, "z": at.z });
    let follower = |row: &FollowerRow| {
        json!({
            "id": row.id, "name": row.name, "kind": row.kind, "slots": row.slots, "order": row.order,
            "hp": row.hits.now, "maxhp": row.hits.max, "loyalty": row.loyalty,
        })
    };
    let followers = followers.iter().map(follower).collect();
    [("Char.Vitals", vitals), ("Char.Status", standing), ("Char.Followers", followers), ("Room.Info", room)]
}
