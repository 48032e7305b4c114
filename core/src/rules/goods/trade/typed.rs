//! The typed commands of a secure trade.

use super::{OFFER, offered, open, opening::join_if_offered, partner, show, window};
use crate::{
    model::{Gold, MobileId},
    protocol::{Command, Destination, Outcome, TradeAction},
    rules::{
        contact::offers,
        goods::portions::{move_all, portions},
        naming::{self, SearchScope},
        verb::{HelpTopic, Requirement, Verb, VerbInput},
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
        "Offers a secure trade to a player beside you, joins the one that they offer, or shows the open one.",
        trade,
    ),
    HelpTopic::TRADE.verb(
        &["offer"],
        "offer [N] X | offer N gold",
        "Adds goods to your side of a trade, or gold from your bank.",
        offer,
    ),
    HelpTopic::TRADE.verb(&["retract"], "retract [N] X", "Takes goods or gold back out of a trade.", retract),
    HelpTopic::TRADE
        .verb(
            &["accept"],
            "accept [NAME]",
            "Says yes to an offer or an invitation, or to a trade as it stands, which is done once both agree.",
            |world, player, words| answer(world, player, words.text, true),
        )
        .requiring(Requirement::Nothing),
    HelpTopic::TRADE
        .verb(
            &["decline"],
            "decline [NAME]",
            "Says no to an offer or an invitation, or calls a trade off.",
            |world, player, words| answer(world, player, words.text, false),
        )
        .requiring(Requirement::Nothing),
];

fn act(world: &mut World, player: MobileId, action: TradeAction) -> Outcome {
    world.enqueue(player, Command::Trade(action));
    Ok(())
}

/// With no name, the player's own trade goes before any offer.
fn answer(world: &mut World, player: MobileId, name: &str, accepts: bool) -> Outcome {
    let partner = partner(world, player);
    if partner.is_some() && (name.is_empty() || world.character_named(name) == partner) {
        return act(world, player, if accepts { TradeAction::Accept(true) } else { TradeAction::Cancel });
    }
    offers::answer(world, player, None, name, accepts)
}

fn trade(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    match words.text.to_lowercase().as_str() {
        "" if partner(world, player).is_none() && !offers::senders(world, player, Some(OFFER)).is_empty() => {
            join_if_offered(world, player)
        }
        "" => show(world, player),
        "accept" => answer(world, player, "", true),
        "cancel" | "decline" => answer(world, player, "", false),
        _ => {
            let name = words.without(&["with"]).text;
            let other = naming::mobile(world, player, name, |_, it| it.is_player() && it.id != player)?;
            if partner(world, player) == Some(other) { show(world, player) } else { open(world, player, other) }
        }
    }
}

fn offer(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    join_if_offered(world, player)?;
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
