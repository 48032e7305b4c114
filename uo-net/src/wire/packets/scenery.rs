//! The map, the light, music, sounds and special effects.

use super::*;

layouts! {
    /// A new number makes the client forget all but the player and their belongings.
    struct SetMap { map: u8 }
    struct Season { season: u8, with_sound: bool }
    /// From 0, bright, to 30, dark.
    struct Light { darkness: u8 }
    struct Music { tune: u16 }
    struct QuestArrow { shown: bool, x: u16, y: u16, arrow: u32 as since(Era::HighSeas) }
    struct ArrowClick { with_right_button: bool }
    struct ViewRange { tiles: u8 }
    struct Sound { [1] sound: u16, [0, 0] x: u16, y: u16, z: i8 as widened(0i16) }
    struct Effect {
        kind: u8,
        source: Serial,
        target: Serial,
        graphic: u16,
        from: Point,
        to: Point,
        speed: u8,
        duration: u8,
        [0, 0] fixed_direction: bool,
        explodes: bool,
        hue: u32,
    }
}

impl SetMap {
    /// ClassicUO drops all that it has loaded, finds no such map, and loads map 0.
    pub const RELOAD_MAP_0: SetMap = SetMap { map: 0xFF };
}

impl Music {
    pub const SILENCE: Music = Music { tune: 0x1FFF };
}

impl Season {
    pub const SUMMER: u8 = 1;
    pub const DESOLATION: u8 = 4;
}

impl Effect {
    pub const FLYING: u8 = 0;
    pub const LIGHTNING: u8 = 1;
    pub const ON_GROUND: u8 = 2;
    pub const ON_SOURCE: u8 = 3;
}
