//! Maps in plain letters. A tile takes two columns, so that it is about square.

use std::borrow::Cow;

use itertools::Itertools;

use crate::{
    model::{Direction, Position, terrain::Scenery, words},
    protocol::{Map, Message, MobileRole, Scene},
    text::{DisplayOptions, Line, Tone, prose},
};

crate::messages! {
    KEY_YOU("map-key-you") = "you";
    NORTH_IS_UP("map-north-is-up") = "North is up.";
    STRETCH("map-stretch") = "{ $tiles } { $tiles ->
        [one] tile
        *[other] tiles
    } of { $ground }";
    THEN("map-then") = "{ $nearer }, then { $farther }";
    AHEAD("map-ahead") = "{ $direction }: { $ground }.";
    GROUND("map-ground") = "{ $ground }";
    OBSTACLE_VOID("map-obstacle-void") = "the edge of the world";
    OBSTACLE_WATER("map-obstacle-water") = "water";
    OBSTACLE_LAVA("map-obstacle-lava") = "lava";
    OBSTACLE_ROCK("map-obstacle-rock") = "rock";
    OBSTACLE_TREE("map-obstacle-tree") = "a tree";
    OBSTACLE_WALL("map-obstacle-wall") = "a wall";
    OBSTACLE_FENCE("map-obstacle-fence") = "a fence";
    OBSTACLE_FURNITURE("map-obstacle-furniture") = "furniture";
}

const TILE_COLUMNS: u16 = 2;
const KEY_COLUMNS: u16 = 28;

/// Something drawn over the ground, and what the key calls it.
struct Mark<'a> {
    at: Position,
    letter: char,
    tone: Tone,
    name: Cow<'a, str>,
}

fn glyph(scenery: Scenery) -> char {
    match scenery {
        Scenery::Void => ' ',
        Scenery::Grass | Scenery::Forest => ',',
        Scenery::Dirt | Scenery::Sand | Scenery::Snow => ':',
        Scenery::Road | Scenery::Cave => '.',
        Scenery::Floor => '_',
        Scenery::Swamp => ';',
        Scenery::Field => '"',
        Scenery::Water | Scenery::Lava => '~',
        Scenery::Rock => '^',
        Scenery::Tree => '&',
        Scenery::Stairs => '>',
        Scenery::Wall => '#',
        Scenery::Fence => '=',
        Scenery::Furniture => '%',
    }
}

fn reader(map: &Map) -> Mark<'static> {
    Mark { at: map.centre, letter: '@', tone: Tone::Friend, name: KEY_YOU.to_string().into() }
}

fn company(scene: &Scene) -> impl Iterator<Item = Mark<'_>> {
    let mobiles = scene.mobiles.iter().map(|look| {
        let name = look.title.as_deref().and_then(|title| title.strip_prefix("the ")).unwrap_or(&look.name);
        let name = words::without_article(name);
        let letter = name.chars().find(char::is_ascii_alphabetic).unwrap_or('x');
        let letter = match look.relation {
            MobileRole::Creature | MobileRole::Follower { .. } if look.title.is_none() => letter.to_ascii_lowercase(),
            _ => letter.to_ascii_uppercase(),
        };
        Mark { at: look.pose.position, letter, tone: prose::tone_of(look, scene.me.pose.id), name: name.into() }
    });
    let items = scene.items.iter().filter_map(|item| {
        let letter = if item.is_door { '+' } else { '*' };
        Some(Mark { at: item.on_ground()?, letter, tone: Tone::Item, name: words::without_article(&item.name).into() })
    });
    mobiles.chain(items)
}

/// An entry for each letter.
fn key(shown: &[Mark]) -> impl Iterator<Item = Line> {
    shown.iter().unique_by(|mark| mark.letter).map(|&Mark { letter, tone, .. }| {
        let names = shown.iter().filter(|mark| mark.letter == letter).map(|mark| &mark.name).unique();
        let mut names = names.take(3).join(", ");
        if let Some((cut, _)) = names.char_indices().nth(usize::from(KEY_COLUMNS) - 8) {
            names.replace_range(cut.., "...");
        }
        Line::new(tone, letter).and(Tone::Faint, format_args!(" {names}"))
    })
}

/// The map of `look`, with its key beside it.
pub fn small_map(scene: &Scene, style: &DisplayOptions) -> Vec<Line> {
    let marks = [reader(&scene.map)].into_iter().chain(company(scene));
    let (rows, shown) = draw(&scene.map, marks, style.width.map(|width| width.saturating_sub(KEY_COLUMNS)));
    let mut key = key(&shown).map(|entry| Line::plain("  ").then(entry));
    rows.into_iter().map(|row| row.then(key.next().unwrap_or_default())).collect()
}

/// The map of `map`, with a key to its letters and its ground below it.
pub fn large_map(map: &Map, scene: Option<&Scene>, style: &DisplayOptions) -> Vec<Line> {
    if style.screen_reader {
        return in_words(map);
    }
    let (mut rows, shown) =
        draw(map, [reader(map)].into_iter().chain(scene.into_iter().flat_map(company)), style.width);
    let kinds = map.tiles.iter().map(|tile| tile.scenery).filter(|&kind| kind != Scenery::Void).unique();
    let ground =
        |kind| Line::new(Tone::Terrain(kind), glyph(kind)).and(Tone::Faint, format_args!(" {}", ground_name(kind)));
    let width = usize::from(style.width.unwrap_or(u16::MAX).min(map.width * TILE_COLUMNS));
    rows.push(Line::new(Tone::Faint, NORTH_IS_UP));
    for entry in key(&shown).chain(kinds.map(ground)) {
        match rows.pop_if(|row| row.width() + entry.width() + 2 < width) {
            Some(row) => rows.push(row.and(Tone::Plain, "  ").then(entry)),
            None => rows.push(entry),
        }
    }
    rows
}

/// The rows, cut to fit the columns, and the marks that are on them. Of two marks on a tile the first is shown.
fn draw<'a>(map: &Map, marks: impl Iterator<Item = Mark<'a>>, columns: Option<u16>) -> (Vec<Line>, Vec<Mark<'a>>) {
    let (width, height) = (usize::from(map.width.max(1)), usize::from(map.height));
    let fitting = columns.map_or(width, |columns| usize::from(columns / TILE_COLUMNS).max(5));
    let margin = width.saturating_sub(fitting).div_ceil(2);
    let mut cells: Vec<_> = map.tiles.iter().map(|tile| (glyph(tile.scenery), Tone::Terrain(tile.scenery))).collect();
    let shown = marks.filter(|mark| {
        let x = (usize::from(mark.at.x) + width / 2).checked_sub(map.centre.x.into());
        let y = (usize::from(mark.at.y) + height / 2).checked_sub(map.centre.y.into());
        let index = x.filter(|x| (margin..width - margin).contains(x)).zip(y).map(|(x, y)| y * width + x);
        let bare = index.and_then(|index| cells.get_mut(index)).filter(|cell| matches!(cell.1, Tone::Terrain(_)));
        bare.map(|cell| *cell = (mark.letter, mark.tone)).is_some()
    });
    let shown = shown.collect();
    let row = |cells: &[(char, Tone)]| {
        let cells = cells.get(margin..width - margin).unwrap_or_default();
        cells.chunk_by(|one, next| one.1 == next.1).fold(Line::default(), |row, run| {
            row.and(run[0].1, run.iter().flat_map(|&(letter, _)| [letter, ' ']).collect::<String>())
        })
    };
    (cells.chunks(width).map(row).collect(), shown)
}

/// What lies in each direction, as far as the first thing in the way.
fn in_words(map: &Map) -> Vec<Line> {
    let (width, height) = (i32::from(map.width), i32::from(map.height));
    let scenery = |dx: i32, dy: i32| {
        let (x, y) = (width / 2 + dx, height / 2 + dy);
        let tile = map.tiles.get(usize::try_from(y * width + x).ok()?).filter(|_| (0..width).contains(&x))?;
        Some(tile.scenery)
    };
    let ahead = |direction: Direction| {
        let (dx, dy) = direction.offset();
        let tiles = (1..).map_while(|step| scenery(dx * step, dy * step));
        let runs = tiles.dedup_with_count().take_while_inclusive(|&(_, kind)| obstacle(kind).is_none());
        let runs = runs.map(|(count, kind)| match obstacle(kind) {
            Some(name) => name,
            None => STRETCH.with("tiles", count).with("ground", ground_name(kind)),
        });
        let runs = runs.reduce(|nearer, farther| THEN.with("nearer", nearer).with("farther", farther));
        let ground = runs.map(String::from).unwrap_or_default();
        Line::plain(AHEAD.with("direction", direction).with("ground", ground))
    };
    Direction::ALL.map(ahead).into()
}

/// A translation selects on the English name.
fn ground_name(scenery: Scenery) -> Message {
    GROUND.with("ground", scenery)
}

fn obstacle(scenery: Scenery) -> Option<Message> {
    Some(match scenery {
        Scenery::Void => OBSTACLE_VOID,
        Scenery::Water => OBSTACLE_WATER,
        Scenery::Lava => OBSTACLE_LAVA,
        Scenery::Rock => OBSTACLE_ROCK,
        Scenery::Tree => OBSTACLE_TREE,
        Scenery::Wall => OBSTACLE_WALL,
        Scenery::Fence => OBSTACLE_FENCE,
        Scenery::Furniture => OBSTACLE_FURNITURE,
        _ => return None,
    })
}
