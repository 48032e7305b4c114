//! A walk is told as a whole: the places that it passes through, and where it ends.

use std::collections::BTreeSet;

use super::{Line, Tone, views};
use crate::{
    model::Position,
    protocol::{Message, Scene},
};

crate::messages! {
    ON_YOUR_WAY("narrator-on-your-way") = "You are on your way; `halt` stops you.";
    PASS_THROUGH("narrator-pass-through") = "You pass through { $place }.";
    YOU_WALK("narrator-you-walk") = "You walk { $tiles } { $tiles ->
        [one] tile
        *[other] tiles
    } { $direction }.";
    OUT_IN("narrator-out-in") = "You are out in { $place }.";
    COME_TO("narrator-come-to") = "You come to { $place }.";
}

/// After a longer walk than this, the player is told of what is this near. After a shorter, only of what is close.
const AROUND_AN_ARRIVAL: u16 = 9;
/// A player who waits on a walk gets a word at this step, so that the game does not seem to hang.
const STEP_OF_REASSURANCE: u32 = 8;

pub struct Journey {
    start: Position,
    /// A chase is made of many short walks, with no need to look round after each.
    is_in_a_fight: bool,
    steps: u32,
    reached: Option<PlaceReached>,
    passed: BTreeSet<String>,
    /// How many lines have been printed since the last step. They are what came of the walk, and are told after it.
    pub lines_since_step: usize,
}

/// A place that the walk came into.
pub struct PlaceReached {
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
        (self.steps == STEP_OF_REASSURANCE).then(|| Line::quoting(Tone::Faint, ON_YOUR_WAY))
    }

    pub fn reach(&mut self, stop: PlaceReached) -> Option<Line> {
        let passed = self.reached.replace(stop).filter(|passed| !passed.was_within)?.name;
        self.passed.insert(passed.clone()).then(|| about_place(PASS_THROUGH, &passed))
    }

    /// How far it went, and where to.
    pub fn summary(&self, here: Position) -> Vec<Line> {
        let mut lines = Vec::new();
        if let Some(direction) = self.start.direction_to(here) {
            let walked = YOU_WALK.with("tiles", self.start.distance(here)).with("direction", direction);
            lines.push(Line::plain(walked));
        }
        match &self.reached {
            Some(PlaceReached { name, was_within: true, .. }) => {
                lines.push(about_place(OUT_IN, name));
            }
            Some(PlaceReached { name, description, .. }) => {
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
    about_place(COME_TO, place)
}

fn about_place(wording: Message, place: &str) -> Line {
    Line::filled(Tone::Plain, wording, [("place", Line::new(Tone::Place, place))])
}
