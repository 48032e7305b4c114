//! A house is drawn as a stock foundation with a design of its own, so a client needs no new files.

use liegeward_core::model::Position;
use liegeward_core::model::terrain::Building;

use super::{Packets, point};
use crate::wire::*;

/// The stock foundation of 11 by 11 tiles, which is a deed's square.
const FOUNDATION: u16 = 0x1420;
/// A client keeps the foundation's own stones beside any design, so they are put this far under the ground.
const SUNK_BY: i8 = 30;

pub fn show(building: &Building, at: Position, out: &mut Packets) {
    let (item, sunk) = (Serial::from(building.foundation), Position { z: at.z.saturating_sub(SUNK_BY), ..at });
    out.push(GroundItem {
        kind: GroundItem::MULTI,
        item,
        graphic: FOUNDATION,
        amount: 1,
        at: point(sunk),
        ..Default::default()
    });
    let from_middle =
        |corner: u16, own: u8, middle: u16| (i32::from(corner) + i32::from(own) - i32::from(middle)) as i8;
    let pieces = building.pieces.iter().map(|piece| DesignPiece {
        graphic: piece.id,
        x: from_middle(building.corner.x, piece.x, at.x),
        y: from_middle(building.corner.y, piece.y, at.y),
        z: piece.z.saturating_add(at.z - sunk.z),
    });
    out.push(HouseDesign { house: item, revision: 1, pieces: pieces.collect() });
}
