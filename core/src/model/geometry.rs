//! Where things are: facets, tiles, directions and rectangles.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoStaticStr};

crate::messages! {
    NORTH("direction-north") = "north";
    NORTHEAST("direction-northeast") = "northeast";
    EAST("direction-east") = "east";
    SOUTHEAST("direction-southeast") = "southeast";
    SOUTH("direction-south") = "south";
    SOUTHWEST("direction-southwest") = "southwest";
    WEST("direction-west") = "west";
    NORTHWEST("direction-northwest") = "northwest";
    POSITION("position") = "{ $x }, { $y }, { $z } on { $facet }";
}

/// One of the two worlds that share a geography. The numbers are the UO client's.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumIter,
    EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(ascii_case_insensitive)]
pub enum Facet {
    Felucca = 0,
    #[default]
    Trammel = 1,
}

impl Facet {
    pub const WIDTH: u16 = 7168;
    pub const HEIGHT: u16 = 4096;
}

/// Clockwise from north, numbered as on the UO wire. North is towards smaller y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    #[default]
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    pub const ALL: [Direction; 8] = {
        use Direction::*;
        [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
    };

    /// Only the low three bits count.
    pub fn from_bits(bits: u8) -> Direction {
        Self::ALL[usize::from(bits & 7)]
    }

    pub fn offset(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    /// Turned clockwise by eighths of a circle.
    pub fn turned(self, eighths: i8) -> Direction {
        Self::from_bits((self as u8).wrapping_add_signed(eighths))
    }

    pub fn is_diagonal(self) -> bool {
        self as u8 & 1 == 1
    }

    pub fn abbreviation(self) -> &'static str {
        ["n", "ne", "e", "se", "s", "sw", "w", "nw"][self as usize]
    }

    /// As it is typed, in any language: `northeast`.
    pub fn key(self) -> &'static str {
        self.into()
    }

    /// Reads `ne` or `northeast`, in any case.
    pub fn parse(word: &str) -> Option<Direction> {
        let mut all = Self::ALL.into_iter();
        all.find(|way| word.eq_ignore_ascii_case(way.abbreviation()) || word.eq_ignore_ascii_case(way.key()))
    }
}

/// As players read it.
impl fmt::Display for Direction {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        [NORTH, NORTHEAST, EAST, SOUTHEAST, SOUTH, SOUTHWEST, WEST, NORTHWEST][*self as usize].fmt(out)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub facet: Facet,
    pub x: u16,
    pub y: u16,
    pub z: i8,
}

impl Position {
    pub const fn new(facet: Facet, x: u16, y: u16, z: i8) -> Position {
        Position { facet, x, y, z }
    }

    /// Tiles apart, a diagonal counting as one. Another facet is infinitely far.
    pub fn distance(self, other: Position) -> u16 {
        if self.facet == other.facet { self.x.abs_diff(other.x).max(self.y.abs_diff(other.y)) } else { u16::MAX }
    }

    pub fn is_within(self, tiles: u16, other: Position) -> bool {
        self.distance(other) <= tiles
    }

    /// The same height on another tile, or `None` off the edge of the facet.
    pub fn offset(self, dx: i32, dy: i32) -> Option<Position> {
        let x = u16::try_from(i32::from(self.x) + dx).ok().filter(|&x| x < Facet::WIDTH)?;
        let y = u16::try_from(i32::from(self.y) + dy).ok().filter(|&y| y < Facet::HEIGHT)?;
        Some(Position { x, y, ..self })
    }

    pub fn neighbour(self, direction: Direction) -> Option<Position> {
        let (dx, dy) = direction.offset();
        self.offset(dx, dy)
    }

    /// The nearest of the eight directions, or `None` on the same tile.
    pub fn direction_to(self, other: Position) -> Option<Direction> {
        let (dx, dy) = (i32::from(other.x) - i32::from(self.x), i32::from(other.y) - i32::from(self.y));
        let along = |this: i32, across: i32| if this.abs() * 5 < across.abs() * 2 { 0 } else { this.signum() };
        Direction::ALL.into_iter().find(|way| way.offset() == (along(dx, dy), along(dy, dx)))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        POSITION.with("x", self.x).with("y", self.y).with("z", self.z).with("facet", self.facet).fmt(out)
    }
}

/// A rectangle of tiles, corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    pub x1: u16,
    pub y1: u16,
    pub x2: u16,
    pub y2: u16,
}

impl Area {
    pub fn around(centre: Position, tiles: u16) -> Area {
        Area {
            x1: centre.x.saturating_sub(tiles),
            y1: centre.y.saturating_sub(tiles),
            x2: centre.x.saturating_add(tiles).min(Facet::WIDTH - 1),
            y2: centre.y.saturating_add(tiles).min(Facet::HEIGHT - 1),
        }
    }

    pub fn contains(&self, at: Position) -> bool {
        (self.x1..=self.x2).contains(&at.x) && (self.y1..=self.y2).contains(&at.y)
    }

    pub fn overlaps(&self, other: &Area) -> bool {
        self.x1 <= other.x2 && other.x1 <= self.x2 && self.y1 <= other.y2 && other.y1 <= self.y2
    }

    pub fn tiles(&self) -> u64 {
        (u64::from(self.x1.abs_diff(self.x2)) + 1) * (u64::from(self.y1.abs_diff(self.y2)) + 1)
    }
}
