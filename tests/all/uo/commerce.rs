use liegeward_uo::client::{Profile, Ware};
use liegeward_uo::wire::*;

use super::driver::*;

const BUY: u32 = 3_006_103;
const SELL: u32 = 3_006_104;
const APPLE: u16 = 0x9D0;

fn ware(player: &UoPlayer, name: &str) -> Ware {
    let (_, wares) = player.shop.as_ref().unwrap_or_else(|| panic!("no shop: {:#?}", player.journal));
    wares.iter().find(|ware| ware.name.contains(name)).unwrap_or_else(|| panic!("no {name} in {wares:#?}")).clone()
}

fn buy(player: &mut UoPlayer, vendor: Serial, ware: &Ware, amount: u16) {
    player.send(Buy { vendor, lots: vec![BoughtLot { lot: Lot { item: ware.serial, amount } }] });
}

fn tick(player: &mut UoPlayer) {
    player.settle();
    player.send(TradeTick { mine: player.trade.as_ref().unwrap().mine, accepted: true });
}

#[test]
fn goods_are_bought_and_sold_at_the_prices_shown_beside_them() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let (vendor, purse) = (mara.add("provisioner"), mara.status.gold);
    mara.choose(vendor, BUY);
    let apple = ware(&mara, "apple");
    assert_eq!((apple.graphic, mara.tooltip(apple.serial)), (APPLE, vec![apple.name.clone()]));
    buy(&mut mara, vendor, &apple, 4);
    let apples = mara.carried(APPLE);
    assert_eq!((mara.item(apples).amount, mara.status.gold, &mara.shop), (4, purse - 4 * apple.price, &None));

    mara.say("vendor sell");
    let offer = ware(&mara, "apple");
    mara.send(Sell { vendor, lots: vec![Lot { item: offer.serial, amount: 3 }] });
    assert_eq!((offer.serial, mara.status.gold), (apples, purse - 4 * apple.price + 3 * offer.price));
    assert!(mara.open_menu(vendor).contains(&SELL));
}

#[test]
fn the_shop_opens_again_after_the_vendor_has_been_shown_afresh() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let vendor = mara.add("provisioner");
    mara.choose(vendor, BUY);
    mara.send(Resync {});
    assert!(mara.worn(vendor, layers::SHOP_STOCK).is_none());
    mara.client.screen.shop = None;
    mara.choose(vendor, BUY);
    assert!(ware(&mara, "apple").price > 0);
}

#[test]
fn an_animal_is_listed_under_a_mobiles_serial_with_its_body() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let stablemaster = mara.add("stablemaster");
    mara.add("gold 500");
    mara.choose(stablemaster, BUY);
    let dog = ware(&mara, "dog");
    assert!(dog.serial.is_mobile() && dog.graphic == 0xD9);
    buy(&mut mara, stablemaster, &dog, 1);
    assert_eq!(mara.status.followers, 1);
}

#[test]
fn dropping_on_a_player_opens_a_trade_in_which_any_change_clears_the_ticks() {
    let shard = UoShard::start(&[]);
    let old = Profile { version: Version([7, 0, 0, 0]), ..Profile::default() };
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player_on("Odo", old));
    let (dagger, coins, purse) = (mara.add("dagger"), odo.carried(GOLD), mara.status.gold);
    mara.give(dagger, 1, odo.me);
    odo.settle();
    assert!(odo.trade.is_none() && odo.heard("Mara offers you a dagger"));
    odo.say("[trade Mara");
    mara.settle();
    tick(&mut mara);
    odo.settle();
    let window = odo.trade.clone().unwrap();
    assert_eq!((&*window.partner_name, window.they_accept), ("Mara", true));
    assert_eq!(odo.item(dagger).place.holder(), Some(window.theirs));

    // Being shown afresh strips a mobile of its side of the window.
    mara.send(WarMode { on: true });
    odo.give(coins, 20, window.mine);
    assert!(odo.knows(dagger) && odo.trade.as_ref().is_some_and(|window| !window.they_accept));

    tick(&mut mara);
    tick(&mut odo);
    mara.settle();
    assert_eq!((&mara.trade, &odo.trade, mara.status.gold), (&None, &None, purse + 20));
    assert_eq!(odo.item(dagger).place.holder(), Some(odo.backpack()));
}

#[test]
fn gold_is_offered_from_the_bank_and_closing_the_window_gives_all_back() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let dagger = mara.add("dagger");
    mara.owner("#set me bank 700");
    mara.give(dagger, 1, odo.me);
    odo.say("[trade Mara");
    mara.settle();
    let window = mara.trade.clone().unwrap();
    mara.send(TradeGold { mine: window.mine, gold: 150, platinum: 0 });
    odo.settle();
    assert_eq!((window.my_balance, odo.trade.as_ref().unwrap().their_gold), (700, 150));
    odo.send(TradeClosed { mine: odo.trade.as_ref().unwrap().mine });
    mara.settle();
    assert_eq!((&mara.trade, mara.item(dagger).place.holder()), (&None, Some(mara.backpack())));
    assert!(!odo.knows(dagger));
}

#[test]
fn a_pet_changes_hands_as_a_token_and_the_right_to_rename_goes_with_it() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let dog = mara.pet("dog");
    mara.choose(dog, 3_006_113);
    mara.target(odo.me);
    odo.say("[trade Mara");
    mara.settle();
    let token = odo.contents(odo.trade.as_ref().unwrap().theirs)[0].serial;
    assert!(odo.tooltip(token)[0].contains("dog"), "{:?}", odo.tooltip(token));
    tick(&mut odo);
    tick(&mut mara);
    odo.settle();
    assert_eq!(
        [&mara, &odo].map(|player| (player.status.followers, player.mobile(dog).may_rename)),
        [(0, false), (1, true)]
    );
}

#[test]
fn the_slash_commands_answer_to_a_bracket_and_to_party_chat() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    for verb in ["market ore", "Market", "vendors", "invitations on"] {
        mara.say(&format!("[{verb}"));
        let answer = (mara.gumps.last().map(|gump| gump.text()), mara.journal.clone());
        assert!(!mara.heard("Unknown command") && answer != (None, Vec::new()), "{answer:?}");
        mara.client.screen.gumps.clear();
        mara.hush();
        mara.send(PartyChat { text: verb.into() });
        assert_eq!((mara.gumps.last().map(|gump| gump.text()), mara.journal.clone()), answer);
        mara.client.screen.gumps.clear();
        mara.hush();
    }
}

#[test]
fn a_purchase_that_cannot_be_had_whole_costs_nothing() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let (stablemaster, _) = (mara.add("stablemaster"), mara.add("gold 900"));
    let purse = mara.status.gold;
    for (name, amount) in [("dog", 6), ("dog", u16::MAX), ("apple", u16::MAX)] {
        mara.choose(stablemaster, BUY);
        let wanted = ware(&mara, name);
        buy(&mut mara, stablemaster, &wanted, amount);
        assert_eq!((mara.status.gold, mara.status.followers), (purse, 0), "{amount} of {name}");
    }
}

#[test]
fn closing_a_shop_window_or_ordering_what_it_never_listed_buys_nothing() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let (vendor, purse) = (mara.add("provisioner"), mara.status.gold);
    mara.choose(vendor, BUY);
    let unlisted = Ware { serial: mara.backpack(), ..ware(&mara, "apple") };
    mara.client.send_raw(&[&[0x3B, 0, 8][..], &vendor.0.to_be_bytes(), &[0]].concat()).unwrap();
    buy(&mut mara, vendor, &unlisted, 1);
    assert_eq!(mara.status.gold, purse);
}
