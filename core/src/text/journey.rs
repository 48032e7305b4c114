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
    reached: Option<Stop>,
    passed: BTreeSet<String>,
    /// How many lines have been printed since the last step. They are what came of the walk, and are told after it.
    pub lines_since_step: usize,
}

/// A place that the walk came into.
pub struct Stop {
    pub name: String,
    pub description: String,
    pub was_within: bool,
}

impl Journey {
    pub fn starting(start: Position, is_in_a_fight: bool) -> Journey {
        Journey { start, is_in_a_fight, steps: 0, reached: None, passed: BTreeSet::new(), lines_since_step: 0 }
    }

    pub fn step(&mut self) -> Option<Line> {
        self.steps += 1;
        (self.steps == STEP_OF_REASSURANCE).then(|| Line::marked(Tone::Faint, "You are on your way; `halt` stops you."))
    }

    pub fn reach(&mut self, stop: Stop) -> Option<Line> {
        let passed = self.reached.replace(stop).filter(|passed| !passed.was_within)?.name;
        self.passed
            .insert(passed.clone())
            .then(|| Line::plain("You pass through ").and(Tone::Place, passed).and(Tone::Plain, "."))
    }

    /// How far it went, and where to.
    pub fn summary(&self, here: Position) -> Vec<Line> {
        let tiles = words::counted(self.start.distance(here).into(), "tile");
        let walked = |way| Line::plain(format_args!("You walk {tiles} {way}."));
        let mut lines = Vec::from_iter(self.start.direction_to(here).map(walked));
        match &self.reached {
            Some(Stop { name, was_within: true, .. }) => {
                lines.push(Line::plain("You are out in ").and(Tone::Place, name).and(Tone::Plain, "."));
            }
            Some(Stop { name, description, .. }) => {
                lines.push(arrival(name));
                lines.extend(Line::each(Tone::Plain, description));
            }
            None => {}
        }
        lines
    }

    /// Who is at its end.
    pub fn company(&self, scene: &Scene) -> Vec<Line> {
        if self.reached.is_some() || self.start.distance(scene.me.pose.position) > AROUND_AN_ARRIVAL {
            views::company(scene, AROUND_AN_ARRIVAL)
        } else if self.is_in_a_fight {
            Vec::new()
        } else {
            views::company(scene, views::CLOSE)
        }
    }
}

pub fn arrival(place: &str) -> Line {
    Line::plain("You come to ").and(Tone::Place, place).and(Tone::Plain, ".")
}
