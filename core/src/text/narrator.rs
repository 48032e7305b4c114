//! Events in words. It tells of arrivals and what matters, not of every step, nor of the crowd that a walk brings into
//! view.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, VecDeque},
};

use rustc_hash::FxHashMap;

use super::{
    DisplayOptions, Line, SharedLine, Tone,
    fights::{self, RecentAttacks},
    prose, render, views,
};
use crate::{
    model::{EntityId, Key, MobileId, Position, Skill, SkillValue, words},
    protocol::{Channel, Event, Message, MobileLook, MobileRole, MoveKind, Speech, SpeechKind},
};

crate::messages! {
    CHAT("narrator-chat") = "[chat] { $speaker }: { $words }";
    PARTY_CHAT("narrator-party-chat") = "[party] { $speaker }: { $words }";
    GUILD_CHAT("narrator-guild-chat") = "[guild] { $speaker }: { $words }";
    ALLIANCE_CHAT("narrator-alliance-chat") = "[alliance] { $speaker }: { $words }";
    DIES("narrator-dies") = "{ $name } dies.";
    EMOTES("narrator-emotes") = "* { $speaker } { $words }";
    YOU_SAY("narrator-you-say") = "You say, { $words }";
    SAYS("narrator-says") = "{ $speaker } says, { $words }";
    YOU_WHISPER("narrator-you-whisper") = "You whisper, { $words }";
    WHISPERS("narrator-whispers") = "{ $speaker } whispers, { $words }";
    YOU_YELL("narrator-you-yell") = "You yell, { $words }";
    YELLS("narrator-yells") = "{ $speaker } yells, { $words }";
    YOU_SHOUT("narrator-you-shout") = "You shout, { $words }";
    SHOUTS("narrator-shouts") = "{ $speaker } shouts, { $words }";
    YOU_SCREAM("narrator-you-scream") = "You scream, { $words }";
    SCREAMS("narrator-screams") = "{ $speaker } screams, { $words }";
    YOU_SHRIEK("narrator-you-shriek") = "You shriek, { $words }";
    SHRIEKS("narrator-shrieks") = "{ $speaker } shrieks, { $words }";
    YOU_INTONE("narrator-you-intone") = "You intone, { $words }";
    INTONES("narrator-intones") = "{ $speaker } intones, { $words }";
    YOU_FALL("narrator-you-fall") = "You fall.";
    YOU_TELL("narrator-you-tell") = "You tell { $name }, \"{ $words }\"";
    TELLS_YOU("narrator-tells-you") = "{ $name } tells you, \"{ $words }\"";
    CONTAINER_HOLDS("narrator-container-holds") = "{ $container } holds { $goods }.";
    BOOK_IS_EMPTY("narrator-book-is-empty") = "{ $book } holds no spells.";
    BOOK_HOLDS("narrator-book-holds") = "{ $book } holds { $spells }.";
    SKILL_CHANGED("narrator-skill-changed") = "Your { $skill } is now { $value }.";
    ENTERS("narrator-enters") = "{ $name } enters the world.";
    APPEARS("narrator-appears") = "{ $name } appears { $whereabouts }.";
    CATCHES_UP("narrator-catches-up") = "{ $name } catches up with you.";
    COMES_INTO_VIEW("narrator-comes-into-view") = "{ $name } comes into view from the { $direction }.";
    LEAVES("narrator-leaves") = "{ $name } leaves the world.";
    VANISHES("narrator-vanishes") = "{ $name } vanishes.";
    WALKS_AWAY("narrator-walks-away") = "{ $name } walks out of sight.";
}

/// With more players and followers than this in view, no player's coming or going is news.
const CROWD: usize = 8;
/// Whoever lingers at the edge of view is told of once, until so many others have been.
const RECENT_ARRIVALS: usize = 12;

/// An event, with the lines that all its onlookers share.
pub struct SharedEvent<'a> {
    pub event: &'a Event,
    for_onlookers: OnceCell<Vec<SharedLine>>,
}

impl SharedEvent<'_> {
    pub fn new(event: &Event) -> SharedEvent<'_> {
        SharedEvent { event, for_onlookers: OnceCell::new() }
    }

    /// It is put into words once, and only if someone is to read it.
    fn for_onlookers(&self) -> &[SharedLine] {
        self.for_onlookers.get_or_init(|| for_onlookers(self.event).into_iter().map(SharedLine::from).collect())
    }
}

/// The words for all who had no part in the event.
fn for_onlookers(event: &Event) -> Vec<Line> {
    match event {
        Event::Blow(blow) => fights::for_onlookers(blow).into(),
        Event::Speech(speech) => vec![speech_line(speech, false)],
        Event::Chat { from, to: None, text } => vec![chat_line(CHAT, from, text)],
        Event::GroupChat { channel, from, text, .. } => {
            let wording = match channel {
                Channel::Party => PARTY_CHAT,
                Channel::Guild => GUILD_CHAT,
                Channel::Alliance => ALLIANCE_CHAT,
            };
            vec![chat_line(wording, from, text)]
        }
        Event::Notice(message) | Event::Dismissed(message) => Line::each(Tone::Notice, message.clone()),
        Event::Refused(message) => Line::each(Tone::Failure, message.clone()),
        Event::Narration(message) | Event::Caption(message) => Line::each(Tone::Plain, message.clone()),
        Event::Died { name, .. } => vec![Line::new(Tone::Danger, DIES.with("name", prose::subject(name)))],
        _ => Vec::new(),
    }
}

fn chat_line(wording: Message, from: &str, text: &str) -> Line {
    Line::filled(Tone::Chat, wording.with("words", text), [("speaker", Line::new(Tone::Name, from))]).hanging(2)
}

fn speech_line(speech: &Speech, is_own: bool) -> Line {
    let wording = match speech.manner {
        SpeechKind::Emote => EMOTES,
        SpeechKind::Say if is_own => YOU_SAY,
        SpeechKind::Say => SAYS,
        SpeechKind::Whisper if is_own => YOU_WHISPER,
        SpeechKind::Whisper => WHISPERS,
        SpeechKind::Yell if is_own => YOU_YELL,
        SpeechKind::Yell => YELLS,
        SpeechKind::Shout if is_own => YOU_SHOUT,
        SpeechKind::Shout => SHOUTS,
        SpeechKind::Scream if is_own => YOU_SCREAM,
        SpeechKind::Scream => SCREAMS,
        SpeechKind::Shriek if is_own => YOU_SHRIEK,
        SpeechKind::Shriek => SHRIEKS,
        SpeechKind::Spell if is_own => YOU_INTONE,
        SpeechKind::Spell => INTONES,
    };
    let speaker = Line::new(Tone::Name, prose::subject(&speech.name));
    let quote = if speech.manner == SpeechKind::Emote { "" } else { "\"" };
    let words = if speech.words.has_hints() {
        Line::new(Tone::Speech, quote).then(Line::worded(Tone::Speech, speech.words.clone())).and(Tone::Speech, quote)
    } else {
        Line::new(Tone::Speech, format_args!("{quote}{}{quote}", speech.words))
    };
    Line::filled(Tone::Plain, wording, [("speaker", speaker), ("words", words)]).hanging(2)
}

/// Words events for one player.
#[derive(Default)]
pub struct Narrator {
    pub me: MobileId,
    pub name: Key,
    pub position: Position,
    /// The players and own followers in view, whose going is worth a line.
    company: FxHashMap<MobileId, Companion>,
    recent_arrivals: VecDeque<MobileId>,
    pub is_fighting: bool,
    fights: RecentAttacks,
    /// As they were when last heard of.
    pub skills: FxHashMap<Skill, SkillValue>,
    gains: Vec<(Skill, SkillValue)>,
    was_busy: bool,
}

struct Companion {
    name: Key,
    is_follower: bool,
}

impl Narrator {
    pub fn tell(&mut self, shared: &SharedEvent, style: &DisplayOptions) -> Vec<SharedLine> {
        let event = shared.event;
        let own = |lines: Vec<Line>| lines.into_iter().map(SharedLine::from).collect();
        if let Event::Died { mobile, .. } = event {
            self.fights.end(*mobile);
        }
        let line = match event {
            Event::Speech(speech) if speech.speaker == self.me => Some(speech_line(speech, true)),
            Event::Died { mobile, .. } if *mobile == self.me => Some(Line::new(Tone::Danger, YOU_FALL)),
            Event::Chat { from, to: Some(to), text } => {
                let wording = if *from == self.name { YOU_TELL.with("name", to) } else { TELLS_YOU.with("name", from) };
                Some(Line::new(Tone::Chat, wording.with("words", text)).hanging(2))
            }
            Event::Entered(look) | Event::Relocated { look, .. } => {
                (self.me, self.name, self.position) = (look.pose.id, look.name.clone(), look.pose.position);
                None
            }
            Event::StepTaken { position, .. } | Event::StepRefused { position, .. } => {
                self.position = *position;
                None
            }
            Event::MobileAppeared { look, how } => self.coming(look, *how),
            Event::MobileChanged(look) => {
                self.keep_track_of(look);
                None
            }
            Event::Vanished { entity: EntityId::Mobile(id), how } => self.going(*id, *how),
            Event::Opponent(opponent) => {
                self.is_fighting = opponent.is_some();
                None
            }
            Event::Blow(blow) if fights::fighters(blow).any(|id| id == self.me) => self.fights.tell_own(blow, self.me),
            Event::Blow(blow) => {
                let is_ours = fights::fighters(blow).any(|id| self.company.get(&id).is_some_and(|it| it.is_follower));
                let news = self.fights.watch(blow, is_ours).into_iter().enumerate().filter(|&(_, is_news)| is_news);
                return news.filter_map(|(index, _)| shared.for_onlookers().get(index).cloned()).collect();
            }
            Event::SkillChanged { skill, level } => {
                let before = self.skills.insert(*skill, level.value).unwrap_or_default();
                // Every blow raises several skills, and every skill a characteristic. Of those, only whole points are told.
                let is_whole_point = before.0 / 10 != level.value.0 / 10;
                let is_news =
                    before != level.value && (is_whole_point || !(self.is_fighting || skill.is_characteristic()));
                if is_news {
                    self.gains.push((*skill, level.value));
                }
                None
            }
            Event::ContainerOpened { container, contents } => {
                let goods = prose::goods(contents.iter().map(|item| item.name.as_str()));
                let holds = CONTAINER_HOLDS.with("container", prose::subject(&container.name));
                Some(Line::filled(Tone::Plain, holds, [("goods", goods)]).hanging(2))
            }
            Event::Spellbook { book, names, .. } => {
                let holds =
                    if names.is_empty() { BOOK_IS_EMPTY } else { BOOK_HOLDS.with("spells", prose::all_of(names)) };
                Some(Line::plain(holds.with("book", prose::subject(&book.name))).hanging(2))
            }
            Event::Shown(view) => return own(render(view, style)),
            Event::Shop(shop) => return own(views::shop(shop, style)),
            Event::Trade(trade) => return own(views::trade(trade)),
            _ => return shared.for_onlookers().to_vec(),
        };
        line.into_iter().map(SharedLine::from).collect()
    }

    /// Changes of skill are held while the player is busy, so that a stint of work ends with one line for each.
    pub fn take_gains(&mut self, is_busy: bool) -> Vec<Line> {
        if std::mem::replace(&mut self.was_busy, is_busy) || is_busy {
            self.gains = BTreeMap::from_iter(self.gains.drain(..)).into_iter().collect();
        }
        let line = |(skill, value): (Skill, SkillValue)| {
            Line::new(Tone::Friend, SKILL_CHANGED.with("skill", skill.name()).with("value", value))
        };
        if is_busy { Vec::new() } else { self.gains.drain(..).map(line).collect() }
    }

    fn keep_track_of(&mut self, look: &MobileLook) {
        let is_follower = prose::follows(look, self.me);
        if look.pose.id != self.me && (look.relation == MobileRole::Player || is_follower) {
            self.company.insert(look.pose.id, Companion { name: look.name.clone(), is_follower });
        } else {
            self.company.remove(&look.pose.id);
        }
    }

    fn coming(&mut self, look: &MobileLook, how: MoveKind) -> Option<Line> {
        self.keep_track_of(look);
        let (id, at) = (look.pose.id, look.pose.position);
        let stands_out = look.relation == MobileRole::Player && self.company.len() <= CROWD;
        let wording = match how {
            MoveKind::Login if stands_out => ENTERS,
            MoveKind::Jumped if stands_out || prose::is_hostile(look) => {
                APPEARS.with("whereabouts", prose::whereabouts(self.position, at))
            }
            MoveKind::CaughtUp if prose::follows(look, self.me) => CATCHES_UP,
            MoveKind::Walked if stands_out || prose::is_hostile(look) => {
                if self.recent_arrivals.contains(&id) {
                    return None;
                }
                self.recent_arrivals.truncate(RECENT_ARRIVALS);
                self.recent_arrivals.push_front(id);
                COMES_INTO_VIEW.with("direction", self.position.direction_to(at)?)
            }
            _ => return None,
        };
        let name = Line::new(prose::tone_of(look, self.me), words::capitalised(&prose::full_name(look)));
        Some(Line::filled(Tone::Plain, wording, [("name", name)]))
    }

    fn going(&mut self, id: MobileId, how: MoveKind) -> Option<Line> {
        self.fights.end(id);
        let Companion { name, .. } =
            self.company.remove(&id).filter(|it| it.is_follower || self.company.len() < CROWD)?;
        let wording = match how {
            MoveKind::Login => LEAVES,
            MoveKind::Jumped => VANISHES,
            MoveKind::Walked if !self.recent_arrivals.contains(&id) => WALKS_AWAY,
            _ => return None,
        };
        Some(Line::filled(Tone::Plain, wording, [("name", Line::new(Tone::Name, prose::subject(&name)))]))
    }
}
