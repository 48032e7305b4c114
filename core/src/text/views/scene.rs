//! `look`: the place, a small map, and who and what is there, gathered by where they are.

use rustc_hash::FxHashMap;

use super::map;
use crate::{
    model::{Direction, words},
    protocol::{Message, MobileLook, MobileRole, Scene},
    text::{DisplayOptions, Line, Tone, prose},
};

crate::messages! {
    WAYS("look-ways") = "From here you can go to { $places }.";
    WITH_YOU("look-with-you") = "With you { $count ->
        [one] is
        *[other] are
    } { $things }.";
    CLOSE_BY("look-close-by") = "Close by { $count ->
        [one] is
        *[other] are
    } { $things }.";
    TO_THE("look-to-the") = "to the { $direction }";
    AROUND_YOU("look-around-you") = "around you";
    FIRST_DIRECTION("look-first-direction") = "{ $way } { $count ->
        [one] is
        *[other] are
    } { $things }";
    NEXT_DIRECTION("look-next-direction") = "{ $way }, { $things }";
    FARTHER_OFF("look-farther-off") = "Farther off { $count ->
        [one] is
        *[other] are
    } { $things }.";
    GHOST("look-ghost") = "the ghost of { $name }";
    SUMMONED("look-summoned") = "a summoned { $creature }";
    TAME("look-tame") = "a tame { $creature }";
    RIDING("look-riding") = "{ $name } (riding)";
    OTHERS("look-others") = "{ $count } { $count ->
        [one] other
        *[other] others
    }";
}

/// Within this many tiles, the direction is not worth telling.
pub const CLOSE: u16 = 3;
/// From this many tiles on, a thing is far off.
const FAR: u16 = 10;
/// So many kinds of thing are named in a sentence, and the rest only counted.
const MOST_NAMED: usize = 10;
const MOST_WAYS: usize = 4;

pub fn scene(scene: &Scene, style: &DisplayOptions) -> Vec<Line> {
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
        lines.push(Line::filled(Tone::Plain, WAYS, [("places", prose::listed(ways))]).hanging(2));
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
        let wording = WITH_YOU.with("count", followers.len());
        let follower = |look: &&MobileLook| match look.pose.position {
            at if at.is_within(CLOSE, here) => (described(look), Tone::Friend),
            at => (format!("{} ({})", described(look), prose::whereabouts(here, at)), Tone::Friend),
        };
        lines.push(sentence(wording, crowd(followers.iter().map(follower).collect(), &[])));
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
    if !close.is_empty() {
        lines.push(sentence(CLOSE_BY.with("count", grammatical_count(&close)), crowd(close.clone(), &[])));
    }
    if !near.is_empty() {
        lines.push(by_direction(near, &close));
    }
    if !far.is_empty() {
        lines.push(by_kind(far));
    }
    lines
}

/// A name, and its tone.
type Thing = (String, Tone);

/// Chooses between `is` and `are`. One pile, such as `24 gold coins`, is a plural.
fn grammatical_count(things: &[Thing]) -> usize {
    if matches!(things, [(name, _)] if name.starts_with(char::is_numeric)) { 2 } else { things.len() }
}

/// `To the north is Odo; to the east, a cat and a rat; all about, three horses.`
fn by_direction(things: Vec<(Direction, Thing)>, named_before: &[Thing]) -> Line {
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
    let mut line = Line::default();
    for (direction, members) in groups {
        let way = match direction {
            Some(direction) => TO_THE.with("direction", direction),
            None => AROUND_YOU,
        };
        let wording = if line.spans.is_empty() {
            FIRST_DIRECTION.with("way", words::capitalised(&way.to_string())).with("count", grammatical_count(&members))
        } else {
            line.push(Tone::Plain, "; ");
            NEXT_DIRECTION.with("way", way)
        };
        line = line.then(Line::filled(Tone::Plain, wording, [("things", crowd(members, named_before))]));
    }
    line.and(Tone::Plain, ".").hanging(2)
}

/// `Farther off are two horses (west) and a rat (south).` Each kind has the direction of its nearest.
fn by_kind(things: Vec<(Direction, Thing)>) -> Line {
    let members: Vec<_> = things.iter().map(|(_, thing)| thing.clone()).collect();
    let way = |kind: &Thing| {
        let nearest = things.iter().find(|(_, thing)| thing == kind);
        nearest.map(|(direction, _)| Line::new(Tone::Faint, format_args!(" ({direction})"))).unwrap_or_default()
    };
    sentence(FARTHER_OFF.with("count", grammatical_count(&members)), crowd_with(members, &[], way))
}

fn sentence(wording: Message, things: Line) -> Line {
    Line::filled(Tone::Plain, wording, [("things", things)]).hanging(2)
}

fn described(look: &MobileLook) -> String {
    let name = prose::full_name(look);
    match look.relation {
        _ if look.pose.conditions.dead => GHOST.with("name", name).into(),
        _ if look.health < 50 => format!("{name} ({})", words::wounds(look.health)),
        MobileRole::Follower { is_summoned, .. } if name.starts_with("a ") || name.starts_with("an ") => {
            let wording = if is_summoned { SUMMONED } else { TAME };
            wording.with("creature", words::without_article(&name)).into()
        }
        _ if look.mount.is_some() => RIDING.with("name", name).into(),
        _ => name,
    }
}

/// A kind that was named before is "another".
fn crowd(members: Vec<Thing>, named_before: &[Thing]) -> Line {
    crowd_with(members, named_before, |_| Line::default())
}

fn crowd_with(members: Vec<Thing>, named_before: &[Thing], note: impl Fn(&Thing) -> Line) -> Line {
    let mut kinds = prose::tally(members);
    // Danger is never among those who are only counted.
    kinds.sort_by_key(|&((_, tone), _)| tone != Tone::Danger);
    let named = if kinds.len() > MOST_NAMED + 1 { MOST_NAMED } else { kinds.len() };
    let unnamed: usize = kinds.drain(named..).map(|(_, count)| count).sum();
    let mut names = Vec::new();
    for (kind, count) in kinds {
        let name = if named_before.contains(&kind) {
            prose::several_more(&kind.0, count)
        } else {
            prose::several(&kind.0, count)
        };
        names.push(Line::new(kind.1, name).then(note(&kind)));
    }
    if unnamed > 0 {
        names.push(Line::plain(OTHERS.with("count", unnamed)));
    }
    prose::listed(names)
}
