//! What the market keeps.

use super::Shelf;

#[derive(Default)]
pub struct Books {}

impl Books {
    pub fn shelf(&mut self) -> Shelf<'_> {
        vec![]
    }
}
