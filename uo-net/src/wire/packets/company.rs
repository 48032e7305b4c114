//! Parties, profiles, and the buttons of the paperdoll.

use super::*;

layouts! {
    /// With `Serial::NONE`, it asks for a cursor.
    struct PartyAdd { member: Serial }
    /// With `Serial::NONE`, it asks for a cursor. With the player's own, it leaves.
    struct PartyRemove { member: Serial }
    struct PartyTell { member: Serial, text: String as terminated(Charset::Utf16Be) }
    struct PartyChat { text: String as terminated(Charset::Utf16Be) }
    struct PartyLoot { allowed: bool }
    struct PartyAccept { inviter: Serial }
    struct PartyDecline { inviter: Serial }
    /// ClassicUO's world map asks while it is open.
    struct PartyPositionsRequest {}

    /// The leader is first.
    struct PartyList { members: Vec<Serial> as list(0u8) }
    struct PartyEnded { [0] player: Serial }
    struct PartyLine { speaker: Serial, text: String as terminated(Charset::Utf16Be) }
    struct PartyInvitation { inviter: Serial }
    struct MemberPosition { member: Serial, x: u16, y: u16, map: u8 }
    struct PartyPositions { members: Vec<MemberPosition> as until_zeros(4) }

    struct ProfileRequest { mobile: Serial }
    struct ProfileUpdate { mobile: Serial, [0, 1] text: String as counted(Charset::Utf16Be, 2) }
    struct ProfileText {
        mobile: Serial,
        heading: String as terminated(Charset::SingleByte),
        footer: String as terminated(Charset::Utf16Be),
        text: String as terminated(Charset::Utf16Be),
    }

    /// One of the many commands of packet D7. What follows its number is of no use to us.
    struct PaperdollButton { player: Serial, button: u16 }
}

impl PaperdollButton {
    pub const GUILD: u16 = 0x28;
    pub const QUESTS: u16 = 0x32;
}
