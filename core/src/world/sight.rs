//! Who can see what. It follows from positions alone, so no list of seen things is kept.

use super::{World, player_grid::Viewer};
use crate::model::{Conditions, EntityId, ItemId, ItemPlace, Layer, Mobile, MobileId, Position};

pub const VIEW_RANGE: u16 = 18;

pub(super) fn is_concealed(conditions: Conditions) -> bool {
    conditions.hidden || (conditions.dead && !conditions.at_war)
}

impl World {
    /// Whether a mobile is not concealed from the viewer. The living see a ghost only when it is at war.
    pub fn can_see(&self, viewer: MobileId, subject: &Mobile) -> bool {
        let sees_ghosts = |viewer: &Mobile| !viewer.is_alive() && !subject.conditions.hidden;
        !is_concealed(*subject.conditions)
            || viewer == subject.id
            || self.mobile(viewer).is_ok_and(|viewer| viewer.power().is_staff() || sees_ghosts(viewer))
    }

    /// Whether a player's client knows of a thing. A serial for which this is false was forged, or is stale.
    pub fn is_in_view(&self, player: MobileId, entity: EntityId) -> bool {
        self.within(VIEW_RANGE, player, entity)
            && match entity {
                EntityId::Mobile(id) => self.mobile(id).is_ok_and(|mobile| self.can_see(player, mobile)),
                EntityId::Item(id) => {
                    self.holder(id) == Some(player) || self.item_viewers(id).any(|it| it.player == player)
                }
            }
    }

    /// Whether no wall or shut door is between the two.
    pub fn in_line_of_sight(&self, one: impl Into<EntityId>, other: impl Into<EntityId>) -> bool {
        match (self.position_of(one), self.position_of(other)) {
            (Ok(from), Ok(to)) => self.terrain().sees(from, to) && !self.has_door_between(from, to),
            _ => false,
        }
    }

    fn has_door_between(&self, from: Position, to: Position) -> bool {
        let (from, to) = (from.min(to), from.max(to));
        let tiles = i32::from(from.distance(to));
        let along =
            |start: u16, end: u16, n: i32| (2 * (i32::from(end) - i32::from(start)) * n + tiles).div_euclid(2 * tiles);
        let mut between = (1..tiles).filter_map(|n| from.offset(along(from.x, to.x, n), along(from.y, to.y, n)));
        between.any(|at| self.obstacle_at(at).is_some_and(|obstacle| self.is_a(obstacle, "door")))
    }

    pub(super) fn item_viewers(&self, id: ItemId) -> impl Iterator<Item = Viewer> {
        let place = self.item(id).ok().map(|item| item.place);
        let sees = move |player: MobileId| match place {
            Some(ItemPlace::Inside(container, _)) => {
                self.item(container).is_ok_and(|pack| pack.place == ItemPlace::Worn(player, Layer::Backpack))
                    || self.online_state(player).is_ok_and(|online_state| online_state.opened.contains(&container))
            }
            Some(ItemPlace::Worn(bearer, layer)) => {
                layer.is_shown() && self.mobile(bearer).is_ok_and(|bearer| self.can_see(player, bearer))
            }
            _ => true,
        };
        let near = self.position_of(id).into_iter().flat_map(|at| self.player_grid.near(at, VIEW_RANGE));
        near.map(|viewer| viewer.what).filter(move |viewer| sees(viewer.player))
    }
}
