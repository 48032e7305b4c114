//! From the first byte to standing in the world, and out again.

use std::net::Ipv4Addr;

use super::*;

impl Layout for Version {
    fn layout(&mut self, io: &mut impl Io) {
        io.field(&mut self.0);
    }
}

layouts! {
    struct Seed { seed: u32, version: Version }
    struct AccountLogin { account: String as text(30), password: String as text(30) }
    struct LoginRefused { reason: u8 }
    struct ServerList { [0x5D] servers: Vec<ListedServer> as list(0u16) }
    struct ListedServer { index: u16, name: String as text(32), [0, 0] reversed_address: [u8; 4] }
    struct ChooseServer { index: u16 }
    /// With address 0.0.0.0, ClassicUO comes back to the host and port that it first dialled.
    struct Relay { address: [u8; 4], port: u16, key: u32 }
    struct GameLogin { key: u32, account: String as text(30), password: String as text(30) }
    struct Features { flags: u32 }
    /// An empty name is a free slot.
    struct Slot { name: String as text(60) }
    struct CharactersLeft { slots: Vec<Slot> as list(0u8) }
    struct Play { [0xED; 4] name: String as text(30), [0; 30] slot: u32 }
    struct DeleteCharacter { [0; 30] slot: u32 }
    struct DeleteRefused { reason: u8 }
    struct Popup { reason: u8 }
    struct VersionRequest {}
    struct VersionReport { version: String as terminated(Charset::SingleByte) }
    struct EnterWorld {
        player: Serial,
        [0; 4] body: u16,
        x: u16,
        y: u16,
        z: i8 as widened(0i16),
        direction: u8,
        [0, 0xFF, 0xFF, 0xFF, 0xFF, 0, 0, 0, 0] map_width: u16,
        map_height: u16,
    }
    struct LoginComplete {}
    struct Ping { sequence: u8 }
    struct Logout { granted: bool }

    /// Creation from 7.0.16.
    struct Create { character: NewCharacter as created(4) }
    struct CreateOld { character: NewCharacter as created(3) }
    struct CreateEnhanced { character: NewCharacter as created_enhanced() }
    struct Style { graphic: u16, hue: u16 }
    struct StartingSkill { skill: u8, value: u8 }
}

impl LoginRefused {
    pub const INVALID: u8 = 0;
    pub const IN_USE: u8 = 1;
    pub const BLOCKED: u8 = 2;
    pub const WRONG_PASSWORD: u8 = 3;
    pub const COMMUNICATION: u8 = 255;
}

impl DeleteRefused {
    pub const NO_SUCH_CHARACTER: u8 = 1;
    pub const BEING_PLAYED: u8 = 2;
}

impl Popup {
    pub const NO_SUCH_CHARACTER: u8 = 1;
    pub const NAME_TAKEN: u8 = 2;
    pub const COULD_NOT_ATTACH: u8 = 3;
}

impl ListedServer {
    pub fn new(name: &str, address: Ipv4Addr) -> ListedServer {
        ListedServer { index: 0, name: name.into(), reversed_address: address.to_bits().to_le_bytes() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CharacterList {
    pub slots: Vec<Slot>,
    pub cities: Vec<City>,
    pub flags: u32,
}

impl CharacterList {
    pub const CONTEXT_MENUS: u32 = 0x08;
    pub const TOOLTIPS: u32 = 0x20;
    pub const ENHANCED: u32 = 0x600;
    /// The client prefers `map0x` to `map0`. ClassicUO then reads its index of statics afresh at each `SetMap`.
    pub const MAP_VARIANTS: u32 = 0x8000;
}

impl Layout for CharacterList {
    fn layout(&mut self, io: &mut impl Io) {
        io.list(&mut self.slots, 0u8);
        io.list(&mut self.cities, 0u8);
        io.field(&mut self.flags);
        io.since(&mut 0xFFFF_u16, Era::LongCities);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct City {
    pub index: u8,
    pub name: String,
    pub building: String,
    /// X, y, z, map and the cliloc of a description.
    pub place: [u32; 5],
}

impl Layout for City {
    fn layout(&mut self, io: &mut impl Io) {
        let width = if io.is_since(Era::LongCities) { 32 } else { 31 };
        io.field(&mut self.index);
        io.text(&mut self.name, width);
        io.text(&mut self.building, width);
        io.since(&mut self.place, Era::LongCities);
        io.since(&mut 0u32, Era::LongCities);
    }
}

/// What the three forms of character creation have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NewCharacter {
    pub name: String,
    pub profession: u8,
    pub female: bool,
    /// 0 is human, 1 elf and 2 gargoyle.
    pub race: u8,
    /// Strength, dexterity and intelligence.
    pub stats: [u8; 3],
    pub skills: [StartingSkill; 4],
    pub skin_hue: u16,
    pub hair: Style,
    pub beard: Style,
    pub shirt_hue: u16,
    pub pants_hue: u16,
}

trait Creation: Io {
    fn created(&mut self, new: &mut NewCharacter, skills: usize) {
        self.filler([0xED, 0xED, 0xED, 0xED, 0xFF, 0xFF, 0xFF, 0xFF, 0]);
        self.text(&mut new.name, 30);
        self.filler([0; 14]);
        self.field(&mut new.profession);
        self.filler([0; 15]);
        let kind = self.value(new.race.wrapping_add(1) << 1 | u8::from(new.female));
        (new.race, new.female) = ((kind / 2).saturating_sub(1), kind % 2 == 1);
        self.field(&mut new.stats);
        new.skills[..skills].iter_mut().for_each(|skill| self.field(skill));
        self.field(&mut new.skin_hue);
        self.field(&mut new.hair);
        self.field(&mut new.beard);
        self.filler([0; 10]);
        self.field(&mut new.shirt_hue);
        self.field(&mut new.pants_hue);
    }

    fn created_enhanced(&mut self, new: &mut NewCharacter) {
        self.filler([0; 8]);
        self.text(&mut new.name, 60);
        self.field(&mut new.profession);
        self.filler([0]);
        self.field(&mut new.female);
        new.race = self.value(new.race.wrapping_add(1)).saturating_sub(1);
        self.field(&mut new.stats);
        self.field(&mut new.skin_hue);
        self.filler([0; 8]);
        self.field(&mut new.skills);
        self.filler([0; 26]);
        self.field(&mut new.hair.hue);
        self.field(&mut new.hair.graphic);
        self.filler([0; 6]);
        self.field(&mut new.shirt_hue);
        self.filler([0; 8]);
        self.field(&mut new.beard.hue);
        self.field(&mut new.beard.graphic);
    }
}

impl<T: Io> Creation for T {}
