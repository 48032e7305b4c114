//! The world's events as packets. What is here depends on no one player, so it is encoded once for a whole audience.

pub mod buffs;
mod effects;
mod houses;
pub mod items;
pub mod mobiles;
pub mod serials;
pub mod words;

use std::cell::RefCell;

use liegeward_core::model::Position;
use liegeward_core::protocol::{Channel, Event};

use crate::wire::*;

/// Packets for clients of one dialect, Huffman-coded and ready to write.
#[derive(Default)]
pub struct Packets {
    pub dialect: Dialect,
    pub bytes: Vec<u8>,
}

impl Packets {
    pub fn push(&mut self, packet: impl Into<FromServer>) {
        thread_local!(static PLAIN: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
        PLAIN.with_borrow_mut(|plain| {
            plain.clear();
            match packet.into().encode(self.dialect, plain) {
                Ok(()) => huffman::encode(plain, &mut self.bytes),
                Err(error) => tracing::error!("a UO client was not sent something: {error}"),
            }
        });
    }
}

/// The part of an event that is the same for everyone who gets it.
pub fn event(event: &Event, out: &mut Packets) {
    match event {
        Event::MobileMoved(pose) => out.push(mobiles::state(pose)),
        Event::MobileAppeared { look, .. } => mobiles::appear(look, out),
        Event::MobileChanged(look) => mobiles::change(look, out),
        Event::Health { mobile, percent } => out.push(mobiles::health(*mobile, *percent)),
        Event::Vanished { entity, .. } => out.push(Remove { thing: (*entity).into() }),

        Event::SkillChanged { skill, level } => {
            if let Some(value) = mobiles::skill(*skill, *level) {
                out.push(value);
            }
        }
        Event::Opponent(foe) => out.push(Opponent { foe: foe.map_or(Serial::NONE, Serial::from) }),
        Event::Light(darkness) => out.push(Light { darkness: *darkness }),
        Event::Music(tune) => out.push(tune.map_or(Music::SILENCE, |tune| Music { tune: tune as u16 })),
        Event::MissionArrow(None) => out.push(QuestArrow::default()),
        Event::MissionArrow(Some(at)) => out.push(QuestArrow { shown: true, x: at.x, y: at.y, arrow: 0 }),

        Event::ItemShown(look) => items::show(look, out),
        Event::ContainerOpened { container, contents } => items::open(container, contents, out),
        Event::Spellbook { book, first, spells, .. } => items::spellbook(book, *first, *spells, out),

        Event::Speech(speech) => words::speech(speech, out),
        Event::Chat { from, to, text } => words::chat(from, to.as_deref(), text, out),
        Event::GroupChat { channel: channel @ (Channel::Guild | Channel::Alliance), from, text, .. } => {
            words::group_chat(*channel, from, text, out)
        }
        Event::PartyInvitation(inviter) => out.push(PartyInvitation { inviter: (*inviter).into() }),
        Event::Notice(message) | Event::Narration(message) | Event::Dismissed(message) => words::notice(message, out),
        Event::Refused(message) => words::refusal(message, out),
        Event::Reached { name, was_within: false, .. } => words::notice(&name.clone().into(), out),

        Event::Blow(blow) => effects::blow(blow, out),
        Event::Sound { id, at } => out.push(Sound { sound: *id, x: at.x, y: at.y, z: at.z }),
        Event::Animation { mobile, animation, .. } => out.push(effects::gesture(*mobile, *animation)),
        Event::Effect(effect) => out.push(effects::effect(effect)),
        _ => {}
    }
}

pub fn point(Position { x, y, z, .. }: Position) -> Point {
    Point { x, y, z }
}

/// A number that the wire may have too few bits for.
pub fn clamped<Narrow: TryFrom<u64>>(number: impl Into<u64>, most: Narrow) -> Narrow {
    Narrow::try_from(number.into()).unwrap_or(most)
}
