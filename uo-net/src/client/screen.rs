//! All that a player would see, kept up to date packet by packet.

use std::collections::{BTreeMap, VecDeque};

use super::{Fault, Item, LiveMap, Mobile, Profile, ShownGump, TradeWindow, Ware, require};
use crate::wire::*;

/// A line of the journal. A cliloc's text lives in the client's own files, so here `text` is only its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub speaker: Serial,
    pub name: String,
    pub mode: u8,
    pub cliloc: Option<u32>,
    pub text: String,
}

#[derive(Debug, Default)]
pub struct Screen {
    pub profile: Profile,
    /// What ClassicUO would now send unasked.
    pub replies: Vec<FromClient>,
    pub characters: Option<CharacterList>,
    pub features: u32,
    /// The code of the last refusal on the login screens.
    pub refusal: Option<u8>,
    /// `Serial::NONE` before the world is entered.
    pub me: Serial,
    pub in_game: bool,
    pub map: u8,
    pub live: LiveMap,
    pub season: u8,
    pub darkness: u8,
    pub music: Option<u16>,
    /// The tile that the quest arrow points to.
    pub arrow: Option<(u16, u16)>,
    pub view_range: u8,
    pub mobiles: BTreeMap<Serial, Mobile>,
    pub items: BTreeMap<Serial, Item>,
    pub tooltips: BTreeMap<Serial, Tooltip>,
    pub status: OwnStatus,
    /// By the skill's number from 0.
    pub skills: BTreeMap<u16, SkillValue>,
    pub war_mode: bool,
    pub opponent: Serial,
    /// The Enhanced Client's.
    pub pet_window: Vec<Serial>,
    pub journal: Vec<Line>,
    pub cursor: Option<Target>,
    pub menu: Option<Menu>,
    pub gumps: Vec<ShownGump>,
    /// The open shop window: its vendor and what it lists.
    pub shop: Option<(Serial, Vec<Ware>)>,
    pub trade: Option<TradeWindow>,
    /// The leader is first.
    pub party: Vec<Serial>,
    pub party_inviter: Serial,
    /// What shows and passes, such as sounds, animations and paperdolls, for tests to look through.
    pub passing: Vec<FromServer>,
    pub step_refusals: usize,
    pub(super) arrivals: u64,
    next_step: u8,
    /// The steps that are not yet answered.
    steps: VecDeque<Step>,
}

impl Screen {
    pub fn new(profile: Profile) -> Screen {
        Screen { profile, view_range: 24, ..Screen::default() }
    }

    pub fn player(&self) -> Option<&Mobile> {
        self.mobiles.get(&self.me)
    }

    /// The packet that asks for one more step, or for a turn if the player faces another way.
    pub fn step(&mut self, direction: u8) -> Step {
        self.close_bank();
        let step = Step { direction, sequence: self.next_step };
        self.next_step = self.next_step.checked_add(1).unwrap_or(1);
        self.steps.push_back(step.clone());
        step
    }

    pub fn apply(&mut self, packet: &FromServer) -> Result<(), Fault> {
        self.outside_world(packet).map_err(|cause| Fault::Unsound(format!("{cause}: {packet:?}")))
    }

    pub(super) fn reply(&mut self, packet: impl Into<FromClient>) {
        self.replies.push(packet.into());
    }

    fn outside_world(&mut self, packet: &FromServer) -> Result<(), String> {
        match packet {
            FromServer::ServerList(_) | FromServer::Relay(_) | FromServer::Ping(_) => {}
            FromServer::LoginRefused(LoginRefused { reason })
            | FromServer::DeleteRefused(DeleteRefused { reason })
            | FromServer::Popup(Popup { reason }) => self.refusal = Some(*reason),
            FromServer::Features(features) => self.features = features.flags,
            FromServer::CharacterList(list) => self.characters = Some(list.clone()),
            FromServer::CharactersLeft(left) => self.characters.get_or_insert_default().slots = left.slots.clone(),
            FromServer::VersionRequest(_) => self.reply(VersionReport { version: self.profile.version.to_string() }),
            FromServer::Live(_) | FromServer::LiveLand(_) if !self.profile.ultima_live => self.pass(packet),
            FromServer::Live(live) => {
                let sums = self.live.apply(live, self.me.is_mobile().then_some(self.map))?;
                self.replies.extend(sums.map(FromClient::from));
            }
            FromServer::LiveLand(land) => self.live.apply_land(land, self.me.is_mobile().then_some(self.map))?,
            FromServer::EnterWorld(entry) => self.enter(entry)?,
            _ if !self.me.is_mobile() => return Err("the world was not yet entered".into()),
            _ => self.in_world(packet)?,
        }
        Ok(())
    }

    fn enter(&mut self, entry: &EnterWorld) -> Result<(), String> {
        require(entry.player.is_mobile(), "not a mobile's serial")?;
        require(!self.me.is_mobile(), "a second entry makes the client forget the flags of its login")?;
        self.live.check_defined(0)?;
        self.live.only_loaded = Some([entry.x, entry.y].map(|tiles| u32::from(tiles / 8)));
        self.me = entry.player;
        let (at, direction) = (Point { x: entry.x, y: entry.y, z: entry.z }, entry.direction);
        let state = MobileState { mobile: self.me, body: entry.body, at, direction, ..MobileState::default() };
        self.mobiles.insert(self.me, Mobile { state, ..Mobile::default() });
        self.reply(VersionReport { version: self.profile.version.to_string() });
        self.reply(Click { thing: self.me });
        self.reply(Inquiry { kind: Inquiry::SKILLS, mobile: self.me });
        self.reply(FromClient::Other(0xFB));
        Ok(())
    }

    fn in_world(&mut self, packet: &FromServer) -> Result<(), String> {
        match packet {
            FromServer::LoginComplete(_) => {
                (self.in_game, self.live.only_loaded) = (true, None);
                self.reply(Inquiry { kind: Inquiry::STATUS, mobile: self.me });
                self.reply(FromClient::Other(0xB5));
                self.reply(Inquiry { kind: Inquiry::SKILLS, mobile: self.me });
                self.reply(ViewRange { tiles: self.view_range });
                self.reply(DoubleClick { thing: Serial(self.me.0 | DoubleClick::PAPERDOLL) });
            }
            FromServer::SetMap(set) if *set == SetMap::RELOAD_MAP_0 => {
                if self.characters.as_ref().is_some_and(|list| list.flags & CharacterList::MAP_VARIANTS != 0) {
                    self.live.read_index();
                }
                self.map = 0;
                self.forget_beyond(None);
            }
            FromServer::Season(season) => self.season = season.season,
            FromServer::SetMap(SetMap { map }) if *map != self.map => {
                self.live.check_defined(*map)?;
                self.map = *map;
                self.forget_beyond(None);
            }
            FromServer::ViewRange(range) => self.view_range = range.tiles,
            FromServer::Light(light) => self.darkness = light.darkness,
            FromServer::Music(music) => self.music = (*music != Music::SILENCE).then_some(music.tune),
            FromServer::QuestArrow(arrow) => self.arrow = arrow.shown.then_some((arrow.x, arrow.y)),
            FromServer::WarMode(mode) => self.war_mode = mode.on,
            FromServer::Opponent(opponent) => self.opponent = opponent.foe,
            FromServer::OwnDeath(_) => {
                self.reply(WarMode { on: false });
                self.pass(packet);
            }

            FromServer::PushStep(push) => {
                require(self.steps.is_empty(), "a push while a step is under way")?;
                let step = self.step(push.direction);
                self.reply(step);
                self.pass(packet);
            }
            FromServer::StepAccepted(accepted) => self.take_step(accepted.sequence)?,
            FromServer::StepRefused(refused) => {
                self.step_refusals += 1;
                self.restart_steps(Point { x: refused.x, y: refused.y, z: refused.z }, refused.direction)?;
            }
            FromServer::OwnPosition(own) => {
                require(own.player == self.me, "another's serial")?;
                self.close_bank();
                self.live.only_loaded = None;
                let state = &mut self.mobile(self.me)?.state;
                (state.body, state.hue, state.flags) = (own.body, own.hue, own.flags);
                self.restart_steps(Point { x: own.x, y: own.y, z: own.z }, own.direction)?;
            }

            FromServer::PartyList(list) => {
                require((2..=10).contains(&list.members.len()), "not a party's number of members")?;
                self.party.clone_from(&list.members);
            }
            FromServer::PartyEnded(_) => self.party.clear(),
            FromServer::PartyInvitation(invitation) => self.party_inviter = invitation.inviter,
            FromServer::PartyLine(line) => {
                require(self.party.contains(&line.speaker), "a line from outside the party")?;
                self.pass(packet);
            }
            FromServer::Mana(Mana { gauge }) | FromServer::Stamina(Stamina { gauge }) if gauge.mobile != self.me => {
                require(self.party.contains(&gauge.mobile), "a bar from outside the party")?;
                self.pass(packet);
            }
            FromServer::PartyPositions(_) | FromServer::ProfileText(_) => self.pass(packet),

            FromServer::SkillList(list) => {
                self.skills = list.skills.iter().map(|entry| (entry.skill - 1, entry.clone())).collect();
            }
            FromServer::SkillValue(entry) => _ = self.skills.insert(entry.skill, entry.clone()),
            FromServer::Speech(Speech { speaker, name, mode, text, .. }) => {
                self.hear(*speaker, name, *mode, None, text)?
            }
            FromServer::Cliloc(Cliloc { speaker, name, mode, number, arguments, .. }) => {
                self.hear(*speaker, name, *mode, Some(*number), arguments)?;
            }
            _ => self.show_things(packet)?,
        }
        Ok(())
    }

    pub(super) fn pass(&mut self, packet: &FromServer) {
        self.passing.push(packet.clone());
    }

    fn hear(&mut self, speaker: Serial, name: &str, mode: u8, cliloc: Option<u32>, text: &str) -> Result<(), String> {
        require(mode != modes::LABEL || self.knows(speaker), "a label over nothing")?;
        if cliloc.is_some() {
            super::windows::check_arguments(text)?;
        }
        self.journal.push(Line { speaker, name: name.into(), mode, cliloc, text: text.into() });
        Ok(())
    }

    fn take_step(&mut self, sequence: u8) -> Result<(), String> {
        let step = self.steps.pop_front().filter(|step| step.sequence == sequence).ok_or("an ack for no step")?;
        let MobileState { mut at, direction, .. } = self.mobile(self.me)?.state;
        if direction & 7 == step.direction & 7 {
            let (dx, dy) = liegeward_core::model::Direction::from_bits(direction).offset();
            (at.x, at.y) = (at.x.wrapping_add_signed(dx as i16), at.y.wrapping_add_signed(dy as i16));
        }
        self.stand(at, step.direction)
    }

    fn restart_steps(&mut self, at: Point, direction: u8) -> Result<(), String> {
        self.steps.clear();
        self.next_step = 0;
        self.stand(at, direction)
    }

    fn stand(&mut self, at: Point, direction: u8) -> Result<(), String> {
        let state = &mut self.mobile(self.me)?.state;
        (state.at, state.direction) = (at, direction & 7);
        self.forget_beyond(Some(self.view_range));
        Ok(())
    }
}
