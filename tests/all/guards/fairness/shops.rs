//! Servants' shops and the market, against decoys, free goods and many accounts.

use liegeward_core::{
    model::{Grams, ItemId, ItemPlace, Quality},
    protocol::MoveKind,
    rules::{
        goods,
        market::{self, state::Parcel},
        servants,
    },
};

use super::*;

/// In the sandbox, at this distance east of its middle.
pub(super) fn keeps_a_seller(town: &mut Town, employer: MobileId, name: &str, east: u16) {
    let x = 300 + east;
    town.as_owner(employer, &format!("#go {x} 300; #set me bank 5000; #add servant_contract; #add task_instruction"));
    town.plays(employer, &["use contract", name, "male", &format!("give instruction to {name}"), "seller"], "memory");
}

/// Takes the player to the crate of Jhelom's merchant, and returns it.
fn at_the_counter(town: &mut Town, player: MobileId) -> ItemId {
    town.as_owner(player, "#go jhelom_market; #set me strength 400");
    let world = town.world();
    let is_counter =
        |&it: &ItemId| servants::keeper_of(&world, it).is_some() && world.item(it).unwrap().template == "large_crate";
    let counter = world.items_near(world.position_of(player).unwrap(), 10).into_iter().find(is_counter).unwrap();
    let at = world.position_of(counter).unwrap();
    drop(world);
    town.as_owner(player, &format!("#go {} {}", at.x, at.y));
    counter
}

#[test]
fn a_crate_beside_the_merchants_catches_no_customers_goods() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    let counter = at_the_counter(&mut town, rook);
    let decoy = town.add_item(rook, "large_crate");
    town.expect(rook, &format!("drop {decoy}"), "in the way of the large crate");

    at_the_counter(&mut town, mara);
    let beside_her = town.world().position_of(counter).unwrap().offset(2, 0).unwrap();
    town.world_mut(|world| {
        world.move_item(decoy, ItemPlace::Ground(beside_her)).unwrap();
        world.place(mara, beside_her, MoveKind::Quietly).unwrap();
    });
    town.add(mara, "log 20");
    town.expect(mara, "put logs in crate", "You put");
    assert_eq!([counter, decoy].map(|it| town.world().item(it).unwrap().contents.len()), [1, 0]);
}

#[test]
fn building_takes_no_container_out_of_a_servants_care() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    town.as_owner(rook, "#go 300 300; #set me bank 9000; #add land_deed");
    town.plays(rook, &["use deed", "yes"], "now yours");
    town.as_owner(mara, "#go 300 294; #set me bank 900; #set me strength 400; #add servant_contract");
    town.plays(mara, &["use contract", "Odo", "male"], "enters your service");
    let [larder, _] = ["larder", "task_instruction"].map(|it| town.add_item(mara, it));
    town.plays(mara, &["drop larder", "give instruction to Odo", "waiter", "50", "no"], "memory");
    let on_the_site = town.world().position_of(rook).unwrap().offset(0, -2).unwrap();
    town.world_mut(|world| world.move_item(larder, ItemPlace::Ground(on_the_site))).unwrap();
    town.plays(rook, &["house build", "cottage", "yes"], "is built");
    assert!(servants::keeper_of(&town.world(), larder).is_some());
}

#[test]
fn new_accounts_leave_a_quarter_of_a_merchants_crate() {
    let mut town = Town::new();
    let leaves = |town: &mut Town, player| {
        let dagger = town.add_item(player, "dagger");
        town.types(player, &format!("put {dagger} in crate")).contains("You put")
    };
    for (host, name) in [(1, "Rook"), (2, "Crow"), (3, "Daw")] {
        let newcomer = town.registered(host, name);
        at_the_counter(&mut town, newcomer);
        while leaves(&mut town, newcomer) {}
    }
    let mara = town.stranger("mara", "Mara");
    let counter = at_the_counter(&mut town, mara);
    let most = town.hub().content().items.or_forgotten("large_crate").container.unwrap().max_items;
    assert!(town.world().item(counter).unwrap().contents.len() <= most - most / 4);
    assert!(leaves(&mut town, mara));
}

#[test]
fn a_new_account_sells_nothing_into_the_markets_last_quarter() {
    let mut town = Town::new();
    let (rook, mara) = (town.registered(1, "Rook"), town.stranger("mara", "Mara"));
    let logs = |amount| Parcel {
        ware: "log".into(),
        material: None,
        quality: Quality::clamped(50),
        amount,
        each: Grams(1000),
    };
    town.world_mut(|world| market::put(world, logs(3800)));
    let may_sell = |player| market::check_share(&town.world(), player, &logs(10), Grams(0)).is_ok();
    assert_eq!([may_sell(rook), may_sell(mara)], [false, true]);
}

#[test]
fn the_accounts_of_one_address_get_the_rows_of_two_in_a_search() {
    let mut town = Town::new();
    for (index, (name, seller)) in (0..).zip([("Rook", "Abel"), ("Crow", "Brin"), ("Daw", "Cuthbert")]) {
        let employer = town.registered(1, name);
        keeps_a_seller(&mut town, employer, seller, 3 * index);
        for _ in 0..2 {
            let katana = town.add_item(employer, "katana");
            town.expect(employer, &format!("consign {katana} for {}", 100 + index), "up for sale");
        }
    }
    let mara = town.commoner("Mara");
    let read = town.types(mara, "search katana");
    assert_eq!(["Abel", "Brin", "Cuthbert"].map(|seller| read.contains(seller)), [true, true, false], "{read}");
}

#[test]
fn no_standing_order_takes_a_free_kit() {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    keeps_a_seller(&mut town, mara, "Odo", 0);
    town.expect(mara, "wanted 10 rubies for 5", "will buy");
    town.as_owner(rook, "#go 300 300; #add ruby 2");
    town.plays(rook, &["sell 1 ruby", "yes"], "You sell");
    town.world_mut(|world| goods::mark_as_gifts(world, rook)).unwrap();
    town.types(rook, "sell 1 ruby");
    assert_eq!(town.count(rook, "ruby"), 1);
}
