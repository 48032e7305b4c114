//! How a trade begins: one player offers it, and the other joins.

use std::collections::BTreeMap;

use super::{
    OFFER, RANGE, act, cancel, changes, clear_acceptances, is_joined, offer_in_words, partner, show, side, window,
};
use crate::{
    model::{Gold, Layer, MobileId},
    protocol::{Event, Outcome, TradeAction},
    rules::{
        contact::offers,
        creation,
        goods::state::TradeSide,
        refusals::{ARMS_LENGTH, alive, in_reach},
    },
    world::World,
};

crate::messages! {
    NOT_A_TRADER("goods-not-a-trader") = "You can trade only with another living player.";
    YOU_ARE_BUSY("goods-you-are-busy") = "You are already trading with { $partner }.";
    THEY_ARE_BUSY("goods-they-are-busy") = "{ $other } is trading with someone else.";
    HOW_TO("trade-how-to") = "To trade: `offer X`, `offer N gold`, `retract X`, then `accept` or `decline`.";
    ASKS("trade-asks") = "{ $player } would like to trade. Type `trade { $player }` to begin, or `decline`.";
    ASKS_WITH_GOODS("trade-asks-with-goods") =
        "{ $player } offers you { $goods }. Type `trade { $player }` to look, `accept` or `decline`.";
}

const WINDOW: &str = "trade_window";

/// Offers a trade, or joins the one that the other has offered. Either way the player then has a side to put goods on.
pub fn open(world: &mut World, player: MobileId, other: MobileId) -> Outcome {
    if partner(world, player) == Some(other) {
        return Ok(());
    }
    let is_offered = partner(world, other) == Some(player);
    check(world, player, other, if is_offered { RANGE } else { ARMS_LENGTH })?;
    if is_offered {
        return join(world, player, other);
    }
    offers::make(world, player, other, OFFER, move |world, accepted| {
        if !accepted {
            cancel(world, player);
            return Ok(());
        }
        let joined = open(world, other, player);
        if joined.is_err() {
            cancel(world, player);
        }
        joined?;
        show(world, other)?;
        act(world, other, TradeAction::Accept(true))
    })?;
    add_side(world, player, other)?;
    if !world.settings().ultima.social.ask_before_trading && partner(world, other).is_none() {
        offers::withdraw(world, player, other, OFFER);
        return open_windows(world, other, player);
    }
    // Later, so that goods offered in the same breath are named.
    world.then(move |world| {
        show_unless_shown(world, player);
        let asks = offer_in_words(world, player).map_or(ASKS, |goods| ASKS_WITH_GOODS.with("goods", goods));
        world.tell(other, asks.with("player", world.definite_name(player)));
    });
    Ok(())
}

fn check(world: &World, player: MobileId, other: MobileId, reach: u16) -> Outcome {
    alive(world, player)?;
    let are_players = player != other && world.is_online(player) && world.is_online(other);
    NOT_A_TRADER.unless(are_players && world.present(other)?.is_alive())?;
    if let Some(busy_with) = partner(world, player) {
        return Err(YOU_ARE_BUSY.with("partner", world.definite_name(busy_with)).into());
    }
    THEY_ARE_BUSY.with("other", world.definite_name(other)).when(is_joined(world, other))?;
    in_reach(world, player, other, reach)
}

fn join(world: &mut World, player: MobileId, other: MobileId) -> Outcome {
    offers::take_up(world, other, player, OFFER)?;
    open_windows(world, player, other)
}

/// Joins the trade that is offered to a player who is in none, if only one is.
pub(super) fn join_if_offered(world: &mut World, player: MobileId) -> Outcome {
    if partner(world, player).is_some() || offers::senders(world, player, Some(OFFER)).is_empty() {
        return Ok(());
    }
    let other = offers::sender_meant(world, player, Some(OFFER), "")?;
    open(world, player, other)
}

fn add_side(world: &mut World, player: MobileId, partner: MobileId) -> Outcome {
    creation::own_container(world, player, Layer::Trade, WINDOW)?;
    let side = TradeSide {
        partner,
        gold: Gold(0),
        accepts: false,
        shown: Vec::new(),
        shown_particulars: BTreeMap::new(),
        change: None,
    };
    world.tables.goods.trades.insert(player, side);
    Ok(())
}

fn open_windows(world: &mut World, joiner: MobileId, other: MobileId) -> Outcome {
    add_side(world, joiner, other)?;
    let windows = [window(world, joiner)?, window(world, other)?];
    for player in [joiner, other] {
        // Each sees into both, so that the goods can be named and have tooltips.
        world.online_state_mut(player)?.opened.extend(windows);
    }
    world.then(move |world| {
        if is_joined(world, joiner) {
            show_unless_shown(world, joiner);
            world.send_to(&[joiner, other], Event::Caption(HOW_TO.into()));
        }
    });
    Ok(())
}

/// Goods that the player put down in the same breath have shown the trade already.
fn show_unless_shown(world: &mut World, player: MobileId) {
    if side(world, player).is_ok_and(|side| side.shown.is_empty()) {
        let shown = if changes::have_goods_changed(world, player) {
            clear_acceptances(world, player)
        } else {
            show(world, player)
        };
        world.expect_success("showing a trade", shown);
    }
}
