//! `look`: the place, a small map, and who and what is there, gathered by where they are.

use super::map;
use crate::{
    model::{Direction, ItemPlace, Position, words},
    protocol::{MobileLook, Relation, Scene},
    text::{Line, Presentation, Tone, prose},
};

/// Within this many tiles, the direction is not worth telling.
const CLOSE: u16 = 3;
/// From this many tiles on, a group is far.
const FAR: u16 = 10;
/// So many kinds of thing are named in a sentence, and the rest only counted.
const MOST_NAMED: usize = 10;

pub fn scene(scene: &Scene, style: &Presentation) -> Vec<Line> {
    let place = Line::new(Tone::Heading, words::capitalised(&scene.place));
    let mut lines = vec![place.and(Tone::Faint, format_args!(" ({})", scene.part_of_day))];
    lines.extend(Line::each(Tone::Plain, &scene.description));
    if style.map && !style.screen_reader {
        lines.extend(map::with_company(scene, style));
    }
    lines.extend(company(scene, u16::MAX));
    let ways = scene.landmarks.iter().filter(|landmark| landmark.name != scene.place).filter_map(|landmark| {
        let way = format!(" ({} {})", landmark.distance, landmark.direction?);
        Some(Line::new(Tone::Place, &landmark.name).and(Tone::Faint, way))
    });
    let ways: Vec<_> = ways.collect();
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

    let mobiles = others.iter().map(|look| (look.pose.position, described(look), prose::tone_of(look, me)));
    let items = scene.items.iter().filter(|item| !item.scenery).filter_map(|item| match item.place {
        ItemPlace::Ground(at) if at.is_within(tiles, here) => Some((at, item.name.clone(), Tone::Item)),
        _ => None,
    });
    let mut groups: Vec<Group> = Vec::new();
    for (at, name, tone) in mobiles.chain(items) {
        let (direction, distance) = (bearing(here, at), here.distance(at));
        match groups.iter_mut().find(|group| group.direction == direction) {
            Some(group) => {
                group.nearest = group.nearest.min(distance);
                group.members.push((name, tone));
            }
            None => groups.push(Group { direction, nearest: distance, members: vec![(name, tone)] }),
        }
    }
    groups.sort_by_key(|group| group.nearest);
    lines.extend(groups.into_iter().map(Group::told));
    lines
}

struct Group {
    /// `None` for those close by.
    direction: Option<Direction>,
    nearest: u16,
    members: Vec<(String, Tone)>,
}

impl Group {
    fn told(self) -> Line {
        let starts_with_a_count = |name: &str| name.starts_with(|letter: char| letter.is_ascii_digit());
        let is_one = matches!(&self.members[..], [(name, _)] if !starts_with_a_count(name));
        let verb = if is_one { "is" } else { "are" };
        let opening = match self.direction {
            None => format!("Close by {verb} "),
            Some(direction) if self.nearest >= FAR => format!("Far to the {direction} {verb} "),
            Some(direction) => format!("To the {direction} {verb} "),
        };
        sentence(&opening, crowd(self.members))
    }
}

fn bearing(here: Position, there: Position) -> Option<Direction> {
    here.direction_to(there).filter(|_| !there.is_within(CLOSE, here))
}

fn sentence(opening: &str, rest: Line) -> Line {
    Line::plain(opening).then(rest).and(Tone::Plain, ".").hanging(2)
}

fn described(look: &MobileLook) -> String {
    let name = prose::full_name(look);
    match look.relation {
        _ if look.pose.conditions.dead => format!("the ghost of {name}"),
        _ if look.health < 50 => format!("{name} ({})", prose::wounds(look.health)),
        Relation::Follower { .. } if name.starts_with("a ") || name.starts_with("an ") => {
            format!("a tame {}", words::without_article(&name))
        }
        _ if look.mount.is_some() => format!("{name} (riding)"),
        _ => name,
    }
}

fn crowd(members: Vec<(String, Tone)>) -> Line {
    let mut kinds = prose::tally(members);
    // Danger is never among those who are only counted.
    kinds.sort_by_key(|&((_, tone), _)| tone != Tone::Danger);
    let named = if kinds.len() > MOST_NAMED + 1 { MOST_NAMED } else { kinds.len() };
    let unnamed: usize = kinds.drain(named..).map(|(_, count)| count).sum();
    let names = kinds.into_iter().map(|((name, tone), count)| Line::new(tone, prose::several(&name, count)));
    prose::listed(names.chain((unnamed > 0).then(|| Line::plain(format_args!("{unnamed} others")))).collect())
}
