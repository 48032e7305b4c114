//! The UO client's height rules. The client checks each step itself, so any difference would show as a stumble.

use serde::{Deserialize, Serialize};

use super::cache::{Column, Ground, Piece};
use super::{Terrain, TileFlags};
use crate::model::{Direction, Position};

pub(super) const BODY_HEIGHT: i16 = 16;
/// How far above its footing a walker can step.
const STEP_HEIGHT: i16 = 2;
/// How many tiles farther off a place may be, and still be chosen for being on the right storey.
const STOREY_DETOUR: i32 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WalkerKind {
    /// Walks, and needs both flanks of a diagonal to be clear.
    Player,
    /// Walks, and slips round a corner if one flank is clear.
    #[default]
    Creature,
    Swimmer,
    Amphibian,
}

impl WalkerKind {
    fn walks(self) -> bool {
        !matches!(self, WalkerKind::Swimmer)
    }

    fn swims(self) -> bool {
        matches!(self, WalkerKind::Swimmer | WalkerKind::Amphibian)
    }

    fn is_borne_by_land(self, ground: Ground) -> bool {
        match ground {
            Ground::Firm => self.walks(),
            Ground::Water => self.swims(),
            Ground::Impassable | Ground::Hole => false,
        }
    }

    fn is_borne_by(self, piece: &Piece) -> bool {
        if piece.flags.has(TileFlags::WET) && self.swims() {
            return true;
        }
        self.walks() && piece.flags.has(TileFlags::SURFACE) && !piece.flags.has(TileFlags::IMPASSABLE)
    }

    pub(super) fn rounds_corner(self, left_is_clear: bool, right_is_clear: bool) -> bool {
        if self == WalkerKind::Player { left_is_clear && right_is_clear } else { left_is_clear || right_is_clear }
    }
}

/// The bottom and the top of whatever a walker stands on.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    base: i16,
    top: i16,
}

impl Footing {
    /// For somebody who is put down rather than walking in: everything is in reach, and nothing was underfoot.
    const ANY: Footing = Footing { base: i16::MIN, top: i16::MAX - STEP_HEIGHT };
}

impl Terrain {
    /// Where one step leads, or `None` if the terrain is in the way.
    pub fn step(&self, from: Position, direction: Direction, gait: WalkerKind) -> Option<Position> {
        let footing = self.footing(from, gait)?;
        let to = self.enter(from, footing, direction, gait)?;
        let is_clear = |turn| self.enter(from, footing, direction.turned(turn), gait).is_some();
        (!direction.is_diagonal() || gait.rounds_corner(is_clear(-1), is_clear(1))).then_some(to)
    }

    /// The place to stand on that tile whose height is nearest to `near.z`.
    pub fn stand_at(&self, near: Position) -> Option<Position> {
        self.stand_at_as(near, WalkerKind::Creature)
    }

    /// Where a thing that is put down there lies: on a table or counter of that height, or else where one would stand.
    pub fn resting_place(&self, near: Position) -> Option<Position> {
        let (pieces, z) = (self.column(near)?.pieces, i16::from(near.z));
        let is_borne = pieces.iter().any(|piece| piece.flags.has(TileFlags::SURFACE) && piece.top() == z);
        let is_buried = pieces.iter().any(|piece| (piece.base()..piece.top()).contains(&z));
        if is_borne && !is_buried { Some(near) } else { self.stand_at(near) }
    }

    /// As [`Terrain::stand_at`], for those that swim too.
    pub fn stand_at_as(&self, near: Position, gait: WalkerKind) -> Option<Position> {
        self.column(near)?.level_for(Footing::ANY, near.z, gait).map(|z| Position { z, ..near })
    }

    /// The closest place to stand, searching ring by ring. The storey of `near.z` is preferred to a slightly closer roof.
    pub fn nearest_standing(&self, near: Position, radius: u16) -> Option<Position> {
        let mut on_another_storey: Option<Position> = None;
        for ring in 0..=i32::from(radius) {
            let offsets = (-ring..=ring).flat_map(|dy| {
                let stride = if dy.abs() == ring { 1 } else { 2 * ring as usize };
                (-ring..=ring).step_by(stride).map(move |dx| (dx, dy))
            });
            let places = offsets.filter_map(|(dx, dy)| {
                let place = self.stand_at(near.offset(dx, dy)?)?;
                Some((i16::from(place.z.abs_diff(near.z)) >= BODY_HEIGHT, dx.abs() + dy.abs(), place))
            });
            match places.min() {
                Some((false, _, place)) => return Some(place),
                Some((true, _, place)) => on_another_storey = on_another_storey.or(Some(place)),
                None => {}
            }
            if on_another_storey.is_some_and(|place| i32::from(place.distance(near)) + STOREY_DETOUR <= ring) {
                break;
            }
        }
        on_another_storey
    }

    pub(super) fn footing(&self, at: Position, gait: WalkerKind) -> Option<Footing> {
        Some(self.column(at)?.footing(at.z.into(), gait))
    }

    /// A step with no thought for the flanks of a diagonal.
    pub(super) fn enter(
        &self,
        from: Position,
        footing: Footing,
        direction: Direction,
        gait: WalkerKind,
    ) -> Option<Position> {
        let to = from.neighbour(direction)?;
        self.column(to)?.level_for(footing, from.z, gait).map(|z| Position { z, ..to })
    }
}

impl Column<'_> {
    fn footing(&self, z: i16, gait: WalkerKind) -> Footing {
        let mut footing = Footing { base: z, top: z };
        let mut level = i16::MIN;
        if gait.is_borne_by_land(self.ground) && self.centre <= z {
            footing = Footing { base: self.low, top: self.high.max(z) };
            level = self.centre;
        }
        for piece in self.pieces {
            let bears = piece.flags.has(TileFlags::SURFACE) || gait.is_borne_by(piece);
            if bears && level <= piece.level() && piece.level() <= z {
                footing = Footing { base: piece.base(), top: piece.top().max(footing.top) };
                level = piece.level();
            }
        }
        footing
    }

    /// Of the levels that can be reached from `footing`, the nearest to `near`, and the lower on a tie.
    fn level_for(&self, footing: Footing, near: i8, gait: WalkerKind) -> Option<i8> {
        let reach = footing.top + STEP_HEIGHT;
        let head_at = |level: i16| level.max(footing.base) + BODY_HEIGHT;
        let rank = |level: i16| ((level - i16::from(near)).abs(), level);
        let mut best = None;
        let mut consider = |level: i16| {
            if best.is_none_or(|best| rank(level) < rank(best)) && self.has_room(level, head_at(level)) {
                best = Some(level);
            }
        };
        if gait.is_borne_by_land(self.ground) && self.low <= reach {
            consider(self.centre);
        }
        for piece in self.pieces {
            let edge = if piece.flags.has(TileFlags::BRIDGE) { piece.base() } else { piece.top() };
            if gait.is_borne_by(piece) && edge <= reach && !self.buries(piece, head_at(piece.level())) {
                consider(piece.level());
            }
        }
        best.and_then(|level| i8::try_from(level).ok())
    }

    fn has_room(&self, feet: i16, head: i16) -> bool {
        let solid = TileFlags::IMPASSABLE | TileFlags::SURFACE;
        !self.pieces.iter().any(|piece| piece.flags.has(solid) && piece.level() > feet && piece.base() < head)
    }

    /// A cellar deep enough for the walker's head to stay below the land is not buried.
    fn buries(&self, piece: &Piece, head: i16) -> bool {
        let lip = piece.top().min(piece.base() + STEP_HEIGHT);
        self.ground != Ground::Hole && lip.max(piece.level()) < self.centre && head > self.low
    }
}
