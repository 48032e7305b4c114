//! A walk is told as a whole: the places that it passes through, and where it ends.

use std::collections::BTreeSet;

use super::{Line, Tone, views};
use crate::{
    model::{Position, words},
    protocol::Scene,
};

/// After a longer walk than this, the player is told of what is this near. After a shorter, only of what is close.
const AROUND_AN_ARRIVAL: u16 = 9;
/// A player who waits on a walk gets a word at this step, so that the game does not seem to hang.
const STEP_OF_REASSURANCE: u32 = 8;

pub struct Journey {
    start: Position,
    /// A chase is made of many short walks, with no need to look round after each.
    is_in_a_fight: bool,
    steps: u32,
    /// The name and description of the last place that it came into.
    reached: Option<(String, String)>,
    passed: BTreeSet<String>,
}

impl Journey {
    pub fn starting(start: Position, is_in_a_fight: bool) -> Journey {
        Journey { start, is_in_a_fight, steps: 0, reached: None, passed: BTreeSet::new() }
    }

    pub fn step(&mut self) -> Option<Line> {
        self.steps += 1;
        (self.steps == STEP_OF_REASSURANCE).then(|| Line::marked(Tone::Faint, "You are on your way; `halt` stops you."))
    }

    pub fn reach(&mut self, name: &str, description: &str) -> Option<Line> {
        let (passed, _) = self.reached.replace((name.to_owned(), description.to_owned()))?;
        self.passed
            .insert(passed.clone())
            .then(|| Line::plain("You pass through ").and(Tone::Place, passed).and(Tone::Plain, "."))
    }

    pub fn end(self, scene: &Scene) -> Vec<Line> {
        let here = scene.me.pose.position;
        let tiles = self.start.distance(here);
        let walked = |way| Line::plain(format_args!("You walk {} {way}.", words::counted(tiles.into(), "tile")));
        let mut lines = Vec::from_iter(self.start.direction_to(here).map(walked));
        if let Some((name, description)) = &self.reached {
            lines.push(arrival(name));
            lines.extend(Line::each(Tone::Plain, description));
        }
        let is_elsewhere = self.reached.is_some() || tiles > AROUND_AN_ARRIVAL;
        if is_elsewhere || !self.is_in_a_fight {
            lines.extend(views::company(scene, if is_elsewhere { AROUND_AN_ARRIVAL } else { views::CLOSE }));
        }
        lines
    }
}

pub fn arrival(place: &str) -> Line {
    Line::plain("You come to ").and(Tone::Place, place).and(Tone::Plain, ".")
}
