//! Secure trade between two players. Goods wait on their owner, and change hands all at once or not at all.
//!
//! One player has a side before the other has agreed to trade. Until then neither sees a window, and the other is free.

mod changes;
mod opening;
mod typed;

pub use opening::open;
pub(super) use typed::VERBS;

use super::{Exchange, money, only_opens, particulars_within, restack, room::room_in_pack, transfer};
use crate::{
    model::{GoldAccount, Item, ItemId, ItemPlace, Layer, LedgerReason, MobileId, ScriptEvent, words},
    protocol::{Event, Message, Outcome, Trade, TradeAction},
    rules::{
        contact::offers,
        creation, followers,
        goods::state::{OfferChange, TradeSide},
        module::ItemAccess,
        refusals::ARMS_LENGTH,
    },
    world::{BANK_SHORT, GameEvent, RootPlace, World},
};

crate::messages! {
    IN_TRADE("goods-in-trade") = "That is on offer in a trade.";
    NOT_TRADING("goods-not-trading") = "You are not trading with anyone. Type `trade NAME` to begin.";
    CHANGED("trade-changed") = "The goods have changed. Look them over, and accept again.";
    CANNOT_PAY("goods-cannot-pay") = "{ $giver } no longer has that much gold in the bank.";
    CANNOT_BANK("goods-cannot-bank") = "{ $name } cannot bank that much more gold.";
    CANNOT_CARRY("goods-cannot-carry") = "{ $name } has no room in the pack for all of that.";
    CANNOT_LEAD("goods-cannot-lead") = "{ $name } cannot take on that many more followers.";
    WAITING("trade-waiting") = "You offer { $goods }. { $partner } has yet to agree to trade.";
    WAITING_ACCEPTED("trade-waiting-accepted") = "You offer { $goods } (accepted). { $partner } has yet to agree to trade.";
    GOLD_FROM_BANK("trade-waiting-gold") = "{ $sum } gold from the bank";
    NOTHING("trade-waiting-nothing") = "nothing yet";
    DONE("trade-done") = "The trade with { $partner } is done.";
    CALLED_OFF("trade-called-off") = "The trade with { $partner } is off. You keep what you offered.";
}

/// The kind of offer that a trade begins as.
const OFFER: &str = "trade";
/// The kind of an item that stands for something else, such as a pet. It lasts only as long as it is on offer.
const TOKEN: &str = "token";
/// A trade ends when the two are farther apart than this.
const RANGE: u16 = ARMS_LENGTH + 1;

pub fn partner(world: &World, player: MobileId) -> Option<MobileId> {
    world.tables.goods.trades.get(&player).map(|side| side.partner)
}

/// Whether it lies in a trade window, at any depth.
pub fn is_in_trade(world: &World, item: ItemId) -> bool {
    matches!(world.root(item), Ok(RootPlace::Worn(_, Layer::Trade)))
}

/// Whether what has just come from this place was handed over in a trade. The window is gone by the time that the move
/// is heard of.
pub fn was_traded(world: &World, from: ItemPlace) -> bool {
    matches!(from, ItemPlace::Inside(container, _) if world.tables.goods.last_traded_from.contains(&container))
}

fn window(world: &World, player: MobileId) -> Outcome<ItemId> {
    world.worn_on(player, Layer::Trade).ok_or(NOT_TRADING.into())
}

fn side(world: &mut World, player: MobileId) -> Outcome<&mut TradeSide> {
    world.tables.goods.trades.get_mut(&player).ok_or(NOT_TRADING.into())
}

fn offered(world: &World, player: MobileId) -> Vec<&Item> {
    let window = window(world, player).and_then(|id| world.item(id));
    window.into_iter().flat_map(|window| &window.contents).filter_map(|&id| world.item(id).ok()).collect()
}

/// Whether the player is in a trade that both have agreed to.
fn is_joined(world: &World, player: MobileId) -> bool {
    partner(world, player).is_some_and(|other| partner(world, other) == Some(player))
}

/// Those who have a side in the player's trade.
fn parties(world: &World, player: MobileId) -> Vec<MobileId> {
    let other = partner(world, player).filter(|_| is_joined(world, player));
    [player].into_iter().chain(other).collect()
}

/// A side's goods and gold in words, if it has any.
fn offer_in_words(world: &World, player: MobileId) -> Option<String> {
    let mut parts: Vec<_> = offered(world, player).into_iter().map(|item| world.item_name(item)).collect();
    let gold = world.tables.goods.trades.get(&player)?.gold;
    if gold.0 > 0 {
        parts.push(GOLD_FROM_BANK.with("sum", gold).to_string());
    }
    if parts.is_empty() { None } else { Some(words::listed(&parts, "and")) }
}

/// Puts a whole stack on the player's side.
pub fn offer(world: &mut World, player: MobileId, item: ItemId) -> Outcome {
    let from = world.item(item)?.place;
    let item = transfer(world, item, None, ItemPlace::Inside(window(world, player)?, None))?;
    world.report(GameEvent::Took { player, item, from });
    Ok(())
}

/// Ends the player's trade, if there is one. Each keeps what they offered.
pub fn cancel(world: &mut World, player: MobileId) {
    close(world, player, CALLED_OFF);
}

fn close(world: &mut World, player: MobileId, outcome: Message) {
    let Some(other) = partner(world, player) else { return };
    offers::withdraw(world, player, other, OFFER);
    let was_joined = is_joined(world, player);
    for player in parties(world, player) {
        let Some(TradeSide { partner: other, .. }) = world.tables.goods.trades.remove(&player) else { continue };
        if was_joined && let Ok(mine) = window(world, player) {
            world.send(player, Event::TradeClosed { mine });
        }
        let returned = put_away(world, player);
        world.expect_success("the return of goods on offer", returned);
        world.tell(player, outcome.clone().with("partner", world.definite_name(other)));
    }
}

/// The goods go back even into a pack that has filled up meanwhile.
fn put_away(world: &mut World, player: MobileId) -> Outcome {
    let (window, pack) = (window(world, player)?, creation::backpack(world, player)?);
    for token in world.contents_within(window).into_iter().filter(|&it| world.is_a(it, TOKEN)).collect::<Vec<_>>() {
        world.remove_item(token, LedgerReason::SECURE_TRADE)?;
    }
    move_contents(world, window, pack)?;
    world.remove_item(window, LedgerReason::SECURE_TRADE)
}

fn move_contents(world: &mut World, window: ItemId, pack: ItemId) -> Outcome {
    for item in world.item(window)?.contents.clone() {
        world.move_item(item, ItemPlace::Inside(pack, None))?;
        restack(world, item)?;
    }
    Ok(())
}

/// No trade outlives the process, so a window that was stored is left from a crash.
pub(super) fn start(world: &mut World) {
    for player in world.characters().collect::<Vec<_>>() {
        if window(world, player).is_ok() {
            let returned = put_away(world, player);
            world.expect_success("the return of goods on offer", returned);
        }
    }
}

fn show(world: &mut World, one: MobileId) -> Outcome {
    let other = side(world, one)?.partner;
    if !is_joined(world, one) {
        changes::note(world, one)?;
        let waiting = if side(world, one)?.accepts { WAITING_ACCEPTED } else { WAITING };
        let goods = offer_in_words(world, one).unwrap_or_else(|| NOTHING.into());
        world.tell(one, waiting.with("goods", goods).with("partner", world.definite_name(other)));
        return Ok(());
    }
    for (me, them) in [(one, other), (other, one)] {
        changes::note(world, me)?;
        let looks = |player| offered(world, player).into_iter().map(|item| world.item_look(item)).collect();
        let sides = &world.tables.goods.trades;
        let (mine, theirs) = sides.get(&me).zip(sides.get(&them)).ok_or(NOT_TRADING)?;
        let trade = Trade {
            partner: (them, world.mobile(them)?.name.clone()),
            mine: window(world, me)?,
            theirs: window(world, them)?,
            my_goods: looks(me),
            their_goods: looks(them),
            their_particulars: particulars_within(world, window(world, them)?),
            my_gold: mine.gold,
            their_gold: theirs.gold,
            i_accept: mine.accepts,
            they_accept: theirs.accepts,
        };
        world.send(me, Event::Trade(Box::new(trade)));
    }
    Ok(())
}

fn clear_acceptances(world: &mut World, player: MobileId) -> Outcome {
    for player in parties(world, player) {
        side(world, player)?.accepts = false;
    }
    show(world, player)
}

pub(super) fn act(world: &mut World, player: MobileId, action: TradeAction) -> Outcome {
    let other = side(world, player)?.partner;
    match action {
        TradeAction::Cancel => cancel(world, player),
        TradeAction::OfferGold(sum) => {
            BANK_SHORT.with("sum", sum).when(sum > money::balance(world, player))?;
            let before = std::mem::replace(&mut side(world, player)?.gold, sum);
            if sum < before {
                side(world, player)?.change = Some(OfferChange::TakenBack);
            }
            if sum != before {
                clear_acceptances(world, player)?;
            }
        }
        TradeAction::Accept(_) if !world.within(RANGE, player, other) => cancel(world, player),
        TradeAction::Accept(accepts) if !is_joined(world, player) => {
            side(world, player)?.accepts = accepts;
            show(world, player)?;
        }
        TradeAction::Accept(_) if !changes::is_as_shown(world, player) || !changes::is_as_shown(world, other) => {
            clear_acceptances(world, player)?;
            side(world, other)?.change = None;
            return Err(CHANGED.into());
        }
        TradeAction::Accept(true) if side(world, other)?.change.is_some() => {
            show(world, player)?;
            return changes::warn_of(world, other);
        }
        TradeAction::Accept(true) if side(world, other)?.accepts => {
            if let Err(refusal) = complete(world, player, other) {
                clear_acceptances(world, player)?;
                world.send(other, Event::Refused(refusal.clone().into()));
                return Err(refusal);
            }
        }
        TradeAction::Accept(accepts) => {
            side(world, player)?.accepts = accepts;
            show(world, player)?;
        }
    }
    Ok(())
}

/// The follower slots that the tokens on a player's side stand for.
fn slots_offered(world: &World, player: MobileId) -> u32 {
    let tokens = offered(world, player).into_iter().filter_map(|item| item.details().transfer.as_ref());
    tokens.map(|token| token.slots()).sum()
}

fn can_deliver(world: &mut World, giver: MobileId, receiver: MobileId) -> Outcome {
    let (sum, pack) = (side(world, giver)?.gold, creation::backpack(world, receiver)?);
    let name = world.definite_name(receiver);
    CANNOT_PAY.with("giver", world.definite_name(giver)).when(sum > money::balance(world, giver))?;
    CANNOT_BANK.with("name", &name).when(money::balance(world, receiver).gain(sum).is_none())?;
    let goods: Vec<_> = offered(world, giver).into_iter().filter(|it| !world.is_a(it.id, TOKEN)).collect();
    let slots = slots_offered(world, giver).saturating_sub(slots_offered(world, receiver));
    CANNOT_LEAD.with("name", &name).when(slots > 0 && !followers::has_room(world, receiver, slots))?;
    room_in_pack(world, pack, &goods).map_err(|_| CANNOT_CARRY.with("name", &name).into())
}

fn complete(world: &mut World, one: MobileId, other: MobileId) -> Outcome {
    let ways = [(one, other), (other, one)];
    let (mut exchange, mut tokens) = (Exchange::new(LedgerReason::SECURE_TRADE), Vec::new());
    let mut sides = Vec::new();
    for (giver, receiver) in ways {
        can_deliver(world, giver, receiver)?;
        let given = (giver, receiver, world.contents_within(window(world, giver)?), side(world, giver)?.gold);
        world.ask_scripts(ScriptEvent::BeforeTrade, &given)?;
        sides.push(given);
        exchange.pay(GoldAccount::Bank(giver), GoldAccount::Bank(receiver), side(world, giver)?.gold);
        let pack = creation::backpack(world, receiver)?;
        for item in offered(world, giver) {
            if world.is_a(item.id, TOKEN) {
                tokens.push((item.id, pack));
            } else {
                exchange.hand_over(item.id, receiver);
            }
        }
    }
    exchange.check(world)?.apply();
    world.tables.goods.last_traded_from = vec![window(world, one)?, window(world, other)?];
    // A token takes no room: the rules that made it hear that it arrived, and destroy it.
    for (token, pack) in tokens {
        world.move_item(token, ItemPlace::Inside(pack, None))?;
    }
    for given in sides {
        world.tell_scripts(ScriptEvent::Trade, given);
    }
    for player in [one, other] {
        world.report(GameEvent::Did { player, deed: "trade", to: "".into() });
    }
    close(world, one, DONE);
    Ok(())
}

/// Either player may look into a bag on offer. Only its owner may change an offer, and nothing on offer is used.
pub(super) fn access(world: &World, player: MobileId, bearer: MobileId, item: ItemId, need: ItemAccess) -> Outcome {
    let is_party = partner(world, bearer).is_some() && parties(world, bearer).contains(&player);

    let is_allowed = if need == ItemAccess::Use { only_opens(world, item) } else { player == bearer };
    IN_TRADE.unless(is_party && is_allowed)
}

/// A token that a player moves anywhere is taken out of the offer, and is no more. `None` for any other item.
pub(super) fn withdraw_token(world: &mut World, item: ItemId) -> Option<Outcome> {
    (world.is_a(item, TOKEN) && is_in_trade(world, item)).then(|| world.remove_item(item, LedgerReason::SECURE_TRADE))
}

pub(super) fn notice(world: &mut World, event: &GameEvent) -> Outcome {
    if world.tables.goods.trades.is_empty() {
        return Ok(());
    }
    let holder_at = |place| match place {
        ItemPlace::Inside(container, _) => world.holder(container),
        ItemPlace::Ground(_) | ItemPlace::Worn(..) => None,
    };
    let touched = match *event {
        GameEvent::ItemMoved { item, from } => [world.holder(item), from.and_then(holder_at)],
        GameEvent::Took { player, .. } => [Some(player), None],
        GameEvent::ItemRemoved(ref item) => [holder_at(item.place), None],
        GameEvent::Stepped { player, .. } | GameEvent::Travelled { traveller: player, .. }
            if partner(world, player).is_none_or(|other| world.within(RANGE, player, other)) =>
        {
            return Ok(());
        }
        GameEvent::Stepped { player, .. }
        | GameEvent::Travelled { traveller: player, .. }
        | GameEvent::Leaving(player)
        | GameEvent::Died { victim: player, .. } => {
            cancel(world, player);
            return Ok(());
        }
        _ => return Ok(()),
    };
    for player in touched.into_iter().flatten() {
        if changes::have_goods_changed(world, player) {
            clear_acceptances(world, player)?;
        }
    }
    Ok(())
}
