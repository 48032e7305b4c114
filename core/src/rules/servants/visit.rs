//! A player's dealings with one servant. Time passes while a form is open, so each answer is checked afresh.

use super::records::{guild_of, record};
use crate::{
    model::{Key, MobileId},
    protocol::{Answer, Form, Message, Outcome},
    rules::{
        goods,
        guilds::{self, state::Rank},
        refusals::{alive, in_reach},
        speech,
    },
    world::{DialogCallback, World},
};

crate::messages! {
    NO_KINGDOM("servants-no-kingdom") = "{ $servant } belongs to no kingdom.";
    NOT_EMPLOYER("servants-not-employer") = "{ $servant } takes orders only from the owner of the contract.";
    IN_TRADE("servants-in-trade") = "You cannot do that while the contract is in a trade.";
}

#[derive(Clone, Copy, Debug)]
pub struct ServantVisit {
    pub player: MobileId,
    pub servant: MobileId,
}

impl ServantVisit {
    /// How far a conversation carries, in tiles.
    pub const RANGE: u16 = 6;

    pub fn check(self, world: &World) -> Outcome {
        alive(world, self.player)?;
        record(world, self.servant)?;
        in_reach(world, self.player, self.servant, Self::RANGE)
    }

    pub fn kingdom(self, world: &World) -> Outcome<Key> {
        let kingdom = record(world, self.servant)?.kingdom.clone();
        NO_KINGDOM
            .with("servant", world.definite_name(self.servant))
            .unless(world.content.kingdoms.kingdoms.contains_key(&kingdom))?;
        Ok(kingdom)
    }

    pub fn is_employer(self, world: &World) -> bool {
        record(world, self.servant).is_ok_and(|it| it.employer == Some(self.player))
    }

    /// The employer, or an officer of the guild that holds the servant.
    pub fn is_master(self, world: &World) -> bool {
        let rank = guild_of(world, self.servant).and_then(|guild| guilds::rank_in(world, guild, self.player));
        self.is_employer(world) || rank >= Some(Rank::Officer)
    }

    pub fn is_staff(self, world: &World) -> bool {
        world.authority(self.player).is_staff()
    }

    /// Its masters give orders, and so do staff. Nobody does during a trade, so that a buyer gets what was shown.
    pub fn may_command(self, world: &World) -> Outcome {
        alive(world, self.player)?;
        let contract = record(world, self.servant)?.contract;
        IN_TRADE.when(contract.is_some_and(|contract| goods::is_in_trade(world, contract)))?;
        NOT_EMPLOYER
            .with("servant", world.definite_name(self.servant))
            .unless(self.is_master(world) || self.is_staff(world))
    }

    /// What it wears and carries is its employer's, even while a guild holds it.
    pub fn may_equip(self, world: &World) -> Outcome {
        self.may_command(world)?;
        NOT_EMPLOYER
            .with("servant", world.definite_name(self.servant))
            .unless(self.is_employer(world) || self.is_staff(world))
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
    pub fn offer(
        self,
        world: &mut World,
        form: Form,
        label: Message,
        choices: Vec<(String, DialogCallback)>,
    ) -> Outcome {
        let checked = |(label, act): (String, DialogCallback)| {
            choice(label, move |world| self.check(world).and_then(|()| act(world)))
        };
        world.offer(self.player, form, label, choices.into_iter().map(checked).collect())
    }

    /// The servant says this to the player alone.
    pub fn reply(self, world: &mut World, words: Message) -> Outcome {
        speech::say_to(world, self.servant, self.player, words)
    }
}

/// One entry of a list of choices.
pub fn choice(label: impl Into<String>, act: impl FnOnce(&mut World) -> Outcome + 'static) -> (String, DialogCallback) {
    (label.into(), Box::new(act))
}
