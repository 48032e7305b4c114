//! Things: carrying, paying, making and trading them.

mod appetite;
mod bank;
mod carrying;
mod carving;
mod crafting;
mod decay;
mod dyeing;
mod exchange;
mod fire;
mod gathering;
mod gifts;
mod giving;
mod handling;
mod labour;
pub mod liquids;
mod looting;
mod matching;
mod meals;
pub mod money;
mod padlocks;
mod particulars;
mod portions;
mod purposes;
mod recipes;
mod room;
mod shops;
mod stacks;
mod staff;
pub mod state;
mod taking;
mod tooltips;
pub mod trade;
mod transfer;
mod uses;
mod vessels;

pub use appetite::drunkenness;
pub use bank::{has_room_in_bank, send_to_bank};
pub use exchange::{CheckedExchange, Exchange};
pub use fire::{CAMPFIRE, set_lit};
pub use gifts::{check_not_a_gift, mark_as_gifts};
pub use giving::give_coins;
pub use handling::in_the_way;
pub use looting::{ask_before_looting, corpse_around, is_crime_to_loot, lets_loot};
pub use matching::{all_fits, best_fits, choose, labels};
pub use meals::{meal, meal_price, quality_of};
pub use particulars::particulars_within;
pub use room::{check_room, check_room_to_drop, room_for};
pub use shops::{keeper_title, offer_line, stock_name};
pub use taking::{TakenFrom, ask_scripts_to_take, taken_from};
pub use trade::{is_in_trade, partner as trade_partner, was_traded};
pub use transfer::{carried, count, give, holds_lasting, let_fall, restack, take, transfer};
pub use uses::only_opens;

use super::{
    module::{ItemAccess, MenuItem, RuleModule},
    refusals::ARMS_LENGTH,
    verb::Verb,
};
use crate::{
    content::items::GOLD,
    model::{EntityId, ItemId, MobileId, Skill},
    protocol::{Command, Message, Outcome, Status},
    world::{GameEvent, StoredTimer, World},
};

crate::messages! {
    CRAFT("goods-craft") = "Craft";
    TRADE("goods-trade", cliloc 1077728) = "Trade";
}

pub struct Goods;

impl RuleModule for Goods {
    fn verbs(&self) -> Vec<&'static Verb> {
        let lists = [
            carrying::VERBS,
            giving::VERBS,
            appetite::VERBS,
            vessels::VERBS,
            shops::VERBS,
            bank::VERBS,
            trade::VERBS,
            gathering::VERBS,
            carving::VERBS,
            recipes::VERBS,
            staff::VERBS,
        ];
        lists.into_iter().flatten().collect()
    }

    fn timers(&self) -> &'static [StoredTimer] {
        &[decay::DECAY, appetite::HUNGER, fire::BURN_OUT]
    }

    fn start(&self, world: &mut World) {
        trade::start(world);
        gathering::start(world);
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        trade::notice(world, event)?;
        match *event {
            GameEvent::ItemMoved { item, .. } => {
                decay::restart(world, item)?;
                padlocks::pass_keys(world, item)?;
            }
            GameEvent::CharacterCreated(player) => vessels::fill_first_kit(world, player)?,
            GameEvent::Entered(player) => appetite::keep_time(world, player),
            GameEvent::Attacked { defender, .. } => labour::interrupt(world, defender),
            GameEvent::Spoke(ref said) if world.mobile(said.speaker)?.is_alive() => {
                let outcome = bank::hear(world, said).and_then(|()| shops::hear(world, said));
                world.tell_if_refused(said.speaker, outcome);
            }
            _ => {}
        }
        Ok(())
    }

    fn command(&self, world: &mut World, player: MobileId, command: &Command) -> Option<Outcome> {
        Some(match *command {
            Command::Lift { item, amount } => handling::lift(world, player, item, amount),
            Command::Move { item, amount, to } => {
                trade::withdraw_token(world, item).unwrap_or_else(|| handling::move_to(world, player, item, amount, to))
            }
            Command::Buy { shopkeeper, ref lines } => shops::buy(world, player, shopkeeper, lines),
            Command::Sell { shopkeeper, ref lines } => shops::sell(world, player, shopkeeper, lines),
            Command::Trade(action) => trade::act(world, player, action),
            _ => return None,
        })
    }

    fn access(&self, world: &World, player: MobileId, item: ItemId, need: ItemAccess) -> Option<Outcome> {
        Some(handling::access(world, player, item, need))
    }

    fn use_thing(&self, world: &mut World, player: MobileId, thing: EntityId) -> Option<Outcome> {
        uses::use_item(world, player, thing.item()?)
    }

    fn use_skill(&self, world: &mut World, player: MobileId, skill: Skill) -> Option<Outcome> {
        (skill == Skill::Puppeteering).then(|| uses::puppet_show(world, player))
    }

    fn receive(&self, world: &mut World, giver: MobileId, receiver: MobileId, item: ItemId) -> Option<Outcome> {
        if world.is_online(receiver) {
            Some(trade::open(world, giver, receiver).and_then(|()| trade::offer(world, giver, item)))
        } else if bank::is_banker(world, receiver) && world.item(item).ok()?.template == GOLD {
            Some(bank::deposit_stack(world, giver, item, None))
        } else {
            shops::shop_of(world, receiver)
                .map(|_| Err(shops::NO_GIFTS.with("receiver", world.definite_name(receiver)).into()))
        }
    }

    fn menu(&self, world: &World, player: MobileId, target: EntityId, menu: &mut Vec<MenuItem>) {
        match target {
            _ if !world.mobile(player).is_ok_and(|me| me.is_alive()) => {}
            EntityId::Mobile(me) if me == player => {
                gathering::menu(world, player, menu);
                menu.push(MenuItem::command(CRAFT, 0, player, Command::Typed("craft".into())));
            }
            EntityId::Mobile(other) => {
                shops::menu(world, player, other, menu);
                if bank::is_banker(world, other) {
                    menu.push(bank::menu_item(player));
                }
                if world.is_online(other) {
                    menu.push(MenuItem::new(TRADE, ARMS_LENGTH, move |world| trade::open(world, player, other)));
                }
            }
            EntityId::Item(item) => {
                if vessels::is_vessel(world, item) {
                    vessels::menu(world, player, item, menu);
                }
                if world.item(item).is_ok_and(|item| item.ware().locked_by.is_some()) {
                    menu.push(padlocks::menu_item(player, item));
                }
            }
        }
    }

    fn describe(&self, world: &World, thing: EntityId, lines: &mut Vec<Message>) {
        if let Some(item) = thing.item().and_then(|id| world.item(id).ok()) {
            tooltips::describe(world, item, lines);
        }
    }

    fn status(&self, world: &World, status: &mut Status) {
        status.gold = money::purse(world, status.id);
        appetite::status(world, status);
    }

    fn set(&self, world: &mut World, thing: EntityId, property: &str, value: &str) -> Option<Outcome> {
        staff::set(world, thing, property, value)
    }
}
