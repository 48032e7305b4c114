//! Items on the ground, in containers and worn, and the handling of them.

use super::*;

/// The layers that mean more to the client than a piece of clothing.
pub mod layers {
    pub const HAIR: u8 = 0x0B;
    pub const BEARD: u8 = 0x10;
    pub const BACKPACK: u8 = 0x15;

    pub const MOUNT: u8 = 0x19;
    pub const SHOP_STOCK: u8 = 0x1A;
    pub const SHOP_RESALE: u8 = 0x1B;
    pub const BANK: u8 = 0x1D;
}

layouts! {
    struct Click { thing: Serial }
    struct DoubleClick { thing: Serial }
    struct UseOn { item: Serial, target: Serial }
    struct Lift { item: Serial, amount: u16 }
    struct LiftRefused { reason: u8 }
    /// Onto a mobile or a closed container, x and y are `DropItem::ANYWHERE`.
    struct DropItem { item: Serial, at: Point, [0] onto: Serial }
    struct Equip { item: Serial, layer: u8, wearer: Serial }
    struct EquipMacro { items: Vec<Serial> as list(0u8) }
    struct UnequipMacro { layers: Vec<u16> as list(0u8) }

    /// A corpse's amount is the body that it was.
    struct GroundItem {
        [0, 1] kind: u8,
        item: Serial,
        graphic: u16,
        [0] amount: u16 as twice(),
        at: Point,
        direction: u8,
        hue: u16,
        flags: u8,
    }
    struct WornItem { item: Serial, graphic: u16, [0] layer: u8, wearer: Serial, hue: u16 }
    struct ContainedItem { item: Serial, graphic: u16, [0] amount: u16, x: u16, y: u16, [0] container: Serial, hue: u16 }
    struct Contents { items: Vec<ContainedItem> as list(0u16) }
    struct CorpsePiece { layer_plus_one: u8, item: Serial }
    /// The client must already know each piece as lying in the corpse.
    struct CorpseDress { corpse: Serial, pieces: Vec<CorpsePiece> as until_zeros(1) }
    /// The client forgets what the container held, so `Contents` must follow.
    struct OpenContainer { container: Serial, gump: u16, kind: u16 as since(Era::HighSeas) }
    /// A bit for each spell from `first_spell`, the low byte first.
    struct Spellbook { [0, 1] book: Serial, graphic: u16, first_spell: u16, spells: [u8; 8] }
}

impl DoubleClick {
    /// Set in the serial to ask for a paperdoll. Without it, a rider's click on themselves dismounts.
    pub const PAPERDOLL: u32 = 0x8000_0000;
}

impl DropItem {
    pub const ANYWHERE: u16 = 0xFFFF;
}

impl LiftRefused {
    pub const SILENTLY: LiftRefused = LiftRefused { reason: 5 };
}

impl GroundItem {
    pub const CORPSE: u16 = 0x2006;
    /// The `kind` whose graphic is the number of a building.
    pub const MULTI: u8 = 2;
}

impl OpenContainer {
    pub const SHOP: u16 = 0x30;
    pub const SPELLBOOK: u16 = 0xFFFF;

    pub fn new(container: Serial, gump: u16) -> OpenContainer {
        OpenContainer { container, gump, kind: if gump == Self::SHOP { 0 } else { 0x7D } }
    }
}

trait Twice: Io {
    fn twice(&mut self, amount: &mut u16) {
        self.field(amount);
        self.value(*amount);
    }
}

impl<T: Io> Twice for T {}
