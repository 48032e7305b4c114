//! The parts of the screen that keys and the mouse can pick out, and where the last frame had them.

use crossterm::event::KeyEvent;
use ratatui::layout::{Position, Rect};

use super::thing::Thing;

/// Which pane the arrow keys and Enter go to. Letters always go to the input line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Input,
    Map,
    Nearby,
    Followers,
    Pack,
}

/// Of the GM view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Online,
    Servants,
    Market,
    Economy,
    Pages,
    Inspector,
    Log,
    Load,
    Realms,
}

/// Something in a window that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Field(usize),
    Option { field: usize, option: usize },
    Entry(usize),
    Fewer,
    More,
    Submit,
}

/// What the mouse can point at.
#[derive(Clone, Debug, PartialEq)]
pub enum Spot {
    Map,
    Journal,
    Pane(Focus),
    Thing(Thing),
    /// A click does what this key does.
    Key(KeyEvent),
    Window,
    Part(Part),
    Gm,
    GmTab(Tab),
    GmRow(usize),
}

/// In drawing order, so later ones cover earlier ones.
#[derive(Default)]
pub struct Spots(Vec<(Rect, Spot)>);

impl Spots {
    pub fn add(&mut self, area: Rect, spot: Spot) {
        self.0.push((area, spot));
    }

    /// Topmost first.
    pub fn under(&self, pointer: Position) -> impl Iterator<Item = &Spot> {
        self.0.iter().rev().filter(move |(area, _)| area.contains(pointer)).map(|(_, spot)| spot)
    }

    pub fn areas_of(&self, wanted: impl Fn(&Spot) -> bool) -> impl Iterator<Item = Rect> {
        self.0.iter().filter(move |(_, spot)| wanted(spot)).map(|&(area, _)| area)
    }
}
