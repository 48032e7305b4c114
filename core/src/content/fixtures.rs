//! What is put in the world once and stays: doors, signs, shopkeepers. `[[fixture]]` in `templates/fixtures/`.

use serde::Deserialize;
use strum::IntoEnumIterator;

use super::{Basics, Catalogue, Loaded, Sources, places::Places};
use crate::model::{Direction, Facet, Key, Position, Props};

/// The prop that holds the `Position` to which a teleporter leads.
pub const DESTINATION: &str = "to";

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fixture {
    /// Worked out from the keys below.
    #[serde(skip)]
    pub position: Position,

    pub item: Option<Key>,
    pub mobile: Option<Key>,
    pub name: Option<Key>,
    /// Both, if left out.
    facet: Option<Facet>,
    /// With a place, `x`, `y` and `z` count from it, and the fixture settles on the nearest tile to stand on.
    pub place: Option<Key>,
    #[serde(default)]
    x: i32,
    #[serde(default)]
    y: i32,
    #[serde(default)]
    z: i8,
    #[serde(default)]
    pub facing: Direction,
    #[serde(default)]
    pub props: Props,
    /// Where a teleporter leads. The item gets it as its prop `to`.
    to: Option<Destination>,
    #[serde(skip)]
    pub destination: Option<Position>,
}

/// Read as a fixture's own position is. With no facet, it is on the fixture's.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Destination {
    facet: Option<Facet>,
    place: Option<Key>,
    x: i32,
    y: i32,
    z: i8,
}

impl Destination {
    fn locate(&self, facet: Facet, places: &Places) -> Option<Position> {
        let facet = self.facet.unwrap_or(facet);
        let origin = self.place.as_ref().and_then(|id| places.get(id));
        let origin = origin.map_or(Position::new(facet, 0, 0, 0), |place| place.on(facet));
        let (x, y) = (i16::try_from(self.x).ok()?, i16::try_from(self.y).ok()?);
        Position { z: origin.z.saturating_add(self.z), ..origin }.offset(x.into(), y.into())
    }
}

impl Fixture {
    fn site(&self) -> Destination {
        Destination { facet: self.facet, place: self.place.clone(), x: self.x, y: self.y, z: self.z }
    }

    /// As it stands on that facet, if it does.
    fn on(&self, facet: Facet, places: &Places) -> Option<Fixture> {
        let position = self.site().locate(facet, places).filter(|position| position.facet == facet)?;
        let destination = self.to.as_ref().and_then(|to| to.locate(facet, places));
        let mut fixture = Fixture { position, destination, ..self.clone() };
        fixture.props.extend(destination.map(|to| (DESTINATION.into(), serde_json::json!(to))));
        Some(fixture)
    }
}

/// By `<facet>/<id>`, as in `trammel/jhelom_ankh`.
pub(super) fn load(sources: &Sources, basics: &Basics) -> Loaded<Catalogue<Fixture>> {
    let written = sources.catalogue::<Fixture>("templates/fixtures/", "fixture", |fixture| {
        fixture.ensure(
            fixture.item.is_some() != fixture.mobile.is_some(),
            "id",
            "a fixture is one `item` or one `mobile`",
        )?;
        fixture.item.iter().try_for_each(|id| fixture.refer("item", id, &basics.items).map(drop))?;
        fixture.mobile.iter().try_for_each(|id| fixture.refer("mobile", id, &basics.mobiles).map(drop))?;
        for spot in [&fixture.site()].into_iter().chain(&fixture.to) {
            spot.place.iter().try_for_each(|id| fixture.refer("place", id, &basics.places).map(drop))?;
            fixture.ensure(spot.locate(Facet::Trammel, &basics.places).is_some(), "x =", "this is off the map")?;
        }
        Ok(())
    })?;
    let placed = itertools::iproduct!(Facet::iter(), &written).filter_map(|(facet, (id, fixture))| {
        Some((format!("{}/{id}", facet.to_string().to_lowercase()).into(), fixture.on(facet, &basics.places)?))
    });
    Ok(placed.collect())
}
