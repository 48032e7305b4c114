//! How the ground reaches a client's screen. No core packet carries it: either the client has the same files as the
//! server, or UltimaLive has streamed it before the player entered.

use liegeward_core::model::Facet;

use crate::show::{Packets, words};

liegeward_core::messages! {
    WRONG_MAP("uo-wrong-map") =
        "This world has a map of its own, which your client is not being sent. If the ground and walls look wrong, ask \
     its keeper for the files that the server's export-map command writes; their README.txt says where they go.";
}

/// ClassicUO draws map 0 in place of a streamed map 1 that had no statics at the start. Both facets have the same
/// ground, so both are played on map 0.
pub const STREAMED_MAP: u8 = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MapSupply {
    /// The world stands on a UO installation's maps, which the player has too.
    Installed,
    /// The player needs the exported files.
    Exported,
    Streamed,
    /// The client was offered the stream and did not answer, so the player needs the exported files.
    Unanswered,
}

impl MapSupply {
    /// The offer of a stream includes `EnterWorld`, which a client must not get twice.
    pub(super) fn was_offered_a_stream(self) -> bool {
        matches!(self, MapSupply::Streamed | MapSupply::Unanswered)
    }

    pub(super) fn map_number(self, facet: Facet) -> u8 {
        if self.was_offered_a_stream() { STREAMED_MAP } else { facet as u8 }
    }

    pub(super) fn warn_if_missing(self, out: &mut Packets) {
        if matches!(self, MapSupply::Exported | MapSupply::Unanswered) {
            words::notice(&WRONG_MAP.text(), out);
        }
    }
}
