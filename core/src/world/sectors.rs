//! What is near a tile. Sectors with no player near sleep.

use crate::model::{Area, EntityId, Facet, ItemId, MobileId, Position};

const SIDE: u16 = 16;
const COLUMNS: usize = (Facet::WIDTH / SIDE) as usize;
const PER_FACET: usize = COLUMNS * (Facet::HEIGHT / SIDE) as usize;
/// Sectors along one side of a page.
const PAGE_SIDE: u16 = 8;
const PAGE: usize = (PAGE_SIDE * PAGE_SIDE) as usize;
/// A player keeps the sectors this many to each side awake.
const WAKING_REACH: u16 = 2;

/// Its position is kept here, so that a search reads no entity.
#[derive(Clone, Copy)]
pub(super) struct Positioned<T> {
    pub what: T,
    pub at: Position,
}

#[derive(Default)]
pub(super) struct Sector {
    /// All but the players who are online, who are in the `PlayerGrid`.
    pub mobiles: Vec<Positioned<MobileId>>,
    pub items: Vec<Positioned<ItemId>>,
    /// Those of the items that may stop a walker.
    pub obstacles: Vec<Positioned<ItemId>>,
}

type Page = [Option<Box<Sector>>; PAGE];

pub(super) struct Sectors {
    /// Paged, so that neighbours lie together in memory and empty land takes none.
    pages: Vec<Option<Box<Page>>>,
    players_near: Vec<u32>,
}

fn index(facet: Facet, column: u16, row: u16) -> usize {
    let page = usize::from(row / PAGE_SIDE) * COLUMNS / usize::from(PAGE_SIDE) + usize::from(column / PAGE_SIDE);
    facet as usize * PER_FACET + page * PAGE + usize::from(row % PAGE_SIDE * PAGE_SIDE + column % PAGE_SIDE)
}

fn index_of(at: Position) -> usize {
    index(at.facet, at.x.min(Facet::WIDTH - 1) / SIDE, at.y.min(Facet::HEIGHT - 1) / SIDE)
}

/// The column and row of each cell of a grid that an area reaches into.
pub(super) fn cells(area: Area, side: u16) -> impl Iterator<Item = (u16, u16)> {
    (area.y1 / side..area.y2 / side + 1)
        .flat_map(move |row| (area.x1 / side..area.x2 / side + 1).map(move |column| (column, row)))
}

fn indexes_around(centre: Position, tiles: u16) -> impl Iterator<Item = usize> {
    cells(Area::around(centre, tiles), SIDE).map(move |(column, row)| index(centre.facet, column, row))
}

pub(super) fn share_a_sector(one: Position, other: Position) -> bool {
    index_of(one) == index_of(other)
}

pub(super) fn unlist<T>(list: &mut Vec<Positioned<T>>, is_it: impl Fn(&T) -> bool) -> Option<T> {
    let place = list.iter().rposition(|spotted| is_it(&spotted.what))?;
    Some(list.swap_remove(place).what)
}

impl Sectors {
    pub fn new() -> Sectors {
        Sectors { pages: (0..2 * PER_FACET / PAGE).map(|_| None).collect(), players_near: vec![0; 2 * PER_FACET] }
    }

    fn get(&self, index: usize) -> Option<&Sector> {
        self.pages[index / PAGE].as_ref()?[index % PAGE].as_deref()
    }

    pub fn at(&self, at: Position) -> Option<&Sector> {
        self.get(index_of(at))
    }

    pub fn at_mut(&mut self, at: Position) -> &mut Sector {
        let index = index_of(at);
        let page = self.pages[index / PAGE].get_or_insert_with(|| Box::new([const { None }; PAGE]));
        page[index % PAGE].get_or_insert_default()
    }

    pub fn add_mobile(&mut self, mobile: MobileId, at: Position) {
        self.at_mut(at).mobiles.push(Positioned { what: mobile, at });
    }

    pub fn remove_mobile(&mut self, mobile: MobileId, at: Position) {
        unlist(&mut self.at_mut(at).mobiles, |&listed| listed == mobile);
    }

    /// What one of the sectors' lists holds within so many tiles, in no set order.
    pub fn near<T: Copy + 'static>(
        &self,
        centre: Position,
        tiles: u16,
        list: impl Fn(&Sector) -> &[Positioned<T>],
    ) -> impl Iterator<Item = Positioned<T>> {
        let sectors = indexes_around(centre, tiles).filter_map(|index| self.get(index));
        sectors.flat_map(list).copied().filter(move |it| it.at.is_within(tiles, centre))
    }

    /// No fewer than the items within so many tiles. It reads none of them.
    pub fn most_items_near(&self, centre: Position, tiles: u16) -> usize {
        indexes_around(centre, tiles).filter_map(|index| self.get(index)).map(|sector| sector.items.len()).sum()
    }

    /// Visits the mobiles and items within so many tiles of `here` but not of `there`. After a step that is one edge of
    /// the view, and only the sectors on that edge are read.
    pub fn visit_only_near(
        &self,
        here: Position,
        there: Option<Position>,
        tiles: u16,
        visit: &mut dyn FnMut(EntityId),
    ) {
        let view = Area::around(here, tiles);
        let other = there.filter(|there| there.facet == here.facet).map(|there| Area::around(there, tiles));
        let is_new = |at: Position| other.is_none_or(|other| !other.contains(at)) && view.contains(at);
        for row in view.y1 / SIDE..view.y2 / SIDE + 1 {
            let (y1, y2) = (view.y1.max(row * SIDE), view.y2.min(row * SIDE + SIDE - 1));
            for column in view.x1 / SIDE..view.x2 / SIDE + 1 {
                let (x1, x2) = (view.x1.max(column * SIDE), view.x2.min(column * SIDE + SIDE - 1));
                if other.is_some_and(|other| x1 >= other.x1 && x2 <= other.x2 && y1 >= other.y1 && y2 <= other.y2) {
                    continue;
                }
                let Some(sector) = self.get(index(here.facet, column, row)) else { continue };
                for mobile in sector.mobiles.iter().filter(|it| is_new(it.at)) {
                    visit(mobile.what.into());
                }
                for item in sector.items.iter().filter(|it| is_new(it.at)) {
                    visit(item.what.into());
                }
            }
        }
    }

    pub fn is_awake(&self, at: Position) -> bool {
        self.players_near[index_of(at)] > 0
    }

    /// Counts a player in, and returns the mobiles of the sectors that this wakes.
    pub fn player_came(&mut self, at: Position) -> Vec<MobileId> {
        let mut woken = Vec::new();
        for index in indexes_around(at, WAKING_REACH * SIDE) {
            self.players_near[index] += 1;
            if let (1, Some(sector)) = (self.players_near[index], self.get(index)) {
                woken.extend(sector.mobiles.iter().map(|spotted| spotted.what));
            }
        }
        woken
    }

    pub fn player_went(&mut self, at: Position) {
        for index in indexes_around(at, WAKING_REACH * SIDE) {
            self.players_near[index] -= 1;
        }
    }
}
