//! Events in words. It tells of arrivals and what matters, not of every step, nor of the crowd that a walk brings into
//! view.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;

use super::{Line, Presentation, Tone, fights::Fights, prose, render, views};
use crate::{
    model::{EntityId, Key, MobileId, Position, Skill, Tenths, words},
    protocol::{Event, Manner, MobileLook, Passage, Relation, Speech},
};

/// With more players and followers than this in view, nobody's walking in or out is news.
const CROWD: usize = 8;
/// Whoever lingers at the edge of view is told of once, until so many others have been.
const RECENT_COMERS: usize = 12;

/// The words that are the same for all who had no part in the event, so that they are put together once.
pub fn for_all(event: &Event) -> Option<Vec<Line>> {
    Some(match event {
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
        Event::Refused(message) => Line::each(Tone::Refusal, message),
        Event::Narration(message) => Line::each(Tone::Plain, message),
        Event::Died { name, .. } => vec![Line::new(Tone::Danger, format_args!("{} dies.", prose::subject(name)))],
        _ => return None,
    })
}

fn speech_line(speech: &Speech, is_own: bool) -> Line {
    let name = Line::new(Tone::Name, prose::subject(&speech.name));
    let verb = match speech.manner {
        Manner::Emote => return name.and(Tone::Speech, format_args!(" {}", speech.words)).hanging(2),
        Manner::Say => "say",
        Manner::Whisper => "whisper",
        Manner::Yell => "yell",
        Manner::Shout => "shout",
        Manner::Scream => "scream",
        Manner::Shriek => "shriek",
        Manner::Spell => "intone",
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
    company: FxHashMap<MobileId, Key>,
    comers: VecDeque<MobileId>,
    pub is_fighting: bool,
    fights: Fights,
    skills: FxHashMap<Skill, Tenths>,
    gains: Vec<(Skill, Tenths)>,
    was_busy: bool,
}

impl Narrator {
    /// `shared` is what [`for_all`] made of the event.
    pub fn tell(&mut self, event: &Event, shared: Option<&[Line]>, style: &Presentation) -> Vec<Line> {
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
            Event::Blow(blow) => self.fights.tell(blow, self.me),
            Event::SkillChanged { skill, level } => {
                let before = self.skills.insert(*skill, level.value);
                // Every blow raises several skills, and every skill a characteristic. Of those, only whole points are told.
                let is_whole_point =
                    before.map_or(level.value.0 % 10 == 0, |before| before.0 / 10 != level.value.0 / 10);
                let is_news =
                    before != Some(level.value) && (is_whole_point || !(self.is_fighting || skill.is_characteristic()));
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
            Event::Shown(view) => return render(view, style),
            Event::Shop(shop) => return views::shop(shop, style),
            Event::Trade(trade) => return views::trade(trade),
            _ => return shared.unwrap_or_default().to_vec(),
        };
        line.into_iter().collect()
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
        if look.pose.id != self.me && (look.relation == Relation::Player || prose::follows(look, self.me)) {
            self.company.insert(look.pose.id, look.name.clone());
        } else {
            self.company.remove(&look.pose.id);
        }
    }

    fn coming(&mut self, look: &MobileLook, how: Passage) -> Option<Line> {
        self.keep_track_of(look);
        let (id, at) = (look.pose.id, look.pose.position);
        let is_player = look.relation == Relation::Player;
        let deed = match how {
            Passage::Login if is_player => "enters the world".to_owned(),
            Passage::Jumped if is_player || prose::is_hostile(look) => {
                format!("appears {}", prose::whereabouts(self.position, at))
            }
            Passage::CaughtUp if prose::follows(look, self.me) => "catches up with you".to_owned(),
            Passage::Walked if (is_player && self.company.len() <= CROWD) || prose::is_hostile(look) => {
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

    fn going(&mut self, id: MobileId, how: Passage) -> Option<Line> {
        self.fights.end(id);
        let name = self.company.remove(&id)?;
        let deed = match how {
            Passage::Login => " leaves the world.",
            Passage::Jumped => " vanishes.",
            Passage::Walked if self.company.len() < CROWD && !self.comers.contains(&id) => " walks out of sight.",
            _ => return None,
        };
        Some(Line::new(Tone::Name, prose::subject(&name)).and(Tone::Plain, deed))
    }
}
