//! Every packet that we read or write. One that is only framed comes out as `Other`.

mod buffs;
mod commerce;
mod company;
mod dialogs;
mod houses;
mod items;
mod live;
mod login;
mod mobiles;
mod scenery;
mod speech;
#[cfg(test)]
mod tests;

pub use buffs::*;
pub use commerce::*;
pub use company::*;
pub use dialogs::*;
pub use houses::*;
pub use items::*;
pub use live::*;
pub use login::*;
pub use mobiles::*;
pub use scenery::*;
pub use speech::*;

use super::layout::{Charset, Io, Layout, Reader, Writer};
use super::{Dialect, Era, Version, WireError, framing};

/// The number by which a client knows a mobile or an item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Serial(pub u32);

impl Serial {
    pub const NONE: Serial = Serial(0);
    /// The speaker of system messages, and the container of whatever is dropped on the ground.
    pub const WORLD: Serial = Serial(u32::MAX);
    pub const FIRST_ITEM: Serial = Serial(0x4000_0000);

    pub fn is_mobile(self) -> bool {
        (1..Self::FIRST_ITEM.0).contains(&self.0)
    }

    pub fn is_item(self) -> bool {
        (Self::FIRST_ITEM.0..0x8000_0000).contains(&self.0)
    }
}

impl Layout for Serial {
    fn layout(&mut self, io: &mut impl Io) {
        io.field(&mut self.0);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: u16,
    pub y: u16,
    pub z: i8,
}

impl Layout for Point {
    fn layout(&mut self, io: &mut impl Io) {
        *self = Point { x: io.value(self.x), y: io.value(self.y), z: io.value(self.z) };
    }
}

/// Lists one direction's packets, each after its id and the bytes of its subcommand.
macro_rules! packets {
    ($(#[$about:meta])* enum $name:ident, framed by $lengths:path; $([$id:literal $(, $sub:literal)*] $packet:ident),* $(,)?) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum $name {
            $($packet($packet),)*
            /// A packet with this id, of a known length, whose content is of no use to us.
            Other(u8),
        }

        $(impl From<$packet> for $name {
            fn from(packet: $packet) -> $name {
                $name::$packet(packet)
            }
        })*

        impl $name {
            /// The id and subcommand of each packet.
            pub const KEYS: &[&[u8]] = &[$(&[$id $(, $sub)*]),*];

            /// Takes the first packet off `input`, or nothing until all of it has arrived.
            #[allow(clippy::redundant_at_rest_pattern, reason = "most packets have no subcommand")]
            pub fn decode(input: &mut &[u8], dialect: Dialect) -> Result<Option<$name>, WireError> {
                let Some((id, body)) = framing::split(input, $lengths, dialect)? else { return Ok(None) };
                let packet = match (id, body) {
                    $(($id, [$($sub,)* fields @ ..]) => Reader::read(fields, dialect).map($name::$packet),)*
                    _ => Some($name::Other(id)),
                };
                packet.map(Some).ok_or(WireError::Malformed(id))
            }

            /// Appends the whole packet to `out`, or nothing.
            pub fn encode(self, dialect: Dialect, out: &mut Vec<u8>) -> Result<(), WireError> {
                match self {
                    $($name::$packet(mut packet) => framing::join(&[$id $(, $sub)*], &mut packet, $lengths, dialect, out),)*
                    $name::Other(id) => framing::join(&[id], &mut [0u8; 0], $lengths, dialect, out),
                }
            }
        }
    };
}

packets! {
    /// What a client sends.
    enum FromClient, framed by framing::from_client;
    [0x00] CreateOld,
    [0x02] Step,
    [0x03] SayAscii,
    [0x05] Attack,
    [0x06] DoubleClick,
    [0x07] Lift,
    [0x08] DropItem,
    [0x09] Click,
    [0x12] TextCommand,
    [0x13] Equip,
    [0x22] Resync,
    [0x34] Inquiry,
    [0x3A] LockSkill,
    [0x3B] Buy,
    [0x3F] LiveSums,
    [0x5D] Play,
    [0x6C] Target,
    [0x6F, 1] TradeClosed,
    [0x6F, 2] TradeTick,
    [0x6F, 3] TradeGold,
    [0x72] WarMode,
    [0x73] Ping,
    [0x75] Rename,
    [0x80] AccountLogin,
    [0x83] DeleteCharacter,
    [0x8D] CreateEnhanced,
    [0x91] GameLogin,
    [0x98] NameRequest,
    [0x9B] HelpRequest,
    [0x9F] Sell,
    [0xA0] ChooseServer,
    [0xAD] Say,
    [0xB1] GumpReply,
    [0xB8, 0] ProfileRequest,
    [0xB8, 1] ProfileUpdate,
    [0xBD] VersionReport,
    [0xBF, 0, 0x06, 1] PartyAdd,
    [0xBF, 0, 0x06, 2] PartyRemove,
    [0xBF, 0, 0x06, 3] PartyTell,
    [0xBF, 0, 0x06, 4] PartyChat,
    [0xBF, 0, 0x06, 6] PartyLoot,
    [0xBF, 0, 0x06, 8] PartyAccept,
    [0xBF, 0, 0x06, 9] PartyDecline,
    [0xBF, 0, 0x07] ArrowClick,
    [0xBF, 0, 0x10] OldTooltipRequest,
    [0xBF, 0, 0x13] MenuRequest,
    [0xBF, 0, 0x15] MenuChoice,
    [0xBF, 0, 0x1A] LockStat,
    [0xBF, 0, 0x1C] Cast,
    [0xBF, 0, 0x2C] UseOn,
    [0xBF, 0, 0x2D] CastOn,
    [0xBF, 0, 0x2E] UseSkillOn,
    [0xC8] ViewRange,
    [0xD1] Logout,
    [0xD6] TooltipRequest,
    [0xD7] PaperdollButton,
    [0xEC] EquipMacro,
    [0xED] UnequipMacro,
    [0xEF] Seed,
    [0xF0, 0] PartyPositionsRequest,
    [0xF8] Create,
}

packets! {
    /// What a server sends.
    enum FromServer, framed by framing::from_server;
    [0x0B] Damage,
    [0x11] Status,
    [0x16] EnhancedBarColour,
    [0x17] BarColour,
    [0x1B] EnterWorld,
    [0x1D] Remove,
    [0x20] OwnPosition,
    [0x21] StepRefused,
    [0x22] StepAccepted,
    [0x24] OpenContainer,
    [0x25] ContainedItem,
    [0x27] LiftRefused,
    [0x2C] OwnDeath,
    [0x2E] WornItem,
    [0x2F] Swing,
    [0x31] PetList,
    [0x3A, 2] SkillList,
    [0x3A, 0xDF] SkillValue,
    [0x3B] CloseShop,
    [0x3C] Contents,
    [0x3F] Live,
    [0x40] LiveLand,
    [0x4F] Light,
    [0x53] Popup,
    [0x54] Sound,
    [0x55] LoginComplete,
    [0x6C] Target,
    [0x6D] Music,
    [0x6F, 0] TradeOpened,
    [0x6F, 1] TradeEnded,
    [0x6F, 2] TradeTicks,
    [0x6F, 3] TheirTradeGold,
    [0x6F, 4] TradeBalance,
    [0x72] WarMode,
    [0x73] Ping,
    [0x74] PriceList,
    [0x77] MobileState,
    [0x78] MobileAppears,
    [0x82] LoginRefused,
    [0x85] DeleteRefused,
    [0x86] CharactersLeft,
    [0x88] Paperdoll,
    [0x89] CorpseDress,
    [0x8C] Relay,
    [0x97] PushStep,
    [0x98] Name,
    [0x9E] SellList,
    [0xA1] Hits,
    [0xA2] Mana,
    [0xA3] Stamina,
    [0xA8] ServerList,
    [0xA9] CharacterList,
    [0xAA] Opponent,
    [0xAE] Speech,
    [0xAF] Death,
    [0xB8] ProfileText,
    [0xB9] Features,
    [0xBA] QuestArrow,
    [0xBC] Season,
    [0xBD] VersionRequest,
    [0xBF, 0, 0x04] CloseGump,
    [0xBF, 0, 0x06, 1] PartyList,
    [0xBF, 0, 0x06, 2] PartyEnded,
    [0xBF, 0, 0x06, 4] PartyLine,
    [0xBF, 0, 0x06, 7] PartyInvitation,
    [0xBF, 0, 0x08] SetMap,
    [0xBF, 0, 0x14] Menu,

    [0xBF, 0, 0x19, 2] StatLocks,
    [0xBF, 0, 0x1B] Spellbook,
    [0xC0] Effect,
    [0xC1] Cliloc,
    [0xC8] ViewRange,
    [0xD1] Logout,
    [0xD6] Tooltip,
    [0xD8] HouseDesign,
    [0xDC] TooltipHash,
    [0xDD] Gump,
    [0xDF] Buff,
    [0xE2] Gesture,
    [0xF0, 1] PartyPositions,
    [0xF3] GroundItem,
}
