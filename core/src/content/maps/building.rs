//! Buildings: a plan drawn in characters, a style to build it in, and a place.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml::Spanned;

use super::canvas::{Canvas, WallJoins};
use super::format::{BuildingEntry, BuildingPart, SpannedName, StyleEntry, SymbolEntry};
use super::palette::{Palette, TileKindId};
use super::source::MapSource;
use crate::{
    content::ContentResult,
    model::{Area, Facet},
};

/// The character of a plan that is put at the building's coordinates.
const ANCHOR: char = '@';
/// Keeps the ridge of a roof below the greatest height.
const LONGEST_SIDE: usize = 64;
const STOREY_HEIGHT: i8 = 20;
/// Height gained by each column of a roof.
const ROOF_PITCH: i8 = 3;

/// What one character of a plan stands for.
struct Symbol {
    part: Option<BuildingPart>,
    ground: Option<TileKindId>,
    z: i8,
    base: i8,
    stack: Vec<TileKindId>,
    /// Walls next to it reach out to meet it.
    is_wall: bool,
}

struct Plan {
    rows: Vec<Vec<Option<Arc<Symbol>>>>,
    width: u16,
    anchor: (u16, u16),
    needs_style: bool,
}

#[derive(Clone, Copy)]
struct Style {
    wall: TileKindId,
    window: TileKindId,
    floor: Option<TileKindId>,
    roof: Option<TileKindId>,
    gable: Option<TileKindId>,
}

/// The plans and styles of all files.
pub struct BuildingPlans {
    plans: BTreeMap<String, Arc<Plan>>,
    styles: BTreeMap<String, Style>,
}

pub struct Building {
    /// The plan, and a tile more to the east and south for the eaves.
    pub bounds: Area,
    plan: Arc<Plan>,
    style: Option<Style>,
}

impl BuildingPlans {
    pub fn new(sources: &[MapSource], palette: &Palette) -> ContentResult<BuildingPlans> {
        let mut legend = BTreeMap::new();
        let mut plans = BuildingPlans { plans: BTreeMap::new(), styles: BTreeMap::new() };
        // A file's plans are read with the legend as it stands, so a higher layer can reuse a character.
        for source in sources {
            for (&character, entry) in &source.map.legend {
                legend.insert(character, Arc::new(Symbol::new(entry, source, palette)?));
            }
            for (name, drawing) in &source.map.plan {
                plans.plans.insert(name.clone(), Arc::new(Plan::new(drawing, &legend, source)?));
            }
            for (name, entry) in &source.map.style {
                plans.styles.insert(name.clone(), Style::new(entry, source, palette)?);
            }
        }
        Ok(plans)
    }

    /// With its north-west corner at 0, 0.
    pub fn at_origin(&self, plan: &str, style: Option<&str>) -> Result<Building, String> {
        let drawn = self.plans.get(plan).cloned().ok_or_else(|| format!("there is no plan `{plan}`"))?;
        let look_up = |name| self.styles.get(name).copied().ok_or_else(|| format!("there is no style `{name}`"));
        let style = style.map(look_up).transpose()?;
        if drawn.needs_style && style.is_none() {
            return Err(format!("the plan `{plan}` has walls, so it needs a `style`"));
        }
        let bounds = Area { x1: 0, y1: 0, x2: drawn.width, y2: drawn.rows.len() as u16 };
        Ok(Building { bounds, plan: drawn, style })
    }

    pub fn build(&self, entry: &BuildingEntry, source: &MapSource) -> ContentResult<Building> {
        let plan = source.look_up("plan", &self.plans, &entry.plan)?;
        let style = entry.style.as_ref().map(|name| source.look_up("style", &self.styles, name)).transpose()?;
        if plan.needs_style && style.is_none() {
            return Err(source.error(entry.plan.span(), "this plan has walls, so the building needs a `style`"));
        }
        let bounds = plan.bounds_at(*entry.at.as_ref());
        let bounds = bounds.ok_or_else(|| source.error(entry.at.span(), "the building would lie off the map"))?;
        Ok(Building { bounds, plan, style })
    }
}

impl Symbol {
    fn new(entry: &SymbolEntry, source: &MapSource, palette: &Palette) -> ContentResult<Symbol> {
        let stack = entry.stack.iter().map(|name| palette.thing(name, source)).collect::<Result<Vec<_>, _>>()?;
        Ok(Symbol {
            part: entry.part,
            ground: entry.ground.as_ref().map(|name| palette.ground(name, source)).transpose()?,
            z: entry.z,
            base: entry.base.unwrap_or(entry.z),
            is_wall: entry.part.is_some() || stack.iter().any(|&thing| palette.kind(thing).is_wall),
            stack,
        })
    }
}

impl Style {
    fn new(entry: &StyleEntry, source: &MapSource, palette: &Palette) -> ContentResult<Style> {
        let thing = |name: &Option<SpannedName>| name.as_ref().map(|name| palette.thing(name, source)).transpose();
        let wall = palette.thing(&entry.wall, source)?;
        Ok(Style {
            wall,
            window: thing(&entry.window)?.unwrap_or(wall),
            floor: thing(&entry.floor)?,
            roof: entry.roof.as_ref().map(|name| palette.roof(name, source)).transpose()?,
            gable: thing(&entry.gable)?,
        })
    }
}

impl Plan {
    fn new(drawing: &Spanned<String>, legend: &BTreeMap<char, Arc<Symbol>>, source: &MapSource) -> ContentResult<Plan> {
        let mut plan = Plan { rows: Vec::new(), width: 0, anchor: (0, 0), needs_style: false };
        for (y, line) in drawing.as_ref().trim_end().lines().enumerate() {
            let mut row = Vec::new();
            for (x, character) in line.trim_end().chars().enumerate() {
                let fault = |cause| source.error(drawing.span(), format!("row {}, column {}: {cause}", y + 1, x + 1));
                let symbol = legend.get(&character);
                if x.max(y) >= LONGEST_SIDE {
                    return Err(fault(format!("a plan is at most {LONGEST_SIDE} tiles a side")));
                } else if symbol.is_none() && character != ' ' {
                    return Err(fault(format!("{character:?} is not in the legend")));
                } else if character == ANCHOR {
                    plan.anchor = (x as u16, y as u16);
                }
                plan.needs_style |= symbol.is_some_and(|symbol| symbol.part.is_some());
                row.push(symbol.cloned());
            }
            plan.width = plan.width.max(row.len() as u16);
            plan.rows.push(row);
        }
        Ok(plan)
    }

    fn bounds_at(&self, [x, y]: [u16; 2]) -> Option<Area> {
        let (x1, y1) = (x.checked_sub(self.anchor.0)?, y.checked_sub(self.anchor.1)?);
        let x2 = x1.checked_add(self.width).filter(|&x| x < Facet::WIDTH)?;
        let y2 = y1.checked_add(self.rows.len() as u16).filter(|&y| y < Facet::HEIGHT)?;
        Some(Area { x1, y1, x2, y2 })
    }

    fn symbol(&self, column: i32, row: i32) -> Option<&Symbol> {
        self.rows.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?)?.as_deref()
    }
}

impl Building {
    pub fn paint(&self, canvas: &mut Canvas) {
        for (x, y) in canvas.tiles_in(&self.bounds) {
            self.paint_tile(canvas, x, y);
            self.paint_roof(canvas, x, y);
        }
    }

    fn paint_tile(&self, canvas: &mut Canvas, x: u16, y: u16) {
        let near = |dx, dy| self.plan.symbol(i32::from(x - self.bounds.x1) + dx, i32::from(y - self.bounds.y1) + dy);
        let is_doorway = |dx, dy| near(dx, dy).is_some_and(|symbol| symbol.part == Some(BuildingPart::Doorway));
        let Some(symbol) = near(0, 0) else {
            // No tree or street lamp may stand before a door.
            if is_doorway(0, -1) || is_doorway(-1, 0) {
                canvas.lay(x, y, canvas.ground(x, y), canvas.height(x, y));
            }
            return;
        };
        let is_wall = |dx, dy| near(dx, dy).is_some_and(|symbol| symbol.is_wall);
        let joins = WallJoins { west: is_wall(-1, 0), north: is_wall(0, -1) };
        canvas.lay(x, y, symbol.ground.unwrap_or(canvas.ground(x, y)), symbol.z);

        // The tiles of the north and west walls lie outside the building, so they get no floor.
        let floor = self.style.and_then(|style| style.floor).filter(|_| near(-1, -1).is_some());
        let wall = self.style.and_then(|style| match symbol.part? {
            BuildingPart::Wall => Some(style.wall),
            BuildingPart::Window => Some(style.window),
            BuildingPart::Doorway => None,
        });
        let mut z = symbol.base;
        for thing in floor.into_iter().chain(wall).chain(symbol.stack.iter().copied()) {
            canvas.put(x, y, z, thing, joins);
            z = z.saturating_add_unsigned(canvas.palette.kind(thing).height);
        }
    }

    /// A ridge runs from north to south, with a gable over the south wall.
    fn paint_roof(&self, canvas: &mut Canvas, x: u16, y: u16) {
        let Some(Style { roof: Some(roof), gable, .. }) = self.style else { return };
        if x == self.bounds.x1 || y == self.bounds.y1 {
            return;
        }
        let (from_west, from_east) = (x - self.bounds.x1 - 1, self.bounds.x2 - x);
        let courses = from_west.min(from_east) as i8;
        let height = |course: i8| STOREY_HEIGHT + course * ROOF_PITCH;
        if let Some(gable) = gable.filter(|_| y + 1 == self.bounds.y2) {
            (0..courses).for_each(|course| canvas.put_variant(x, y, height(course), gable, 0));
        }
        let west_ridge_or_east = (from_west.cmp(&from_east) as i32 + 1) as u32;
        canvas.put_variant(x, y, height(courses), roof, west_ridge_or_east);
    }
}
