//! The tavern story from UO clients: double clicks, gumps, and drag and drop.

use liegeward_uo::wire::{DropItem, Serial};

use crate::uo::driver::{UoPlayer, UoShard};

/// Errands that are not about servants are typed, as a UO player can.
fn errands(player: &mut UoPlayer, lines: &[&str]) {
    for line in lines {
        player.say(&format!("[{line}"));
        player.wait("2m");
    }
}

fn carried(shard: &UoShard, player: &mut UoPlayer, template: &'static str) -> Serial {
    let (me, pack) = (player.id(), player.backpack());
    player.double_click(pack);
    let item = shard.online.run(move |town| liegeward_core::rules::goods::carried(&town.world(), me, template)[0].id);
    Serial(item.0)
}

fn nearby(shard: &UoShard, player: &UoPlayer, template: &'static str) -> Serial {
    let me = player.id();
    Serial(shard.online.run(move |town| {
        let world = town.world();
        let near = world.mobiles_near(world.position_of(me).unwrap(), 6);
        near.into_iter().find(|&id| world.mobile(id).unwrap().template == template).unwrap().0
    }))
}

#[test]
fn a_uo_player_opens_a_tavern_serves_another_and_collects() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.newcomer("Mara");
    errands(&mut mara, &["go hall"]);
    let trader = nearby(&shard, &mara, "contract_trader");
    for topic in ["Buy a servant contract", "Lease Jhelom Inn"] {
        mara.double_click(trader);
        mara.answer(&[topic]);
    }
    mara.expect("You lease Jhelom Inn");
    errands(&mut mara, &["go provisioner", "buy 5 paper", "buy 5 ink", "buy reed pen", "buy stein"]);
    errands(&mut mara, &["craft 5 instructions", "go tavern", "buy barrel of ale"]);

    let [lease, contract, barrel, paper, stein] =
        ["lease", "servant_contract", "small_wine_barrel", "task_instruction", "beer_stein"]
            .map(|template| carried(&shard, &mut mara, template));
    mara.double_click(lease);
    mara.answer(&["Walk there"]);
    mara.wait("2m");
    mara.double_click(contract);
    mara.answer(&["Odo", "Male"]);
    let odo = nearby(&shard, &mara, "servant");
    let at = mara.at();
    mara.lift(barrel, 1);
    mara.send(DropItem { item: barrel, at, onto: Serial::WORLD });
    mara.give(paper, 1, odo);
    mara.answer(&["Bartender"]);
    mara.answer(&["Best ale", "250", "20"]);
    mara.expect("Odo takes the paper, and commits the instruction to memory.");
    mara.give(stein, 1, odo);

    let mut pia = shard.newcomer("Pia");
    errands(&mut pia, &["go inn"]);
    pia.choose(odo, 3006146);
    pia.answer(&["a drink please"]);
    pia.answer(&["Best ale, 20 gold for 250 g", "Tip"]);
    pia.expect("You pay 21 gold, of which 1 is a tip");
    assert_eq!(carried(&shard, &mut pia, "beer_stein"), stein);
    assert!(pia.knows(stein) && !mara.knows(stein));

    mara.double_click(odo);
    mara.answer(&["Collect earnings (21 gold)"]);
    mara.expect("Odo pays 21 gold into your bank.");
}
