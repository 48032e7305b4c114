//! The typed commands of a secure trade.

use super::{offered, open, partner, show, window};
use crate::{
    model::{Gold, MobileId},
    protocol::{Command, Destination, Outcome, TradeAction},
    rules::{
        goods::portions::{move_all, portions},
        naming::{self, SearchScope},
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    NOT_OFFERED("goods-not-offered") = "You have not offered { $item }.";
}

pub static VERBS: &[Verb] = &[
    HelpTopic::TRADE.verb(
        &["trade"],
        "trade [X]",
        "Opens a secure trade with a player beside you, or shows the open one.",
        trade,
    ),
    HelpTopic::TRADE.verb(
        &["offer"],
        "offer [N] X | offer N gold",
        "Adds goods to your side of a trade, or gold from your bank.",
        offer,
    ),
    HelpTopic::TRADE.verb(&["retract"], "retract [N] X", "Takes goods or gold back out of a trade.", retract),
    HelpTopic::TRADE.verb(
        &["accept"],
        "accept",
        "Agrees to a trade as it stands. It is done once both agree.",
        |world, me, _| act(world, me, TradeAction::Accept(true)),
    ),
    HelpTopic::TRADE
        .verb(&["decline"], "decline", "Calls a trade off.", |world, me, _| act(world, me, TradeAction::Cancel)),
];

fn act(world: &mut World, player: MobileId, action: TradeAction) -> Outcome {
    world.enqueue(player, Command::Trade(action));
    Ok(())
}

fn trade(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    match words.text.to_lowercase().as_str() {
        "" => show(world, player),
        "accept" => act(world, player, TradeAction::Accept(true)),
        "cancel" | "decline" => act(world, player, TradeAction::Cancel),
        _ => {
            let name = words.without(&["with"]).text;
            let other = naming::mobile(world, player, name, |_, it| it.is_player() && it.id != player)?;
            if partner(world, player) == Some(other) { show(world, player) } else { open(world, player, other) }
        }
    }
}

fn offer(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let window = window(world, player)?;
    let (sum, rest) = words.first()?;
    if rest.is("gold") && !sum.is("all") {
        return act(world, player, TradeAction::OfferGold(Gold(sum.number()?)));
    }
    let things = portions(world, player, words, SearchScope::Carried, &world.packed(player))?;
    move_all(world, player, things, Destination::Item(window, None))
}

fn retract(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    window(world, player)?;
    if words.is("gold") && world.tables.goods.trades.get(&player).is_some_and(|side| side.gold.0 > 0) {
        return act(world, player, TradeAction::OfferGold(Gold(0)));
    }
    let scope: Vec<_> = offered(world, player).iter().map(|item| item.id).collect();
    let things = portions(world, player, words, SearchScope::Items, &scope)?;
    NOT_OFFERED.with("item", world.definite_name(things[0].0)).unless(scope.contains(&things[0].0))?;
    move_all(world, player, things, Destination::Mobile(player))
}
