//! What is put in the world once and stays: doors, signs, shopkeepers. `[[fixture]]` in `templates/fixtures/`.

use serde::Deserialize;
use strum::IntoEnumIterator;

use super::{Basics, Catalogue, Loaded, Sources};
use crate::model::{Direction, Facet, Key, Position, Props};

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
}

/// By `<facet>/<id>`, as in `trammel/jhelom_ankh`.
pub(super) fn load(sources: &Sources, basics: &Basics) -> Loaded<Catalogue<Fixture>> {
    let locate = |fixture: &Fixture, facet| {
        let origin = fixture.place.as_ref().and_then(|id| basics.places.get(id));
        let origin = origin.map_or(Position::new(facet, 0, 0, 0), |place| place.on(facet));
        let (x, y) = (i16::try_from(fixture.x).ok()?, i16::try_from(fixture.y).ok()?);
        Position { z: origin.z.saturating_add(fixture.z), ..origin }.offset(x.into(), y.into())
    };
    let written = sources.catalogue::<Fixture>("templates/fixtures/", "fixture", |fixture| {
        fixture.ensure(
            fixture.item.is_some() != fixture.mobile.is_some(),
            "id",
            "a fixture is one `item` or one `mobile`",
        )?;
        fixture.item.iter().try_for_each(|id| fixture.refer("item", id, &basics.items).map(drop))?;
        fixture.mobile.iter().try_for_each(|id| fixture.refer("mobile", id, &basics.mobiles).map(drop))?;
        fixture.place.iter().try_for_each(|id| fixture.refer("place", id, &basics.places).map(drop))?;
        fixture.ensure(locate(fixture, Facet::Trammel).is_some(), "x", "this is off the map")
    })?;
    let placed = itertools::iproduct!(Facet::iter(), &written).filter_map(|(facet, (id, fixture))| {
        let position = locate(fixture, facet).filter(|_| fixture.facet.is_none_or(|only| only == facet))?;
        Some((format!("{}/{id}", facet.to_string().to_lowercase()).into(), Fixture { position, ..fixture.clone() }))
    });
    Ok(placed.collect())
}
