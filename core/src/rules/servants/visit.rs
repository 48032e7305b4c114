//! A player's dealings with one servant. Time passes while a form is open, so each answer is checked afresh.

use super::record;
use crate::{
    model::MobileId,
    protocol::{Answer, Form, Message, Outcome},
    rules::{
        goods,
        refusals::{DEAD, in_reach},
        speech,
    },
    world::{Action, World},
};

const NOT_EMPLOYER: Message = Message::new("{} takes orders only from the owner of the contract.");
const IN_TRADE: Message = Message::new("You cannot do that while the contract is in a trade.");

#[derive(Clone, Copy, Debug)]
pub struct Visit {
    pub player: MobileId,
    pub servant: MobileId,
}

impl Visit {
    /// How far a conversation carries, in tiles.
    pub const RANGE: u16 = 6;

    pub fn check(self, world: &World) -> Outcome {
        DEAD.unless(world.mobile(self.player)?.is_alive())?;
        record(world, self.servant)?;
        in_reach(world, self.player, self.servant, Self::RANGE)
    }

    pub fn is_employer(self, world: &World) -> bool {
        record(world, self.servant).is_ok_and(|it| it.employer == Some(self.player))
    }

    pub fn is_staff(self, world: &World) -> bool {
        world.authority(self.player).is_staff()
    }

    /// The employer gives orders, and so do staff. Nobody does during a trade, so that a buyer gets what was shown.
    pub fn may_command(self, world: &World) -> Outcome {
        DEAD.unless(world.mobile(self.player)?.is_alive())?;
        let contract = record(world, self.servant)?.contract;
        IN_TRADE.when(contract.is_some_and(|contract| goods::is_in_trade(world, contract)))?;
        NOT_EMPLOYER.with(world.the(self.servant)).unless(self.is_employer(world) || self.is_staff(world))
    }

    /// The reply runs only if the two can still talk.
    pub fn ask(
        self,
        world: &mut World,
        form: Form,
        reply: impl FnOnce(&mut World, Answer) -> Outcome + 'static,
    ) -> Outcome {
        world.ask(self.player, form, move |world, answer| self.check(world).and_then(|()| reply(world, answer)))
    }

    /// As `World::offer`, with the check of `ask`.
    pub fn offer(self, world: &mut World, form: Form, label: &str, choices: Vec<(String, Action)>) -> Outcome {
        let (options, mut actions): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
        self.ask(world, form.choice(label, options), move |world, answer| actions.swap_remove(answer.choice(0))(world))
    }

    /// The servant says this to the player alone.
    pub fn reply(self, world: &mut World, words: Message) -> Outcome {
        speech::say_to(world, self.servant, self.player, words)
    }
}

/// One entry of a list of choices.
pub(super) fn choice(label: impl Into<String>, act: impl FnOnce(&mut World) -> Outcome + 'static) -> (String, Action) {
    (label.into(), Box::new(act))
}
