//! Directions and distances in words, both ways.

use crate::model::{Direction, Position};

crate::messages! {
    ON_FACET("naming-on-facet") = "on { $facet }";
    TILES_AWAY("naming-tiles-away") = "{ $tiles } { $tiles ->
        [one] tile
        *[other] tiles
        } { $direction }";
    BESIDE_YOU("naming-beside-you") = "beside you";
}

/// `beside you`, `5 tiles north`.
pub fn whereabouts(here: Position, there: Position) -> String {
    match (here.distance(there), here.direction_to(there)) {
        (u16::MAX, _) => ON_FACET.with("facet", there.facet).into(),
        (tiles @ 2.., Some(direction)) => TILES_AWAY.with("tiles", tiles).with("direction", direction).into(),
        _ => BESIDE_YOU.into(),
    }
}

/// `here`, `north`, `3n` or `3 north`.
pub fn tile(here: Position, text: &str) -> Option<Position> {
    if ["here", "ground"].iter().any(|word| text.trim().eq_ignore_ascii_case(word)) {
        return Some(here);
    }
    let (direction, tiles) = stride(text)?;
    let (dx, dy) = direction.offset();
    here.offset(dx * i32::from(tiles), dy * i32::from(tiles))
}

/// A direction with a count before it, after it or left out: `5n`, `north 5`, `n`.
pub fn stride(text: &str) -> Option<(Direction, u16)> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let direction = text.trim().trim_matches(is_digit).trim();
    let count = match text.trim().split_once(direction)? {
        ("", "") => 1,
        (count, "") | ("", count) => count.trim().parse().ok()?,
        _ => return None,
    };
    Some((Direction::parse(direction)?, count))
}
