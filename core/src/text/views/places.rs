//! `places`: those within a walk in a table, and the rest of the world in a sentence for each direction.

use itertools::Itertools;

use super::report::table;
use crate::{
    model::{Direction, words},
    protocol::Landmark,
    text::{Line, Presentation, Tone, prose},
};

/// In tiles.
const A_SHORT_WALK: u16 = 300;

/// They come nearest first.
pub fn places(places: &[Landmark], style: &Presentation) -> Vec<Line> {
    let (near, far) = places.split_at(places.partition_point(|place| place.distance <= A_SHORT_WALK));
    let row = |place: &Landmark| {
        let way = place.direction.map(|way| format!("{} {way}", words::counted(place.distance.into(), "tile")));
        vec![place.name.clone(), way.unwrap_or_else(|| "here".to_owned())]
    };
    let mut lines = vec![Line::new(Tone::Heading, "Places")];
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
            let opening = Line::plain(format_args!("Far to the {way}: "));
            lines.push(opening.then(prose::listed(names)).and(Tone::Plain, ".").hanging(2));
        }
    }
    let hint = |part: &&Landmark| format!("A far town has its own places, as in `go {}`.", part.name.to_lowercase());
    lines.extend(parts.first().map(|part| Line::marked(Tone::Faint, &hint(part))));
    lines
}
