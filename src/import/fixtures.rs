//! The `[[fixture]]` that a teleporter, a sign, a door or a piece of decoration becomes.

use std::collections::{BTreeMap, BTreeSet};

use liegeward_core::{
    content::Content,
    model::{Facet, Position},
};
use serde::Serialize;

use super::{
    Import,
    data_folder::{DataFile, Point},
    overlay::ID_PREFIX,
    report::Loss,
};

/// A UO client draws nothing for it. The cave mouth or the stair under a teleporter is on its map.
pub const UNSEEN: u16 = 1;

#[derive(Clone, Default, Serialize)]
pub struct Fixture {
    pub item: String,
    pub name: Option<String>,
    pub graphic: Option<u16>,
    pub hue: Option<u16>,
    pub to: Option<Site>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub props: BTreeMap<&'static str, String>,
}

/// A fixture with no facet is on both, and a destination with none is on its teleporter's.
#[derive(Clone, Copy, Serialize)]
pub struct Site {
    facet: Option<Facet>,
    x: u16,
    y: u16,
    z: i8,
}

impl Site {
    pub fn new(facet: Option<Facet>, point: Point) -> Result<Site, Loss> {
        let Position { x, y, z, .. } = point.on(facet.unwrap_or_default())?;
        Ok(Site { facet, x, y, z })
    }
}

#[derive(Serialize)]
struct Entry<'a> {
    id: String,
    #[serde(flatten)]
    at: Site,
    #[serde(flatten)]
    fixture: &'a Fixture,
}

/// What a position can have only one of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Teleporter,
    Sign,
    Door,
    Graphic(u16),
}

pub struct Taken(BTreeSet<(Position, Slot)>);

impl Taken {
    /// By the world's own fixtures.
    pub fn by(content: &Content) -> Taken {
        let mut taken = BTreeSet::new();
        for (_, fixture) in content.fixtures.iter().filter(|(id, _)| !id.contains(ID_PREFIX)) {
            let Some(item) = fixture.item.as_ref().and_then(|id| content.items.get(id)) else { continue };
            for (kind, slot) in [("teleporter", Slot::Teleporter), ("sign", Slot::Sign), ("door", Slot::Door)] {
                if item.is(kind) {
                    taken.insert((fixture.position, slot));
                }
            }
        }
        Taken(taken)
    }

    /// The site is on those of the facets where the slot was free.
    pub fn claim(&mut self, facets: &[Facet], point: Point, slot: Slot) -> Result<Site, Loss> {
        let mut free = Vec::new();
        for &facet in facets {
            if self.0.insert((point.on(facet)?, slot)) {
                free.push(facet);
            }
        }
        match free[..] {
            [] => Err(Loss::new("one is there already")),
            [only] => Site::new(Some(only), point),
            _ => Site::new(None, point),
        }
    }
}

pub fn add(import: &mut Import, file: &DataFile, at: Site, fixture: &Fixture) {
    let id = import.overlay.new_id(file, &format!("{}_{}", at.x, at.y));
    import.overlay.add("fixtures", "fixture", file, &Entry { id, at, fixture });
}
