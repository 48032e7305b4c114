//! The player's steps: those that the client asks for, and those of a walk that the world steers.

use std::collections::VecDeque;

use liegeward_core::model::{Direction, Position};
use liegeward_core::protocol::{Command, MobilePose};

use super::Session;
use crate::show::{Packets, mobiles};
use crate::wire::*;

/// A client that is farther behind than this is put on each tile, until it catches up.
const MOST_PUSHES_IN_FLIGHT: usize = 8;

pub struct Steps {
    /// The number that the next step must have, after the client was put somewhere. Others were in flight by then.
    expected: Option<u8>,
    /// The number of the step that the world is answering. It does so before the next packet is read.
    asked: Option<u8>,
    /// The steps that the client was pushed through and has yet to report, oldest first.
    pushed: VecDeque<Direction>,
}

impl Steps {
    pub fn new() -> Steps {
        Steps { expected: Some(0), asked: None, pushed: VecDeque::new() }
    }

    pub fn restart(&mut self) {
        (self.expected, self.asked) = (Some(0), None);
    }
}

impl Session {
    pub(super) fn ask_for_step(
        &mut self,
        Step { direction: bits, sequence }: Step,
        out: &mut Packets,
    ) -> Option<Command> {
        let direction = Direction::from_bits(bits);
        if !self.steps.pushed.is_empty() {
            if sequence == 0 {
                self.settle_push(Some(direction), out);
                return None;
            }
            // The player has taken over, from a tile that the walk has left since.
            self.refuse_step(sequence, out);
            return Some(Command::Halt);
        }
        if self.steps.expected.is_some_and(|expected| sequence != expected) {
            self.refuse_step(sequence, out);
            return None;
        }
        (self.steps.expected, self.steps.asked) = (None, Some(sequence));
        Some(Command::Step { direction, running: bits & RUNNING != 0 })
    }

    /// This is also how a client answers a push into something that it takes to be in the way.
    pub(super) fn ask_for_resync(&mut self, out: &mut Packets) -> Option<Command> {
        if self.steps.pushed.is_empty() {
            return Some(Command::Resync);
        }
        self.settle_push(None, out);
        None
    }

    pub(super) fn accept_step(&mut self, notoriety: u8, out: &mut Packets) {
        if let Some(sequence) = self.steps.asked.take() {
            out.push(StepAccepted { sequence, notoriety });
        }
    }

    pub(super) fn refuse_asked_step(&mut self, out: &mut Packets) {
        self.refuse_step(self.steps.asked.unwrap_or(0), out);
    }

    fn refuse_step(&mut self, sequence: u8, out: &mut Packets) {
        let Position { x, y, z, .. } = self.position;
        out.push(StepRefused { sequence, x, y, direction: self.facing as u8, z });
        self.steps.restart();
    }

    /// Whether the client can be made to walk to this pose. Nothing is known of how the Enhanced Client takes a push.
    pub(super) fn can_push_to(&self, pose: &MobilePose, out: &Packets) -> bool {
        let is_there = |next: Position| Position { z: pose.position.z, ..next } == pose.position;
        self.position.neighbour(pose.facing).is_some_and(is_there)
            && self.steps.pushed.len() < MOST_PUSHES_IN_FLIGHT
            && !out.dialect.enhanced
    }

    /// A client drops a push that comes before its last step is over, and only turns if it faces another way. So it is
    /// first put where it was, facing the right way. The step is accepted in advance, so lag does not slow the walk.
    pub(super) fn push_to(&mut self, pose: &MobilePose, out: &mut Packets) {
        let Position { x, y, z, .. } = self.position;
        out.push(OwnPosition { x, y, z, ..mobiles::own_position(pose) });
        out.push(PushStep { direction: pose.facing as u8 | RUNNING });
        out.push(StepAccepted { sequence: 0, notoriety: pose.notoriety as u8 });
        (self.steps.expected, self.steps.asked) = (Some(1), None);
        self.steps.pushed.push_back(pose.facing);
        self.arrive(pose.position, pose.facing);
    }

    /// A client that went astray is put right, unless a later push has done that.
    fn settle_push(&mut self, taken: Option<Direction>, out: &mut Packets) {
        let pushed = self.steps.pushed.pop_front();
        if taken != pushed && self.steps.pushed.is_empty() {
            self.refuse_step(0, out);
        }
    }
}
