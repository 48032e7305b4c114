//! `places`: those within a walk in a table, and the rest of the world in a sentence for each direction.

use itertools::Itertools;

use super::report::table;
use crate::{
    model::Direction,
    protocol::Landmark,
    text::{DisplayOptions, Line, Tone, prose},
};

crate::messages! {
    DISTANCE("places-distance") = "{ $tiles } { $tiles ->
        [one] tile
        *[other] tiles
    } { $direction }";
    HERE("places-here") = "here";
    TITLE("places-title") = "Places";
    FAR("places-far") = "Far to the { $direction }: { $places }.";
    IN_FAR_TOWNS("places-in-far-towns") = "A far town has its own places, as in `go { $place }`.";
}

/// In tiles.
const A_SHORT_WALK: u16 = 300;

/// They come nearest first.
pub fn places(places: &[Landmark], style: &DisplayOptions) -> Vec<Line> {
    let (near, far) = places.split_at(places.partition_point(|place| place.distance <= A_SHORT_WALK));
    let row = |place: &Landmark| {
        let way = match place.direction {
            Some(way) => DISTANCE.with("tiles", place.distance).with("direction", way),
            None => HERE,
        };
        vec![place.name.clone(), way.into()]
    };
    let mut lines = vec![Line::new(Tone::Heading, TITLE)];
    lines.extend(table(&["", ""], near.iter().map(row).collect(), style));

    // Britain stands for Britain Bank too.
    let is_a_part = |place: &&Landmark| {
        place.name.split_once(' ').is_some_and(|(town, _)| far.iter().any(|other| other.name == town))
    };
    let (parts, wholes): (Vec<_>, Vec<_>) = far.iter().partition(is_a_part);
    for way in Direction::ALL {
        let there = wholes.iter().filter(|place| place.direction == Some(way));
        let names = there.map(|place| Line::new(Tone::Place, &place.name)).collect_vec();
        if !names.is_empty() {
            let far = FAR.with("direction", way);
            lines.push(Line::filled(Tone::Plain, far, [("places", prose::listed(names))]).hanging(2));
        }
    }
    if let Some(part) = parts.first() {
        lines.push(Line::quoting(Tone::Faint, IN_FAR_TOWNS.with("place", part.name.to_lowercase())));
    }
    lines
}
