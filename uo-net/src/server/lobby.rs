//! The screens between logging in and playing: choosing, making and deleting characters.

use std::ops::RangeInclusive;

use liegeward_core::host::Hub;
use liegeward_core::model::{Facet, Hair, Key, MobileId, Position, Race, Sex, Skill, SkillValue, Stats};
use liegeward_core::protocol;
use liegeward_core::rules::characters::MAX_PER_ACCOUNT;

use crate::session::MapSupply;
use crate::wire::*;

/// Every expansion but chat, and a seventh character. The client picks its creatures' animations by these.
const FEATURES: u32 = 0xFF_92D8;
const ELVES: u32 = 0x100;

const SEVEN_SLOTS: u32 = 0x1040;
/// The description of the starting city can only be a cliloc without arguments. This one says "Entering Britannia".
const CITY_DESCRIPTION: u32 = 3_000_001;
/// Human, elven and gargish hair and beards. Other players' clients must be able to draw what one client sends.
const HAIR_STYLES: [RangeInclusive<u16>; 3] = [0x203B..=0x204D, 0x2FBF..=0x2FD1, 0x4258..=0x42B1];
const HUES: RangeInclusive<u16> = 1..=3000;
/// Set in a hue to tint only what is drawn in grey, such as skin.
const PARTIAL_HUE: u16 = 0x8000;

pub struct Lobby<'a> {
    pub hub: &'a Hub,
    pub account: &'a str,
}

pub enum Choice {
    Play(MobileId),
    Answer(FromServer),
}

impl Lobby<'_> {
    pub fn welcome(&self, dialect: Dialect, supply: MapSupply) -> [FromServer; 2] {
        let slots = self.slots();
        let flags = CharacterList::CONTEXT_MENUS
            | CharacterList::TOOLTIPS
            | ELVES
            | SEVEN_SLOTS
            | if supply == MapSupply::Streamed { CharacterList::MAP_VARIANTS } else { 0 }
            | if dialect.enhanced { CharacterList::ENHANCED } else { 0 };
        let content = self.hub.content();
        let start = content.places.get(&content.settings.world.start);
        let (building, Position { x, y, .. }) =
            start.map(|it| (it.name.clone(), it.on(Facet::Trammel))).unwrap_or_default();
        let place = [x.into(), y.into(), 0, Facet::default() as u32, CITY_DESCRIPTION];
        let cities = vec![City { index: 0, name: building.clone(), building, place }];
        [Features { flags: FEATURES }.into(), CharacterList { slots, cities, flags }.into()]
    }

    fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        for (id, name) in self.hub.characters(self.account) {
            // The client could give no reason for refusing one that has sailed.
            let name = match self.hub.realm_abroad(id) {
                Some(realm) => format!("{name} ({realm})"),
                None => name.into(),
            };
            slots.push(Slot { name });
        }
        slots.resize(MAX_PER_ACCOUNT, Slot::default());
        slots
    }

    fn in_slot(&self, slot: u32) -> Option<MobileId> {
        self.hub.characters(self.account).get(slot as usize).map(|&(id, _)| id)
    }

    fn create(&self, new: &NewCharacter) -> Choice {
        let content = self.hub.content();
        let kit = content.professions.iter().find(|(_, kit)| kit.uo_numbers.contains(&new.profession));
        match self.hub.create_character(self.account, &chosen(new, kit.map(|(id, _)| id.clone()))) {
            Ok(id) => Choice::Play(id),
            // The client can show only a few fixed reasons.
            Err(_) if self.hub.check_character_name(&new.name).is_err() => popup(Popup::NAME_TAKEN),
            Err(_) => popup(Popup::COULD_NOT_ATTACH),
        }
    }

    pub fn receive(&self, packet: FromClient) -> Option<Choice> {
        Some(match packet {
            FromClient::Ping(ping) => Choice::Answer(ping.into()),
            FromClient::Play(play) => self.in_slot(play.slot).map_or(popup(Popup::NO_SUCH_CHARACTER), Choice::Play),
            FromClient::Create(Create { character })
            | FromClient::CreateOld(CreateOld { character })
            | FromClient::CreateEnhanced(CreateEnhanced { character }) => self.create(&character),
            FromClient::DeleteCharacter(DeleteCharacter { slot }) => {
                Choice::Answer(match self.in_slot(slot).map(|id| self.hub.delete_character(self.account, id)) {
                    Some(Ok(())) => CharactersLeft { slots: self.slots() }.into(),
                    Some(Err(_)) => DeleteRefused { reason: DeleteRefused::BEING_PLAYED }.into(),
                    None => DeleteRefused { reason: DeleteRefused::NO_SUCH_CHARACTER }.into(),
                })
            }
            _ => return None,
        })
    }
}

fn popup(reason: u8) -> Choice {
    Choice::Answer(Popup { reason }.into())
}

/// Whatever is zero or out of range is left to the world.
fn chosen(new: &NewCharacter, profession: Option<Key>) -> protocol::NewCharacter {
    let hue = |hue: u16| Some(hue & !PARTIAL_HUE).filter(|hue| HUES.contains(hue));
    let hair = |style: &Style| {
        let is_hair = HAIR_STYLES.iter().any(|styles| styles.contains(&style.graphic));
        is_hair.then(|| Hair { graphic: style.graphic, hue: hue(style.hue).unwrap_or(0) })
    };
    let skill = |&StartingSkill { skill, value }: &StartingSkill| {
        Skill::from_repr(skill).filter(|_| value > 0).map(|skill| (skill, SkillValue::whole(value.into())))
    };
    let [strength, dexterity, intelligence] = new.stats.map(u16::from);
    protocol::NewCharacter {
        name: new.name.clone(),
        sex: if new.female { Sex::Female } else { Sex::Male },
        race: [Race::Human, Race::Elf, Race::Gargoyle].get(usize::from(new.race)).copied().unwrap_or_default(),
        profession,
        stats: (new.stats != [0; 3]).then_some(Stats { strength, dexterity, intelligence }),
        skills: new.skills.iter().filter_map(skill).collect(),
        skin_hue: hue(new.skin_hue).map(|hue| hue | PARTIAL_HUE),
        hair: hair(&new.hair),
        beard: hair(&new.beard),
        shirt_hue: hue(new.shirt_hue),
        pants_hue: hue(new.pants_hue),
    }
}
