//! Goods for gold, all or nothing: an exchange is listed, checked whole, and then applied with no refusal left.

use std::collections::BTreeMap;

use super::{
    room::room_in_pack,
    transfer::{carried, give, give_from, restack},
};
use crate::{
    content::items::GOLD,
    model::{Gold, GoldAccount, Item, ItemId, ItemPlace, Layer, LedgerReason, MobileId},
    protocol::{Failure, Outcome},
    rules::creation,
    world::{INSIDE_ITSELF, NOT_THAT_MANY, Payment, World},
};

#[must_use]
pub struct Exchange {
    /// The source of the goods that are made, and the sink of those that are destroyed.
    reason: LedgerReason,
    steps: Vec<Step>,
}

enum Step {
    Pay(Payment),
    SpendCoins { stack: ItemId, amount: u32, to: GoldAccount },
    PayOutCoins { from: GoldAccount, coins: Item, receiver: MobileId },
    Destroy { stack: ItemId, amount: u32 },
    Create { item: Item, receiver: MobileId },
    HandOver { item: ItemId, receiver: MobileId },
}

/// It holds the world, so nothing can change between the check and `apply`.
#[must_use]
pub struct CheckedExchange<'w> {
    world: &'w mut World,
    exchange: Exchange,
}

impl Exchange {
    pub fn new(reason: LedgerReason) -> Exchange {
        Exchange { reason, steps: Vec::new() }
    }

    /// Moves gold between two accounts, of which neither is `Coins`.
    pub fn pay(&mut self, from: GoldAccount, to: GoldAccount, sum: Gold) {
        self.steps.push(Step::Pay(Payment { from, to, sum }));
    }

    /// Takes a price from the coins in a player's pack, and what they do not cover from the bank.
    pub fn charge(&mut self, world: &World, player: MobileId, price: Gold, to: GoldAccount) {
        let mut owed = price.0;
        for stack in carried(world, player, GOLD) {
            let amount = stack.amount.min(owed.try_into().unwrap_or(u32::MAX));
            if amount > 0 {
                self.spend_coins(stack.id, amount, to.clone());
                owed -= u64::from(amount);
            }
        }
        self.pay(GoldAccount::Bank(player), to, Gold(owed));
    }

    pub fn spend_coins(&mut self, stack: ItemId, amount: u32, to: GoldAccount) {
        self.steps.push(Step::SpendCoins { stack, amount, to });
    }

    /// Turns gold from an account into this new stack of coins. They fall at the feet of one whose pack is full.
    pub fn pay_out_coins(&mut self, from: GoldAccount, coins: Item, receiver: MobileId) {
        self.steps.push(Step::PayOutCoins { from, coins, receiver });
    }

    /// Destroys part or all of a stack, which must hold nothing.
    pub fn destroy(&mut self, stack: ItemId, amount: u32) {
        self.steps.push(Step::Destroy { stack, amount });
    }

    /// Puts a new item in a pack, which must have room.
    pub fn create(&mut self, item: Item, receiver: MobileId) {
        self.steps.push(Step::Create { item, receiver });
    }

    /// Moves an item into a pack, which must have room.
    pub fn hand_over(&mut self, item: ItemId, receiver: MobileId) {
        self.steps.push(Step::HandOver { item, receiver });
    }

    /// Refuses unless every step can be taken.
    pub fn check(self, world: &mut World) -> Outcome<CheckedExchange<'_>> {
        world.check_item_ids(self.steps.len())?;
        for step in &self.steps {
            if let Step::PayOutCoins { receiver, .. }
            | Step::Create { receiver, .. }
            | Step::HandOver { receiver, .. } = *step
            {
                creation::backpack(world, receiver)?;
            }
        }
        self.check_stacks(world)?;
        self.check_packs(world)?;
        world.check_payments(&self.payments(world)?)?;
        Ok(CheckedExchange { world, exchange: self })
    }

    /// No stack gives more than it has, however many steps name it.
    fn check_stacks(&self, world: &World) -> Outcome {
        let mut taken = BTreeMap::<ItemId, u64>::new();
        for step in &self.steps {
            let (stack, amount) = match *step {
                Step::SpendCoins { stack, amount, .. } => (stack, amount),
                Step::Destroy { stack, .. } if !world.item(stack)?.contents.is_empty() => {
                    return Err(Failure::fault(format!("item {stack} would be destroyed with what it holds")));
                }
                Step::Destroy { stack, amount } => (stack, amount),
                Step::HandOver { item, .. } => (item, world.item(item)?.amount),
                _ => continue,
            };
            let total = taken.entry(stack).or_default();
            *total += u64::from(amount);
            NOT_THAT_MANY.when(amount == 0 || *total > world.item(stack)?.amount.into())?;
        }
        Ok(())
    }

    fn check_packs(&self, world: &World) -> Outcome {
        let mut arriving = BTreeMap::<ItemId, Vec<&Item>>::new();
        for step in &self.steps {
            let (item, receiver) = match step {
                Step::Create { item, receiver } => (item, receiver),
                Step::HandOver { item, receiver } => (world.item(*item)?, receiver),
                _ => continue,
            };
            let pack = pack_of(world, *receiver)?;
            INSIDE_ITSELF.when(item.id == pack)?;
            arriving.entry(pack).or_default().push(item);
        }
        for (pack, items) in arriving {
            room_in_pack(world, pack, &items)?;
        }
        Ok(())
    }

    fn payments(&self, world: &World) -> Outcome<Vec<Payment>> {
        let mut payments = Vec::new();
        for step in &self.steps {
            payments.push(match step {
                Step::Pay(payment) if payment.from != GoldAccount::Coins && payment.to != GoldAccount::Coins => {
                    payment.clone()
                }
                Step::SpendCoins { stack, amount, to } if world.item(*stack)?.template == GOLD => {
                    Payment { from: GoldAccount::Coins, to: to.clone(), sum: Gold((*amount).into()) }
                }
                Step::PayOutCoins { from, coins, .. } if coins.template == GOLD => {
                    Payment { from: from.clone(), to: GoldAccount::Coins, sum: Gold(coins.amount.into()) }
                }
                Step::Pay(_) | Step::SpendCoins { .. } | Step::PayOutCoins { .. } => {
                    return Err(Failure::fault("coins must be gold items"));
                }
                Step::Destroy { .. } | Step::Create { .. } | Step::HandOver { .. } => continue,
            });
        }
        Ok(payments)
    }
}

impl CheckedExchange<'_> {
    /// Returns the stacks that the new goods are in.
    pub fn apply(self) -> Vec<ItemId> {
        let CheckedExchange { world, exchange } = self;
        let mut created = Vec::new();
        for step in exchange.steps {
            // The check has ruled out every failure, so one here is a mistake in the check.
            let outcome = take_step(world, step, exchange.reason, &mut created).map_err(Failure::fault);
            world.expect_success("a checked exchange", outcome);
        }
        created
    }
}

fn take_step(world: &mut World, step: Step, reason: LedgerReason, created: &mut Vec<ItemId>) -> Outcome {
    match step {
        Step::Pay(Payment { from, to, sum }) => world.move_gold(from, to, sum)?,
        Step::SpendCoins { stack, amount, to } => world.spend_coins(stack, amount, to)?,
        Step::PayOutCoins { from, coins, receiver } => give_from(world, receiver, coins, from)?,
        Step::Destroy { stack, amount } => world.use_up(stack, amount, reason)?,
        Step::Create { item, receiver } => created.push(give(world, receiver, item, reason)?),
        Step::HandOver { item, receiver } => {
            world.move_item(item, ItemPlace::Inside(pack_of(world, receiver)?, None))?;
            restack(world, item)?;
        }
    }
    Ok(())
}

fn pack_of(world: &World, mobile: MobileId) -> Outcome<ItemId> {
    world.worn_on(mobile, Layer::Backpack).ok_or(Failure::Gone)
}
