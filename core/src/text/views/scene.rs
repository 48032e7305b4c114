//! `look`: the place, a small map, and who and what is there, gathered by where they are.

use rustc_hash::{FxHashMap, FxHashSet};

use super::map;
use crate::{
    model::{Direction, words},
    protocol::{MobileLook, Relation, Scene},
    text::{Line, Presentation, Tone, prose},
};

/// Within this many tiles, the direction is not worth telling.
pub const CLOSE: u16 = 3;
/// From this many tiles on, a thing is far off.
const FAR: u16 = 10;
/// So many kinds of thing are named in a sentence, and the rest only counted.
const MOST_NAMED: usize = 10;
const MOST_WAYS: usize = 4;

pub fn scene(scene: &Scene, style: &Presentation) -> Vec<Line> {
    let place = Line::new(Tone::Heading, words::capitalised(&scene.place));
    let mut lines = vec![place.and(Tone::Faint, format_args!(" ({})", scene.part_of_day))];
    lines.extend(Line::each(Tone::Plain, &scene.description));
    if style.map && !style.screen_reader {
        lines.extend(map::small_map(scene, style));
    }
    lines.extend(company(scene, u16::MAX));
    let ways = scene.landmarks.iter().filter(|landmark| landmark.name != scene.place).filter_map(|landmark| {
        let way = format!(" ({} {})", landmark.distance, landmark.direction?);
        Some(Line::new(Tone::Place, &landmark.name).and(Tone::Faint, way))
    });
    let ways: Vec<_> = ways.take(MOST_WAYS).collect();
    if !ways.is_empty() {
        lines.push(sentence("From here you can go to ", prose::listed(ways)));
    }
    lines
}

/// Who and what is within so many tiles.
pub fn company(scene: &Scene, tiles: u16) -> Vec<Line> {
    let (me, here) = (scene.me.pose.id, scene.me.pose.position);
    let near = scene.mobiles.iter().filter(|look| look.pose.position.is_within(tiles, here));
    let (followers, others): (Vec<_>, Vec<_>) = near.partition(|look| prose::follows(look, me));
    let mut lines = Vec::new();
    if !followers.is_empty() {
        let opening = if followers.len() == 1 { "With you is " } else { "With you are " };
        let follower = |look: &&MobileLook| match look.pose.position {
            at if at.is_within(CLOSE, here) => (described(look), Tone::Friend),
            at => (format!("{} ({})", described(look), prose::whereabouts(here, at)), Tone::Friend),
        };
        lines.push(sentence(opening, crowd(followers.iter().map(follower).collect())));
    }

    let mobiles = others.iter().map(|look| (look.pose.position, (described(look), prose::tone_of(look, me))));
    let items = scene.items.iter().filter(|item| !item.scenery).filter_map(|item| {
        Some((item.on_ground().filter(|at| at.is_within(tiles, here))?, (item.name.clone(), Tone::Item)))
    });
    let (mut close, mut near, mut far) = (Vec::new(), Vec::new(), Vec::new());
    for (at, thing) in mobiles.chain(items) {
        match (here.distance(at), here.direction_to(at)) {
            (FAR.., Some(direction)) => far.push((direction, thing)),
            (distance, Some(direction)) if distance > CLOSE => near.push((direction, thing)),
            _ => close.push(thing),
        }
    }
    // "Close by is a horse. To the north is another horse."
    let named: FxHashSet<_> = close.iter().collect();
    for (_, thing) in near.iter_mut().filter(|(_, thing)| named.contains(thing)) {
        thing.0 = prose::another(&thing.0);
    }
    lines.extend((!close.is_empty()).then(|| sentence(&format!("Close by {} ", verb(&close)), crowd(close))));
    lines.extend((!near.is_empty()).then(|| by_direction(near)));
    lines.extend((!far.is_empty()).then(|| by_kind(far)));
    lines
}

/// A name, and its tone.
type Thing = (String, Tone);

fn verb(things: &[Thing]) -> &'static str {
    if matches!(things, [(name, _)] if !name.starts_with(char::is_numeric)) { "is" } else { "are" }
}

/// `To the north is Odo; to the east, a cat and a rat; all about, three horses.`
fn by_direction(things: Vec<(Direction, Thing)>) -> Line {
    let mut groups: Vec<(Option<Direction>, Vec<Thing>)> = Vec::new();
    // A kind that is scattered has no direction.
    let mut ways = FxHashMap::default();
    for (direction, thing) in &things {
        ways.entry(thing).or_insert(Some(*direction)).take_if(|way| way != direction);
    }
    for (_, thing) in &things {
        let direction = ways[thing];
        match groups.iter_mut().find(|(own, _)| *own == direction) {
            Some((_, members)) => members.push(thing.clone()),
            None => groups.push((direction, vec![thing.clone()])),
        }
    }
    let told = groups.into_iter().fold(Line::default(), |line, (direction, members)| {
        let way = direction.map_or_else(|| "around you".to_owned(), |direction| format!("to the {direction}"));
        let opening = match line.spans.is_empty() {
            true => format!("{} {} ", words::capitalised(&way), verb(&members)),
            false => format!("; {way}, "),
        };
        line.and(Tone::Plain, opening).then(crowd(members))
    });
    sentence("", told)
}

/// `Farther off are two horses (west) and a rat (south).` Each kind has the direction of its nearest.
fn by_kind(things: Vec<(Direction, Thing)>) -> Line {
    let members: Vec<_> = things.iter().map(|(_, thing)| thing.clone()).collect();
    let way = |kind: &Thing| {
        let nearest = things.iter().find(|(_, thing)| thing == kind);
        nearest.map(|(direction, _)| Line::new(Tone::Faint, format_args!(" ({direction})"))).unwrap_or_default()
    };
    sentence(&format!("Farther off {} ", verb(&members)), crowd_with(members, way))
}

fn sentence(opening: &str, rest: Line) -> Line {
    Line::plain(opening).then(rest).and(Tone::Plain, ".").hanging(2)
}

fn described(look: &MobileLook) -> String {
    let name = prose::full_name(look);
    match look.relation {
        _ if look.pose.conditions.dead => format!("the ghost of {name}"),
        _ if look.health < 50 => format!("{name} ({})", prose::wounds(look.health)),
        Relation::Follower { is_summoned, .. } if name.starts_with("a ") || name.starts_with("an ") => {
            format!("a {} {}", if is_summoned { "summoned" } else { "tame" }, words::without_article(&name))
        }
        _ if look.mount.is_some() => format!("{name} (riding)"),
        _ => name,
    }
}

fn crowd(members: Vec<Thing>) -> Line {
    crowd_with(members, |_| Line::default())
}

fn crowd_with(members: Vec<Thing>, note: impl Fn(&Thing) -> Line) -> Line {
    let mut kinds = prose::tally(members);
    // Danger is never among those who are only counted.
    kinds.sort_by_key(|&((_, tone), _)| tone != Tone::Danger);
    let named = if kinds.len() > MOST_NAMED + 1 { MOST_NAMED } else { kinds.len() };
    let unnamed: usize = kinds.drain(named..).map(|(_, count)| count).sum();
    let names =
        kinds.into_iter().map(|(kind, count)| Line::new(kind.1, prose::several(&kind.0, count)).then(note(&kind)));
    prose::listed(names.chain((unnamed > 0).then(|| Line::plain(format_args!("{unnamed} others")))).collect())
}
