//! One story through each frontend: hire a fighter, tame a horse, and set a servant a task.

use std::rc::Rc;

use crossterm::event::KeyCode;
use liegeward_core::{
    model::{Direction, EntityId, MobileId, Skill},
    protocol::{Access, Command},
    rules::{followers, goods::money},
};

use crate::{
    console::{
        driver::Driver,
        seated::{at_console, seat_cora, unseat_cora},
    },
    telnet::{self, Client},
    town::{Online, Town},
    uo::driver::{GOLD, UoShard},
};

const SETTINGS: [&str; 3] =
    ["server.password_hash_kib=8", "limits.commands_per_second=0", "uo.packets_per_second=1000000"];
const PROPS: [&str; 7] = [
    "#go sandbox",
    "#add hire_fighter",
    "#add horse",
    "#add servant_contract",
    "#add task_instruction",
    "#set me animal_taming 100",
    "#set me bank 100",
];

#[derive(Debug, PartialEq)]
struct Ending {
    /// Template and order.
    followers: Vec<(String, &'static str)>,
    slots: u32,
    tasks: String,
    gold_spent: u64,
    bank: u64,
}

/// The server's console polls the servant, and then the books are read.
fn ending(town: &mut Town, player: MobileId) -> Ending {
    let owner = town.player("Keeper");
    town.types(owner, "#servant Odo poll");
    town.audit();
    let world = town.world();
    let followers = followers::owned(&world, player)
        .map(|it| (it.template.to_string(), it.service.as_ref().unwrap().order().into()));
    let odo = world.all_mobiles().iter().find(|it| it.name == "Odo").and_then(|it| it.servant.as_ref()).unwrap();
    let starting_gold = u64::from(world.content.professions["tamer"].gold);
    Ending {
        followers: followers.collect(),
        slots: followers::slots_used(&world, player),
        tasks: serde_json::json!(odo)["tasks"].to_string(),
        gold_spent: starting_gold - money::purse(&world, player).0,
        bank: money::balance(&world, player).0,
    }
}

fn by_telnet() -> Ending {
    let online = Online::start(&SETTINGS);
    let mut mara = Client::create(telnet::listen(&online), "Mara");
    let id = online.run(|town| town.world().character_named("Mara").unwrap());
    online.run(move |town| {
        let allow = |access| town.world_mut(|world| world.online_state_mut(id).unwrap().access = access);
        allow(Access::Owner);
        for line in PROPS {
            town.hub().sim().command(id, Command::Typed(line.into()));
        }
        allow(Access::Player);
    });
    mara.expect("hire", "I am available for hire");
    mara.expect("give 24 gold to fighter", "I thank thee for paying me");
    mara.expect("tame horse", "You start to tame the creature.");
    online.run(|town| town.wait("13s"));
    mara.until("It seems to accept you as master.");
    for line in
        ["all stay", "all follow", "use contract", "Odo", "male", "give instruction to Odo", "message", "Opening hours"]
    {
        mara.types(line);
    }
    mara.types("Dawn to dusk.");
    mara.types("talk to servant");
    mara.expect("opening hours", "Dawn to dusk.");
    online.run(move |town| ending(town, id))
}

fn by_uo() -> Ending {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let [fighter, horse, contract, instruction] =
        ["hire_fighter", "horse", "servant_contract", "task_instruction"].map(|it| mara.add(it));
    for line in &PROPS[5..] {
        mara.owner(line);
    }
    mara.say("hire");
    mara.expect_cliloc(1_043_256);
    let gold = mara.carried(GOLD);
    mara.give(gold, 24, fighter);
    mara.expect_cliloc(1_043_258);
    mara.use_skill(Skill::AnimalTaming);
    mara.target(horse);
    mara.wait("13s");
    mara.expect_cliloc(502_799);
    mara.say("all stay");
    mara.say("all follow");
    mara.double_click(contract);
    mara.answer(&["Odo", "Male"]);
    let odo = *mara.mobiles.keys().max().unwrap();
    mara.give(instruction, 1, odo);
    mara.answer(&["Message"]);
    mara.answer(&["Opening hours", "Dawn to dusk."]);
    mara.double_click(odo);
    mara.answer(&["Opening hours"]);
    mara.expect("Dawn to dusk.");
    mara.walk(Direction::East, 8);
    mara.wait("3s");
    assert!(mara.distance_to(horse) <= 2 && mara.distance_to(fighter) <= 2);
    let id = mara.id();
    shard.online.run(move |town| ending(town, id))
}

fn by_keys_and_mouse() -> Ending {
    let mut town = Town::new();
    let mut mara = Driver::join(town.hub(), "Mara");
    for line in PROPS {
        mara.type_line(line);
    }
    mara.right_click("the fig");
    mara.click("Hire");
    mara.expect_heard("I am available for hire");
    mara.drag("gold", "the fig");
    mara.type_keys("24\n");
    mara.expect_heard("I thank thee for paying me");
    mara.right_click("a horse");
    mara.click("Tame");
    mara.type_line("wait 13s");
    mara.expect_heard("It seems to accept you as master.");
    for line in ["all stay", "all follow", "use contract", "Odo", "male"] {
        mara.type_line(line);
    }
    mara.drag("instruction", "Odo");
    mara.type_line("message");
    mara.type_keys("Opening hours\nDawn to dusk.\n");
    mara.type_line("talk to servant");
    mara.click("Opening hours");
    mara.expect_heard("Dawn to dusk.");
    mara.press(KeyCode::Esc);
    ending(&mut town, mara.end.character)
}

#[test]
fn the_first_story_ends_alike_through_every_frontend() {
    let told = by_telnet();
    assert_eq!(told.followers, [("hire_fighter".to_owned(), "follow"), ("horse".to_owned(), "follow")]);
    assert_eq!((told.slots, told.gold_spent, told.bank), (3, 24, 99));
    assert!(told.tasks.contains("Opening hours") && told.tasks.contains("Dawn to dusk."), "{}", told.tasks);
    assert_eq!(by_uo(), told);
    assert_eq!(by_keys_and_mouse(), told);
}

#[test]
fn three_players_on_three_frontends_see_and_hear_each_other() {
    let online = Rc::new(Online::start(&SETTINGS));
    let mut tess = Client::create(telnet::listen(&online), "Tess");
    let mut ulf = UoShard::on(online.clone()).newcomer("Ulf");
    online.run(|town| seat_cora(town));

    tess.types("say By telnet");
    ulf.say("By packet");
    at_console(&online, |cora| {
        cora.type_line("say By console");
        for name in ["Tess", "Ulf"] {
            cora.expect_shown(name);
        }
        for words in ["By telnet", "By packet"] {
            cora.expect_heard(words);
        }
    });

    ulf.settle();
    assert!(ulf.heard("By telnet") && ulf.heard("By console"));
    for name in ["Tess", "Cora"] {
        let id = online.run(move |town| town.world().character_named(name).unwrap());
        assert!(ulf.distance_to(EntityId::from(id).into()) <= 2);
    }

    let read = tess.types("look");
    assert!(["By packet", "By console", "Ulf", "Cora"].iter().all(|words| read.contains(words)), "{read}");
    online.run(|_| unseat_cora());
}
