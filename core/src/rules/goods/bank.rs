//! Bankers and the bank box. Gold that goes into the box joins the balance.

use super::{Exchange, money};
use crate::{
    content::items::{BANK_BOX, GOLD},
    model::{Gold, GoldAccount, Item, ItemId, ItemPlace, Layer, LedgerReason, MobileId, words},
    protocol::Outcome,
    rules::{
        creation,
        module::MenuItem,
        speech::{self, keywords::Keyword},
        verb::{HelpTopic, Verb, VerbInput, number},
    },
    world::{BANK_SHORT, GameEvent, PlayerSpeech, RootPlace, World},
};

crate::messages! {
    NO_BANKER("goods-no-banker") = "There is no banker near. Type `go bank` to walk to one.";
    BALANCE("goods-balance") = "Your bank balance is { $balance } gold.";
    SPOKEN_BALANCE("goods-spoken-balance", cliloc 1042759) = "Thy current bank balance is { $balance } gold.";
    DEPOSITED("goods-deposited") = "You deposit { $sum } gold. Your bank balance is { $balance } gold.";
    WITHDREW("goods-withdrew") = "You withdraw { $sum } gold. Your bank balance is { $balance } gold.";
    HOW_MUCH("goods-how-much") = "Name a sum from 1 to { $most }.";
    NO_CRIMINALS("goods-no-criminals", cliloc 500378) = "Thou art a criminal and cannot access thy bank box.";
    OPEN_BOX("goods-open-box", cliloc 3006105) = "Open Bank Box";
}

const BANKER: &str = "banker";
const COUNTER_RANGE: u16 = 12;

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::SEE.verb(&["balance"], "balance", "Tells your bank balance.", balance),
    HelpTopic::HANDLE
        .verb(&["bank"], "bank", "Opens your bank box, near a banker.", |world, me, _| open_box(world, me)),
    HelpTopic::HANDLE.verb(
        &["deposit"],
        "deposit N | deposit all",
        "Pays coins into your balance, near a banker.",
        typed_deposit,
    ),
    HelpTopic::HANDLE.verb(
        &["withdraw"],
        "withdraw N | withdraw all",
        "Takes coins from your balance, near a banker.",
        typed_withdraw,
    ),
];

/// The banker who will serve the player now.
pub(super) fn teller(world: &World, player: MobileId) -> Outcome<MobileId> {
    let bankers = world.mobiles_where(world.position_of(player)?, COUNTER_RANGE, |it| is_banker(world, it.id));
    let &banker = bankers.first().ok_or(NO_BANKER)?;
    NO_CRIMINALS.when(world.mobile(player)?.fighter.is_criminal())?;
    Ok(banker)
}

/// For what would otherwise be lost, so it goes in however full the box is.
pub fn send_to_bank(world: &mut World, owner: MobileId, item: ItemId) -> Outcome {
    let bank = creation::own_container(world, owner, Layer::Bank, BANK_BOX)?;
    world.move_item(item, ItemPlace::Inside(bank, None))
}

/// Whatever may end up in `send_to_bank` asks this first, so that a box cannot be stretched without end.
pub fn has_room_in_bank(world: &World, owner: MobileId) -> bool {
    world.worn_on(owner, Layer::Bank).is_none_or(|bank| super::check_room(world, bank, 1, Default::default()).is_ok())
}

pub(super) fn is_banker(world: &World, mobile: MobileId) -> bool {
    world.is_a(mobile, BANKER)
}

fn balance(world: &mut World, player: MobileId, _: VerbInput) -> Outcome {
    world.tell(player, BALANCE.with("balance", money::balance(world, player)));
    Ok(())
}

pub(super) fn open_box(world: &mut World, player: MobileId) -> Outcome {
    let banker = teller(world, player)?;
    let bank_box = creation::own_container(world, player, Layer::Bank, BANK_BOX)?;
    world.open_container(player, bank_box)?;
    speech::say_to(world, banker, player, SPOKEN_BALANCE.with("balance", money::balance(world, player)))
}

pub(super) fn is_deposit(world: &World, item: ItemId, to: ItemPlace) -> bool {
    let ItemPlace::Inside(container, _) = to else { return false };
    world.item(item).is_ok_and(|item| item.template == GOLD)
        && matches!(world.root(container), Ok(RootPlace::Worn(_, Layer::Bank)))
}

pub(super) fn deposit_stack(world: &mut World, player: MobileId, coins: ItemId, amount: Option<u32>) -> Outcome {
    teller(world, player)?;
    let &Item { amount: whole, place: from, .. } = world.item(coins)?;
    let amount = amount.unwrap_or(whole);
    let mut exchange = Exchange::new(LedgerReason::BANKING);
    exchange.spend_coins(coins, amount, GoldAccount::Bank(player));
    exchange.check(world)?.apply();
    world.report(GameEvent::Took { player, item: coins, from });
    tell_deposited(world, player, Gold(amount.into()));
    Ok(())
}

fn tell_deposited(world: &mut World, player: MobileId, sum: Gold) {
    world.tell(player, DEPOSITED.with("sum", sum).with("balance", money::balance(world, player)));
}

/// `100`, `100 gold` or `all`.
fn sum(words: VerbInput, all: Gold) -> Outcome<Gold> {
    let first = words.first()?.0;
    if first.is("all") || first.is("gold") { Ok(all) } else { first.number().map(Gold) }
}

fn typed_deposit(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    teller(world, player)?;
    let purse = money::purse(world, player);
    let sum = sum(words, purse)?;
    money::TOO_FEW_COINS.with("carried", purse).when(sum > purse || purse.0 == 0)?;
    HOW_MUCH.with("most", purse).when(sum.0 == 0)?;
    money::pay_into(world, player, sum, GoldAccount::Bank(player))?;
    tell_deposited(world, player, sum);
    Ok(())
}

fn typed_withdraw(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    withdraw(world, player, sum(words, money::balance(world, player).min(Gold(Item::MAX_STACK.into())))?)
}

fn withdraw(world: &mut World, player: MobileId, sum: Gold) -> Outcome {
    teller(world, player)?;
    BANK_SHORT.with("sum", sum).when(sum > money::balance(world, player))?;
    HOW_MUCH.with("most", Item::MAX_STACK).unless((1..=Item::MAX_STACK.into()).contains(&sum.0))?;
    let coins = creation::item(world, GOLD, sum.0 as u32)?;
    let pack = ItemPlace::Inside(creation::backpack(world, player)?, None);
    super::room_for(world, &coins, pack)?;
    let mut exchange = Exchange::new(LedgerReason::BANKING);
    exchange.pay_out_coins(GoldAccount::Bank(player), coins, player);
    exchange.check(world)?.apply();
    world.tell(player, WITHDREW.with("sum", sum).with("balance", money::balance(world, player)));
    Ok(())
}

/// With no banker near, these are only words.
pub(super) fn hear(world: &mut World, said: &PlayerSpeech) -> Outcome {
    let player = said.speaker;
    let is_asked = [Keyword::Withdraw, Keyword::Balance, Keyword::Bank].iter().any(|word| word.is_in(said));
    if !is_asked || teller(world, player) == Err(NO_BANKER.into()) {
        return Ok(());
    }
    if Keyword::Withdraw.is_in(said) {
        let figure = said.text.split(' ').find(|word| words::split(word).any(|part| part.parse::<u128>().is_ok()));
        let figure = figure.ok_or_else(|| HOW_MUCH.with("most", Item::MAX_STACK))?.trim_end_matches(['.', '!', ',']);
        withdraw(world, player, Gold(number(figure)?))
    } else if Keyword::Balance.is_in(said) {
        speech::say_to(
            world,
            teller(world, player)?,
            player,
            SPOKEN_BALANCE.with("balance", money::balance(world, player)),
        )
    } else {
        open_box(world, player)
    }
}

pub(super) fn menu_item(player: MobileId) -> MenuItem {
    MenuItem::new(OPEN_BOX, COUNTER_RANGE, move |world| open_box(world, player))
}
