//! Tones as terminal colours. Only the sixteen basic ones are used, so that the reader's own theme decides the shades.

use super::{Line, Tone};
use crate::model::terrain::Scenery;

impl Tone {
    /// The number of a basic terminal colour, from 0 to 15, or `None` for the usual one.
    pub fn colour(self) -> Option<u8> {
        Some(match self {
            Tone::Plain | Tone::Heading => return None,
            Tone::Faint => 8,
            Tone::Name => 14,
            Tone::Friend => 10,
            Tone::Danger => 9,
            Tone::Item => 3,
            Tone::Place => 2,
            Tone::Speech => 11,
            Tone::Chat => 13,
            Tone::Notice | Tone::Command => 6,
            Tone::Failure => 1,
            Tone::Question => 11,
            Tone::Terrain(scenery) => match scenery {
                Scenery::Grass | Scenery::Forest | Scenery::Swamp | Scenery::Tree => 2,
                Scenery::Dirt | Scenery::Sand | Scenery::Field | Scenery::Fence | Scenery::Furniture => 3,
                Scenery::Water => 12,
                Scenery::Lava => 1,
                Scenery::Void | Scenery::Road | Scenery::Cave | Scenery::Floor => 8,
                Scenery::Snow | Scenery::Rock | Scenery::Stairs | Scenery::Wall => return None,
            },
        })
    }

    pub fn is_bold(self) -> bool {
        matches!(self, Tone::Heading | Tone::Question)
    }
}

impl Line {
    /// With escape codes for its colours. It leaves the terminal's colours as it found them.
    pub fn ansi(&self) -> String {
        const RESET: &str = "\x1b[0m";
        let mut text = String::with_capacity(128);
        for span in &self.spans {
            let (colour, bold) = (span.tone.colour(), span.tone.is_bold());
            if bold {
                text.push_str("\x1b[1m");
            }
            if let Some(colour) = colour {
                text.push_str(if colour < 8 { "\x1b[3" } else { "\x1b[9" });
                text.extend([char::from(b'0' + colour % 8), 'm']);
            }
            text.push_str(&span.text);
            if bold || colour.is_some() {
                text.push_str(RESET);
            }
        }
        text
    }
}
