//! Where the players who are online are. Every step and every word asks, so they have a grid of their own, coarser than
//! the sectors, and are not listed in those.

use super::{
    VIEW_RANGE,
    sectors::{Positioned, cells, unlist},
};
use crate::{
    model::{Area, Facet, MobileId, Position, prefetch},
    protocol::Recipient,
};

/// A view then reaches into two or three cells on average.
const SIDE: u16 = 64;
const COLUMNS: usize = (Facet::WIDTH / SIDE) as usize;
const PER_FACET: usize = COLUMNS * (Facet::HEIGHT / SIDE) as usize;

#[derive(Clone, Copy)]
pub(super) struct Viewer {
    pub player: MobileId,
    pub recipient: Recipient,
}

/// Those who see a step. The world keeps one, so that a step allocates nothing.
#[derive(Default)]
pub(super) struct StepViewers {
    pub throughout: Vec<Viewer>,
    pub only_before: Vec<Viewer>,
    pub only_after: Vec<Viewer>,
}

pub(super) struct PlayerGrid(Vec<Vec<Positioned<Viewer>>>);

fn index(facet: Facet, (column, row): (u16, u16)) -> usize {
    facet as usize * PER_FACET + usize::from(row) * COLUMNS + usize::from(column)
}

impl PlayerGrid {
    pub fn new() -> PlayerGrid {
        PlayerGrid(vec![Vec::new(); 2 * PER_FACET])
    }

    fn cell(&mut self, at: Position) -> &mut Vec<Positioned<Viewer>> {
        &mut self.0[index(at.facet, (at.x.min(Facet::WIDTH - 1) / SIDE, at.y.min(Facet::HEIGHT - 1) / SIDE))]
    }

    pub fn add(&mut self, viewer: Viewer, at: Position) {
        self.cell(at).push(Positioned { what: viewer, at });
    }

    pub fn remove(&mut self, player: MobileId, at: Position) -> Option<Viewer> {
        unlist(self.cell(at), |viewer| viewer.player == player)
    }

    /// Returns whether that mobile is a player who is online.
    pub fn shift(&mut self, player: MobileId, from: Position, to: Position) -> bool {
        let Some(viewer) = self.remove(player, from) else { return false };
        self.add(viewer, to);
        true
    }

    fn lists_around(&self, centre: Position, tiles: u16) -> impl Iterator<Item = &[Positioned<Viewer>]> {
        cells(Area::around(centre, tiles), SIDE).map(move |cell| self.0[index(centre.facet, cell)].as_slice())
    }

    pub fn prefetch(&self, centre: Position) {
        self.lists_around(centre, VIEW_RANGE).for_each(prefetch);
    }

    /// In no set order.
    pub fn near(&self, centre: Position, tiles: u16) -> impl Iterator<Item = Positioned<Viewer>> {
        self.lists_around(centre, tiles).flatten().copied().filter(move |viewer| viewer.at.is_within(tiles, centre))
    }

    pub fn players_near(&self, centre: Position, tiles: u16) -> impl Iterator<Item = Positioned<MobileId>> {
        self.near(centre, tiles).map(|viewer| Positioned { what: viewer.what.player, at: viewer.at })
    }

    /// The players who have `here` in view but not `there`.
    pub fn only_seeing(&self, here: Position, there: Position) -> Vec<Viewer> {
        self.near(here, VIEW_RANGE).filter(|it| !it.at.is_within(VIEW_RANGE, there)).map(|it| it.what).collect()
    }

    /// Sorts the players round a step, but for the walker, in one pass.
    pub fn find_step_viewers(&self, walker: MobileId, from: Position, to: Position, found: &mut StepViewers) {
        found.throughout.clear();
        found.only_before.clear();
        found.only_after.clear();
        for list in self.lists_around(to, VIEW_RANGE + 1) {
            for &Positioned { what: viewer, at } in list {
                let distance = at.distance(to);
                if distance > VIEW_RANGE + 1 || viewer.player == walker {
                    continue;
                }
                let saw = distance < VIEW_RANGE || at.is_within(VIEW_RANGE, from);
                match (saw, distance <= VIEW_RANGE) {
                    (true, true) => found.throughout.push(viewer),
                    (true, false) => found.only_before.push(viewer),
                    (false, true) => found.only_after.push(viewer),
                    (false, false) => {}
                }
            }
        }
    }
}
