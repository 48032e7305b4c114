//! The music of a UO client.

use serde::{Deserialize, Serialize};
use strum::EnumString;

/// Named after the client's files, in the order of its numbers.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(ascii_case_insensitive)]
pub enum Tune {
    OldUlt01, Create1, DragFlit, OldUlt02, OldUlt03, OldUlt04, OldUlt05, OldUlt06, Stones2, Britain1, Britain2, Bucsden,
    Jhelom, LbCastle, Linelle, Magincia, Minoc, Ocllo, Samlethe, Serpents, Skarabra, Trinsic, Vesper, Wind, Yew, Cave01,
    Dungeon9, Forest, InTown01, Jungle, #[strum(serialize = "mountn")] Mountain, Plains, Sailing, Swamp,
    Tavern01, Tavern02, Tavern03, Tavern04,
    Combat1, Combat2, Combat3, Approach, Death, Victory, BtCastle, Nujelm, Dungeon2, Cove, Moonglow, Zento,
    TokunoDungeon, Taiko, DreadHornArea, ElfCity, GrizzleDungeon, MelisandesLair, ParoxysmusLair,
}
