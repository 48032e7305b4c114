use liegeward_uo::client::Place;
use liegeward_uo::wire::*;

use super::driver::*;

fn gold_in_pack(player: &UoPlayer) -> Vec<u16> {
    player.contents(player.backpack()).iter().filter(|item| item.graphic == GOLD).map(|item| item.amount).collect()
}

#[test]
fn the_lifted_part_of_a_stack_keeps_its_serial_and_stays_off_the_screen_until_dropped() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let (coins, purse) = (mara.carried(GOLD), mara.status.gold);
    mara.lift(coins, 24);
    assert_eq!((mara.knows(coins), gold_in_pack(&mara)), (false, vec![purse as u16 - 24]));

    mara.send(DropItem { item: coins, at: mara.at(), onto: Serial::WORLD });
    odo.settle();
    for player in [&mara, &odo] {
        assert_eq!((player.item(coins).amount, player.item(coins).place), (24, Place::Ground(mara.at())));
    }
    assert_eq!(mara.status.gold, purse - 24);
    assert!(odo.tooltip(coins)[0].contains("24"));

    mara.give(coins, 24, mara.backpack());
    odo.settle();
    assert_eq!((gold_in_pack(&mara), odo.knows(coins)), (vec![purse as u16], false));
}

#[test]
fn a_refused_lift_or_drop_shows_the_item_again() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let (dagger, start) = (mara.add("dagger"), mara.at());
    mara.lift(dagger, 1);
    mara.send(DropItem { item: dagger, at: Point { x: start.x + 15, ..start }, onto: Serial::WORLD });
    assert_eq!(mara.item(dagger).place.holder(), Some(mara.backpack()));

    mara.lift(dagger, 1);
    mara.send(DropItem { item: dagger, at: start, onto: Serial::WORLD });
    mara.walk(liegeward_core::model::Direction::East, 8);
    mara.lift(dagger, 1);
    assert!(mara.saw(|packet| matches!(packet, FromServer::LiftRefused(_))));
    assert_eq!(mara.item(dagger).place, Place::Ground(start));
}

#[test]
fn a_gift_that_is_not_wanted_comes_back() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let (horse, coins, purse) = (mara.add("horse"), mara.carried(GOLD), mara.status.gold);
    mara.give(coins, 10, horse);
    assert_eq!(gold_in_pack(&mara), [purse as u16]);
}

#[test]
fn a_bag_opens_with_its_contents_where_they_were_put() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let (bag, dagger) = (mara.add("bag"), mara.add("dagger"));
    mara.lift(dagger, 1);
    mara.send(DropItem { item: dagger, at: Point { x: 50, y: 70, z: 0 }, onto: bag });
    mara.double_click(bag);
    assert!(mara.item(bag).opened);
    assert_eq!(mara.item(dagger).place, Place::Inside { container: bag, x: 50, y: 70 });
}

#[test]
fn clothes_come_off_and_go_on_before_others_eyes_by_hand_or_by_macro() {
    const SHIRT: u8 = 5;
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let shirt = mara.worn(mara.me, SHIRT).unwrap().serial;
    let mut is_worn = |mara: &UoPlayer| {
        odo.settle();
        assert_eq!(mara.worn(mara.me, SHIRT).is_some(), odo.worn(mara.me, SHIRT).is_some());
        odo.worn(mara.me, SHIRT).is_some()
    };
    mara.give(shirt, 1, mara.backpack());
    assert!(!is_worn(&mara));
    mara.lift(shirt, 1);
    mara.send(Equip { item: shirt, layer: SHIRT, wearer: mara.me });
    assert!(is_worn(&mara));
    mara.send(UnequipMacro { layers: vec![SHIRT.into()] });
    assert!(!is_worn(&mara));
    mara.send(EquipMacro { items: vec![shirt] });
    assert!(is_worn(&mara));
}

#[test]
fn a_link_dropped_in_mid_drag_loses_nothing() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let (coins, purse) = (mara.carried(GOLD), mara.status.gold);
    mara.lift(coins, 7);
    drop(mara);
    assert_eq!(shard.returning("Mara").status.gold, purse);
}

#[test]
fn the_bank_box_is_worn_before_it_opens_and_keeps_what_is_put_in() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let (banker, dagger) = (mara.add("banker"), mara.add("dagger"));
    mara.say("bank");
    let bank_box = mara.worn(mara.me, layers::BANK).unwrap().serial;
    mara.give(dagger, 1, bank_box);
    let mut mara = shard.returning("Mara");
    mara.choose(banker, 3_006_105);
    assert_eq!(mara.item(dagger).place.holder(), Some(bank_box));
}

#[test]
fn a_step_closes_the_bank_box_on_the_client_and_it_opens_again_with_all_that_it_holds() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let (_, dagger) = (mara.add("banker"), mara.add("dagger"));
    mara.say("bank");
    mara.give(dagger, 1, mara.worn(mara.me, layers::BANK).unwrap().serial);
    mara.walk(liegeward_core::model::Direction::East, 1);
    mara.send(WarMode { on: true });
    assert!(!mara.knows(dagger) && mara.worn(mara.me, layers::BANK).is_none());
    mara.say("bank");
    assert!(mara.knows(dagger));
}

#[test]
fn a_door_opens_by_the_macro_that_a_client_sends_as_it_walks_up() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.newcomer("Mara");
    mara.owner("#go jhelom bank");
    let is_door = |item: &&liegeward_uo::client::Item| mara.tooltip(item.serial)[0].contains("door");
    let door = mara.items.values().filter(|item| item.place.holder().is_none()).find(is_door).unwrap().clone();
    let Place::Ground(at) = door.place else { unreachable!() };
    mara.owner(&format!("#go {} {}", at.x, at.y + 1));
    mara.walk(liegeward_core::model::Direction::North, 0);
    mara.send(TextCommand { kind: TextCommand::OPEN_DOOR, text: String::new() });
    assert_ne!(mara.item(door.serial).graphic, door.graphic);
}

#[test]
fn an_open_bag_stays_open_while_things_go_in_and_out() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let (bag, dagger, apples) = (mara.add("bag"), mara.add("dagger"), mara.add("apple 5"));
    mara.double_click(bag);
    mara.give(dagger, 1, bag);
    mara.give(apples, 5, bag);
    mara.give(dagger, 1, mara.backpack());
    mara.double_click(apples);
    assert!(mara.item(bag).opened && mara.item(apples).place.holder() == Some(bag));
}
