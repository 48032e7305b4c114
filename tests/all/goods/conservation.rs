//! Random play, after which all gold and items are accounted for.

use liegeward_core::{
    model::{ContainerSpot, Dice, Gold, GoldAccount, ItemId, MobileId},
    protocol::{Command, Destination, TradeAction},
    world::World,
};

use super::bare;
use crate::town::Town;

const KIT: &[&str] = &[
    "gold 900",
    "apple 9",
    "log 9",
    "bag",
    "bag",
    "small_crate",
    "saw",
    "katana",
    "halberd",
    "pottery_jar",
    "padlock",
];
const THINGS: &[&str] =
    &["gold", "apples", "logs", "boards", "bag", "bag 2", "crate", "katana", "halberd", "jar", "bank box", "it", "all"];
const LINES: &[&str] = &[
    "get N X",
    "get X from Y",
    "drop N X",
    "put N X in Y",
    "give N X to P",
    "give N X to banker",
    "wear X",
    "remove X",
    "use X",
    "use X on Y",
    "buy N X",
    "sell N X",
    "yes",
    "cancel",
    "bank",
    "deposit 30",
    "withdraw 20",
    "trade P",
    "offer N X",
    "offer N X",
    "offer 7 gold",
    "retract N X",
    "accept",
    "accept",
    "accept",
    "decline",
    "eat X",
    "craft board",
    "forage",
    "n",
    "s",
];
/// Every way that these commands may make or destroy something.
const SOURCES_AND_SINKS: &[&str] = &[
    "shop purchases",
    "shop sales",
    "banking",
    "secure trade",
    "gathering",
    "crafting",
    "eating",
    "decay",
    "padlocks",
    "own containers",
];

/// Gold and other items: as the world holds them, and as its sources and sinks explain them.
fn unexplained(world: &World) -> (i128, i128) {
    let amount = |is_gold| {
        let items = world.all_items().iter().filter(|item| (item.template == "gold") == is_gold);
        items.map(|item| i128::from(item.amount)).sum::<i128>()
    };
    let ledger = &world.tables.ledger;
    let accounts = ledger.balances().filter(|(account, _)| **account != GoldAccount::Coins);
    let banked: i128 = accounts.map(|(_, balance)| i128::from(balance.0)).sum();
    let issued: i128 = ledger.flows().map(|(_, flow)| flow.created as i128 - flow.destroyed as i128).sum();
    (amount(true) + banked - issued, amount(false) - world.issued().items)
}

fn random_line(dice: &mut Dice) -> String {
    let line = dice.pick(LINES).unwrap().split(' ').map(|word| match word {
        "N" => dice.pick(&["", "", "1", "3", "all", "70000"]).unwrap(),
        "X" | "Y" => dice.pick(THINGS).unwrap(),
        "P" => dice.pick(&["Mara", "Odo"]).unwrap(),
        word => word,
    });
    line.collect::<Vec<_>>().join(" ")
}

fn random_click(dice: &mut Dice, items: &[ItemId], mobiles: &[MobileId]) -> Command {
    let [item, other] = [(); 2].map(|()| *dice.pick(items).unwrap());
    let (mobile, amount) = (*dice.pick(mobiles).unwrap(), *dice.pick(&[0, 1, 2, 5, u32::MAX]).unwrap());
    let to = |to| Command::Move { item, amount: Some(amount).filter(|&amount| amount != 5), to };
    match dice.roll(0..=7) {
        0 => Command::Lift { item, amount },
        1 => to(Destination::Item(other, None)),
        2 => to(Destination::Item(other, Some(ContainerSpot(1, 1)))),
        3 => to(Destination::Mobile(mobile)),
        4 => to(Destination::Wear(mobile)),
        5 => Command::Sell { shopkeeper: mobile, lines: vec![(item.0, amount), (other.0, 1)] },
        6 => Command::Buy { shopkeeper: mobile, lines: vec![(dice.roll(0..=40), amount)] },
        _ => Command::Trade(TradeAction::OfferGold(Gold(amount.into()))),
    }
}

#[test]
fn gold_and_items_appear_and_vanish_only_at_named_sources_and_sinks() {
    let mut used = std::collections::BTreeSet::new();
    for seed in 1..=4 {
        let (mut town, mut dice) = (Town::seeded(seed), Dice::new(seed));
        let players = ["Mara", "Odo"].map(|name| bare(&mut town, name, KIT));
        let keepers = ["banker", "provisioner", "carpenter"].map(|id| town.add_mobile(players[0], id));
        let mobiles = [&players[..], &keepers[..]].concat();
        let (before, first_item) = (town.world().flows().clone(), town.world().packed(players[0])[0]);
        for _ in 0..1500 {
            let player = *dice.pick(&players).unwrap();
            if dice.chance(0.7) {
                town.types(player, &random_line(&mut dice));
            } else {
                let items: Vec<_> =
                    town.world().all_items().iter().map(|it| it.id).filter(|&id| id >= first_item).collect();
                town.command(player, random_click(&mut dice, &items, &mobiles));
            }
        }
        town.audit();
        let world = town.world();
        assert_eq!(unexplained(&world), (0, 0), "seed {seed}");
        for between_hands in ["banking", "secure trade"] {
            assert!(world.tables.ledger.flows().all(|(name, _)| name != between_hands), "seed {seed}");
        }
        used.extend(world.flows().iter().filter(|&(why, flow)| before.get(why) != Some(flow)).map(|(&why, _)| why));
        drop(world);
        town.restart();
    }
    assert!(used.len() >= 7 && used.iter().all(|why| SOURCES_AND_SINKS.contains(why)), "{used:?}");
}
