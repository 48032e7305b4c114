//! GMCP: figures beside the text, for a MUD client's gauges and maps. Each message is sent when its content changes.

use liegeward_core::{
    model::{
        Direction, Position,
        terrain::{Terrain, WalkerKind},
    },
    protocol::{Event, FollowerRow, Message, PartyMember, Query, Status, View},
    text::TextSession,
};
use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};

use crate::{codes::GMCP, terminal::Terminal};

const MODULES: [&str; 3] = ["char", "room", "comm"];

#[derive(Default)]
pub struct Gmcp {
    /// For each of [`MODULES`]. A client gets them all until it says which it supports.
    is_declined: [bool; 3],
    has_logged_in: bool,
    last_seen: Option<State>,
    last_sent: FxHashMap<&'static str, Value>,
}

/// What a client keeps for its player, and sends by itself.
pub struct StoredLogin {
    pub name: String,
    pub password: String,
}

/// What the messages are made from. Most news leaves it as it was.
#[derive(PartialEq)]
struct State {
    status: Status,
    followers: Vec<FollowerRow>,
    party: Vec<PartyMember>,
    at: Position,
    place: String,
}

impl Gmcp {
    pub fn hear(&mut self, terminal: &mut Terminal, message: &str) -> Option<StoredLogin> {
        let (package, body) = message.split_once(' ').unwrap_or((message, ""));
        match package.to_lowercase().as_str() {
            "core.supports.set" => {
                self.is_declined = [true; MODULES.len()];
                self.add_modules(terminal, &listed_modules(body));
            }
            "core.supports.add" => self.add_modules(terminal, &listed_modules(body)),
            "core.supports.remove" => {
                let listed = listed_modules(body);
                for (module, is_declined) in MODULES.iter().zip(&mut self.is_declined) {
                    *is_declined |= listed.iter().any(|name| name == module);
                }
            }
            "core.ping" => terminal.write_aside(GMCP, b"Core.Ping"),
            "char.login.credentials" if !self.has_logged_in => return stored_login(body),
            _ => {}
        }
        None
    }

    fn add_modules(&mut self, terminal: &mut Terminal, listed: &[String]) {
        for (module, is_declined) in MODULES.iter().zip(&mut self.is_declined) {
            *is_declined &= !listed.iter().any(|name| name.split('.').next() == Some(module));
        }
        self.last_seen = None;
        if !self.has_logged_in && listed.iter().any(|name| name == "char.login") {
            terminal.write_aside(GMCP, br#"Char.Login.Default {"type":["password-credentials"]}"#);
        }
    }

    pub fn update(&mut self, terminal: &mut Terminal, session: &TextSession, terrain: &Terrain) {
        self.has_logged_in = true;
        let chats = session.take_chats();
        if !terminal.has_gmcp() {
            return;
        }
        if let Some(state) = state(session).filter(|state| Some(state) != self.last_seen.as_ref()) {
            for (package, body) in messages(&state, terrain) {
                if self.last_sent.get(package) != Some(&body) && self.send(terminal, package, &body) {
                    self.last_sent.insert(package, body);
                }
            }
            self.last_seen = Some(state);
        }
        for chat in chats {
            let (channel, from, text) = match chat {
                Event::Chat { from, to, text } => (json!(if to.is_some() { "tell" } else { "chat" }), from, text),
                Event::GroupChat { channel, from, text, .. } => (json!(channel), from, text),
                _ => continue,
            };
            self.send(terminal, "Comm.Channel.Text", &json!({ "channel": channel, "talker": from, "text": text }));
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

pub fn tell_login_result(terminal: &mut Terminal, refusal: Option<Message>) {
    let result = match refusal {
        Some(refusal) => json!({ "success": false, "message": refusal.to_string() }),
        None => json!({ "success": true }),
    };
    terminal.write_aside(GMCP, format!("Char.Login.Result {result}").as_bytes());
}

/// Tells a client that the link is closed on purpose, so that it does not dial again.
pub fn say_goodbye(terminal: &mut Terminal, reason: Option<&Message>) {
    let reason = reason.map(|reason| format!(" {}", json!(reason.to_string()))).unwrap_or_default();
    terminal.write_aside(GMCP, format!("Core.Goodbye{reason}").as_bytes());
}

/// `["Char 1", "Char.Login 1"]` gives `char` and `char.login`.
fn listed_modules(body: &str) -> Vec<String> {
    let entries: Vec<String> = serde_json::from_str(body).unwrap_or_default();
    entries.iter().filter_map(|entry| entry.split(' ').next()).map(str::to_lowercase).collect()
}

/// A client that keeps no login sends an empty object.
fn stored_login(body: &str) -> Option<StoredLogin> {
    let body: Value = serde_json::from_str(body).ok()?;
    // GMCP writes `account:character`.
    let name = body["account"].as_str()?.replacen(':', "/", 1);
    Some(StoredLogin { name, password: body["password"].as_str()?.trim().to_owned() })
}

fn state(session: &TextSession) -> Option<State> {
    let View::Followers(followers) = session.query(Query::Followers)? else { return None };
    Some(State {
        status: session.status()?,
        followers,
        party: session.party(),
        at: session.position(),
        place: session.place(),
    })
}

fn messages(State { status, followers, party, at, place }: &State, terrain: &Terrain) -> [(&'static str, Value); 5] {
    let vitals = json!({
        "hp": status.hits.now, "maxhp": status.hits.max,
        "mana": status.mana.now, "maxmana": status.mana.max,
        "stamina": status.stamina.now, "maxstamina": status.stamina.max,
    });
    let standing = json!({
        "name": status.name, "gold": status.gold, "bank": status.bank, "karma": status.karma, "fame": status.fame,
        "followers": status.followers, "maxfollowers": status.max_followers, "states": status.states,
    });
    let follower = |row: &FollowerRow| {
        json!({
            "id": row.id, "name": row.name, "kind": row.kind, "slots": row.slots, "order": row.order,
            "hp": row.hits.now, "maxhp": row.hits.max, "loyalty": row.loyalty,
        })
    };
    let followers = followers.iter().map(follower).collect();
    [
        ("Char.Vitals", vitals),
        ("Char.Status", standing),
        ("Char.Followers", followers),
        ("Char.Party", party.iter().map(party_member).collect()),
        ("Room.Info", room(*at, place, terrain)),
    ]
}

fn party_member(member: &PartyMember) -> Value {
    let Position { facet, x, y, z } = member.position;
    json!({
        "id": member.id, "name": member.name, "alive": member.is_alive,
        "health": member.health, "mana": member.mana, "stamina": member.stamina,
        "facet": facet, "x": x, "y": y, "z": z,
    })
}

/// To a client's mapper each tile is a room. Mudlet's wants `details` to be a list, even an empty one.
fn room(at: Position, place: &str, terrain: &Terrain) -> Value {
    let mut exits = Map::new();
    for direction in Direction::ALL {
        if let Some(next) = terrain.step(at, direction, WalkerKind::Player) {
            exits.insert(direction.abbreviation().to_owned(), room_number(next).into());
        }
    }
    json!({
        "num": room_number(at), "name": place, "area": at.facet.to_string(), "exits": exits, "details": [],
        "facet": at.facet, "x": at.x, "y": at.y, "z": at.z,
    })
}

/// Above 0 and below 2³¹, as mappers need. Storeys are at least 16 apart.
fn room_number(at: Position) -> u32 {
    let storey = u32::from(at.z.abs_diff(i8::MIN) / 16);
    1 + (storey << 26 | (at.facet as u32) << 25 | u32::from(at.y) << 13 | u32::from(at.x))
}
