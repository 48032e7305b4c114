//! One player in the world: what their packets ask for, and the part of each event that depends on who gets it.
//! A session does no I/O and never calls the world; it says what to ask.

mod commerce;
mod dialogs;
mod party;
mod requests;
mod speech;
mod terrain;
mod tooltips;
mod walking;

use liegeward_core::model::{Direction, Facet, Gold, ItemId, Pool, Position};
use liegeward_core::protocol::{
    self, Channel, Command, CommandHelp, Event, MobileLook, MobileRole, MoveKind, Query, View,
};

pub use terrain::{MapSupply, STREAMED_MAP};

use crate::gumps::views;
use crate::show::{Packets, buffs, mobiles, words};
use crate::wire::*;

/// Wider than the world's own range, so that the client forgets nothing until it is told to.
const VIEW_RANGE: u8 = 24;
const MOST_PENDING_QUERIES: usize = 64;

liegeward_core::messages! {
    ON_FELUCCA("uo-on-felucca") = "You are on Felucca, where other players may attack you and your followers.";
}

pub enum Request {
    Do(Command),
    /// The answer goes to `Session::show_view`.
    Ask(Query),
    /// As `Ask`, but only the name is wanted.
    AskName(Query),
    /// As `Ask`, for a tooltip that the client has. It is sent only if it has changed.
    Recheck(Query),
    /// Answer a ping, behind all that it brought about.
    Echo(Ping),
    /// Put what is worn on these layers into the backpack.
    TakeOff(Vec<u16>),
    /// List the commands that mention this word.
    Help(String),
    Leave,
}

pub struct Session {
    me: Serial,
    pub position: Position,
    facing: Direction,
    at_war: bool,
    steps: walking::Steps,
    /// What is on the player's cursor. The client has taken it off the screen.
    held: Option<ItemId>,
    /// As the client last saw it.
    status: Option<Box<protocol::Status>>,
    /// What the client should be told afresh. The world is asked when its next packet comes.
    pending_queries: Vec<Query>,
    supply: MapSupply,
    dialogs: dialogs::Dialogs,
    commerce: commerce::Commerce,
    party: party::Party,
    tooltips: tooltips::Tooltips,
}

impl Session {
    pub fn new(supply: MapSupply) -> Session {
        Session {
            me: Serial::NONE,
            position: Position::default(),
            facing: Direction::default(),
            at_war: false,
            steps: walking::Steps::new(),
            held: None,
            status: None,
            pending_queries: Vec::new(),
            supply,
            dialogs: Default::default(),
            commerce: Default::default(),
            party: Default::default(),
            tooltips: Default::default(),
        }
    }

    /// False for the events that crowds get, so that their sessions need not be touched.
    pub fn cares_about(event: &Event) -> bool {
        use Event::*;
        !matches!(
            event,
            MobileMoved(_)
                | MobileAppeared { .. }
                | Vanished { .. }
                | Speech(_)
                | Health { .. }
                | Blow(_)
                | Sound { .. }
        )
    }

    /// What the player is dragging stays where it was in the world, but must not reappear there on their screen.
    pub fn is_spared(&self, event: &Event) -> bool {
        matches!(event, Event::ItemShown(look) if self.held == Some(look.id))
    }

    /// Follows what `show::event` made of the same event.
    pub fn show(&mut self, event: &Event, out: &mut Packets) {
        match event {
            Event::Entered(look) => self.enter(look, out),
            Event::Ready => {
                out.push(LoginComplete {});
                words::notice(&speech::HINT.text(), out);
                self.supply.warn_if_missing(out);
                warn_of_facet(self.position.facet, out);
            }
            Event::Relocated { look, how: MoveKind::Walked } if self.can_push_to(&look.pose, out) => {
                self.push_to(&look.pose, out)
            }
            Event::Relocated { look, .. } => self.relocate(look, out),
            Event::StepTaken { position, facing, notoriety } => {
                self.accept_step(*notoriety as u8, out);
                self.arrive(*position, *facing);
            }
            Event::StepRefused { position, facing } => {
                self.arrive(*position, *facing);
                self.refuse_asked_step(out);
            }
            Event::MobileChanged(look) => self.note_change(look, out),
            Event::Died { mobile, .. } if Serial::from(*mobile) == self.me => out.push(OwnDeath { action: 2 }),
            Event::Died { mobile, corpse, .. } => {
                out.push(Death { mobile: (*mobile).into(), corpse: corpse.map_or(Serial::NONE, Serial::from) });
            }
            Event::Status(status) => self.update_status(status, out),

            Event::ItemShown(look) => self.tooltips.notice_item(look),
            Event::ContainerOpened { contents, .. } => contents.iter().for_each(|look| self.tooltips.notice_item(look)),
            Event::LiftRefused(_) => {
                self.held = None;
                out.push(LiftRefused::SILENTLY);
            }

            Event::Shown(view) => self.show_unasked_view(view, out),
            Event::Shop(shop) => self.commerce.open_shop(shop, out),
            Event::Trade(trade) => {
                let bank = self.status.as_ref().map_or(Gold(0), |status| status.bank);
                self.commerce.update_trade(self.me, trade, bank, out);
            }
            Event::Party(members) => self.party.update(self.me, self.position, members, out),
            Event::GroupChat { channel: Channel::Party, speaker, from, text } => {
                self.party.show_line(*speaker, from, text, out)
            }
            Event::TradeClosed { .. } => self.commerce.close_trade(out),
            _ => self.dialogs.show(event, out),
        }
    }

    fn enter(&mut self, look: &MobileLook, out: &mut Packets) {
        let Position { x, y, z, facet } = look.pose.position;
        (self.me, self.position, self.at_war) = (look.pose.id.into(), look.pose.position, look.pose.conditions.at_war);
        self.facing = look.pose.facing;
        let (body, direction) = (look.pose.body, look.pose.facing as u8);
        if !self.supply.was_offered_a_stream() {
            out.push(EnterWorld {
                player: self.me,
                body,
                x,
                y,
                z,
                direction,
                map_width: Facet::WIDTH,
                map_height: Facet::HEIGHT,
            });
        }
        out.push(SetMap { map: self.supply.map_number(facet) });
        out.push(season_on(facet));
        out.push(ViewRange { tiles: VIEW_RANGE });
        out.push(mobiles::own_position(&look.pose));
        mobiles::appear(look, out);
        out.push(WarMode { on: self.at_war });
    }

    fn relocate(&mut self, look: &MobileLook, out: &mut Packets) {
        let facet = look.pose.position.facet;
        let crossed = facet != self.position.facet;
        if crossed {
            out.push(SetMap { map: self.supply.map_number(facet) });
        }
        out.push(mobiles::own_position(&look.pose));
        if crossed {
            mobiles::appear(look, out);
            out.push(season_on(facet));
            warn_of_facet(facet, out);
        }
        self.steps.restart();
        self.arrive(look.pose.position, look.pose.facing);
    }

    fn arrive(&mut self, position: Position, facing: Direction) {
        (self.position, self.facing) = (position, facing);
    }

    /// Hits, mana and stamina change all the time, and have short packets of their own.
    fn update_status(&mut self, now: &protocol::Status, out: &mut Packets) {
        if out.dialect.enhanced && self.status.as_ref().map_or(0, |before| before.followers) != now.followers {
            self.ask_later(Query::Followers);
        }
        buffs::update(self.me, self.status.as_ref().map_or(&[], |before| &before.effects), &now.effects, out);
        let (hits, mana, stamina) = (now.hits, now.mana, now.stamina);
        match self.status.replace(Box::new(now.clone())) {
            Some(before) if *now == (protocol::Status { hits, mana, stamina, ..(*before).clone() }) => {
                let gauge = |pool: Pool| Gauge { mobile: self.me, max: pool.max, now: pool.now };
                if hits != before.hits {
                    out.push(Hits { gauge: gauge(hits) });
                }
                if mana != before.mana {
                    out.push(Mana { gauge: gauge(mana) });
                }
                if stamina != before.stamina {
                    out.push(Stamina { gauge: gauge(stamina) });
                }
            }
            _ => mobiles::own_status(now, out),
        }
    }

    fn note_change(&mut self, look: &MobileLook, out: &mut Packets) {
        let (mobile, at_war) = (Serial::from(look.pose.id), look.pose.conditions.at_war);
        if mobile != self.me {
            // Only a health bar carries the name and says who may rename. Whether this player may is for the world to
            // say, but strangers are most of a crowd, and not worth the question.
            out.push(mobiles::health_bar(look.pose.id, &look.name, look.health, false));
            let is_mine = matches!(look.relation, MobileRole::Follower { owner, .. } if Serial::from(owner) == self.me);
            if is_mine || self.status.as_ref().is_some_and(|status| status.power.is_staff()) {
                self.ask_later(Query::Health(look.pose.id));
            }
        } else if std::mem::replace(&mut self.at_war, at_war) != at_war {
            out.push(WarMode { on: at_war });
        }
        self.commerce.redress(self.me, mobile, out);
    }

    fn ask_later(&mut self, query: Query) {
        if self.pending_queries.len() < MOST_PENDING_QUERIES && !self.pending_queries.contains(&query) {
            self.pending_queries.push(query);
        }
    }

    /// The answer to a `Request::Ask`.
    pub fn show_view(&mut self, view: &View, out: &mut Packets) {
        match view {
            View::Status(status) => mobiles::own_status(status, out),
            View::Health { mobile, name, percent, may_rename } => {
                out.push(mobiles::health_bar(*mobile, name, *percent, *may_rename));
            }
            View::Followers(rows) => out.push(mobiles::pet_list(self.me, rows)),
            View::Skills(levels) => out.push(mobiles::skill_list(levels)),
            View::Paperdoll(paperdoll) => mobiles::paperdoll(paperdoll, out),
            View::Profile { mobile, name, description } => out.push(ProfileText {
                mobile: (*mobile).into(),
                heading: name.clone(),
                footer: String::new(),
                text: description.clone(),
            }),
            View::Tooltip { entity, revision, lines } => {
                self.tooltips.show(words::tooltip((*entity).into(), *revision, lines), out)
            }
            _ => {}
        }
    }

    /// The answer to a `Request::Recheck`.
    pub fn show_if_changed(&mut self, view: &View, out: &mut Packets) {
        if let View::Tooltip { entity, revision, lines } = view {
            self.tooltips.show_if_changed(words::tooltip((*entity).into(), *revision, lines), out);
        }
    }

    /// The answer to a `Request::AskName`.
    pub fn show_name(&mut self, view: &View, out: &mut Packets) {
        match view {
            View::Health { mobile, name, .. } => out.push(Name { mobile: (*mobile).into(), name: name.to_string() }),
            View::Mobile(look) => {
                let hue = mobiles::name_hue(look.pose.notoriety);
                let label = words::label(look.pose.id.into(), look.pose.body, hue, mobiles::full_name(look));
                out.push(Speech { name: look.name.to_string(), ..label });
            }
            View::Item(look) => out.push(words::label(look.id.into(), look.graphic, words::GREY, look.name.clone())),
            _ => {}
        }
    }

    fn show_unasked_view(&mut self, view: &View, out: &mut Packets) {
        match view {
            View::Paperdoll(_) => self.show_view(view, out),
            _ => dialogs::show_report(self.me, views::of_view(view), out),
        }
    }

    /// The answer to a `Request::Help`.
    pub fn show_help(&self, commands: &[CommandHelp], word: &str, out: &mut Packets) {
        dialogs::show_report(self.me, views::help(commands, word), out);
    }
}

fn season_on(facet: Facet) -> Season {
    Season { season: if facet == Facet::Felucca { Season::DESOLATION } else { Season::SUMMER }, with_sound: true }
}

fn warn_of_facet(facet: Facet, out: &mut Packets) {
    if facet == Facet::Felucca {
        words::refusal(&ON_FELUCCA.text(), out);
    }
}
