//! Events in words. It tells of arrivals and what matters, not of every step, nor of the crowd that a walk brings into
//! view.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, VecDeque},
};

use rustc_hash::FxHashMap;

use super::{
    Line, Presentation, SharedLine, Tone,
    fights::{self, Fights},
    prose, render, views,
};
use crate::{
    model::{EntityId, Key, MobileId, Position, Skill, SkillValue, words},
    protocol::{Event, MobileLook, MoveKind, Relation, Speech, SpeechKind},
};

/// With more players and followers than this in view, no player's coming or going is news.
const CROWD: usize = 8;
/// Whoever lingers at the edge of view is told of once, until so many others have been.
const RECENT_COMERS: usize = 12;

/// An event on its way round its audience.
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
        Event::Chat { from, to: None, text } => {
            vec![
                Line::new(Tone::Chat, "[chat] ")
                    .and(Tone::Name, from)
                    .and(Tone::Chat, format_args!(": {text}"))
                    .hanging(2),
            ]
        }
        Event::Notice(message) | Event::Dismissed(message) => Line::each(Tone::Notice, message),
        Event::Refused(message) => Line::each(Tone::Failure, message),
        Event::Narration(message) => Line::each(Tone::Plain, message),
        Event::Died { name, .. } => vec![Line::new(Tone::Danger, format_args!("{} dies.", prose::subject(name)))],
        _ => Vec::new(),
    }
}

fn speech_line(speech: &Speech, is_own: bool) -> Line {
    let name = Line::new(Tone::Name, prose::subject(&speech.name));
    let verb = match speech.manner {
        SpeechKind::Emote => return name.and(Tone::Speech, format_args!(" {}", speech.words)).hanging(2),
        SpeechKind::Say => "say",
        SpeechKind::Whisper => "whisper",
        SpeechKind::Yell => "yell",
        SpeechKind::Shout => "shout",
        SpeechKind::Scream => "scream",
        SpeechKind::Shriek => "shriek",
        SpeechKind::Spell => "intone",
    };
    let opening = if is_own {
        Line::plain(format_args!("You {verb}, "))
    } else {
        name.and(Tone::Plain, format_args!(" {verb}s, "))
    };
    opening.and(Tone::Speech, format_args!("\"{}\"", speech.words)).hanging(2)
}

/// One reader's side of the story.
#[derive(Default)]
pub struct Narrator {
    pub me: MobileId,
    pub name: Key,
    pub position: Position,
    /// The players and own followers in view, whose going is worth a line.
    company: FxHashMap<MobileId, Companion>,
    comers: VecDeque<MobileId>,
    pub is_fighting: bool,
    fights: Fights,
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
    pub fn tell(&mut self, shared: &SharedEvent, style: &Presentation) -> Vec<SharedLine> {
        let event = shared.event;
        let own = |lines: Vec<Line>| lines.into_iter().map(SharedLine::from).collect();
        if let Event::Died { mobile, .. } = event {
            self.fights.end(*mobile);
        }
        let line = match event {
            Event::Speech(speech) if speech.speaker == self.me => Some(speech_line(speech, true)),
            Event::Died { mobile, .. } if *mobile == self.me => Some(Line::new(Tone::Danger, "You fall.")),
            Event::Chat { from, to: Some(to), text } => {
                let opening = if *from == self.name { format!("You tell {to}") } else { format!("{from} tells you") };
                Some(Line::new(Tone::Chat, format_args!("{opening}, \"{text}\"")).hanging(2))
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
                let opening = Line::plain(format_args!("{} holds ", prose::subject(&container.name)));
                Some(opening.then(goods).and(Tone::Plain, ".").hanging(2))
            }
            Event::Spellbook { book, names, .. } => {
                let spells = if names.is_empty() { "no spells".to_owned() } else { words::listed(names, "and") };
                Some(Line::plain(format_args!("{} holds {spells}.", prose::subject(&book.name))).hanging(2))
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
        let line =
            |(skill, value): (Skill, _)| Line::new(Tone::Friend, format_args!("Your {} is now {value}.", skill.name()));
        if is_busy { Vec::new() } else { self.gains.drain(..).map(line).collect() }
    }

    fn keep_track_of(&mut self, look: &MobileLook) {
        let is_follower = prose::follows(look, self.me);
        if look.pose.id != self.me && (look.relation == Relation::Player || is_follower) {
            self.company.insert(look.pose.id, Companion { name: look.name.clone(), is_follower });
        } else {
            self.company.remove(&look.pose.id);
        }
    }

    fn coming(&mut self, look: &MobileLook, how: MoveKind) -> Option<Line> {
        self.keep_track_of(look);
        let (id, at) = (look.pose.id, look.pose.position);
        let stands_out = look.relation == Relation::Player && self.company.len() <= CROWD;
        let deed = match how {
            MoveKind::Login if stands_out => "enters the world".to_owned(),
            MoveKind::Jumped if stands_out || prose::is_hostile(look) => {
                format!("appears {}", prose::whereabouts(self.position, at))
            }
            MoveKind::CaughtUp if prose::follows(look, self.me) => "catches up with you".to_owned(),
            MoveKind::Walked if stands_out || prose::is_hostile(look) => {
                if self.comers.contains(&id) {
                    return None;
                }
                self.comers.truncate(RECENT_COMERS);
                self.comers.push_front(id);
                format!("comes into view from the {}", self.position.direction_to(at)?)
            }
            _ => return None,
        };
        let name = Line::new(prose::tone_of(look, self.me), words::capitalised(&prose::full_name(look)));
        Some(name.and(Tone::Plain, format_args!(" {deed}.")))
    }

    fn going(&mut self, id: MobileId, how: MoveKind) -> Option<Line> {
        self.fights.end(id);
        let Companion { name, .. } =
            self.company.remove(&id).filter(|it| it.is_follower || self.company.len() < CROWD)?;
        let deed = match how {
            MoveKind::Login => " leaves the world.",
            MoveKind::Jumped => " vanishes.",
            MoveKind::Walked if !self.comers.contains(&id) => " walks out of sight.",
            _ => return None,
        };
        Some(Line::new(Tone::Name, prose::subject(&name)).and(Tone::Plain, deed))
    }
}
