//! The map: two columns to a tile, so that tiles look square, with the player in the middle.

use liegeward_core::{
    model::{EntityId, MobileId, Position, terrain::Scenery, words},
    protocol::{ItemLook, Landmark, Map, MapTile, MobileLook, MobileRole},
};
use ratatui::{
    layout::{self, Rect},
    style::{Color, Modifier, Style},
    text::Span,
};

use super::{
    canvas::{Canvas, fitted},
    palette,
    spot::Spot,
    thing::Thing,
};
use crate::cache::ViewCache;

/// `Scene::darkness` at its deepest.
const PITCH_DARK: f32 = 30.0;
/// How far the player sees well in the dark, and how far a flame reaches, in tiles.
const OWN_GLOW: f32 = 5.0;
const FLAME_GLOW: f32 = 8.0;
/// Each is worked out for every tile, so only the nearest shine.
const MOST_LIGHTS: usize = 24;

/// Which tile is where on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    pub area: Rect,
    pub centre: Position,
}

impl Viewport {
    /// How many tiles show to each side of the player.
    pub fn reach(area: Rect) -> (u16, u16) {
        ((area.width / 4).min(Map::MAX_RADIUS), (area.height / 2).min(Map::MAX_RADIUS))
    }

    fn middle(&self) -> (i32, i32) {
        (i32::from(self.area.x + self.area.width / 4 * 2), i32::from(self.area.y + self.area.height / 2))
    }

    pub fn tile_at(&self, cell: layout::Position) -> Option<Position> {
        let (x, y) = self.middle();
        self.centre.offset((i32::from(cell.x) - x).div_euclid(2), i32::from(cell.y) - y)
    }

    pub fn cells_of(&self, tile: Position) -> Option<Rect> {
        let ((x, y), (dx, dy)) = (self.middle(), apart(self.centre, tile));
        let cells = Rect::new(u16::try_from(x + 2 * dx).ok()?, u16::try_from(y + dy).ok()?, 2, 1);
        (tile.facet == self.centre.facet && self.area.union(cells) == self.area).then_some(cells)
    }
}

fn apart(from: Position, to: Position) -> (i32, i32) {
    (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y))
}

/// What is picked out on the map.
pub struct Marks {
    pub selected: Option<EntityId>,
    pub opponent: Option<MobileId>,
    pub crosshair: Option<Position>,
}

pub fn draw(canvas: &mut Canvas, view: Viewport, cache: &ViewCache, marks: &Marks) {
    canvas.mark(view.area, Spot::Map);
    let (Some(map), Some(scene)) = (&cache.map, &cache.scene) else { return };
    let flames = cache.ground_items().filter(|(item, _)| item.lit).map(|(_, at)| (at, FLAME_GLOW));
    let own_glow = if cache.worn().any(|item| item.lit) { FLAME_GLOW } else { OWN_GLOW };
    let lights = [(view.centre, own_glow)].into_iter().chain(flames);
    let lights: Vec<_> = lights.take(if scene.darkness == 0 { 0 } else { MOST_LIGHTS }).collect();
    draw_ground(canvas, view, map, |at| brightness(at, scene.darkness, &lights));

    // A tile shows one thing: the player, else one that is picked out, else the nearest mobile or item.
    let mut taken = vec![false; view.area.area() as usize];
    let mut claim = |at| {
        let cells = view.cells_of(at)?;
        let index =
            usize::from(cells.y - view.area.y) * usize::from(view.area.width) + usize::from(cells.x - view.area.x);
        (!std::mem::replace(&mut taken[index], true)).then_some(cells)
    };
    let picked_out = [marks.selected.and_then(EntityId::mobile), marks.opponent].into_iter().flatten();
    let mobiles =
        [&scene.me].into_iter().chain(picked_out.filter_map(|id| cache.crowd.get(id))).chain(cache.crowd.iter());
    let mobile = |look: &MobileLook| {
        Some((claim(look.pose.position)?, mobile_glyph(look, scene.me.pose.id), Thing::mobile(look)))
    };
    let mut shown: Vec<_> = mobiles.filter_map(mobile).collect();
    shown.extend(cache.ground_items().filter_map(|(item, at)| Some((claim(at)?, item_glyph(item), Thing::item(item)))));
    for (cells, glyph, thing) in shown {
        let mut style = glyph.style.not_dim().fg(on_dark_ground(glyph.style.fg));
        if thing.id.mobile().is_some() {
            style = style.bg(Color::Rgb(18, 18, 18));
        }
        if thing.id.mobile().is_some_and(|id| Some(id) == marks.opponent) {
            style = style.bg(Color::Rgb(175, 0, 0)).underlined();
        }
        if Some(thing.id) == marks.selected {
            style = style.reversed();
        }
        canvas.put(cells, Span::styled(fitted(&glyph.content, 2), style));
        canvas.mark(cells, Spot::Thing(thing));
    }
    scene.landmarks.iter().for_each(|landmark| draw_label(canvas, view, landmark));
    if let Some(cells) = marks.crosshair.and_then(|at| view.cells_of(at)) {
        canvas.buffer.set_style(cells, palette::SELECTED.bg(Color::Black).not_dim());
    }
}

fn draw_ground(canvas: &mut Canvas, view: Viewport, map: &Map, brightness: impl Fn(Position) -> f32) {
    for (tile, index) in map.tiles.iter().zip(0..) {
        let width = i32::from(map.width.max(1));
        let at = map.centre.offset(index % width - width / 2, index / width - i32::from(map.height / 2));
        let Some((at, cells)) = at.and_then(|at| Some((at, view.cells_of(at)?))) else { continue };
        let (textures, ink, paper) = paint(tile.scenery);
        let (brightness, is_seen) = (brightness(at), is_seen(map, index as usize));
        let shade = |colour| shaded(colour, brightness, is_seen);
        let faint = if is_seen { Modifier::empty() } else { Modifier::DIM };
        let style = Style::new().fg(shade(ink)).bg(shade(paper)).add_modifier(faint);
        canvas.buffer.set_string(cells.x, cells.y, textures[scatter(at) % textures.len()], style);
    }
}

/// A place's name, as near its middle as it can be without covering anything.
fn draw_label(canvas: &mut Canvas, view: Viewport, landmark: &Landmark) {
    let label = Span::styled(words::without_article(&landmark.name), Style::new().white().not_dim().italic());
    let width = label.width() as u16;
    let middles = [0, -1, 1, -2, 2].into_iter().filter_map(|dy| view.cells_of(landmark.position.offset(0, dy)?));
    let mut places = middles.map(|at| Rect { x: at.x.saturating_sub(width / 2), width, ..at }.clamp(view.area));
    let is_free = |place: &Rect| !canvas.spots.areas_of(|spot| *spot != Spot::Map).any(|area| area.intersects(*place));
    if let Some(place) = places.find(is_free) {
        canvas.put(place, label);
    }
}

/// A wall beside ground that is in sight is seen, even where the line to its middle grazes the next piece of wall.
fn is_seen(map: &Map, index: usize) -> bool {
    let (tile, width) = (map.tiles[index], usize::from(map.width));
    let neighbours = [index.wrapping_sub(width), index.wrapping_sub(1), index + 1, index + width];
    let mut neighbours = neighbours.into_iter().filter_map(|index| map.tiles.get(index));
    let is_wall = |tile: &MapTile| tile.scenery == Scenery::Wall;
    tile.in_sight || (is_wall(&tile) && neighbours.any(|other| other.in_sight && !is_wall(other)))
}

/// The same for a tile wherever the player stands, so that the ground is seen to scroll.
fn scatter(at: Position) -> usize {
    let mixed = (u32::from(at.x) << 16 | u32::from(at.y)).wrapping_mul(0x9E37_79B1);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 24) as usize
}

fn brightness(at: Position, darkness: u8, lights: &[(Position, f32)]) -> f32 {
    let glow = |&(light, reach): &(Position, f32)| {
        let (dx, dy) = apart(light, at);
        (1.5 - 1.5 * (dx as f32).hypot(dy as f32) / reach).clamp(0.0, 0.9)
    };
    let gloom = (f32::from(darkness) / PITCH_DARK).min(1.0).sqrt() * 0.7;
    1.0 - gloom * (1.0 - lights.iter().map(glow).fold(0.0, f32::max))
}

/// What is out of sight is darker and greyer, as if remembered.
fn shaded(colour: u32, brightness: f32, in_sight: bool) -> Color {
    let [_, channels @ ..] = colour.to_be_bytes().map(f32::from);
    let grey = channels.iter().sum::<f32>() / 3.0;
    let seen = |channel: f32| if in_sight { channel } else { channel * 0.42 + grey * 0.2 };
    let [red, green, blue] = channels.map(|channel| (seen(channel) * brightness) as u8);
    Color::Rgb(red, green, blue)
}

/// Textures, ink and paper. The textures alone tell where one can walk.
fn paint(scenery: Scenery) -> (&'static [&'static str], u32, u32) {
    match scenery {
        Scenery::Void => (&["  "], 0x000000, 0x000000),
        Scenery::Grass => (&["  ", "  ", "  ", "' ", " ,", "  "], 0x6FAF4F, 0x2F6B24),
        Scenery::Forest => (&["  ", "\" ", " ,", " '"], 0x5A9440, 0x1F541C),
        Scenery::Dirt => (&["  ", ". ", " ."], 0xA08050, 0x705532),
        Scenery::Road => (&["· "], 0x94908A, 0x66625C),
        Scenery::Sand => (&["  ", ". ", " ·"], 0xD8C48C, 0xA89460),
        Scenery::Snow => (&["  ", " ·"], 0xFFFFFF, 0xB8C0CC),
        Scenery::Swamp => (&["\" ", " ~", ", "], 0x7C9450, 0x3C4C2C),
        Scenery::Field => (&["\"\""], 0xD8BC50, 0x6C5828),
        Scenery::Cave => (&["  ", ". "], 0x786C60, 0x443C34),
        Scenery::Water => (&["~ ", " ~", "~~"], 0x5C94D8, 0x1C4C94),
        Scenery::Lava => (&["≈≈"], 0xFFC040, 0xB83410),
        Scenery::Rock => (&["▲ ", " ▲"], 0x9C9890, 0x54504C),
        Scenery::Tree => (&["♣ "], 0x78D860, 0x1F541C),
        Scenery::Floor => (&[". "], 0xA88458, 0x84603C),
        Scenery::Stairs => (&["≡≡"], 0xD8C8A8, 0x84603C),
        Scenery::Wall => (&["██"], 0xC4BCAC, 0xC4BCAC),
        Scenery::Fence => (&["##"], 0xC09860, 0x4C4828),
        Scenery::Furniture => (&["▪▪"], 0xE0B878, 0x60442C),
    }
}

/// A terminal's own text colour may be black, and the map is always dark.
fn on_dark_ground(colour: Option<Color>) -> Color {
    colour.filter(|&colour| colour != Color::Reset).unwrap_or(Color::White)
}

/// `@` and an arrow for the player, `@` and an initial for other players, else the start of the name.
pub fn mobile_glyph(look: &MobileLook, me: MobileId) -> Span<'static> {
    let name = words::without_article(&look.name);
    let noun = if name.len() < look.name.len() { name.rsplit(' ').next().unwrap_or(name) } else { name };
    let glyph = match look.relation {
        _ if look.pose.id == me => format!("@{}", ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][look.pose.facing as usize]),
        MobileRole::Player => format!("@{name}"),
        _ => noun.to_owned(),
    };
    let colour = match look.relation {
        _ if look.pose.id == me => Color::LightYellow,
        MobileRole::Follower { owner, .. } if owner == me => Color::LightGreen,
        _ => palette::of_notoriety(look.pose.notoriety),
    };
    Span::styled(glyph.chars().scan(0, first_two_columns).collect::<String>(), Style::new().fg(colour).bold())
}

fn first_two_columns(used: &mut usize, letter: char) -> Option<char> {
    *used += unicode_width::UnicodeWidthChar::width(letter).unwrap_or(0);
    (*used <= 2).then_some(letter)
}

pub fn item_glyph(item: &ItemLook) -> Span<'static> {
    let (glyph, colour) = match item {
        ItemLook { corpse: Some(_), .. } => ("%", Color::LightRed),
        ItemLook { lit: true, .. } => ("☼", Color::LightYellow),
        ItemLook { gump: Some(_), .. } => ("[]", Color::Yellow),
        _ if item.is_door => ("+", Color::LightYellow),
        ItemLook { scenery: true, .. } => ("¤", Color::Yellow),
        ItemLook { movable: false, .. } => ("◊", Color::LightMagenta),
        _ => ("*", Color::LightYellow),
    };
    Span::styled(glyph, Style::new().fg(colour).bold())
}

#[cfg(test)]
mod tests {
    use liegeward_core::model::Facet;

    use super::*;

    #[test]
    fn a_click_on_either_cell_of_a_tile_finds_that_tile() {
        let view = Viewport { area: Rect::new(3, 1, 53, 12), centre: Position::new(Facet::Trammel, 100, 100, 0) };
        for cell in Rect::new(3, 1, 52, 12).positions() {
            assert!(view.cells_of(view.tile_at(cell).unwrap()).unwrap().contains(cell));
        }
    }

    #[test]
    fn a_flame_lights_the_dark_around_it() {
        let at = |x| Position::new(Facet::Trammel, x, 0, 0);
        let lights = [(at(0), FLAME_GLOW)];
        assert!(brightness(at(1), 25, &lights) > 2.0 * brightness(at(20), 25, &lights));
        assert_eq!(brightness(at(20), 0, &lights), 1.0);
    }
}
