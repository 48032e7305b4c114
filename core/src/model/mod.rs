//! Plain data: ids, units, terrain, mobiles and items.

mod geometry;
pub mod terrain;

pub use geometry::{Area, Direction, Facet, Position};
