//! People and creatures: where they are, how they are, and what they do.

use super::*;

/// Set in a direction byte while running.
pub const RUNNING: u8 = 0x80;

/// The bits of a `flags` field.
pub mod flags {
    pub const FROZEN: u8 = 0x01;
    pub const FEMALE: u8 = 0x02;
    pub const IGNORES_MOBILES: u8 = 0x10;
    pub const MOVABLE: u8 = 0x20;
    pub const WAR_MODE: u8 = 0x40;
    pub const HIDDEN: u8 = 0x80;
}

layouts! {
    struct Step { direction: u8, sequence: u8 }
    struct StepAccepted { sequence: u8, notoriety: u8 }
    struct StepRefused { sequence: u8, x: u16, y: u16, direction: u8, z: i8 }
    /// Makes the client ask for a step, as if its player had.
    struct PushStep { direction: u8 }
    /// The client has lost track of its steps, and stands still until it is told where it is.
    struct Resync {}
    /// Puts the player on a tile. It restarts the step sequence.
    struct OwnPosition { player: Serial, body: u16, [0] hue: u16, flags: u8, x: u16, y: u16, [0, 0] direction: u8, z: i8 }

    /// Moves or changes a mobile that the client already knows.
    struct MobileState { mobile: Serial, body: u16, at: Point, direction: u8, hue: u16, flags: u8, notoriety: u8 }
    struct MobileAppears { state: MobileState, outfit: Vec<Garment> as until_zeros(4) }
    struct Remove { thing: Serial }
    struct Paperdoll { mobile: Serial, title: String as text(60), flags: u8 }
    struct NameRequest { mobile: Serial }
    struct Name { mobile: Serial, name: String as text(30) }
    struct Rename { mobile: Serial, name: String as text(30) }

    struct Inquiry { [0xED; 4] kind: u8, mobile: Serial }
    struct Gauge { mobile: Serial, max: u16, now: u16 }
    struct Hits { gauge: Gauge }
    struct Mana { gauge: Gauge }
    struct Stamina { gauge: Gauge }
    struct BarColour { mobile: Serial, [0, 1] colour: u16, on: bool }
    struct EnhancedBarColour { bar: BarColour }
    struct OwnStatus {
        female: bool,
        /// Strength, dexterity and intelligence.
        stats: [u16; 3],
        stamina: u16,
        max_stamina: u16,
        mana: u16,
        max_mana: u16,
        gold: u32,
        physical_resistance: u16,
        weight: u16,
        max_weight: u16,
        /// 1 is human, 2 elf and 3 gargoyle.
        race: u8,
        stat_cap: u16,
        followers: u8,
        max_followers: u8,
        /// Fire, cold, poison and energy.
        resistances: [u16; 4],
        [0, 0] damage: [u16; 2],
        tithing: u32,
    }

    /// Here skills count from 1.
    struct SkillList { skills: Vec<SkillValue> as until_zeros(2) }
    /// Values are in tenths. Sent alone, skills count from 0.
    struct SkillValue { skill: u16, value: u16, base: u16, lock: u8, cap: u16 }
    struct LockSkill { skill: u16, lock: u8 }
    struct LockStat { stat: u8, lock: u8 }
    /// Two bits for each of strength, dexterity and intelligence, the last lowest.
    struct StatLocks { player: Serial, [0] locks: u8 }
    /// A macro: what `text` means depends on `kind`.
    struct TextCommand { kind: u8, text: String as terminated(Charset::SingleByte) }
    struct CastOn { spell: u16, target: Serial }
    struct UseSkillOn { skill: u16, target: Serial }

    struct WarMode { on: bool }
    struct Attack { foe: Serial }
    struct Opponent { foe: Serial }
    struct Swing { [0] attacker: Serial, defender: Serial }
    struct Damage { mobile: Serial, amount: u16 }
    /// Afterwards the client no longer knows the mobile.
    struct Death { mobile: Serial, corpse: Serial }
    struct OwnDeath { action: u8 }
    /// Fills the Enhanced Client's pet window.
    struct PetList { owner: Serial, pets: Vec<ListedPet> as list(0u8) }
    struct ListedPet { pet: Serial, shown: bool }
    /// An animation by meaning: the client picks what suits the body, the weapon and the mount.
    struct Gesture { mobile: Serial, kind: u16, action: u16, variant: u8 }
}

impl Inquiry {
    pub const STATUS: u8 = 4;
    pub const SKILLS: u8 = 5;
}

impl BarColour {
    pub const POISONED: u16 = 1;
}

impl Paperdoll {
    pub const WAR_MODE: u8 = 1;
    pub const MAY_LIFT: u8 = 2;
}

impl TextCommand {
    pub const USE_SKILL: u8 = 0x24;
    pub const CAST_FROM_BOOK: u8 = 0x27;
    pub const OPEN_SPELLBOOK: u8 = 0x43;
    pub const CAST: u8 = 0x56;
    pub const OPEN_DOOR: u8 = 0x58;
    pub const GESTURE: u8 = 0xC7;
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Garment {
    pub item: Serial,
    pub graphic: u16,
    pub layer: u8,
    pub hue: u16,
}

impl Layout for Garment {
    fn layout(&mut self, io: &mut impl Io) {
        const HUE_FOLLOWS: u16 = 0x8000;
        let always = io.is_since(Era::WornHues);
        let mark = if always || self.hue == 0 { 0 } else { HUE_FOLLOWS };
        io.field(&mut self.item);
        let marked = io.value(if always { self.graphic } else { self.graphic & !HUE_FOLLOWS | mark });
        self.graphic = if always { marked } else { marked & !HUE_FOLLOWS };
        io.field(&mut self.layer);
        if always || marked & HUE_FOLLOWS != 0 {
            io.field(&mut self.hue);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub mobile: Serial,
    pub name: String,
    pub hits: u16,
    pub max_hits: u16,
    pub may_rename: bool,
    pub own: Option<OwnStatus>,
}

impl Layout for Status {
    fn layout(&mut self, io: &mut impl Io) {
        io.field(&mut self.mobile);
        io.text(&mut self.name, 30);
        io.field(&mut self.hits);
        io.field(&mut self.max_hits);
        io.field(&mut self.may_rename);
        let fullest: u8 = if io.is_since(Era::LongStatus) { 6 } else { 5 };
        let kind = io.value(if self.own.is_some() { fullest } else { 0 });
        if kind >= 5 {
            io.field(self.own.get_or_insert_default());
        }
        if kind >= 6 {
            // Bonuses from magic items, of which this game has none.
            io.blob(&mut Vec::new(), if io.dialect().enhanced { 60 } else { 30 });
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cast {
    /// Spells count from 1.
    pub spell: u16,
}

impl Layout for Cast {
    fn layout(&mut self, io: &mut impl Io) {
        const NAMES_A_BOOK: u16 = 1;
        if io.value(2) == NAMES_A_BOOK {
            io.value(Serial::NONE);
        }
        io.field(&mut self.spell);
    }
}
