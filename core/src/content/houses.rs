//! What players can build on a deed: `[[house]]` in `templates/data/houses*.toml`.

use std::sync::Arc;

use serde::Deserialize;

use super::{ContentFiles, TemplateMap, items::ItemTemplates, maps::MapParts};
use crate::model::{
    Gold, Key,
    terrain::{BuildingPiece, TileFlags},
};

/// A deed's square, less a path all round, so that no house can block a way.
pub const MAX_SIDE: u8 = 9;
const STOREY_HEIGHT: i8 = 20;
const HEADROOM: i8 = 16;
const MAX_STOREYS: usize = 3;
/// What one UO packet draws.
const MAX_PIECES: usize = 750;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HousePlan {
    /// With no article.
    pub name: String,
    pub description: String,
    pub price: Gold,
    /// How many items it keeps.
    pub storage: usize,
    /// How many pets its pen holds.
    #[serde(default)]
    pub pen: usize,
    /// From the ground up.
    storeys: Vec<Storey>,
    #[serde(default)]
    pub doors: Vec<HouseDoor>,
    #[serde(skip)]
    pub pieces: Arc<[BuildingPiece]>,
    /// Of the ground floor's plan, east to west and north to south.
    #[serde(skip)]
    pub size: (u8, u8),
}

/// A plan and a style of `templates/maps/`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Storey {
    plan: String,
    style: Option<String>,
}

/// Counted from the north-west corner.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HouseDoor {
    pub item: Key,
    pub x: u8,
    pub y: u8,
}

pub(super) fn load(sources: &ContentFiles, items: &ItemTemplates, parts: Option<&MapParts>) -> TemplateMap<HousePlan> {
    let mut houses = sources.template_map::<HousePlan>("templates/data/houses", "house", |house| {
        house.ensure((1..=MAX_STOREYS).contains(&house.storeys.len()), "storeys", "a house has 1 to 3 storeys");
        let Some(parts) = parts else { return };
        match draw(&house.storeys, parts) {
            Ok((pieces, (width, depth))) => {
                for door in &house.doors {
                    house.refer("item", &door.item, items);
                    house.ensure(door.x < width && door.y < depth, &door.item, "this door is outside the plan");
                    let is_walled_up = pieces.iter().any(|piece| blocks(piece, door));
                    house.ensure(
                        !is_walled_up,
                        "doors",
                        &format!("{}, {} is no doorway: something stands there", door.x, door.y),
                    );
                    let is_door = items.get(&door.item).is_none_or(|item| item.is("door"));
                    house.ensure(is_door, "doors", &format!("`{}` does not have `door` among its kinds", door.item));
                }
            }
            Err(cause) => house.fault("storeys", cause),
        }
    });
    for house in houses.values_mut() {
        if let Some(Ok((pieces, size))) = parts.map(|parts| draw(&house.storeys, parts)) {
            (house.pieces, house.size) = (pieces.into(), size);
        }
    }
    houses
}

fn blocks(piece: &BuildingPiece, door: &HouseDoor) -> bool {
    (piece.x, piece.y) == (door.x, door.y) && piece.z < HEADROOM && piece.flags.has(TileFlags::IMPASSABLE)
}

/// The pieces of all storeys, and the size of the lowest.
fn draw(storeys: &[Storey], parts: &MapParts) -> Result<(Vec<BuildingPiece>, (u8, u8)), String> {
    let (mut pieces, mut size) = (Vec::new(), (MAX_SIDE, MAX_SIDE));
    for (level, storey) in (0..).zip(storeys.iter().take(MAX_STOREYS)) {
        let (drawn, (width, depth)) = parts.pieces(&storey.plan, storey.style.as_deref())?;
        if width > size.0 || depth > size.1 {
            return Err(format!("the plan `{}` is larger than {} by {} tiles", storey.plan, size.0, size.1));
        }
        if level == 0 {
            size = (width, depth);
        }
        let raised = |piece: BuildingPiece| BuildingPiece { z: piece.z.saturating_add(level * STOREY_HEIGHT), ..piece };
        pieces.extend(drawn.into_iter().map(raised));
    }
    if pieces.len() > MAX_PIECES {
        return Err(format!("this house has {} pieces, and the most is {MAX_PIECES}", pieces.len()));
    }
    Ok((pieces, size))
}
